"""Thresholds are tried roundest first, and spelled as a person would."""

import numpy as np
import pytest

from igendsl.learning.conditions.rounding import constant, round_numbers


def bits_of(*seen, most=100):
    return dict(round_numbers(np.array(seen, dtype=float), most))


def test_rounder_numbers_come_first_and_cost_fewer_bits():
    bits = bits_of(23, 78)
    assert next(iter(bits)) == 50
    assert bits[50] < bits[60] < bits[65] < bits[63]


def test_zero_is_the_roundest():
    assert next(iter(bits_of(-7, 120))) == 0


def test_whole_numbers_get_each_whole_threshold_in_their_range_once():
    found = [number for number, _ in round_numbers(np.array([3.0, np.nan, 9.0]), 100)]
    assert sorted(found) == [3, 4, 5, 6, 7, 8, 9]


def test_fractions_have_no_float_noise():
    assert sorted(bits_of(0.08, 0.72, most=7)) == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]


def test_a_wide_range_gets_its_small_powers_of_ten_and_stays_short():
    bits = bits_of(700, 3e8, most=40)
    assert {1e3, 1e4, 1e6} <= set(bits)
    assert len(bits) <= 40


@pytest.mark.parametrize("seen", [(), (np.nan,), (4, 4), (0, np.nan)])
def test_numbers_that_do_not_vary_have_no_threshold(seen):
    assert bits_of(*seen) == {}


@pytest.mark.parametrize(
    ("number", "text"), [(0.1 + 0.2, "0.3"), (1e15, "1000000000000000"), (-1e-7, "-0.0000001")]
)
def test_a_constant_has_no_exponent_and_no_noise(number, text):
    assert constant(number).text == text
