"""Which columns share a sentence, and in which order.

What the row is comes first, then what it does and has. Other columns join those sentences where
they can, so that clauses of one shape do not run on. Labels and remarks are last.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from igendsl import packs
from igendsl.drafting import casing, contents, definitions, openings, phrasing, units
from igendsl.drafting.libraries import (
    ADJ,
    CLAUSE,
    HAPPENINGS,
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

MORE, BESIDES = "MORE", "BESIDES"
"""The categories of the rest of a list after `there are`, and of `, with` and its list."""

_RANKS = {NP: 0, VP: 1, HAS: 2, CLAUSE: 3, THERE: 3, SENTENCE: 4}
_PER_SENTENCE = {VP: 2, HAS: 3}
_MOST_COLUMNS, _MOST_ADJUNCTS = 4, 2
_OF_X = (s.Name(X),)

Sentence = list[Unit]


def sentences_of(wordings: Sequence[Wording], subject: Subject, is_named: bool) -> list[Sentence]:
    """Where a row `is_named` by any column, the first sentence says that name."""
    dated = tuple(each for each in wordings if each.column in subject.moment)
    dated += tuple(filter(lambda e: _is_site(e, subject), wordings))[: len(dated) > 0]
    others = [each for each in wordings if each not in dated]
    ordered = sorted(_by_tense(list(units.units_of(others, subject))), key=_standing)
    found: list[Sentence] = []
    for _, group in groupby(ordered, _owner):
        left = list(group)
        first = [] if found or dated else definitions.first_sentence(left, subject)
        found += filter(None, [first])
        found += _paragraph(left, subject, is_opening=not found)
    found = _with_safe_possessives(found, subject)
    found = _opened(found, dated, subject) if dated or is_named else found
    return [list(map(_in_prelude_terms, each)) for each in found]


def _by_tense(found: Sequence[Unit]) -> list[Unit]:
    """The units, with the verb phrases of each tense together."""
    tenses = [units.is_past(each) for each in found if each.category == VP]
    return sorted(found, key=lambda e: e.category == VP and units.is_past(e) != tenses[0])


def _paragraph(left: list[Unit], subject: Subject, is_opening: bool) -> list[Sentence]:
    """Sentences about the row, which take in what clauses they can, and the other clauses."""
    told: list[Sentence] = []
    while left and left[0].category in (NP, VP, HAS):
        told.append(_next_sentence(left))
    for sentence in told[:1]:
        size = sum(len(each.wordings) for each in sentence)
        is_open = subject.topic in HAPPENINGS or _is_open(sentence, subject)
        if is_open and sentence[0].category == VP and size < _MOST_COLUMNS:
            followers = _take(left, _has_adjunct, _MOST_ADJUNCTS)
            sentence += map(_as_adjunct, sorted(followers, key=_is_figure))
    for sentence in reversed(told):
        clauses = [each for each in left if each.category == CLAUSE]
        owned = [each for each in clauses if _is_owned(each) and _may_be_second(each, subject)]
        is_short = len(sentence) == 1 and not units.is_a_list(sentence[0])
        is_short = is_short and subject.topic != PEOPLE
        if (
            is_short
            and owned
            and len(clauses) > _PER_SENTENCE[VP]
            and not owned[0].column.is_nested
        ):
            sentence += _take(left, owned[:1].__contains__, 1)
    left.sort(key=lambda each: (each.category == SENTENCE, not _is_owned(each)))
    rest: list[Sentence] = []
    while left:
        rest.append(_next_clauses(left, subject))
    for earlier, sentence in pairwise(rest):
        if earlier[0].category == CLAUSE:
            sentence[0] = _inverted(sentence[0])
    if (
        len(rest) > 1
        and rest[1][0].category == CLAUSE
        and _is_owned(rest[0][0])
        and len(told) > is_opening
    ):
        told.insert(-1, rest.pop(0))
    return [*told, *rest]


def _is_open(sentence: Sentence, subject: Subject) -> bool:
    """Whether `with` may add a measure that is not surely the row's, and would be nobody else's."""
    is_party = sentence[-1].wordings[-1].column.sense == senses.ROLE
    return not (subject.is_sure or is_party)


def _inverted(unit: Unit) -> Unit:
    """`Bo Lind is the captain`, for `its captain is Bo Lind`, to vary the clauses."""
    column = unit.column
    is_person = column.sense == senses.ROLE and column.share(contents.is_personal_name) > 0.5
    if not (is_person and casing.has_names(column)) or column.is_nested or column.heading.is_plural:
        return unit

    def turned(production: s.Production) -> s.Production:
        match phrasing.ownerless(production).items:
            case (s.Words() as role, s.WordForm("is") as verb, s.Slot() as name):
                return replace(production, items=(name, verb, role))
        return production

    return unit.reworded(turned)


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


def _take(left: list[Unit], suits: Callable[[Unit], bool], most: int) -> list[Unit]:
    taken = [each for each in left if suits(each)][:most]
    left[:] = [each for each in left if each not in taken]
    return taken


def _next_sentence(left: list[Unit]) -> Sentence:
    """Take a sentence of what the row does or has from the units that are left."""
    sentence = [left.pop(0)]
    while left and sentence[0].category in _PER_SENTENCE and _has_room(sentence, left[0]):
        sentence.append(left.pop(0))
    return units.with_one_auxiliary(sentence)


def _next_clauses(left: list[Unit], subject: Subject) -> Sentence:
    """Take a sentence of one clause and what can follow it from the units that are left."""
    lead = left.pop(0)
    if lead.category == THERE:
        return _with_tail(lead, MORE, _take(left, lambda e: _may_follow(e, lead), _MOST_ADJUNCTS))
    if lead.category != CLAUSE:
        return [lead]
    if _is_figure(lead) and _has_adjunct(lead) and not (_is_tally(lead) or _is_owned(lead)):
        is_money = contents.is_money(lead.column)
        alike = [e for e in left if _is_figure(e) and contents.is_money(e.column) == is_money]
        alike = [each for each in alike if each.category == CLAUSE]
        if followers := _take(left, lambda e: e in alike and _has_adjunct(e), _MOST_ADJUNCTS):
            return _with_tail(lead, BESIDES, followers)
    seconds = [each for each in left if _may_be_second(each, subject)]
    second = _take(left, lambda e: e in seconds and _sort(e) == _sort(lead), 1)
    return [lead, *(second or _take(left, lambda e: e in seconds and _is_stray(e, left), 1))]


def _may_be_second(unit: Unit, subject: Subject) -> bool:
    """A second clause of a person's loses its `their`, and `the father` could then be anyone's."""
    is_relative = subject.topic == PEOPLE and _is_owned(unit) and unit.column.sense == senses.ROLE
    return unit.category == CLAUSE and not is_relative


def _with_safe_possessives(sentences: Sequence[Sentence], subject: Subject) -> list[Sentence]:
    """`the price`, for `its price` where no pronoun could stand."""
    found: list[Sentence] = []
    is_in_focus = True
    for lead, *others in sentences:
        if not lead.column.is_nested:
            if lead.category == CLAUSE and not (is_in_focus or subject.topic == PEOPLE):
                lead = lead.reworded(phrasing.ownerless)
            is_in_focus = _is_owned(lead) or bool(lead.wordings[0].quality)
            is_plain = lead.category == CLAUSE and (subject.topic == PEOPLE or not is_in_focus)
            others = [each.reworded(phrasing.ownerless) if is_plain else each for each in others]
        found.append([lead, *others])
    return found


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


def _has_adjunct(unit: Unit) -> bool:
    return unit.wordings[0].adjunct is not None and not unit.column.is_flag


def _as_adjunct(unit: Unit) -> Unit:
    """The unit, with a phrase to follow another. Its clause is for rows that lack that."""
    adjunct = unit.wordings[0].adjunct
    phrases = adjunct.productions if adjunct else ()
    return unit._replace(productions=tuple(replace(each, preferred=True) for each in phrases))


def _with_tail(lead: Unit, category: str, followers: Sequence[Unit]) -> Sentence:
    """The lead's clause, with an optional place for the followers' phrases at its end."""
    tail = s.Bracket((s.Branch((s.Category(category, _OF_X),)),), True)

    def extended(production: s.Production) -> s.Production:
        is_open = bool(followers) and production.head.name == lead.category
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
    if lead is None:
        return found
    is_defined = any(each.head.name in (NP, ADJ) for each in lead.productions)
    is_named = any(openings.always_names(unit, subject) for e in found for unit in e)
    if is_defined or (_is_owned(lead) and is_named):
        return found
    first, *others = found[0]
    framed = openings.framed(subject, _in_prelude_terms(first), bool(others))
    return [[framed, *others], *found[1:]]
