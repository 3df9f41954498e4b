"""Whether the rows are what a column names, by the word of independent witnesses.

The witnesses are the title, the leading id, the other headings and the names themselves. One
dissents if it offers a noun of another sort for the rows, or shows them to be a log or dealings.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from igendsl import packs
from igendsl.drafting import contents, naming, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import (
    EVENTS,
    ORGANISATIONS,
    PEOPLE,
    RECORDS,
    WORKS,
    listing,
    topic_of,
    words,
)
from igendsl.drafting.row_nouns import AGENT, HAPPENING, SITE, THING, sorts_of
from igendsl.drafting.titles import Title
from igendsl.packs.en.values.headings import senses

_NEAR_THE_START, _LEAST_SIGNS, _STEM = 4, 2, 4
_NO_MOMENTS = ("week", "available", "valid", "birth", "born", "date of birth")


class Verdict(NamedTuple):
    """The rows' likeliest `noun` and `names`, which are doubted if a witness dissents."""

    noun: str
    names: naming.Naming = ()
    is_doubted: bool = True


def verdict_on(columns: Sequence[Column], title: Title) -> Verdict:
    by_id, by_headings = _by_id(columns, title), _by_headings(columns, title)
    offers = [each for each in (by_id, by_headings, _by_title(columns, title)) if each]
    noun = max(offers, key=lambda each: (offers.count(each), bool(topic_of(each))), default="")
    names = naming.likeliest(columns, noun or title.noun)
    if not names:
        return Verdict(noun)
    is_denied = bool(noun) and not (_is_titled(title, names) or _may_be(noun, names))
    is_denied = is_denied or _are_of_a_host(title, names)
    is_denied = is_denied or bool(by_id and not (_may_be(noun, names) and _is_called(noun, names)))
    if is_denied or (_sorts(names) == {AGENT} and _by_traits(columns, title)):
        return Verdict(noun, () if naming.is_headed(names) else names)
    noun = _own_noun(names, [by_id, title.noun])
    is_tied = _come_second(names, columns) or _is_log(noun, names, columns, title)
    is_tied = is_tied and not _are_events(noun, names, title)
    return Verdict(noun, names, _dissent(names) or is_tied)


def _are_events(noun: str, names: naming.Naming, title: Title) -> bool:
    """Whether the title and the heading agree on named events, which a date makes no log of."""
    is_listed = topic_of(noun) == topic_of(title.noun) == EVENTS
    return is_listed and not title.is_log and contents.is_words(names[0])


def _come_second(names: naming.Naming, columns: Sequence[Column]) -> bool:
    """Whether a time or someone other than a maker comes first, so that a row ties the two."""
    before = columns[: min(map(columns.index, names))]
    others = (e for e in before if e.name not in words("makers") and not naming.is_personal(names))
    is_party = any(each.sense == senses.ROLE and contents.is_words(each) for each in others)
    return is_party or any(contents.is_clock(each) or _is_day(each) for each in before)


def _are_of_a_host(title: Title, names: naming.Naming) -> bool:
    """Whether the title lists one sort of site and the heading names another, which may hold it."""
    called = naming.called(names)
    is_site = bool(called and title.noun) and sorts_of(called) == sorts_of(title.noun) == {SITE}
    is_same = title.noun.endswith(called) or title.noun.startswith(called[:_STEM])
    return is_site and not (
        is_same or _is_title(names) or title.noun in ("place", "property", "listing", "site")
    )


def _is_log(noun: str, names: naming.Naming, columns: Sequence[Column], title: Title) -> bool:
    """Whether a row records something about its name. A title for the names outweighs headings."""
    moments = (e for e in columns if e.name in words("moments") and not contents.is_weekdays(e))
    is_dated = naming.is_log(columns) or any(contents.time_kinds(e) - {"year"} for e in moments)
    is_dated = is_dated or (columns[0].name == "year" and bool(contents.time_kinds(columns[0])))
    if is_dated and topic_of(noun) != WORKS:
        return True
    if _is_titled(title, names):
        return title.is_kept
    is_dealt = _are_dealt_with(columns, names, title)
    return is_dealt or _tell_of_occasions(columns) or _is_of_another(title, names)


def _is_of_another(title: Title, names: naming.Naming) -> bool:
    """Whether the title is of anything but the names, or of a place or group for people."""
    is_apart = bool(title.setting) and not sorts_of(title.setting) & {AGENT, SITE}
    return bool(title.noun) or title.is_matter or (is_apart and _sorts(names) == {AGENT})


def _is_titled(title: Title, names: naming.Naming) -> bool:
    """Whether the title speaks for the names."""
    if not title.noun:
        return False
    is_compound = sorts_of(title.noun) == {THING} and _sorts(names) <= {THING, HAPPENING}
    return (is_compound and naming.called(names) in title.words) or _may_be(title.noun, names)


def _is_called(noun: str, names: naming.Naming) -> bool:
    """Whether the names' heading is a word for the noun, and not only for something of its sort."""
    called = naming.called(names)
    is_alike = topic_of(called) == topic_of(noun) is not None
    is_alike = is_alike or not words("parties").isdisjoint((called, noun))
    is_alike = is_alike or (called in words("vague_nouns") and names[0].is_unique)
    is_kind = called in words("kinds") and called != noun
    return _is_title(names) or noun.endswith(called) or (is_alike and not is_kind)


def _own_noun(names: naming.Naming, offers: Sequence[str]) -> str:
    """The noun in the names' heading, unless that is vague and a witness has a better."""
    called = naming.called(names)
    is_vague = not called or (called in words("vague_nouns") and called not in words("kinds"))
    fitting = (each for each in offers if each and is_vague and _may_be(each, names))
    return next(fitting, called)


def _by_id(columns: Sequence[Column], title: Title) -> str:
    """What the table's first id tells apart: `order`, for `Order #`.

    Only dates may come before it, or a party to a record. A bare id is of what the title lists.
    """
    ids = (at for at, each in enumerate(columns[:_NEAR_THE_START]) if row_nouns.is_id(each))
    at = next(ids, None)
    if at is None or not columns[at].is_unique:
        return ""
    noun, before = row_nouns.identified_by(columns[at], title.words), columns[:at]
    is_personal = any(map(contents.has_personal_names, columns[: at + 2]))
    if noun in words("vague_nouns"):
        noun = title.noun or ("" if title.is_matter else noun)
    elif not noun and (sorts_of(title.noun) or not is_personal):
        noun = title.noun
    is_dealing = topic_of(noun) == RECORDS and not any(e.name in words("names") for e in before)
    is_dealing = is_dealing and any(_is_day(e) or contents.is_money(e) for e in columns)
    return noun if is_dealing or all(map(contents.time_kinds, before)) else ""


def _by_headings(columns: Sequence[Column], title: Title) -> str:
    """The happening that a heading presupposes: `Opponent`, `Invoice date`, `Firing type`."""
    implied = (noun for c in columns[:_NEAR_THE_START] for noun in listing("implied", c.name))
    if noun := next(implied, ""):
        return title.noun if topic_of(title.noun) == topic_of(noun) else noun
    days = [each for each in columns if _is_day(each) and not each.name.startswith(_NO_MOMENTS)]
    is_happening = HAPPENING in sorts_of(title.noun) or title.noun.endswith("ing")
    leads = [each.name.split()[0] for each in days]
    if is_happening and any(e == "date" or row_nouns.is_cognate(e, title.noun) for e in leads):
        return _by_title(columns, title)
    sorted_by = (each.name.removesuffix(" type") for each in columns if each.name.endswith(" type"))
    if naming.is_log(columns) and (noun := next(filter(_is_doing, sorted_by), "")):
        return noun
    dealings = (each.name.removesuffix(" date") for each in days if each.name.endswith(" date"))
    return next((each for each in dealings if each in words("dealings")), "")


def _is_doing(noun: str) -> bool:
    is_gerund = noun.endswith("ing") and row_nouns.sorts_of(noun) <= {HAPPENING}
    return noun.isalpha() and (is_gerund or sorts_of(noun) == {HAPPENING})


def _by_title(columns: Sequence[Column], title: Title) -> str:
    """What the title lists, unless that is an amount, or a column counts it, or all are figures."""
    noun = title.noun
    is_counted = any(e.heading.is_plural and row_nouns.noun_of(e.name) == noun for e in columns)
    is_told = any(contents.is_words(each) or row_nouns.is_id(each) for each in columns)
    is_amount = senses.of_noun(noun, packs.load()) in (senses.MEASURE, senses.SORT)
    is_amount = (is_amount or f"{noun}s" in words("spans") | words("sums")) and not topic_of(noun)
    return noun if is_told and not (is_counted or is_amount) else ""


def _by_traits(columns: Sequence[Column], title: Title) -> str:
    """The thing in the title, if a heading tells of it and of no person: `Colour`, `Piano type`."""
    things = [each for each in map(row_nouns.noun_of, title.words) if sorts_of(each) == {THING}]
    said = (each.name.rpartition(" ") for each in columns)
    is_told = any(last in words("traits") and first in ("", *things) for first, _, last in said)
    return things[0] if things and is_told else ""


def _sorts(names: naming.Naming) -> set[str]:
    """What the names are of, by their heading or else by their look."""
    is_agent = naming.is_personal(names) and names[0].name not in ("title", "headline")
    if naming.is_headed(names):
        return sorts_of(naming.called(names)) or ({AGENT} if is_agent else set())
    return {AGENT, THING} if is_agent else set()


def _may_be(noun: str, names: naming.Naming) -> bool:
    """Whether the names can be those of rows that are each a `noun`."""
    called, own, sorts = naming.called(names), _sorts(names), sorts_of(noun)
    if topic_of(noun) == RECORDS and THING not in sorts:
        is_label = called == noun and contents.is_numbering(names[0])
        is_own = called == noun or not naming.is_headed(names)
        return is_label or (noun in words("titled_records") and is_own and AGENT not in own)
    if called and (noun.endswith(called) or called.endswith(noun)):
        return True
    if called in words("scenes") or called in words("homes"):
        return noun in words("scenes") or noun in words("homes")
    if _is_title(names) and own != {AGENT}:
        return AGENT not in own or sorts != {HAPPENING}
    if not own and naming.is_headed(names):
        return sorts != {HAPPENING}
    if not sorts:
        return own <= {THING} and senses.of_noun(noun, packs.load()) != senses.MEASURE
    is_premises = {*own, *sorts} == {AGENT, SITE} and PEOPLE not in map(topic_of, (noun, called))
    return is_premises or not own.isdisjoint(sorts)


def _is_title(names: naming.Naming) -> bool:
    """Whether the heading says only that these are the rows' own names."""
    return not naming.is_headed(names) or names[0].name.endswith((" name", " title"))


def _dissent(names: naming.Naming) -> bool:
    """Whether the names come again, or are places under a heading for a person."""
    name, is_place = names[0], packs.load().hooks.kinds()["place_name"]
    is_misplaced = name.sense == senses.ROLE and name.share(is_place) > 0.5
    return len(names) == 1 and (
        not name.is_unique or (is_misplaced and not naming.is_personal(names))
    )


def _are_dealt_with(columns: Sequence[Column], names: naming.Naming, title: Title) -> bool:
    """Whether headings such as `Amount` and `Deadline`, or a tracker's title, show dealings."""
    signs = sum(each.name in words("dealt") for each in columns)
    is_party = naming.is_headed(names) and _sorts(names) <= {AGENT}
    is_firm = topic_of(naming.called(names)) == ORGANISATIONS
    return (is_party and signs >= _LEAST_SIGNS) or (
        title.is_kept and (signs > 0 or is_firm) and naming.is_headed(names)
    )


def _tell_of_occasions(columns: Sequence[Column]) -> bool:
    return any(each.heading.shape.head.lower() in words("occasions") for each in columns)


def _is_day(column: Column) -> bool:
    return "day" in contents.time_kinds(column)
