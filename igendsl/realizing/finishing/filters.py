"""The filters. Each gives a lossless form of a value, or leaves the value as it was given."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from igendsl.knowledge.frames import Record
from igendsl.knowledge.values import Ambiguous, fold, is_code, read_date, read_number
from igendsl.language.diagnostics import Position, fault
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter
from igendsl.realizing.finishing import english, locales
from igendsl.realizing.finishing.items import last_item

ATTRIBUTE = "attribute"
APPOSED, UNQUALIFIED = Filter("apposed"), Filter("unqualified")
_BRACKETED = re.compile(r"(.*[^\s_])[\s_]?\(([^()]+)\)", re.DOTALL)
_SENSE = re.compile(r"(?<=[^\W\d])[-_]\d+$")


@dataclass(slots=True)
class Phrase:
    """A value on its way to the page. `recase`: its first letter is a filter's, not the data's."""

    text: str
    recase: bool = False
    article: str = ""
    quoted: bool = False
    is_sentence: bool = False
    conjunction: str = english.AND


@dataclass(slots=True)
class Context:
    """What filters may know beyond the value, for one record."""

    settings: Settings
    record: Record
    _bases: Counter[str] | None = field(default=None, repr=False)

    def number(self, text: str) -> Decimal | None:
        """The number that the text spells beyond doubt."""
        try:
            return None if is_code(text.lstrip("+-")) else read_number(text, self.settings.decimal)
        except Ambiguous:
            return None

    def namesakes(self, base: str) -> int:
        """How many different things in the record are called this, brackets aside."""
        if self._bases is None:
            labels = (frame.label for frame in self.record.frames if frame.label)
            texts = {fold(text) for text in (*labels, *(f.text for f in self.record.facts))}
            self._bases = Counter(_split_bracket(text)[0] for text in texts)
        return self._bases[fold(base)]


def apply(
    filters: Iterable[Filter], phrase: Phrase, context: Context, rule: Position | None
) -> None:
    """Change the phrase by each filter in turn."""
    for each in filters:
        try:
            _FILTERS[each.name](phrase, context, *each.arguments)
        except ValueError as cause:
            written = ", ".join(f'"{argument}"' for argument in each.arguments)
            message = f"the filter {each.name}({written}) cannot be applied"
            raise fault("bad-filter", message, each.at or rule, str(cause)) from None


def _split_bracket(text: str) -> tuple[str, str]:
    found = _BRACKETED.fullmatch(text) if text.endswith(")") else None
    return (found[1], found[2]) if found else (text, "")


def _reword(phrase: Phrase, words: str | None) -> None:
    if words and words != phrase.text:
        phrase.text, phrase.recase = words, True


def _renumber(phrase: Phrase, context: Context, spell: Callable[[Decimal], str | None]) -> None:
    """Respell a number, which may have a unit in brackets after it."""
    digits = _split_bracket(phrase.text)[0]
    number = context.number(digits)
    if number is not None and (words := spell(number)):
        _reword(phrase, words + phrase.text[len(digits) :])


def _whole(number: Decimal) -> int | None:
    is_whole = number.adjusted() < locales.MAX_DIGITS and number == number.to_integral_value()
    return int(number) if is_whole else None


def _date(phrase: Phrase, context: Context, form: str = "long") -> None:
    try:
        date = read_date(phrase.text, context.settings.dates)
    except Ambiguous:
        return
    if date is not None:
        _reword(phrase, locales.spell_date(date, form, context.settings.locale))


def _month(phrase: Phrase, context: Context) -> None:
    if re.fullmatch("0?[1-9]|1[0-2]", phrase.text):
        _reword(phrase, locales.month_name(int(phrase.text), context.settings.locale))


def _number(phrase: Phrase, context: Context, pattern: str | None = None) -> None:
    _renumber(phrase, context, lambda n: locales.spell_number(n, pattern, context.settings.locale))


def _plain(phrase: Phrase, context: Context) -> None:
    def spell(number: Decimal) -> str | None:
        if abs(number.adjusted()) > locales.MAX_DIGITS:
            return None
        whole, _, fraction = f"{number:f}".partition(".")
        point = "," if context.settings.decimal == "comma" else "."
        return f"{whole}{point}{fraction.rstrip('0')}".rstrip(point)

    _renumber(phrase, context, spell)


def _spelled(phrase: Phrase, context: Context) -> None:
    _renumber(phrase, context, lambda n: None if (w := _whole(n)) is None else english.spelled(w))


def _ordinal(phrase: Phrase, context: Context) -> None:
    number = context.number(phrase.text)
    if number is not None and (whole := _whole(number)) is not None and whole >= 0:
        _reword(phrase, english.ordinal(str(whole)))
    elif phrase.text in map(english.spelled, range(100)):
        _reword(phrase, english.ordinal(phrase.text))


def _unit(phrase: Phrase, context: Context, one: str, many: str | None = None) -> None:
    unit = one if many is None or english.is_singular(phrase.text) else many
    if not phrase.text.endswith((f" {one}", f" {unit}")):
        phrase.text += f" {unit}"


def _lower(phrase: Phrase, context: Context) -> None:
    lowered = english.lowered(phrase.text)
    phrase.recase = phrase.recase or lowered[:1] != phrase.text[:1] or lowered.islower()
    phrase.text = lowered


def _conjoined(phrase: Phrase, context: Context) -> None:
    if last := last_item(phrase.text):
        rest = phrase.text.removesuffix(last).rstrip().removesuffix(",")
        phrase.text = f"{rest} {english.AND} {last}"


def _continued(phrase: Phrase, context: Context) -> None:
    first, space, rest = phrase.text.partition(" ")
    phrase.text, phrase.recase = english.lowered(first) + space + rest, True


def _is_amount(text: str, context: Context) -> bool:
    """Whether what follows in brackets is a unit: after `12`, or `12 million`."""
    number, _, scale = text.partition(" ")
    return (not scale or (scale.isalpha() and scale.islower())) and context.number(
        number
    ) is not None


def _unbracketed(phrase: Phrase, context: Context) -> None:
    amount, unit = _split_bracket(phrase.text)
    if unit and _is_amount(amount, context):
        phrase.text = f"{amount} {english.symbol_words(unit)}"


def _unqualified(phrase: Phrase, context: Context) -> None:
    base, qualifier = _split_bracket(phrase.text)
    is_apart = phrase.text[len(base) : len(base) + 1] in " _"
    if qualifier and is_apart and not _is_amount(base, context) and context.namesakes(base) < 2:
        phrase.text = base


def _apposed(phrase: Phrase, context: Context) -> None:
    base, kind = _split_bracket(phrase.text)
    is_kind = kind[:1].islower() and not kind.endswith("s") and kind.replace(" ", "").isalpha()
    if is_kind and phrase.text[len(base)] in " _" and not _is_amount(base, context):
        phrase.text, phrase.recase = f"{english.symbol_words(kind)} {base}", True
        phrase.article = english.DEFINITE


def _words(phrase: Phrase, context: Context, *affixes: str) -> None:
    symbol = phrase.text
    if " " in symbol or context.number(symbol) is not None:
        return
    if affixes:
        symbol = _SENSE.sub("", symbol)
    for affix in affixes:
        symbol = symbol.removeprefix(affix).removesuffix(affix)
    _reword(phrase, english.symbol_words(symbol))


def _without(phrase: Phrase, context: Context, word: str) -> None:
    rest, _, last = phrase.text.rpartition(" ")
    if rest.strip() and fold(last) == fold(word):
        phrase.text = rest.rstrip()
    elif phrase.text.startswith(f"{word} "):
        phrase.text = phrase.text.removeprefix(word).lstrip() or phrase.text


def _text(phrase: Phrase, context: Context, words: str) -> None:
    _reword(phrase, words)


def _setting(**changes: object) -> Callable[[Phrase, Context], None]:
    """A filter that leaves the words alone and changes how the page sets them."""

    def change(phrase: Phrase, context: Context) -> None:
        for name, value in changes.items():
            setattr(phrase, name, value)

    return change


_FILTERS: dict[str, Callable[..., None]] = {
    "a": _setting(article=english.INDEFINITE),
    APPOSED.name: _apposed,
    ATTRIBUTE: _setting(recase=True),
    "capital": _setting(recase=True),
    "conjoined": _conjoined,
    "continued": _continued,
    "date": _date,
    "lower": _lower,
    "month": _month,
    "number": _number,
    "or": _setting(conjunction=english.OR),
    "ordinal": _ordinal,
    "plain": _plain,
    "quoted": _setting(quoted=True),
    "sentence": _setting(is_sentence=True, recase=True),
    "spelled": _spelled,
    "text": _text,
    "the": _setting(article=english.DEFINITE),
    "unbracketed": _unbracketed,
    "unit": _unit,
    UNQUALIFIED.name: _unqualified,
    "without": _without,
    "words": _words,
}
