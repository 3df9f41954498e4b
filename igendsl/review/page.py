"""One self-contained HTML page of annotated texts. It has no script and loads nothing."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from igendsl.language.tokens import escape_invisible
from igendsl.review.phrases import AnnotatedText, Annotation

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p>Point at a phrase, or reach it with the Tab key, to see what is behind it.
<span class="key">Shaded phrases</span> say a fact.</p>
</header>
<main>
{articles}
</main>
</body>
</html>
"""


def html_page(title: str, texts: Iterable[AnnotatedText]) -> str:
    """The page for `phrases.generated` or `phrases.matched` texts."""
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    articles = "\n".join(_article(number, text) for number, text in enumerate(texts, 1))
    return _PAGE.format(title=_text(title), style=style, articles=articles or "<p>No records.</p>")


def _text(text: str) -> str:
    """Markup stays text, and so does a character that would hide or reorder its neighbours."""
    if not text.isprintable():
        text = "".join(each if each.isspace() else escape_invisible(each) for each in text)
    return html.escape(text)


def _article(number: int, text: AnnotatedText) -> str:
    phrases = "".join(
        _phrase(f"t{number}-{place}", words, notes)
        for place, (words, notes) in enumerate(text.phrases())
    )
    missing = "".join(f"<li>{_text(fact)}</li>" for fact in text.missing)
    if missing:
        summary = f"<summary>Not said: {len(text.missing):,}</summary>"
        missing = f"<details>{summary}<ul>{missing}</ul></details>"
    heading = _text(text.record or f"record {number}")
    return f'<article><h2>{heading}</h2><p class="text" dir="auto">{phrases}</p>{missing}</article>'


def _phrase(name: str, words: str, notes: Sequence[Annotation]) -> str:
    if not notes or words.isspace():
        return _text(words)
    kind = "phrase fact" if any(note.fact for note in notes) else "phrase"
    tip = "".join(dict.fromkeys(line for note in notes for line in _lines(note)))
    return (
        f'<span class="{kind}" tabindex="0" aria-describedby="{name}">{_text(words)}'
        f'<span class="tip" role="tooltip" id="{name}">{tip}</span></span>'
    )


def _lines(note: Annotation) -> Iterator[str]:
    if note.fact:
        yield f"<b>{_text(note.fact)}</b>"
    if note.remark:
        yield f"<i>{_text(note.remark)}</i>"
    if note.rule:
        place = f'<span class="place">{_text(note.rule.at)}</span>'
        yield f"<span><code>{_text(note.rule.source)}</code> {place}</span>"
