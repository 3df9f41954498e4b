"""A script's trees as statements: `let` lines, selection rules, a schema and productions."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from igendsl.language import syntax
from igendsl.language.syntax import Category, Condition, Name, Path, Statement, key
from igendsl.learning.conditions.building import call, unused
from igendsl.learning.conditions.cases import ROOT, Cases, Term
from igendsl.learning.conditions.tests import Test
from igendsl.learning.evidence import hint
from igendsl.learning.script.counts import EITHER_ONE
from igendsl.learning.script.parts import (
    Choice,
    Each,
    Line,
    Parts,
    Value,
    Word,
    has_gap,
    leaves,
    tests_in,
    wrapped,
)
from igendsl.learning.script.spacing import Spaced, spaced, with_whole_dates

Branch = tuple[tuple[Test, ...], Parts | None]

_LOOKS = ("number", "round", "marks", "plain", "date", "time", "spelled")
"""The filters that need no word beside them to be true, as `abs` and `scaled` do."""

_SHORT_PART = 2
"""An optional part of so few words, such as `no` or `former`, may reverse its sentence."""


@dataclass(slots=True)
class Written:
    lets: list[syntax.Let] = field(default_factory=list)
    rules: list[syntax.SelectionRule] = field(default_factory=list)
    steps: list[syntax.Steps] = field(default_factory=list)
    formats: list[syntax.Format] = field(default_factory=list)
    grammar: list[Statement] = field(default_factory=list)


def write(
    lines: Sequence[Line], cases: Cases, reserved: Iterable[str], usual: Collection[Term]
) -> Written:
    """The statements of a script. No category gets one of the `reserved` names."""
    written = Written()
    scope = _Scope(cases, "x", (), written, set(reserved))
    scope.format(line.parts for line in lines)
    for line in lines:
        if line.breaks and written.steps:
            written.steps.append(syntax.Steps(syntax.Boundary("paragraph")))
        name = scope.category(line.parts, hint(line.texts))
        written.steps.append(syntax.Steps(syntax.SayCategory(Category(name, (Name("self"),)))))
    scope.select([line.parts for line in lines], usual)
    return written


class _Scope:
    """Writes the rules about one kind of case: the root, or the items that `path` leads to."""

    def __init__(
        self, cases: Cases, variable: str, path: tuple[str, ...], out: Written, names: set[str]
    ) -> None:
        self.cases, self.variable, self.path, self.out = cases, variable, path, out
        self._categories = names
        self._lets: dict[syntax.Formula, str] = {}
        self._printed: set[Term] = set()
        self._formatted: set[Term] = set()
        self._titled: set[str] = set()
        self._inner: dict[tuple[str, ...], tuple[_Scope, list[Parts]]] = {}

    def field(self, term: Term) -> tuple[str, ...]:
        """The term's path from its case. One that must be worked out gets its `let` now."""
        if not term.name or term.formula == Path.of(term.name):
            return term.field
        if term.formula not in self._lets:
            taken = self.cases.taken_names | set(map(key, self._lets.values()))
            name = self._lets[term.formula] = unused(term.name, lambda n: key(n) in taken)
            self.out.lets.append(syntax.Let(Path.of(*self.cases.path, name), term.formula))
        return (self._lets[term.formula],)

    def format(self, sentences: Iterable[Parts]) -> None:
        """Write a `format` for each term that is always printed one way, true in any sentence."""
        ways: dict[Term, set[tuple[syntax.Filter, ...]]] = {}
        for parts in sentences:
            for each in _printed_values(parts):
                ways.setdefault(each.account.term, set()).add(each.account.filters)
        tags: dict[tuple[syntax.Filter, ...], list[syntax.Slot]] = {}
        for term, (filters, *others) in ways.items():
            is_alone = len(self.field(term)) == 1 and not others
            if is_alone and filters and all(each.name in _LOOKS for each in filters):
                self._formatted.add(term)
                tags.setdefault(filters, []).append(syntax.Slot(self.field(term)[0]))
        self.out.formats += [syntax.Format(tuple(own), filters) for filters, own in tags.items()]

    def category(self, parts: Parts, comment: str = "", link: syntax.Slot | None = None) -> str:
        """Write the productions for some parts, and return their category.

        Those for the items of a list are about its holder, from which `link` leads to each item.
        """
        name = unused(self._title(parts), self._categories.__contains__)
        self._categories.add(name)
        head = Category(name, link.arguments[:1] if link else (Name(self.variable),))
        productions = []
        for tests, own in _whole_sentences(parts, ()):
            self._printed = {p.account.term for p in own if isinstance(p, Value)}
            items, condition = tuple(spaced(self._items(own))), self._condition(tests, own)
            if link:
                condition = syntax.all_of([syntax.Exists(link), *syntax.conjuncts(condition)])
            productions.append(syntax.Production(head, items, condition, comment=comment))
        self.out.grammar += [syntax.Blank(), *productions]
        return name

    def _title(self, parts: Parts) -> str:
        printing = [part for part in leaves(parts) if not isinstance(part, Word)]
        terms = [p.group if isinstance(p, Each) else p.account.term for p in printing]
        fields = [each.field[-1] for each in sorted(terms, key=lambda term: bool(term.name))]
        new = [each for each in dict.fromkeys(fields) if each not in self._titled]
        said = [p.text for p in leaves(parts) if isinstance(p, Word) and p.text.isalpha()]
        self._titled.update(fields)
        longest = sorted(said, key=len, reverse=True)
        title = "_".join(new[1:2] or new or longest[:1])
        return re.sub(r"\W+", "_", title).strip("_0123456789").upper() or "SENTENCE"

    def _items(self, parts: Parts) -> Iterator[Spaced]:
        for part in with_whole_dates(_with_anchored_options(parts)):
            if isinstance(part, Word):
                yield Spaced(part.space, syntax.Words(part.text))
            elif isinstance(part, Value):
                name = ".".join(self.field(part.account.term))
                filters = () if part.account.term in self._formatted else part.account.filters
                slot = syntax.Slot(name, (Name(self.variable),), filters)
                yield Spaced(part.space, slot)
            elif isinstance(part, Each):
                yield Spaced(part.space, self._listing(part))
            else:
                yield from self._bracket(part)

    def _listing(self, each: Each) -> syntax.Listing:
        path = (*self.path, *self.field(each.listed))
        items = self.cases.items(each.group)[0]
        variable = chr(ord(self.variable) + 1) if self.variable != "z" else "w"
        new = _Scope(items, variable, path, self.out, self._categories), []  # type: ignore[var-annotated]
        scope, bodies = self._inner.setdefault(path, new)
        bodies.append(each.body)
        link = syntax.Slot(".".join(self.field(each.listed)), (Name(self.variable), Name(variable)))
        name = scope.category(each.body, link=link)
        return syntax.Listing(Category(name, (Name(self.variable),)), (each.joints,))

    def _bracket(self, choice: Choice) -> Iterator[Spaced]:
        """Alternatives in order, each with what the ones before it leave to be tested."""
        branches = list(_branches(choice))
        is_optional = any(parts == () for _, parts in branches)
        is_chain = not is_optional and all(parts is not None for _, parts in branches)
        implied = set(self._implied(choice)) if is_chain else set()
        written = []
        for at, (tests, parts) in enumerate(branches):
            if parts:
                earlier = {t.terms for own, _ in branches[:at] for t in own if is_chain}
                needed = [t for t in tests if not (t in implied and t.terms in earlier)]
                is_last = not any(later for _, later in branches[at + 1 :])
                condition = self._condition(needed, parts if is_last else (), self._decided)
                written.append((list(self._items(parts)), condition))
        yield Spaced("", syntax.Bracket((), is_optional, len(written) > 1), written)

    def _implied(self, choice: Choice) -> Iterator[Test]:
        """The tests of the `else` sides that need no saying, once the other side has failed."""
        while True:
            is_sure = all(self._has_value(term) for term in choice.test.terms)
            if choice.is_total or (is_sure and choice.is_tieless):
                yield choice.other
            if not (choice.no and len(choice.no) == 1 and isinstance(choice.no[0], Choice)):
                return
            choice = choice.no[0]

    def _has_value(self, term: Term) -> bool:
        """Whether the term has a value whenever the production can print its own."""
        printing = np.all([self.cases.has(each) for each in self._printed], axis=0)
        is_read = term.inputs <= {name for each in self._printed for name in each.inputs}
        return is_read and not (printing & ~self.cases.has(term)).any()

    def _decided(self, test: Test, condition: Condition) -> list[Condition]:
        """A bracket's comparison decides nothing of a missing value, unless it asks about that."""
        name = Name("missing" if test.negated else "present")
        asked: list[Condition] = [
            syntax.IsA(Path.of(self.variable, *self.field(term)), name)
            for term in (test.terms if test.relation not in ("present", "!=") else ())
            if not (self._has_value(term) or self.cases.has(term).all())
        ]
        return [syntax.Or((*asked, condition))] if asked and test.negated else [*asked, condition]

    def _condition(
        self,
        tests: Sequence[Test],
        parts: Parts,
        spelled: Callable[[Test, Condition], list[Condition]] = lambda _, condition: [condition],
    ) -> Condition | None:
        printed = {_term(p) for p in parts if isinstance(p, Value | Each)}
        needed = [t for t in _simplified(tests) if not _is_had(t, printed)]
        written = ((t, self._tests([t], (self.variable,))) for t in needed)
        return syntax.all_of(
            dict.fromkeys(part for t, each in written if each for part in spelled(t, each))
        )

    def _tests(self, tests: Iterable[Test], start: tuple[str, ...]) -> Condition | None:
        def path(term: Term) -> Path:
            return Path.of(*start, *self.field(term))

        def written(test: Test) -> Condition:
            if test.against != EITHER_ONE:
                return test.condition(path)
            return replace(test, against=EITHER_ONE[:1]).condition(lambda t: call("abs", path(t)))

        return syntax.all_of(map(written, tests))

    def select(self, sentences: Sequence[Parts], usual: Collection[Term] = ()) -> None:
        """Select each term where some sentence prints it, and consult what conditions read.

        A `usual` term is owed even where another that shares its sentence is missing.
        """
        values = [p for parts in sentences for p in leaves(parts) if isinstance(p, Value)]
        always = set()
        for term in dict.fromkeys(each.account.term for each in values):
            ways = [way for parts in sentences for way in _ways(parts, term)]
            if term in usual:
                ways = [tuple(t for t in way if t.relation != "present") for way in ways]
            above = (ROOT,) if len(self.field(term)) > 1 and not self.path else ()
            tests = [self._tests(_simplified(way), above) for way in dict.fromkeys(ways)]
            given = tuple(each for each in tests if each is not None)
            condition = (
                None
                if len(given) < len(tests)
                else given[0]
                if len(given) == 1
                else syntax.Or(given)
            )
            always |= {term} if condition is None else set()
            self._rule("select", term, condition)
        tested = (term for parts in sentences for test in tests_in(parts) for term in test.terms)
        for term in dict.fromkeys(tested):
            if term not in always and not term.name:
                self._rule("consult", term)
        for scope, bodies in self._inner.values():
            scope.select(bodies)

    def _rule(self, action: str, term: Term, condition: Condition | None = None) -> None:
        path = Path.of(*self.path, *self.field(term))
        self.out.rules.append(syntax.SelectionRule(action, path, condition))  # type: ignore[arg-type]


def _printed_values(parts: Parts | None) -> Iterator[Value]:
    for part in with_whole_dates(parts or ()):
        if isinstance(part, Value):
            yield part
        elif isinstance(part, Choice):
            yield from _printed_values(part.yes)
            yield from _printed_values(part.no)


def _term(part: Value | Each) -> Term:
    return part.account.term if isinstance(part, Value) else part.listed


def _is_had(test: Test, printed: Iterable[Term]) -> bool:
    """Whether the test asks only for a value without which a printed one would be missing."""
    is_presence = test.relation == "present" and not test.negated
    return is_presence and any(
        term == test.term
        or (isinstance(term.formula, syntax.Arithmetic) and test.term.inputs <= term.inputs)
        for term in printed
    )


def _branches(choice: Choice, above: tuple[Test, ...] = ()) -> Iterator[Branch]:
    """The ends of a choice, of those that make up its `else` side, and of those that only narrow
    a side, with their tests."""
    for test, side in ((choice.test, choice.yes), (choice.other, choice.no)):
        only = side[0] if side and len(side) == 1 else None
        if isinstance(only, Choice) and (test is choice.other or None in (only.yes, only.no)):
            yield from _branches(only, (*above, test))
        else:
            yield (*above, test), side


def _whole_sentences(
    parts: Parts, tests: tuple[Test, ...]
) -> Iterator[tuple[tuple[Test, ...], Parts]]:
    """The parts as one production, or as several if a choice is most of the sentence."""
    choices = [at for at, part in enumerate(parts) if isinstance(part, Choice)]
    choice = parts[choices[0]] if len(choices) == 1 else None
    if isinstance(choice, Choice):
        sides = [len(list(leaves(side))) for side in (choice.yes, choice.no) if side is not None]
        if len(parts) == 1 or len(sides) < 2 or (min(sides) and max(sides) >= len(parts) - 1):
            whole = wrapped(choice, parts[: choices[0]], parts[choices[0] + 1 :])
            for test, side in ((whole.test, whole.yes), (whole.other, whole.no)):
                yield from _whole_sentences(side, (*tests, test)) if side else ()
            return
    yield tests, parts


def _with_anchored_options(parts: Parts) -> Parts:
    """Give a neighbour to each choice that must not fall silent where it has no wording."""
    for at, part in enumerate(parts):
        if isinstance(part, Choice) and len(parts) > 1:
            sides = [side for _, side in _branches(part)]
            words = list(leaves((part,)))
            is_short = len(words) <= _SHORT_PART and all(isinstance(w, Word) for w in words)
            if () in sides and (any(map(has_gap, sides)) or (is_short and not part.is_total)):
                first = max(0, at - 1)
                wider = wrapped(part, parts[first:at], parts[at + 1 : first + 2])
                return _with_anchored_options((*parts[:first], wider, *parts[first + 2 :]))
    return parts


def _simplified(tests: Sequence[Test]) -> list[Test]:
    """The tests without each that a later one implies."""
    return [t for at, t in enumerate(tests) if not any(u.implies(t) for u in tests[at + 1 :])]


def _ways(parts: Parts | None, term: Term) -> list[tuple[Test, ...]]:
    """The sets of tests under which the parts owe the term. An empty set is always."""
    ways: list[tuple[Test, ...]] = []
    for part in parts or ():
        if isinstance(part, Value) and part.account.term == term:
            return [()]
        if isinstance(part, Choice):
            yes, no = _ways(part.yes, term), _ways(part.no, term)
            yes, no = (no if part.yes is None else yes), (yes if part.no is None else no)
            if yes == no:
                ways += yes
            else:
                for test, side in ((part.test, yes), (part.other, no)):
                    ways += [way if _is_had(test, [term]) else (test, *way) for way in side]
    return [()] if () in ways else ways
