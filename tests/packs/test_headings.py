"""A column's heading is parsed into a shape, and none of its words is guessed at."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from igendsl import packs
from igendsl.packs.en.values import headings
from tests.support.domains import say


def parse(heading):
    return headings.parse(heading, packs.load())


@pytest.mark.parametrize(
    ("heading", "shape", "head"),
    [
        ("Unit Price", "noun", "price"),
        ("Days on Market", "noun", "days"),
        ("vCPUs", "noun", "vCPUs"),
        ("Check in", "noun", "check-in"),
        ("GF", "unknown", "GF"),
        ("Bottles left", "qualified", "bottles"),
        ("Deposit Paid?", "qualified", "deposit"),
        ("Gluten Free", "quality", ""),
        ("In stock (Y/N)", "quality", ""),
        ("Good with kids", "quality", ""),
        ("Potty trained", "quality", ""),
        ("Last Serviced", "participle", ""),
        ("Assigned To", "passive", ""),
        ("competed in", "active", ""),
        ("Contains nuts", "verb", ""),
        ("How did you hear about us?", "question", ""),
        ("I feel valued at work", "question", ""),
        ("Goals For", "other", ""),
        ("Pass/Fail", "other", ""),
        ("Quiz 1", "other", ""),
        ("Sold last week", "other", ""),
    ],
)
def test_shapes(heading, shape, head):
    assert parse(heading).shape[:2] == (shape, head)


@pytest.mark.parametrize("word", ["pH", "vCPUs", "HbA1c", "IMDb", "PoE", "eGFR", "CO2", "p99"])
def test_an_abbreviation_stays_as_it_is_typed(word):
    assert (parse(word).typed, parse(word).name) == (word, word)


@pytest.mark.parametrize(
    ("heading", "name", "unit"),
    [
        ("unitPrice", "unit price", ""),
        ("TOTAL COST", "total cost", ""),
        ("Sepal.Length", "sepal length", ""),
        ("Google Rating", "Google rating", ""),
        ("Tracking #", "tracking number", ""),
        ("Batting Avg", "batting average", ""),
        ("Sq. Ft.", "area", "square feet"),
        ("Nitrate mg/L", "nitrate", "mg/L"),
        ("E. coli (CFU/100ml)", "E. coli", "CFU/100ml"),
        ("Rent (£/month)", "rent per month", "GBP"),
        ("Price/kg", "price per kg", ""),
        ("Rating (1-5)", "rating", "out of 5"),
        ("Budget (£k)", "budget", "thousand GBP"),
        ("% Used", "percentage used", "%"),
        ("Score (home)", "score (home)", ""),
    ],
)
def test_words_and_units(heading, name, unit):
    assert (parse(heading).name, parse(heading).unit) == (name, unit)


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("avg wingspan cm", ("average wingspan", "cm", "", "")),
        ("Area (km2)", ("area", "km²", "", "")),
        ("length in metres", ("length", "metres", "", "")),
        ("runtime min", ("runtime", "minutes", "", "")),
        ("temp min", ("minimum temperature", "", "", "")),
        ("vacation days", ("vacation days", "", "", "")),
        ("price per km", ("price per km", "", "", "")),
        ("numrooms", ("number of rooms", "", "rooms", "")),
        ("floor count", ("number of floors", "", "floors", "")),
        ("no smoking", ("no smoking", "", "", "")),
        ("completiondate", ("completion date", "", "", "completed")),
        ("due date", ("due date", "", "", "")),
    ],
)
def test_a_heading_is_read(heading, expected):
    assert headings.read(heading, packs.load())[:4] == expected


@pytest.mark.parametrize(
    ("heading", "plural"),
    [("significant building", "significant buildings"), ("music", ""), ("rooms", "")],
)
def test_a_heading_has_a_plural_only_if_it_is_counted(heading, plural):
    assert headings.read(heading, packs.load()).plural == plural
    assert packs.load().hooks.kinds()["countable_heading"](heading) == bool(plural)


@pytest.mark.parametrize(
    ("heading", "verb"), [("compete in", "competes in"), ("part of", ""), ("competed in", "")]
)
def test_a_bare_verb_is_made_finite(heading, verb):
    assert headings.read(heading, packs.load()).verb == verb


def test_the_fallback_tells_a_degree_from_a_school():
    assert say({"name": "Orn", "education": "PhD in law"}) == "Orn earned a PhD in law."
    assert say({"name": "Orn", "education": "Fell College"}) == "Orn studied at Fell College."


@given(st.text("aAsS1 _-/.()%#?$", min_size=1, max_size=12) | st.text(min_size=1, max_size=8))
def test_any_text_is_a_heading(text):
    assert parse(text).name


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("bottlesLeft", 6, "Orn has 6 bottles left."),
        ("bottlesLeft", 1, "Orn is listed as “bottles left: 1”."),
        ("pricePaid", "$9", "Orn is listed as “price paid: $9”."),
        ("remote", "partly", "Orn is listed as “remote: partly”."),
        ("memberSince", 1999, "Orn is listed as “member since: 1999”."),
        ("pH", 7, "Orn's pH is 7."),
        ("nests", 1070, "Orn's number of nests is 1070."),
        ("children", "two sons", "Orn has two sons."),
        ("children", "one", "Orn's number of children is one."),
    ],
)
def test_the_fallback_takes_only_a_noun_for_a_noun(attribute, value, expected):
    assert say({"name": "Orn", attribute: value}) == expected


def test_with_no_name_the_fallback_gives_a_label():
    assert say({"price paid": "$9"}) == "Price paid: $9."


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("broadcastedBy", "broadcast by"),
        ("LibraryofCongressClassification", "library of Congress classification"),
        ("Shell Length", "shell length"),
        ("Guest(s)", "guests"),
        ("Price (c)", "price (c)"),
    ],
)
def test_a_heading_is_spelled_as_a_sentence_would_have_it(heading, name):
    assert headings.parse(heading, packs.load()).name == name
