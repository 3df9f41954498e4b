"""Columns that one phrase says together: "was born in Leeds on 2 May", "is in Porto, Portugal"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from igendsl import packs
from igendsl.drafting import contents
from igendsl.drafting.columns import Column
from igendsl.drafting.phrasing import IS, SCALE, is_place, joined
from igendsl.drafting.subjects import X
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s

_AUXILIARIES = (s.WordForm("was"), s.WordForm("has"), s.WordForm("has", (s.Name("present"),)))
_IS, _OF_X = s.WordForm("is"), (s.Name(X),)


class Unit(NamedTuple):
    """Columns that are said in one phrase, with any productions that this takes."""

    wordings: tuple[Wording, ...]
    productions: tuple[s.Production, ...] = ()

    @property
    def category(self) -> str:
        return self.wordings[0].category

    @property
    def column(self) -> Column:
        return self.wordings[0].column

    def reworded(self, change: Callable[[s.Production], s.Production]) -> Unit:
        """The unit, with the change made to each production of its columns."""
        changed = (replace(e, productions=tuple(map(change, e.productions))) for e in self.wordings)
        return self._replace(wordings=tuple(changed))


class _Cut(NamedTuple):
    """`{was} "born in" $city(x)` has the verb `{was} "born"`, a preposition and the rest."""

    verb: tuple[s.Item, ...]
    preposition: str
    rest: tuple[s.Item, ...]


def auxiliary(unit: Unit) -> s.Item | None:
    """The `{was}` or `{has}` before a participle, if one phrase says every value."""
    production, *others = unit.productions or unit.wordings[0].productions
    first, second, *_ = *production.items, None
    is_plain = not (others or production.condition or unit.wordings[0].column.is_nested)
    is_helped = first in _AUXILIARIES and isinstance(second, s.Words)
    return first if is_plain and is_helped and unit.category == "VP" else None


def with_one_auxiliary(sentence: list[Unit]) -> list[Unit]:
    """`was sown on $sown and picked on $picked`."""
    helpers = set(map(auxiliary, sentence))
    if len(sentence) < 2 or len(helpers) > 1 or None in helpers:
        return sentence
    items: list[s.Item] = []
    for at, unit in enumerate(sentence):
        phrase = (unit.productions or unit.wordings[0].productions)[0].items
        items += [s.Words("and" if unit is sentence[-1] else ","), *phrase[1:]] if at else phrase
    whole = s.Production(s.Category("VP", _OF_X), joined(items), comment="guess")
    first, *others = sentence
    return [first._replace(productions=(whole, *first.productions)), *others]


def is_amount(unit: Unit) -> bool:
    """Whether its only words are `the depth is $depth`, of a measure or a sum."""
    production, *others = unit.wordings[0].productions
    is_equated = production.items[1:2] == (IS,) and isinstance(production.items[2], s.Slot)
    is_measured = contents.is_measure(unit.column) or contents.is_money(unit.column)
    is_whole = not (others or production.condition or unit.column.is_nested or unit.column.unit)
    return is_equated and is_measured and is_whole and production.head.name == "CLAUSE"


def gapped(sentence: list[Unit]) -> list[Unit]:
    """`The depth is 3 m, the width 2 m and the length 9 m`, for three such clauses."""
    first, second, third = (each.wordings[0].productions[0].items for each in sentence)
    items = [*first, s.Words(","), second[0], *second[2:], s.Words("and"), third[0], *third[2:]]
    whole = s.Production(s.Category("S"), joined([*items, s.Words(".")]), preferred=True)
    return [sentence[0]._replace(productions=(whole,)), *sentence[1:]]


def is_address(wording: Wording) -> bool:
    return is_place(wording.column)


def is_a_list(unit: Unit) -> bool:
    """Whether its phrase may hold an `and`, after which another would be hard to read."""
    said = (i.text for p in unit.productions for i in p.items if isinstance(i, s.Words))
    columns = (each.column for each in unit.wordings if not is_address(each))
    return any("and" in each.split() for each in said) or any(
        len(cell) > 1 or ", " in cell[0].text for column in columns for cell in column.cells
    )


def units_of(wordings: Sequence[Wording]) -> Iterator[Unit]:
    """Columns share a phrase if they have one verb, or are the parts of an address."""
    cuts = {each: _cut(each) for each in wordings}
    addressed = [cut.verb for each, cut in cuts.items() if cut and _is_located(each, cut)]
    groups: dict[object, list[Wording]] = {}
    for each, cut in cuts.items():
        key: object = each
        if cut and _is_located(each, cut) and addressed.count(cut.verb) > 1:
            key = cut.verb
        elif cut and cut.verb == (_IS,) and cut.rest[0] == s.Words(each.column.name):
            key = cut.verb, cut.preposition
        elif cut and cut.verb != (_IS,):
            is_apart = cut.verb in addressed and not _is_whole(each)
            key = each if is_apart else (cut.verb, bool(cut.preposition))
        groups.setdefault(key, []).append(each)
    settings = {
        key: groups.pop((key, True), [])
        for key in list(groups)
        if key in addressed and key != (_IS,)
    }
    for key, group in groups.items():
        if key in addressed:
            yield _address(group, settings.get(key, []))
        else:
            yield from (_shared(group[at : at + 3]) for at in range(0, len(group), 3))


def _is_whole(wording: Wording) -> bool:
    return len(wording.productions) == 1 and wording.chief.condition is None


def _is_located(wording: Wording, cut: _Cut) -> bool:
    return is_address(wording) and _is_whole(wording) and cut.preposition in ("at", "in", "on")


def _cut(wording: Wording) -> _Cut | None:
    """The parts of a column's only verb phrase. Other values may be left to a clause."""
    production, *others = wording.productions
    is_alone = production.head.name == "VP" and not any(e.head.name == "VP" for e in others)
    if not is_alone or wording.column.is_nested or wording.column.is_flag:
        return None
    items = production.items
    at = next((at for at, each in enumerate(items) if isinstance(each, s.Slot | s.Bracket)), 0)
    last = items[at - 1]
    if not at or wording.is_plain:
        return None
    parts = last.text.split() if isinstance(last, s.Words) else []
    prepositions = packs.load().word_class("prepositions")
    links = [word in prepositions for word in (*parts, "")]
    start = next((n for n in range(len(parts)) if links[n] and not links[n + 1]), None)
    if start is None:
        return _Cut(items[:at], "", items[at:])
    verb = (*items[: at - 1], *([s.Words(" ".join(parts[:start]))] if start else []))
    after = [s.Words(" ".join(parts[start + 1 :]))] if parts[start + 1 :] else []
    return _Cut(verb, parts[start], (*after, *items[at:]))


def _address(group: Sequence[Wording], others: Sequence[Wording]) -> Unit:
    """`is in $city, $region, $country`, from the smallest place to the largest.

    The `others` have the same verb, and follow with their prepositions.
    """
    first, *wider = ordered = sorted(group, key=lambda each: SCALE.index(each.column.name))
    extras = [s.Bracket((s.Branch((s.Words(","), each.column.slot())),), True) for each in wider]
    tails = ((s.Words(cut.preposition), *cut.rest) for cut in map(_cut, others) if cut)
    extras += [s.Bracket((s.Branch(joined(each)),), True) for each in tails]
    only = first.productions[0]
    whole = s.Production(only.head, (*only.items, *extras), comment=only.comment)
    return Unit((replace(first, productions=(whole,)), *ordered[1:], *others))


def _shared(group: Sequence[Wording]) -> Unit:
    """`was born in $city on $date`, or `scored $goals goals and $points points`."""
    cuts = [cut for each in group if (cut := _cut(each))]
    if len(cuts) < 2:
        return Unit(tuple(group))
    pairs = sorted(zip(cuts, group, strict=True), key=_place_in_phrase)
    items: list[s.Item] = [*cuts[0].verb]
    roles = [(pair[0].preposition, _place_in_phrase(pair)) for pair in pairs]
    for at, (cut, _) in enumerate(pairs):
        if at and (roles[at] == roles[at - 1] or not cut.preposition):
            is_last = roles[at + 1 : at + 2] != [roles[at]]
            items.append(s.Words("and" if is_last else ","))
        elif cut.preposition:
            items.append(s.Words(cut.preposition))
        items += cut.rest
    tests = [test for each in group for test in s.conjuncts(each.productions[0].condition)]
    condition = s.all_of(tests)
    whole = s.Production(s.Category("VP", _OF_X), joined(items), condition, comment="guess")
    return Unit(tuple(wording for _, wording in pairs), (whole,))


def _place_in_phrase(pair: tuple[_Cut, Wording]) -> tuple[bool, bool]:
    """`found at Orn by Bo in 1990`."""
    cut, wording = pair
    return is_dated(wording), cut.preposition == "by"


def is_dated(wording: Wording) -> bool:
    return bool(contents.time_kinds(wording.column)) or contents.is_clock(wording.column)


def is_past(unit: Unit) -> bool:
    """Whether its verb phrase tells of something that happened."""
    first = unit.wordings[0].chief.items[0]
    return first == _AUXILIARIES[0] or isinstance(first, s.Words)
