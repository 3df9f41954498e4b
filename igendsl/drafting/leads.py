"""The name, date or noun that opens the text of a row outside a register."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.drafting import casing, contents, naming, row_nouns, withholding
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import words
from igendsl.drafting.titles import Title
from igendsl.packs.en.values.headings import senses, shapes

_NEAR_THE_START = 3
_SOLID = {row_nouns.SITE, row_nouns.THING}


def name_of(columns: Sequence[Column], names: naming.Naming, title: Title) -> naming.Naming:
    """The columns to open with, as in `For Biscuit`: the `names`, or else a leading name.

    Common nouns keep their heading. So do a role that does not come first, and a site that follows
    the id of something in it, and a party to a thing that the title names.
    """
    if not naming.is_headed(names) and names:
        return () if _are_parties_to_a_thing(names, title) else names
    said = _said(columns)
    own = (each for each in said if each.name == title.noun and casing.has_names(each))
    own = (each for each in own if each.name not in words("attributes"))
    found = names or (*own, *(each for each in said[:1] if _may_lead(each, title.noun)))[:1]
    if not found or set(said) <= set(found) or _are_parties_to_a_thing(found, title):
        return ()
    called, is_common = naming.called(found), casing.is_common(found[0])
    is_common = is_common or found[0].share(casing.is_in_sentence_case) > 0
    is_host = row_nouns.sorts_of(called) == {row_nouns.SITE} and called != title.noun
    is_host = is_host and row_nouns.is_id(columns[0]) and not title.noun
    first = next((e for e in said if not e.numbers or contents.time_kinds(e)), None)
    is_helper = found[0].sense == senses.ROLE and found[0] is not first and called != title.noun
    is_helper = is_helper or (contents.is_code(found[0]) and any(map(contents.is_clock, said[:1])))
    is_helper = is_helper or (found[0] is not first and _are_sorts(found[0]))
    return () if is_host or is_helper or (is_common and called in words("instances")) else found


def is_one(noun: str, columns: Sequence[Column], title: Title) -> bool:
    """Whether the title or a leading id shows each row to be one `noun`, and no tally."""
    if not (noun and columns):
        return False
    is_identified = row_nouns.is_id(columns[0]) and columns[0].is_unique
    if noun != title.noun:
        return is_identified and not title.noun and columns[0].name.startswith(f"{noun} ")
    if any(each.name == noun and not each.is_unique for each in columns):
        return False
    if not is_identified and columns[0].sense == senses.ROLE and naming.is_personal(columns[:1]):
        return False
    is_tallied = any(e.name in words("tallies") or e.heading.counted for e in columns)
    is_tallied = is_tallied or any(e.heading.is_plural and e.head == noun for e in columns)
    is_tallied = is_tallied or bool(contents.time_kinds(columns[0]))
    sorts = row_nouns.sorts_of(noun)
    is_solid = bool(sorts) and sorts <= _SOLID
    return is_identified or (is_solid and not is_tallied)


def moment_of(columns: Sequence[Column], noun: str) -> tuple[Column, ...]:
    """An early column of days under a bare `Date`, with any `Time` that comes next."""
    said = _said(columns)
    for at, column in enumerate(said[:_NEAR_THE_START]):
        if column.name == "date" and contents.time_kinds(column) == {"day"}:
            times = (each for each in said[at + 1 : at + 2] if each.name == "time")
            is_timed = noun not in words("timed")
            return (column, *(each for each in times if is_timed and contents.is_clock(each)))
    return ()


def _are_parties_to_a_thing(names: naming.Naming, title: Title) -> bool:
    """Whether the other columns may tell of a thing in the title: `piano_tuning_clients`."""
    called = naming.called(names)
    is_party = called in words("parties") or title.noun in words("parties")
    nouns = {row_nouns.noun_of(each) for each in title.words if each not in words("listings")}
    others = nouns - {called, title.noun}
    return is_party and any(row_nouns.THING in row_nouns.sorts_of(each) for each in others if each)


def _are_sorts(column: Column) -> bool:
    """Whether its values are single ordinary words, as `Annual` is under `Service`."""
    is_single = column.share(lambda text: " " in text) == 0
    is_plain = is_single and column.share(casing.is_plain) > 0.5
    return is_plain and column.sense not in (senses.CREATURE, senses.ROLE, senses.SITE)


def _said(columns: Sequence[Column]) -> list[Column]:
    return [each for each in columns if not withholding.reason(each, is_private=True)]


def _may_lead(column: Column, noun: str) -> bool:
    """Whether a first column names the row itself, or what a happening befell.

    A role such as `Pilot` keeps its heading, and so does the host of a thing: an organ's church.
    """
    if not contents.is_words(column) or column.is_flag:
        return False
    if column.name in words("named_states"):
        return casing.has_names(column)
    called = naming.called([column])
    if not called or column.heading.shape.name != shapes.NOUN or casing.is_common(column):
        return False
    if column.name.removesuffix(" name") != called or called in words("makers"):
        return False
    sorts = row_nouns.sorts_of(called)
    is_befallen = row_nouns.HAPPENING in row_nouns.sorts_of(noun) and column.sense != senses.ROLE
    is_befallen = is_befallen and bool(sorts) and sorts <= _SOLID
    return called == noun or is_befallen
