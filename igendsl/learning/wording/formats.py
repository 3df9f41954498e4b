"""`format` statements: the lossless forms in which the texts print dates, numbers and names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from igendsl.knowledge.frames import Record
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter, Format, key
from igendsl.learning.evidence import hint
from igendsl.learning.wording.attributes import MIN_RECORDS, Attributes, name_words
from igendsl.learning.wording.marks import Mark, MarkedText
from igendsl.realizing.finishing import english
from igendsl.realizing.finishing.filters import APPOSED, Context, Phrase, apply
from igendsl.realizing.finishing.items import last_item

VALUE = syntax.Path.of("value")
Filters = tuple[Filter, ...]

_DATES: list[Filters] = [
    (Filter("date", (form,)),) for form in ("MMMM d, y", "d MMMM y", "MMMM d y")
]
_PLAIN, _GROUPED = Filter("plain"), Filter("number")
_NUMBERS: list[Filters] = [(_PLAIN,), (_GROUPED,), (_PLAIN, _GROUPED), (Filter("spelled"),)]
_UNBRACKETED, _LOWER = Filter("unbracketed"), Filter("lower")
_MOSTLY = 0.65


@dataclass(slots=True)
class Tally:
    yes: int = 0
    no: int = 0

    def add(self, holds: bool) -> None:
        self.yes += holds
        self.no += not holds

    def is_usual(self, share: float = _MOSTLY) -> bool:
        return self.yes > 0 and self.yes >= share * (self.yes + self.no)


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
    amounts, names = Tally(), Tally()
    lower: dict[str, Tally] = defaultdict(Tally)
    tails: dict[str, Tally] = defaultdict(Tally)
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
                *rest, last = value.split() or [""]
                if rest and len(mark.tags) == 1 and last in name_words(mark.tags[0].name):
                    tails[last].add(not mark.surface.lower().endswith(last))
                is_whole = place and mark.surface.casefold() == value.casefold()
                if is_whole and (small := english.lowered(value)) != value:
                    lower[value].add(mark.surface == small)
    formats = list(_best(dates, _DATES, (), syntax.IsA(VALUE, syntax.Name("date"))))
    for name, uses in sorted(numbers.items()):
        formats += _best(uses, _NUMBERS, (syntax.Slot(attributes.spelling[name]),), None)
    formats = _gathered(formats)
    for tally, each in ((amounts, _UNBRACKETED), (names, APPOSED)):
        if tally.yes >= MIN_RECORDS and tally.is_usual():
            formats.append(Format((), (each,), comment=hint(tally.yes)))
    for word, tally in sorted(tails.items()):
        if tally.yes >= MIN_RECORDS and tally.is_usual(0.5):
            spelled = (name for _, name in sorted(attributes.spelling.items()))
            tags = tuple(syntax.Slot(name) for name in spelled if word in name_words(name))
            formats.append(Format(tags, (Filter("without", (word,)),), comment=hint(tally.yes)))
    return [*formats, *_lowered(lower, attributes), *_conjoined(texts, attributes)]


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


def _conjoined(texts: Sequence[MarkedText], attributes: Attributes) -> Iterator[Format]:
    """The tags whose values are lists in one string, going by the `and` that writers put in."""
    joined: Counter[str] = Counter()
    for text in texts:
        for fact in text.pool.owed():
            if last := last_item(fact.text):
                written = fold(text.text).replace(f" {english.DEFINITE} ", " ")
                item = fold(last).removeprefix(f"{english.DEFINITE} ")
                joined[key(fact.data_path)] += f"{english.AND} {item}" in written
    if names := sorted(name for name, count in joined.items() if count >= MIN_RECORDS):
        tags = tuple(syntax.Slot(attributes.spelling[name]) for name in names)
        yield Format(tags, (Filter("conjoined"),))


def _lowered(lower: dict[str, Tally], attributes: Attributes) -> Iterator[Format]:
    values = sorted(
        fold(value)
        for value, tally in lower.items()
        if tally.yes > 1 and tally.is_usual() and attributes.records[fold(value)] >= MIN_RECORDS
    )
    if values:
        constants = tuple(map(syntax.Constant, dict.fromkeys(values)))
        yield Format((), (_LOWER,), syntax.Member(VALUE, constants))
