"""A state that an event implies, which the event's own words can say too.

`retired in 1971` leaves nothing for `is retired` to add, and `died in Bath` none for `is deceased`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.covering import OfKind, Wording
from igendsl.learning.wording.cutting import VP
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import SUBJECT, Claim, Slot

_DEAD = "dead"


def with_states(
    single: Sequence[Wording], attributes: Attributes, tagger: Tagger
) -> Iterator[Wording]:
    """For each verb phrase that implies a state, a preferred twin that says the state too."""
    phrases = [w for w in single if w.template.category == VP and not w.template.claims]
    states = dict.fromkeys(
        slot.tag
        for verb, slot, *rest in (w.template.parts for w in phrases)
        if verb in tagger.words("copulas") and isinstance(slot, Slot) and not rest
    )
    for each, tag in ((each, tag) for each in phrases for tag in states):
        verb, values = str(each.template.parts[0]), attributes.values[tag]
        if verb in values and attributes.is_public(verb):
            template = each.template._replace(claims=(Claim(tag, SUBJECT, verb),))
            yield replace(each, template=template, is_preferred=True)
        elif verb in tagger.words("end_words") and any(tagger.is_of_kind(v, _DEAD) for v in values):
            yield replace(each, of_kind=OfKind(tag, _DEAD), is_preferred=True)
