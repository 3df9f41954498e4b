"""Selection labels, read off matched texts (Duboue 2005, 3.2) or given by the user."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.values import fold
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import key
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.matching.pronouns import FAMILIES, GENDERED

REPEAT_RATE = 0.15
"""How often a text says a value twice for one fact; a second mention is weighed against it."""

UNSEEN_RATE = 0.3
"""The rate of an attribute whose value is never its own: below the said, above the unsaid."""

LOOSE = 0.5
"""What a text that has only a piece of a value, or words near to it, counts for."""


@dataclass(frozen=True, slots=True)
class Labelled:
    """A record and, by fact index, the share of its `texts` that say each fact; the rest is 0.

    Labels that come from matching (`is_matched`) may have missed a paraphrase.
    """

    record: Record
    said: Mapping[int, float]
    texts: int = 1
    is_matched: bool = False

    @classmethod
    def of(cls, record: Record, selected: Iterable[Fact]) -> Labelled:
        """The labels of a record of which just these facts should be said."""
        return cls(record, {fact.index: 1.0 for fact in selected})

    @classmethod
    def listed(cls, record: Record, entries: Iterable[str]) -> Labelled:
        """The labels of `["born", "award.title=Oscar"]`: paths, or single values."""
        selected = []
        for entry in entries:
            path, _, value = entry.partition("=")
            found = [
                fact
                for fact in record.facts
                if key(fact.data_path) == key(path.strip()) and not fact.is_structure
                if not value or fold(fact.text) == fold(value)
            ]
            if not found:
                advice = did_you_mean(path, {fact.data_path for fact in record.facts} - {path})
                raise fault("unknown-label", f"the record has no `{entry}`", record.at, advice)
            selected += found
        return cls.of(record, selected)


def label(matched: Sequence[MatchedText], names: Names) -> list[Labelled]:
    """Each record's labels. A value that several facts share is credited to the likeliest."""
    texts: dict[Record, list[MatchedText]] = {}
    for text in matched:
        texts.setdefault(text.record, []).append(text)
    rates, grammatical = _rates(texts), _grammatical(matched)
    labelled = []
    for record, held in texts.items():
        naming = {f: name.facts for f in record.frames if (name := names.full(f)) and name.facts}
        said: Counter[int] = Counter()
        for text in held:
            said.update(_credits(text, naming, rates, grammatical))
        shares = {index: round(credit / len(held), 6) for index, credit in said.items()}
        labelled.append(Labelled(record, shares, len(held), is_matched=True))
    return labelled


def _rates(texts: Mapping[Record, Sequence[MatchedText]]) -> dict[str, float]:
    """How often each data-class is said, judged only where no coincidence can be the cause."""
    held: Counter[str] = Counter()
    said: Counter[str] = Counter()
    for record, matched in texts.items():
        classes = {fact: key(fact.data_path) for fact in record.facts}
        for text in matched:
            alone = {m.facts[0] for m in text.matches if len(m.facts) == 1}
            shared = {fact for m in text.matches for fact in m.facts} - alone
            held.update(classes.values())
            held.subtract(map(classes.__getitem__, shared))
            said.update(map(classes.__getitem__, alone))
    return {each: (said[each] + UNSEEN_RATE) / (count + 1) for each, count in held.items()}


def _grammatical(matched: Sequence[MatchedText]) -> set[str]:
    """The attributes that decide between he and she: `son` agrees with one, and says none."""
    uses: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for text in matched:
        pronouns = (text.text[m.start : m.end].lower() for m in text.matches if m.form == "pronoun")
        if family := next((FAMILIES[w] for w in pronouns if FAMILIES.get(w) in GENDERED), None):
            aliased = {fact for m in text.matches if m.form == "alias" for fact in m.facts}
            for fact in aliased:
                if fact.subject.parent is None and fact.subject.label is None:
                    uses[fact.key][fold(fact.text), family] += 1
    return {
        name
        for name, counts in uses.items()
        if len({family for _, family in counts}) > 1 and len({value for value, _ in counts}) <= 3
        if sum(min(counts[v, each] for each in GENDERED) for v, _ in counts) <= 0.1 * counts.total()
    }


def _credits(
    text: MatchedText,
    naming: Mapping[Frame, list[Fact]],
    rates: Mapping[str, float],
    grammatical: set[str],
) -> dict[int, float]:
    credits: dict[int, float] = {}
    shared: list[Match] = []
    for match in text.matches:
        if match.form == "alias" and grammatical.issuperset(fact.key for fact in match.facts):
            continue
        if match.entity is not None and match.entity in naming and match.form != "pronoun":
            parts = [fact for fact in naming[match.entity] if fact in match.facts]
            credits |= {fact.index: 1.0 for fact in parts or naming[match.entity]}
        elif len(match.facts) > 1 and match.facts[0].subject.label is None:
            shared.append(match)
        else:
            for fact in match.facts:
                credits[fact.index] = max(credits.get(fact.index, 0.0), _weight(match))
    if shared:
        frames = {fact.subject for fact in text.record.facts if fact.index in credits}
        for match in sorted(shared, key=lambda each: len(each.facts)):
            _credit_likeliest(match, credits, frames, rates)
    return credits


def _weight(match: Match) -> float:
    is_loose = match.form in ("partial", "item", "fuzzy") and not match.is_rescaled
    return LOOSE if is_loose and match.facts[0].subject.label is None else 1.0


def _credit_likeliest(
    match: Match, credits: dict[int, float], told_of: set[Frame], rates: Mapping[str, float]
) -> None:
    """Give the mention to one fact, by its class's rate and whether its frame is told of."""

    def likelihood(fact: Fact) -> float:
        return rates[key(fact.data_path)] * (1.0 if fact.subject in told_of else 0.5)

    waiting = [fact for fact in match.facts if fact.index not in credits]
    if waiting:
        fact = min(waiting, key=lambda each: (-likelihood(each), each.data_path, each.index))
        odds = likelihood(fact)
        is_first = len(waiting) == len(match.facts)
        share = 1.0 if is_first else odds / (odds + REPEAT_RATE * (1 - odds))
        # One word often serves several frames that are told of together, as in "won A and B".
        alike = [each for each in waiting if each.data_path == fact.data_path]
        for each in (fact, *(each for each in alike if each.subject in told_of)):
            credits[each.index] = share * _weight(match)
