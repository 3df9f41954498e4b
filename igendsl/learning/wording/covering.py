"""Wordings, and when one makes another needless."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from igendsl.learning import tuning
from igendsl.learning.conditions.tests import Test
from igendsl.learning.matching.sources import Source
from igendsl.learning.wording.attachments import fillers, is_place
from igendsl.learning.wording.attributes import SUPERLATIVE
from igendsl.learning.wording.cutting import CLAUSE, HAS, VP, S
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Mention, Template

STANDALONE = (VP, CLAUSE)
"""The categories that each make a sentence alone, and so are rivals."""


class OfKind(NamedTuple):
    """That a tag's value is, or is not, of one of the pack's kinds."""

    tag: str
    kind: str
    holds: bool = True


@dataclass(frozen=True, slots=True)
class Wording:
    """A template with its conditions, and the number of texts that have it.

    `suited` has the classes of value for each slot, if not any. Its one value must be `like` and
    `unlike` any patterns, and a tag may have to be `of_kind`. The subject must be of one of the
    `kinds`, if there are any, and of none of the `barred`. One that `is_verbatim` keeps its tense.
    """

    template: Template
    texts: int
    suited: tuple[frozenset[str] | None, ...]
    tests: tuple[Test, ...] = ()
    like: tuple[str, ...] = ()
    unlike: tuple[str, ...] = ()
    kinds: frozenset[str] = frozenset()
    barred: frozenset[str] = frozenset()
    is_preferred: bool = False
    is_verbatim: bool = False
    of_kind: OfKind | None = None


def is_as_wide(one: Wording, other: Wording) -> bool:
    """Whether the first suits all the subjects and patterns that the second does."""
    if (one.like and one.like != other.like) or (one.unlike and one.unlike != other.unlike):
        return False
    if other.kinds:
        return other.kinds <= one.kinds if one.kinds else other.kinds.isdisjoint(one.barred)
    return not one.kinds and one.barred <= other.barred


def places_in(template: Template) -> list[str]:
    return [word for word in template.words if is_place(word)]


def without_covered(
    wordings: Sequence[Wording], closed: Mapping[str, Collection[str]], tagger: Tagger
) -> list[Wording]:
    """The wordings, less each sentence that plainer ones can say with attached phrases.

    Such a sentence stays if it is common and has other words. The `closed` tags have few values,
    and each is a case of its own, whether it is printed or said in words.
    """
    attached: dict[str, set[Source]] = defaultdict(set)
    for each in wordings:
        if len(each.template.sources) == 1 and each.texts >= tuning.LEAST_RECURRENCE:
            for category in (rivalry(each.template), category_of(each.template, tagger)):
                attached[category].update(*_cases(each, closed))

    def plainness(wording: Wording) -> tuple[int, ...]:
        template = wording.template
        own = sum(tagger.is_content(w) and not is_place(w) for w in template.words)
        return len(template.sources), not places_in(template), -wording.texts, own

    cores: list[tuple[Wording, frozenset[Source]]] = []
    kept = []
    for each in sorted(wordings, key=plainness):
        cases = _cases(each, closed)
        if each.template.category != S or not all(
            any(_covers(core, own, each, case, attached) for core, own in cores) for case in cases
        ):
            kept.append(each)
            limits = zip(each.template.slots, each.suited, strict=True)
            if _sequels(each.template) and all(s.tag in closed for s, only in limits if only):
                cores += [(each, case) for case in cases]
    return kept


def _cases(wording: Wording, closed: Mapping[str, Collection[str]]) -> list[frozenset[Source]]:
    """What the wording says, once for each value of a closed tag that it can print."""
    printed = (
        [(tag, v) for v in closed.get(tag, ()) if suited is None or f"={v}" in suited]
        or [(tag, "")]
        for (tag, *_), suited in zip(wording.template.slots, wording.suited, strict=True)
    )
    claimed = {(each.tag, each.value) for each in wording.template.claims}
    return [frozenset({*each, *claimed}) for each in product(*printed)]


def _covers(
    core: Wording,
    own: frozenset[Source],
    other: Wording,
    wanted: frozenset[Source],
    attached: Mapping[str, set[Source]],
) -> bool:
    """Whether the core, which says `own`, can stand in where the other says what is `wanted`."""
    ours, theirs = core.template, other.template
    if not (own <= wanted and set(core.tests) <= set(other.tests)):
        return False
    if frozenset({SUPERLATIVE}) in other.suited or wanted.difference(
        own, *(attached.get(each, ()) for each in _sequels(ours))
    ):
        return False
    rest = iter(theirs.parts)
    if all(part in rest for part in ours.parts if not is_place(part)) and not places_in(theirs):
        return True
    is_rare = other.texts < max(tuning.LEAST_SUBJECTS, tuning.MINOR_CATEGORY * core.texts)
    is_other = own < wanted or set(ours.sources) != set(theirs.sources)
    return is_rare and is_other and (Mention() in ours.parts) == (Mention() in theirs.parts)


def _sequels(core: Template) -> list[str]:
    """The categories that can add to a sentence. A statement about a name may be followed up."""
    is_followed = core.category == S and Mention() in core.parts and "?" not in core.parts
    return [each for place in places_in(core) for each in fillers(place)] + [VP] * is_followed


def category_of(template: Template, tagger: Tagger) -> str:
    """What follows `has` is a HAS, so that one list can be made of several."""
    first, *rest = template.parts
    is_having = first in tagger.words("possession_verbs") and rest and tagger.opens_object(rest[0])
    return HAS if template.category == VP and is_having else template.category


def rivalry(template: Template) -> str:
    return VP if template.category in STANDALONE else template.category
