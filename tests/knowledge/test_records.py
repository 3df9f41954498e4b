import datetime
import enum
from dataclasses import dataclass
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.knowledge import records
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.settings import Settings
from igendsl.language.syntax import Split


def facts(data, reading=None, root=None):
    record = (reading or Reading()).record(data, root)
    return [(fact.data_path, fact.text) for fact in record.facts if not fact.is_structure]


def refusal(data, root=None):
    with pytest.raises(IgenError) as caught:
        Reading().record(data, root, Position("in.json", 4))
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic.at == Position("in.json", 4)
    return diagnostic


def test_zero_and_false_are_values():
    assert facts({"n": 0, "open": False}) == [("n", "0"), ("open", "false")]


def test_only_the_spaces_around_a_value_are_dropped():
    assert facts({"a": " x  y\n"}) == facts({"a": [" x  y", "x  y "]}) == [("a", "x  y")]


@pytest.mark.parametrize("empty", [None, "", "  ", [], [None, ""], {}, {"a": {"b": None}}])
def test_an_empty_value_leaves_nothing_behind(empty):
    record = Reading().record({"gap": empty, "name": "Ada"})
    assert [(fact.index, fact.text) for fact in record.facts] == [(0, "Ada")]
    assert [list(frame.facts) for frame in record.frames] == [["name"]]


def test_a_repeated_item_is_one_fact():
    data = {"tag": ["a", "b", "a"], "prize": [{"year": "1"}, {"year": "1"}, {"year": "2"}]}
    assert facts(data) == [("tag", "a"), ("tag", "b"), ("prize.year", "1"), ("prize.year", "2")]


def test_objects_with_one_id_are_one_frame():
    data = {
        "@id": "a",
        "friend": {"@id": "b", "friend": {"@id": "a"}},
        "boss": {"@id": "b", "n": 1},
    }
    ada, bo = Reading().record(data).frames
    assert ada.facts["boss"][0].target is bo
    assert bo.facts["friend"][0].target is ada
    assert bo.facts["n"][0].text == "1"


def test_a_dict_may_hold_itself():
    ada = {"name": "Ada"}
    ada["friend"] = {"name": "Bo", "friend": ada}
    assert facts(ada) == [("name", "Ada"), ("friend.name", "Bo")]


def test_the_type_attribute_is_stored_as_type():
    reading = Reading(settings=Settings(type_attribute="KIND"))
    record = reading.record({"kind": "actor", "@type": ["person", "actor"]})
    assert record.roots[0].types == ("actor", "person")
    assert [fact.attribute for fact in record.facts] == ["@type", "@type"]


def test_a_value_that_is_also_a_subject_is_that_entity():
    rows = [["Ada", "home", "Leeds"], ["Leeds", "size", 3], ["Ada", "alias", "Ada"]]
    record = Reading().record({"@triples": rows, "note": "x"})
    ada, leeds = record.roots
    assert (leeds.id, leeds.label) == ("Leeds", "Leeds")
    assert [(f.subject, f.text, f.target) for f in record.facts] == [
        (ada, "Leeds", leeds),
        (leeds, "3", None),
        (ada, "Ada", None),
        (ada, "x", None),
    ]
    assert [f.label for f in Reading().record({"@triples": rows}, "Leeds").roots] == ["Leeds"]


GRAPH = [
    {"@id": "http://a.org/kb#town", "n": "1"},
    {"@id": "ada", "home": {"@id": "http://a.org/kb#town"}},
]


def test_a_graph_is_about_the_entity_that_nothing_links_to():
    assert facts({"@graph": GRAPH}) == [("home.n", "1")]


def test_a_root_is_named_by_id_or_local_name():
    for root in ("town", "http://a.org/kb#town"):
        assert Reading().record({"@graph": GRAPH}, root).roots[0].id == "http://a.org/kb#town"
    assert refusal({"@graph": GRAPH}, "twon").hint == "did you mean `town`?"


def test_a_graph_with_two_possible_roots_asks_for_one():
    diagnostic = refusal({"@graph": [*GRAPH, {"@id": "bo", "n": ["2", "3"]}]})
    assert diagnostic.hint == "name one with --root, such as bo, town, ada"


def test_quotes_are_dropped_only_when_the_domain_says_so():
    data = {"a": '"Ada"', "b": '""', "c": '5"'}
    assert facts(data)[0] == ("a", '"Ada"')
    assert facts(data, Reading(settings=Settings(quoted_strings=True))) == [
        ("a", "Ada"),
        ("c", '5"'),
    ]


def test_split_makes_lists():
    reading = Reading([Split("children", (";", " and "))])
    found = facts({"Children": "Al; Bo and Cy;", "pets": "a; b"}, reading)
    assert [text for _, text in found] == ["Al", "Bo", "Cy", "a; b"]


def test_python_values_are_spelled_plainly():
    class Colour(enum.Enum):
        RED = "red"

    @dataclass
    class Car:
        colour: Colour
        price: Decimal
        sold: datetime.datetime
        extras: frozenset

    car = Car(Colour.RED, Decimal("9.50"), datetime.datetime(2020, 3, 4), frozenset("ba"))
    assert [text for _, text in facts(car)] == ["red", "9.50", "2020-03-04", "a", "b"]


def test_gaps_in_a_data_frame_row_are_missing():
    pandas = pytest.importorskip("pandas")
    row = pandas.Series({"a": float("nan"), "b": pandas.NA, "c": pandas.NaT, "year": 1990.0})
    assert facts(row) == [("year", "1990")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (["Ada"], "not a list"),
        ({"a": b"\x00"}, "type bytes"),
        ({"@id": ["a"]}, "single value"),
        ({"@triples": [["a", "b"]]}, "row 1 of `@triples`"),
        ({"@triples": "a b c"}, "must hold a list"),
        ({"@graph": ["a"]}, "item 1"),
        ({"a": {"@triples": []}}, "only at the top"),
    ],
)
def test_a_malformed_record_is_refused(data, words):
    assert words in refusal(data).message


def test_nesting_and_size_are_limited(monkeypatch):
    loop = []
    loop.append(loop)
    assert refusal({"a": loop}).code == "too-deep"
    monkeypatch.setattr(records, "MAX_FACTS", 50)
    wide = ["x"]
    for _ in range(40):
        wide = [wide, wide]
    assert refusal({"a": wide}).code == "too-many-facts"
    assert refusal({f"a{n}": "x" for n in range(51)}).code == "too-many-facts"


@settings(derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(["a", "A", "b c", "@type"]), st.none() | st.text(" xy")))
def test_the_shortcut_for_flat_records_changes_nothing(data):
    class NotPlain(dict):
        pass

    assert facts(data) == facts(NotPlain(data))
