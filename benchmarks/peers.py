"""Whole biographies beside pyrealb and Jinja writing the same sentences, and time by record size.

python -m benchmarks.peers [--records 1000] [--show 2]

All run in this process. `benchmarks.new_records` times whole processes.
"""

from __future__ import annotations

import argparse
import re
import time
from collections.abc import Callable, Sequence
from math import inf
from pathlib import Path

import pyrealb

from benchmarks.peer_writers import jinja_writer, with_pyrealb
from igendsl.domain import Domain
from igendsl.project.building import load
from tests.support.records import Data, biography_records

SIZES = (25, 50, 100, 200, 400)
ROUNDS = 3


def timed(
    write: Callable[[Data], str], records: Sequence[Data], before: Callable[[], None] = lambda: None
) -> tuple[float, list[str]]:
    """CPU milliseconds a record, and the texts. `before` runs before each record, untimed."""
    spent, texts = 0.0, []
    for record in records:
        before()
        start = time.process_time()
        texts.append(write(record))
        spent += time.process_time() - start
    return spent * 1e3 / len(records), texts


def same_sentences(texts: Sequence[str], ours: Sequence[str]) -> float:
    """The share of our sentences that a peer wrote to the letter."""
    pairs = [[re.split(r"(?<=\.)\s+", t) for t in pair] for pair in zip(texts, ours, strict=True)]
    return sum(s in theirs for theirs, own in pairs for s in own) / sum(len(p[1]) for p in pairs)


def compare(domain: Domain, count: int, show: int) -> None:
    def ours(record: Data) -> str:
        return domain.generate(record).text

    def warmed(on: Sequence[Data], records: Sequence[Data]) -> tuple[float, list[str]]:
        domain.forget()
        timed(ours, on)
        return timed(ours, records)

    pyrealb.loadEn()
    records, others, jinja = biography_records(count), biography_records(count, 1), jinja_writer()
    writers = {
        "igendsl, caches emptied for each record": lambda: timed(ours, records, domain.forget),
        "igendsl, warm from other records": lambda: warmed(others, records),
        "igendsl, the same records again": lambda: warmed(records, records),
        "pyrealb": lambda: timed(with_pyrealb, records),
        "Jinja (the floor)": lambda: timed(jinja, records),
    }
    times, texts = dict.fromkeys(writers, inf), {}
    for _ in range(ROUNDS):
        for name, run in writers.items():
            spent, texts[name] = run()
            times[name] = min(times[name], spent)
    own = next(iter(texts.values()))
    print(f"{count:,} biographies of {sum(t.count('.') for t in own) / count:.1f} sentences")
    print(f"{'writer':40} {'ms a text':>10} {'rate ÷ pyrealb':>15} {'same sentences':>15}")
    for name, spent in times.items():
        same = same_sentences(texts[name], own)
        print(f"{name:40} {spent:10.3f} {times['pyrealb'] / spent:15.2f} {same:15.0%}")
    for number in range(show):
        for name in list(writers)[2:]:
            print(f"\n[{name}]\n{texts[name][number]}")


def long_career(facts: int) -> Data:
    """A biography with so many selected facts, 15 in 100 of them under `children`."""
    films = (facts * 85 // 100 - 3) // 4
    record = {key: biography_records(1)[0][key] for key in ("@type", "name", "gender")}
    return record | {
        "occupation": "director",
        "children": [f"Child{n}" for n in range(facts - 3 - 4 * films)],
        "work": [
            {"@id": f"f{n}", "@type": "film", "title": f"Film {n}", "year": 1900 + n}
            for n in range(films)
        ],
        "award": [
            {"title": f"Cup {n}", "category": "Sound", "result": "won", "reason": {"@id": f"f{n}"}}
            for n in range(films)
        ],
    }


def wide_row(facts: int) -> Data:
    """One entity whose facts all go to the fallback, in a single group."""
    listed = facts * 15 // 100
    record = {"name": "Ada", "toy": [f"toy {n}" for n in range(listed)]}
    return record | {f"part {n}": f"v{n}" for n in range(facts - listed - 1)}


def growth(label: str, domain: Domain, make: Callable[[int], Data]) -> None:
    print(f"\n{label:22} {'said':>5} {'cold ms':>9} {'µs a fact':>10} {'warm ms':>9}")
    domain.generate(make(SIZES[0]))
    for size in SIZES:
        records = [make(size)]
        said = len(domain.generate(records[0]).facts)
        cold, warm = (
            min(timed(lambda r: domain.generate(r).text, records, before)[0] for _ in range(7))
            for before in (domain.forget, lambda: None)
        )
        print(f"{f'{size} facts':22} {said:5} {cold:9.2f} {cold * 1e3 / size:10.0f} {warm:9.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1000)
    parser.add_argument("--show", type=int, default=0, help="print so many texts of each writer")
    args = parser.parse_args()
    biography = load("biography", Path(__file__).parent.parent)
    compare(biography, args.records, args.show)
    growth("a long career", biography, long_career)
    growth("a wide row", Domain.from_source("otherwise select"), wide_row)


if __name__ == "__main__":
    main()
