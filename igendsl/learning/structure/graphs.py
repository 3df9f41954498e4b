"""Order for graphs of triples, where no two records need have the same attributes.

The schema only walks the graph, an entity's plain facts first and each link next to what is said of
its target. What else goes first is up to `order` statements (Duboue 2005, 5.3.2): pairs of
attributes, and a remembered sequence where the pairs get a common set of them wrong. No sequence
tells of an entity before the link that introduces it, whatever the writers do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import inf

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.syntax import ANYTHING, Ordering, Precedence, Predicate, Schema, Slot, key
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.layout import fits_a_line
from igendsl.learning.structure.precedence import (
    Pair,
    confidence,
    order_statements,
    spellings_of,
)
from igendsl.learning.structure.samples import Sample
from igendsl.learning.structure.schemata import Structure, calls_from_root, schema_of
from igendsl.learning.structure.table import CHOOSERS, chooser_in
from igendsl.planning.ordering import label_of
from igendsl.planning.planner import Planner

MAX_SEQUENCES = 150

_NEIGHBOURS, _FURTHER_APART = 3, 1
"""The votes of a pair in one text."""

_LONGEST = 12
_TEXTS_FOR_CHOOSER = 600

_CHOOSERS = ("chains", *CHOOSERS)

_Names = tuple[str, ...]
_Orders = dict[Pool, list[_Names]]
_Introduction = tuple[frozenset[str], frozenset[str]]
"""The attributes of the links to an entity, and those of its own facts."""


def learn_walk(
    samples: Sequence[Sample],
    written: Sequence[syntax.Statement],
    conditions: Conditions,
    standing: Sequence[syntax.Statement] = (),
) -> Structure:
    """The schema, the chooser and the `order` statements for a corpus of graphs."""
    spellings = spellings_of(sample.sequence for sample in samples)
    order = order_statements(*_votes(samples, spellings), _has_a_text_more, standing)
    orders: _Orders = {}
    for sample in samples:
        if 1 < len(sample.told) == len(sample.pool.owed()) <= _LONGEST:
            orders.setdefault(sample.pool, []).append(_names(sample.told))
    usual = chooser_in(standing) if any(isinstance(e, Schema) for e in standing) else _CHOOSERS[0]
    chooser = _chooser(dict(list(orders.items())[:_TEXTS_FOR_CHOOSER]), order, conditions, usual)
    planner = partial(_planner, conditions, chooser)
    sequences = _remembered(orders, order, planner, spellings, standing)
    calls = calls_from_root(each for each in written if isinstance(each, Predicate))
    steps = [syntax.Repeat(syntax.Choice((*calls, syntax.Call(ANYTHING))), "*")] if calls else []
    return Structure(schema_of(steps), chooser, (), order, sequences)


def _has_a_text_more(wins: int, losses: int) -> bool:
    return wins - losses >= _NEIGHBOURS


def _votes(
    samples: Iterable[Sample], spellings: dict[str, str]
) -> tuple[Counter[Pair], Counter[Pair]]:
    """The votes for each pair, and its texts.

    A link and a fact of its target have no vote: the planner itself puts the link first.
    """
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
    return votes, texts


def _names(facts: Iterable[Fact]) -> _Names:
    """The keys of the facts' attributes, with a run of the same one as one."""
    return tuple(name for name, _ in groupby(key(fact.data_path) for fact in facts))


def _planner(conditions: Conditions, chooser: str, order: Sequence[syntax.Statement]) -> Planner:
    settings = replace(conditions.settings, chooser=chooser, schema="")
    return Planner(order, replace(conditions, settings=settings))


def _hits(planner: Planner, pool: Pool, orders: Sequence[_Names]) -> int:
    """How many of the pool's texts have the plan's order."""
    tags = (tag for message in planner.plan(pool).messages for tag in message.tags)
    return orders.count(_names(fact for tag in tags for fact in tag.facts))


def _chooser(
    orders: _Orders, order: Sequence[Precedence], conditions: Conditions, usual: str
) -> str:
    """The usual chooser, unless another is clearly right more often."""
    hits = {}
    for chooser in _CHOOSERS:
        planner = _planner(conditions, chooser, order)
        hits[chooser] = [_hits(planner, pool, each) for pool, each in orders.items()]
    best = max(_CHOOSERS, key=lambda chooser: sum(hits[chooser]))
    gains = [a - b for a, b in zip(hits[best], hits[usual], strict=True)]
    is_clear = confidence(sum(g > 0 for g in gains), sum(g < 0 for g in gains)) >= 0.99
    return best if is_clear else usual


def _introductions(pool: Pool) -> Iterator[_Introduction]:
    """For each entity that a link leads to and that has facts of its own."""
    facts = pool.owed()
    for entity in {fact.subject for fact in facts}:
        links = [each for each in facts if each.target is entity and each.subject is not entity]
        if links:
            own = (each for each in facts if each.subject is entity)
            yield frozenset(_names(links)), frozenset(_names(own))


def _introduces_first(names: _Names, needs: Iterable[_Introduction]) -> bool:
    """Whether each entity has a link to it no later than the first of its own facts."""
    for links, own in needs:
        first = next((each for each in names if each in links or each in own), None)
        if first is not None and first not in links:
            return False
    return True


def _remembered(
    orders: _Orders,
    order: Sequence[Precedence],
    planner: Callable[[Sequence[syntax.Statement]], Planner],
    spellings: dict[str, str],
    standing: Sequence[syntax.Statement],
) -> list[Ordering]:
    """The commonest order of a set of attributes, where it is right for enough more texts.

    The smallest sets come first, since a sequence also orders the end of a longer text. One that
    is `standing` stays while it does no harm, and then a new one has to gain twice as much.
    """
    stood = {
        frozenset(names): names
        for line in standing
        if isinstance(line, Ordering)
        for names in [tuple(key(each.name) for each in line.sequence if isinstance(each, Slot))]
    }
    needed = tuning.SEQUENCE_GAIN * (2 if any(isinstance(e, Precedence) for e in standing) else 1)
    by_set: dict[frozenset[str], list[Pool]] = {}
    for pool, each in orders.items():
        by_set.setdefault(frozenset(each[0]), []).append(pool)
    gains: dict[Ordering, float] = {}
    for _, sets in groupby(sorted(by_set, key=len), key=len):
        shorter = planner([*order, *gains])
        for attributes in sets:
            pools, old = by_set[attributes], stood.get(attributes, ())
            needs = {each for pool in pools for each in _introductions(pool)}
            seen = (names for pool in pools for names in orders[pool])
            counts = Counter(names for names in seen if _introduces_first(names, needs))
            old = old if _introduces_first(old, needs) else ()
            best = min(counts, key=lambda names: (-counts[names], names), default=())
            best = old if old and counts[best] - counts[old] < needed else best
            least = 0 if best == old else needed
            if len(best) > 1 and counts[best] >= max(least, 1):
                gain = counts[best] - sum(_hits(shorter, pool, orders[pool]) for pool in pools)
                slots = tuple(Slot(spellings[name]) for name in best)
                line = Ordering(slots, comment=hint(counts[best]))
                if gain >= least and fits_a_line(line):
                    gains[line] = inf if old else gain
    lines = sorted(gains, key=lambda line: [key(label_of(each)) for each in line.sequence])
    kept = set(sorted(lines, key=lambda line: -gains[line])[:MAX_SEQUENCES])
    return [line for line in lines if line in kept]
