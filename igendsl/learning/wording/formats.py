"""`format` statements: the forms in which the texts print dates, numbers and names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from igendsl.language import syntax
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter, Format, key
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.wording.attributes import Attributes, name_words
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence, word_at
from igendsl.learning.wording.tagging import Tagger
from igendsl.realizing.finishing.filters import formatted
from igendsl.text.identifiers import lowered
from igendsl.text.tokens import words

VALUE = syntax.Path.of("value")
Filters = tuple[Filter, ...]

_DATES: list[Filters] = [(Filter("date", (form,)),) for form in ("long", "d MMMM y", "MMMM d y")]
_PLAIN, _GROUPED = Filter("plain"), Filter("number")
_NUMBERS: list[Filters] = [(_PLAIN,), (_GROUPED,), (_PLAIN, _GROUPED), (Filter("spelled"),)]


@dataclass(slots=True)
class Tally:
    yes: int = 0
    no: int = 0

    def add(self, holds: bool) -> None:
        self.yes += holds
        self.no += not holds

    def is_usual(self, share: float = tuning.MOSTLY, least: int = 1) -> bool:
        return self.yes >= max(least, share * (self.yes + self.no))


def value_of(mark: Mark, text: MarkedText) -> str | None:
    """The one value or name that a mark prints."""
    if mark.form in ("pronoun", "item"):
        return None
    if mark.entity is not None and (name := text.pool.name(mark.entity)):
        return " ".join(part if isinstance(part, str) else part.text for part in name.parts)
    return mark.facts[0].text if mark.facts else None


def _printed(texts: Iterable[MarkedText]) -> Iterator[tuple[MarkedText, Sentence, int, Mark, str]]:
    for text in texts:
        for sentence in text.sentences:
            for place, mark in enumerate(sentence):
                if isinstance(mark, Mark) and (value := value_of(mark, text)):
                    yield text, sentence, place, mark, value


def learn_formats(
    texts: Sequence[MarkedText], attributes: Attributes, settings: Settings
) -> list[Format]:
    """A format is learned where it spells the values as the texts do more often than none does."""
    dates: Counter[tuple[str, str]] = Counter()
    numbers: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    brackets: dict[str, Tally] = defaultdict(Tally)
    lower: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    tails: dict[str, Tally] = defaultdict(Tally)
    for _, _, place, mark, value in _printed(texts):
        kind = attributes.kind(value.partition(" (")[0])
        name = key(mark.tags[0].name) if len(mark.tags) == 1 else ""
        if kind == "day":
            dates[value, mark.surface] += 1
        elif kind == "number" and name:
            numbers[name][value.partition(" (")[0], mark.surface.partition(" ")[0]] += 1
        if value.endswith(")"):
            brackets["apposed" if kind == "text" else "unbracketed"].add("(" not in mark.surface)
        *rest, last = value.split()
        if rest and name and last in name_words(mark.tags[0].name):
            tails[last].add(not mark.surface.lower().endswith(last))
        is_whole = place and name and mark.surface.casefold() == value.casefold()
        if is_whole and (small := lowered(value)) != value:
            lower[name][value].add(mark.surface == small)

    def slots(names: Iterable[str]) -> tuple[syntax.Slot, ...]:
        return tuple(syntax.Slot(attributes.spelling[name]) for name in sorted(names))

    formats = []
    if filters := _best(dates, _DATES, settings):
        formats.append(Format((), filters, syntax.IsA(VALUE, syntax.Name("date"))))
    chosen = {name: _best(uses, _NUMBERS, settings) for name, uses in numbers.items()}
    for filters in (each for each in _NUMBERS if each in chosen.values()):
        formats.append(Format(slots(n for n in chosen if chosen[n] == filters), filters))
    for name, tally in sorted(brackets.items(), reverse=True):
        if tally.is_usual(least=tuning.LEAST_SUBJECTS):
            formats.append(Format((), (Filter(name),), comment=hint(tally.yes)))
    for word, tally in sorted(tails.items()):
        if tally.is_usual(0.5, tuning.LEAST_SUBJECTS):
            names = (
                name for name, spelled in attributes.spelling.items() if word in name_words(spelled)
            )
            formats.append(
                Format(slots(names), (Filter("without", (word,)),), comment=hint(tally.yes))
            )
    if common := [name for name, tallies in lower.items() if _mostly(tallies.values())]:
        formats.append(Format(slots(common), (Filter("lower"),)))
    return formats


def _mostly(tallies: Iterable[Tally], share: float = tuning.NEARLY_ALL) -> bool:
    """Whether a habit holds of several values, and of this share of all."""
    usual = [each.is_usual(0.5) for each in tallies]
    return sum(usual) >= max(tuning.LEAST_RECURRENCE, share * len(usual))


def _best(
    uses: Counter[tuple[str, str]], candidates: Sequence[Filters], settings: Settings
) -> Filters:
    def agreement(filters: Filters) -> int:
        return sum(
            count * (_bare(formatted(value, filters, settings)) == _bare(surface))
            for (value, surface), count in uses.most_common(tuning.VALUES_SAMPLED)
        )

    best = max([(), *candidates], key=agreement)
    return best if agreement(best) >= tuning.LEAST_SUBJECTS else ()


def _bare(text: str) -> list[str]:
    """A spelling but for the letters after a day's number, which no format of ours writes."""
    found = text.lower().split()
    return [
        w if not w[0].isdigit() else "".join(c for c in w if not c.isalpha())
        for w in found
        if w[2:] or not w.isalpha()
    ]


def settle_articles(
    texts: Sequence[MarkedText], attributes: Attributes, tagger: Tagger
) -> list[Format]:
    """Take out each `the` that belongs to a name, so that the template suits any other name.

    The pack puts it back before the names that need it. Returns a format for the attributes whose
    values nearly all take it.
    """
    article = tagger.pack.articles.get("definite") if tagger.can_cut else None
    places = (
        [each for each in _printed(texts) if _ends_phrase(each[1], each[2], tagger)]
        if article
        else []
    )
    tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))

    def names(text: MarkedText, mark: Mark) -> list[str]:
        called = text.pool.name(mark.entity) if mark.entity else None
        own = [key(each.data_path) for each in called.facts] if called else []
        return own[:1] or [key(tag.name) for tag in mark.tags]

    for text, sentence, place, mark, value in places:
        before = word_at(sentence, place - 1)
        is_open = not place or before == article or before in tagger.words("prepositions")
        if (is_open or before in tagger.words("copulas")) and words(value.lower())[:1] != [article]:
            for name in names(text, mark):
                tallies[name][value].add(before == article)
    always = {name for name, own in tallies.items() if _mostly(own.values(), tuning.TAKES_ARTICLE)}
    named = set()
    for text, sentence, place, mark, _ in reversed(places):
        own = always.intersection(names(text, mark))
        is_name = mark.entity is not None and (not mark.tags or place == 1)
        named |= own if is_name and mark.entity and mark.entity.label is None else set()
        if word_at(sentence, place - 1) == article and (is_name or not own):
            starts = next(
                s for s, each in zip(text.starts, text.sentences, strict=True) if each is sentence
            )
            del sentence[place - 1], starts[place]
    tags = tuple(syntax.Slot(attributes.spelling[name]) for name in sorted(named))
    return [Format(tags, (Filter("the"),))] if tags else []


def _ends_phrase(sentence: Sentence, place: int, tagger: Tagger) -> bool:
    after = sentence[place + 1 : place + 2]
    if not after or isinstance(after[0], Mark):
        return not after
    is_verb = tagger.is_finite(sentence, place + 1) or tagger.is_participle(sentence, place + 1)
    return is_verb or not tagger.is_content(after[0])
