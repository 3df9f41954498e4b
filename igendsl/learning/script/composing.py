"""From texts to the lines of a script: a tree for each of their places, in one voice if need be."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import chain, permutations
from operator import or_
from typing import NamedTuple

import numpy as np

from igendsl.learning import tuning
from igendsl.learning.conditions.bits import are_related
from igendsl.learning.conditions.cases import Mask, Term
from igendsl.learning.conditions.tests import Test
from igendsl.learning.script.distinctions import Distinctions, features
from igendsl.learning.script.factoring import Factorer
from igendsl.learning.script.gaps import with_gaps
from igendsl.learning.script.parts import (
    Choice,
    Each,
    Line,
    Parts,
    Value,
    Word,
    leaves,
    respaced,
    taken,
    terms_of,
)
from igendsl.learning.script.places import place_of
from igendsl.learning.script.rivals import in_doubt, without
from igendsl.learning.script.roles import Role, Sentence, find_roles
from igendsl.learning.script.stretches import Examples, rows_of, table_of
from igendsl.learning.script.texts import Texts
from igendsl.learning.script.tokens import Example, Token, sentences_of, text_of
from igendsl.learning.script.voices import Attempt, Voices, cells
from igendsl.learning.script.vouching import Vouching
from igendsl.learning.script.witnesses import Witnesses
from igendsl.learning.script.writer import Writer
from igendsl.learning.verdicts import Reason, SentenceVerdict


@dataclass(frozen=True, slots=True)
class Draft:
    """The `lines`, and the `verdicts` on the sentences of each row that they were learned from.

    It `is_linked` if the wording of one sentence tells that of another, and the record does not.
    """

    lines: list[Line]
    verdicts: dict[int, list[SentenceVerdict]]
    is_linked: bool = False
    roles: Sequence[Role] = ()

    @property
    def reproduced(self) -> float:
        """The share of the texts' characters that are in sentences which the lines give."""
        return share_of(chain(*self.verdicts.values()), "learned")

    @property
    def lost(self) -> float:
        """The share in sentences for which the lines have no wording, slips aside."""
        return share_of(chain(*self.verdicts.values()), "unpredicted", "unexplained")


class _Place(NamedTuple):
    examples: Examples
    tree: Attempt[Parts | None]

    @property
    def is_free(self) -> bool:
        """Whether more of the sentences differ from the tree's than slips would explain."""
        rows = [row for row, tokens in self.examples if tokens]
        missed = (self.tree.worded & ~self.tree.evidence)[rows_of(self.examples)].sum()
        return bool(missed > max(1, tuning.SOMETIMES * len(rows)))


class Composer:
    def __init__(self, texts: Texts, knows_more: bool) -> None:
        self._texts, self._size = texts, len(texts.tokens)
        self._writer = Writer(texts.pack, texts.recurs, texts.slips, knows_more)
        self._factorer = Factorer(texts.accounts, self._writer)
        self._tests = self._factorer.tests
        self._attempts: dict[bytes, Attempt[Draft]] = {}
        self._found = Distinctions()
        self._examples = [Example(row, tuple(own)) for row, own in enumerate(texts.tokens)]

    def compose(self) -> Attempt[Draft]:
        """The script, with the rows for which it is complete as those that it has `worded`."""
        examples = self._examples
        whole = self._afresh(examples)
        if self._tests.offer(each for each in self._factorer.holes.explaining if each.name):
            whole = self._afresh(examples)
        if _is_even(whole, examples) or (self._writer.knows_more and not whole.rules.is_linked):
            return whole
        voices = Voices(self._tests, self._found, self._learn, self._joined, _is_even)
        voices.tries = min(voices.tries, tuning.MOST_WORK // self._factorer.work)
        return voices.best(examples, tuning.MOST_DIVISIONS // 2)

    def vouched(self, attempt: Attempt[Draft]) -> tuple[list[Line], list[SentenceVerdict]]:
        """The lines, with no wording where all the texts together leave it in doubt, and what
        became of each sentence."""
        writer, tests, lines = self._writer, self._tests, attempt.rules.lines
        verdicts = [self._verdicts(attempt, row) for row in range(self._size)]
        is_uneven = bool(writer.slips) or share_of(chain(*verdicts), "synonym") > tuning.SELDOM
        witnesses = Witnesses(self._factorer, self._texts.tokens)
        vouching = Vouching(is_uneven, writer.knows_more)
        roles = self._learn(self._examples).rules.roles
        places = [place_of(each.parts, witnesses, roles) for each in lines]
        for at, place in enumerate(places):
            others = (each.sentences for each in places if each.sentences != place.sentences)
            parts = vouching.sentence(place.parts, witnesses.apart_from(others))
            places[at] = replace(place, parts=parts or ())
        places = [replace(e, parts=with_gaps(e, is_uneven or writer.knows_more)) for e in places]
        kept = []
        for line, place in zip(lines, places, strict=True):
            doubtful = in_doubt(place, places)
            parts = without(place.parts, doubtful, tests, witnesses.every)
            kept.append(replace(line, parts=parts or ()))
            for row in place.sentences.keys() & np.flatnonzero(doubtful).tolist():
                lost = self._verdict(row, place.sentences[row], "rivalled")
                verdicts[row] = [lost if e.sentence == lost.sentence else e for e in verdicts[row]]
        return [each for each in kept if any(leaves(each.parts))], list(chain(*verdicts))

    def _verdicts(self, attempt: Attempt[Draft], row: int) -> list[SentenceVerdict]:
        """What became of a row's sentences. Those of another voice are synonyms of the rules."""
        reason: Reason = "synonym" if attempt.worded[row] else "unpredicted"
        parts = tuple(part for line in attempt.rules.lines for part in line.parts)
        sentences = sentences_of(self._texts.tokens[row])
        others = (self._verdict(row, each, reason, parts) for each in sentences)
        return list(attempt.rules.verdicts.get(row, others))

    def _afresh(self, examples: Examples) -> Attempt[Draft]:
        self._found = self._factorer.notice(examples)
        self._attempts.clear()
        self._factorer.work = 1
        return self._learn(examples)

    def _learn(self, examples: Examples) -> Attempt[Draft]:
        rows = rows_of(examples)
        if rows.tobytes() not in self._attempts:
            self._attempts[rows.tobytes()] = max(self._readings(rows.tolist()), key=_merit)
        return self._attempts[rows.tobytes()]

    def _readings(self, rows: Sequence[int]) -> Iterator[Attempt[Draft]]:
        """Scripts for these rows, under each reading of their texts that the last leaves open."""
        listed = self._texts.listed(frozenset(rows))
        readings, is_wary = [listed], self._writer.knows_more
        if any(token.items for tokens in listed for token in tokens):
            readings *= self._texts.is_regular
            # Items that are named side by side may each have a part of their own, as on a podium.
            readings.append([own and self._texts.tokens[row] for row, own in enumerate(listed)])
        for tokens in readings:
            sentences = list(map(sentences_of, tokens))
            roles = find_roles(sentences, self._found.kinds, is_wary, is_ordered=not is_wary)
            yield (attempt := self._attempt(roles, rows))
            if attempt.rules.reproduced == 1:
                return
            if attempt.rules.reproduced < tuning.NEARLY_ALL and not is_wary:
                loose = find_roles(sentences, self._found.kinds, is_wary, is_ordered=False)
                attempt = self._attempt(loose, rows) if len(loose) < len(roles) else attempt
                yield from () if attempt.rules.is_linked else (attempt,)

    def _attempt(self, roles: Sequence[Role], rows: Sequence[int]) -> Attempt[Draft]:
        factorer, lines, breaks = self._factorer, list[Line](), False
        given = [_examples(role, rows) for role in roles]
        found = list(map(factorer.notice, given))
        factorer.owed = set(self._texts.usual)
        places, verdicts = [], {row: list[SentenceVerdict]() for row in rows}
        for role, examples, distinctions in zip(roles, given, found, strict=True):
            tree, breaks = factorer.sentence(examples, distinctions), breaks or role.breaks
            places.append(_Place(examples, tree))
            if (parts := tree.rules) and any(leaves(parts)):
                parts = respaced(parts, " " if breaks or not lines else _lead(role))
                lines.append(Line(parts, int(tree.evidence[list(role.sentences)].sum()), breaks))
                factorer.owed -= set(terms_of(leaves(parts)))
                breaks = False
            for row, sentence in role.sentences.items():
                verdicts[row].append(self._verdict(row, sentence, _reason(tree, row), tree.rules))
        draft = Draft(lines, verdicts, _are_linked(places), roles)
        evidence = np.isin(np.arange(self._size), rows)
        worded = self.complete(lines)
        for place in places:
            is_said = any(leaves(place.tree.rules))
            if place.tree.rules is not None and (draft.is_linked or not place.is_free):
                evidence &= place.tree.evidence
            worded &= place.tree.worded if is_said else True
        paths = np.vstack([worded, *(place.tree.paths for place in places)])
        charge = sum(place.tree.charge for place in places)
        return Attempt(draft, evidence, worded, paths, charge, draft.lost)

    def complete(self, lines: Sequence[Line]) -> Mask:
        """The rows whose usual fields the lines print too, and no more often than is usual."""
        whole, usual = [], self._texts.usual
        for row, theirs in enumerate(self._texts.printed):
            holds = partial(self._tests.holds, row)
            said = [part for line in lines for part in taken(line.parts, holds)]
            ours = _mentions(said)
            read = {each for term in ours for each in term.inputs}
            lacks = any(term in theirs and not term.inputs <= read for term in usual)
            whole.append(not lacks and all(ours[term] <= most for term, most in usual.items()))
        return np.array(whole)

    def _joined(self, test: Test, yes: Attempt[Draft], no: Attempt[Draft]) -> Attempt[Draft]:
        other, is_total = self._tests.otherwise(test, np.flatnonzero(no.evidence))
        choice = partial(Choice, test, other, is_total)
        lines = [replace(line, parts=(choice(line.parts, ()),)) for line in yes.rules.lines]
        lines += [replace(line, parts=(choice((), line.parts),)) for line in no.rules.lines]
        passing, failing = self._tests.mask(test), self._tests.mask(other)
        return Attempt(
            Draft(lines, yes.rules.verdicts | no.rules.verdicts),
            yes.evidence | no.evidence,
            (yes.worded & passing) | (no.worded & failing),
            np.vstack([yes.paths & passing, no.paths & failing]),
            yes.charge + no.charge,
            yes.lost * passing.mean() + no.lost * failing.mean(),
        )

    def _verdict(
        self, row: int, sentence: Sentence, reason: Reason, parts: Parts | None = None
    ) -> SentenceVerdict:
        """The reason, unless a rare word gives a closer one, or a value that gave no wording and
        that our `parts` do not print either."""
        verdict = partial(SentenceVerdict, self._texts.pairs[row].record.at, _text(sentence))
        if reason == "learned":
            return verdict(reason)
        if rare := [
            t.text for t in sentence if t.kind == "word" and not self._texts.recurs(t.text)
        ]:
            return verdict("rare", rare[0])
        said = taken(parts, partial(self._tests.holds, row))
        ours = {self._texts.accounts.texts(e.account)[row] for e in said if isinstance(e, Value)}
        failed = self._factorer.branches.failures
        failures = (failed.get((row, token)) for token in sentence if token.text not in ours)
        return verdict(*next(filter(None, failures), (reason, "")))


def share_of(verdicts: Iterable[SentenceVerdict], *reasons: Reason) -> float:
    """The share of the characters that are in sentences with one of these reasons."""
    sizes = Counter[bool]()
    for each in verdicts:
        sizes[each.reason in reasons] += len(each.sentence)
    return sizes[True] / max(sizes.total(), 1)


def _mentions(said: Sequence[Word | Value | Each]) -> Counter[Term]:
    """How often each term is printed. The day, the month and the year of a date are one mention."""
    forms: dict[object, Counter[Term]] = defaultdict(Counter)
    for part in said:
        filters = part.account.filters if isinstance(part, Value) else ()
        forms[tuple(f for f in filters if f.name in ("date", "time"))].update(terms_of([part]))
    return reduce(or_, forms.values(), Counter[Term]())


def _text(sentence: Sequence[Token]) -> str:
    return text_of(sentence).strip()


def _reason(tree: Attempt[Parts | None], row: int) -> Reason:
    if not (tree.worded[row] and any(leaves(tree.rules))):
        return "unpredicted"
    return "learned" if tree.evidence[row] else "synonym"


def _merit(attempt: Attempt[Draft]) -> float:
    return attempt.rules.reproduced * float(attempt.worded.mean())


def _is_even(attempt: Attempt[Draft], examples: Examples) -> bool:
    is_complete = attempt.worded[rows_of(examples)].mean() >= tuning.ALL_BUT_LUCK
    return is_complete and not attempt.rules.is_linked


def _are_linked(places: Sequence[_Place]) -> bool:
    """Whether, among like cases, having one place's wording goes with some words of another."""
    free = [(p, table_of(features(p.examples), tuning.LEAST_SUBJECTS)) for p in places if p.is_free]
    for (one, _), (_, table) in permutations(free, 2):
        rows = rows_of(one.examples)
        for cell in cells(one.tree.paths[:, rows]):
            if are_related(one.tree.evidence[rows][cell], table[:, cell], 2 * tuning.CLEAR_BITS):
                return True
    return False


def _examples(role: Role, rows: Sequence[int]) -> list[Example]:
    """Each text's sentence, or nothing. Where a sentence stands is not a part of it."""
    told = ((row, role.sentences.get(row)) for row in rows)
    return [Example(row, (replace(s[0], space=" "), *s[1:]) if s else ()) for row, s in told]


def _lead(role: Role) -> str:
    """What parts the role's sentences from those before them in a paragraph."""
    spaces = Counter(
        each[0].space for each in role.sentences.values() if each[0].space.count("\n") < 2
    )
    if len(spaces) > 1:
        spaces.pop("", None)
    return spaces.most_common(1)[0][0] if spaces else " "
