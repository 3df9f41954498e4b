"""The names are the subject only if no witness dissents."""

import pytest

TOWERS = "Place,Bells\nLittle Harbury,6\nStoke Averil,8"
PIGEONS = "Fancier,Colour,Distance (miles)\nD. Pickering,Red,249\nA. Rahman,Grizzle,256"
INSPECTIONS = (
    "Establishment,Permit No,Inspection Date,Result\nGolden Lotus,FS-20918,2025-04-08,Fail"
)


@pytest.mark.parametrize(
    ("name", "table", "opening"),
    [
        ("places", TOWERS, "Little Harbury has 6 bells."),
        ("bell_towers", TOWERS, "The bell tower at Little Harbury has 6 bells."),
        ("stamps", "Country,Width (mm)\nCanada,21", "The stamp is from Canada and is 21"),
        ("weathervanes", "Church,Width (cm)\nSt Anne's,90", "The weathervane at St Anne's is"),
        ("pigeon_race_results", PIGEONS, "For D. Pickering's red pigeon, "),
        ("food_inspections", INSPECTIONS, "The food inspection took place at Golden Lotus"),
        ("flights_booked", "Traveller,Fare\nNina Shah,£90", "Nina Shah's flight"),
        ("d", "Date,Firing type,Pieces\n2024-09-06,Bisque,48", "The bisque firing took place"),
    ],
)
def test_a_witness_with_another_noun_makes_the_name_a_party(texts, name, table, opening):
    assert texts(table, name)[0].startswith(opening)


def test_a_heading_of_the_title_s_sort_agrees_with_it(texts):
    table = "Specimen,Country,Mass (g)\nCerro Pardo,Chile,356"
    assert texts(table, "meteorites") == ["Cerro Pardo is a meteorite from Chile. It weighs 356 g."]


def test_a_heading_that_presupposes_a_person_keeps_them_as_the_subject(texts):
    table = "Patient,Date of birth,Vaccine\nElla Ward,2019-04-02,MMR"
    assert texts(table, "vaccinations")[0].startswith("Ella Ward was born on 2 April 2019.")


def test_a_year_dates_a_row_only_if_it_comes_first(texts):
    assert texts("Year,Rain (mm)\n1931,640")[0].startswith("In 1931, ")
    assert not texts("Rain (mm),Year\n640,1931")[0].startswith("In 1931, ")


def test_a_person_has_only_the_physical_measures_of_a_body(texts):
    assert "has a pulse of" in texts("Name,Pulse (bpm)\nAnna Lind,62")[0]
    assert "has a pitch of" not in texts("Name,Pitch (Hz)\nAnna Lind,438")[0]


def test_a_row_that_lacks_its_party_is_called_by_its_noun(texts):
    assert texts(TOWERS, "bell_towers", [{"Bells": 5}]) == ["The bell tower has 5 bells."]


def test_an_id_that_abbreviates_the_title_is_of_no_other_thing(texts):
    table = "Inv. No.,Title,Artist,Insured Value\n2011.04,Harbour at Dusk,Edith Lorne,£900"
    assert texts(table, "gallery_inventory")[0].startswith("Harbour at Dusk is by Edith Lorne")


def test_an_event_is_not_over_if_a_column_looks_ahead(texts):
    assert "is held" in texts("Concert,Date,Places left\nOrn,2024-10-04,12")[0]


def test_a_thing_is_not_paid(texts):
    assert texts("Horse,Paid\nCaptain,Yes") == ["Captain is marked as paid."]
