"""Words for the values that a column's wording would misread: 0, "None", "Vacant", a couple."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from igendsl.drafting import casing, contents, libraries, phrasing
from igendsl.drafting.columns import NONE, Column
from igendsl.drafting.libraries import ALSO, CLAUSE, HAS, NP, THERE, VALUE, VP
from igendsl.drafting.wordings import Wording, is_none
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses, shapes


def worded(wording: Wording) -> Wording:
    """The wording, led by a production for each of these that its column holds."""
    return _with_none(_with_zero(_with_couples(_with_nobody(wording))))


def _with_nobody(wording: Wording) -> Wording:
    """`the club is listed as "Unattached"`, for a word that stands where a name would."""
    column = wording.column
    is_named = not (casing.is_common(column) or contents.is_code(column))
    odd = [each for each in casing.non_names(column) if is_named and not casing.is_compass(each)]
    if not contents.has_personal_names(column):  # a `Pilot` may be a make, and a `Duke` a dog
        odd = [
            each
            for each in odd
            if each.lower() in libraries.words("nobody")
            or not senses.is_in(each.lower(), "role_sense")
        ]
    said = (s.Words("listed as"), column.slot(s.Filter("quoted")))
    return _varied(wording, _among(column, odd), f"the {column.heading.name}", phrasing.IS, *said)


def _with_couples(wording: Wording) -> Wording:
    """`the tenants are Bo and Ada Lind`."""
    column = wording.column
    is_doer = column.heading.shape.name == shapes.NOUN and column.name.endswith(("er", "or"))
    plural = column.heading.in_plural or f"{column.heading.name}s" * is_doer
    if not (column.sense == senses.ROLE and plural):
        return wording
    test = _among(column, list(filter(contents.is_couple, column.texts)))
    if contents.separator(column):
        test = s.Compare(s.Count(column.slot()), ">", s.Constant("1", "number"))
    return _varied(wording, test, f"the {plural}", phrasing.ARE, column.slot())


def _among(column: Column, texts: Sequence[str]) -> s.Condition | None:
    return casing.among(texts, column.slot()) if texts else None


def _varied(wording: Wording, test: s.Condition | None, noun: str, *rest: s.Item) -> Wording:
    """The wording, with other words for some values before its `the heading is` clause."""
    column, (*others, last) = wording.column, wording.productions
    if test is None or last.items != (
        s.Words(f"the {column.heading.name}"),
        phrasing.IS,
        column.slot(),
    ):
        return wording
    own = replace(last, items=phrasing.joined([s.Words(noun), *rest]), condition=test)
    return replace(wording, productions=(*others, own, last))


def _with_zero(wording: Wording) -> Wording:
    """`no bolts`, for `0 bolts`, and `none were sold`."""
    column, (production, *others) = wording.column, wording.productions
    slot, said = column.slot(), production.items
    at = said.index(slot) if slot in said else len(said)
    before, rest = said[:at], said[at + 1 :]
    is_count = contents.is_count(column) and 0 in column.numbers
    is_span = column.heading.shape.head in libraries.words("spans")
    is_fit = not before or (wording.category == VP and column.heading.is_plural and not is_span)
    if others or not (is_count and is_fit and rest) or column.name.startswith("total"):
        return wording
    is_zero: s.Condition = s.Compare(column.slot(), "=", s.Constant("0", "number"))
    if column.has_none:
        is_zero = s.And((s.IsA(column.slot(), s.Name("number")), is_zero))
    if any(isinstance(e, s.WordForm) and e.word in libraries.words("clipped") for e in rest):
        label = phrasing.labelled(column, condition=is_zero)
        return replace(wording, productions=(label, production), sequel=None)
    is_counted = column.heading.is_plural or bool(column.heading.counted)
    items = phrasing.joined([*before, s.Words("no" if is_counted else NONE), *rest])
    is_fit = is_counted or wording.category in (CLAUSE, THERE)
    return (
        _led_by(replace(production, items=items, condition=is_zero), wording) if is_fit else wording
    )


def _led_by(production: s.Production, wording: Wording) -> Wording:
    sequel = wording.sequel and _led_by(phrasing.headed(production, ALSO), wording.sequel)
    return replace(wording, productions=(production, *wording.productions), sequel=sequel)


def _with_none(wording: Wording) -> Wording:
    """`has no warranty`, for a "none" that is an answer. Among dates and readings it is a gap.

    Beside `Shortened` and `Rebuilt` it may mean that nothing was done, and so is a label.
    """
    column, shape = wording.column, wording.column.heading.shape
    is_gap = (
        contents.time_kinds(column) or column.is_flag or shape.head in libraries.words("jottings")
    )
    is_gap = is_gap or (contents.is_bare(column) and not column.heading.is_plural)
    if not column.has_none or is_gap or column.is_nested:
        return wording
    test = is_none(column)
    is_graded = shape.head in libraries.words("graded_nouns")
    if is_graded and shape.name == shapes.NOUN and not column.heading.is_plural:
        said = (s.Words(f"the {column.heading.name}"), phrasing.IS, s.Words(NONE))
        clause = s.Production(s.Category(CLAUSE, VALUE.arguments), said, test)
        return replace(wording, productions=(clause, *wording.productions), sequel=None)
    is_treated = column.share(lambda text: casing.is_done(text.lower().split()[0])) > 0.5
    if shape.name != shapes.NOUN or column.heading.counted or is_graded or is_treated:
        label = phrasing.labelled(column, s.Words(NONE), condition=test)
        return replace(wording, productions=(label, *wording.productions), sequel=None)
    head = s.Category(HAS if wording.category in (NP, VP, HAS) else THERE, VALUE.arguments)
    none = s.Production(head, (s.Words(f"no {column.heading.name}"),), test, comment="guess")
    return _led_by(none, wording)
