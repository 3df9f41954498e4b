"""What each row is about: its topic, its name, its pronoun and its tense."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from igendsl import packs
from igendsl.drafting import libraries, withholding
from igendsl.drafting.columns import Column, open_domain, spellings
from igendsl.drafting.libraries import EVENTS, PEOPLE, PRODUCTS, TOPICS
from igendsl.knowledge.values import Ambiguous, moment_of
from igendsl.language import syntax as s
from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import words
from igendsl.text.identifiers import attribute_words

X = "x"
_FIRST = ("first name", "given name", "forename", "first", "fname")
_LAST = ("last name", "family name", "surname", "last", "lname")
_GENDERS = {"feminine": ("female", "f", "woman", "w"), "masculine": ("male", "m", "man")}
_ENDS = ("died", "death date", "date of death", "death year", "year of death")
_OUTCOMES = ("attendance", "result", "score", "winner")
_TIMES = ("date", "year", "month", "day", "start date", "event date", "time", "timestamp")
_NO_NAMES = ("category", "comment", "description", "notes", "status", "subject", "summary", "type")
_FULL_NAME = re.compile(r"[^\s,]+( [^\s,]+)? [^\W\d][^\s,.]{2,}(?<!III)")
_NOUN_WEIGHT, _LEAST_SIGNS, _LONGEST_NAME = 4, 2, 12


@dataclass(frozen=True, slots=True)
class Subject:
    """The rows are called by their `naming` columns, or else as `the noun`, or else not at all.

    `gender` chooses a pronoun. `moment` tells apart rows that share a name or have none.
    """

    topic: str | None
    naming: tuple[Column, ...]
    noun: str
    gender: Column | None
    moment: Column | None
    statements: tuple[s.Statement, ...] = ()

    @property
    def columns(self) -> tuple[Column, ...]:
        """Those that need no wording of their own."""
        return (*self.naming, *filter(None, [self.gender]))

    @property
    def is_private(self) -> bool:
        return self.topic in (PEOPLE, None) or not self.naming

    @property
    def is_named(self) -> bool:
        return bool(self.naming or self.noun)


def subject_of(columns: Sequence[Column], title: str, topic: str | None = None) -> Subject:
    """`title` has words for the whole table, such as its file's name."""
    own = [each for each in columns if not each.is_nested and each.cells]
    usable = [each for each in own if _may_name(each)]
    noun = _noun_of_id(own) or _noun_in(title)
    is_measured = any(s.key(each.way[-1]) == noun and each.numbers for each in own)
    noun = "" if is_measured else noun
    naming = _naming(usable, noun, bool(_noun_of_id(own) or _topic_of(noun)))
    called = _noun_in(naming[0].name, plural=False) if len(naming) == 1 else ""
    topic = topic or _topic([called, noun], own, naming)
    genders = (each for each in own if each.name in ("gender", "sex") and _is_binary(each))
    gender = next(genders, None) if topic == PEOPLE else None
    times = (each for each in own if each.name in _TIMES and not each.kinds() & {"text", "number"})
    is_repeated = len(naming) == 1 and len(naming[0].texts) <= naming[0].rows / 2
    is_series = is_repeated or not (naming or _noun_of_id(own) or topic == PEOPLE)
    moment = next(times, None) if is_series and topic != EVENTS else None
    subject = Subject(topic, naming, "" if naming else noun, gender, moment)
    return replace(subject, statements=(*_names(subject), *_features(subject, own, called or noun)))


def _may_name(column: Column) -> bool:
    is_short = all(len(text.split()) <= _LONGEST_NAME for text in column.texts)
    is_text = column.share(lambda text: open_domain().conditions.kind(text) == "text") > 0.7
    is_single = all(len(cell) == 1 for cell in column.cells)
    is_safe = not withholding.reason(column, is_private=False)
    return is_short and is_text and is_single and is_safe and not column.is_flag


def _noun_in(text: str, plural: bool = True) -> str:
    """The last word that is a plural noun or a topic's noun, in the singular."""
    pack = packs.load()
    for word in reversed(attribute_words(text).lower().replace("-", " ").split()):
        lemma = nouns.singular(word, pack)
        is_noun = lemma is not None if plural else nouns.is_noun(word, pack)
        if (is_noun or _topic_of(word)) and (lemma or word) not in words("table_words"):
            return "person" if word == "people" else lemma or word
    return ""


def _noun_of_id(columns: Sequence[Column]) -> str:
    """`order` for a table whose first column is `order_id`."""
    *thing, last = columns[0].name.split() if columns else [""]
    is_id = last in ("id", "number", "no") and columns[0].is_unique and bool(thing)
    return _noun_in(thing[-1], plural=False) if is_id else ""


def _naming(columns: Sequence[Column], noun: str, is_sure: bool) -> tuple[Column, ...]:
    """`is_sure` that the rows are each a `noun`, a column for another kind of thing is no name."""
    by_name = {each.name: each for each in reversed(columns)}

    def among(*names: str) -> list[Column]:
        return [by_name[each] for each in names if each in by_name][:1]

    if whole := among("name", "full name", f"{noun} name", f"{noun} title", "common name"):
        return (*whole, *among("surname"))
    if len(parts := among(*_FIRST) + among(*_LAST)) == 2:
        return tuple(parts)
    if parts := among("title", noun):
        return tuple(parts)
    if len(parts := among("make", "brand", "manufacturer") + among("model", "model name")) == 2:
        return tuple(parts)
    for column in columns[:2]:
        thing = column.name.removesuffix(" name").removesuffix(" title")
        is_another = _topic_of(thing.rpartition(" ")[2]) not in (None, _topic_of(noun))
        is_quality = thing in _NO_NAMES or (_is_sign(thing) and not _topic_of(thing))
        is_apart = (is_sure or (bool(noun) and thing in words("place_attributes"))) and is_another
        if is_quality or (is_apart and not _is_first(column)):
            continue
        is_titled = (
            thing != column.name
            or thing in ("symbol", "ticker", "station")
            or _topic_of(thing) is not None
        )
        is_capitalised = column.share(lambda text: text != text.lower()) > 0.7
        is_leading = _is_first(column) or (column is columns[0] and is_capitalised)
        is_distinct = column.is_unique and (is_titled or is_leading)
        if is_distinct or (is_titled and _is_first(column) and not (is_sure and is_another)):
            return (column,)
    return ()


def _is_sign(name: str) -> bool:
    signs = (libraries.values(libraries.of_topic(each), "signs") for each in TOPICS)
    return name not in ("address", "ticker") and any(name in each for each in signs)


def _is_first(column: Column) -> bool:
    return column.cells[0][0].index == 0


def _topic_of(noun: str) -> str | None:
    listed = (t for t in TOPICS if noun in libraries.values(libraries.of_topic(t), "nouns"))
    return next(listed, PEOPLE if noun in words("person") else None)


def _topic(
    called: Sequence[str], columns: Sequence[Column], naming: Sequence[Column]
) -> str | None:
    names = {each.name for each in columns if each not in naming or len(naming) > 1}
    scores = {t: len(names & libraries.values(libraries.of_topic(t), "signs")) for t in TOPICS}
    noun = next(filter(None, called), "")
    if topic := _topic_of(noun):
        scores[topic] += _NOUN_WEIGHT
    elif noun and not naming:
        return None
    elif nouns.is_of(noun, ("organism",), packs.load()) or names & {"breed", "species"}:
        scores[PEOPLE] = scores[PRODUCTS] = 0
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= _LEAST_SIGNS else None


def _is_binary(column: Column) -> bool:
    """Whether pronouns can say every value."""
    known = spellings(column, [each for listed in _GENDERS.values() for each in listed])
    return len(known) == len({text.lower() for text in column.texts})


def _names(subject: Subject) -> Iterator[s.Statement]:
    naming = subject.naming
    if not naming:
        the_noun = s.Words(f"the {subject.noun or 'entry'}")
        yield s.Naming(X, (the_noun,), comment="guess: no column holds a name")
        return
    if len(naming) > 1 or naming[0].selected != ("name",):
        yield s.Naming(X, tuple(each.of(X) for each in naming), comment="guess")
    for each in naming if len(naming) > 1 else ():
        yield s.Naming(X, (each.of(X),))
    if subject.topic == PEOPLE and naming[-1].name in _LAST:
        yield s.Naming(X, (naming[-1].of(X),), short=True, comment="guess")
    elif subject.topic == PEOPLE and naming[0].share(_FULL_NAME.fullmatch) >= 0.5:
        name, last = naming[0].of(X), (s.Filter("last_word"),)
        is_plain = s.Not(s.Like(name, ("*,*", "*.", "*)", "* II", "* III", "* IV", "* Jr", "* Sr")))
        yield s.Naming(X, (name,), is_plain, short=True, filters=last, comment="guess")


def _features(subject: Subject, columns: Sequence[Column], noun: str) -> Iterator[s.Statement]:
    def features(name: str, condition: s.Condition | None = None) -> s.Features:
        return s.Features(X, (s.Name(name),), condition, comment="guess")

    for name, listed in _GENDERS.items():
        if subject.gender:
            held = spellings(subject.gender, listed) or listed[:1]
            yield features(name, s.Member(subject.gender.of(X), tuple(map(s.Constant, held))))
    is_thing = subject.topic is not None or bool(noun) or not _has_personal_names(subject)
    if subject.topic != PEOPLE and is_thing:
        is_nested = any(len(each.selected) > len(each.path) for each in columns)
        plain = (c for c in columns if c.selected == c.path and c.name != "name")
        telling = next((c for c in plain if not withholding.reason(c, True)), None)
        yield features("neuter", s.Exists(telling.of(X)) if is_nested and telling else None)
    for each in columns:
        if each.name in _ENDS and subject.topic == PEOPLE:
            yield features("past", s.Exists(each.of(X)))
    dated = subject.moment or next((each for each in columns if each.name in _TIMES), None)
    is_over = subject.topic == EVENTS and any(each.name in _OUTCOMES for each in columns)
    if is_over or (dated and (subject.moment or subject.topic == EVENTS) and _is_past(dated)):
        yield features("past")


def _has_personal_names(subject: Subject) -> bool:
    """Whether the names could be people's, for whom `it` would be wrong."""
    pack = packs.load()

    def could_be(text: str) -> bool:
        return text.istitle() and not nouns.is_common(text.split()[0], pack)

    return bool(subject.naming) and subject.naming[0].share(could_be) > 0.5


def _is_past(column: Column) -> bool:
    try:
        moments = [moment_of(cell[0], open_domain().settings) for cell in column.cells]
    except Ambiguous:
        return False
    years = [each.date.year if each and each.date else None for each in moments]
    return all(year is not None and year < datetime.date.today().year for year in years)
