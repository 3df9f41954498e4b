"""A choice whose condition is not found is left unsaid and reported, and is no paraphrase."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from tests.learning.script import inscrutable
from tests.learning.script.inscrutable import INSCRUTABLE
from tests.learning.script.invented import day, name
from tests.learning.script.paraphrasers import filled, when
from tests.learning.script.uneven import uneven_pairs, verdicts
from tests.learning.script.writers import learned_from, misses, written


@pytest.mark.parametrize(("by_passage", "seed"), [(True, 2), (False, 3)])
@pytest.mark.parametrize("writer", INSCRUTABLE, ids=lambda writer: writer.__name__)
def test_no_text_is_wrong_and_the_plain_sentence_stays(writer, by_passage, seed):
    domain = learned_from(uneven_pairs(writer, 120, by_passage, seed)).domain("d")
    assert [
        each for each in verdicts(domain, writer, 60) if each[0] == "wrong" or not each[1]
    ] == []


def test_the_sentences_that_were_given_up_are_reported():
    summary = learned_from(uneven_pairs(inscrutable.refund, 120, True)).summary
    given_up = [each.sentence for each in summary.unexplained if each.reason == "rivalled"]
    assert len(given_up) > 100
    assert not any("order" in each.lower() for each in given_up)


def test_a_writer_whose_only_sentence_is_in_doubt_is_not_learned_as_free_prose():
    def permit(rng):
        who = name(rng)
        return {"name": who}, f"{who} is {rng.choice(['', 'not '])}allowed in."

    assert not learned_from(written(permit, 120)).domain("d").generate({"name": "Bo"}).text


def test_only_the_branch_in_doubt_is_given_up():
    def ticket(rng):
        who, fare, is_free = name(rng), rng.randint(5, 90), rng.random() < 0.4
        told = "rides free" if is_free else rng.choice([f"owes ${fare}", "has paid"])
        return {"name": who, "fare": fare, "free": is_free}, f"{who} {told}."

    domain = learned_from(written(ticket, 120)).domain("d")
    assert domain.generate({"name": "Bo", "fare": 9, "free": True}).text == "Bo rides free."
    assert not domain.generate({"name": "Bo", "fare": 9, "free": False}).text


def test_a_free_choice_of_verb_is_still_a_paraphrase():
    def sale(rng):
        who, count = name(rng), rng.randint(2, 90)
        text = f"{who} {rng.choice(['sold', 'shifted'])} {count} cars. Well done."
        return {"name": who, "cars": count}, text

    text = learned_from(written(sale, 120)).domain("d").generate({"name": "Bo", "cars": 7}).text
    assert text in ("Bo sold 7 cars. Well done.", "Bo shifted 7 cars. Well done.")


def river(rng):
    """No level lies between 130 and 141."""
    site, level = name(rng), rng.choice([rng.randint(100, 130), rng.randint(141, 170)])
    told = "{s} is {w} at {v}.|At {v}, {s} runs {w}.|A {w} {v} was read at {s}."
    return {"site": site, "level": level}, [
        filled(told, s=site, v=level, w="high" if level >= 135 else "low")
    ]


def test_among_uneven_texts_the_gap_around_a_threshold_is_unsaid():
    domain = learned_from(uneven_pairs(river, 120, True)).domain("d")
    low, between, high = (domain.generate({"site": "Ayr", "level": n}) for n in (125, 137, 145))
    assert ("low" in low.text, between.text, "high" in high.text) == (True, "", True)
    assert between.unsaid


def test_a_text_with_another_reason_for_a_warning_does_not_place_its_threshold():
    def crane(rng):
        site, is_icy = name(rng), rng.random() < 0.3
        wind = rng.choice([n for n in range(20, 46) if is_icy or n not in (32, 33)])
        text = f"{site} is open.{' Lower the crane.' * (is_icy or wind >= 34)}"
        return {"site": site, "wind": wind, "icy": is_icy}, text

    domain = learned_from(written(crane, 120)).domain("d")
    assert domain.generate({"site": "Ayr", "wind": 33, "icy": False}).text == "Ayr is open."
    assert misses(domain, written(crane, 60, seed=2)) == []


def innings(rng):
    """A rare case with a sentence of its own, which is also a zero of the sentence before."""
    who, runs = name(rng), rng.choice([0, *rng.sample(range(2, 99), 8)])
    return {"name": who, "runs": runs}, [
        filled("{w} made {r}.|{r} came from {w}.|The score for {w} was {r}.", w=who, r=runs),
        when(not runs, " That is a duck.| Better luck next time.| Nothing to cheer."),
    ]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_rare_sentence_is_learned_from_its_three_wordings_together(seed):
    domain = learned_from(uneven_pairs(innings, 120, True, seed)).domain("d")
    assert {verdict for verdict, *_ in verdicts(domain, innings, 60)} == {"whole"}


def loan(rng):
    """One wording gives a date, and the others the days until then."""
    who, today, gap = name(rng), day(rng), rng.randint(2, 20)
    due = today + timedelta(gap)
    return {"name": who, "today": str(today), "due": str(due)}, [
        filled("Hello, {w}.|Dear {w}.|Good day, {w}.", w=who),
        filled(
            " It is due in {n} days.| It is due on {d}.| You have {n} days left.",
            n=gap,
            d=f"{due:%B} {due.day}",
        ),
    ]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_number_and_the_value_that_it_comes_from_are_one_fact(seed):
    domain = learned_from(uneven_pairs(loan, 120, False, seed)).domain("d")
    assert {verdict for verdict, *_ in verdicts(domain, loan, 40)} == {"whole"}


def test_a_number_that_equals_a_field_by_chance_is_no_other_fact():
    def reminder(rng):
        today, gap, desk = day(rng), rng.randint(2, 9), rng.randint(2, 9)
        due = today + timedelta(gap)
        dates = "Return it on {d}.|Bring it back on {d}.|You have {n} days left."
        return {"name": name(rng), "today": str(today), "due": str(due), "desk": desk}, [
            filled(dates, n=gap, d=f"{due:%B} {due.day}"),
            filled(" Ask at desk {k}.| Desk {k} can help.| See desk {k}.", k=desk),
        ]

    domain = learned_from(uneven_pairs(reminder, 120, True, seed=3)).domain("d")
    assert {verdict for verdict, *_ in verdicts(domain, reminder, 40)} == {"whole"}


@pytest.mark.parametrize("some", [slice(60), slice(20, 100)])
def test_listings_in_many_styles_are_learned_as_prose_and_not_given_up(some):
    """The listings are model-written."""
    lines = Path(__file__).with_name("used_cars.jsonl").read_text(encoding="utf-8").splitlines()
    pairs = [(row, row.pop("text")) for row in map(json.loads, lines)]
    car = pairs[0][0] | {"make": "Orn", "model": "Gull", "mileage": 41234, "price": 7150}
    text = learned_from(pairs[some]).domain("d").generate(car).text
    assert [each for each in ("Orn Gull", "41,234", "£7,150") if each not in text] == []


def boarding(rng):
    """One wording for a change of gate does not name the old one."""
    who, planned = name(rng), rng.randint(1, 40)
    gate = rng.choice([planned, rng.randint(1, 40)])
    told = (
        " Go to gate {g}.| Gate {g} is open.| We board at gate {g} as planned."
        if gate == planned
        else " Go to gate {g}, not {p}.| Gate {g} replaces gate {p}.| We have moved to gate {g}."
    )
    return {"name": who, "planned": planned, "gate": gate}, [
        filled("Hello, {w}.|Dear {w}.|Good day, {w}.", w=who),
        filled(told, g=gate, p=planned),
    ]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_paraphrase_may_leave_out_the_value_that_it_was_chosen_by(seed):
    domain = learned_from(uneven_pairs(boarding, 120, True, seed)).domain("d")
    assert {verdict for verdict, *_ in verdicts(domain, boarding, 40)} == {"whole"}


def test_the_name_of_one_item_is_another_fact_than_the_name_of_another():
    domain = learned_from(uneven_pairs(inscrutable.champion, 120, True)).domain("d")
    assert {verdict for verdict, *_ in verdicts(domain, inscrutable.champion, 40)} == {"short"}
