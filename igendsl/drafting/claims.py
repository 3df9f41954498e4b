"""Whether a wording may attach a column to the row, as a verb or `has` does."""

from __future__ import annotations

from igendsl.drafting import contents, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import (
    NP,
    ORGANISATIONS,
    PEOPLE,
    PLACES,
    PRODUCTS,
    VP,
    WORKS,
    topic_of,
    words,
)
from igendsl.drafting.subjects import Subject
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses, shapes


def is_listed_safely(production: s.Production, column: Column, subject: Subject) -> bool:
    """Whether the values bear out a topic's wording: a `Type` of `Hotel` says what a place is."""
    if production.head.name != NP or not column.is_kind:
        return True
    return (
        column.share(lambda text: topic_of(row_nouns.noun_of(text.lower())) == subject.topic) == 1
    )


def has_row_as_subject(column: Column, subject: Subject) -> bool:
    """Whether the heading's own verb or adjective can be said of the row.

    A thing is not what was paid, nor a place what was delivered. Most of what the row of a person
    or a firm dates was done to something else.
    """
    shape = column.heading.shape
    if not (subject.is_sure or subject.definition) or column in subject.shared:
        return False
    verbs = {*column.name.split(), column.heading.dated}
    is_bond = column.name in words("bonds")
    is_done = shape.name == shapes.PASSIVE or is_bond or bool(contents.time_kinds(column))
    if subject.topic == PEOPLE:
        is_own = shape.verb in words("befallings") or column.name in words("personal_bonds")
        return is_own or not is_done
    if subject.topic == ORGANISATIONS and is_done and not is_bond:
        return bool(verbs & (words("befallings") | words("foundings")))
    is_moved = subject.topic in (ORGANISATIONS, PLACES) and bool(verbs & words("movings"))
    return not (is_moved or verbs & words("errands"))


def has_noun_as_subject(production: s.Production, column: Column, subject: Subject) -> bool:
    """Whether a row with no name can be the subject of the heading's verb: `the invoice was sent`.

    Paperwork can, of a verb of dealing. A thing that the title lists can, as in a register.
    """
    noun, verbs = subject.lists, {*column.name.split(), column.heading.dated}
    is_passive = production.head.name == VP and production.items[0] != s.WordForm("is")
    if not (noun and is_passive) or subject.naming or column in subject.shared:
        return False
    if column.heading.shape.name == shapes.VERB or any(
        row_nouns.is_cognate(e, noun) for e in verbs
    ):
        return False
    if noun in words("paperwork"):
        return bool(verbs & words("paperings"))
    is_thing = row_nouns.THING in row_nouns.sorts_of(noun) and subject.is_titled
    return is_thing and bool(verbs & words("treatments") - words("errands"))


def may_have_ended(production: s.Production, column: Column, subject: Subject) -> bool:
    """Whether it puts the heading's verb in the present, though a `Status` may be `Returned`."""
    is_present = production.items[0] == s.WordForm("is") or column.heading.shape.name == "verb"
    return subject.has_outcome and is_present and production.head.name == VP and not column.is_flag


def are_there(column: Column, subject: Subject) -> bool:
    """Whether a count can follow `there are`: not a person's sales, nor a game's players."""
    is_audience = column.sense == senses.ROLE and subject.topic in (PRODUCTS, WORKS)
    return subject.topic != PEOPLE and not is_audience
