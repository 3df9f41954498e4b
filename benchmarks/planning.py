"""Time the planner on the commonest inputs, and on large ones of several shapes.

python -m benchmarks.planning
"""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from tests.support.plans import Stages, triples

DRILL_DOWN = """
predicate film(p, work) {
  where work = p.work
  say work
}
predicate prize(p, work, award) {
  where award = p.award and award.reason = work
  say award.year
}
schema career(self) { (film(self, work) prize(self, work)*)* }
"""


def flat(facts: int) -> Any:
    return {"name": "Ada"} | {f"a{n}": n for n in range(facts - 1)}


def chain(facts: int) -> Any:
    return triples(*(f"n{n} next n{n + 1}" for n in reversed(range(facts))))


def star(facts: int) -> Any:
    return triples(*(row for n in range(facts // 2) for row in (f"hub has n{n}", f"n{n} age {n}")))


def career(facts: int) -> Any:
    works = [{"@id": f"w{n}", "title": f"Work {n}"} for n in range(facts // 2)]
    awards = [{"year": n, "reason": {"@id": f"w{n}"}} for n in reversed(range(facts // 2))]
    return {"work": works, "award": awards}


CASES: list[tuple[str, str, Callable[[int], Any], tuple[int, ...]]] = [
    ("flat record", "", flat, (7, 200, 5000)),
    ("flat record, with order", "order $a5 before $a1", flat, (7, 200, 5000)),
    ("chain of triples", "", chain, (3, 200, 5000)),
    ("star of triples", "", star, (200, 5000)),
    ("works and their awards", DRILL_DOWN, career, (200, 5000)),
]


def main() -> None:
    print(f"{'input':26} {'facts':>6} {'CPU ms':>9} {'µs a fact':>10}")
    for label, source, record, sizes in CASES:
        stages = Stages(source)
        for size in sizes:
            pool, runs = stages.pool(record(size)), 20_000 // size
            start = time.process_time()
            for _ in range(runs):
                stages.planner.plan(pool)
            seconds = (time.process_time() - start) / runs
            print(f"{label:26} {size:6} {seconds * 1e3:9.3f} {seconds * 1e6 / size:10.1f}")


if __name__ == "__main__":
    main()
