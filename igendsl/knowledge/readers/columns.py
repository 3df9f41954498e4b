"""Columns of typed values: Parquet files, and the data frames of pandas, Polars and Arrow."""

from __future__ import annotations

import dataclasses
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from typing import Any

from igendsl.knowledge.plain import whole
from igendsl.knowledge.readers.formats import read_rows
from igendsl.knowledge.readers.source import DataSource, Row
from igendsl.knowledge.readers.table import gathered
from igendsl.language.diagnostics import Position, fault

_BATCH_ROWS = 2048
_INDEX = "index"


def rows_of(records: Any) -> Iterator[Row]:
    """The rows of a path, a data frame, an iterable of records or a single record.

    Records from Python are numbered from 1. A malformed row of a file has the error as its data.
    """
    if isinstance(records, str | os.PathLike):
        return read_rows(records, keep_going=True)
    return (
        each if isinstance(each, Row) else Row(each, Position("<records>", number))
        for number, each in enumerate(_records(records), 1)
    )


def read_parquet(source: DataSource) -> Iterator[Row]:
    at = Position(source.name)
    try:
        import pyarrow.parquet
    except ImportError:
        hint = "install it with `pip install pyarrow`"
        raise fault("missing-extra", "reading Parquet needs pyarrow", at, hint) from None
    try:
        file = pyarrow.parquet.ParquetFile(source.seekable())
        rows = _arrow(file.schema_arrow, file.metadata.num_rows, file.iter_batches(_BATCH_ROWS))
        for number, data in enumerate(rows, 1):
            yield Row(data, Position(source.name, number))
    except (pyarrow.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        message = f"this is not a Parquet file that can be read: {error}"
        raise fault("bad-parquet", message, at) from None


def _records(records: Any) -> Iterable[Any]:
    # Data frames are known by their methods, so that none of their libraries is imported.
    if isinstance(records, Mapping) or dataclasses.is_dataclass(records):
        return [records]
    if hasattr(records, "itertuples"):
        return _pandas(records)
    if hasattr(records, "iter_rows"):
        return (_row(records.columns, cells) for cells in records.iter_rows())
    if hasattr(records, "to_batches"):
        return _arrow(records.schema, records.num_rows, records.to_batches(_BATCH_ROWS))
    return records  # type: ignore[no-any-return]


def _pandas(frame: Any) -> Iterator[dict[str, Any]]:
    """The rows with their index, unless it is a nameless row number or also a column."""
    columns = [(_pandas_name(name), column) for name, column in frame.items()]
    taken = {name for name, _ in columns}
    levels = []
    for n, name in enumerate(frame.index.names):
        level = frame.index.get_level_values(n)
        if name is not None or level.dtype.kind not in "iu":
            levels.append((_INDEX if name is None else str(name), level))
    columns = [(name, level) for name, level in levels if name not in taken] + columns
    names = [name for name, _ in columns]
    for cells in zip(*(_pandas_cells(column) for _, column in columns), strict=True):
        yield _row(names, cells)


def _pandas_name(name: Any) -> str:
    """A column's name. That of several levels is joined, as a header of two rows is."""
    return " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)


def _pandas_cells(column: Any) -> Iterable[Any]:
    # Widening a float32 would show digits that nobody wrote: 0.1 as 0.10000000149.
    if str(column.dtype) == "float32":
        return (float(str(cell)) for cell in column.to_numpy())
    return column  # type: ignore[no-any-return]


def _arrow(schema: Any, length: int, batches: Iterable[Any]) -> Iterator[dict[str, Any]]:
    """The rows of a table, with the index that pandas may have stored in or beside it."""
    ranges = {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in (schema.pandas_metadata or {}).get("index_columns", ())
        if isinstance(index, dict) and index.get("name") is not None
    }
    # A table that was filtered or cut since keeps a range that no longer fits it.
    counts = {n: iter(r) for n, r in ranges.items() if len(r) == length and n not in schema.names}
    kept = {
        n: _INDEX if is_index else field.name
        for n, field in enumerate(schema)
        if not (is_index := field.name.startswith("__index_level_"))
        or not str(field.type).startswith(("int", "uint"))
        or _period_of(field)
    }
    names = [*counts, *kept.values()]
    for batch in batches:
        columns = [_arrow_cells(batch.column(n), schema.field(n)) for n in kept]
        for cells in zip(*columns, strict=True):
            yield _row(names, (*map(next, counts.values()), *cells))


def _arrow_cells(column: Any, field: Any) -> Any:
    if frequency := _period_of(field):
        return _periods(getattr(column, "storage", column).to_pylist(), frequency)
    if str(column.type) == "float":  # 32 bits: through text, as for pandas
        column = column.cast("string").cast("double")
    return column.to_pylist(maps_as_pydicts="strict")


def _period_of(field: Any) -> str:
    """The frequency of a column of pandas' periods, which Arrow stores as counts; else nothing."""
    if getattr(field.type, "extension_name", "") == "pandas.period":
        return str(field.type.freq)
    metadata = field.metadata or {}
    if metadata.get(b"ARROW:extension:name") == b"pandas.period":
        return str(json.loads(metadata[b"ARROW:extension:metadata"])["freq"])
    return ""


def _periods(counts: list[int | None], frequency: str) -> list[Any]:
    try:
        period = import_module("pandas").Period
    except ImportError:
        hint = "install it with `pip install pandas`"
        raise fault("missing-extra", "a column of periods needs pandas", None, hint) from None
    return [None if count is None else period(ordinal=count, freq=frequency) for count in counts]


def _row(names: list[str], cells: Iterable[Any]) -> dict[str, Any]:
    pairs = list(zip(names, map(whole, cells), strict=True))
    row = dict(pairs)
    return row if len(row) == len(pairs) else gathered(pairs)
