"""The built-in verbalisations of dates, numbers, names and lists (Duboue 2005, 3.5, "External")."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from igendsl.knowledge.values import Ambiguous, Date, read_date
from igendsl.learning.matched import Form
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.words import is_number, keys_of
from igendsl.text.names import PARTICLES, SUFFIXES

TRUE = frozenset({"yes", "true", "y"})
FALSE = frozenset({"no", "false", "n"})

Case = Literal["any", "capital", "upper"]

_RESPELLINGS = (
    ("metre", "meter"),
    ("litre", "liter"),
    ("centre", "center"),
    ("theatre", "theater"),
)
_SYMBOLS = {"square": "sq", "metre": "m", "meter": "m", "kilometre": "km", "kilometer": "km"} | {
    "centimetre": "cm", "millimetre": "mm", "feet": "ft", "gram": "g", "kilogram": "kg",
}  # fmt: skip
_QUALIFIED = re.compile(r"(.*[^\s(])\s*\(([^()]+)\)\s*", re.DOTALL)
_SEPARATOR = re.compile(r"\s*(?:[;|\n]|,(?!\d{3}\b))\s*(?:and |or )?|\s+(?:and|or|/)\s+")


class Verbalization(NamedTuple):
    """One way to say a value: its words' keys, joined, so that spacing does not count.

    A doubtful one, such as a year for a date, counts only if its context speaks for it. One that
    stands `alone` is not taken from the middle of a longer name.
    """

    key: str
    form: Form
    doubtful: bool = False
    case: Case = "any"
    alone: bool = False


def is_flag(value: str) -> bool:
    """Whether the value is a bare yes or no, which texts say only in other words."""
    return (word := value.strip().casefold()) in TRUE or word in FALSE


def literal(value: str, language: Language) -> list[Verbalization]:
    """The value itself (Duboue's trivial dictionary)."""
    keys = keys_of(value)
    if not keys or is_flag(value):
        return []
    key = "".join(keys)
    is_code = value.isupper() and (len(key) <= 3 or key in language.small_words)
    case: Case = "upper" if is_code else "any"
    if key in language.small_words and not is_code and not value.islower():
        case = "capital"
    is_doubtful = key in language.small_words and not (is_code and key[1:])
    spellings = dict.fromkeys([key, "".join(language.read(value).keys)])
    return [Verbalization(each, "exact", is_doubtful, case) for each in spellings]


def verbalize(value: str, language: Language) -> list[Verbalization]:
    """Every built-in way to say the value, each key once, the most faithful first."""
    ways = literal(value, language)
    if not ways:
        return []
    if date := as_date(value):
        ways += _dates(date, language)
    else:
        ways += [*_numbers(value, language), *_shortened(value, language), *_items(value, language)]
        ways += [
            way._replace(key=way.key.replace(one, other), form=_changed(way))
            for pair in _RESPELLINGS
            for one, other in (pair, pair[::-1])
            for way in ways
            if one in way.key
        ]
    distinct: dict[str, Verbalization] = {}
    for way in ways:
        if way.key and (
            way.key not in language.small_words or way.form == "exact" or way.case == "upper"
        ):
            distinct.setdefault(way.key, way)
    return list(distinct.values())


def _changed(way: Verbalization) -> Form:
    if way.form != "exact":
        return way.form
    return "format" if way.key[0].isdigit() else "fuzzy"


def _key(text: str) -> str:
    return "".join(keys_of(text))


def as_date(value: str) -> Date | None:
    """The day or month that the value spells; None for a bare year, which is a number."""
    try:
        date = read_date(value)
    except Ambiguous:
        return None
    return date if date and date.month else None


def _dates(date: Date, language: Language) -> Iterator[Verbalization]:
    year, month, day = (_key(str(part)) for part in date)
    names = language.month_names(date.month)
    links = ("", *sorted(language.words("of_words") | language.words("partitives")))
    if not date.day:
        whole = [month + year, year + month, *(n + of + year for n in names for of in links)]
        parts = []
    else:
        days = [day, *language.ordinals[date.day : date.day + 1]]
        parts = [
            k
            for n in names
            for d in days
            for k in (d + n, *(d + of + n for of in links[1:]), n + d, f"{n}the{d}")
        ]
        whole = [part + link + year for part in parts for link in dict.fromkeys((*links, "in"))]
        whole += [year + month + day, day + month + year, month + day + year]
        whole += [*(year + name + day for name in names), month + day + _key(str(date.year)[2:])]
        whole.append(day + month + _key(str(date.year)[2:]))
        parts += [n + of + year for n in names for of in links]
    yield from (Verbalization(key, "format") for key in whole)
    yield from (Verbalization(key, "partial") for key in parts)
    yield Verbalization(year, "partial", doubtful=True)


def _numbers(value: str, language: Language) -> Iterator[Verbalization]:
    keys = keys_of(value)
    if len(keys) > 6:
        return
    if any(key in language.cardinals for key in keys):
        words = "".join(language.cardinals.get(key, key) for key in keys)
        yield Verbalization(words, "format", doubtful=keys in (["0|"], ["1|"]))
    if any(key in language.digits for key in keys):
        yield Verbalization("".join(language.digits.get(key, key) for key in keys), "format")
    if (
        len(keys) == 1
        and keys[0] in language.cardinals
        and (n := int(keys[0][:-1])) < len(language.ordinals)
    ):
        yield Verbalization(language.ordinals[n], "format", doubtful=True)
    if len(keys) == 2 and all(map(is_number, keys)) and len(keys[1]) == 4 and ", " in value:
        yield Verbalization(keys[0][:-1] + keys[1], "format")
    has_unit = 1 < len(keys) <= 4 and is_number(keys[0]) and not any(map(is_number, keys[1:]))
    if has_unit and value.islower() and "(" not in value:
        yield Verbalization(keys[0], "partial", doubtful=len(keys[0]) <= 3)


def without_qualifier(value: str) -> str:
    """`Mercury` of `Mercury (planet)`."""
    qualified = _QUALIFIED.fullmatch(value) if value.rstrip().endswith(")") else None
    return qualified[1] if qualified else value


def _shortened(value: str, language: Language) -> Iterator[Verbalization]:
    name = without_qualifier(value)
    if name != value:
        is_amount = all(is_number(key) or key.endswith("illion") for key in keys_of(name))
        yield Verbalization(_key(name), "format" if is_amount else "partial")
        if is_amount:
            yield from _with_unit(_key(name), keys_of(value[len(name) :]))
    parts = name.split(", ")
    if 1 < len(parts) <= 4 and all(part[:1].isupper() or part[:1].isdigit() for part in parts):
        for count in range(len(parts) - 1, 0, -1):
            yield Verbalization(_key(" ".join(parts[:count])), "partial")
    keys = keys_of(name)
    if len(keys) > 1 and keys[0] in language.articles and name[len(keys[0])] == " ":
        yield Verbalization("".join(keys[1:]), "partial", case="any" if keys[2:] else "capital")
    words = parts[0].removeprefix("The ").split()
    capitals = [word for word in words if word[0].isupper()]
    if len(capitals) > 1 and all(w in language.small_words or w in capitals for w in words):
        initials = _key("".join(word[0] for word in capitals))
        yield Verbalization(initials, "partial", case="upper", alone=True)
    if names := personal_name(name):
        if len(names) > 2:
            yield Verbalization(names[0] + names[-1], "partial", case="capital")
        for key in (names[-1], names[0]):
            if len(key) > 1:
                yield Verbalization(key, "partial", doubtful=True, case="capital", alone=True)


def _with_unit(amount: str, unit: list[str]) -> Iterator[Verbalization]:
    """The amount with the end of its unit: in the singular, in the plural, or by its symbols."""
    for first in range(len(unit)):
        singular = "".join(unit[first:]).removesuffix("s")
        symbols = "".join(_SYMBOLS.get(word.removesuffix("s"), word) for word in unit[first:])
        for each in (singular, f"{singular}s", symbols):
            yield Verbalization(amount + each, "format")


def personal_name(value: str) -> list[str]:
    """The keys of the given names and the surname, if the value has the shape of a name."""
    words = [word for word in value.replace(".", ". ").split() if _key(word) not in SUFFIXES]
    if not 2 <= len(words) <= 5 or any(mark in " ".join(words)[:-1] for mark in ",;:/("):
        return []
    if not all(word[0].isupper() or word in PARTICLES for word in words) or words[0] == "The":
        return []
    keys = [_key(word) for word in words]
    while len(keys) > 2 and keys[-2] in PARTICLES:
        keys[-2:] = [keys[-2] + keys[-1]]
    return keys


def items_of(value: str) -> list[str]:
    """The items of a value that is a list in one string; none if it is not."""
    items = [item for item in _SEPARATOR.split(value) if item.strip()]
    return items if len(items) > 1 and "(" not in items[0].partition(")")[2] else []


def _items(value: str, language: Language) -> Iterator[Verbalization]:
    """A few capitalised items may as well be one place or one title, so they are in doubt."""
    items = items_of(without_qualifier(value))
    is_one_name = len(items) <= 3 and ";" not in value and all(i[0].isupper() for i in items)
    for item in items:
        keys = keys_of(item)
        if any(len(key) > 2 and key not in language.small_words for key in keys):
            alone = len(keys) == 1 and item[0].isupper()
            yield Verbalization("".join(keys), "item", is_one_name, alone=alone)
