"""Content selection (Duboue 2005, 4.1): which facts may be said, only read, or not seen at all.

Productions find the ways that each rule's path takes (`ways.py`). A rule then decides the facts at
the ends of those that meet its condition.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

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
from igendsl.selection.verdicts import CompiledRule, RuleDecisions, bindings
from igendsl.selection.ways import Way, WayFinder, in_input_order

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

    def release(self) -> None:
        """Take apart the record and the pool, which nothing may read again."""
        self.record.release()
        self.pool.record.release()
        self.pool.memo.clear()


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
        self._ways = WayFinder([*(rule.path for rule in rules), *seen], matcher)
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

    def select(self, record: Record, is_spare: bool = False) -> Selection:
        """Decide each fact, and make the pool that holds nothing but what may be used.

        A record that `is_spare`, which nobody will read again, may give the pool its frames.
        """
        facts = record.facts
        verdicts = RuleDecisions(record.originals if isinstance(record, ComputedRecord) else {})
        found = self._ways.find(record) if self.network.rules else {}
        decided, walked = verdicts.decided, verdicts.walked
        for place, ways in self._matched(found):
            each = self._rules[place]
            if not each.is_unconditional:
                ways = each.meeting(ways)
                if not each.is_plain:
                    verdicts.apply(each, ways)
                    continue
            for way in ways:  # a shortcut for most rules on most records
                fact = way[-1]
                if fact.target or (fact.computed and (each.omits or each.starts_anywhere)):
                    verdicts.apply(each, (way,))
                    continue
                decided.setdefault(fact, each.rule)
                if each.selects and len(way) > 1:
                    walked.update(way)
        seen = {w[-1] for n in self._seen & found.keys() for w in found[n]} if self._seen else ()
        decisions, consulted, omitted = self._actions(facts, verdicts, seen)
        if verdicts.ranks:
            record, new = reordered(record, verdicts.ranks)
            decisions = {new[index]: decision for index, decision in decisions.items()}
            consulted, omitted = ({new[index] for index in old} for old in (consulted, omitted))
        visible = None if omitted else record
        if omitted and is_spare and type(record) is Record and not verdicts.ranks:
            visible = record.shed(omitted)
        visible = visible or _copied(record, omitted, facts[-1].computed)
        return Selection(record, Pool(visible, self._names, frozenset(consulted)), decisions)

    def rules_at(self, path: Path) -> list[SelectionRule]:
        """The statements that share the production whose payload is this path."""
        return [self._rules[n].rule for n in self._on_path.get(self._ways.number_of(path), ())]

    def forget(self) -> None:
        """Drop the ways that are kept. No result changes."""
        self._ways.forget()

    def _matched(self, found: Mapping[int, list[Way]]) -> list[tuple[int, Sequence[Way]]]:
        """The place of each rule that may hold, the strongest first, with its ways."""
        matched: list[tuple[int, Sequence[Way]]] = []
        for number, ways in found.items():
            places = self._on_path.get(number, ())
            if number in self._shortlists:
                matched += _shortlisted(self._shortlists[number], ways).items()
                places = self._shortlists[number].unfiled
            for place in places:
                matched.append((place, ways))
        matched.sort()
        return matched

    def _actions(
        self, facts: Sequence[Fact], verdicts: RuleDecisions, seen: Container[Fact]
    ) -> tuple[dict[int, Decision], set[int], set[int]]:
        """Who decided each value, and the indices of the consulted facts and of the omitted."""
        decisions: dict[int, Decision] = {}
        consulted: set[int] = set()
        omitted: set[int] = set()
        decided, otherwise = verdicts.decided, self._otherwise
        for fact in facts:
            rule: Decision = decided.get(fact)
            if fact.computed:
                rule, action = _of_computed(fact, verdicts, omitted)
            elif rule is not None:
                action = rule.action
            elif fact.key == TYPE:
                action = "consult"
            elif otherwise is None or fact in seen:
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


def _copied(record: Record, omitted: set[int], has_computed: bool) -> Record:
    """A copy without the omitted facts, in which no item hangs from a link that only shares it."""
    links = (f for f in record.facts if f.computed and f.target and f.target.parent is not f)
    return record.without(omitted, {link.index for link in links} if has_computed else ())


def _shortlisted(shortlist: Shortlist, ways: Sequence[Way]) -> dict[int, list[Way]]:
    """By its number, each filed rule that may hold, with the ways of which it may."""
    found: dict[int, list[Way]] = {}
    for way in in_input_order(ways):
        for number in set(shortlist.filed(bindings(way[0].subject, way[-1]))):
            found.setdefault(number, []).append(way)
    return found


def _of_computed(fact: Fact, verdicts: RuleDecisions, omitted: set[int]) -> tuple[Decision, str]:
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
