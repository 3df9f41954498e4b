"""Where an English value meets its sentence: prepositions, capitals, lists and pronouns."""

import pytest

from tests.support.domains import say
from tests.support.finishing import text


def said(words, tag, value, filters="", after=""):
    rule = f'S -> @x "{words}" ${tag}(x) {filters} "{after}."'
    return say({"name": "Ada", tag: value}, rule).removeprefix("Ada ").removesuffix(".")


@pytest.mark.parametrize(
    ("words", "tag", "value", "expected"),
    [
        ("is headquartered in", "v", "Orn Airport", "is headquartered at Orn Airport"),
        ("is located in", "v", "East Orn Bridge", "is located at the East Orn Bridge"),
        ("was born in", "birth_place", "Orn River", "was born on the Orn River"),
        ("died in", "death_place", "Isle of Orn", "died on the Isle of Orn"),
        ("is in the", "area", "riverside", "is in the riverside area"),
        ("was buried in", "v", "family grave, Orn", "was buried in a family grave in Orn"),
        ("is available in", "format", "e-book", "is available as an e-book"),
        (
            "is from",
            "country",
            "Peru, Philippines or Chad",
            "is from Peru, the Philippines or Chad",
        ),
        ("is from", "v", "Valencian Community", "is from the Valencian Community"),
        ("visited", "v", "Bo Lind House", "visited the Bo Lind House"),
        ("flies", "aircraft", "Orn C-17 Swift", "flies the Orn C-17 Swift"),
        (
            "contains",
            "v",
            "Raisin, Kidney bean, Tomato",
            "contains raisins, kidney beans and tomato",
        ),
        ("won", "award", "Bo Lind, Jr. Award", "won the Bo Lind, Jr. Award"),
        ("earned", "v", "BA in law, MA in art", "earned a BA in law and an MA in art"),
        ("painted in", "style", "abstract, surreal", "painted in abstract and surreal"),
        ("adjoins", "v", "Ash, Ely, Fell, Orn, Yew", "adjoins Ash, Ely, Fell, Orn and Yew"),
        ("began at the age of", "v", "6 or 7 years old", "began at the age of 6 or 7"),
        ("died due to", "cause", "shock due to sepsis", "died due to shock caused by sepsis"),
        ("writes", "genre", "non fiction", "writes non-fiction"),
        ("attended", "v", "university of Orn", "attended the University of Orn"),
        ("is known as", "alias", "Ham bap, ham cob, sub", "is known as ham bap, ham cob and sub"),
    ],
)
def test_a_value_is_fitted(words, tag, value, expected):
    assert said(words, tag, value) == expected


@pytest.mark.parametrize(
    ("words", "tag", "value"),
    [
        ("died in", "death_place", "the Orn River"),
        ("was born in", "birth_place", "Fall River"),
        ("was born in", "birth_place", "Kaga City of Japan"),
        ("was born in", "birth_place", "Nanchong city, Sichuan"),
        ("is in the", "area", "city centre"),
        ("is available in", "format", "hardcover"),
        ("works for", "v", "Random House"),
        ("attended", "v", "Princeton Theological Seminary"),
        ("contains", "v", "one raisin"),
    ],
)
def test_a_value_in_doubt_stays_as_it_is(words, tag, value):
    assert said(words, tag, value) == f"{words} {value}"


@pytest.mark.parametrize(
    ("tag", "value", "expected"),
    [
        ("v", "Guanciale", "guanciale"),
        ("v", "Shortcrust pastry", "shortcrust pastry"),
        *(("v", e, e) for e in ("Christmas pudding", "Bakewell pudding", "Italian", "Poaceae")),
        ("cause", "Ebola", "Ebola"),
    ],
)
def test_an_unknown_word_is_common_where_the_rule_says_so(tag, value, expected):
    assert said("chose", tag, value, "| common") == f"chose {expected}"


@pytest.mark.parametrize(
    ("words", "tag", "value", "after", "expected"),
    [
        ("is a", "sport", "mountaineering", "player", "is a mountaineer"),
        ("is from the", "v", "Orn District", "region", "is from the Orn District"),
        ("is a", "nationality", "Georgia", "swimmer", "is a swimmer from Georgia"),
        ("is a", "nationality", "Georgia", "national", "is a Georgia national"),
        ("is a", "nationality", "Georgia", "swimming coach", "is a Georgia swimming coach"),
    ],
)
def test_a_value_suits_the_noun_after_it(words, tag, value, after, expected):
    assert said(words, tag, value, after=after) == expected


def test_a_country_follows_a_noun_that_is_a_value():
    record = {"name": "Ada", "nationality": "Peru", "job": "actor"}
    rule = 'S -> @x "is a" $nationality(x) $job(x) "who sings."'
    assert say(record, rule) == "Ada is an actor from Peru who sings."


@pytest.mark.parametrize(
    ("label", "value", "expected"),
    [
        (
            "alma mater is",
            "Orn College, Fell College",
            "alma maters are Orn College and Fell College",
        ),
        ("building includes", ["Orn Hall", "Ely Hall"], "buildings include Orn Hall and Ely Hall"),
        ("students include", "many", 'students are given as "many"'),
        ("fields are", ["law", "Computer Graphics"], "fields are law and computer graphics"),
    ],
)
def test_a_value_suits_its_label(label, value, expected):
    tag = "_".join(label.split()[:-1])
    rule = f'S -> @x\'s "{label}" ${tag}(x) "."'
    assert say({"name": "Ada", tag: value}, rule) == f"Ada's {expected}."


@pytest.mark.parametrize("people", ["Baduy", "Malaysian Malay"])
def test_a_people_with_no_known_plural_keeps_its_name(people):
    rule = 'S -> $ethnic_group(x) "are at home in" @x "."'
    expected = f"{people} people are at home in Orn."
    assert say({"name": "Orn", "ethnic_group": people}, rule) == expected


def test_a_name_that_proved_a_common_noun_stays_one():
    triples = [["Orn", "course", "Dessert"], ["Dessert", "dish_variation", "Cookie"]]
    rule = 'S -> @x "is a" $course(x, y) "." $dish_variation(y) "is a kind of" @y "."'
    assert say({"@triples": triples}, rule) == "Orn is a dessert. The cookie is a kind of dessert."


def test_a_qualifier_that_must_stay_goes_before_the_name():
    triples = [["Orn (journal)", "abbreviation", "Orn"]]
    rules = "format as unqualified", 'S -> @x "is abbreviated to" $abbreviation(x) "."'
    assert say({"@triples": triples}, *rules) == "The journal Orn is abbreviated to Orn."


@pytest.mark.parametrize(
    ("first", "value", "second", "mention"),
    [
        ('@p\'s "ground is" $v "."', "Rome", "has members", "Orn"),
        ('@p\'s "colour is" $v "."', "blue", "has members", "It"),
        ('@p\'s "ground is" $v "."', "Bentegodi", "has members", "Orn"),
        ('@p\'s "coach is" $v "."', "Bo Lind", "has members", "It"),
        ('@p "is run by" $v "."', "Ely Society", "is in Leeds", "Orn"),
        ('@p "is run by" $v "."', "Ely Society", "has members", "It"),
        ('@p "is run by" $v "."', "Bo Lind", "is in Leeds", "It"),
        ('@p "is in" $v ", where French is spoken."', "France", "has members", "Orn"),
    ],
)
def test_a_thing_is_named_where_it_would_be_read_as_the_last_value(first, value, second, mention):
    rules = "name p: p.name\nfeatures p: neuter"
    written = text(f'{first} // @p "{second}."', {"name": "Orn", "v": value}, rules)
    assert written.endswith(f". {mention} {second}.")


def test_a_thing_is_named_after_a_sentence_in_which_something_of_it_acts():
    rules = "name p: p.name\nfeatures p: neuter"
    record = {"name": "Orn", "v": 1927}
    acting = text('"work on" @p "began in" $v "." // @p "has towers."', record, rules)
    stating = text('"the number of" @p "is" $v "." // @p "has towers."', record, rules)
    assert acting.endswith(" Orn has towers.")
    assert stating.endswith(" It has towers.")


@pytest.mark.parametrize(
    ("value", "expected"),
    [("Orn League", "the Orn League"), ("Superleague Orn", "the Superleague Orn")],
)
def test_a_noun_that_a_name_has_is_not_said_again(value, expected):
    assert said("is in the", "v", value, after="league") == f"is in {expected}"


def test_a_surname_does_not_take_turns_with_the_full_name():
    triples = [["Ada Quill", tag, "Ely"] for tag in "abc"]
    rules = [f'S -> @x "saw" ${tag}(x) "."' for tag in "abc"]
    written = say({"@triples": triples}, "short name x: x | last_word", *rules)
    assert written == "Ada Quill saw Ely. Quill saw Ely. Quill saw Ely."


def test_a_count_of_kin_is_had():
    assert say({"name": "Ada", "children": 5}) == "Ada has 5 children."


@pytest.mark.parametrize(
    ("opening", "expected"), [('"the" $v(x)', "The Orn Gull"), ('$v(x) "\'s"', "Orn's Gull")]
)
def test_a_name_inside_a_noun_phrase_takes_no_second_article(opening, expected):
    rules = "format $name as the", f'S -> {opening} @x "floats."'
    assert say({"name": "Gull", "v": "Orn"}, *rules) == f"{expected} floats."
