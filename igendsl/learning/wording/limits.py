"""For which values a template's slot holds: which kinds or categories, and one or several."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from igendsl.learning.wording.attributes import MANY, Attributes
from igendsl.learning.wording.cutting import AGAIN, CLAUSE, NP
from igendsl.learning.wording.lexicon import is_content
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.templates import Evidence, Part, Slot, Template
from igendsl.learning.wording.usage import Usage

ONE, PLURAL = "one", "plural"
"""One value; and one value that is a plural noun."""

_NEARLY_ALL = 0.75
_AVOIDED = 0.3
_LEAST_EXPECTED = 3


@dataclass(frozen=True, slots=True)
class Limits:
    """The classes of value that a slot takes (None for any), their number, and patterns to fit."""

    classes: frozenset[str] | None = None
    number: str | None = None
    like: tuple[str, ...] = ()

    def overlap(self, other: Limits) -> bool:
        return not (self.classes and other.classes and (self.classes & other.classes) <= {MANY})

    def allow(self, value_class: str) -> bool:
        if value_class == MANY:
            return self.number not in (ONE, PLURAL) and (
                self.classes is None or MANY in self.classes
            )
        return self.number != MANY and (self.classes is None or value_class in self.classes)


def learn_limits(
    template: Template,
    evidence: Evidence,
    classes: Mapping[str, Counter[str]],
    attributes: Attributes,
    usage: Usage,
) -> Iterator[Limits]:
    """The limits on each slot. `classes` counts the classes of each tag's values everywhere."""
    for slot, seen in zip(template.slots, evidence.classes, strict=True):
        everywhere = classes[slot.tag]
        taken = _taken(template, slot, seen, everywhere, slot.tag in attributes.categorical)
        after = template.parts[template.parts.index(slot) + 1 :][:1]
        is_modifier = any(isinstance(part, Slot) or is_content(part) for part in after)
        if slot.tag in attributes.categorical and not (slot.value or is_modifier):
            bound = {c for c in everywhere if c[0] == "=" and usage.needs_noun(slot.tag, c[1:])}
            taken = (frozenset(everywhere) if taken is None else taken) - bound if bound else taken
        number = _number(template, slot, seen)
        if taken == frozenset({MANY}) and seen[MANY]:
            taken, number = None, MANY
        elif len(template.slots) == 1 and number is None and _are_plural(evidence.last_values):
            number = PLURAL
        yield Limits(taken, number)


def _are_plural(values: Sequence[str]) -> bool:
    """Whether a slot's values are nearly all plural names, as after `is inhabited by`."""
    distinct = set(values)
    plural = [value for value in distinct if value.endswith(("s", " people")) and "," not in value]
    return len(plural) >= max(3, _NEARLY_ALL * len(distinct))


def _taken(
    template: Template,
    slot: Slot,
    seen: Counter[str],
    everywhere: Counter[str],
    is_categorical: bool,
) -> frozenset[str] | None:
    """A class is ruled out if writers avoided it here, or if English rules it out."""
    if slot.value:
        return frozenset({f"={slot.value}"})
    place = template.parts.index(slot)
    if place and template.parts[place - 1] == "on" and seen["day"] > seen.total() / 2:
        return frozenset({"day"})
    if (
        place == 1
        and template.parts[0] in ("has", "had")
        and _is_counted(template.parts[place + 1 :])
    ):
        return frozenset({"number", "year"})
    share = seen.total() / everywhere.total()
    is_open = not is_categorical or 2 * len(seen) > len(everywhere)
    taken = {
        each
        for each, count in everywhere.items()
        if seen[each] >= _AVOIDED * share * count
        or (is_open and share * count < _LEAST_EXPECTED)
        or each == MANY
    }
    if place and template.parts[place - 1] == "in":
        taken.discard("day")
        if seen["year"] + seen["month"] > seen.total() / 2:
            return frozenset(taken | {"year"})
    return None if taken == set(everywhere) else frozenset(taken)


def _is_counted(following: Sequence[Part]) -> bool:
    """Whether a slot with these parts after it stands where a number does: `$rooms "rooms"`."""
    word = following[0] if len(following) == 1 else ""
    return isinstance(word, str) and is_content(word) and word.endswith(("s", "children", "people"))


def _number(template: Template, slot: Slot, seen: Counter[str]) -> str | None:
    """Whether the template's verb or noun asks for one value, or for several."""
    if slot.value:
        return None
    is_clause = template.category in (CLAUSE, AGAIN)
    place = template.parts.index(slot)
    before = template.parts[place - 1] if place else ""
    after = template.parts[place + 1] if place + 1 < len(template.parts) else ""
    is_list = seen[MANY] >= 0.8 * seen.total()
    if is_clause and before in ("are", "were"):
        return MANY
    if is_clause and after in ("are", "were"):
        return PLURAL if {"a", "one"}.intersection(template.parts) else None
    if before == ",":
        return ONE
    if is_clause and (not place or before in ("is", "was") or after in ("is", "was")):
        return ONE
    if is_content(before) and str(before).endswith("s") and place > 1 and is_list:
        return MANY
    is_modifier = isinstance(after, Slot) or after in (POSSESSIVE, ",")
    is_apposed = is_content(before) and place > 1 and template.parts[place - 2] in ("a", "the")
    return (
        ONE
        if seen[MANY] < seen.total() / 4 and (is_modifier or is_apposed) and template.category != NP
        else None
    )
