"""`format` statements: the forms in which the texts print dates, numbers and names."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from igendsl.language import syntax
from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter, Format, key
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.wording.attributes import TIMES, Attributes, name_words
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence, word_at
from igendsl.learning.wording.tagging import Tagger
from igendsl.packs.en.values.names import takes_the
from igendsl.realizing.finishing.filters import formatted
from igendsl.text.identifiers import lowered

VALUE = syntax.Path.of("value")
Filters = tuple[Filter, ...]

_DATES: list[Filters] = [(Filter("date", (form,)),) for form in ("long", "d MMMM y", "MMMM d y")]
_PLAIN, _GROUPED = Filter("plain"), Filter("number")
_SPELLED = (Filter("spelled"),)
_SMALL = (Filter("spelled", ("10",)),)
_TENTHS = Filter("number", ("0.0",))
_NUMBERS: list[Filters] = [(_PLAIN,), (_GROUPED,), (_PLAIN, _GROUPED), (_TENTHS,), _SPELLED, _SMALL]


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


def printed_values(
    texts: Iterable[MarkedText],
) -> Iterator[tuple[MarkedText, Sentence, int, Mark, str]]:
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
    openers: dict[str, Tally] = defaultdict(Tally)
    for _, _, place, mark, value in printed_values(texts):
        kind = attributes.kind(value.partition(" (")[0])
        name = key(mark.tags[0].name) if len(mark.tags) == 1 else ""
        mark.is_time = kind in TIMES
        if kind in ("day", "month"):
            dates[value, mark.surface] += 1
        elif kind == "number" and name:
            numbers[name][value.partition(" (")[0], mark.surface.partition(" ")[0]] += 1
        if value.endswith(")"):
            brackets["unqualified" if kind == "text" else "unbracketed"].add(
                "(" not in mark.surface
            )
        *rest, last = value.split()
        if rest and name and last in name_words(mark.tags[0].name):
            tails[last].add(not mark.surface.lower().endswith(last))
        if not place and name and value[:1].islower():
            openers[name].add(mark.surface[:1].isupper())
        is_whole = place and name and mark.surface.casefold() == value.casefold()
        if is_whole and (small := lowered(value)) != value:
            lower[name][value].add(mark.surface == small)

    def slots(names: Iterable[str]) -> tuple[syntax.Slot, ...]:
        return tuple(syntax.Slot(attributes.spelling[name]) for name in sorted(names))

    formats = []
    # Records that spell their dates in several ways get the writers' commonest, so a text has one.
    spellings = Counter(re.sub(r"[^\W\d]+", "m", re.sub(r"\d+", "0", value)) for value, _ in dates)
    is_mixed = max(spellings.values(), default=0) < tuning.SURE * spellings.total()
    if filters := _best(dates, _DATES if is_mixed else [(), *_DATES], settings):
        formats.append(Format((), filters, syntax.IsA(VALUE, syntax.Name("date"))))
    chosen = {name: _best(uses, [(), *_NUMBERS], settings) for name, uses in numbers.items()}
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
    if common := [name for name, tallies in lower.items() if mostly(tallies.values())]:
        formats.append(
            Format(slots(common), (Filter("common" if attributes.can_fit else "lower"),))
        )
    if raised := [
        name
        for name, tally in openers.items()
        if tally.is_usual(tuning.SURE, tuning.LEAST_SUBJECTS)
    ]:
        formats.append(Format(slots(raised), (Filter("capital"),)))
    if kept := [
        name
        for name, tally in _commas(texts).items()
        if tally.is_usual(tuning.SURE, tuning.VALUES_FOR_PATTERNS)
    ]:
        formats.append(Format(slots(kept), (Filter("verbatim"),)))
    return formats


def unfitted(texts: Sequence[MarkedText], attributes: Attributes, tagger: Tagger) -> list[Format]:
    """A format for the categories that writers print just as they are.

    The pack would put `a` before `pop`, and lower the capital of `a Reader`.
    """
    single = attributes.categorical - attributes.listed
    tallies: dict[str, Tally] = defaultdict(Tally)
    for _, sentence, place, mark, value in printed_values(texts):
        name = key(mark.tags[0].name) if len(mark.tags) == 1 else ""
        after = sentence[place + 1] if sentence[place + 1 :] else ""
        is_last = not (isinstance(after, Mark) or tagger.is_content(after))
        if place and is_last and name in single:
            has_article = word_at(sentence, place - 1) in tagger.words("indefinites")
            if has_article or value.islower():
                tallies[name].add(mark.surface == value and has_article != value.islower())
    kept = [n for n, own in tallies.items() if own.is_usual(tuning.SURE, tuning.FEW_WITNESSES)]
    kept += _titles(texts, attributes, tagger) - {*kept}
    tags = tuple(syntax.Slot(attributes.spelling[name]) for name in sorted(kept))
    return [Format(tags, (Filter("verbatim"),))] if tags else []


def _titles(texts: Sequence[MarkedText], attributes: Attributes, tagger: Tagger) -> set[str]:
    """The attributes whose names with `and` take a singular verb, and few of which need `the`.

    The pack would read `Nets and Knots` as a list.
    """
    verbs: dict[str, set[str]] = defaultdict(set)
    joint = f" {tagger.pack.conjunctions.get('and')} "
    for _, sentence, place, mark, value in printed_values(texts):
        if joint in value and value[:1].isupper() and len(mark.tags) == 1:
            beside = {word_at(sentence, place + step) for step in (-1, 1)}
            verbs[key(mark.tags[0].name)] |= beside & tagger.words("copulas")
    return {
        name
        for name, own in verbs.items()
        if own and own <= tagger.words("singular_copulas") and name not in attributes.listed
        for values in [attributes.values[name].values()]
        if sum(takes_the(each, tagger.pack) for each in values) < tuning.SELDOM * len(values)
    }


def _commas(texts: Iterable[MarkedText]) -> dict[str, Tally]:
    """For each attribute, how often a lower-case value with commas is printed just as it is."""
    found: dict[str, Tally] = defaultdict(Tally)
    for mark in (mark for text in texts for mark in text.marks() if len(mark.tags) == 1):
        if "," in (value := mark.facts[0].text) and value.islower():
            found[key(mark.tags[0].name)].add(
                mark.surface.count(",") == value.count(",") and mark.form == "exact"
            )
    return found


def mostly(tallies: Iterable[Tally], share: float = tuning.NEARLY_ALL, often: float = 0.5) -> bool:
    """Whether several values, and this share of all, show a habit so `often`."""
    usual = [each.is_usual(often) for each in tallies]
    return sum(usual) >= max(tuning.LEAST_RECURRENCE, share * len(usual))


def _best(
    uses: Counter[tuple[str, str]], candidates: Sequence[Filters], settings: Settings
) -> Filters:
    def agreement(filters: Filters) -> int:
        return sum(
            count * (_bare(formatted(value, filters, settings)) == _bare(surface))
            for (value, surface), count in uses.most_common(tuning.VALUES_SAMPLED)
            if filters != _SPELLED or surface[:1].isalpha()
        )

    best = max(candidates, key=agreement)
    return best if agreement(best) >= tuning.LEAST_SUBJECTS else ()


def _bare(text: str) -> list[str]:
    """A spelling but for the letters after a day's number, which no format of ours writes."""
    found = text.lower().split()
    return [
        w if not w[0].isdigit() else "".join(c for c in w if not c.isalpha())
        for w in found
        if w[2:] or not w.isalpha()
    ]
