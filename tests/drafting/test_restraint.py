"""A draft says no more than the table does."""

import pytest


@pytest.mark.parametrize("heading", ["cond_uS_cm", "dose_mmol_kg", "torque_kN_m"])
def test_half_of_a_compound_unit_is_no_unit(texts, heading):
    assert texts(f"site,{heading}\nOrn,212")[0].endswith(" as 212.")


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("products", "Product,Brand\nOrn,Somnia", "the brand is Somnia"),
        ("reads", "Title,Author,Host\nTides,Bo Lind,Harriet", "host is Harriet"),
        ("albums", "Album,Label\nTides,Somnia", "the label is Somnia"),
    ],
)
def test_a_heading_gets_no_verb_that_it_does_not_imply(texts, name, table, expected):
    assert expected in texts(table, name)[0]


def test_a_status_may_have_ended_what_a_heading_tells(texts):
    assert "is stored at" in texts("Item,Stored At\nUmbrella,Head office", "items")[0]
    table = "Item,Stored At,Status\nUmbrella,Head office,Returned"
    assert "is stored at" not in texts(table, "items")[0]


def test_only_a_bare_date_dates_the_other_columns(texts):
    table = "Invoice No,Invoice Date,Days Overdue\nA-101,2025-04-03,58"
    assert texts(table, "invoices")[0].startswith("For this invoice,")


def test_a_list_is_not_said_to_be_partial(texts):
    many, one, _ = texts("Pantry,Open Days\nOrn,Tue; Thu\nMoor,Sat\nFell,Mon; Wed; Fri")
    assert "open days are Tue and Thu" in many
    assert "open days are listed as Sat" in one


def test_a_client_does_not_frame_the_columns_of_a_thing(texts):
    table = "Client,Make,Year Built\nGrace Church,Baldwin,1979"
    assert texts(table, "piano_tuning_clients")[0].startswith("The client is")
