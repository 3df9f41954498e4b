"""What each row is about, and what else the whole table shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from igendsl import packs
from igendsl.drafting import contents, naming, parties, row_nouns, titles, topics, witnesses
from igendsl.drafting.columns import Column, spellings
from igendsl.drafting.libraries import (
    ANIMALS,
    EVENTS,
    HAPPENINGS,
    PEOPLE,
    PLACES,
    RECORDS,
    WORKS,
    listing,
    topic_of,
    words,
)
from igendsl.packs.en.values.headings import senses

X = "x"
PORTABLE = "portable"
"""The setting of things that were gathered, and so are from a place and not in it."""

GENDERS = {"feminine": ("female", "f", "woman", "w"), "masculine": ("male", "m", "man")}


@dataclass(frozen=True, slots=True)
class Subject:
    """The rows are called by their `naming` columns, or else as `the noun`, or else not at all.

    `phrase` is the noun with its modifiers, if it is confirmed. A `party` tells unnamed rows apart.
    A row `is_entry` if it records something about whom it names, as a line of a log does, so that
    its dates and amounts are not theirs. It `is_doubted` if it may do so: then a heading's grammar
    does not show whose fact it is, though its meaning may. `moment` is the date, and any time, that
    open the text of an entry or of a row that is nothing. `gender` chooses a pronoun. `settings`
    are the sorts of table that the columns point to, such as `sport`. A row `is_unsettled` if a
    status may deny that it came to anything. The `shared` columns may tell of someone whom another
    column names. `rows` is how many there are.
    """

    topic: str | None
    naming: tuple[Column, ...]
    noun: str
    phrase: str = ""
    party: Column | None = None
    is_entry: bool = False
    gender: Column | None = None
    moment: tuple[Column, ...] = ()
    settings: frozenset[str] = frozenset()
    is_unsettled: bool = False
    is_doubted: bool = False
    shared: frozenset[Column] = frozenset()
    rows: int = 0

    def of(self, column: Column) -> Subject:
        """The subject as a column sees it. One that is shared can claim nothing of the row."""
        return replace(self, topic=None, is_entry=True) if column in self.shared else self

    @property
    def is_paper(self) -> bool:
        """Whether a row is a record about something else, whose facts it may hold."""
        is_record = self.topic == RECORDS or (self.topic in HAPPENINGS and not self.naming)
        return is_record and self.noun not in words("tangible_records")

    @property
    def columns(self) -> tuple[Column, ...]:
        """Those that need no wording of their own."""
        return (*self.naming, *filter(None, [self.gender]))

    @property
    def is_private(self) -> bool:
        return self.topic in (PEOPLE, None) or not self.naming

    @property
    def kind(self) -> str:
        """A noun that can follow `is a`, or nothing."""
        if self.topic == WORKS and not self.noun:
            return next(iter(self.settings & {"book", "film"}), "")
        is_sure = self.phrase or senses.is_one(self.noun, packs.load())
        return self.noun if self.noun and is_sure and self.noun not in words("vague_nouns") else ""

    @property
    def is_named(self) -> bool:
        return bool(self.naming or self.noun)

    @property
    def is_sure(self) -> bool:
        """Whether no witness doubts what the rows are."""
        return self.is_named and not (self.is_entry or self.is_doubted)


def subject_of(
    columns: Sequence[Column], table_names: Sequence[str], topic: str | None = None
) -> Subject:
    """Of the names for the whole table, such as its file's, the first counts most."""
    own = [each for each in columns if not each.is_nested and each.cells]
    title = titles.title_of(table_names)
    moment = _moment(own, title)
    verdict = witnesses.verdict_on(own, title, moment)
    names, noun = verdict.names, verdict.noun
    topic = topic or topics.likeliest(noun, title.words, own, names)
    if (
        topic
        and noun in title.words
        and noun != naming.called(names)
        and names
        and topic_of(noun) != topic
    ):
        noun = ""  # the columns do not bear out the title, which may name their keeper
    if noun and not (topic or names or row_nouns.sorts_of(noun)) and moment and naming.is_log(own):
        topic = EVENTS
    is_entry = verdict.is_entry or (verdict.is_doubted and bool(names) and topic in (None, PLACES))
    genders = (each for each in own if each.name in ("gender", "sex") and _is_binary(each))
    has_gender = topic in (PEOPLE, ANIMALS) and bool(names) and not is_entry
    is_timed = is_entry or not (names or noun)
    settings = {name for each in own for name in listing("settings", each.name)}
    heads = (noun, title.noun, *words("listings").union(words("trials")).intersection(title.words))
    settings |= {name for each in heads for name in listing("titled_settings", each)}
    return Subject(
        topic,
        names,
        noun,
        _phrase(noun, title, topic),
        verdict.party,
        is_entry,
        gender=next(genders, None) if has_gender else None,
        moment=_with_time(moment, own) if moment and is_timed else (),
        settings=frozenset(settings),
        is_unsettled=any(map(_may_deny, own)),
        is_doubted=verdict.is_doubted,
        shared=frozenset(parties.shared(own, names, topic)),
        rows=max((each.rows for each in own), default=0),
    )


def _phrase(noun: str, title: titles.Title, topic: str | None) -> str:
    """The noun, if the title or a topic confirms it, with the title's modifiers."""
    if not noun or (topic and topic_of(noun) not in (topic, None)):
        return ""
    if noun == title.noun:
        return title.phrase
    is_titled = any(row_nouns.noun_of(each).endswith(noun) for each in title.words)
    is_titled = is_titled and bool(row_nouns.sorts_of(noun) - {row_nouns.HAPPENING})
    return noun if topic_of(noun) or is_titled else ""


def _moment(columns: Sequence[Column], title: titles.Title) -> Column | None:
    """The column that dates a whole row: `Date`, or in a file of tests `Test date` or `Tested`.

    A year does so only if it comes first. Elsewhere it may be that of anything in the row.
    """

    def is_moment(column: Column) -> bool:
        first, _, rest = column.name.partition(" ")
        if contents.time_kinds(column) == {"year"} and column is not columns[0]:
            return False
        is_doing = title.is_matter and any(row_nouns.is_cognate(first, e) for e in title.words)
        is_period = column.heading.shape.head in words("periods_of_record") and rest.isalpha()
        is_period = is_period and first not in words("picks") and bool(contents.years(column))
        return (
            column.name in words("moments")
            or is_period
            or (is_doing and rest in ("", "at", "date", "on"))
        )

    return next(filter(is_moment, filter(contents.time_kinds, columns)), None)


def is_verdict(column: Column) -> bool:
    return column.heading.shape.head.lower() in words("verdicts")


def _may_deny(column: Column) -> bool:
    """Whether it is a status with a value such as `Declined` or `Pending`."""
    return is_verdict(column) and any(
        fnmatchcase(text.lower(), each) for text in column.texts for each in words("denials")
    )


def _with_time(date: Column, columns: Sequence[Column]) -> tuple[Column, ...]:
    """The date, and the time of day if that is the next column."""
    following = columns[columns.index(date) + 1 :][:1]
    return date, *(each for each in following if each.name == "time" and contents.is_clock(each))


def _is_binary(column: Column) -> bool:
    """Whether pronouns can say every value."""
    known = spellings(column, [each for listed in GENDERS.values() for each in listed])
    return len(known) == len({text.lower() for text in column.texts})
