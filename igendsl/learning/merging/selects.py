"""Keeping what a person decided about selection when the learned `otherwise` changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from igendsl.knowledge.frames import TYPE
from igendsl.language import syntax
from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.lock import Digest, Entry, digest_of
from igendsl.language.parser import parse
from igendsl.language.syntax import ANY, Otherwise, Path, Seen, SelectionRule, Statement, key
from igendsl.learning.merging.standing import Files, Standing, is_select

OPEN, CLOSED = Otherwise("select"), Otherwise("omit")

IsSecret = Callable[[Statement], bool]
"""Whether a statement holds a value or a key that may not stand in a learned file."""


def closed_by_hand(was: Standing) -> bool:
    """Whether a person took away a learned `otherwise select` that had no `select` beside it.

    They then chose all that is said, and a learned `select` would widen it.
    """
    listed = [path for path in map(_selected, was.base) if path not in (None, Path.of(TYPE))]
    return not listed and digest_of(OPEN) in map(digest_of, was.deleted)


def with_history(
    was: Standing, learned: Files, is_secret: IsSecret
) -> tuple[Files, list[Statement], list[Diagnostic]]:
    """Return the proposals with the selection lines that the domain's past calls for.

    Beside them are those of the lines that stand for an edit, and so are the person's, and notes.
    """
    for file, lines in learned.items():
        for place, otherwise in enumerate(lines):
            if isinstance(otherwise, Otherwise):
                lines, adopted, notes = _with_history(was, list(lines), place, is_secret)
                return {**learned, file: lines}, adopted, notes
    return learned, [], []


def without_secrets(digest: Digest, is_secret: IsSecret) -> Digest:
    """Return the digest without its path, if that may not be written."""
    path = _selected(digest)
    return replace(digest, selects="") if path and is_secret(Seen(path)) else digest


def _with_history(
    was: Standing, lines: list[Statement], place: int, is_secret: IsSecret
) -> tuple[list[Statement], list[Statement], list[Diagnostic]]:
    otherwise, notes = lines[place], []
    is_closing = otherwise == CLOSED and OPEN in was.base and OPEN in was.present
    named = {_keys(each.path) for each in lines if isinstance(each, Seen) or is_select(each)}
    # An attribute stays seen when later pairs lack it.
    more = [i.statement for i in was.learned if isinstance(i.sense, Seen)]
    adopted = list(_asked_for(was, lines)) if is_closing else []
    if otherwise == OPEN:
        named = {_keys(each.path) for each in lines if isinstance(each, Seen)}
        deleted = [path for path in map(_selected, was.deleted) if path is not None]
        more += [Seen(path, comment="you changed its `select`") for path in deleted if path.steps]
        if any(not path.steps or is_secret(Seen(path)) for path in deleted):
            lines[place] = CLOSED
            message = "selection stays closed: a `select` that you deleted is too rare to name"
            hint = "write `omit` lines for what must not be said, and `otherwise select`"
            notes.append(Diagnostic("stays-deleted", message, _file(otherwise), hint, "warning"))
    elif is_closing:
        message = "`otherwise select` is now `otherwise omit`: only listed attributes are said"
        hint = "learn with --open to say attributes that the pairs never showed"
        notes.append(Diagnostic("now-closed", message, _file(otherwise), hint, "warning"))
    seen = {_keys(each.path): each for each in reversed(more) if isinstance(each, Seen)}
    kept = [seen[keys] for keys in sorted(seen.keys() - named) if not is_secret(seen[keys])]
    lines[place:place] = [*kept, *adopted]
    return lines, adopted, notes


def _asked_for(was: Standing, lines: Sequence[Statement]) -> Iterator[Statement]:
    """A `select` for what `otherwise select` said because a person wanted it said."""
    ruled = {_keys(each.path) for each in (*lines, *was.own) if isinstance(each, SelectionRule)}
    wanted = {
        _keys(each.path): SelectionRule("select", each.path, comment="you deleted its `omit`")
        for each in was.deleted
        if isinstance(each, SelectionRule) and each.action == "omit"
    }
    worded = (each for each in was.own if isinstance(each, syntax.Production))
    for node in (node for each in worded for node in syntax.walk(each)):
        if isinstance(node, syntax.Slot):
            rule = SelectionRule("select", Path.of(*node.name.split(".")), comment="you word it")
            wanted.setdefault(_keys(rule.path), rule)
    ends = {keys[-1] for keys in ruled}
    for keys, rule in wanted.items():
        if keys not in ruled and keys != (ANY,) and not (len(keys) == 1 and keys[0] in ends):
            yield rule


def _selected(entry: Entry) -> Path | None:
    """The path of a `select`; one with no steps if the lock could not keep it."""
    if not isinstance(entry, Digest):
        return entry.path if is_select(entry) else None
    if entry.selects is None:
        return None
    rules = parse(f"select {entry.selects}\n").statements
    return next((each.path for each in rules if isinstance(each, SelectionRule)), Path(()))


def _keys(path: Path) -> tuple[str, ...]:
    return tuple(key(step.name) for step in path.steps)


def _file(line: Statement) -> Position | None:
    return line.at and Position(line.at.file)
