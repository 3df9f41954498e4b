"""What the pairs show of their language, and of how their records spell dates and decimals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from igendsl import packs
from igendsl.knowledge.frames import Record
from igendsl.knowledge.values import Ambiguous, read_date, read_number
from igendsl.language.settings import Settings
from igendsl.language.syntax import Setting
from igendsl.learning import tuning
from igendsl.learning.matched import Pair
from igendsl.text.tokens import is_unspaced, tokenize, words

UNDETERMINED = "und"


def detect_language(pairs: Sequence[Pair]) -> str:
    """The code of the language that the texts' own words are in, values aside."""
    own = [
        _own_words(pair.record, text)
        for pair in pairs[: tuning.TEXTS_PROBED]
        for text in pair.texts[:1]
    ]
    counts = Counter(word.lower() for text in own for word in set(text))
    common = {word: n for word, n in counts.items() if n >= tuning.LEAST_RECURRENCE and word[1:]}
    is_spaced = not any(is_unspaced(word[0]) for word in counts)
    if is_spaced and _are_in_default(common):
        return Settings().language
    lines = dict.fromkeys((" " * is_spaced).join(text) for text in own)
    ranked = [(code, p) for code, p in _identifier().rank("\n".join(lines)) if code in _official()]
    total = sum(p for _, p in ranked)
    return str(ranked[0][0]) if ranked[0][1] >= tuning.SURE_LANGUAGE * total else UNDETERMINED


def is_untranslated(record: Record, text: str, language: str) -> bool:
    """Whether a text among those of another language is in the default one."""
    if language.partition("-")[0] == Settings().language:
        return False
    own = Counter(word.lower() for word in _own_words(record, text) if word[1:])
    return own.total() >= tuning.TELLING_WORDS and _are_in_default(own)


def _are_in_default(counts: Mapping[str, int]) -> bool:
    pack = packs.load(Settings().language)
    small = pack.word_class("function_words")
    known = sum(n for word, n in counts.items() if word in small or pack.lexicon.readings(word))
    return known >= tuning.KNOWN_WORDS * sum(counts.values())


def _own_words(record: Record, text: str) -> list[str]:
    held = " ".join([*(f.text for f in record.facts), *(f.label or "" for f in record.frames)])
    values = set(words(held.lower()))
    return [
        each.text
        for each in tokenize(text)
        if each.kind == "word" and each.text.lower() not in values
    ]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _official() -> frozenset[str]:
    """The languages of states. A few words are too easily taken for a small neighbour's."""
    from babel.core import get_global

    spoken = get_global("territory_languages").values()
    official = ("official", "de_facto_official")
    return frozenset(
        code.partition("_")[0]
        for languages in spoken
        for code, about in languages.items()
        if about["official_status"] in official
    )


def detect_spellings(pairs: Sequence[Pair]) -> Iterator[Setting]:
    """`set dates` and `set decimal`, where the records have values that need them."""
    values = [
        (fact.text, pair.texts)
        for pair in pairs[: tuning.MOST_SCRIPT_TEXTS]
        for fact in pair.record.facts
        if fact.value is None and fact.text[:1] in "0123456789-" and len(fact.text) < 30
    ]
    commas = sum(_is_ambiguous(read_number, text) for text, _ in values)
    points = sum(_is_ambiguous(lambda t: read_number(t, "comma"), text) for text, _ in values)
    if commas >= tuning.LEAST_SUBJECTS and points < tuning.SELDOM * commas:
        yield Setting("decimal", ("comma",))
    votes: Counter[str] = Counter()
    for text, texts in values:
        days = {order: _day(text, order) for order in ("dmy", "mdy")}
        if days["dmy"] != days["mdy"]:
            numbers = {word.lstrip("0") for each in texts for word in words(each)}
            for order, day in days.items():
                is_only = day and not all(days.values())
                votes[order] += 10 if is_only else str(day) in numbers
    if votes:
        (order, most), (_, fewer) = votes.most_common()
        if fewer < tuning.MOSTLY * most:
            yield Setting("dates", (order,))


def _day(text: str, order: str) -> int | None:
    with suppress(Ambiguous):
        return (date := read_date(text, order)) and date.day
    return None


def _is_ambiguous(read: Any, text: str) -> bool:
    try:
        read(text)
    except Ambiguous:
        return True
    return False
