"""Which fact each word of a text is there for, by Brown et al.'s (1993) first translation model.

A word's sources are the values that its sentence prints, the facts that its text does not print,
the kind of text, and nothing. A word that is there for an unprinted fact is a *cue* for it: the
text says that fact in other words. Wordings are later held to the words that their facts explain.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.frames import TYPE, Fact, Record
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.matching.by_name import is_named, own_cues, with_named_facts
from igendsl.learning.matching.chance import Company
from igendsl.learning.matching.sources import (
    NOTHING,
    UNKNOWN,
    Source,
    compounds,
    source_of,
    word_form,
)
from igendsl.learning.matching.text_kinds import (
    companions_of,
    kind_field,
    marked_kinds,
    without_plain,
)
from igendsl.learning.matching.verbalizing import is_flag
from igendsl.learning.subjects import Subject, holder_of
from igendsl.packs import Pack
from igendsl.text.tokens import Token


@dataclass(frozen=True, slots=True)
class TextKind:
    """The `attribute` that picks the kind of text. Texts of a `plain` kind only state facts."""

    attribute: str
    plain: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Cues:
    """The `texts` with a match for each cue. `rates`: how often each source brings each word."""

    texts: list[MatchedText]
    rates: dict[Source, dict[str, float]]
    kind: TextKind | None

    def explains(self, source: Source, word: str) -> bool:
        """Whether the source brings the word often enough to account for it."""
        least = tuning.EXPLAINS_CUED if source[1] else tuning.EXPLAINS_PRINTED
        if source == NOTHING:
            least = tuning.EXPLAINS_ANY
        elif self.kind and source[0] == key(self.kind.attribute):
            least = tuning.EXPLAINS_KIND
        return self.rates.get(source, {}).get(word, 0.0) >= least

    def explains_together(self, printed: Iterable[Source], word: str) -> bool:
        """The same for printed values that share their sentences, and so share out their words."""
        rate = sum(self.rates.get(source, {}).get(word, 0.0) for source in printed)
        return rate >= tuning.EXPLAINS_PRINTED


class _Sentence(NamedTuple):
    """`unprinted` are the facts of the sentence's text that no match prints, by their source."""

    text: int
    words: list[Token]
    printed: list[Source]
    unprinted: dict[Source, Fact]


def find_cues(texts: Sequence[MatchedText], subjects: dict[Record, Subject], pack: Pack) -> Cues:
    """Match the facts that the texts say in other words, and find the field that picks their
    kind."""
    texts = [with_named_facts(each, pack) for each in texts]
    common = _common_values(subjects)
    names = _naming_values(subjects)
    common |= {source_of(f) for r in subjects for f in r.facts if key(f.data_path) in names}
    texts = [replace(each, matches=tuple(_as_printed(each, common, names))) for each in texts]
    kind = kind_field(texts, common, pack)
    texts = [
        replace(each, matches=tuple(_as_printed(each, common, {kind or ""}))) for each in texts
    ]
    sentences = [s for at, each in enumerate(texts) for s in _sentences(at, each, common)]
    model = _Model(sentences, [len(each.sentences) for each in texts], kind)
    signs = _signs(sentences, kind)
    cues: list[list[tuple[Token, Fact]]] = [[] for _ in texts]
    idle = pack.word_class("function_words") - pack.word_class("negators")
    for sentence, word, source in model.likeliest():
        form = word_form(word.text)
        is_telling = (
            (source, form) in signs
            if source[0] == kind
            else word.kind != "mark" and form not in idle
        )
        if is_telling and source in sentence.unprinted and source[1] != UNKNOWN:
            cues[sentence.text].append((word, sentence.unprinted[source]))
    cues = _without_lucky(cues, sentences, kind)
    cues = [own_cues(text, found, pack) for text, found in zip(texts, cues, strict=True)]
    held: Counter[Source] = Counter()
    cued: Counter[Source] = Counter()
    for at, unprinted in {s.text: s.unprinted for s in sentences}.items():
        facts = {fact for _, fact in cues[at]} | {f for m in texts[at].matches for f in m.facts}
        for source, fact in unprinted.items():
            for counted in (source, (source[0], "")) if source[1] != UNKNOWN else ():
                held[counted] += 1
                cued[counted] += fact in facts
    trusted = {
        source
        for source in held
        for counted in [source if source[0] == kind else (source[0], "")]
        if cued[counted]
        >= (tuning.SIGNED_KIND if source[0] == kind else tuning.CUED_ATTRIBUTE) * held[counted]
    }
    marked = marked_kinds(texts, kind)
    statements = sorted(source for source in held if source[0] == kind and source not in marked)
    # The kind with the fewest signs of its own is the one from which the others stand out.
    trusted -= {min(statements, key=lambda s: cued[s] / held[s], default=NOTHING)}
    trusted |= marked
    companions = companions_of(texts, trusted, kind)
    texts = [without_plain(each, kind, trusted) for each in texts]
    matched = [_with_cues(*each, trusted, companions) for each in zip(texts, cues, strict=True)]
    kinds = [s.unprinted[source] for s in sentences for source in s.unprinted if source[0] == kind]
    plain = sorted({fact.text for fact in kinds if source_of(fact) not in trusted})
    return Cues(
        matched, model.rates(), TextKind(kinds[0].attribute, tuple(plain)) if kinds else None
    )


def _without_lucky(
    cues: Sequence[list[tuple[Token, Fact]]], sentences: Sequence[_Sentence], kind: str | None
) -> list[list[tuple[Token, Fact]]]:
    """The cues that are common, or akin to their value or attribute, or no matter of luck."""
    counts = Counter((word_form(word.text), fact.key) for own in cues for word, fact in own)
    company = Company(
        (
            each.text,
            (word_form(word.text) for word in each.words),
            (*each.unprinted, *(name for name, _ in each.unprinted)),
        )
        for each in sentences
    )

    def is_sound(word: str, fact: Fact) -> bool:
        source = source_of(fact)
        if is_flag(fact.text) and not is_named(word, fact.attribute):
            # `cats` is for `good_with_cats`, however well it foretells `good_with_children`.
            flags = (own[0] for own in fact.subject.facts.values() if is_flag(own[0].text))
            if any(is_named(word, each.attribute) for each in flags):
                return False
        return (
            source[0] == kind
            or counts[word, fact.key] >= tuning.LEAST_NARROWED
            or is_named(word, f"{fact.attribute} {fact.text}")
            or company.is_beyond_chance(word, (source, source[0]))
        )

    return [[each for each in own if is_sound(word_form(each[0].text), each[1])] for own in cues]


def _common_values(subjects: dict[Record, Subject]) -> set[Source]:
    """The values that so many subjects share that writers may have other words for them."""
    holders: dict[Source, set[Subject]] = defaultdict(set)
    for record, subject in subjects.items():
        for fact in record.facts:
            if fact.target is None and fact.key != TYPE:
                holders[source_of(fact)].add(holder_of(fact, subject))
    totals: Counter[str] = Counter()
    for (name, _), held in holders.items():
        totals[name] += len(held)
    return {
        source
        for source, held in holders.items()
        if len(held)
        >= max(tuning.LEAST_SUBJECTS, tuning.COMMON_VALUE * min(totals[source[0]], 400))
    }


def _naming_values(records: Iterable[Record]) -> set[str]:
    """The attributes whose values are the names of attributes, which no text should print."""
    values: dict[str, set[str]] = defaultdict(set)
    for fact in (fact for record in records for fact in record.facts if not fact.is_structure):
        values[key(fact.data_path)].add(fact.text)
    return {
        name
        for name, own in values.items()
        if len(own) <= len(values)
        and sum(key(each) in values for each in own) >= max(2, tuning.NEARLY_ALL * len(own))
    }


def _as_printed(text: MatchedText, common: set[Source], names: set[str]) -> Iterator[Match]:
    """The matches. Those of `names`, and near spellings of common values, are aliases."""
    for match in text.matches:
        if match.facts and not match.entity and key(match.facts[0].data_path) in names:
            match = replace(match, form="alias")
        elif match.form in ("fuzzy", "partial") and len(match.facts) == 1 and not match.entity:
            fact, written = match.facts[0], fold(text.text[match.start : match.end])
            is_single = len(fact.subject.facts[fact.key]) == 1 and fact.subject.label is None
            is_part = written in fold(fact.text) and not fact.text.islower()
            if is_single and source_of(fact) in common and not is_part:
                match = replace(match, form="alias")
        yield match


def _is_paraphrase(match: Match, common: set[Source]) -> bool:
    is_value = match.entity is None and all(f.subject.label is None for f in match.facts)
    return match.form == "alias" and is_value and all(source_of(f) in common for f in match.facts)


def _sentences(at: int, text: MatchedText, common: set[Source]) -> Iterator[_Sentence]:
    printing = [each for each in text.matches if not _is_paraphrase(each, common)]
    said = {fact for match in printing for fact in match.facts}
    unprinted = {
        source if source in common else (source[0], UNKNOWN): fact
        for fact in text.record.facts
        if fact not in said and not fact.is_structure and fact.key != TYPE
        for source in [source_of(fact)]
    }
    for start, end in text.sentences:
        inside = [match for match in printing if start <= match.start < end]
        edges = [start, *(edge for match in inside for edge in (match.start, match.end)), end]
        words = [
            w
            for a, b in zip(edges[::2], edges[1::2], strict=True)
            for w in compounds(text.text, a, b)
        ]
        printed = dict.fromkeys((key(f.data_path), "") for match in inside for f in match.facts)
        yield _Sentence(at, words, list(printed), unprinted)


class _Model:
    """The chance of each word given each source, by expectation maximisation."""

    def __init__(
        self, sentences: Sequence[_Sentence], lengths: Sequence[int], kind: str | None
    ) -> None:
        words: dict[str, int] = {}
        sources: dict[Source, int] = {NOTHING: 0}
        own_words, own_sources, priors, sizes, total = [], [], [], [], 0
        self._sentences = []
        for each in sentences:
            given = [NOTHING, *each.printed, *each.unprinted]
            if (total := total + len(given) * len(each.words)) > tuning.MOST_PAIRINGS:
                break
            self._sentences.append(each)
            own_words += [words.setdefault(word_form(w.text), len(words)) for w in each.words]
            own_sources += [sources.setdefault(source, len(sources)) for source in given]
            share = 1 / lengths[each.text]
            priors += [
                2.0,
                *[1.0] * len(each.printed),
                *(1.0 if s[0] == kind else share for s in each.unprinted),
            ]
            sizes.append((len(each.words), len(given)))
        self._words, self._sources = list(words), list(sources)
        counts, widths = np.array(sizes, dtype=np.int32).reshape(-1, 2).T
        width = np.repeat(widths, counts)
        self._firsts = np.cumsum(width) - width
        self._token = token = np.repeat(np.arange(len(width), dtype=np.int32), width)
        offsets = np.repeat(np.cumsum(widths) - widths, counts) - self._firsts
        place = np.arange(len(token)) + offsets[token]
        self._source, prior = np.array(own_sources, dtype=np.int32)[place], np.array(priors)[place]
        pairs = (
            self._source.astype(np.int64) * len(words) + np.array(own_words, dtype=np.int64)[token]
        )
        self._pairs, pair = np.unique(pairs, return_inverse=True)
        owner = self._pairs // max(len(words), 1)
        self._uses = np.bincount(own_sources, np.minimum(priors, 1.0), len(sources))
        chance = np.ones(len(self._pairs))
        for _ in range(tuning.ROUNDS):
            weight = chance[pair] * prior
            self._posterior = weight / np.bincount(token, weight)[token]
            self._counts = np.bincount(pair, self._posterior, len(chance))
            totals = np.bincount(owner, self._counts, len(sources)) + tuning.SMOOTHING * len(words)
            # What one use alone gives a word is no evidence that the source brings it.
            chance = (np.maximum(self._counts - 1, 0) + 1e-3 * self._counts + 1e-9) / totals[owner]

    def likeliest(self) -> Iterator[tuple[_Sentence, Token, Source]]:
        """Each word that is more likely there for one source than not, with that source."""
        tokens = [(each, word) for each in self._sentences for word in each.words]
        sure = np.flatnonzero((self._posterior > tuning.CUE) & (self._source > 0))
        for token, source in zip(
            self._token[sure].tolist(), self._source[sure].tolist(), strict=True
        ):
            yield *tokens[token], self._sources[source]

    def rates(self) -> dict[Source, dict[str, float]]:
        found: dict[Source, dict[str, float]] = defaultdict(dict)
        for at in np.flatnonzero(self._counts > tuning.LEAST_RECURRENCE - 0.75).tolist():
            source, word = divmod(int(self._pairs[at]), len(self._words))
            found[self._sources[source]][self._words[word]] = self._counts[at] / self._uses[source]
        return dict(found)


def _signs(sentences: Sequence[_Sentence], kind: str | None) -> set[tuple[Source, str]]:
    """The words that are far commoner in one kind of text than in the rest."""
    counts: dict[Source, Counter[str]] = defaultdict(Counter)
    for each in sentences if kind else ():
        for source in (source for source in each.unprinted if source[0] == kind):
            counts[source].update({"", *(word_form(word.text) for word in each.words)})
    every = sum(counts.values(), Counter[str]())
    return {
        (source, word)
        for source, own in counts.items()
        for word, count in own.items()
        if count >= tuning.LEAST_RECURRENCE
        and count * (every[""] - own[""]) > tuning.KIND_LIFT * (every[word] - count) * own[""]
    }


def _with_cues(
    text: MatchedText,
    cues: Sequence[tuple[Token, Fact]],
    trusted: set[Source],
    companions: dict[Source, list[str]],
) -> MatchedText:
    """The text with a match for each cue, and one of no length for its kind and the companions."""
    added = [
        Match(word.start, word.end, (fact,), None, "alias")
        for word, fact in cues
        if source_of(fact) in trusted
        and not any(m.start < word.end and word.start < m.end for m in text.matches)
    ]
    facts = text.record.roots[0].facts if companions and text.sentences else {}
    for names in (companions.get(source_of(held[0]), ()) for held in facts.values()):
        start = text.sentences[0][0]
        added += [
            Match(start, start, (facts[name][0],), None, "alias") for name in names if name in facts
        ]
    matches = sorted([*text.matches, *added], key=lambda match: (match.start, match.end))
    return replace(text, matches=tuple(matches))
