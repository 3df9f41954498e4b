"""The experiments of Varges 2003 on a treebank: search (table 3.1), λ (7.2), scaling (7.5), speed.

    python benchmarks/thesis.py [TREEBANK]

Every fourth sentence is held out as an input. Times are CPU time with no cached result.
"""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean, median, pstdev
from typing import Any

from igendsl.domain import Domain
from igendsl.knowledge.readers import Row, read_rows
from igendsl.language.compiler import prelude_of
from igendsl.language.program import assemble
from igendsl.language.syntax import Example, Name, Otherwise, Production, Statement, Without
from igendsl.learning.treebank import (
    input_record,
    learn_from_treebank,
    learn_shape,
    parse_annotation,
)
from igendsl.planning.attributes import attribute_tags

SUCCESSION = Path(__file__).parents[1] / "examples" / "succession" / "treebank.jsonl"
FOLDS = 4
REPEATS = 7
THESIS = {"cover": "sentence", "instances": 1_000_000, "work": 20_000}
"""One sentence an input, scored against every instance."""

Data = dict[str, Any]


@dataclass(frozen=True)
class Run:
    """One input's search and its best sentence."""

    edges: int
    candidates: int
    comparisons: int
    bounded: bool
    cosine: float
    said: int
    tags: int
    words: int
    milliseconds: float


def learned(rows: Sequence[Row]) -> list[Statement]:
    return [each for statements in learn_from_treebank(rows).values() for each in statements]


def domain_of(statements: Iterable[Statement], **settings: Any) -> Domain:
    """The productions rank as learned ones, among which no special case outranks a score."""
    own = list(statements)
    program = assemble("thesis", own, prelude_of(own).statements, frozenset(own))
    return Domain(program, settings=replace(program.settings(), **settings))


def inputs(rows: Sequence[Row], corpus: Sequence[Row]) -> list[Data]:
    """The rows' records, nested as the corpus has them."""
    shape = learn_shape([parse_annotation(data["annotated"]) for data, _ in corpus])
    return [input_record(data["annotated"], shape) for data, _ in rows]


def cold(domain: Domain, record: Data) -> float:
    """Milliseconds from a record to its text, with the rules loaded but no chart remembered."""
    domain.realizer.search.cache_clear()
    start = time.process_time()
    domain.realize(record)
    return 1000 * (time.process_time() - start)


def run(domain: Domain, record: Data) -> Run:
    plan, pool = domain.plan(record), domain.select(record).pool
    group = tuple(plan.messages)
    passages = list(domain.realizer.passages(group, pool))
    searches = [passage.search for passage in passages]
    sentences = [edge for search in searches for edge in search.covers[0].sentences]
    return Run(
        sum(search.edges for search in searches),
        sum(search.candidates for search in searches),
        sum(search.comparisons for search in searches),
        any(search.bounded for search in searches),
        mean(edge.score for edge in sentences) if sentences else 0.0,
        sum(edge.mask.bit_count() for edge in sentences),
        len(attribute_tags(pool)),
        sum(len(edge.tokens) for edge in sentences),
        cold(domain, record),
    )


def runs(statements: Iterable[Statement], records: Sequence[Data], **settings: Any) -> list[Run]:
    """The thesis has no fallback, so these runs have none; nor are unseen tags deselected."""
    kept = [replace(s, action="select") if isinstance(s, Otherwise) else s for s in statements]
    domain = domain_of([*kept, Without((Name("S"),))], **THESIS | settings)
    return [run(domain, record) for record in records]


def table(title: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    columns = header.split(", ")
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(f'{x:.2f}' if isinstance(x, float) else str(x) for x in row)} |")


def share(flags: Iterable[bool]) -> str:
    return f"{mean(flags):.0%}"


def search_strategies(statements: Sequence[Statement], records: Sequence[Data]) -> None:
    def row(agenda: str, prune: bool) -> Sequence[object]:
        found = runs(statements, records, agenda=agenda, prune=prune, ngrams=(2,), completeness=0.0)
        edges = [each.edges for each in found]
        return (
            agenda,
            "yes" if prune else "no",
            round(mean(edges)),
            round(pstdev(edges)),
            sum(each.candidates for each in found),
            sum(each.comparisons for each in found),
            share(each.bounded for each in found),
            mean(each.cosine for each in found),
            mean(each.milliseconds for each in found),
        )

    agendas = ("expectation", "cosine", "breadth", "depth")
    table(
        "Search strategies (table 3.1): bigrams, tf-idf, λ = 0",
        "agenda, pruned, edges, σ, candidates, comparisons, at the bound, cosine, ms",
        [*(row(agenda, True) for agenda in agendas), row("breadth", False)],
    )


def trade_off(statements: Sequence[Statement], records: Sequence[Data]) -> None:
    def row(weight: float) -> Sequence[object]:
        found = [each for each in runs(statements, records, completeness=weight) if each.said]
        cosines = [each.cosine for each in found]
        coverages = [each.said / each.tags for each in found]
        return (
            weight,
            *(mean(cosines), pstdev(cosines), mean(coverages), pstdev(coverages)),
            share(each.said == each.tags for each in found),
            float(mean(each.words for each in found)),
            mean(each.milliseconds for each in found),
        )

    table(
        "Fluency against completeness (table 7.2): mixed n-grams, inputs with a candidate",
        "λ, cosine, σ, coverage, σ, complete, template length, ms",
        (row(step / 10) for step in range(11)),
    )


def scaling(training: Sequence[Row], held_out: Sequence[Row]) -> None:
    def row(size: int) -> Sequence[object]:
        statements, records = learned(shuffled[:size]), inputs(held_out, shuffled[:size])
        cells: list[object] = [size, sum(isinstance(each, Production) for each in statements)]
        for weight in (0.7, 0.0):
            found = runs(statements, records, completeness=weight, ngrams=(3,))
            solved = [each for each in found if each.said]
            cells += [f"{len(solved)}/{len(found)}"] if weight else []
            cells.append(mean(each.cosine for each in solved) if solved else 0.0)
            cells.append(f"{sum(each.said for each in found)}/{sum(each.tags for each in found)}")
        return cells

    shuffled = random.Random(0).sample(list(training), len(training))
    sizes = [size for size in (2, 3, 5, 10, 20, 30, 40, 50, 70, 100) if size < len(training)]
    table(
        "Scaling (table 7.5): trigrams",
        "sentences, rules, solved, cosine at λ = 0.7, tags said, cosine at λ = 0, tags said",
        map(row, [*sizes, len(training)]),
    )


def with_instances(statements: Sequence[Statement], count: int) -> list[Statement]:
    """Add distinct instances, each the start of one example and the end of another."""
    texts = dict.fromkeys(each.text for each in statements if isinstance(each, Example))
    real, chance = [text.split() for text in texts], random.Random(0)
    added: list[Statement] = []
    for _ in range(50 * count):
        if len(texts) >= count:
            break
        start, end = chance.choice(real), chance.choice(real)
        text = " ".join(start[: chance.randint(1, len(start))] + end[chance.randrange(len(end)) :])
        if text not in texts:
            texts[text] = None
            added.append(Example(text))
    return [*statements, *added]


def split(corpus: Sequence[Row], fold: int = FOLDS - 1) -> tuple[list[Row], list[Row]]:
    """Training and held-out rows."""
    held_out = list(corpus[fold::FOLDS])
    return [row for row in corpus if row not in held_out], held_out


def six_tag_times(training: Sequence[Row], asked: Sequence[Row], instances: int) -> list[float]:
    domain = domain_of(with_instances(learned(training), instances))
    records = inputs(asked, training)
    six = [each for each in records if len(attribute_tags(domain.select(each).pool)) == 6]
    return [min(cold(domain, record) for _ in range(REPEATS)) for record in six]


def speed(corpus: Sequence[Row]) -> None:
    def row(name: str, splits: Sequence[tuple[list[Row], list[Row]]], size: int) -> list[object]:
        times = [each for rows in splits for each in six_tag_times(*rows, size)]
        return [name, size, len(times), *(f(times or [0.0]) for f in (median, mean, max))]

    kinds = {
        "of a training sentence": [(list(corpus), list(corpus))],
        "held out, in turns": [split(corpus, fold) for fold in range(FOLDS)],
    }
    table(
        "A six-tag sentence with the domain's own settings (best of several runs for each input)",
        "tags, instances, inputs, median ms, mean ms, worst ms",
        (row(name, splits, size) for name, splits in kinds.items() for size in (100, 20_000)),
    )


def main(path: str | Path = SUCCESSION) -> None:
    corpus = list(read_rows(path))
    training, held_out = split(corpus)
    print(f"{len(training)} training sentences, {len(held_out)} held-out inputs")
    statements, records = learned(training), inputs(held_out, training)
    search_strategies(statements, records)
    trade_off(statements, records)
    scaling(training, held_out)
    speed(corpus)


if __name__ == "__main__":
    main(*sys.argv[1:2])
