"""The values that a place takes, where an attribute has adjectives, plurals and other nouns.

`will be` suits `cloudy` and not `fog`, and `a` suits `new porch` and not `new windows`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.marks import Mark, MarkedText, word_at
from igendsl.learning.wording.templates import GLUE, Slot, Template

_COUNTED, _BARE = "a _", "for _"
_SORTS = ("adjective", "plural_noun", "mass_noun", "count_noun")


class ValueSorts:
    """Knows the values of each category that texts have in each demanding place, and in all."""

    def __init__(self, texts: Sequence[MarkedText], candidates: Candidates) -> None:
        self._tagger, self._attributes = candidates.tagger, candidates.attributes
        self._templates = candidates.templates
        self._classes = candidates.evidence.usage.classes
        self._seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for sentence in (each for text in texts for each in text.sentences):
            for at, mark in enumerate(sentence):
                if isinstance(mark, Mark) and len(mark.tags) == 1:
                    place = self._place(sentence[:at], word_at(sentence, at + 1))
                    value = self._attributes.value_class(mark.tags[0])
                    for each in {place, ""}:
                        self._seen[key(mark.tags[0].name), each][value] += 1

    def narrowed(self, wording: Wording) -> Wording:
        """The wording, kept from the values that are missing from its places."""
        parts = [*(each for each in wording.template.parts if each != GLUE), ""]
        suited = []
        for slot, earlier in zip(wording.template.slots, wording.suited, strict=True):
            after = parts[(at := parts.index(slot)) + 1]
            place = self._place(parts[:at], after if isinstance(after, str) else "")
            every = frozenset(self._classes[slot.tag])
            misfits = {each for each in every if place and self._is_misfit(slot.tag, place, each)}
            misfits |= self._others(wording.template, slot)
            suited.append((every if earlier is None else earlier) - misfits if misfits else earlier)
        return replace(wording, suited=tuple(suited))

    def _others(self, template: Template, slot: Slot) -> set[str]:
        """The rest of a category, if a phrase's texts all have one value, and not by luck."""
        place, uses = template.slots.index(slot), self._templates.get(template, ())
        own = {self._attributes.value_class(each.tags[place]) for each in uses}
        printed = self._seen[slot.tag, ""]
        if len(own) != 1 or (value := min(own))[0] != "=":
            return set()
        luck = (printed[value] / max(printed.total(), 1)) ** (len(uses) - 1)
        return {*self._classes[slot.tag]} - own if luck < tuning.CHANCE else set()

    def _is_misfit(self, tag: str, place: str, value: str) -> bool:
        """Whether a value was never there, though it was due, or nor was any of its sort."""
        seen, printed = self._seen[tag, place], self._seen[tag, ""]
        if value[0] != "=" or value in seen or not seen:
            return False
        if place == _BARE:
            return value in self._seen[tag, _COUNTED]
        is_due = printed[value] * seen.total() >= tuning.LEAST_MEETINGS * printed.total()
        return is_due or not printed[value] or self._sort(value) not in map(self._sort, seen)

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
        if before in words("prepositions"):
            return _BARE
        return _COUNTED * (before in words("indefinites"))

    def _sort(self, value: str) -> str:
        text = value.removeprefix("=")
        return next((each for each in _SORTS if self._tagger.is_of_kind(text, each)), "")
