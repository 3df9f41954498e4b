"""Content selection (Duboue 2005, 4.1): which facts may be said, only read, or not seen at all.

Productions find the ways that each rule's path takes (`ways.py`). A rule then decides the facts at
the ends of those that meet its condition.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from igendsl.knowledge.computed import ComputedRecord
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.data import is_unknown
from igendsl.knowledge.frames import TYPE, Fact, Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import Otherwise, Path, Seen, SelectionRule, Statement
from igendsl.selection.placeholders import OMISSION, Placeholders
from igendsl.selection.reordering import reordered
from igendsl.selection.shortlist import LEAST_RULES, Shortlist
from igendsl.selection.verdicts import CompiledRule, Verdicts, bindings
from igendsl.selection.ways import Way, Ways, layout

KEPT_LAYOUTS = 2048
MAX_KEPT_FACTS = 200
"""The ways through a larger record are not kept for the next one."""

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


class _Matches(NamedTuple):
    """What the paths reach in records of one layout.

    `rules` are numbered, the strongest first, each with its ways. The `lists` give more of them
    for each record. `seen` are the places of the facts that `seen` statements name.
    """

    rules: list[tuple[int, list[Way]]]
    lists: list[tuple[Shortlist, list[Way]]]
    seen: frozenset[int]


class Selector:
    """Holds no record, so threads may share it."""

    def __init__(
        self,
        statements: Iterable[Statement],
        conditions: Conditions,
        names: Names,
        matcher: str = "indexed",
        placeholders: Placeholders | None = None,
    ) -> None:
        given = list(statements)
        self._placeholders = placeholders if conditions.settings.placeholders == "note" else None
        rules = [each for each in given if isinstance(each, SelectionRule)]
        rules.sort(key=lambda rule: _PRECEDENCE[rule.action])
        self._otherwise = next((each for each in given if isinstance(each, Otherwise)), None)
        self._is_open = self._otherwise is not None and self._otherwise.action == "select"
        seen = [each.path for each in given if isinstance(each, Seen) and self._is_open]
        self._ways = Ways([*(rule.path for rule in rules), *seen], matcher)
        self.network = self._ways.network
        self._rules = [CompiledRule(rule, conditions) for rule in rules]
        self._on_path: dict[int, list[int]] = {}
        for place, rule in enumerate(rules):
            self._on_path.setdefault(self._ways.number_of(rule.path), []).append(place)
        self._shortlists = {
            number: Shortlist(((place, rules[place]) for place in places), conditions)
            for number, places in self._on_path.items()
            if len(places) >= LEAST_RULES
        }
        self._seen = frozenset(map(self._ways.number_of, seen))
        self._names = names
        self._kept: dict[Hashable, _Matches] = {}
        self._met: set[int] = set()

    def select(self, record: Record) -> Selection:
        """Decide each fact, and make the pool that holds nothing but what may be used."""
        facts = record.facts
        verdicts = Verdicts(record.originals if isinstance(record, ComputedRecord) else {})
        decided, (matched, lists, seen) = verdicts.decided, self._matches(record)
        if lists:
            matched = sorted([*matched, *_shortlisted(lists, facts).items()])
        for place, reached in matched:
            each = self._rules[place]
            ways = each.meeting(reached, facts)
            if not ways:
                continue
            if not each.is_plain:
                verdicts.apply(each, [[facts[at] for at in way] for way in ways])
                continue
            for way in ways:  # a shortcut for most rules on most records
                fact = facts[way[-1]]
                if fact.target is not None or (each.omits and fact.computed):
                    verdicts.apply(each, [[facts[at] for at in way]])
                    continue
                decided.setdefault(fact, each.rule)
                if each.selects:
                    for at in way[:-1]:
                        verdicts.walked.add(facts[at])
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
        return [self._rules[n].rule for n in self._on_path.get(self._ways.number_of(path), ())]

    def forget(self) -> None:
        """Drop the ways that are kept. No result changes."""
        self._kept.clear()
        self._met.clear()

    def _matches(self, record: Record) -> _Matches:
        shared = layout(record) if len(record.facts) <= MAX_KEPT_FACTS else None
        if (known := self._kept.get(shared)) is not None:
            return known
        found = self._ways.find(record) if self.network.rules else {}
        rules, lists = [], []
        for number, ways in found.items():
            if shortlist := self._shortlists.get(number):
                lists.append((shortlist, ways))
            places = shortlist.unfiled if shortlist else self._on_path.get(number, ())
            rules += [(place, ways) for place in places]
        seen = (way[-1] for number in self._seen.intersection(found) for way in found[number])
        matches = _Matches(sorted(rules), lists, frozenset(seen))
        if shared is not None:
            self._keep(shared, matches, is_flat=len(record.frames) == 1)
        return matches

    def _keep(self, shared: Hashable, matches: _Matches, is_flat: bool) -> None:
        """Most nested layouts never come again, so one is kept only when it does."""
        if max(len(self._kept), len(self._met) // 8) >= KEPT_LAYOUTS:
            self.forget()
        if is_flat or hash(shared) in self._met:
            self._kept[shared] = matches
        else:
            self._met.add(hash(shared))

    def _actions(
        self, facts: Sequence[Fact], verdicts: Verdicts, seen: frozenset[int]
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
                if action == "select" and self._placeholders and self._placeholders.drops(fact):
                    rule, action = OMISSION, "omit"
                decisions[fact.index] = rule
            elif action != "select" and not (action == "omit" and isinstance(rule, SelectionRule)):
                is_silent = fact.computed and rule is not None and action == "consult"
                action = "select" if fact in verdicts.walked and not is_silent else "consult"
            if action == "omit":
                omitted.add(fact.index)
            elif action == "consult":
                consulted.add(fact.index)
        return decisions, consulted, omitted


def _shortlisted(
    lists: Iterable[tuple[Shortlist, list[Way]]], facts: Sequence[Fact]
) -> dict[int, list[Way]]:
    """By its number, each filed rule that may hold, with the ways of which it may."""
    found: dict[int, list[Way]] = {}
    for shortlist, ways in lists:
        for way in ways:
            for number in set(shortlist.filed(bindings(facts[way[0]].subject, facts[way[-1]]))):
                found.setdefault(number, []).append(way)
    return found


def _of_computed(fact: Fact, verdicts: Verdicts, omitted: set[int]) -> tuple[Decision, str]:
    """What no rule names is consulted, but a copy is no more visible than its original."""
    original = verdicts.originals.get(fact)
    is_hidden = original is not None and original.index in omitted
    if is_hidden and original and (omission := verdicts.decided.get(original)):
        return omission, "omit"
    rule = verdicts.decided.get(fact)
    if rule is None:
        return None, "omit" if is_hidden else "consult"
    source = (original or fact).source
    if source and (omission := verdicts.decided.get(source)) and omission.action == "omit":
        return omission, "omit"
    return (None, "consult") if is_unknown(fact) else (rule, rule.action)
