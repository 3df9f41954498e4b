import datetime
import enum
from dataclasses import dataclass
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.knowledge import records
from igendsl.knowledge.notes import Notebook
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


def texts(data, reading=None):
    return [text for _, text in facts(data, reading)]


def test_repeated_words_count_once_with_a_note_unless_the_domain_keeps_them():
    with Notebook() as book:
        assert texts({"form": ["W", "L", "W"]}) == ["W", "L"]
    assert [note.code for note in book.notes] == ["repeat-merged"]
    assert texts({"form": ["W", "L", "W"]}, Reading(settings=Settings(repeats="keep"))) == [*"WLW"]


def test_repeated_figures_and_objects_stay():
    assert texts({"ft": [3, 3], "sets": ["6-4", "6-4"]}) == ["3", "3", "6-4", "6-4"]
    assert texts({"score": "1-1"}, Reading([Split("score", ("-",))])) == ["1", "1"]
    line = {"item": "tea"}
    assert texts({"line": [line, {"item": "tea"}, line]}) == ["tea"] * 3


def test_a_statement_made_twice_is_one_fact():
    assert texts({"@triples": [["Ada", "age", 3], ["Ada", "age", 3]]}) == ["3"]
    bo = {"@id": "bo", "ft": [1, 1]}
    assert texts({"friend": [bo, bo], "boss": dict(bo)}) == ["1", "1"]


def test_the_places_of_empty_entries_are_kept():
    record = Reading().record({"ft": [None, 3, "", {}, 4], "ht": [0, 0]})
    assert record.roots[0].gaps == record.without(()).roots[0].gaps == {"ft": [1, 3, 4]}


def test_a_list_may_hold_its_owner_twice():
    ada = {"name": "Ada"}
    ada["friend"] = [ada, ada]
    assert texts(ada) == ["Ada"]


@pytest.mark.parametrize("wrap", [dict, lambda data: {"inner": data}])
def test_python_values_are_typed(wrap):
    data = {"a": 1.234, "b": "1.234", "c": False, "d": datetime.timedelta(hours=35, minutes=18)}
    found = [(f.text, f.value) for f in Reading().record(wrap(data)).facts if f.text]
    assert found == [
        ("1.234", Decimal("1.234")),
        ("1.234", None),
        ("false", False),
        ("35:18:00", data["d"]),
    ]


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (100.1 - 100, "0.1"),
        (1.1 * 5.5, "6.05"),
        (1234567.1 + 0.1, "1234567.2"),
        (-0.10000000149011612, "-0.1"),
        (2.9999999999999996, "3"),
        (1e-05, "0.00001"),
        (1 / 3, "0.3333333333333333"),
        (47.60620950000123, "47.60620950000123"),
        (1000000000000000.5, "1000000000000000.5"),
        (2.5, "2.5"),
    ],
)
def test_float_noise_is_dropped_and_nothing_else(number, text):
    assert texts({"x": number}) == [text]


def test_an_id_is_neither_a_title_nor_a_text():
    record = Reading().record({"@id": "u-1", "boss": {"@id": "u-2", "age": 3}})
    assert [frame.title for frame in record.frames] == ["record", "boss"]
    assert [fact.text for fact in record.facts] == ["", "3"]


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


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Al (twin, born 2005), Bo", ["Al (twin, born 2005)", "Bo"]),
        ("Al (a (b, c), d), Bo (e, f)", ["Al (a (b, c), d)", "Bo (e, f)"]),
        ("Al (twin, Bo, Cy", ["Al (twin", "Bo", "Cy"]),
    ],
)
def test_split_leaves_whole_what_stands_in_brackets(text, pieces):
    reading = Reading([Split("children", (", ",))])
    assert [value for _, value in facts({"children": text}, reading)] == pieces
