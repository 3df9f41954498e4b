"""A value on its way to the page, and the place in a sentence where it is to stand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from igendsl.packs.features import NONE, Features

DEFINITE, INDEFINITE = "definite", "indefinite"
AND, OR = "and", "or"
"""Names for what a filter asks of a pack, which has its own words for them."""

MISFIT = "misfit"
"""The kind of the values that a pack cannot surely fit to any sentence, if it has such a kind."""


@dataclass(slots=True)
class Phrase:
    """Filters and a pack's `fit` change a phrase in place.

    `recase`: its first letter is a filter's and not the data's, so it may get a capital.
    `article` is DEFINITE, INDEFINITE or the name of a place filter (`in`, `to`, `from`).
    `features` are those that its rule and filters gave it, such as a case. `count` has the number
    of a figure, and `owner` the gender and number of the entity that an article's value is about.
    `hides_before` and `hides_after` count the characters of the rule's words on either side that
    the value says itself, as `In Orn Street` does after `is located in`. `lead` are words that
    go before its article. `is_common` and `is_verbatim` are set by the filters of those names.
    `ends_in_aside`: a comma sets off its last part, as in `Bath, Avon`, so one must follow it too.
    `plural_label` is a noun that it makes plural, if that and a verb are the words before it.
    `link_to_noun` is a preposition with which it goes after the noun that the rule has it describe.
    """

    text: str
    recase: bool = False
    article: str = ""
    features: Features = NONE
    quoted: bool = False
    is_sentence: bool = False
    markup: tuple[tuple[str, int], ...] = ()
    count: Features = NONE
    owner: Features = NONE
    hides_before: int = 0
    hides_after: int = 0
    lead: str = ""
    is_common: bool = False
    is_verbatim: bool = False
    serial_comma: bool = False
    ends_in_aside: bool = False
    plural_label: str = ""
    link_to_noun: str = ""


class Place(NamedTuple):
    """Where a value stands. One place serves many records, so it can key a cache.

    `before` and `after` are the rule's words next to the value, up to the nearest mark or other
    item; each is empty where there are none, or where `~` ties them to the value. `follows_value`
    holds after another value, with at most a comma between. `filtered`: the tag has filters of
    its own. `attribute` is the tag's name; a mention has none.

    `is_subject`: it is the subject of a clause, or owns that. `is_predicate`: an entity that is a
    subject and a verb come just before it. `before_value`: another value comes just after it.
    `is_modifier`: a noun's form or a hyphen does. `is_listed`: it is one of a tag's several values,
    and `is_later` not the first of them. `is_agreed`: the words before it follow its number.
    `is_described`: it is later in a list whose first item follows another value.
    """

    before: str = ""
    after: str = ""
    attribute: str = ""
    follows_value: bool = False
    opens_sentence: bool = False
    filtered: bool = False
    is_mention: bool = False
    is_subject: bool = False
    is_predicate: bool = False
    before_value: bool = False
    is_modifier: bool = False
    is_later: bool = False
    is_listed: bool = False
    is_agreed: bool = False
    is_described: bool = False


class Demand(NamedTuple):
    """What a wording asks of a value. Places that ask the same have a demand of one `name`.

    `fails_alone` holds of a text that cannot be fitted as a tag's only value, and `fails_listed` of
    one that cannot be fitted as one of several. The wording does not suit a subject whose name is
    of one of the `barred` kinds.
    """

    name: str
    fails_alone: Callable[[str], bool]
    fails_listed: Callable[[str], bool]
    barred: tuple[str, ...] = ()
