"""Facts share a wording only where that adds nothing, and slips make no wording."""

from random import Random

from igendsl.learning import tuning
from tests.support.corpora import Learnt, flat, names


def test_a_year_of_release_is_not_given_to_the_verb_of_the_maker():
    apart = "{name} was made by {maker}. It was released in {year}."
    patterns = [apart] * 24 + ["{name} was made by {maker} in {year}."]
    years = [str(year) for year in range(1950, 2020)]
    learnt = Learnt(flat(200, {"maker": None, "year": years}, *patterns))
    assert '$maker(x) "in"' not in learnt.grammar
    assert "released in 1999" in learnt.say({"name": "Orn", "maker": "Fell", "year": "1999"})


def test_a_year_does_not_hang_on_a_quoted_title(monkeypatch):
    monkeypatch.setattr(tuning, "MOST_FRAGMENTED", 0)
    years = [str(year) for year in range(1950, 2020)]
    said = """{name}'s essay title was "{essay_title}" in {essay_year}."""
    learnt = Learnt(flat(60, {"essay_title": None, "essay_year": years}, said))
    assert "$essay_year" not in learnt.grammar


def test_the_place_and_year_of_one_event_share_its_verb():
    patterns = (
        "{name} was built in {town} in {year}.",
        "{name} was built in {town}. It was built in {year}.",
    )
    years = [str(year) for year in range(1950, 2020)]
    learnt = Learnt(flat(60, {"town": None, "year": years}, *patterns))
    record = {"name": "Gull", "town": "Orn", "year": "1999"}
    assert learnt.say(record) == "Gull was built in Orn in 1999."


def test_a_word_that_most_writers_do_without_is_left_out():
    patterns = ["{name} was awarded {prize}."] * 2 + ["{name} was awarded with {prize}."]
    assert "awarded with" not in Learnt(flat(60, {"prize": None}, *patterns)).grammar


def test_a_noun_keeps_the_article_that_hasty_writers_drop():
    patterns = "{name} has a cargo of {cargo}.", "{name} has cargo of {cargo}."
    assert "has cargo" not in Learnt(flat(60, {"cargo": None}, *patterns)).grammar


def houses(count=90):
    chance, new = Random(2), names()
    for _ in range(count):
        name, rooms, floors = next(new), chance.randint(1, 9), chance.randint(11, 40)
        text = f"{name} has {rooms} room{'s' * (rooms > 1)} and {floors} windows."
        yield {"name": name, "rooms": rooms, "windows": floors}, text


def test_each_item_of_what_a_subject_has_is_said_alone_and_agrees_with_its_count():
    learnt = Learnt(list(houses()))
    assert learnt.say({"name": "Fell", "rooms": 1}) == "Fell has 1 room."
    assert learnt.say({"name": "Fell", "rooms": 4}) == "Fell has 4 rooms."
    assert learnt.say({"name": "Fell", "windows": 12}) == "Fell has 12 windows."


def test_a_compound_before_a_noun_gets_the_hyphen_that_some_writers_give_it():
    patterns = ["{name} is a {price} priced inn."] * 3 + ["{name} is a {price}-priced inn."]
    learnt = Learnt(flat(80, {"price": ["high", "low", "medium"]}, *patterns))
    assert learnt.say({"name": "Ram", "price": "high"}) == "Ram is a high-priced inn."


def test_items_that_share_their_noun_are_not_parted():
    sides = {"north": ["yes", "no"], "south": ["yes", "yes", "no"]}
    texts = {
        ("yes", "yes"): "has a north and south entrance",
        ("yes", "no"): "has a north entrance",
        ("no", "yes"): "has a south entrance",
        ("no", "no"): "is closed",
    }
    records = [record for record, _ in flat(120, sides, "")]
    learnt = Learnt([(r, f"{r['name']} {texts[r['north'], r['south']]}.") for r in records])
    assert '"a north and south entrance"' in learnt.grammar and '"a north"' not in learnt.grammar
