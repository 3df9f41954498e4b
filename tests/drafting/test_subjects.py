"""A name is a row's subject only on firm evidence."""

import pytest

import igendsl


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        (
            "d",
            "Invoice #,Client,Due Date\nINV-101,Orn Ltd,2024-03-31",
            "For this invoice, the client is Orn Ltd and the due date is 31 March 2024.",
        ),
        (
            "d",
            "Client,Date,Amount\nOrn Ltd,2024-03-01,$120",
            "For Orn Ltd on 1 March 2024, the amount is $120.",
        ),
        (
            "d",
            "Employee,Date,Hours\nAda Quill,2024-05-06,7.5",
            "For Ada Quill on 6 May 2024, the number of hours is 7.5.",
        ),
        (
            "museum_visitors",
            "Week Ending,Adults\n2024-03-10,214",
            "The week ending date is 10 March 2024. There are 214 adults.",
        ),
        ("d", "Artist,Album\nBo Lind,Small Hours", "Small Hours is by Bo Lind."),
        ("d", "Ward,Beds\n4B,28", "Ward 4B has 28 beds."),
        ("d", "Item,Price\nPaper Towels,$2", "Paper Towels cost $2."),
        ("d", "Planet,Moons\nMars,2", "For Mars, there are 2 moons."),
    ],
)
def test_whom_a_row_is_about(texts, name, table, expected):
    assert texts(table, name) == [expected]


@pytest.mark.parametrize(
    ("record", "topic"),
    [
        ({"Name": "Maria Lopez", "Team": "Data"}, "people"),
        ({"Name": "Max", "Breed": "Collie", "Age": 3, "Sex": "M"}, "animals"),
        ({"Company": "Orn Freight Ltd", "Age": 3}, "organisations"),
        ({"Name": "Orn", "Department": "Sales", "Position": 3, "Age": 4}, None),
    ],
)
def test_rows_are_people_only_on_evidence(tmp_path, record, topic):
    assert igendsl.draft([record], "d", tmp_path, dry_run=True).topic == topic


def test_a_tracking_number_is_an_id(tmp_path):
    records = [{"Tracking #": each, "Carrier": "Orn"} for each in ("1Z 999", "7749 12")]
    drafted = igendsl.draft(records, "d", tmp_path, dry_run=True)
    assert (list(drafted.left_out), drafted.sample) == (
        ["Tracking #"],
        "The carrier is Orn.",
    )


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Company,CEO,Age\nOrn,Kim Doyle,52", "the age is 52"),
        ("Book,Author,Nationality,Born\nTides,Ada Quill,Irish,1971", "the birth year is 1971"),
        ("Child,Parent,Occupation\nMia Kerr,Jo Kerr,Nurse", "the occupation is"),
        ("Beer,Brewery,ABV,Founded\nOrn,Fell Ltd,4,2011", "the founding year is 2011"),
        ("Pet,Age,Owner\nBiscuit,4,Helen Park", "is aged 4"),
        ("Employee,Manager,Team,Age\nAnna Lind,Kim Doyle,Data,30", "30 years old"),
    ],
)
def test_a_column_after_a_party_may_be_that_party_s(texts, table, expected):
    assert expected in texts(table)[0].replace("The ", "the ")
