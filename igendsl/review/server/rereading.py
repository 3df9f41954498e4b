"""Parsing a file again after an edit, at the cost of only the lines that changed."""

from __future__ import annotations

from igendsl.language.diagnostics import Position
from igendsl.language.parser import Reader
from igendsl.language.syntax import Blank, Line, Node, walk

Kept = dict[tuple[str, str | None], list[Node]]
"""By a line's text and the kind of block that it is in: its node, then all the nodes under it."""


class Rereader(Reader):
    """Takes over the nodes of the `earlier` reading, whose statements must not be used again."""

    def __init__(self, text: str, file: str, earlier: Kept) -> None:
        super().__init__(text, file)
        self._earlier = earlier
        self.kept: Kept = {}

    def advance(self, index: int) -> int:
        text, block = self.lines[index], self.blocks[-1]
        if len(self.blocks) > 1 and not self._is_surely_inside(text):
            return super().advance(index)
        if nodes := self._earlier.pop((text, block.start), None):
            _move(nodes, index + 1)
            self.kept[text, block.start] = nodes
            line = nodes[0]
            assert isinstance(line, Line)
            block.body.append(line)
            return index + 1
        lines, errors = len(block.body), len(self.diagnostics)
        end = super().advance(index)
        is_plain = self.blocks[-1] is block and len(self.diagnostics) == errors
        if is_plain and end == index + 1 and len(block.body) == lines + 1:
            nodes = list(walk(block.body[-1]))
            if not isinstance(nodes[0], Blank) and all(_line(each) == end for each in nodes):
                self.kept[text, block.start] = nodes
        return end

    def _is_surely_inside(self, text: str) -> bool:
        """Whether the line reads the same in any sound block of this kind."""
        is_indented = text[: self.blocks[1].at.column].isspace()
        return is_indented and self.blocks[-1].draft is not None


def _line(node: Node) -> int:
    return node.at.line if node.at else 0


def _move(nodes: list[Node], line: int) -> None:
    """Renumber in place, which is several times quicker than copying; `at` is no part of a hash."""
    if _line(nodes[0]) != line:
        for node in nodes:
            if at := node.at:
                object.__setattr__(node, "at", Position(at.file, line, at.column, at.length))
