"""The output formats. In each, a text is only ever text: never markup, a formula or an escape."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from igendsl.batch.markup import inert, to_html, to_markdown
from igendsl.batch.tally import is_about_input
from igendsl.knowledge.notes import Note
from igendsl.language.diagnostics import IgenError, Position
from igendsl.realizing.text import Text, Unsaid

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")
_QUOTED = re.compile(r"""(?<![\w`])(?:'(?:[^'\\]|\\.){2,}+'|"(?:[^"\\]|\\.){2,}+")""")
_CSV_COLUMNS = ("source", "text", "unsaid", "error")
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


@dataclass(slots=True)
class RecordOutcome:
    """What became of a record: its texts, the best first, or else an error.

    `notes` are those of its row and of its best text. `outputs` names the domain's outputs.
    """

    at: Position
    texts: Sequence[Text]
    notes: Sequence[Note] = ()
    error: IgenError | None = None
    outputs: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Layout:
    """How to write a record, and what stands around the records. `head` is given the outputs."""

    record: Callable[[RecordOutcome], str]
    holds_unsaid: bool = False
    head: Callable[[Sequence[str]], str] = lambda outputs: ""
    between: str = ""
    tail: str = ""


def json_line(value: Any) -> str:
    """One line of JSON Lines, with nothing in it that any reader could take for a line's end."""
    return inert(_encode(value)) + "\n"


def unsaid_note(each: Unsaid) -> str:
    return f'{each.fact.data_path} = "{each.fact.text}" is not said: {each.reason}'


def failure_note(error: IgenError) -> str:
    """An error as output holds it. Hints and quotations may hold values, so it has neither."""
    bare = (replace(d, message=_QUOTED.sub('"..."', d.message), hint="") for d in error.diagnostics)
    return "; ".join(map(str, bare))


def notes_json(notes: Sequence[Note]) -> list[dict[str, Any]]:
    """The notes that output may hold. One about the input has a `source` in place of a rule."""
    return [
        note.to_json() | ({"rule": "", "source": str(note.at)} if is_about_input(note) else {})
        for note in notes
        if not note.private
    ]


def _prose(texts: Sequence[Text]) -> str:
    """The text, or a numbered list of the alternatives."""
    if len(texts) == 1:
        return inert(texts[0].text)
    return "\n".join(f"{rank}. {inert(each.text)}" for rank, each in enumerate(texts, 1))


def _jsonl(outcome: RecordOutcome) -> str:
    best, *others = outcome.texts or [Text("", [])]
    line = best.to_json()
    if outcome.notes and (notes := notes_json(outcome.notes)):
        line["notes"] = notes
    if others:
        line["alternatives"] = [each.to_json() for each in others]
    if outcome.error:
        line["error"] = failure_note(outcome.error)
    return json_line(line)


def _csv_head(outputs: Sequence[str]) -> str:
    named = (f"output {name}" if name in _CSV_COLUMNS else name for name in outputs)
    return ",".join(_CSV_COLUMNS) + "".join(f",{_csv_cell(name)}" for name in named) + "\n"


def _csv_cell(cell: str) -> str:
    # Every cell is quoted, so that a spreadsheet that expects semicolons finds no new cell either.
    guarded = "'" + cell if _FORMULA.match(cell) else cell
    return '"' + guarded.replace('"', '""') + '"'


def _csv(outcome: RecordOutcome) -> str:
    texts = outcome.texts
    cells = (
        str(outcome.at),
        _prose(texts),
        "; ".join(map(unsaid_note, texts[0].lost)) if texts else "",
        failure_note(outcome.error) if outcome.error else "",
        *(_prose([t.outputs[name] for t in texts if t.outputs]) for name in outcome.outputs),
    )
    return ",".join(_csv_cell(inert(cell)) for cell in cells) + "\n"


def _markdown(outcome: RecordOutcome) -> str:
    if outcome.error:
        return f"> {to_markdown(Text(' '.join(failure_note(outcome.error).split()), []))}\n"
    if len(outcome.texts) == 1:
        return to_markdown(outcome.texts[0]) + "\n"
    items = []
    for rank, text in enumerate(outcome.texts, 1):
        mark = f"{rank}. "
        items.append(mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), to_markdown(text)) + "\n")
    return "".join(items)


def _html(outcome: RecordOutcome) -> str:
    if outcome.error:
        body = to_html(Text(failure_note(outcome.error), []))
        return f'<article class="error">\n{body}</article>\n'
    bodies = [_html_body(text) for text in outcome.texts]
    if len(bodies) > 1:
        bodies = ["<ol>\n", *(f"<li>\n{body}</li>\n" for body in bodies), "</ol>\n"]
    return f"<article>\n{''.join(bodies)}</article>\n"


def _html_body(text: Text) -> str:
    """A text that is its outputs in turn has a section for each, with its name as the class."""
    from html import escape

    parts = {name: each for name, each in text.outputs.items() if each.text}
    if not parts or text.text != "\n\n".join(each.text for each in parts.values()):
        return to_html(text)
    return "".join(
        f'<section class="{escape(inert(name))}">\n{to_html(each)}</section>\n'
        for name, each in parts.items()
    )


LAYOUTS = {
    "text": Layout(lambda outcome: _prose(outcome.texts) + "\n"),
    "jsonl": Layout(_jsonl, holds_unsaid=True),
    "csv": Layout(_csv, holds_unsaid=True, head=_csv_head),
    "markdown": Layout(_markdown, between="\n---\n\n"),
    "html": Layout(_html, head=lambda outputs: _HTML_HEAD, tail="</body>\n</html>\n"),
}
