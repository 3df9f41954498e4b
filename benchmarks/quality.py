"""Learn from each corpus through the command line, and score the text for its development set.

    python -m benchmarks.quality PATH/yardstick.py [CORPUS ...] [--keep DIR]

The yardstick exports the corpora that lie beside it, and scores against them. `--keep` leaves the
learned projects and their output in a folder, for reading. `CORPUS+public` is learned with
`--public-attributes`, `CORPUS+open` with `--open`, and `scarce` with both.
"""

from __future__ import annotations

import argparse
import json
import random
import runpy
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import igendsl
from benchmarks.scale import IGENDSL, measure
from igendsl.learning.learn import learn_domain
from igendsl.learning.stages import Options

CORPORA = ("webnlg", "webnlg-de", "e2e", "viggo", "laptops", "synthbio", "physicists")
GRAPHS = ("webnlg+open", "webnlg+public", "webnlg-de+public")
FLAGS = {"open": "--open", "public": "--public-attributes"}
LEFT_OUT = ("Airport", "Astronaut", "Building", "Food", "SportsTeam", "WrittenWork")
FEW_TEXTS = 1000


def uncached(domain: igendsl.Domain, items: Sequence[Any]) -> tuple[list[dict[str, Any]], float]:
    """Each record's output, and the mean milliseconds for one with no cached result."""
    outputs, seconds = [], 0.0
    for item in items:
        domain.forget()
        start = time.process_time()
        try:
            outputs.append(domain.generate(item.record).to_json())
        except igendsl.IgenError:
            outputs.append({"text": "", "facts": [], "unsaid": []})
        seconds += time.process_time() - start
    return outputs, 1000 * seconds / len(items)


def whole(yardstick: dict[str, Any], name: str, folder: Path) -> dict[str, float]:
    corpus, *options = name.split("+")
    flags = [FLAGS[each] for each in options]
    folder.mkdir(parents=True)
    train, dev = (yardstick["load"](corpus, split) for split in ("train", "dev"))
    pairs = "".join(json.dumps(item.record | {"text": item.texts}) + "\n" for item in train)
    (folder / "pairs.jsonl").write_text(pairs, encoding="utf-8")
    cost = measure([*IGENDSL, "learn", "pairs.jsonl", "-d", "d", *flags], folder)
    domain = igendsl.load("d", folder)
    outputs, milliseconds = uncached(domain, dev)
    lines = (json.dumps({"record": i.record} | o) + "\n" for i, o in zip(dev, outputs, strict=True))
    (folder / "outputs.jsonl").write_text("".join(lines), encoding="utf-8")
    own = [e for e in domain.program.entries() if e.production.at.file.startswith("grammars")]
    return yardstick["score"](corpus, dev, outputs) | {
        "unsaid": sum(len(output["unsaid"]) for output in outputs),
        "productions": len(own),
        "learn_s": round(cost.seconds, 1),
        "learn_mb": round(cost.megabytes),
        "uncached_ms": round(milliseconds, 2),
    }


def bleu(yardstick: dict[str, Any], train: Sequence[Any], dev: Sequence[Any]) -> float:
    options = Options(open=True, public_attributes=True, trial=False)
    domain = learn_domain(((i.record, i.texts) for i in train), options=options).domain()
    texts = [each["text"] for each in uncached(domain, dev)[0]]
    return round(yardstick["bleu"]("webnlg", dev, texts), 1)


def scarce(yardstick: dict[str, Any]) -> None:
    """WebNLG with a category left out of training, and from few texts."""
    train, dev = (yardstick["load"]("webnlg", split) for split in ("train", "dev"))
    unseen = {
        name: bleu(
            yardstick,
            [item for item in train if item.category != name],
            [item for item in dev if item.category == name],
        )
        for name in LEFT_OUT
    }
    print("left out", unseen, "mean", round(statistics.fmean(unseen.values()), 1), flush=True)
    scores = []
    for seed in range(3):
        few, total = [], 0
        for item in random.Random(seed).sample(train, len(train)):
            if (total := total + len(item.texts)) <= FEW_TEXTS:
                few.append(item)
        scores.append(bleu(yardstick, few, dev))
    print(f"from {FEW_TEXTS} texts", scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick")
    parser.add_argument("corpora", nargs="*", default=[*CORPORA, *GRAPHS, "scarce"])
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    sys.dont_write_bytecode = True
    yardstick = runpy.run_path(args.yardstick, run_name=__name__ + "_yardstick")
    with tempfile.TemporaryDirectory() as scratch:
        for corpus in args.corpora:
            if corpus == "scarce":
                scarce(yardstick)
            else:
                folder = (args.keep or Path(scratch)) / corpus
                print(corpus, whole(yardstick, corpus, folder), flush=True)


if __name__ == "__main__":
    main()
