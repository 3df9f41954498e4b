"""Writing a merge so that a kill at any moment loses nothing and undoes no edit.

Files cannot be replaced all at once. So each new text is first put beside its file, a journal says
what each replacement means for the lock, and the lock is replaced last. While there is a journal,
the lock that fits the files is worked out from which of the new texts are still waiting.
"""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from igendsl.files import read_bytes, write_atomically
from igendsl.knowledge.readers.source import decode
from igendsl.language.diagnostics import Position, fault
from igendsl.language.lock import Lock, digest_of, hashed, read_lock, write_lock
from igendsl.language.parser import parse
from igendsl.learning.merging.standing import items, sealed
from igendsl.project import Project
from igendsl.project.sources import lock_file


def exact_texts(project: Project, name: str) -> dict[str, str]:
    """A domain's files with their line ends and byte order marks, and the lock that fits them."""
    lock = project.lock_path(name)
    texts = {}
    for path in [*project.files(name), *([lock] if lock.exists() else [])]:
        content = read_bytes(path)
        decode(content, project.relative(path))  # for its message
        texts[project.relative(path)] = content.decode()
    return texts | _recovered(project, name, texts)


def save(project: Project, name: str, before: Mapping[str, str], after: Mapping[str, str]) -> None:
    """Write the files whose text has changed. Raises if one was edited since it was read."""
    lock, journal = lock_file(name), _journal(project, name)
    if edited := sorted({path for path, _ in exact_texts(project, name).items() ^ before.items()}):
        hint = "learn again; nothing was changed"
        raise fault("merge-failed", "this changed while `learn` ran", Position(edited[0]), hint)
    if journal.exists():
        if lock in before:
            write_atomically(project.root / lock, before[lock])
        journal.unlink()
    targets = {path: Path(os.path.realpath(project.root / path)) for path in after if path != lock}
    for target in targets.values():
        _waiting(target).unlink(missing_ok=True)
    changed = {path: each for path, each in targets.items() if after[path] != before.get(path)}
    if changed:
        _stage(journal, changed, _steps(lock, before, after), after)
    for path, target in changed.items():
        try:
            os.replace(_waiting(target), target)
        except OSError as error:
            message = f"cannot write the file: {(error.strerror or str(error)).lower()}"
            raise fault("unwritable", message, Position(path), "mend it and learn again") from None
    if after.get(lock) != before.get(lock):
        write_atomically(project.root / lock, after[lock])
    journal.unlink(missing_ok=True)


def _journal(project: Project, name: str) -> Path:
    return project.lock_path(name).with_name(f".{name}.journal")


def _waiting(target: Path) -> Path:
    return target.with_name(f".{target.name}.next")


def _stage(
    journal: Path, targets: Mapping[str, Path], steps: str, texts: Mapping[str, str]
) -> None:
    try:
        for path, target in targets.items():
            write_atomically(_waiting(target), texts[path])
            with suppress(OSError):
                shutil.copymode(target, _waiting(target))
        write_atomically(journal, steps)
    except BaseException:
        for target in () if journal.exists() else targets.values():
            with suppress(OSError):
                _waiting(target).unlink()
        raise


def _steps(lock: str, before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """The journal: both locks, and the digests of the lines that come and go with each file."""
    files = {}
    for path, text in after.items():
        if path != lock and text != before.get(path):
            old, new = _digests(path, before.get(path, "")), _digests(path, text)
            files[path] = _state(before.get(path)), sorted(new - old), sorted(old - new)
    return json.dumps({"from": _state(before.get(lock)), "to": after[lock], "files": files})


def _digests(path: str, text: str) -> set[str]:
    return {digest_of(item.sense) for item in items({path: parse(text, path).statements})}


def _state(text: str | None) -> str:
    return hashed(text or "", 16)


def _recovered(project: Project, name: str, texts: Mapping[str, str]) -> dict[str, str]:
    """The lock's text by its path, if an interrupted `learn` has left the lock file behind."""
    lock, journal = lock_file(name), _journal(project, name)
    if not journal.exists():
        return {}
    try:
        steps = json.loads(read_bytes(journal))
        waiting = [
            (added, removed)
            for path, (was, added, removed) in steps["files"].items()
            if _state(texts.get(path)) == was
            or _waiting(Path(os.path.realpath(project.root / path))).exists()
        ]
        if steps["from"] != _state(texts.get(lock)) or len(waiting) == len(steps["files"]):
            return {}
        new = read_lock(steps["to"], lock)
    except (ValueError, LookupError, TypeError, AttributeError):
        hint = "restore the domain's files from version control, and delete this one"
        message = "the journal of an interrupted `learn` is damaged"
        raise fault("damaged-lock", message, Position(project.relative(journal)), hint) from None
    old = read_lock(texts[lock], lock) if lock in texts else Lock()
    unwritten = {digest for added, _ in waiting for digest in added}
    unremoved = {digest for _, removed in waiting for digest in removed}
    learned = [each for each in new.learned if digest_of(each) not in unwritten]
    learned += [sealed(each) for each in old.learned if digest_of(each) in unremoved]
    return {lock: write_lock(Lock(tuple(learned), new.overruled))}
