"""A column is worded only as far as its heading and its values bear out."""

import pytest


@pytest.mark.parametrize(
    ("heading", "value", "expected"),
    [
        ("Bottles left", "6", "There are 6 bottles left."),
        ("Bottles left", "1", "There is 1 bottle left."),
        ("vCPUs", "1", "There is 1 vCPU."),
        ("Replicas", "2", "There are 2 replicas."),
        ("Doors", "4.0", "has 4 doors."),
        ("Hatched", "2023/04/02", "date hatched is 2 April 2023."),
        ("pH", "7.2", "The pH is 7.2."),
        ("Sq Ft", "1850", "The area is 1,850 square feet."),
        ("Turbidity (NTU)", "3.1", "The turbidity is 3.1 NTU."),
        ("Rating (1-5)", "4", "The rating is 4 out of 5."),
        ("Last patched", "2024-05-02", "last patched on 2 May 2024."),
        ("Last patched", "5/2/24", "last patched on 5/2/24."),
        ("Assigned To", "Bo Lind", "is assigned to Bo Lind."),
        ("Assigned To", "Unassigned", "is unassigned."),
        ("Good with kids", "Y", "is good with kids."),
        ("Contains nuts", "no", "does not contain nuts."),
        ("Owns a car", "yes", "owns a car."),
        ("Deposit paid?", "no", "The deposit has not been paid."),
        ("How did you hear of us?", "Radio", '"How did you hear of us?" is "Radio".'),
    ],
)
def test_a_heading_is_worded_by_its_shape(texts, heading, value, expected):
    (text,) = texts([{"product": "Orn", "maker": "Fell", heading: value}])
    assert text.endswith(expected)


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("G", "34"),
        ("Mint/Used", "Used"),
        ("Felt", "Tired"),
        ("Achievements", "38/50"),
    ],
)
def test_the_last_resort_is_a_label(texts, heading, value):
    assert texts([{"product": "Orn", "price": "$5", heading: value}]) == [
        f"Orn costs $5. {heading}: {value}."
    ]


def test_a_row_with_only_labels_is_still_named(texts):
    assert texts("product,G\nOrn,34") == ['The entry for Orn gives "G" as 34.']


def test_a_date_to_come_is_not_told_as_past(texts):
    assert " was " not in texts("product,Release Date\nOrn,2099-01-15")[0]


def test_abbreviations_are_spelled_out_where_they_stand_together(texts):
    assert texts("Team,W,D,L\nOrn Rovers,14,4,2") == ["Orn Rovers have won 14, drawn 4 and lost 2."]


def test_a_column_of_units_follows_its_numbers(texts):
    found = texts("product,Result,Units\nOrn,5.4,mmol/L\nFell,6.1,%")
    assert [each.rpartition(" is ")[2] for each in found] == ["5.4 mmol/L.", "6.1%."]
