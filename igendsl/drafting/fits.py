"""Whether a column's values can stand where a production puts them."""

from __future__ import annotations

import re

from igendsl import packs
from igendsl.drafting import casing, contents, matching, phrasing
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import VALUE, VP, words
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses

_LOOSE = ("for", "of", "with")
"""After these, a noun for many or much needs nothing: `is served with rice`."""

_JOINT = re.compile(r"[,;|/&]| and ")


def is_grammatical(production: s.Production, column: Column) -> bool:
    """Whether the production suits the column as a whole."""
    return not (_cannot_agree(production, column) or _lacks_article(production, column))


def tests_of(production: s.Production, column: Column) -> list[s.Condition]:
    """What a value must pass to complete a verb phrase. Any other is left to a clause."""
    misfits = casing.non_names(column)
    tests: list[s.Condition] = [s.Not(casing.among(misfits, VALUE))] if misfits else []
    if _is_bare(production) and not _is_placed(production, column) and contents.is_words(column):
        tests.append(s.Not(matching.is_a("description")))
    if _takes_only_names(production, column):
        given = casing.plain_names(column)
        fit: list[s.Condition] = [s.Not(matching.is_a("plain_words"))]
        fit += [casing.among(given, VALUE)] if given else []
        is_lowered = all(map(str.islower, filter(casing.is_plain, column.texts)))
        is_loose = any(_is_after(production, each) for each in _LOOSE)
        if is_loose and (is_lowered or casing.is_common(column)):
            fit.append(s.And((matching.is_a("bare_words"), s.Not(matching.is_a("one_thing")))))
        tests.append(s.Or(tuple(fit)) if fit[1:] else fit[0])
    return tests


def _takes_only_names(production: s.Production, column: Column) -> bool:
    """Whether a common word would be wrong after its preposition: `goes to Moon`."""
    last = production.items[-1]
    is_governed = isinstance(last, s.Slot) and s.Filter(casing.DEFINITE) in last.filters
    is_named = column.heading.shape.head.lower() in words("name_takers")
    return is_governed and not (_is_placed(production, column) or is_named)


def _style(production: s.Production) -> str | None:
    """The first filter of the value that ends a verb phrase; None if no value does."""
    last = production.items[-1]
    if production.head.name != VP or not isinstance(last, s.Slot) or _is_after(production, "as"):
        return None
    return last.filters[0].name if last.filters else ""


def _is_bare(production: s.Production) -> bool:
    """Whether the value ends a verb phrase, with nothing to give it `a`."""
    return _style(production) in ("", "verbatim", casing.DEFINITE)


def _is_placed(production: s.Production, column: Column) -> bool:
    """Whether common words will get `the`."""
    is_definite = _style(production) == casing.DEFINITE and not _is_after(production, "by")
    return is_definite and casing.has_places(column)


def _lacks_article(production: s.Production, column: Column) -> bool:
    """Whether a single countable thing would have none: `the pets are cat`, `at Back door`."""
    if _is_bare(production):
        is_guarded = _is_placed(production, column) or _takes_only_names(production, column)
        return casing.is_adverbial(column) or (not is_guarded and casing.needs_article(column))
    is_undressed = column.slot(s.Filter("common")) in production.items
    if not is_undressed or phrasing.ARE not in production.items:
        return False
    pack, is_ordinary = packs.load(), contents.is_ordinary(column)
    items = (each.strip() for text in column.texts for each in _JOINT.split(text))
    return any(senses.is_one(e.lower(), pack) for e in items if e and (is_ordinary or e.islower()))


def _is_after(production: s.Production, word: str) -> bool:
    """Whether that word comes before the last item. After `as`, a value is only mentioned."""
    before = production.items[-2:-1]
    return any(isinstance(each, s.Words) and each.text.split()[-1] == word for each in before)


def _cannot_agree(production: s.Production, column: Column) -> bool:
    """Whether a count comes before a word that only looks plural: `1 Btls`, `145 saros`."""
    head = column.heading.shape.head
    if not (column.heading.is_plural and head.endswith("s")) or phrasing.singular(head):
        return False
    is_said = any(isinstance(e, s.Words) and head in e.text.split() for e in production.items)
    return is_said and contents.is_count(column) and production.head.name != "S"
