"""Words that a reader would take for another attribute's."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from igendsl.learning.matching.sources import Source
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import STANDALONE
from igendsl.learning.wording.cutting import VP
from igendsl.learning.wording.templates import Template


class Borrowing:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._attributes, self._tagger = candidates.attributes, candidates.tagger

    def phrases(self) -> set[Template]:
        """The verb phrases whose words more often say another attribute of a flat record.

        A reader takes `attended X` for a school, even if some writers had it for a workplace. Of
        two attributes that share the words, one that is more often said by its name gives them up.
        """
        alike: dict[tuple[str, ...], list[Template]] = defaultdict(list)
        for each, (use, *_) in self._candidates.templates.items():
            if each.category == VP and len(each.sources) == len(each.slots) == 1:
                is_text = self._attributes.value_class(use.tags[0]) not in ("time", "number")
                if is_text and use.about.label is None:
                    alike[tuple(each.words)].append(each)
        return {
            each
            for group in alike.values()
            for each in group
            for owner in [max(group, key=self._candidates.weight)]
            if (
                2 * self._candidates.weight(each) < self._candidates.weight(owner)
                and (self._candidates.is_named(owner) or not self._candidates.is_named(each))
            )
            or self._is_second_best(each, group)
            or self._names_another(each)
            if any(map(self._tagger.is_content, each.words))
        }

    def _names_another(self, template: Template) -> bool:
        """Whether its verb is another attribute's whole name, and merely akin to its own."""
        spelling, tag = self._attributes.spelling, template.slots[0].tag
        own = name_words(spelling[tag])
        past = (w for w in template.words if "past" in self._tagger.features(w, "verb"))
        verbs = (self._tagger.verb(word) for word in past if word not in own)
        return any(
            verb.lemma in spelling and verb.lemma not in own
            for verb in verbs
            if verb and self._tagger.is_named(verb.lemma, spelling[tag])
        )

    def _is_second_best(self, template: Template, alike: Sequence[Template]) -> bool:
        tag, weight = template.sources[0], self._candidates.weight(template)
        is_shared = any(
            t.sources[0] != tag and 2 * self._candidates.weight(t) >= weight for t in alike
        )
        return is_shared and not self._candidates.is_named(template) and weight < self._by_name[tag]

    @cached_property
    def _by_name(self) -> Counter[Source]:
        """The weight of the commonest wording of each fact that has only its attribute's words."""
        found = Counter[Source]()
        for each in self._candidates.templates:
            is_single = len(each.sources) == len(each.slots) == 1
            if (
                is_single
                and each.category in STANDALONE
                and self._candidates.evidence.is_literal(each)
            ):
                found[each.sources[0]] = max(
                    found[each.sources[0]], round(self._candidates.weight(each))
                )
        return found
