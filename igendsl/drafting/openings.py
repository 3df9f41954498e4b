"""First sentences for rows that no column's own wording introduces."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from igendsl.drafting import contents, libraries, phrasing
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import CLAUSE, SENTENCE, VP
from igendsl.drafting.subjects import Subject, X
from igendsl.drafting.units import Unit
from igendsl.language import syntax as s

_WHO, _OF_X, _COMMA = s.Mention(s.Name(X)), (s.Name(X),), s.Words(",")
SELF, _STAND_IN = "self", "ENTRY"
_ANOTHER = s.Bracket((s.Branch((s.Words("and"), s.Category(CLAUSE, _OF_X))),), True)


def dated(subject: Subject, columns: Sequence[Column], category: str) -> s.Production:
    """`For Orn on 3 May, CLAUSE`, or whatever suits the category of the phrase that comes first.

    The `columns` are the date, and then any time and place.
    """
    moment, *others = columns
    link = "on" if contents.time_kinds(moment) == {"day"} else "in"
    is_week = moment.name.startswith("week ")
    when: list[s.Item] = [s.Words(f"in the {moment.name}" if is_week else link), moment.slot()]
    when += [s.Bracket((s.Branch((s.Words("at"), each.slot())),), True) for each in others]
    if category == CLAUSE:
        clause = s.Category(CLAUSE, _OF_X)
        return replace(_sentence([*_whom(subject), *when, _COMMA, clause, _ANOTHER]), in_order=True)
    if category == VP:
        return _sentence([*when, _COMMA, _WHO, s.Category("PREDICATE", _OF_X)])
    about = [_WHO, *when] if subject.naming else when[1:]
    return _sentence([s.Words("this entry is for"), *about])


def framed(subject: Subject, unit: Unit, has_company: bool) -> Unit:
    """`For Orn, the result is $result`, wherever the column's own words do not name the row."""
    (wording, *_), lead = unit.wordings, [*_whom(subject), _COMMA]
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
        return _sentence([*lead, *production.items, *[_ANOTHER] * is_open], condition)

    return unit._replace(wordings=(unit.reworded(naming).wordings[0], *unit.wordings[1:]))


def always_names(unit: Unit, subject: Subject) -> bool:
    """Whether every row has the unit's first column, and each of its wordings names the row."""
    is_full = unit.column.rows >= subject.rows
    return is_full and all(map(phrasing.mentions, unit.wordings[0].productions))


def stand_in(
    subject: Subject, sentences: Sequence[Sequence[Unit]]
) -> tuple[s.Steps, s.Production] | None:
    """A step and its words, `This entry is for Orn`, if a gap could leave a row with no name."""
    if not sentences:
        return None
    lead = sentences[0][0].column
    is_named = any(always_names(unit, subject) for each in sentences for unit in each)
    if is_named or lead.is_nested or lead.rows >= subject.rows:
        return None
    said = s.SayCategory(s.Category(_STAND_IN, (s.Name(SELF),)))
    step = s.Steps(s.Guarded(said, s.Not(s.Exists(lead.of(SELF)))))
    words = (s.Words("this entry is for"), _WHO, s.Words("."))
    return step, s.Production(s.Category(_STAND_IN, _OF_X), words)


def _whom(subject: Subject) -> list[s.Item]:
    if not subject.is_named:
        return []
    is_site = subject.noun in libraries.words("sites")
    is_site = is_site and not any(each.share(str.islower) for each in subject.naming)
    link = "at" if is_site else "for"
    is_region = subject.noun in phrasing.SCALE[phrasing.SCALE.index("district") :]
    is_region = is_region and bool(subject.moment)
    return [s.Words("in" if is_region else link), _WHO]


def _sentence(items: Sequence[s.Item], condition: s.Condition | None = None) -> s.Production:
    whole = phrasing.joined([*items, s.Words(".")])
    return s.Production(s.Category(SENTENCE), whole, condition, comment="guess", preferred=True)
