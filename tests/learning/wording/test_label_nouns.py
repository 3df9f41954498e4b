"""What is learned where writers copy an attribute's name into their sentences."""

import pytest

from igendsl.learning import tuning
from tests.support.corpora import Learnt, flat


@pytest.fixture(autouse=True)
def many_texts(monkeypatch):
    """A small corpus would be learned as whole sentences."""
    monkeypatch.setattr(tuning, "MOST_FRAGMENTED", 0)


def test_the_noun_gets_the_article_that_writers_dropped():
    learnt = Learnt(flat(40, {"contracts": None}, "{name} has contract with {contracts}."))
    assert learnt.say({"name": "Ada", "contracts": "Orn"}) == "Ada has a contract with Orn."


def test_a_name_that_writers_cannot_agree_on_gives_one_noun():
    labels = ("nation state", "national state", "state")
    patterns = (f"{{name}}'s {each} is {{nation_state}}." for each in labels)
    learnt = Learnt(flat(60, {"nation_state": None}, *patterns))
    assert learnt.say({"name": "Ada", "nation_state": "Orn"}) == "Ada's state is Orn."


def test_a_name_that_they_agree_on_stays_whole():
    learnt = Learnt(flat(60, {"college_team": None}, "{name}'s college team is {college_team}."))
    assert learnt.say({"name": "Ada", "college_team": "Orn"}) == "Ada's college team is Orn."


def test_a_things_own_year_goes_in_brackets():
    fields = {"film_title": None, "film_year": [str(1900 + n) for n in range(30)]}
    said = "{name}'s film title is {film_title}"
    learnt = Learnt(flat(60, fields, *[said + " in {film_year}."] * 2, said + "."))
    record = {"name": "Ada", "film_title": "Orn", "film_year": "1950"}
    assert learnt.say(record) == "Ada's film title is Orn (1950)."


def test_a_verb_does_not_hide_the_contest_behind_a_year():
    games = [f"{1900 + 4 * n} Summer Olympics" for n in range(20)]
    learnt = Learnt(flat(40, {"olympics": games}, "{name} competed in {olympics}."))
    assert (
        learnt.say({"name": "Ada", "olympics": "1984"}) == "Ada competed at the Olympics in 1984."
    )
