"""A project's rule files as they were in a git revision, or as they are in another folder."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.readers.source import decode
from igendsl.language.diagnostics import IgenError, fault
from igendsl.language.program import Program
from igendsl.language.sharing import PACKS
from igendsl.project import FOLDERS, Project
from igendsl.project.building import compile_domain
from igendsl.project.layout import DiskFiles
from igendsl.project.sources import ProjectFiles

if TYPE_CHECKING:
    from igendsl.domain import Domain

_PLACES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")
"""The variables that tell git where the repository is."""


class Version(NamedTuple):
    """A project's files at one time. `prefix` goes before a path, as in `HEAD:rules/a.igen`.

    `folder` has the tables that `lookup` reads. For a git revision those are the working ones.
    """

    files: ProjectFiles
    folder: Path
    prefix: str = ""

    def program(self, name: str) -> Program | None:
        """The compiled domain, or None if this version does not have it."""
        sources = self.files.sources(name)
        return (
            compile_domain(name, sources, self.files.lock(name), self.prefix) if sources else None
        )


def version_at(project: Project, revision: str) -> Version:
    """The files in a git revision, or in the folder of that name if it is a project."""
    if any(os.path.isdir(os.path.join(revision, folder)) for folder in FOLDERS) and revision:
        return Version(DiskFiles(Path(revision)), Path(revision), Path(revision).as_posix() + "/")
    return Version(_RevisionFiles(project.root, revision), project.root, f"{revision}:")


def load_at(
    project: Project,
    name: str,
    revision: str,
    ontology: Ontology | None = None,
    matcher: str = "indexed",
) -> Domain:
    """A domain as of a git revision or a folder. Nothing is checked out or written."""
    from igendsl.domain import Domain

    version = version_at(project, revision)
    program = version.program(name)
    if program is None:
        raise fault("unknown-domain", f"there is no domain `{name}` in {revision}")
    return Domain(program, ontology, matcher, folder=version.folder)


class _RevisionFiles(ProjectFiles):
    """The files of a revision under the project's folder, which may be below the repository's."""

    def __init__(self, root: Path, revision: str) -> None:
        super().__init__()
        self._root, self._revision = root, revision
        self._environment = _environment(root)
        self._tree = self._resolve(revision)
        self._folder = os.fsdecode(self._output("rev-parse", "--show-prefix").removesuffix(b"\n"))
        self._object = cache(self._ask)

    def paths(self) -> Iterator[str]:
        listing = self._output("ls-tree", "-rz", "--name-only", self._tree, "--", *FOLDERS, PACKS)
        return map(os.fsdecode, listing.split(b"\0")[:-1])

    def read(self, path: str) -> str | None:
        kind, content = self._object(self._tree, self._folder + path)
        if kind in (b"symlink", b"dangling", b"loop"):
            hint = "it may be a link out of the repository; compare with a folder instead"
            raise fault("unreadable", f"git cannot give {path} in that revision", None, hint)
        return decode(content, f"{self._revision}:{path}") if kind == b"blob" else None

    def leads_outside(self, path: str) -> bool:
        folder = self._output("rev-parse", f"{self._tree}:{self._folder}").decode().strip()
        return self._object(folder, path)[0] == b"symlink"

    def _ask(self, tree: str, path: str) -> tuple[bytes, bytes]:
        """The kind and content of what a path leads to. A `symlink` leads out of the tree."""
        request = os.fsencode(f"{tree}:{path}\n")
        answer = self._output("cat-file", "--batch", "--follow-symlinks", given=request)
        header, _, content = answer.partition(b"\n")
        return (b"" if header.endswith(b" missing") else header.split()[-2]), content[:-1]

    def _resolve(self, revision: str) -> str:
        """The id of the revision's tree. Only this ever sees what the user typed."""
        if not revision or revision.startswith("-") or not revision.isprintable():
            raise _unknown(revision, "name a commit, a branch, a tag or a folder")
        inside = _git(self._root, self._environment, "rev-parse", "--git-dir")
        if inside.returncode:
            cause = inside.stderr.decode(errors="replace").strip().partition("\n")[0]
            hint = "commit the project to git, or name a folder that holds the other version"
            raise _unknown(revision, f"{hint}; git says: {cause}")
        asked = "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}"
        found = _git(self._root, self._environment, *asked)
        if found.returncode or not found.stdout.strip().isalnum():
            hint = "`git log --oneline` lists commits; a shallow clone may have to fetch this one"
            raise _unknown(revision, "make a first commit" if revision == "HEAD" else hint)
        return found.stdout.decode().strip()

    def _output(self, *arguments: str, given: bytes = b"") -> bytes:
        done = _git(self._root, self._environment, *arguments, given=given)
        if done.returncode:
            raise fault("git-failed", f"git failed: {done.stderr.decode(errors='replace').strip()}")
        return done.stdout


def _environment(root: Path) -> dict[str, str]:
    """The environment in which git finds the repository that holds the project.

    A hook's `GIT_DIR` is meant for the folder that the hook started in, and with it git takes any
    current folder for the top. So these variables count only where git finds nothing without them.
    """
    given = {name: os.path.abspath(os.environ[name]) for name in _PLACES if name in os.environ}
    without = {name: value for name, value in os.environ.items() if name not in given}
    if given and _git(root, without, "rev-parse", "--git-dir").returncode:
        return without | given
    return without


def _unknown(revision: str, hint: str) -> IgenError:
    message = f"`{revision}` is neither a git revision nor a folder with a project in it"
    return fault("unknown-revision", message, None, hint)


def _git(
    root: Path, environment: dict[str, str], *arguments: str, given: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    command = ["git", *arguments]
    try:
        return subprocess.run(command, cwd=root, env=environment, input=given, capture_output=True)
    except OSError:
        message = "git is needed to read a revision, and cannot be run"
        hint = "install git, or name a folder that holds the other version"
        raise fault("no-git", message, None, hint) from None
