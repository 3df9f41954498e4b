"""What `learn` tells of its work: what it wrote, how its trial went, and what to look at."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from igendsl.language.syntax import key
from igendsl.learning.learn import FILES, Outcome
from igendsl.learning.subjects import LEAST_SUBJECTS
from igendsl.learning.trial import Trial
from igendsl.learning.verdicts import SentenceVerdict

_MOST_NAMED, _MOST_SHOWN, _WIDTH = 8, 3, 200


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
