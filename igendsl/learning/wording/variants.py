"""Of two wordings that differ by one word, the one that a careful writer would keep."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from igendsl.learning import tuning
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Part, Template


def without_variants(
    weights: Mapping[Template, float], tagger: Tagger, is_named: Callable[[str], bool]
) -> dict[Template, float]:
    """The rivals, less each that lacks another's article or has a word that another does without.

    Hasty writers drop articles, and now and then the only word that tells. A word that many leave
    out is a slip (`was awarded with`) or says what the record does not (`previous champions`),
    unless it `is_named` by an attribute.
    """
    by_parts = {(t.category, _bare(t)): t for t in reversed(list(weights))}
    worse = set()
    for longer, weight in weights.items():
        parts = _bare(longer)
        for at, word, rest in _shortenings(parts):
            if (shorter := by_parts.get((longer.category, rest))) is None:
                continue
            if word in tagger.words("articles"):
                has_noun = any(map(tagger.is_content, parts[at + 1 : at + 3]))
                if has_noun and weight >= tuning.ALTERNATIVE * weights[shorter]:
                    worse.add(shorter)
            elif longer.claims or is_named(word) or tagger.is_negator(word):
                continue
            elif not tagger.is_content(word):
                worse.update([longer] * (weights[shorter] > weight))
            elif not any(map(tagger.is_content, rest)):
                worse.update([shorter] * (weight > 2 * weights[shorter]))
            elif not tagger.is_participle([str(each) for each in parts], at):
                is_noun = "noun" in tagger.parts(word) and "adjective" not in tagger.parts(word)
                if not is_noun and weights[shorter] >= tuning.ALTERNATIVE * weight:
                    worse.add(longer)
    return {each: weight for each, weight in weights.items() if each not in worse}


def _bare(template: Template) -> tuple[Part, ...]:
    return tuple(part for part in template.parts if part != GLUE)


def _shortenings(parts: tuple[Part, ...]) -> Iterator[tuple[int, str, tuple[Part, ...]]]:
    """Each word with its place, and what is left without any of that word."""
    for at, word in enumerate(parts):
        if isinstance(word, str):
            is_paired = not word.isalnum()
            rest = (p for n, p in enumerate(parts) if n != at and not (is_paired and p == word))
            yield at, word, tuple(rest)
