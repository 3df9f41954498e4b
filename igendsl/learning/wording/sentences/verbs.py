"""Where a sentence has its verbs, by a wider test than the tagger's, which needs many uses."""

from __future__ import annotations

from collections.abc import Container

from igendsl.learning.wording.marks import POSSESSIVE, Mark, Sentence, word_at
from igendsl.learning.wording.sentences.forms import is_figure
from igendsl.learning.wording.tagging import Tagger


def verbs_in(sentence: Sentence, tagger: Tagger) -> list[int]:
    """The places of the words that the tagger takes for finite verbs, or that can be such verbs
    and stand after what can be their subject."""
    places = range(len(sentence))
    found = [at for at in places if tagger.is_finite(sentence, at) or _may_be(sentence, at, tagger)]
    return [at for at in found if not _is_noun(sentence, at, found, tagger)]


def _is_noun(sentence: Sentence, at: int, verbs: Container[int], tagger: Tagger) -> bool:
    """Whether it can be a noun, and is counted or ends its phrase: `nine saves`, `numbers rose`."""
    word, before = word_at(sentence, at), sentence[max(at - 2, 0) : at]
    if not before or "past" in tagger.features(word, "verb"):
        return False
    if word_at(sentence, at - 1)[:1].isdigit():
        return True
    is_counted = (is_figure(before[0]) and isinstance(before[-1], Mark)) or is_figure(before[-1])
    is_last = at + 1 in verbs or sentence[at + 1 : at + 2] in ([], [","])
    is_open = tagger.is_content(word) and "noun" in tagger.parts(word)
    return is_open and (is_counted or is_last)


def _may_be(sentence: Sentence, at: int, tagger: Tagger) -> bool:
    word, words, before = word_at(sentence, at), tagger.words, sentence[at - 1]
    if not (at and word.islower() and tagger.is_content(word) and tagger.pack.is_finite_verb(word)):
        return False
    features, after = tagger.features(word, "verb"), word_at(sentence, at + 1)
    is_noun = "noun" in tagger.parts(word) and "past" not in features
    if is_noun:
        has_object = bool(sentence[at + 1 :]) and after not in (",", ";", ":", *words("of_words"))
        opening = word_at(sentence, at - 2) if at > 1 else ""
        is_headed = before in words("determiners") or opening in words("indefinites")
        is_next = tagger.pack.is_finite_verb(after) and after in words("auxiliaries")
        if is_figure(before) or is_headed or is_next or not has_object:
            return False
        if not (isinstance(before, Mark) or word.endswith("s") or str(before).endswith("s")):
            return False
    if before in (",", *words("coordinators")):
        return at > 1 and not is_noun and not tagger.is_participle(sentence, at)
    is_subject = isinstance(before, Mark) or tagger.is_content(before) or before in ("%", ")")
    return (is_subject or before in words("subject_pronouns")) and before != POSSESSIVE
