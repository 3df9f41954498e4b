"""Keeping learned lines short enough to read."""

from __future__ import annotations

import re
from collections.abc import Sequence

from igendsl.language.formatter import INDENT, format_statements
from igendsl.language.syntax import Example, Statement
from igendsl.language.tokens import quote
from igendsl.learning import tuning

_UNBROKEN = re.compile(r"(?:\[[^\]]*\]|\S)+")


def fits_a_line(statement: Statement) -> bool:
    return len(format_statements([statement]).rstrip()) <= tuning.LONGEST_LINE


def example_of(parts: Sequence[str], comment: str = "") -> Example:
    """The example on one line if that is short, else with one or more lines for each part."""
    text = " ".join(parts)
    if fits_a_line(whole := Example(text, comment=comment)):
        return whole
    lines = tuple(line for part in parts for line in _wrapped(part))
    return Example(text, lines=lines, comment=comment)


def _wrapped(part: str) -> list[str]:
    """The part in lines that fit, broken only at spaces outside its marks."""
    lines: list[str] = []
    for word in _UNBROKEN.findall(part):
        if lines and len(INDENT + quote(f"{lines[-1]} {word}")) <= tuning.LONGEST_LINE:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
