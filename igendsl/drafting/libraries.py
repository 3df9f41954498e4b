"""The English pack's topic libraries: `$*` productions, and lists of words."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from pathlib import Path

from igendsl.language import syntax as s
from igendsl.language.parser import parse_strictly
from igendsl.packs.en.values import vocabulary
from igendsl.packs.folders import BUILT_IN

TOPICS = ("people", "places", "organisations", "products", "works", "animals", "events")
PEOPLE, PLACES, ORGANISATIONS, PRODUCTS, WORKS, ANIMALS, EVENTS = TOPICS

TASKS, RECORDS = "tasks", "records"
"""Topics that have no library, since such a row holds facts of other things too."""

HAPPENINGS = (EVENTS, TASKS, RECORDS)

ANSWERS, THINGS, ATTRIBUTES, SHAPES, JOINS = "answers", "things", "attributes", "shapes", "joins"
"""The libraries that belong to no one topic. `attributes` is also a part of the fallback."""

NP, VP, HAS, CLAUSE, SENTENCE, ALSO, THERE = "NP", "VP", "HAS", "CLAUSE", "S", "ALSO", "THERE"
"""The categories of a column's phrase. `THERE` follows "there is", and `ALSO` another `THERE`."""

_FOLDER = BUILT_IN / "en" / "topics"
_PARTS = {
    SHAPES: ("remarks", "verbs", "places", "dates", "counts", "amounts", "words"),
    ANSWERS: ("verbs", "clauses", "states", "nouns"),
}
"""The files of each library that is a folder, in the order in which they are tried."""

VALUE = s.Slot(s.ANY, (s.Name("x"),))


def paths(name: str) -> list[Path]:
    if name in _PARTS:
        return [_FOLDER / name / f"{each}.igen" for each in _PARTS[name]]
    return [(_FOLDER.parent if name == ATTRIBUTES else _FOLDER) / f"{name}.igen"]


@cache
def productions(name: str) -> tuple[s.Production, ...]:
    """A library's productions, with each named set written out."""

    def written_out(node: s.Node) -> s.Node:
        if isinstance(node, s.Like) and node.named is not None:
            return s.Like(node.operand, tuple(sorted(words(node.named.text))))
        if isinstance(node, s.Member) and node.named is not None:
            return s.Member(node.operand, tuple(map(s.Constant, sorted(words(node.named.text)))))
        return node

    lines = (e for path in paths(name) for e in parse_strictly(path.read_text("utf-8"), path.name))
    found = tuple(s.rewritten(e, written_out) for e in lines if isinstance(e, s.Production))
    if name == ANSWERS:
        return tuple(_answered(each, answer) for each in found for answer in (True, False))
    return found


def is_answer(answer: bool) -> s.Compare:
    return s.Compare(VALUE, "=", s.Constant(str(answer).lower(), "flag"))


def _answered(production: s.Production, answer: bool) -> s.Production:
    """The production for one answer, with each bracket replaced by that answer's branch."""
    test = is_answer(answer)
    items: list[s.Item] = []
    for item in production.items:
        branches = item.branches if isinstance(item, s.Bracket) else [s.Branch((item,))]
        items += next((each.items for each in branches if each.condition in (test, None)), ())
    tests = (*s.conjuncts(production.condition), s.IsA(VALUE, s.Name("flag")), test)
    return replace(production, items=tuple(items), condition=s.And(tests))


@cache
def words(name: str) -> frozenset[str]:
    """The members of a class in the libraries' `words.toml` or `sets.toml`."""
    return vocabulary.words(name, _FOLDER / "words.toml") | vocabulary.words(
        name, _FOLDER / "sets.toml"
    )


def listing(table: str, word: str) -> tuple[str, ...]:
    """The keys under which a table of that file lists the word."""
    return vocabulary.table(table, _FOLDER / "words.toml").get(word, ())


def topic_of(noun: str) -> str | None:
    """The topic of rows that are called by a noun in the singular."""
    is_person = noun in vocabulary.words("person")
    return next(iter(listing("nouns", noun)), PEOPLE if is_person else None)
