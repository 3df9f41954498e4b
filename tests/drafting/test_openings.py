"""A text opens with what its row is about."""

import pytest


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("mountain_huts", "Hut,Beds\nOrn Hut,4", "Orn Hut is a mountain hut."),
        (
            "moon_craters",
            "Crater,Discovered\nTycho,1651",
            "Tycho is a moon crater. It was discovered in 1651.",
        ),
        ("london_pubs", "Pub,Beds\nOrn,4", "Orn has 4 beds."),
        ("best_pubs", "Pub,Beds\nOrn,4", "Orn has 4 beds."),
        ("competitor_hotels", "Hotel,Beds\nOrn,4", "Orn has 4 beds."),
        ("plays_archive", "Production,Director\nTides,Bo Lind", "Tides was directed by Bo Lind."),
    ],
)
def test_a_register_opens_with_its_name_and_any_safe_definition(texts, name, table, expected):
    assert texts(table, name)[0].startswith(expected)


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        (
            "daybook",
            "Date,Horse,Owner\n2025-05-06,Biscuit,Bo Lind",
            "For Biscuit on 6 May 2025, the owner was Bo Lind.",
        ),
        (
            "flights",
            "Date,Time,Pilot\n2025-04-19,10:00,Bo Lind",
            "On 19 April 2025 at 10:00, the pilot was Bo Lind.",
        ),
        (
            "flight_rota",
            "Date,Pilot\n2025-04-19,Bo Lind",
            "On 19 April 2025, the pilot is Bo Lind.",
        ),
        ("funerals", "File No,Deceased,Age\nF-101,Bo Lind,94", "For Bo Lind, the age is 94."),
        ("d", "Invoice No,Client\nA-101,Orn Ltd", "For this invoice, the client is Orn Ltd."),
        ("accidents", "Year,Count\n2020,4", "The year is 2020 and the count is 4."),
    ],
)
def test_any_other_table_opens_with_a_frame(texts, name, table, expected):
    assert texts(table, name) == [expected]


def test_a_row_with_no_date_is_still_named(texts):
    table = "Horse,Date,Owner\nBiscuit,2025-05-06,Bo Lind\nRex,,Ada Quill"
    assert texts(table, "daybook")[1] == "This entry is for Rex. The owner was Ada Quill."


def test_a_date_makes_no_log_of_named_events(texts):
    table = "Date,Concert,Ticket Price\n2025-05-02,Tides,$12"
    assert texts(table, "concerts") == ["Tides takes place on 2 May 2025. Tickets cost $12."]


def test_a_given_topic_makes_the_rows_events(texts):
    table = "Name,Organiser\nTides,Bo Lind"
    assert texts(table, topic="events") == ["Tides is organised by Bo Lind."]


def test_an_event_s_results_are_no_register(texts):
    table = "Race,Date,Venue\nTides,2025-05-02,Fell Park"
    assert texts(table, "race_results")[0].startswith("For Tides on 2 May 2025, the venue was")
