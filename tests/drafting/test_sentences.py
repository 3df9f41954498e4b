"""Columns are gathered into sentences that a person would write."""

import datetime

import pytest

import igendsl

CAVES = "Cave,Rock,County\nRaven Pot,limestone,Powys"
LAUNCHES = "Launch No,Date,Site,Marshal,Payload (g)\nHAB-121,2024-04-20,Miller Farm,Anna Lind,940"


def test_the_first_sentence_gathers_kind_qualities_and_place(texts):
    assert texts(CAVES, "caves") == ["Raven Pot is a limestone cave in Powys."]
    assert texts("Ink,Colour,Maker\nOrn,Grey,Fell Ltd", "inks")[0].startswith("Orn is a grey ink")


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"Rock": "slate"}, "Orn is a slate cave."),
        ({"County": "Powys"}, "Orn is a cave in Powys."),
    ],
)
def test_the_first_sentence_survives_a_gap(texts, record, expected):
    assert texts(CAVES, "caves", [{"Cave": "Orn", **record}]) == [expected]


def test_a_name_that_says_its_noun_is_not_defined_by_it(texts):
    assert texts("Cave,County\nSeal Cave,Powys", "caves") == ["Seal Cave is in Powys."]


def test_a_happening_takes_its_measures_and_people_after_with(texts):
    assert texts(LAUNCHES, "launches") == [
        "The launch took place at Miller Farm on 20 April 2024, "
        "with Anna Lind as the marshal and a payload of 940 g."
    ]


def test_what_would_follow_with_has_a_clause_in_a_row_with_nothing_to_follow(texts):
    assert texts(LAUNCHES, "launches", [{"Payload (g)": 7}]) == ["The payload was 7 g."]


@pytest.mark.parametrize(
    ("heading", "value", "expected"),
    [
        ("Action", "tracker", "has a tracker action"),
        ("Roof type", "Slate", "has a slate roof"),
        ("Keyboard", "baton", "has a baton keyboard"),
        ("Corrosion", "Extensive", "has extensive corrosion"),
        ("Fuel", "diesel", "uses diesel fuel"),
        ("Age class", "Mature", "is in the mature age class"),
        ("Grade", "W3", "has a grade of W3"),
        ("Year sunk", "1917", "sunk in 1917"),
        ("Last used in", "Twelfth Night", "last used in Twelfth Night"),
        ("Burst Alt m", "300", "burst altitude is 300 m"),
        ("Velocity ypm", "1450", "has a velocity of 1,450 ypm"),
        ("Conc uM", "100", "100 uM"),
        ("Rail link", "No", "has no rail link"),
        ("Amount awarded", "£900", "£900 was awarded"),
    ],
)
def test_a_heading_and_its_value_make_one_phrase(texts, heading, value, expected):
    (text,) = texts([{"Organ": "Orn", heading: value}], "organs")
    assert expected in text
    assert "is last" not in text


def test_a_verb_is_shared_though_some_values_cannot_take_it(texts):
    table = "Dive #,Date,Site\n112,2024-04-14,Anchor Reef\n113,2024-04-15,SS Corinna wreck"
    named, described = texts(table)
    assert named == "The dive took place at Anchor Reef on 14 April 2024."
    assert "took place on 15 April 2024" in described


def test_clauses_of_one_shape_do_not_run_on(texts):
    table = "Tower,Bells,Key,Dedication,Captain,Practice night\nOrn,6,G,St Bride,Anna Lind,Tuesday"
    sentences = texts(table, "towers")[0].split(". ")
    assert len({each.split()[0] for each in sentences}) == len(sentences)


def test_a_couple_is_plural(texts):
    table = "Guest,Table\nMr & Mrs Oakes,2\nAnna Lind,3"
    assert texts(table) == ["Mr & Mrs Oakes are at table 2.", "Anna Lind is at table 3."]


def test_a_draft_does_not_depend_on_the_day(tmp_path, monkeypatch):
    class Later(datetime.date):
        @classmethod
        def today(cls):
            return cls(2090, 1, 1)

    records = [{"Concert": "Orn", "Date": "2060-10-04"}]
    files = igendsl.draft(records, "d", tmp_path, dry_run=True).files
    monkeypatch.setattr(datetime, "date", Later)
    assert igendsl.draft(records, "d", tmp_path, dry_run=True).files == files
