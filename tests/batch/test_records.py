"""`records in`, `items`, `lookup` and `group`, as every command sees them."""

import io
import json
from itertools import count, islice

import pytest

from igendsl.batch import generate_all, records_of, write_texts
from igendsl.domain import Domain
from igendsl.language.diagnostics import IgenError


def domain(rules, folder=None):
    return Domain(Domain.from_source(rules).program, folder=folder)


def records(rules, rows, folder=None):
    """Each record as `path=text` for its facts, or as its error's code."""
    made = domain(rules, folder)
    return [
        data.diagnostics[0].code
        if isinstance(data, IgenError)
        else " ".join(f"{f.data_path}={f.text}" for f in made.read(data).facts if f.text)
        for data, _ in records_of(made, rows)
    ]


def notes(rules, rows, folder=None):
    told = []
    list(records_of(domain(rules, folder), rows, report=told.append))
    return told


CUP = {"title": "Cup", "rounds": [{"name": "R1", "matches": [{"a": 1}, {"a": 2}]}, {"name": "R2"}]}


def test_records_are_the_items_of_a_list_and_know_their_place():
    assert records("records in rounds.matches", [CUP]) == ["a=1", "a=2"]
    rows = records_of(domain("records in rounds.matches"), [CUP])
    assert str(list(rows)[1].at) == "<records>:1#rounds[1].matches[2]"


def test_a_record_gets_what_is_around_it_only_if_a_rule_asks():
    rules = "records in rounds.matches\nselect document.title\nselect rounds.name"
    assert records(rules, [CUP])[0] == "a=1 document.title=Cup rounds.name=R1"


def test_a_row_without_the_list_is_a_record_itself_with_a_note():
    assert records("records in matches", [{"matchs": 1}]) == ["matchs=1"]
    assert "`matchs`" in notes("records in matches", [{"matchs": 1}])[0].hint


def test_columns_become_items_and_a_missing_one_is_named():
    rules, rows = "items sector from mining, Retail, farms", [{"Mining": 1, "retail": ""}]
    assert records(rules, rows) == ["Mining=1 sector.name=mining sector.value=1"]
    assert [note.message for note in notes(rules, rows)] == [
        "a row has no `farms`, so that is no `sector` of it"
    ]


def test_rows_are_grouped_by_value_in_order_of_first_appearance():
    rows = [{"t": "Ayr", "n": 1}, {"t": "Ely", "n": 1}, {"t": "AYR", "n": "1.0"}]
    assert records("group row by t, n", rows) == [
        "t=Ayr n=1 row.t=Ayr row.n=1 row.t=AYR row.n=1.0",
        "t=Ely n=1 row.t=Ely row.n=1",
    ]


def test_a_key_may_be_a_formula_and_may_have_several_values():
    rows = [{"a": "X", "b": "Y"}, {"a": "Y", "b": "Z"}]
    found = records("group game by team = list(a, b)", rows)
    assert [(each[:6], each.count("game.a")) for each in found] == [
        ("team=X", 1),
        ("team=Y", 2),
        ("team=Z", 1),
    ]


def test_groups_may_be_grouped():
    rules = "group day by y = year(d), m = month(d)\ngroup month by y"
    assert records(rules, [{"d": "2020-01-05"}])[0].endswith("month.day.d=2020-01-05")


def test_a_row_that_fits_no_group_fails_and_casts_doubt_on_the_groups():
    rules, rows = "group day by y = year(d)", [{"e": 1}, {"d": "soon"}, {"d": "2020-01-05"}]
    assert records(rules, rows) == ["y=2020 day.d=2020-01-05", "bad-key", "bad-key"]
    assert [note.code for note in notes(rules, rows)] == ["incomplete-group"]


@pytest.fixture
def clubs(tmp_path):
    (tmp_path / "project").mkdir()
    text = "code,name\nA,Ayr\nE,Ely\nE,Elgin\nH,Hull\nH,Hull\n"
    (tmp_path / "project" / "clubs.csv").write_text(text)
    return tmp_path / "project"


LOOKUP = 'lookup club in "clubs.csv" by code = team'


def test_a_missing_or_doubled_key_is_reported(clubs):
    rows = [{"team": code} for code in "aEHZ"]
    assert records(LOOKUP, rows, clubs) == [
        "team=a club.code=A club.name=Ayr",
        "lookup-doubled",
        "team=H club.code=H club.name=Hull",
        "team=Z",
    ]
    doubled, missing = notes(LOOKUP, rows, clubs)
    assert "lines 5, 6" in doubled.message
    assert ('"Z"' in missing.hint, "Z" in missing.message) == (True, False)


def test_statements_apply_in_the_order_written(clubs):
    rows = [{"team": "A"}, {"team": "A"}]
    (after,) = records(f"group game by team\n{LOOKUP}", rows, clubs)
    assert after.endswith("game.team=A club.code=A club.name=Ayr")
    (before,) = records(f"{LOOKUP}\ngroup game by town = club.name", rows, clubs)
    assert before.startswith("town=Ayr")


def test_a_file_beside_the_input_comes_first_and_a_change_is_seen(clubs, tmp_path):
    (tmp_path / "games.csv").write_text("team\nA\n")
    made = domain(f'{LOOKUP}\nselect club.name\nS -> $club.name(x) "."', clubs)
    for name in ("Alloa", "Arbroath"):
        (tmp_path / "clubs.csv").write_text(f"code,name\nA,{name}\n")
        ((data, _),) = records_of(made, tmp_path / "games.csv")
        assert made.read(data).facts[-1].text == name


def test_a_lookup_file_must_be_there_and_inside(clubs, tmp_path):
    (tmp_path / "other.csv").write_text("code\nA\n")
    (clubs / "link.csv").symlink_to(tmp_path / "other.csv")
    for rules, words in [
        (LOOKUP.replace("clubs", "link"), "outside the project"),
        (LOOKUP.replace("clubs", "club"), "did you mean `clubs.csv`"),
        (LOOKUP.replace("code", "cod"), "no column `cod`"),
    ]:
        with pytest.raises(IgenError, match=words):
            records(rules, [{"team": "A"}], clubs)


def test_all_but_groups_stream(clubs):
    made = domain(f"records in games\n{LOOKUP}\nitems side from team", clubs)
    endless = ({"games": [{"team": "A"}]} for _ in count())
    assert len(list(islice(records_of(made, endless), 5))) == 5


CHANGES = """
group day by year
let total = sum(day.n)
let gain = total - previous(total)
select year
select gain
S -> $year(x) ["gained" $gain(x)] "."
"""


def test_workers_give_the_same_bytes_and_shaping_twice_changes_nothing():
    made = domain(CHANGES)
    rows = [{"year": 2000 + n % 20, "n": n * n} for n in range(60)]
    outputs = [io.StringIO() for _ in range(3)]
    write_texts(made, rows, outputs[0], format="jsonl")
    write_texts(made, rows, outputs[1], format="jsonl", jobs=2)
    write_texts(made, records_of(made, rows), outputs[2], format="jsonl")
    assert len({each.getvalue() for each in outputs}) == 1
    assert json.loads(outputs[0].getvalue().splitlines()[1])["text"] == "2001 gained 123."


def test_a_bad_row_is_nobody_s_neighbour():
    made = domain(CHANGES.replace("group day by year", "").replace("day.n", "n"))
    rows = [{"year": 1, "n": 1}, "bad", {"year": 3, "n": 5}, {"year": 4, "n": 7}]
    assert [each.text for each in generate_all(made, rows)] == ["1.", "", "3.", "4 gained 2."]


def test_one_record_alone_is_a_table_of_one_row():
    made = domain('group day by year\nlet total = sum(day.n)\nselect total\nS -> $total(x) "."')
    assert made.generate({"year": 1, "n": 2}).text == "2."
    assert made.generate({"year": 1, "day": [{"n": 2}, {"n": 3}]}).text == "5."
    with pytest.raises(IgenError, match="2 records, not one"):
        domain("records in rounds.matches").read(CUP)
