"""The three files of a draft: what is selected, the order, and the words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from igendsl import packs
from igendsl.drafting.columns import Column
from igendsl.drafting.sentences import Unit, sentences_of
from igendsl.drafting.subjects import Subject
from igendsl.drafting.wordings import Wording
from igendsl.language import syntax as s
from igendsl.packs.en.values import nouns, slots
from igendsl.packs.phrases import Place

_SELF = "self"
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")
_ISO_MINUTE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:00)?")
_PIPED, _PIPED_SHARE = re.compile(r"\S\|\S"), 0.05
_SYMBOL = re.compile(r"[a-z]+(_[a-z]+)*")
_LATEST_YEAR = 2200
"""Smaller numbers are not grouped, since they may be years."""


def files_of(
    subject: Subject, wordings: Sequence[Wording], left_out: Mapping[Column, str]
) -> dict[str, list[s.Line]]:
    """The lines of each file, by its folder."""
    sentences = sentences_of(wordings, subject)
    return {
        "rules": list(_selection(subject, wordings, left_out)),
        "schemas": list(_schema(sentences)),
        "grammars": list(_grammar(subject, wordings, sentences)),
    }


def _selection(
    subject: Subject, wordings: Sequence[Wording], left_out: Mapping[Column, str]
) -> Iterator[s.Line]:
    yield s.Comment("What is said. A column that is not selected here never appears in a text.")
    if len(orders := {each.column.date_order for each in wordings} - {""}) == 1:
        yield s.Setting("dates", tuple(orders), comment="guess")
    for column in (each.column for each in wordings):
        if column.share(_PIPED.search) >= _PIPED_SHARE:
            yield s.Split(column.selected[-1], ("|",), comment="guess")
    for column in (*subject.naming, *(each.column for each in wordings)):
        yield s.SelectionRule("select", s.Path.of(*column.selected))
    if subject.gender:
        path = s.Path.of(*subject.gender.selected)
        yield s.SelectionRule("consult", path, comment="guess: the pronoun says it")
    if left_out:
        yield from (s.Blank(), s.Comment("Left out. To say one, change `omit` to `select`."))
    for column, why in left_out.items():
        yield s.SelectionRule("omit", s.Path.of(*column.selected), comment=f"guess: {why}")


def _schema(sentences: Sequence[Sequence[Unit]]) -> Iterator[s.Line]:
    own, argument = (s.Parameter(_SELF),), (s.Argument(s.Name(_SELF)),)
    predicates: dict[str, s.Predicate] = {}
    for units in sentences:
        columns = [wording.column for unit in units for wording in unit.wordings]
        stem = "_".join(re.findall("[a-z]+", columns[0].name)[:3])
        name = f"about_{stem}" if stem else "about"
        name = f"{name}_{len(predicates) + 1}" if s.key(name) in map(s.key, predicates) else name
        paths = tuple(s.Path.of(_SELF, *each.path) for each in columns)
        predicates[name] = s.Predicate(name, own, (s.Say(paths),))
    steps = [
        s.Steps(s.Series((s.Repeat(s.Call(name, argument), "?"), s.Boundary("sentence"))))
        for name in predicates
    ]
    yield s.Comment("The order of the sentences. `anything*` says what you select later.")
    yield s.Schema("text", own, (*steps, s.Steps(s.Repeat(s.Call(s.ANYTHING), "*"))))
    yield from (s.Blank(), s.Comment("What each sentence says."), *predicates.values())


def _grammar(
    subject: Subject, wordings: Sequence[Wording], sentences: Sequence[Sequence[Unit]]
) -> Iterator[s.Line]:
    yield s.Comment("The words. Each `guess` was made from a column's name and values: check it.")
    yield from subject.statements
    yield from _formats(wordings)
    for units in sentences:
        yield s.Blank()
        for unit in units:
            yield from unit.productions
            for wording in unit.wordings:
                yield from wording.productions


def _formats(wordings: Sequence[Wording]) -> Iterator[s.Format]:
    tags: dict[s.Filter, list[s.Slot]] = {}
    for wording in wordings:
        if chosen := _format(wording):
            tags.setdefault(chosen, []).append(s.Slot(wording.column.tag))
    for chosen, slots_ in tags.items():
        yield s.Format(tuple(slots_), (chosen,), comment="guess")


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
    if column.numbers:
        is_code = column.name.rpartition(" ")[2] in ("code", "zip", "postcode", "number", "no")
        largest = max(map(abs, column.numbers))
        is_large = largest > _LATEST_YEAR or (largest >= 1000 and bool(column.heading.unit))
        return s.Filter("number") if is_large and not is_code else None
    if column.share(_SYMBOL.fullmatch) == 1 and column.share(lambda text: "_" in text):
        return s.Filter("words")
    is_by_name = wording.productions[-1].head.name == "CLAUSE"
    return s.Filter("common") if is_by_name and _holds_common_words(column) else None


def _holds_common_words(column: Column) -> bool:
    """Whether the values are ordinary words that were typed with a capital."""
    pack = packs.load()
    slot = slots.slot_at(Place(attribute=column.path[-1]), pack)

    def is_ordinary(text: str) -> bool:
        return len(text) < 80 and all(
            nouns.is_common(w, pack) for w in text.replace(",", "").split()
        )

    is_capitalised = len(column.texts) > 1 and column.share(str.islower) < 1
    return (
        is_capitalised and not (slot.is_title or slot.is_place) and column.share(is_ordinary) == 1
    )
