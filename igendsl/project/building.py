"""Compiling a domain into `build/`, and loading it from there for as long as it is current."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from igendsl import language, packs
from igendsl.files import read_bytes, write_atomically
from igendsl.knowledge.ontology import Ontology
from igendsl.language.diagnostics import IgenError, Position, fault
from igendsl.language.program import Program
from igendsl.language.settings import Settings
from igendsl.language.syntax import Setting
from igendsl.project import Project
from igendsl.project.compiled import Compiled, Unusable, digest, dumps, loads

if TYPE_CHECKING:
    from igendsl.domain import Domain

MAX_BUILD_BYTES = 2**30
_COMPILED_SETTINGS = ("language", "prelude")


def build(project: Project, name: str) -> Program:
    """Check and compile a domain into `build/NAME.json`; raises with every error in its files."""
    sources = _sources(project, name)
    lock = project.lock(name)
    compiled = Compiled(compile_domain(name, sources, lock), _digests(sources | lock))
    write_atomically(project.build_path(name), dumps(compiled))
    return compiled.program


def load(
    domain: str | None = None,
    project: Project | str | os.PathLike[str] | None = None,
    ontology: Ontology | None = None,
    matcher: str = "indexed",
    settings: Settings | Mapping[str, object] | None = None,
) -> Domain:
    """A domain ready to generate, rebuilt first if its files changed.

    `settings` is either a whole `Settings`, or names and values that override the domain's own.
    """
    from igendsl.domain import Domain

    if not isinstance(project, Project):
        project = Project.find(project)
    name = project.choose(domain)
    program = current_program(project, name)
    own = program.settings()
    if not isinstance(settings, Settings):
        settings = own.changed(_setting(*each) for each in (settings or {}).items())
    wanted = {each: getattr(settings, each) for each in _COMPILED_SETTINGS}
    if any(value != getattr(own, each) for each, value in wanted.items()):
        # The compiler settles these, so the stored build cannot serve.
        overrides = [_setting(*each) for each in wanted.items()]
        program = compile_domain(name, _sources(project, name), project.lock(name), "", overrides)
    return Domain(program, ontology, matcher, settings, folder=project.root)


def current_program(project: Project, name: str) -> Program:
    """The domain from `build/` if that is what its files say; else compiled afresh and stored."""
    path = project.build_path(name)
    sources = project.sources(name)
    if not sources:
        try:
            return loads(read_bytes(path, MAX_BUILD_BYTES)).program
        except Unusable as why:
            message = f"the compiled domain is {why}, and there are no rule files to rebuild it"
            hint = "run `igendsl build` where the rule files are, and copy build/ again"
            raise fault("bad-build", message, Position(project.relative(path)), hint) from None
    lock = project.lock(name)
    digests = _digests(sources | lock)
    with suppress(Unusable, IgenError):
        stored = loads(read_bytes(path, MAX_BUILD_BYTES))
        if stored.sources == digests:
            return stored.program
    program = compile_domain(name, sources, lock)
    with suppress(IgenError):  # a read-only project still generates, from memory
        write_atomically(path, dumps(Compiled(program, digests)))
    return program


def compile_domain(
    name: str,
    sources: Mapping[str, str],
    lock: Mapping[str, str],
    prefix: str = "",
    overrides: Sequence[Setting] = (),
) -> Program:
    """Compile texts by path. `lock` holds the lock file's text by its path, or is empty."""
    from igendsl.language.compiler import compile_sources
    from igendsl.language.lock import read_lock

    read = next((read_lock(text, prefix + file) for file, text in lock.items()), None)
    return compile_sources(name, sources, read, prefix, overrides)


def _sources(project: Project, name: str) -> dict[str, str]:
    if sources := project.sources(name):
        return sources
    hint = "do this in the project that has its rules/, schemas/ or grammars/"
    raise fault("no-sources", f"the domain `{name}` has no rule files to compile", None, hint)


def _digests(texts: Mapping[str, str]) -> dict[str, str]:
    """The digests of a domain's files and of the compiler's."""
    digests = {path: digest(text.encode()) for path, text in texts.items()}
    return digests | {"<compiler>": _compiler_digest()}


@cache
def _compiler_digest() -> str:
    """Of all in this installation that decides what a build holds, the preludes included."""
    code = Path(language.__file__).parent.rglob("*.*")
    rules = Path(packs.__file__).parent.glob("*/*.*")
    files = sorted(p for p in (*code, *rules) if p.suffix in (".py", ".lark", ".igen", ".toml"))
    return digest(b"".join(path.read_bytes() for path in files))


def _setting(name: str, value: object) -> Setting:
    if isinstance(value, bool):
        value = str(value).lower()
    parts = value if isinstance(value, list | tuple) else str(value).split(",")
    return Setting(name, tuple(str(part).strip().strip('"') for part in parts))
