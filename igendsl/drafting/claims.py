"""What a wording may claim of a row, whichever library it comes from."""

from __future__ import annotations

import re
from dataclasses import replace

from igendsl import packs
from igendsl.drafting import contents, phrasing, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import HAPPENINGS, PEOPLE, RECORDS, TASKS, listing, words
from igendsl.drafting.subjects import Subject, is_verdict
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import shapes, vocabulary

_FEW = 100
_INCLUDE = s.WordForm("include", (s.Name("plural"),))
_JOINT = re.compile(r"[,;|/&]| and ")


def fitted(
    production: s.Production, column: Column, subject: Subject, is_by_shape: bool
) -> s.Production | None:
    """The production as it can be said of the rows; None if it would claim too much.

    One that `is_by_shape` rests on the heading's grammar alone, and not on what it means.
    """
    if _cannot_agree(production, column) or _lacks_article(production, column):
        return None
    if column.is_nested or production.head.name not in ("VP", "HAS"):
        return production
    verb = _participle(production)
    if _may_be_denied(verb, column, subject) or (is_by_shape and _is_of_another(column, subject)):
        return None
    if verb and not subject.naming and row_nouns.is_cognate(verb, subject.noun):
        return _with_light_verb(production, verb, subject.noun)
    is_record = subject.topic == RECORDS or (subject.topic in HAPPENINGS and not subject.naming)
    is_record = is_record and subject.noun not in words("tangible_records")
    if production.head.name == "VP":
        is_own = not verb or verb in words("paperwork")
    else:
        is_own = column.heading.shape.head.lower() in words("belongings")
    return production if is_own or not (is_record and is_by_shape) else None


def _may_be_denied(verb: str, column: Column, subject: Subject) -> bool:
    """Whether it takes success for granted: `is funded by`, in a table with declined rows."""
    is_party = contents.is_words(column) and not is_verdict(column)
    return subject.is_unsettled and is_party and verb in words("outcomes")


def _is_of_another(column: Column, subject: Subject) -> bool:
    """Whether the heading may tell of the table's keeper, or of what a record is about."""
    shape = column.heading.shape
    if subject.topic == PEOPLE:
        return False
    if shape.name == shapes.PASSIVE:
        return shape.verb in words("errands") and subject.topic != RECORDS
    is_paper = subject.topic in (RECORDS, TASKS) and subject.noun not in words("tangible_records")
    is_quality = column.is_flag and shape.name == shapes.QUALITY
    return is_paper and is_quality and column.name not in words("paper_states")


def _lacks_article(production: s.Production, column: Column) -> bool:
    """Whether a single countable thing would follow a plural: `its pets include cat`."""
    if _INCLUDE not in production.items:
        return False
    items = (each.strip() for text in column.texts for each in _JOINT.split(text))
    is_ordinary = contents.is_ordinary(column)
    return any(phrasing.is_one(e.lower()) for e in items if e and (is_ordinary or e.islower()))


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
    said = first.text.split() if first and production.head.name == "VP" else []
    verb = next((each for each in said if each not in ("been", "not", "first", "last")), "")
    is_regular = verb.endswith("ed") and not verb.endswith("eed")
    return verb if is_regular or (verb and vocabulary.participle(verb, packs.load())) else ""


def _with_light_verb(production: s.Production, verb: str, noun: str) -> s.Production | None:
    """`The booking was made`, for `was booked`. None if the noun has no such verb."""
    lights = listing("light_verbs", noun)
    if not lights:
        return None
    items = (
        s.Words(each.text.replace(verb, lights[0])) if isinstance(each, s.Words) else each
        for each in production.items
    )
    return replace(production, items=tuple(items))
