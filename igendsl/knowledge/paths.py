"""Walking forward and backward paths through a record (Duboue 2005, 3.1 and 4.1)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

from igendsl.knowledge.frames import Fact, Frame
from igendsl.language.syntax import Step, key

FrameOrFact = Frame | Fact
"""A forward step arrives at facts, a backward one at frames. A link stands for its target."""

Walk = Callable[[FrameOrFact], Sequence[FrameOrFact]]
T = TypeVar("T")


def frame_of(node: FrameOrFact) -> Frame | None:
    """The frame that a node is or points to; None for an atomic value."""
    return node if isinstance(node, Frame) else node.target


def upwards(frame: Frame) -> list[Frame]:
    """The frame and each above it, up to the root that it hangs from."""
    found = [frame]
    while (link := found[-1].parent) is not None:
        found.append(link.subject)
    return found


def top_of(frame: Frame) -> Frame:
    """The root that a frame hangs from."""
    while frame.parent is not None:
        frame = frame.parent.subject
    return frame


def walker(steps: Sequence[Step]) -> Walk:
    """A function from a node to the nodes at the end of the path, each once, in input order.

    An index picks among the values that each frame on the way has: `match.ft[1]` is one a match.
    """
    moves = [(key(step.name), step.backward, _picked(step.index)) for step in steps]

    def walk(start: FrameOrFact) -> Sequence[FrameOrFact]:
        nodes: Sequence[FrameOrFact] = (start,)
        for name, backward, part in moves:
            if len(nodes) == 1:
                nodes = _step(nodes[0], name, backward)
                if part:
                    nodes = picked(nodes, part)
            else:
                each = (_step(node, name, backward) for node in nodes)
                each = (picked(found, part) for found in each) if part else each
                nodes = list(dict.fromkeys(chain.from_iterable(each)))
        return nodes

    if any(backward or part for _, backward, part in moves):
        return walk
    names = [name for name, _, _ in moves]

    def forwards(start: FrameOrFact) -> Sequence[FrameOrFact]:
        """A shortcut for the usual path, which goes forwards through single links."""
        nodes: Sequence[Any] = (start,)
        for name in names:
            if len(nodes) != 1:
                return walk(start) if nodes else ()
            frame = nodes[0]
            if type(frame) is not Frame and (frame := frame.target) is None:
                return ()
            nodes = frame.facts.get(name, ())
        return nodes

    only = names[0] if names else ""

    def one_step(start: FrameOrFact) -> Sequence[FrameOrFact]:
        frame = start if isinstance(start, Frame) else start.target
        return () if frame is None else frame.facts.get(only, ())

    return one_step if len(names) == 1 else forwards


def _picked(index: int | None) -> slice | None:
    return None if index is None else place(index)


def place(index: int) -> slice:
    """The slice of a list that holds its item at an index: 1 is the first, and -1 the last."""
    return slice(index, index + 1 or None) if index < 0 else slice(max(index - 1, 0), index)


def picked(found: Sequence[T], part: slice) -> Sequence[T]:
    """The value at a `place` of a list, if there is one. A null in the input keeps its place."""
    if not gaps_of(found):
        return found[part]
    return [each for each in with_gaps(found)[part] if each is not None]


def gaps_of(found: Sequence[object]) -> Sequence[int]:
    """If these are all the values of one attribute, the places of its nulls, from 1."""
    first = found[0] if found else None
    if not isinstance(first, Fact) or not first.subject.gaps:
        return ()
    return (
        first.subject.gaps.get(first.key, ()) if first.subject.facts.get(first.key) is found else ()
    )


def with_gaps(found: Sequence[T]) -> list[T | None]:
    """The list as the input had it, with None for each null."""
    gaps, values = set(gaps_of(found)), iter(found)
    places = range(1, len(found) + len(gaps) + 1)
    return [None if each in gaps else next(values, None) for each in places]


def _step(node: FrameOrFact, name: str, backward: bool) -> Sequence[FrameOrFact]:
    frame = node if isinstance(node, Frame) else node.target
    if frame is None:
        return (node.subject,) if backward and isinstance(node, Fact) and node.key == name else ()
    if backward:
        return [link.subject for link in frame.incoming.get(name, ())]
    return frame.facts.get(name, ())
