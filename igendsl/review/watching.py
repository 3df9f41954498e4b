"""The texts of some records at one moment, and what has changed in them since another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from igendsl.domain import Domain
from igendsl.knowledge.readers import Row
from igendsl.language.diagnostics import IgenError, Position
from igendsl.review.words import WordRun, word_diff


class WatchedText(NamedTuple):
    """A record's text, or else its error. `content` is the same for records that are the same."""

    at: Position
    content: str
    text: str
    failed: bool = False


class Alteration(NamedTuple):
    """A record's text as it is `now`, and the runs that lead to it from what it was."""

    now: WatchedText
    runs: list[WordRun]


def written(
    domain: Domain, rows: Iterable[Row], root: str | None = None, seed: int | None = None
) -> Iterator[WatchedText]:
    """Yield each row's text. A record that fails gives its error, and the rest go on."""
    for data, at in rows:
        try:
            if isinstance(data, IgenError):
                raise data
            text = domain.generate(domain.read(data, root, at), seed=seed).text
            yield WatchedText(at, repr(data), text)
        except IgenError as error:
            yield WatchedText(at, repr(data), error.diagnostics[0].message, failed=True)


def alterations(before: Sequence[WatchedText], after: Sequence[WatchedText]) -> list[Alteration]:
    """Return the texts that are new or differ. A record is known by its content, else its place."""
    by_place = {(each.at, each.content): each for each in before}
    by_content = {each.content: each for each in before}
    staying = {each.content for each in after}
    edited = {each.at: each for each in before if each.content not in staying}
    found = []
    for now in after:
        was = by_place.get((now.at, now.content)) or by_content.get(now.content)
        was = was or edited.get(now.at)
        if was is None or was.failed or now.failed:
            if was is None or (was.text, was.failed) != (now.text, now.failed):
                found.append(Alteration(now, [WordRun("same", now.text)]))
        elif was.text != now.text:
            found.append(Alteration(now, word_diff(was.text, now.text)))
    return found
