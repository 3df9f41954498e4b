import json
import os
import re
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from igendsl.cli.main import main
from igendsl.language.diagnostics import IgenError
from igendsl.learning import corpus
from tests.support.corpora import TRAILS, Learnt, flat, trail_pairs

NEW = {
    "name": "Zebra Way",
    "region": "Quorn",
    "length_km": "77",
    "difficulty": "easy",
    "start": "Xanten",
    "highlights": ["a zoo", "a quay"],
    "dogs_allowed": "no",
    "opened": "2031",
    "id": "SECRET-1",
    "inspector": "Y. Secret",
}


@pytest.fixture(scope="module")
def trails():
    return Learnt(trail_pairs())


def test_new_names_are_carried_and_none_from_training(trails):
    text = trails.say(NEW)
    assert all(name in text for name in ("Zebra Way", "Quorn", "77", "Xanten", "a zoo", "2031"))
    inner = re.findall(r"(?<=\w )[A-Z]\w+|\d+", text)
    assert set(inner) <= set(re.findall(r"\w+", json.dumps(NEW)))
    assert "Dogs are not" in text


def test_what_no_text_mentions_is_never_said(trails):
    assert "secret" not in trails.say(NEW).lower()
    assert trails.learned.summary.omitted == ["id", "inspector"]


def test_no_rare_name_or_number_reaches_a_file(trails):
    held = Counter()
    for record, _ in trail_pairs():
        held.update(set(re.findall(r"[A-Z][a-z]{3,}|\d{2,}", json.dumps(list(record.values())))))
    lines = (line.partition("#")[0] for text in trails.files.values() for line in text.split("\n"))
    written = set(re.findall(r"\w+", " ".join(x for x in lines if not x.startswith("set "))))
    assert len(held) > 100
    assert not [word for word, count in held.items() if count < 3 and word in written]


def test_shuffled_pairs_give_the_same_bytes(trails):
    pairs = trail_pairs()
    Random(1).shuffle(pairs)
    assert Learnt(pairs).files == trails.files


def test_another_hash_seed_gives_the_same_bytes(tmp_path):
    contents = []
    for seed in "12":
        (folder := tmp_path / seed).mkdir()
        command = [sys.executable, "-m", "igendsl", "learn", TRAILS / "pairs.jsonl", "-d", "t"]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        contents.append({p.name: p.read_bytes() for p in folder.rglob("*") if p.is_file()})
    assert contents[0] == contents[1]
    assert "t.examples.igen" in contents[0]


def test_twenty_pairs_are_enough():
    text = Learnt(trail_pairs()[:20]).say(NEW)
    assert text.startswith("Zebra Way is an easy 77 km ")
    assert " at Xanten" in text


def test_texts_that_belong_to_other_records_are_refused():
    records, texts = zip(*flat(30, {"town": None}, "{name} stands in {town}."), strict=True)
    with pytest.raises(IgenError, match="the texts do not match the records"):
        Learnt(zip(records, texts[7:] + texts[:7], strict=True))


def test_two_pairs_are_too_few():
    with pytest.raises(IgenError, match="too few"):
        Learnt(trail_pairs()[:2])


def test_a_sample_of_a_large_corpus_keeps_the_rare_attributes(monkeypatch):
    monkeypatch.setattr(corpus, "MOST_TEXTS", 20)
    monkeypatch.setattr(corpus, "ENOUGH_TEXTS", 5)
    pairs = flat(200, {"town": None}, "x") + flat(3, {"motto": None}, "y")
    kept, given = corpus.sample(pairs)
    assert given == 203
    assert len(kept) <= 23
    assert sum("motto" in source.data for source in kept) == 3


def test_the_command_reports_what_it_did_and_a_dry_run_writes_nothing(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    command = ["learn", str(TRAILS / "pairs.jsonl"), "-d", "trails"]
    assert main([*command, "--dry-run"]) == 0
    assert "+++ b/grammars/trails.igen" in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == []
    assert main(command) == 0
    report = capsys.readouterr()
    assert report.out == ""
    assert "Learned from 60 pairs" in report.err
    assert "never said, as the texts leave them out: id, inspector" in report.err
    assert main(command) == 0
    assert "No file changed." in capsys.readouterr().err
