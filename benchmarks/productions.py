"""Each form of production at a usual size and at ten times it, with no cached result.

python -m benchmarks.productions
"""

from __future__ import annotations

import time
from collections.abc import Callable
from random import Random
from typing import Any

from igendsl.domain import Domain

ROUNDS = 5
Case = tuple[list[str], dict[str, Any]]


def optional_parts(size: int) -> Case:
    parts = " ".join(f'["and" $t{n}(x)]' for n in range(size))
    record = {"name": "Ada", "a": "A"} | {f"t{n}": f"V{n}" for n in range(size) if n % 3}
    return [f'S -> @x "has" $a(x) {parts} "."'], record


def alternatives(size: int) -> Case:
    brackets = " ".join(f'("a{n}" | "b{n}" | "c{n}" if x.a)' for n in range(size))
    return [f'S -> @x "has" $a(x) {brackets} "."'], {"name": "Ada", "a": "A"}


def listing(size: int) -> Case:
    lines = ['VP(x) -> "won" PRIZE(x)+', 'PRIZE(x) -> $award.cup(x) ["in" $award.year(x)]']
    return lines, {"name": "Ada", "award": [{"cup": f"C{n}", "year": n} for n in range(size)]}


def compared_tags(size: int) -> Case:
    verb = '("rose" if $part.now(x) > $part.then(x) else "fell")'
    lines = ['S -> @x "saw" PART(x)+ "."', f"PART(x) -> $part.what(x) {verb}"]
    parts = [{"what": f"P{n}", "now": n % 7, "then": n % 5} for n in range(size)]
    return lines, {"name": "Ada", "part": parts}


def worded_values(size: int) -> Case:
    lines = [f'VP(x) -> "is kind{n}" if $genre(x) = "g{n}"' for n in range(0, size, 2)]
    return lines, {"name": "Ada", "genre": [f"g{n}" for n in range(size)]}


def flat_grammar(size: int) -> Case:
    chance, tags = Random(0), [f"t{n}" for n in range(8)]
    words = [f"w{n}" for n in range(40)]
    lines = ["set ranker = expected"]
    for _ in range(size):
        pairs = [(chance.choice(words), tag) for tag in chance.sample(tags, chance.randint(1, 4))]
        lines.append("S -> @x " + " ".join(f'"{word}" ${tag}(x)' for word, tag in pairs) + ' "."')
        lines.append('example "[@] ' + " ".join(f"{word} [{tag}]" for word, tag in pairs) + '."')
    return lines, {"name": "Ada"} | dict.fromkeys(tags[:6], "V")


CASES: dict[str, tuple[Callable[[int], Case], int]] = {
    "optional parts": (optional_parts, 15),
    "brackets of alternatives": (alternatives, 15),
    "items of a listing": (listing, 100),
    "items that compare two tags": (compared_tags, 100),
    "values of a list, half worded": (worded_values, 6),
    "whole-sentence productions": (flat_grammar, 300),
}


def milliseconds(case: Case, seed: int | None) -> float:
    lines, record = case
    domain = Domain.from_source("\n".join(["otherwise select", *lines, ""]))
    assert not domain.generate(record).unsaid
    times = []
    for _ in range(ROUNDS):
        domain.forget()
        start = time.process_time()
        domain.generate(record, seed)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main() -> None:
    print(f"{'CPU ms a record':32} {'size':>5} {'usual':>8} {'tenfold':>8} {'usual, seeded':>14}")
    for label, (make, size) in CASES.items():
        usual, tenfold = (milliseconds(make(each), None) for each in (size, 10 * size))
        seeded = milliseconds(make(size), 1)
        print(f"{label:32} {size:5} {usual:8.2f} {tenfold:8.2f} {seeded:14.2f}", flush=True)


if __name__ == "__main__":
    main()
