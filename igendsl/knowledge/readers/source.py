"""Opening an input and turning its bytes into text, with a plain message when that fails."""

from __future__ import annotations

import os

from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault


def decode(content: bytes, name: str) -> str:
    """UTF-8 as text, with no byte-order mark and with every line ending as a line feed."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(Position(name, error.object.count(b"\n", 0, error.start) + 1)) from None
    if "\0" in text:
        raise not_utf8(Position(name, text.count("\n", 0, text.index("\0")) + 1))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def not_utf8(at: Position) -> IgenError:
    hint = 'save the file with the encoding UTF-8; spreadsheets call it "CSV UTF-8"'
    return fault("not-utf8", "this is not UTF-8 text", at, hint)


def unreadable(name: str, error: OSError) -> IgenError:
    """Why a file could not be opened, with the nearest name if there is no such file."""
    if not isinstance(error, FileNotFoundError):
        message = f"cannot read the file: {(error.strerror or str(error)).lower()}"
        return fault("unreadable", message, Position(name))
    folder, base = os.path.split(name)
    try:
        hint = did_you_mean(base, os.listdir(folder or "."))
    except OSError:
        hint = ""
    return fault("missing-file", "there is no such file", Position(name), hint)
