"""The one way from pairs to statements: read, match, learn each part, guard, and try."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.compiler import prelude_for
from igendsl.language.diagnostics import IgenError
from igendsl.language.syntax import (
    Alias,
    Naming,
    Production,
    Slot,
    Split,
    Statement,
    key,
    walk,
)
from igendsl.learning import structure, summary, tuning
from igendsl.learning.computed import in_table, learn_parallel_lists
from igendsl.learning.corpus import PairData, Source, check_correspondence, is_varied, sample
from igendsl.learning.matched import MatchedText
from igendsl.learning.matching import match_texts
from igendsl.learning.matching.corrections import Corrections
from igendsl.learning.matching.cues import TextKind, find_cues
from igendsl.learning.matching.worked_out import explain_numbers
from igendsl.learning.parts import Current, Part
from igendsl.learning.script.composing import share_of
from igendsl.learning.script.domain import script_parts
from igendsl.learning.script.learner import learn_script
from igendsl.learning.selection import learn_selection
from igendsl.learning.selection.misfits import before_misfits, without_misfits
from igendsl.learning.stages import (
    STAGES,
    Learned,
    Options,
    Progress,
    guarded,
    learned_from,
    pools_of,
    without_omits,
)
from igendsl.learning.training import Training, read_training
from igendsl.learning.trial import held_out, numbers_given, run_trial
from igendsl.learning.verdicts import SentenceVerdict
from igendsl.learning.wording import learn_wording
from igendsl.learning.wording.closings import with_closings
from igendsl.learning.wording.parses import by_trees
from igendsl.learning.wording.spellings import with_spellings
from igendsl.learning.wording.writing import section
from igendsl.planning.planner import Planner


def drive(
    pairs: Iterable[PairData],
    current: Current,
    options: Options,
    progress: Progress,
    corrections: Corrections,
    part: Part | None = None,
) -> Learned:
    """Learn a domain or one `part` of it. A whole one is tried on pairs that it has not seen."""
    sources, given = sample(corrections.checked(pairs))
    run = _Run(current, options, progress, corrections, part)
    rest, tried = held_out(sources) if options.trial and not part else (sources, [])
    is_small = sum(len(each.texts) for each in sources) <= tuning.FEW_TEXTS
    learned = run.learn(sources if is_small else rest, given)
    if not tried:
        return learned
    progress(STAGES[4], 0)
    unseen = (
        replace(run, progress=lambda *_: None, is_rehearsal=True).learn(rest, given)
        if is_small
        else learned
    )
    domain = run.domain(unseen)
    trial = run_trial(domain, in_table(domain, sources, tried[: tuning.MOST_TRIED]))
    progress(STAGES[4], 1)
    return replace(learned, summary=replace(learned.summary, trial=trial))


@dataclass(frozen=True, slots=True)
class _Run:
    current: Current
    options: Options
    progress: Progress
    corrections: Corrections
    part: Part | None
    is_rehearsal: bool = False

    def learn(self, sources: Sequence[Source], given: int) -> Learned:
        kept = [e for e in self.current.learned if self.part and isinstance(e, Split | Naming)]
        kept = [each for each in kept if not (self.part == "wording" and isinstance(each, Naming))]
        training = read_training(sources, self.current.written, kept, self.options, bool(self.part))
        learned = self._script(training, sources, given)
        if learned is None:
            learned = self._prose(training, sources, given)
        elif not self.part:
            learned = self._fuller(learned, training, sources, given)
        return guarded(learned, training.pairs, training.known, self.options)

    def domain(self, learned: Learned) -> Domain:
        """The learned statements with those of a person's that say how to read and to name."""
        needed = (
            syntax.Setting,
            Split,
            Naming,
            syntax.Let,
            syntax.TypeDeclaration,
            syntax.ValueSet,
        )
        written = [each for each in self.current.written if isinstance(each, needed)]
        written = [s for s in written if not (isinstance(s, syntax.Setting) and s.name == "schema")]
        return learned.domain("trial", written, self.options.ontology)

    def _script(self, training: Training, sources: Sequence[Source], given: int) -> Learned | None:
        """The domain as a script, if the writer's sentences recur and nothing asks for another."""
        options, usual = self.options, Options()
        is_usual = (options.variant, options.method) == (usual.variant, usual.method)
        if not is_usual or self.corrections or not self._allows_script():
            return None
        self.progress(STAGES[0], 0)
        script = learn_script(training, sources, options.public_attributes)
        if script is None:
            return None
        parts = script_parts(script, training)
        wanted = {"selection": ["rules"], "schema": ["schema"], "wording": ["rules", "grammar"]}
        parts = {name: parts[name] for name in (wanted[self.part] if self.part else parts)}
        seen = [
            ".".join(s.name for s in e.path.steps)
            for e in parts.get("rules", ())
            if isinstance(e, syntax.Seen)
        ]
        return learned_from(
            parts, given, len(training.pairs), (None, {}, seen), (), script.verdicts
        )

    def _fuller(
        self, script: Learned, training: Training, sources: Sequence[Source], given: int
    ) -> Learned:
        """The script, unless free prose says much that it drops.

        That may be the writer's numbers, in texts more like theirs: a list of all the facts has the
        numbers too. Or it may be facts, if the script has gaps because the words are so varied.
        """
        domain, some = self.domain(script), sources[: tuning.MOST_TRIED // 2]
        rows = list(in_table(domain, sources, some))
        is_free = is_varied(sources)
        share, own = numbers_given(domain, rows), run_trial(domain, rows)
        verdicts = script.summary.sentences
        lost, kept = share_of(verdicts, "unexplained", "unpredicted"), share_of(verdicts, "learned")
        is_lost = lost > tuning.SELDOM and kept < tuning.SOMETIMES and share < tuning.MOSTLY
        is_withheld = not (is_free or is_lost) and any(e.reason == "rivalled" for e in verdicts)
        has_gaps = is_free and own.incomplete > tuning.SELDOM * len(some)
        if is_withheld or (share >= tuning.MOSTLY_SAID and not has_gaps):
            return script
        with suppress(IgenError):
            prose = self._prose(training, sources, given)
            rival = self.domain(prose)
            numbers, trial = numbers_given(rival, some), run_trial(rival, some)
            lead = 0 if numbers >= tuning.SURE else tuning.SELDOM
            is_fuller = numbers > share and trial.likeness >= own.likeness + lead
            is_whole = trial.incomplete < own.incomplete and numbers > share - tuning.SELDOM
            if is_fuller or (has_gaps and is_whole):
                return prose
        return script

    def _allows_script(self) -> bool:
        """A script would pass by a person's own schema, or their wordings for the prelude."""
        written, statements = self.current.written, (*self.current.written, *self.current.learned)
        if any(isinstance(node, syntax.SayCategory) for each in statements for node in walk(each)):
            return self.part not in ("order", "flat-schema")
        usual = {each.head.name for each in prelude_for(written) if isinstance(each, Production)}
        planning = (syntax.Schema, syntax.Predicate, syntax.Precedence, syntax.Ordering)
        return not self.part and not any(
            isinstance(each, planning) or (isinstance(each, Production) and each.head.name in usual)
            for each in written
        )

    def _prose(self, training: Training, sources: Sequence[Source], given: int) -> Learned:
        """Duboue's selection and planning, and Varges' wording, each from the matched texts."""
        options, part, report = self.options, self.part, self.progress
        training = training.keeping_repeats(sources)
        lists = list(learn_parallel_lists(training.pairs, self.current.written))
        training = training.computed(lists)
        texts, dictionary = self._matched(training)
        numbers = explain_numbers(texts, training.subject_of, training.conditions)
        training = training.on(
            {a.record: b.record for a, b in zip(texts, numbers.texts, strict=True)}
        )
        texts = numbers.texts
        if not (self.is_rehearsal or self.corrections or numbers.lets or numbers.formats):
            check_correspondence(training.pairs)
        lets = [*(let for each in lists for let in each.lets), *numbers.lets]
        silences = [each.silence for each in lists]
        cues = find_cues(texts, training.subject_of, training.pack)
        texts = cues.texts
        records = [pair.record for pair in training.pairs]
        parts: dict[str, Sequence[Statement]] = {}
        standing = self.current.learned
        if part in (None, "selection"):
            report(STAGES[1], 0)
            rules = learn_selection(
                texts,
                options.alpha,
                options.method,
                training.known,
                options.ontology,
                options.public_attributes,
                # A zipped list's rule gets its guard below, and must not bring the old one.
                [before_misfits(e) for e in standing if all(z.guarded(e) == e for z in lists)],
            )
            rules = without_misfits(rules, texts, training.subject_of, training.pack, standing)
            rules = _with_kind(rules, cues.kind) if cues.kind else rules
            for each in lists:
                rules = [each.silence, *map(each.guarded, each.widened(rules))]
            parts["rules"] = [*training.reading, *lets, *[syntax.Blank()] * bool(lets), *rules]
            pools = pools_of(records, [*without_omits(training.known), *lets, *rules], options)
            report(STAGES[1], 1)
        else:
            pools = self.current.pools(records, training.names, options)
        if part in (None, "schema", "order", "flat-schema"):
            report(STAGES[2], 0)
            parts["schema"] = _structure(part, texts, pools, self.current)
            report(STAGES[2], 1)
        unworded: Sequence[str] = ()
        verdicts: Sequence[SentenceVerdict] = ()
        if part in (None, "wording"):
            report(STAGES[3], 0)
            order = [*self.current.written, *parts.get("schema", self.current.learned)]
            planned = partial(_planned, Planner(order, training.conditions))
            wording = learn_wording(cues, pools, training, planned, standing, by_trees(sources))
            consults = [syntax.Blank(), *wording.rules] if wording.rules else []
            parts["rules"] = [*parts.get("rules", [*lets, *silences]), *consults]
            grammar = with_spellings(wording.grammar, numbers.formats)
            # The fallback would print the name of a `let` that has no wording.
            unneeded = {e.target for e in numbers.lets} & set(map(syntax.Path.of, wording.unworded))
            parts["rules"] = [e for e in parts["rules"] if not _selects(e, unneeded)]
            lent = [production for each in lists for production in each.lent(grammar)]
            parts["grammar"] = [*training.writing, *grammar, *section("As for one value", lent)]
            parts["examples"] = wording.examples
            if cues.kind and "schema" in parts:
                parts["schema"] = with_closings(
                    parts["schema"], cues.kind.attribute, wording.closing
                )
            slots = {node.name for each in lent for node in walk(each) if isinstance(node, Slot)}
            unworded = [name for name in wording.unworded if name not in slots]
            verdicts = wording.verdicts
            report(STAGES[3], 1)
        if not part:
            parts["dictionary"] = [*training.splits, *dictionary]
        return learned_from(
            parts, given, len(records), summary.coverage(texts, pools), unworded, verdicts
        )

    def _matched(self, training: Training) -> tuple[list[MatchedText], list[Statement]]:
        """The matched texts, a person's where they gave them, and the dictionary."""
        pairs = training.pairs
        supplied = [
            self.corrections.matched(p.record, text, training.pack)
            for p in pairs
            for text in p.texts
        ]
        if self.part and all(supplied):
            return list(filter(None, supplied)), []
        aliases = [each for each in self.current.learned if self.part and isinstance(each, Alias)]
        advance = partial(self.progress, STAGES[0])
        found = match_texts(pairs, [*training.known, *aliases], self.options.variant, advance)
        texts = [theirs or ours for theirs, ours in zip(supplied, found.texts, strict=True)]
        return texts, found.dictionary


def _structure(
    part: Part | None,
    texts: Sequence[MatchedText],
    pools: Mapping[Record, Pool],
    current: Current,
) -> Sequence[Statement]:
    if part in (None, "schema"):
        return structure.learn_structure(texts, pools, current.written, current.learned)
    sequences = [each.sequence for each in structure.samples_of(texts, pools)]
    if part == "order":
        return structure.learn_order(sequences, current.learned)
    return structure.learn_flat_planner([(pools[t.record], t.text) for t in texts], sequences)


def _planned(planner: Planner, pool: Pool) -> dict[str, int]:
    groups = (group for paragraph in planner.plan(pool).paragraphs for group in paragraph)
    return {key(t.name): n for n, each in enumerate(groups) for said in each for t in said.tags}


def _selects(statement: Statement, paths: Collection[syntax.Path]) -> bool:
    match statement:
        case syntax.SelectionRule("select", path):
            return path in paths
    return False


def _with_kind(rules: Sequence[Statement], kind: TextKind) -> list[Statement]:
    """The rules, with the kind of text selected unless it is a plain one: a wording must say it."""
    path = syntax.Path.of(kind.attribute)
    plain = tuple(map(syntax.Constant, kind.plain))
    marked = syntax.Not(syntax.Member(syntax.Path.of("value"), plain)) if plain else None
    own = [
        syntax.SelectionRule("select", path, marked, comment="picks the kind of text"),
        syntax.SelectionRule("consult", path),
    ]
    others = [
        e
        for e in rules
        if not (isinstance(e, syntax.SelectionRule | syntax.Seen) and e.path == path)
    ]
    return [*own, *others]
