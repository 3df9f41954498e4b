"""The flat, MAGIC-style planner, learned by comparing text with text (Duboue 2005, 5.5 and 6.3).

A planner is a tree whose leaves are attributes. It needs no matched texts: each planner's facts
are put into words, and the words are aligned with the text that a person wrote.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean

from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.syntax import Boundary, Parameter, Path, Predicate, Repeat, Statement
from igendsl.learning.structure.constraints import Constraints, learn_constraints, singly
from igendsl.learning.structure.predicates import SELF, Namer, call_of, words_of
from igendsl.learning.structure.samples import DataPath
from igendsl.learning.structure.schemata import Structure, schema_of
from igendsl.learning.structure.table import CHOOSERS
from igendsl.learning.structure.writing import statements_of
from igendsl.planning.attributes import attribute_tags
from igendsl.planning.messages import Tag

Tree = tuple["Tree | str", ...]
"""Leaves are tag names."""

_WORD = re.compile(r"\w+")
_DISCARDED, _BY_MUTATION, _STRUCTURAL = 0.25, 0.4, 0.4
_MAX_TEXTS = 40


def plain_words(tag: Tag) -> str:
    """The attribute and its values, for a domain that has no grammar yet."""
    return " ".join([*words_of(*tag.attribute), *(fact.text for fact in tag.facts)])


def learn_flat_planner(
    pairs: Iterable[tuple[Pool, str]],
    sequences: Sequence[Sequence[str]] = (),
    verbalize: Callable[[Tag], str] = plain_words,
    population: int = 60,
    generations: int = 100,
    seed: int = 0,
) -> list[Statement]:
    """A predicate for each attribute, and a schema that says them one after another.

    `sequences` of tag names, if there are any, give the order constraints of the fitness.
    """
    texts = sorted(pairs, key=lambda pair: pair[1])
    paths: dict[str, DataPath] = {
        tag.name: (*tag.facts[0].subject.path, tag.facts[0].attribute)
        for pool, _ in texts
        for tag in attribute_tags(pool)
    }
    random = Random(seed)
    fitness = _Fitness(random.sample(texts, min(len(texts), _MAX_TEXTS)), sequences, verbalize)
    trees = [_random_tree(sorted(paths), random) for _ in range(max(population, 4))]
    for _ in range(generations if len(paths) > 1 else 0):
        # Shuffled first, so that trees as good as their parents get their turn.
        random.shuffle(trees)
        trees.sort(key=fitness, reverse=True)
        kept = trees[: round(len(trees) * (1 - _DISCARDED))]
        trees = kept + [_child(kept, random) for _ in trees[len(kept) :]]
    return _statements(max(trees, key=fitness), paths)


def leaves(tree: Tree | str) -> list[str]:
    return [tree] if isinstance(tree, str) else [leaf for each in tree for leaf in leaves(each)]


def similarity(ours: Sequence[str], theirs: Sequence[str], weights: Mapping[str, float]) -> float:
    """The information in the words of the best alignment in which no two links cross."""
    best = [0.0] * (len(theirs) + 1)
    for word in ours:
        diagonal = 0.0
        for place, other in enumerate(theirs, 1):
            score = diagonal + weights[word] if word == other else 0.0
            diagonal, best[place] = best[place], max(best[place], best[place - 1], score)
    return best[-1]


class _Fitness:
    """The share of constraints that hold, plus the share of each text's information aligned."""

    def __init__(
        self,
        texts: Sequence[tuple[Pool, str]],
        sequences: Sequence[Sequence[str]],
        verbalize: Callable[[Tag], str],
    ) -> None:
        worded = [_words(text) for _, text in texts]
        counts = Counter(word for words in worded for word in words)
        self._weights = {word: math.log(1 + counts.total() / n) for word, n in counts.items()}
        self._constraints = Constraints({}, learn_constraints(sequences).constraints)
        self._texts: list[tuple[dict[str, list[str]], list[str]]] = []
        for (pool, _), words in zip(texts, worded, strict=True):
            said: dict[str, list[str]] = {}
            for tag in attribute_tags(pool):
                said.setdefault(tag.name, []).extend(
                    w for w in _words(verbalize(tag)) if w in words
                )
            known = {word for each in said.values() for word in each}
            if known:
                self._texts.append((said, [word for word in words if word in known]))
        self._known: dict[tuple[str, ...], float] = {}

    def __call__(self, tree: Tree) -> float:
        names = tuple(leaves(tree))
        if names not in self._known:
            shares = [
                similarity([w for name in names for w in said.get(name, ())], words, self._weights)
                / sum(map(self._weights.__getitem__, words))
                for said, words in self._texts
            ]
            self._known[names] = self._constraints.score(singly(names)) + fmean(shares or [0])
        return self._known[names]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _random_tree(names: Sequence[str], random: Random) -> Tree:
    tree: Tree = tuple(random.sample(names, len(names)))
    for _ in range(len(names) // 2):
        tree = _somewhere(tree, _inserted, random)
    return tree


def _child(trees: Sequence[Tree], random: Random) -> Tree:
    """Of two parents drawn, the fitter, which is the earlier, is the one that breeds."""
    parent = trees[min(random.randrange(len(trees)), random.randrange(len(trees)))]
    if random.random() >= _BY_MUTATION:
        return _crossed(parent, random.choice(trees), random)
    if random.random() >= _STRUCTURAL:
        return _somewhere(parent, _shuffled, random)
    return _somewhere(parent, random.choice((_inserted, _deleted)), random)


def _somewhere(tree: Tree, change: Callable[[Tree, Random], Tree], random: Random) -> Tree:
    """The tree with one of its inner nodes changed."""
    inner = [(place, each) for place, each in enumerate(tree) if not isinstance(each, str)]
    if not inner or random.random() < 1 / (1 + len(inner)):
        return change(tree, random)
    place, node = random.choice(inner)
    return (*tree[:place], _somewhere(node, change, random), *tree[place + 1 :])


def _shuffled(node: Tree, random: Random) -> Tree:
    return tuple(random.sample(node, len(node)))


def _inserted(node: Tree, random: Random) -> Tree:
    """A new node over some of the children, which are neighbours."""
    if len(node) < 3:
        return node
    size = random.randrange(2, len(node))
    start = random.randrange(len(node) - size + 1)
    return (*node[:start], node[start : start + size], *node[start + size :])


def _deleted(node: Tree, random: Random) -> Tree:
    place = random.randrange(len(node))
    child = node[place]
    return node if isinstance(child, str) else (*node[:place], *child, *node[place + 1 :])


def _crossed(one: Tree, other: Tree, random: Random) -> Tree:
    """One parent with a branch of the other grafted in, and that branch's leaves nowhere else."""
    branch = random.choice([each for child in other for each in _branches(child)])

    def grafted(node: Tree, random: Random) -> Tree:
        place = random.randrange(len(node) + 1)
        return (*node[:place], branch, *node[place:])

    return _somewhere(_without(one, set(leaves(branch))), grafted, random)


def _branches(tree: Tree | str) -> Iterator[Tree | str]:
    yield tree
    for child in () if isinstance(tree, str) else tree:
        yield from _branches(child)


def _without(tree: Tree, names: set[str]) -> Tree:
    kept = (each if isinstance(each, str) else _without(each, names) for each in tree)
    left = (each for each in kept if each != () and each not in names)
    return tuple(each[0] if isinstance(each, tuple) and len(each) == 1 else each for each in left)


def _statements(tree: Tree, paths: Mapping[str, DataPath]) -> list[Statement]:
    """Each inner node below the root is a group: the thesis's unit of aggregation."""
    namer, predicates = Namer(), []
    steps: list[syntax.Expression] = []
    for branch, following in pairwise((*tree, ())):
        for leaf in leaves(branch):
            name = namer.name(words_of(*paths[leaf]))
            say = syntax.Say((Path.of(SELF, *paths[leaf]),))
            predicates.append(Predicate(name, (Parameter(SELF),), (say,)))
            steps.append(Repeat(call_of(name, SELF), "*"))
        if not (isinstance(branch, str) and isinstance(following, str)):
            steps.append(Boundary("sentence"))
    return statements_of(Structure(schema_of(steps), CHOOSERS[0], predicates))
