"""The whole of matching, from records as the input gives them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import Position
from igendsl.language.settings import Settings
from igendsl.language.syntax import Setting, Split, Statement, key
from igendsl.learning.computed import learn_parallel_lists, with_items
from igendsl.learning.detection import detect_language
from igendsl.learning.matched import Pair
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.matcher import Matching, match_texts
from igendsl.learning.matching.openings import learn_names
from igendsl.learning.matching.splits import learn_splits

Given = tuple[Any, Sequence[str], Position | None]
"""A record's data, its texts, and where it stands."""


def read_all(given: Iterable[Given], statements: Sequence[Statement]) -> list[Pair]:
    """The pairs as a domain with these settings and `split` statements reads them."""
    settings = Settings().changed(each for each in statements if isinstance(each, Setting))
    reading = Reading(statements, settings)
    return [Pair(reading.record(data, None, at), tuple(texts)) for data, texts, at in given]


def prepare(
    given: Iterable[Given], written: Sequence[Statement] = ()
) -> tuple[list[Pair], list[Statement]]:
    """The pairs with their lists split, and the language, `split`s and `name`s that they show."""
    rows = list(given)
    pairs = read_all(rows, written)
    detected = (
        []
        if any(isinstance(s, Setting) and s.name == "language" for s in written) or not pairs
        else [Setting("language", (detect_language(pairs),))]
    )
    detected = [each for each in detected if each.values != (Settings().language,)]
    written = [*written, *detected]
    theirs = {key(each.attribute) for each in written if isinstance(each, Split)}
    if splits := [
        each for each in learn_splits(pairs, Language(written)) if key(each.attribute) not in theirs
    ]:
        pairs = read_all(rows, [*written, *splits])
    return pairs, [*detected, *splits, *learn_names(pairs, written)]


def align(
    given: Iterable[Given], written: Sequence[Statement] = (), variant: str = "default"
) -> Matching:
    """Match each text against its record, as `learn` would."""
    pairs, learned = prepare(given, written)
    lists = list(learn_parallel_lists(pairs, written))
    known = [*written, *learned, *(name for each in lists for name in each.names)]
    conditions = Conditions(Settings().changed(each for each in known if isinstance(each, Setting)))
    return match_texts(with_items(pairs, lists, known, conditions), known, variant)
