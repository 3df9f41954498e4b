"""The pairs that are learned from: in an order of their own, and no more of them than help."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any

from igendsl.language.diagnostics import Position, fault
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.matched import Pair
from igendsl.text.tokens import token_texts

MOST_TEXTS = 20_000
"""Past this many texts a sample is learned from, with every rare attribute kept in it."""

ENOUGH_TEXTS = 300
LEAST_PAIRS = 3
MAX_TEXT_CHARACTERS = 100_000
TREE_FIELD = "tree"

PairData = tuple[Any, Sequence[str] | str] | tuple[Any, Sequence[str] | str, Position | None]
"""A record, its text or texts, and perhaps where it stands in a file."""

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Source:
    """A pair as it was given. `trees` holds a bracketed parse for each text, or nothing."""

    data: Any
    texts: tuple[str, ...]
    at: Position | None
    trees: tuple[str, ...]

    @cached_property
    def digest(self) -> bytes:
        """Stands for the content, and is the same in every run."""
        try:
            data = json.dumps(self.data, default=repr)
        except (ValueError, TypeError, RecursionError):  # cyclic, or with keys that JSON lacks
            data = ""
        return blake2b(ascii((data, self.texts)).encode(), digest_size=12).digest()


def sample(pairs: Iterable[PairData]) -> tuple[list[Source], int]:
    """The pairs to learn from, whatever order they came in, and how many were given."""
    sources = sorted((_source(*pair) for pair in pairs), key=lambda each: each.digest)
    if len(sources) < LEAST_PAIRS:
        message = f"{len(sources)} pairs are too few to learn from"
        raise fault("too-few-pairs", message, None, "give 20 or more records with their texts")
    if sum(len(source.texts) for source in sources) <= MOST_TEXTS:
        return sources, len(sources)
    kept, total = [], 0
    seen: Counter[str] = Counter()
    for source in sources:
        names = set(_attributes(source.data))
        is_rare = total < 2 * MOST_TEXTS and any(seen[name] < ENOUGH_TEXTS for name in names)
        if total < MOST_TEXTS or is_rare:
            kept.append(source)
            total += len(source.texts)
            seen.update(dict.fromkeys(names, len(source.texts)))
    return kept, len(sources)


def _source(data: Any, texts: Sequence[str] | str, at: Position | None = None) -> Source:
    given = (texts,) if isinstance(texts, str) else tuple(texts)
    if any(len(text) > MAX_TEXT_CHARACTERS for text in given):
        message = f"a text is longer than {MAX_TEXT_CHARACTERS:,} characters"
        raise fault("too-large", message, at, "cut it to the part that describes the record")
    held = data.get(TREE_FIELD) if isinstance(data, Mapping) else None
    trees = tuple(held) if isinstance(held, list) else (held,)
    if len(trees) == len(given) and all(isinstance(t, str) and t.startswith("(") for t in trees):
        return Source({k: v for k, v in data.items() if k != TREE_FIELD}, given, at, trees)
    return Source(data, given, at, ())


def _attributes(data: Any) -> Iterator[str]:
    if isinstance(data, Mapping):
        yield from (key(str(name)) for name in data)
        rows = data.get("@triples")
        for row in rows if isinstance(rows, list) else ():
            if isinstance(row, list) and len(row) == 3:
                yield key(str(row[1]))


def check_correspondence(pairs: Sequence[Pair]) -> None:
    """Refuse pairs whose texts hold their own record's words no more than another record's."""
    some = pairs[:500]
    values = [
        {
            w
            for f in p.record.facts
            for w in _WORD.findall(f"{f.subject.label or ''} {f.text}".lower())
        }
        for p in some
    ]
    own = other = 0
    for place, pair in enumerate(some):
        words = {word for text in pair.texts[:1] for word in _WORD.findall(text.lower())}
        own += len(words & values[place])
        other += len(words & values[place - 1])
    if own < len(some) / 2 or own < 1.25 * other:
        message = "the texts do not match the records: " + (
            f"a text shares {own / len(some):.1f} words with its own record's values, "
            f"and {other / len(some):.1f} with another record's"
        )
        hint = "check that each text is on its record's row, and that --text-field names the texts"
        at = some[0].record.at
        raise fault("texts-do-not-match", message, at and Position(at.file), hint)


def is_varied(sources: Sequence[Source]) -> bool:
    """Whether more texts than slips account for have a word of their own that is no value."""
    own = [
        {word for word in token_texts(each.texts[0].lower()) if word.isalpha()}
        - {*token_texts(str(each.data).lower())}
        for each in sources
        if each.texts
    ]
    counts = Counter(word for each in own for word in each)
    least = max(tuning.LEAST_RECURRENCE, tuning.RARE_WORD * len(own))
    rare = {word for word, count in counts.items() if count < least}
    return sum(not rare.isdisjoint(each) for each in own) > tuning.SOMETIMES * len(own)
