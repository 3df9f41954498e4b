import pytest

from igendsl.domain import Domain
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import IgenError
from igendsl.language.syntax import IsA, Name, Path

RECORD = {
    "@type": "actor",
    "it": "x",
    "city": "New  York",
    "code": "007",
    "note": "a[1]?",
    "size": [9, 10],
    "born": "3 May 1990",
    "died": "2020-02-01",
    "year": 1990,
    "doubt": "03/04/2020",
    "father": {"@id": "f", "city": "new york"},
    "mentor": {"@id": "f"},
    "mother": {"city": "new york"},
}


def holds(condition):
    source = f"type person\ntype place\ntype actor is person\nselect it if {condition}"
    return bool(Domain.from_source(source).select(RECORD).pool.owed())


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ('city = "new york"', True),
        ("size = 9 and size = 10.0", True),
        ("size != 9", False),
        ("size > 10", False),
        ("9.5 < size", True),
        ("size in {1, 10}", True),
        ("city > 3 or city <= 3", False),
        ("missing", False),
        ('missing != "a"', True),
        ("missing < 1", False),
        ("born = 1990-05-03", True),
        ("born >= 1990 and born < 1991", True),
        ("year = 1990-05-03", True),
        ("born < died", True),
        ("year < died", True),
        ("count(size) = 2 and count(missing) = 0", True),
        ("count(size) > count(city)", True),
        ('city like "new *"', True),
        ('city like "new"', False),
        ('city like "*york" and city like "n*k" and city like "*w y*" and city like "*"', True),
        ('city like {"york*", "*new", "n*r", "*x*"}', False),
        ('note like "a[*?" and note not like "?*1*"', True),
        ('note like "a[1]?"', True),
        ('city like "new yor?"', False),
        ("born is day and born is date and year is year and year is number", True),
        ("code is text and doubt is text", True),
        ("root is person", True),
        ("root is place or father is person", False),
        ("father = mentor", True),
        ("father = mother", False),
        ("father.city = city", True),
        ("father.^mentor = root", True),
        ("some size (value > 9 and value < 10)", False),
        ("not (missing or size = 1)", True),
    ],
)
def test_conditions(condition, expected):
    assert holds(condition) is expected


def test_comparing_an_ambiguous_value_names_the_rule_and_the_attribute_but_not_the_value():
    with pytest.raises(IgenError, match=r"domain\.igen:4.*`doubt`.*set dates") as raised:
        holds("doubt > 2020-03-15")
    assert "2020" not in str(raised.value)


def test_an_ontology_may_have_several_supertypes_and_cycles():
    ontology = Ontology([("actor", "person"), ("actor", "artist"), ("artist", "actor")])
    assert ontology.under("person") == {"person", "actor", "artist"}
    assert ontology.under("artist") == {"actor", "artist"}
    assert ontology.under("place") == {"place"}


def selected(rules, **record):
    text = Domain.from_source(f"select name\n{rules}").generate({"name": "Ada", **record})
    keys = {said.fact.key for said in text.facts} - {"name"}
    return keys, [note.message for note in text.notes if note.code == "undecided"]


@pytest.mark.parametrize("no", [False, "false", "No", "N", 0, "0.0"])
def test_a_bare_flag_fails_for_a_no_that_is_still_present(no):
    rules = "select a if x\nselect b if x is present\nselect c if x = false\nselect x"
    assert selected(rules, a="p", b="q", c="r", x=no) == ({"b", "c", "x"}, [])


@pytest.mark.parametrize("private", [True, "TRUE", "yes", "Y", 1])
def test_true_is_a_constant(private):
    rules = "select phone\nomit phone if private = true"
    assert selected(rules, phone="555", private=private) == (set(), [])
    assert selected(rules, phone="555") == ({"phone"}, [])


@pytest.mark.parametrize(
    ("condition", "x", "y"),
    [
        ("x = y", "5", 5.0),
        ("x = y", "1,300", "$1,300.00"),
        ("x != y", "007", "7"),
        ("x = y", "4 March 2020", "2020-03-04T09:30:00Z"),
        ("x < y", "2020-03-04 09:30", "2020-03-04 10:00"),
        ("x > 2010-01-01 and y = 2020-03-04", "2020-03-04T09:30:00Z", "2020-03-04Z"),
        ("x < y", "9:30", "35:18"),
        ('x < "12:00"', "9:30", None),
        ("x = y", True, "yes"),
        ("x + 1 > y * 2", 4, 2),
        ('x in {0, "n/a"} and y not in {0, "n/a"}', "N/A", "many"),
        ("y or x > 1", "n/a", 1),
        ("not (x is number and x > 1)", "n/a", None),
    ],
)
def test_values_compare_by_their_kind(condition, x, y):
    assert selected(f"select a if {condition}", a="p", x=x, y=y) == ({"a"}, [])


@pytest.mark.parametrize(
    "condition",
    [
        "x > 17",
        "not x > 17",
        "x = 17",
        "x != 17",
        "x in {1, 2}",
        "x < y",
        "x = true",
        "x > 2020-01-01",
    ],
)
def test_an_undecided_condition_is_noted_and_neither_selects_nor_leaks(condition):
    for rules in (f"select a if {condition}", f"select a\nomit a if {condition}"):
        keys, [note] = selected(rules, a="p", x="about 20", y=3)
        assert keys == set()
        assert "`x` cannot be read" in note and "20" not in note


def test_a_number_that_is_no_year_does_not_compare_with_a_date():
    keys, [note] = selected("select a if x > 2019-01-01 or x > y", a="p", x=43894, y="2019-01-01")
    assert keys == set() and "`x` cannot be read as a date" in note


def test_a_rule_on_every_fact_expects_values_of_other_kinds():
    rules = "otherwise select\nomit * if value = 0"
    assert selected(rules, a=0, b="10 Downing Street") == ({"b"}, [])


def test_a_type_may_be_defined_by_a_condition_and_then_beats_a_built_in_kind():
    rules = """
type place
type town is place if population
type year if value is year and value > 1900
select a if home is place
select b if away is place or name is town
select c if x is year
select d if y is year
"""
    record = {"home": {"population": 9}, "away": {"area": 1}, "population": 1, "x": 1990, "y": 1200}
    assert selected(rules, **dict.fromkeys("abcd", "p"), **record) == ({"a", "c"}, [])


def test_a_language_pack_may_add_kinds_of_value():
    conditions = Conditions(kinds={"adjective": lambda text: text == "red"})
    test = conditions.test(IsA(Path.of("colour"), Name("adjective")), {"value"})
    roots = (Reading().record({"colour": each}).roots for each in ("red", "rose"))
    assert [test({"value": each}) for each in roots] == [True, False]


def test_a_named_set_stands_for_its_values():
    rules = 'values coast = {"Ayr", "* Bay"}\nselect a if x in coast\nselect b if y like coast'
    assert selected(rules, a="p", b="p", x="ayr", y="Alder Bay") == ({"a", "b"}, [])
    assert selected(rules, a="p", b="p", x="Alder Bay", y="York") == (set(), [])
