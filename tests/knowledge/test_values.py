from datetime import timedelta
from decimal import Decimal

import pytest

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.values import (
    Ambiguous,
    Date,
    compare_moments,
    flag_of,
    moment_of,
    number_of,
    read_date,
    read_moment,
    read_number,
    seconds_of,
)
from igendsl.language.settings import Settings


@pytest.mark.parametrize(
    ("text", "decimal", "number"),
    [
        ("1,234.5", "point", "1234.5"),
        ("−.5", "point", "-0.5"),
        ("2e3", "point", "2000"),
        ("1.234,5", "comma", "1234.5"),
    ],
)
def test_numbers_are_read_exactly(text, decimal, number):
    assert read_number(text, decimal) == Decimal(number)


@pytest.mark.parametrize("text", ["", "NaN", "Infinity", "1_000", "12 km", "1e99999"])
def test_other_text_is_no_number(text):
    assert read_number(text) is None


def test_the_marks_of_another_convention_are_not_guessed():
    with pytest.raises(Ambiguous, match="set decimal = comma"):
        read_number("1,5")


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("1990-01-31", Date(1990, 1, 31)),
        ("1990-01-31T00:00:00Z", Date(1990, 1, 31)),
        ("3rd of Sept. 1990", Date(1990, 9, 3)),
        ("May 3, 1990", Date(1990, 5, 3)),
        ("13/04/2020", Date(2020, 4, 13)),
        ("04/13/2020", Date(2020, 4, 13)),
        ("May 1990", Date(1990, 5)),
        ("1999-05", Date(1999, 5)),
        ("1999-11", Date(1999, 11)),
        ("2020-12", Date(2020, 12)),
        ("1990", Date(1990)),
        ("2008-12", None),
        ("1999-13", None),
        ("1990-02-30", None),
        ("Mayor 1990", None),
        ("1990-01-31T12:30", Date(1990, 1, 31)),
    ],
)
def test_dates_are_read_as_exactly_as_they_are_given(text, date):
    assert read_date(text) == date


def test_a_setting_decides_between_day_and_month():
    assert read_date("03/04/2020", "dmy") == Date(2020, 4, 3)
    assert read_date("03/04/2020", "mdy") == Date(2020, 3, 4)
    with pytest.raises(Ambiguous, match="set dates"):
        read_date("03/04/2020")


def fact(text, value=None):
    return Fact(0, Frame(0), "x", "x", text, value=value)


def test_a_typed_number_is_never_read_again_from_its_text():
    comma = Settings(decimal="comma")
    assert number_of(fact("1.234", Decimal("1.234")), comma) == Decimal("1.234")
    assert number_of(fact("1.234"), comma) == 1234
    assert number_of(fact("35:18", timedelta(minutes=35, seconds=18)), comma) == 2118
    assert number_of(fact("true", True), comma) is None


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("$1,300", "1300"),
        ("-€5", "-5"),
        ("£-5.50", "-5.5"),
        ("12 €", "12"),
        ("4.2%", "0.042"),
        ("($1,300)", "-1300"),
        ("7-", "-7"),
        ("４.５", "4.5"),
        ("1 300", "1300"),
    ],
)
def test_an_amount_is_read_as_a_sheet_would_hold_it(text, number):
    assert number_of(fact(text), Settings()) == Decimal(number)


@pytest.mark.parametrize(
    "text", ["#5", "5+", "%5", "$5%", "5 kg", "--5", "35:18", "(1990)", "1990-"]
)
def test_other_marks_make_no_number(text):
    assert number_of(fact(text), Settings()) is None


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2020-03-04T09:30:00Z", "2020-03-04 09:30+00:00"),
        ("2020-03-04 09:30", "2020-03-04 09:30"),
        ("2020-03-04T23:30:15.250-0530", "2020-03-04 23:30:15.250000-05:30"),
        ("2020-03-04Z", "2020-03-04"),
        ("2020-03-04+02:00", "2020-03-04"),
        ("March 4, 2020 at 12:05 AM", "2020-03-04 00:05"),
        ("2020/03/04 21:00 UTC+01", "2020-03-04 21:00+01:00"),
        ("7:45 pm", "19:45"),
        ("18:00 UTC+3", "18:00+03:00"),
        ("18:00 GMT-3:30", "18:00-03:30"),
        ("35:18", "None"),
        ("2020-03-04 25:00", "None"),
        ("Genesis 12:10", "None"),
    ],
)
def test_timestamps_and_times_are_moments(text, iso):
    assert str(moment_of(fact(text), Settings())) == iso


@pytest.mark.parametrize(
    ("first", "second", "order"),
    [
        ("2020-03-04T09:30Z", "2020-03-04", 0),
        ("2020-03-04T09:30Z", "March 2019", 1),
        ("2020-03-04T23:30-02:00", "2020-03-05T01:00Z", 1),
        ("2020-03-04T23:30-02:00", "2020-03-05 01:00", -1),
        ("2020-03-04 09:30", "12:00", -1),
        ("2020-03-04", "12:00", None),
    ],
)
def test_moments_compare_by_the_parts_that_both_have(first, second, order):
    assert compare_moments(read_moment(first), read_moment(second)) == order


@pytest.mark.parametrize(
    ("text", "locale"),
    [("1. März 2020", "de"), ("1er mars 2020", "fr"), ("1.º de marzo de 2020", "es")],
)
def test_month_names_are_those_of_the_domain_s_locale(text, locale):
    assert str(moment_of(fact(text), Settings(locale=locale))) == "2020-03-01"
    assert moment_of(fact(text), Settings()) is None


def test_flags_and_durations():
    texts = ["Yes", "1", "N", "false", "0.0", "2", "none"]
    assert [flag_of(fact(text)) for text in texts] == [True, True, False, False, False, None, None]
    assert flag_of(fact("$0", Decimal(0))) is False
    assert [seconds_of(fact(text)) for text in ("35:18", "1:02:03", "2:1")] == [2118, 3723, None]
