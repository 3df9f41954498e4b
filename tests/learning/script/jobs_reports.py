"""Invented months, and whether a sentence in the words of the `jobs` example is true of one.

The check reads only the rows and the sentence, and shares nothing with the example's rules.
"""

import re
from datetime import date
from itertools import pairwise, takewhile
from random import Random

from tests.learning.script.match_reports import NTH

SECTORS = {
    "mining_and_logging": 700,
    "construction": 7000,
    "manufacturing": 13000,
    "trade_transportation_utilties": 26000,
    "information": 3000,
    "financial_activities": 8000,
    "professional_and_business_services": 17000,
    "education_and_health_services": 19000,
    "leisure_and_hospitality": 13000,
    "other_services": 5000,
    "government": 22000,
}
COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def months(count, seed):
    """So many months of booms and slumps, in thousands of jobs."""
    rng, sectors, trend, rows = Random(seed), dict(SECTORS), 0.0, []
    for at in range(count):
        before = sum(sectors.values())
        trend = 0.85 * trend + rng.gauss(0.0001, 0.0007)
        sectors = {s: n + round(n * rng.gauss(trend, 0.0015)) for s, n in sectors.items()}
        month = date(1990 + seed + at // 12, at % 12 + 1, 1)
        rows.append({"month": str(month), "nonfarm": sum(sectors.values()), **sectors})
        rows[-1]["nonfarm_change"] = rows[-1]["nonfarm"] - before
    return rows


def _month(row):
    return f"{date.fromisoformat(row['month']):%B %Y}"


def _changes(rows, column):
    """The change in each month but the first, the latest first."""
    values = [round(float(row[column]) * 1000) for row in rows]
    return [b - a for a, b in pairwise(values)][::-1]


def _run(changes):
    return len(list(takewhile(lambda each: each * changes[0] > 0, changes)))


def _trends(rows, changes):
    change, run = changes[0], _run(changes)
    move, others = ("gain", "losses") if change > 0 else ("loss", "gains")
    back = next((n for n, c in enumerate(changes) if n and c * change >= change**2), None)
    since = (
        f"since {_month(rows[~back])}" if back else f"in figures that go back to {_month(rows[0])}"
    )
    is_first = not any(each * change > 0 for each in changes[1:])
    size = f"(?:largest|biggest{'|first' * is_first})"
    yield f"It was the {size} {move} {since}"
    also = f"(?: and the {size} {since})?"
    nth = "|".join([f"{run}(?:st|nd|rd|th)", *NTH[run : run + 1]])
    yield f"It was the (?:{nth}) monthly {move} in a row{also}"
    if run == 1 and changes[1:] and changes[1]:
        ended = _run(changes[1:])
        count = "|".join([str(ended), *COUNTS[ended : ended + 1]])
        yield f"It was the first {move} after (?:{count}) months? of {others}{also}"


def _sectors(rows):
    changes = {sector: _changes(rows[-2:], sector)[0] for sector in SECTORS}
    for sign, verb, none in ((1, "gained", "none gained"), (-1, "lost", "none shrank")):
        most = max(sign * each for each in changes.values())
        names = [s.replace("_", " ") for s, each in changes.items() if sign * each == most]
        names = ["trade, transportation and utilities" if "trade" in s else s for s in names]
        told = rf"{'(?:,|,? and) '.join(names)} {verb} the most \({most:,} jobs(?: each)?\)"
        yield told if most > 0 else none


def _patterns(rows):
    month, totals = _month(rows[-1]), [round(float(row["nonfarm"]) * 1000) for row in rows]
    total, changes = totals[-1], _changes(rows, "nonfarm")
    still = "|was unchanged at" * (changes[:1] == [0])
    yield f"Nonfarm employment (?:stood at{still}) {total:,} in {month}"
    if change := changes[0] if changes else int(rows[0]["nonfarm_change"]) * 1000:
        verb = "added" if change > 0 else "(?:cut|shed)"
        taking = f"(?:, taking nonfarm employment to {total:,})?"
        yield f"Employers {verb} {abs(change):,} jobs in {month}{taking}"
    if not changes:
        return
    if change:
        yield from _trends(rows, changes)
    if total > (peak := max(totals[:-1])):
        set_in = "|".join(_month(row) for row, n in zip(rows, totals, strict=True) if n == peak)
        yield f"The total passed its previous peak, set in (?:{set_in})"
    gains, losses = _sectors(rows)
    yield f"By sector, (?:{gains}(?:, while {losses})?|{losses}(?:, while {gains})?)"
    if len(rows) > 12 and (gap := total - totals[-13]):
        yield f"Employment was {abs(gap):,} {'higher' if gap > 0 else 'lower'} than a year earlier"


def is_true(sentence, rows, at):
    """Whether the sentence is true of one of the rows, given those before it."""
    return any(re.fullmatch(rf"{each}\.", sentence) for each in _patterns(rows[: at + 1]))
