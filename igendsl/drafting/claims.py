"""Whom a column is about, and so what a wording may claim of a row.

A wording that gives a fact to the row is kept only where that is certain. Elsewhere it becomes one
that names no owner ("there are 6 bottles", "the price is"), or gives way.
"""

from __future__ import annotations

from dataclasses import replace

from igendsl import packs
from igendsl.drafting import contents, phrasing, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import (
    CLAUSE,
    EVENTS,
    HAPPENINGS,
    HAS,
    NP,
    ORGANISATIONS,
    PEOPLE,
    PLACES,
    PRODUCTS,
    RECORDS,
    TASKS,
    THERE,
    VP,
    WORKS,
    listing,
    topic_of,
    words,
)
from igendsl.drafting.subjects import Subject, is_verdict
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses, shapes, vocabulary


def attributed(
    production: s.Production, column: Column, subject: Subject, is_by_shape: bool
) -> s.Production | None:
    """The production as it can be said of the rows; None if it would claim too much.

    One that `is_by_shape` rests on the heading's grammar alone, and not on what it means.
    """
    category = production.head.name
    if category == THERE and subject.topic == PEOPLE and not (column.is_flag or column.is_nested):
        is_own = (
            subject.is_sure
            and _is_trait(column, subject)
            and column.sense not in ("", senses.CREATURE)
        )
        # Of other things, a person may have given, made or used so many.
        return phrasing.headed(production, HAS) if is_own else None
    if category == THERE:
        if column.sense == senses.ROLE and subject.topic in (PRODUCTS, WORKS):
            return None  # a game's players are not there
        return phrasing.headed(production, HAS) if _has(column, subject) else production
    if column.is_nested:
        return production
    if category == NP and not is_by_shape and column.name in ("kind", "type"):
        return production if _says_what_it_is(column, subject) else None
    if category == NP and is_by_shape:
        return production if subject.naming and subject.is_sure else None
    if category == CLAUSE and is_by_shape:
        return production if _is_trait(column, subject) else phrasing.ownerless(production)
    if category == HAS:
        return production if _measures(column, subject, is_by_shape) else None
    return _said_of(production, column, subject, is_by_shape) if category == VP else production


def _says_what_it_is(column: Column, subject: Subject) -> bool:
    """Whether its values are nouns for the rows, as `Hotel` is, and `Mountain` is not for bikes."""
    topics = [topic_of(row_nouns.noun_of(text.lower())) for text in column.texts]
    return subject.topic is not None and 2 * topics.count(subject.topic) >= len(topics)


def _has(column: Column, subject: Subject) -> bool:
    """Whether the things are the row's own, as pages are a book's and copies are not."""
    if column.is_nested:
        return True
    if not _measures(column, subject, True):
        return False
    if column.is_flag and (subject.topic == PEOPLE or column.sense != senses.OCCASION):
        return True
    if column.sense == senses.ROLE:
        return subject.topic in (PLACES, ORGANISATIONS, EVENTS)
    thing = senses.lemma(column.heading.shape.head, packs.load())
    is_passing = column.sense == senses.OCCASION and (column.is_flag or subject.topic in HAPPENINGS)
    return not (is_passing or senses.is_in(thing, "portion"))


def _measures(column: Column, subject: Subject, is_by_shape: bool) -> bool:
    """Whether an amount is the row's own, and not that of something which the row tells of."""
    head = column.heading.shape.head.lower()
    if subject.is_entry or not subject.is_named or head == subject.noun:
        return False
    if _may_be_position(column, subject):
        return False
    if not is_by_shape:
        return not _is_keepers(column, subject)
    if subject.is_paper or (subject.topic == RECORDS and not _is_physical(column)):
        return column.name in words("belongings")
    if subject.topic == PEOPLE and _is_physical(column) and not contents.has_durations(column):
        return subject.is_sure and head in words("bodily")
    return not subject.is_doubted


def _may_be_position(column: Column, subject: Subject) -> bool:
    """Whether a measure may tell where a thing lay or was found, as a wreck's depth does."""
    is_site = senses.of_noun(subject.noun, packs.load()) == senses.SITE
    is_fixed = is_site or subject.topic in (PLACES, PRODUCTS, EVENTS)
    return column.heading.shape.head in words("positions") and not is_fixed


def _is_keepers(column: Column, subject: Subject) -> bool:
    """Whether a sum may be what the table's keeper paid or holds, as in a portfolio."""
    return subject.is_doubted and contents.is_money(column)


def _is_physical(column: Column) -> bool:
    is_measure = contents.is_measure(column) and not contents.is_percentage(column)
    return is_measure or column.heading.shape.head == "pH"


def _is_trait(column: Column, subject: Subject) -> bool:
    """Whether `its` or `their` can go before the heading."""
    head = column.heading.shape.head
    if subject.is_entry or subject.is_paper or head in words("circumstances"):
        return False
    if subject.is_unsettled and column.sense == senses.ROLE:
        return False
    if subject.topic == PEOPLE:
        return bool(subject.naming) and column.sense not in (senses.OBJECT, senses.STUFF)
    is_known = subject.is_sure and bool(subject.topic or subject.phrase)
    return is_known and not _may_be_position(column, subject) and head != subject.noun


def _said_of(
    production: s.Production, column: Column, subject: Subject, is_by_shape: bool
) -> s.Production | None:
    """A verb phrase about the row, if it can be of nothing else."""
    verb = _participle(production)
    if _may_be_denied(verb, column, subject) or not _takes(verb, column, subject):
        return None
    if not is_by_shape:
        is_priced = _is_keepers(column, subject)
        return None if is_priced else _without_echo(production, verb, subject)
    if not subject.is_sure or _is_of_another(column, subject, verb):
        return None
    return _without_echo(production, verb, subject)


def _is_of_another(column: Column, subject: Subject, verb: str) -> bool:
    """Whether the heading may tell of what a record is about, or of a person's dealings."""
    shape = column.heading.shape
    if subject.topic == PEOPLE:
        is_done = shape.name == shapes.PASSIVE or column.name in words("bonds")
        is_done = is_done or (shape.name == shapes.VERB and bool(contents.time_kinds(column)))
        is_personal = shape.verb in words("befallings") or column.name in words("personal_bonds")
        return is_done and not is_personal
    if verb in words("errands") and (contents.is_words(column) or column.is_flag):
        return subject.topic not in (HAPPENINGS if column.is_flag else [RECORDS])
    if subject.is_paper and not (verb or column.is_flag):
        return shape.name == shapes.NOUN
    if subject.is_paper and verb:
        is_own = verb in words("paperwork") or row_nouns.is_cognate(verb, subject.noun)
        is_tie = verb in words("ties") and shape.name == shapes.PASSIVE and shape.rest != "by"
        return not (is_own or is_tie)
    is_paper = subject.topic in (RECORDS, TASKS) and subject.noun not in words("tangible_records")
    is_quality = column.is_flag and shape.name == shapes.QUALITY and not verb
    return is_paper and is_quality and column.name not in words("paper_states")


def _takes(verb: str, column: Column, subject: Subject) -> bool:
    """Whether the rows are of a sort that can have the verb, where the heading does not say it."""
    takers = {*listing("takers", subject.noun), *listing("takers", subject.topic or "")}
    return verb not in words("choosy_verbs") or verb in column.name.split() or verb in takers


def _may_be_denied(verb: str, column: Column, subject: Subject) -> bool:
    """Whether it takes success for granted: `is funded by`, in a table with declined rows."""
    is_party = contents.is_words(column) and not is_verdict(column)
    is_implied = verb in words("outcomes") and column.name != f"{verb} by"
    return subject.is_unsettled and is_party and is_implied


def _participle(production: s.Production) -> str:
    """The participle that a verb phrase says of its subject, or nothing."""
    first = next((each for each in production.items if isinstance(each, s.Words)), None)
    said = first.text.split() if first else []
    verb = next((each for each in said if each not in ("been", "not", "first", "last")), "")
    is_regular = verb.endswith("ed") and not verb.endswith("eed")
    return verb if is_regular or (verb and vocabulary.participle(verb, packs.load())) else ""


def _without_echo(production: s.Production, verb: str, subject: Subject) -> s.Production | None:
    """`The booking was made`, for `was booked`. None if the noun has no such verb."""
    if not verb or subject.naming or not row_nouns.is_cognate(verb, subject.noun):
        return production
    is_doing = senses.of_noun(subject.noun, packs.load()) == senses.OCCASION
    lights = listing("light_verbs", subject.noun) or ("carried out",) * is_doing
    if not lights:
        return None
    items = (
        s.Words(each.text.replace(verb, lights[0])) if isinstance(each, s.Words) else each
        for each in production.items
    )
    return replace(production, items=tuple(items))
