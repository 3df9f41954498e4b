"""The one way to read a fact as a number, a moment, a duration or a flag.

A fact whose source typed it (JSON, a sheet, Parquet, a `let`) carries that value, and its text is
never read again. Any other fact is text, which is read here under the domain's settings.
"""

from __future__ import annotations

import datetime
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from igendsl.knowledge.months import month_number

if TYPE_CHECKING:
    from igendsl.language.settings import Settings

_NUMBER = re.compile(r"[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?")
_NUMBER_LIKE = re.compile(r"[-+]?\d{1,3}(?:[.,' ]\d{3})*[.,' ]\d+|[-+]?\d+[.,]\d+")
_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\xa0\u202f−", "  -"
)
_SWAP_MARKS = str.maketrans(",.", ".,")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.?[ºo°]|\.)?"
_MONTH = r"(?P<month>[^\W\d_]{3,14})\.?"
_YEAR = r"(?P<year>\d{4})"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        rf"{_DAY}[ -](?:of |de )?{_MONTH},?[ -](?:del? )?{_YEAR}",
        rf"{_MONTH} (?:the )?{_DAY},? {_YEAR}",
        rf"{_MONTH},? (?:of |del? )?{_YEAR}",
        # 2008-12 is as likely to be a span of years; 1999-12 cannot be one.
        rf"(?!\d\d(?:0\d-1|10-1[12]|11-12)){_YEAR}-(?P<month>[01]\d)",
        _YEAR,
    )
]
_ISO_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_ANY_YEAR = re.compile(_YEAR)
_NUMERIC_DATE = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")
_ZONE = (
    r"(?: ?(?P<zone>z|utc|gmt|(?:utc|gmt)?[-+](?:[01]\d|2[0-3])(?::?[0-5]\d)?"
    r"|(?:utc|gmt)[-+]\d(?::[0-5]\d)?))"
)
_TIMED = re.compile(
    r"(?:(?P<date>.{6,30}?)(?:t|,? |,? at ))?"
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,12}))?)?"
    rf"(?: ?(?P<half>[ap])\.?m\.?)?{_ZONE}?"
)
_ZONED_DAY = re.compile(r"(\d{4}-\d\d-\d\d)(?:z|[-+]\d\d:\d\d)")
_DURATION = re.compile(r"(-?)(?:(\d{1,9}):(?=[0-5]\d:))?(\d{1,9}):([0-5]\d(?:\.\d{1,9})?)")
_AMOUNT = re.compile(r"([^\w.,]{0,4})([.,]?\d(?:[\d.,' ]*\d)?)([^\w.,]{0,4})")
_SPANNED_YEAR = re.compile(r"\(\d{4}\)|\d{4} ?-")  # not negative numbers
_SPACED = re.compile(r"[-+]?\d{1,3}(?:[ '’]\d{3})+(?:\.\d+)?")
_FLAGS = dict.fromkeys(("true", "yes", "y", "t", "on"), True) | dict.fromkeys(
    ("false", "no", "n", "f", "off"), False
)


class Ambiguous(ValueError):
    """A value with two readings. The message says which setting decides."""


class Date(NamedTuple):
    """A day, or with zeros a whole month or year."""

    year: int
    month: int = 0
    day: int = 0


class Moment(NamedTuple):
    """A date, a time of day, or both, as written. An offset is the time's `tzinfo`."""

    date: Date | None
    time: datetime.time | None = None

    @classmethod
    def of(cls, value: datetime.date | datetime.time) -> Moment:
        """A value of Python's `datetime` module as a moment."""
        if isinstance(value, datetime.time):
            return cls(None, value)
        time = value.timetz() if isinstance(value, datetime.datetime) else None
        return cls(Date(value.year, value.month, value.day), time)

    def start(self) -> datetime.datetime:
        """The first instant. A time with no date falls on 1 January of the year 1000."""
        year, month, day = self.date or (1000, 1, 1)
        first = datetime.date(year, month or 1, day or 1)
        return datetime.datetime.combine(first, self.time or datetime.time())

    def __str__(self) -> str:
        """The ISO spelling, which has only one reading."""
        parts = []
        if self.date:
            year, *rest = self.date
            parts.append("-".join([f"{year:04}", *(f"{part:02}" for part in rest if part)]))
        if (time := self.time) is not None:
            parts.append(time.isoformat("auto" if time.second or time.microsecond else "minutes"))
        return " ".join(parts)


Value = Decimal | Moment | datetime.timedelta | bool
"""What a typed source says that a value is."""


class Valued(Protocol):
    """A fact, or anything else that has a text and may have a typed value."""

    @property
    def text(self) -> str: ...
    @property
    def value(self) -> Value | None: ...


def number_of(fact: Valued, settings: Settings) -> Decimal | None:
    """The fact as a number, or None. Raises Ambiguous on text with another convention's marks.

    `$1,300` is 1300 and `4.2%` is 0.042, as in a sheet. A typed duration is its seconds.
    """
    value = fact.value
    if value is None:
        number = read_number(fact.text, settings.decimal)
        return _read_amount(fact.text, settings.decimal) if number is None else number
    if isinstance(value, Decimal):
        return value
    return _seconds(value) if isinstance(value, datetime.timedelta) else None


def moment_of(fact: Valued, settings: Settings) -> Moment | None:
    """The fact as a moment, or None. Raises Ambiguous on the likes of `03/04/2020`.

    A number of four digits, written with nothing else, can be read as a year.
    """
    value = fact.value
    if value is None or (isinstance(value, Decimal) and len(fact.text) == 4):
        return read_moment(fact.text, settings.dates, settings.locale)
    return value if isinstance(value, Moment) else None


def seconds_of(fact: Valued) -> Decimal | None:
    """The length of a duration, or None. The text `35:18` is minutes and seconds."""
    if isinstance(fact.value, datetime.timedelta):
        return _seconds(fact.value)
    found = _DURATION.fullmatch(fact.text)
    if found is None:
        return None
    sign, hours, minutes, seconds = found.groups()
    length = (int(hours or 0) * 60 + int(minutes)) * 60 + Decimal(seconds)
    return -length if sign else length


def flag_of(fact: Valued) -> bool | None:
    """True for true, yes, Y, T, on and 1; False for their opposites and any zero; else None."""
    value = fact.value
    if isinstance(value, bool):
        return value
    if value is None:
        if (flag := _FLAGS.get(fact.text.lower())) is not None:
            return flag
        if not re.fullmatch(r"1|[-+]?0(?:[.,]0+)?", fact.text):
            return None
        return fact.text == "1"
    return bool(value) if isinstance(value, Decimal) and value in (0, 1) else None


def compare_moments(first: Moment, second: Moment) -> int | None:
    """-1, 0 or 1, by the parts that both have; None if they share none.

    So a timestamp equals its own day. Offsets count only if both moments have one.
    """
    one: tuple[object, ...] = ()
    other: tuple[object, ...] = ()
    if first.date and second.date:
        known = 3 - max(first.date.count(0), second.date.count(0))
        one, other = first.date[:known], second.date[:known]
    if first.time is not None and second.time is not None:
        if not one:
            first, second = Moment(None, first.time), Moment(None, second.time)
        starts = [first.start(), second.start()]
        if not all(start.tzinfo for start in starts):
            starts = [start.replace(tzinfo=None) for start in starts]
        one, other = (starts[0],), (starts[1],)
    return (one > other) - (one < other) if one else None


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which texts are compared: case and spacing do not count."""
    return " ".join(text.casefold().split())


@lru_cache(maxsize=4096)
def read_number(text: str, decimal: str = "point") -> Decimal | None:
    """The number that the text spells, or None. Raises Ambiguous on another convention's marks."""
    plain = text.strip().translate(_NARROWED)
    if decimal == "comma":
        plain = plain.translate(_SWAP_MARKS)
    if _SPACED.fullmatch(plain):
        plain = re.sub(r"[\s'’]", "", plain)
    if plain.isascii() and _NUMBER.fullmatch(plain):
        return Decimal(plain.replace(",", ""))
    if _NUMBER_LIKE.fullmatch(plain):
        other = "point" if decimal == "comma" else "comma"
        raise Ambiguous(
            f"it is not a number with a decimal {decimal}; correct it, or `set decimal = {other}`"
        )
    return None


@lru_cache(maxsize=4096)
def _read_amount(text: str, decimal: str) -> Decimal | None:
    """A number as sheets show it: with a currency or percent sign, or an accountant's minus."""
    found = _AMOUNT.fullmatch(text.translate(_NARROWED)) if len(text) < 80 else None
    if found is None or _SPANNED_YEAR.fullmatch(text):
        return None
    before, digits, after = found.groups()
    marks = (before + after).replace(" ", "")
    sign = "".join(mark for mark in marks if mark in "+-()")
    unit = "".join(mark for mark in marks if mark not in "+-()")
    is_percent = unit == "%" and unit in after
    is_money = len(unit) == 1 and unicodedata.category(unit) == "Sc"
    is_signed = sign in ("", "-") or (sign in ("+", "()") and sign[0] in before)
    if not (is_signed and (is_percent or is_money or not unit)) or ")" in before:
        return None
    number = read_number(digits, decimal)
    if number is None:
        return None
    number = number.copy_negate() if sign in ("-", "()") else number
    return number.scaleb(-2) if is_percent else number


def _seconds(length: datetime.timedelta) -> Decimal:
    whole = Decimal(length.days * 86400 + length.seconds)
    return whole + Decimal(length.microseconds) / 10**6


def is_code(text: str) -> bool:
    """Whether the text has a leading zero that a number would lose, like `007`."""
    return len(text) > 1 and text[0] == "0" and text[1].isdigit()


def read_date(text: str, order: str = "unambiguous") -> Date | None:
    """The date of the moment that the text spells, or None. Raises Ambiguous as `moment_of`."""
    moment = read_moment(text, order, "en")  # as `moment_of` asks, so as to share its cache
    return moment.date if moment else None


@lru_cache(maxsize=4096)
def read_moment(text: str, order: str = "unambiguous", locale: str = "en") -> Moment | None:
    """The date, time of day or timestamp that the text spells, or None."""
    if len(text) > 80 or not (":" in text or _ANY_YEAR.search(text)):
        return None
    if iso := _ISO_DAY.fullmatch(text):  # a shortcut for most dates
        date = _checked(Date(*map(int, iso.groups())), 3)
        return Moment(date) if date else None
    plain = fold(text)
    if zoned := _ZONED_DAY.fullmatch(plain):
        plain = zoned[1]
    timed = _TIMED.fullmatch(plain)
    if timed is None:
        date = _read_day(plain, order, locale)
        return Moment(date) if date else None
    date = _read_day(timed["date"], order, locale) if timed["date"] else None
    if timed["date"] and not (date and date.day):
        return None
    time = _read_time(timed)
    return None if time is None else Moment(date, time)


def _read_time(found: re.Match[str]) -> datetime.time | None:
    hour, zone = int(found["hour"]), None
    if found["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (found["half"] == "p")
    if found["zone"]:
        hours, minutes, *_ = *map(int, re.findall(r"\d\d?", found["zone"])), 0, 0
        offset = datetime.timedelta(hours=hours, minutes=minutes)
        zone = datetime.timezone(-offset if "-" in found["zone"] else offset)
    micro = int((found["fraction"] or "").ljust(6, "0")[:6])
    try:
        return datetime.time(hour, int(found["minute"]), int(found["second"] or 0), micro, zone)
    except ValueError:
        return None


def _read_day(plain: str, order: str, locale: str) -> Date | None:
    if numeric := _NUMERIC_DATE.fullmatch(plain):
        first, second, year = map(int, numeric.groups())
        if order == "unambiguous" and first != second and max(first, second) <= 12:
            raise Ambiguous("day and month could be either way round; `set dates = dmy` or `mdy`")
        day_first = order == "dmy" or (order == "unambiguous" and first > 12)
        return _checked(Date(year, second, first) if day_first else Date(year, first, second), 3)
    for pattern in _DATES:
        if found := pattern.fullmatch(plain):
            parts = found.groupdict()
            month = parts.get("month", "0")
            number = int(month) if month.isdigit() else month_number(month, locale)
            return _checked(Date(int(parts["year"]), number, int(parts.get("day", 0))), len(parts))
    return None


def _checked(date: Date, known: int) -> Date | None:
    try:
        datetime.date(*(*date[:known], 1, 1)[:3])
    except ValueError:
        return None
    return date
