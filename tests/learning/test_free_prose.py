"""Writers too varied for a script: their numbers are explained, and their words are never false."""

import random
import re
from functools import cache

import pytest

from igendsl.language.formatter import format_statements
from igendsl.language.parser import parse_strictly
from igendsl.learning import driver
from igendsl.learning.computed import learn_parallel_lists
from igendsl.learning.corpus import Source, is_varied
from igendsl.learning.learn import Options, learn_domain
from igendsl.learning.matching.aligning import read_all
from tests.learning import varied_writers as writers


@pytest.fixture(autouse=True)
def _no_script(monkeypatch):
    monkeypatch.setattr(driver, "learn_script", lambda *_: None)


def damaged(pairs):
    """A tenth of the texts get a wrong digit."""
    rng = random.Random(3)
    return [(r, re.sub(r"\d", "7", t, count=1) if rng.random() < 0.1 else t) for r, t in pairs]


@cache
def learned(writer):
    return learn_domain(damaged(writers.pairs(writer, 120)), options=Options(trial=False))


def texts(writer):
    domain = learned(writer).domain()
    for record, theirs in writers.pairs(writer, 30, seed=2):
        ours = domain.generate(record)
        assert not ours.unsaid
        yield record, ours.text, theirs


def numbers(text):
    return sorted(re.findall(r"\d+(?:[.,]\d+)*", text))


@pytest.mark.parametrize(
    "writer",
    [writers.earnings, writers.german_earnings, writers.exams, writers.dishes, writers.games],
)
def test_new_texts_have_just_the_numbers_that_the_writer_would_give(writer):
    for _, ours, theirs in texts(writer):
        assert numbers(ours) == numbers(theirs)


@pytest.mark.parametrize(
    ("writer", "holds", "yes", "no"),
    [
        (
            writers.earnings,
            lambda r: r["revenue"] > r["revenue_before"],
            "rose|climbed|grew|increase|gain|rise",
            "fell|drop|slid|decline|fall",
        ),
        (
            writers.german_earnings,
            lambda r: r["revenue"] > r["revenue_before"],
            "stieg|wuchs|kletterte|Plus|Zuwachs",
            "sank|fiel|schrumpfte|Minus|Rückgang",
        ),
        (writers.exams, lambda r: r["mark"] >= 50, "passed|through|cleared", "failed|flunked|not"),
        (
            writers.games,
            lambda r: r["home_points"] > r["away_points"],
            "beat|defeated|overcame|saw off",
            "lost|fell|bowed",
        ),
    ],
)
def test_opposite_words_keep_to_their_side(writer, holds, yes, no):
    for record, ours, _ in texts(writer):
        said = [bool(re.search(rf"\b(?:{words})", ours)) for words in (yes, no)]
        assert said == [holds(record), not holds(record)], ours


def test_a_negation_follows_its_flag():
    for record, ours, _ in texts(writers.dishes):
        assert record["allergen"] in ours
        assert bool(re.search(r"\b(no|free)\b", ours)) != record["present"]


def test_the_lets_and_formats_are_those_that_a_person_would_write():
    parts = learned(writers.earnings).parts
    source = format_statements([*parts["rules"], *parts["grammar"]])
    assert "= (revenue - revenue_before) / revenue_before * 100" in source
    assert "$revenue(x) | scaled(1000000) | round(1)" in source
    assert '$published(x) | date("EEEE d MMMM")' in source


def test_a_record_with_no_subject_is_given_none():
    assert "@x" not in format_statements(learned(writers.games).parts["grammar"])


def test_a_value_of_parallel_lists_stays_with_its_owner():
    for record, ours, _ in texts(writers.phones):
        assert "thing" not in ours
        for name, price, weight in zip(*record.values(), strict=True):
            own = " ".join(each for each in ours.split(". ") if name in each)
            assert numbers(own) == sorted([str(price), str(weight)])


def test_lists_whose_lengths_differ_are_not_zipped():
    rng = random.Random(1)
    pairs = [
        (record | {"prizes": ["Gold", "Tin", "Oak", "Jade"][: rng.randrange(1, 5)]}, text)
        for record, text in writers.pairs(writers.exams, 60)
    ]
    rules = learn_domain(pairs, options=Options(trial=False)).parts["rules"]
    assert "zipped" not in format_statements(rules)


def test_a_persons_let_is_used_and_not_learned_again():
    written = parse_strictly("let margin = abs(home_points - away_points)", "own.igen")
    found = learn_domain(writers.pairs(writers.games, 80), written, Options(trial=False))
    rules = format_statements(found.parts["rules"])
    assert "select margin" in rules
    assert "let " not in rules


def test_pairs_whose_numbers_are_all_computed_are_not_refused():
    rng = random.Random(1)
    rows = [{"a": rng.randrange(100, 400), "b": rng.randrange(500, 900)} for _ in range(40)]
    nouns = ["total", "sum", "bill"]
    pairs = [(row, f"The {rng.choice(nouns)} was {row['a'] + row['b']}.") for row in rows]
    domain = learn_domain(pairs, options=Options(trial=False)).domain()
    assert domain.generate({"a": 111, "b": 700}).text.endswith(" was 811.")


def test_a_persons_zipped_lists_are_selected_only_through_their_items():
    written = parse_strictly("let phone = zipped(name, price, weight)", "own.igen")
    found = learn_domain(writers.pairs(writers.phones, 60), written, Options(trial=False))
    rules = format_statements(found.parts["rules"])
    assert "select price if phone.price is missing" in rules
    assert "zipped" not in rules


@pytest.mark.parametrize("as_graph", [False, True])
def test_records_with_nothing_to_test_are_learned(as_graph):
    def record(a, b):
        return {"@triples": [[a, "partner", b]]} if as_graph else {"name": a, "partner": b}

    names = [(r["home"], r["away"]) for r, _ in writers.pairs(writers.games, 30)]
    pairs = [(record(a, b), f"{a} works with {b}.") for a, b in names]
    domain = learn_domain(pairs, options=Options(trial=False)).domain()
    assert domain.generate(record("Ada", "Bo")).text == "Ada works with Bo."


def test_a_word_that_a_parallel_list_repeats_is_said_of_each_owner():
    rng, pairs = random.Random(1), []
    for record, text in writers.pairs(writers.phones, 80):
        colours = rng.choices(["black", "white"], k=len(record["name"]))
        said = (f" {name} comes in {c}." for name, c in zip(record["name"], colours, strict=True))
        pairs.append((record | {"colour": colours}, text + "".join(said)))
    domain = learn_domain(pairs, options=Options(trial=False)).domain()
    text = domain.generate({"name": ["Ada", "Bo"], "colour": ["black", "black"]}).text
    assert text == "Ada comes in black. Bo comes in black."


def test_two_names_are_not_zipped_with_a_list_that_they_once_meet():
    records = [{"name": [f"Ada {c}", f"A. {c}"]} for c in "BCDEFGHIJK"]
    records[0]["pet"] = ["cat", "owl"]
    pairs = read_all([(each, ["A text."], None) for each in records], [])
    assert list(learn_parallel_lists(pairs, [])) == []


def test_a_corpus_is_varied_if_more_texts_than_slips_have_a_word_of_their_own():
    def corpus(every):
        words = (f"x{''.join(chr(97 + int(d)) for d in str(n))}" for n in range(100))
        return [
            Source({"name": name}, (f"{name} is open{f' {name}ly' * (n % every == 0)}.",), None, ())
            for n, name in enumerate(words)
        ]

    assert is_varied(corpus(2))
    assert not is_varied(corpus(10))
