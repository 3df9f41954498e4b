"""The values that a place takes, where an attribute has adjectives, plurals and other nouns.

`will be` suits `cloudy` and not `fog`, and `a` suits `new porch` and not `new windows`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from igendsl.language.syntax import key
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.marks import Mark, MarkedText, word_at
from igendsl.learning.wording.templates import GLUE

_COUNTED, _BARE = "a _", "for _"
_SORTS = ("adjective", "plural_noun", "mass_noun", "count_noun")


class ValueSorts:
    """Knows the values of each category that texts have in each demanding place."""

    def __init__(self, texts: Sequence[MarkedText], candidates: Candidates) -> None:
        self._tagger, self._attributes = candidates.tagger, candidates.attributes
        self._classes = candidates.evidence.usage.classes
        self._seen: dict[tuple[str, str], set[str]] = defaultdict(set)
        for sentence in (each for text in texts for each in text.sentences):
            for at, mark in enumerate(sentence):
                if isinstance(mark, Mark) and len(mark.tags) == 1:
                    place = self._place(sentence[:at], word_at(sentence, at + 1))
                    value = self._attributes.value_class(mark.tags[0])
                    self._seen[key(mark.tags[0].name), place].add(value)

    def narrowed(self, wording: Wording) -> Wording:
        """The wording, kept to the values seen in its places and to others of their sorts."""
        parts = ["", *(each for each in wording.template.parts if each != GLUE), ""]
        suited = []
        for slot, earlier in zip(wording.template.slots, wording.suited, strict=True):
            after = parts[(at := parts.index(slot)) + 1]
            place = self._place(parts[1:at], after if isinstance(after, str) else "")
            every, seen = frozenset(self._classes[slot.tag]), self._seen[slot.tag, place]
            sorts = set(map(self._sort, seen))
            values = (
                each
                for each in every - seen
                if each[0] == "=" and place not in ("", _BARE) and seen
            )
            bare = self._seen[slot.tag, _BARE] if place == _COUNTED else set()
            misfits = {each for each in values if self._sort(each) not in sorts or each in bare}
            suited.append((every if earlier is None else earlier) - misfits if misfits else earlier)
        return replace(wording, suited=tuple(suited))

    def _place(self, earlier: Sequence[object], after: str) -> str:
        """What a place demands by its neighbours, if anything."""
        words = self._tagger.words
        *others, before = (
            "",
            *(word_form(each) if isinstance(each, str) else "" for each in earlier),
        )
        if after in words("auxiliaries"):
            return f"_ {after}"
        if self._tagger.is_content(after) and not self._tagger.pack.is_finite_verb(after):
            return ""
        if before in words("copulas") | words("bare_auxiliaries"):
            return "be _" * words("clause_openers").isdisjoint(others[-2:])
        return (
            _BARE
            if before in words("prepositions")
            else _COUNTED * (before in words("indefinites"))
        )

    def _sort(self, value: str) -> str:
        text = value.removeprefix("=")
        return next((each for each in _SORTS if self._tagger.is_of_kind(text, each)), "")
