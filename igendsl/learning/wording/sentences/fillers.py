"""The words that writers put in a value's place: `the Greens` for Green, `a new porch`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.values import fold
from igendsl.learning import tuning
from igendsl.learning.wording.marks import Cue, Mark, MarkedText, Sentence, word_at
from igendsl.learning.wording.sentences.forms import EDGE, Forms, forms_of, is_reworded, tags_in
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.situations import within
from igendsl.learning.wording.sentences.splits import Splits
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, SUBJECT, Claim, Part, Slot

_OBJECT, _CLOSED = "after a preposition", "at a phrase's end"


class Filler(NamedTuple):
    """The parts that say a tag, and the value that they claim if they print none."""

    parts: tuple[Part, ...]
    claims: tuple[Claim, ...] = ()


class Fillers:
    """Knows each category's fillers by the words around them, and the rows that have each."""

    def __init__(self, texts: Sequence[MarkedText], splits: Splits, tagger: Tagger) -> None:
        self._splits, self._tagger = splits, tagger
        self._rows: dict[str, dict[tuple[str, str], dict[Filler, list[int]]]] = {
            tag: defaultdict(lambda: defaultdict(list)) for tag in splits.categories
        }
        for row, text in enumerate(texts):
            for sentence in text.sentences:
                for tag in tags_in(sentence) & self._rows.keys():
                    for filler, start, end in self._in_text(sentence, tag):
                        place = self._place(forms_of(sentence, tagger), start, end)
                        self._rows[tag][place][filler].append(row)

    def with_others(self, instances: Sequence[Instance]) -> list[Instance]:
        """The sentences, and each with the other fillers that recur in the places that it has."""
        found = {each.template: each for each in instances}
        for tag in sorted(self._rows):
            for instance in sorted(found.values(), key=lambda each: each.cost):
                for other in self._others(instance, tag) if tag in instance.tags else ():
                    found.setdefault(other.template, other)
        return list(found.values())

    def _in_text(self, sentence: Sentence, tag: str) -> Iterator[tuple[Filler, int, int]]:
        """The tag's mark, or its cues if they are together and akin to it; with any article."""
        tagger = self._tagger
        places = [at for at, token in enumerate(sentence) if tag in tags_in([token])]
        start, end, first = places[0], places[-1] + 1, sentence[places[0]]
        has_article = word_at(sentence, start - 1) in tagger.words("articles")
        article = forms_of(sentence[start - 1 : start], tagger) if has_article else ()
        words = [str(each) for each in sentence[start:end] if isinstance(each, Cue)]
        if isinstance(first, Mark) and not (is_reworded(first) or places[1:]):
            yield Filler((*article, Slot(tag))), start - has_article, end
        elif isinstance(first, Cue) and len(words) == end - start:
            value = fold(first.tag.facts[0].text)
            if any(tagger.is_named(word.lower(), value) or value in word.lower() for word in words):
                claims = (Claim(tag, SUBJECT, value),)
                yield Filler((*article, *words), claims), start - has_article, end

    def _place(self, forms: Forms, start: int, end: int) -> tuple[str, str]:
        words, padded = self._tagger.words, (EDGE, *forms, EDGE)
        before, after = padded[start], padded[end + 1]
        is_object = before in words("prepositions") - words("infinitive")
        is_closed = after in (EDGE, ".", ",") or after in words("prepositions")
        return _OBJECT if is_object else before, _CLOSED if is_closed and is_object else after

    def _others(self, instance: Instance, tag: str) -> Iterator[Instance]:
        template, number = instance.template, self._splits.categories[tag]
        parts, sides = template.parts, self._splits.all[number].sides
        claims = tuple(each for each in template.claims if each.tag == tag)
        # A place for a range takes no filler of a single value: `from Saturdays`.
        shaped = [
            np.isin(split.sides, [*allowed])
            for other, allowed in instance.limits.items()
            if other != number and (split := self._splits.all[other]).tags == {tag}
        ]
        for place, fillers in self._rows[tag].items():
            for start, end in self._spans(parts, place, [f for f in fillers if f.claims == claims]):
                for filler, rows in fillers.items():
                    if len(rows) >= tuning.LEAST_RECURRENCE and all(e[rows].any() for e in shaped):
                        kept = {*template.claims} - {*claims} | {*filler.claims}
                        new = (*parts[:start], *filler.parts, *parts[end:])
                        yield replace(
                            instance,
                            template=template._replace(parts=new, claims=tuple(sorted(kept))),
                            limits=within(
                                instance.limits, {number: frozenset(sides[rows].tolist())}
                            ),
                            doubt=instance.doubt + tuning.AN_EDIT,
                        )

    def _spans(
        self, parts: Sequence[Part], place: tuple[str, str], fillers: Sequence[Filler]
    ) -> Iterator[tuple[int, int]]:
        """Where one of the fillers stands whole in such a place."""
        for filler in fillers:
            for start in (at for at, part in enumerate(parts) if part == filler.parts[0]):
                end = start + len(filler.parts)
                if tuple(parts[start:end]) == filler.parts and parts[start - 1] != GLUE:
                    before, after = (
                        forms_of(e, self._tagger) for e in (parts[:start], parts[end:])
                    )
                    has_article = not self._tagger.words("articles").isdisjoint(before[-1:])
                    own = self._place((*before, *after), len(before), len(before))
                    if own == place and not has_article:
                        yield start, end
