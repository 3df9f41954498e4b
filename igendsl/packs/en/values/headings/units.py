"""The unit that a heading states: `height_cm`, `Nitrate (mg/L)`, `Rent (£/month)`, `Score /10`."""

from __future__ import annotations

import re
from typing import NamedTuple

from igendsl.packs.en.values import kinds
from igendsl.packs.en.values.headings import senses, spelling
from igendsl.packs.en.values.headings.vocabulary import entry, is_word, participle, singular, words
from igendsl.packs.pack import Pack

_BRACKETED = re.compile(r"(.+?) ?[(\[](?:in )?([^()\[\]]+)[)\]]\W*")
_SPACED_POWER = re.compile(r"\b(k?m|ft) ([23])\b")
_SCALE = re.compile(r"(?:[01] ?(?:-|–|to) ?|/ ?|out of |max )(\d+)", re.IGNORECASE)
_TRAILING_SCALE = re.compile(r"(.+?) ?((?:\b[01]-|/|out of )(?:5|[1-9][05]|100))", re.IGNORECASE)
_HINT = re.compile(
    r"y ?/ ?n|yes ?/ ?no|t/f|true/false|m/f|optional|if any|n|no\.|#|count|qty"
    r"|[dmy]+[-/][dmy]+[-/][dmy]+|[hms]+(:[hms]+)+",
    re.IGNORECASE,
)
"""What a bracket tells the person who fills the column in."""

_TRAILING_HINT = re.compile(r" (y/n|yes/no)\W*$", re.IGNORECASE)
_PER = re.compile(r" ?/ ?| per ")
_AMOUNT = re.compile(r"[\d.–-]+")
_CASED = re.compile("mb|M[bglLm]|mW")
"""In another letter case, these are other units."""

_MOLAR = re.compile("[mnuµ]M")
_PREFIXED = re.compile("[kmnuµμ][A-Z][a-z]?")
_LONGEST_UNIT, _LONGEST_CLIPPING = 3, 4


class Measured(NamedTuple):
    """A heading's `words`, less its `unit` and any other `aside` in brackets.

    `per` is the period or thing that the unit is counted by, if that is no part of a symbol.
    """

    words: list[str]
    unit: str = ""
    per: str = ""
    aside: str = ""


def measured(heading: str, pack: Pack) -> Measured:
    text = _TRAILING_HINT.sub("", _SPACED_POWER.sub(r"\1\2", heading))
    if found := _BRACKETED.fullmatch(text) or _TRAILING_SCALE.fullmatch(text):
        parts, inside = spelling.split(found[1]), found[2].strip()
        if (
            parts
            and text.endswith(f"{parts[-1]}(s)")
            and parts[-1].lower() not in words("durations")
        ):
            return Measured([*parts[:-1], f"{parts[-1]}s"])
        unit, per = ("", "") if _is_of_another(inside, parts, pack) else _in_brackets(inside)
        unit = unit or (inside if not per and _is_plural_word(inside, pack) else "")
        if unit or per:
            return Measured(parts, unit, per)
        rest = _among_words(parts, pack)
        return rest if _HINT.fullmatch(inside) else rest._replace(aside=inside)
    return _among_words(spelling.split(text), pack)


def _is_of_another(unit: str, parts: list[str], pack: Pack) -> bool:
    """Whether a unit with a second reading follows what it cannot be of.

    `Temp (min)` is in no minutes, and `Children (0-5)` is no score.
    """
    own = entry("ambiguous_units", unit.lower())
    said = {each.lower() for each in spelling.plain(parts, pack)}
    if _SCALE.fullmatch(unit) and unit[0].isdigit():
        return "age" in said or any(senses.of_noun(each, pack) == senses.ROLE for each in said)
    is_other = any(not words(each).isdisjoint(said) for each in spelling.MEASURES)
    return bool(own) and is_other and words(own).isdisjoint(said)


def _is_plural_word(text: str, pack: Pack) -> bool:
    """Any such word in brackets is a unit, if the values are numbers: `Size (rods)`."""
    return text.isalpha() and text.islower() and text.endswith("s") and bool(singular(text, pack))


def _in_brackets(text: str) -> tuple[str, str]:
    """The unit, and what it is per."""
    if scale := _SCALE.fullmatch(text):
        return f"out of {scale[1]}", ""
    if text == "M":
        return "", ""
    if _CASED.fullmatch(text) or _MOLAR.fullmatch(text):
        return text, ""
    if unit := entry("unit_names", " ".join(spelling.split(text.lower()))):
        return unit, ""
    over, *under = _PER.split(f" {text}", 1)
    over = over.strip()
    per = entry("periods", under[0].lower()) if under else ""
    unit = entry("unit_names", over.lower())
    if per and (not over or (unit and (unit.isupper() or per != "hour"))):
        return unit, per
    return (text if is_symbol(text) else ""), ""


def is_symbol(text: str) -> bool:
    """Whether the text is a unit's symbol, or one symbol over another."""
    sides = [each.rstrip("23²³") for each in text.lower().split("/")]
    return (len(text) > 1 or text in "%gL") and all(
        each in words("symbols") or entry("unit_names", each) or kinds.is_unit(each)
        for each in sides
    )


def _is_mass(word: str) -> bool:
    return word.lower() in ("g", "kg", "l", "lb", "mg", "ml", "t", "ug")


def _may_be_a_unit(word: str, typed: str, pack: Pack) -> bool:
    """Whether a word may be the first half of a compound unit, as `uS` is in `cond_uS_cm`."""
    if _PREFIXED.fullmatch(typed):
        return True
    is_known = is_word(word.lower(), pack)
    is_clipped = len(word) <= _LONGEST_CLIPPING and word.isalpha() and not word.isupper()
    return not is_known and (is_symbol(word) or is_clipped)


def _among_words(parts: list[str], pack: Pack) -> Measured:
    """`m` is a unit after `length`, and `days` after `in`; but neither is after `vacation`."""
    whole = " ".join(parts).lower()
    if name := entry("unit_headings", whole):
        return Measured(name.split(), entry("unit_names", whole))
    if len(parts) > 1 and entry("unit_names", parts[0].lower()) == "%":
        second = parts[1].lower()
        is_part = second in ("of", "complete") or (len(parts) == 2 and participle(second, pack))
        return Measured(["percentage", *parts[1:]] if is_part else [*parts[1:], "percentage"], "%")
    if len(parts) > 1 and "/" in parts[-1] and is_symbol(parts[-1]):
        return Measured(parts[:-1], *_in_brackets(parts[-1]))
    is_ratio = len(parts) > 2 and parts[-1].lower() in words("divisors") and _is_mass(parts[-2])
    if is_ratio and not entry("unit_names", " ".join(parts[-2:]).lower()):
        return Measured(parts[:-2], f"{parts[-2].lower()}/{parts[-1]}")
    over, _, under = parts[-1].partition("/") if parts else ("", "", "")
    if over and not entry("periods", over.lower()) and (per := entry("periods", under.lower())):
        return Measured([*parts[:-1], over], "", per)
    if over.lower() in words("rates") and under:
        return Measured([*parts[:-1], over], "", under)
    if len(parts) > 1 and _MOLAR.fullmatch(parts[-1]):
        return Measured(parts[:-1], parts[-1])
    for length in range(_LONGEST_UNIT, 0, -1):
        rest, written = parts[:-length], " ".join(parts[-length:]).lower()
        if not rest or not (unit := entry("unit_names", written)):
            continue
        if rest[-1].lower() == "in" and len(rest) > 1:
            return Measured(rest[:-1], unit)
        if rest[-1].lower() == "every":
            return Measured(rest, unit)
        before = [each.lower() for each in spelling.plain(rest, pack)]
        is_worded = unit.islower() or bool(entry("doubtful_units", written))
        is_named = before[-1] in words("no_measures") and is_worded
        is_cut = before[-1] in ("sq", "square", "cu", "cubic") or _AMOUNT.fullmatch(before[-1])
        if before[-1] in pack.word_class("prepositions") or is_named or is_cut:
            break
        if _is_of_another(written, rest, pack):
            break
        if _may_be_a_unit(spelling.plain(rest, pack)[-1], rest[-1], pack):
            break
        needed = entry("doubtful_units", written)
        if not needed or not words(needed).isdisjoint(before):
            return Measured(rest, unit)
    return Measured(parts)
