"""A yes or a no, said by the words of its attribute's name: `boatsAllowed` as `no boats`.

This needs no training texts, so it serves corpora too small to induce a dictionary from.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from igendsl.learning import tuning
from igendsl.learning.matching.drafts import Candidate, Draft, Target
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.verbalizing import FALSE, is_flag
from igendsl.learning.matching.words import keys_of
from igendsl.text.identifiers import attribute_words

_NEAR = 3
"""A negation, one word, and `with`."""


def negator_before(draft: Draft, index: int) -> int | None:
    """The place of a negation that reaches the word, within its clause."""
    words, language = draft.words, draft.language
    for before in range(index - 1, max(index - 1 - tuning.NEGATION_REACH, -1), -1):
        if language.is_negator(words.keys[before]):
            between = range(before + 1, index + 1)
            # A `with` ends the reach of `no lift`, and not that of `cannot live`.
            openers = language.clause_openers
            if words.keys[before] not in language.words("denials") and index - before <= _NEAR:
                openers -= language.words("comitatives")
            if all(words.is_run_on(i) and words.keys[i] not in openers for i in between):
                return before
            break
    return None


def by_attribute_words(draft: Draft, targets: Sequence[Target]) -> Iterator[Candidate]:
    """Where a flag's words stand: negated for a no, and not for a yes."""
    words, language = draft.words, draft.language
    for target in targets:
        if target.facts and is_flag(target.value):
            others = [t for t in draft.targets if t.facts and is_flag(t.value) and t is not target]
            own = _forms(target.facts[0].attribute, language)
            telling = own.difference(
                *(_forms(each.facts[0].attribute, language) for each in others)
            )
            stop = 0
            for index, key in enumerate(words.keys):
                if key in telling and index >= stop and not draft.taken[index]:
                    first, stop = _phrase(draft, index, own, target.facts[0].attribute)
                    if any(map(language.is_negator, words.keys[first:stop])) == (
                        target.folded in FALSE
                    ):
                        yield Candidate(first, stop, target, "alias")


@lru_cache(maxsize=1024)
def _forms(attribute: str, language: Language) -> frozenset[str]:
    """The content words of an attribute's name, in the singular and the plural."""
    keys = [key for key in keys_of(attribute_words(attribute)) if key not in language.small_words]
    if any(map(language.is_negator, keys)):
        return frozenset()
    stems = [key.removesuffix("s") for key in keys if len(key) > 2]
    plurals = [f"{stem[:-1]}ies" if stem.endswith("y") else f"{stem}s" for stem in stems]
    return frozenset(stems + plurals)


def _phrase(draft: Draft, index: int, own: frozenset[str], attribute: str) -> tuple[int, int]:
    """The name's words from here on, with their negation, and the rest of `boats are banned`."""
    words, language = draft.words, draft.language

    def goes_on(place: int) -> str:
        return words.keys[place] if words.is_run_on(place) else ""

    whole, stop = keys_of(attribute_words(attribute)), index + 1
    # A name may clip a word: `automatic shut-off` for `auto_shut_off`.
    if words.is_run_on(index) and index and words.keys[index - 1].startswith(tuple(own)):
        index -= 1
    negator = negator_before(draft, index)
    while goes_on(stop) in own or (goes_on(stop) == whole[-1] != words.keys[stop - 1]):
        stop += 1
    verb = stop
    while goes_on(verb) in language.auxiliaries or language.is_negator(goes_on(verb)):
        verb += 1
    if verb > stop and goes_on(verb) and goes_on(verb) not in language.small_words:
        is_subject = (
            negator is not None
            or not words.is_run_on(index)
            or words.keys[index - 1] in language.coordinators
        )
        if (
            is_subject
            or any(map(language.is_negator, words.keys[stop:verb]))
            or goes_on(verb) in own
        ):
            stop = verb + 1
    return index if negator is None else negator, stop
