"""Each learner alone: one part of a domain, with the rules it has now for the stages before."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.lock import Entry
from igendsl.language.syntax import Naming, Otherwise, SelectionRule, Split, Statement
from igendsl.learning import structure
from igendsl.learning.annotations import Annotated
from igendsl.learning.matching.aligning import read_all
from igendsl.learning.merging.scope import Scope, is_consult
from igendsl.learning.selection import Labelled, learn_from_labels
from igendsl.learning.stages import (
    FILES,
    Learned,
    Options,
    guarded,
    learned_from,
    pools_of,
    without_omits,
)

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
            is_needed = is_consult(line) or isinstance(line, syntax.Let)
            return files[file] in ("grammar", "examples") or is_needed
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


def learn_from_annotations(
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
        rules = learn_from_labels(
            labelled,
            options.alpha,
            options.method,
            known,
            options.ontology,
            options.public_attributes,
        )
        return guarded(learned_from({"rules": rules}, len(rows), len(rows)), read, known, options)
    names = [each for each in current.learned if isinstance(each, Naming)]
    pools = current.pools(records, names, options).values()
    samples = map(structure.sample_of_sequence, pools, (row.paragraphs for row in rows))
    schema = structure.learn_from_samples(samples, current.written)
    learned = learned_from({"schema": schema}, len(rows), len(rows))
    return guarded(learned, read, current.having(Naming), options)
