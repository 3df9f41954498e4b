"""The form of each of a column's values: a name, a quality, a participle, a thing or a clause."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache

from igendsl import packs
from igendsl.drafting import casing, contents
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import TASKS, WORKS, topic_of, words
from igendsl.packs.en.values import kinds, nouns
from igendsl.packs.en.values import vocabulary as general
from igendsl.packs.en.values.headings import cells, senses, vocabulary

COUNTED = (senses.CREATURE, senses.DOCUMENT, senses.OBJECT, senses.OCCASION, senses.ROLE)
_JOINT = re.compile("[,/&+]| and ")


class Form(Enum):
    NAME = auto()  # Mill Lane, B4
    QUALITY = auto()  # sandy
    DONE = auto()  # installed
    DOING = auto()  # bending
    ONE = auto()  # burst pipe
    ONE_OR_MUCH = auto()  # neglect
    MUCH = auto()  # fog, mince pies
    CLAUSE = auto()  # needs response, under review


def form_of(text: str, column: Column, is_lowered: bool) -> Form:
    """Where the column is not `is_lowered`, only small letters show that a value is no name."""
    pack, is_open = packs.load(), casing.asks_for_a_thing(column)
    text = text.replace("_", " ") if contents.is_symbolic(column) else text
    low, others = text.lower(), text.split()[1:]
    if is_standing(column) or (is_open and text in general.words("proper adjective")):
        return Form.QUALITY
    is_titled = topic_of(column.head) in (TASKS, WORKS) and not is_open and bool(others[1:])
    is_befallen = column.is_kind and low in words("treatments") | words("settlings")
    if low in words("misread") or is_befallen or (is_titled and casing.is_in_sentence_case(text)):
        return Form.CLAUSE
    if not others and _is_order(low, column):
        return Form.CLAUSE
    if low.endswith("ed") and not others and casing.is_done(low):
        return _done_form(low, column)
    if others and column.head in words("kinds"):
        return Form.NAME
    is_told = column.head in words("happenings") and sum(map(str.islower, others)) > 1
    is_running = (
        (text.islower() and not contents.has_identifiers(column))
        or casing.is_in_sentence_case(text)
        or is_told
    )
    is_running = text[0].isalpha() and (is_running or (is_lowered and opens_plainly(text)))
    if is_running and _is_clause(low, column):
        return Form.CLAUSE
    if is_running and opens_plainly(text):
        return _phrase_form(low, column)
    is_described = (
        " " in text and cells.is_description(text, pack) and casing.head_sense(text) in COUNTED
    )
    is_model = column.head in words("modelled") and bool(others) and column.head not in low
    is_model = is_model and not (others[-1].isdigit() and len(others[-1]) == 1)  # one of a fleet
    return Form.ONE if is_model or (is_open and is_described) else Form.NAME


def _done_form(low: str, column: Column) -> Form:
    """That of words that end in a participle: `unsettled`, `installed`, `lettering faded`."""
    head, (*before, last) = column.head, low.split()
    if any(map(_is_only_noun, before)):
        return Form.DONE if head in words("aspects") else Form.CLAUSE
    is_befallen = last in words("treatments") | words("settlings") or head in words("processes")
    return Form.QUALITY if _has_qualities(column) and not is_befallen else Form.DONE


@lru_cache(maxsize=512)
def _has_qualities(column: Column) -> bool:
    return column.sense == senses.SORT and column.share(casing.is_quality) > 0.5


def _phrase_form(low: str, column: Column) -> Form:
    """That of ordinary words that are no clause."""
    pack, is_open = packs.load(), casing.asks_for_a_thing(column)
    *before, last = core = nouns.parse(low, pack).core
    phrase, is_counted = " ".join(core), casing.head_sense(last) in COUNTED
    is_stuff = nouns.is_of(last, ("substance", "food"), pack)
    is_noun = bool(before) and nouns.is_noun(last, pack) and last not in words("treatments")
    if casing.is_done(last) and not (is_stuff or is_noun):
        return _done_form(phrase, column)
    is_quality = not before or (before[1:] == ["and"] and nouns.is_adjective(before[0], pack))
    is_quality = is_quality and not cells.is_one_thing(last, pack)
    if (is_quality and nouns.is_adjective(last, pack)) or kinds.is_adjective(last, pack):
        return Form.MUCH if is_stuff or any(map(_is_only_noun, before)) else Form.QUALITY
    if not before and nouns.is_gerund_of_verb(last, pack) and not senses.is_in(last, "countable"):
        return Form.DOING
    is_stuff = cells.is_bare(phrase, pack) and not (is_open and cells.is_one_thing(phrase, pack))
    is_joined = bool(_JOINT.search(low)) or core[0] in cells.UNARTICLED
    if is_stuff or is_joined or not senses.is_one(phrase, pack):
        return Form.MUCH
    is_channel = column.head in words("channels") and casing.head_sense(last) == senses.OBJECT
    if is_channel and not before:
        return Form.ONE_OR_MUCH
    is_sure = is_counted or bool(before) or not nouns.may_be_uncounted(last, pack)
    return Form.ONE if is_sure or cells.is_one_thing(phrase, pack) else Form.ONE_OR_MUCH


def _is_only_noun(word: str) -> bool:
    return nouns.is_noun(word, packs.load()) and not nouns.is_adjective(word, packs.load())


def _is_order(word: str, column: Column) -> bool:
    """Whether a word is a verb, under a heading that may ask what to do: `accept`."""
    is_asked = column.head in words("happenings") - words("aspects")
    return is_asked and senses.is_in(word, "mostly_verb")


def _is_clause(low: str, column: Column) -> bool:
    """Whether a value is neither a thing nor a quality: `tiles missing`, `on hold`.

    `Salted butter` is a thing, except under a heading that may ask what happened.
    """
    pack, (first, *others) = packs.load(), low.split()
    is_told = column.head in words("happenings")
    closed = pack.word_class("function_words") - pack.word_class("determiners")
    if first in closed:
        return True
    if not others:
        return False
    is_verb = nouns.has_part(first, "verb", pack)
    if nouns.is_gerund_of_verb(first, pack) and others[0] in pack.word_class("determiners"):
        return True
    is_governing = others[0] in pack.word_class("determiners") or others[0].isdigit()
    is_governing = is_governing or (casing.is_done(first) and others[0] in closed - {"and", "or"})
    is_finite = is_verb and first.endswith("s") and vocabulary.base(first, pack) != first
    if is_finite and others[0] not in closed and column.head in words("happenings"):
        return True
    if (is_verb and is_governing and bool(others[1:])) or first in words("governing"):
        return True
    last = others[-1]
    if is_told:
        is_order = is_verb and not (nouns.is_adjective(first, pack) or first.endswith(("ing", "s")))
        is_order = is_order and (bool(others[1:]) or casing.head_sense(last) != senses.OCCASION)
        return is_order or casing.has_verb(low) or last in words("stocks")
    is_phrase = any(map(casing.is_done, (first, last))) or first in vocabulary.words("unchanging")
    is_phrase = is_phrase or (nouns.is_noun(first, pack) and nouns.is_noun(last, pack))
    is_short = len(others) == 1 and last not in pack.word_class("function_words")
    return casing.has_verb(low) and not (casing.has_materials(column) or (is_phrase and is_short))


def opens_plainly(text: str) -> bool:
    """Whether it is ordinary words up to its head noun, whatever follows: `Gift from Dad`."""
    core = nouns.parse(text, packs.load()).core
    return bool(core) and casing.is_plain(" ".join(core))


@lru_cache(maxsize=512)
def is_standing(column: Column) -> bool:
    """Whether its values are the names of steps, verdicts or sorts of party, in any form."""
    is_worded = contents.is_ordinary(column) or contents.is_symbolic(column)
    is_named = contents.is_code(column) or contents.repeats_heading(column)
    if column.sense == senses.ROLE and column.head not in words("name_takers"):
        return casing.share(column, "plain_words") == 1 and not _has_parties(column)
    return column.head in words("standings") and is_worded and not is_named


def _has_parties(column: Column) -> bool:
    """Whether some value names someone, or every value says what someone is: `Local farmer`."""
    is_described = column.share(lambda t: " " in t and casing.head_sense(t) == senses.ROLE) == 1
    return is_described or column.share(contents.is_personal_name) > 0
