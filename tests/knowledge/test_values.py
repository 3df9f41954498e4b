from decimal import Decimal

import pytest

from igendsl.knowledge.values import Ambiguous, Date, read_date, read_number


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
        ("1990-01-31T12:30", None),
    ],
)
def test_dates_are_read_as_exactly_as_they_are_given(text, date):
    assert read_date(text) == date


def test_a_setting_decides_between_day_and_month():
    assert read_date("03/04/2020", "dmy") == Date(2020, 4, 3)
    assert read_date("03/04/2020", "mdy") == Date(2020, 3, 4)
    with pytest.raises(Ambiguous, match="set dates"):
        read_date("03/04/2020")
