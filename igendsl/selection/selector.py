"""Content selection (Duboue 2005, 4.1): which facts may be said, only read, or not seen at all.

Productions find the ways that each rule's path takes (`ways.py`). A rule then decides the facts at
the ends of those that meet its condition.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from igendsl.knowledge.computed import ComputedRecord
from igendsl.knowledge.conditions import EVERY_FACT, ROOT, VALUE, Conditions
from igendsl.knowledge.data import Undecided, is_unknown
from igendsl.knowledge.frames import TYPE, Fact, Frame, Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.paths import top_of
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import ANY, Otherwise, Path, Seen, SelectionRule, Statement, key
from igendsl.selection.reordering import reordered
from igendsl.selection.ways import Way, Ways, layout

KEPT_LAYOUTS = 2048
MAX_KEPT_FACTS = 200
"""The ways through a larger record are not kept for the next one."""

__all__ = ["ROOT", "Decision", "Selection", "Selector"]

_PRECEDENCE = {"omit": 0, "select": 1, "consult": 2}

Decision = SelectionRule | Otherwise | None


@dataclass(frozen=True, slots=True)
class Selection:
    """`decisions` gives, by fact index, the statement that decided.

    None is the default: a fact of the input is omitted, and a computed one consulted.
    """

    record: Record
    pool: Pool
    decisions: dict[int, Decision]


class _Rule:
    """A compiled `select`, `omit` or `consult`. An `omit` that cannot be decided applies."""

    def __init__(self, rule: SelectionRule, conditions: Conditions) -> None:
        steps = rule.path.steps
        self.rule, self.omits, self.selects = rule, rule.action == "omit", rule.action == "select"
        self.starts_anywhere = steps[0].name == ANY
        self.is_on_every_fact = self.starts_anywhere and len(steps) == 1
        self.names_type = key(steps[-1].name) == TYPE
        variables = {VALUE, ROOT, EVERY_FACT} if self.is_on_every_fact else {VALUE, ROOT}
        test = conditions.test(rule.condition, variables, self.omits)
        self._test = None if rule.condition is None else test
        self._sort = conditions.sorter(rule.by, variables) if rule.by else None
        self.is_plain = not (self.starts_anywhere or rule.by or rule.limit is not None)

    def meeting(self, ways: Sequence[Way], facts: Sequence[Fact]) -> Sequence[Way]:
        """The ways of whose last fact the condition holds."""
        if self._test is None:
            return ways
        return [way for way in ways if self._holds(facts[way[0]].subject, facts[way[-1]])]

    def _holds(self, start: Frame, fact: Fact) -> bool:
        return self._test is None or self._test({VALUE: (fact,), ROOT: (top_of(start),)})

    def holds_of_any_link(self, link: Fact) -> bool:
        """Whether a rule on `*` alone would hold of this link whatever it led to.

        Every link meets `* if value != "n/a"`, which says nothing of the facts below it.
        """
        return self._holds(link.subject, replace(link, target=Frame(-1)))

    def ordered(self, ways: list[list[Fact]]) -> list[list[Fact]] | None:
        """The ways in the order of `by`; None if their keys cannot be compared."""
        if self._sort is None or not ways:
            return ways
        try:
            ends = self._sort([way[-1] for way in ways], {ROOT: (top_of(ways[0][0].subject),)})
        except Undecided as doubt:
            kept = "the rule covers them all" if self.omits else "the rule covers none"
            doubt.report("they are not sorted" if self.rule.limit is None else kept, self.rule.at)
            return None
        places = {fact: place for place, fact in enumerate(ends)}
        return sorted(ways, key=lambda way: places[way[-1]])


@dataclass(slots=True)
class _Verdicts:
    """What the rules have decided so far. `originals` is as in a `ComputedRecord`."""

    originals: Mapping[Fact, Fact]
    decided: dict[Fact, SelectionRule] = field(default_factory=dict)
    walked: set[Fact] = field(default_factory=set)
    ranks: dict[Fact, int] = field(default_factory=dict)

    def is_omitted(self, fact: Fact) -> bool:
        rule = self.decided.get(fact) or self.decided.get(self.originals.get(fact, fact))
        return rule is not None and rule.action == "omit"

    def apply(self, each: _Rule, ways: list[list[Fact]]) -> None:
        """`first` passes over what is omitted, but counts what another rule selects.

        So the order of the rules does not matter.
        """
        rule, taken = each.rule, dict[Frame, set[Fact]]()
        ordered, limit = each.ordered(ways), rule.limit
        if ordered is None and limit is not None and not each.omits:
            return
        for way in ways if ordered is None else ordered:
            last = way[-1]
            if each.starts_anywhere and self._is_out_of_reach(each, last):
                continue
            if each.is_on_every_fact and last.is_structure and each.holds_of_any_link(last):
                if not each.omits:
                    self.cover(each, way, way)
                continue
            if limit is not None and ordered is not None:
                if not each.omits and self.is_omitted(last):
                    continue
                counted = taken.setdefault(way[0].subject, set())
                if last not in counted and len(counted) >= limit:
                    continue
                counted.add(last)
            if rule.by and not each.omits:
                for fact in way:
                    self.ranks.setdefault(fact, len(self.ranks))
            self.cover(each, way, self._at_and_below(each, way) if last.is_structure else (last,))

    def cover(self, each: _Rule, way: Sequence[Fact], covered: Iterable[Fact]) -> None:
        for fact in covered:
            if fact.key != TYPE or each.names_type:
                self.decided.setdefault(fact, each.rule)
        if each.selects:
            self.walked.update(way)
        elif each.omits and way[-1].target is None and way[-1] in self.originals:
            self.decided.setdefault(self.originals[way[-1]], each.rule)

    def _is_out_of_reach(self, each: _Rule, fact: Fact) -> bool:
        """A `*` selects no copy, and alone no computed fact; nor does it omit through one."""
        if not fact.computed:
            return False
        if each.omits:
            return fact.target is not None and fact.target.parent is not fact
        return each.is_on_every_fact or fact in self.originals

    def _at_and_below(self, each: _Rule, way: Sequence[Fact]) -> list[Fact]:
        """The last fact and all that hangs from it, but for computed facts unless it is to omit.

        A link back up the way brings nothing with it.
        """
        found = [way[-1]]
        above = {link.subject for link in way}
        for fact in found:
            frame = fact.target
            if frame is None or frame.parent is None or frame in above or not fact.is_structure:
                continue
            if fact is way[-1] or frame.parent is fact:
                above.add(frame)
                held = (one for facts in frame.facts.values() for one in facts)
                found += [f for f in held if each.omits or not self.originals.get(f, f).computed]
        return found


Matches = tuple[list[tuple[_Rule, list[Way]]], frozenset[int]]
"""The rules that reach anything, strongest first, with their ways; and what is `seen`."""


class Selector:
    """Holds no record, so threads may share it."""

    def __init__(
        self,
        statements: Iterable[Statement],
        conditions: Conditions,
        names: Names,
        matcher: str = "indexed",
    ) -> None:
        given = list(statements)
        rules = [each for each in given if isinstance(each, SelectionRule)]
        rules.sort(key=lambda rule: _PRECEDENCE[rule.action])
        self._otherwise = next((each for each in given if isinstance(each, Otherwise)), None)
        self._is_open = self._otherwise is not None and self._otherwise.action == "select"
        seen = [each.path for each in given if isinstance(each, Seen) and self._is_open]
        self._ways = Ways([*(rule.path for rule in rules), *seen], matcher)
        self.network = self._ways.network
        self._rules: dict[int, list[tuple[int, _Rule]]] = {}
        for place, rule in enumerate(rules):
            number = self._ways.number_of(rule.path)
            self._rules.setdefault(number, []).append((place, _Rule(rule, conditions)))
        self._seen = frozenset(map(self._ways.number_of, seen))
        self._names = names
        self._kept: dict[Hashable, Matches] = {}

    def select(self, record: Record) -> Selection:
        """Decide each fact, and make the pool that holds nothing but what may be used."""
        facts = record.facts
        verdicts = _Verdicts(record.originals if isinstance(record, ComputedRecord) else {})
        decided, (matched, seen) = verdicts.decided, self._matches(record)
        for each, reached in matched:
            ways = each.meeting(reached, facts)
            if not ways:
                continue
            fact = facts[ways[0][0]]
            if each.is_plain and len(ways) == 1 and fact.target is None and not fact.computed:
                decided.setdefault(fact, each.rule)  # a shortcut for most rules on most records
            else:
                verdicts.apply(each, [[facts[place] for place in way] for way in ways])
        decisions, consulted, omitted = self._actions(facts, verdicts, seen)
        if verdicts.ranks:
            record, new = reordered(record, verdicts.ranks)
            decisions = {new[index]: decision for index, decision in decisions.items()}
            consulted, omitted = ({new[index] for index in old} for old in (consulted, omitted))
        visible = record
        if omitted:
            links = (
                f for f in record.facts if f.computed and f.target and f.target.parent is not f
            )
            visible = record.without(
                omitted, {f.index for f in links} if facts[-1].computed else ()
            )
        return Selection(record, Pool(visible, self._names, frozenset(consulted)), decisions)

    def rules_at(self, path: Path) -> list[SelectionRule]:
        """The statements that share the production whose payload is this path."""
        return [each.rule for _, each in self._rules.get(self._ways.number_of(path), ())]

    def forget(self) -> None:
        """Drop the ways that are kept. No result changes."""
        self._kept.clear()

    def _matches(self, record: Record) -> Matches:
        shared = layout(record) if len(record.facts) <= MAX_KEPT_FACTS else None
        if (known := self._kept.get(shared)) is not None:
            return known
        found = self._ways.find(record) if self.network.rules else {}
        placed = [
            (*rule, found[number]) for number in found for rule in self._rules.get(number, ())
        ]
        placed.sort(key=lambda each: each[0])
        seen = frozenset(
            way[-1] for number in self._seen.intersection(found) for way in found[number]
        )
        matches = [(rule, ways) for _, rule, ways in placed], seen
        if shared is not None:
            if len(self._kept) >= KEPT_LAYOUTS:
                self._kept.clear()
            self._kept[shared] = matches
        return matches

    def _actions(
        self, facts: Sequence[Fact], verdicts: _Verdicts, seen: frozenset[int]
    ) -> tuple[dict[int, Decision], set[int], set[int]]:
        """Who decided each value, and the indices of the consulted facts and of the omitted."""
        decisions: dict[int, Decision] = {}
        consulted: set[int] = set()
        omitted: set[int] = set()
        decided, otherwise = verdicts.decided, self._otherwise
        for place, fact in enumerate(facts):
            rule: Decision = decided.get(fact)
            if fact.computed:
                rule, action = _of_computed(fact, verdicts, omitted)
            elif rule is not None:
                action = rule.action
            elif fact.key == TYPE:
                action = "consult"
            elif otherwise is None or place in seen:
                action = "omit"
            else:
                rule, action = otherwise, otherwise.action
            if fact.target is None or fact.target.label is not None:
                decisions[fact.index] = rule
            elif action != "select" and not (action == "omit" and isinstance(rule, SelectionRule)):
                action = "select" if fact in verdicts.walked else "consult"
            if action == "omit":
                omitted.add(fact.index)
            elif action == "consult":
                consulted.add(fact.index)
        return decisions, consulted, omitted


def _of_computed(fact: Fact, verdicts: _Verdicts, omitted: set[int]) -> tuple[Decision, str]:
    """What no rule names is consulted, but a copy is no more visible than its original."""
    original = verdicts.originals.get(fact)
    rule = verdicts.decided.get(fact)
    if original is not None and verdicts.is_omitted(original):
        return verdicts.decided[original], "omit"
    if is_unknown(fact):
        return None, "consult"
    if rule is not None:
        return rule, rule.action
    return None, "omit" if original is not None and original.index in omitted else "consult"
