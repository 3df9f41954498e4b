"""Start-up time, throughput and peak memory of the command line. Unix only.

    python benchmarks/scale.py [--records 1000000] [--project DIR --sample RECORDS.jsonl]

With no project it uses a small domain of its own, and flat records of seven attributes. With one,
the sample's records are repeated, each with a name of its own, so that no cache sees one twice.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

IGENDSL = [sys.executable, "-m", "igendsl"]
VALUES = {
    "kind": ["hostel", "guest house", "campsite"],
    "town": ["Alder Bay", "Birchby", "Cedar Hollow", "Dunmere"],
    "beds": ["12", "40", "75"],
    "breakfast": ["cooked", "cold", "vegan"],
    "dogs": ["yes", "no"],
    "view": ["the harbour", "the moor", "the old mill"],
}
DOMAIN = """\
otherwise select
NP(x) -> "a" $kind(x)
MOD(x) -> "in" $town(x)
VP(x) -> "has" $beds(x) "beds"
VP(x) -> "serves a" $breakfast(x) "breakfast"
VP(x) -> "welcomes dogs" if $dogs(x) = "yes"
VP(x) -> "does not take dogs" if $dogs(x) = "no"
VP(x) -> "looks out on" $view(x)
"""
LARGE_DOMAIN_LINES = 20_000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: list[str], folder: Path) -> Cost:
    """The time of a command and its workers, and the peak memory of the largest of them."""
    start = time.perf_counter()
    with tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            messages.seek(0)
            sys.exit(messages.read(2000).decode(errors="replace"))
    unit = 2**20 if sys.platform == "darwin" else 2**10
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / unit)


def keep_bytecode(scratch: Path) -> None:
    """Let commands cache bytecode, as an installed package has it, and outside the checkout."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")


def records(sample: Path | None) -> Iterator[dict[str, Any]]:
    if sample is None:
        choose = random.Random(0).choice
        given = [{"name": "Lodge"} | {a: choose(v) for a, v in VALUES.items()} for _ in range(999)]
    else:
        given = [json.loads(line) for line in sample.read_text("utf-8").splitlines()]
    for number, record in enumerate(cycle(given)):
        named = isinstance(record.get("name"), str)
        yield record | {"name": f"{record['name']} {number}"} if named else record


def write_records(path: Path, sample: Path | None, count: int) -> str:
    with path.open("w") as stream:
        stream.writelines(json.dumps(each) + "\n" for each in islice(records(sample), count))
    return str(path)


def write_project(folder: Path, extra_lines: int = 0) -> Path:
    extra = (
        f'VP(x) -> "has the feature {n} of" $a{n // 10}(x) "in" $town(x)\n'
        for n in range(extra_lines)
    )
    (folder / "grammars").mkdir(parents=True)
    (folder / "grammars" / "lodgings.igen").write_text(DOMAIN + "".join(extra))
    return folder


def show(label: str, cost: Cost, count: int = 0) -> None:
    rate = f"{count / cost.seconds:,.0f}" if count else ""
    figures = f"{cost.seconds:>9.2f}{cost.cpu_seconds:>9.2f}{cost.megabytes:>9.1f}{rate:>12}"
    print(f"{label:<40}{figures}", flush=True)


def start_up(scratch: Path) -> None:
    one = write_records(scratch / "one.jsonl", None, 1)
    small = write_project(scratch / "small")
    large = write_project(scratch / "large", LARGE_DOMAIN_LINES)
    load = [sys.executable, "-c", "import igendsl; igendsl.load()"]
    for label, command, folder in (
        ("--help", [*IGENDSL, "--help"], small),
        ("build", [*IGENDSL, "build"], small),
        ("one record", [*IGENDSL, "generate", one], small),
        (f"{LARGE_DOMAIN_LINES:,} lines: build", [*IGENDSL, "build"], large),
        (f"{LARGE_DOMAIN_LINES:,} lines: start Python and load", load, large),
        (f"{LARGE_DOMAIN_LINES:,} lines: one record", [*IGENDSL, "generate", one], large),
    ):
        show(label, min(measure(command, folder) for _ in range(3)))


def batches(scratch: Path, project: Path, sample: Path | None, count: int) -> None:
    few = write_records(scratch / "few.jsonl", sample, 10_000)
    many = write_records(scratch / "many.jsonl", sample, count)
    measure([*IGENDSL, "build"], project)
    base = measure([*IGENDSL, "generate", few], project)
    show("10,000 records", base, 10_000)
    costs = []
    for flags in ("", "--jobs 2", "--format jsonl"):
        costs.append(measure([*IGENDSL, "generate", many, *flags.split()], project))
        show(f"{count:,} records {flags}", costs[-1], count)
    print(f"\npeak memory against 10,000 records: {costs[0].megabytes / base.megabytes:.2f} times")
    print(f"two jobs against one: {costs[0].seconds / costs[1].seconds:.2f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--records", type=int, default=1_000_000, help="0 for start-up alone")
    parser.add_argument("--project", type=Path, help="a project with one domain")
    parser.add_argument("--sample", type=Path, help="JSON Lines records for that project")
    args = parser.parse_args()
    print(f"{'':<40}{'seconds':>9}{'CPU s':>9}{'peak MB':>9}{'records/s':>12}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        keep_bytecode(scratch)
        start_up(scratch)
        if args.records:
            batches(scratch, args.project or scratch / "small", args.sample, args.records)


if __name__ == "__main__":
    main()
