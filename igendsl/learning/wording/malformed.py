"""Pieces that were cut badly, or that a hasty writer left broken."""

from __future__ import annotations

from itertools import pairwise

from igendsl.learning.wording.attachments import AFTER_SEVERAL, is_place
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.covering import STANDALONE, places_in
from igendsl.learning.wording.cutting import AGAIN, S
from igendsl.learning.wording.heads import ADJECTIVE
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Mention, Slot, Template


def is_malformed(
    template: Template, attributes: Attributes, tagger: Tagger, has_kinds: bool
) -> bool:
    """Whether a phrase would not read as one wherever it stood.

    A last preposition or copula has lost what followed it. `plays in the league, X` needs a
    second comma, a name takes no `a`, and `has` takes `retired` but no other adjective. A value
    that ends in brackets describes no word after it. `(in feet)` is copied from a heading.
    """
    parts, words = template.parts, tagger.words
    if not tagger.can_cut:
        return False
    if template.category == S:
        return (has_kinds and (_lacks_verb(template, tagger) or _generalises(template))) or any(
            isinstance(slot, Slot) and attributes.have_asides(slot.tag) and tagger.is_content(word)
            for slot, word in pairwise(parts)
            if isinstance(word, str) and not is_place(word)
        )
    if parts[-1] in words("prepositions") | words("copulas"):
        return True
    if len(template.slots) != 1 or template.category not in (*STANDALONE, AGAIN):
        return False
    is_having = len(parts) == 2 and parts[0] in words("possession_verbs")
    return (
        parts[-3:-1] == (GLUE, ",")
        or (")" in parts and not isinstance(parts[parts.index(")") - 2], Slot))
        or any(a in words("indefinites") and b == Mention() for a, b in pairwise(parts))
        or (is_having and attributes.are(template.slots[0].tag, ADJECTIVE))
    )


def _generalises(template: Template) -> bool:
    """Whether a statement about a name puts its facts on others: `Orn, like most [...] boats`."""
    parts = template.parts
    return Mention() in parts and AFTER_SEVERAL in parts and "?" not in parts


def _lacks_verb(template: Template, tagger: Tagger) -> bool:
    """Whether a statement is only a noun with its phrases: `all [...] boats [...]`."""
    is_cut = bool(places_in(template)) and "?" not in template.parts
    words = [each.lower() for each in template.words if not is_place(each)]
    small, parts = tagger.words("auxiliaries"), tagger.parts
    return is_cut and not any("'" in w or w in small or "verb" in parts(w) for w in words)
