"""English values fit their place, and stay as they are when that is in doubt."""

import random

import pytest

from igendsl import packs
from igendsl.packs.en.values import headings
from tests.support.domains import domain, say


def said(words, value, *lines, tag="v", after=""):
    ending = f'"{after}."' if after else '"."'
    rule = f'S -> @x "{words}" ${tag}(x) {ending}'
    return say({"name": "Ada", tag: value}, rule, *lines).removeprefix("Ada ").removesuffix(".")


@pytest.mark.parametrize(
    ("words", "value", "expected"),
    [
        ("lives in", "United Kingdom", "lives in the United Kingdom"),
        ("lives in", "Duchy of Orn", "lives in the Duchy of Orn"),
        ("lives in", "Philippines", "lives in the Philippines"),
        ("lives in", ["France", "Czech Republic"], "lives in France and the Czech Republic"),
        ("received", "Orn Prize, Ely Medal", "received the Orn Prize and the Ely Medal"),
        ("received", "PhD in history", "received a PhD in history"),
        ("was buried in", "crematorium", "was buried at a crematorium"),
        ("was buried in", "crypt of St Orn", "was buried in the crypt of St Orn"),
        ("died of", "Malaria", "died of malaria"),
        ("died of", "Hodgkin's Lymphoma", "died of Hodgkin's lymphoma"),
        ("died of", "Heart Attack", "died of a heart attack"),
        ("died of", "avalanche", "died in an avalanche"),
        ("died of", "shot by rebels", "died after being shot by rebels"),
        ("died of", "died in her sleep", "died in her sleep"),
        ("studied", "French Literature", "studied French literature"),
        ("plays", "Guitar, Piano", "plays guitar and piano"),
        ("contains", "Granola, Sour Cream, Raisins", "contains granola, sour cream and raisins"),
        ("is a", "Test pilot", "is a test pilot"),
        ("is", "engineer", "is an engineer"),
        ("is located in", "In Orn Street, Ely.", "is located in Orn Street, Ely"),
        ("is located in", "near the river", "is located near the river"),
        ("was buried in", "Buried at sea", "was buried at sea"),
        ("was buried in", "cremated", "was cremated"),
        ("is known for", "artist", "is known as an artist"),
        ("is known for", "painter, sculptor", "is known as a painter and sculptor"),
        ("is known for", "wrote the Orn saga", "is known for having written the Orn saga"),
        ("is known for", "Discovering a comet", "is known for discovering a comet"),
        ("is known for", "discovery of radium", "is known for the discovery of radium"),
        ("began at the age of", "7 years old", "began at the age of 7"),
    ],
)
def test_a_value_gets_what_its_place_needs(words, value, expected):
    assert said(words, value) == expected


@pytest.mark.parametrize(
    ("words", "value"),
    [
        *(("lives in", v) for v in ("France", "The Hague", "Trinidad and Tobago", "Bath, England")),
        *(("studied", v) for v in ("law", "insects", "Kant")),
        *(("studied at", v) for v in ("Fell College, Leeds", "Orn University", "St Ann's Academy")),
        *(("sells", v) for v in ("Vitamin A extract", "example.com", "18L/36R", "-3.50", "007")),
        *(("sells", v) for v in ("Apple", "furniture", "Rocket League", "Bank of America")),
        *(("met", v) for v in ("Bo Lind, Baron Lind of Orn", "Lind, Bo", "Bo Lind, Jr")),
        ("is known for", "Rose Baker"),
        ("works as", "Bo Baker"),
        ("is known for", "painting"),
        ("of", "chief operating officer"),
        ("was promoted to", "sergeant"),
        ("becomes", "deputy chairman"),
        ("plays", "Hamlet"),
        ("sings", "alto"),
        ("is in", "prison"),
        ("travels by", "car"),
        ("drives a", "Jaguar"),
        ("is called", "University of Orn"),
        ("was elected as", "president"),
        ("starred in", "In the Garden"),
        ("died of", "AIDS"),
    ],
)
def test_a_value_in_doubt_stays_as_it_is(words, value):
    assert said(words, value) == f"{words} {value}"


@pytest.mark.parametrize(
    ("value", "after", "expected"),
    [
        ("3 km", "km long", "3 km long"),
        ("3 miles", "km long", "3 miles long"),
        (3, "km long", "3 km long"),
        ("40 sq ft", "square metres in all", "40 sq ft in all"),
        ("3 km", "in length", "3 km in length"),
        ("2 children", "children", "2 children"),
        ("United Kingdom", "citizens", "United Kingdom citizens"),
    ],
)
def test_the_words_after_a_value_count(value, after, expected):
    assert said("has", value, after=after) == f"has {expected}"


def test_a_name_has_its_article_as_a_subject_or_an_owner_but_not_as_a_heading():
    record = {"name": "University of Orn", "v": "Bo"}
    assert say(record, 'S -> @x "hired" $v(x) "."') == "The University of Orn hired Bo."
    assert say(record, 'S -> @x\'s "dean is" $v(x) "."') == "The University of Orn's dean is Bo."
    assert say(record, 'S -> @x ":" $v(x) "."') == "University of Orn: Bo."


def test_a_title_is_not_changed():
    assert said("wrote", "Orn Society", tag="title") == "wrote Orn Society"


@pytest.mark.parametrize(
    ("line", "value", "expected"),
    [
        ("set fitting = false", "United Kingdom", "United Kingdom"),
        ("format $v as verbatim", "United Kingdom", "United Kingdom"),
        ("format $v as common", "Hotel", "a hotel"),
        ('word "Wirral": name, definite', "Wirral", "the Wirral"),
        ('word "Orn Institute": name, bare', "Orn Institute", "Orn Institute"),
        ('word "gizmo": noun', "gizmo", "a gizmo"),
        ("set serial_comma = true", "oak, ash, elm", "oak, ash, and elm"),
    ],
)
def test_a_domain_has_the_last_word(line, value, expected):
    assert said("is near", value, line) == f"is near {expected}"


def test_a_fitted_value_keeps_its_span():
    text = domain('S -> @x "is known for" $v(x) "."').generate({"name": "Ada", "v": "artist"})
    assert [text.text[each.start : each.end] for each in text.facts] == ["Ada", "artist"]


def test_no_value_breaks_fitting_or_loses_a_word():
    parts = [
        *[
            ",",
            ";",
            ".",
            "(",
            ")",
            '"',
            "and",
            "of",
            "in",
            "The",
            "a",
            "3",
            "km",
            "Orn",
            "Prize",
            "died",
            "Law",
            "-",
            "é",
            "'s",
            "中",
        ],
        " ",
        "\t",
    ]
    chance = random.Random(1)
    rules = [domain(f'S -> @x "{w}" $items(x) "."') for w in ("died of", "is known for", "is a")]
    for _ in range(600):
        value = chance.choice(("", " ")).join(chance.choices(parts, k=chance.randint(1, 7)))
        text = chance.choice(rules).generate({"name": "Ada", "items": value}).text.lower()
        assert all(text.count(w) == value.lower().count(w) for w in ("orn", "prize", "law")), value


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("Ada Quill", {"name", "personal_name"}),
        ("Ada Quill, Jr.", {"name"}),
        ("Ada van Quill", {"name"}),
        ("France", {"name", "place_name"}),
        ("crematorium", {"common_noun", "count_noun"}),
        ("law", {"common_noun", "mass_noun"}),
        ("insects", {"common_noun", "plural_noun"}),
        ("Test pilot", {"common_noun", "count_noun", "person_noun"}),
        ("very quiet", {"adjective"}),
        ("South Korean", {"adjective"}),
        ("5ft 6in", {"quantity"}),
        ("£20", {"quantity"}),
        ("painted the murals", {"phrase"}),
        ("It boils a litre in two minutes.", {"prose", "clause"}),
        ("two sons", {"headcount", "common_noun", "plural_noun", "person_noun"}),
        ("most boring", {"superlative"}),
        ("Orn Hall", {"name", "site_name"}),
        ("N/A", {"placeholder"}),
        ("18L/36R", {"name"}),
    ],
)
def test_kinds(value, expected):
    kinds = {n: t for n, t in packs.load().hooks.kinds().items() if n not in headings.KINDS}
    del kinds["misfit"]
    assert {name for name, holds in kinds.items() if holds(value)} == expected


def test_a_condition_tests_a_kind():
    rules = (
        'VP(x) -> "is" $v(x) if $v(x) is adjective',
        'VP(x) -> "stocks" $v(x) if $v(x) is list',
    )
    assert say({"name": "Ada", "v": "Welsh"}, *rules) == "Ada is Welsh."
    assert say({"name": "Ada", "v": "oak, ash, elm"}, *rules) == "Ada stocks oak, ash and elm."


@pytest.mark.parametrize("value", ["N/A", "unknown", "None", "-", "TBD", "NA"])
def test_a_placeholder_is_reported_and_not_said(value):
    rules = domain('VP(x) -> "starts at" $start(x)', 'VP(x) -> "ends at" $end(x)')
    text = rules.generate({"name": "Ada", "start": value, "end": "noon"})
    assert text.text == "Ada ends at noon."
    assert [(note.code, "start" in note.message) for note in text.notes] == [("placeholder", True)]


def test_a_placeholder_is_a_value_where_it_may_be_meant():
    assert said("is in", "NA", tag="continent") == "is in NA"
    assert said("is", "unknown", "set placeholders = say") == "is unknown"
    rule = 'VP(x) -> "has no cats" if $cats(x) = "none"'
    assert say({"name": "Ada", "cats": "none"}, rule) == "Ada has no cats."
    assert say({"name": "Ada", "cats": "none", "dogs": "none"}, rule) == "Ada has no cats."


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("architect", "Bo Lind", "Orn was designed by Bo Lind."),
        ("successor", "Bo Lind", "Orn was succeeded by Bo Lind."),
        ("endemicTo", "Laos", "Orn is endemic to Laos."),
        ("locatedInArea", "Fell", "Orn is located in Fell."),
        ("maidenVoyage", "3 May 1901", "Orn's maiden voyage date is 3 May 1901."),
        ("part", "Orn North", "Orn North is a part of Orn."),
        ("productionStartYear", 1961, "Orn's production began in 1961."),
        ("activeYearsEndYear", 1994, "Orn was active until 1994."),
        ("director", "Bo Lind", "Orn's director is Bo Lind."),
        ("instrument", "seismograph", "Orn's instrument is the seismograph."),
        ("isPartOf", "United Kingdom", "Orn is part of the United Kingdom."),
        ("spokenIn", "Wales", "Orn is spoken in Wales."),
        ("competed in", "golf", "Orn competed in golf."),
        ("completionDate", 1988, "Orn was completed in 1988."),
        ("date_of_foundation", "3 May 1901", "Orn was founded on 3 May 1901."),
        ("floorCount", 23, "Orn has 23 floors."),
        ("floorCount", 1, "Orn's number of floors is 1."),
        ("height_cm", 171, "Orn's height is 171 cm."),
        ("height_cm", "tall", "Orn's height cm is tall."),
        ("height", "28 m", "Orn has a height of 28 m."),
        ("turnout_pct", 61, "Orn's turnout is 61%."),
        ("turnout_pct", 0.61, "Orn's turnout pct is 0.61."),
        ("sales", 300, "Orn's sales are 300."),
        ("has_garden", True, "Orn has a garden."),
        ("has_garden", "no", "Orn has no garden."),
        ("pets_allowed", "N", "Orn does not allow pets."),
        ("owner", "no", "Orn is listed as “owner: no”."),
        ("author", 3, "Orn's author is 3."),
        ("youthclub", "Fell FC", "Orn's youth club is Fell FC."),
    ],
)
def test_the_fallback_reads_an_attribute_s_name(attribute, value, expected):
    text = domain().generate({"name": "Orn", attribute: value})
    assert (text.text, {note.code for note in text.notes} - {"fallback"}) == (expected, set())


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("technician", "L. Grant", "Orn's technician is L. Grant."),
        ("contractor", "J Pell & Sons", "Orn's contractor is J Pell & Sons."),
    ],
)
def test_a_name_after_a_label_is_one_and_has_no_article(attribute, value, expected):
    assert domain().generate({"name": "Orn", attribute: value}).text == expected
