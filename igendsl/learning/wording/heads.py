"""Which noun phrases can say what a subject is. A text says that once, and with a noun."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from igendsl.learning import tuning
from igendsl.learning.wording.attachments import AFTER
from igendsl.learning.wording.attributes import COMMON, Attributes
from igendsl.learning.wording.cutting import NP, VP
from igendsl.learning.wording.marks import word_at
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Slot, Template, Use

ADJECTIVE = "adjective"
_HEAD, _INNER, _OBJECT = "head", "inner", "object"


def with_nouns(
    templates: Mapping[Template, list[Use]], attributes: Attributes, tagger: Tagger
) -> dict[Template, list[Use]]:
    """The templates, but for those that take for a noun a value which seldom is one.

    Where that value is an adjective, `is a Latvian poet` gives `is Latvian`.
    """
    places: dict[tuple[str, str], set[int]] = defaultdict(set)
    for template, uses in templates.items():
        own = {id(each.text) for each in uses if not each.is_reduced}
        for slot in template.slots:
            places[slot.tag, "any"] |= own
            places[slot.tag, _place(template, slot, tagger)] |= own

    def is_sound(template: Template, slot: Slot) -> bool:
        is_adjective, place = attributes.are(slot.tag, ADJECTIVE), _place(template, slot, tagger)
        if place != _HEAD:
            return not (is_adjective and place == _OBJECT)
        before = template.parts[template.parts.index(slot) - 1]
        is_apposed = tagger.is_content(before) and attributes.are(slot.tag, "name")
        least = tuning.SOMETIMES * len(places[slot.tag, "any"]) * (template.category == NP)
        is_usual = len(places[slot.tag, _HEAD]) >= max(least, len(places[slot.tag, _INNER]))
        return is_usual and not (is_adjective or is_apposed)

    kept: dict[Template, list[Use]] = defaultdict(list)
    for template, uses in templates.items():
        slots = template.slots
        if not tagger.can_cut or all(is_sound(template, slot) for slot in slots):
            kept[_with_article(template, templates, attributes, tagger)] += uses
        elif template.category == NP and template.parts[1:] == (slots[0],):
            bare = Template(VP, (min(tagger.words("singular_copulas")), slots[0]))
            kept[bare] += uses * attributes.are(slots[0].tag, ADJECTIVE)
    return {template: uses for template, uses in kept.items() if uses}


def _with_article(
    template: Template, known: Collection[Template], attributes: Attributes, tagger: Tagger
) -> Template:
    """`has a X` for `has X`, if writers have both: the article then depends on the noun."""
    *before, last = template.parts
    if not (tagger.can_cut and isinstance(last, Slot) and attributes.are(last.tag, COMMON)):
        return template
    fuller = template._replace(parts=(*before, min(tagger.words("indefinites")), last))
    return fuller if fuller in known and template.category != NP else template


def _place(template: Template, slot: Slot, tagger: Tagger) -> str:
    """Whether the slot is inside a phrase that opens with `a`, ends one, or is a verb's object."""
    parts = [part if isinstance(part, str) else "value" for part in template.parts]
    at = first = template.parts.index(slot)
    while first and (tagger.is_content(parts[first - 1])):
        first -= 1
    following = word_at(
        parts, at + 1 + (word_at(parts, at + 1) == GLUE and parts[at + 2 : at + 3] == ["-"])
    )
    is_last = following != "-" and (
        not tagger.is_content(following)
        or following in AFTER
        or tagger.is_participle(parts, at + 1)
    )
    if word_at(parts, first - 1) in tagger.words("indefinites"):
        return _HEAD if is_last else _INNER
    is_object = template.category == VP and at > first == 0 and tagger.is_finite(parts, at - 1)
    return _OBJECT if is_last and is_object else ""


def defining_tags(templates: Mapping[Template, Sequence[Use]]) -> list[str]:
    """The tags that writers put at or beside a flat record's noun, the first that it has."""
    counts: Counter[str] = Counter()
    for template, uses in templates.items():
        if template.category == NP and template.slots:
            own = sum(u.about.label is None and not u.is_reduced for u in uses)
            counts[template.slots[-1].tag] += own
    return [tag for tag, n in counts.most_common(2) if n > tuning.SELDOM * counts.total()]
