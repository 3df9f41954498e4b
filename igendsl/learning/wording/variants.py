"""Of two wordings that differ by one word, the one that a careful writer would keep."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from igendsl.learning import tuning
from igendsl.learning.wording.covering import STANDALONE
from igendsl.learning.wording.placings import placings
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Part, Template

_Tense = tuple[bool, int]
"""Whether the finite verb is past, and how many auxiliaries there are besides a copula."""
_PRESENT, _PAST = (False, 0), (True, 0)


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
            elif longer.claims or tagger.is_negator(word):
                continue
            elif is_named(word):
                worse.update([shorter] * (weight > 2 * weights[shorter]))
            elif not word.isalnum():
                worse.update([longer] * (weight < 2 * weights[shorter]))
            elif not tagger.is_content(word):
                worse.update([longer] * (weights[shorter] > weight))
                worse.update([shorter] * (weight > 2 * weights[shorter]))
            elif not any(map(tagger.is_content, rest)):
                worse.update([shorter] * (weight > 2 * weights[shorter]))
            elif not tagger.is_participle([str(each) for each in parts], at):
                is_noun = "noun" in tagger.parts(word) and "adjective" not in tagger.parts(word)
                if not is_noun and weights[shorter] >= tuning.ALTERNATIVE * weight:
                    worse.add(longer)
    worse.update(_other_tenses(weights, tagger), placings(weights, tagger))
    worse.update(_passives(weights, tagger))
    return {each: weight for each, weight in weights.items() if each not in worse}


def is_undated(weights: Mapping[Template, float], tagger: Tagger) -> bool:
    """Whether writers have one verb often in the past and often in the present.

    Of values that follow one another, `plays for` and `played for` each claim what the record does
    not give.
    """
    tenses: dict[frozenset[str], Counter[_Tense]] = defaultdict(Counter)
    for each, weight in weights.items():
        if (found := _tensed(each, tagger)) and tagger.is_content(each.parts[0]):
            tenses[found[0]][found[1]] += round(weight)
    least = tuning.ALTERNATIVE * max(weights.values())
    return any(min(own[_PRESENT], own[_PAST]) >= least for own in tenses.values())


def _other_tenses(weights: Mapping[Template, float], tagger: Tagger) -> Iterator[Template]:
    """Those that a commoner rival has in another tense. The record does not tell when it held."""
    usual: dict[object, _Tense] = {}
    for each in sorted(weights, key=lambda t: -weights[t]):
        if (found := _tensed(each, tagger)) and usual.setdefault(*found) != found[1]:
            yield each


def _tensed(template: Template, tagger: Tagger) -> tuple[frozenset[str], _Tense] | None:
    """The stems and the tense of a wording that has one finite verb."""
    if not tagger.can_cut or template.category not in STANDALONE or template.claims:
        return None
    words = [part if isinstance(part, str) else "_" for part in _bare(template)]
    verbs = [word for at, word in enumerate(words) if tagger.is_finite(words, at)]
    content = filter(tagger.is_content, words)
    stems = frozenset(((v := tagger.lexeme(w, "verb")) and v.lemma) or w for w in content)
    if len(verbs) != 1 or not stems:
        return None
    helpers = tagger.words("auxiliaries") - tagger.words("copulas")
    is_past = "present" not in tagger.features(verbs[0], "verb")
    return stems, (is_past, sum(word in helpers for word in words))


def _passives(weights: Mapping[Template, float], tagger: Tagger) -> Iterator[Template]:
    """`was taught by X`, beside `taught X`: one is false, and an attribute names what is done."""
    for each, weight in weights.items():
        verb, *rest = each.parts
        if verb in tagger.words("copulas") and rest[2:] and rest[1] in tagger.words("agentive"):
            active = each._replace(parts=(rest[0], *rest[2:]))
            if weights.get(active, 0) >= tuning.ALTERNATIVE * weight:
                yield each


def _bare(template: Template) -> tuple[Part, ...]:
    return tuple(part for part in template.parts if part != GLUE)


def _shortenings(parts: tuple[Part, ...]) -> Iterator[tuple[int, str, tuple[Part, ...]]]:
    """Each word with its place, and what is left without any of that word."""
    for at, word in enumerate(parts):
        if isinstance(word, str):
            is_paired = not word.isalnum()
            rest = (p for n, p in enumerate(parts) if n != at and not (is_paired and p == word))
            yield at, word, tuple(rest)
