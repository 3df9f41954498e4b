"""The English pack's topic libraries: `$*` productions, and lists of words."""

from __future__ import annotations

from functools import cache

from igendsl.language import syntax as s
from igendsl.language.parser import parse_strictly
from igendsl.packs.en.values import vocabulary
from igendsl.packs.folders import BUILT_IN

TOPICS = (
    *("people", "places", "organisations", "products", "works", "animals"),
    *("events", "tasks", "records"),
)
PEOPLE, PLACES, ORGANISATIONS, PRODUCTS, WORKS, ANIMALS, EVENTS, TASKS, RECORDS = TOPICS
HAPPENINGS = (EVENTS, TASKS, RECORDS)

ANSWERS, DEEDS, THINGS, ATTRIBUTES, ANY, SHAPES = (
    *("answers", "deeds", "things", "attributes", "any", "shapes"),
)
"""The libraries that belong to no one topic. `attributes` is also a part of the fallback."""

_FOLDER = BUILT_IN / "en" / "topics"


@cache
def productions(name: str) -> tuple[s.Production, ...]:
    """A library's productions, with each named set written out."""

    def written_out(node: s.Node) -> s.Node:
        if isinstance(node, s.Like) and node.named is not None:
            return s.Like(node.operand, tuple(sorted(words(node.named.text))))
        if isinstance(node, s.Member) and node.named is not None:
            return s.Member(node.operand, tuple(map(s.Constant, sorted(words(node.named.text)))))
        return node

    path = (_FOLDER.parent if name == ATTRIBUTES else _FOLDER) / f"{name}.igen"
    lines = parse_strictly(path.read_text("utf-8"), path.name)
    return tuple(s.rewritten(e, written_out) for e in lines if isinstance(e, s.Production))


def words(name: str) -> frozenset[str]:
    """The members of a class in the libraries' `words.toml`."""
    return vocabulary.words(name, _FOLDER / "words.toml")


def listing(table: str, word: str) -> tuple[str, ...]:
    """The keys under which a table of that file lists the word."""
    return vocabulary.table(table, _FOLDER / "words.toml").get(word, ())


def topic_of(noun: str) -> str | None:
    """The topic of rows that are called by a noun in the singular."""
    is_person = noun in vocabulary.words("person")
    return next(iter(listing("nouns", noun)), PEOPLE if is_person else None)
