"""A tag's uses in their contexts (Varges 2003, 4.2.1), to see whether its fillers can swap."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.language.syntax import key
from igendsl.learning.treebank.sentences import TreebankRow, read_annotated


class Use(NamedTuple):
    """A filler with the plain text of its sentence before and after it."""

    at: Position | None
    before: str
    tag: str
    filler: str
    after: str


def concordance(rows: Iterable[TreebankRow], tag: str) -> list[Use]:
    """Every use of the tag, in corpus order; raises IgenError if it has none."""
    uses = _all_uses(rows)
    if found := [use for use in uses if key(use.tag) == key(tag)]:
        return found
    hint = did_you_mean(tag.upper(), {use.tag for use in uses})
    raise fault("unknown-tag", f"no sentence has the tag `{tag}`", hint=hint)


def tag_frequencies(rows: Iterable[TreebankRow]) -> list[tuple[str, int]]:
    """Each tag with its number of uses, the most frequent first (figure 4.2)."""
    counts = Counter(use.tag for use in _all_uses(rows))
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def _all_uses(rows: Iterable[TreebankRow]) -> list[Use]:
    uses = []
    for data, at in rows:
        sentence = read_annotated(data, at)
        for span in sentence.spans:
            before, after = sentence.text[: span.start], sentence.text[span.end :]
            uses.append(Use(at, before, span.tag, sentence.filler(span), after))
    return uses
