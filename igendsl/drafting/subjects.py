"""What each row is about, and whether that is certain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from igendsl.drafting import (
    casing,
    contents,
    leads,
    naming,
    parties,
    row_nouns,
    titles,
    topics,
    witnesses,
)
from igendsl.drafting.columns import Column, spellings
from igendsl.drafting.libraries import (
    ANIMALS,
    EVENTS,
    PEOPLE,
    RECORDS,
    TASKS,
    TOPICS,
    WORKS,
    listing,
    topic_of,
    words,
)

X = "x"
GENDERS = {"feminine": ("female", "f", "woman", "w"), "masculine": ("male", "m", "man")}


@dataclass(frozen=True, slots=True)
class Subject:
    """The rows are likeliest each a `noun` of a `topic`, with their name in the columns `names`.

    That `is_sure` if the table is a register of what it names, and the topic has a library.
    `gender` chooses a pronoun. `settings` are the sorts of table that the columns point to, such
    as `sport`, and `headings` are their names. The `shared` columns may tell of something that
    another column names. A table `is_past` if it logs what has happened. `rows` is how many there
    are. It `has_outcome` if a column such as `Status` may have ended what another tells.

    A text calls its row by the columns in `naming`. It may open with the row's `definition`, such
    as `mountain hut`, with the date and time in `moment`, or with the noun that the table `lists`.
    It `is_titled` if the title has that noun too.
    """

    topic: str | None
    names: tuple[Column, ...]
    noun: str
    is_sure: bool
    is_past: bool
    gender: Column | None
    settings: frozenset[str]
    headings: frozenset[str]
    shared: frozenset[Column]
    rows: int
    naming: tuple[Column, ...]
    definition: str
    moment: tuple[Column, ...]
    lists: str
    is_titled: bool
    has_outcome: bool

    @property
    def columns(self) -> tuple[Column, ...]:
        """Those that need no wording of their own."""
        return (*self.naming, *filter(None, [self.gender]))

    @property
    def is_introduced(self) -> bool:
        """Whether its definition is said. `Find 112 is a find` would be idle."""
        return bool(self.definition) and not contents.is_code(self.names[0])

    @property
    def is_private(self) -> bool:
        return self.topic in (PEOPLE, None) or not self.names


def subject_of(
    columns: Sequence[Column], table_names: Sequence[str], topic: str | None = None
) -> Subject:
    """Of the names for the whole table the first counts most. A `topic` settles any doubt."""
    own = [each for each in columns if not each.is_nested and each.cells]
    title = titles.title_of(table_names)
    noun, names, is_doubted = witnesses.verdict_on(own, title)
    is_given = topic is not None
    topic = topic or topics.likeliest(noun, title.words, own, names)
    is_sure = bool(names) and (
        is_given or (not is_doubted and _is_known(topic, noun, names, title))
    )
    genders = (each for each in own if each.name in ("gender", "sex") and _is_binary(each))
    shared = frozenset(parties.shared(own, names, topic))
    gender = next(genders, None) if is_sure and topic in (PEOPLE, ANIMALS) else None
    settings = {name for each in own for name in listing("settings", each.name)}
    settings |= {name for each in (noun, *title.words) for name in listing("titled_settings", each)}
    settings |= {"priced" for each in own if contents.is_money(each)}
    settings |= {"priced"} if topic_of(noun) == RECORDS else set()
    is_defined = not is_doubted and naming.called(names) == title.noun and topic != PEOPLE
    definition = _definition(title, own, names, is_sure) if is_defined else ""
    moment = () if is_sure or definition else leads.moment_of(own, noun)
    return Subject(
        topic,
        names,
        noun,
        is_sure,
        is_past=(not is_sure or topic == EVENTS) and _is_past(own, title, noun if moment else ""),
        gender=None if gender in shared else gender,
        settings=frozenset(settings),
        headings=frozenset(each.name for each in own),
        shared=shared,
        rows=max((each.rows for each in own), default=0),
        naming=names if is_sure or definition else leads.name_of(own, names, title),
        definition=definition,
        moment=moment,
        lists=noun if not names and leads.is_one(noun, own, title) else "",
        is_titled=noun == title.noun,
        has_outcome=any(not words("outcomes").isdisjoint(e.name.split()) for e in own),
    )


def _definition(
    title: titles.Title, columns: Sequence[Column], names: naming.Naming, is_sure: bool
) -> str:
    """What the title calls each row, unless the names, a column or a library tell as much."""
    has_kinds = any(each.is_kind for each in columns)
    is_evident = is_sure or contents.repeats_heading(names[0]) or title.noun in words("vague_nouns")
    is_idle = title.phrase == title.noun and is_evident
    is_plain = topic_of(title.noun) not in (TASKS, RECORDS) and not contents.is_remark(names[0])
    is_plain = is_plain and not casing.is_common(names[0])  # the chimney is no scaffold
    return title.phrase if is_plain and not (is_idle or (has_kinds and is_sure)) else ""


def _is_known(topic: str | None, noun: str, names: naming.Naming, title: titles.Title) -> bool:
    """Whether the rows' noun bears out a topic with a library. An unlisted one needs the title."""
    if topic not in TOPICS:
        return False
    if topic == EVENTS:
        return topic_of(noun) == EVENTS and noun not in words("unstaged")
    if topic in (PEOPLE, topic_of(noun)) or not noun:
        return True
    by_sense = topics.of_noun(noun)
    is_work = topic == WORKS and not (by_sense or naming.is_headed(names))
    return is_work or (
        by_sense in (topic, None) and noun == title.noun and _agrees(topic, names, title)
    )


def _agrees(topic: str | None, names: naming.Naming, title: titles.Title) -> bool:
    """Whether the title's noun is of the topic by its sense, or is the heading's noun too."""
    return topics.of_noun(title.noun) == topic or naming.called(names) == title.noun


def _is_past(columns: Sequence[Column], title: titles.Title, dated: str) -> bool:
    """Whether the rows are dated, something shows that they are over, and nothing looks ahead.

    It is shown too where each row opens with its date and is a happening, whose noun is `dated`.
    """
    said = {*title.words, *(word for each in columns for word in each.name.split())}
    is_over = not words("aftermaths").isdisjoint({*title.words, *(each.name for each in columns)})
    is_dated = any(e.name in words("moments") and contents.time_kinds(e) for e in columns)
    is_dated = is_dated or bool(leads.moment_of(columns, dated))
    is_logged = row_nouns.HAPPENING in row_nouns.sorts_of(dated)
    return (is_logged or (is_dated and is_over)) and words("prospects").isdisjoint(said)


def _is_binary(column: Column) -> bool:
    """Whether pronouns can say every value."""
    known = spellings(column, [each for listed in GENDERS.values() for each in listed])
    return len(known) == len({text.lower() for text in column.texts})
