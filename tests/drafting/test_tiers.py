"""A column attaches to a row only in a register of a known topic, whose library lists it."""

import pytest

PERSON = "Name,Age\nAnna Lind,34\nTom Reid,41"


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("staff", PERSON, "Anna Lind is 34 years old."),
        ("dogs", "Name,Weight (kg)\nBiscuit,9", "Biscuit weighs 9 kg."),
        ("hotels", "Hotel,Rooms\nOrn,12", "Orn has 12 rooms."),
        ("books", "Title,Author\nTides,Ada Quill", "Tides was written by Ada Quill."),
    ],
)
def test_a_register_gives_a_row_what_its_topic_lists(texts, name, table, expected):
    assert texts(table, name)[0] == expected


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("tenants", "Tenant,Size (rods)\nAnna Lind,5", "For Anna Lind, the size is 5 rods."),
        ("books", "Title,myRating\nTides,4", "For Tides, my rating is 4."),
        ("hotels", "Hotel,Roof type\nOrn,Slate", "For Orn, the roof type is slate."),
        ("staff", "Name,Red cards\nAnna Lind,4", "For Anna Lind, the number of red cards is 4."),
        ("dogs", "Name,Has garden\nBiscuit,Yes", "For Biscuit, there is a garden."),
    ],
)
def test_a_heading_that_the_topic_does_not_list_has_no_owner(texts, name, table, expected):
    assert texts(table, name) == [expected]


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        (
            "bell_towers",
            "Church,Height (m)\nOrn,30",
            "For this tower, the church is Orn and the height is 30 m.",
        ),
        ("dog_log", "Dog,Weight (kg)\nRex,9", "For Rex, the weight is 9 kg."),
        ("d", "Dog,Weight (kg)\nRex,9\nRex,8", "For Rex, the weight is 9 kg."),
        (
            "antibodies",
            "Target,Vendor\nGFAP,Orn Bio",
            "For GFAP, the vendor is Orn Bio.",
        ),
        (
            "d",
            "Invoice No,Product,Price\nA-101,Orn,$5",
            "For this invoice, the product is Orn and the price is $5.",
        ),
        ("rockfalls", "Zone,Elevation (m)\nOrn,900", "The zone is Orn and the elevation is 900 m."),
        (
            "dogs",
            "Carer,Dog,Weight (kg)\nAnna Lind,Rex,9",
            "For Rex, the carer is Anna Lind and the weight is 9 kg.",
        ),
    ],
)
def test_nothing_attaches_where_a_witness_dissents(texts, name, table, expected):
    assert texts(table, name)[0] == expected


def test_a_given_topic_settles_a_doubt(texts):
    assert texts("Dog,Weight (kg)\nRex,9", "dog_log", topic="animals") == ["Rex weighs 9 kg."]


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("Survey Grade", ["5"], "The survey grade is 5."),
        ("Collected By", ["Bo Lind"], "The collector is Bo Lind."),
        ("Drilled By", ["Orn Ltd"], "Drilled By: Orn Ltd."),
        ("Stored In", ["Bin C"], "The storage location is Bin C."),
        ("Built", ["1968"], "The construction year is 1968."),
        ("Food Safe?", ["No"], "Food Safe: No."),
        ("Waitlist open", ["No"], "The waitlist is not open."),
        ("from_port", ["Korsnes"], "The departure port is Korsnes."),
        ("Sailings per day", ["1"], "There is 1 sailing per day."),
        ("thk_mm", ["3.9"], "The thickness is 3.9 mm."),
        ("Wing (mm)", ["74"], "The wing measurement is 74 mm."),
        ("Floors served", ["12"], "The number of floors served is 12."),
        ("Top note", ["Cedar", "Musk"], "The top note is cedar."),
        ("Market count", ["52"], "The market count is 52."),
        ("No Shows", ["3"], "No Shows: 3."),
        ("Exhibition", ["Under Sail"], "The exhibition is Under Sail."),
        ("Cone", ["10", "6"], "The cone is listed as 10."),
        ("Decision", ["Withdrawn"], 'The decision is "Withdrawn".'),
        ("Fitted On", ["2025-03-02"], "The date fitted is 2 March 2025."),
        ("Firmness", ["Firm", "Soft"], "The firmness is firm."),
        ("Construction", ["Memory foam", "Pocket sprung"], "The construction is memory foam."),
        ("Cause", ["Burst pipe", "Hail"], "The cause is a burst pipe."),
        ("Apiary", ["Orchard", "Back field"], "The apiary is Orchard."),
        ("Corer", ["Russian", "Piston", "Gravity"], 'The corer is listed as "Russian".'),
        ("Condition", ["Tiles missing", "Good"], 'The condition is "Tiles missing".'),
        ("Finishing", ["Numbered", "Gilt edges"], 'The finishing is "Numbered".'),
        ("Wholeness", ["Tip broken", "Whole"], 'The wholeness is "Tip broken".'),
        ("Lamp type", ["Heath actinic", "Robinson MV"], "The lamp type is Heath actinic."),
        ("Currently Reading", ["Tides"], "Currently Reading: Tides."),
        ("Suits Age", ["Adult"], "Suits Age: Adult."),
        ("Recording?", ["No", "DVD", "Tape"], "Recording: No."),
        ("Mean days to pay", ["4.2"], "The mean number of days to pay is 4.2."),
        ("Pass/Fail", ["Fail", "Pass"], "The result is a fail."),
        ("Next of Kin", ["Bo Lind"], "The next of kin is Bo Lind."),
        ("Lease ends", ["2030"], "The lease ends in 2030."),
        ("Result", ["Accept", "Reject"], 'The result is "Accept".'),
    ],
)
def test_an_ownerless_sentence_adds_nothing(texts, heading, values, expected):
    rows = [{"Invoice No": f"A-10{at}", heading: each} for at, each in enumerate(values)]
    said = texts(rows)[0].removeprefix("For this invoice, ")
    assert said[0].upper() + said[1:] == expected


def test_values_that_may_name_the_rows_keep_their_capitals(texts):
    assert texts("Build,Finish\nBrick,Rough\nPebble,Glossy")[0] == "For Brick, the finish is rough."
