"""The situations in which a word has been seen, and so may be said.

A word that was seen on some sides of a split only may depend on it, or that may be luck. The odds
that it does are those of such a word doing so at all, times the odds against the luck. In a hundred
texts most words are rare, so the first often decide: they are high for a split of the values beside
the word, and for one that some other word surely follows.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import comb, log
from typing import NamedTuple

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Mask, Numbers
from igendsl.learning.wording.marks import Cue, Mark, MarkedText, Sentence, prints_one, word_at
from igendsl.learning.wording.sentences.clauses import stretches_in
from igendsl.learning.wording.sentences.forms import around, forms_of, printed, tags_in
from igendsl.learning.wording.sentences.splits import MISSING, Split, Splits
from igendsl.learning.wording.tagging import Tagger

Limits = Mapping[int, frozenset[int]]
"""For some splits, by number, the only sides on which a wording may be said."""


class Setting(NamedTuple):
    """A word, the values before and after it, the tags that it may be about, and its sentence's.

    It `is_plain` if it is a function word, or says or names one of the sentence's own facts. A cue
    has the tag that it says as `claimed`.
    """

    word: str
    between: tuple[str, str]
    near: frozenset[str]
    tags: frozenset[str]
    is_plain: bool
    claimed: frozenset[str]


class Verdict(NamedTuple):
    """A word's limits, the chance that it is false within them, and the share of the texts there
    that have it. It `is_wild` if it depends on something that no test expresses, and it `tells` if
    it surely follows a sign or a comparison."""

    limits: Limits
    risk: float = 0.0
    share: float = 1.0
    is_wild: bool = False
    tells: bool = False


class Situations:
    """Each text is a row. The `sizeless` words are known to say nothing of how large a value is."""

    def __init__(
        self, texts: Sequence[MarkedText], splits: Splits, tagger: Tagger, sizeless: Container[str]
    ) -> None:
        self.splits, self._texts = splits, texts
        self._tagger, self._sizeless = tagger, sizeless
        self._saying: dict[str, set[int]] = defaultdict(set)
        self._near: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._between: dict[tuple[str, tuple[str, str]], set[int]] = defaultdict(set)
        self._leading: dict[tuple[str, str], set[int]] = defaultdict(set)
        for row, text in enumerate(texts):
            for sentence in text.sentences:
                for tag in tags_in(sentence):
                    self._saying[tag].add(row)
                for pair in pairwise(forms_of(sentence, tagger)):
                    self._leading[pair].add(row)
                for word, between, near, *_ in self.settings(sentence).values():
                    self._between[word, between].add(row)
                    for tag in near:
                        self._near[word, tag].add(row)
        sides = [
            (n, s) for n, each in enumerate(splits.all) for s in sorted({*each.sides.tolist()})
        ]
        self._owners, self._sides = np.array(sides, dtype=np.intp).reshape(-1, 2).T
        table = [splits.all[n].sides == side for n, side in sides]
        self._table = np.array(table, dtype=bool).reshape(-1, len(texts))
        self._sizes = np.array([each.numbers for each in splits.sizes]).reshape(-1, len(texts))
        self._is_end = np.array([_is_end(splits.all[n], side) for n, side in sides], dtype=bool)
        self._is_known = self._sides != MISSING
        relations = [each.kind == "relation" for each in splits.all] + [False] * len(splits.sizes)
        self._are_relations = np.array(relations, dtype=bool)
        self._is_told = self._told()
        self._told_categories = [
            n for n, each in enumerate(splits.all) if each.kind == "category" and self._is_told[n]
        ]
        self._priors = cache(self._priors_of)
        self.of_word, self.of_order = cache(self._of_word), cache(self._of_order)
        self.of_lead = cache(self._of_lead)

    def settings(self, sentence: Sentence) -> dict[int, Setting]:
        """The setting of each word and each mark of punctuation, by its place."""
        tagger, forms = self._tagger, forms_of(sentence, self._tagger)
        tags, cued = tags_in(sentence), _cued(sentence)
        names = [tag.name for each in sentence if isinstance(each, Mark) for tag in each.tags]
        stretches = [
            e for e in stretches_in(sentence, tagger) if tags_in(sentence[e.start : e.stop])
        ]
        found = {}
        for at, token in enumerate(sentence):
            if isinstance(token, str):
                own = next((each for each in stretches if at in each), range(len(forms)))
                between = around(forms[own.start : own.stop], at - own.start)
                near = _cued(sentence[max(at - 1, 0) : at + 2]).union(printed_in(between))
                is_plain = isinstance(token, Cue) or not tagger.is_content(token)
                is_plain &= forms[at] not in tagger.words("directions")
                is_plain |= any(tagger.is_named(forms[at], each) for each in names)
                word = _counted(sentence, at, tagger) or forms[at]
                near = near or cued or tags
                found[at] = Setting(word, between, near, tags, is_plain, _cued([token]))
        return found

    def subjects(self, setting: Setting) -> int:
        """How many subjects have the word next to one of the same values."""
        return len({self._texts[row].subject for row in self._having(setting)})

    def is_opposed(self, setting: Setting) -> bool:
        """Whether the word tells one direction, and a text has the other by the same values."""
        classes = [self._tagger.words(each) for each in ("upward", "downward")]
        return any(
            self._having(setting._replace(word=other))
            for own, others in (classes, classes[::-1])
            if setting.word in own
            for other in others
        )

    def passing(self, limits: Limits) -> Mask:
        """The rows within the limits."""
        mask = np.ones(len(self._texts), dtype=bool)
        for number, seen in limits.items():
            mask &= np.isin(self.splits.all[number].sides, list(seen))
        return mask

    def _having(self, setting: Setting) -> set[int]:
        return set().union(*(self._near[setting.word, tag] for tag in setting.near))

    def _of_word(self, setting: Setting) -> Verdict:
        """What the word depends on, wherever it stands next to one of these values."""
        priors = self._warily(self._priors(setting.near, setting.tags, False), setting)
        if setting.word in self._sizeless:
            priors[len(self.splits.all) :] = -np.inf
        if not (
            self._tagger.is_content(setting.word) or setting.word in self._tagger.words("sizeless")
        ):
            priors[: len(self.splits.all)] += log(tuning.UNLIKELY)
        verdict = self._judged(self._having(setting), setting.near, priors)
        if setting.near < setting.tags and "adjective" in self._tagger.parts(setting.word):
            # It may describe a value further off: `light, out of the west at 4 mph`.
            wide = self.of_word(setting._replace(near=setting.tags))
            return verdict._replace(is_wild=verdict.is_wild or wide.is_wild)
        return verdict

    def _of_order(self, setting: Setting) -> Verdict:
        """The signs and comparisons that go with the word between just these two values.

        `beat` follows no outcome, but `$home beat $away` does. A content word may also compare one
        of the two with a field that is not printed: `$party has held $ward`.
        """
        relations = (each.tags for each in self.splits.all if each.kind == "relation")
        unsaid = [each for each in relations if not each.isdisjoint(setting.near)]
        tags = setting.tags.union(*unsaid * self._tagger.is_content(setting.word))
        priors = self._warily(self._priors(setting.near, tags, True), setting)
        priors = np.where(self._are_relations, priors, -np.inf)
        return self._judged(self._between[setting.word, setting.between], setting.near, priors)

    def _warily(self, priors: Numbers, setting: Setting) -> Numbers:
        """The priors, such that a plain word must surely follow a field that its sentence lacks.

        So must a direction follow a threshold. A cue tells no size of its own tag, since it claims
        the very value.
        """
        read = [each.tags | each.sided for each in self.splits.all if setting.is_plain]
        is_far = [setting.tags.isdisjoint(each) for each in read]
        places = [n for n, far in enumerate(is_far) if far and self.splits.all[n].kind != "tense"]
        wary = priors.copy()
        wary[places] = np.minimum(wary[places], -tuning.SURELY_TOLD)
        if not setting.is_plain:
            wary[self._told_categories] += log(tuning.TOLD_CATEGORY)
        if setting.word in self._tagger.words("directions"):
            every = enumerate(self.splits.all)
            bounds = [n for n, each in every if any(test.is_of_size for test in each.tests[:1])]
            wary[[n for n in bounds if self.splits.all[n].kind == "category"]] = -tuning.SURELY_TOLD
            wary[self._compared(setting)] = log(tuning.DIRECTED)
        sizes = enumerate(self.splits.sizes, len(self.splits.all))
        wary[[n for n, each in sizes if each.tags & setting.claimed]] = -np.inf
        return wary

    def _compared(self, setting: Setting) -> list[int]:
        """The signs and comparisons of the values beside a word."""
        return [
            number
            for number, each in enumerate(self.splits.all)
            if each.tags & setting.near and [t.relation for t in each.tests[:1]] == ["<"]
            if each.kind == "relation" or each.tags <= setting.tags
        ]

    def _of_lead(self, word: str, value: str) -> Verdict:
        """The category that goes with a preposition just before a value: `at $rivals` is away."""
        near, splits = printed(value), self.splits
        is_apt = [each.kind == "category" and each.tags.isdisjoint(near) for each in splits.all]
        priors = np.where([*is_apt, *(False for _ in splits.sizes)], -tuning.SURELY_TOLD, -np.inf)
        return self._judged(self._leading[word, value], near, priors)

    def _judged(self, rows: Collection[int], near: Iterable[str], priors: Numbers) -> Verdict:
        """Keep to the likeliest dependence and ask again, while one is likelier than not."""
        own, base = sorted(rows), self._mask(near)
        base[own] = True
        limits: dict[int, frozenset[int]] = {}
        tells = False
        while len(priors) and own:
            evidence, outside = self._evidence(own, base)
            odds = np.where(outside > 0, evidence + priors, -np.inf)
            if odds[best := int(odds.argmax())] <= 0:
                risk = float((outside * np.exp(odds) / (1 + np.exp(odds))).max())
                return Verdict(limits, risk, len(own) / base.sum(), tells=tells)
            if best >= len(self.splits.all) or not self.splits.all[best].tests:
                return Verdict(limits, is_wild=True)
            tells |= self.splits.all[best].kind == "relation" and evidence[best] > tuning.TELLS
            for number in self._rivals(best, odds, evidence):
                side = {number: frozenset(self.splits.all[number].sides[own].tolist())}
                if not (passing := self.passing(side))[base].all():
                    limits |= side
                    base &= passing
        return Verdict(limits, share=len(own) / max(base.sum(), 1))

    def _rivals(self, best: int, odds: Numbers, evidence: Numbers) -> list[int]:
        """The best split, then the relations that explain a word nearly as well.

        A few texts cannot tell whether `for the visitors` follows the scorer's team or the winner.
        """
        least = min(0, odds[best] - tuning.TELLS) if evidence[best] > tuning.TELLS else 0
        others = np.flatnonzero(self._are_relations & (odds > least)).tolist()
        return [best, *sorted(others, key=lambda each: -odds[each])]

    def _mask(self, tags: Iterable[str]) -> Mask:
        mask = np.zeros(len(self._texts), dtype=bool)
        mask[list(set[int]().union(*(self._saying[tag] for tag in tags)))] = True
        return mask

    def _evidence(self, rows: Sequence[int], base: Mask) -> tuple[Numbers, Numbers]:
        """For each split and then each size: the log odds against these rows keeping to their part
        of the `base` by luck, and the share of the base that lies outside that part."""
        count = len(self.splits.all)

        def by_split(weights: Mask | Numbers) -> Numbers:
            return np.bincount(self._owners, weights, count).astype(np.float64)

        seen, held = self._table[:, rows].any(axis=1), self._table[:, base].sum(axis=1)
        # A row that lacks a field tells nothing of its value: its presence is a split of its own.
        held, uses = held * self._is_known, self._table[:, rows].sum(axis=1) * self._is_known
        counts = by_split(uses)
        inside = np.where(counts > 0, by_split(held * seen) / np.maximum(by_split(held), 1), 1)
        # Nor does a word tell of a value, if it is often used where there is none.
        inside[counts < tuning.MOSTLY * len(rows)] = 1
        # What was said of a rise and of a fall suits no change too.
        inside[by_split(seen & self._is_end) == 2] = 1
        sides = (by_split(self._is_known & each).astype(int) for each in (held > 0, seen))
        ways = [log(comb(n, k)) * (n > tuning.FEW_SIDES) for n, k in zip(*sides, strict=True)]
        evidence = -counts * np.log(inside) - ways
        own, every = self._sizes[:, rows], self._sizes[:, base]
        uses, total = (np.isfinite(each).sum(axis=1) for each in (own, every))
        ends = (
            (every <= np.fmax.reduce(own, axis=1)[:, None]).sum(axis=1),
            (every >= np.fmin.reduce(own, axis=1)[:, None]).sum(axis=1),
        )
        narrow = np.where(uses > 0, np.minimum(*ends) / np.maximum(total, 1), 1)
        # The bound could have been anywhere beyond the last use.
        bounded = -(uses - 1) * np.log(narrow) - np.log(np.maximum(uses - 1, 1))
        bounded[narrow > tuning.WIDEST_END] = -np.inf
        return np.concatenate([evidence, bounded]), 1 - np.concatenate([inside, narrow])

    def _told(self) -> Mask:
        """The splits and sizes that some word surely follows."""
        given = [*(False for _ in self.splits.all), *(s.is_change for s in self.splits.sizes)]
        found = np.array(given, dtype=bool)
        places = [
            *(([tag], rows) for (_, tag), rows in self._near.items()),
            *((printed_in(between), rows) for (_, between), rows in self._between.items()),
        ]
        for tags, rows in places:
            if len(rows) >= tuning.LEAST_SUBJECTS and tags and len(found):
                evidence, _ = self._evidence(sorted(rows), self._mask(tags))
                found[evidence.argmax()] |= evidence.max() > tuning.SURELY_TOLD
        return found

    def _priors_of(self, near: frozenset[str], tags: frozenset[str], of_order: bool) -> Numbers:
        """The log odds that a word beside these values depends on each split and size."""
        odds = []
        for split, is_told in zip(self.splits.all, self._is_told, strict=False):
            is_beside = bool(near & split.tags) or (split.kind == "relation" and not of_order)
            is_near = split.kind == "tense" or (split.tags <= tags and is_beside)
            is_near |= len(near & split.sided) > 1 or (
                split.tags <= tags and bool(near & split.sided)
            )
            is_about = is_told or bool(tags & (split.tags | split.sided))
            is_idle = split.kind == "presence" and split.tags <= tags
            is_idle |= split.kind == "score" and not is_near
            odds.append(tuning.APT[split.kind] * _distance(is_near, is_about) * (not is_idle))
        for size in self.splits.sizes:
            is_near = size.tags <= tags and (size.is_change or bool(size.tags & near))
            odds.append(
                tuning.APT["change" if size.is_change else "size"]
                * _distance(is_near, bool(size.tags & tags))
            )
        with np.errstate(divide="ignore"):
            logs: Numbers = np.log(np.array(odds) * np.where(self._is_told, 1, tuning.UNLIKELY))
        return logs


def _counted(sentence: Sentence, at: int, tagger: Tagger) -> str:
    """The plural of a noun after a value of one. A rule gives the noun its count's number."""
    is_one = at and prints_one(sentence[at - 1])
    noun = tagger.lexeme(word_at(sentence, at), "noun") if is_one else None
    return tagger.pack.form(noun, frozenset({"plural"})) if noun else ""


def _cued(tokens: Sentence) -> frozenset[str]:
    return tags_in(each for each in tokens if isinstance(each, Cue))


def _is_end(split: Split, side: int) -> bool:
    """Whether the side is one of two opposites, between which the split has a third."""
    return side in (
        (0, 1) if split.kind == "joint" else (0, 2) * (split.kind in ("relation", "sign"))
    )


def _distance(is_near: bool, is_in_sentence: bool) -> float:
    return 1 if is_near else tuning.FARTHER if is_in_sentence else tuning.FARTHER**2


def printed_in(forms: Iterable[str]) -> list[str]:
    return [tag for form in forms for tag in printed(form)]


def within(*limits: Limits) -> dict[int, frozenset[int]]:
    """The limits that keep to all of these."""
    found: dict[int, frozenset[int]] = {}
    for number, seen in (each for own in limits for each in own.items()):
        found[number] = found.get(number, seen) & seen
    return found
