"""First sentences for rows that no column's own wording introduces."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from igendsl.drafting import phrasing
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import CLAUSE, SENTENCE
from igendsl.drafting.subjects import Subject, X
from igendsl.drafting.units import Unit
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s

_WHO, _OF_X, _COMMA = s.Mention(s.Name(X)), (s.Name(X),), s.Words(",")
SELF, _STAND_IN, _DEFINITION = "self", "ENTRY", "DEFINITION"
_ANOTHER = s.Bracket((s.Branch((s.Words("and"), s.Category(CLAUSE, _OF_X))),), True)


def dated(subject: Subject, wordings: Sequence[Wording]) -> Unit:
    """`For Orn on $date, CLAUSE`, from the wordings of a date and of any time."""
    date, *times = wordings
    when: list[s.Item] = [s.Words("on"), date.column.slot()]
    when += [s.Bracket((s.Branch((s.Words("at"), e.column.slot())),), True) for e in times]
    whom: list[s.Item] = [s.Words("for"), _WHO] if subject.naming else []
    frame = _sentence([*whom, *when, _COMMA, s.Category(CLAUSE, _OF_X), _ANOTHER])
    about = [*whom, *when] if whom else [s.Words("for"), *when[1:]]
    alone = replace(_sentence([s.Words("this entry is"), *about]), preferred=False)
    productions = (replace(frame, in_order=True), alone)
    return Unit((replace(date, productions=productions, is_plain=False), *times))


def listed(unit: Unit, noun: str, has_company: bool) -> Unit:
    """`For this invoice, the client is $client`, for a row that has no name."""

    def opening(production: s.Production) -> s.Production:
        if production.head.name != CLAUSE:
            return production
        is_open = has_company and not isinstance(production.items[-1], s.Bracket)
        items = [s.Words(f"for this {noun},"), *production.items, *[_ANOTHER] * is_open]
        return _sentence(items, production.condition)

    return unit.reworded(opening)


def definition(subject: Subject) -> tuple[s.Steps, s.Production]:
    """A step and its words, `Orn is a mountain hut`, for each row that has a name."""
    said = s.SayCategory(s.Category(_DEFINITION, (s.Name(SELF),)))
    step = s.Steps(s.Guarded(said, s.Exists(subject.naming[0].of(SELF))))
    noun = phrasing.joined([s.Words("a"), s.Words(subject.definition), s.Words(".")])
    words = (_WHO, s.WordForm("is"), *noun)
    return step, s.Production(s.Category(_DEFINITION, _OF_X), words, comment="guess")


def framed(unit: Unit, has_company: bool) -> Unit:
    """`For Orn, the result is $result`, wherever the column's own words do not name the row."""
    wording = unit.wordings[0]
    label = phrasing.in_quotes(phrasing.label_of(wording.column))
    given = [s.Words(f"gives {label} as"), *phrasing.value_of(wording.column)]

    own = [each.condition for each in wording.productions if phrasing.mentions(each)]
    others = [s.Not(each) for each in own if each]

    def naming(production: s.Production) -> s.Production:
        if phrasing.mentions(production):
            return production
        tests = (*s.conjuncts(production.condition), *others)
        condition = s.all_of(tests)
        if production.head.name != CLAUSE:
            return _sentence([s.Words("the entry for"), _WHO, *given], condition)
        is_open = has_company and not own and not isinstance(production.items[-1], s.Bracket)
        return _sentence(
            [s.Words("for"), _WHO, _COMMA, *production.items, *[_ANOTHER] * is_open], condition
        )

    return unit._replace(wordings=(unit.reworded(naming).wordings[0], *unit.wordings[1:]))


def stand_in(sentences: Sequence[Sequence[Unit]]) -> tuple[s.Steps, s.Production] | None:
    """A step and its words, `This entry is for Orn`, for a row whose gaps leave it unnamed."""
    wordings = (each for units in sentences for unit in units for each in unit.wordings)
    naming = (each.column for each in wordings if all(map(phrasing.mentions, each.productions)))
    is_unnamed = s.all_of(_is_missing(each) for each in naming if not each.is_nested)
    if is_unnamed is None:
        return None
    said = s.SayCategory(s.Category(_STAND_IN, (s.Name(SELF),)))
    step = s.Steps(s.Guarded(said, is_unnamed))
    words = (s.Words("this entry is for"), _WHO, s.Words("."))
    return step, s.Production(s.Category(_STAND_IN, _OF_X), words)


def _is_missing(column: Column) -> s.Condition:
    """A path alone would not do, since it is also false of 0 and of no."""
    return s.Compare(s.Count(column.of(SELF)), "=", s.Constant("0", "number"))


def _sentence(items: Sequence[s.Item], condition: s.Condition | None = None) -> s.Production:
    whole = phrasing.joined([*items, s.Words(".")])
    return s.Production(s.Category(SENTENCE), whole, condition, comment="guess", preferred=True)
