"""Which columns share a sentence, in which order, and the productions that say several at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from igendsl import packs
from igendsl.drafting.subjects import Subject, X
from igendsl.drafting.wordings import Wording, joined
from igendsl.language import syntax as s

_SCALE = (
    *("venue", "stadium", "address", "street address", "street", "neighborhood", "neighbourhood"),
    *("area", "suburb", "locality", "location", "district", "borough", "town", "city"),
    *("municipality", "county", "prefecture", "province", "state", "region", "country"),
    "continent",
)
_ORDER = ("NP", "VP", "HAS", "CLAUSE", "S")
_PER_SENTENCE = {"NP": 1, "VP": 2, "HAS": 3, "CLAUSE": 2, "S": 1}
_MODIFIERS = ("in", "at", "based in", "by", "from", "located in", "made by")
_IS, _OF_X = s.WordForm("is"), (s.Name(X),)


class Unit(NamedTuple):
    """Columns that are said in one phrase, with any productions that this takes."""

    wordings: tuple[Wording, ...]
    productions: tuple[s.Production, ...] = ()

    @property
    def category(self) -> str:
        return self.wordings[0].category


class _Cut(NamedTuple):
    """`{was} "born in" $city(x)` has the verb `{was} "born"`, a preposition and the rest."""

    verb: tuple[s.Item, ...]
    preposition: str
    rest: tuple[s.Item, ...]


def sentences_of(wordings: Sequence[Wording], subject: Subject) -> list[list[Unit]]:
    """What the row is comes first, then what it does and has, then the rest; prose is last."""
    others = [each for each in wordings if each.column is not subject.moment]
    units = sorted(_units(others), key=_standing)
    opening = [_moment(each, subject) for each in wordings if each.column is subject.moment]
    if len(units) > 1 and units[0].category == "NP":
        at = next((at for at, each in enumerate(units) if _modifier(each)), None)
        opening += [units.pop(0)]
        if at is not None:
            unit = units.pop(at - 1)
            opening.append(unit._replace(productions=(*unit.productions, *_modifier(unit))))
    elif opening and units:
        opening.append(units.pop(0))
    found = [opening] if opening else []
    current: list[Unit] = []
    for unit in units:
        size = sum(len(each.wordings) for each in (*current, unit))
        is_alike = bool(current) and _standing(current[0])[:2] == _standing(unit)[:2]
        is_full = len(current) >= _PER_SENTENCE[unit.category] or size > 4
        if not is_alike or is_full or (unit.category == "VP" and _is_a_list(current[-1])):
            found.append(current := [])
        current.append(unit)
    return found


def _standing(unit: Unit) -> tuple[str, int, bool]:
    """Entities inside the record follow it. Where a row is comes before what else it does."""
    column = unit.wordings[0].column
    owner = ".".join(column.path[: -len(column.way)])
    return owner, _ORDER.index(unit.category), not _is_placed(unit.wordings[0])


def _is_placed(wording: Wording) -> bool:
    return wording.column.name in _SCALE and not wording.column.numbers


def _is_a_list(unit: Unit) -> bool:
    """Whether its phrase may hold an `and`, after which another would be hard to read."""
    words = (i.text for p in unit.productions for i in p.items if isinstance(i, s.Words))
    columns = (each.column for each in unit.wordings if not _is_placed(each))
    return any("and" in each.split() for each in words) or any(
        len(cell) > 1 or ", " in cell[0].text for column in columns for cell in column.cells
    )


def _units(wordings: Sequence[Wording]) -> Iterator[Unit]:
    groups: dict[object, list[Wording]] = {}
    for each in wordings:
        cut = _cut(each)
        is_placed = _is_placed(each)
        shares = cut is not None and (is_placed or cut.verb != (_IS,))
        verb = (
            (cut.verb, is_placed and cut.preposition in ("at", "in", "on"))
            if cut and shares
            else each
        )
        groups.setdefault(verb, []).append(each)
    for group in groups.values():
        if len(group) > 1 and all(map(_is_placed, group)):
            yield _address(group)
        else:
            yield from (_shared(group[at : at + 3]) for at in range(0, len(group), 3))


def _cut(wording: Wording) -> _Cut | None:
    """The parts of a column's only production, if that is a verb phrase for every value."""
    production, *others = wording.productions
    if others or production.condition or wording.category != "VP" or wording.column.is_nested:
        return None
    items = production.items
    at = next((at for at, each in enumerate(items) if isinstance(each, s.Slot | s.Bracket)), 0)
    last = items[at - 1]
    if not at or wording.is_plain:
        return None
    parts = last.text.split() if isinstance(last, s.Words) else []
    prepositions = packs.load().word_class("prepositions")
    start = next((n for n, word in enumerate(parts) if word in prepositions), None)
    if start is None:
        return _Cut(items[:at], "", items[at:])
    verb = (*items[: at - 1], *([s.Words(" ".join(parts[:start]))] if start else []))
    after = [s.Words(" ".join(parts[start + 1 :]))] if parts[start + 1 :] else []
    return _Cut(verb, parts[start], (*after, *items[at:]))


def _address(group: Sequence[Wording]) -> Unit:
    """`is in $city, $region, $country`, from the smallest place to the largest."""
    first, *wider = ordered = sorted(group, key=lambda each: _SCALE.index(each.column.name))
    extras = [s.Bracket((s.Branch((s.Words(","), each.column.slot())),), True) for each in wider]
    only = first.productions[0]
    whole = s.Production(only.head, (*only.items, *extras), comment=only.comment)
    return Unit((Wording(first.column, (whole,), False), *ordered[1:]))


def _shared(group: Sequence[Wording]) -> Unit:
    """`was born in $city on $date`, or `scored $goals goals and $points points`."""
    cuts = [cut for each in group if (cut := _cut(each))]
    if len(cuts) < 2:
        return Unit(tuple(group))
    pairs = sorted(zip(cuts, group, strict=True), key=lambda pair: _is_dated(pair[1]))
    items: list[s.Item] = [*cuts[0].verb]
    for at, (cut, wording) in enumerate(pairs):
        earlier, other = pairs[at - 1]
        is_alike = cut.preposition == earlier.preposition and _is_dated(wording) == _is_dated(other)
        if at and (is_alike or not cut.preposition):
            items.append(s.Words("and" if at == len(pairs) - 1 else ","))
        elif cut.preposition:
            items.append(s.Words(cut.preposition))
        items += cut.rest
    whole = s.Production(s.Category("VP", _OF_X), joined(items), comment="guess")
    return Unit(tuple(wording for _, wording in pairs), (whole,))


def _is_dated(wording: Wording) -> bool:
    return not wording.column.kinds() & {"text", "number"}


def _modifier(unit: Unit) -> tuple[s.Production, ...]:
    """`in $city`, from `is in $city`, to follow what the row is."""
    production, *others = unit.wordings[0].productions
    first, second, *_ = *production.items, None
    is_fit = first == _IS and isinstance(second, s.Words) and second.text in _MODIFIERS
    if others or not is_fit or production.condition or unit.wordings[0].column.is_nested:
        return ()
    return (s.Production(s.Category("MOD", _OF_X), production.items[1:]),)


def _moment(wording: Wording, subject: Subject) -> Unit:
    """The date that the row is for opens its text."""
    column = wording.column
    opening = (s.Words("on" if column.kinds() == {"day"} else "in"), column.slot(), s.Words(","))
    endings: list[tuple[s.Item, ...]] = [(s.Category("CLAUSE", _OF_X),)]
    if subject.is_named:
        endings.append((s.Mention(s.Name(X)), s.Category("PREDICATE", _OF_X)))
    sentences = (
        s.Production(
            s.Category("S"), (*opening, *each, s.Words(".")), comment="guess", preferred=True
        )
        for each in endings
    )
    return Unit((wording,), tuple(sentences))
