"""A diff as lines for the terminal, or as Markdown for a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from igendsl.language.tokens import escape_invisible
from igendsl.review.diffing import Diff
from igendsl.review.meaning import Change
from igendsl.review.words import WordRun

if TYPE_CHECKING:
    from igendsl.review.blame import Effect
    from igendsl.review.effects import AlteredText, Effects

CAUSES_SHOWN = 6
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~$&!]")
# GitHub turns these into links and notifications even when they are escaped.
_LINKING = re.compile(r"(?<=@)(?=\w)|(?<=:)(?=//)|(?<=\bwww)(?=\.)|(?<=#)(?=\d)")
_TAGS = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}


class ReportLine(NamedTuple):
    """One line of a report, whatever the medium. `place` is a file and line that goes with it."""

    kind: Literal["title", "heading", "note", "item", "text"]
    runs: Sequence[WordRun]
    place: str = ""


def report(diff: Diff, limit: int | None = None) -> Iterator[ReportLine]:
    """The lines for one domain, with at most `limit` texts in a group."""
    changes = counted(len(diff.changes), "change") if diff.changes else "no change"
    yield _row("title", f"{diff.domain}: {changes} in meaning since {diff.revision}")
    if diff.effects:
        yield from _summary(diff.effects)
    yield from change_rows(diff.changes)
    for effect, texts in diff.effects.groups if diff.effects else ():
        yield from _group(effect, texts, limit)


def change_rows(changes: Sequence[Change]) -> Iterator[ReportLine]:
    for area, alike in groupby(changes, lambda change: change.area):
        yield _row("heading", area.capitalize())
        yield from (_row("item", change.sentence, str(change.at or "")) for change in alike)


def markdown(diff: Diff, limit: int | None = None) -> str:
    """The report in GitHub's Markdown. Whatever comes from rules and records stays text."""
    lines = []
    for kind, runs, place in report(diff, limit):
        text = "".join(_TAGS[run.kind].format(_escaped(run.text)) for run in runs)
        place = place and f"<sub>{_escaped(place)}</sub>"
        if kind in ("title", "heading"):
            lines += ["", f"{'##' if kind == 'title' else '###'} {text}", ""]
        elif kind == "text":
            lines += ["", f"> {place}<br>{text}", ""]
        else:
            lines.append(f"- {text} {place}".rstrip())
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip() + "\n"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _escaped(text: str) -> str:
    lines = (escape_invisible(line) for line in text.split("\n"))
    parts = ([_MARKUP.sub(r"\\\g<0>", part) for part in _LINKING.split(line)] for line in lines)
    return "<br>".join("&#8288;".join(line) for line in parts)


def _row(
    kind: Literal["title", "heading", "note", "item"], text: str, place: str = ""
) -> ReportLine:
    return ReportLine(kind, [WordRun("same", text)], place)


def _summary(effects: Effects) -> Iterator[ReportLine]:
    yield _row("note", f"Altered: {effects.altered:,} of {counted(effects.records, 'text')}")
    for label, dropped in (("Newly said", False), ("Dropped", True)):
        if counts := effects.attributes(dropped):
            listing = (f"{name} ({counted(count, 'text')})" for name, count in counts.items())
            yield _row("note", f"{label}: {', '.join(listing)}")


def _group(effect: Effect, texts: Sequence[AlteredText], limit: int | None) -> Iterator[ReportLine]:
    parts = [("newly saying", effect.said), ("dropping", effect.dropped)]
    parts.append(("with another value for", effect.recomputed))
    what = "; ".join(f"{verb} {', '.join(names)}" for verb, names in parts if names)
    yield _row("heading", f"{counted(len(texts), 'text')} {what or 'with the same facts'}")
    for change in effect.causes[:CAUSES_SHOWN]:
        yield _row("item", f"because {change.sentence}", str(change.at or ""))
    if len(effect.causes) > CAUSES_SHOWN:
        yield _row("item", f"and {counted(len(effect.causes) - CAUSES_SHOWN, 'more change')}")
    yield from (_row("item", f"now uses {rule.source}", rule.at) for rule in effect.rules)
    for text in texts[:limit]:
        yield ReportLine("text", text.words, str(text.at))
        if text.error:
            yield _row("item", text.error)
    if limit is not None and len(texts) > limit:
        yield _row("note", f"and {len(texts) - limit:,} more like these")
