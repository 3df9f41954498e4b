"""Order for graphs of triples, where no two records need have the same attributes.

The schema only walks the graph. What goes first is up to `order` statements (Duboue 2005, 5.3.2):
pairs of attributes, and a remembered sequence where the pairs get a common set of them wrong.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.syntax import ANYTHING, Ordering, Precedence, Predicate, Slot, key
from igendsl.learning.evidence import hint
from igendsl.learning.structure.precedence import Pair, confidence, order_statements, spellings_of
from igendsl.learning.structure.samples import ENOUGH, Sample
from igendsl.learning.structure.schemata import Structure, calls_from_root, schema_of
from igendsl.learning.structure.table import CHOOSERS
from igendsl.planning.planner import Planner

MAX_SEQUENCES = 150

_NEIGHBOURS, _FURTHER_APART = 3, 1
"""The votes of a pair in one text."""

_LONGEST = 12
_TEXTS_FOR_CHOOSER = 600

_Names = tuple[str, ...]


def learn_walk(
    samples: Sequence[Sample], written: Sequence[syntax.Statement], conditions: Conditions
) -> Structure:
    """The schema, the chooser and the `order` statements for a corpus of graphs."""
    spellings = spellings_of(sample.sequence for sample in samples)
    order = _pairwise(samples, spellings)
    orders: dict[Pool, list[_Names]] = {}
    for sample in samples:
        if 1 < len(sample.told) == len(sample.pool.owed()) <= _LONGEST:
            orders.setdefault(sample.pool, []).append(_names(sample.told))
    chooser = _chooser(dict(list(orders.items())[:_TEXTS_FOR_CHOOSER]), order, conditions)
    sequences = _remembered(orders, _planner(order, conditions, chooser), spellings)
    calls = calls_from_root(each for each in written if isinstance(each, Predicate))
    steps = [syntax.Repeat(syntax.Choice((*calls, syntax.Call(ANYTHING))), "*")] if calls else []
    return Structure(schema_of(steps), chooser, (), order, sequences)


def _pairwise(samples: Iterable[Sample], spellings: dict[str, str]) -> list[Precedence]:
    """A link and a fact of its target have no vote: the planner itself puts the link first."""
    votes: Counter[Pair] = Counter()
    texts: Counter[Pair] = Counter()
    for sample in samples:
        names = [spellings[key(name)] for name in sample.sequence]
        pairs: dict[Pair, int] = {}
        for i, one in enumerate(sample.told):
            for j, other in enumerate(sample.told[i + 1 : i + _LONGEST], i + 1):
                is_path = one.target is other.subject or other.target is one.subject
                if names[i] != names[j] and not is_path:
                    vote = _NEIGHBOURS if j == i + 1 else _FURTHER_APART
                    pairs.setdefault((names[i], names[j]), vote)
        votes.update(pairs)
        texts.update(pairs.keys())
    margins = {pair: wins - votes[pair[::-1]] for pair, wins in votes.items()}
    return order_statements({p: each for p, each in margins.items() if each >= _NEIGHBOURS}, texts)


def _names(facts: Iterable[Fact]) -> _Names:
    """The keys of the facts' attributes, with a run of the same one as one."""
    return tuple(name for name, _ in groupby(key(fact.data_path) for fact in facts))


def _planner(order: Sequence[Precedence], conditions: Conditions, chooser: str) -> Planner:
    settings = replace(conditions.settings, chooser=chooser, schema="")
    return Planner(order, replace(conditions, settings=settings))


def _hits(planner: Planner, pool: Pool, orders: Sequence[_Names]) -> int:
    """How many of the pool's texts have the plan's order."""
    tags = (tag for message in planner.plan(pool).messages for tag in message.tags)
    return orders.count(_names(fact for tag in tags for fact in tag.facts))


def _chooser(
    orders: dict[Pool, list[_Names]], order: Sequence[Precedence], conditions: Conditions
) -> str:
    """The first chooser, unless another is clearly right more often."""
    hits = {}
    for chooser in CHOOSERS:
        planner = _planner(order, conditions, chooser)
        hits[chooser] = [_hits(planner, pool, each) for pool, each in orders.items()]
    best = max(CHOOSERS, key=lambda chooser: sum(hits[chooser]))
    gains = [a - b for a, b in zip(hits[best], hits[CHOOSERS[0]], strict=True)]
    is_clear = confidence(sum(g > 0 for g in gains), sum(g < 0 for g in gains)) >= 0.99
    return best if is_clear else CHOOSERS[0]


def _remembered(
    orders: dict[Pool, list[_Names]], planner: Planner, spellings: dict[str, str]
) -> list[Ordering]:
    """The commonest order of a set of attributes, where it is right for enough more texts."""
    by_set: dict[frozenset[str], list[Pool]] = {}
    for pool, each in orders.items():
        by_set.setdefault(frozenset(each[0]), []).append(pool)
    mending = []
    for pools in by_set.values():
        counts = Counter(names for pool in pools for names in orders[pool])
        best = min(counts, key=lambda names: (-counts[names], names))
        if len(best) > 1 and counts[best] >= ENOUGH:
            gain = counts[best] - sum(_hits(planner, pool, orders[pool]) for pool in pools)
            if gain >= ENOUGH:
                mending.append((-gain, best, counts[best]))
    return [
        Ordering(tuple(Slot(spellings[name]) for name in names), comment=hint(count))
        for _, names, count in sorted(sorted(mending)[:MAX_SEQUENCES], key=lambda each: each[1])
    ]
