"""How a language writes figures, where Babel does not say: each pack's `figures.toml`.

Numerals in words come from CLDR's rule-based number formats, through `unicode-rbnf`. A table in the
file is keyed by features, such as `"feminine plural"`. Of the entries whose features all hold, the
one with most is used, and of those the first.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_DIGITS = "#,##0"


@dataclass(frozen=True, slots=True)
class Numerals:
    """The defaults suit a language with no pack: they hold no word."""

    language: str
    run: str = "{0}–{1}"
    """The ends of a run, or of a range in which a dash would be misread."""
    date_and_time: str = ""
    """A date in words `{1}` with its time `{0}`, if not as Babel has it."""
    first_day: str = ""
    """The first of the month before a month's name, if not `1`."""
    keeps_point: bool = False
    """Whether a number with no filter is printed as given, whatever the locale's decimal mark."""
    fewest_grouped: int = 4
    """The number of digits from which thousands are parted."""
    skipped_powers: Sequence[int] = ()
    """Powers of ten with no word of their own: 2.5 billion is `2500 millones`."""
    after_millions: str = "{0} {1}"
    """A number that ends in a noun such as `million`, and what it counts."""
    millions_before_vowel: str = ""
    defaults: Sequence[Sequence[str]] = ()
    """For an ordinal, sets of features of which the first holds unless another does."""
    cardinals: Mapping[str, str] = field(default_factory=dict)
    ordinals: Mapping[str, str] = field(default_factory=dict)
    """The names of rule sets, by features."""
    ordinal_digits: Mapping[str, str] = field(default_factory=dict)
    """Patterns, by features and by CLDR's category of the ordinal."""
    respellings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By features, regular expressions and what replaces them in the words that libraries give."""

    def cardinal(self, number: int, features: Collection[str] = ()) -> str | None:
        """The number in words, or None if the language's are not known."""
        return self._words(
            number, _pick(self.cardinals, features) or "spellout-numbering", features
        )

    def ordinal(self, number: int, features: Collection[str] = ()) -> str | None:
        """The ordinal in words, or None if the language's are not known."""
        features = [*features, *(each[0] for each in self.defaults if not set(each) & {*features})]
        if rules := _pick(self.ordinals, features):
            return self._words(number, rules, features)
        return self._words(number, self._rule_set("spellout-ordinal", features), features)

    def ordinal_in_digits(self, number: int, digits: str, features: Collection[str] = ()) -> str:
        """The digits with the mark of an ordinal. CLDR's default is a full stop."""
        pattern = _pick(self.ordinal_digits, features) or self._words(
            number, self._rule_set("digits-ordinal", features), ()
        )
        return self.respelled((pattern or "{0}.").replace("{0}", digits), features)

    def counted(self, millions: str, noun: str) -> str:
        """`2 millions` and `habitants` as one phrase."""
        elides = self.millions_before_vowel and re.match("(?i)[aeiouéèêâîôh]", noun)
        return (self.millions_before_vowel if elides else self.after_millions).format(
            millions, noun
        )

    def respelled(self, words: str, features: Collection[str] = ()) -> str:
        """A library's words, corrected and declined."""
        for key, changes in self.respellings.items():
            if all(each in features for each in key.split()):
                for old, new in changes.items():
                    words = re.sub(old, new, words)
        return words

    def _rule_set(self, kind: str, features: Collection[str]) -> str:
        engine = _engine(self.language)
        names = (*(f"{kind}-{each}" for each in features), kind, f"{kind}-masculine")
        return next((name for name in names if engine and name in engine.rulesets), kind)

    def _words(self, number: int, rules: str, features: Collection[str]) -> str | None:
        words = _spell(self.language, rules, number)
        return words and self.respelled(words, features)


@lru_cache(maxsize=32)
def numerals(language: str) -> Numerals:
    """The numerals of a language or a locale, such as `de` or `de_CH`."""
    import tomllib

    code = re.split("[-_]", language)[0].lower()
    file = Path(__file__).parent / code / "figures.toml"
    is_known = code.isalpha() and file.is_file()
    table = tomllib.loads(file.read_text(encoding="utf-8")) if is_known else {}
    return Numerals(language.replace("-", "_"), **table)


def _pick(table: Mapping[str, str], features: Collection[str]) -> str:
    fitting = (key for key in table if all(each in features for each in key.split()))
    return table.get(max(fitting, key=lambda key: len(key.split()), default=""), "")


@lru_cache(maxsize=32)
def _engine(language: str) -> RbnfEngine | None:
    from unicode_rbnf import RbnfEngine

    supported = RbnfEngine.get_supported_languages()
    name = next((n for n in (language, language.partition("_")[0]) if n in supported), None)
    if name is None:
        return None
    engine = RbnfEngine.for_language(name)
    # The engine takes the digits in a rule for the name of a rule set, so give it one.
    engine.add_rule("0", "{0};", _DIGITS)
    return engine


@lru_cache(maxsize=4096)
def _spell(language: str, rules: str, number: int) -> str | None:
    from unicode_rbnf.engine import RbnfError

    if (engine := _engine(language)) is None:
        return None
    try:
        return "".join(engine.iter_format_number(number, rules)).replace("\xad", "") or None
    except RbnfError:
        return None
