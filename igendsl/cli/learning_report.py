"""What `learn` tells of its work: what it wrote, how its trial went, and what to look at."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from textwrap import shorten

from igendsl.cli import options
from igendsl.cli.render import safe
from igendsl.knowledge.readers import read_pairs
from igendsl.language.diagnostics import IgenError
from igendsl.language.syntax import key
from igendsl.learning.learn import FILES, Options, Outcome, learn
from igendsl.learning.subjects import LEAST_SUBJECTS
from igendsl.learning.trial import Trial
from igendsl.learning.verdicts import SentenceVerdict
from igendsl.project import Project

_MOST_NAMED, _MOST_SHOWN, _WIDTH = 8, 3, 200


def explain_learning(args: argparse.Namespace) -> int:
    """`explain --learning`: learn without writing, and say what became of each sentence."""
    pairs = list(read_pairs(args.input, args.text_field, **options.reading(args)))
    name = args.domain or next(iter(_domains()), "new")
    outcome = learn(pairs, name, dry_run=True, options=Options(trial=False, keep_tests=False))
    wanted = {at for number, (*_, at) in enumerate(pairs, 1) if args.record in (None, number)}
    verdicts = [each for each in outcome.learned.summary.sentences if each.at in wanted]
    for each in sorted(verdicts, key=lambda each: each.at or ()):
        if args.format == "text":
            sys.stdout.write(safe(f"{each.at}: {each.sentence}\n  {each.why}\n"))
        else:
            fields = {"at": str(each.at), "sentence": each.sentence, "reason": each.reason}
            sys.stdout.write(json.dumps(fields | {"why": each.why}) + "\n")
    return 0


def _domains() -> list[str]:
    with suppress(IgenError):
        return [Project.find().choose(None)]
    return []


def report(outcome: Outcome, name: str, dry_run: bool, unit: str) -> Iterator[str]:
    """The lines of the report. If most of the text is unexplained, that comes first."""
    summary = outcome.learned.summary
    unexplained, sentences = len(summary.unexplained), len(summary.sentences)
    if 2 * unexplained > sentences:
        yield (
            f"Most of the text is unexplained: {unexplained:,} of {sentences:,} sentences say "
            "things that their records do not hold, or say them in words that do not recur."
        )
    sample = f"{summary.used:,} of " * (summary.used < summary.pairs)
    counts = ", ".join(
        f"{n:,} {kind}" if n > 1 else f"1 {_one(kind)}" for kind, n in summary.counts.items()
    )
    yield f"Learned from {sample}{summary.pairs:,} {unit}{': ' * bool(counts)}{counts}."
    if summary.found is not None:
        yield f"Found {summary.found:.0%} of the selected facts in the texts."
    if changed := outcome.merge.changed:
        yield f"{'Would write' if dry_run else 'Wrote'} {', '.join(changed)}."
    else:
        yield "No file changed."
    if summary.trial:
        yield from _trial(summary.trial)
    if unexplained:
        yield f"Could not explain {unexplained:,} of {sentences:,} sentences, such as:"
        yield from _sentences(summary.unexplained)
        yield "  `igendsl explain PAIRS --learning` gives the reason for each."
    yield from _pointers(outcome, name)


def _trial(trial: Trial) -> Iterator[str]:
    lacking = f"; {trial.incomplete} left a fact unsaid" if trial.incomplete else ""
    yield (
        f"Tried on {trial.pairs} held-out pair{'s' * (trial.pairs > 1)}: {trial.reproduced} came "
        f"out word for word, and {trial.likeness:.0%} of the words agree{lacking}."
    )
    if trial.differences:
        yield "The worst differences:"
    for each in trial.differences[:_MOST_SHOWN]:
        yield f"  {each.at or 'a pair'}"
        yield f"    theirs: {_short(each.theirs)}"
        yield f"    ours:   {_short(each.ours) or '(nothing)'}"


def _sentences(verdicts: Sequence[SentenceVerdict]) -> Iterator[str]:
    """One sentence for each of the commonest reasons."""
    first = {each.why: each for each in reversed(verdicts)}
    for why, _ in Counter(each.why for each in verdicts).most_common(_MOST_SHOWN):
        place = f"{first[why].at}: " if first[why].at else ""
        yield f"  {place}{_short(first[why].sentence)}"
        yield f"    {why}"


def _pointers(outcome: Outcome, name: str) -> Iterator[str]:
    summary, secrets = outcome.learned.summary, outcome.learned.secrets
    rules, dictionary, _, grammar, _ = (path.format(name) for path in FILES.values())
    seldom = [f"{each} ({share:.0%})" for each, share in summary.seldom_found.items()]
    rare_keys = secrets.rare_keys if secrets else set()
    rare = [each for each in summary.omitted if rare_keys & set(map(key, each.split(".")))]
    few = f"left out, as fewer than {LEAST_SUBJECTS} subjects have them (see --public-attributes)"
    points = [
        (rules, "never said, as the texts leave them out", sorted({*summary.omitted} - {*rare})),
        (rules, few, rare),
        (dictionary, "selected but seldom found; add an `alias` for other words", seldom),
        (grammar, "no safe wording found; add a production", summary.unworded),
    ]
    if any(names for *_, names in points):
        yield "Look first at:"
    for file, point, names in points:
        if names:
            yield f"  {file}: {point}: {_some(names)}"


def _short(text: str) -> str:
    return shorten(text, _WIDTH, placeholder=" …")


def _one(kind: str) -> str:
    return kind.removesuffix("es") if kind.endswith("ses") else kind.removesuffix("s")


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = len(listed) - _MOST_NAMED
    return ", ".join(listed[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
