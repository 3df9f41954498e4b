"""A project: the folder that holds `rules/`, `schemas/` and `grammars/`, or only `build/`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from igendsl.files import read_text
from igendsl.language.diagnostics import IgenError, did_you_mean, fault
from igendsl.language.sharing import EXTENSION, PACKS
from igendsl.project.sources import FOLDERS, ProjectFiles, domain_of, lock_file

BUILD_MARK = '{"igendsl": '
"""How a compiled domain begins, which tells our `build/` from any other tool's."""

_DOMAIN_NAME = re.compile(r"\w[\w -]{0,99}")


class DiskFiles(ProjectFiles):
    """A project's files as they are on disk."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root

    def paths(self) -> Iterator[str]:
        for pattern in (*(f"{folder}/**/*" for folder in FOLDERS), f"{PACKS}*/*"):
            found = (path for path in self.root.glob(pattern) if not path.is_dir())
            yield from (path.relative_to(self.root).as_posix() for path in found)

    def read(self, path: str) -> str | None:
        file = self.root / path
        is_dangling = os.path.islink(file) and not os.path.exists(file)
        return read_text(file) if os.path.isfile(file) or is_dangling else None

    def leads_outside(self, path: str) -> bool:
        real = Path(os.path.realpath(self.root / path))
        return not real.is_relative_to(os.path.realpath(self.root))


@dataclass(frozen=True, slots=True)
class Project:
    root: Path

    def __post_init__(self) -> None:
        object.__setattr__(self, "root", Path(self.root))

    @classmethod
    def find(cls, start: str | os.PathLike[str] | None = None) -> Project:
        """The nearest project, from `start` or the current folder upwards."""
        here = Path(start or ".").resolve()
        for folder in (here, *here.parents) if here.exists() else ():
            if cls(folder)._is_project():
                return cls(folder)
        if cls(here)._builds():  # damaged beyond recognition; loading it will say so
            return cls(here)
        hint = "run `igendsl init DIR`, or go to the folder with rules/, schemas/ and grammars/"
        raise fault("no-project", f"there is no igendsl project in or above {here}", None, hint)

    @classmethod
    def find_or_start(cls, start: str | os.PathLike[str] | None = None) -> Project:
        """The nearest project, or else a new one in `start` or the current folder."""
        with suppress(IgenError):
            return cls.find(start)
        return cls(Path(start or ".").resolve())

    def domains(self) -> list[str]:
        """The names of the domains that have sources, or if none has, of those in `build/`."""
        return DiskFiles(self.root).domains() or sorted(set(map(domain_of, self._builds())))

    def choose(self, name: str | None) -> str:
        """The domain with this name, or with no name the only one."""
        names = self.domains()
        if name in names or (name is None and len(names) == 1):
            return name or names[0]
        if not names:
            hint = "write rules/NAME.igen, or run `igendsl learn PAIRS -d NAME`"
            raise fault("no-domain", f"the project in {self.root} has no domain yet", None, hint)
        choices = f"choose one with -d: {', '.join(names)}"
        if name is None:
            raise fault("several-domains", "the project has several domains", None, choices)
        if self.files(name):
            message = f"`{name}` is no domain of its own, since another one uses its files"
            raise fault("unknown-domain", message, None, choices)
        hint = did_you_mean(name, names) or choices
        raise fault("unknown-domain", f"there is no domain `{name}`", None, hint)

    def files(self, name: str | None = None) -> list[Path]:
        """The rule files named after one domain or after any, in the order of compiling."""
        return [self.root / path for path in DiskFiles(self.root).own(name)]

    def sources(self, name: str) -> dict[str, str]:
        """The text of a domain's files by path from the root: its own, then the `shared` ones."""
        return DiskFiles(self.root).sources(name)

    def shared(self, own: Mapping[str, str]) -> dict[str, str]:
        """The text of the files that these texts `use`, and of the project's language packs."""
        return DiskFiles(self.root).shared(own)

    def relative(self, path: Path) -> str:
        """A path as messages and builds give it, the same on every platform."""
        return path.relative_to(self.root).as_posix()

    def lock_path(self, name: str) -> Path:
        """Where `learn` notes what it wrote. Raises if no domain can have this name."""
        return self.root / lock_file(checked_name(name))

    def lock(self, name: str) -> dict[str, str]:
        """The lock file's text by its path from the root; empty if the domain has none."""
        return DiskFiles(self.root).lock(name)

    def build_path(self, name: str) -> Path:
        return self.root / "build" / f"{name}.json"

    def _builds(self) -> list[Path]:
        return [path for path in self.root.glob("build/*.json") if domain_of(path)]

    def _is_project(self) -> bool:
        # Git keeps no empty folder, so one of the three with a rule file in it is enough.
        return (
            all(os.path.isdir(self.root / folder) for folder in FOLDERS)
            or any(any(self.root.glob(f"{folder}/*{EXTENSION}")) for folder in FOLDERS)
            or any(map(_is_ours, self._builds()))
        )


def checked_name(name: str) -> str:
    """The name, if files can be called by it."""
    if not _DOMAIN_NAME.fullmatch(name):
        hint = "use letters, digits, hyphens and underscores, with no dot or slash"
        raise fault("bad-domain-name", f"a domain cannot be called `{name}`", None, hint)
    return name


def _is_ours(build: Path) -> bool:
    try:
        with build.open("rb") as stream:
            return stream.read(len(BUILD_MARK)) == BUILD_MARK.encode()
    except OSError:
        return False
