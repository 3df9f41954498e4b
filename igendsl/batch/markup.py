"""A text's headings, bullets and emphasis in Markdown and HTML. All else stays text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from igendsl.language.tokens import escape_invisible
from igendsl.realizing.text import Markup, Text

# Controls other than new line and tab, line separators, direction overrides, lone surrogates.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"^(?:(\d+)(?=[.)](?:\s|$))|(?=[#+=:-]))", re.MULTILINE)
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")
_LINE_BREAK = re.compile(r"\s*\n\s*")
_TAGS = {"bold": "strong", "italic": "em"}
_STARS = {"bold": "**", "italic": "*"}
_BULLET = "- "
_DEEPEST_HEADING = 6


class _Block(NamedTuple):
    """A paragraph, a heading or a bullet, without the space around it."""

    kind: str
    start: int
    end: int
    level: int = 0


def inert(text: str) -> str:
    """The text with each control character spelled out."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda found: escape_invisible(found[0]), text)


def to_html(text: Text) -> str:
    """The text as a line for each block."""
    from html import escape

    lines = []
    for is_list, blocks in groupby(_blocks(text), lambda block: block.kind == "bullet"):
        lines += ["<ul>"] * is_list
        for block in blocks:
            body = _inline(text, block, lambda s: escape(inert(s)), lambda span, _: _tags(span))
            tag = "li" if is_list else f"h{block.level}" if block.level else "p"
            body = _LINE_BREAK.sub(" " if block.level else "<br>\n", body)
            lines.append(f"<{tag}>{body}</{tag}>")
        lines += ["</ul>"] * is_list
    return "".join(f"{line}\n" for line in lines)


def to_markdown(text: Text) -> str:
    """The text as CommonMark, with no new line at its end."""

    def marks(span: Markup, spans: Sequence[Markup]) -> tuple[str, str]:
        stars = _STARS[span.kind]
        return (stars, stars) if _may_have_stars(text.text, span, spans) else _tags(span)

    parts, before = [], ""
    for block in _blocks(text):
        body = _inline(text, block, lambda s: _MARKUP.sub(r"\\\g<0>", inert(s)), marks)
        if block.level:
            body = "#" * block.level + " " + _LINE_BREAK.sub(" ", body).replace("#", r"\#")
        else:
            body = _BLOCK_MARK.sub(r"\1\\", _LINE_BREAK.sub("  \n", body))
        if block.kind == "bullet":
            body = _BULLET + body.replace("\n", "\n  ")
        if before:
            parts.append("\n" if before == block.kind == "bullet" else "\n\n")
        parts.append(body)
        before = block.kind
    return "".join(parts)


def _blocks(text: Text) -> Iterator[_Block]:
    """The headings and bullets that rules marked, and between them the paragraphs."""
    prose, done = text.text, 0
    marked = (each for each in text.markup if each.kind not in _TAGS)
    for span in sorted(marked, key=lambda each: (each.start, -each.end)):
        if span.start < done:
            continue
        yield from _paragraphs(prose, done, span.start)
        is_bullet = span.kind == "bullet"
        skipped = len(_BULLET) if is_bullet and prose.startswith(_BULLET, span.start) else 0
        start, end = _trimmed(prose, span.start + skipped, span.end)
        if start < end:
            level = 0 if is_bullet else min(max(span.level, 1), _DEEPEST_HEADING)
            yield _Block(span.kind, start, end, level)
        done = span.end
    yield from _paragraphs(prose, done, len(prose))


def _paragraphs(prose: str, start: int, end: int) -> Iterator[_Block]:
    for found in _PARAGRAPH.finditer(prose, start, end):
        yield _Block("paragraph", *_trimmed(prose, *found.span()))


def _trimmed(prose: str, start: int, end: int) -> tuple[int, int]:
    stretch = prose[start:end]
    return end - len(stretch.lstrip()), start + len(stretch.rstrip())


def _inline(
    text: Text,
    block: _Block,
    escape: Callable[[str], str],
    marks: Callable[[Markup, Sequence[Markup]], tuple[str, str]],
) -> str:
    """A block's characters, escaped, with the marks of its emphasis properly nested."""
    spans = []
    for each in text.markup:
        if each.kind in _TAGS and each.start < block.end and each.end > block.start:
            ends = _trimmed(text.text, max(each.start, block.start), min(each.end, block.end))
            spans += [Markup(each.kind, *ends)] if ends[0] < ends[1] else []
    spans = sorted(set(spans), key=lambda each: (each.start, -each.end, each.kind))
    parts: list[str] = []
    done = block.start
    closing: list[tuple[int, str]] = []
    for span in (*spans, None):
        start = block.end if span is None else span.start
        while closing and closing[-1][0] <= start:
            end, mark = closing.pop()
            parts += escape(text.text[done:end]), mark
            done = end
        parts.append(escape(text.text[done:start]))
        done = start
        if span is not None:
            opening, mark = marks(span, spans)
            parts.append(opening)
            closing.append((min(span.end, closing[-1][0]) if closing else span.end, mark))
    return "".join(parts)


def _tags(span: Markup) -> tuple[str, str]:
    return f"<{_TAGS[span.kind]}>", f"</{_TAGS[span.kind]}>"


def _may_have_stars(prose: str, span: Markup, spans: Sequence[Markup]) -> bool:
    """Whether CommonMark is sure to read stars around the span as emphasis, and no further."""
    touching = (s for s in spans if s is not span and s.start <= span.end and s.end >= span.start)
    if not all(span.start < each.start and each.end < span.end for each in touching):
        return False
    edges = (
        (prose[span.start], prose[span.start - 1] if span.start else " "),
        (prose[span.end - 1], prose[span.end : span.end + 1] or " "),
    )
    return all(
        inside.isalnum() or outside in " \n" or unicodedata.category(outside).startswith("P")
        for inside, outside in edges
    )
