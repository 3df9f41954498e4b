"""`format` statements: the lossless forms in which the texts print dates, numbers and names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from igendsl.knowledge.frames import Record
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter, Format, key
from igendsl.learning.evidence import hint
from igendsl.learning.wording.attributes import MIN_RECORDS, Attributes
from igendsl.learning.wording.lexicon import INDEFINITES, Lexicon, is_content, word_at
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence
from igendsl.realizing.finishing import english
from igendsl.realizing.finishing.filters import Context, Phrase, apply

VALUE = syntax.Path.of("value")
Filters = tuple[Filter, ...]

_DATES: list[Filters] = [
    (Filter("date", (form,)),) for form in ("MMMM d, y", "d MMMM y", "MMMM d y")
]
_PLAIN, _GROUPED = Filter("plain"), Filter("number")
_NUMBERS: list[Filters] = [(_PLAIN,), (_GROUPED,), (_PLAIN, _GROUPED), (Filter("spelled"),)]
_UNBRACKETED, _UNQUALIFIED, _LOWER = Filter("unbracketed"), Filter("unqualified"), Filter("lower")
_MOSTLY = 0.65
_BEFORE_BARE_NAMES = english.PREPOSITIONS | english.COPULAS | INDEFINITES


@dataclass(slots=True)
class _Tally:
    yes: int = 0
    no: int = 0

    def add(self, holds: bool) -> None:
        self.yes += holds
        self.no += not holds

    def is_usual(self, share: float = _MOSTLY) -> bool:
        return self.yes > 0 and self.yes >= share * (self.yes + self.no)


@dataclass(slots=True)
class Articles:
    """Where `the` belongs to a name: after which patterns, and in front of which tags' values."""

    patterns: list[str] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)
    count: int = 0


def value_of(mark: Mark, text: MarkedText) -> str | None:
    """The one value or name that a mark prints."""
    if mark.words or mark.form in ("pronoun", "item"):
        return None
    if mark.entity is not None and (name := text.pool.name(mark.entity)):
        return " ".join(part if isinstance(part, str) else part.text for part in name.parts)
    return mark.facts[0].text if mark.facts else None


def learn_formats(texts: Sequence[MarkedText], attributes: Attributes) -> list[Format]:
    """A format is learned where it spells the values as the texts do more often than none does."""
    dates: Counter[tuple[str, str]] = Counter()
    numbers: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    amounts, names = _Tally(), _Tally()
    lower: dict[str, _Tally] = defaultdict(_Tally)
    for text in texts:
        for sentence in text.sentences:
            for place, mark in enumerate(sentence):
                if not isinstance(mark, Mark) or (value := value_of(mark, text)) is None:
                    continue
                kind = attributes.kind(value.partition(" (")[0])
                if kind == "day":
                    dates[value, mark.surface] += 1
                elif kind == "number" and len(mark.tags) == 1:
                    bare = value.partition(" (")[0], mark.surface.partition(" ")[0]
                    numbers[key(mark.tags[0].name)][bare] += 1
                if value.endswith(")"):
                    (names if kind == "text" else amounts).add("(" not in mark.surface)
                is_whole = place and mark.surface.casefold() == value.casefold()
                if is_whole and (small := english.lowered(value)) != value:
                    lower[value].add(mark.surface == small)
    formats = list(_best(dates, _DATES, (), syntax.IsA(VALUE, syntax.Name("date"))))
    for name, uses in sorted(numbers.items()):
        formats += _best(uses, _NUMBERS, (syntax.Slot(attributes.spelling[name]),), None)
    formats = _gathered(formats)
    for tally, each in ((amounts, _UNBRACKETED), (names, _UNQUALIFIED)):
        if tally.yes >= MIN_RECORDS and tally.is_usual():
            formats.append(Format((), (each,), comment=hint(tally.yes)))
    return formats + list(_lowered(lower, attributes))


def _best(
    uses: Counter[tuple[str, str]],
    candidates: Sequence[Filters],
    tags: tuple[syntax.Slot, ...],
    condition: syntax.Condition | None,
) -> Iterator[Format]:
    context = Context(Settings(), Record())

    def agreement(filters: Filters) -> int:
        total = 0
        for (value, surface), count in uses.items():
            phrase = Phrase(value)
            apply(filters, phrase, context, None)
            total += count * (_bare(phrase.text) == _bare(surface))
        return total

    best = max([(), *candidates], key=agreement)
    if best and (count := agreement(best)) >= MIN_RECORDS:
        yield Format(tags, best, condition, comment=hint(count))


def _bare(text: str) -> str:
    """A date's spelling but for an ordinal ending, which no format of ours writes."""
    words = [word for word in text.lower().split() if word != english.OF]
    return " ".join(
        word.replace("st", "").replace("nd", "").replace("rd", "").replace("th", "")
        if word[0].isdigit()
        else word
        for word in words
    )


def _gathered(formats: Sequence[Format]) -> list[Format]:
    """One statement for all the tags that take the same filters."""
    gathered: dict[tuple[Filters, object], Format] = {}
    for each in formats:
        first = gathered.get((each.filters, each.condition))
        together = (
            Format((*first.tags, *each.tags), each.filters, each.condition) if first else each
        )
        gathered[each.filters, each.condition] = together
    return list(gathered.values())


def _lowered(lower: dict[str, _Tally], attributes: Attributes) -> Iterator[Format]:
    values = sorted(
        fold(value)
        for value, tally in lower.items()
        if tally.yes > 1 and tally.is_usual() and attributes.records[fold(value)] >= MIN_RECORDS
    )
    if values:
        constants = tuple(map(syntax.Constant, dict.fromkeys(values)))
        yield Format((), (_LOWER,), syntax.Member(VALUE, constants))


def learn_articles(
    texts: Sequence[MarkedText], attributes: Attributes, lexicon: Lexicon
) -> Articles:
    """Find the names that take `the` by their first or last word, and the tags that always do."""
    by_value: dict[str, _Tally] = defaultdict(_Tally)
    by_tag: dict[str, dict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    for text in texts:
        for sentence in text.sentences:
            for place, mark in enumerate(sentence):
                if not isinstance(mark, Mark) or not _ends_noun_phrase(sentence, place, lexicon):
                    continue
                value = value_of(mark, text)
                before = word_at(sentence, place - 1) if place else english.OF
                is_free = before in _BEFORE_BARE_NAMES
                if value and not english.has_article(value) and (is_free or before == "the"):
                    if mark.form == "exact" and not value.islower() and not value[0].isdigit():
                        by_value[value].add(not is_free)
                    for tag in mark.tags:
                        by_tag[key(tag.name)][value].add(not is_free)
    articles = Articles()
    patterns: dict[str, list[str]] = defaultdict(list)
    for value in by_value:
        for pattern in _patterns(value):
            patterns[pattern].append(value)
    explained: set[str] = set()
    for pattern, values in sorted(patterns.items(), key=lambda each: (-len(each[1]), each[0])):
        usual = [value for value in values if by_value[value].is_usual(0.5)]
        uses = sum(by_value[value].yes for value in usual if value not in explained)
        is_public = sum(attributes.records[fold(value)] for value in values) >= MIN_RECORDS
        if "*" in pattern:
            is_shared = len(usual) >= MIN_RECORDS or (len(usual) > 1 and uses >= 10)
        else:
            is_shared = uses >= 30 and by_value[pattern].is_usual()
        if len(usual) >= 0.7 * len(values) and uses >= MIN_RECORDS and is_public and is_shared:
            articles.patterns.append(pattern)
            articles.count += uses
            explained.update(usual)
    articles.patterns.sort()
    for tag, tallies in by_tag.items():
        own = [tally.is_usual(0.5) for value, tally in tallies.items() if value not in explained]
        if own and sum(own) >= _MOSTLY * len(own):
            articles.tags.add(tag)
    return articles


def _patterns(value: str) -> list[str]:
    words = value.partition(" (")[0].split()
    if "*" in value or not words:
        return []
    if len(words) == 1:
        return [value]
    ends = [f"{words[0]} *", f"* {words[-1]}", value]
    return ends + [f"* {word} of *" for word, after in pairwise(words[1:]) if after == "of"]


def article_formats(articles: Articles) -> list[Format]:
    if not articles.patterns:
        return []
    condition = syntax.Like(VALUE, tuple(articles.patterns))
    return [Format((), (Filter("the"),), condition, comment=hint(articles.count))]


def settle_articles(texts: Sequence[MarkedText], articles: Articles, lexicon: Lexicon) -> None:
    """Take out each `the` that belongs to a name, so that the template suits any other name."""
    for text in texts:
        for sentence, starts in zip(text.sentences, text.starts, strict=True):
            for place in range(len(sentence) - 1, 0, -1):
                mark = sentence[place]
                if not isinstance(mark, Mark) or sentence[place - 1] != "the" or mark.words:
                    continue
                is_kept = mark.entity is None or place > 1
                is_kept &= any(key(tag.name) in articles.tags for tag in mark.tags)
                if not is_kept and _ends_noun_phrase(sentence, place, lexicon):
                    starts[place] = starts[place - 1]
                    del sentence[place - 1], starts[place - 1]


def _ends_noun_phrase(sentence: Sentence, place: int, lexicon: Lexicon) -> bool:
    if place + 1 == len(sentence):
        return True
    after = sentence[place + 1]
    if isinstance(after, Mark):
        return False
    is_verb = lexicon.is_finite(sentence, place + 1) or lexicon.is_participle(sentence, place + 1)
    return is_verb or not is_content(after)
