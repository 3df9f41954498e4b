"""The functions of dates and times. A part that the value does not have gives no value."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from decimal import Decimal

from igendsl.knowledge import arithmetic, data
from igendsl.knowledge.data import Atom, Datum, Evaluate
from igendsl.knowledge.functions.calls import FunctionBuilder, FunctionCall
from igendsl.knowledge.functions.scalars import of_singles, whole
from igendsl.knowledge.values import Date, Moment


def _measure(work: Callable[..., int | Decimal | None]) -> FunctionBuilder:
    """A function of moments that gives a number."""

    def build(call: FunctionCall) -> Evaluate:
        def apply(*given: Datum) -> Datum | None:
            number = work(*[data.as_moment(each, call.settings) for each in given])
            if number is None:
                return None
            return Atom(Decimal(number) if isinstance(number, int) else number)

        return of_singles(apply, call.arguments())

    return build


def _shift(work: Callable[[Moment, int], Moment | None]) -> FunctionBuilder:
    def build(call: FunctionCall) -> Evaluate:
        def apply(start: Datum, count: Datum) -> Datum | None:
            moved = work(data.as_moment(start, call.settings), whole(count, call.settings))
            return None if moved is None else Atom(moved)

        return of_singles(apply, call.arguments())

    return build


def _day(moment: Moment) -> datetime.date | None:
    return datetime.date(*moment.date) if moment.date and moment.date.day else None


def _quarter(moment: Moment) -> int | None:
    return (moment.date.month + 2) // 3 or None if moment.date else None


def _days_between(first: Moment, second: Moment) -> int | None:
    start, end = _day(first), _day(second)
    return (end - start).days if start and end else None


def _months_between(first: Moment, second: Moment) -> int | None:
    """Whole months, as an age is counted."""
    start, end = first.date, second.date
    if not (start and end and start.month and end.month):
        return None
    months = (end.year - start.year) * 12 + end.month - start.month
    days = end.day - start.day if start.day and end.day else 0
    return months - (months > 0 > days) + (months < 0 < days)


def _years_between(first: Moment, second: Moment) -> int | None:
    if (months := _months_between(first, second)) is not None:
        return int(months / 12)
    return second.date.year - first.date.year if first.date and second.date else None


def _minutes_between(first: Moment, second: Moment) -> Decimal | None:
    if first.time is None or second.time is None or bool(first.date) != bool(second.date):
        return None
    start, end = first.start(), second.start()
    if not (start.tzinfo and end.tzinfo):
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    microseconds = (end - start) // datetime.timedelta(microseconds=1)
    return arithmetic.divide(Decimal(microseconds), Decimal(60_000_000))


def _add_days(moment: Moment, count: int) -> Moment | None:
    if (day := _day(moment)) is None:
        return None
    return Moment(Moment.of(day + datetime.timedelta(count)).date, moment.time)


def _add_minutes(moment: Moment, count: int) -> Moment | None:
    """A time with no date goes round the clock."""
    if moment.time is None:
        return None
    day = _day(moment)
    start = datetime.datetime.combine(day or datetime.date(2000, 1, 1), moment.time)
    end = start + datetime.timedelta(minutes=count)
    return Moment(Moment.of(end.date()).date if day else None, end.timetz())


def _add_months(moment: Moment, count: int) -> Moment | None:
    """A day that the month lacks becomes its last."""
    import calendar

    date = moment.date
    if date is None or (not date.month and count % 12):
        return None
    year, month = divmod(date.year * 12 + max(date.month - 1, 0) + count, 12)
    day = min(date.day, calendar.monthrange(year, month + 1)[1])
    return _valid(Date(year, month + 1 if date.month else 0, day), moment.time)


def _valid(date: Date, time: datetime.time | None = None) -> Moment:
    """Raises ValueError on a day that the calendar lacks."""
    moment = Moment(date, time)
    moment.start()
    return moment


def _date(call: FunctionCall) -> Evaluate:
    """`date(2020, 3, 4)`, `date(2020, 3)`, or the day of a timestamp."""

    def apply(*parts: Datum) -> Datum | None:
        if len(parts) == 1:
            date = data.as_moment(parts[0], call.settings).date
            return Atom(Moment(date)) if date else None
        numbers = [whole(each, call.settings) for each in parts]
        if min(numbers) < 1:
            raise ValueError
        return Atom(_valid(Date(*numbers)))

    return of_singles(apply, call.arguments())


FUNCTIONS: dict[str, FunctionBuilder] = {
    "year": _measure(lambda m: m.date.year if m.date else None),
    "quarter": _measure(_quarter),
    "month": _measure(lambda m: m.date.month or None if m.date else None),
    "day": _measure(lambda m: m.date.day or None if m.date else None),
    "weekday": _measure(lambda m: day.isoweekday() if (day := _day(m)) else None),
    "week": _measure(lambda m: day.isocalendar().week if (day := _day(m)) else None),
    "hour": _measure(lambda m: None if m.time is None else m.time.hour),
    "minute": _measure(lambda m: None if m.time is None else m.time.minute),
    "date": _date,
    "days_between": _measure(_days_between),
    "months_between": _measure(_months_between),
    "years_between": _measure(_years_between),
    "minutes_between": _measure(_minutes_between),
    "add_minutes": _shift(_add_minutes),
    "add_days": _shift(_add_days),
    "add_months": _shift(_add_months),
    "add_years": _shift(lambda moment, count: _add_months(moment, 12 * count)),
}
