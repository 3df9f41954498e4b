import pytest

from igendsl.domain import Domain
from igendsl.knowledge.ontology import Ontology
from igendsl.language.diagnostics import IgenError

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
