"""Walking forward and backward paths through a record (Duboue 2005, 3.1 and 4.1)."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from igendsl.knowledge.frames import Fact, Frame
from igendsl.language.syntax import Step, key

Node = Frame | Fact
"""A forward step arrives at facts, a backward one at frames. A link stands for its target."""

Walk = Callable[[Node], Sequence[Node]]


def frame_of(node: Node) -> Frame | None:
    """The frame that a node is or points to; None for an atomic value."""
    return node if isinstance(node, Frame) else node.target


def text_of(node: Node) -> str | None:
    """An atomic value's text, or a frame's label or id."""
    if isinstance(node, Fact) and node.target is None:
        return node.text
    frame = node if isinstance(node, Frame) else node.target
    return None if frame is None else frame.label or frame.id


def walker(steps: Sequence[Step]) -> Walk:
    """A function from a node to the nodes at the end of the path, each once, in input order."""
    moves = [(key(step.name), step.backward) for step in steps]

    def walk(start: Node) -> Sequence[Node]:
        nodes: Sequence[Node] = (start,)
        for name, backward in moves:
            if len(nodes) == 1:
                nodes = _step(nodes[0], name, backward)
            else:
                nodes = list({n: None for node in nodes for n in _step(node, name, backward)})
        return nodes

    def one_step(start: Node) -> Sequence[Node]:
        frame = start if isinstance(start, Frame) else start.target
        return () if frame is None else frame.facts.get(moves[0][0], ())

    return one_step if len(moves) == 1 and not moves[0][1] else walk


def _step(node: Node, name: str, backward: bool) -> Sequence[Node]:
    frame = node if isinstance(node, Frame) else node.target
    if frame is None:
        return (node.subject,) if backward and isinstance(node, Fact) and node.key == name else ()
    if backward:
        return [link.subject for link in frame.incoming.get(name, ())]
    return frame.facts.get(name, ())
