"""The statements that refer to a row: its name, its pronoun, its number and its tense."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from igendsl import packs
from igendsl.drafting import casing, contents, libraries, row_nouns, withholding
from igendsl.drafting.columns import Column, spellings
from igendsl.drafting.libraries import ANIMALS, EVENTS, ORGANISATIONS, PEOPLE, PRODUCTS, TASKS
from igendsl.drafting.naming import LAST_NAMES, called, is_headed
from igendsl.drafting.subjects import GENDERS, Subject, X
from igendsl.language import syntax as s
from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.headings import cells, senses, vocabulary
from igendsl.packs.en.values.names import takes_the

_SIZE = re.compile(r"( \S*\d\S*( \w{1,4})?| [SML]| XL)+$")
_CODED = re.compile(r"[_.:#\d]|[A-Z]{2}-|[a-z][A-Z]|-.*-")
"""A word with any of these is a code, whatever it ends in: `AP-Sales`, `db_users`."""

_CALL_LETTERS = re.compile(" (AM|FM|TV)$")
_NUMBERED = re.compile(r"^\w+ [A-Z]?\d{1,3}$")
_COUPLES = tuple(f"{a}{joint}*" for a in ("Mr ", "Mr. ", "Mrs ", "Dr ") for joint in ("& ", "and "))
_COUPLE = re.compile(r"(Mr\.?|Mrs|Dr) (&|and) ")
_MOST_PLURALS, _GENERIC_SHARE = 40, 0.4


def statements_of(subject: Subject, columns: Sequence[Column]) -> list[s.Statement]:
    own = [each for each in columns if not each.is_nested and each.cells]
    names = [*_names(subject), *_stand_in(subject, columns), *_description(subject, own)]
    return [*names, *_pronouns(subject, own), *_number(subject), *_tense(subject, own)]


def _names(subject: Subject) -> Iterator[s.Statement]:
    naming = subject.naming
    if not naming:
        yield s.Naming(X, (s.Words("the entry"),), comment="guess: no column surely holds a name")
        return
    first, paths = naming[0], tuple(each.of(X) for each in naming)
    if not subject.is_sure and is_headed(naming) and (first.numbers or contents.is_code(first)):
        heading = first.heading.name.removesuffix(" name").removesuffix(" number")
        yield s.Naming(X, (s.Words(heading), *paths), comment="guess")
        return
    if naming != subject.names:
        as_typed = (s.Filter("verbatim"),) * (len(naming) == 1 and _is_title(subject))
        yield s.Naming(X, paths, filters=as_typed, comment="guess")
        return
    is_numbered = contents.is_code(first) and subject.noun in libraries.words("numbered_things")
    is_numbered = is_numbered or (bool(called(naming)) and contents.is_numbering(first))
    is_numbered = is_numbered or (
        contents.is_code(first) and bool(libraries.listing("links", subject.noun))
    )
    if is_numbered and subject.noun not in ("model", "code"):
        yield s.Naming(X, (s.Words(subject.noun.capitalize()), *paths), comment="guess")
    elif (subject.is_sure or subject.definition) and _is_generic(subject):
        lowered = (s.Filter("continued"), s.Filter("the"))
        is_plain = s.IsA(paths[0], s.Name("plain_words"))
        yield s.Naming(X, paths, is_plain, filters=lowered, comment="guess")
        yield s.Naming(X, paths, filters=lowered[1:], comment="guess")
    elif _is_wordy(subject):
        yield s.Naming(X, paths, filters=(s.Filter("quoted"),), comment="guess")
    elif len(naming) == 1 and _is_lower_case(first):
        yield s.Naming(X, paths, filters=(s.Filter("capital"),), comment="guess")
    elif subject.topic in (PRODUCTS, None) and "model" in re.split("[ /]", naming[-1].name):
        yield s.Naming(X, (s.Words("the"), *paths), comment="guess")
    elif len(naming) == 1 and _is_title(subject):
        yield s.Naming(X, paths, filters=(s.Filter("verbatim"),), comment="guess")
    elif len(naming) > 1 or first.selected != ("name",):
        yield s.Naming(X, paths, comment="guess")
    for path in paths if len(naming) > 1 else ():
        yield s.Naming(X, (path,))
    if subject.topic == PEOPLE and naming[-1].name in LAST_NAMES:
        yield s.Naming(X, paths[-1:], short=True, comment="guess")
    elif subject.topic == PEOPLE and contents.has_full_names(first):
        yield s.Naming(X, paths[:1], short=True, filters=(s.Filter("surname"),), comment="guess")


def _is_title(subject: Subject) -> bool:
    """Whether a name that only looks like a body's would be given `the`: `Dust Choir`."""
    is_titled = subject.topic in (ANIMALS, PRODUCTS, TASKS, libraries.WORKS)
    noun = called(subject.naming)
    is_body = bool(row_nouns.sorts_of(noun) - {row_nouns.THING})
    is_titled = is_titled or (subject.topic is None and bool(noun) and not is_body)
    is_titled = is_titled or subject.naming[0].name.endswith("title")
    is_titled = is_titled or subject.naming[0].share(_CALL_LETTERS.search) > 0
    return is_titled and subject.naming[0].share(lambda text: takes_the(text, packs.load())) > 0


def _stand_in(subject: Subject, columns: Sequence[Column]) -> Iterator[s.Statement]:
    """What to call a row whose name is blank, if the table has one."""
    named = max((each.rows for each in subject.naming), default=0)
    has_gaps = 0 < named < subject.rows
    if has_gaps and not any(len(each.selected) > 1 for each in columns):
        if subject.naming[0].selected == ("name",):
            yield s.Naming(X, (subject.naming[0].of(X),))
        yield s.Naming(X, (s.Words("the entry"),), comment="guess: no name")


def _is_kit(subject: Subject) -> bool:
    """Whether the rows are things that tend to go by a common noun, as tools do."""
    is_listed = subject.noun in libraries.words("instances") and subject.topic in (PRODUCTS, None)
    return is_listed and len(subject.naming) == 1 and subject.noun not in ("dish", "product")


def _is_generic(subject: Subject) -> bool:
    """Whether the names are common nouns for objects, as `Circular saw` is, and so take `the`."""
    pack, (name, *others) = packs.load(), subject.naming
    if subject.topic == ANIMALS and name.name in libraries.words("kinds_of_life"):
        is_own = "species" not in subject.settings and name.share(_is_living) >= _GENERIC_SHARE
        return is_own or name.name in ("breed", "common name", "species")
    if (
        others
        or subject.topic not in (PRODUCTS, None)
        or subject.noun in libraries.words("trade_named")
        or senses.of_noun(subject.noun, pack) == senses.STUFF
        or name.name == "title"
    ):
        return False

    def is_object(text: str) -> bool:
        head = nouns.parse(text, pack).head.lower()
        is_single = senses.is_one(head, pack) or casing.is_in_sentence_case(text)
        return is_single and senses.of_noun(head, pack) == senses.OBJECT

    if _is_kit(subject):
        common = name.share(lambda t: cells.is_plain(t, pack) or cells.is_description(t, pack))
        return common >= _GENERIC_SHARE
    is_goods = subject.topic == PRODUCTS or name.share(casing.is_in_sentence_case) > 0
    return is_goods and name.share(is_object) >= _GENERIC_SHARE and not name.share(_NUMBERED.search)


def _is_living(name: str) -> bool:
    return nouns.is_of(name.split()[-1], ("organism", "food"), packs.load())


def _description(subject: Subject, columns: Sequence[Column]) -> Iterator[s.Statement]:
    """`the hotel`, to take turns with `it`, unless a column may say that a row is a pub."""
    has_kinds = any(each.is_kind for each in columns)
    is_known = subject.is_sure and libraries.topic_of(subject.noun) == subject.topic
    is_thing = subject.topic != PEOPLE and subject.gender is None
    is_thing = is_thing and subject.noun not in libraries.words("vague_nouns")
    if is_known and is_thing and not (has_kinds or any(_number(subject))):
        yield s.Naming(X, (s.Words(f"the {subject.noun}"),), short=True, comment="guess")


def _is_wordy(subject: Subject) -> bool:
    """Whether the names may be clauses, such as `Fix the login page`, and so need quotes."""
    name = subject.naming[0]
    is_running = contents.mostly(name, lambda text: any(map(str.islower, text.split()[1:])))
    is_task = subject.topic == TASKS and (is_running or subject.noun not in ("project", "campaign"))
    is_task = is_task or (subject.topic == libraries.RECORDS and is_running)
    is_task = is_task or (
        (subject.topic == EVENTS or name.name == "title")
        and name.share(casing.is_in_sentence_case) > 0
    )
    return is_task or (
        subject.topic not in (PEOPLE, PRODUCTS, ANIMALS) and contents.is_remark(name)
    )


def _is_lower_case(column: Column) -> bool:
    return column.share(lambda text: text.islower() and text.replace(" ", "").isalpha()) == 1


def _features(name: str, condition: s.Condition | None = None) -> s.Features:
    return s.Features(X, (s.Name(name),), condition, comment="guess")


def _pronouns(subject: Subject, columns: Sequence[Column]) -> Iterator[s.Statement]:
    for name, listed in GENDERS.items():
        if subject.gender:
            held = spellings(subject.gender, listed) or listed[:1]
            yield _features(name, s.Member(subject.gender.of(X), tuple(map(s.Constant, held))))
    if subject.topic == PEOPLE and subject.naming:
        yield _features("common")
    elif subject.topic or subject.noun or not _may_be_people(subject):
        is_nested = any(len(each.selected) > len(each.path) for each in columns)
        plain = (c for c in columns if c.selected == c.path and c.name != "name")
        telling = next((c for c in plain if not withholding.reason(c, True)), None)
        yield _features("neuter", s.Exists(telling.of(X)) if is_nested and telling else None)


def _may_be_people(subject: Subject) -> bool:
    """Whether the names could be people's, for whom `it` would be wrong."""
    pack = packs.load()

    def could_be(text: str) -> bool:
        return text.istitle() and not nouns.is_common(text.split()[0], pack)

    return bool(subject.naming) and subject.naming[0].share(could_be) > 0.5


def _number(subject: Subject) -> Iterator[s.Statement]:
    """Couples take plural verbs, as do goods, crops and teams with plural names."""
    if (
        len(subject.naming) != 1
        or not (subject.is_sure or subject.definition)
        or _is_wordy(subject)
    ):
        return
    (name,) = subject.naming
    if name.share(_COUPLE.match):
        yield _features("plural", s.Like(name.of(X), _COUPLES))
    plurals = (_plural_ending(text, subject) for text in name.texts)
    if endings := sorted({f"*{each}" for each in plurals if each and "*" not in each}):
        yield _features("plural", s.Like(name.of(X), tuple(endings[:_MOST_PLURALS])))


def _plural_ending(name: str, subject: Subject) -> str:
    """The name from its head noun on, if that is plural beyond doubt: `screws 40mm`."""
    pack, low = packs.load(), name.lower()
    core = nouns.parse(_SIZE.sub("", name).lower(), pack).core
    if not core or not core[-1].endswith("s") or not vocabulary.is_plural(core[-1], pack):
        return ""
    if _CODED.search(name.split()[len(core) - 1]):
        return ""
    is_team = subject.topic == ORGANISATIONS and subject.noun in ("club", "team")
    is_goods = subject.topic == PRODUCTS and subject.noun not in libraries.words("trade_named")
    is_crop = subject.topic == ANIMALS and subject.noun in ("crop", "flower", "herb", "plant")
    is_common = name.split()[len(core) - 1].islower()
    is_ordinary = subject.topic is None and len(core) > 1 and is_common
    is_noun = is_common or bool(vocabulary.singular(core[-1], pack))
    is_noun = is_noun and senses.of_noun(core[-1], pack) not in (senses.MEASURE, senses.OCCASION)
    is_noun = is_noun and core[-1] not in libraries.words("spans")
    is_plural = is_team or ((is_goods or is_crop or is_ordinary) and is_noun)
    return low[low.rindex(core[-1]) :] if is_plural else ""


def _tense(subject: Subject, columns: Sequence[Column]) -> Iterator[s.Statement]:
    for each in columns:
        if each.name in libraries.words("deaths") and subject.topic == PEOPLE:
            yield _features("past", s.Exists(each.of(X)))
    if subject.is_past:
        yield _features("past")
