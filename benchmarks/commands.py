"""CPU time and peak memory of every command and of its Python call. Unix only.

    python -m benchmarks.commands [--only WORD...] [--learning 100000]

The inputs are generated. The usual size is 1,000 records or pairs; `small` is 20 and `tenfold` is
10,000. Commands that draw or explain get a tenth as many. A command's time includes starting
Python; a call's leaves out imports at the top and loading the domain, as in a running service.
"""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import igendsl
from benchmarks.scale import IGENDSL, Cost, keep_bytecode, measure
from tests.support.lodgings import lodging_pairs
from tests.support.records import biography_records

SIZES = {"small": 20, "usual": 1_000, "tenfold": 10_000}
SEED = 4711
ROOT = Path(__file__).parents[1]


class Job(NamedTuple):
    """A command and its call, run in a copy of one project. `fixed` jobs read no records."""

    project: str
    command: str
    call: str
    fixed: bool = False


_EACH = "[{} for row in igendsl.read_rows('{}')]"
JOBS = (
    Job("empty", "init new", "igendsl.init('new')", True),
    Job(
        "empty",
        "import openschema in.schema -d d",
        "igendsl.import_openschema('in.schema', 'd', project)",
        True,
    ),
    Job("learned", "build", "igendsl.build(project, 'd')"),
    Job("learned", "check", "igendsl.check(project, 'd')"),
    Job("learned", "fmt --check", "igendsl.format_files(project.files(), write=False)"),
    Job("written", "test", "igendsl.run_tests(domain)", True),
    Job("written", "show schema", "diagrams.schema_diagram(domain.program).mermaid()", True),
    Job("written", "show network", "diagrams.network_diagram(domain).mermaid()", True),
    Job("learned", "generate ../flat.jsonl", "list(igendsl.generate_all(domain, '../flat.jsonl'))"),
    Job(
        "written",
        "generate ../nested.jsonl",
        "list(igendsl.generate_all(domain, '../nested.jsonl'))",
    ),
    Job(
        "written",
        "select ../nested.jsonl",
        _EACH.format("domain.select(row.data).decisions and 0", "../nested.jsonl"),
    ),
    Job(
        "written",
        "plan ../nested.jsonl",
        _EACH.format("len(domain.plan(row.data).paragraphs)", "../nested.jsonl"),
    ),
    Job(
        "learned",
        "realize ../flat.jsonl",
        _EACH.format("domain.realize(row.data)[0].text", "../flat.jsonl"),
    ),
    Job(
        "written",
        "check --on ../nested.jsonl",
        "igendsl.check(project, 'biography', igendsl.read_rows('../nested.jsonl'))",
    ),
    Job(
        "written",
        "explain ../tenth.jsonl",
        _EACH.format("igendsl.explain(domain, row.data) and 0", "../tenth.jsonl"),
    ),
    Job(
        "written",
        "show texts ../tenth.jsonl",
        "page.html_page('', phrases.generated(domain, "
        + _EACH.format("domain.read(row.data)", "../tenth.jsonl")
        + "))",
    ),
    Job("empty", "learn ../pairs.jsonl -d d", "igendsl.learn('../pairs.jsonl', 'd')"),
    Job("empty", "learn ../treebank.jsonl -d d", "igendsl.learn('../treebank.jsonl', 'd')"),
    Job("empty", "align ../pairs.jsonl", "igendsl.align(igendsl.read_pairs('../pairs.jsonl'))"),
    Job(
        "empty",
        "concordance ../treebank.jsonl POST",
        "concordance(igendsl.read_rows('../treebank.jsonl'), 'POST')",
    ),
    Job(
        "learned",
        "eval ../held.jsonl",
        "evaluation.score(list(evaluation.run(domain, igendsl.read_pairs('../held.jsonl'))))",
    ),
    Job("relearned", "diff ../learned", "igendsl.diff(project, '../learned')"),
    Job(
        "relearned",
        "diff ../learned --on ../flat.jsonl",
        "igendsl.diff(project, '../learned', rows=igendsl.read_rows('../flat.jsonl'))",
    ),
)

_IMPORTS = {
    "diagrams.": "from igendsl.review import diagrams",
    "phrases.": "from igendsl.review import page, phrases",
    "concordance(": "from igendsl.learning.treebank.concordance import concordance",
    "evaluation.": "from igendsl.learning import evaluation",
    "domain": "domain = igendsl.load()",
}


def script(call: str) -> str:
    """A program that makes the call and leaves its CPU time in `seconds`."""
    lines = ["import igendsl, pathlib, time", "project = igendsl.Project.find()"]
    lines += [line for word, line in _IMPORTS.items() if word in call]
    lines += [f"igendsl.{name}" for name in igendsl.__all__ if f"igendsl.{name}(" in call]
    lines += ["start = time.process_time()", call]
    return "\n".join(
        [*lines, "pathlib.Path('seconds').write_text(str(time.process_time() - start))"]
    )


def write(path: Path, rows: Iterable[Any]) -> str:
    with path.open("w") as stream:
        stream.writelines(json.dumps(row) + "\n" for row in rows)
    return str(path)


def prepare(folder: Path, count: int) -> None:
    """The inputs and the projects of one size."""
    measure([*IGENDSL, "init", str(folder / "empty")], folder.parent)
    shutil.copy(ROOT / "fuzz" / "library.schema", folder / "empty" / "in.schema")
    measure([*IGENDSL, "init", "written", "--example", "biography"], folder)
    write(folder / "nested.jsonl", biography_records(count, SEED))
    write(folder / "tenth.jsonl", biography_records(count // 10, SEED))
    pairs = write(folder / "pairs.jsonl", lodging_pairs(count, SEED))
    held = write(folder / "held.jsonl", lodging_pairs(count, SEED + 1))
    records = ({k: v for k, v in p.items() if k != "text"} for p in lodging_pairs(count, SEED + 2))
    write(folder / "flat.jsonl", records)
    trees = (ROOT / "examples" / "succession" / "treebank.jsonl").read_text("utf-8").splitlines()
    write(folder / "treebank.jsonl", map(json.loads, islice(cycle(trees), count)))
    for project, origin, source in (("learned", "empty", pairs), ("relearned", "learned", held)):
        shutil.copytree(folder / origin, folder / project)
        measure([*IGENDSL, "learn", source, "-d", "d"], folder / project)
    for project in ("written", "learned", "relearned"):
        measure([*IGENDSL, "build"], folder / project)


def timed(command: list[str], project: Path) -> Cost:
    """The cost in a copy of the project, with the CPU time that a call reports for itself."""
    copy = Path(shutil.copytree(project, project.with_name("copy")))
    cost = measure(command, copy)
    if (copy / "seconds").exists():
        cost = cost._replace(cpu_seconds=float((copy / "seconds").read_text()))
    shutil.rmtree(copy)
    return cost


def commands(scratch: Path, jobs: list[Job], sizes: list[str]) -> None:
    counts = {"warm": SIZES["small"]} | {size: SIZES[size] for size in sizes}
    # A child's peak memory starts at its parent's, so this process must never hold the inputs.
    with ProcessPoolExecutor(1) as worker:
        list(worker.map(prepare, [scratch / size for size in counts], counts.values()))
    print(f"{'CPU s, peak MB':<34}" + "".join(f"{size:>15}{'its call':>15}" for size in sizes))
    for job in jobs:
        runs = [*IGENDSL, *job.command.split()], [sys.executable, "-c", script(job.call)]
        taken = sizes[:1] if job.fixed else sizes
        timed(runs[0], scratch / "warm" / job.project)  # compiles the bytecode
        costs = [timed(run, scratch / size / job.project) for size in taken for run in runs]
        figures = "".join(f"{cost.cpu_seconds:>10.2f}{cost.megabytes:>5.0f}" for cost in costs)
        label = job.command.replace("../", "").replace(".jsonl", "").removesuffix(" -d d")
        print(f"{label:<34}{figures}", flush=True)


def learning(scratch: Path, count: int) -> None:
    costs = []
    for size in (count // 10, count):
        (folder := scratch / f"learning-{size}").mkdir()
        pairs = write(folder / "pairs.jsonl", lodging_pairs(size, SEED))
        costs.append(cost := measure([*IGENDSL, "learn", pairs, "-d", "d"], folder))
        print(f"learn {size:>9,} pairs{cost.cpu_seconds:>9.1f} CPU s{cost.megabytes:>7.0f} MB")
    print(f"ten times the pairs: {costs[1].cpu_seconds / costs[0].cpu_seconds:.1f} times the time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", nargs="+", metavar="WORD", help="commands that hold a word")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["small", "tenfold"])
    parser.add_argument("--learning", type=int, metavar="N", help="just learn N/10 and N pairs")
    args = parser.parse_args()
    jobs = [job for job in JOBS if any(word in job.command for word in args.only or [""])]
    with tempfile.TemporaryDirectory() as name:
        keep_bytecode(Path(name))
        if args.learning:
            learning(Path(name), args.learning)
        else:
            commands(Path(name), jobs, args.sizes)


if __name__ == "__main__":
    main()
