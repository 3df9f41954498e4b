"""Training pairs and matched texts (Duboue 2005, 3.1): what every learner starts from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from igendsl.knowledge.frames import Fact, Frame, Record

Form = Literal["exact", "format", "item", "partial", "fuzzy", "alias", "pronoun"]


@dataclass(frozen=True, slots=True)
class Pair:
    """A record and the texts that people wrote for it."""

    record: Record
    texts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Match:
    """Characters of a text that say a value, or mention an entity.

    `facts` are those whose value this is: several if they share one value and the text does not
    tell them apart; none for a pronoun, or for a subject of `@triples` that is nobody's value.
    `entity` is the frame that is mentioned, if any. `form` is how the words differ from the value:

    - exact: not at all, but for case, accents and punctuation
    - format: a date or a number spelled another way
    - item: one item of a value that is a list in one string
    - partial: a part of the value, such as a surname, a year, or a name without its qualifier
    - fuzzy: a near spelling
    - alias: other words, from the dictionary
    - pronoun: a pronoun or possessive determiner

    An article in front is part of the match only if it is part of the value.
    """

    start: int
    end: int
    facts: tuple[Fact, ...]
    entity: Frame | None
    form: Form

    @property
    def is_rescaled(self) -> bool:
        """Whether it gives a plain number in another scale, or without its sign."""
        digits = self.facts[0].text.removeprefix("-").replace(".", "", 1) if self.facts else ""
        return self.form == "partial" and digits.isdecimal()


@dataclass(frozen=True, slots=True)
class MatchedText:
    """A text with every mention found, repeats too, in order and with no overlaps.

    `sentences` holds the start and end of each sentence. No match crosses one.
    """

    record: Record
    text: str
    matches: tuple[Match, ...]
    sentences: tuple[tuple[int, int], ...]
