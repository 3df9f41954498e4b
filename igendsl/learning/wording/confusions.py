"""Wordings that would be true of another attribute, or of only some subjects."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.attributes import Attributes, name_words
from igendsl.learning.wording.marks import Mark, MarkedText, Token, only_subject
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Slot, Template


def _is_count(token: Token) -> bool:
    return isinstance(token, Mark) and all(each.text.isdecimal() for each in token.facts)


class Confusions:
    """Knows which words the texts about flat records have with each tag."""

    def __init__(self, texts: Sequence[MarkedText], attributes: Attributes, tagger: Tagger) -> None:
        self._attributes, self._tagger = attributes, tagger
        self._alone: dict[str, Counter[str]] = defaultdict(Counter)
        self._counting: dict[str, set[Subject]] = defaultdict(set)
        names = {tag: set(name_words(name)) for tag, name in attributes.spelling.items()}
        self._plainer = {
            tag: [other for other, shorter in names.items() if shorter < own]
            for tag, own in names.items()
        }
        for text in filter(only_subject, texts if tagger.can_cut else ()):
            for sentence in text.sentences:
                marks = [token for token in sentence if isinstance(token, Mark)]
                tags = {key(tag.name) for mark in marks for tag in mark.tags}
                words = {tagger.stem(token) for token in sentence if isinstance(token, str)}
                for tag in tags:
                    if not any(tag in self._plainer[other] for other in tags):
                        self._alone[tag].update(words | {""})
                for mark, word in pairwise(sentence):
                    for each in mark.tags if isinstance(mark, Mark) else ():
                        noun = (
                            tagger.stem(word) if isinstance(word, str) and _is_count(mark) else ""
                        )
                        if tagger.is_named(noun, each.name):
                            self._counting[key(each.name)].add(text.subject)

    def word(self, template: Template) -> str:
        """The tag or the word that misleads; nothing if none does."""
        if not self._alone:
            return ""
        tests = self._unmarked, self._narrower, self._undirected, self._listed_ends
        return next(filter(None, (test(template) for test in tests)), "")

    def _unmarked(self, template: Template) -> str:
        """A `price_last_year` said without the `price`, in words that would do for that."""
        said = dict(template.sources)
        words = [self._tagger.stem(word) for word in template.words if word[:1].isalpha()]
        for tag in (slot.tag for slot in template.slots):
            for other in (each for each in self._plainer[tag] if each not in said):
                if self._alone[other] and not any(self._marks(w, tag, other) for w in words):
                    return tag
        return ""

    def _marks(self, word: str, tag: str, other: str) -> bool:
        """Whether the word is in the tag's name alone, or is far likelier with that tag."""
        tagger, spelling = self._tagger, self._attributes.spelling
        if any(tagger.is_named(word, name) for name in spelling.values()):
            return tagger.is_named(word, spelling[tag]) and not tagger.is_named(
                word, spelling[other]
            )
        ours, theirs = self._alone[tag], self._alone[other]
        is_likelier = ours[word] * theirs[""] > tuning.KIND_LIFT * theirs[word] * ours[""]
        return is_likelier and tagger.is_content(word)

    def _narrower(self, template: Template) -> str:
        """`novels` after a count of `books`, where several writers have the attribute's noun."""
        tagger, parts = self._tagger, [part for part in template.parts if part != GLUE]
        for slot, word in pairwise(parts):
            if isinstance(slot, Slot) and isinstance(word, str) and not template.claims:
                name = self._attributes.spelling[slot.tag]
                is_noun = "plural" in tagger.features(word, "noun") and not tagger.is_unit(word)
                is_rival = len(self._counting[slot.tag]) >= tuning.LEAST_SUBJECTS
                if is_noun and is_rival and not tagger.is_named(tagger.stem(word), name):
                    return word
        return ""

    def _undirected(self, template: Template) -> str:
        """`has 3 points`, for a change that may go either way."""
        verb, slot, *_ = *template.parts, ""
        if verb not in self._tagger.words("possession_verbs") or not isinstance(slot, Slot):
            return ""
        name, values = self._attributes.spelling[slot.tag], self._attributes.values[slot.tag]
        is_signed = any(each.startswith("-") for each in values)
        is_named = all(word in template.words for word in name_words(name))
        return str(verb) if is_signed and not is_named else ""

    def _listed_ends(self, template: Template) -> str:
        """The `and` of `on 3 and 4 May`, which suits no longer span."""
        words, parts = self._tagger.words, template.parts
        for at, joint in enumerate(parts[1:-1], 1):
            ends = [each for each in parts[at - 1 : at + 2 : 2] if isinstance(each, Slot)]
            are_days = [self._attributes.has_days(each.tag) for each in ends] == [True, True]
            if (
                are_days
                and joint in words("coordinators")
                and words("pair_openers").isdisjoint(parts[:at])
            ):
                return str(joint)
        return ""
