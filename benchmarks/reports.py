"""Learn the `football` and `jobs` examples back from their own output, and check new texts.

    python -m benchmarks.reports [--matches FILE] [--months FILE] [--pairs 120] [--seeds 1] [NAME]

Each sentence for new data is checked against that data by code that knows neither set of rules.
`false` counts those that it cannot confirm, and `of` the example's own sentences for the same data.
Data are invented. A real table is also learned in part and tried on the rest, and learned whole
and tried on invented data.
"""

from __future__ import annotations

import argparse
import csv
import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.learning.script.reports import INVENTED, checked, example, relearned

NEW_RECORDS = 120

Rows = list[dict[str, Any]]


def trials(name: str, args: argparse.Namespace) -> Iterator[tuple[str, Rows, Rows, int]]:
    """A title, the rows to learn from, the rows to write about, and the first of them to check."""
    new = INVENTED[name](NEW_RECORDS, 0)
    for seed in args.seeds:
        yield f"invented, seed {seed}", INVENTED[name](args.pairs, seed), new, 0
    if path := args.matches if name == "football" else args.months:
        text = path.read_text(encoding="utf-8")
        is_json = name == "football"
        rows = json.loads(text)["matches"] if is_json else list(csv.DictReader(text.splitlines()))
        cut = len(rows) * 3 // 4
        if is_json:
            rows.sort(key=lambda row: row["ground"])  # a tournament's file ends with its finals
        yield "real, the last quarter", rows[:cut], rows, cut
        yield "real, on invented", rows, new, 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", nargs="?", choices=list(INVENTED), help="only this example")
    parser.add_argument("--matches", type=Path, help="a tournament in openfootball's JSON")
    parser.add_argument("--months", type=Path, help="vega_datasets' us-employment.csv")
    parser.add_argument("--pairs", type=int, default=120, help="invented pairs to learn from")
    parser.add_argument("--seeds", type=int, nargs="*", default=[1], help="of the invented pairs")
    parser.add_argument("--misses", type=int, default=0, help="how many false sentences to print")
    args = parser.parse_args()
    print(f"{'example':9} {'data':24} {'true':>5} {'false':>5} {'of':>5} {'CPU s':>6}")
    for name in [args.name] if args.name else INVENTED:
        for title, given, new, first in trials(name, args):
            start = time.process_time()
            domain = relearned(name, given).domain("d")
            seconds = time.process_time() - start
            ours, theirs = (checked(name, d, new, first) for d in (domain, example(name)))
            false = [sentence for sentence, is_true in ours if not is_true]
            counts = f"{len(ours) - len(false):5} {len(false):5} {len(theirs):5}"
            print(f"{name:9} {title:24} {counts} {seconds:6.1f}")
            print("".join(f"    {each}\n" for each in false[: args.misses]), end="", flush=True)


if __name__ == "__main__":
    main()
