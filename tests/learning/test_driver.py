"""The driver's trial, and what it detects of the language and of the records' spellings."""

import json
import random

import pytest

from igendsl.cli.main import main
from igendsl.language.formatter import format_statements
from igendsl.learning.corpus import sample
from igendsl.learning.detection import detect_language, detect_spellings
from igendsl.learning.learn import Options, learn_domain
from igendsl.learning.matching.aligning import read_all
from igendsl.learning.trial import held_out
from tests.learning import varied_writers as writers

ODD = "Nobody foresaw the flood."
NO_TRIAL = Options(trial=False)


def towns(count=40):
    games = (record for record, _ in writers.pairs(writers.games, count))
    rows = ({"name": each["home"], "people": each["crowd"]} for each in games)
    return [(row, "{name} is home to {people} people.".format(**row)) for row in rows]


def read(pairs):
    return read_all([(record, [text], None) for record, text in pairs], [])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command on some pairs, and gives its output, its report and the rule files."""
    monkeypatch.chdir(tmp_path)

    def run(command, pairs, *flags):
        lines = (json.dumps(record | {"text": text}) for record, text in pairs)
        (tmp_path / "pairs.jsonl").write_text("\n".join(lines))
        assert main([command, "pairs.jsonl", *flags]) == 0
        return *capsys.readouterr(), "".join(p.read_text() for p in tmp_path.glob("*/*.igen"))

    return run


def test_the_pairs_held_out_do_not_depend_on_their_order():
    one, other = (held_out(sample(each)[0]) for each in (towns(), towns()[::-1]))
    assert one == other
    assert 0 < len(one[1]) < len(one[0])


def test_a_regular_writer_is_reproduced_in_the_trial():
    trial = learn_domain(towns()).summary.trial
    assert trial.reproduced == trial.pairs > 0


def test_too_few_pairs_get_no_trial():
    assert learn_domain(towns(8)).summary.trial is None


def test_the_report_shows_the_trial_and_its_worst_differences(run):
    _, report, _ = run("learn", writers.pairs(writers.exams, 60), "-d", "d")
    assert "held-out pairs" in report
    assert "theirs:" in report
    assert "ours:" in report


def test_explain_says_why_a_sentence_gave_no_rule(run):
    pairs = towns()
    pairs[2] = (pairs[2][0], f"{pairs[2][1]} {ODD}")
    output, _, files = run("explain", pairs, "--learning", "--format", "jsonl")
    verdicts = [json.loads(line) for line in output.splitlines()]
    (odd,) = (each for each in verdicts if each["reason"] not in ("learned", "synonym"))
    assert (odd["sentence"], odd["at"]) == (ODD, "pairs.jsonl:3")
    assert not files


def test_the_language_is_that_of_the_texts():
    assert detect_language(read(writers.pairs(writers.german_earnings, 30))) == "de"
    assert detect_language(read(writers.pairs(writers.earnings, 30))) == "en"


def test_a_given_language_overrides_the_detected_one(run):
    assert "set language = nl" in run("learn", towns(), "-d", "d", "--language", "nl")[2]


@pytest.mark.parametrize("is_public", [False, True])
def test_a_rare_attribute_is_named_only_if_attributes_are_public(run, is_public):
    pairs = writers.pairs(writers.exams, 40)
    for at, tutor in enumerate(["Okonkwo", "Lindqvist"]):
        record, text = pairs[at]
        pairs[at] = (record | {"tutor": tutor}, f"{text} {record['name']} worked with {tutor}.")
    files = run("learn", pairs, "-d", "d", *["--public-attributes"] * is_public)[2]
    assert ("select tutor" in files) == is_public
    assert "Okonkwo" not in files


@pytest.mark.parametrize(("order", "spelling"), [("dmy", "{d}/{m}/2020"), ("mdy", "{m}/{d}/2020")])
def test_the_texts_tell_which_part_of_a_date_is_the_day(order, spelling):
    days = [(d, m, word) for d in (5, 7, 9) for m, word in ((2, "February"), (3, "March"))]
    pairs = [({"on": spelling.format(d=d, m=m)}, f"It opens on {d} {w}.") for d, m, w in days]
    assert format_statements(detect_spellings(read(pairs))).strip() == f"set dates = {order}"


@pytest.mark.parametrize(("mark", "expected"), [(",", "set decimal = comma"), (".", "")])
def test_decimal_commas_are_detected(mark, expected):
    rng = random.Random(1)
    values = [f"{rng.randrange(1, 90)}{mark}{rng.randrange(1, 9)}" for _ in range(10)]
    pairs = [({"depth": value}, f"It is {value} m deep.") for value in values]
    assert format_statements(detect_spellings(read(pairs))).strip() == expected


def test_a_script_that_drops_facts_gives_way_to_free_prose():
    domain = learn_domain(writers.pairs(writers.german_earnings, 120), options=NO_TRIAL).domain()
    for record, _ in writers.pairs(writers.german_earnings, 5, seed=2):
        text = domain.generate(record).text
        assert f"{record['staff']:,}".replace(",", ".") in text
        assert "Prozent" in text


def test_a_value_without_its_sign_is_never_left_to_the_fallback():
    domain = learn_domain(writers.pairs(writers.earnings, 40), options=NO_TRIAL).domain()
    for record, _ in writers.pairs(writers.earnings, 10, seed=2):
        assert "percent change" not in domain.generate(record).text
