"""Grammatical number of areas.

The thesis has none, and notes the "A were elected" that follows (Varges 2003, 7.7.1.2). Marking
every phrase would halve what a small corpus teaches, so a phrase gets a number only where a word
agrees with it: a subject and its verb, or a list beside a noun, as in "the posts of A and B".
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from igendsl.learning.treebank.annotation import Span
from igendsl.learning.treebank.areas import Area
from igendsl.learning.treebank.merging import Filler
from igendsl.learning.treebank.trees import Word

Number = Literal["", "singular", "plural"]
FINITE = ("VBD", "VBZ", "VBP", "MD")


def is_clausal(label: str) -> bool:
    return label.startswith(("S", "V"))


def first_label(leaf: Filler | Word) -> str:
    """The part of speech that a word or filler starts with."""
    return leaf.first_label if isinstance(leaf, Filler) else leaf.label


def numbers(top: Area, entities: Container[str], listed: Container[str]) -> dict[Area, Number]:
    """The number of each area. `listed` are the attributes that the corpus shows as lists."""
    subjects = _subjects(top)
    counted = subjects | {span for span in _beside_nouns(top) if span.attribute in listed}
    found: dict[Area, Number] = {}

    def mark(area: Area, plural_subject: bool) -> None:
        after_plural = plural_subject
        for daughter in area.daughters:
            mark(daughter, after_plural and _is_finite(daughter))
            is_subject = daughter.leftmost.span in subjects and not is_clausal(daughter.label)
            after_plural |= is_subject and found[daughter] == "plural"
        found[area] = "plural" if plural_subject else own_number(area)

    def own_number(area: Area) -> Number:
        filler = area.leftmost
        is_entity = filler.span.attribute in entities
        if is_clausal(area.label) and area.daughters:
            return ""
        if area.coordinated or (not area.daughters and len(filler.spans) > 1):
            return "plural" if is_entity or filler.span in counted else ""
        if area.daughters:
            return found[area.daughters[0]]
        if filler.span in counted and not is_entity:
            return "singular"
        return "plural" if _ends_in_plural_noun(area) else ""

    mark(top, False)
    return found


def _is_finite(area: Area) -> bool:
    return is_clausal(area.label) and any(first_label(leaf) in FINITE for leaf in area.leaves())


def _subjects(top: Area) -> set[Span]:
    """The span that heads the longest phrase before each finite verb."""
    before_verb = {
        leaf.start
        for leaf, following in pairwise(_without_commas(top))
        if first_label(following) in FINITE
    }
    subjects: dict[int, Span] = {}
    for node in _outermost_first(top):
        if isinstance(node, Filler):
            end, head = node.start, node
        elif is_clausal(node.label):
            continue
        else:
            end, head = _without_commas(node)[-1].start, node.leftmost
        if end in before_verb:
            subjects.setdefault(end, head.span)
    return set(subjects.values())


def _without_commas(area: Area) -> list[Filler | Word]:
    return [leaf for leaf in area.leaves() if not (isinstance(leaf, Word) and leaf.text == ",")]


def _outermost_first(area: Area) -> Iterator[Area | Filler]:
    yield area
    for part in area.parts:
        if isinstance(part, Area):
            yield from _outermost_first(part)
        elif isinstance(part, Filler):
            yield part


def _beside_nouns(area: Area, noun_above: bool = False) -> Iterator[Span]:
    """The spans that share a noun phrase with a common noun of the template."""
    own = noun_above or _has_noun_within(area)
    for part in area.parts:
        if isinstance(part, Area):
            yield from _beside_nouns(part, own and not is_clausal(part.label))
        elif isinstance(part, Filler) and own:
            yield part.span


def _has_noun(parts: Sequence[Area | Filler | Word]) -> bool:
    return any(isinstance(part, Word) and part.label in ("NN", "NNS") for part in parts)


def _has_noun_within(area: Area) -> bool:
    """Nouns in a prepositional phrase or a clause agree with nothing outside it."""
    inner = (each for each in area.daughters if each.label.startswith("N"))
    return _has_noun(area.parts) or any(map(_has_noun_within, inner))


def _ends_in_plural_noun(area: Area) -> bool:
    nouns = [part.label for part in area.parts if _has_noun([part])]
    return area.label in ("NP", "PP") and nouns[-1:] == ["NNS"]
