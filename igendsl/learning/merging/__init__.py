"""Learning again without losing an edit: a three-way merge of the lock, the files and the learned.

Nothing here writes a file. `docs/review.md` lists what happens to each kind of edit.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import PurePosixPath

from igendsl.files import read_bytes
from igendsl.knowledge.readers.source import decode
from igendsl.language.compiler import compile_sources
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.language.formatter import format_statements
from igendsl.language.lock import Digest, Entry, Lock, read_lock, write_lock
from igendsl.language.parser import parse, parse_strictly
from igendsl.language.syntax import Blank, Comment, Statement
from igendsl.language.tokens import source_lines
from igendsl.learning.merging.decisions import Decisions, Files, Standing, decide, items
from igendsl.learning.merging.scope import Scope, divided, joined
from igendsl.learning.merging.topics import quoted
from igendsl.learning.merging.weaving import styled_like, woven
from igendsl.project import FOLDERS, Project

LEARNED_FILES = (
    "rules/{}.igen",
    "rules/{}.dictionary.igen",
    "schemas/{}.igen",
    "grammars/{}.igen",
    "grammars/{}.examples.igen",
)


@dataclass(frozen=True, slots=True)
class Merge:
    """The text of every file of the domain, the lock included, after and `before` the merge.

    The lines that `notes` name are those of the merged files.
    """

    files: Mapping[str, str]
    notes: tuple[Diagnostic, ...]
    before: Mapping[str, str]

    @property
    def changed(self) -> dict[str, str]:
        """The files that have to be written."""
        return {path: text for path, text in self.files.items() if text != self.before.get(path)}

    def diff(self) -> str:
        """A unified diff of the rule files, for `learn --dry-run`; empty if none changes."""
        paths = [path for path in self.changed if not path.endswith(".lock")]
        return "".join(line + "\n" for path in paths for line in self._diff(path))

    def _diff(self, path: str) -> Iterator[str]:
        old, new = (_lines(texts.get(path, "")) for texts in (self.before, self.files))
        origin = f"a/{path}" if path in self.before else "/dev/null"
        return unified_diff(old, new, origin, f"b/{path}", lineterm="")


def merge(project: Project, name: str, learned: Files, scope: Scope | None = None) -> Merge:
    """Merge newly learned statements, given by file, into a domain.

    Learned lines outside a `scope` stay as they are, in the files and in the lock.
    Raises IgenError if a file does not parse, if learned files have no lock, or if the merged
    domain would not compile.
    """
    return merge_texts(name, exact_texts(project, name), learned, scope)


def merge_texts(
    name: str, texts: Mapping[str, str], learned: Files, scope: Scope | None = None
) -> Merge:
    """`merge` for a domain given as the text of each file, the lock included if there is one."""
    files, lock = _read(name, texts, learned)
    # Through the formatter and back, so that they compare as they will once they are in a file.
    proposed = {path: parse_strictly(format_statements(s), path) for path, s in learned.items()}
    lock, aside = divided(lock, files, proposed, scope) if scope else (lock, Lock())
    standing = Standing(files, lock)
    withheld: dict[Entry, str] = {}
    while True:
        made = decide(standing, proposed, withheld)
        merged = {
            path: woven(path, texts.get(path, ""), files.get(path, ()), made)
            for path in sorted({*files, *proposed}, key=compiling_order)
        }
        merged = {path: text for path, text in merged.items() if text or path in texts}
        try:
            compile_sources(name, merged)
            break
        except IgenError as error:
            culprits = _culprits(error, merged, made) if standing.own or standing.deleted else {}
            if not culprits:
                hint = "mend the lines named below and learn again; nothing was changed"
                refusal = Diagnostic(
                    "merge-failed", "the merged domain does not compile", None, hint
                )
                raise IgenError(refusal, *error.diagnostics) from None
            withheld |= culprits
    notes = [*_relocated(made.notes, files, merged), *map(_left_out, withheld.items())]
    old_lock, new_lock = texts.get(_lock_file(name), ""), write_lock(joined(made.lock, aside))
    merged[_lock_file(name)] = styled_like(old_lock, new_lock)
    return Merge(merged, tuple(dict.fromkeys([*notes, *_all_gone(name, standing)])), dict(texts))


def written_by_people(project: Project, name: str) -> list[Statement]:
    """The domain's statements that `learn` did not write. Refuses where `merge` would."""
    return authorship(project, name)[0]


def authorship(project: Project, name: str) -> tuple[list[Statement], list[Statement]]:
    """The domain's statements that people wrote, and those that stand as `learn` wrote them."""
    standing = Standing(*_read(name, exact_texts(project, name)))
    own: list[Statement] = [each for each in standing.own if not isinstance(each, Comment)]
    return own, [item.statement for item in standing.learned]


def deleted_by_people(project: Project, name: str) -> list[Statement]:
    """The learned statements, other than examples, that a person deleted or changed."""
    deleted = Standing(*_read(name, exact_texts(project, name))).deleted
    return [each for each in deleted if not isinstance(each, Digest)]


def exact_texts(project: Project, name: str) -> dict[str, str]:
    """A domain's files and its lock, with their own line ends and byte order marks."""
    lock = project.lock_path(name)
    texts = {}
    for path in [*project.files(name), *([lock] if lock.exists() else [])]:
        content = read_bytes(path)
        decode(content, project.relative(path))  # for its message
        texts[project.relative(path)] = content.decode()
    return texts


def _lock_file(name: str) -> str:
    return f"grammars/{name}.lock"


def _lines(text: str) -> list[str]:
    lines = source_lines(text)
    return lines if lines[-1] else lines[:-1]


def compiling_order(path: str) -> tuple[int, PurePosixPath, str]:
    """A key that sorts relative paths as `Project.files` does."""
    file = PurePosixPath(path)
    return FOLDERS.index(file.parts[0]), file.parent, file.stem


def _read(
    name: str, texts: Mapping[str, str], targets: Iterable[str] = ()
) -> tuple[dict[str, Sequence[Statement]], Lock]:
    """The statements of each file and the lock; raises rather than risk a person's work."""
    lock_file = _lock_file(name)
    parsed = {path: parse(text, path) for path, text in texts.items() if path != lock_file}
    if errors := [error for each in parsed.values() for error in each.diagnostics]:
        message = "`learn` cannot merge into a file that does not parse"
        hint = "mend the lines named below and learn again; nothing was changed"
        raise IgenError(Diagnostic("merge-failed", message, None, hint), *errors)
    files: dict[str, Sequence[Statement]] = {path: p.statements for path, p in parsed.items()}
    if lock_file in texts:
        return files, read_lock(texts[lock_file], lock_file)
    for path in (*(pattern.format(name) for pattern in LEARNED_FILES), *targets):
        if any(not isinstance(each, Comment | Blank) for each in files.get(path, ())):
            message = f"without {lock_file}, `learn` cannot tell your lines here from learned ones"
            mine = path.removesuffix(".igen") + ".mine.igen"
            hint = (
                f"restore the lock file; or rename this file to {mine} to keep all of it as yours;"
                " or learn under another name with -d"
            )
            raise fault("no-lock", message, Position(path), hint)
    return files, Lock()


def _culprits(error: IgenError, merged: Mapping[str, str], made: Decisions) -> dict[Entry, str]:
    """The newly learned statements that have errors, each with its error."""
    new = made.added | {heir.sense for heir in made.heirs.values()}
    written = items({path: parse(text, path).statements for path, text in merged.items()})
    culprits = {}
    for each in error.diagnostics:
        above = [
            item.sense
            for item in written
            if each.at and (at := item.statement.at) and at.file == each.at.file
            if at.line <= each.at.line and not isinstance(item.statement, Comment)
        ]
        if above and above[-1] in new:
            culprits[above[-1]] = each.message
    return culprits


def _left_out(culprit: tuple[Entry, str]) -> Diagnostic:
    line, cause = culprit
    named = "an example" if isinstance(line, Digest) else quoted(line)
    message = f"learning now gives {named}, which does not fit your lines and is left out: {cause}"
    return Diagnostic("left-out", message, line.at and Position(line.at.file), severity="warning")


def _all_gone(name: str, standing: Standing) -> list[Diagnostic]:
    if not standing.base or any(not isinstance(i.statement, Comment) for i in standing.learned):
        return []
    message = "every learned line has been deleted or changed, so none of them is written again"
    hint = "to start afresh, delete the lock file too"
    return [Diagnostic("stays-deleted", message, Position(_lock_file(name)), hint, "warning")]


def _relocated(
    notes: Sequence[Diagnostic], files: Files, merged: Mapping[str, str]
) -> Iterator[Diagnostic]:
    """The notes, each at the line that its statement has moved to."""
    named = sorted({note.at.file for note in notes if note.at and note.at.line})
    senses = {item.statement.at: item.sense for item in items({f: files[f] for f in named})}
    after = items({file: parse(merged[file], file).statements for file in named})
    places = {item.sense: item.statement.at for item in after}
    for note in notes:
        at = places.get(senses[note.at]) if note.at in senses else None
        yield replace(note, at=at, source_line=_lines(merged[at.file])[at.line - 1]) if at else note
