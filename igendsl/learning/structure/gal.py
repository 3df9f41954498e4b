"""The genetic search for a schema: Belz's GAL as Duboue 2005 adapts it (5.4.1).

The thesis starts from random tables and changes them blindly, and blames that for its failure on
biographies (8.4). Here the start is the outline of the texts, a mutation mends an error that the
table makes, and a change is kept only if it also helps on texts that the search did not see.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from igendsl.learning.structure.judge import Judge, Verdict
from igendsl.learning.structure.outline import OutlineRow
from igendsl.learning.structure.precedence import confidence
from igendsl.learning.structure.table import CHOOSERS, Gene, Table, hosts_of, table_of

_NEIGHBOURS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
_CROSSOVERS = 0.3
_BLIND_MUTATIONS = 0.15
_HELD_OUT = 120
_CERTAIN = 0.99
_WORTHWHILE = 0.01


@dataclass(frozen=True, slots=True)
class Search:
    """`informed=False` is plain GAL: a random start, blind operators, and no held-out test.

    The torus has `side` by `side` tables. The search scores them on `texts` texts, and ends when
    the judge has done `work`, or after `patience` generations with no better table.
    """

    informed: bool = True
    side: int = 4
    texts: int = 32
    work: int = 40_000
    patience: int = 6
    seed: int = 0


def evolve(judge: Judge, search: Search) -> Table:
    """The best table that the search finds."""
    rows, random = judge.rows, Random(search.seed)
    start = table_of(rows)
    training = range(min(search.texts, judge.size))
    if len(rows) < 2 or (search.informed and not judge.verdict(start, training).errors):
        return start
    cells = range(search.side**2)
    torus = [start if search.informed else _random_table(rows, random) for _ in cells]
    verdicts = [judge.verdict(table, training) for table in torus]
    best, stale = 0.0, 0
    while stale < search.patience and judge.work < search.work:
        for cell in cells:
            if random.random() < _CROSSOVERS:
                mate = _neighbour(cell, search.side, random)
                odds = verdicts[cell].fitness, verdicts[mate].fitness
                child = crossover(torus[cell], torus[mate], odds, random)
            elif search.informed and verdicts[cell].errors and random.random() > _BLIND_MUTATIONS:
                child = mended(torus[cell], verdicts[cell], rows, random)
            else:
                child = mutated(torus[cell], rows, random)
            if child != torus[cell] and judge.work < search.work:
                verdict = judge.verdict(child, training)
                if verdict.fitness > verdicts[cell].fitness:
                    torus[cell], verdicts[cell] = child, verdict
        top = max(each.fitness for each in verdicts)
        best, stale = top, 0 if top > best else stale + 1
    champion = torus[max(cells, key=lambda cell: verdicts[cell].fitness)]
    return _confirmed(champion, start, judge, training) if search.informed else champion


def _neighbour(cell: int, side: int, random: Random) -> int:
    down, across = random.choice(_NEIGHBOURS)
    return (cell // side + down) % side * side + (cell + across) % side


def _random_table(rows: Sequence[OutlineRow], random: Random) -> Table:
    genes = (_random_gene(rows, row, random) for row in range(len(rows)))
    return Table(tuple(genes), random.choice(CHOOSERS))


def _random_gene(rows: Sequence[OutlineRow], row: int, random: Random) -> Gene:
    host = random.choice(hosts_of(rows, row))
    return Gene(host, random.uniform(-1, len(rows)), random.random() < 0.1)


def crossover(one: Table, other: Table, fitnesses: tuple[float, float], random: Random) -> Table:
    """Fitness-proportional uniform crossover: the fitter parent gives more of the rows."""
    weights = [max(each, 0.0) + 1e-9 for each in fitnesses]
    genes = (random.choices(pair, weights)[0] for pair in zip(one.genes, other.genes, strict=True))
    return Table(tuple(genes), random.choices((one.chooser, other.chooser), weights)[0])


def mutated(table: Table, rows: Sequence[OutlineRow], random: Random) -> Table:
    """The table with one cell, or the chooser, drawn anew."""
    row = random.randrange(len(rows) + 1)
    if row == len(rows):
        return table._replace(chooser=random.choice(CHOOSERS))
    gene, drawn = table.genes[row], _random_gene(rows, row, random)
    changes = gene._replace(place=drawn.place), drawn, gene._replace(joined=not gene.joined)
    return table.changed(row, random.choices(changes, (3, 1, 1))[0])


def mended(table: Table, verdict: Verdict, rows: Sequence[OutlineRow], random: Random) -> Table:
    """The table changed so as to undo one of its errors, the commoner ones more often."""
    early, late = random.choice(verdict.errors)
    ways = _way_to(table, early), _way_to(table, late)
    one, other = next((a, b) for a, b in zip(*ways, strict=False) if a != b)
    genes, nudge = table.genes, random.uniform(0.01, 0.5)
    repairs = [
        (one, genes[one]._replace(place=genes[other].place + nudge)),
        (other, genes[other]._replace(place=genes[one].place - nudge)),
        (other, genes[other]._replace(joined=True)),
    ]
    # The turns of a loop may be at fault: take a step out of its loop, or put one back.
    for way, side in zip(ways, (nudge, -nudge), strict=True):
        row = way[-1]
        if len(way) > 1:
            repairs.append((row, Gene(genes[way[-2]].host, genes[way[-2]].place + side)))
        if genes[row].host != rows[row].host:
            repairs.append((row, Gene(rows[row].host, row)))
    return table.changed(*random.choice(repairs))


def _way_to(table: Table, row: int) -> list[int]:
    """The loops that a row stands in, from the outermost, and then the row."""
    host = table.genes[row].host
    return [row] if host is None else [*_way_to(table, host), row]


def _confirmed(champion: Table, start: Table, judge: Judge, training: range) -> Table:
    """The start, with those changes of the champion that other texts clearly bear out."""
    has_spare = judge.size >= 2 * len(training)
    others = range(len(training) if has_spare else 0, min(judge.size, len(training) + _HELD_OUT))

    def is_better(one: Table, other: Table) -> bool:
        ours, theirs = judge.verdicts(one, others), judge.verdicts(other, others)
        gains = [a.fitness - b.fitness for a, b in zip(ours, theirs, strict=True)]
        wins, losses = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        return fmean(gains) >= _WORTHWHILE and confidence(wins, losses) >= _CERTAIN

    if champion == start or not is_better(champion, start):
        return start
    kept = champion
    for row, gene in enumerate(start.genes):
        if kept.genes[row] != gene and not is_better(kept, kept.changed(row, gene)):
            kept = kept.changed(row, gene)
    if not is_better(kept, kept._replace(chooser=start.chooser)):
        kept = kept._replace(chooser=start.chooser)
    return kept if is_better(kept, start) else start
