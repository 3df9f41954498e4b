"""Which columns share a sentence, and in which order.

What a row is comes first, then what it does and has. Clauses that name no owner follow in pairs,
in the table's order. Labels and remarks are last.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from igendsl.drafting import contents, openings, phrasing, units
from igendsl.drafting.libraries import CLAUSE, HAS, NP, SENTENCE, THERE, VP
from igendsl.drafting.subjects import Subject, X
from igendsl.drafting.units import Unit
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s

MORE = "MORE"
"""The category of the rest of a list after `there are`."""

_RANKS = {NP: 0, VP: 1, HAS: 2, CLAUSE: 3, THERE: 3, SENTENCE: 4}
_PER_SENTENCE = {VP: 2, HAS: 3}
_MOST_COLUMNS, _MOST_SEQUELS = 4, 2
_OF_X = (s.Name(X),)
_LINKS = (s.Words("based in"), s.Words("in"))

Sentence = list[Unit]


def sentences_of(wordings: Sequence[Wording], subject: Subject) -> list[Sentence]:
    """The first sentence says the row's name, date or noun, unless a definition comes before it."""
    moment = [each for each in wordings if each.column in subject.moment]
    others = [each for each in wordings if each not in moment]
    ordered = sorted(_by_tense(list(units.units_of(others))), key=_standing)
    found: list[Sentence] = []
    for _, group in groupby(ordered, _owner):
        left = list(group)
        while left:
            found.append(_next_sentence(left, is_first=not found))
    found = [list(map(_in_prelude_terms, each)) for each in found]
    if moment:
        is_clause = bool(found) and found[0][0].category == CLAUSE and not _owner(found[0][0])
        first = found.pop(0) if is_clause else []
        return [[openings.dated(subject, moment), *first], *found]
    if found and subject.naming and not subject.is_introduced:
        found[0][0] = openings.framed(found[0][0], has_company=len(found[0]) > 1)
    elif found and subject.lists and not (subject.naming or _owner(found[0][0])):
        found[0][0] = openings.listed(found[0][0], subject.lists, len(found[0]) > 1)
    return found


def _by_tense(found: Sequence[Unit]) -> list[Unit]:
    """The units, with the verb phrases of each tense together."""
    tenses = [units.is_past(each) for each in found if each.category == VP]
    return sorted(found, key=lambda e: e.category == VP and units.is_past(e) != tenses[0])


def _standing(unit: Unit) -> tuple[str, int, bool, bool]:
    """Entities inside the record follow it. A place comes early, and so does a count.

    After `a capacity of 3`, `and 4 rooms` could be read as a part of that. A verb phrase for only
    some values comes late, since the others would open the text with a clause.
    """
    first = unit.wordings[0]
    is_early = units.is_address(first)
    if unit.category == HAS:
        is_early = not (unit.column.is_flag or any(map(_ends_in_of, first.chief.items)))
    is_late = unit.category in (VP, HAS) and not is_early
    is_partial = unit.category == VP and not all(map(phrasing.mentions, first.productions))
    return _owner(unit), _RANKS[unit.category], is_partial and not units.is_past(unit), is_late


def _ends_in_of(item: s.Item) -> bool:
    return isinstance(item, s.Words) and item.text.endswith(" of")


def _owner(unit: Unit) -> str:
    return ".".join(unit.column.path[: -len(unit.column.way)])


def _take(left: list[Unit], suits: Callable[[Unit], bool], most: int = 1) -> list[Unit]:
    taken = [each for each in left if suits(each)][:most]
    left[:] = [each for each in left if each not in taken]
    return taken


def _next_sentence(left: list[Unit], is_first: bool) -> Sentence:
    """Take the first unit, and those that share its sentence."""
    lead = left.pop(0)
    if lead.category == NP:
        return [lead, *map(_as_modifier, _take(left, _is_located))]
    if lead.category == THERE:
        return _listed(lead, _take(left, lambda each: _may_follow(each, lead), _MOST_SEQUELS))
    if lead.category == CLAUSE:
        series = [] if is_first else _series(lead, left)
        return units.gapped([lead, *series]) if series else [lead, *_partner(lead, left)]
    sentence = [lead]
    while left and lead.category in _PER_SENTENCE and _has_room(sentence, left[0]):
        sentence.append(left.pop(0))
    return units.with_one_auxiliary(sentence)


def _is_located(unit: Unit) -> bool:
    only = unit.wordings[0].productions[0]
    is_linked = only.items[0] == s.WordForm("is") and only.items[1] in _LINKS
    return is_linked and units.is_address(unit.wordings[0]) and not only.condition


def _as_modifier(unit: Unit) -> Unit:
    """The unit, with `in $city` to follow a noun, from `is in $city`."""
    items = unit.wordings[0].productions[0].items[1:]
    return unit._replace(
        productions=(s.Production(s.Category("MOD", _OF_X), items, preferred=True),)
    )


def _has_room(sentence: Sequence[Unit], unit: Unit) -> bool:
    lead, size = sentence[0], sum(len(each.wordings) for each in (*sentence, unit))
    if unit.category != lead.category or size > _MOST_COLUMNS:
        return False
    helpers = set(map(units.auxiliary, (*sentence, unit)))
    is_series = len(helpers) == 1 and None not in helpers
    is_full = len(sentence) >= _PER_SENTENCE[unit.category] + is_series
    return not is_full and not (unit.category == VP and units.is_a_list(sentence[-1]))


def _series(lead: Unit, left: list[Unit]) -> list[Unit]:
    """Take the next two units, if they and the lead are all measures, or all sums."""
    three = [lead, *left[:2]]
    is_alike = len({contents.is_money(each.column) for each in three}) == 1
    is_series = len(left) > 1 and is_alike and all(map(units.is_amount, three))
    return _take(left, lambda each: each in three, 2) if is_series else []


def _partner(lead: Unit, left: list[Unit]) -> list[Unit]:
    """Take a clause akin to the lead, or else the next, unless that is akin to another."""
    clauses = [each for each in left if each.category == CLAUSE]
    if not clauses or units.is_a_list(lead):
        return []
    if akin := _take(left, lambda each: each in clauses and _are_akin(each, lead)):
        return akin
    first, *others = clauses
    is_spoken_for = any(_are_akin(first, each) for each in others[:1])
    would_run_on = _opens_with_value(first) and not _opens_with_value(lead)
    return [] if is_spoken_for or would_run_on else _take(left, lambda each: each is first)


def _are_akin(one: Unit, other: Unit) -> bool:
    """Whether their headings share a word, or both hold dates, times of day, sums or places."""
    first, second = one.column, other.column
    if _opens_with_value(one) != _opens_with_value(other):
        return False
    tests = (contents.time_kinds, contents.is_clock, contents.is_money, phrasing.is_place)
    shared = set(first.heading.shape.thing.split()) & set(second.heading.shape.thing.split())
    return bool(shared) or any(test(first) and test(second) for test in tests)


def _opens_with_value(unit: Unit) -> bool:
    return isinstance(unit.wordings[0].chief.items[0], s.Slot)


def _may_follow(unit: Unit, lead: Unit) -> bool:
    """After `there are 7 weights`, `and italics` would be read as a part of that count.

    In `6 bells and 2 ropes left`, both would be left.
    """
    is_alike = unit.category == THERE and unit.column.is_flag == lead.column.is_flag
    is_bare = not (
        unit.column.heading.shape.rest or unit.column.name.startswith(("total", "in ", "on "))
    )
    return is_alike and is_bare and unit.wordings[0].sequel is not None


def _listed(lead: Unit, followers: Sequence[Unit]) -> Sentence:
    """`there are 7 frames and 2 supers`. A follower keeps its clause, for a row with no lead."""
    tail = s.Bracket((s.Branch((s.Category(MORE, _OF_X),)),), True)

    def extended(production: s.Production) -> s.Production:
        is_open = bool(followers) and production.head.name == THERE
        return replace(production, items=(*production.items, tail)) if is_open else production

    def following(unit: Unit) -> Unit:
        sequel = unit.wordings[0].sequel
        phrases = sequel.productions if sequel else ()
        return unit._replace(productions=tuple(replace(each, preferred=True) for each in phrases))

    return [lead.reworded(extended), *map(following, followers)]


def _in_prelude_terms(unit: Unit) -> Unit:
    """The unit, with a clause for each phrase that follows `there is`."""
    return unit.reworded(lambda each: phrasing.as_clause(each, unit.column))
