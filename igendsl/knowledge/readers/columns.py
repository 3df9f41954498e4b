"""Columns of typed values: Parquet files, and the data frames of pandas, Polars and Arrow."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from igendsl.knowledge.plain import whole
from igendsl.knowledge.readers.formats import read_rows
from igendsl.knowledge.readers.source import Row, Source
from igendsl.language.diagnostics import Position, fault

_BATCH_ROWS = 2048


def rows_of(records: Any) -> Iterator[Row]:
    """The rows of a path, a data frame, an iterable of records or a single record.

    Records from Python are numbered from 1. A malformed row of a file has the error as its data.
    """
    if isinstance(records, str | os.PathLike):
        return read_rows(records, keep_going=True)
    return (
        each if type(each) is Row else Row(each, Position("<records>", number))
        for number, each in enumerate(_records(records), 1)
    )


def read_parquet(source: Source) -> Iterator[Row]:
    at = Position(source.name)
    try:
        import pyarrow.parquet
    except ImportError:
        hint = "install it with `pip install pyarrow`"
        raise fault("missing-extra", "reading Parquet needs pyarrow", at, hint) from None
    try:
        batches = pyarrow.parquet.ParquetFile(source.seekable()).iter_batches(_BATCH_ROWS)
        for number, data in enumerate(_arrow(batches), 1):
            yield Row(data, Position(source.name, number))
    except (pyarrow.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        message = f"this is not a Parquet file that can be read: {error}"
        raise fault("bad-parquet", message, at) from None


def _records(records: Any) -> Iterable[Any]:
    # Data frames are known by their methods, so that none of their libraries is imported.
    if isinstance(records, Mapping) or dataclasses.is_dataclass(records):
        return [records]
    if hasattr(records, "itertuples"):
        frame = records.reset_index() if any(records.index.names) else records
        columns = [_pandas_cells(column) for _, column in frame.items()]
        return (_row(frame.columns, cells) for cells in zip(*columns, strict=True))
    if hasattr(records, "iter_rows"):
        return (_row(records.columns, cells) for cells in records.iter_rows())
    if hasattr(records, "to_batches"):
        return _arrow(records.to_batches(_BATCH_ROWS))
    return records  # type: ignore[no-any-return]


def _pandas_cells(column: Any) -> Iterable[Any]:
    # Widening a float32 would show digits that nobody wrote: 0.1 as 0.10000000149.
    if str(column.dtype) == "float32":
        return (float(str(cell)) for cell in column.to_numpy())
    return column  # type: ignore[no-any-return]


def _arrow(batches: Iterable[Any]) -> Iterator[dict[str, Any]]:
    for batch in batches:
        names = [name for name in batch.schema.names if not name.startswith("__index_level_")]
        columns = [_arrow_cells(batch.column(name)) for name in names]
        for cells in zip(*columns, strict=True):
            yield _row(names, cells)


def _arrow_cells(column: Any) -> Any:
    if str(column.type) == "float":  # 32 bits: through text, as for pandas
        column = column.cast("string").cast("double")
    return column.to_pylist(maps_as_pydicts="strict")


def _row(names: Iterable[str], cells: Iterable[Any]) -> dict[str, Any]:
    return dict(zip(names, map(whole, cells), strict=True))
