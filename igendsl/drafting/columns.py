"""The records as columns: each attribute, with a sample of its values."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cache, cached_property

from igendsl import packs
from igendsl.domain import Domain
from igendsl.drafting import libraries
from igendsl.knowledge.frames import TYPE, Fact, Frame
from igendsl.knowledge.readers.source import Row
from igendsl.knowledge.values import Ambiguous, flag_of, fold, number_of
from igendsl.language import syntax as s
from igendsl.packs.en.values import headings
from igendsl.packs.en.values.headings import senses, shapes, spelling
from igendsl.packs.en.values.headings.vocabulary import is_plural, is_word, words
from igendsl.planning.attributes import Attributes
from igendsl.text.identifiers import attribute_words

MOST_SAMPLES = 200
NONE = "none"
_FIGURES = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d{4}")
_DAY = re.compile(r"\d{4}-\d\d-\d\d([T ]00:00(:00)?Z?)?$")
_RATIO = re.compile(r"[^\W\d]:[^\W\d]")
_ANSWERS = ({"yes", "no"}, {"y", "n"}, {"true", "false"})
_LETTERS = ({"y", "n"}, {"t", "f"})
_TICKS, _CROSSES, _EXES = set("✓✔☑✅√"), set("✗✘❌☐"), set("xX×")
_CLIPPED = re.compile(r"\b([A-Za-z]{2,})\.(?: |$)")
_DENIED = re.compile("no (?!of )", re.IGNORECASE)
_STUB = 3

Cell = tuple[Fact, ...]
"""What one record has in a column: a value, or a list."""


@cache
def open_domain() -> Domain:
    """A domain that selects everything, for reading records and testing values."""
    return Domain.from_source("otherwise select\nset placeholders = say")


@dataclass(eq=False)
class Column:
    """`path` leads to the tag and `selected` to its text, which is deeper for a nested name.

    `way` is the end of the path, from the entity that the column is about. `rows` counts the cells,
    and `texts` has every distinct value. `unit` is a column that holds the unit of each value.
    It `has_none` if a cell says "none", which is not among the values. Its 0 and 1 `are_figures`
    if the table writes yes and no in another way. Values that `may_name_rows` keep their capitals.
    It `may_tell_of_home` if another column names someone such as a tenant. It `may_be_summed` if
    it stands among the scores or costs that make up a total.
    """

    path: tuple[str, ...]
    selected: tuple[str, ...]
    way: tuple[str, ...]
    rows: int = 0
    texts: dict[str, None] = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)
    unit: Column | None = None
    has_none: bool = False
    are_figures: bool = False
    may_name_rows: bool = False
    may_be_summed: bool = False
    may_tell_of_home: bool = False

    @property
    def tag(self) -> str:
        return ".".join(self.path)

    @property
    def is_nested(self) -> bool:
        """Whether it is about an entity inside the record."""
        return self.way != self.path

    @cached_property
    def heading(self) -> headings.Heading:
        """`details.colour` is read as `colour`. The table's other columns may give it another."""
        *outer, last = self.way
        kept = [each for each in outer if attribute_words(each) not in words("containers")]
        found = headings.parse(" ".join([*kept, last]), packs.load())
        if found.counted and (own := _own_count(found.typed)):
            return replace(
                found, name=own, shape=shapes.Shape(shapes.NOUN, "count", own), counted=""
            )
        if _is_plain(found, last):
            return found
        return headings.Heading(found.typed, found.name, shapes.Shape(shapes.OTHER))

    @property
    def name(self) -> str:
        return self.heading.name.lower()

    @property
    def head(self) -> str:
        """The heading's head noun, in the singular and in lower case."""
        return senses.lemma(self.heading.shape.head, packs.load())

    @property
    def sense(self) -> str:
        """That of the heading's head noun, if it has one."""
        return senses.of_noun(self.heading.shape.head, packs.load())

    @property
    def is_kind(self) -> bool:
        """Whether it may say what a row is."""
        return self.name in ("kind", "type")

    @property
    def is_unique(self) -> bool:
        return len(self.texts) >= 0.8 * self.rows

    @cached_property
    def numbers(self) -> list[Decimal]:
        """The sampled values, if all are numbers."""
        try:
            found = [number_of(f, open_domain().settings) for cell in self.cells for f in cell]
        except Ambiguous:
            return []
        return [each for each in found if each is not None] if None not in found else []

    @cached_property
    def marks(self) -> dict[str, bool]:
        """What each value answers, if all are ticks or crosses. An `x` is no beside a tick."""
        signs = {text: text.removesuffix("\ufe0f") for text in self.texts}
        held = set(signs.values())
        if not held <= _TICKS | _CROSSES | _EXES or self.name in libraries.words("lettered"):
            return {}
        ayes = held & _TICKS or _EXES
        return {text: sign in ayes for text, sign in signs.items()}

    @cached_property
    def is_flag(self) -> bool:
        """Whether most values are yes or no.

        0 and 1 are so only under a heading that asks, and letters or "no" alone only if the whole
        column is.
        """
        if self.marks:
            return True
        answers = [
            c[0].text.lower() for c in self.cells if len(c) == 1 and flag_of(c[0]) is not None
        ]
        if set(answers) <= {"0", "1"}:
            return len(answers) == len(self.cells) > 0 and self._asks_yes_or_no()
        if set(answers) == {"no"} and len(answers) < len(self.cells):
            return False
        letters = {each for each in answers if len(each) == 1 and each.isalpha()}
        if letters and (len(answers) < len(self.cells) or not any(letters <= e for e in _LETTERS)):
            return False
        is_initial = (
            set(answers) in ({"f"}, {"t"}, {"n"}) and self.heading.shape.name == shapes.NOUN
        )
        return len(answers) * 2 >= len(self.cells) and not is_initial

    def _asks_yes_or_no(self) -> bool:
        heading = self.heading
        is_phrase = heading.shape.name in (shapes.VERB, shapes.QUALITY, shapes.PARTICIPLE)
        is_owned = any(fnmatchcase(self.name, each) for each in libraries.words("fittings"))
        is_owned = is_owned or heading.shape.head in libraries.words("mishaps")
        is_counted = heading.is_plural or bool(heading.unit) or self.name in words("past_forms")
        is_counted = is_counted or self.are_figures
        return heading.typed.endswith("?") or ((is_phrase or is_owned) and not is_counted)

    def is_digits(self, least: int) -> bool:
        """Whether all values have one length, of `least` digits or more, and are no amounts."""
        heading, lengths = self.heading, set(map(len, self.texts))
        is_amount = heading.is_plural or heading.unit or heading.counted
        if is_amount or self.sense == senses.MEASURE:
            return False
        is_even = len(lengths) == 1 and min(lengths) >= least and self.share(str.isdigit) == 1
        return is_even and self.share(lambda text: text.endswith("00")) <= 0.5

    @cached_property
    def date_parts(self) -> tuple[str, ...]:
        """What ISO dates tell, if several all fall on the first of a month, or of a year."""
        for ending, parts in (("-01-01", ("year",)), ("-01", ("month", "year"))):
            if len(self.texts) > 2 and all(
                _DAY.match(t) and t[:10].endswith(ending) for t in self.texts
            ):
                return parts
        return ()

    @cached_property
    def date_order(self) -> str:
        """`dmy` or `mdy`, if the values are dates that can be read only in that order."""
        found = [_FIGURES.fullmatch(text) for text in self.texts]
        pairs = [(int(each[1]), int(each[2])) for each in found if each]
        if not pairs or len(pairs) < len(found):
            return ""
        firsts, seconds = (max(each) > 12 for each in zip(*pairs, strict=True))
        return "" if firsts == seconds else "dmy" if firsts else "mdy"

    def share(self, test: Callable[[str], object]) -> float:
        """The share of the distinct values that pass."""
        return sum(bool(test(each)) for each in self.texts) / max(1, len(self.texts))

    def kinds(self) -> set[str]:
        """Which of `year`, `month`, `day`, `number` and `text` the sampled values are."""
        if self.date_parts:
            return {self.date_parts[0]}
        return {open_domain().conditions.kind_of(fact) for cell in self.cells for fact in cell}

    def slot(self, *filters: s.Filter) -> s.Slot:
        return s.Slot(self.tag, (s.Name("x"),), filters)

    def of(self, variable: str) -> s.Path:
        return s.Path.of(variable, *self.selected)


def columns_of(rows: Iterable[Row]) -> list[Column]:
    """In the order in which they first appear. Placeholders are no values."""
    domain, hooks = open_domain(), packs.load().hooks
    found: dict[str, Column] = {}
    for row in rows:
        pool = domain.select(domain.read(row.data, at=row.at)).pool
        named = Attributes(pool).named
        cells: dict[tuple[Column, Frame], list[Fact]] = {}
        for fact in pool.record.facts:
            if fact.is_structure or fact.key == TYPE or fact.attribute.startswith("@"):
                continue
            link = fact.subject.parent if fact.index in named else None
            told = link or fact
            selected = _path(fact)
            column = found.get(key := s.key(".".join(selected)))
            if column is None:
                way = pool.owner(told)[1] if told.subject.parent else (told.attribute,)
                column = found[key] = Column(_path(told), selected, way)
            if not hooks.is_placeholder(fact.text, fact.attribute):
                cells.setdefault((column, told.subject), []).append(fact)
            column.has_none = column.has_none or fold(fact.text) == NONE
        for (column, _), facts in cells.items():
            is_new = any(each.text not in column.texts for each in facts)
            if is_new and len(column.cells) < MOST_SAMPLES:
                column.cells.append(tuple(facts))
            column.rows += 1
            column.texts.update(dict.fromkeys(each.text for each in facts))
    has_answers = any(set(map(fold, e.texts)) in _ANSWERS for e in found.values())
    for column in found.values():
        column.are_figures = has_answers
        if column.date_order:
            column.cells = [cell for cell in column.cells if _is_day(cell[0])] or column.cells
    return list(found.values())


def _own_count(typed: str) -> str:
    """Its words, if they end in a singular and `count`. A `Market count` is of no markets."""
    *before, last = spelling.plain(spelling.split(typed), packs.load())
    is_own = last == "count" and bool(before) and not is_plural(before[-1], packs.load())
    return " ".join([*before, last]) if is_own else ""


def _is_plain(heading: headings.Heading, typed: str) -> bool:
    """Whether it can be read only as it was parsed, unlike `Cat. value` or `Stones standing`."""
    pack, said = packs.load(), heading.name.lower().split()
    if _RATIO.search(typed) or any(each.lower() in said for each in _CLIPPED.findall(typed)):
        return False
    if heading.counted and _DENIED.match(heading.typed):
        return False
    if "or" in said and heading.shape.name == shapes.NOUN:
        return False
    if heading.shape.name == shapes.QUALIFIED:
        return said[-1] not in pack.word_class("prepositions") or len(said) == 2
    if heading.shape.name != shapes.NOUN or heading.shape.head == "name":
        return True
    *before, head = heading.shape.thing.split()
    stubs = (e for e in before if len(e) <= _STUB and e.isalpha() and e.islower())
    is_doing = head.endswith("ing") and bool(before) and is_plural(before[-1], pack)
    return not is_doing and all(is_word(e, pack) or e == "and" for e in stubs)


def _is_day(fact: Fact) -> bool:
    return open_domain().conditions.kind_of(fact) == "day"


def spellings(column: Column, wanted: Iterable[str]) -> list[str]:
    """Those of the words that the column holds, in any letter case."""
    held = set(map(fold, column.texts))
    return [each for each in wanted if each in held]


def _path(fact: Fact) -> tuple[str, ...]:
    return (*fact.subject.path, fact.attribute) if fact.subject.parent else (fact.attribute,)
