"""What an expression works on, and how two such things compare.

A datum is a frame, a fact, or an `Atom` that a rule wrote or worked out. One that cannot be read as
a rule needs raises `Undecided`, which the rule's stage reports.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from igendsl.knowledge import arithmetic, values
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.notes import Note, report
from igendsl.knowledge.values import Ambiguous, Moment, Value, fold
from igendsl.language.diagnostics import Position, fault
from igendsl.language.settings import Settings

_DEFAULTS = Settings()
_DIGIT = re.compile(r"\d")
_MEANT = (Decimal, Moment, bool)


class Atom:
    """A value that no record holds. `item` is the one it was worked out for, in a list of them."""

    __slots__ = ("_text", "item", "value")
    target = None

    def __init__(self, value: Value | None, text: str | None = None, item: Any = None) -> None:
        self.value = value
        self._text = text
        self.item: Datum | None = item

    @property
    def text(self) -> str:
        if self._text is not None:
            return self._text
        if isinstance(self.value, Decimal):
            return arithmetic.spell(self.value)
        return str(self.value).lower() if isinstance(self.value, bool) else str(self.value)


Datum = Frame | Fact | Atom
Bindings = Mapping[str, Sequence[Datum]]
Evaluate = Callable[[Bindings], Sequence[Datum]]
"""A compiled expression. It gives no value, one, or a list of them."""
Test = Callable[[Bindings], bool]

TRUE, FALSE = (Atom(True),), (Atom(False),)


class Undecided(Exception):
    """A rule met a value that it cannot use. `why` names the attribute, and never the value."""

    def __init__(self, why: str, hint: str = "", is_ambiguous: bool = False) -> None:
        super().__init__(why, hint, is_ambiguous)
        self.why, self.hint, self.is_ambiguous = why, hint, is_ambiguous

    def report(self, consequence: str, at: Position | None) -> None:
        """Make a note of it. A value with two readings is an error, as a setting must decide."""
        if self.is_ambiguous:
            raise fault("ambiguous-value", self.why, at, self.hint) from None
        report(Note("undecided", f"{self.why}, so {consequence}", at, self.hint))


class Missing(Exception):
    """A comparison in a formula lacks one of its sides, so the formula has no value."""


def is_unknown(datum: Datum) -> bool:
    """Whether this is the mark that an undecided `let` leaves in place of its value."""
    return type(datum) is Fact and datum.computed and not datum.text and datum.target is None


def called(datum: Datum) -> str:
    """How a note names a datum, without its value."""
    link = datum.parent if isinstance(datum, Frame) else datum
    return f"`{link.data_path}`" if isinstance(link, Fact) else "a value"


def atom_of(datum: Datum) -> Fact | Atom:
    """The datum as a value. An entity's is its label, its one `value` or its id, or is empty."""
    if isinstance(datum, Frame):
        held = datum.facts.get("value", ())
        if datum.label is None and len(held) == 1 and held[0].target is None:
            return held[0]
        return Atom(None, datum.label or datum.id or "")
    return datum if datum.target is None else atom_of(datum.target)


def single(found: Sequence[Datum]) -> Datum | None:
    """The one value, or None if there is none."""
    if len(found) > 1:
        hint = "pick one, as in `score[1]`, or combine them, as in `sum(score)`"
        raise Undecided(f"{called(found[0])} has several values where one is needed", hint)
    return found[0] if found else None


def _ambiguous(datum: Datum, doubt: Ambiguous) -> Undecided:
    return Undecided(f"the value of {called(datum)} has two readings", str(doubt), True)


def unreadable(datum: Datum, kind: str, test: str) -> Undecided:
    """The fault of a datum that is not of the `kind` that `is test` tests for."""
    hint = f"correct the value, or test it first with `is {test}`"
    return Undecided(f"{called(datum)} cannot be read as {kind}", hint)


def number_in(datum: Datum, settings: Settings) -> Decimal | None:
    try:
        return values.number_of(atom_of(datum), settings)
    except Ambiguous as doubt:
        raise _ambiguous(datum, doubt) from None


def moment_in(datum: Datum, settings: Settings) -> Moment | None:
    try:
        return values.moment_of(atom_of(datum), settings)
    except Ambiguous as doubt:
        raise _ambiguous(datum, doubt) from None


def as_number(datum: Datum, settings: Settings) -> Decimal:
    if not isinstance(datum, Frame) and isinstance(datum.value, Decimal):
        return datum.value
    if (number := number_in(datum, settings)) is None:
        raise unreadable(datum, "a number", "number")
    return number


def as_moment(datum: Datum, settings: Settings) -> Moment:
    if (moment := moment_in(datum, settings)) is None:
        raise unreadable(datum, "a date", "date")
    return moment


def as_flag(datum: Datum) -> bool:
    if (flag := values.flag_of(atom_of(datum))) is None:
        hint = "correct the value, or compare it with text in quotes"
        raise Undecided(f"{called(datum)} cannot be read as true or false", hint)
    return flag


def is_truthy(datum: Datum) -> bool:
    """Whether a bare test holds of it: anything does but false, no, N and 0."""
    if isinstance(datum, Frame) or datum.target is not None:
        return True
    return values.flag_of(datum) is not False


def meaning(datum: Datum, settings: Settings) -> Frame | Decimal | Moment | bool | str:
    """The entity that a datum is, or what its value reads as beyond doubt; else folded text."""
    if isinstance(datum, Frame):
        return datum.origin or datum
    if datum.target is not None:
        return datum.target.origin or datum.target
    if datum.value is not None:
        return (
            datum.value
            if isinstance(datum.value, _MEANT)
            else values.seconds_of(datum) or Decimal(0)
        )
    text = datum.text
    if not _DIGIT.search(text) or (values.is_code(text) and text.isdigit()):
        return fold(text)
    try:
        number = values.number_of(datum, settings)
        if number is not None:
            return number
        return values.moment_of(datum, settings) or fold(text)
    except Ambiguous:
        return fold(datum.text)


def identity(datum: Datum, settings: Settings = _DEFAULTS) -> Hashable:
    """A key that equal values share: `5` and `5.0`, `Ayr` and `AYR`, an entity and its copy."""
    found = meaning(datum, settings)
    return str(found).lower() if isinstance(found, bool) else found


def are_equal(first: Datum, second: Datum, settings: Settings) -> bool:
    """Whether two data are the same, read by their kind."""
    one, other = meaning(first, settings), meaning(second, settings)
    if isinstance(one, Moment) and isinstance(other, Moment):
        return values.compare_moments(one, other) == 0
    if type(one) is type(other) or isinstance(one, Frame) or isinstance(other, Frame):
        return one == other
    if isinstance(one, bool) or isinstance(other, bool):
        return as_flag(first) == as_flag(second)
    is_typed = atom_of(first).value is not None or atom_of(second).value is not None
    if is_typed or not (isinstance(one, str) or isinstance(other, str)):
        return order(first, second, settings) == 0
    return False


def order(first: Datum, second: Datum, settings: Settings) -> int:
    """-1, 0 or 1, as numbers, moments or durations. A date meets a number as its year."""
    one, other = number_in(first, settings), number_in(second, settings)
    if one is None and other is None:
        return _order_in_time(first, second, settings)
    if one is None:
        one = _year(first, second, settings)
    if other is None:
        other = _year(second, first, settings)
    return (one > other) - (one < other)


def _year(datum: Datum, number: Datum, settings: Settings) -> Decimal:
    """The year of a date that meets a number, which must then be a year itself."""
    moment = moment_in(datum, settings)
    if moment is None or moment.date is None:
        raise unreadable(datum, "a number", "number")
    if not 1 <= as_number(number, settings) <= 9999:
        if isinstance(number, Atom):
            raise unreadable(datum, "a number", "number")
        raise unreadable(number, "a date", "date")
    return Decimal(moment.date.year)


def _order_in_time(first: Datum, second: Datum, settings: Settings) -> int:
    one, other = moment_in(first, settings), moment_in(second, settings)
    if one and other and (sign := values.compare_moments(one, other)) is not None:
        return sign
    short, long = values.seconds_of(atom_of(first)), values.seconds_of(atom_of(second))
    if short is not None and long is not None:
        return (short > long) - (short < long)
    if one or other:
        raise unreadable(second if one and (one.date or not other) else first, "a date", "date")
    raise unreadable(first, "a number or a date", "number")


def magnitude(datum: Datum, settings: Settings) -> tuple[int, Any]:
    """A key to sort by, led by its kind: 0 for numbers, 1 moments, 2 lengths of time, 3 text."""
    atom = atom_of(datum)
    if isinstance(atom.value, (Decimal, bool)):
        return 0, atom.value
    if (number := number_in(datum, settings)) is not None:
        return 0, number
    if (seconds := values.seconds_of(atom)) is not None:
        return 2, seconds
    if (moment := moment_in(datum, settings)) is not None:
        start = moment.start()
        since = start.replace(tzinfo=None) - start.min
        return 1, since - (start.utcoffset() or since * 0)
    return alphabetical(atom)


def alphabetical(datum: Datum) -> tuple[int, Any]:
    """The `magnitude` of a datum as text, in which case and accents count only in a tie."""
    text = fold(atom_of(datum).text)
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return 3, (text if text.isascii() else "".join(letters), text)
