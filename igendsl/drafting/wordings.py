"""Choosing a column's productions from the libraries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from igendsl.drafting import claims, contents, libraries, matching, phrasing
from igendsl.drafting.columns import Cell, Column, spellings
from igendsl.drafting.libraries import ANSWERS, ANY, ATTRIBUTES, DEEDS, SHAPES, THINGS
from igendsl.drafting.matching import VALUE, Matcher
from igendsl.drafting.subjects import Subject
from igendsl.knowledge.values import fold
from igendsl.language import syntax as s

_NOT_ONE = s.Compare(VALUE, "!=", s.Constant("1"))
_WAS = s.WordForm("was")
_IN_FIGURES = s.Like(VALUE, ("*0*", "*1*", "*2*"))


@dataclass(frozen=True, slots=True)
class Wording:
    """`is_plain`: no library could word the column, so it is given as a label and its value."""

    column: Column
    productions: tuple[s.Production, ...]
    is_plain: bool = False

    @property
    def columns(self) -> list[Column]:
        """The column, and any that holds its unit."""
        return [self.column, *filter(None, [self.column.unit])]

    @property
    def category(self) -> str:
        return self.productions[0].head.name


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
        found.append(wording := _wording_of(column, subject, taken))
        if not phrasing.is_place(column) and not column.is_nested:
            taken.update(map(_outline, wording.productions))
    return found


def _outline(production: s.Production) -> object:
    items = tuple(None if isinstance(each, s.Slot) else each for each in production.items)
    return "NP" if production.head.name == "NP" else items


def _wording_of(column: Column, subject: Subject, taken: set[object]) -> Wording:
    """Each value gets the first production that holds of it and of most of the values left."""
    if not column.cells:
        return Wording(column, (phrasing.labelled(column),), True)
    left = cells = contents.samples(column)
    chosen: list[_Candidate] = []
    is_open = True
    for each in _candidates(column, subject):
        if not is_open or (_outline(each.production) in taken and not column.is_nested):
            continue
        among = left or cells
        held = [cell for cell in among if matching.holds(each.tests, cell)]
        is_picking = each.is_selective and bool(left)
        if held and (is_picking or (not each.is_selective and 2 * len(held) >= len(among))):
            chosen.append(each)
            left = tuple(cell for cell in left if cell not in held)
            is_open = bool(left) or (each.is_selective and not column.is_flag)
    productions = [_guarded(each, column, cells) for each in chosen]
    if is_open:
        productions += phrasing.last_resort(column, is_alone=not chosen)
    elif not chosen[-1].is_selective:
        productions[-1] = chosen[-1].production
    return Wording(column, tuple(productions), not chosen)


def _libraries(column: Column, subject: Subject) -> list[str]:
    """Those whose claims can be made of the rows, the most particular first."""
    topic = subject.topic
    if column.is_flag:
        return [ANSWERS]
    if column.is_nested:
        return [ATTRIBUTES, ANY, SHAPES]
    if subject.is_entry or not subject.is_named:
        return [DEEDS, SHAPES] if subject.naming and topic == libraries.PEOPLE else [SHAPES]
    if topic is not None and topic in libraries.HAPPENINGS:
        return [topic, ANY, SHAPES]
    if topic == libraries.PEOPLE:
        return [topic, DEEDS, ATTRIBUTES, ANY, SHAPES]
    return [*filter(None, [topic]), THINGS, ATTRIBUTES, ANY, SHAPES]


def _candidates(column: Column, subject: Subject) -> Iterator[_Candidate]:
    """Those that suit the column's heading and contents, the best first."""
    matcher = Matcher(column, subject)
    has_subject = column.is_nested or (subject.is_named and not subject.is_entry)
    is_owner = has_subject and (bool(subject.naming) or column.is_nested)
    is_in_doubt = subject.is_occasion or subject.is_unsettled
    is_sure = column.is_nested or subject.topic == libraries.PEOPLE or not is_in_doubt
    is_to_come = contents.is_to_come(column)
    for source in _libraries(column, subject):
        if source == ATTRIBUTES and contents.is_prose(column):
            continue
        for production in libraries.productions(source):
            if not (has_subject or source == DEEDS or production.head.name in ("CLAUSE", "S")):
                continue
            if column.is_nested and not phrasing.mentions(production):
                continue
            if is_to_come and _WAS in production.items:
                continue
            tests = matcher.tests_of(production)
            if tests is None or (matching.is_a("text") in tests and contents.is_bare(column)):
                continue
            if contents.would_lose_unit(column) and not phrasing.shows_heading(production):
                continue
            owns = is_owner and (is_sure or source != SHAPES)
            whole = phrasing.drafted(production, column, matcher.parts, owns)
            drafted = claims.fitted(whole, column, subject, source in (SHAPES, ANSWERS))
            if drafted is None:
                continue
            comment = f"guess: {source}" if source in libraries.TOPICS else "guess"
            tests = [each for each in tests if each != _NOT_ONE]
            is_general = production.head.name == "VP" and not any(map(_lists_values, tests))
            if is_general and (nobody := _nobody(column)):
                tests.append(s.Not(s.Member(VALUE, nobody)))
            yield _Candidate(replace(drafted, comment=comment), tuple(tests))


def _nobody(column: Column) -> tuple[s.Constant, ...]:
    """Values such as `Unassigned`, which a verb cannot take as it takes a name."""
    is_status = contents.is_graded(column) or column.name.endswith("status")
    found = [] if is_status else spellings(column, sorted(libraries.words("nobody")))
    return tuple(map(s.Constant, found))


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
    condition = s.And(tuple(tests)) if len(tests) > 1 else next(iter(tests), None)
    return phrasing.retagged(replace(candidate.production, condition=condition), column)
