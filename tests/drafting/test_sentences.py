"""Columns are gathered into sentences that a person would write."""

import datetime

import pytest

import igendsl


def test_a_couple_is_plural(texts):
    table = "Name,Table\nMr & Mrs Oakes,2\nAnna Lind,3"
    assert texts(table, topic="people") == [
        "Mr & Mrs Oakes are at table 2.",
        "Anna Lind is at table 3.",
    ]


def test_a_draft_does_not_depend_on_the_day(tmp_path, monkeypatch):
    class Later(datetime.date):
        @classmethod
        def today(cls):
            return cls(2090, 1, 1)

    records = [{"Concert": "Orn", "Date": "2060-10-04"}]
    files = igendsl.draft(records, "d", tmp_path, dry_run=True).files
    monkeypatch.setattr(datetime, "date", Later)
    assert igendsl.draft(records, "d", tmp_path, dry_run=True).files == files


def test_what_a_row_is_takes_its_place(texts):
    assert texts("Venue,Type,Town\nOrn,Hotel,Leeds") == ["Orn is a hotel in Leeds."]


def test_related_columns_share_a_sentence(texts):
    table = "Start time,Organiser,End time,Fee\n19:30,Bo Lind,22:00,$5"
    assert texts(table) == [
        "The start time is 19:30 and the end time is 22:00. "
        "The organiser is Bo Lind and the fee is $5."
    ]


def test_a_count_does_not_take_the_ending_of_another(texts):
    assert texts("Bells,Ropes left\n6,2") == ["There are 6 bells. There are 2 ropes left."]


def test_a_later_row_with_gaps_is_still_named(texts):
    later = [{"Cave": "Orn", "Rock": "slate"}]
    assert texts("Cave,Rock,County\nRaven Pot,limestone,Powys", "caves", later) == [
        "This entry is for Orn. The rock is slate."
    ]


@pytest.mark.parametrize("year", [1999, 2099])
@pytest.mark.parametrize(
    ("name", "last", "verb"),
    [
        ("dive_log", "Buddies", "was"),
        ("dives", "Buddies", "is"),
        ("dive_log", "Places booked", "is"),
    ],
)
def test_the_tense_comes_from_the_table_and_not_from_its_dates(texts, year, name, last, verb):
    assert f"the depth {verb} 9 m" in texts(f"Date,Depth (m),{last}\n{year}-04-14,9,2", name)[0]


def test_a_count_of_nothing_is_no_gap(texts):
    assert texts("Hotel,Rooms\nOrn,12\nFell,0")[1] == "Fell has no rooms."


def test_three_measures_share_one_verb(texts):
    table = "Make,Finish,Depth (m),Width (m),Mass (kg)\nOrn,Matt,3,2,9\nOrn,Matt,3,,9"
    whole, with_gap = texts(table)
    assert whole.endswith("The depth is 3 m, the width 2 m and the mass 9 kg.")
    assert with_gap.endswith("The depth is 3 m and the mass is 9 kg.")
