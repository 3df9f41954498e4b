import pytest

from tests.support.domains import domain, say

ADA = {"name": "Ada"}
PHRASES = [
    'NP(x) -> "a" $job(x)',
    'MOD(x) -> "from" $city(x)',
    'VP(x) -> "sings" $voice(x)',
    'VP(x) -> "plays" $game(x)',
    'VP(x) -> "paints" $motif(x)',
    'VP(x) -> "eats" $food(x)',
    'HAS(x) -> $cats(x) "cats"',
    'HAS(x) -> $dogs(x) "dogs"',
    'ASIDE(x) -> "aged" $age(x)',
    'BRACKET(x) -> "born" $born(x)',
]


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"job": "editor", "city": "Oslo"}, "Ada is an editor from Oslo."),
        ({"voice": "alto", "game": "golf"}, "Ada sings alto and plays golf."),
        (
            {"game": "go", "voice": "alto", "food": "figs"},
            "Ada plays go, sings alto and eats figs.",
        ),
        (
            {"voice": "alto", "game": "golf", "motif": "cats", "food": "figs"},
            "Ada sings alto and plays golf. Ada paints cats and eats figs.",
        ),
        ({"cats": 2, "dogs": 3}, "Ada has 2 cats and 3 dogs."),
        ({"age": 40, "game": "golf"}, "Ada, aged 40, plays golf."),
        ({"born": 1901, "job": "poet"}, "Ada (born 1901) is a poet."),
    ],
)
def test_phrases_combine_into_sentences(facts, expected):
    assert say(ADA | facts, *PHRASES) == expected


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("eye_color", "grey", "Ada's eye color is grey."),
        ("numberOfRooms", 3, "Ada has 3 rooms."),
        ("children", ["Al", "Bo"], "Ada's children include Al and Bo."),
        ("status", "active", "Ada's status is active."),
        ("series", "Tide", "Ada's series is Tide."),
        ("speed", 30, "Ada's speed is 30."),
        ("is_retired", "yes", "Ada is retired."),
        ("is_retired", "no", "Ada is not retired."),
        ("founded", 1990, "Ada was founded in 1990."),
        ("located_in", "Oslo", "Ada is located in Oslo."),
        ("isPartOf", "Acme", "Ada is part of Acme."),
        ("spouse", {"name": "Bo", "age": 3}, "Ada's spouse is Bo, whose age is 3."),
        ("title", "Doctor", "Ada's title is Doctor."),
    ],
)
def test_the_fallback_says_a_fact_with_no_production(attribute, value, expected):
    assert say(ADA | {attribute: value}) == expected


@pytest.mark.parametrize(
    ("record", "wrong"),
    [
        (ADA | {"hobbies": ["chess", "golf"]}, "hobbies includes"),
        (ADA | {"rooms": [1, 2]}, "rooms includes"),
        ({"cities": ["Oslo", "Rome"]}, "cities includes"),
        (ADA | {"children": 3}, "'s children is"),
        (ADA | {"news": "good"}, "news include "),
        (ADA | {"knows": "Bo"}, "'s knows"),
        (ADA | {"has_garden": True}, "has garden."),
        (ADA | {"founded_by": "Bo"}, "is founded"),
    ],
)
def test_the_fallback_is_grammatical(record, wrong):
    text = domain().generate(record)
    assert wrong not in text.text
    assert text.unsaid == []


@pytest.mark.parametrize(
    ("attribute", "value"),
    [
        *(("injured", 1200), ("killed", 1990), ("died", 1833), ("opened", 1500)),
        *(("closed", 1980), ("started", 1987), ("completed", 2000), ("retired", 1850)),
        *(("was_arrested", "N"), ("was_arrested", 0), ("is_married", "pending"), ("sells", "n")),
    ],
)
def test_the_fallback_adds_no_meaning(attribute, value):
    words = attribute.replace("_", " ")
    assert say(ADA | {attribute: value}) == f"Ada is listed as “{words}: {value}”."


def test_the_fallback_says_a_flag_or_a_year_that_is_beyond_doubt():
    assert say(ADA | {"was_arrested": "Y"}) == "Ada was arrested."
    assert say(ADA | {"born": 1901, "died": 1990}) == "Ada was born in 1901 and died in 1990."


def test_one_line_sets_the_tense_and_number_of_the_prelude_s_verbs():
    facts = ADA | {"job": "editor", "cats": 2, "hobbies": ["go", "golf"]}
    past = "Ada was an editor with 2 cats and Ada's hobbies included go and golf."
    assert say(facts, *PHRASES, "features x: past") == past
    team = {"name": "England", "cats": 2, "coach": "Bo"}
    plural = "England have 2 cats and their coach is Bo."
    assert say(team, *PHRASES, "features x: plural") == plural


@pytest.mark.parametrize(
    ("features", "expected"),
    [("plural", "Ada are retired and sell tea."), ("past", "Ada was retired and sold tea.")],
)
def test_an_attribute_that_is_a_verb_agrees_too(features, expected):
    assert say(ADA | {"is_retired": True, "sells": "tea"}, f"features x: {features}") == expected


def test_a_form_of_address_is_no_name():
    assert say({"title": "Mrs", "city": "Oslo"}) == "The title is Mrs. The city is Oslo."
    assert "Chair's" not in say({"title": "Chair", "surname": "Quill"})
    assert say({"title": "Tides", "city": "Oslo"}) == "Tides' city is Oslo."


def test_a_record_with_no_name_needs_no_subject():
    assert say({"city": "Oslo"}) == "The city is Oslo."
    assert say(ADA) == "The name is Ada."


def test_a_phrase_that_no_sentence_can_hold_goes_to_the_fallback():
    assert say(ADA | {"city": "Oslo"}, *PHRASES) == "Ada's city is Oslo."


def test_with_no_prelude_a_fact_with_no_production_is_reported():
    text = domain("set prelude = none", 'S -> $a "."').generate({"a": "Art", "b": "Bee"})
    assert text.text == "Art."
    assert [(u.fact.text, u.reason[:13]) for u in text.unsaid] == [("Bee", "no production")]


def test_a_short_name_may_be_a_part_of_a_graph_s_label():
    triples = [["Ada Quill", "city", "Oslo"], ["Ada Quill", "voice", "alto"]]
    lines = 'S -> @x "left" $city(x) "."', 'S -> @x "sings" $voice(x) "."'
    text = say({"@triples": triples}, *lines, "short name x: x | last_word")
    assert text == "Ada Quill left Oslo. Quill sings alto."


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("compete in", "Oslo", "Ada competes in Oslo."),
        ("sportsOffered", "tennis", "Ada's sports offered include tennis."),
    ],
)
def test_the_fallback_gives_a_bare_verb_or_a_listing_its_form(attribute, value, expected):
    assert say(ADA | {attribute: value}) == expected
