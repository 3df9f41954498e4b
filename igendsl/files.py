"""Reading text files, and writing them so that a reader sees the old file or the whole new one."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO, TypeVar

from igendsl.knowledge.readers.source import decode, unreadable
from igendsl.language.diagnostics import IgenError, Position, fault

MAX_TEXT_BYTES = 64 * 2**20
_ERRORS = "backslashreplace"  # JSON can spell half a surrogate pair, which UTF-8 cannot
_Name = TypeVar("_Name", bound="str | os.PathLike[str]")


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_TEXT_BYTES) -> bytes:
    """The whole file, unless it is larger than the limit."""
    try:
        with open(path, "rb") as stream:
            content = stream.read(limit + 1)
    except OSError as error:
        raise unreadable(os.fspath(path), error) from None
    if len(content) > limit:
        message = f"the file is larger than the limit of {limit // 2**20} MB"
        raise fault("too-large", message, Position(os.fspath(path)), "split it into several files")
    return content


def read_text(path: str | os.PathLike[str]) -> str:
    """A UTF-8 file's text, with no byte-order mark and with every line ending as a line feed."""
    return decode(read_bytes(path), os.fspath(path))


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Replace the file with the text, making its folder if need be."""
    write_all({path: text})


def write_all(texts: Mapping[_Name, str]) -> None:
    """Write every file or none: each is complete on disk before the first one is replaced."""
    with ExitStack() as stack:
        for path, text in texts.items():
            stream = stack.enter_context(replacing(path))
            stream.write(text)
            stream.flush()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A stream whose text takes the file's place only if the block ends well."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, never replaced; a folder fails here.
            with open(path, "w", encoding="utf-8", errors=_ERRORS, newline="") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
        try:
            with open(draft, "x", encoding="utf-8", errors=_ERRORS, newline="") as stream:
                with suppress(FileNotFoundError):
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(os.fspath(path), error) from None


def _unwritable(name: str, error: OSError) -> IgenError:
    message = f"cannot write the file: {(error.strerror or str(error)).lower()}"
    return fault("unwritable", message, Position(name), "nothing was changed")
