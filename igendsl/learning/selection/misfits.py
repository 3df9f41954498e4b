"""Leaving out the values that no sentence can be sure to take, where the texts allow it.

Writers put such a value in their own words, or pass it over. A rule cannot do the first. Where the
texts owe every fact, it must not do the second either, and the value is quoted.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from igendsl.knowledge.conditions import VALUE
from igendsl.knowledge.frames import Record
from igendsl.language import syntax
from igendsl.language.checks.declarations import PRESENCE
from igendsl.language.syntax import IsA, Name, Path, SelectionRule, Statement, key
from igendsl.learning import tuning
from igendsl.learning.matched import MatchedText
from igendsl.learning.subjects import Subject
from igendsl.packs import Pack
from igendsl.packs.hooks import PlacedKind
from igendsl.packs.phrases import MISFIT

_REASON = "Values that no sentence is sure to take. Delete a line to have them said or quoted."


@dataclass(slots=True)
class _Tally:
    """Of the texts whose record has an attribute: those that say it, and those with a misfit."""

    texts: int = 0
    saying: int = 0
    misfits: int = 0
    copying: int = 0
    subjects: set[Subject] = field(default_factory=set)
    is_listed: bool = False

    def can_spare(self, is_omitted: bool) -> bool:
        """Whether misfits are the exception, and most writers reword them or pass them over.

        If a line that was learned before has them omitted, a near tie leaves it standing.
        """
        is_common = is_omitted or self.misfits >= tuning.FEW_MISFITS * self.texts
        is_optional = self.copying < (0.5 + tuning.NEAR_TIE * is_omitted) * self.misfits
        is_shown = is_common and len(self.subjects) >= tuning.LEAST_SUBJECTS
        return is_shown and is_optional and self.misfits <= tuning.MOSTLY * self.texts


def without_misfits(
    rules: Sequence[Statement],
    texts: Iterable[MatchedText],
    subjects: Mapping[Record, Subject],
    pack: Pack,
    standing: Collection[Statement] = (),
) -> list[Statement]:
    """The rules, with an `omit` for the misfits of each attribute that can spare them.

    A list goes whole if one of its items is a misfit, as the rest would be taken for all; so one
    of which only a part is selected gets no rule. What is selected in place of a missing attribute
    is selected in place of its misfits too, which can therefore always be spared.
    """
    selects = _rules(rules, "select")
    paths = {key(e.path.steps[0].name): e.path for e in selects if not e.path.steps[1:]}
    tallies = _tallies(texts, paths, subjects, pack)
    said, due = sum(e.saying for e in tallies.values()), sum(e.texts for e in tallies.values())
    if said >= tuning.OWED * due:
        return list(rules)
    replaced = {_missing(test) for each in selects for test in syntax.conjuncts(each.condition)}
    before = {each.path for each in _rules(standing, "omit")}
    narrowed = {each.path for each in selects if each.condition or each.limit}
    omits = [
        SelectionRule("omit", path, IsA(path if own.is_listed else Path.of(VALUE), Name(MISFIT)))
        for name, path in paths.items()
        if not ((own := tallies[name]).is_listed and path in narrowed)
        if own.can_spare(path in before) or (own.misfits and path in replaced)
    ]
    if not omits:
        return list(rules)
    at, omitted = rules.index(selects[-1]) + 1, {each.path for each in omits}
    widened = [_widened(each, omitted) for each in rules[:at]]
    return [*widened, syntax.Blank(), syntax.Comment(_REASON), *omits, *rules[at:]]


def before_misfits(statement: Statement) -> Statement:
    """A learned statement as it was before `without_misfits`, for the learner to weigh again."""

    def narrowed(node: syntax.Node) -> syntax.Node:
        match node:
            case syntax.Or((first, IsA(_, Name(kind)))) if kind == MISFIT and _missing(first):
                return first
        return node

    is_rule = isinstance(statement, SelectionRule)
    return syntax.rewritten(statement, narrowed) if is_rule else statement


def _rules(statements: Iterable[Statement], action: str) -> list[SelectionRule]:
    return [e for e in statements if isinstance(e, SelectionRule) and e.action == action]


def _tallies(
    texts: Iterable[MatchedText],
    names: Collection[str],
    subjects: Mapping[Record, Subject],
    pack: Pack,
) -> dict[str, _Tally]:
    """For those of the names that flat records have. A graph's texts owe every triple."""
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    kind, is_blank = pack.hooks.kinds().get(MISFIT), pack.hooks.is_placeholder
    if not isinstance(kind, PlacedKind):
        return tallies
    for text in (each for each in texts if each.record.roots[0].label is None):
        said = {fact for match in text.matches for fact in match.facts}
        whole = {fact for m in text.matches if m.form == "exact" for fact in m.facts}
        for name, facts in text.record.roots[0].facts.items():
            if name in names and not is_blank(facts[0].text, facts[0].attribute):
                tally = tallies[name]
                tally.texts += 1
                tally.saying += not said.isdisjoint(facts)
                tally.is_listed |= len(facts) > 1
                if misfits := [each for each in facts if kind.test(each.text, each.attribute)]:
                    tally.misfits += 1
                    tally.copying += whole.issuperset(misfits)
                    tally.subjects.add(subjects[text.record])
    return tallies


def _missing(test: syntax.Condition) -> Path | None:
    """The path, if the test is that it is missing."""
    match test:
        case IsA(Path() as path, Name(kind)) if kind == PRESENCE[1]:
            return path
    return None


def _widened(rule: Statement, omitted: Collection[Path]) -> Statement:
    if not isinstance(rule, SelectionRule) or rule.condition is None:
        return rule
    tests = (
        syntax.Or((each, IsA(path, Name(MISFIT)))) if path and path in omitted else each
        for each in syntax.conjuncts(rule.condition)
        for path in [_missing(each)]
    )
    return replace(rule, condition=syntax.all_of(tests))
