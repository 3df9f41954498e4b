"""The files that an editor works on: open ones as typed, the rest of their domain as on disk."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from igendsl.files import read_text
from igendsl.language.checks import Declarations
from igendsl.language.checks.tables import made_attributes
from igendsl.language.compiler import ParsedDomain, collector_paused
from igendsl.language.diagnostics import Diagnostic, IgenError, Position
from igendsl.language.parser import ParsedFile
from igendsl.language.syntax import Statement, key
from igendsl.packs.folders import BUILT_IN
from igendsl.project import FOLDERS, Project, domain_of
from igendsl.project.layout import DiskFiles
from igendsl.project.sources import is_pack_file
from igendsl.review.lint import diagnose
from igendsl.review.server.rereading import Kept, Rereader


@dataclass(frozen=True)
class OpenDomain:
    """A domain as it stands in the editor. A file that no domain has is a domain of its own.

    `faults` say why some file that it needs could not be had.
    """

    name: str
    project: Project | None
    files: dict[Path, ParsedFile]
    pack_files: Mapping[str, str] = field(default_factory=dict)
    faults: Sequence[Diagnostic] = ()

    @cached_property
    def analysis(self) -> ParsedDomain:
        return ParsedDomain({each.file: each for each in self.files.values()}, self.pack_files)

    @property
    def declared(self) -> Declarations:
        return self.analysis.declared

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        with collector_paused():
            return list(self.faults) or diagnose(self.analysis)

    @cached_property
    def made_facts(self) -> dict[str, str]:
        """By key, the attributes that rules make, such as the targets of `let`."""
        return {key(name): name for name in made_attributes(self.declared.statements)}

    def path_of(self, file: str) -> Path:
        """The file that a position names, which may be one of the prelude's."""
        if own := next((path for path, each in self.files.items() if each.file == file), None):
            return own
        if self.project and "/" in file:
            return self.project.root / file
        text = "\n".join(self.lines_of(file))
        held = sorted(BUILT_IN.glob(f"*/{file}"))
        return next((each for each in held if each.read_text("utf-8") == text), BUILT_IN / file)

    def lines_of(self, file: str) -> Sequence[str]:
        sources = (*self.files.values(), *self.analysis.prelude.files)
        return next((each.lines for each in sources if each.file == file), ())

    def statement_at(self, path: Path, line: int) -> Statement | None:
        """The last statement that starts on or above the line."""
        above = (s for s in reversed(self.files[path].statements) if s.at and s.at.line <= line)
        return next(above, None)


class _OpenFiles(DiskFiles):
    """A project's files on disk, but for those that the editor has open, saved or not."""

    def __init__(self, root: Path, texts: Mapping[Path, str]) -> None:
        super().__init__(root)
        inside = (path for path in texts if path.is_relative_to(root))
        self._open = {path.relative_to(root).as_posix(): texts[path] for path in inside}

    def paths(self) -> Iterator[str]:
        return iter({*super().paths(), *self._open})

    def read(self, path: str) -> str | None:
        return self._open[path] if path in self._open else super().read(path)


@dataclass(slots=True)
class _Parsed:
    text: str
    source: ParsedFile
    kept: Kept


@dataclass(slots=True)
class Workspace:
    """`texts` holds what the editor has open."""

    texts: dict[Path, str] = field(default_factory=dict)
    _parsed: dict[Path, _Parsed] = field(default_factory=dict)

    def draft(self, path: Path) -> OpenDomain:
        """The domain of a file as it is now. It is good until the next edit."""
        project = _project_of(path)
        if project is None:
            return self._alone(path, None)
        files, file = _OpenFiles(project.root, self.texts), project.relative(path)
        users = files.users(file)
        name = domain_of(path) if domain_of(path) in users else next(iter(users), None)
        if name is None or is_pack_file(file):
            return self._alone(path, project)
        faults: list[Diagnostic] = []
        texts = {}
        for each in files.own(name):
            with _noted(faults, each):
                texts[each] = files.text(each) or ""
        with _noted(faults, file):
            texts |= files.shared(texts)
        packs = {each: text for each, text in texts.items() if is_pack_file(each)}
        rules = {project.root / each: each for each in (*texts, file) if each not in packs}
        sources = {p: self._source(p, each, texts.get(each, "")) for p, each in rules.items()}
        return OpenDomain(name, project, sources, packs, faults)

    def sharing(self, path: Path) -> list[Path]:
        """An open file of each further domain that uses this one, and so may read differently."""
        project = _project_of(path)
        if project is None:
            return []
        users = _OpenFiles(project.root, self.texts).users(project.relative(path))
        held = {domain_of(p): p for p in self.texts if p != path and _project_of(p) == project}
        is_shared = len(users) > 1 or is_pack_file(project.relative(path))
        return [held[name] for name in users if is_shared and name in held]

    def _alone(self, path: Path, project: Project | None) -> OpenDomain:
        """A file that no domain has, with those that it uses."""
        file = project.relative(path) if project else path.name
        faults: list[Diagnostic] = []
        texts = {file: ""}
        with _noted(faults, file):
            texts[file] = self.texts[path] if path in self.texts else read_text(path)
            texts |= _OpenFiles(project.root, self.texts).shared(texts) if project else {}
        root = project.root if project else path.parent
        rules = (each for each in texts if each == file or not is_pack_file(each))
        sources = {root / each: self._source(root / each, each, texts[each]) for each in rules}
        return OpenDomain(domain_of(path), project, sources, {}, faults)

    def _source(self, path: Path, file: str, text: str) -> ParsedFile:
        earlier = self._parsed.get(path)
        if earlier is None or earlier.text != text:
            with collector_paused():
                reader = Rereader(text, file, earlier.kept if earlier else {})
                self._parsed[path] = _Parsed(text, reader.read(), reader.kept)
        return self._parsed[path].source


def _project_of(path: Path) -> Project | None:
    """Unlike `Project.find`, this also places a new file that has never been saved."""
    if not domain_of(path):
        return None
    if folder := next((each for each in path.parents if each.name in FOLDERS), None):
        return Project(folder.parent)
    above = (Project(each) for each in path.parents)
    return next((each for each in above if each.files()), None)


@contextmanager
def _noted(faults: list[Diagnostic], file: str) -> Iterator[None]:
    """Turn a failure to read into diagnostics. One with no line is put on `file`."""
    try:
        yield
    except IgenError as error:
        faults += (
            each if each.at and each.at.line else replace(each, at=Position(file))
            for each in error.diagnostics
        )
