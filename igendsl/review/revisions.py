"""A project's rule files as they were in a git revision, or as they are in another folder."""

from __future__ import annotations

import io
import os
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from igendsl.building import compile_domain
from igendsl.files import read_text
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.readers.source import decode
from igendsl.language.diagnostics import IgenError, fault
from igendsl.language.program import Program
from igendsl.learning.merging import compiling_order
from igendsl.project import EXTENSION, FOLDERS, Project, domain_of

if TYPE_CHECKING:
    from igendsl.domain import Domain

_LINK_MODE = b"120000"


@dataclass(frozen=True, slots=True)
class Version:
    """The text of rule files and locks by their path from the root.

    `prefix` goes in front of a path in messages, as in `HEAD:rules/people.igen`.
    """

    texts: Mapping[str, str]
    prefix: str = ""

    def domains(self) -> list[str]:
        return sorted({domain_of(path) for path in self.texts if _is_source(path)})

    def sources(self, name: str) -> dict[str, str]:
        """A domain's files in the order in which they are compiled; none if it is not there."""
        paths = [path for path in self.texts if _is_source(path) and domain_of(path) == name]
        return {self.prefix + path: self.texts[path] for path in sorted(paths, key=compiling_order)}

    def lock(self, name: str) -> dict[str, str]:
        path = f"grammars/{name}.lock"
        return {self.prefix + path: self.texts[path]} if path in self.texts else {}

    def program(self, name: str) -> Program:
        return compile_domain(name, self.sources(name), self.lock(name))


def working_version(project: Project, name: str | None = None, prefix: str = "") -> Version:
    """The files on disk, of one domain or of all."""
    locks = [p for p in project.root.glob("grammars/*.lock") if name in (None, domain_of(p))]
    paths = [*project.files(name), *sorted(locks)]
    return Version({project.relative(path): read_text(path) for path in paths}, prefix)


def version_at(project: Project, revision: str, name: str | None = None) -> Version:
    """The files in a git revision, or in the folder of that name if it is a project."""
    if any(os.path.isdir(os.path.join(revision, folder)) for folder in FOLDERS) and revision:
        return working_version(Project(Path(revision)), name, Path(revision).as_posix() + "/")
    tree = _resolve(project.root, revision)
    texts = {path: decode(c, f"{revision}:{path}") for path, c in _blobs(project.root, tree, name)}
    return Version(texts, f"{revision}:")


def load_at(
    project: Project,
    name: str,
    revision: str,
    ontology: Ontology | None = None,
    matcher: str = "indexed",
) -> Domain:
    """A domain as of a git revision or a folder. Nothing is checked out or written."""
    from igendsl.domain import Domain

    version = version_at(project, revision, name)
    if not version.sources(name):
        raise fault("unknown-domain", f"there is no domain `{name}` in {revision}")
    return Domain(version.program(name), ontology, matcher)


def _is_source(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() == EXTENSION and bool(domain_of(path))


def _resolve(root: Path, revision: str) -> str:
    """The id of the revision's tree. Only this ever sees what the user typed."""
    if not revision or revision.startswith("-") or not revision.isprintable():
        raise _unknown(revision, "name a commit, a branch, a tag or a folder")
    inside = _git(root, "rev-parse", "--git-dir")
    if inside.returncode:
        cause = inside.stderr.decode(errors="replace").strip().partition("\n")[0]
        hint = "commit the project to git, or name a folder that holds the other version"
        raise _unknown(revision, f"{hint}; git says: {cause}")
    found = _git(
        root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}"
    )
    if found.returncode or not found.stdout.strip().isalnum():
        hint = "`git log --oneline` lists commits; a shallow clone may have to fetch this one first"
        raise _unknown(revision, "make a first commit" if revision == "HEAD" else hint)
    return found.stdout.decode().strip()


def _unknown(revision: str, hint: str) -> IgenError:
    message = f"`{revision}` is neither a git revision nor a folder with a project in it"
    return fault("unknown-revision", message, None, hint)


def _blobs(root: Path, tree: str, name: str | None) -> Iterator[tuple[str, bytes]]:
    """The path and content of each rule file and lock in a tree. `root` may be below its top."""
    top = _output(root, "rev-parse", "--show-prefix").removesuffix(b"\n")
    wanted = {}
    for entry in _output(root, "ls-tree", "-r", "-z", tree, "--", *FOLDERS).split(b"\0")[:-1]:
        facts, _, spelled = entry.partition(b"\t")
        mode, _, blob = facts.split()
        path = os.fsdecode(spelled)
        if (_is_source(path) or path.endswith(".lock")) and name in (None, domain_of(path)):
            wanted[path] = (
                b"%s:%s%s" % (tree.encode(), top, spelled) if mode == _LINK_MODE else blob
            )
    request = b"".join(each + b"\n" for each in wanted.values())
    answer = io.BytesIO(_output(root, "cat-file", "--batch", "--follow-symlinks", given=request))
    for path in wanted:
        header = answer.readline().split()
        if header[1:2] != [b"blob"]:
            hint = "it may be a link out of the repository; compare with a folder instead"
            raise fault("unreadable", f"git cannot give {path} in that revision", None, hint)
        yield path, answer.read(int(header[2]) + 1)[:-1]


def _output(root: Path, *arguments: str, given: bytes = b"") -> bytes:
    done = _git(root, *arguments, given=given)
    if done.returncode:
        raise fault("git-failed", f"git failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _git(root: Path, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=root, input=given, capture_output=True)
    except OSError:
        hint = "install git, or name a folder that holds the other version"
        raise fault(
            "no-git", "git is needed to read a revision, and cannot be run", None, hint
        ) from None
