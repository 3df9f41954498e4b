"""Reading an attribute's name as a column's heading: `numRooms`, `height_cm`, `completiondate`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import table, words
from igendsl.packs.features import PLURAL
from igendsl.packs.lexicon import NOUN
from igendsl.packs.pack import Pack

_BRACKETED = re.compile(r"(.+?) ?[(\[](?:in )?([^()\[\]]+)[)\]]")
_SPACED_POWER = re.compile(r"\b(k?m|ft) ([23])\b")
_NOISE = re.compile(r"\.(?!\d)|[?:*]")
_TIMES = ("date", "year")
_DEGREES = ("average", "maximum", "mean", "median", "minimum")
_SHORTEST_PART = 3


class Heading(NamedTuple):
    """`name` is the heading in plain words, less any `unit`.

    `counted` is the plural of what it counts, and `verb` the participle of the event that it dates.
    """

    name: str
    unit: str = ""
    counted: str = ""
    verb: str = ""


def read(heading: str, pack: Pack) -> Heading:
    """The parts of a heading, which is given in words. A part that it lacks is empty."""
    text = _SPACED_POWER.sub(r"\1\2", " ".join(_NOISE.sub(" ", heading).split()))
    found = _BRACKETED.fullmatch(text)
    unit = _unit(found[2]) if found else ""
    parts = (found[1] if found and unit else text).split()
    if not unit:
        parts, unit = _without_unit(parts, pack)
    if not unit and (alone := table("unit_headings").get(text.lower())):
        parts, unit = alone[0].split(), _unit(text)
    parts = _plain(parts, pack)
    if len(parts) > 1 and parts[-1] in _DEGREES and parts[-2] not in ("grand", "of", "per", "in"):
        parts = [parts[-1], *parts[:-1]]
    if parts[-1:] == ["name"] and len(parts) > 1 and parts[-2] in words("holders"):
        parts.pop()
    if not parts:
        return Heading(heading)
    if unit:
        return Heading(" ".join(parts), unit)
    if counted := _counted(parts, pack):
        return Heading(f"number of {counted}", counted=counted)
    return Heading(" ".join(parts), verb=_verb(parts, pack))


def _plain(parts: list[str], pack: Pack) -> list[str]:
    """The words, with abbreviations spelled out and run-together words apart."""
    plain: list[str] = []
    for at, part in enumerate(parts):
        low = part.lower()
        is_sign = not at and low in words("number_signs") and len(parts) > 1
        if is_sign and (parts[1] == "of" or (low != "no" and _is_plural(parts[-1], pack))):
            plain.append("number")
        elif spelled := table("abbreviations").get(low):
            plain += spelled[0].split()
        elif len(parts) > 1 and _is_proper(part.title()):
            plain.append(part.title())
        elif low in words("acronyms"):
            plain.append(part.upper() if part.islower() else part)
        elif part.isupper() and (len(part) < 4 or not nouns.is_common(low, pack)):
            is_word = len(parts) > 1 and low in pack.word_class("prepositions")
            plain.append(low if is_word or low in ("age", "sex", "day", "job") else part)
        else:
            plain += _apart(low, pack) if part.isupper() or part.islower() else [part]
    return plain


def _is_proper(word: str) -> bool:
    return word in words("proper adjective") and word in words("proper")


def _apart(word: str, pack: Pack) -> list[str]:
    if not word.isalpha() or nouns.is_common(word, pack):
        return [word]
    for at in range(2, len(word) - _SHORTEST_PART + 1):
        first, rest = word[:at], word[at:]
        if first in words("heading_starts"):
            others = _apart(rest, pack)
            if all(nouns.is_common(each, pack) for each in others):
                return _plain([first, *others], pack)
        if at >= _SHORTEST_PART and rest in words("heading_ends") and pack.readings(first):
            return [first, rest]
    return [word]


def _unit(text: str) -> str:
    return next(iter(table("unit_names").get(text.lower().strip(), ())), "")


def _without_unit(parts: list[str], pack: Pack) -> tuple[list[str], str]:
    """`m` is a unit after `length`, and `days` after `in`; but neither is after `vacation`."""
    if len(parts) > 1 and _unit(parts[0]) == "%":
        return (parts, "") if parts[1] == "of" else ([*parts[1:], "share"], "%")
    for length in (3, 2, 1):
        rest, written = parts[:-length], " ".join(parts[-length:]).lower()
        if not rest or not (unit := _unit(written)):
            continue
        if rest[-1].lower() == "in" and len(rest) > 1:
            return rest[:-1], unit
        before = [each.lower() for each in _plain(rest, pack)]
        if before[-1] in pack.word_class("prepositions") or before[-1] in words("no_measures"):
            break
        needed = table("doubtful_units").get(written)
        if needed is None or any(not words(name).isdisjoint(before) for name in needed):
            return rest, unit
    return parts, ""


def _counted(parts: list[str], pack: Pack) -> str:
    if parts[0] in ("number", "count") and len(parts) > 1:
        things = parts[2:] if parts[1] == "of" else parts[1:]
        is_plural = bool(things) and _is_plural(nouns.parse(" ".join(things), pack).head, pack)
        return " ".join(things) if is_plural else ""
    if len(parts) < 2 or parts[-1] != "count" or parts[-2] in words("no_measures"):
        return ""
    if _is_plural(parts[-2], pack):
        return " ".join(parts[:-1])
    noun = next((each for each in pack.lexicon.lexemes(parts[-2]) if each.part == NOUN), None)
    if noun is None or parts[0] in words("no_measures") or noun.forms.get(PLURAL) == noun.lemma:
        return ""
    return " ".join([*parts[:-2], pack.form(noun, PLURAL)])


def _is_plural(word: str, pack: Pack) -> bool:
    return word in ("people", "staff", "crew") or nouns.singular(word, pack) is not None


def _verb(parts: list[str], pack: Pack) -> str:
    if parts[0] in _TIMES:
        event = parts[2:] if parts[1:2] == ["of"] else parts[1:]
    elif parts[-1] in (*_TIMES, "at"):
        event = parts[:-1]
    else:
        return ""
    *before, last = event or [""]
    listed = table("events").get(last)
    participle = listed[0] if listed else last if last in words("done_to") else ""
    is_plain = all(each in ("first", "last") for each in before)
    return " ".join([*before, participle]) if participle and is_plain else ""


KINDS: Mapping[str, Callable[[str, Pack], bool]] = {
    "measure_heading": lambda text, pack: bool(read(text, pack).unit),
    "percent_heading": lambda text, pack: read(text, pack).unit == "%",
    "count_heading": lambda text, pack: bool(read(text, pack).counted),
    "date_heading": lambda text, pack: bool(read(text, pack).verb),
    "passive_heading": lambda text, pack: _is_verbal(text, pack, passive=True),
    "active_heading": lambda text, pack: _is_verbal(text, pack, passive=False),
    "plural_heading": lambda text, pack: _is_plural_heading(read(text, pack).name, pack),
}


def _is_verbal(heading: str, pack: Pack, passive: bool) -> bool:
    """Whether it opens with a participle, or else a plain past, and ends in a preposition."""
    first, *rest = heading.lower().split()
    participle = nouns.past_participle(first, pack)
    if participle is None or not rest or rest[-1] not in pack.word_class("prepositions"):
        return False
    is_active = participle != first or (first in words("intransitives") and "by" not in rest)
    return is_active != passive


def _is_plural_heading(name: str, pack: Pack) -> bool:
    head = "" if " per " in name else nouns.parse(name, pack).head
    if head in words("singular_in_s") or head.endswith(("ss", "us", "is", "as", "ics")):
        return head in ("areas", "ideas", "cameras", "topics", "extras", "cinemas")
    is_word = len(head) > 3 and not head.isupper()
    return is_word and head.endswith(("s", "children", "people"))
