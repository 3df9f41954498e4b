"""The files that an editor works on: open ones as typed, the rest of their domain as on disk."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from igendsl.files import read_text
from igendsl.language.checks import Declarations
from igendsl.language.compiler import PRELUDE, collector_paused, prelude_for
from igendsl.language.diagnostics import Diagnostic, IgenError, Position
from igendsl.language.parser import Source
from igendsl.language.syntax import Statement
from igendsl.language.tokens import source_lines
from igendsl.project import FOLDERS, Project, domain_of
from igendsl.review.lint import diagnose
from igendsl.review.server.rereading import Kept, Rereader


@dataclass(frozen=True)
class Draft:
    """A domain as it stands in the editor. A file outside any project is a domain of its own."""

    name: str
    project: Project | None
    files: dict[Path, Source]

    @cached_property
    def declared(self) -> Declarations:
        own = [statement for each in self.files.values() for statement in each.statements]
        return Declarations(own, prelude_for(own))

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        with collector_paused():
            return diagnose(list(self.files.values()))

    def path_of(self, file: str) -> Path:
        """The file that a position names."""
        return next((path for path, each in self.files.items() if each.file == file), PRELUDE)

    def lines_of(self, file: str) -> Sequence[str]:
        source = self.files.get(self.path_of(file))
        return source.lines if source else source_lines(PRELUDE.read_text("utf-8"))

    def statement_at(self, path: Path, line: int) -> Statement | None:
        """The last statement that starts on or above the line."""
        above = (s for s in reversed(self.files[path].statements) if s.at and s.at.line <= line)
        return next(above, None)


@dataclass(slots=True)
class _Parsed:
    """`stamp` changes with the file: it is its text if it is open, else its size and time."""

    stamp: object
    source: Source
    kept: Kept


@dataclass(slots=True)
class Workspace:
    """`texts` holds what the editor has open."""

    texts: dict[Path, str] = field(default_factory=dict)
    _parsed: dict[Path, _Parsed] = field(default_factory=dict)

    def draft(self, path: Path) -> Draft:
        """The domain of a file as it is now. It is good until the next edit."""
        project, name = _project_of(path), domain_of(path)
        if project is None:
            return Draft(name, None, {path: self._source(path, path.name)})
        paths = project.files(name)
        unsaved = [p for p in (*self.texts, path) if domain_of(p) == name and p not in paths]
        paths += [each for each in unsaved if _project_of(each) == project]
        return Draft(name, project, {p: self._source(p, project.relative(p)) for p in paths})

    def _source(self, path: Path, file: str) -> Source:
        stamp = self.texts[path] if path in self.texts else _stamp(path)
        earlier = self._parsed.get(path)
        if earlier is None or earlier.stamp != stamp:
            try:
                text = stamp if isinstance(stamp, str) else read_text(path)
            except IgenError as error:
                return _unreadable(file, error)
            with collector_paused():
                reader = Rereader(text, file, earlier.kept if earlier else {})
                self._parsed[path] = _Parsed(stamp, reader.read(), reader.kept)
        return self._parsed[path].source


def _project_of(path: Path) -> Project | None:
    """Unlike `Project.find`, this also places a new file that has never been saved."""
    folder = next((each for each in path.parents if each.name in FOLDERS), None)
    return Project(folder.parent) if folder and domain_of(path) else None


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _unreadable(file: str, error: IgenError) -> Source:
    faults = (Diagnostic(d.code, d.message, Position(file), d.hint) for d in error.diagnostics)
    return Source(file, (), (), tuple(faults), frozenset())
