"""The filters for words. Those for numbers and dates are in `realizing.figures`."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from igendsl.knowledge.frames import Fact, Record
from igendsl.knowledge.notes import Note, report
from igendsl.knowledge.values import Ambiguous, fold, is_code, read_number
from igendsl.language.diagnostics import Position, fault
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter, Slot
from igendsl.packs import Pack, PackError, load
from igendsl.packs.features import NONE, PLURAL, Features
from igendsl.packs.items import last_item
from igendsl.packs.phrases import AND, DEFINITE, INDEFINITE, OR, Phrase
from igendsl.realizing import figures
from igendsl.text.identifiers import lowered, symbol_words
from igendsl.text.names import surname
from igendsl.text.tokens import tokenize

ATTRIBUTE, BULLETS, QUOTED, SENTENCE = "attribute", "bullets", "quoted", "sentence"
APPOSED, CAPITAL, UNQUALIFIED = Filter("apposed"), Filter("capital"), Filter("unqualified")
ARTICLES = {"the": DEFINITE, "a": INDEFINITE, "in": "in", "to": "to", "from": "from"}
CASES = ("nominative", "accusative", "dative", "genitive")
OBJECT_FILTERS = frozenset({"object", *CASES[1:]})
FOR_LISTS = frozenset({BULLETS, "joined", "separator", "serial"})
"""These leave each item as the `format` statements have it."""

_MARKUP = ("heading", "bullet", "bold", "italic")
_RECASING = ("lower", "upper", "titled")
_BRACKETED = re.compile(r"(.*[^\s_])[\s_]?\(([^()]+)\)", re.DOTALL)
_SENSE = re.compile(r"(?<=[^\W\d])[-_]\d+$")


@dataclass(slots=True)
class Context:
    """What filters may know beyond the value, for one record."""

    settings: Settings
    record: Record
    pack: Pack = field(default_factory=load)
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
    filters: Sequence[Filter],
    phrase: Phrase,
    context: Context,
    rule: Position | None,
    fact: Fact | None = None,
    forms: Features = NONE,
) -> None:
    """Change the phrase by each filter in turn. `forms` are the features of a numeral.

    The filters for figures act together, on the fact's own value if no other has changed its text.
    If they cannot read it, it stays as given; with a `rule`, that is noted.
    """
    is_spelled = False
    for each in filters:
        if change := _FILTERS.get(each.name):
            try:
                change(phrase, context, *each.arguments)
            except PackError as cause:
                message = f"the filter `{each.name}` cannot be applied"
                raise fault("bad-filter", message, each.at or rule, str(cause)) from None
        elif each.name in figures.NAMES and not is_spelled:
            is_spelled = True
            value = fact if fact is not None and fact.text == phrase.text else phrase.text
            if figure := figures.spell(value, filters, context.settings, sorted(forms)):
                as_figure(phrase, figure, context.pack)
            if rule and (not figure or any(one.name == "unit" for one in filters)):
                _note_unread(figures.unread(value, filters, context.settings), rule)
        elif each.name in _MARKUP:
            phrase.markup = tuple(markup(filters))


def formatted(
    value: Fact | str, filters: Sequence[Filter], settings: Settings, pack: Pack | None = None
) -> str:
    """The text of a value on its own after the filters, with no article or quotes."""
    fact = None if isinstance(value, str) else value
    phrase = Phrase(value if isinstance(value, str) else value.text)
    apply(filters, phrase, Context(settings, Record(), pack or load(settings.language)), None, fact)
    is_plain = fact is not None and phrase.text is fact.text
    return figures.localised(fact, settings) if fact and is_plain else phrase.text


def as_figure(phrase: Phrase, figure: figures.Figure, pack: Pack) -> None:
    """Give the phrase the figure's words, and its number."""
    _reword(phrase, figure.text)
    phrase.is_verbatim = True
    phrase.count = pack.category_features(figure.plural)


def split(filters: Sequence[Filter], pack: Pack) -> tuple[tuple[Filter, ...], Features]:
    """The filters that work on words, and the features that any give. Markup is in neither."""
    if not filters:
        return (), NONE
    names = [each.name for each in filters if each.name in CASES]
    names += [name for each in filters if each.name in ARTICLES for name in each.arguments]
    apart = (*_MARKUP, *CASES, "subject", "object")
    known = [frozenset({name}) for name in names if name in pack.dimensions.dimension]
    return tuple(each for each in filters if each.name not in apart), pack.dimensions.over(*known)


def markup(filters: Sequence[Filter]) -> list[tuple[str, int]]:
    """Each kind of markup that the filters ask for, from the outermost, with a heading's level."""
    asked = {each.name: each.arguments for each in filters}
    if "heading" in asked:
        asked.pop("bullet", None)
    levels = {"heading": int((*asked.get("heading", ()), "1")[0])}
    return [(kind, levels.get(kind, 0)) for kind in _MARKUP if kind in asked]


def prints_attribute(slot: Slot) -> bool:
    return any(each.name == ATTRIBUTE for each in slot.filters)


def is_inherited(each: Filter) -> bool:
    """Whether a filter on a bracket, a category or a list works on each item inside it."""
    return each.name not in (*ARTICLES, *FOR_LISTS, OR, QUOTED, SENTENCE, ATTRIBUTE)


def recased(words: str, filters: Sequence[Filter], pack: Pack) -> str:
    """A rule's own words under the filters around them, of which only those for case apply."""
    chosen = [each for each in filters if each.name in _RECASING]
    if not chosen:
        return words
    phrase = Phrase(words)
    apply(chosen, phrase, Context(Settings(), Record(), pack), None)
    return phrase.text


def _note_unread(needing: Filter | None, rule: Position) -> None:
    if needing is None:
        return
    if needing.name in ("date", "time", "month"):
        kind, hint = "date or time", "write it as 2020-03-04, or say its order with `set dates`"
    else:
        kind, hint = "number", "if it has a decimal comma, add `set decimal = comma`"
    message = f"the filter `{needing.name}` cannot read a value as a {kind}, so it is said as given"
    report(Note("unread-value", message, needing.at or rule, hint))


def _split_bracket(text: str) -> tuple[str, str]:
    found = _BRACKETED.fullmatch(text) if text.endswith(")") else None
    return (found[1], found[2]) if found else (text, "")


def _reword(phrase: Phrase, words: str | None) -> None:
    if words and words != phrase.text:
        phrase.text, phrase.recase = words, True


def _lower(phrase: Phrase, context: Context, extent: str = "") -> None:
    text = phrase.text.lower() if extent else lowered(phrase.text)
    phrase.recase = phrase.recase or text[:1] != phrase.text[:1] or text.islower()
    phrase.text = text


def _upper(phrase: Phrase, context: Context) -> None:
    phrase.text = context.pack.upper(phrase.text)


def _titled(phrase: Phrase, context: Context) -> None:
    """Words with capitals of their own stay, unless the whole value is in capitals."""
    pack = context.pack
    text = phrase.text.lower() if phrase.text.isupper() else phrase.text
    minor = (
        pack.word_class("articles")
        | pack.word_class("prepositions")
        | pack.word_class("coordinators")
    )
    for word, start, end, kind in reversed(tokenize(text)):
        is_joined = start > 0 and text[start - 1].isalnum()
        if kind == "word" and not is_joined and not (start and word in minor):
            text = text[:start] + pack.capitalised(word) + text[end:]
    phrase.text = text


def _first_word(phrase: Phrase, context: Context) -> None:
    phrase.text = next(iter(phrase.text.split()), phrase.text)


def _last_word(phrase: Phrase, context: Context) -> None:
    phrase.text = next(reversed(phrase.text.split()), phrase.text)


def _surname(phrase: Phrase, context: Context) -> None:
    phrase.text = surname(phrase.text)


def _initial(phrase: Phrase, context: Context) -> None:
    phrase.text = unicodedata.normalize("NFC", phrase.text.strip())[:1] or phrase.text


def _conjoined(phrase: Phrase, context: Context) -> None:
    word = context.pack.conjunctions.get(AND)
    if word and (last := last_item(phrase.text, context.pack)):
        rest = phrase.text.removesuffix(last).rstrip().removesuffix(",")
        join = context.pack.join(word, last)
        phrase.text = f"{rest} {join.word if join and not join.taken else word} {last}"
    if word and f" {word} " in phrase.text:
        phrase.features = context.pack.dimensions.over(PLURAL, phrase.features)


def _article(kind: str) -> Callable[..., None]:
    def determine(phrase: Phrase, context: Context, *names: str) -> None:
        dimensions = context.pack.dimensions
        phrase.article = kind
        phrase.features = dimensions.over(dimensions.read(names), phrase.features)

    return determine


def _continued(phrase: Phrase, context: Context) -> None:
    first, space, rest = phrase.text.partition(" ")
    phrase.text, phrase.recase = lowered(first) + space + rest, True


def _is_amount(text: str, context: Context) -> bool:
    """Whether what follows in brackets is a unit: after `12`, or `12 million`."""
    number, _, scale = text.partition(" ")
    return (not scale or (scale.isalpha() and scale.islower())) and context.number(
        number
    ) is not None


def _unbracketed(phrase: Phrase, context: Context) -> None:
    amount, unit = _split_bracket(phrase.text)
    if unit and _is_amount(amount, context):
        phrase.text = f"{amount} {symbol_words(unit)}"


def _unqualified(phrase: Phrase, context: Context) -> None:
    """A qualifier ends a name, or its first part: `Orn (town), Wessex`."""
    name, _, region = phrase.text.partition("), ")
    is_inner = name.rpartition("(")[2].islower() and "(" not in region and region.istitle()
    name = f"{name})" if is_inner else phrase.text
    base, qualifier = _split_bracket(name)
    is_apart = name[len(base) : len(base) + 1] in " _"
    if not (qualifier and is_apart) or _is_amount(base, context) or context.namesakes(base) > 1:
        return
    noun = symbol_words(qualifier).rpartition(" ")[2] if _is_kind(qualifier) else ""
    kinds = context.pack.hooks.kinds()
    if noun and "count_noun" in kinds:
        # Alone, `Bolt (film)` would be an ordinary word, and `Orn (women)` the whole club.
        if kinds["count_noun"](noun) and context.pack.lexicon.readings(base.lower()):
            _apposed(phrase, context)
            return
        if kinds["person_noun"](noun) and kinds["plural_noun"](noun):
            return
    phrase.text = base + phrase.text.removeprefix(name)


def _is_kind(qualifier: str) -> bool:
    return qualifier[:1].islower() and qualifier.replace(" ", "").isalpha()


def _apposed(phrase: Phrase, context: Context) -> None:
    base, kind = _split_bracket(phrase.text)
    features_of = context.pack.hooks.features_of
    is_kind = _is_kind(kind) and not features_of(symbol_words(kind).split()[-1]) >= PLURAL
    if is_kind and phrase.text[len(base)] in " _" and not _is_amount(base, context):
        phrase.text, phrase.recase = f"{symbol_words(kind)} {base}", True
        phrase.article = DEFINITE


def _words(phrase: Phrase, context: Context, *affixes: str) -> None:
    symbol = phrase.text
    if " " in symbol or context.number(symbol) is not None:
        return
    if affixes:
        symbol = _SENSE.sub("", symbol)
    for affix in affixes:
        symbol = symbol.removeprefix(affix).removesuffix(affix)
    _reword(phrase, symbol_words(symbol))


def _without(phrase: Phrase, context: Context, word: str) -> None:
    rest, _, last = phrase.text.rpartition(" ")
    if rest.strip() and fold(last) == fold(word):
        phrase.text = rest.rstrip()
    elif phrase.text.startswith(f"{word} "):
        phrase.text = phrase.text.removeprefix(word).lstrip() or phrase.text


def _text(phrase: Phrase, context: Context, words: str) -> None:
    _reword(phrase, words)
    phrase.is_verbatim = True


def _attribute(phrase: Phrase, context: Context, part: str = "") -> None:
    phrase.recase = phrase.is_verbatim = True
    if part:
        phrase.text = context.pack.hooks.heading(phrase.text, part)


def _setting(**changes: object) -> Callable[[Phrase, Context], None]:
    """A filter that leaves the words alone and changes how the page sets them."""

    def change(phrase: Phrase, context: Context) -> None:
        for name, value in changes.items():
            setattr(phrase, name, value)

    return change


_FILTERS: dict[str, Callable[..., None]] = {
    **{name: _article(kind) for name, kind in ARTICLES.items()},
    APPOSED.name: _apposed,
    ATTRIBUTE: _attribute,
    CAPITAL.name: _setting(recase=True),
    "common": _setting(is_common=True, is_verbatim=False),
    "conjoined": _conjoined,
    "continued": _continued,
    "first_word": _first_word,
    "initial": _initial,
    "last_word": _last_word,
    "lower": _lower,
    QUOTED: _setting(quoted=True),
    SENTENCE: _setting(is_sentence=True, recase=True),
    "surname": _surname,
    "text": _text,
    "titled": _titled,
    "unbracketed": _unbracketed,
    UNQUALIFIED.name: _unqualified,
    "upper": _upper,
    "verbatim": _setting(is_verbatim=True),
    "without": _without,
    "words": _words,
}
