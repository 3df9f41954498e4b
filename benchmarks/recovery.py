"""Learn the schemata of the hand-written domains back from their texts, beside plain GAL.

    python -m benchmarks.recovery [--pairs 400] [--seeds 3] [--show]

Each domain writes texts for random records. Matching, selection and structure are learned from
those pairs alone, and the learned plans are scored on new records. Every search gets the same
induced predicates, so plain GAL has an easier task here than in Duboue 2005.
"""

from __future__ import annotations

import argparse
import time
from dataclasses import replace
from statistics import fmean

from igendsl.language.formatter import format_statements
from igendsl.learning.structure import Search, learn_from_samples
from tests.support import recovery
from tests.support.records import biography_records, briefing_records

PLAIN = Search(informed=False, patience=1000)
SEARCHES = {
    "ours": Search(),
    "outline alone": Search(work=0),
    "plain GAL, same work": PLAIN,
    "plain GAL, 10 times the work": replace(PLAIN, work=10 * PLAIN.work),
}
NEW_RECORDS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=400, help="for biography; briefing gets 24")
    parser.add_argument("--seeds", type=int, default=3, help="how many corpora to average over")
    parser.add_argument("--show", action="store_true", help="print the first schema learned")
    args = parser.parse_args()
    print(f"{'domain':10} {'pairs':>5}  {'search':29} {'tau':>6} {'drill-downs':>11} {'CPU s':>6}")
    domains = ("biography", biography_records, args.pairs), ("briefing", briefing_records, 24)
    for name, records, pairs in domains:
        teacher = recovery.teacher(name)
        lessons = [recovery.lesson(teacher, records(pairs, seed)) for seed in range(args.seeds)]
        answers = recovery.exam(teacher, records(NEW_RECORDS, 1000))
        for label, search in SEARCHES.items():
            scores, seconds = [], []
            for seed, (rules, samples) in enumerate(lessons):
                start = time.process_time()
                learned = learn_from_samples(samples, search=replace(search, seed=seed))
                seconds.append(time.process_time() - start)
                scores.append(recovery.score(rules + learned, answers))
            drills = [each.drill_downs for each in scores if each.drill_downs is not None]
            tau, drilled = fmean(s.tau for s in scores), f"{fmean(drills):.3f}" if drills else "-"
            print(f"{name:10} {pairs:5}  {label:29} {tau:6.3f} {drilled:>11} {fmean(seconds):6.1f}")
        if args.show:
            print(format_statements(learn_from_samples(lessons[0].samples)))


if __name__ == "__main__":
    main()
