"""CPU time of selection and of `let`, at a usual size and at ten times it.

python benchmarks/computing.py
"""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from functools import partial
from random import Random

from igendsl.domain import Domain

ATTRIBUTES = ("name", "kind", "town", "beds", "breakfast", "dogs", "view", "price")
TABLE = """
let gain = n - previous(n)
let place = rank(n)
let part = share(n)
let run = streak(gain > 0)
let since = highest_since(n, day)
let is_record = n > greatest(earlier(n))
let usual = mean(others(n where kind = this.kind))
"""
ITEMS = """
let item.cost = price * quantity
let item.place = rank(cost)
let item.part = cost / sum(root.item.cost)
let best = greatest(item by cost)
select best.cost
"""


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """The least of five measurements of one call."""
    taken = []
    for _ in range(5):
        start = time.process_time()
        for _ in range(times):
            work()
        taken.append((time.process_time() - start) / times)
    return min(taken)


def flat_selection() -> None:
    domain = Domain.from_source("".join(f"select {name}\n" for name in ATTRIBUTES))
    record = domain.read({name: f"some {name}" for name in ATTRIBUTES})

    def afresh() -> None:
        domain.selector.forget()
        domain.selector.select(record)

    first, later = seconds(afresh, 500), seconds(partial(domain.selector.select, record), 5000)
    print(f"select 8 facts: {first * 1e6:.0f} µs for a new layout, then {later * 1e6:.0f} µs")


def omissions(count: int) -> None:
    """Equalities are found by hashing; any other condition is tried in turn."""
    for condition in ('name = "n{}"', "beds > {}"):
        rules = "".join(f"omit town if {condition.format(n)}\n" for n in range(count))
        load = partial(Domain.from_source, "otherwise select\n" + rules)
        each = seconds(partial(load().select, {"name": "Ada", "town": "Ayr", "beds": -1}), 20)
        times = f"{seconds(load) * 1e3:.0f} ms to load, {each * 1e6:,.0f} µs a record"
        print(f"{count:,} omits if {condition.format('N')}: {times}")


def table(count: int) -> None:
    random, domain = Random(1), Domain.from_source(TABLE)
    rows = [{"day": n, "kind": f"k{n % 12}", "n": random.randint(1, 10**6)} for n in range(count)]
    records = list(map(domain.read, rows))

    def compute() -> None:
        for record, carried in zip(records, domain.computer.across(records), strict=True):
            domain.computer.compute(record, carried)

    print(f"7 lets across {count:,} rows: {seconds(compute):.2f} s")


def items(count: int) -> None:
    random, domain = Random(1), Domain.from_source(ITEMS)
    held = [{"price": random.randint(1, 999), "quantity": n % 7 + 1} for n in range(count)]
    taken = seconds(partial(domain.select, domain.read({"item": held})))
    print(f"4 lets on {count:,} items of one record: {taken:.3f} s")


if __name__ == "__main__":
    gc.set_threshold(20_000)  # as the command line does
    flat_selection()
    for measure in (omissions, table, items):
        measure(500)
        measure(5000)
