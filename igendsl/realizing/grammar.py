"""A domain's productions in one Rete network, compiled tag by tag as records first need them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from threading import Lock

from igendsl.engine.network import Network
from igendsl.knowledge.conditions import Conditions, Test
from igendsl.language.program import PHRASAL, Entry, Program
from igendsl.language.syntax import ANY, Ban, Category, Step, Together, key, walk
from igendsl.realizing.productions import ATTRIBUTE, Compiled, compile_production
from igendsl.realizing.terms import Vocabulary

_MAX_DEPTH = 16
_LAST = 1 << 62


@dataclass(frozen=True, slots=True)
class Section:
    """The productions filed under one tag, and the tests that their conditions need."""

    productions: tuple[Compiled, ...]
    tags: frozenset[str]
    categories: frozenset[str]
    tag_tests: dict[str, dict[str, Test]]
    entity_tests: dict[str, tuple[str, Test]]


class Grammar:
    def __init__(self, program: Program, conditions: Conditions) -> None:
        self.vocabulary = Vocabulary()
        self.network = Network()
        self.banned = [self.vocabulary.words(ban.phrase) for ban in program.all(Ban)]
        self.together = [[key(tag.name) for tag in each.tags] for each in program.all(Together)]
        self._entries = program.productions
        self._conditions = conditions
        self._sections: dict[str, Section] = {}
        self._lock = Lock()
        phrasal = self._entries.get(PHRASAL, ())
        self._silent = _silent(phrasal)
        self.depths = _depths(phrasal, self._silent)

    def sections(self, tags: Iterable[str]) -> list[Section]:
        """All that an input with these tags can use, with their rules in the network."""
        return [
            self._sections.get(tag) or self._load(tag)
            for tag in dict.fromkeys((PHRASAL, *tags))
            if tag in self._entries
        ]

    def everything(self) -> list[Section]:
        return self.sections(self._entries)

    def _load(self, tag: str) -> Section:
        with self._lock:
            if tag not in self._sections:
                section = self._section(self._entries[tag])
                self.network.extend(each.rule for each in section.productions)
                self._sections[tag] = section
            return self._sections[tag]

    def _section(self, entries: Sequence[Entry]) -> Section:
        compiled = tuple(compile_production(e, self.vocabulary, self._silent) for e in entries)
        _rank_fallbacks(compiled)
        tag_tests: dict[str, dict[str, Test]] = {}
        entity_tests = {}
        for guard in {g.symbol: g for each in compiled for g in each.guards}.values():
            test = self._conditions.test(guard.condition, {guard.variable or ATTRIBUTE})
            if guard.tag:
                tag_tests.setdefault(guard.tag, {})[guard.symbol] = test
            else:
                entity_tests[guard.symbol] = guard.variable, test
        tags = frozenset(name for each in compiled for name, _ in each.tags)
        categories = frozenset(child.name for each in compiled for child in each.children)
        return Section(compiled, tags, categories, tag_tests, entity_tests)


def _rank_fallbacks(productions: Sequence[Compiled]) -> None:
    """A `$*` production ranks below all others.

    Those that test the attribute's name come first, in order; those with no subject come last.
    """

    def standing(each: Compiled) -> int:
        tests = (node for guard in each.guards for node in walk(guard.condition))
        if any(isinstance(node, Step) and node.name == ATTRIBUTE for node in tests):
            return each.number - _LAST
        return 0 if each.head else 1

    fallbacks = [each for each in productions if any(name == ANY for name, _ in each.tags)]
    ranks = sorted(set(map(standing, fallbacks)))
    for each in fallbacks:
        each.priority -= 1 + ranks.index(standing(each))


def _children(entry: Entry) -> list[str]:
    return [item.name for item in entry.production.items if isinstance(item, Category)]


def _silent(phrasal: Sequence[Entry]) -> frozenset[str]:
    """The categories that can be made without consuming a tag."""
    silent: set[str] = set()
    while True:
        found = {e.production.head.name for e in phrasal if silent.issuperset(_children(e))}
        if found == silent:
            return frozenset(silent)
        silent = found


def _depths(phrasal: Sequence[Entry], silent: frozenset[str]) -> dict[str, int]:
    """How far above the input rules each category stands, by the rules that only wrap one phrase.

    Breadth-first search finishes a category before those that are made from it.
    """
    links: set[tuple[str, str]] = set()
    for entry in phrasal:
        head, children = entry.production.head.name, _children(entry)
        if sum(child not in silent for child in children) <= 1:
            links.update((child, head) for child in children if child != head)
    depths: dict[str, int] = {}
    for _ in range(_MAX_DEPTH):
        before = dict(depths)
        for child, head in links:
            depths[head] = max(depths.get(head, 0), before.get(child, 0) + 1)
        if depths == before:
            break
    return depths
