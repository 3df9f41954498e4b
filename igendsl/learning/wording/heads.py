"""Which noun phrases can say what a subject is. A text says that once, and with a noun."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from igendsl.learning import tuning
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.cutting import NP, VP
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Slot, Template, Use

ADJECTIVE = "adjective"


def with_nouns(
    templates: Mapping[Template, list[Use]], attributes: Attributes, tagger: Tagger
) -> dict[Template, list[Use]]:
    """The templates, but for the noun phrases that end in a value which is seldom their noun.

    Where that value is an adjective, `is a Latvian poet` gives `is Latvian`.
    """
    texts: dict[tuple[str, str], set[int]] = defaultdict(set)
    for template, uses in templates.items():
        own = {id(each.text) for each in uses if not each.is_reduced}
        for slot in template.slots:
            texts[slot.tag, "any"] |= own
            if template.category == NP and _is_plain(template, tagger):
                texts[slot.tag, "last" if slot == template.parts[-1] else "inner"] |= own

    def is_noun(tag: str) -> bool:
        least = max(len(texts[tag, "inner"]), tuning.SOMETIMES * len(texts[tag, "any"]))
        return len(texts[tag, "last"]) >= least and not attributes.are(tag, ADJECTIVE)

    kept: dict[Template, list[Use]] = defaultdict(list)
    for template, uses in templates.items():
        last = template.parts[-1]
        is_headed = template.category == NP and _is_plain(template, tagger)
        if not is_headed and isinstance(last, Slot) and attributes.are(last.tag, ADJECTIVE):
            before = template.parts[-2] if template.parts[1:] else ""
            if not (
                before in tagger.words("indefinites") or tagger.is_finite([str(before)], 0)
            ) or before in tagger.words("copulas"):
                kept[template] += uses
        elif not (is_headed and isinstance(last, Slot)) or is_noun(last.tag):
            kept[template] += uses
        elif len(template.parts) == 2 and attributes.are(last.tag, ADJECTIVE):
            kept[Template(VP, (min(tagger.words("singular_copulas")), last))] += uses
    return dict(kept)


def _is_plain(template: Template, tagger: Tagger) -> bool:
    return tagger.words("prepositions").isdisjoint(template.words)


def defining_tags(templates: Mapping[Template, Sequence[Use]]) -> list[str]:
    """The tags that writers put at or beside a flat record's noun, the first that it has."""
    counts: Counter[str] = Counter()
    for template, uses in templates.items():
        if template.category == NP and template.slots:
            own = sum(u.about.label is None and not u.is_reduced for u in uses)
            counts[template.slots[-1].tag] += own
    return [tag for tag, n in counts.most_common(2) if n > tuning.SELDOM * counts.total()]
