"""Phrases from inside sentences that no other text shares."""

from random import Random

import pytest

from igendsl.learning import driver
from tests.support.corpora import Learnt, names

OPENINGS = (
    "Take a coat to {name}",
    "A dull day lies ahead for {name}",
    "Spirits may flag across {name}",
    "{name} can hope for better",
    "Little will stir in {name}",
)


@pytest.fixture(autouse=True)
def _no_script(monkeypatch):
    monkeypatch.setattr(driver, "learn_script", lambda *_: None)


def pairs(make, count=60):
    chance, new = Random(0), names()
    return [make(chance, next(new), n) for n in range(count)]


def forecast(chance, name, n, field="name"):
    high, low = chance.randrange(10, 30), chance.randrange(1, 9)
    text = f"{OPENINGS[n % 5]}, with a high of {high}°C and a low of {low}°C.".format(name=name)
    return {field: name, "high": high, "low": low}, text


def test_what_follows_with_is_learned_from_sentences_that_are_not():
    text = Learnt(pairs(forecast)).say({"name": "Orn", "high": 21, "low": 4})
    assert text == "Orn has a high of 21°C and a low of 4°C."


def test_the_one_name_in_every_text_is_the_subject_though_it_opens_few():
    learnt = Learnt(pairs(lambda *given: forecast(*given, "town")))
    assert "name x: x.town" in learnt.grammar


def result(chance, name, n):
    sales, staff = chance.randrange(100, 900), chance.randrange(10, 90)
    text = (
        f"{name}'s sales rose to £{sales}. The firm employs {staff} people.",
        f"{name} cheered its backers as sales rose to £{sales}. It employs {staff} people.",
        f"{name} employs {staff} people. Sales at {name} rose to £{sales}, to no one's surprise.",
    )[n % 3]
    return {"name": name, "sales": sales, "staff": staff}, text


def test_a_clause_is_learned_once_whoever_owns_its_subject():
    learnt = Learnt(pairs(result))
    assert 'WHOSE(x) -> "sales rose to £" $sales(x)' in learnt.grammar
    assert "cheered" not in learnt.grammar


def test_a_noun_of_which_writers_say_what_they_say_of_the_name_stands_for_it():
    assert 'short name x: "the firm"' in Learnt(pairs(result)).grammar


def test_a_distance_keeps_the_place_that_it_is_measured_from():
    towns = names(1)

    def site(chance, name, n):
        miles, town, beds = chance.randrange(2, 9), next(towns), chance.randrange(10, 90)
        text = (
            f"{name} is {miles} miles from {town}. It has {beds} beds.",
            f"{name} has {beds} beds, {miles} miles from {town}.",
        )[n % 2]
        return {"name": name, "miles": miles, "town": town, "beds": beds}, text

    text = Learnt(pairs(site)).say({"name": "Orn", "miles": 3, "town": "Ash", "beds": 40})
    assert "3 miles from Ash" in text


def test_a_range_of_days_is_printed_in_whole_dates():
    def closure(chance, name, n):
        first, last = chance.randrange(1, 12), chance.randrange(13, 28)
        record = {"name": name, "start": f"2031-05-{first:02}", "end": f"2031-05-{last}"}
        return record, f"{name} will be closed from {first} to {last} May 2031."

    text = Learnt(pairs(closure)).say({"name": "Orn", "start": "2031-05-30", "end": "2031-06-02"})
    assert text == "Orn will be closed from 30 May 2031 to 2 June 2031."


def test_the_fallback_prints_the_sign_that_a_wording_drops():
    def trade(chance, name, n):
        profit = chance.randrange(11, 900) * (-1) ** n
        return {
            "name": name,
            "profit": profit,
        }, f"{name} {'made' if profit > 0 else 'lost'} £{abs(profit)}."

    learnt = Learnt(pairs(trade))
    assert learnt.say({"name": "Orn", "profit": -40}) == "Orn lost £40."
    assert "| abs" in learnt.grammar
    assert "as abs" not in learnt.grammar
    assert "fallback" not in learnt.grammar


@pytest.mark.parametrize("comma", ["", ","])
def test_lists_have_the_writers_comma_before_and(comma):
    def shop(chance, name, n):
        goods = chance.sample(["tea", "jam", "soap", "rope", "salt", "ink"], 4)
        return {
            "name": name,
            "goods": goods,
        }, f"{name} sells {', '.join(goods[:3])}{comma} and {goods[3]}."

    text = Learnt(pairs(shop)).say({"name": "Orn", "goods": ["tea", "jam", "ink"]})
    assert text == f"Orn sells tea, jam{comma} and ink."


def test_an_earlier_figure_is_never_taken_for_the_present_one():
    def year(chance, name, n):
        now, before = chance.randrange(100, 500), chance.randrange(500, 900)
        text = f"{name} took £{now} in sales. That compares with sales of £{before}, last spring."
        return {"name": name, "sales": now, "previous_sales": before}, text

    assert '"sales of £" $previous_sales' not in Learnt(pairs(year)).grammar
