"""Each learner alone: one part of a domain, with the rules it has now for the stages before."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.lock import Entry
from igendsl.language.syntax import Naming, Otherwise, SelectionRule, Split, Statement
from igendsl.learning import corpus, structure, summary
from igendsl.learning.matched import MatchedText, Pair
from igendsl.learning.matching import learn_names, match_texts
from igendsl.learning.matching.aligning import read_all
from igendsl.learning.matching.corrections import Corrections
from igendsl.learning.merging.scope import Scope, is_consult
from igendsl.learning.selection import Labelled, learn_from_labels, learn_selection
from igendsl.learning.stages import (
    FILES,
    STAGES,
    Learned,
    Options,
    Parts,
    Progress,
    guarded,
    learned_from,
    pools_of,
    without_omits,
    worded,
)
from igendsl.learning.supplied import Annotated
from igendsl.learning.wording import learn_wording
from igendsl.learning.wording.parses import by_trees

Part = Literal["selection", "order", "schema", "flat-schema", "wording"]
PARTS: tuple[Part, ...] = get_args(Part)


@dataclass(frozen=True, slots=True)
class Current:
    """A domain as it stands: what people have `written`, and what is there as it was `learned`."""

    written: Sequence[Statement] = ()
    learned: Sequence[Statement] = ()

    def having(self, *kinds: type) -> list[Statement]:
        """All that people wrote, and the learned statements of these kinds."""
        return [*self.written, *(each for each in self.learned if isinstance(each, kinds))]

    def pools(
        self, records: Iterable[Record], names: Sequence[Statement], options: Options
    ) -> dict[Record, Pool]:
        """What the domain selects of each record; all of it, if no rule selects anything yet."""
        kinds = (SelectionRule, Otherwise, syntax.TypeDeclaration)
        learned = [s for s in self.learned if isinstance(s, kinds) and not is_consult(s)]
        rules = [*without_omits(self.written), *names, *learned]
        deciding = (s for s in rules if isinstance(s, SelectionRule | Otherwise))
        if not any(isinstance(s, Otherwise) or s.action == "select" for s in deciding):
            rules.append(Otherwise("select"))
        return pools_of(records, rules, options)


def scope_of(part: Part, name: str) -> Scope:
    """The learned lines that learning this part may change."""
    files = {path.format(name): each for each, path in FILES.items()}

    def owns(file: str, line: Entry) -> bool:
        if part == "wording":
            return files[file] in ("grammar", "examples") or is_consult(line)
        if part == "selection":
            return files[file] == "rules" and not is_consult(line)
        is_order = isinstance(line, syntax.Precedence | syntax.Ordering)
        return files[file] == "schema" and (is_order or part != "order")

    return Scope(files, owns)


def checked_part(part: str) -> Part:
    """The part of this name."""
    for each in PARTS:
        if each == part:
            return each
    hint = did_you_mean(part, PARTS) or f"use one of {', '.join(PARTS)}"
    raise fault("unknown-part", f"a domain has no part `{part}`", None, hint)


def learn_part(
    part: Part,
    pairs: Iterable[corpus.PairData],
    current: Current,
    options: Options,
    progress: Progress,
    corrections: Corrections,
) -> Learned:
    """One part from pairs. Texts that `corrections` lacks are matched as usual."""
    sources, given = corpus.sample(corrections.checked(pairs))
    read = read_all([(each.data, each.texts, each.at) for each in sources], current.having(Split))
    names = _names(part, read, current)
    known = [*current.having(Split, syntax.Alias), *names]
    texts = _matched(read, known, options, progress, corrections)

    def finished(parts: Parts, pools: Mapping[Record, Pool], unworded: Sequence[str]) -> Learned:
        learned = learned_from(parts, given, len(read), summary.coverage(texts, pools), unworded)
        return guarded(learned, read, known, options)

    if part == "selection":
        progress(STAGES[1], 0)
        rules = learn_selection(texts, options.alpha, options.method, known, options.ontology)
        pools = Current(current.written, rules).pools((p.record for p in read), names, options)
        return finished({"rules": rules}, pools, ())
    pools = current.pools((pair.record for pair in read), names, options)
    if part != "wording":
        progress(STAGES[2], 0)
        schema = _structure(part, texts, pools, current.written)
        return finished({"schema": schema}, pools, ())
    progress(STAGES[3], 0)
    wording = learn_wording(texts, pools, names, by_trees(sources))
    return finished(worded(wording), pools, wording.unworded)


def learn_supplied(
    part: Part, rows: Sequence[Annotated], current: Current, options: Options
) -> Learned:
    """Selection from labels, or the order or a schema from sequences. No text is needed."""
    if part == "order":
        lines = structure.learn_order(row.paths for row in rows)
        return learned_from({"schema": lines}, len(rows), len(rows))
    read = read_all([(row.data, (), row.at) for row in rows], current.having(Split))
    records = [pair.record for pair in read]
    if part == "selection":
        labelled = map(Labelled.listed, records, (row.entries for row in rows))
        known = current.having(Naming)
        rules = learn_from_labels(labelled, options.alpha, options.method, known, options.ontology)
        return guarded(learned_from({"rules": rules}, len(rows), len(rows)), read, known, options)
    pools = current.pools(records, _names(part, read, current), options).values()
    samples = map(structure.sample_of_sequence, pools, (row.paragraphs for row in rows))
    schema = structure.learn_from_samples(samples, current.written)
    learned = learned_from({"schema": schema}, len(rows), len(rows))
    return guarded(learned, read, current.having(Naming), options)


def _names(part: Part, read: Sequence[Pair], current: Current) -> Sequence[Statement]:
    """`name` statements are learned with the wording; until then they are worked out afresh."""
    have = [each for each in current.learned if isinstance(each, Naming)]
    return have if have and part != "wording" else learn_names(read, current.written)


def _matched(
    read: Sequence[Pair],
    known: Sequence[Statement],
    options: Options,
    progress: Progress,
    corrections: Corrections,
) -> list[MatchedText]:
    supplied = [corrections.matched(pair.record, text) for pair in read for text in pair.texts]
    if all(supplied):
        return list(filter(None, supplied))
    corpus.check_correspondence(read)
    found = match_texts(read, known, options.variant, lambda share: progress(STAGES[0], share))
    return [theirs or ours for theirs, ours in zip(supplied, found.texts, strict=True)]


def _structure(
    part: Part,
    texts: Sequence[MatchedText],
    pools: Mapping[Record, Pool],
    written: Sequence[Statement],
) -> Sequence[Statement]:
    if part == "schema":
        return structure.learn_structure(texts, pools, written)
    sequences = [sample.sequence for sample in structure.samples_of(texts, pools)]
    if part == "order":
        return structure.learn_order(sequences)
    return structure.learn_flat_planner([(pools[t.record], t.text) for t in texts], sequences)
