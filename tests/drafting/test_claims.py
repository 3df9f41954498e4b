"""A draft claims less where it is unsure."""

import pytest

import igendsl

GRANT = "Funder,Deadline,Term (months)\nOrn Foundation,2024-04-30,12"


def test_a_file_of_records_is_not_about_a_party_to_them(texts):
    (text,) = texts(GRANT, "grant_tracker")
    assert text.startswith("The grant is due on 30 April 2024")
    assert text.endswith("The funder is Orn Foundation.")


@pytest.mark.parametrize(
    ("name", "table", "opening"),
    [
        ("d", GRANT.replace("Funder", "Grantor"), "For the Orn Foundation, "),
        ("sales_pipeline", "Company,Owner\nOrn Ltd,Bo Lind", "For Orn Ltd, the owner is Bo Lind."),
        (
            "oil_changes",
            "Car,Price,Changed\nOrn,$45,2024-01-04",
            "The Orn oil change cost $45",
        ),
        ("car_tracker", "Car,Price,Serviced\nOrn,$45,2024-01-04", "For Orn, the price is $45"),
    ],
)
def test_a_row_of_dealings_is_an_entry_about_what_it_names(texts, name, table, opening):
    assert texts(table, name)[0].startswith(opening)


@pytest.mark.parametrize(
    ("noun", "heading", "value", "expected"),
    [
        ("Inspection", "Brood frames", "7", "is open, with 7 brood frames."),
        ("Inspection", "Mite count", "1", "is open, with 1 mite."),
        ("Request", "Bedrooms", "2", "is open, with 2 bedrooms."),
        ("Claim", "Purchased", "2023-05-01", "The purchase date is 1 May 2023."),
        ("Claim", "Filed", "2023-05-01", "was filed on 1 May 2023."),
        ("Ticket", "Dept", "Finance", "The department is Finance."),
        ("Inspection", "Inspected", "2024-05-12", "was carried out on 12 May 2024."),
        ("Booking", "Booked by", "Bo Lind", "was made by Bo Lind."),
        ("Review", "Reviewed", "2024-05-12", "was carried out on 12 May 2024."),
    ],
)
def test_a_record_is_given_only_what_is_its_own(texts, noun, heading, value, expected):
    (text,) = texts([{f"{noun} ID": "A-101", "Status": "Open", heading: value}])
    assert expected.removesuffix(".") in text


def endings(texts, heading, *values):
    rows = [{"product": f"Orn {at}", "price": "$5", heading: v} for at, v in enumerate(values)]
    return [each.partition("$5")[2] for each in texts(rows)]


def test_tick_marks_are_flags(texts):
    assert endings(texts, "EHU", "x", "") == [". EHU: yes.", "."]
    assert endings(texts, "EHU", "✓", "x") == [". EHU: yes.", ". EHU: no."]
    assert endings(texts, "Vegan", "✔️", "✗") == [" and is vegan.", " and is not vegan."]


@pytest.mark.parametrize("heading", ["water_every_days", "Water every (days)"])
def test_an_interval_follows_its_number(texts, heading):
    assert endings(texts, heading, "7", "1") == [". Water every 7 days.", ". Water every 1 day."]


@pytest.mark.parametrize(
    ("heading", "values", "is_id"),
    [
        ("Microchip", ("98 511 A", "77 120 B"), True),
        ("Transponder", ("985112004567123", "985112009981245"), True),
        ("Microchip", ("yes", "no"), False),
        ("Population", ("331449281", "273523615"), False),
    ],
)
def test_long_digit_strings_are_ids_unless_they_are_amounts(tmp_path, heading, values, is_id):
    rows = [{"name": f"Orn {at}", "age": 3, heading: v} for at, v in enumerate(values)]
    assert (heading in igendsl.draft(rows, "d", tmp_path, dry_run=True).left_out) == is_id


def test_digit_strings_get_no_commas(texts):
    assert endings(texts, "Ring", "100234", "100871")[0].endswith(" 100234.")


def test_a_plural_with_no_known_singular_is_a_label(texts):
    assert endings(texts, "Btls", "6", "1") == [". Btls: 6.", ". Btls: 1."]


def test_a_thing_is_made_only_from_a_material(texts):
    found = texts("Wine,Grape\nOrn,Nebbiolo\nFell,Red Blend")
    assert ["made from" in each for each in found] == [True, False]
    assert "Red Blend" in found[1]


@pytest.mark.parametrize(
    ("stage", "expected"), [("Declined", "he funder is Orn"), ("Building", "is funded by Orn")]
)
def test_an_outcome_is_not_asserted_where_a_status_may_deny_it(texts, stage, expected):
    assert expected in texts(f"Project,Funder,Stage\nRoof,Orn,{stage}")[0]


@pytest.mark.parametrize("heading", ["Went with", "Paid by", "Played with"])
def test_a_thing_does_not_do_what_the_keeper_of_the_table_did(texts, heading):
    assert endings(texts, heading, "Dana") == [f". {heading}: Dana."]


def test_a_person_may_have_done_it(texts):
    assert "went with Dana" in texts("Employee,Went with\nAnna Lind,Dana")[0]


@pytest.mark.parametrize(
    ("noun", "heading", "expected"),
    [
        ("Application", "Remote?", "is marked as remote"),
        ("Application", "Urgent?", "is urgent"),
        ("Parcel", "Fragile?", "is fragile"),
    ],
)
def test_a_record_takes_only_its_own_adjectives(texts, noun, heading, expected):
    assert expected in texts([{f"{noun} ID": "A-101", "Fee": "$5", heading: "Yes"}])[0]


def test_a_measure_is_not_equated_with_a_thing(texts):
    assert endings(texts, "Oven °C", "240") == [". It has an oven temperature of 240°C."]
    assert endings(texts, "Honey (kg)", "12.5") == [". There is 12.5 kg of honey."]


def test_what_a_log_tells_is_not_the_things_own(texts):
    (text,) = texts("Machine,Operator,Shift,Root cause\nPress 1,J. Novak,Day,Hydraulic leak")
    assert text.startswith("For Press 1, the operator is J. Novak")


def test_a_single_countable_thing_does_not_follow_a_plural(texts):
    assert endings(texts, "Pets", "cat", "dog, cat")[0] == '. Its pets include "cat".'
    assert "include dogs" in endings(texts, "Pets", "dogs", "cats")[0]


@pytest.mark.parametrize(
    ("heading", "name", "verb"),
    [
        ("Device", "Sales", "costs"),
        ("Product", "AP-Sales", "costs"),
        ("Product", "Paper Towels", "cost"),
        ("Product", "Safety goggles", "cost"),
    ],
)
def test_a_code_or_a_device_is_singular(texts, heading, name, verb):
    assert texts([{heading: name, "Price": "$5"}])[0].endswith(f" {verb} $5.")


@pytest.mark.parametrize(
    ("heading", "value", "expected"),
    [
        ("Pace (min/km)", "3:24", "3:24 min/km"),
        ("Duration (min)", "3:24", "Duration (min): 3:24"),
        ("Size (cm)", "20 x 30", "Size (cm): 20 x 30"),
    ],
)
def test_a_unit_in_the_heading_is_kept(texts, heading, value, expected):
    assert expected in endings(texts, heading, value)[0]


@pytest.mark.parametrize(
    ("heading", "value", "expected"),
    [
        ("Kept", "No", "Kept: No."),
        ("Backwashed", "No", "Backwashed: No."),
        ("Read by", "Bo Lind", "Read by: Bo Lind."),
        ("Picked", "2024-09-18", "the picking date was 18 September 2024."),
        ("Built", "1968", "the construction year was 1968."),
    ],
)
def test_a_verb_in_a_log_gets_no_subject(texts, heading, value, expected):
    assert texts([{"Date": "2024-10-01", heading: value}])[0].endswith(expected)


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("Low season", "£18"),
        ("Challenge pending", "Yes"),
        ("Blue Flag", "Yes"),
        ("Arrest made", "Yes"),
        ("Fish species", "perch, pike"),
    ],
)
def test_a_doubtful_column_is_a_label(texts, heading, value):
    assert endings(texts, heading, value) == [f". {heading}: {value}."]


@pytest.mark.parametrize("value", ["Self-released", "Local band"])
def test_a_verb_takes_no_value_that_is_neither_a_name_nor_a_whole_noun_phrase(texts, value):
    found = texts(f"Album,Label\nOrn,Fell Records\nTides,{value}", "albums")
    assert ["released by" in each for each in found] == [True, False]


def test_a_role_has_its_verb_only_where_the_rows_are_of_a_known_sort(texts):
    assert "founded by" in texts("Company,Founder\nOrn,Bo Lind")[0]
    assert "founded" not in texts("Bell,Founder\nTreble,Bo Lind")[0]
    assert "founded" not in texts("Place,Founder\nOrn,Bo Lind", "bell_towers")[0]
    assert "was raised by" in texts("Summary,Requester\nVPN drops out,Bo Lind", "tickets")[0]
    assert "failed" not in texts("Permit No,Result\nFS-20918,Fail")[0]
    assert texts("Inspection No,Result\nFS-20918,Fail") == ["The inspection failed."]


def test_a_file_named_for_its_rows_outweighs_a_column_of_occasions(texts):
    table = "School,Pupils,Last inspection\nOrn,402,2023-03-14"
    assert "has 402 pupils" in texts(table, "schools")[0]
    assert "has 402 pupils" not in texts(table)[0]


def test_a_person_in_a_file_of_something_else_is_given_no_count(texts):
    assert texts("Child,Nappies\nMia Kerr,4", "daycare") == [
        "For Mia Kerr, the number of nappies is 4."
    ]


def test_a_later_year_does_not_date_the_row(texts):
    assert "1935" not in texts("Country,Year,Denomination\nCanada,1935,10c", "stamps")[0][:20]


def test_a_preposition_takes_a_name_and_no_common_word(texts):
    found = texts("Employee,Employer\nAnna Lind,Orn Ltd\nTom Reid,Freelance")
    assert found[0] == "Anna Lind works for Orn Ltd."
    assert "works for" not in found[1]


def test_a_type_goes_before_the_row_s_noun_unless_it_is_a_noun_of_that_topic(texts):
    assert texts("Venue,Type\nOrn,Hotel") == ["Orn is a hotel."]
    assert texts("Bike,Type\nOrn,Mountain") == ["Orn is a mountain bike."]


def test_an_adverb_is_no_object(texts):
    assert "offers" not in texts("Church,Services\nOrn,Weekly")[0]


def test_one_work_among_an_author_s_does_not_name_the_row(texts):
    assert texts("Author,First novel\nAnna Lind,Tides")[0].startswith("Anna Lind")


def test_names_in_a_list_keep_their_capitals(texts):
    assert "The Tinkers" in endings(texts, "Headliners", "Dara Quinn; The Tinkers", "Null Set")[0]


def test_a_rate_is_not_had(texts):
    assert endings(texts, "Barrels per year", "450") == [". The number of barrels per year is 450."]


def test_a_record_does_not_start_in_the_present(texts):
    assert "start date is" in texts("Grant Ref,Start,Funder\nG-101,2020-01-06,Orn")[0]
