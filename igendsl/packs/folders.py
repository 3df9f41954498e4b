"""Where a pack's files are: in this package, or under `packs/` in a project."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

NEUTRAL = "neutral"
MANIFEST, LEXICON = "pack.toml", "lexicon.txt"
FOR_LEARNING = "learning.toml"
"""More of a built-in pack's manifest: the word classes that only the learner reads."""

PROJECT_FOLDER = "packs"
BUILT_IN = Path(__file__).parent

_CODE = re.compile(r"[A-Za-z]{2,16}(?:[-_][A-Za-z0-9]{1,16}){0,3}")


class Folder(NamedTuple):
    """A pack's files, each with its reader. Reports put the `prefix` before a file's name."""

    name: str
    files: Mapping[str, Callable[[], str]]
    prefix: str = ""


def folder_names(language: str) -> list[str]:
    """The folders that could hold a language's pack, the closest first: `pt_BR`, then `pt`."""
    if not _CODE.fullmatch(language):
        return []
    return list(dict.fromkeys((language, re.split("[-_]", language)[0].lower())))


def built_in(name: str) -> Folder | None:
    """The pack of this name that comes with the package."""
    folder = BUILT_IN / name
    if not (_CODE.fullmatch(name) and (folder / MANIFEST).is_file()):
        return None
    return Folder(name, {path.name: partial(path.read_text, "utf-8") for path in folder.iterdir()})


def in_project(name: str, files: Mapping[str, str]) -> Folder | None:
    """The pack of this name among a project's files, which are given by their paths."""
    prefix = f"{PROJECT_FOLDER}/{name}/"
    own = {
        path.removeprefix(prefix): partial(str, text)
        for path, text in files.items()
        if path.startswith(prefix)
    }
    return Folder(name, own, prefix) if own else None
