"""Sentences for what changed inside a schema or a predicate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypeVar

from igendsl.language import syntax as s
from igendsl.language.formatter import format_node
from igendsl.language.lock import bare
from igendsl.review.meaning.canonical import canonical, steps_of

N = TypeVar("N", bound=s.Node)

_HOW_OFTEN = {
    "": "is now required, once",
    "?": "is now optional, at most once",
    "*": "may now come any number of times",
    "+": "must now come at least once",
}


def only_in(nodes: Iterable[N], others: Iterable[N]) -> list[N]:
    """The nodes that have no equal in meaning among the others."""
    known = set(map(canonical, others))
    return [each for each in nodes if canonical(each) not in known]


def listed(nodes: Iterable[s.Node]) -> str:
    return ", ".join(map(format_node, nodes))


def code(node: s.Node) -> str:
    """The node as it is written, on one line and between backticks."""
    return "`" + " ".join(map(str.strip, format_node(node).split("\n"))) + "`"


def schema_changes(old: s.Schema, new: s.Schema) -> Iterator[str]:
    """Which steps moved, came, went or changed."""
    yield from _parameters(f"schema {new.name}", old, new)
    before, after = steps_of(old), steps_of(new)
    was, now = [canonical(each) for each in before], [canonical(each) for each in after]
    sentences, moves = [], []
    for kind, start, end, low, high in SequenceMatcher(None, was, now, False).get_opcodes():
        if kind == "equal":
            continue
        gone = [before[n] for n in range(start, end) if was.count(was[n]) > now.count(was[n])]
        come = [n for n in range(low, high) if now.count(now[n]) > was.count(now[n])]
        moved = (n for n in range(low, high) if n not in come)
        moves += [f"{_named(after[n])} has moved, and is now {_place(after, n)}" for n in moved]
        if len(gone) == len(come):
            sentences += [_replaced(a, after[n]) for a, n in zip(gone, come, strict=True)]
        else:
            sentences += [f"{code(step)} is no longer a step" for step in gone]
            sentences += [f"{code(after[n])} is a new step, {_place(after, n)}" for n in come]
    # Where a step that moved is one of several alike, there is no saying which overtook which.
    sentences += list(_overtakings(before, after)) or moves
    if was != now and not sentences:
        sentences.append(f"the steps are now {code(s.Series(tuple(after)))}")
    yield from (f"in schema {new.name}, {sentence}" for sentence in sentences)


def predicate_changes(old: s.Predicate, new: s.Predicate) -> Iterator[str]:
    """What it says, its conditions, its focus and its outputs."""
    subject = f"predicate {new.name}"
    sentences = list(_parameters(subject, old, new))
    (said, rest), (says, lines) = _split(old), _split(new)
    if more := only_in(says, said):
        sentences.append(f"{subject} now also says {listed(more)}")
    if fewer := only_in(said, says):
        sentences.append(f"{subject} no longer says {listed(fewer)}")
    sentences += [f"{subject} now has {code(line)}" for line in only_in(lines, rest)]
    sentences += [f"{subject} no longer has {code(line)}" for line in only_in(rest, lines)]
    if not sentences and _spoken(old) != _spoken(new):
        sentences.append(f"{subject} now says its facts in another order")
    yield from sentences


def _split(predicate: s.Predicate) -> tuple[list[s.Path], list[s.Line]]:
    body = bare(predicate).body
    paths = [path for line in body if isinstance(line, s.Say) for path in line.paths]
    return paths, [line for line in body if not isinstance(line, s.Say)]


def _spoken(predicate: s.Predicate) -> list[s.Path]:
    lines = [line for line in canonical(predicate).body if not isinstance(line, s.Where)]
    return [node for line in lines for node in s.walk(line) if isinstance(node, s.Path)]


def _parameters(
    subject: str, old: s.Schema | s.Predicate, new: s.Schema | s.Predicate
) -> Iterator[str]:
    if old.parameters != new.parameters:
        yield f"{subject} now takes ({listed(new.parameters)}), not ({listed(old.parameters)})"


def _core(step: s.Expression) -> s.Expression:
    """The step without what says whether and how often it comes."""
    return _core(step.body) if isinstance(step, s.Repeat | s.Guarded) else step


def _named(step: s.Expression) -> str:
    core = _core(step)
    match core:
        case s.Call(name):
            return name
        case s.SayCategory(category):
            return f"say {category.name}"
        case s.Loop(_, path):
            return f"the loop over {format_node(path)}"
    return code(core if isinstance(step, s.Guarded) else step)


def _place(steps: Sequence[s.Expression], index: int) -> str:
    return f"after {_named(steps[index - 1])}" if index else "the first"


def _replaced(old: s.Expression, new: s.Expression) -> str:
    (was, before), (now, after) = _unguarded(old), _unguarded(new)
    if was == now:
        formerly = f"if {format_node(before)}" if before else "always"
        when = f"only if {format_node(after)}" if after else "always"
        return f"{_named(new)} now comes {when} (was {formerly})"
    bodies = [each.body if isinstance(each, s.Repeat) else each for each in (was, now)]
    if before == after and bodies[0] == bodies[1]:
        return f"{_named(new)} {_HOW_OFTEN[now.operator if isinstance(now, s.Repeat) else '']}"
    match old, new:
        case s.Call(), s.Call() if old == replace(new, again=old.again):
            can = "can now" if new.again else "can no longer"
            return f"{new.name} {can} use facts that are already planned"
        case s.Loop(), s.Loop() if (old.variable, old.path) == (new.variable, new.path):
            if old.body == new.body:
                return f"{_named(new)} now takes {_taken(new)} (was {_taken(old)})"
            if _taken(old) == _taken(new):
                return f"in {_named(new)}, {_replaced(old.body, new.body)}"
    return f"{code(old)} is now {code(new)}"


def _unguarded(step: s.Expression) -> tuple[s.Expression, s.Condition | None]:
    return (step.body, step.condition) if isinstance(step, s.Guarded) else (step, None)


def _taken(loop: s.Loop) -> str:
    items = "all items" if loop.limit is None else f"the first {loop.limit}"
    items += f" where {format_node(loop.where)}" if loop.where else ""
    return items + (f", sorted by {listed(loop.by)}" if loop.by else ", in the record's order")


def _overtakings(before: Sequence[s.Expression], after: Sequence[s.Expression]) -> Iterator[str]:
    """Each step that now comes before steps that it used to follow; like ones in one sentence."""
    was, now = [_core(each) for each in before], [_core(each) for each in after]
    common = [step for step in now if was.count(step) == now.count(step) == 1]
    passing: dict[str, list[str]] = {}
    for place, step in enumerate(common):
        passed = [each for each in common[place + 1 :] if was.index(each) < was.index(step)]
        if passed:
            passing.setdefault(", ".join(map(_named, passed)), []).append(_named(step))
    for passed_names, names in passing.items():
        yield f"{', '.join(names)} now come{'s' * (len(names) == 1)} before {passed_names}"
