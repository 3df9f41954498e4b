"""Scoring a domain, and comparing two."""

import json

import pytest
from sacrebleu.metrics import BLEU, CHRF

from igendsl.cli.main import main
from igendsl.domain import Domain
from igendsl.files import write_all
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import IgenError
from igendsl.learning import evaluation
from tests.support.matching import inn

PAIRS = [
    (
        {"name": f"Inn {n}", "rooms": n + 20},
        [f"Inn {n} has {n + 20} quiet rooms.", "It is an inn."][: 1 + n % 2],
        None,
    )
    for n in range(30)
]


def outputs(words):
    source = f'otherwise select\nVP(x) -> "has" $rooms(x) "{words}"'
    return evaluation.run(Domain.from_source(source), PAIRS)


def test_bleu_and_chrf_are_sacrebleus_over_all_references():
    written = outputs("rooms")
    texts = [each.text.text for each in written]
    streams = [[refs[0] for _, refs, _ in PAIRS], [[*refs, None][1] for _, refs, _ in PAIRS]]
    assert evaluation.score(written) == {
        "bleu": pytest.approx(BLEU(lowercase=True).corpus_score(texts, streams).score),
        "chrf": pytest.approx(CHRF().corpus_score(texts, streams).score),
        "facts_said": 100,
        "unlicensed": 0,
    }


def test_names_and_numbers_that_the_record_lacks_are_unlicensed():
    record = Reading().record({"name": "Ada", "born": "1901-03-07", "ISBN": "3800.0"})
    text = "Ada was born on 7 March 1901 in Alder. Her ISBN is 3,800, not 12."
    assert evaluation.unlicensed(record, text) == ["Alder", "12"]
    assert evaluation.score(outputs("rooms in Alder"))["unlicensed"] == 100


def test_a_better_version_has_an_interval_above_zero_and_an_equal_one_has_none():
    better, worse = outputs("quiet rooms"), outputs("rooms")
    change = evaluation.compare(better, worse)["bleu"]
    assert 0 < change.low <= change.difference + 1e-9 and change.difference <= change.high + 1e-9
    assert evaluation.compare(worse, worse)["bleu"] == (0, 0, 0)


def test_versions_must_be_run_on_the_same_pairs():
    with pytest.raises(IgenError, match="same pairs"):
        evaluation.compare(outputs("rooms"), outputs("rooms")[1:])


def test_cross_validation_never_learns_from_a_copy_of_a_scored_record(monkeypatch):
    pairs = [(record, [text], None) for record, text in map(inn, [*range(30)] * 2)]
    learn, left_out = evaluation.learn_domain, []

    def watched(rest, options):
        given = list(rest)
        left_out.extend({data["name"] for data, *_ in pairs} - {data["name"] for data, *_ in given})
        return learn(given, options=options)

    monkeypatch.setattr(evaluation, "learn_domain", watched)
    written = evaluation.cross_validate(pairs, folds=2)
    assert sorted(left_out) == sorted({data["name"] for data, *_ in pairs})
    assert all(data["name"] in o.text.text for (data, *_), o in zip(pairs, written, strict=True))


def test_more_folds_than_records_are_refused():
    with pytest.raises(IgenError, match="3 subjects cannot be cut into 5 folds"):
        evaluation.cross_validate(PAIRS[:3])


def test_one_bad_record_does_not_end_the_command(tmp_path, monkeypatch, capsys):
    good = json.dumps({"name": "Ada", "text": "The name is Ada."})
    rows = [good, "{oops", '{"name": "Bo"}', '{"@triples": 3, "text": "No."}', good]
    write_all({tmp_path / "rules/d.igen": "select name\n", tmp_path / "p.jsonl": "\n".join(rows)})
    monkeypatch.chdir(tmp_path)
    assert main(["eval", "p.jsonl", "--format", "json"]) == 0
    out, err = capsys.readouterr()
    assert [json.loads(out)[name] for name in ("records", "failed", "unread")] == [3, 1, 2]
    assert all(f"p.jsonl:{line}" in err for line in (2, 3, 4))
