"""What the items of one production refer to in a derivation: its tags, entities and word forms."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from igendsl.language import syntax as s
from igendsl.language.wordforms import Meaning, meaning_of, variables_of
from igendsl.packs import Pack
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.realizing.derivation import Derivation, slot_key
from igendsl.realizing.finishing.filters import prints_attribute
from igendsl.realizing.finishing.steps import Agreement

T = TypeVar("T")


def printed_tags(items: Sequence[s.Item]) -> list[s.Slot]:
    """The tags among the items that print their value."""
    slots = (each for each in s.leaves(items) if isinstance(each, s.Slot))
    return [each for each in slots if not prints_attribute(each)]


def understood(form: s.WordForm, production: s.Production, pack: Pack) -> tuple[Meaning, list[str]]:
    """The meaning of a word form, and its production's variables. Each is worked out once."""
    return _understood(_ByIdentity(form), _ByIdentity(production), pack)


class _ByIdentity(Generic[T]):
    """A node as the key of a cache. Hashing the node itself would walk all of it."""

    __slots__ = ("node",)

    def __init__(self, node: T) -> None:
        self.node = node

    def __hash__(self) -> int:
        return id(self.node)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.node is self.node


@lru_cache(maxsize=4096)
def _understood(
    form: _ByIdentity[s.WordForm], production: _ByIdentity[s.Production], pack: Pack
) -> tuple[Meaning, list[str]]:
    return meaning_of(form.node, production.node, pack), variables_of(production.node)


def entity_of(variable: str, phrase: Derivation) -> int | None:
    """The entity that a variable stands for. That of a child's head is the child's own."""
    if variable in phrase.entities:
        return phrase.entities[variable]
    uses = (each for each in s.leaves(phrase.items) if isinstance(each, s.Category))
    for use, found in zip(uses, phrase.children, strict=False):
        for child in found[:1]:
            for outer, inner in zip(use.arguments, child.production.head.arguments, strict=False):
                if outer.text == variable:
                    return child.entities.get(inner.text)
    return None


def agreement_with(
    slot: s.Slot, item: s.Item, phrase: Derivation, pack: Pack | None = None
) -> Agreement:
    """A number is a count unless it is what the agreeing words introduce: `the year is 1990`."""
    wanted = slot_key(slot)
    tag = (
        wanted
        if wanted in phrase.tags
        else next((t for t in phrase.tags if t[0] == wanted[0]), None)
    )
    if tag is None:
        return Agreement(-1)
    items = list(s.leaves(phrase.items))
    use = next((each for each in printed_tags(items) if slot_key(each) == tag), None)
    if use is None:
        return Agreement(phrase.tags[tag])
    place = next(at for at, each in enumerate(items) if each is use)
    following = items[place + 1] if items[place + 1 :] else s.Words(".")
    closes = isinstance(following, s.Words) and not following.text.strip()[:1].isalpha()
    is_introduced = any(each is item for each in items[:place])
    if pack is not None:
        forms = [each for each in items[:place] if isinstance(each, s.WordForm)]
        meanings = [understood(each, phrase.production, pack)[0] for each in forms]
        parts = {w.reading.lexeme.part for m in meanings if m.tags for w in m.words if w.reading}
        is_introduced = parts >= {NOUN, VERB}
    has_unit = any(each.name in ("unit", "measure") for each in use.filters)
    return Agreement(phrase.tags[tag], use.filters, has_unit or not (closes and is_introduced))


def outline(phrase: Derivation) -> tuple[str, list[int]]:
    """The words of a phrase's rules, and the places of the tags that it prints."""
    words = [each.text for each in s.leaves(phrase.items) if isinstance(each, s.Words)]
    tags = [phrase.tags[slot_key(each)] for each in printed_tags(phrase.items)]
    for found in phrase.children:
        for text, inner in map(outline, found):
            words.append(text)
            tags += inner
    return f" {' '.join(words)} ", tags
