"""Learn writers that follow fixed rules back from their texts, from many pairs and from few.

    python -m benchmarks.writers [--pairs 120 30] [--seed 1] [--misses 0] [NAME ...]

Each writer gives texts for invented records. Its share is that of 200 new records for which the
learned rules give its text word for word, and its time is the CPU time of learning. The learner
was developed on these writers, so the shares say what it can learn, not how it does on a new one.
"""

from __future__ import annotations

import argparse
import time
from statistics import fmean

from tests.learning.script.writers import WRITERS, learned_from, misses, written

NEW_RECORDS = 200
RECOVERED = 0.95


def main() -> None:
    writers = {writer.__name__: writer for writer in WRITERS}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these writers")
    parser.add_argument("--pairs", type=int, nargs="+", default=[120, 30], help="to learn from")
    parser.add_argument("--seed", type=int, default=1, help="of the records")
    parser.add_argument("--misses", type=int, default=0, help="how many wrong texts to print")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in writers]:
        parser.error(f"no writer is called {unknown[0]}; choose from {', '.join(writers)}")
    learned_from(written(WRITERS[0], 30))  # so that no writer's time includes the imports
    shares: dict[int, list[float]] = {count: [] for count in args.pairs}
    print(f"{'writer':14}" + "".join(f" {f'{count} pairs':>10} {'CPU s':>6}" for count in shares))
    for name in args.names or writers:
        pairs = written(writers[name], max(shares) + NEW_RECORDS, args.seed)
        row, shown = f"{name:14}", []
        for count, found in shares.items():
            start = time.process_time()
            learned = learned_from(pairs[:count])
            seconds = time.process_time() - start
            missed = misses(learned.domain("d"), pairs[-NEW_RECORDS:])
            found.append(1 - len(missed) / NEW_RECORDS)
            row += f" {found[-1]:10.1%} {seconds:6.1f}"
            shown += [(count, *each) for each in missed[: args.misses]]
        print(row)
        for count, wanted, given in shown:
            print(f"  from {count} pairs\n    wanted {wanted!r}\n    given  {given!r}")
    for count, found in shares.items():
        recovered = f"{sum(share >= RECOVERED for share in found)} of {len(found)} writers"
        print(f"{count} pairs: {recovered} reach {RECOVERED:.0%}; the mean is {fmean(found):.1%}")


if __name__ == "__main__":
    main()
