"""A column's productions: those of the libraries that suit it, rewritten for its own tag."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from igendsl import packs
from igendsl.drafting import libraries
from igendsl.drafting.columns import Cell, Column, open_domain
from igendsl.drafting.subjects import Subject, X
from igendsl.knowledge.data import Bindings, Undecided
from igendsl.knowledge.frames import Fact
from igendsl.language import syntax as s
from igendsl.packs.en.values import nouns
from igendsl.realizing.finishing.filters import ATTRIBUTE, formatted, prints_attribute

_TAG = "tag"
_NOT_ONE = s.Compare(s.Slot(s.ANY, (s.Name(X),)), "!=", s.Constant("1"))
_IS_TEXT = s.IsA(_NOT_ONE.left, s.Name("text"))
_YES_AND_NO = ("yes", "no", "y", "true")
_CURRENCIES = ("USD", "EUR", "GBP", "CAD", "AUD", "CHF", "INR", "JPY")


@dataclass(frozen=True, slots=True)
class Wording:
    """`is_plain`: no library knew the column, so it is said by its name."""

    column: Column
    productions: tuple[s.Production, ...]
    is_plain: bool

    @property
    def category(self) -> str:
        return self.productions[0].head.name


@dataclass(frozen=True, slots=True)
class _Candidate:
    """A library's production, with the parts of its condition that are about the value."""

    production: s.Production
    tests: tuple[s.Condition, ...]
    source: str


def wording_of(column: Column, subject: Subject) -> Wording:
    """Each value gets the first production that holds of it and of most of the values left."""
    unit = _unit(column)
    left = [_with_unit(cell) if unit else cell for cell in column.cells]
    if column.is_flag and not column.numbers:  # a later record may have the other answer
        left = [(replace(left[0][0], text=each, value=None),) for each in ("yes", "no")]
    chosen: list[_Candidate] = []
    for each in _candidates(column, subject, unit):
        held = [cell for cell in left if _holds(each.tests, cell, column.name)]
        if held and (_is_on_flags(each.production) or len(held) * 2 >= len(left)):
            chosen.append(each)
            left = [cell for cell in left if cell not in held]
    is_whole = len(chosen) == 1 and not left
    productions = [_for_column(each, column, unit, is_whole) for each in chosen]
    if left or not productions:
        productions.append(_by_name(column, unit))
    if not subject.is_named:
        productions = [_without_subject(each) for each in productions]
    is_plain = all(each.source == libraries.FALLBACK or _quotes(each.production) for each in chosen)
    return Wording(column, tuple(productions), is_plain)


def _unit(column: Column) -> str:
    """The heading's unit, if the values are bare numbers in it. A share may be no percentage."""
    is_share = column.heading.unit == "%" and all(0 <= each <= 1 for each in column.numbers)
    return column.heading.unit if column.numbers and not is_share else ""


def _with_unit(cell: Cell) -> Cell:
    """To the libraries, a number under a heading with a unit is a quantity."""
    return tuple(replace(each, text="2 km", value=None) for each in cell)


def _candidates(column: Column, subject: Subject, unit: str) -> Iterator[_Candidate]:
    """Those whose tests of the attribute's name hold, the best first."""
    topic = [libraries.of_topic(subject.topic)] if subject.topic and not column.is_nested else []
    for_values = [*topic, libraries.ATTRIBUTES, libraries.GUESSES, libraries.FALLBACK]
    for_flags = [libraries.FLAGS, libraries.GUESSES, *topic] if column.is_flag and not unit else []
    for sources, is_on_flags in ((for_flags, True), (for_values, False)):
        listed = [(name, each) for name in sources for each in libraries.productions(name)]
        for source, production in sorted(listed, key=lambda e: is_on_flags and _quotes(e[1])):
            parts = s.conjuncts(production.condition)
            on_name = [each for each in parts if _starts(each) == {ATTRIBUTE}]
            tests = [each for each in parts if each not in on_name]
            is_usable = subject.is_named or is_on_flags or production.head.name in ("CLAUSE", "S")
            if (
                _is_on_flags(production) == is_on_flags
                and on_name
                and is_usable
                and not any(_starts(each) for each in tests)
                and (production.head.arguments or source != libraries.FALLBACK)
                and not (unit and _IS_TEXT in tests)
                and column.cells
                and _holds(on_name, column.cells[0], column.name)
            ):
                is_inflected = _NOT_ONE in tests and _counted_at(production, column) is not None
                kept = (each for each in tests if not (is_inflected and each == _NOT_ONE))
                yield _Candidate(production, tuple(kept), source)


@lru_cache(maxsize=4096)
def _starts(condition: s.Condition) -> frozenset[str]:
    """The variables that a condition reads."""
    return frozenset(n.steps[0].name for n in s.walk(condition) if isinstance(n, s.Path))


@lru_cache(maxsize=1024)
def _is_on_flags(production: s.Production) -> bool:
    constants = (node for node in s.walk(production) if isinstance(node, s.Constant))
    return any(each.kind == "flag" or each.text in _YES_AND_NO for each in constants)


def _quotes(production: s.Production) -> bool:
    """Whether it only quotes the attribute and its value, for want of anything better."""
    return s.Words("listed as “") in production.items


@lru_cache(maxsize=4096)
def _compiled(condition: s.Condition) -> Callable[[Bindings], bool]:
    named = s.rewritten(condition, lambda n: s.Path.of(_TAG) if isinstance(n, s.Slot) else n)
    return open_domain().conditions.decide(named, {_TAG, ATTRIBUTE})


def _holds(conditions: Sequence[s.Condition], cell: Cell, name: str) -> bool:
    heading = Fact(-1, cell[0].subject, ATTRIBUTE, ATTRIBUTE, name)
    try:
        return all(_compiled(each)({_TAG: cell, ATTRIBUTE: (heading,)}) for each in conditions)
    except Undecided:
        return False


def _for_column(candidate: _Candidate, column: Column, unit: str, is_whole: bool) -> s.Production:
    """A production that suits every value keeps only the tests that its words stand for."""
    production = candidate.production
    items = list(_spelled_out(production, column))
    if (at := _counted_at(production, column)) is not None and not unit:
        items[at : at + 1] = _inflected(items[at], column)
    is_printed = any(isinstance(each, s.Slot) for each in items)
    tests = [t for t in candidate.tests if not (is_whole and is_printed) or t == _NOT_ONE]
    tests = [each for each in tests if is_printed or not isinstance(each, s.IsA)]
    if unit or (is_printed and _quotes(production)):
        tests = []
    condition = s.And(tuple(tests)) if len(tests) > 1 else next(iter(tests), None)

    def own(node: s.Node) -> s.Node:
        return replace(node, name=column.tag) if isinstance(node, s.Slot) else node

    drafted = s.rewritten(s.Production(production.head, tuple(items), condition), own)
    items = [part for each in drafted.items for part in _resolved(each, column, unit)]
    source = candidate.source.rpartition("/")[2]
    is_named = source not in ("any", libraries.FALLBACK, libraries.FLAGS, libraries.ATTRIBUTES)
    comment = f"guess: {source}" if is_named else "guess"
    return replace(drafted, items=joined(items), comment=comment)


def _spelled_out(production: s.Production, column: Column) -> Iterator[s.Item]:
    """The items, with words in place of each `$* | attribute`."""
    pack, earlier = packs.load(), ""
    for item in production.items:
        if isinstance(item, s.Slot) and prints_attribute(item):
            text = formatted(column.heading.name, item.filters, open_domain().settings)
            needs_article = pack.hooks.kinds()["count_noun"](text) or production.head.name == "HAS"
            is_common = s.Filter("common") in item.filters and earlier != "a"
            item = s.Words(f"a {text}" if is_common and needs_article else text)
        earlier = item.text if isinstance(item, s.Words) else ""
        yield item


def _counted_at(production: s.Production, column: Column) -> int | None:
    """The place of the words after a count, if they are a plural that the pack can inflect."""
    items, pack = list(_spelled_out(production, column)), packs.load()
    if _NOT_ONE not in s.conjuncts(production.condition):
        return None
    for at, item in enumerate(items[1:], 1):
        if isinstance(item, s.Words) and isinstance(items[at - 1], s.Slot):
            return at if _singular(nouns.parse(item.text, pack).head) else None
    return None


def _singular(word: str) -> str | None:
    pack = packs.load()
    lemmas = (each.lexeme.lemma for each in pack.readings(word) if each.lexeme.lemma != word)
    return nouns.singular(word, pack) or (next(lemmas, None) if word.endswith("s") else None)


def _inflected(item: s.Item, column: Column) -> list[s.Item]:
    """Words with their plural noun made to agree with the column's number."""
    assert isinstance(item, s.Words)
    pack = packs.load()
    (*before, head), rest = nouns.parse(item.text, pack)
    lemma = _singular(head)
    if lemma is None:
        return [item]
    form: s.Item = s.Agree(column.slot(), lemma, head)
    if nouns.has_part(lemma, "noun", pack):
        is_verb_too = nouns.has_part(lemma, "verb", pack)
        form = s.WordForm(lemma, (s.Slot(column.tag), *[s.Name("noun")] * is_verb_too))
    parts: list[s.Item] = [s.Words(" ".join(before)), form, s.Words(" ".join(rest))]
    return [each for each in parts if each != s.Words("")]


def _resolved(item: s.Item, column: Column, unit: str) -> list[s.Item]:
    """The value gets its heading's unit, and a choice of `on` or `in` is made if it can be."""
    if isinstance(item, s.Bracket) and len(kinds := {k == "day" for k in column.kinds()}) == 1:
        return list(item.branches[0 if kinds.pop() else -1].items)
    if item == s.Category("IS", (s.Name(X),)):
        return [s.WordForm("is")]
    if not isinstance(item, s.Slot) or not unit:
        return [item]
    *scale, last = unit.split()
    if last in _CURRENCIES:
        return [column.slot(s.Filter("money", (last,))), *map(s.Words, scale)]
    return [item, *_inflected(s.Words(unit), column)] if len(last) > 3 else [item, s.Words(unit)]


def _by_name(column: Column, unit: str) -> s.Production:
    is_list = any(len(cell) > 1 for cell in column.cells)
    has_lost_unit = column.heading.unit == "%" and not unit and bool(column.numbers)
    name = f"{column.heading.name} (%)" if has_lost_unit else column.heading.name
    items = (
        s.Mention(s.Name(X), possessive=True),
        s.Words(name),
        s.WordForm("includes" if is_list else "is"),
        *_resolved(column.slot(), column, unit),
    )
    return s.Production(s.Category("CLAUSE", (s.Name(X),)), items)


def _without_subject(production: s.Production) -> s.Production:
    items = (s.Words("the") if isinstance(each, s.Mention) else each for each in production.items)
    return replace(production, items=joined(list(items)))


def joined(items: Sequence[s.Item]) -> tuple[s.Item, ...]:
    """The items, with neighbouring strings of words as one."""
    kept: list[s.Item] = []
    for item in items:
        last = kept[-1] if kept else None
        if isinstance(item, s.Words) and isinstance(last, s.Words):
            gap = "" if last.text.endswith("“") or item.text[0] in ":,”" else " "
            is_article = last.text.rpartition(" ")[2] == "a"
            is_an = is_article and packs.load().hooks.starts_with("vowel", item.text)
            kept[-1] = s.Words(f"{last.text}{'n' * is_an}{gap}{item.text}")
        elif isinstance(item, s.Words) and item.text.startswith("a "):
            kept += joined([s.Words("a"), s.Words(item.text[2:])])
        else:
            kept.append(item)
    return tuple(kept)
