"""The conditions of wordings in free prose: `passed` from a mark of 50, `no` where a flag is off.

Many words share each side of a test (`rose`, `grew`, `a gain`), so their evidence is pooled. A
wording is then held to the side on which it, or one of its words, is found.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from igendsl.knowledge.conditions import Conditions
from igendsl.language.syntax import Constant, key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Mask, Rows
from igendsl.learning.conditions.tests import Test
from igendsl.learning.wording.comparisons import Comparisons, with_presence
from igendsl.learning.wording.distinctions import PlainTests, is_given_away
from igendsl.learning.wording.marks import Cue, Mark, MarkedText, Sentence
from igendsl.learning.wording.owners import Owners
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Slot, Template, Use

_SINGULAR = frozenset({"present", "singular"})


class Distinction(NamedTuple):
    """A test, the one for its other side, and whether the words nearly always tell the side."""

    test: Test
    other: Test
    is_rule: bool


class WordConditions:
    """Each text about a single subject is a row."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger, conditions: Conditions) -> None:
        single = (t for t in texts if len(t.record.roots) == 1 and t.record.roots[0].label is None)
        self._texts = sorted(single, key=lambda text: text.subject % 997)[: tuning.MOST_PROSE_TEXTS]
        self._rows = {id(text): row for row, text in enumerate(self._texts)}
        self._conditions, self._tagger = conditions, tagger
        self._beside: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self._saying: dict[str, set[int]] = defaultdict(set)
        for row, text in enumerate(self._texts):
            for sentence in _stretches(text, tagger):
                words = set(map(tagger.stem, _words(sentence, tagger)))
                for name in {key(t.name) for m in sentence if isinstance(m, Mark) for t in m.tags}:
                    self._saying[name].add(row)
                    for word in words:
                        self._beside[name][word].add(row)
        self.owners = Owners(self._texts, tagger)
        self._compared: dict[Test, Mask] = {}
        self.distinctions = cache(self._distinctions)
        self._is_disputed = cache(self._disputed)

    @cached_property
    def tests(self) -> PlainTests:
        frames = [text.record.roots[0] for text in self._texts]
        cases = Cases(frames, [text.subject for text in self._texts], self._conditions)
        return PlainTests(cases, self._elsewhere.difference(self._flags(cases)))

    @cached_property
    def _comparisons(self) -> Comparisons:
        return Comparisons(self.tests.cases)

    def _flags(self, cases: Cases) -> Iterator[str]:
        return (key(".".join(term.field)) for term in cases.of_kind("flag"))

    def _distinctions(self, tag: str) -> list[Distinction]:
        """The tests that the words beside the tag follow: the best, then the best on each side."""
        beside = self._beside[tag]
        counts = Counter({word: len(held) for word, held in sorted(beside.items())})
        words = [
            word
            for word, count in counts.most_common(4 * tuning.MOST_LABELS)
            if count >= tuning.LEAST_SUBJECTS and not self.owners.is_for_another(word, tag)
        ]
        if not words or self.tests.is_empty:
            return []
        every = np.arange(len(self._texts))
        table = np.array([np.isin(every, list(beside[word])) for word in words])
        # A sentence without `only` is as true of a small number.
        are_needed = [word not in self._tagger.words("sizing") for word in words]
        found: list[Distinction] = []
        groups = [self.tests.unlike(np.array(sorted(self._saying[tag]), dtype=np.intp))]
        for rows in groups:
            if len(found) < tuning.MOST_DISTINCTIONS and (
                test := self.tests.followed(rows, table[:, rows])
            ):
                rows = rows[self.tests.applies(test)[rows]]
                passing = self.tests.mask(test)[rows]
                is_rule = is_given_away(passing, table[are_needed][:, rows])
                other = self.tests.otherwise(test, rows[~passing])[0]
                found.append(Distinction(test, other, is_rule))
                groups += [rows[passing], rows[~passing]]
        return found

    def of(self, template: Template, uses: Sequence[Use]) -> tuple[Test, ...]:
        """The tests that a case must pass for the texts to bear the template out."""
        own = self._rows_of(uses)
        claimed = {claim.tag for claim in template.claims}
        found: list[Test] = []
        for tag in (slot.tag for slot in template.slots):
            for test, other, is_rule in self.distinctions(tag):
                names = {key(".".join(term.field)) for term in test.terms}
                if (
                    test.relation == "="
                    and names <= claimed | {tag}
                    and tag not in self.tests.numeric
                ):
                    continue
                if self._is_counted(template, test):
                    continue
                is_apart = names <= self._elsewhere and tag not in self._directly_negated
                rows = np.array(sorted(self._saying[tag]), dtype=np.intp)
                passing, applies = self.tests.mask(test), self.tests.applies(test)
                for held in () if is_apart else (own, *self._holders(template, tag)):
                    some = np.array([row for row in held if applies[row]], dtype=np.intp)
                    is_strict = is_rule and held is own and len(some) > 0
                    if is_strict:
                        others = rows[applies[rows] & (passing[rows] != passing[some[0]])]
                        is_strict = not self._is_neutral(template, tag, set(others.tolist()))
                    side = _side(passing, some, rows[applies[rows]], is_strict)
                    if side is not None:
                        found.append(test if side else other)
                        break
        compared = self.comparisons(uses)
        self._compared.update(compared)
        pairs = [set(each.terms) for each in compared]
        found = [each for each in dict.fromkeys(found) if set(each.terms) not in pairs]
        tests, said = (*compared, *self._without_implied(found)), dict(template.sources)
        return tuple(with_presence(tests, self.tests.cases, said)) if tests else ()

    def unclaimed(self, template: Template, uses: Sequence[Use]) -> str:
        """A word that tells of an attribute which the template neither says nor depends on."""
        said = {tag for tag, _ in template.sources}
        # A text that asks about an attribute has its name for a value.
        said |= {key(value) for _, value in template.sources}
        if not (self._rows_of(uses) and self.owners.unclaimed(template.words, said)):
            return ""
        tested = (term for test in self.of(template, uses) for term in test.terms)
        return self.owners.unclaimed(template.words, said | {key(t.field[0]) for t in tested})

    def comparisons(self, uses: Sequence[Use]) -> dict[Test, Mask]:
        """The comparisons of two numbers that hold in a template's uses, and the rows that pass."""
        rows = np.array(self._rows_of(uses), dtype=np.intp)
        return dict(self._comparisons.of([tag.name for tag in uses[0].tags], rows))

    def is_for_some_gaps(self, uses: Sequence[Use]) -> bool:
        """Whether the words may tell how far apart two numbers are, which no test of ours does."""
        tags = [tag.name for tag in uses[0].tags]
        return self._comparisons.is_for_some_gaps(
            tags, np.array(self._rows_of(uses), dtype=np.intp)
        )

    def _is_counted(self, template: Template, test: Test) -> bool:
        """Whether the test is for a count of one, whose noun in the template will agree with it."""
        is_one = test.relation == "=" and test.against == (Constant("1", "number"),)
        return is_one and any(
            isinstance(slot, Slot)
            and slot.tag == key(".".join(test.term.field))
            and "plural" in self._tagger.features(str(noun), "noun")
            for slot, noun in pairwise(template.parts)
        )

    def _is_neutral(self, template: Template, tag: str, others: set[int]) -> bool:
        """Whether each of its words is as usual on the other side of a test, in the rows `others`.

        Where that side is told by a negation, the words without one are not neutral.
        """
        beside, tagger = self._beside[tag], self._tagger
        negated = {row for word, held in beside.items() if tagger.is_negator(word) for row in held}
        words = [tagger.stem(word) for word in template.words if word[:1].isalpha()]
        share = tuning.MOSTLY * len(others) / len(self._saying[tag])
        return (
            any(map(tagger.is_content, words))
            and len(negated & others) <= tuning.SOMETIMES * len(others)
            and all(
                len(held & others) >= max(tuning.LEAST_RECURRENCE, share * len(held))
                for held in (beside.get(word, set()) for word in words)
            )
        )

    def _rows_of(self, uses: Sequence[Use]) -> list[int]:
        return [self._rows[id(use.text)] for use in uses if id(use.text) in self._rows]

    def _without_implied(self, tests: list[Test]) -> tuple[Test, ...]:
        """The tests but those that every row passes which passes another one."""
        for test in list(tests):
            mask = self.tests.mask
            if any(each != test and mask(test)[mask(each)].all() for each in tests):
                tests.remove(test)
        return tuple(tests)

    @cached_property
    def _elsewhere(self) -> set[str]:
        """The attributes that texts say in cue words, which a wording without one does not."""
        tokens = (t for text in self._texts for each in text.sentences for t in each)
        cued = (t.tag for t in tokens if isinstance(t, Cue) and not self._tagger.is_negator(t))
        return {key(tag.name) for tag in (*cued, *(t.kind for t in self._texts)) if tag}

    def _holders(self, template: Template, tag: str) -> Iterator[list[int]]:
        """The rows with each of its words beside the tag, then with each phrasal verb anywhere."""
        beside, tagger = self._beside[tag], self._tagger
        telling = (w for w in template.words if tagger.is_content(w) or tagger.is_negator(w))
        yield from (list(beside[w]) for w in map(tagger.stem, telling) if w in beside)
        yield from (self._pairs[each] for each in pairwise(template.parts) if each in self._pairs)

    @cached_property
    def _pairs(self) -> dict[tuple[object, object], list[int]]:
        """The rows with a word and then a preposition, which may make one verb: `got through`."""
        found: dict[tuple[object, object], list[int]] = defaultdict(list)
        particles, is_content = self._tagger.words("prepositions"), self._tagger.is_content
        for row, text in enumerate(self._texts):
            pairs = {pair for each in text.sentences for pair in pairwise(each)}
            for pair in (p for p in pairs if p[1] in particles and is_content(p[0])):
                found[pair].append(row)
        return found

    def holds(self, test: Test, text: MarkedText) -> bool:
        row = self._rows.get(id(text))
        mask = self._compared[test] if test in self._compared else self.tests.mask(test)
        return row is None or bool(mask[row])

    def is_disputed(self, template: Template) -> bool:
        """Whether texts put a negation beside the template's value, and nothing tells when."""
        return any(self._is_disputed(slot.tag) for slot in template.slots)

    def _disputed(self, tag: str) -> bool:
        beside, saying = self._beside[tag], len(self._saying[tag])
        negated = {row for w, held in beside.items() if self._tagger.is_negator(w) for row in held}
        is_mixed = tuning.SOMETIMES * saying < len(negated) < tuning.NEARLY_ALL * saying
        return is_mixed and tag in self._directly_negated and not self.distinctions(tag)

    @cached_property
    def _directly_negated(self) -> set[str]:
        """The tags that often follow a negation, with no other fact between."""
        counts: Counter[str] = Counter()
        is_negator = self._tagger.is_negator
        for sentence in (each for text in self._texts for each in text.sentences):
            for at, token in enumerate(sentence):
                if isinstance(token, Mark):
                    near = reversed(sentence[max(0, at - 3) : at])
                    before = [t for t in takewhile(_is_word, near) if isinstance(t, str)]
                    is_cued = any(isinstance(t, Cue) and not is_negator(t) for t in before)
                    if not is_cued and any(map(is_negator, before)):
                        counts.update(key(tag.name) for tag in token.tags)
        return {
            tag for tag, count in counts.items() if count > tuning.SELDOM * len(self._saying[tag])
        }


def _words(sentence: Sentence, tagger: Tagger) -> Iterator[str]:
    """The words, with the verb of `they live` as `lives`: its ending tells nothing of a fact."""
    for before, word in pairwise(["", *sentence]):
        if isinstance(word, str) and word[:1].isalpha():
            is_led = tagger.can_cut and isinstance(before, Mark) and before.form == "pronoun"
            verb = tagger.lexeme(word, "verb") if is_led and tagger.is_content(word) else None
            is_plural = verb is not None and verb.lemma == word
            yield tagger.pack.form(verb, _SINGULAR) if verb and is_plural else word


def _stretches(text: MarkedText, tagger: Tagger) -> Iterator[Sentence]:
    """The sentences; or with no tagger, their stretches between commas that print a value.

    A word at the far end of a long sentence follows a test for the sake of another fact.
    """
    for sentence in text.sentences:
        held: Sentence = []
        for at, token in enumerate(sentence):
            is_pause = not tagger.can_cut and token in (",", ";", ":")
            if is_pause and _prints(held) and _prints(sentence[at:]):
                yield held
                held = []
            held.append(token)
        yield held


def _is_word(token: object) -> bool:
    return isinstance(token, str)


def _prints(tokens: Sentence) -> bool:
    return any(isinstance(each, Mark) and each.tags for each in tokens)


def _side(passing: Mask, held: Rows, rows: Rows, is_strict: bool) -> bool | None:
    """The side of a test to which the rows `held` keep, if that is more than luck among `rows`."""
    for side in (True, False) if len(held) else ():
        due = len(held) * (passing[rows] != side).mean()
        strays = (passing[held] != side).sum()
        if (due >= tuning.EXPECTED or is_strict) and strays <= tuning.SELDOM * due:
            return side
    return None
