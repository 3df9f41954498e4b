"""Wordings, and when one makes another needless."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class Wording:
    """A template with its conditions, and the number of texts that have it.

    `suited` has the classes of value for each slot, if not any. Its one value must be `like` and
    `unlike` any patterns. The subject must be of one of the `kinds`, if there are any, and of
    none of the `barred`.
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
    wordings: Sequence[Wording], sole: Container[str], tagger: Tagger
) -> list[Wording]:
    """The wordings, less each sentence that a shorter one can say with attached phrases.

    Such a sentence stays if it is common and has other words. The `sole` tags have but one value,
    so that to say it is to print it.
    """
    attached: dict[str, set[Source]] = defaultdict(set)
    for each in wordings:
        if len(each.template.sources) == 1 and each.texts >= tuning.LEAST_RECURRENCE:
            for category in (rivalry(each.template), category_of(each.template, tagger)):
                attached[category].update(each.template.sources)
    cores: list[Wording] = []
    kept = []
    for each in sorted(
        wordings, key=lambda w: (len(w.template.sources), not places_in(w.template), -w.texts)
    ):
        if each.template.category != S or not any(
            _covers(core, each, attached, sole) for core in cores
        ):
            kept.append(each)
            cores += [each] * bool(places_in(each.template) and not any(each.suited))
    return kept


def _covers(
    core: Wording, other: Wording, attached: Mapping[str, set[Source]], sole: Container[str]
) -> bool:
    ours, theirs = core.template, other.template
    own, wanted = (
        {(tag, value * (tag not in sole)) for tag, value in each.sources} for each in (ours, theirs)
    )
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
    is_followed = Mention() in core.parts and "?" not in core.parts
    return [each for place in places_in(core) for each in fillers(place)] + [VP] * is_followed


def category_of(template: Template, tagger: Tagger) -> str:
    """What follows `has` is a HAS, so that one list can be made of several."""
    first, *rest = template.parts
    is_having = first in tagger.words("possession_verbs") and rest and tagger.opens_object(rest[0])
    return HAS if template.category == VP and is_having else template.category


def rivalry(template: Template) -> str:
    return VP if template.category in STANDALONE else template.category
