"""First sentences for rows that no column's own wording introduces."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.drafting import phrasing
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import CLAUSE, SENTENCE
from igendsl.drafting.subjects import X
from igendsl.drafting.units import Unit
from igendsl.language import syntax as s

_WHO, _OF_X, _COMMA = s.Mention(s.Name(X)), (s.Name(X),), s.Words(",")
SELF, _STAND_IN = "self", "ENTRY"
_ANOTHER = s.Bracket((s.Branch((s.Words("and"), s.Category(CLAUSE, _OF_X))),), True)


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
        condition = s.And(tests) if len(tests) > 1 else next(iter(tests), None)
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
    tests = tuple(_is_missing(each) for each in naming if not each.is_nested)
    if not tests:
        return None
    said = s.SayCategory(s.Category(_STAND_IN, (s.Name(SELF),)))
    step = s.Steps(s.Guarded(said, s.And(tests) if tests[1:] else tests[0]))
    words = (s.Words("this entry is for"), _WHO, s.Words("."))
    return step, s.Production(s.Category(_STAND_IN, _OF_X), words)


def _is_missing(column: Column) -> s.Condition:
    """A path alone would not do, since it is also false of 0 and of no."""
    return s.Compare(s.Count(column.of(SELF)), "=", s.Constant("0", "number"))


def _sentence(items: Sequence[s.Item], condition: s.Condition | None = None) -> s.Production:
    whole = phrasing.joined([*items, s.Words(".")])
    return s.Production(s.Category(SENTENCE), whole, condition, comment="guess", preferred=True)
