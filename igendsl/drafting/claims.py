"""Whether a wording may attach a column to the row, as a verb or `has` does."""

from __future__ import annotations

from igendsl.drafting import contents, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import NP, PEOPLE, PRODUCTS, VP, WORKS, topic_of, words
from igendsl.drafting.subjects import Subject
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses, shapes


def is_listed_safely(production: s.Production, column: Column, subject: Subject) -> bool:
    """Whether the values bear out a topic's wording: a `Type` of `Hotel` says what a place is."""
    if production.head.name != NP or column.name not in ("kind", "type"):
        return True
    return (
        column.share(lambda text: topic_of(row_nouns.noun_of(text.lower())) == subject.topic) == 1
    )


def has_row_as_subject(column: Column, subject: Subject) -> bool:
    """Whether the heading's own verb or adjective can be said of the row.

    A thing is not what was paid, and most of what a person's row dates was done to something else.
    """
    shape = column.heading.shape
    if not (subject.is_sure or subject.definition) or column in subject.shared:
        return False
    if subject.topic == PEOPLE:
        is_done = shape.name == shapes.PASSIVE or column.name in words("bonds")
        is_done = is_done or bool(contents.time_kinds(column))
        return (
            not is_done
            or shape.verb in words("befallings")
            or column.name in words("personal_bonds")
        )
    return words("errands").isdisjoint(column.name.split())


def may_have_ended(production: s.Production, column: Column, subject: Subject) -> bool:
    """Whether it puts the heading's verb in the present, though a `Status` may be `Returned`."""
    is_present = production.items[0] == s.WordForm("is") or column.heading.shape.name == "verb"
    return subject.has_outcome and is_present and production.head.name == VP and not column.is_flag


def are_there(column: Column, subject: Subject) -> bool:
    """Whether a count can follow `there are`: not a person's sales, nor a game's players."""
    is_audience = column.sense == senses.ROLE and subject.topic in (PRODUCTS, WORKS)
    return subject.topic != PEOPLE and not is_audience
