"""Stray marks in a value: a space before a comma, a bracket left open, a stop at its end."""

from __future__ import annotations

import re
from functools import lru_cache

from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.pack import Pack

_SURELY_WHOLE = 7
"""A word of this many letters is no abbreviation."""

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_MAY_BE_STRAY = re.compile(r"""[,;()\]"_*]|  |Ph\. D|the [Tt]he |non |mens """)
_ORDERLY = re.compile(r"(?!.*(?:the [Tt]he |non |[Mm]ens ))[^\W\d_]+(?:,? [^\W\d_]+)*")
_REPAIRS = (
    (re.compile(r"(?<=\S)  +(?=\S)"), " "),
    (re.compile(r"(?<=[^\W\d_)]) ([,;])(?= \w)|(?<=\)) ([,;])(?= \w)"), r"\1\2"),
    (re.compile(r"(?<=[^\W\d_]{2})([,;])[,;]+(?= \w)"), r"\1"),
    (re.compile(r"(?<=[a-z]{3}),(?=[A-Za-z][a-z]{2}[A-Za-z]*(?:$|[ ,]))"), ", "),
    (re.compile(r"(?<=[a-z]{5}|.[a-z]{3}\))\.(?=, | \()"), ""),
    (re.compile(r"(?<=\b[12]\d{3})\.(?=[,;] )|(?<=\w)[,;](?=\.$)"), ""),
    (re.compile(rf"^(\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}),(?= \d{{4}}$)"), r"\1"),
    (re.compile(r"\bthe (?=[Tt]he )"), ""),
    (re.compile(r"(?<=[a-z]{3})(?=\([12]\d{3}\))"), " "),
    (re.compile(r"(?<=[a-z]{2}) ,(?=[A-Z])"), ", "),
    (re.compile(r"(?<=[a-z]{3});(?=[A-Z][a-z]* )"), "; "),
    (re.compile(r"(?<=\w) \(\)"), ""),
    (re.compile(r'^([\d.]+)"\((?!inch)([a-z]+s)\)$'), r"\1 \2"),
    (re.compile(", ,"), ","),
    (re.compile(r"(?<=[a-z]{3})\*(?=$|,| and )|(?<=[a-z] [12]\d{3})\*$"), ""),
    (re.compile(r"\bPh\. D\b"), "Ph.D"),
    (re.compile(r"^(\d\d?),(?=[A-Z][a-z])"), r"\1: "),
    (re.compile(r"(?<=\b[12]\d{3}),(?=[12]\d{3}\b)"), ", "),
    (re.compile(r"(?:^|(?<=[,;] )|(?<= and ))non (?=fiction|profit|binary)"), "non-"),
    (re.compile(r"\b((?:[Ww]o)?m|M)ens (?!rea\b|sana\b)(?=\w)"), r"\1en's "),
    (re.compile(r"(?<=\w), (?=\([12]\d{3}[,)])"), " "),
    (re.compile(r"(?<=\w) \)$"), ")"),
    (re.compile("; (?=(?:near|in|at) )"), ", "),
    (re.compile(r"^([a-z]{3,})_(by|in|of|to|with)_([a-z]{3,})$"), r"\1 \2 \3"),
)
_SINGLE_QUOTES = str.maketrans('"“”', "'‘’")
_LEFT_OPEN = re.compile(r"(?:[^()]*\([^()]*\))*[^()]*\w \(\w[^()]*\w")
_NEVER_OPENED = re.compile(r"[^()\[\]]*[a-z]{3}[)\]]")
_QUOTE_OPEN = re.compile(r'(?:[^"]*"[^"]*")*(?:[^"]* )?"[A-Z][^",;]*\w')
_QUOTE_LOST = re.compile(r'[^\W\d_][^"]*[^\W\d_]" [^"]*(?:"[^"]+"[^"]*)+')


@lru_cache(REMEMBERED)
def tidied(text: str, is_whole: bool = True) -> str:
    """The text with single spaces, its commas in place, and its brackets and quotes in pairs.

    A text that is not whole may be a piece of another, which has the other bracket or quote.
    """
    text = text.strip()
    if not _MAY_BE_STRAY.search(text):
        return text
    if _ORDERLY.fullmatch(text):
        return text
    for pattern, repair in _REPAIRS:
        text = pattern.sub(repair, text)
    if not is_whole:
        return text
    if _LEFT_OPEN.fullmatch(text):
        return f"{text})"
    if _NEVER_OPENED.fullmatch(text):
        return text[:-1]
    if _QUOTE_OPEN.fullmatch(text):
        return f'{text}"'
    return f'"{text}' if _QUOTE_LOST.fullmatch(text) else text


def for_quoting(text: str, pack: Pack) -> str:
    """The text less its last stop, with single quotes for any double ones inside it."""
    text = without_stop(text.strip(), pack)
    is_quoted = text.count('"') == 2 and text[0] == text[-1] == '"'
    return text if is_quoted else text.translate(_SINGLE_QUOTES)


def without_stop(text: str, pack: Pack) -> str:
    """The text less a comma or a full stop that ends it but belongs to none of its words."""
    if not text.endswith((".", ",", ";")):
        return text
    is_escape = text.endswith(";") and "&" in text.rpartition(" ")[2]
    text = text if is_escape else text.rstrip(",;").rstrip() or text
    if not text.endswith("."):
        return text
    *earlier, last = text[:-1].split(" ")
    if last.endswith(")") or (last.isdigit() and len(last) > 3):
        return text[:-1]
    if not last.isalpha() or _is_listed_short(last, pack):
        return text
    is_word = last.islower() and len(last) > 2 and bool(pack.readings(last))
    is_abridged = any(e.endswith(".") and not _is_listed_short(e[:-1], pack) for e in earlier)
    is_whole = len(last) >= _SURELY_WHOLE or last in words("place")
    is_whole = is_whole or (len(last) > 3 and last.istitle() and _is_plain_word(last.lower(), pack))
    return text[:-1] if is_word or (is_whole and not is_abridged) else text


def _is_listed_short(word: str, pack: Pack) -> bool:
    low = word.lower()
    return low in pack.word_class("abbreviations") or low in pack.word_class("titles")


def _is_plain_word(word: str, pack: Pack) -> bool:
    """Four letters may be a word and an abbreviation too, as `Math` and `Mass` are."""
    return bool(pack.readings(word)) and (len(word) > 4 or word in words("person"))
