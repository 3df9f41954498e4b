"""Which columns share a sentence, in which order, and the productions that say several at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from igendsl import packs
from igendsl.drafting import contents, openings
from igendsl.drafting.libraries import EVENTS, RECORDS
from igendsl.drafting.phrasing import SCALE, is_place, joined, mentions
from igendsl.drafting.subjects import Subject, X
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s

_ORDER = ("NP", "VP", "HAS", "CLAUSE", "S")
_PER_SENTENCE = {"NP": 1, "VP": 2, "HAS": 3, "CLAUSE": 2, "S": 1}
_MOST_COLUMNS = 4
_AUXILIARIES = (s.WordForm("was"), s.WordForm("has"), s.WordForm("has", (s.Name("present"),)))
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
    """What the row is comes first, then what it does and has, then the rest; labels are last."""
    others = [each for each in wordings if each.column not in subject.moment]
    units = sorted(_units(others, subject), key=_standing)
    dated = tuple(each for each in wordings if each.column in subject.moment)
    is_unmentioned = bool(subject.naming and units) and not _mentions(units[0])
    opening: list[Unit] = []
    if dated:
        first = [units.pop(0)] if units and units[0].category != "S" else []
        category = first[0].category if first else "S"
        opening = [Unit(dated, (openings.dated(subject, category),)), *first]
    elif is_unmentioned:
        framed = openings.framed(subject, units[0].wordings[0])
        opening = [units.pop(0)._replace(productions=framed)]
    elif len(units) > 1 and units[0].category == "NP":
        at = next((at for at, each in enumerate(units) if _modifier(each)), None)
        opening += [units.pop(0)]
        if at is not None:
            unit = units.pop(at - 1)
            opening.append(unit._replace(productions=(*unit.productions, *_modifier(unit))))
    found = [opening] if opening else []
    current: list[Unit] = []
    for unit in units:
        if not current or not _has_room(current, unit):
            found.append(current := [])
        current.append(unit)
    return list(map(_with_one_auxiliary, found))


def _has_room(sentence: Sequence[Unit], unit: Unit) -> bool:
    size = sum(len(each.wordings) for each in (*sentence, unit))
    is_alike = _standing(sentence[0])[:2] == _standing(unit)[:2]
    helpers = set(map(_auxiliary, (*sentence, unit)))
    is_series = len(helpers) == 1 and None not in helpers
    is_full = len(sentence) >= _PER_SENTENCE[unit.category] + is_series or size > _MOST_COLUMNS
    return is_alike and not is_full and not (unit.category == "VP" and _is_a_list(sentence[-1]))


def _mentions(unit: Unit) -> bool:
    return mentions(unit.wordings[0].productions[0])


def _auxiliary(unit: Unit) -> s.Item | None:
    """The `{was}` or `{has}` before a participle, if one phrase says every value."""
    production, *others = unit.productions or unit.wordings[0].productions
    first, second, *_ = *production.items, None
    is_plain = not (others or production.condition or unit.wordings[0].column.is_nested)
    is_helped = first in _AUXILIARIES and isinstance(second, s.Words)
    return first if is_plain and is_helped and unit.category == "VP" else None


def _with_one_auxiliary(sentence: list[Unit]) -> list[Unit]:
    """`was sown on $sown and picked on $picked`."""
    helpers = set(map(_auxiliary, sentence))
    if len(sentence) < 2 or len(helpers) > 1 or None in helpers:
        return sentence
    items: list[s.Item] = []
    for at, unit in enumerate(sentence):
        phrase = (unit.productions or unit.wordings[0].productions)[0].items
        items += [s.Words("and" if unit is sentence[-1] else ","), *phrase[1:]] if at else phrase
    whole = s.Production(s.Category("VP", _OF_X), joined(items), comment="guess")
    first, *others = sentence
    return [first._replace(productions=(whole, *first.productions)), *others]


def _standing(unit: Unit) -> tuple[str, int, bool]:
    """Entities inside the record follow it. Its place, and what names it, come early."""
    column = unit.wordings[0].column
    owner = ".".join(column.path[: -len(column.way)])
    is_early = _is_placed(unit.wordings[0]) if unit.category == "VP" else _mentions(unit)
    return owner, _ORDER.index(unit.category), not is_early


def _is_placed(wording: Wording) -> bool:
    return is_place(wording.column)


def _is_a_list(unit: Unit) -> bool:
    """Whether its phrase may hold an `and`, after which another would be hard to read."""
    words = (i.text for p in unit.productions for i in p.items if isinstance(i, s.Words))
    columns = (each.column for each in unit.wordings if not _is_placed(each))
    return any("and" in each.split() for each in words) or any(
        len(cell) > 1 or ", " in cell[0].text for column in columns for cell in column.cells
    )


def _units(wordings: Sequence[Wording], subject: Subject) -> Iterator[Unit]:
    groups: dict[object, list[Wording]] = {}
    for each in wordings:
        cut = _cut(each)
        is_placed = _is_placed(each)
        is_setting = subject.topic in (EVENTS, RECORDS) and _is_setting(cut)
        shares = cut is not None and (is_placed or is_setting or cut.verb != (_IS,))
        verb = (
            (cut.verb, bool(cut.preposition), is_placed and cut.preposition in ("at", "in", "on"))
            if cut and shares
            else each
        )
        groups.setdefault(verb, []).append(each)
    for group in groups.values():
        if len(group) > 1 and all(map(_is_placed, group)):
            yield _address(group)
        else:
            yield from (_shared(group[at : at + 3]) for at in range(0, len(group), 3))


def _is_setting(cut: _Cut | None) -> bool:
    """Whether it may follow another with no `and`: `is for Ada`, `with Bo`, `on 3 May`."""
    return cut is not None and cut.preposition in ("at", "for", "on", "with") and len(cut.rest) == 1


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
    first, *wider = ordered = sorted(group, key=lambda each: SCALE.index(each.column.name))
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
    return bool(contents.time_kinds(wording.column)) or contents.is_clock(wording.column)


def _modifier(unit: Unit) -> tuple[s.Production, ...]:
    """`in $city`, from `is in $city`, to follow what the row is."""
    production, *others = unit.wordings[0].productions
    first, second, *_ = *production.items, None
    is_fit = first == _IS and isinstance(second, s.Words) and second.text in _MODIFIERS
    if others or not is_fit or production.condition or unit.wordings[0].column.is_nested:
        return ()
    return (s.Production(s.Category("MOD", _OF_X), production.items[1:]),)
