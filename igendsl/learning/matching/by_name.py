"""Facts that a text says beside a word of their attribute's name, in a language with no tagger.

`sans piscine` says `piscine: non`, and `une étoile` says `etoiles: 1`. A hundred texts are too few
for statistics to find that, and a word that is tied to no fact would be said of any record.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from igendsl.knowledge.frames import Fact, Record
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.matching.verbalizing import is_flag
from igendsl.learning.matching.words import keys_of
from igendsl.packs import Pack
from igendsl.text.identifiers import attribute_words
from igendsl.text.tokens import Token, tokenize

_STEM, _ENDING = 4, 2
"""The letters that two forms of a word share at least, and those in which either may differ."""


@cache
def name_keys(attribute: str) -> tuple[str, ...]:
    """The keys of the words in an attribute's name that are long enough to tell it by."""
    return tuple(key for key in keys_of(attribute_words(attribute)) if len(key) >= _STEM)


@cache
def is_named(word: str, attribute: str) -> bool:
    """Whether the word is a form of one in the attribute's name, or a compound that has one."""
    return any(_is_akin(key, own) for key in keys_of(word) for own in name_keys(attribute))


def _is_akin(word: str, own: str) -> bool:
    shared = max(_STEM, len(word) - _ENDING, len(own) - _ENDING)
    is_compound = len(own) > _STEM + 1 and len(word) >= len(own) + _STEM and own in word
    return is_compound or word[:shared] == own[:shared]


def flat_facts(record: Record) -> list[Fact]:
    """The plain values of a record that has one subject, but for those in lists."""
    if len(record.roots) != 1 or record.roots[0].label is not None:
        return []
    single = (facts[0] for facts in record.roots[0].facts.values() if len(facts) == 1)
    return [fact for fact in single if not fact.is_structure]


def is_answer(fact: Fact, pack: Pack) -> bool:
    """Whether the value is a yes or a no, in English or in the pack's language."""
    return is_flag(fact.text) or fact.text.casefold() in pack.word_class("answers")


def with_named_facts(text: MatchedText, pack: Pack) -> MatchedText:
    """The text with a match for each word that names a yes or no, and for `one` before its noun."""
    facts = [] if pack.word_class("cut_at") else flat_facts(text.record)
    if not facts:
        return text
    flags = [fact for fact in facts if is_answer(fact, pack)]
    words = tokenize(text.text)
    found = [*_flags(words, flags, facts, pack), *_ones(words, facts, pack)]
    again = {*flags, *(fact for match in found for fact in match.facts)}
    kept = [each for each in text.matches if not (each.facts and again.issuperset(each.facts))]
    kept += [m for m in found if not any(k.start < m.end and m.start < k.end for k in kept)]
    return replace(text, matches=tuple(sorted(kept, key=lambda match: match.start)))


def _flags(
    words: Sequence[Token], flags: Sequence[Fact], facts: Sequence[Fact], pack: Pack
) -> Iterator[Match]:
    for word in words if flags else ():
        named = [fact for fact in facts if is_named(word.text, fact.attribute)]
        is_small = word.text.lower() in pack.word_class("function_words")
        if len(named) == 1 and named[0] in flags and not is_small:
            yield Match(word.start, word.end, (named[0],), None, "alias")


def _ones(words: Sequence[Token], facts: Sequence[Fact], pack: Pack) -> Iterator[Match]:
    for fact in (each for each in facts if each.text == "1"):
        for word, noun in pairwise(words):
            if word.text.lower() in pack.word_class("ones") and is_named(noun.text, fact.attribute):
                yield Match(word.start, word.end, (fact,), None, "format")


def own_cues(
    text: MatchedText, cues: Sequence[tuple[Token, Fact]], pack: Pack
) -> list[tuple[Token, Fact]]:
    """The cues, less those that stand apart from the words that name their fact.

    A clause that names a yes or no has no cue for any other: its negation is its own.
    """
    flags = [] if pack.word_class("cut_at") else flat_facts(text.record)
    flags = [fact for fact in flags if is_answer(fact, pack)]
    if not flags:
        return list(cues)
    joints = pack.word_class("coordinators") | set(",;:.!?()")
    ends = [word.start for word in tokenize(text.text) if word.text.lower() in joints]

    def clause(offset: int) -> int:
        return sum(end < offset for end in ends)

    named = {(f, clause(m.start)) for m in text.matches for f in m.facts if f in flags}
    return [
        (word, fact)
        for word, fact in cues
        for at in [clause(word.start)]
        if (fact, at) in named or not any(fact is other or at == its for other, its in named)
    ]
