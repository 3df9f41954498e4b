"""Wordings, and when one makes another needless."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from igendsl.learning import tuning
from igendsl.learning.conditions.tests import Test
from igendsl.learning.matching.cues import Source
from igendsl.learning.wording.attachments import PLACES
from igendsl.learning.wording.cutting import CLAUSE, VP, S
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
    return [word for word in template.words if word.startswith(PLACES)]


def without_covered(wordings: Sequence[Wording]) -> list[Wording]:
    """The wordings, less each rare sentence that a shorter one can say with attached phrases."""
    attached: dict[str, set[Source]] = defaultdict(set)
    for each in wordings:
        if len(each.template.sources) == 1 and each.texts >= tuning.LEAST_RECURRENCE:
            attached[rivalry(each.template)].update(each.template.sources)
    cores: list[tuple[Template, int]] = []
    kept = []
    for each in sorted(wordings, key=lambda each: len(each.template.sources)):
        template, own = each.template, set(each.template.sources)
        if template.category != S or not any(
            set(core.sources) < own
            and each.texts < max(tuning.LEAST_SUBJECTS, tuning.MINOR_CATEGORY * texts)
            and (Mention() in core.parts) == (Mention() in template.parts)
            and not own.difference(core.sources, *(attached[p] for p in _sequels(core)))
            for core, texts in cores
        ):
            kept.append(each)
            cores += [(template, each.texts)] * bool(places_in(template) and not any(each.suited))
    return kept


def _sequels(core: Template) -> list[str]:
    """The categories that can add to a sentence. A statement about a name may be followed up."""
    return places_in(core) + [VP] * (Mention() in core.parts and "?" not in core.parts)


def rivalry(template: Template) -> str:
    return VP if template.category in STANDALONE else template.category
