"""The output formats. In each, a text is only ever text: never markup, a formula or an escape."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.tokens import escape_invisible
from igendsl.realizing.text import Text, Unsaid

# Controls other than new line and tab, line separators, direction overrides, lone surrogates.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"^[ \t]*(?:(\d+)(?=[.)](?:\s|$))|(?=[#+=-]))", re.MULTILINE)
_HTML_HEAD = """\
<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Texts</title>
<style>
body { max-width: 42em; margin: 2em auto; padding: 0 1em; font: 1.1em/1.5 serif }
article + article { border-top: 1px solid #ccc }
.error { color: #b00020 }
</style>
</head>
<body>
"""
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass(frozen=True, slots=True)
class Layout:
    """How to write a record's texts (best first), and what stands in for a record that failed."""

    texts: Callable[[Sequence[Text], Position], str]
    failure: Callable[[IgenError, Position], str]
    holds_unsaid: bool = False
    head: str = ""
    between: str = ""
    tail: str = ""


def json_line(value: Any) -> str:
    """One line of JSON Lines, with nothing in it that any reader could take for a line's end."""
    return _inert(_encode(value)) + "\n"


def unsaid_note(each: Unsaid) -> str:
    return f'{each.fact.data_path} = "{each.fact.text}" is not said: {each.reason}'


def failure_note(error: IgenError) -> str:
    return "; ".join(map(str, error.diagnostics))


def _inert(text: str) -> str:
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda found: escape_invisible(found[0]), text)


def _prose(texts: Sequence[Text]) -> str:
    """The text, or a numbered list of the alternatives."""
    if len(texts) == 1:
        return _inert(texts[0].text)
    return "\n".join(f"{rank}. {_inert(each.text)}" for rank, each in enumerate(texts, 1))


def _jsonl(texts: Sequence[Text], at: Position) -> str:
    line = texts[0].to_json()
    if len(texts) > 1:
        line["alternatives"] = [each.to_json() for each in texts[1:]]
    return json_line(line)


def _jsonl_failure(error: IgenError, at: Position) -> str:
    return json_line({"text": "", "facts": [], "unsaid": [], "error": failure_note(error)})


def _csv_row(*cells: str) -> str:
    # Every cell is quoted, so that a spreadsheet that expects semicolons finds no new cell either.
    guarded = ("'" + cell if _FORMULA.match(cell) else cell for cell in map(_inert, cells))
    return ",".join('"' + cell.replace('"', '""') + '"' for cell in guarded) + "\n"


def _csv(texts: Sequence[Text], at: Position) -> str:
    return _csv_row(str(at), _prose(texts), "; ".join(map(unsaid_note, texts[0].unsaid)), "")


def _markdown(prose: str) -> str:
    return _BLOCK_MARK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", prose))


def _html(prose: str, attributes: str = "") -> str:
    from html import escape

    paragraphs = (escape(each).replace("\n", "<br>\n") for each in prose.split("\n\n") if each)
    body = "".join(f"<p>{each}</p>\n" for each in paragraphs)
    return f"<article{attributes}>\n{body}</article>\n"


LAYOUTS = {
    "text": Layout(lambda texts, at: _prose(texts) + "\n", lambda error, at: "\n"),
    "jsonl": Layout(_jsonl, _jsonl_failure, holds_unsaid=True),
    "csv": Layout(
        _csv,
        lambda error, at: _csv_row(str(at), "", "", failure_note(error)),
        holds_unsaid=True,
        head="source,text,unsaid,error\n",
    ),
    "markdown": Layout(
        lambda texts, at: _markdown(_prose(texts)) + "\n",
        lambda error, at: f"> {_markdown(_inert(' '.join(failure_note(error).split())))}\n",
        between="\n---\n\n",
    ),
    "html": Layout(
        lambda texts, at: _html(_prose(texts)),
        lambda error, at: _html(_inert(failure_note(error)), ' class="error"'),
        head=_HTML_HEAD,
        tail="</body>\n</html>\n",
    ),
}
