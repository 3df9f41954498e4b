"""Where texts call their subject by a noun, as in `the trail` or `the company`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from igendsl.learning import tuning
from igendsl.learning.matching.by_name import flat_facts
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence, only_subject, word_at
from igendsl.learning.wording.tagging import Tagger

Predication = tuple[str, str]
"""A verb, and the first tag that is printed after it."""

Values = set[tuple[str, str]]
"""A record's attributes, each with its value."""


def mark_descriptions(texts: Sequence[MarkedText], tagger: Tagger) -> Counter[str]:
    """Mark `the trail` as a mention of a flat record's subject, and count those that suit any."""
    named = [
        (text, root) for text in texts if (root := only_subject(text)) and text.pool.name(root)
    ]
    nouns = tagger.kinds | _stand_ins([text for text, _ in named], tagger)
    found: dict[str, list[Values]] = defaultdict(list)
    values = [{(f.attribute, f.text) for f in flat_facts(text.record)} for text, _ in named]
    for (text, root), own in zip(named, values, strict=True):
        for sentence, starts in zip(text.sentences, text.starts, strict=True):
            for place in reversed(list(_subjects(sentence, tagger))):
                if (noun := word_at(sentence, place + 1)) in nouns:
                    sentence[place : place + 2] = [Mark(noun, "pronoun", root, ())]
                    del starts[place + 1]
                    found[f"{tagger.pack.articles['definite']} {noun}"].append(own)
    return Counter({words: len(uses) for words, uses in found.items() if _suits_all(uses, values)})


def _suits_all(uses: Sequence[Values], every: Sequence[Values]) -> bool:
    """Whether the uses keep to no one value beyond luck, as `the change` keeps to variations."""
    shares = (sum(each in own for own in every) / len(every) for each in set.intersection(*uses))
    return all(share ** len(uses) > tuning.BOUND_DESCRIPTION for share in shares)


def _subjects(sentence: Sentence, tagger: Tagger) -> Iterator[int]:
    """The places where a clause opens with `the` and one word."""
    for place in range(len(sentence) - 2):
        if word_at(sentence, place) in tagger.words("demonstratives"):
            opens = not place or word_at(sentence, place - 1) in tagger.words("list_joints")
            has_aside = not place and word_at(sentence, 2) == ","
            if opens and (has_aside or tagger.is_finite(sentence, place + 2)):
                yield place


def _stand_ins(texts: Sequence[MarkedText], tagger: Tagger) -> set[str]:
    """The nouns of which the texts mostly say what they also say of the name.

    A plural will not do: `the hosts` is a part that the subject plays in some records only.
    """
    of_name: set[Predication] = set()
    of_nouns: dict[str, list[Predication]] = defaultdict(list)
    for sentence in (each for text in texts if tagger.can_cut for each in text.sentences):
        if isinstance(first := sentence[0], Mark) and first.entity is not None:
            of_name.update(_predications(sentence, 1, tagger))
        for place in _subjects(sentence, tagger):
            said = _predications(sentence, place + 2, tagger)
            of_nouns[word_at(sentence, place + 1)] += list(said)[:1]
    return {
        noun
        for noun, said in of_nouns.items()
        if tagger.is_singular(noun) and not any(tagger.is_named(noun, tag) for _, tag in said)
        for shared in [sum(each in of_name for each in said)]
        if shared >= max(tuning.LEAST_SUBJECTS, tuning.MOSTLY * len(said))
        # A team and its keeper both make saves, so one fact does not show that they are the same.
        if len({tag for _, tag in said}) > 1 or not tagger.is_of_kind(noun, "person_noun")
    }


def _predications(sentence: Sentence, start: int, tagger: Tagger) -> Iterator[Predication]:
    verb = ""
    for at, token in enumerate(sentence[start:], start):
        if tagger.is_finite(sentence, at):
            verb = str(token)
        elif verb and isinstance(token, Mark) and token.tags:
            yield verb, token.tags[0].name
            verb = ""
