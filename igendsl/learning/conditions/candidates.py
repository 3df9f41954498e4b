"""The tests that a writer may go by, each with how far-fetched it is."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations, product

import numpy as np

from igendsl.knowledge.frames import Fact
from igendsl.knowledge.values import flag_of, fold
from igendsl.language.syntax import Compare, Constant, Function, Path
from igendsl.learning import tuning
from igendsl.learning.conditions.building import call, named
from igendsl.learning.conditions.cases import ROOT, Cases, Mask, Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.plurals import category_of
from igendsl.learning.conditions.relations import FALSE, TRUE, Test
from igendsl.learning.conditions.rounding import constant, round_numbers

_EXTREMES = ("greatest", "least")
_VOWELS = "aeiouáàâäéèêëíîïóôöúùûü"
_SHAPES = (
    tuple(f"{vowel}*" for vowel in _VOWELS[:5]),
    tuple(f"{vowel}*" for vowel in _VOWELS),
    tuple(f"*{vowel}" for vowel in _VOWELS[:5]),
    *((f"*{letter}",) for letter in "saeo"),
    ("*a", "*o", "*u", "*ı"),
)
"""How a value starts or ends, which is what the words beside it most often follow."""


Candidate = tuple[float, Test, Mask]
"""How far-fetched a test is, in bits; the test; and the rows that pass it."""

Categories = dict[Term, dict[str, Mask]]


def category(cases: Cases, term: Term, value: str) -> Constant:
    """One of a term's few values, as a rule spells it."""
    is_number = cases.kind(term) == "number" and value.lstrip("-").isdigit()
    return Constant(value, "number" if is_number else "text")


def of_printed(cases: Cases, term: Term) -> Iterator[Candidate]:
    """The tests on a term that texts print, which are cheap however far-fetched the term is."""
    yield from thresholds(cases, term, 0)
    yield from _plural_categories(cases, term)
    yield 0.5, Test(term, "present"), cases.has(term)
    numbers = cases.numbers
    if not (isinstance(term.formula, Function) and term.formula.name in _EXTREMES):
        # A share may be held against a target, as a field is against another.
        for field in islice(cases.of_kind("number"), tuning.MOST_TRIPLED):
            if not field.inputs <= term.inputs:
                yield 2, Test(term, ">", field), numbers(term) > numbers(field)
                yield 2, Test(term, "<", field), numbers(term) < numbers(field)
        return
    both = [each for each in cases.of_kind("number") if each.formula in term.formula.arguments]
    if len(both) == len(term.formula.arguments) == 2:
        # To ask which of two is the greater would give a tie to one of them.
        for a, b in permutations(both):
            yield 1, Test(a, ">", b), numbers(a) > numbers(b)
    else:
        for field in cases.of_kind("number"):
            yield 1, Test(field, "=", term), numbers(field) == numbers(term)


def of_values(formulas: Formulas, categories: Categories) -> Iterator[Candidate]:
    """The tests on what fields hold, and on what may be worked out of them."""
    cases = formulas.cases
    for term in (*cases.fields, *cases.of_kind("flag", formulas.picked)):
        yield from _of_field(cases, term)
    for term, values in categories.items():
        if cases.kind(term) != "flag":
            cost = term.cost + math.log2(len(values)) + 3 * (cases.kind(term) == "number")
            for value, mask in values.items():
                yield cost, Test(term, "=", (category(cases, term, value),)), mask
    yield from _of_pairs(formulas)
    some = formulas.numeric[: tuning.MOST_PAIRED]
    for a, b in combinations(some, 2):
        x, y = cases.numbers(a), cases.numbers(b)
        cost = a.cost + b.cost + 2
        yield cost, Test(a, ">", b), x > y
        yield cost, Test(a, "<", b), x < y
        yield cost, Test(a, "=", b), x == y
    few = formulas.paired if len(some) <= tuning.MOST_TRIPLED else []
    worked_out = [each for each in few if each.cost <= tuning.DEAREST_TESTED]
    for term in dict.fromkeys([*formulas.numeric, *formulas.date_parts, *worked_out]):
        is_near = term in some or term not in cases.derived
        yield from thresholds(cases, term, term.cost, tuning.MOST_THRESHOLDS * is_near)
    yield from _last_digits(cases, some)
    for term in (each for each in some if each.cost <= 1):
        yield from _plural_categories(cases, term)


def _of_pairs(formulas: Formulas) -> Iterator[Candidate]:
    """That a field is the same as another, as that of an item that stands out, or as some value
    of a list."""
    cases = formulas.cases
    for kind in ("text", "flag"):
        fields, picked, lists = (
            list(cases.of_kind(kind, terms))[: tuning.MOST_PAIRED]
            for terms in (cases.fields, formulas.picked, cases.lists)
        )
        for a, b in (*combinations(fields, 2), *product(picked, fields)):
            if not b.inputs <= a.inputs:
                yield 4 + a.cost / 2, Test(a, "=", b), cases.compared(a, b, are_same=True)
        for a, b in (*product(lists, fields), *combinations(lists, 2)) if not cases.path else ():
            if not _values(cases, a).isdisjoint(_values(cases, b)):
                same = Compare(Path.of("value"), "=", Path.of(ROOT, *b.field))
                term = Term(call("count", a, where=same), named(a, "in", b), 4)
                yield 4, Test(term, ">", (constant(0),)), cases.numbers(term) > 0


def _values(cases: Cases, term: Term) -> set[str]:
    return {
        fold(each.text) for held in cases.nodes(term) for each in held if isinstance(each, Fact)
    }


def _of_field(cases: Cases, term: Term) -> Iterator[Candidate]:
    facts, kind = cases.facts(term), cases.kind(term)
    if kind == "flag":
        flags = [each and flag_of(each) for each in facts]
        for cost, value, flag in ((0.0, TRUE, True), (0.1, FALSE, False)):
            mask = np.array([each is flag for each in flags])
            yield term.cost + cost, Test(term, "=", (value,)), mask
    elif kind == "text":
        texts = [fold(each.text) if each else "" for each in facts]
        for place, patterns in enumerate(_SHAPES):
            edge, letters = -(patterns[0][0] == "*"), "".join(patterns).replace("*", "")
            mask = np.array([bool(text) and text[edge] in letters for text in texts])
            yield 2.5 + place / 2, Test(term, "like", tuple(map(Constant, patterns))), mask
        yield from _of_joints(term, [each.text if each else "" for each in facts])


def _of_joints(term: Term, texts: Sequence[str]) -> Iterator[Candidate]:
    """That a value is a range or a pair: it has the small word that most often parts two others."""
    inner = Counter(w for each in sorted({*texts}) for w in each.split()[1:-1] if w.isalpha())
    for word, count in inner.most_common(2):
        if word.islower() and count >= tuning.LEAST_SUBJECTS:
            mask = np.array([f" {word} " in fold(each) for each in texts])
            yield 3, Test(term, "like", (Constant(f"* {word} *"),)), mask


def thresholds(
    cases: Cases, term: Term, cost: float, most: int = tuning.MOST_THRESHOLDS
) -> Iterator[Candidate]:
    """The tests of a number's sign and size, with about `most` round bounds."""
    numbers = cases.numbers(term)
    if (numbers < 0).any() and (numbers > 0).any():
        size = Term(Function("abs", (term.formula,)), named("size_of", term), term.cost + 1)
        sizes = thresholds(cases, cases.estimated(size, np.abs(numbers)), cost + 2.5, most)
        for bits, test, mask in sizes:
            is_one = test.relation == "=" and test.against == (constant(1),)
            if is_one:
                yield cost + 1.5, Test(term, "=", (constant(1), constant(-1))), mask
            elif test.against not in ((constant(0),), (constant(1),), (constant(2),)):
                yield bits, test, mask
    for exact in (0, 1):
        yield (
            cost + 1 + exact / 2 + (numbers == -1).any() / 2,
            Test(term, "=", (constant(exact),)),
            numbers == exact,
        )
    for bound, bits in round_numbers(numbers, most):
        against = (constant(bound),)
        if bound == 0:
            yield cost + 0.5, Test(term, ">", against), numbers > 0
            yield cost + 0.6, Test(term, "<", against), numbers < 0
        else:
            yield cost + bits + 1, Test(term, ">=", against), numbers >= bound
            yield cost + bits + 2, Test(term, ">", against), numbers > bound


def _plural_categories(cases: Cases, term: Term) -> Iterator[Candidate]:
    """Where a language has several plurals, they are likelier than any threshold that fits."""
    numbers = cases.numbers(term)
    count = Function("abs", (term.formula,)) if (numbers < 0).any() else term.formula
    formula = category_of(count, cases.conditions.settings.language)
    if formula and not ((numbers % 1 > 0).any() or np.isnan(numbers).all()):
        form = Term(formula, named(term, "plural"), term.cost)
        texts = [each.text if each else "" for each in cases.facts(form)]
        for name in sorted(set(texts) - {""}):
            yield 1.25, Test(form, "=", (Constant(name),)), np.array(texts) == name


def _last_digits(cases: Cases, terms: Sequence[Term]) -> Iterator[Candidate]:
    """Words may follow how a number ends, also in a language that is not known."""
    for term in terms:
        numbers = cases.numbers(term)
        if term.cost > 1 or (numbers % 1 > 0).any() or not (numbers > 20).any():
            continue
        for base, groups in ((10, ((1,), (2, 3, 4))), (100, ((11, 12, 13, 14),)), (2, ((0,),))):
            formula = Function("remainder", (term.formula, constant(base)))
            rest = Term(formula, named(term, f"past_{base}s"), 7)
            cases.estimated(rest, numbers % base)
            for group in groups:
                test = Test(rest, "=", tuple(map(constant, group)))
                yield 6, test, np.isin(numbers % base, group)
