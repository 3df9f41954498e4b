"""Which columns share a sentence, and in which order.

What the row is comes first, then what it does and has. The other columns keep the table's order,
in which neighbours tend to belong together. Labels and remarks are last.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from igendsl import packs
from igendsl.drafting import casing, contents, openings, phrasing, units
from igendsl.drafting.libraries import (
    CLAUSE,
    HAS,
    NP,
    PEOPLE,
    SENTENCE,
    THERE,
    VP,
    words,
)
from igendsl.drafting.subjects import Subject, X
from igendsl.drafting.units import Unit
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses

MORE = "MORE"
"""The category of the rest of a list after `there are`."""

_RANKS = {NP: 0, VP: 1, HAS: 2, CLAUSE: 3, THERE: 3, SENTENCE: 4}
_PER_SENTENCE = {VP: 2, HAS: 3}
_MOST_COLUMNS, _MOST_ADJUNCTS = 4, 2
_OF_X = (s.Name(X),)

Sentence = list[Unit]


def sentences_of(wordings: Sequence[Wording], subject: Subject) -> list[Sentence]:
    dated = tuple(each for each in wordings if each.column in subject.moment)
    dated += tuple(filter(lambda e: _is_site(e, subject), wordings))[: len(dated) > 0]
    others = [each for each in wordings if each not in dated]
    ordered = sorted(units.units_of(others, subject), key=_standing)
    found: list[Sentence] = []
    for _, group in groupby(ordered, _owner):
        left = list(group)
        if not found and not dated:
            found += _introduction(left)
        while left:
            is_in_focus = not found or found[-1][0].category in (NP, VP, HAS)
            sentence = _next_sentence(left)
            found.append(_with_safe_possessives(sentence, subject, is_in_focus))
    return [[_in_prelude_terms(u) for u in each] for each in _opened(found, dated, subject)]


def _is_site(wording: Wording, subject: Subject) -> bool:
    """Whether it says where a dated row was, and can follow the date after `at`."""
    column, is_town = wording.column, packs.load().hooks.kinds()["place_name"]
    is_named = casing.has_names(column) and not (column.share(is_town) or column.has_none)
    return column.name in words("scenes") and is_named and subject.noun not in words("sites")


def _standing(unit: Unit) -> tuple[str, int, bool, bool]:
    """Entities inside the record follow it. A place comes early, and so does a count.

    After `a depth of 3`, `and 4 worms` could be read as a part of that. A verb phrase for only
    some values comes late, since the others would open the text with no name.
    """
    is_early = units.is_address(unit.wordings[0])
    if unit.category == HAS:
        is_early = not (unit.column.is_flag or any(map(_ends_in_of, unit.wordings[0].chief.items)))
    is_late = unit.category in (VP, HAS) and not is_early
    is_partial = unit.category == VP and not all(
        map(phrasing.mentions, unit.wordings[0].productions)
    )
    return _owner(unit), _RANKS[unit.category], is_partial, is_late


def _ends_in_of(item: s.Item) -> bool:
    return isinstance(item, s.Words) and item.text.endswith(" of")


def _owner(unit: Unit) -> str:
    return ".".join(unit.column.path[: -len(unit.column.way)])


def _introduction(left: list[Unit]) -> list[Sentence]:
    """`is a hotel in Porto`, if a column says what the row is."""
    if left[0].category != NP:
        return []
    modified = _take(left, lambda each: bool(units.modifier(each)), 1)
    added = [e._replace(productions=(*e.productions, *units.modifier(e))) for e in modified]
    return [[left.pop(0), *added]]


def _take(left: list[Unit], suits: Callable[[Unit], bool], most: int) -> list[Unit]:
    taken = [each for each in left if suits(each)][:most]
    left[:] = [each for each in left if each not in taken]
    return taken


def _next_sentence(left: list[Unit]) -> Sentence:
    """Take a sentence's units from those that are left."""
    sentence = [lead := left.pop(0)]
    if lead.category in _PER_SENTENCE:
        while left and _has_room(sentence, left[0]):
            sentence.append(left.pop(0))
        return units.with_one_auxiliary(sentence)
    if lead.category == THERE:
        return _with_tail(lead, _take(left, lambda e: _may_follow(e, lead), _MOST_ADJUNCTS))
    if lead.category != CLAUSE:
        return sentence
    alike = _take(left, lambda e: _may_be_second(e) and _sort(e) == _sort(lead), 1)
    return [lead, *(alike or _take(left, lambda e: _may_be_second(e) and _is_stray(e, left), 1))]


def _may_be_second(unit: Unit) -> bool:
    """A second clause loses its `their`, and `the father` could then be anyone's."""
    return unit.category == CLAUSE and not (_is_owned(unit) and unit.column.sense == senses.ROLE)


def _with_safe_possessives(sentence: Sentence, subject: Subject, is_in_focus: bool) -> Sentence:
    """`the price`, for `its price` where no pronoun could stand, or where one has just stood."""
    lead, *others = sentence
    if lead.category != CLAUSE or lead.column.is_nested:
        return sentence
    is_personal = subject.topic == PEOPLE
    lead = lead if is_in_focus or is_personal else lead.reworded(phrasing.ownerless)
    return [lead, *(each.reworded(phrasing.ownerless) for each in others)]


def _has_room(sentence: Sequence[Unit], unit: Unit) -> bool:
    lead, size = sentence[0], sum(len(each.wordings) for each in (*sentence, unit))
    if unit.category != lead.category or size > _MOST_COLUMNS:
        return False
    helpers = set(map(units.auxiliary, (*sentence, unit)))
    is_series = len(helpers) == 1 and None not in helpers
    is_full = len(sentence) >= _PER_SENTENCE[unit.category] + is_series
    return not is_full and not (unit.category == VP and units.is_a_list(sentence[-1]))


def _sort(unit: Unit) -> tuple[bool, bool, bool]:
    """Clauses of one sort go well together: two dates, two figures, two tallies or two names."""
    return units.is_dated(unit.wordings[0]), _is_figure(unit), _is_tally(unit)


def _is_tally(unit: Unit) -> bool:
    """Whether its clause opens with its number, which would run into one before it."""
    return _is_figure(unit) and unit.wordings[0].productions[-1].items[0] == unit.column.slot()


def _is_stray(unit: Unit, left: Sequence[Unit]) -> bool:
    """Whether no other unit of its sort is left."""
    others = (each for each in left if each is not unit and each.category in (CLAUSE, THERE))
    return _sort(unit) not in map(_sort, others) and not _is_tally(unit)


def _is_figure(unit: Unit) -> bool:
    column = unit.column
    is_number = contents.is_bare(column) or contents.is_measure(column) or contents.is_money(column)
    return is_number and not units.is_dated(unit.wordings[0])


def _is_owned(unit: Unit) -> bool:
    return phrasing.mentions(unit.wordings[0].chief)


def _may_follow(unit: Unit, lead: Unit) -> bool:
    """After `there are 7 weights`, `and italics` would be read as a part of that count."""
    is_alike = unit.category == THERE and unit.column.is_flag == lead.column.is_flag
    return is_alike and unit.wordings[0].adjunct is not None


def _as_adjunct(unit: Unit) -> Unit:
    (wording,) = unit.wordings
    return Unit((wording.adjunct or wording,))


def _with_tail(lead: Unit, followers: Sequence[Unit]) -> Sentence:
    """The lead's clause, with an optional place for the followers' phrases at its end."""
    tail = s.Bracket((s.Branch((s.Category(MORE, _OF_X),)),), True)

    def extended(production: s.Production) -> s.Production:
        is_open = bool(followers) and production.head.name == THERE
        return replace(production, items=(*production.items, tail)) if is_open else production

    return [lead.reworded(extended), *map(_as_adjunct, followers)]


def _in_prelude_terms(unit: Unit) -> Unit:
    """The unit, with a clause for each phrase that follows `there is`."""
    return unit.reworded(lambda each: phrasing.as_clause(each, unit.column))


def _opened(found: list[Sentence], dated: Sequence[Wording], subject: Subject) -> list[Sentence]:
    """The sentences, of which the first says whom and when the row is about."""
    lead = found[0][0] if found else None
    if dated:
        is_clause = lead is not None and lead.category in (CLAUSE, THERE)
        category = CLAUSE if is_clause else VP if lead and lead.category == VP else SENTENCE
        when = Unit(
            tuple(dated), (openings.dated(subject, [each.column for each in dated], category),)
        )
        return [[when], *found] if category == SENTENCE else [[when, *found[0]], *found[1:]]
    if lead is None or not subject.naming:
        return found
    if _is_owned(lead) and any(openings.always_names(unit, subject) for e in found for unit in e):
        return found
    first, *others = found[0]
    framed = openings.framed(subject, _in_prelude_terms(first), bool(others))
    return [[framed, *others], *found[1:]]
