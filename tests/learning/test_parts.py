"""`learn --only`, and learning from matches, labels and sequences that a person supplies."""

import io
import json
import pkgutil
import shutil
from pathlib import Path

import pytest

import igendsl
from igendsl import packs
from igendsl.cli.main import main
from igendsl.learning.matching import align, report
from igendsl.learning.matching.corrections import from_json
from igendsl.learning.parts import PARTS
from tests.support.corpora import TRAILS, flat, trail_pairs

PAIRS = str(TRAILS / "pairs.jsonl")
LOCK = "grammars/d.lock"


def files():
    found = (path for path in Path().rglob("d.*") if "build" not in path.parts)
    return {path.as_posix(): path.read_text("utf-8") for path in found}


def jsonl(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return name


def learn(*words):
    return main(["learn", *words, "-d", "d"])


def people(**fields):
    return [
        {"name": f"P{n}", "born": 1900 + n, "pin": 70 + n, "prize": ["Gold", "Tin"], **fields}
        for n in range(20)
    ]


def towns():
    pairs = flat(24, {"town": None, "size": ["XL"]}, "{name} stands in {town} and is huge.")
    return jsonl("towns.jsonl", [record | {"text": text} for record, text in pairs])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def learned_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    igendsl.learn(PAIRS, "d", folder)
    return folder


@pytest.fixture
def whole(learned_folder, tmp_path):
    shutil.copytree(learned_folder, tmp_path, dirs_exist_ok=True)
    return files()


@pytest.mark.parametrize("part", ["selection", "schema", "wording"])
def test_a_part_learned_again_from_the_same_pairs_changes_nothing(whole, part):
    assert learn(PAIRS, "--only", part) == 0
    assert files() == whole


@pytest.mark.parametrize("part", PARTS)
def test_only_the_files_of_the_part_change_and_the_lock_still_knows_the_rest(whole, part):
    pattern = "{name} is at {start}, in {region}."
    records = [r for r, _ in trail_pairs() if {"start", "region"} <= r.keys()]
    few = [r | {"text": pattern.format(**r)} for r in records]
    assert learn(jsonl("few.jsonl", few), "--only", part) == 0
    changed = {path for path, text in files().items() if text != whole[path]} - {LOCK}
    own = {"selection": "rules/d.igen", "wording": "grammars/"}.get(part, "schemas/")
    assert changed and all(path.startswith(own) for path in changed)
    assert learn(PAIRS) == 0
    assert "[overruled]\n[end]" in files()[LOCK]


def test_learning_the_order_leaves_the_schema(whole):
    rows = [{"o": ["opened", "start", "region"]}] * 12
    assert learn(jsonl("o.jsonl", rows), "--sequences", "o", "--only", "order") == 0
    before, after = (each["schemas/d.igen"].split("\n") for each in (whole, files()))
    assert any(line.startswith("order $opened before $start") for line in after)
    assert all(line in after for line in before if not line.startswith("order"))


def test_a_line_deleted_from_another_part_stays_deleted(whole):
    grammar = Path("grammars/d.igen")
    line = next(each for each in grammar.read_text("utf-8").splitlines(True) if "->" in each)
    grammar.write_text(whole["grammars/d.igen"].replace(line, ""), "utf-8")
    assert learn(PAIRS, "--only", "selection") == 0
    assert files()[LOCK] == whole[LOCK]
    assert learn(PAIRS, "--only", "wording") == 0
    assert line not in grammar.read_text("utf-8")


def test_the_wording_follows_the_selection_that_is_there():
    Path("rules").mkdir()
    Path("rules/d.mine.igen").write_text("select name\nselect start\n")
    assert learn(PAIRS, "--only", "wording") == 0
    grammar = files()["grammars/d.igen"]
    assert "$start" in grammar and "$opened" not in grammar
    assert "schemas/d.igen" not in files()


@pytest.mark.parametrize("method", ["exact", "genetic", "baseline"])
def test_selection_is_learned_from_labels(method):
    rows = jsonl("l.jsonl", people(say=["name", "born"]))
    assert learn(rows, "--labels", "say", "--method", method) == 0
    assert set(files()) == {"rules/d.igen", LOCK}
    selected = igendsl.load().select(people()[0]).pool.owed()
    assert [fact.attribute for fact in selected] == ["name", "born"]


def test_labels_may_be_a_cell_of_text_in_records_given_from_python():
    igendsl.learn(people(say="name; prize=Gold"), "d", labels="say")
    selected = igendsl.load().select(people()[0]).pool.owed()
    assert [fact.text for fact in selected] == ["P0", "Gold"]


def test_an_ontology_lets_a_rule_test_a_supertype():
    kinds = {"son": "child", "daughter": "child", "ward": "child"}
    kinds |= {"aunt": "elder", "uncle": "elder", "gran": "elder"}
    subclass = "<http://www.w3.org/2000/01/rdf-schema#subClassOf>"
    Path("o.ttl").write_text("".join(f"<o:{k}> {subclass} <o:{v}> .\n" for k, v in kinds.items()))
    rows = [
        {"kin": {"@type": kind, "age": f"{n}{kind}"}, "say": ["kin.age"] * (above == "child")}
        for n in range(20)
        for kind, above in kinds.items()
    ]
    assert learn(jsonl("k.jsonl", rows), "--labels", "say", "--ontology", "o.ttl") == 0
    assert "is child" in files()["rules/d.igen"]


def test_a_schema_is_learned_from_sequences():
    rows = people(told=[["prize", "prize"], ["pin", "born"]])
    assert learn(jsonl("s.jsonl", rows), "--sequences", "told") == 0
    Path("rules").mkdir(exist_ok=True)
    Path("rules/d.igen").write_text("otherwise select\n")
    text = igendsl.load().generate(people()[0]).text
    assert text.index("Gold") < text.index("70") < text.index("1900")


def test_what_align_prints_reads_back_as_it_was():
    given = [(record, [text], None) for record, text in trail_pairs()]
    for text in align(given).texts:
        assert from_json(report.to_json(text), text.record, packs.load("en")) == text


@pytest.mark.parametrize("only", [["--only", "selection"], []])
def test_a_corrected_match_changes_what_is_learned(capsys, only):
    pairs = towns()
    main(["align", pairs, "--format", "jsonl"])
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for line in lines:
        kept = [m for m in line["matches"] if m["facts"] and m["facts"][0]["attribute"] == "name"]
        line["matches"] = [*kept, {"words": "huge", "facts": [{"attribute": "size"}]}]
    assert learn(pairs, "--matches", jsonl("m.jsonl", lines), *only) == 0
    selected = igendsl.load().select({"name": "A", "town": "B", "size": "XL"}).pool.owed()
    assert [fact.attribute for fact in selected] == ["name", "size"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"text": "Another text."}, "no pair has this text"),
        ({"at": "towns.jsonl:9"}, "no pair on line 9"),
        ({"matches": "none"}, "list of objects"),
        ({"matches": [{"words": "tiny"}]}, "the text has no `tiny`"),
        ({"matches": [{"words": "huge"}]}, "neither `facts` nor"),
        ({"matches": [{"start": 0, "end": 999}]}, "no stretch"),
        ({"matches": [{"start": 0, "end": 3, "words": "huge"}]}, "not `huge`"),
        ({"matches": [{"words": "huge", "facts": [{"attribute": "sise"}]}]}, "mean `size`"),
        ({"matches": [{"words": "huge", "entity": "record"}] * 2}, "overlaps"),
        ({"matches": [{"words": "huge", "entity": "record"}], "sentences": [[0, 4]]}, "inside"),
    ],
)
def test_a_faulty_match_is_refused_with_its_line(line, message):
    text = json.loads(Path(towns()).read_text().splitlines()[0])["text"]
    matches = jsonl("m.jsonl", [{"text": text, "matches": []} | line])
    with pytest.raises(igendsl.IgenError, match=f"m.jsonl:1.*{message}"):
        igendsl.learn("towns.jsonl", "d", only="order", matches=matches)
    assert files() == {}


@pytest.mark.parametrize(
    ("fields", "asked", "message"),
    [
        ({"say": ["born"]}, {"labels": "says"}, "did you mean `say`"),
        ({"say": ["bron"]}, {"labels": "say"}, "did you mean `born`"),
        ({"say": [{"a": 1}]}, {"labels": "say"}, "not a list of paths"),
        ({"say": []}, {"sequences": "say"}, "no record lists anything"),
        ({"say": ["born"]}, {"labels": "say", "only": "wording"}, "cannot teach the wording"),
        ({}, {"only": "words"}, "no part `words`"),
    ],
)
def test_faulty_labels_and_sequences_are_refused(fields, asked, message):
    with pytest.raises(igendsl.IgenError, match=message):
        igendsl.learn(people(**fields), "d", **asked)


def test_a_treebank_may_come_on_standard_input(monkeypatch):
    treebank = TRAILS.parent / "succession" / "treebank.jsonl"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(treebank.read_bytes())))
    assert learn("-") == 0
    assert not igendsl.learn(treebank, "d").merge.changed


def test_every_exported_name_resolves_and_hides_no_submodule():
    assert all(callable(getattr(igendsl, name)) for name in igendsl.__all__)
    assert {each.name for each in pkgutil.iter_modules(igendsl.__path__)}.isdisjoint(
        igendsl.__all__
    )
