"""Learn writers back from texts that are paraphrased three ways, with a tenth of them damaged.

    python -m benchmarks.paraphrases [--pairs N] [--seeds N] [--misses N] [--inscrutable] [NAME ...]

A text keeps to one of the three wordings, or each passage has its own. Of the texts for new
records, a whole one is one of the writer's, a short one lacks some sentence, and a wrong one is
any other: false, spliced, or true in words that the writer would not use. The
inscrutable writers have conditions that the learner cannot express, so their texts should be short.
"""

from __future__ import annotations

import argparse
import time
from collections import Counter
from itertools import product

from tests.learning.script.inscrutable import INSCRUTABLE
from tests.learning.script.paraphrasers import PARAPHRASERS
from tests.learning.script.stop_writers import STOP_WRITERS
from tests.learning.script.uneven import uneven_pairs, verdicts
from tests.learning.script.writers import learned_from

NEW_RECORDS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these writers")
    parser.add_argument("--pairs", type=int, default=120, help="to learn from")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], help="of the pairs")
    parser.add_argument("--misses", type=int, default=0, help="how many texts to print")
    parser.add_argument("--inscrutable", action="store_true", help="run those writers instead")
    args = parser.parse_args()
    chosen = INSCRUTABLE if args.inscrutable else [*PARAPHRASERS, *STOP_WRITERS]
    writers = {each.__name__: each for each in chosen}
    if unknown := [name for name in args.names if name not in writers]:
        parser.error(f"no writer is called {unknown[0]}; choose from {', '.join(writers)}")
    print(f"{'writer':14} {'wording by':10} {'seed':>4} {'short':>6} {'wrong':>6} {'CPU s':>6}")
    runs: list[Counter[str]] = []
    for name, seed, unit in product(args.names or writers, args.seeds, ("text", "passage")):
        pairs = uneven_pairs(writers[name], args.pairs, unit == "passage", seed)
        start = time.process_time()
        domain = learned_from(pairs).domain("d")
        seconds = time.process_time() - start
        found = list(verdicts(domain, writers[name], NEW_RECORDS))
        runs.append(counts := Counter(verdict for verdict, *_ in found))
        print(
            f"{name:14} {unit:10} {seed:4} {counts['short']:6} {counts['wrong']:6} {seconds:6.1f}"
        )
        for verdict, given, true in sorted(e for e in found if e[0] != "whole")[::-1][
            : args.misses
        ]:
            print(f"    {verdict}: {given!r}\n     true: {true!r}")
    total = sum(runs, Counter[str]())
    print(f"{sum(set(each) == {'whole'} for each in runs)} of {len(runs)} runs are all whole")
    print(f"of {total.total()} texts, {total['short']} are short and {total['wrong']} wrong")


if __name__ == "__main__":
    main()
