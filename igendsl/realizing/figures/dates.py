"""Writing a date or a time of day in a CLDR pattern, with only the parts that are known."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from igendsl.knowledge.values import Moment
from igendsl.language.filters import DATE_PARTS, DATE_STYLES
from igendsl.realizing.figures.figure import Style

if TYPE_CHECKING:
    from babel import Locale

_YEAR, _MONTH, _DAY = "yG", "MLQq", "dEcwY"
_ZONE = "zZXx"
_CLOCK = "HhKkmsSaB" + _ZONE


class DatePart(NamedTuple):
    """A field of a pattern such as `MMMM`, or with no `field` its own text."""

    field: str
    text: str


DatePattern = tuple[DatePart, ...]


class DateLayout(NamedTuple):
    """The arguments of the `date` and `time` filters; None for one that was not asked for."""

    date: tuple[str, ...] | None = None
    time: tuple[str, ...] | None = None
    ordinal: bool = False


def write(moment: Moment, layout: DateLayout, style: Style) -> str | None:
    """The moment as asked, or None if it has none of the parts that were asked for."""
    parts = filled(moment, layout, style)
    return "".join([text for _, text in parts]) if parts else None


def filled(moment: Moment, layout: DateLayout, style: Style) -> list[DatePart]:
    """Each field of the layout's pattern with its text, and the text between them."""
    date, time = moment
    known = _YEAR + _MONTH * bool(date.month) + _DAY * bool(date.day) if date else ""
    if time is not None:
        known += _CLOCK if time.tzinfo else _CLOCK.removesuffix(_ZONE)
    joint = style.local_numerals.date_and_time
    pattern = _pattern(layout.date, layout.time, known, style.locale, joint)
    is_worded, has_weekday = _words_in(pattern)
    if not style.is_known and (is_worded or has_weekday):
        return []
    start = moment.start()
    parts = [_field(part.field, start, style.locale) if part.field else part for part in pattern]
    for at, (field, text) in enumerate(parts):
        if field == "d" and layout.ordinal:
            category = style.grammar.ordinal_form(int(text))
            parts[at] = DatePart(
                field, style.numerals.ordinal_in_digits(int(text), text, (category,))
            )
        elif field == "d" and text == "1" and (is_worded or layout.date == ("day",)):
            parts[at] = DatePart(field, style.local_numerals.first_day or text)
    return parts


@lru_cache(maxsize=1024)
def _words_in(pattern: DatePattern) -> tuple[bool, bool]:
    """Whether the pattern has the name of a month, and whether it has a weekday."""
    fields = [field for field, _ in pattern if field]
    return any(f[:3] in ("MMM", "LLL") for f in fields), any(f[0] in "Ec" for f in fields)


def _field(field: str, start: datetime, locale: Locale) -> DatePart:
    """A year, a month or a day reads the same whatever the rest of its date, so it is kept."""
    if field[0] == "y":
        return _kept(field, start.year, 1, 1, locale)
    if field[0] in _MONTH:
        return _kept(field, 1, start.month, 1, locale)
    if field[0] == "d":
        return _kept(field, 1, 1, start.day, locale)
    return _spelled(field, start, locale)


@lru_cache(maxsize=4096)
def _kept(field: str, year: int, month: int, day: int, locale: Locale) -> DatePart:
    return _spelled(field, datetime(year, month, day), locale)


def _spelled(field: str, start: datetime, locale: Locale) -> DatePart:
    from babel.dates import DateTimeFormat

    return DatePart(field, DateTimeFormat(start, locale)[field])


def between(first: Sequence[DatePart], last: Sequence[DatePart]) -> tuple[str, str, str, str]:
    """Two filled patterns as what they start with, each one's own part, and what they end with.

    So `May 3, 2020` and `May 5, 2020` are `May `, `3`, `5` and `, 2020`.
    """
    fields = [part.field for part in first]
    start, end = 0, max(len(first), len(last))
    is_worded = any(each.isalpha() for part in first for each in part.text)
    if fields == [part.field for part in last] and first != last:
        changed = {a.field[0] for a, b in zip(first, last, strict=True) if a != b}
        order = (_YEAR, _MONTH, _DAY, _CLOCK)
        largest = min(at for at, kinds in enumerate(order) if changed & set(kinds))
        own = set("".join(order[largest:]))
        if not changed & set("aB") and largest == order.index(_CLOCK):
            own -= set("aB" + _ZONE)
        places = [at for at, field in enumerate(fields) if field[:1] in own]
        if is_worded or largest == order.index(_CLOCK):
            start, end = places[0], places[-1] + 1
    texts = [
        "".join(part.text for part in parts)
        for parts in (first[:start], first[start:end], last[start:end], last[end:])
    ]
    # The dot of `3.` and the sign of `3日` belong to the number, at both ends.
    mark = re.match(r"[^\s,]*", first[end].text) if end < len(first) else None
    return texts[0], texts[1] + (mark[0] if mark else ""), texts[2], texts[3]


def month_name(month: int, style: Style) -> str | None:
    return str(style.locale.months["stand-alone"]["wide"][month]) if style.is_known else None


@lru_cache(maxsize=1024)
def _pattern(
    date: tuple[str, ...] | None,
    time: tuple[str, ...] | None,
    known: str,
    locale: Locale,
    joint: str,
) -> DatePattern:
    day = _date_pattern(date, known, locale) if date is not None else ()
    clock = _time_pattern(time, known, locale) if time is not None else ()
    if not (day and clock):
        return day or clock
    if not (joint and any(len(field) > 3 for field, _ in day)):
        joint = str(locale.datetime_formats["medium"]).replace("'", "")
    pieces = {"{1}": day, "{0}": clock}
    return tuple(
        part
        for text in re.split(r"(\{\d\})", joint)
        for part in pieces.get(text, (DatePart("", text),))
    )


def _date_pattern(arguments: tuple[str, ...], known: str, locale: Locale) -> DatePattern:
    form = arguments[0] if arguments else "long"
    if form in DATE_PARTS or len(arguments) > 1:
        width = 3 if "short" in arguments else 4
        letters = {"weekday": "E" * width, "day": "d", "month": "M" * width, "year": "y"}
        return _of_fields([letters[each] for each in arguments if each in letters], known, locale)
    if form in DATE_STYLES:
        form = re.sub("y+", "y", locale.date_formats[form].pattern)
    pattern = _parts(form)
    if all(field[0] in known for field, _ in pattern if field):
        return pattern
    return _of_fields([field for field, _ in pattern if field[:1] not in _CLOCK], known, locale)


def _time_pattern(arguments: tuple[str, ...], known: str, locale: Locale) -> DatePattern:
    form = arguments[0] if arguments else "short"
    if form in DATE_STYLES:
        form = form if "z" in known or form == "short" else "medium"
        # CLDR's narrow space before AM is missing from many fonts, and from what people type.
        form = locale.time_formats[form].pattern.replace("\u202f", " ")
    pattern = _parts(form)
    return pattern if all(field[0] in known for field, _ in pattern if field) else ()


def _of_fields(fields: Sequence[str], known: str, locale: Locale) -> DatePattern:
    """The locale's own order and punctuation for those of the fields that are known."""
    from babel.dates import match_skeleton

    same = str.maketrans("Lc", "ME")
    wanted = {field[0].translate(same): len(field) for field in fields if field[0] in known}
    skeleton = "".join(letter * wanted[letter] for letter in "yQMEd" if letter in wanted)
    skeletons = locale.datetime_skeletons
    closest = match_skeleton(re.sub("E+", "E", skeleton), skeletons) if skeleton else None
    if closest is None:
        return ()
    return tuple(
        DatePart(field[0] * max(len(field), wanted[letter]), text)
        if (letter := field[:1].translate(same)) == "E" or (letter == "M" and len(field) > 2)
        else DatePart(re.sub("y+", "y", field), text)
        for field, text in _parts(skeletons[closest].pattern)
    )


def _parts(pattern: str) -> DatePattern:
    from babel.dates import PATTERN_CHARS, tokenize_pattern

    parts = []
    for kind, part in tokenize_pattern(pattern):
        if kind != "field":
            parts.append(DatePart("", str(part)))
            continue
        letter, width = part[0], int(part[1])
        if width not in (PATTERN_CHARS[letter] or (width,)):
            raise ValueError(f"`{letter * width}` is not a field of a CLDR pattern")
        parts.append(DatePart(letter * width, ""))
    return tuple(parts)
