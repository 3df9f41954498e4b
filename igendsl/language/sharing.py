"""What `use "file"` names, and its errors. Paths are from the project's folder, with slashes."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from igendsl.language.diagnostics import Diagnostic, IgenError, Position
from igendsl.language.graphs import reachable
from igendsl.language.syntax import Statement, Use
from igendsl.language.tokens import STRING, unquote

EXTENSION = ".igen"
PACKS = "packs/"
_LOOK_BACK = 1000
_USE = re.compile(rf"use[ \t]*({STRING})")


def used_path(written: str, user: str) -> str | None:
    """The path that a `use` line of the file `user` names; None if no `use` may name it."""
    path = _joined(written, user)
    return None if _objection(path) else path


def used_paths(text: str, file: str) -> Iterator[tuple[str, Position]]:
    """Each file that a text uses, with the line. A current build must load with no parser."""
    line, counted = 1, 0
    for found in _USE.finditer(text):
        before = text[max(found.start() - _LOOK_BACK, 0) : found.start()].rpartition("\n")[2]
        if not before.strip(" \t\ufeff") or (before.rstrip().endswith("}") and "#" not in before):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            at = Position(file, line, len(before) + 1, len(found[0]))
            with suppress(IgenError):
                if path := used_path(unquote(found[1], at), file):
                    yield path, at


def use_errors(files: Mapping[str, Sequence[Statement]]) -> Iterator[Diagnostic]:
    """The errors of the `use` lines in a domain's files, which must include the used ones."""
    uses = [
        (file, each, _joined(each.file, file))
        for file, statements in files.items()
        for each in statements
        if isinstance(each, Use)
    ]
    links: dict[str, list[str]] = {}
    for file, use, path in uses:
        if objection := _objection(path):
            message = f"`{use.file}` cannot be used: {objection}"
            hint = 'name a rule file of this project, as in `use "shared/dates.igen"`'
            yield Diagnostic("bad-use", message, use.at, hint)
        elif path not in files:
            hint = "the path starts at the project's folder"
            if "/" in file and not use.file.startswith("."):
                hint += f'; write "./{use.file}" to start at the folder of this file'
            yield Diagnostic("unknown-file", f"there is no file `{path}`", use.at, hint)
        elif file in reachable([path], links):
            message = "this file uses itself" + f", through `{path}`" * (path != file)
            hint = (
                "move the rules that both need into a third file" if path != file else "remove it"
            )
            yield Diagnostic("use-cycle", message, use.at, hint)
        else:
            links.setdefault(file, []).append(path)


def _joined(written: str, user: str) -> str:
    folder = posixpath.dirname(user) if written.startswith(("./", "../")) else ""
    return posixpath.normpath(posixpath.join(folder, written))


def _objection(path: str) -> str:
    if "\\" in path or not path.isprintable():
        return "a path has only `/` between its folders, and no invisible characters"
    if path.partition("/")[0] in ("", "..", "~") or ":" in path:
        return "it is outside the project"
    if not path.lower().endswith(EXTENSION):
        return f"its name does not end with `{EXTENSION}`"
    return "it belongs to a language pack" if path.startswith(PACKS) else ""
