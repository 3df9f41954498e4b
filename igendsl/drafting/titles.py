"""What a table's title, such as its file's name, says of the rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from igendsl import packs
from igendsl.drafting import row_nouns
from igendsl.drafting.libraries import HAPPENINGS, topic_of, words
from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.headings import senses, vocabulary
from igendsl.text.identifiers import attribute_words

_MATTERS = (senses.DOCUMENT, senses.MEASURE, senses.OCCASION, senses.SORT)
_MOST_MODIFIERS = 2
_KEEPERS = {row_nouns.AGENT, row_nouns.SITE}
_SUBTITLE = re.compile(r"( [-–(]|[ _](at|for|from|in|on|[a-z]+\d+)([ _]|$)).*", re.IGNORECASE)
_REGULAR_PLURAL = re.compile(r"[a-z]{4,}([^aeiosu]|[^hiosxz]e)s")


class Title(NamedTuple):
    """`noun` is what the table lists: `tower`, for `bell_towers`.

    A title that lists nothing may name one `setting` for all rows, as `cheese_counter` does. It
    `is_matter` if it names an activity, a measure or a log, which is only about what a row names.
    `phrase` is the noun with the words before it, `bell tower`, if those can only say what kind.
    """

    words: tuple[str, ...] = ()
    noun: str = ""
    setting: str = ""
    is_matter: bool = False
    phrase: str = ""

    @property
    def is_kept(self) -> bool:
        """Whether a row is a dealing with what it names, as in a `diary`."""
        return not words("keepings").isdisjoint(self.words)

    @property
    def is_log(self) -> bool:
        """Whether it is that, or tells how the thing did, as `results` do."""
        return self.is_kept or not words("trials").isdisjoint(self.words)


def title_of(names: Sequence[str]) -> Title:
    """The reading of the first name that says anything, with the words of them all."""
    read = [_read(each) for each in names]
    first = next((each for each in read if each.noun or each.is_matter), read[0])
    first = first if any(first[1:]) else read[-1]
    return first._replace(words=tuple(word for each in read for word in each.words))


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall("[a-z]+", attribute_words(name).lower()))


def _read(name: str) -> Title:
    said = _words(name)
    kept = _telling(_words(_SUBTITLE.sub("", name)))
    kept = kept if kept and vocabulary.is_plural(kept[-1], packs.load()) else _telling(said)
    is_log = Title(said).is_log
    if not kept or not words("summaries").isdisjoint(said):
        return Title(said, is_matter=is_log or bool(kept))
    head = row_nouns.noun_of(kept[-1]) or _unknown_singular(kept[-1])
    is_collection = not words("collections").isdisjoint(said)
    is_matter = not is_collection and (is_log or _is_matter(head) or kept[-1].endswith("ing"))
    if not head or (head == kept[-1] and not _is_listed(head, said)):
        return Title(said, setting="" if is_collection else head, is_matter=is_matter)
    before = said[: said.index(kept[-1])]
    return Title(said, head, is_matter=is_matter, phrase=_phrase(before, head))


def _phrase(before: Sequence[str], head: str) -> str:
    """`mountain hut`. Nothing if a word may be a name or an opinion: `bath_pubs`, `top_pubs`."""
    pack = packs.load()
    idle = vocabulary.words("table_words") | words("idle_words")
    kept = [each for each in before if each not in idle]

    def is_kind(word: str) -> bool:
        is_name = word in words("given_names") or pack.hooks.kinds()["place_name"](word.title())
        is_other = is_name or nouns.is_adjective(word, pack) or vocabulary.is_plural(word, pack)
        is_sorted = bool(row_nouns.sorts_of(word)) or senses.of_noun(word, pack) == senses.NOTION
        return is_sorted and not is_other and word not in words("selections")

    is_safe = len(kept) <= _MOST_MODIFIERS and all(map(is_kind, kept))
    return " ".join([*kept, head]) if is_safe else ""


def _telling(said: Sequence[str]) -> list[str]:
    """The words up to the head noun, less those that any title may have."""
    idle = words("listings") | vocabulary.words("table_words") | words("idle_words")
    kept = [each for each in said if len(each) > 2 and each not in idle]
    is_qualified = len(kept) > 1 and vocabulary.is_plural(kept[-2], packs.load())
    return kept[:-1] if is_qualified and kept[-1] in words("treatments") else kept


def _is_matter(noun: str) -> bool:
    return topic_of(noun) in HAPPENINGS or senses.of_noun(noun, packs.load()) in _MATTERS


def _unknown_singular(word: str) -> str:
    """`weathervane`, for a regular plural that no dictionary has; else nothing."""
    is_unknown = _REGULAR_PLURAL.fullmatch(word) and not nouns.is_common(word, packs.load())
    return word[:-1] if is_unknown else ""


def _is_listed(noun: str, said: Sequence[str]) -> bool:
    """Whether a singular is what the title lists: `tool_list`, but not `basketball_roster`.

    A log or a schedule lists only happenings, and no other list does. An inventory is its keeper's.
    """
    pack = packs.load()
    is_other = nouns.is_of(noun, ("sport",), pack) or senses.of_noun(noun, pack) == senses.MEASURE
    is_counted = bool(topic_of(noun)) or (senses.is_one(noun, pack) and not is_other)
    is_timed = Title(tuple(said)).is_kept or "schedule" in said
    is_list = not words("listings").isdisjoint(said)
    is_keeper = not words("holdings").isdisjoint(said) and row_nouns.sorts_of(noun) & _KEEPERS
    return is_list and not is_keeper and is_counted and is_timed == (topic_of(noun) in HAPPENINGS)
