"""A domain's files and lock as a merge reads them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.language.lock import Lock, read_lock
from igendsl.language.parser import parse
from igendsl.language.syntax import Blank, Comment, Statement
from igendsl.learning.merging.standing import (
    without_lines_of,
)
from igendsl.project import Project
from igendsl.project.sources import is_pack_file, lock_file

LEARNED_FILES = (
    "rules/{}.igen",
    "rules/{}.dictionary.igen",
    "schemas/{}.igen",
    "grammars/{}.igen",
    "grammars/{}.examples.igen",
)


def shared_texts(project: Project | None, name: str, texts: Mapping[str, str]) -> dict[str, str]:
    own = {path: text for path, text in texts.items() if path != lock_file(name)}
    return project.shared(own) if project else {}


def read_domain(
    name: str, texts: Mapping[str, str], shared: Mapping[str, str], targets: Iterable[str] = ()
) -> tuple[dict[str, Sequence[Statement]], Lock]:
    """The statements of each file and the lock; raises rather than risk a person's work.

    A used file is never written, so a learned line that was moved to one is now a person's.
    """
    lock = lock_file(name)
    used = {path: text for path, text in shared.items() if not is_pack_file(path)}
    parsed = {path: parse(text, path) for path, text in {**texts, **used}.items() if path != lock}
    if errors := [error for each in parsed.values() for error in each.diagnostics]:
        message = "`learn` cannot merge into a file that does not parse"
        hint = "mend the lines named below and learn again; nothing was changed"
        raise IgenError(Diagnostic("merge-failed", message, None, hint), *errors)
    files: dict[str, Sequence[Statement]] = {path: p.statements for path, p in parsed.items()}
    if lock in texts:
        return files, without_lines_of({p: files[p] for p in used}, read_lock(texts[lock], lock))
    for path in (*(pattern.format(name) for pattern in LEARNED_FILES), *targets):
        if any(not isinstance(each, Comment | Blank) for each in files.get(path, ())):
            message = f"without {lock}, `learn` cannot tell your lines here from learned ones"
            mine = path.removesuffix(".igen") + ".mine.igen"
            hint = (
                f"restore the lock file; or rename this file to {mine} to keep all of it as yours;"
                " or learn under another name with -d"
            )
            raise fault("no-lock", message, Position(path), hint)
    return files, Lock()
