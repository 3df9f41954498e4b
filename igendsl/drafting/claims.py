"""What a wording may claim of a row, whichever library it comes from."""

from __future__ import annotations

from dataclasses import replace

from igendsl import packs
from igendsl.drafting import contents, phrasing, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import HAPPENINGS, RECORDS, listing, words
from igendsl.drafting.subjects import Subject
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import vocabulary

_FEW = 100


def fitted(
    production: s.Production, column: Column, subject: Subject, is_by_shape: bool
) -> s.Production | None:
    """The production as it can be said of the rows; None if it would claim too much.

    One that `is_by_shape` rests on the heading's grammar alone, and not on what it means.
    """
    if _cannot_agree(production, column):
        return None
    if column.is_nested or production.head.name not in ("VP", "HAS"):
        return production
    verb = _participle(production)
    if verb and not subject.naming and row_nouns.is_cognate(verb, subject.noun):
        return _with_light_verb(production, verb, subject.noun)
    is_record = subject.topic == RECORDS or (subject.topic in HAPPENINGS and not subject.naming)
    is_record = is_record and subject.noun not in words("tangible_records")
    if production.head.name == "VP":
        is_own = not verb or verb in words("paperwork")
    else:
        is_own = column.heading.shape.head.lower() in words("belongings")
    return production if is_own or not (is_record and is_by_shape) else None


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
