"""The cases of which one branch of a sentence may be false, as no text vouches for it there.

Each function gives tests that all the branch's evidence passes, and that its rule must then ask.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from igendsl.language.syntax import Arithmetic, Conditional, Follow, Function, Path, key, walk
from igendsl.learning import tuning
from igendsl.learning.conditions.building import named
from igendsl.learning.conditions.cases import Cases, Mask, Numbers, Term
from igendsl.learning.conditions.relations import Relation, Test
from igendsl.learning.conditions.rounding import constant, round_numbers
from igendsl.learning.matching.accounts import Account
from igendsl.learning.script.parts import Choice, Parts, Value, Word, leaves, terms_of, tests_in
from igendsl.learning.script.witnesses import Witnesses

_ZERO = (constant(0),)


@dataclass(frozen=True)
class Branch:
    """Some `parts` of a `sentence`, the tests `above` them, and the choices `beside` them.

    The rows in `reach` get their words, and the texts of those `shown` have the whole sentence.
    The branch `is_all` if the sentence has no words outside it.
    """

    witnesses: Witnesses
    sentence: Parts
    parts: Parts
    reach: Mask
    shown: Mask
    above: tuple[Test, ...] = ()
    beside: tuple[Choice, ...] = ()
    is_all: bool = True

    @property
    def cases(self) -> Cases:
        return self.witnesses.accounts.cases

    def mask(self, test: Test) -> Mask:
        return self.witnesses.tests.mask(test)

    @cached_property
    def values(self) -> list[Account]:
        """What the parts print, whichever way their choices go."""
        return list(dict.fromkeys(each.account for each in self.parts if isinstance(each, Value)))

    @cached_property
    def words(self) -> list[str]:
        return [each.text for each in self.parts if isinstance(each, Word)]

    @cached_property
    def fellows(self) -> list[Term]:
        """The fields of each item of a list of which the sentence prints some field."""
        items = set(map(_item, terms_of(leaves(self.sentence)))) - {None}
        simple = self.witnesses.accounts.formulas.simple
        return [each for each in simple if _item(each) in items] if items else []

    @cached_property
    def choices(self) -> list[Choice]:
        return [*self.beside, *(each for each in self.parts if isinstance(each, Choice))]


def _item(term: Term) -> object:
    """What picks the one item of a list of which the term is a field, if it is one."""
    match term.formula:
        case Follow(item, _):
            return item
        case Path(steps) if any(each.index for each in steps[:-1]):
            return steps[:-1]
    return None


def of_lost_signs(branch: Branch) -> Iterator[Test]:
    """A sentence that prints a number without its sign must be decided by that sign, unless its
    texts have it for both."""
    printed = (each.account for each in leaves(branch.sentence) if isinstance(each, Value))
    for rising, signed in filter(None, (_sign(branch, each) for each in dict.fromkeys(printed))):

        def settles(test: Test, rising: Test = rising, signed: Numbers = signed) -> bool:
            seen = signed[branch.mask(test)]
            is_exact = test.relation != "=" or (not test.negated and _is_single(test))
            return is_exact and _share_inputs(test, rising) and not _has_both_signs(seen)

        def divides(choice: Choice) -> bool:
            return settles(choice.test) and settles(choice.other)

        is_gap, seen = isinstance(rising.against, Term), signed[branch.shown]
        if is_gap and not any(map(settles, tests_in(branch.sentence))):
            continue
        if any(map(settles, branch.above)) or any(map(divides, branch.choices)):
            continue
        for relation, own in ((">", seen > 0), ("<", seen < 0), (">=", seen >= 0)):
            if own.all():
                yield replace(rising, relation=relation)  # type: ignore[arg-type]
                break


def _sign(branch: Branch, account: Account) -> tuple[Test, Numbers] | None:
    """If the account drops a sign: the test that it is positive, and the signed numbers."""
    term, numbers = account.term, branch.cases.numbers
    if any(each.name == "abs" for each in account.filters):
        return Test(term, ">", _ZERO), numbers(term)
    match term.formula:
        case Function("abs", (Arithmetic(one, "-", other),)):
            known = {each.formula: each for each in branch.witnesses.accounts.formulas.numeric}
            if (a := known.get(one)) and (b := known.get(other)):
                return Test(a, ">", b), numbers(a) - numbers(b)
    return None


def _has_both_signs(numbers: Numbers) -> bool:
    return bool((numbers < 0).any() and (numbers > 0).any())


def _is_single(test: Test) -> bool:
    return isinstance(test.against, Term) or len(test.against) == 1


def _share_inputs(one: Test, other: Test) -> bool:
    return any(a.inputs & b.inputs for a in one.terms for b in other.terms)


def of_unseen_falls(branch: Branch) -> Iterator[Test]:
    """A difference that no text had below zero may need other words there."""
    for term in (each.term for each in branch.values):
        nodes = walk(term.formula) if isinstance(term.formula, Arithmetic) else ()
        taken = (n.right for n in nodes if isinstance(n, Arithmetic) and n.operator == "-")
        is_difference = any(isinstance(each, Path) for each in taken)
        if is_difference and not (branch.cases.numbers(term) < 0).any():
            yield Test(term, ">=", _ZERO)


def of_special_cases(branch: Branch) -> Iterator[Test]:
    """A zero, a one, a tie, a threshold or a tested field's value gets no wording that all its
    own texts lack, if they have words that like cases do not."""
    tested = [term for test in branch.above if test.relation != "present" for term in test.terms]
    left = branch.reach
    for special in dict.fromkeys(_special(branch, [a.term for a in branch.values], tested)):
        own = branch.mask(special) & left
        if own.any() and not (own & branch.shown).any():  # noqa: SIM102
            if branch.witnesses.are_unlike(own, branch.reach & ~own):
                left = left & ~own
                yield special.opposite


def _special(branch: Branch, printed: Sequence[Term], tested: Sequence[Term]) -> Iterator[Test]:
    cases = branch.cases
    terms = [
        each for each in dict.fromkeys((*printed, *tested)) if cases.has(each)[branch.shown].all()
    ]
    numbers = list(cases.of_kind("number", terms))
    for at, term in enumerate(numbers):
        yield from (Test(term, "=", (constant(each),)) for each in (0, 1, -1))
        yield Test(term, "<", _ZERO)
        yield from (Test(term, "=", other) for other in numbers[:at])
    for test in branch.above:
        if test.relation in (">=", "<=") and not test.negated and test.term in numbers:
            yield replace(test, relation="=")
    for term in (each for each in terms if each in tested):
        yield from branch.witnesses.tests.values_of(term)


def of_far_ends(branch: Branch) -> Iterator[Test]:
    """A number stays short of a round bound, if several texts lie past it and have other words."""
    for term in branch.cases.of_kind("number", (each.term for each in branch.values)):
        numbers = branch.cases.numbers(term)
        bounds = [bound for bound, _ in round_numbers(numbers, tuning.MOST_END_BOUNDS)]
        ends: tuple[Relation, ...] = (">=", "<=")
        for relation in ends:
            for test in (Test(term, relation, (constant(each),)) for each in bounds):
                past = branch.reach & ~branch.mask(test)
                is_beyond = (
                    past.sum() >= tuning.LEAST_RECURRENCE and not (past & branch.shown).any()
                )
                if is_beyond and branch.witnesses.are_unlike(past, branch.reach & ~past):
                    yield test
                    break


def of_set_values(branch: Branch) -> Iterator[Test]:
    """A few texts vouch only for their own values of a set that is tested above."""
    sets = [t for t in branch.above if t.relation == "=" and not (t.negated or _is_single(t))]
    for test in sets if branch.shown.sum() < tuning.FEW_WITNESSES else ():
        for value in branch.witnesses.tests.values_of(test.term):
            if value.implies(test) and not (branch.mask(value) & branch.shown).any():
                yield value.opposite


def is_rounded_by_luck(branch: Branch) -> bool:
    """Whether a value is rounded on the word of a text or two, and the other texts seldom have it
    so: those of the branch, or all of them if the branch has too few."""
    witnesses = branch.witnesses
    among = branch.reach if branch.shown.sum() >= tuning.LEAST_SUBJECTS else witnesses.every
    for account in branch.values:
        if any(each.name in ("round", "significant") for each in account.filters):
            plain, printed = map(witnesses.accounts.texts, (Account(account.term), account))
            changed = [row for row in np.flatnonzero(among).tolist() if printed[row] != plain[row]]
            had = sum(witnesses.having(printed[row] or "")[row] for row in changed)
            is_few = branch.shown[changed].sum() < tuning.LEAST_SUBJECTS
            if is_few and had < tuning.SOMETIMES * len(changed):
                return True
    return False


def of_confined_words(branch: Branch, distinctions: Sequence[Test]) -> Iterator[Test]:
    """A word that the texts have on just one side of a distinction stays on that side."""
    if not (branch.words and distinctions):
        return
    table = np.array(list(map(branch.mask, distinctions)))
    is_crossed = (~table & branch.reach).any(axis=1)
    shares = table.mean(axis=1).clip(1e-9)
    # Where many rows of the branch would be on the other side by chance, none can be.
    is_open = is_crossed | ((1 - shares) * branch.reach.sum() < -2 * math.log(tuning.CHANCE))
    is_few = branch.shown.sum() < tuning.FEW_WITNESSES
    least = 2 * tuning.CLEAR_BITS if is_few else tuning.CONFINED_BITS
    for having in map(branch.witnesses.having, dict.fromkeys(branch.words)):
        telling = np.where(is_crossed, having.sum(), (having & ~branch.reach).sum())
        bits = -np.log2(shares) * telling * ~(having & ~table).any(axis=1)
        if bits[best := int(bits.argmax())] <= least:
            continue
        yield from [distinctions[best]] if is_open[best] else ()
        # A word for a middle band keeps to one side of a second test, within that of the first.
        within = table[:, table[best]].mean(axis=1).clip(1e-9)
        further = -np.log2(within) * having.sum() * (is_open & (bits > 0))
        yield from [distinctions[int(further.argmax())]] if further.max() > least else ()


def of_rival_accounts(branch: Branch, is_careful: bool) -> Iterator[Test]:
    """Where another term gave the same value in every text, it must do so again."""
    for term in (each.term for each in branch.values):
        for rival in _rivals(branch, term):
            differs = Test(term, "!=", rival)
            if is_careful or (branch.mask(differs) & branch.reach).any():
                yield differs.opposite
            if is_careful and isinstance(rival.formula, Conditional) and not term.name:
                yield Test(rival, "present")


def _rivals(branch: Branch, term: Term) -> list[Term]:
    """The tested and the plainest terms that have this one's value in all of the evidence, and
    those of its own sort that have it wherever they have any."""
    cases, rows = branch.cases, np.flatnonzero(branch.shown).tolist()

    def texts(term: Term) -> list[str | None]:
        return [fact.text if fact else None for fact in cases.facts(term)]

    ours, whole, partial = texts(term), list[Term](), list[Term]()
    met = [(term.inputs, ours)]
    tested = dict.fromkeys(each for test in tests_in(branch.sentence) for each in test.terms)
    others = (*tested, *branch.witnesses.accounts.formulas.simple)
    for other in others if all(ours[row] for row in rows) else ():
        is_near = other.cost <= max(term.cost + 1, 2) or cases.kind(term) == "text"
        is_plain = is_near and other not in cases.derived
        if not (is_plain or other in tested or other in branch.fellows):
            continue
        theirs = texts(other)
        agreeing = [theirs[row] == ours[row] for row in rows if theirs[row]]
        is_alike = term.name and term.name.partition("_")[0] == other.name.partition("_")[0]
        is_whole = len(agreeing) == len(rows)
        is_met = (other.inputs, theirs) in met or any(other.inputs == i for i, _ in met[1:])
        if agreeing and all(agreeing) and (is_alike or is_whole) and not is_met:
            (whole if is_whole else partial).append(other)
            met.append((other.inputs, theirs))
    return [*whole[: tuning.MOST_RIVALS], *partial[: tuning.MOST_RIVALS]]


def of_rival_tests(branch: Branch, among: Mask) -> Iterator[Test]:
    """Where a few of the texts `among` which it was chosen bear out a branch, other tests may pick
    out just those as well as its own does. The plainest of them must hold too."""
    if branch.shown.sum() < min(tuning.FEW_WITNESSES, (among & ~branch.shown).sum() + 1):
        rivals = branch.witnesses.tests.picking(branch.shown, among)
        others = (each for each in rivals if each.terms != branch.above[-1].terms)
        yield from islice(others, tuning.MOST_RIVALS)


def of_unseen(branch: Branch) -> Iterator[Test]:
    """For a writer who knows more than the formulas do: a number keeps to the signs that it had,
    and an item to the fields that it had; and what all the texts' records share stays so."""
    for account in branch.values:
        for term in (account.term, *_sources(branch.cases, account.term)):
            yield from _seen_signs(branch, term)
        for mark in branch.witnesses.accounts.formulas.marks.get(account.term, ()):
            if not (branch.cases.has(mark) & branch.shown).any():
                yield Test(mark, "present", negated=True)
    if branch.words:
        yield from _shared(branch)


def _sources(cases: Cases, term: Term) -> Iterator[Term]:
    """The numbers that a derived term tells of, as a streak does of a change, by their names."""
    for each in cases.of_kind("number", (*cases.fields, *cases.derived)):
        if term in cases.derived and term.name.startswith(f"{named(each)}_"):
            yield each


def _is_change(cases: Cases, term: Term) -> bool:
    """Whether the term reads a derived number, or a field that is the same as one."""
    read = {path[0] for path in term.inputs}
    fields = [cases.numbers(t) for t in cases.of_kind("number") if key(t.field[0]) in read]
    return any(
        key(each.name) in read
        or any((cases.numbers(each) == own).mean() > tuning.MOSTLY for own in fields)
        for each in cases.derived
    )


def _seen_signs(branch: Branch, term: Term) -> Iterator[Test]:
    numbers, is_difference = branch.cases.numbers(term), _is_change(branch.cases, term)
    seen = numbers[branch.shown]
    ways: list[tuple[Relation, Mask, bool]] = [
        (">", seen > 0, is_difference),
        ("<", seen < 0, True),
        (">=", seen >= 0, is_difference or bool((numbers < 0).any())),
        ("<=", seen <= 0, bool(seen.any())),
    ]
    kept = (relation for relation, own, is_open in ways if is_open and own.all())
    if relation := next(kept, None):
        yield Test(term, relation, _ZERO)


def _shared(branch: Branch) -> Iterator[Test]:
    """What all the rows have, and the words may be about: a rare field, a number of an item that
    is printed, and of the other numbers the one that is least likely to be luck."""
    cases, shown = branch.cases, branch.shown
    printed = list(terms_of(leaves(branch.parts)))
    for term in (*cases.fields, *cases.lists):
        has, is_read = cases.has(term), any(term.inputs <= t.inputs for t in printed)
        if has[shown].all() and has.mean() < tuning.SOMETIMES and not is_read:
            yield Test(term, "present")
    items = set(map(_item, printed))
    own = cases.of_kind("number", (each for each in branch.fellows if _item(each) in items))
    yield from filter(None, (_constant(branch, each) for each in own))
    same = [
        t for t in branch.witnesses.accounts.formulas.numeric if t.cost <= tuning.DEAREST_SHARED
    ]
    tests = {test: _bits(branch, test) for term in same if (test := _constant(branch, term))}
    ranked = sorted(tests, key=tests.__getitem__, reverse=True)
    # A number among the fixed words may be that of any term which never had another.
    yield from (t for t in ranked if f"{cases.numbers(t.term)[shown][0]:g}" in branch.words)
    yield from (each for each in ranked[:1] if tests[each] > tuning.CONFINED_BITS)


def _constant(branch: Branch, term: Term) -> Test | None:
    """That the term has the number which it has in all the evidence, if there is one."""
    seen = branch.cases.numbers(term)[branch.shown]
    return Test(term, "=", (constant(seen[0]),)) if (seen == seen[0]).all() else None


def _bits(branch: Branch, test: Test) -> float:
    """The bits against all the evidence passing the test by luck; none if the tests above tell."""
    passing, related = branch.mask(test), [t for t in branch.above if _share_inputs(t, test)]
    if related and passing[np.all(list(map(branch.mask, related)), axis=0)].all():
        return 0
    share = passing[branch.cases.has(test.term)].mean()
    return float(-math.log2(share) * (branch.shown.sum() - 1) - test.term.cost)
