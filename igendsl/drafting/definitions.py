"""Saying what a row is, in one phrase that gathers its kind, its qualities and its place.

A named row gets a first sentence: "Raven Pot is a limestone cave in Powys". An unnamed one gets a
fuller name: "the routine inspection at Golden Lotus".
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from igendsl import packs
from igendsl.drafting import casing, contents, phrasing, row_nouns
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import ADJ, HAPPENINGS, HAS, NP, PEOPLE, VP, words
from igendsl.drafting.subjects import PORTABLE, Subject, X
from igendsl.drafting.units import Unit
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s

_OF_X = (s.Name(X),)
_IS, _WAS, _A = s.WordForm("is"), s.WordForm("was"), s.Words("a")
_QUALITY = s.Bracket((s.Branch((s.Category(ADJ, _OF_X),)),), True)
_MOST_QUALITIES, _FULL_LIST = 2, 3
_OWNING, _BEFORE = "'s", "-"
"""Links that put the party first: `Orn's claim`, `the Orn subscription`."""
_LINKS = ("at", "based in", "by", "from", "headquartered in", "in", "located in", "made by", "on")


def first_sentence(left: list[Unit], subject: Subject) -> list[Unit]:
    """Take from the units those that say what the row is; none if nothing does."""
    head = next((each for each in left if each.category == NP), None)
    others = [each for each in left if each is not head]
    qualified = (each for each in others if each.wordings[0].quality and not each.wordings[1:])
    qualities = sorted(qualified, key=_adjective_order)[-_MOST_QUALITIES:]
    others = [each for each in others if each not in qualities]
    linked = (each for each in others if _modifier(each, _IS))
    done = [each for each in others if _modifier(each, _WAS) and subject.topic != PEOPLE]
    done = done if len(done) < _FULL_LIST else []
    modifier = next(linked, None) or (None if head or qualities else next(iter(done), None))
    noun = _noun(subject, bool(qualities))
    if not (head or (noun and (qualities or modifier))):
        return []
    sentence = [_with(each, *map(_preferred, each.wordings[0].quality)) for each in qualities]
    if head:
        sentence.append(head.reworded(lambda each: _qualified(each, len(qualities))))
    if modifier:
        sentence.append(_with(modifier, *_modifier(modifier, _IS), *_modifier(modifier, _WAS)))
    if not head:
        whole = s.Production(s.Category(NP, _OF_X), (_A, s.Words(noun)), comment="guess")
        sentence[0] = _with(sentence[0], _qualified(whole, len(qualities)))
    had = [each for each in others if each.category == HAS]
    has_room = not modifier or (_modifier(modifier, _IS) and "by" not in _link_of(modifier))
    spare = had if len(had) == 1 else had[:2] * (len(had) > _FULL_LIST)
    spare = [e for e in spare if has_room and not e.column.is_flag and subject.topic != PEOPLE]
    taken = [head, modifier, *qualities, *spare]
    left[:] = [each for each in left if each not in taken]
    return [*sentence, *spare]


def _noun(subject: Subject, is_qualified: bool) -> str:
    """What the rows are, if that tells a reader more than their names do."""
    is_idle = subject.topic == PEOPLE or subject.noun in words("any_kind")
    if is_idle or not (subject.naming and subject.is_sure and subject.kind):
        return ""
    name = subject.naming[-1]
    is_evident = name.share(lambda text: subject.noun in text.lower()) > 0.3
    is_evident = is_evident or contents.is_code(name) or casing.is_common(name)
    is_evident = is_evident or subject.topic in HAPPENINGS
    return (subject.phrase or subject.kind) if is_qualified else subject.phrase * (not is_evident)


def _link_of(unit: Unit) -> str:
    return " ".join(e.text for e in _modifier(unit, _IS)[0].items if isinstance(e, s.Words))


def _adjective_order(unit: Unit) -> int:
    return unit.wordings[0].quality_rank


def _with(unit: Unit, *productions: s.Production) -> Unit:
    return unit._replace(productions=(*unit.productions, *productions))


def _preferred(production: s.Production) -> s.Production:
    return replace(production, preferred=True)


def _qualified(production: s.Production, count: int) -> s.Production:
    """A noun phrase, with places for that many adjectives after its article."""
    if production.head.name != NP or production.items[0] != _A or not count:
        return replace(production, items=phrasing.joined(production.items))
    items = (_A, *[_QUALITY] * count, *production.items[1:])
    return replace(production, items=items, in_order=count > 1)


def _modifier(unit: Unit, verb: s.WordForm) -> list[s.Production]:
    """`in $city`, from `is in $city`; or `built in $year`, from `was built in $year`."""
    production = (unit.productions or unit.wordings[0].productions)[0]
    first, second, *_ = *production.items, None
    if unit.category != VP or first != verb or not isinstance(second, s.Words):
        return []
    is_linked = second.text in _LINKS or verb == _WAS
    if not is_linked or production.condition or unit.column.is_nested:
        return []
    return [s.Production(s.Category("MOD", _OF_X), production.items[1:], preferred=True)]


def in_name(wordings: Sequence[Wording], subject: Subject) -> list[Wording]:
    """Those that an unnamed row's name says better than a clause would: its kind and its party."""
    if subject.naming or not subject.noun:
        return []
    has_head = any(each.category == NP for each in wordings)
    kinds = (e for e in wordings if e.quality and not e.quality[0].condition and not has_head)
    found = sorted(kinds, key=lambda each: each.quality_rank)[-1:]
    found = [replace(each, style=casing.INLINE) for each in found]
    for each in wordings:
        if each.column is subject.party and _can_be_named(each, subject) and not each.quality:
            found.append(replace(each, style=""))
    return found if len(found) < len(wordings) else []


def _can_be_named(party: Wording, subject: Subject) -> bool:
    """Whether its values are names, and it has no verb that says more than a preposition."""
    is_placed = subject.topic not in HAPPENINGS and _link(party.column, subject) in ("at", "in")
    is_name = casing.has_names(party.column) or party.column.share(casing.is_plain) == 0
    is_name = is_name and not (casing.is_verbal(party.column) or casing.non_names(party.column))
    return is_name and bool(_link(party.column, subject)) and (is_placed or party.category != VP)


def _link(party: Column, subject: Subject) -> str:
    """The word that ties a row to its party; nothing if the heading's sort is not known."""
    noun = row_nouns.noun_of(party.name.removesuffix(" name"))
    sorts = row_nouns.sorts_of(noun)
    if noun == subject.noun:
        return ""
    if contents.has_personal_names(party) or row_nouns.AGENT in sorts:
        return _OWNING
    if subject.noun in words("treatings") and sorts:
        return "of"
    if row_nouns.SITE in sorts or noun in phrasing.SCALE:
        if PORTABLE in subject.settings:
            return "from" * (noun not in words("keeping_places"))
        is_area = noun in phrasing.SCALE[phrasing.SCALE.index("district") :] or noun == "ward"
        return (
            "in" if is_area or party.share(packs.load().hooks.kinds()["place_name"]) == 1 else "at"
        )
    return _BEFORE if subject.topic in HAPPENINGS and row_nouns.THING in sorts else ""


def names(named: Sequence[Wording], subject: Subject) -> list[s.Naming]:
    """`the $type inspection at $place`, and shorter names for rows that lack either."""
    kind = next((each.column for each in named if each.quality), None)
    party = next((each.column for each in named if not each.quality), None)
    phrase = subject.phrase or subject.noun
    cores: list[list[str | s.Path]] = [[kind.of(X), subject.noun]] if kind else []
    cores.append([phrase])
    found: list[list[str | s.Path]] = [["the", *core] for core in cores]
    if party and (link := _link(party, subject)) == _OWNING:
        found[:0] = [[party.of(X), link, *core] for core in cores]
    elif party and link == _BEFORE:
        found[:0] = [["the", party.of(X), *core] for core in cores]
    elif party:
        found[:0] = [[*each, link, party.of(X)] for each in found]
    # With two descriptions to take turns, a long name is seldom said again.
    shorts = [*["the"] * bool(named or phrase != subject.noun), *["this"] * bool(named)]
    return [*map(_naming, found), *(_naming([each, subject.noun], True) for each in shorts)]


def _naming(parts: Sequence[str | s.Path], is_short: bool = False) -> s.Naming:
    whole: list[s.Words | s.Path] = []
    for is_text, run in groupby(parts, lambda each: isinstance(each, str)):
        alike = list(run)
        text = " ".join(each for each in alike if isinstance(each, str))
        whole += [s.Words(text)] if is_text else [e for e in alike if isinstance(e, s.Path)]
    return s.Naming(X, tuple(whole), short=is_short, comment="guess")
