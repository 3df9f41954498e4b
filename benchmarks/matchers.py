"""Microseconds an edge on the same synthetic charts: experta's matcher, CLIPS, ours, bare Python.

python -m benchmarks.matchers [--sizes 400 10000]

A chart has six tags about two entities. Input rules make phrases from one tag or from two, and
phrasal rules join two phrases about one entity that share no tag. There is no ranker, and the
agenda is outside the engine (Varges 2003, 6.4). A time covers a whole chart, from a fresh working
memory, but not building the network.
"""

from __future__ import annotations

import argparse
import gc
import time
from collections.abc import Callable, Iterable, Sequence
from math import inf, prod
from random import Random
from typing import Any, NamedTuple

from igendsl.engine.engine import Engine, StockEngine
from igendsl.engine.network import Network
from igendsl.engine.rules import Action, Element, RuleBuilder

PRODUCTIONS_A_TAG = 4
TAGS_A_CHART = 6
PRIMES = (2, 3, 5, 7, 11, 13)
CHARTS, FEW_CHARTS = 40, 2
SLOW = 500
"""A matcher that takes more microseconds an edge is timed only once."""

Edge = tuple[str, int, int, str]
"""A symbol, an entity, the bits of the tags consumed, and the derivation."""

Chart = Callable[[Sequence[Edge]], Iterable[Edge]]


class Production(NamedTuple):
    head: str
    body: tuple[str, ...]


PHRASAL = [
    Production("VP", ("NP", "MOD")),
    Production("VPS", ("VP",)),
    Production("VPS", ("VP", "VP")),
    Production("S", ("VPS",)),
]


def grammar(size: int) -> list[Production]:
    """Each tag has three wordings of its own, and one that it shares with the next tag."""
    rng = Random(size)
    productions = list(PHRASAL)
    for tag in range((size - len(PHRASAL)) // PRODUCTIONS_A_TAG):
        heads = ["VP", rng.choice(["VP", "NP"]), rng.choice(["NP", "MOD"])]
        productions += [Production(head, (f"t{tag}",)) for head in heads]
        productions.append(Production("VP", (f"t{tag}", f"t{tag + 1}")))
    return productions


def inputs(size: int, count: int) -> list[list[Edge]]:
    rng = Random(count)
    tags = (size - len(PHRASAL)) // PRODUCTIONS_A_TAG
    starts = [rng.randrange(tags - TAGS_A_CHART) for _ in range(count)]
    return [
        [(f"t{s + n}", n // 3, 1 << n, f"t{s + n}") for n in range(TAGS_A_CHART)] for s in starts
    ]


def bare_python(productions: Sequence[Production]) -> Chart:
    """The floor: a chart written for just these rules, with no engine."""
    uses: dict[str, list[tuple[int, str, str | None, bool]]] = {}
    for number, (head, body) in enumerate(productions):
        for place, symbol in enumerate(body):
            other = body[1 - place] if len(body) == 2 else None
            uses.setdefault(symbol, []).append((number, head, other, place == 0))

    def chart(tags: Sequence[Edge]) -> list[Edge]:
        edges = list(tags)
        held: dict[tuple[str, int], list[tuple[int, str]]] = {}
        for symbol, entity, mask, words in edges:
            for number, head, other, is_first in uses.get(symbol, ()):
                if other is None:
                    edges.append((head, entity, mask, f"{number}({words})"))
                    continue
                for bits, more in held.get((other, entity), ()):
                    if not bits & mask:
                        made = (
                            f"{number}({words} {more})" if is_first else f"{number}({more} {words})"
                        )
                        edges.append((head, entity, mask | bits, made))
            held.setdefault((symbol, entity), []).append((mask, words))
        return edges

    return chart


def _apart(one: int, other: int) -> bool:
    return not one & other


def _network(productions: Sequence[Production]) -> Network:
    network = Network()
    for number, (head, body) in enumerate(productions):
        builder, variables = RuleBuilder(), ["x"]
        for place, symbol in enumerate(body):
            builder.pattern(symbol, entity="x", mask=f"mask{place}", words=f"words{place}")
            variables += [f"mask{place}", f"words{place}"]
        if len(body) == 2:
            builder.test(_apart, "mask0", "mask1")
        network.extend([builder.rule(Action(head, number, head, variables))])
    return network


def _on_engine(fresh: Callable[[], Engine], tags: Sequence[Edge]) -> list[Edge]:
    """As the realiser does it, an edge is added only if some rule can use its category."""
    add = fresh().add
    edges = list(tags)
    for symbol, entity, mask, words in edges:
        if symbol == "S":
            continue
        for number, _, head, v in add(
            Element(symbol=symbol, entity=entity, mask=mask, words=words)
        ):
            if len(v) == 3:
                edges.append((head, v[0], v[1], f"{number}({v[2]})"))
            else:
                edges.append((head, v[0], v[1] | v[3], f"{number}({v[2]} {v[4]})"))
    return edges


def indexed(productions: Sequence[Production]) -> Chart:
    network = _network(productions)
    return lambda tags: _on_engine(lambda: Engine(network), tags)


def stock(productions: Sequence[Production]) -> Chart:
    """Every rule in one network of experta's, which is built once and reset for each chart."""
    engine = StockEngine(_network(productions))

    def fresh() -> Engine:
        engine.reset()
        return engine

    return lambda tags: _on_engine(fresh, tags)


def stock_specialised(productions: Sequence[Production]) -> Chart:
    """experta's matcher with only the rules that an input can use, built outside the timing."""
    network = _network(productions)
    engines: dict[Edge, Engine] = {}

    def chart(tags: Sequence[Edge]) -> list[Edge]:
        if tags[0] not in engines:
            known = {"NP", "VP", "VPS", *(tag[0] for tag in tags)}
            usable = [network.rules[n] for n, p in enumerate(productions) if p.body[0] in known]
            engines[tags[0]] = StockEngine(network, usable)
        engine = engines[tags[0]]
        engine.reset()
        return _on_engine(lambda: engine, tags)

    return chart


def _clips(productions: Sequence[Production], action: str) -> Any:
    """Productions with one left side are one rule. Each symbol is a relation, which CLIPS hashes.

    CLIPS has no bitwise operators, so a tag is a prime and a mask a product: two masks are apart
    if their product divides that of all the primes. Of the ways tried to cross clipspy, the fastest
    is a deffunction that returns one multifield: callbacks, `eval` and fact objects cost up to
    seven times as much.
    """
    import clips

    environment = clips.Environment()
    environment.build("(defglobal ?*made* = (create$))")
    merged: dict[tuple[str, ...], list[tuple[int, str]]] = {}
    for number, (head, body) in enumerate(productions):
        merged.setdefault(body, []).append((number, head))
    for name, (body, heads) in enumerate(merged.items()):
        left, mask, words = f"({body[0]} ?x ?m ?w)", "?m", "?w"
        if len(body) == 2:
            left += f" ({body[1]} ?x ?n ?v) (test (= 0 (mod {prod(PRIMES)} (* ?m ?n))))"
            mask, words = "(* ?m ?n)", '?w " " ?v'
        right = (action.format(head, mask, f'(str-cat "{n}(" {words} ")")') for n, head in heads)
        environment.build(f"(defrule r{name} {left} => {' '.join(right)})")
    return environment


def _with_primes(tags: Sequence[Edge]) -> list[Edge]:
    return [(symbol, x, PRIMES[mask.bit_length() - 1], words) for symbol, x, mask, words in tags]


def _adders(environment: Any, productions: Sequence[Production], then: str) -> dict[str, Any]:
    """For each symbol, a function that asserts an edge."""
    symbols = sorted({symbol for production in productions for symbol in production.body})
    for each in symbols:
        environment.build(f"(deffunction add-{each} (?x ?m ?w) (assert ({each} ?x ?m ?w)) {then})")
    return {each: environment.find_function(f"add-{each}") for each in symbols}


def _in_fours(values: Iterable[Any]) -> Iterable[Edge]:
    flat = iter(values)
    return zip(flat, flat, flat, flat, strict=True)


def clips_outside(productions: Sequence[Production]) -> Chart:
    """The agenda is in Python, where a ranker can steer it, as it is for the other matchers."""
    environment = _clips(productions, '(bind ?*made* ?*made* "{}" ?x {} {})')
    add = _adders(environment, productions, "(bind ?*made* (create$)) (run) ?*made*")

    def chart(tags: Sequence[Edge]) -> list[Edge]:
        environment.eval("(retract *)")  # `reset` would visit every rule
        edges = _with_primes(tags)
        for symbol, entity, mask, words in edges:
            if symbol != "S":
                edges += _in_fours(add[symbol](entity, mask, words))
        return edges

    return chart


def clips_inside(productions: Sequence[Production]) -> Chart:
    """The whole chart runs in C, where no ranker could steer it. Reading it out is not timed."""
    environment = _clips(productions, "(assert ({} ?x {} {}))")
    add = _adders(environment, productions, "TRUE")
    environment.build(
        "(deffunction edges () (bind ?all (create$)) (foreach ?f (get-fact-list)"
        " (bind ?all ?all (fact-relation ?f) (fact-slot-value ?f implied))) ?all)"
    )

    def chart(tags: Sequence[Edge]) -> Iterable[Edge]:
        environment.eval("(retract *)")
        for symbol, entity, mask, words in _with_primes(tags):
            add[symbol](entity, mask, words)
        environment.run()
        return read()

    def read() -> Iterable[Edge]:
        yield from _in_fours(environment.eval("(edges)"))

    return chart


OURS = "igendsl, indexed matcher"
MATCHERS: dict[str, Callable[[Sequence[Production]], Chart]] = {
    "experta, stock matcher": stock,
    "experta, only the input's rules": stock_specialised,
    "CLIPS, agenda in Python": clips_outside,
    "CLIPS, agenda in C, no edge read out": clips_inside,
    OURS: indexed,
    "bare Python (the floor)": bare_python,
}


def found(chart: Chart, tags: Sequence[Edge]) -> list[tuple[str, int, str]]:
    """A chart's edges. The derivation names the tags, so masks need not be compared."""
    return sorted((symbol, entity, words) for symbol, entity, _, words in chart(tags))


def measure(size: int, rounds: int = 7) -> tuple[float, dict[str, float]]:
    """The edges of a chart, and each matcher's best microseconds an edge over some rounds."""
    productions, charts = grammar(size), inputs(size, CHARTS)
    expected = [found(bare_python(productions), tags) for tags in charts]
    runners = {name: make(productions) for name, make in MATCHERS.items()}
    counts = {name: FEW_CHARTS if "experta" in name else CHARTS for name in runners}
    for name, chart in runners.items():
        if [found(chart, tags) for tags in charts[: counts[name]]] != expected[: counts[name]]:
            raise SystemExit(f"{name} found other edges")
    gc.collect()
    gc.freeze()  # so that no matcher pays for the collector's walks through another's network
    times = dict.fromkeys(runners, inf)
    for turn in range(rounds):
        for name, chart in runners.items():
            if turn == 0 or times[name] < SLOW:
                start = time.process_time()
                for tags in charts[: counts[name]]:
                    chart(tags)
                spent = (time.process_time() - start) * 1e6
                times[name] = min(times[name], spent / sum(map(len, expected[: counts[name]])))
    return sum(map(len, expected)) / CHARTS, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[400, 10_000])
    for size in parser.parse_args().sizes:
        edges, times = measure(size)
        print(f"{size:,} productions, {edges:.0f} edges a chart; all found the same edges")
        print(f"  {'matcher':36} {'µs an edge':>10} {'÷ ours':>8}")
        for name, each in times.items():
            print(f"  {name:36} {each:10.2f} {each / times[OURS]:8.2f}")


if __name__ == "__main__":
    main()
