"""`add_minutes`, with which learned rules work out a later time."""

import pytest

from igendsl.language.parser import parse_strictly
from igendsl.learning.conditions.cases import Term
from tests.learning.conditions.tables import formulas_of


def later(at, delay):
    (let,) = parse_strictly("let later = add_minutes(at, delay)")
    (fact,) = formulas_of([{"at": at, "delay": delay}]).cases.facts(Term(let.formula, "later"))
    return fact and fact.text


@pytest.mark.parametrize(
    ("at", "delay", "expected"),
    [
        ("09:50", 25, "10:15"),
        ("23:50", 25, "00:15"),
        ("00:10", -25, "23:45"),
        ("09:50:30", 1440, "09:50:30"),
        ("2023-12-31T23:50", 25, "2024-01-01 00:15"),
        ("2024-03-01T00:10+02:00", -25, "2024-02-29 23:45+02:00"),
    ],
)
def test_a_time_goes_round_the_clock_and_a_timestamp_changes_its_day(at, delay, expected):
    assert later(at, delay) == expected


@pytest.mark.parametrize(
    ("at", "delay"), [("2024-03-01", 5), ("soon", 5), ("09:50", None), ("9999-12-31T23:59", 5)]
)
def test_what_gives_no_time_has_no_value(at, delay):
    assert later(at, delay) is None
