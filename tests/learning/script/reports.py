"""Learning a report example back from its own output, and checking each new sentence."""

import re
from functools import cache
from pathlib import Path

import igendsl
from tests.learning.script import jobs_reports, match_reports
from tests.learning.script.writers import learned_from

INVENTED = {"football": match_reports.matches, "jobs": jobs_reports.months}
CHECKS = {"football": match_reports.is_true, "jobs": jobs_reports.is_true}


@cache
def example(name):
    return igendsl.load(name, project=Path(__file__).parents[3])


def texts(domain, rows):
    return [each.text for each in igendsl.generate_all(domain, rows)]


def relearned(name, rows):
    """What is learned from the example's texts for these rows."""
    return learned_from(list(zip(rows, texts(example(name), rows), strict=True)))


def checked(name, domain, rows, start=0):
    """Each sentence of the domain's texts for the rows from `start` on, and whether it is true."""
    return [
        (sentence, CHECKS[name](sentence, rows, at))
        for at, text in list(enumerate(texts(domain, rows)))[start:]
        for sentence in re.split(r"(?<=\.)(?<!\b[A-Z]\.)(?<!\bSt\.)\s+", text)
        if sentence
    ]
