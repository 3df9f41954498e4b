"""The conditions of wordings in free prose: `passed` from a mark of 50, `no` where a flag is off.

The words beside a tag show which distinctions its writers make. A wording is then held to the side
of each distinction on which it, or one of its words, is found.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.conditions import Conditions
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Rows
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.matching.cues import word_form
from igendsl.learning.wording.marks import Cue, Mark, MarkedText
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Template, Use


class Distinction(NamedTuple):
    """A test, the one for its other side, and whether some word is all but fixed by it."""

    test: Test
    other: Test
    is_rule: bool


class WordConditions:
    """Each text about a single subject is a row."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger, conditions: Conditions) -> None:
        single = (t for t in texts if len(t.record.roots) == 1 and t.record.roots[0].label is None)
        self._texts = sorted(single, key=lambda text: text.subject % 997)[: tuning.MOST_PROSE_TEXTS]
        self._rows = {id(text): row for row, text in enumerate(self._texts)}
        self._conditions = conditions
        self._beside: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self._saying: dict[str, set[int]] = defaultdict(set)
        for row, text in enumerate(self._texts):
            for sentence in text.sentences:
                plain = (t for t in sentence if isinstance(t, str) and not isinstance(t, Cue))
                words = {word_form(t) for t in plain if tagger.is_content(t)}
                words |= {
                    word_form(t) for t in sentence if isinstance(t, str) and tagger.is_negator(t)
                }
                for name in {key(t.name) for m in sentence if isinstance(m, Mark) for t in m.tags}:
                    self._saying[name].add(row)
                    for word in words:
                        self._beside[name][word].add(row)
        self._tagger = tagger
        self.distinctions = cache(self._distinctions)

    @cached_property
    def tests(self) -> Tests:
        frames = [text.record.roots[0] for text in self._texts]
        cases = Cases(frames, [text.subject for text in self._texts], self._conditions)
        return Tests(Formulas(cases), of_presence=False)

    def _distinctions(self, tag: str) -> list[Distinction]:
        """The tests on one side of which some word beside the tag is all but never found."""
        rows = np.array(sorted(self._saying[tag]), dtype=np.intp)
        counts = Counter({word: len(held) for word, held in sorted(self._beside[tag].items())})
        least = max(tuning.LEAST_SUBJECTS, tuning.EXPLAINS_PRINTED * len(rows))
        words = [word for word, count in counts.most_common(tuning.MOST_LABELS) if count >= least]
        if not words or len(rows) < 2 * tuning.LEAST_NARROWED:
            return []
        labels = np.array([np.isin(rows, list(self._beside[tag][word])) for word in words])
        found: dict[Test, Distinction] = {}
        for own, verdict in zip(labels, self.tests.best_for_each(rows, labels), strict=True):
            if verdict and verdict.margin > tuning.PROSE_BITS:
                passing = self.tests.mask(verdict.test)[rows]
                low, high = sorted((own[passing].mean(), own[~passing].mean()))
                if low <= tuning.SELDOM * high:
                    other = self.tests.otherwise(verdict.test, rows[~passing])[0]
                    is_rule = high > tuning.MOSTLY or (
                        verdict.test in found and found[verdict.test].is_rule
                    )
                    found[verdict.test] = Distinction(verdict.test, other, is_rule)
        return list(found.values())

    def of(self, template: Template, uses: Sequence[Use]) -> tuple[Test, ...]:
        """The tests that a case must pass for the texts to bear the template out."""
        own = [self._rows[id(use.text)] for use in uses if id(use.text) in self._rows]
        said = {tag for tag, _ in template.sources}
        found: list[Test] = []
        for tag in (slot.tag for slot in template.slots):
            rows = np.array(sorted(self._saying[tag]), dtype=np.intp)
            for test, other, is_rule in self.distinctions(tag):
                names = {key(".".join(term.field)) for term in test.terms}
                if test.relation == "=" and names <= said:
                    continue  # The classes of a slot's own value, and claims, see to these.
                passing = self.tests.mask(test)
                for held in (own, *self._holders(template, tag)):
                    side = _side(
                        passing,
                        np.array(held, dtype=np.intp),
                        rows,
                        is_rule and held is own and names.isdisjoint(self._elsewhere),
                    )
                    if side is not None:
                        found.append(test if side else other)
                        break
        return tuple(dict.fromkeys(found))

    @cached_property
    def _elsewhere(self) -> set[str]:
        """The attributes that texts say in cue words, which a wording without one does not."""
        cues = (
            t for text in self._texts for each in text.sentences for t in each if isinstance(t, Cue)
        )
        return {key(cue.tag.name) for cue in cues if not self._tagger.is_negator(cue)}

    def _holders(self, template: Template, tag: str) -> Iterator[list[int]]:
        beside = self._beside[tag]
        return (list(beside[w]) for w in map(word_form, template.words) if w in beside)

    def holds(self, test: Test, use: Use) -> bool:
        row = self._rows.get(id(use.text))
        return row is None or bool(self.tests.mask(test)[row])

    def is_disputed(self, template: Template) -> bool:
        """Whether texts put a negation beside the template's value, and nothing tells when."""
        for tag in (slot.tag for slot in template.slots):
            beside, saying = self._beside[tag], len(self._saying[tag])
            negated = set[int]().union(
                *(held for w, held in beside.items() if self._tagger.is_negator(w))
            )
            is_mixed = tuning.SOMETIMES * saying < len(negated) < tuning.NEARLY_ALL * saying
            if is_mixed and not self.distinctions(tag) and tag in self._directly_negated:
                return True
        return False

    @cached_property
    def _directly_negated(self) -> set[str]:
        """The tags that often follow a negation that is a cue for no other fact."""
        counts: Counter[str] = Counter()
        for sentence in (each for text in self._texts for each in text.sentences):
            for at, token in enumerate(sentence):
                before = [t for t in sentence[max(0, at - 3) : at] if isinstance(t, str)]
                if isinstance(token, Mark) and not any(isinstance(t, Cue) for t in before):  # noqa: SIM102
                    if any(map(self._tagger.is_negator, before)):
                        counts.update(key(tag.name) for tag in token.tags)
        return {
            tag for tag, count in counts.items() if count > tuning.SELDOM * len(self._saying[tag])
        }


def _side(passing: Mask, held: Rows, rows: Rows, is_strict: bool) -> bool | None:
    """The side of a test to which the rows `held` keep, if that is more than luck among `rows`."""
    for side in (True, False):
        due = len(held) * (passing[rows] != side).mean()
        strays = (passing[held] != side).sum()
        if len(held) and (due >= tuning.EXPECTED or is_strict) and strays <= tuning.SELDOM * due:
            return side
    return None
