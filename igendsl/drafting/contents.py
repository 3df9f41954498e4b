"""What a column holds, judged from all of its values and its heading's unit."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from igendsl import packs
from igendsl.drafting import libraries
from igendsl.drafting.columns import Cell, Column, open_domain
from igendsl.packs.en.values import nouns, vocabulary
from igendsl.packs.en.values.headings import senses, shapes
from igendsl.packs.en.values.headings.vocabulary import is_word

_BARE = re.compile(r"[<>~≤≥]? ?[-+−]?[\d.,]*\d( ?[-–] ?[\d.,]*\d)?")
_FIGURES = re.compile(r"[\d\s.,:;/x×+<>~–-]+")
_MONEY = re.compile(r"[-(]*[A-Z]{0,2}[$€£¥₹].*|.*\d ?[$€£¥₹]")
_CLOCK = re.compile(r"\d{1,2}(:\d\d){1,2}(\.\d+)?( ?[ap]\.?m\.?)?|\d{1,2}(\.\d\d)? ?[ap]m", re.I)
_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_DAY = re.compile(
    r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?|\d\d?(st|nd|rd|th)?[-/. ]{_MONTH}([-/. ]\d\d(\d\d)?)?"
    rf"|{_MONTH} \d\d?(st|nd|rd|th)?(,? \d{{4}})?)( \d\d?:\d\d.*)?"
    "|(mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun",
    re.IGNORECASE,
)
_PERIOD = re.compile(rf"({_MONTH}|Q[1-4])([- ]\d\d(\d\d)?)?|\d{{4}}[- ]Q[1-4]", re.IGNORECASE)
_RECURRING = re.compile("Q[1-4]|(mon|tues|wednes|thurs|fri|satur|sun)day", re.IGNORECASE)
_WEEKDAY = re.compile("(mon|tue|wed|thu|fri|sat|sun)[a-z]*", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]{0,3}[- ]?\d[\w.-]{0,6}|[A-Z]{1,2}|[A-Z]{2,4} ?\d{2,3}[A-Z]?")
_NUMBERING = re.compile(r"([A-Z]{1,3}[-.]?)?\d+([-/]\d+|[A-Za-z])?")
_FULL_NAME = re.compile(r"[^\s,]+( [^\s,]+)? [^\W\d][^\s,.]{2,}(?<!III)")
_JOINT = re.compile(r"\D[,;|] ?\D")
_GRADE = re.compile(r" (I{1,3}|IV|\d)$")
_FREQUENCY = re.compile(
    r"((once|twice) )?((bi-?)?(dai|week|month)ly|(hour|night|fortnight|quarter|year|annual)ly)"
    rf"|every \w+( \w+)?|(once|twice) a \w+|{_MONTH} ?[-–] ?{_MONTH}",
    re.IGNORECASE,
)
_BULK = re.compile(r"[\d.,]+ ?([mk]?g|lbs?|oz|ton(ne)?s|ml|l|lit(re|er)s|gallons|m³)", re.I)
_SPAN = re.compile(
    r"\d+:\d\d.*|[\d.,–-]+ ?(ms|s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|d|days?|nights?"
    r"|wks?|weeks?|mos?|months?|yrs?|years?)( ?\d.*)?",
    re.IGNORECASE,
)
_PIPED, _PIPED_SHARE = re.compile(r"\S\|\S"), 0.05
_SYMBOL = re.compile(r"[a-z]+(_[a-z]+)*")
_SHORT_ITEMS = re.compile(r"[^ ;]+( [A-Z][^ ;]*)?(; [^ ;]+( [A-Z][^ ;]*)?)*")
_LISTED = re.compile(r"[^,]+(, [^,]+)+")
_UNLISTED = re.compile(r", (and|or|but|&) |[(.]|\d, |([^, ]+ ){4}")
"""Commas in such text may part something other than items."""

_YEARS = range(1000, 2101)
_RECENT = range(1950, 2051)
"""Several numbers that all fall here are more likely years than counts."""

_MODERN = range(1700, _RECENT.stop)
_EARLIEST = 600
"""The earliest year of a `First recorded`, under which a number can be nothing else."""
_LONG_REMARK, _SHORT_REMARK = 8, 3

A_QUANTITY, A_DAY = "2 km", "2020-01-15"
"""These stand for a number with its unit in its heading, and a day such as 3/4/24 or Monday."""

_TIMES = {A_DAY: _DAY, "2020-01": _PERIOD}


def mostly(column: Column, test: Callable[[str], object]) -> bool:
    """Whether at least half of the sampled cells open with a value that passes."""
    return 2 * sum(bool(test(cell[0].text)) for cell in column.cells) >= max(1, len(column.cells))


def _is(kind: str) -> Callable[[str], bool]:
    return packs.load().hooks.kinds()[kind]


def unit_of(column: Column) -> str:
    """The heading's unit, if the values are bare numbers or a pace. A share may be no %."""
    is_share = bool(column.numbers) and all(0 <= each <= 1 for each in column.numbers)
    is_in_doubt = column.heading.unit == "%" and is_share
    is_pace = "/" in column.heading.unit and is_clock(column)
    return column.heading.unit if (is_bare(column) or is_pace) and not is_in_doubt else ""


def would_lose_unit(column: Column) -> bool:
    """Whether only the heading has the unit, and it cannot follow the values: `3:24`, `20 x 30`."""
    return bool(column.heading.unit) and not unit_of(column) and mostly(column, _FIGURES.fullmatch)


def is_bare(column: Column) -> bool:
    """Whether it holds numbers with no sign of what they measure."""
    return mostly(column, _BARE.fullmatch) and not column.is_flag


@lru_cache(maxsize=512)
def samples(column: Column) -> tuple[Cell, ...]:
    """The sampled cells, with a stand-in for each value that only its column makes clear."""
    has_unit = bool(unit_of(column) or column.unit)
    times = {shown: each for shown, each in _TIMES.items() if mostly(column, each.fullmatch)}
    if column.share(_RECURRING.fullmatch) and not _names_a_time(column):
        times = {}  # Q1 may be a question, and Monday is no closing date

    def stand_in(text: str) -> str | None:
        if has_unit and _BARE.fullmatch(text):
            return A_QUANTITY
        unread = (shown for shown, each in times.items() if each.fullmatch(text))
        return next(unread, None) if _kind(text) == "text" else None

    found = [
        tuple(replace(f, text=text, value=None) if (text := stand_in(f.text)) else f for f in cell)
        for cell in column.cells
    ]
    if column.is_flag:  # a later record may have the other answer
        answers = [(replace(found[0][0], text=each, value=None),) for each in ("yes", "no")]
        found = [*([] if column.marks else found), *answers]
    return tuple(found)


def _names_a_time(column: Column) -> bool:
    return column.heading.shape.head in libraries.words("times") | libraries.words("moments")


def _kind(text: str) -> str:
    return open_domain().conditions.kind(text)


def time_kinds(column: Column) -> set[str]:
    """Which of `day`, `month` and `year` most values are; empty if they are no dates."""
    if column.date_parts:
        return {column.date_parts[0]}
    found = [open_domain().conditions.kind_of(cell[0]) for cell in samples(column)]
    shape = column.heading.shape
    is_amount = column.sense == senses.MEASURE and shape.head not in libraries.words("times")
    known = _YEARS
    if column.name.startswith(("first ", "last ")) and not column.heading.is_plural:
        known = range(_EARLIEST if shape.name == shapes.PARTICIPLE else _YEARS[0], _YEARS[-1])
        is_amount = is_amount and max(column.numbers, default=0) > _RECENT[-1]
        found = ["year" if each == "number" else each for each in found]
    is_counted = column.heading.is_plural and shape.head not in ("ends", "starts")
    has_years = "number" not in found and not is_counted and not is_amount
    has_years = has_years and all(int(each) in known for each in column.numbers)
    times = [each for each in found if each in ("day", "month") or (each == "year" and has_years)]
    return set(times) if 2 * len(times) >= len(found) else set()


def is_time(text: str) -> bool:
    """Whether it is a day or a month, in a form that may be no date by itself: `Wed`."""
    return any(each.fullmatch(text) for each in _TIMES.values())


def is_weekdays(column: Column) -> bool:
    return mostly(column, _WEEKDAY.fullmatch)


def is_figure(column: Column) -> bool:
    return is_bare(column) and not column.heading.unit and column.unit is None


def may_be_years(column: Column) -> bool:
    """Whether several numbers could all be. After a participle, they need not be recent."""
    shape = column.heading.shape
    years = {shapes.PARTICIPLE: range(_EARLIEST, _YEARS.stop), shapes.QUALIFIED: _MODERN}
    found = [int(each) in years.get(shape.name, _RECENT) for each in column.numbers]
    return len(found) > 1 and all(found) and not column.share(lambda text: "," in text)


def is_count(column: Column) -> bool:
    return (
        is_figure(column)
        and not may_be_years(column)
        and not column.share(lambda t: "." in t.removesuffix(".0") or t[0] in "-−")
    )


def is_money(column: Column) -> bool:
    return currency_of(unit_of(column)) != "" or mostly(column, _MONEY.fullmatch)


def currency_of(unit: str) -> str:
    """`USD`, for that unit and for `million USD`."""
    last = unit.rpartition(" ")[2]
    return last if last in libraries.words("currencies") else ""


def is_percentage(column: Column) -> bool:
    return unit_of(column) == "%" or mostly(column, lambda text: text.endswith("%"))


def is_clock(column: Column) -> bool:
    return mostly(column, _CLOCK.fullmatch)


def is_code(column: Column) -> bool:
    """Whether the values are short labels, such as `12`, `B4` or `C`."""
    is_measured = bool(column.heading.unit) and is_bare(column)
    return column.share(_CODE.fullmatch) > 0.5 and not (column.is_flag or is_measured)


def is_numbering(column: Column) -> bool:
    """Whether every value is a number or a short code, which its noun goes before: `Bike B-07`."""
    return column.share(_NUMBERING.fullmatch) == 1 and not column.heading.unit


def is_prose(column: Column) -> bool:
    return mostly(column, lambda text: _is("prose")(text) or _is_running(text, _LONG_REMARK))


def is_remark(column: Column) -> bool:
    """Whether the values are someone's own few words: `Printer will not start`."""
    return column.share(lambda text: text[0].isupper() and _is_running(text, _SHORT_REMARK)) >= 0.5


def _is_running(text: str, least: int) -> bool:
    parts = text.split()
    is_list = text.count(",") + text.count(";") >= (len(parts) - 1) / 3
    return len(parts) >= least and sum(e.islower() for e in parts) * 2 > len(parts) and not is_list


def is_words(column: Column) -> bool:
    """Whether the values are names or short phrases, and no figures of any sort."""
    is_figures = is_bare(column) or is_clock(column) or mostly(column, _is("quantity"))
    is_figures = is_figures or not mostly(
        column, lambda text: text.lower() != text.upper() or not text.isascii()
    )
    return not (is_figures or column.is_flag or time_kinds(column) or is_prose(column))


def is_ordinary(column: Column, least: float = 0.5) -> bool:
    """Whether that share of the values are made of common words, whatever their capitals."""
    pack = packs.load()
    share = column.share(lambda t: all(is_word(w.lower(), pack) for w in re.findall(r"\w+", t)))
    return share >= least


def is_among(column: Column, name: str) -> bool:
    """Whether every value is of one of the libraries' sets."""
    return column.share(lambda text: text.lower() in libraries.words(name)) == 1


def has_frequencies(column: Column) -> bool:
    """Whether every value tells how often, or in which months. Some may be one month alone."""
    is_told = column.share(lambda text: _FREQUENCY.fullmatch(text) or _PERIOD.fullmatch(text)) == 1
    return is_told and column.share(_FREQUENCY.fullmatch) > 0


def has_quantities(column: Column) -> bool:
    """Whether every value is one. Among names, `316L` is one more name."""
    return all(_is("quantity")(cell[0].text) for cell in samples(column))


def is_bulk(column: Column) -> bool:
    """Whether the values are masses or volumes."""
    if unit := unit_of(column):
        return bool(_BULK.fullmatch(f"1 {unit}"))
    return mostly(column, _BULK.fullmatch) and has_quantities(column)


def has_durations(column: Column) -> bool:
    unit = unit_of(column)
    return bool(_SPAN.fullmatch(f"1 {unit}")) if unit else mostly(column, _SPAN.fullmatch)


def is_measure(column: Column) -> bool:
    """Whether the values have a unit that is no currency."""
    return (bool(unit_of(column)) or mostly(column, _is("quantity"))) and not is_money(column)


def is_graded(column: Column) -> bool:
    """Whether most values are grades or participles, which are no names: `High`, `Passed`."""
    pack, grades = packs.load(), libraries.words("grades")
    return (
        column.share(lambda t: t.lower() in grades or nouns.past_participle(t.lower(), pack)) > 0.6
    )


def lists_things(column: Column) -> bool:
    """Whether some cell is a list, or the values are nouns for many or much: `nuts`, `dairy`."""
    is_list = any(len(cell) > 1 or _JOINT.search(cell[0].text) for cell in column.cells)
    is_stuff = mostly(
        column, lambda t: _is("plural_noun")(t.lower()) or _is("mass_noun")(t.lower())
    )
    return is_words(column) and (
        is_list or (is_stuff and is_ordinary(column) and not is_code(column))
    )


def separator(column: Column) -> str:
    """The mark between the items of a cell, if there is one.

    That is a bar, or a semicolon between single words or names. Under a plural it is any semicolon,
    or a comma.
    """
    if column.share(_PIPED.search) >= _PIPED_SHARE:
        return "|"
    if not is_words(column):
        return ""
    if parted := [each for each in column.texts if "; " in each]:
        return ";" * (column.heading.is_plural or all(map(_SHORT_ITEMS.fullmatch, parted)))
    is_listed = column.share(_LISTED.fullmatch) and not column.share(_UNLISTED.search)
    return ", " if is_listed and column.heading.is_plural else ""


def items(column: Column) -> list[str]:
    """The distinct values, each item of a list being one."""
    mark = separator(column)
    found = (
        each.strip() for text in column.texts for each in (text.split(mark) if mark else [text])
    )
    return list(dict.fromkeys(filter(None, found)))


@lru_cache(maxsize=512)
def is_symbolic(column: Column) -> bool:
    """Whether the values are a program's words: `under_review`."""
    return column.share(_SYMBOL.fullmatch) == 1 and column.share(lambda text: "_" in text) > 0


@lru_cache(maxsize=512)
def has_identifiers(column: Column) -> bool:
    """Whether its values are names in small letters, as `dragon` is beside `bracket_v3`."""
    return column.share(lambda text: "_" in text) > 0 and not is_symbolic(column)


def has_series(column: Column) -> bool:
    """Whether some value runs common words together with commas: `perch, pike`."""
    return column.share(lambda text: ", " in text and text.split()[-1].islower()) > 0


def languages_in(column: Column) -> float:
    """The share of the values that open with a language or a nationality."""
    known = vocabulary.words("proper adjective")
    return column.share(lambda text: re.split("[,;|/]", text)[0] in known)


def has_posts(column: Column) -> bool:
    """Whether every value is what a person may be: `Backend Engineer`."""
    pack = packs.load()
    heads = (nouns.parse(_GRADE.sub("", text), pack).head for text in column.texts)
    return is_words(column) and all(nouns.is_of(each, ("person",), pack) for each in heads)


def repeats_heading(column: Column) -> bool:
    """Whether values say their heading's noun, as `Zone 3` does under `Zone`."""
    head = column.heading.shape.head.lower()
    return column.share(lambda text: head in text.lower().split()) > 0


def has_personal_names(column: Column) -> bool:
    """Whether the values are people's names, on the evidence of well-known given names."""
    return column.share(is_personal_name) >= 0.3 and not has_firm_names(column)


def is_personal_name(text: str) -> bool:
    parts = text.lower().replace(",", " ").split() or [""]
    is_initial = bool(re.fullmatch(r"[a-z]\.|dr\.?|mrs?\.?|ms\.?|prof\.?", parts[0]))
    given = parts[-1] if "," in text else parts[0]
    return len(parts) < 5 and (is_initial or given in libraries.words("given_names"))


def is_no_person(name: str) -> bool:
    """Whether a name has the article or the figures that no person's has."""
    return name.startswith("The ") or any(map(str.isdigit, name))


def has_full_names(column: Column) -> bool:
    """Whether most values could be a given name and a surname."""
    return column.share(_FULL_NAME.fullmatch) >= 0.5


def has_firm_names(column: Column) -> bool:
    return column.share(is_firm) > 0.25


def is_firm(name: str) -> bool:
    """Whether it looks like the name of a firm, a team or a place."""
    said = name.lower().replace(".", "").split()[1:]
    return not libraries.words("firm_words").isdisjoint(said)


def is_couple(name: str) -> bool:
    """Whether it names two people: `Mr & Mrs Oakes`, `Bo and Ada Lind`."""
    both = re.split(" and | & ", name)
    return len(both) == 2 and any(map(is_personal_name, both)) and not is_firm(" ".join(both))
