"""Which files make each domain, wherever they are kept: on disk, in git, or in an editor."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.language.graphs import closure
from igendsl.language.sharing import EXTENSION, PACKS, used_paths

FOLDERS = ("rules", "schemas", "grammars")
MAX_USED_FILES = 200
_PACK_DATA = ("pack.toml", "lexicon.txt")


def domain_of(path: str | os.PathLike[str]) -> str:
    """The domain that a file belongs to: its name up to the first dot."""
    return os.path.basename(path).partition(".")[0]


def is_rule_file(path: str) -> bool:
    """Whether the path is a rule file in one of the three folders, and no editor's hidden copy."""
    folder, _, rest = path.partition("/")
    return folder in FOLDERS and rest.lower().endswith(EXTENSION) and bool(domain_of(rest))


def is_pack_file(path: str) -> bool:
    """Whether the path is a file of one of the project's own language packs."""
    name = path.rpartition("/")[2]
    is_read = name in _PACK_DATA or (name.endswith(EXTENSION) and bool(domain_of(name)))
    return path.startswith(PACKS) and path.count("/") == 2 and is_read


def compiling_order(path: str) -> tuple[int, tuple[str, ...], str]:
    """A key that sorts a domain's own files as the compiler reads them."""
    place = PurePosixPath(path)
    return FOLDERS.index(place.parts[0]), place.parent.parts, place.stem


def lock_file(name: str) -> str:
    return f"grammars/{name}.lock"


class ProjectFiles(ABC):
    """One state of a project's files, by their paths from its folder. Each is read at most once."""

    def __init__(self) -> None:
        self._texts: dict[str, str | None] = {}

    @abstractmethod
    def paths(self) -> Iterable[str]:
        """At least every file in the three folders and in `packs/`."""

    @abstractmethod
    def read(self, path: str) -> str | None:
        """The text, or None if there is no such file; raises IgenError if it cannot be read."""

    @abstractmethod
    def leads_outside(self, path: str) -> bool:
        """Whether a symbolic link on the path leaves the project."""

    def text(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path] = self.read(path)
        return self._texts[path]

    def own(self, name: str | None = None) -> list[str]:
        """The files that are named after one domain, or after any, in compiling order."""
        return [path for path in self._rule_files if name in (None, domain_of(path))]

    def domains(self) -> list[str]:
        """The names of the domains. Files that another domain uses make none of their own."""
        names = sorted(set(map(domain_of, self._rule_files)))
        if len(names) < 2:
            return names
        reached = {name: set(self.reached(name)) for name in names}

        def includes(one: str, other: str) -> bool:
            return reached[one].issuperset(self.own(other))

        users = [name for name in names if len(reached[name]) > len(self.own(name))]
        # Two that use each other both stay, so that the cycle is reported.
        return [n for n in names if not any(includes(u, n) and not includes(n, u) for u in users)]

    def reached(self, name: str) -> list[str]:
        """A domain's paths as far as they can be read: one broken domain must not stop another."""
        with suppress(IgenError):
            return [path for path in self.sources(name) if not is_pack_file(path)]
        return self.own(name)

    def users(self, path: str) -> list[str]:
        """The domains that a file is part of."""
        return [name for name in self.domains() if is_pack_file(path) or path in self.reached(name)]

    def sources(self, name: str) -> dict[str, str]:
        """The texts that make a domain: its own, then `shared`. Empty if it has no files."""
        own = {path: text for path in self.own(name) if (text := self.text(path)) is not None}
        return own | self.shared(own) if own else {}

    def shared(self, own: Mapping[str, str]) -> dict[str, str]:
        """The files that these texts use, the nearest first, then those of the project's packs.

        One that is not there is left out, for the compiler to report. Raises IgenError if one
        cannot be read or is a link out of the project.
        """
        found: dict[str, str] = {}

        def following(path: str) -> Iterator[str]:
            for used, at in used_paths(own.get(path) or found.get(path, ""), path):
                if used not in own and (text := self._inside(used, at)) is not None:
                    found[used] = text
                    if len(found) > MAX_USED_FILES:
                        message = f"a domain may use at most {MAX_USED_FILES} files"
                        raise fault("too-large", message, at, "put their rules into fewer")
                    yield used

        closure(own, following)
        for path in filter(is_pack_file, self._listed):
            if (text := self._inside(path, Position(path))) is not None:
                found[path] = text
        return found

    def lock(self, name: str) -> dict[str, str]:
        """The lock file's text by its path; empty if the domain has none."""
        path = lock_file(name)
        return {} if (text := self.text(path)) is None else {path: text}

    @cached_property
    def _listed(self) -> list[str]:
        return sorted(self.paths())

    @cached_property
    def _rule_files(self) -> list[str]:
        return sorted(filter(is_rule_file, self._listed), key=compiling_order)

    def _inside(self, path: str, at: Position) -> str | None:
        if self.leads_outside(path):
            message = f"`{path}` is a link that leads out of the project"
            raise fault("bad-use", message, at, "copy the file into the project")
        return self.text(path)
