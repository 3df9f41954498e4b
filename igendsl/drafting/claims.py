"""Whom a column is about, and so what a wording may claim of a row.

A wording that gives a fact to the row is kept only where that is certain. Elsewhere it becomes one
that names no owner ("there are 6 bottles", "it was approved by", "the price is"), or gives way.
"""

from __future__ import annotations

import re
from dataclasses import replace

from igendsl import packs
from igendsl.drafting import casing, contents, phrasing, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import (
    CLAUSE,
    EVENTS,
    HAS,
    IT,
    ORGANISATIONS,
    PEOPLE,
    PLACES,
    RECORDS,
    TASKS,
    THERE,
    VP,
    listing,
    words,
)
from igendsl.drafting.subjects import Subject, is_verdict
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses, shapes, vocabulary

_FEW = 100
_INCLUDE = s.WordForm("include", (s.Name("plural"),))
_JOINT = re.compile(r"[,;|/&]| and ")


def is_grammatical(production: s.Production, column: Column) -> bool:
    """Whether every value can stand where the production puts it."""
    return not (_cannot_agree(production, column) or _lacks_article(production, column))


def attributed(
    production: s.Production, column: Column, subject: Subject, is_by_shape: bool
) -> s.Production | None:
    """The production as it can be said of the rows; None if it would claim too much.

    One that `is_by_shape` rests on the heading's grammar alone, and not on what it means.
    """
    category = production.head.name
    if category == THERE:
        return phrasing.headed(production, HAS) if _has(column, subject) else production
    if column.is_nested:
        return production
    if category == CLAUSE and is_by_shape:
        return production if _is_trait(column, subject) else phrasing.ownerless(production)
    if category == HAS:
        return production if _measures(column, subject, is_by_shape) else None
    return _said_of(production, column, subject, is_by_shape) if category == VP else production


def _has(column: Column, subject: Subject) -> bool:
    """Whether the things are the row's own, as pages are a book's and copies are not."""
    if column.is_nested:
        return True
    if contents.is_words(column):
        is_loose = subject.is_loose and not subject.is_entry and subject.topic != PEOPLE
        return is_loose or _measures(column, subject, True)
    if not _measures(column, subject, True):
        return False
    if subject.topic == PEOPLE or (column.is_flag and column.sense != senses.OCCASION):
        return True
    if column.sense == senses.ROLE:
        return subject.topic in (PLACES, ORGANISATIONS, EVENTS)
    thing = senses.lemma(column.heading.shape.head, packs.load())
    return column.sense != senses.OCCASION and not senses.is_in(thing, "portion")


def _measures(column: Column, subject: Subject, is_by_shape: bool) -> bool:
    """Whether an amount is the row's own, and not that of something which the row tells of."""
    if subject.is_entry or not subject.is_named:
        return False
    is_figure = not (column.is_flag or contents.is_words(column) or _is_physical(column))
    if is_by_shape and subject.is_held and is_figure:
        return False
    if is_by_shape and (
        subject.is_paper or (subject.topic == RECORDS and not _is_physical(column))
    ):
        return column.heading.shape.head.lower() in words("belongings")
    return not (subject.is_loose or _is_keepers(column, subject))


def _is_keepers(column: Column, subject: Subject) -> bool:
    """Whether a sum may be what the table's keeper paid or holds, as in a portfolio."""
    return (subject.is_loose or subject.is_held) and contents.is_money(column)


def _is_physical(column: Column) -> bool:
    is_measure = contents.is_measure(column) and not contents.is_percentage(column)
    return is_measure or column.heading.shape.head == "pH"


def _is_trait(column: Column, subject: Subject) -> bool:
    """Whether `its` can go before the heading."""
    if subject.topic == PEOPLE:
        is_personal = bool(subject.naming) and not (subject.is_entry or subject.is_loose)
        return is_personal and column.heading.shape.head not in words("circumstances")
    is_sure = bool(subject.naming) and not (subject.is_entry or subject.is_loose)
    is_sure = is_sure and not (subject.is_held and column.sense == senses.MEASURE)
    is_trait = column.sense in (senses.SORT, senses.MEASURE)
    return is_sure and is_trait and column.heading.shape.head not in words("circumstances")


def _said_of(
    production: s.Production, column: Column, subject: Subject, is_by_shape: bool
) -> s.Production | None:
    """A verb phrase about the row, or about a bare `it` where the row tells of several things."""
    verb = _participle(production)
    if _may_be_denied(verb, column, subject):
        return None
    if not is_by_shape:
        is_priced = _is_keepers(column, subject)
        return None if is_priced else _without_echo(production, verb, subject)
    if subject.is_entry or not subject.is_named:
        return _of_an_entry(production, column, subject, verb)
    if subject.is_loose and verb in words("paperwork") and contents.is_words(column):
        return None
    if _is_of_another(column, subject, verb):
        return None
    return _without_echo(production, verb, subject)


def _of_an_entry(
    production: s.Production, column: Column, subject: Subject, verb: str
) -> s.Production | None:
    """`It was approved by`, where the reader can tell what was. A noun has a clause of its own."""
    shape = column.heading.shape
    if shape.name == shapes.NOUN and not (
        listing("links", column.name) and contents.is_code(column)
    ):
        return None
    if subject.topic == PEOPLE and verb not in words("paperwork"):
        if shape.name == shapes.VERB and subject.naming:
            return production
        if column.name not in words("paper_states"):
            return None
    items = tuple(map(phrasing.in_singular, production.items))
    return replace(phrasing.headed(production, IT), items=items)


def _is_of_another(column: Column, subject: Subject, verb: str) -> bool:
    """Whether the heading may tell of what a record is about, or of a person's dealings."""
    shape = column.heading.shape
    if subject.topic == PEOPLE:
        is_done = shape.name == shapes.PASSIVE or column.name in words("bonds")
        is_personal = shape.verb in words("befallings") or column.name in words("personal_bonds")
        return is_done and not is_personal
    if verb in words("errands") and subject.topic != RECORDS and contents.is_words(column):
        return True
    if verb == "marked":
        return subject.is_paper
    if subject.is_paper and verb:
        is_own = verb in words("paperwork") or row_nouns.is_cognate(verb, subject.noun)
        is_tie = verb in words("ties") and shape.name == shapes.PASSIVE and shape.rest != "by"
        return not (is_own or is_tie)
    is_paper = subject.topic in (RECORDS, TASKS) and subject.noun not in words("tangible_records")
    is_quality = column.is_flag and shape.name == shapes.QUALITY
    return is_paper and is_quality and column.name not in words("paper_states")


def _may_be_denied(verb: str, column: Column, subject: Subject) -> bool:
    """Whether it takes success for granted: `is funded by`, in a table with declined rows."""
    is_party = contents.is_words(column) and not is_verdict(column)
    return subject.is_unsettled and is_party and verb in words("outcomes")


def _lacks_article(production: s.Production, column: Column) -> bool:
    """Whether a single countable thing would have none: `its pets include cat`, `at Back door`."""
    last = production.items[-1]
    is_governed = isinstance(last, s.Slot) and s.Filter(casing.DEFINITE) in last.filters
    is_governed = (is_governed and _is_after(production, "by")) or production.head.name == VP
    if is_governed and isinstance(last, s.Slot) and not _is_after(production, "as"):
        style = last.filters[0].name if last.filters else ""
        is_bare = style in ("", "verbatim", casing.DEFINITE)
        return is_bare and casing.needs_article(column, is_definite=style == casing.DEFINITE)
    if _INCLUDE not in production.items:
        return False
    pack, is_ordinary = packs.load(), contents.is_ordinary(column)
    items = (each.strip() for text in column.texts for each in _JOINT.split(text))
    return any(senses.is_one(e.lower(), pack) for e in items if e and (is_ordinary or e.islower()))


def _is_after(production: s.Production, word: str) -> bool:
    """Whether that word comes before the last item. After `as`, a value is only mentioned."""
    before = production.items[-2:-1]
    return any(isinstance(each, s.Words) and each.text.split()[-1] == word for each in before)


def _cannot_agree(production: s.Production, column: Column) -> bool:
    """Whether a count that may be 1 comes before a plural with no known singular: `1 Btls`."""
    head = column.heading.shape.head
    if not (column.heading.is_plural and head.endswith("s")) or phrasing.singular(head):
        return False
    is_said = any(isinstance(e, s.Words) and head in e.text.split() for e in production.items)
    is_few = contents.is_count(column) and min(column.numbers, default=0) < _FEW
    return is_said and is_few and production.head.name != "S"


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
