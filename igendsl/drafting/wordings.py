"""Choosing a column's productions from the libraries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from igendsl.drafting import casing, claims, contents, fits, libraries, matching, phrasing
from igendsl.drafting.columns import NONE, Cell, Column, spellings
from igendsl.drafting.libraries import (
    ALSO,
    ANSWERS,
    ATTRIBUTES,
    CLAUSE,
    HAS,
    NP,
    SHAPES,
    THERE,
    THINGS,
    VALUE,
    VP,
)
from igendsl.drafting.matching import Matcher
from igendsl.drafting.subjects import Subject
from igendsl.knowledge.values import fold
from igendsl.language import syntax as s

_NOT_ONE = s.Compare(VALUE, "!=", s.Constant("1"))
_IN_FIGURES = s.Like(VALUE, ("*0*", "*1*", "*2*"))


@dataclass(frozen=True, slots=True)
class Wording:
    """`is_plain`: no library could word the column, so it is given as a label and its value.

    Its `sequel` says the same later in a list after "there are". `style` is how its values are
    cased and given articles.
    """

    column: Column
    productions: tuple[s.Production, ...]
    is_plain: bool = False
    style: str = ""
    sequel: Wording | None = None

    @property
    def columns(self) -> list[Column]:
        """The column, and any that holds its unit."""
        return [self.column, *filter(None, [self.column.unit])]

    @property
    def category(self) -> str:
        return self.chief.head.name

    @property
    def chief(self) -> s.Production:
        """The first production for the column's values, of which "none" is not one."""
        usual = [e for e in self.productions if e.condition != is_none(self.column)]
        is_aside = len(usual) > 1 and phrasing.is_label(usual[0], self.column)
        return usual[is_aside]


@dataclass(frozen=True, slots=True)
class _Candidate:
    """A library's production as it reads for a column, with the `tests` of each value."""

    production: s.Production
    tests: tuple[s.Condition, ...]

    @property
    def is_selective(self) -> bool:
        """Whether it is meant only for the values that it lists."""
        return any(map(_lists_values, self.tests))


def wordings_of(columns: Sequence[Column], subject: Subject) -> list[Wording]:
    """No two columns get the same words, since a reader could not tell them apart."""
    taken: set[object] = set()
    found = []
    for column in columns:
        wording = _wording_of(column, subject, taken)
        found.append(wording)
        if not phrasing.is_place(column) and not column.is_nested:
            general = (each for each in wording.productions if not _is_selective(each))
            taken.update(_outline(each, column) for each in general)
    return found


def _is_selective(production: s.Production) -> bool:
    """Whether it prints only values that it lists, which tell their column by themselves."""
    is_printed = any(isinstance(each, s.Slot) for each in production.items)
    is_listed = any(
        isinstance(each, s.Member | s.Compare) for each in s.conjuncts(production.condition)
    )
    return is_printed and is_listed and production.head.name == VP


def is_none(column: Column) -> s.Condition:
    return s.Compare(column.slot(), "=", s.Constant(NONE))


def _outline(production: s.Production, column: Column) -> object:
    items = tuple(None if isinstance(each, s.Slot) else each for each in production.items)
    return NP if production.head.name == NP else (items, bool(contents.time_kinds(column)))


def _wording_of(column: Column, subject: Subject, taken: set[object]) -> Wording:
    if not column.cells or _is_half_answered(column):
        return Wording(column, (phrasing.labelled(column),), True)
    fresh = (
        each
        for each in _candidates(column, subject)
        if column.is_nested or _outline(each.production, column) not in taken
    )
    productions, is_whole = _chosen(column, fresh)
    productions, styles = casing.without_styles(productions)
    rest = [] if is_whole else phrasing.last_resort(column, is_alone=not productions)
    style = casing.style_of(column, styles)
    is_plain = not productions or phrasing.is_label(productions[0], column)
    wording = Wording(column, (*productions, *rest), is_plain, style=style)
    if {each.head.name for each in wording.productions} != {THERE}:
        return wording
    sequels = tuple(phrasing.headed(each, ALSO) for each in productions)
    return replace(wording, sequel=replace(wording, productions=sequels))


def _is_half_answered(column: Column) -> bool:
    """Whether a few values are yes or no, which shows that the heading is a question."""
    is_lettered = len(spellings(column, ("y", "n"))) == 2
    answers = ("yes", "no") if column.heading.typed.endswith("?") else ("yes",)
    return not column.is_flag and (is_lettered or bool(spellings(column, answers)))


def _chosen(
    column: Column, candidates: Iterable[_Candidate]
) -> tuple[tuple[s.Production, ...], bool]:
    """The productions, and whether they say any value.

    Each value gets the first production that holds of it and of most of the values left.
    """
    left = cells = contents.samples(column)
    chosen: list[_Candidate] = []
    for each in candidates:
        among = left or cells
        held = [cell for cell in among if matching.holds(each.tests, cell)]
        is_picking = each.is_selective and bool(left)
        if held and (is_picking or (not each.is_selective and 2 * len(held) >= len(among))):
            chosen.append(each)
            if not each.is_selective and _would_jar(chosen, cells, len(left)):
                return (each.production,), True
            left = tuple(cell for cell in left if cell not in held)
            if not left and (column.is_flag or not each.is_selective):
                guarded = [_guarded(one, column, cells) for one in chosen]
                return (*guarded[:-1], guarded[-1] if each.is_selective else each.production), True
    return tuple(_guarded(each, column, cells) for each in chosen), False


def _would_jar(chosen: Sequence[_Candidate], cells: Sequence[Cell], left: int) -> bool:
    """Whether the last candidate's clause suits every value, and so should say those of the first.

    A sentence is planned for one category. Only a verb phrase for most values is worth another.
    """
    first, last = chosen[0].production.head.name, chosen[-1].production.head.name
    is_mixed = last == CLAUSE and (
        left > 0 if first == HAS else first == VP and 2 * left > len(cells)
    )
    return is_mixed and all(matching.holds(chosen[-1].tests, cell) for cell in cells)


def _libraries(column: Column, subject: Subject) -> list[str]:
    """Those that may word the column, the most particular first."""
    if column.is_flag:
        return [ANSWERS]
    if column.is_nested:
        return [ATTRIBUTES] * (not contents.is_prose(column)) + [SHAPES]
    if not (subject.topic and subject.is_sure) or column in subject.shared:
        return [SHAPES]
    is_thing = subject.topic not in (libraries.PEOPLE, libraries.ORGANISATIONS, libraries.EVENTS)
    return [subject.topic, *[THINGS] * is_thing, SHAPES]


def _candidates(column: Column, subject: Subject) -> Iterator[_Candidate]:
    """Those that suit the column's heading and contents, and claim no more than is known."""
    for source in _libraries(column, subject):
        for each in _drafted(column, subject, source):
            said = each.production
            if column.is_nested:
                said = phrasing.owned(said)
                is_safe = phrasing.mentions(said)
            elif source not in (SHAPES, ANSWERS):
                is_safe = claims.is_listed_safely(said, column, subject)
            elif said.head.name == THERE and not column.is_flag:
                is_safe = claims.are_there(column, subject)
            elif claims.has_noun_as_subject(said, column, subject):
                said, is_safe = phrasing.said_of(said, subject.lists), True
            else:
                is_safe = not phrasing.mentions(said) or claims.has_row_as_subject(column, subject)
                is_safe = is_safe and not claims.may_have_ended(said, column, subject)
            if is_safe:
                yield replace(each, production=said)


def _drafted(column: Column, subject: Subject, source: str) -> Iterator[_Candidate]:
    """A library's productions that suit the column, the best first."""
    matcher, loses_unit = Matcher(column, subject), contents.would_lose_unit(column)
    comment = f"guess: {source}" if source in libraries.TOPICS else "guess"
    for production in libraries.productions(source):
        tests = matcher.tests_of(production)
        if tests is None or (matching.is_a("text") in tests and contents.is_bare(column)):
            continue
        if loses_unit and not phrasing.shows_heading(production):
            continue
        if phrasing.lacks_part(production, matcher.parts):
            continue
        drafted = phrasing.drafted(production, column, matcher.parts)
        if not fits.is_grammatical(drafted, column):
            continue
        tests = [each for each in tests if each != _NOT_ONE]
        is_general = production.head.name == VP and not any(map(_lists_values, tests))
        if is_general:
            tests += fits.tests_of(drafted, column)
        yield _Candidate(replace(drafted, comment=comment), tuple(tests))


def _lists_values(test: s.Condition) -> bool:
    is_equality = isinstance(test, s.Compare) and test.operator == "=" and test.left == VALUE
    is_listing = isinstance(test, s.Member | s.Like) and test not in matching.TESTS_OF_KINDS
    return is_equality or is_listing


def _guarded(candidate: _Candidate, column: Column, cells: Sequence[Cell]) -> s.Production:
    """The production, with those of its tests that tell some of the column's values apart."""
    held = {fold(fact.text) for cell in cells for fact in cell}
    stand_ins = {contents.A_QUANTITY: matching.is_a("number"), contents.A_DAY: _IN_FIGURES}
    tests: list[s.Condition] = []
    for test in candidate.tests:
        if isinstance(test, s.Member):
            test = replace(test, values=tuple(v for v in test.values if fold(v.text) in held))
        elif isinstance(test, s.Like) and _lists_values(test):
            alone = (replace(test, patterns=(each,)) for each in test.patterns)
            used = (e for e in alone if any(matching.holds([e], cell) for cell in cells))
            test = replace(test, patterns=tuple(each.patterns[0] for each in used))
        if _lists_values(test) or not all(matching.holds([test], cell) for cell in cells):
            tests.append(test)
    if not candidate.is_selective:
        tests = [test for text, test in stand_ins.items() if text in held] or tests
    elif column.is_flag and all(matching.holds([matching.is_a("flag")], c) for c in cells):
        tests = [each for each in tests if not isinstance(each, s.IsA)]
    return phrasing.retagged(replace(candidate.production, condition=s.all_of(tests)), column)
