"""The three files of a draft: what is selected, the order, and the words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from igendsl.drafting import casing, complements, contents, libraries
from igendsl.drafting.columns import Column
from igendsl.drafting.openings import SELF, definition, stand_in
from igendsl.drafting.sentences import sentences_of
from igendsl.drafting.subjects import Subject
from igendsl.drafting.units import Unit
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses

_CODE_DIGITS = 6
_PRICE = re.compile(r"-?\d+\.\d\d")
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?|\d{4}/\d\d/\d\d")
_ISO_MINUTE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:00)?")
_ISO_SECOND = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(Z?)")


def files_of(
    subject: Subject,
    references: Sequence[s.Statement],
    wordings: Sequence[Wording],
    left_out: Mapping[Column, str],
) -> dict[str, list[s.Line]]:
    """The lines of each file, by its folder."""
    sentences = sentences_of(wordings, subject)
    opening = stand_in(sentences) if subject.naming else None
    step, words = definition(subject) if subject.is_introduced else opening or (None, None)
    return {
        "rules": list(_selection(subject, wordings, left_out)),
        "schemas": list(_schema(sentences, step)),
        "grammars": list(_grammar([*references, *filter(None, [words])], sentences)),
    }


def _selection(
    subject: Subject, wordings: Sequence[Wording], left_out: Mapping[Column, str]
) -> Iterator[s.Line]:
    yield s.Comment("What is said. A column that is not selected here never appears in a text.")
    if len(orders := {each.column.date_order for each in wordings} - {""}) == 1:
        yield s.Setting("dates", tuple(orders), comment="guess")
    for wording in wordings:
        if (mark := contents.separator(wording.column)) and not _is_sentence(wording):
            yield s.Split(wording.column.selected[-1], (mark,), comment="guess")
    for column in (*subject.naming, *(c for each in wordings for c in each.columns)):
        yield s.SelectionRule("select", s.Path.of(*column.selected))
    if subject.gender:
        path = s.Path.of(*subject.gender.selected)
        yield s.SelectionRule("consult", path, comment="guess: the pronoun says it")
    if left_out:
        yield from (s.Blank(), s.Comment("Left out. To say one, change `omit` to `select`."))
    for column, why in left_out.items():
        yield s.SelectionRule("omit", s.Path.of(*column.selected), comment=f"guess: {why}")


def _is_sentence(wording: Wording) -> bool:
    return s.Filter("sentence") in s.walk(wording.chief)


def _schema(sentences: Sequence[Sequence[Unit]], first: s.Steps | None) -> Iterator[s.Line]:
    own, argument = (s.Parameter(SELF),), (s.Argument(s.Name(SELF)),)
    predicates: dict[str, s.Predicate] = {}
    for units in sentences:
        columns = [c for unit in units for wording in unit.wordings for c in wording.columns]
        stem = "_".join(re.findall("[a-z]+", columns[0].name)[:3])
        name = f"about_{stem}" if stem else "about"
        name = f"{name}_{len(predicates) + 1}" if s.key(name) in map(s.key, predicates) else name
        paths = tuple(s.Path.of(SELF, *each.path) for each in columns)
        predicates[name] = s.Predicate(name, own, (s.Say(paths),))
    steps = [
        s.Steps(s.Series((s.Repeat(s.Call(name, argument), "?"), s.Boundary("sentence"))))
        for name in predicates
    ]
    yield s.Comment("The order of the sentences. `anything*` says what you select later.")
    yield s.Schema(
        "text", own, (*filter(None, [first]), *steps, s.Steps(s.Repeat(s.Call(s.ANYTHING), "*")))
    )
    yield from (s.Blank(), s.Comment("What each sentence says."), *predicates.values())


def _grammar(
    references: Sequence[s.Statement],
    sentences: Sequence[Sequence[Unit]],
) -> Iterator[s.Line]:
    yield s.Comment("The words. Each `guess` was made from a column's name and values: check it.")
    yield from references
    yield from _formats(_wordings(sentences))
    for units in sentences:
        yield s.Blank()
        for unit in units:
            yield from unit.productions
            for wording in unit.wordings:
                yield from wording.productions
    if joins := _joins(sentences):
        yield from (s.Blank(), s.Comment("How those phrases make sentences."), *joins)


def _wordings(sentences: Sequence[Sequence[Unit]]) -> list[Wording]:
    return [wording for units in sentences for unit in units for wording in unit.wordings]


def _joins(sentences: Sequence[Sequence[Unit]]) -> list[s.Production]:
    """Those of the library's productions whose categories the sentences use."""
    used = _categories(each for wording in _wordings(sentences) for each in wording.productions)
    return [each for each in libraries.productions(libraries.JOINS) if each.head.name in used]


def _categories(productions: Iterable[s.Production]) -> set[str]:
    nodes = (node for each in productions for node in s.walk(each))
    return {node.name for node in nodes if isinstance(node, s.Category)}


def _formats(wordings: Sequence[Wording]) -> Iterator[s.Format]:
    tags: dict[casing.Format, list[s.Slot]] = {}
    for wording in wordings:
        for each in _formats_of(wording):
            tags.setdefault(each, []).append(s.Slot(wording.column.tag))
    for (filters, condition), slots in tags.items():
        yield s.Format(tuple(slots), filters, condition, comment="guess")


def _formats_of(wording: Wording) -> list[casing.Format]:
    chosen = _format(wording)
    if wording.style == casing.PHRASE and chosen in (None, s.Filter("words")):
        return complements.formats(wording.column)
    found: list[casing.Format] = (
        [((chosen,), None)] if chosen else casing.formats(wording.column, wording.style)
    )
    return found if wording.is_plain else complements.among_figures(wording.column, found)


def _may_date(column: Column) -> bool:
    return contents.is_figure(column) and contents.may_be_years(column)


def _format(wording: Wording) -> s.Filter | None:
    column = wording.column
    printed = [i for p in wording.productions for i in s.leaves(p.items) if isinstance(i, s.Slot)]
    if all(each.filters for each in printed) or not column.texts:
        return None
    if column.date_parts:
        return s.Filter("date", column.date_parts)
    is_in_figures = column.date_order or column.share(_ISO_DATE.fullmatch) == 1
    if is_in_figures and "text" not in column.kinds():
        return s.Filter("date", ("d MMMM y",))
    if column.share(_ISO_MINUTE.fullmatch) == 1 and "text" not in column.kinds():
        return s.Filter("date", ("d MMMM y 'at' HH:mm",))
    zones = {found and found[1] for found in map(_ISO_SECOND.fullmatch, column.texts)}
    if zones in ({""}, {"Z"}) and "text" not in column.kinds():
        return s.Filter("date", ("d MMMM y 'at' HH:mm:ss" + " 'UTC'" * ("Z" in zones),))
    is_counted = column.heading.is_plural or bool(column.heading.counted)
    if is_counted and contents.is_count(column) and column.share(lambda text: "." in text):
        return s.Filter("plain")
    if column.numbers:
        is_code = column.name.rpartition(" ")[2] in libraries.words("ungrouped")
        is_code = is_code or column.is_digits(_CODE_DIGITS) or column.sense == senses.SORT
        is_priced = column.share(_PRICE.fullmatch) == 1
        is_amount = is_counted or is_priced or not contents.is_figure(column)
        is_amount = is_amount or column.sense == senses.MEASURE
        is_amount = is_amount and not column.name.startswith("next ")  # 2061 may be a year
        is_large = max(map(abs, column.numbers)) >= (1000 if is_amount else 10000)
        is_large = is_large and not (contents.time_kinds(column) or _may_date(column))
        return s.Filter("number") if is_large and not is_code else None
    return s.Filter("words") if contents.is_symbolic(column) else None
