"""`fmt`: putting files into the standard layout."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from igendsl.files import read_text, write_all
from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.language.formatter import format_source


@dataclass(frozen=True, slots=True)
class Formatting:
    """`changes` has the old and the new text of each file that was not in the standard layout."""

    changes: dict[Path, tuple[str, str]] = field(default_factory=dict)
    errors: list[Diagnostic] = field(default_factory=list)


def format_files(paths: Iterable[str | os.PathLike[str]], write: bool = True) -> Formatting:
    """Format each file that parses. One that does not is left as it is, and its errors returned."""
    result = Formatting()
    for path in map(Path, paths):
        try:
            old = read_text(path)
            new = format_source(old, path.as_posix())
        except IgenError as error:
            result.errors.extend(error.diagnostics)
        else:
            if new != old:
                result.changes[path] = old, new
    if write:
        write_all({path: new for path, (_, new) in result.changes.items()})
    return result
