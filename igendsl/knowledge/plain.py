"""Python's many kinds of value, brought down to four: nothing, text, a list and a mapping.

A number, a date or a flag becomes `Typed` text, so that its value is never guessed back.
"""

from __future__ import annotations

import dataclasses
import datetime
import enum
import numbers
import os
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from igendsl.knowledge.typed import Typed, typed, typed_float, typed_number, typed_time
from igendsl.knowledge.values import Date, Moment

Plain = str | list[Any] | Mapping[Any, Any] | None


def plain(value: Any) -> Plain:
    """The value's outermost layer. Raises TypeError if it is of no kind that a record can hold."""
    if value is None or type(value) in (str, Typed, list, dict):
        return value  # type: ignore[no-any-return]
    if type(value) in (int, float):
        return _spelled(value)
    if isinstance(value, bool):
        return typed("true" if value else "false", value)
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, numbers.Number | datetime.date | datetime.time | datetime.timedelta):
        return _spelled(value)
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    return _container(value)


def _spelled(value: Any) -> str | None:
    if value != value:  # NaN and NaT, which is how data frames say "missing"
        return None
    if isinstance(value, float):
        return typed_float(value)
    if type(value).__name__ == "timedelta64":  # which numpy counts among the numbers
        value = value.astype("timedelta64[us]").item()
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return typed_time(value)
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 40:
        return typed(f"{value:f}", value)
    try:
        return typed_number(str(value))
    except ValueError:
        raise TypeError("a number with thousands of digits") from None


def _container(value: Any) -> Plain:
    # Rows and cells of other libraries are known by their methods, so that none is imported.
    kind = type(value)
    if kind.__name__ == "NAType":
        return None
    if kind.__name__ == "Series" and hasattr(value, "items"):
        return {name: whole(cell) for name, cell in value.items()}
    for method in ("_asdict", "asDict", "model_dump"):
        if hasattr(kind, method):
            return dict(getattr(value, method)())
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if kind.__name__ == "datetime64":
        return plain(value.astype("datetime64[us]").item())
    if kind.__name__ == "Period":
        return _period(value)
    if hasattr(kind, "tolist"):
        return plain(value.tolist())
    if isinstance(value, os.PathLike) or kind.__name__ in ("UUID", "Interval"):
        return str(value)
    raise TypeError(f"a value of type {kind.__name__}")


def _period(period: Any) -> str:
    """A period of pandas. A month is typed, since its text `2008-12` could be a span of years."""
    is_month = period.freqstr == "M"
    return typed(str(period), Moment(Date(period.year, period.month))) if is_month else str(period)


def whole(cell: Any) -> Any:
    """A table's 1990.0 as 1990: one empty cell is enough to turn a column of integers to floats."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) <= 2**53:
        return int(cell)
    return cell
