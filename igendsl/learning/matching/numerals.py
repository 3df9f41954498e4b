"""Numbers as texts write them: where they stand, what they may mean, and how they are spelled."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter
from igendsl.realizing.figures import spell

_SPACES = " \u00a0\u202f"
_DIGITS = re.compile(
    r"(?:(?<![\w)%°.])[-−](?=\d))?"
    rf"(?:(?<![\d.,])\d{{1,3}}(?:[{_SPACES}'’]\d{{3}}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*)"
)
_LARGEST_SPELLED = 100
_LIMITS = (10, 11, 13, 21)
"""Where house styles turn from words to digits."""

_SPELLED, _ORDINAL, _CAPITAL = Filter("spelled"), Filter("ordinal"), Filter("capital")


class Numeral(NamedTuple):
    """One reading of a number. `places` are its decimals, and `spelling` gives it its look."""

    value: float
    places: int = 0
    spelling: tuple[Filter, ...] = ()
    point: str = ""
    group: str = ""


class Numerals:
    """The numerals of one language."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def _worded(self) -> dict[str, Numeral]:
        """Cardinals and ordinals in words, with and without a capital."""
        found: dict[str, Numeral] = {}
        for filters in ((_SPELLED,), (_SPELLED, _ORDINAL)):
            for number in range(_LARGEST_SPELLED):
                if (text := self.spelled(str(number), filters)) and not text[0].isdigit():
                    found.setdefault(text, Numeral(number, 0, filters))
                    found.setdefault(text.capitalize(), Numeral(number, 0, (*filters, _CAPITAL)))
        return found

    @cached_property
    def _words(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, sorted(self._worded, key=len, reverse=True)))
        return re.compile(rf"(?<![\w'’])(?:{words or '(?!)'})(?![\w'’])")

    def spelled(self, number: str, filters: Sequence[Filter]) -> str:
        figure = spell(number, filters, self.settings)
        return figure.text if figure else ""

    def is_ordinal(self, text: str) -> bool:
        """Whether the text is an ordinal in words."""
        return text in self._worded and _ORDINAL in self._worded[text].spelling

    def is_local(self, read: Sequence[Numeral]) -> bool:
        """Whether these readings take for the decimal mark no other than the locale's."""
        half = self.spelled("0.5", (Filter("number"),))
        return all(each.point in half for each in read)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where numbers stand, in digits or in words. An ordinal keeps its letters."""
        for found in _DIGITS.finditer(text):
            start, end = found.span()
            if found[0].isdecimal() and text[end : end + 1].isalpha():
                ordinal = self.spelled(found[0], (_ORDINAL,))
                end = start + len(ordinal) if ordinal and text.startswith(ordinal, start) else end
            yield start, end
        yield from (found.span() for found in self._words.finditer(text))

    def read(self, text: str, point: str) -> Numeral | None:
        """What the text means if this is the decimal mark; None if it is then no number."""
        if text in self._worded:
            return self._worded[text]
        if text[-1].isalpha():
            digits = re.match(r"\d+", text)
            return digits and Numeral(int(digits[0]), 0, (_ORDINAL,))
        whole, _, fraction = text.replace("−", "-").partition(point)
        marks = re.findall(r"[^\d-]", whole)
        is_grouped = re.fullmatch(r"-?\d{1,3}(?:\D\d{3})+", whole) and len(set(marks)) == 1
        if (marks and not is_grouped) or (fraction and not fraction.isdecimal()):
            return None
        digits_only = re.sub(r"[^\d-]", "", whole)
        if len(digits_only) > 30:
            return None
        value = float(f"{digits_only}.{fraction or 0}")
        return Numeral(value, len(fraction), (), point * bool(fraction), marks[0] if marks else "")

    def spellings(
        self, read: Sequence[Numeral], written: Sequence[str]
    ) -> list[tuple[Filter, ...]]:
        """The filters that may give these numerals their look, once they have their digits."""
        found = list(dict.fromkeys(each.spelling for each in read if each.spelling))
        point = next((each.point for each in read if each.point), "")
        group = next((each.group for each in read if each.group), "")
        padded = [len(text) for text in written if re.fullmatch(r"0\d+", text)]
        if padded:
            found.append((Filter("number", ("0" * max(padded),)),))
        in_words = [each.value for each in read if _SPELLED in each.spelling]
        in_digits = [each.value for each in read if _SPELLED not in each.spelling]
        if in_words and in_digits:
            limit = next((n for n in _LIMITS if n > max(in_words)), _LARGEST_SPELLED)
            small = Filter("spelled", (str(limit),))
            found += [(small, *each[1:]) for each in found if each[0] == _SPELLED]
        found.append((Filter("number"),) if group else ())
        if point or group:
            mark = point or ("," if group == "." else ".")
            found.append((Filter("marks", (mark, group) if group else (mark,)),))
        return found
