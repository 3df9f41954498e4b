"""A library's production, rewritten for one column: its tag, its heading's words and its unit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from igendsl import packs
from igendsl.drafting import casing, contents, libraries, matching
from igendsl.drafting.columns import Column
from igendsl.drafting.subjects import X
from igendsl.language import syntax as s
from igendsl.packs.en.values.headings import senses, shapes, vocabulary
from igendsl.realizing.finishing.filters import ATTRIBUTE, prints_attribute

SCALE = (
    *("venue", "stadium", "address", "street address", "street", "neighborhood", "neighbourhood"),
    *("area", "suburb", "locality", "location", "district", "borough", "village"),
    *(
        "town",
        "city",
        "municipality",
        "county",
        "prefecture",
        "province",
        "state",
        "region",
        "country",
    ),
    "continent",
)
"""The headings of places, from the smallest to the largest."""

_SINGULAR, _PLURAL = s.Name("singular"), s.Name("plural")
IS, ARE = s.WordForm("is", (_SINGULAR,)), s.WordForm("is", (_PLURAL,))
_RANGE = re.compile(r"\d+ ?[-–] ?\d+")
_ANSWERS = {True: "yes", False: "no"}

_WHOLE = ("label", "typed")
"""The parts of a heading that show its unit."""


def is_place(column: Column) -> bool:
    return column.name in SCALE and contents.is_words(column)


def drafted(production: s.Production, column: Column, parts: Mapping[str, str]) -> s.Production:
    """With no condition."""
    has_unit = not shows_heading(production)
    items: list[s.Item] = []
    for item in production.items:
        before = (
            items[-1].text.rpartition(" ")[2] if items and isinstance(items[-1], s.Words) else ""
        )
        if item == libraries.VALUE and before in casing.AFTER and contents.is_words(column):
            item = replace(libraries.VALUE, filters=(s.Filter(casing.DEFINITE),))
        items += _resolved(item, column, parts, has_unit)
    whole = s.Production(production.head, tuple(_agreeing(joined(items), column)))
    return retagged(whole, column)


def headed(production: s.Production, category: str) -> s.Production:
    return replace(production, head=replace(production.head, name=category))


def as_clause(production: s.Production, column: Column) -> s.Production:
    """A `THERE` phrase as a clause; any other production as it is."""
    if production.head.name != libraries.THERE:
        return production
    is_count = production.items[0] == column.slot() and bool(column.numbers)
    is_many = column.heading.is_plural or bool(column.heading.counted) or contents.is_count(column)
    is_many = is_many and not contents.is_measure(column)
    number = (
        s.Slot(column.tag)
        if is_count and contents.is_figure(column)
        else _PLURAL
        if is_many
        else _SINGULAR
    )
    items = (s.Words("there"), s.WordForm("is", (number,)), *production.items)
    return replace(headed(production, libraries.CLAUSE), items=joined(items))


def owned(production: s.Production) -> s.Production:
    """`its price is`, for `the price is`, and `has` for `there is`. Any other stays as it is."""
    first, *rest = production.items
    if production.head.name == libraries.THERE:
        return headed(production, libraries.HAS)
    if not (isinstance(first, s.Words) and first.text.startswith("the ")) or "entry" in first.text:
        return production
    whose = s.Mention(s.Name(X), possessive=True)
    return replace(production, items=(whose, s.Words(first.text.removeprefix("the ")), *rest))


def said_of(production: s.Production, noun: str) -> s.Production:
    """`the invoice was sent`, from a verb phrase that opens with an auxiliary."""
    first, *rest = production.items
    if isinstance(first, s.WordForm):
        first = replace(first, features=(*first.features, _SINGULAR))
    return replace(
        headed(production, libraries.CLAUSE), items=(s.Words(f"the {noun}"), first, *rest)
    )


def lacks_part(production: s.Production, parts: Mapping[str, str]) -> bool:
    """Whether a library's production prints a part that the heading does not have."""
    return any(not parts[part] for part in map(_part, production.items) if part)


def shows_heading(production: s.Production) -> bool:
    """Whether a library's production prints the whole heading, with its unit."""
    return any(_part(each) in _WHOLE for each in production.items)


def mentions(production: s.Production) -> bool:
    """Whether its sentence says whose the value is."""
    is_phrase = production.head.name in (libraries.NP, libraries.VP, libraries.HAS)
    return is_phrase or any(isinstance(each, s.Mention) for each in production.items)


def retagged(production: s.Production, column: Column) -> s.Production:
    """The production with the column's tag for each `$*`, and its own marks for yes and no."""

    def own(node: s.Node) -> s.Node:
        for answer in (True, False):
            if isinstance(node, s.Compare) and node.right == libraries.is_answer(answer).right:
                return _answers(column, answer)
        is_any = isinstance(node, s.Slot) and node.name == s.ANY
        return replace(node, name=column.tag) if is_any else node  # type: ignore[call-arg]

    return s.rewritten(production, own)


def _answers(column: Column, answer: bool) -> s.Condition:
    """The test that a value is yes, or that it is no."""
    if not column.marks:
        return s.Compare(column.slot(), "=", s.Constant(str(answer).lower(), "flag"))
    marks = [text for text, each in column.marks.items() if each == answer]
    return s.Member(column.slot(), tuple(map(s.Constant, marks or [_ANSWERS[answer]])))


def labelled(column: Column, *value: s.Item, condition: s.Condition | None = None) -> s.Production:
    """`Bottles left: 6.`, which is grammatical and true whatever the heading is."""
    label = label_of(column)
    if column.is_nested:
        listed = (s.WordForm("is"), s.Words(f"listed as “{label}:"), column.slot(), s.Words("”"))
        return s.Production(s.Category("VP", (s.Name(X),)), listed)
    would_change = label[0].islower() and not label.partition(" ")[0].islower()
    lead = s.Words(f"{in_quotes(label) if would_change else label}:")
    items = (lead, *(value or value_of(column)), s.Words("."))
    return s.Production(s.Category("S"), joined(items), condition)


def is_label(production: s.Production, column: Column) -> bool:
    """Whether it gives the heading, a colon and the value."""
    return production.items == labelled(column).items


def label_of(column: Column) -> str:
    return matching.parts(column.heading)["label"]


def in_quotes(text: str) -> str:
    return f'"{text}"'


def value_of(column: Column) -> list[s.Item]:
    """The column's tag, and that of any column with its unit."""
    if column.unit is None:
        return [column.slot()]
    unit = column.unit.slot(s.Filter("verbatim"))
    branches = [s.Branch((unit,))]
    if "%" in column.unit.texts:
        is_percent = s.Compare(column.unit.slot(), "=", s.Constant("%"))
        branches.insert(0, s.Branch((s.Glue(), unit), is_percent))
    return [column.slot(), s.Bracket(tuple(branches), True, len(branches) > 1)]


def last_resort(column: Column, is_alone: bool) -> list[s.Production]:
    """A label for any value. Where it `is_alone`, `Y` and a tick are spelled as `yes`."""
    is_terse = column.share(lambda text: len(text) == 1 or text.lower() in ("true", "false")) == 1
    is_terse = is_terse and not column.numbers  # 0 and 1 may be counts
    if not (column.is_flag and is_alone and (is_terse or column.marks)) or column.is_nested:
        return [labelled(column)]
    tests = {word: _answers(column, answer) for answer, word in _ANSWERS.items()}
    answers = [labelled(column, s.Words(word), condition=test) for word, test in tests.items()]
    return [*answers, labelled(column)]


def _part(item: s.Item) -> str:
    """The part of the heading that an item prints, or nothing."""
    if not (isinstance(item, s.Slot) and prints_attribute(item)):
        return ""
    (chosen,) = (each for each in item.filters if each.name == ATTRIBUTE)
    return next(iter(chosen.arguments), "name")


def _resolved(
    item: s.Item, column: Column, parts: Mapping[str, str], has_unit: bool
) -> list[s.Item]:
    """A part of the heading becomes words, the value gets its unit, and `on` or `in` is chosen."""
    if isinstance(item, s.Slot) and (part := _part(item)):
        text = parts[part]
        if s.Filter("agreeing") in item.filters:
            return _inflected(s.Words(text), column)
        if part == "verb" and column.heading.shape.name == shapes.VERB and text.endswith("s"):
            return [s.WordForm(text, (s.Name("verb"),))]
        if s.Filter("quoted") in item.filters:
            return [s.Words(in_quotes(text))]
        has_article = s.Filter("a") in item.filters and senses.is_one(text, packs.load())
        return [s.Words("a"), s.Words(text)] if has_article else [s.Words(text)]
    times = {each == "day" for each in contents.time_kinds(column)}
    if isinstance(item, s.Bracket) and len(times) == 1:
        return list(item.branches[0 if times.pop() else -1].items)
    if item == s.Category("IS", (s.Name(X),)):
        return [s.WordForm("is")]
    if not isinstance(item, s.Slot):
        return [item]
    unit = contents.unit_of(column) if has_unit else ""
    if currency := contents.currency_of(unit):
        *scale, _ = unit.split()
        return [column.slot(s.Filter("money", (currency,))), *map(s.Words, scale)]
    return [item, s.Words(unit)] if unit else [item, *value_of(column)[1:]]


def _agreeing(items: Sequence[s.Item], column: Column) -> Iterator[s.Item]:
    """The items, with a plural noun after a number made to agree with it."""
    is_counted = contents.is_bare(column) and not column.share(_RANGE.fullmatch)
    is_counted = is_counted and not contents.is_money(column)
    for at, item in enumerate(items):
        before = items[at - 1] if at else None
        is_after = isinstance(before, s.Slot) and not before.filters
        if is_counted and is_after and isinstance(item, s.Words):
            phrase = item.text.removesuffix(".")
            forms = _inflected(s.Words(phrase), column)
            stop = [s.Words(".")] * (phrase != item.text)
            yield from [*forms, *stop] if forms != [s.Words(phrase)] else [item]
        else:
            yield item


def singular(plural: str) -> str:
    """The singular of a known noun or of an acronym, such as `CPUs`; else nothing."""
    is_acronym = plural[:-1][-1:].isupper()
    return plural[:-1] if is_acronym else vocabulary.singular(plural, packs.load())


def _inflected(item: s.Words, column: Column) -> list[s.Item]:
    pack = packs.load()
    said = item.text.split()
    links = pack.word_class("prepositions") | pack.word_class("determiners")
    phrase = said[: next((at for at, each in enumerate(said) if each in links), len(said))]
    plurals = [at for at, each in enumerate(phrase) if vocabulary.is_plural(each, pack)]
    if not plurals and "feet" not in phrase:
        return [item]
    at = plurals[-1] if plurals else phrase.index("feet")
    head = said[at]
    lemma = singular(head)
    if not lemma:
        return [item]
    form: s.Item = s.Agree(column.slot(), lemma, head)
    lexeme = next((e for e in pack.lexicon.lexemes(lemma) if e.part == "noun"), None)
    if lexeme and pack.form(lexeme, frozenset({"plural"})) == head:
        is_noun_only = len(pack.readings(lemma)) == 1
        form = s.WordForm(lemma, (s.Slot(column.tag), *[s.Name("noun")] * (not is_noun_only)))
    parts: list[s.Item] = [s.Words(" ".join(said[:at])), form, s.Words(" ".join(said[at + 1 :]))]
    return [each for each in parts if each != s.Words("")]


def joined(items: Sequence[s.Item]) -> tuple[s.Item, ...]:
    """The items, with neighbouring strings of words as one."""
    kept: list[s.Item] = []
    for item in items:
        last = kept[-1] if kept else None
        if isinstance(item, s.Words) and isinstance(last, s.Words):
            gap = "" if item.text[0] in ":,." else " "
            is_article = last.text.rpartition(" ")[2] == "a"
            is_an = is_article and packs.load().hooks.starts_with("vowel", item.text)
            kept[-1] = s.Words(f"{last.text}{'n' * is_an}{gap}{item.text}")
        else:
            kept.append(item)
    return tuple(kept)
