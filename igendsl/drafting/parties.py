"""Columns that may tell of someone whom an earlier column names, and not of the row.

In `Company, CEO, Age`, the age is the CEO's.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from igendsl.drafting import contents, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import ANIMALS, ORGANISATIONS, PEOPLE, listing, topic_of, words
from igendsl.packs.en.values.headings import senses


def shared(
    columns: Sequence[Column], names: Sequence[Column], topic: str | None
) -> Iterator[Column]:
    """Those that follow a party's column and would suit such a party.

    Where the party is of the rows' own topic, or the column is a place, it must follow directly.
    So must a count that follows a thing: `Route, Vehicle, Seats`.
    """
    earlier: set[str] = set()
    last, follows_thing = None, False
    for column in columns:
        suited = _suited(column)
        is_next = last is not None and (last in suited or column.name in words("homes"))
        is_part = follows_thing and column.heading.is_plural and contents.is_count(column)
        follows_thing = column not in names and column.sense == senses.OBJECT
        follows_thing = follows_thing and contents.is_words(column)
        if is_next or is_part or suited & (earlier - {topic}):
            yield column
        last = None if column in names else _party(column)
        if last == topic == PEOPLE and words("relatives").isdisjoint(column.name.split()):
            last = None
        earlier |= {last} if last else set()


def _party(column: Column) -> str | None:
    """The topic of the people, firms or animals that the column names, if it does."""
    if not contents.is_words(column) or column.name in words("kinds") | {"animal"}:
        return None
    topic = PEOPLE if contents.has_personal_names(column) else None
    topic = topic or topic_of(row_nouns.noun_of(column.name.removesuffix(" name")))
    return topic if topic in (PEOPLE, ORGANISATIONS, ANIMALS) else None


def _suited(column: Column) -> set[str | None]:
    """The topics that its heading points to, as a whole or by its last word."""
    last = column.name.rpartition(" ")[2]
    is_bodily = last in ("age", "birth", "born", "gender", "height", "sex", "weight")
    is_personal = last in words("lives")
    return {
        *listing("signs", column.name),
        *listing("signs", last),
        *[PEOPLE] * is_personal,
        *[ANIMALS] * is_bodily,
    }
