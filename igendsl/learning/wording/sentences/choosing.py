"""Which whole sentences are safe, and which of those are worth a line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from math import inf, log
from statistics import fmean

import numpy as np

from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.conditions.tests import Test
from igendsl.learning.wording.attributes import MANY
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import STANDALONE, Wording
from igendsl.learning.wording.cutting import NP, Piece, S
from igendsl.learning.wording.harvesting import sentence_template
from igendsl.learning.wording.marks import (
    Joined,
    MarkedText,
)
from igendsl.learning.wording.sentences.clauses import Clauses
from igendsl.learning.wording.sentences.situations import (
    Limits,
    Setting,
    Situations,
    settings,
    tags_in,
)
from igendsl.learning.wording.templates import GLUE, Mention, Part, Slot, Template, Use


@dataclass(frozen=True, slots=True)
class _Candidate:
    wording: Wording
    limits: Limits
    merit: float


class WholeSentences:
    """Once `choose` has run, `uses` has the places of each safe sentence, and `tests` its tests."""

    def __init__(
        self,
        texts: Sequence[MarkedText],
        situations: Situations,
        candidates: Candidates,
        clauses: Clauses,
    ) -> None:
        self._situations, self._candidates = situations, candidates
        self._tagger, self._attributes = candidates.tagger, candidates.attributes
        self._found: dict[Template, list[Use]] = defaultdict(list)
        self._texts = texts
        self._pieces: dict[tuple[int, int], list[Template]] = defaultdict(list)
        for template, uses in candidates.templates.items():
            for use in (each for each in uses if template.category != S and not each.is_reduced):
                self._pieces[id(use.text), use.sentence].append(template)
        self._words: dict[Template, list[Setting]] = {}
        self.uses: list[Use] = []
        self.tests: dict[Template, tuple[Test, ...]] = {}
        places: dict[str, list[int]] = defaultdict(list)
        for text in texts:
            for number, sentence in enumerate(text.sentences):
                for tag in tags_in(sentence):
                    places[tag].append(number)
                for tokens in clauses.of(text, sentence) if text.stops[number] != "?" else ():
                    stop = Joined(text.stops[number] or ".")
                    piece = Piece(S, [*tokens, stop], (), 0, "", tokens is not sentence)
                    if found := sentence_template(text, number, piece, self._tagger):
                        self._found[found[0]].append(found[1])
                        self._words.setdefault(found[0], settings(tokens))
        self._places = {tag: fmean(own) for tag, own in places.items()}
        self._opening = {t for t, own in places.items() if own.count(0) > tuning.MOSTLY * len(own)}
        negated = (t for t in self._found if any(map(self._tagger.is_negator, t.words)))
        self._denied = {frozenset(each.sources) for each in negated}
        self._runs: dict[object, set[int]] = defaultdict(set)
        for template, uses in self._found.items():
            candidates.evidence.usage.know(template, uses)
            for run in _runs(template):
                self._runs[run].update(each.subject for each in uses)

    def choose(self, pieces: Sequence[Wording]) -> list[Wording]:
        """For each set of facts, the best sentence for each situation, and a rival that recurs.

        Where the `pieces` can say each of its facts, a sentence must be a sure gain.
        """
        alone = (each for each in pieces if not (each.template.sources[1:] or each.tests))
        worded = {each.template.sources[0] for each in alone}
        known = {word for each in pieces for word in each.template.words}
        rivals: dict[object, list[_Candidate]] = defaultdict(list)
        for template in sorted(self._found, key=Template.order):
            if candidate := self._candidate(template):
                self.uses += self._found[template]
                self.tests[template] = () if candidate.limits.is_timid else candidate.wording.tests
                if not worded.issuperset(template.sources) or self._is_gain(candidate, known):
                    rivals[frozenset(template.sources)] += [candidate, *self._mirrored(candidate)]
        chosen = []
        for group in rivals.values():
            if sum(each.wording.texts for each in group) < tuning.LEAST_SUBJECTS:
                continue
            said = np.zeros(self._situations.size, dtype=np.intp)
            for each in sorted(group, key=lambda each: (each.limits.is_timid, -each.merit)):
                _, rows, is_timid = each.limits
                room = 1 + (each.wording.texts >= tuning.LEAST_SUBJECTS and not is_timid)
                if (said[rows] < room).any():
                    chosen.append(each.wording)
                    said += rows
        return chosen

    def _candidate(self, template: Template) -> _Candidate | None:
        uses, tags = self._found[template], frozenset(tag for tag, _ in template.sources)
        if not self._is_plain(template, tags) or not all(each.is_literal for each in uses):
            return None
        counts = [len(self._runs[run]) for run in _runs(template)]
        is_later = all(use.sentence for use in uses) and Mention() not in template.parts
        if min(counts) < tuning.LEAST_RECURRENCE or (is_later and tags & self._opening):
            return None
        if self._skips(tags, uses) or self._is_refused(template) or self._has_aside(template):
            return None
        if self._calls(template):
            return None
        rows = [self._situations.row(use.text) for use in uses]
        if (limits := self._situations.limits(self._words[template], tags, rows)) is None:
            return None
        conditions = self._candidates.evidence.conditions
        for test in conditions.of(template, uses):
            passing = limits.rows & np.array([conditions.holds(test, each) for each in self._texts])
            if passing.sum() < limits.rows.sum() and passing[rows].any():
                limits = limits._replace(tests=(*limits.tests, test), rows=passing)
        tests = limits.tests
        own = [t for t in tests if key(t.term.field[0]) in tags and _names_values(t)]
        suited = tuple(self._suited(template, uses, own))
        wording = Wording(template, len(uses), suited, tuple(t for t in tests if t not in own))
        weight = sum(tuning.REDUCED if use.is_reduced else 1 for use in uses)
        return _Candidate(wording, limits, log(weight) + sum(map(log, counts)) / len(counts))

    def _is_refused(self, template: Template) -> bool:
        """Whether a piece of it is refused, or a sentence of just its facts denies what it says.

        A rare word is no ground, since that is weighed here. Nor is a negation among other facts:
        `no water between 9 and 11` does not dispute `the water is off from 9 to 11 on Monday`.
        """
        evidence = self._candidates.evidence
        reasons = {each[0] for each in map(evidence.objection, self._pieces_of(template)) if each}
        is_denied = frozenset(template.sources) in self._denied or not template.sources[2:]
        is_disputed = is_denied and evidence.conditions.is_disputed(template)
        return is_disputed or bool(reasons - {"rare", "disputed"})

    def _is_gain(self, candidate: _Candidate, known: Collection[str]) -> bool:
        """Whether it recurs, adds but one word to the `known`, and is no row of plain phrases."""
        wording, template = candidate.wording, candidate.wording.template
        phrases = [each for each in self._pieces_of(template) if each.category in (*STANDALONE, NP)]
        own = self._extras(template, template.parts)
        is_plain = {source for each in phrases for source in each.sources} == {*template.sources}
        is_plain &= own <= {word for each in phrases for word in each.words}
        is_sure = wording.texts >= tuning.LEAST_SUBJECTS and not candidate.limits.is_timid
        return is_sure and not is_plain and len(own.difference(known)) < 2

    def _pieces_of(self, template: Template) -> list[Template]:
        use, sources = self._found[template][0], set(template.sources)
        return [t for t in self._pieces[id(use.text), use.sentence] if sources >= set(t.sources)]

    def _has_aside(self, template: Template) -> bool:
        """Whether a stretch between commas has words of its own and no fact: `take a coat`."""
        stretches = (list(each) for _, each in groupby(template.parts, lambda part: part == ","))
        return not template.claims and any(
            len(self._extras(template, each)) > 1 and not any(isinstance(p, Slot) for p in each)
            for each in stretches
        )

    def _calls(self, template: Template) -> bool:
        """Whether it says what the subject is, in words that suit only some: `was a poet`."""
        words, parts = self._tagger.words, template.parts
        closing = {",", ".", *words("function_words")}
        for at, (verb, article) in enumerate(pairwise(parts), 2):
            if verb in words("copulas") and article in words("indefinites") and not template.claims:
                phrase = list(takewhile(lambda part: part not in closing, parts[at:]))
                is_bare = not any(isinstance(each, Slot) for each in phrase)
                if is_bare and any(
                    not self._tagger.is_idle(w) for w in self._extras(template, phrase)
                ):
                    return True
        return False

    def _extras(self, template: Template, parts: Sequence[Part]) -> set[str]:
        """The content words among these parts that name none of its attributes."""
        names = [self._attributes.spelling[tag] for tag, _ in template.sources]
        words = (each for each in parts if isinstance(each, str) and self._tagger.is_content(each))
        return {w for w in words if not any(self._tagger.is_named(w, name) for name in names)}

    def _mirrored(self, candidate: _Candidate) -> Iterator[_Candidate]:
        """`A beat B 3-1` with the sides changed round, as a last resort for the other outcome.

        Only a sentence of one verb will do: a further word may tell which side is at home.
        """
        wording, tagger = candidate.wording, self._tagger
        template, found = wording.template, self._situations.splits.mirror(wording.tests)
        words = [each for each in template.words if tagger.is_content(each)]
        if found is None or words[1:] or template.claims or wording.texts < tuning.LEAST_SUBJECTS:
            return
        swaps, test, rows = found
        limits = Limits((test,), rows, True)
        parts = tuple(
            p._replace(tag=swaps.get(p.tag, p.tag)) if isinstance(p, Slot) else p
            for p in template.parts
        )
        other = template._replace(parts=parts)
        is_sided = len(self._extras(template, template.parts)) < len(words)
        if {*other.slots} == {*template.slots} and not is_sided and other not in self._found:
            unlimited = (None,) * len(other.slots)
            yield _Candidate(Wording(other, 1, unlimited, limits.tests), limits, -inf)

    def _skips(self, tags: frozenset[str], uses: Sequence[Use]) -> bool:
        """Whether it joins facts that writers say far apart, and passes over one between them."""
        first, *_, last = sorted(self._places[tag] for tag in (*tags, *tags))
        between = {t for t, at in self._places.items() if first < at < last and t not in tags}
        said = (tags_in(t for each in use.text.sentences for t in each) for use in uses)
        is_wide = last - first > tuning.FAR_APART
        return is_wide and sum(bool(between & each) for each in said) > tuning.SOMETIMES * len(uses)

    def _is_plain(self, template: Template, tags: frozenset[str]) -> bool:
        """Whether each word recurs with these facts, and leans on no other sentence or fact."""
        tagger, candidates = self._tagger, self._candidates
        names = [self._attributes.spelling[tag] for tag in tags]
        backward = tagger.words("backward_words") - tagger.words("demonstratives")
        for setting in self._words[template]:
            word = setting[0]
            if any(tagger.is_named(word, name) for name in names):
                continue
            is_rare = self._situations.subjects(word, tags) < tuning.LEAST_SUBJECTS
            is_denial = tagger.is_negator(word) and not template.claims
            leans = word in backward and not self._situations.is_fixed(setting, tags)
            if is_rare or is_denial or leans or tagger.narrows(word, names):
                return False
        claims = candidates.claims
        return not candidates.evidence.conditions.owners.unclaimed(template.words, tags) and all(
            claims.is_said(each, template) and not claims.is_needless(each, template)
            for each in template.claims
        )

    def _suited(
        self, template: Template, uses: Sequence[Use], tests: Sequence[Test]
    ) -> Iterator[frozenset[str] | None]:
        """For each slot, the values that writers print and the tests let by.

        It must be one value, or several, if a verb agrees with it.
        """
        usage = self._candidates.evidence.usage
        for place, slot in enumerate(template.slots):
            after = template.parts[template.parts.index(slot) + 1]
            own = {self._attributes.value_class(use.tags[place]) for use in uses}
            every, is_modifier = frozenset(usage.classes[slot.tag]), self._tagger.is_content(after)
            avoided = frozenset(usage.unprinted[slot.tag] if is_modifier else ())
            for test in (each for each in tests if key(each.term.field[0]) == slot.tag):
                named = {f"={fold(value)}" for value in _names_values(test)}
                avoided |= named if test.negated else every - named
            is_agreed = isinstance(after, str) and self._tagger.pack.is_finite_verb(after)
            if is_agreed and slot.tag in self._attributes.listed:
                avoided = every - {MANY} if MANY in own else avoided | {MANY}
            yield every - avoided if avoided else None


def _names_values(test: Test) -> list[str]:
    """The words, and not the numbers, that a test compares its field with."""
    constants = test.against if isinstance(test.against, tuple) else ()
    return [each.text for each in constants if each.kind != "number"]


def _runs(template: Template) -> list[object]:
    """Each two neighbours."""
    return list(pairwise(each for each in template.parts if each != GLUE))
