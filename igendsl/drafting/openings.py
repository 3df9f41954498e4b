"""First sentences for rows that no column's own wording introduces."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.drafting import contents, libraries, phrasing
from igendsl.drafting.subjects import Subject, X
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s

_WHO, _OF_X, _COMMA = s.Mention(s.Name(X)), (s.Name(X),), s.Words(",")


def dated(subject: Subject, category: str) -> s.Production:
    """`For Orn on 3 May, CLAUSE`, or whatever suits the category of the phrase that comes first."""
    moment, *clock = subject.moment
    link = "on" if contents.time_kinds(moment) == {"day"} else "in"
    is_week = moment.name.startswith("week ")
    when: list[s.Item] = [s.Words(f"in the {moment.name}" if is_week else link), moment.slot()]
    when += [s.Bracket((s.Branch((s.Words("at"), each.slot())),), True) for each in clock]
    if category == "CLAUSE":
        return _sentence([*_whom(subject), *when, _COMMA, s.Category("CLAUSE", _OF_X)])
    if category != "S":
        return _sentence([*when, _COMMA, _WHO, s.Category("PREDICATE", _OF_X)])
    about = [_WHO, *when] if subject.naming else when[1:]
    return _sentence([s.Words("this entry is for"), *about])


def framed(subject: Subject, wording: Wording) -> tuple[s.Production, ...]:
    """`For Orn, the result is $result`, where the column's own words do not name the row."""
    clauses = wording.productions
    if all(each.head.name == "CLAUSE" for each in clauses):
        lead = [*_whom(subject), _COMMA]
        return tuple(_sentence([*lead, *each.items], each.condition) for each in clauses)
    label = phrasing.in_quotes(phrasing.label_of(wording.column))
    given = [s.Words(f"gives {label} as"), *phrasing.value_of(wording.column)]
    return (_sentence([s.Words("the entry for"), _WHO, *given]),)


def _whom(subject: Subject) -> list[s.Item]:
    if not subject.naming:
        return []
    is_site = subject.noun in libraries.words("sites") and not subject.naming[0].share(str.islower)
    link = "at" if is_site else "for"
    is_region = subject.noun in phrasing.SCALE[phrasing.SCALE.index("district") :]
    is_region = is_region and bool(subject.moment)
    return [s.Words("in" if is_region else link), _WHO]


def _sentence(items: Sequence[s.Item], condition: s.Condition | None = None) -> s.Production:
    whole = phrasing.joined([*items, s.Words(".")])
    return s.Production(s.Category("S"), whole, condition, comment="guess", preferred=True)
