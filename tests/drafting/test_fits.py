"""A value follows a verb only where it fits, and a heading is read only where it is plain."""

import pytest


def test_a_value_that_names_nobody_is_left_to_a_clause(texts):
    table = "Product,Maker\nOrn,Fell Ltd\nTides,Lind Ltd\nMoor,Own"
    named, _, own = texts(table, "products")
    assert named == "Orn is made by Fell Ltd."
    assert own.endswith('maker is listed as "Own".')


def test_a_given_name_that_is_also_a_word_follows_its_verb(texts):
    found = texts("Title,Picked by\nOrn,Sandeep\nTides,Beth", "books")
    assert found[1] == "Tides was picked by Beth."


def test_a_word_among_codes_is_no_code(texts):
    found = texts("Product,Shelf\nOrn,B2\nTides,A1\nMoor,Floor", "products")
    assert ["on shelf" in each for each in found] == [True, True, False]


def test_a_mass_noun_follows_with(texts):
    found = texts("Dish,Served with\nOrn,pilau rice", "menu")
    assert found[0] == "Orn is served with pilau rice."


def test_a_description_among_names_is_left_to_a_clause(texts):
    table = "Player,Coach\nAda Quill,Bo Lind\nCy Fell,Eva Moor\nDan Orn,father"
    assert texts(table, "players")[2].endswith('coach is listed as "father".')


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("mills", "Mill,Type\nOrn,smock", "The type is smock."),
        ("wrecks", "Wreck,Lives Lost\nOrn,6", "6 lives were lost."),
        ("walks", "Name,Planned km\nOrn,8", "the planned distance is 8 km."),
        ("d", "Ticket ID,Reply mins\n1001,18", "reply time is 18 minutes."),
        ("cows", "Name,Butterfat %\nOrn,5.4", "the butterfat percentage is 5.4%."),
        ("casks", "Cask,Filled\n1187,2014-05-06", "Cask 1187 was filled on"),
        ("pipe_organs", "Church,Built\nSt Anne's,1884", "the organ was built in 1884"),
        ("smartphones", "Phone,Maker\nPixel 8,Orn", "Pixel 8 is made by Orn."),
    ],
)
def test_a_common_shape_has_a_wording_of_its_own(texts, name, table, expected):
    assert expected in texts(table, name)[0]


@pytest.mark.parametrize(
    ("name", "table", "wrong"),
    [
        ("fossils", "Cat. No.,Length mm\nF-0192,42", "cat"),
        ("stamps", "Name,Cat. Value\nOrn,£30", "cat value"),
        ("horses", "Horse,Foaled\nOrn,2019", "Orn foaled"),
        ("visits", "Visit ID,Interpreter\n1001,Spanish", "is Spanish"),
        ("perfumes", "Name,Top Notes\nOrn,mint", "read"),
        ("caves", "Cave,Floods\nOrn,yes", "has floods"),
        ("mills", "Mill,Grinds\nOrn,grain", "include"),
        ("rides", "Coaster,Height (ft)\nIron Wyrm,168", "tall"),
        ("films", "Film,Director\nDust Choir,Bo Lind", "The Dust"),
        ("d", "Name,Assisted,Fostered\nOrn,Yes,1\nMoor,No,0", "been fostered"),
        ("d", "Inspection ID,Inspected,Inspector\n1001,2024-03-11,Bo Lind", "Lind out"),
        ("students", "Student,SAT\nAda Quill,1410", "year"),
        ("scenes", "Name,Day/Night\nOrn,Day", "per night"),
        ("golf_rounds", "Date,Course,Birdies\n2024-05-04,Orn,2", "Orn had"),
        ("members", "Member,Term Ends\nAda Quill,2027", "term ends."),
        ("members", "Member,Expires\nAda Quill,2027-03-04", "Quill expires"),
        ("members", "Member,Gift\nAda Quill,Yes", "is a gift"),
        ("d", "Date,Item,Date Due\n2024-03-04,Orn,2024-03-07", "date was due"),
        ("d", "Race,Length (km)\nOrn Run,10", "lasts"),
        ("food_trucks", "Truck,Cuisine\nOrn,Mexican", "dish"),
        ("plots", "Quadrat,Snails\nQ1,4", "date"),
        ("d", "Date,Saros\n2017-08-21,145", "145 saros"),
        ("showers", "Name,Best Seen From\nOrn,Chile", "from is"),
        ("pubs", "Pub,Closed On\nOrn,Monday", "date"),
        ("races", "Race,Birds Home\nOrn,148", "home is"),
        ("beaches", "Beach,Sand or Shingle\nOrn,Sand", "shingle is"),
        ("stones", "Name,Carved\nOrn,1030\nFell,800", "were carved"),
        ("suppliers", "Supplier,Buyer\nOrn Ltd,Bo Lind", "bought by"),
        ("quarries", "Quarry,Output (kt)\nOrn,120", "knots"),
        ("sumo", "Wrestler,Birthplace,Wins\nOrn,Chiba,4", "It "),
        ("port_calls", "Ship,Arrived,Flag\nOrn,2024-04-02,Norway", "call arrived"),
        ("d", "Name,Price,Card\nOrn,$4,Amex 1004", "1004"),
    ],
)
def test_a_heading_with_two_readings_is_not_given_the_wrong_one(texts, name, table, wrong):
    assert wrong not in texts(table, name)[0]


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Confirmation", ("QX7H2K", "LM3P9A")),
        ("Badge", ("0042871", "0042990")),
        ("Parent", ("44120", "44177")),
        ("Home", ("4 Mill Lane", "12 Oak Road")),
        ("Insta", ("@ada", "@bo_l")),
        ("Root", ("Tr0ub4dor&3", "c0rrectH0rse!")),
        ("Settings", ("User=sa;Pwd=x1", "none")),
        ("Notes", ("Call dad on 555-0142 first", "Quiet")),
        ("Key Safe", ("4471", "1902")),
    ],
)
def test_what_looks_issued_or_private_is_not_said(texts, heading, values):
    table = f"Student,Age,{heading}\nAda Quill,9,{values[0]}\nBo Lind,8,{values[1]}"
    assert texts(table)[0] == "Ada Quill is 9 years old."
