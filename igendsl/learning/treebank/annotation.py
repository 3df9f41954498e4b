"""Sentences in bracket annotation (Varges 2003, 4.1, 4.3 and 4.4).

`[NAME-1 Ada Quill], [AGE-1 61], [? a keen sailor], resigned.` marks fillers with tags, links two
tags with an index, and sets aside with `?` words that no input will supply.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from igendsl.language.diagnostics import fault

UNTAGGABLE = "?"
MAX_CHARACTERS = 10_000
MAX_TAGS = 100

_PIECE = re.compile(r"\\[\[\]\\]|\[[^\s\[\]]*|\]|\\|[^\[\]\\]+")
_LABEL = re.compile(r"(\?|[^\W\d_]\w*\*?)(?:-(\w+(?:\+\w+)*))?")
_ESCAPE_HINT = r"write \[ and \] for brackets that belong to the text"


@dataclass(frozen=True, slots=True)
class Span:
    """One use of a tag: the characters of the plain text that fill it."""

    tag: str
    indices: tuple[str, ...]
    start: int
    end: int

    @property
    def attribute(self) -> str:
        """The tag's name in records and rules."""
        return self.tag.lower()


@dataclass(frozen=True, slots=True)
class Annotated:
    """The plain text of a sentence, and its spans from left to right."""

    text: str
    spans: tuple[Span, ...]

    @property
    def inputs(self) -> list[Span]:
        """The spans that an input supplies."""
        return [span for span in self.spans if span.tag != UNTAGGABLE]

    def filler(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def links(self) -> list[tuple[Span, Span]]:
        """The pairs of spans that share an index, the earlier one first."""
        indexed = [span for span in self.inputs if span.indices]
        return [(a, b) for a, b in combinations(indexed, 2) if set(a.indices) & set(b.indices)]


def parse_annotation(source: str) -> Annotated:
    """Read one annotated sentence; raises IgenError if its brackets or indices do not pair."""
    if len(source) > MAX_CHARACTERS:
        message = f"the sentence is longer than {MAX_CHARACTERS:,} characters"
        raise fault("too-large", message, hint="give each sentence a row of its own")
    text = ""
    spans: list[Span] = []
    label: str | None = None
    start = 0
    for piece in _PIECE.findall(source):
        if piece[0] == "[":
            if label is not None:
                message = f"`{piece}` opens inside `[{label}`"
                raise fault("bad-annotation", message, hint="tags do not nest; is a `]` missing?")
            label, start = piece[1:], len(text)
        elif piece == "]":
            if label is None:
                raise fault("bad-annotation", "a `]` closes no tag", hint=_ESCAPE_HINT)
            filler = text[start:].strip()
            spans.append(_span(label, start, filler))
            text, label = text[:start] + filler, None
        else:
            text += piece[-1] if piece[0] == "\\" else piece
    if label is not None:
        raise fault("bad-annotation", f"`[{label}` is never closed", hint="add a `]`")
    _check_spans(spans)
    return Annotated(text, tuple(spans))


def _span(label: str, start: int, filler: str) -> Span:
    parts = _LABEL.fullmatch(label)
    if parts is None:
        hint = f"a tag looks like `[POST ...]` or `[POST-1+2 ...]`; {_ESCAPE_HINT}"
        raise fault("bad-annotation", f"`[{label}` does not start a tag", hint=hint)
    if not filler:
        raise fault("bad-annotation", f"`[{label}]` marks no words", hint=_ESCAPE_HINT)
    indices = tuple(dict.fromkeys(parts[2].split("+"))) if parts[2] else ()
    return Span(parts[1], indices, start, start + len(filler))


def _check_spans(spans: list[Span]) -> None:
    if len(spans) > MAX_TAGS:
        message = f"the sentence has more than {MAX_TAGS} tags"
        raise fault("too-large", message, hint="give each sentence a row of its own")
    for index, uses in Counter(index for span in spans for index in span.indices).items():
        if uses != 2:
            message = f"the index `{index}` stands on {uses} {'tag' if uses == 1 else 'tags'}"
            hint = "an index links exactly two tags, and a tag may have several: `[NAME-1+2 ...]`"
            raise fault("bad-annotation", message, hint=hint)
