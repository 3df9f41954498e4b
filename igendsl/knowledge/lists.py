"""Which entries of a list give no fact: repeated words, translations and empty ones."""

from __future__ import annotations

import re
from typing import Any

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.notes import Note, report
from igendsl.knowledge.values import Value

LANGUAGE = "@language"
_ONLY_FIGURES = re.compile(r"[\W\d]*\d[\W\d]*")
_MERGED = Note(
    "repeat-merged",
    "a list holds the same words twice, and they count once",
    hint="`set repeats = keep` keeps both",
)


def merges(text: str, value: Value | None) -> bool:
    """Whether a repeat counts once, which is reported: words do, and figures do not."""
    is_words = value is None and not _ONLY_FIGURES.fullmatch(text[:80])
    if is_words:
        report(_MERGED)
    return is_words


def note_gap(frame: Frame, name: str) -> None:
    """Keep the place of an empty entry, so that the 3 of `[null, 3]` is still the second."""
    frame.gaps = frame.gaps or {}
    gaps = frame.gaps.setdefault(name, [])
    gaps.append(len(frame.facts.get(name, ())) + len(gaps) + 1)


def in_language(items: list[Any], language: str) -> list[Any]:
    """A list less its translations: the values in this language, else untagged, else the first."""
    for item in items:
        if type(item) is dict and LANGUAGE in item:
            break
    else:
        return items
    tags = [primary(item.get(LANGUAGE) or "") if type(item) is dict else "" for item in items]
    chosen = language if language in tags else "" if "" in tags else tags[0]
    if chosen not in (language, ""):
        message = f"a value has no form in the language `{language}`, so `{chosen}` is used"
        report(Note("other-language", message))
    if not {*tags} <= {chosen, ""}:
        hint = "`set language` chooses among them"
        report(Note("translations", "a value's other translations are passed over", hint=hint))
    return [item for item, tag in zip(items, tags, strict=True) if tag in (chosen, "")]


def primary(tag: object) -> str:
    """`en` of `en-GB`."""
    return re.split("[-_]", str(tag))[0].lower()
