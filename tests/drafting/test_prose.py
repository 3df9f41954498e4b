"""Columns that no topic knows still read as prose, and claim only what the table shows."""

import pytest

import igendsl


def column(texts, heading, *values, noun="Product"):
    """What each row's text says after its first sentence."""
    rows = [{noun: f"Orn{at}", "Owned by": "Bo Lind", heading: v} for at, v in enumerate(values)]
    return [each.partition("Bo Lind")[2].removeprefix(". ") for each in texts(rows)]


@pytest.mark.parametrize(
    ("heading", "value", "expected"),
    [
        ("Moons", "2", "There are 2 moons."),
        ("Moons", "0", "There are no moons."),
        ("Shares", "40", "There are 40 shares."),
        ("Attempts", "1", "There is 1 attempt."),
        ("Attendees", "7", "The number of attendees is 7."),
        ("Hearing", "2024-01-18", "The hearing date is 18 January 2024."),
        ("Hardness", "6.5", "The hardness is 6.5."),
        ("Overtime", "$120", "The overtime is $120."),
        ("Size (rods)", "5", "The size is 5 rods."),
        ("yield_t_ha", "5.8", "The yield is 5.8 t/ha."),
        ("Oxidation", "Low", "The oxidation is low."),
        ("Hours slept", "7.5", "The time slept is 7.5 hours."),
        ("Notice weeks", "4", "The notice period is 4 weeks."),
        ("Screen (in)", "13", "The screen measurement is 13 inches."),
        ("Coordinator", "Ruth Adler", "The coordinator is Ruth Adler."),
        ("Notes", "Both doing well", 'A note reads: "Both doing well".'),
    ],
)
def test_a_column_is_worded_by_the_sense_of_its_heading(texts, heading, value, expected):
    assert column(texts, heading, value) == [expected]


@pytest.mark.parametrize(
    ("heading", "values", "ending"),
    [
        ("Role", ("Front desk", "Kitchen"), "role is front desk."),
        ("Room type", ("Suite", "Double"), "type is suite."),
        ("Snack", ("Mince pies", "Flapjack"), "snack is mince pies."),
        ("Trader", ("Oak & Loom", "Bo Lind"), "trader is Oak & Loom."),
        ("Gift", ("Linen apron", "Soap"), "gift is a linen apron."),
        ("Cause", ("Animal welfare", "Fog"), "cause is animal welfare."),
        ("Technician", ("L. Grant", "B. Novak"), "technician is L. Grant."),
        ("Sow", ("Feb-Apr", "Mar-Jul"), "Sow: Feb-Apr."),
        ("Cause", ("Fog", "Flat tyre"), "cause is fog."),
        ("Work done", ("Replaced belt", "Oiled"), 'done is "Replaced belt".'),
        ("Boat", ("Puffin", "Morning Star"), "boat is Puffin."),
        ("Payment method", ("Visa", "Cash"), "method is Visa."),
        ("Found at", ("Back garden", "Platform 2"), "found at the back garden."),
        ("Found at", ("Platform 2", "Back garden"), "found at Platform 2."),
        ("Cleaned by", ("Council", "Drainage board"), "Cleaned by: Council."),
    ],
)
def test_a_value_is_cased_by_its_whole_column(texts, heading, values, ending):
    assert column(texts, heading, *values)[0].endswith(ending)


def test_min_is_spelled_out_only_where_it_is_clear(texts):
    assert "order min is 15" in column(texts, "Order min", "15")[0]
    assert "15 minutes" in column(texts, "Hold min", "15")[0]


def test_none_is_an_answer_but_not_among_readings(texts, tmp_path):
    assert texts("Product,Warranty\nOrn,2 years\nFell,None")[1] == "Fell has no warranty."
    rows = [{"Product": "Orn", "Depth": "3"}, {"Product": "Fell", "Depth": "None"}]
    drafted = igendsl.draft(rows, "d", tmp_path, dry_run=True)
    assert "none" not in drafted.files["grammars/d.igen"]


def test_a_row_with_no_name_keeps_its_wordings(texts):
    assert texts("Hotel,Rooms\nOrn,12\n,9") == ["Orn has 12 rooms.", "The entry has 9 rooms."]


def test_no_wording_is_used_without_its_verb(texts):
    assert texts("Stall,Starts\nOrn,18:00") == ["For Orn, the start time is 18:00."]


def test_a_sum_in_millions_keeps_its_currency(texts):
    assert texts("Company,raisedUsdM\nOrn,38") == ["Orn has raised $38 million."]


def test_a_row_number_does_not_outweigh_a_name(texts):
    table = "No.,Player,Hometown\n3,Marcus Bell,Dayton\n12,Anna Lind,Leeds"
    assert texts(table, "basketball_roster")[0] == "Marcus Bell is from Dayton."


def test_a_person_is_not_kept_where_their_thing_is(texts):
    assert texts("Child,Age,Kept in\nMia Kerr,9,Office")[0].endswith(". Kept in: Office.")


def test_each_item_of_a_list_gets_its_article(texts):
    assert column(texts, "Features", "Dishwasher; Balcony", "Garage")[0].endswith(
        "a dishwasher and a balcony."
    )


def test_a_count_may_be_both_zero_and_none(texts):
    assert column(texts, "Moons", "2", "0", "None")[1:] == ["There are no moons."] * 2


def test_a_code_follows_its_noun(texts):
    assert texts("Bike,Gears\nB-07,21") == ["Bike B-07 has 21 gears."]


@pytest.mark.parametrize("heading", ["id", "Sample ID", "Hive ID", "Order No", "Batch", "Plate"])
@pytest.mark.parametrize("ids", [("AB-1001", "AB-1002"), ("AB-1001", "AB-1001"), ("AB-1001",)])
def test_no_id_reaches_a_text(texts, heading, ids):
    rows = [{heading: each, "Date": "2024-05-01", "Depth": 3} for each in ids]
    assert "1001" not in " ".join(texts(rows, "samples"))


def test_an_id_is_said_once_it_is_selected(tmp_path):
    record = {"invoice_no": "INV-101", "client": "Orn Ltd"}
    igendsl.draft([record], "d", tmp_path)
    rules = tmp_path / "rules" / "d.igen"
    rules.write_text(rules.read_text().replace("omit invoice_no", "select invoice_no"))
    assert "INV-101" in igendsl.load("d", tmp_path).generate(record).text


def test_counts_share_one_there_are(texts):
    assert texts("Date,Cars,Vans,Bikes\n2024-05-01,48,1,0") == [
        "On 1 May 2024, there are 48 cars, 1 van and no bikes."
    ]
