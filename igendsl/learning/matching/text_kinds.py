"""The field that picks the kind of text, and which of its values a text must show."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.gender import gives_gender
from igendsl.learning.matched import MatchedText
from igendsl.learning.matching.sources import (
    Source,
    source_of,
    word_form,
)
from igendsl.packs import Pack
from igendsl.text.tokens import tokenize


def kind_field(texts: Sequence[MatchedText], common: set[Source], pack: Pack) -> str | None:
    """The key of a field that records have and texts do not print, and that tells how they go."""
    values: dict[str, list[tuple[str, Iterable[str]]]] = defaultdict(list)
    for text in texts:
        said = {fact for match in text.matches if match.form != "alias" for fact in match.facts}
        edges = _edges(text)
        flat = [root for root in text.record.roots[:1] if root.label is None]
        for facts in (each for root in flat for each in root.facts.values()):
            if len(facts) == 1 and facts[0] not in said and source_of(facts[0]) in common:
                values[facts[0].attribute].append((fold(facts[0].text), edges))
    best, most = None, tuning.KIND_BITS * len(texts)
    for attribute, told in sorted(values.items()):
        kinds = {value for value, _ in told}
        is_usual = (
            len(told) >= tuning.NEARLY_ALL * len(texts) and 1 < len(kinds) <= tuning.MOST_KINDS
        )
        if is_usual and not gives_gender(attribute, kinds, pack):
            apart = sum(_bits([e for v, e in told if v == kind], len(told)) for kind in kinds)
            if (saved := _bits([edges for _, edges in told], len(told)) - apart) > most:
                best, most = key(attribute), saved
    return best


def _edges(text: MatchedText) -> tuple[str, ...]:
    """The first two words of a text, as far as they are no values, and whether it asks."""
    end = next((each.start for each in text.matches if each.form != "alias"), len(text.text))
    first = [word_form(each.text) for each in tokenize(text.text[: min(end, 40)])[:2]]
    return (*first, "?" * text.text.rstrip().endswith(("?", "？")))


def _bits(outcomes: Sequence[Iterable[str]], novelty: int) -> float:
    """The bits to tell the outcomes one by one, where a new one costs as one among so many."""
    seen: Counter[Iterable[str]] = Counter()
    bits = 0.0
    for total, each in enumerate(outcomes, 1):
        bits -= math.log2((seen[each] or max(len(seen), 1) / novelty) / (total + len(seen)))
        seen[each] += 1
    return bits


def _kind_of(text: MatchedText, kind: str | None) -> Fact | None:
    return next(iter(text.record.roots[0].facts.get(kind, ())), None) if kind else None


def marked_kinds(texts: Sequence[MatchedText], kind: str | None) -> set[Source]:
    """The kinds whose texts mostly ask, or name nobody where others do: they state no facts."""
    votes: dict[Source, list[bool]] = defaultdict(list)
    names = [any(match.entity for match in text.matches) for text in texts]
    is_usual = 2 * sum(names) > len(names)
    for text, has_name in zip(texts, names, strict=True):
        if fact := _kind_of(text, kind):
            votes[source_of(fact)].append(
                text.text.rstrip()[-1:] in "?？" or (is_usual and not has_name)
            )
    return {source for source, own in votes.items() if sum(own) >= tuning.MARKED_KIND * len(own)}


def companions_of(
    texts: Sequence[MatchedText], trusted: set[Source], kind: str | None
) -> dict[Source, list[str]]:
    """For each kind that must be said: its key, and those of what its texts all paraphrase."""
    held: dict[Source, Counter[str]] = defaultdict(Counter)
    printed: dict[Source, Counter[str]] = defaultdict(Counter)
    for text in texts:
        if (fact := _kind_of(text, kind)) and source_of(fact) in trusted:
            held[source_of(fact)].update(text.record.roots[0].facts.keys())
            printed[source_of(fact)].update(
                {f.key for m in text.matches if m.form != "alias" for f in m.facts}
            )
    worded = {name for name, _ in trusted}
    return {
        source: [source[0]]
        + [
            name
            for name, count in sorted(own.items())
            if name != source[0]
            and name in worded
            and count >= tuning.SURE * own[source[0]]
            and printed[source][name] < tuning.MOSTLY * count
        ]
        for source, own in held.items()
    }


def without_plain(text: MatchedText, kind: str | None, trusted: set[Source]) -> MatchedText:
    """The text less its matches for a plain kind. A word may be common in one, but is no sign."""
    fact = _kind_of(text, kind)
    if fact is None or source_of(fact) in trusted:
        return text
    return replace(text, matches=tuple(each for each in text.matches if each.facts != (fact,)))
