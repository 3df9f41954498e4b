"""Headings and values with two readings get the one that the whole table bears out, or neither."""

import pytest

FINDS = (
    "Find No.,Material,Found On,Depth (cm)\n24-031,silver,2024-02-17,12\n24-047,lead,2024-03-09,8"
)
PUPILS = "Student,DOB,Bus Rider\nMaya Ellison,2015-05-14,Y\nJonah Kim,2014-11-02,N"
NESTS = "nest_id,species,clutch_size\nN24-006,loggerhead,114\nN24-019,green,128"
TOOLS = "Item,Price\n16 oz claw hammer,$15\n18V cordless drill,$99"
CAMPS = "Campground,Park\nAspen Flat,Basin State Park\nOtter Cove,Lake Tamarack"
PLAYS = "Play,Playwright,Opened\nSmall Hours,Kofi Mensah,2023-10-03"
VISITS = "Facility,Insp Date,Score\nGolden Lotus,2024-04-16,94\nEl Farolito,2024-05-02,88"


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("finds", FINDS, "the date found is 17 February 2024"),
        ("finds", FINDS, "the material is lead"),
        ("class_roster", PUPILS, "born on 2 November 2014 and is not a bus rider"),
        ("turtle_nests", NESTS, "the species is green and the clutch size is 128."),
        ("stock", TOOLS, "The 16 oz claw hammer costs $15."),
        ("family", "Name,Emigrated To\nAda Havel,Chicago", "Ada Havel emigrated to Chicago."),
        ("campsites", CAMPS, "Aspen Flat is in Basin State Park."),
        ("campsites", "Campground,Pets OK\nAspen Flat,No", "pets are not allowed"),
        ("freight", "Container ID,Customs Cleared\nTR-4410,No", "Customs Cleared: no"),
        ("recipes", "Recipe,Freezes Well\nFattoush,no", "does not freeze well"),
        ("recipes", "Recipe,kcal/serving\nFattoush,190", "190 kcal per serving"),
        ("sculptures", "Asset Ref,Artwork,Lit at Night\nPA-014,Signal,Y", "Signal is lit at night"),
        ("plays", PLAYS, "written by Kofi Mensah. The opening date is 3 October 2023"),
        ("inspections", VISITS, "For Golden Lotus, the inspection date is 16 April 2024"),
    ],
)
def test_a_column_gets_the_reading_that_its_table_supports(texts, name, table, expected):
    assert expected in " ".join(texts(table, name))


@pytest.mark.parametrize("letters", ["RTNV", "TN", "YNU"])
def test_letters_are_answers_only_if_the_whole_column_is(texts, letters):
    rows = [{"product": f"Orn {at}", "Level": each} for at, each in enumerate(letters)]
    assert [text[-2] for text in texts(rows)] == list(letters)


def test_a_registration_is_left_out_though_it_comes_again(texts):
    table = "Pilot,Balloon Reg,Pax\nBo Lind,G-CKZA,8\nAda Moss,G-CKZA,3\nIan Roy,G-BXTR,2"
    assert not [text for text in texts(table) if "G-" in text]


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Card expiry", ["04/27", "11/29", "01/28"]),
        ("Admin user", ["rmoss", "blind", "iroy"]),
        ("Account code", ["K71", "M04", "R38"]),
    ],
)
def test_what_goes_with_a_secret_is_left_out(texts, heading, values):
    rows = [
        {"Firm": f"Orn {n}", "Staff": 9, heading: v} for n, v in zip("ABC", values, strict=True)
    ]
    assert not [text for text in texts(rows) if heading.split()[0].lower() in text.lower()]
