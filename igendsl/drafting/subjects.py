"""What each row is about. A name is taken for its subject only on firm evidence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from igendsl import packs
from igendsl.drafting import contents, naming, parties, row_nouns, topics
from igendsl.drafting.columns import Column, spellings
from igendsl.drafting.libraries import (
    ANIMALS,
    HAPPENINGS,
    ORGANISATIONS,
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
GENDERS = {"feminine": ("female", "f", "woman", "w"), "masculine": ("male", "m", "man")}


@dataclass(frozen=True, slots=True)
class Subject:
    """The rows are called by their `naming` columns, or else as `the noun`, or else not at all.

    A row `is_entry` if it records something about whom it names, as a line of a log does, so that
    its dates and amounts are not theirs. `moment` is the date, and any time, that open the text of
    such a row or of one with no name. `gender` chooses a pronoun. `settings` are the sorts of table
    that the columns point to, such as `sport`. A row `is_unsettled` if a status may deny
    that it came to anything. It `is_loose` if the file is named for something else, or tells of one
    time in the row's life, so that a heading's grammar does not show whose fact it is. The `shared`
    columns may tell of a party to the row. `rows` is how many there are.
    """

    topic: str | None
    naming: tuple[Column, ...]
    noun: str
    is_entry: bool = False
    gender: Column | None = None
    moment: tuple[Column, ...] = ()
    settings: frozenset[str] = frozenset()
    is_unsettled: bool = False
    is_loose: bool = False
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
        is_sure = topic_of(self.noun) or senses.is_one(self.noun, packs.load())
        return self.noun if self.noun and is_sure and self.noun not in words("vague_nouns") else ""

    @property
    def is_named(self) -> bool:
        return bool(self.naming or self.noun)


def subject_of(
    columns: Sequence[Column], titles: Sequence[str], topic: str | None = None
) -> Subject:
    """`titles` are names for the whole table, such as its file's; the first counts most."""
    own = [each for each in columns if not each.is_nested and each.cells]
    by_title = next(filter(None, map(row_nouns.titled, titles)), "")
    names, noun = _names_and_noun(own, by_title)
    is_doubtful = topic is None and (
        _is_doubtful(own, names, by_title) or _is_party(own, names, titles)
    )
    topic = topic or topics.likeliest(noun, " ".join(titles), own, names)
    moment = _moment(own, titles)
    is_entry = bool(names) and (
        is_doubtful or _is_entry(own, names, moment, topic) or _are_doings(titles, noun, topic)
    )
    is_loose = _is_loose(own, names, noun, topic, titles)
    is_entry = is_entry or (is_loose and bool(names) and topic in (None, PLACES))
    genders = (each for each in own if each.name in ("gender", "sex") and _is_binary(each))
    has_gender = topic in (PEOPLE, ANIMALS) and bool(names) and not is_entry
    is_timed = (is_entry and _is_dated(own, moment)) or not (names or noun)
    settings = {name for each in own for name in listing("settings", each.name)}
    return Subject(
        topic,
        names,
        noun,
        is_entry,
        gender=next(genders, None) if has_gender else None,
        moment=_with_time(moment, own) if moment and is_timed else (),
        settings=frozenset(settings),
        is_unsettled=any(map(_may_deny, own)),
        is_loose=is_loose,
        shared=frozenset(parties.shared(own, names, topic)),
        rows=max((each.rows for each in own), default=0),
    )


def _is_loose(
    columns: Sequence[Column],
    names: Sequence[Column],
    noun: str,
    topic: str | None,
    titles: Sequence[str],
) -> bool:
    """Whether anything casts doubt on the rows' noun, unless the file is named for it."""
    is_happening = topic in HAPPENINGS and (topic_of(noun) in HAPPENINGS or not names or not noun)
    is_titled = bool(noun) and row_nouns.titled(_title(titles)) == noun
    if naming.is_headed(names) and row_nouns.tells_of_another(_title(titles), noun, topic):
        return True
    is_eventful = bool(_doings(titles, noun)) or _is_eventful(columns, titles)
    return is_eventful and bool(names or noun) and not (is_happening or is_titled)


def _doings(titles: Sequence[str], noun: str) -> list[str]:
    """What the titles say is done, unless that is the rows' own noun."""
    return [each for each in map(row_nouns.doing_of, titles) if each not in ("", noun)]


def _are_doings(titles: Sequence[str], noun: str, topic: str | None) -> bool:
    """Whether each row is one of the title's doings, and whatever it names only takes part."""
    doings = _doings(titles, noun)
    is_party = topic in (ORGANISATIONS, PLACES) or (topic is None and noun in words("parties"))
    is_each = any(f"{each}s" in row_nouns.title_words(" ".join(titles)) for each in doings)
    return (bool(doings) and is_party) or (is_each and topic not in (WORKS, *HAPPENINGS))


def _moment(columns: Sequence[Column], titles: Sequence[str]) -> Column | None:
    """The column that dates a row: `Date`, or in a file of tests `Test date` or `Tested`."""
    doings = [row_nouns.doing_of(each) for each in titles]

    def is_moment(column: Column) -> bool:
        first, _, rest = column.name.partition(" ")
        is_doing = any(each and row_nouns.is_cognate(first, each) for each in doings)
        is_period = column.heading.shape.head in words("periods_of_record") and rest.isalpha()
        is_period = is_period and first not in words("picks") and bool(contents.years(column))
        return (
            column.name in words("moments")
            or is_period
            or (is_doing and rest in ("", "at", "date", "on"))
        )

    dated = (each for each in columns if contents.time_kinds(each))
    return next(filter(is_moment, dated), None)


def is_verdict(column: Column) -> bool:
    return column.heading.shape.head.lower() in words("verdicts")


def _may_deny(column: Column) -> bool:
    """Whether it is a status with a value such as `Declined` or `Pending`."""
    return is_verdict(column) and any(
        fnmatchcase(text.lower(), each) for text in column.texts for each in words("denials")
    )


def _title(titles: Sequence[str]) -> str:
    return next(filter(None, titles), "")


def _is_eventful(columns: Sequence[Column], titles: Sequence[str]) -> bool:
    """Whether a column or the file's name shows that each row tells of one occasion."""
    heads = {each.heading.shape.head.lower() for each in columns}
    return not words("occasions").isdisjoint([*heads, *row_nouns.title_words(" ".join(titles))])


def _with_time(date: Column, columns: Sequence[Column]) -> tuple[Column, ...]:
    """The date, and the time of day if that is the next column."""
    following = columns[columns.index(date) + 1 :][:1]
    return date, *(each for each in following if each.name == "time" and contents.is_clock(each))


def _names_and_noun(columns: Sequence[Column], by_title: str) -> tuple[naming.Naming, str]:
    """An id, or a date and the file's name, outweigh a name that could be a party's."""
    noun = row_nouns.keyed(columns, by_title)
    names = naming.likeliest(columns, noun or by_title)
    called = naming.called(names)
    if not noun and not (topic_of(called) in HAPPENINGS and naming.names_a(called, names)):
        noun = row_nouns.happening(columns, by_title)
        is_player = topic_of(called) == PEOPLE and noun in ("game", "match")
        noun = "" if is_player else noun
    is_recorded = topic_of(called) == RECORDS and any(map(contents.time_kinds, columns))
    if names and (sure := noun or (called if is_recorded else "")):
        names = names if naming.names_a(sure, names) else ()
    if not names:
        return (), noun
    if _are_only_housed(columns, names, by_title):
        return (), by_title
    return names, called or noun or ("" if topic_of(by_title) == RECORDS else by_title)


def _is_doubtful(columns: Sequence[Column], names: Sequence[Column], by_title: str) -> bool:
    """Whether places or firms name the rows, though nothing else is about such a thing.

    In a file of stamps, `Country` may come first.
    """
    topic = topic_of(naming.called(names))
    if topic not in (PLACES, ORGANISATIONS) or topic_of(by_title) == topic:
        return False
    is_signed = any(topic in listing("signs", each.name) for each in columns if each not in names)
    has_own_id = any(map(row_nouns.is_id, columns[: columns.index(names[0])]))
    is_of_things = bool(by_title) and senses.of_noun(by_title, packs.load()) not in (
        senses.MEASURE,
        senses.NOTION,
    )
    return not is_signed and (is_of_things or (has_own_id and not row_nouns.keyed(columns, "")))


def _are_only_housed(columns: Sequence[Column], names: Sequence[Column], by_title: str) -> bool:
    """Whether each row is one of the file's objects, and is not the place or firm that it names."""
    is_object = senses.of_noun(by_title, packs.load()) in (senses.OBJECT, senses.DOCUMENT)
    is_counted = any(row_nouns.noun_of(each.name) == by_title for each in columns)
    is_dated = any(each.name in words("moments") and each.name != "year" for each in columns)
    return is_object and not (is_counted or is_dated) and _is_doubtful(columns, names, by_title)


def _is_party(columns: Sequence[Column], names: Sequence[Column], titles: Sequence[str]) -> bool:
    """Whether each row is a dealing with what it names, as in a tracker or a log.

    The file's name or the columns must show dealings, and the file must not be named for the names.
    """
    called = naming.called(names)
    if not naming.is_headed(names) or topic_of(called) in HAPPENINGS:
        return False
    kinds = {row_nouns.titled(each) for each in titles} - {""}
    if called in kinds:
        return False
    if any(row_nouns.are_occasions(each, columns) for each in titles):
        return True
    said = {word for each in titles for word in row_nouns.title_words(each)}
    is_kept = not words("keepings").isdisjoint(said) or RECORDS in map(topic_of, kinds)
    signs = sum(each.name in words("dealt") for each in columns)
    is_firm = topic_of(called) == PEOPLE and contents.has_firm_names(names[0])
    if is_firm or topic_of(called) in (ORGANISATIONS, None) or called in words("parties"):
        return is_kept or signs >= topics.LEAST_SIGNS
    return is_kept and signs > 0 and topic_of(called) not in (PEOPLE, WORKS)


def _is_entry(
    columns: Sequence[Column], names: Sequence[Column], moment: Column | None, topic: str | None
) -> bool:
    """Whether names come again, or a row has a date, a debt or a role that is not its name's."""
    is_repeated = len(names) == 1 and not names[0].is_unique
    is_dated = _is_dated(columns, moment) or naming.is_log(columns)
    is_owed = sum(RECORDS in listing("signs", each.name) for each in columns) >= topics.LEAST_SIGNS
    is_party = topic in (PEOPLE, ORGANISATIONS)
    is_place = names[0].share(packs.load().hooks.kinds()["place_name"]) > 0.5
    if is_place and naming.is_headed(names) and names[0].sense == senses.ROLE and topic != PEOPLE:
        return True
    return is_repeated or (is_dated and topic not in (WORKS, *HAPPENINGS)) or (is_owed and is_party)


def _is_dated(columns: Sequence[Column], moment: Column | None) -> bool:
    """A year alone dates a row only if it comes first. Elsewhere it may be a thing's own."""
    return moment is not None and (contents.time_kinds(moment) != {"year"} or moment is columns[0])


def _is_binary(column: Column) -> bool:
    """Whether pronouns can say every value."""
    known = spellings(column, [each for listed in GENDERS.values() for each in listed])
    return len(known) == len({text.lower() for text in column.texts})
