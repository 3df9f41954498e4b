"""What a heading's nouns and verbs mean: the classes of `own_senses.toml`, or else WordNet's.

Only `draft` and the domains that it writes ask, so nothing else reads the classes.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values import vocabulary as general
from igendsl.packs.en.values.headings import vocabulary
from igendsl.packs.pack import Pack

SENSES = Path(__file__).with_name("senses.toml")
_OWN = Path(__file__).with_name("own_senses.toml")

NOUN_SENSES = (
    *("role", "creature", "object", "stuff", "site", "document"),
    *("occasion", "measure", "sort", "notion"),
)
"""A noun has one of these. A `sort` has categories as its values, and a `notion` is any other."""
ROLE, CREATURE, OBJECT, STUFF, SITE, DOCUMENT, OCCASION, MEASURE, SORT, NOTION = NOUN_SENSES

VERB_SENSES = TRANSITIVE, INTRANSITIVE, LABILE = ("transitive", "intransitive", "labile")
"""A thing `was inspected`, or it `hatched`; with a labile verb it `opened` or `was opened`."""

_MASS_ENDINGS = ("ness", "ity", "ance", "ence", "ware", "ism", "ology", "ics", "age")
_MEASURE_ENDINGS = ("ness", "ity", "ancy", "ency")


def is_in(word: str, name: str) -> bool:
    """Whether a word in its dictionary form is of a class, by either file."""
    return word in general.words(name, _OWN) or word in general.words(name, SENSES)


def _sense(word: str, senses: tuple[str, ...]) -> str:
    found = (each for file in (_OWN, SENSES) for each in senses if word in _only(each, file))
    return next(found, "")


@cache
def _only(name: str, file: Path) -> frozenset[str]:
    return general.words(f"{name}_sense", file)


def lemma(word: str, pack: Pack) -> str:
    """The singular of a noun, in lower case."""
    low = word.lower()
    return vocabulary.singular(low, pack) or low


def of_noun(word: str, pack: Pack) -> str:
    """One of `NOUN_SENSES`, for a noun in any case and number; nothing for any other word."""
    whole = lemma(word, pack)
    if found := _sense(whole, NOUN_SENSES):
        return found
    if nouns.is_of(whole, ("person",), pack) or vocabulary.is_doer(whole, pack):
        return ROLE
    if nouns.is_of(whole, ("substance", "food"), pack):
        return STUFF
    if nouns.is_of(whole, ("organism",), pack):
        return CREATURE
    if whole.endswith(_MEASURE_ENDINGS):
        return MEASURE
    return NOTION if vocabulary.is_noun(whole, pack) else ""


def of_verb(word: str, pack: Pack) -> str:
    """One of `VERB_SENSES`, for a verb in any form."""
    return _sense(vocabulary.base(word, pack), VERB_SENSES) or TRANSITIVE


def is_doubtful(word: str, pack: Pack) -> bool:
    """Whether nothing shows if an abstract noun is counted: `a revision`, but `aftercare`."""
    is_listed = is_in(word, "countable") or is_in(word, "uncountable")
    is_abstract = of_noun(word, pack) in (OCCASION, NOTION, SORT, MEASURE)
    is_open = nouns.may_be_uncounted(word, pack) and not word.endswith("ing")
    return is_abstract and is_open and not is_listed


def is_one(phrase: str, pack: Pack) -> bool:
    """Whether a noun phrase is a single countable thing, which needs an article."""
    written = nouns.parse(phrase, pack).head
    head = written.lower()
    if phrase.partition(" ")[0].lower() in pack.word_class("determiners"):
        return False
    if is_in(head, "countable") or is_in(head, "uncountable"):
        return is_in(head, "countable")
    if is_in(head, "modified"):
        return of_noun(head, pack) != STUFF and not head.endswith("ing")
    if vocabulary.is_plural(written, pack) or not vocabulary.is_noun(head, pack):
        return False
    if nouns.is_counted(head, pack, is_described=True):
        return True
    if nouns.has_part(head, "noun", pack) and not nouns.may_be_uncounted(head, pack):
        return not nouns.is_gerund_of_verb(head, pack)
    is_mass = head.endswith(_MASS_ENDINGS) or nouns.is_gerund_of_verb(head, pack)
    is_mass = is_mass or nouns.is_of(head, ("discipline", "illness"), pack)
    return written.islower() and not is_mass and of_noun(head, pack) != STUFF
