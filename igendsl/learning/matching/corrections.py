"""Matched texts that a person supplies: the lines of `align --format jsonl`, read back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, cast, get_args

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.readers import Row
from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault
from igendsl.language.syntax import key
from igendsl.learning.corpus import PairData
from igendsl.learning.matched import Form, Match, MatchedText
from igendsl.packs import Pack
from igendsl.text.sentences import sentence_spans

_SHAPE = "start from the lines that `igendsl align --format jsonl` prints"


class Corrections:
    """Supplied lines, each found by its text and, where a text recurs, by the line in its `at`."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            if not (isinstance(row.data, Mapping) and isinstance(row.data.get("text"), str)):
                raise _bad("a matched text needs a `text`", row.at)
            self._rows[row.data["text"]].append(row)

    def __len__(self) -> int:
        return len(self._rows)

    def checked(self, pairs: Iterable[PairData]) -> Iterator[PairData]:
        """The pairs; after the last, raises if a supplied line belongs to none of them."""
        lines: dict[str, set[str]] = {text: set() for text in self._rows}
        for pair in pairs:
            at = pair[2] if len(pair) == 3 else None
            for text in [pair[1]] if isinstance(pair[1], str) else pair[1]:
                if text in lines:
                    lines[text].add(str(at.line) if at else "")
            yield pair
        for text, rows in self._rows.items():
            if not lines[text]:
                hint = "give the pairs that were aligned, and leave `text` as it is"
                raise _bad("no pair has this text", rows[0].at, hint)
            for row in rows:
                if _line(row) and lines[text].isdisjoint(("", _line(row))):
                    hint = "give the pairs that were aligned, or take `at` out of this line"
                    raise _bad(f"no pair on line {_line(row)} has this text", row.at, hint)

    def matched(self, record: Record, text: str, pack: Pack) -> MatchedText | None:
        """The supplied matches of a record's text, if there are any."""
        rows = self._rows.get(text, [])
        line = str(record.at.line) if record.at else ""
        own = [row for row in rows if _line(row) == line]
        found = own or [row for row in rows if not (line and _line(row))]
        return from_json(found[0].data, record, pack, found[0].at) if found else None


def from_json(
    line: Mapping[str, Any], record: Record, pack: Pack, at: Position | None = None
) -> MatchedText:
    """The inverse of `report.to_json`. `words` may stand for the offsets."""
    text, matches = line["text"], list[Match]()
    for each in _objects(line, "matches", at):
        start, end = _span(each, text, matches[-1].end if matches else 0, at)
        facts = tuple(
            dict.fromkeys(f for one in _objects(each, "facts", at) for f in _facts(one, record, at))
        )
        entity = _entity(each.get("entity"), facts, matches, record, at)
        form = each.get("form") or "exact"
        if form not in get_args(Form):
            raise _bad(f"there is no form `{form}`", at, f"use {', '.join(get_args(Form))}")
        if not facts and entity is None:
            raise _bad(f"`{text[start:end]}` has neither `facts` nor an `entity`", at)
        matches.append(Match(start, end, facts, entity, cast(Form, form)))
    matches.sort(key=lambda match: match.start)
    for first, second in pairwise(matches):
        if second.start < first.end:
            words = text[second.start : second.end]
            raise _bad(f"`{words}` overlaps the match before it", at, "shorten one of the two")
    return MatchedText(record, text, tuple(matches), _sentences(line, matches, pack, at))


def _line(row: Row) -> str:
    number = str(row.data.get("at") or "").rpartition(":")[2]
    return number if number.isdecimal() else ""


def _objects(holder: Mapping[str, Any], name: str, at: Position | None) -> list[Mapping[str, Any]]:
    held = holder.get(name, None if name == "matches" else [])
    if not (isinstance(held, list) and all(isinstance(each, Mapping) for each in held)):
        raise _bad(f"`{name}` must be a list of objects", at)
    return held


def _offsets(start: object, end: object, text: str, at: Position | None) -> tuple[int, int]:
    first, last = (int(n) if n.isdecimal() and len(n) < 9 else -1 for n in (str(start), str(end)))
    if not 0 <= first < last <= len(text):
        raise _bad(f"{start} to {end} is no stretch of this text of {len(text)} characters", at)
    return first, last


def _span(match: Mapping[str, Any], text: str, after: int, at: Position | None) -> tuple[int, int]:
    words = str(match.get("words") or "")
    if words and "start" not in match and "end" not in match:
        start = text.find(words, after) if words in text[after:] else text.find(words)
        if start < 0:
            raise _bad(f"the text has no `{words}`", at, "copy the words as the text has them")
        return start, start + len(words)
    start, end = _offsets(match.get("start"), match.get("end"), text, at)
    if words and text[start:end] != words:
        message = f"characters {start} to {end} are `{text[start:end]}`, not `{words}`"
        raise _bad(message, at, "take out `start` and `end`, or `words`")
    return start, end


def _facts(named: Mapping[str, Any], record: Record, at: Position | None) -> list[Fact]:
    attribute, subject, value = (
        str(named.get("attribute")),
        named.get("subject"),
        named.get("value"),
    )
    held = [
        fact
        for fact in record.facts
        if fact.key == key(attribute) and not fact.is_structure
        if subject in (None, fact.subject.title)
    ]
    found = [fact for fact in held if value is None or fact.text == str(value)]
    # The domain may split a list that `align` did not, or the other way round.
    found = found or [fact for fact in held if str(value) in fact.text or fact.text in str(value)]
    if not found:
        names = {fact.attribute for fact in record.facts} - {attribute}
        hint = did_you_mean(attribute, names) or "copy the fact from `unmatched`"
        what = attribute if value is None else f"{attribute} = {value}"
        raise _bad(f"the record has no `{what}`", at, hint)
    return found


def _entity(
    title: object,
    facts: Sequence[Fact],
    before: Sequence[Match],
    record: Record,
    at: Position | None,
) -> Frame | None:
    """Frames of one list share a title: the facts tell which, or else the latest mention does."""
    if title is None:
        return None
    near = [frame for fact in facts for frame in _around(fact)]
    mentioned = [match.entity for match in reversed(before) if match.entity]
    for frame in (*near, *mentioned, *record.frames):
        if frame.title == title:
            return frame
    hint = did_you_mean(str(title), {frame.title for frame in record.frames})
    raise _bad(f"the record has no entity `{title}`", at, hint or _SHAPE)


def _around(fact: Fact) -> Iterator[Frame]:
    if fact.target:
        yield fact.target
    link: Fact | None = fact
    while link:
        yield link.subject
        link = link.subject.parent


def _sentences(
    line: Mapping[str, Any], matches: Sequence[Match], pack: Pack, at: Position | None
) -> tuple[tuple[int, int], ...]:
    text, given = line["text"], line.get("sentences")
    if not given:
        return tuple(sentence_spans(text, pack.conventions, [(m.start, m.end) for m in matches]))
    if not (isinstance(given, list) and all(isinstance(s, list) and len(s) == 2 for s in given)):
        raise _bad("`sentences` must be a list of [start, end]", at)
    spans = sorted(_offsets(start, end, text, at) for start, end in given)
    hint = "mend `sentences`, or take it out to have them found"
    if any(second[0] < first[1] for first, second in pairwise(spans)):
        raise _bad("two sentences overlap", at, hint)
    for match in matches:
        if not any(start <= match.start and match.end <= end for start, end in spans):
            raise _bad(f"`{text[match.start : match.end]}` is not inside one sentence", at, hint)
    return tuple(spans)


def _bad(message: str, at: Position | None, hint: str = _SHAPE) -> IgenError:
    return fault("bad-match", message, at, hint)
