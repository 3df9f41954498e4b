"""A draft claims less where it is unsure."""

import pytest

import igendsl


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


def test_a_grape_is_not_said_to_be_all_that_a_wine_is_made_from(texts):
    found = texts("Wine,Grape\nOrn,Nebbiolo\nFell,Red Blend")
    assert ["made from" in each for each in found] == [False, False]
    assert "Nebbiolo" in found[0]
    assert "Red Blend" in found[1]


@pytest.mark.parametrize("heading", ["Went with", "Played with"])
def test_a_thing_does_not_do_what_the_keeper_of_the_table_did(texts, heading):
    assert endings(texts, heading, "Dana") == [f". {heading}: Dana."]


def test_a_person_may_have_done_it(texts):
    assert "went with Dana" in texts("Employee,Went with\nAnna Lind,Dana")[0]


def test_a_measure_is_not_equated_with_a_thing(texts):
    assert endings(texts, "Oven °C", "240") == [". The oven temperature is 240°C."]
    assert endings(texts, "Honey (kg)", "12.5") == [". The amount of honey is 12.5 kg."]


def test_two_capitals_are_not_spelled_out(texts):
    assert endings(texts, "WT (mm)", "6.02") == [". The WT is 6.02 mm."]
    assert "6.02 kg" in endings(texts, "Wt (kg)", "6.02")[0]
    assert "weigh" in endings(texts, "Wt (kg)", "6.02")[0]


def test_a_name_that_looks_like_a_volume_is_no_amount(texts):
    assert endings(texts, "Honey", "2 kg", "3 kg")[0] == ". The amount of honey is 2 kg."
    assert endings(texts, "Steel", "316L", "A106 Gr B")[0] == ". The steel is listed as 316L."


def test_what_a_log_tells_is_not_the_things_own(texts):
    (text,) = texts("Machine,Operator,Shift,Root cause\nPress 1,J. Novak,Day,Hydraulic leak")
    assert text.startswith("For Press 1, the operator is J. Novak")


def test_a_single_countable_thing_does_not_follow_a_plural(texts):
    assert endings(texts, "Pets", "cat", "dog, cat")[0] == ". The pets are listed as a cat."
    assert "are listed as dogs" in endings(texts, "Pets", "dogs", "cats")[0]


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
    found = texts(f"Album,Released By\nOrn,Fell Records\nTides,{value}", "albums")
    assert ["released by" in each for each in found] == [True, False]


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


def test_an_adverb_is_no_object(texts):
    assert "offers" not in texts("Church,Services\nOrn,Weekly")[0]


def test_one_work_among_an_author_s_does_not_name_the_row(texts):
    assert texts("Author,First novel\nAnna Lind,Tides")[0].startswith("For Anna Lind")


def test_names_in_a_list_keep_their_capitals(texts):
    assert "The Tinkers" in endings(texts, "Headliners", "Dara Quinn; The Tinkers", "Null Set")[0]


def test_a_record_does_not_start_in_the_present(texts):
    assert "start date is" in texts("Grant Ref,Start,Funder\nG-101,2020-01-06,Orn")[0]
