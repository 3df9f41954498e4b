"""Of all tests on some cases, the plainest that predicts a choice is the best."""

from random import Random

import numpy as np
import pytest

from igendsl.language.formatter import format_statements
from igendsl.language.syntax import Path, SelectionRule
from igendsl.learning import tuning
from igendsl.learning.conditions import tests as conditions
from tests.learning.conditions.tables import formulas_of


def match(rng):
    record = {
        "home": rng.randint(0, 5),
        "away": rng.randint(0, 5),
        "crowd": rng.randint(100, 9000),
        "cup": rng.random() < 0.4,
        "sky": rng.choice(["sun", "rain", "snow", "fog", "cloud", "hail"]),
    }
    return record | ({"replay": rng.randint(1, 9)} if rng.random() < 0.5 else {})


RECORDS = [match(Random(seed)) for seed in range(100)]
ROWS = np.arange(len(RECORDS))


@pytest.fixture
def tests():
    return conditions.Tests(formulas_of(RECORDS))


def spelled(test):
    rule = SelectionRule("select", Path.of("x"), test.condition(lambda term: term.formula))
    return format_statements([rule]).strip().removeprefix("select x if ")


@pytest.mark.parametrize(
    ("choice", "condition"),
    [
        (lambda match: match["crowd"] >= 5000, "crowd >= 5000"),
        (lambda match: match["away"] > match["home"], "away > home"),
        (lambda match: match["cup"], "cup = true"),
        (lambda match: match["sky"] == "fog", 'sky = "fog"'),
        (lambda match: match["sky"] in ("rain", "snow"), 'sky in {"rain", "snow"}'),
        (lambda match: "replay" in match, "replay is present"),
    ],
)
def test_the_test_behind_a_choice_is_found(tests, choice, condition):
    labels = np.array(list(map(choice, RECORDS)))
    verdict = tests.best(ROWS, labels)
    assert spelled(verdict.test) == condition
    assert verdict.margin > tuning.CLEAR_BITS
    assert (tests.mask(verdict.test) == labels).all()


def test_a_few_wrong_labels_lower_the_margin_and_leave_the_test(tests):
    labels = np.array([record["cup"] for record in RECORDS])
    clean, noisy = tests.best(ROWS, labels), tests.best(ROWS, labels ^ (ROWS % 25 == 0))
    assert noisy.test == clean.test
    assert tuning.CLEAR_BITS < noisy.margin < clean.margin


def test_a_test_seldom_seems_to_predict_a_coin(tests):
    tosses = np.random.default_rng(0).random((200, len(ROWS))) < 0.5
    fooled = [tests.best(ROWS, labels).margin > tuning.CLEAR_BITS for labels in tosses]
    assert np.mean(fooled) < 0.05


def test_rows_that_no_test_divides_have_no_best():
    tests = conditions.Tests(formulas_of([{"sky": "sun", "crowd": 5}] * 10))
    assert tests.best(np.arange(10), np.arange(10) < 5) is None
