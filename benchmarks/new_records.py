"""Whole processes on records that no cache has seen, beside RosaeNLG and pyrealb, by CPU time.

    python -m benchmarks.new_records [--project DIR --records FILE.jsonl --rosaenlg SCRIPT.js]

With no options, only the biographies are timed. `--project` has a domain learned from E2E, and
`--records` has E2E records, of which the first 630 different ones are the first pass. The long
batch repeats them under new names. The script writes a text for each line of the file that it is
given, and must be able to `require` RosaeNLG. The programs take turns, and each one's least time
counts.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.scale import IGENDSL, keep_bytecode, measure
from tests.support.records import biography_records

REPOSITORY = Path(__file__).resolve().parent.parent
FIRST_PASS, LONG_BATCH = 630, 20_000
BIOGRAPHIES = (1_000, 10_000)

Command = tuple[list[str], Path]


def written(records: Iterable[dict[str, Any]], path: Path) -> str:
    path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    return str(path)


def race(label: str, ours: Command, peer: Command, rounds: int) -> None:
    """A first run of each, which builds the domain and writes bytecode, is one of the rounds."""
    times = [[measure(*each).cpu_seconds for each in (ours, peer)] for _ in range(rounds)]
    own, other = map(min, zip(*times, strict=True))
    print(f"{label:44} {own:8.2f} {other:8.2f} {other / own:12.2f}", flush=True)


def e2e_inputs(path: Path) -> dict[str, Sequence[dict[str, Any]]]:
    lines = dict.fromkeys(path.read_text(encoding="utf-8").splitlines())
    different = [json.loads(line) for line in list(lines)[:FIRST_PASS]]
    renamed = [different[n % len(different)] | {"name": f"Place {n}"} for n in range(LONG_BATCH)]
    return {
        "one E2E record": different[:1],
        f"{len(different)} different E2E records": different,
        f"{LONG_BATCH:,} that repeat them": renamed,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--project", "--records", "--rosaenlg"):
        parser.add_argument(option, type=lambda name: Path(name).resolve())
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if len({args.project is None, args.records is None, args.rosaenlg is None}) > 1:
        parser.error("--project, --records and --rosaenlg go together")
    print(f"{'CPU seconds':44} {'igendsl':>8} {'peer':>8} {'rate ÷ peer':>12}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        keep_bytecode(scratch)
        for label, records in e2e_inputs(args.records).items() if args.records else ():
            file = written(records, scratch / "records.jsonl")
            ours = [*IGENDSL, "generate", file], args.project
            race(
                f"{label} (RosaeNLG)",
                ours,
                (["node", str(args.rosaenlg), file], scratch),
                args.rounds,
            )
        for count in BIOGRAPHIES:
            file = written(biography_records(count), scratch / "records.jsonl")
            ours = [*IGENDSL, "generate", "-d", "biography", file], REPOSITORY
            peer = [sys.executable, "-m", "benchmarks.peer_writers", file], REPOSITORY
            race(f"{count:,} new biographies (pyrealb)", ours, peer, args.rounds)


if __name__ == "__main__":
    main()
