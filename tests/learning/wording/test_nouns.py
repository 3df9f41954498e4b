"""What a subject is said to be, and the words that stand for values."""

from random import Random

import pytest

from tests.support.corpora import Learnt, names

KINDS, FOODS = ["pub", "cafe", "inn"], ["Italian", "French", "Chinese"]


def inns(count=150):
    chance, new = Random(0), names()
    for _ in range(count):
        name, kind, food = next(new), chance.choice(KINDS), chance.choice(FOODS)
        rating, pets = chance.choice(["high", "low"]), chance.choice(["yes", "no"])
        record = {"name": name, "kind": kind, "food": food, "rating": rating, "pets": pets}
        if chance.random() < 0.25:
            del record["kind"]
            kind = "restaurant"
        if rating == "low" and chance.random() < 0.15:
            rating = "one star"
        sentences = [
            chance.choice(
                [f"{name} is a {food} {kind}.", f"{name} is a {kind} serving {food} food."]
            ),
            f"It has a {rating} rating.",
            "It welcomes dogs." if pets == "yes" else "It does not allow dogs.",
        ]
        yield record, " ".join(sentences)


@pytest.fixture
def learnt():
    return Learnt(list(inns()))


def test_a_subject_is_called_by_one_noun_and_by_its_own_if_it_has_one(learnt):
    ram = {"name": "Ram", "food": "Italian"}
    assert learnt.say(ram | {"kind": "pub"}) in (
        "Ram is an Italian pub.",
        "Ram is a pub serving Italian food.",
    )
    assert learnt.say(ram).count("restaurant") == 1


def test_a_value_that_writers_print_gets_no_other_words(learnt):
    assert learnt.say({"name": "Ram", "rating": "low"}) == "Ram has a low rating."
    assert "star" not in learnt.grammar


def test_an_adjective_is_never_taken_for_the_noun():
    new, pairs = names(), []
    for n in range(60):
        record = {"name": next(new), "nationality": ["Latvian", "Swedish", "Kenyan"][n % 3]}
        if n % 5:
            record["trade"] = ["poet", "baker", "judge", "nurse"][n % 4]
        pairs.append((record, f"{record['name']} is a {' '.join(list(record.values())[1:])}."))
    learnt = Learnt(pairs)
    ada = {"name": "Ada", "nationality": "Swedish"}
    assert learnt.say(ada | {"trade": "poet"}) == "Ada is a Swedish poet."
    assert learnt.say(ada) == "Ada is Swedish."


def test_a_day_takes_on_and_a_year_in_whichever_the_writers_had():
    new, pairs = names(), []
    for n in range(1, 25):
        record = {"name": next(new), "launched": f"{n} May {1900 + n}"}
        pairs.append((record, f"{record['name']} was launched on {record['launched']}."))
    assert Learnt(pairs).say({"name": "Gull", "launched": "1990"}) == "Gull was launched in 1990."


def test_a_subject_gets_no_noun_that_is_one_value_of_an_attribute_it_lacks():
    pairs = list(inns())
    for record, _ in pairs[::3]:
        if "kind" not in record:
            record["kind"] = "restaurant"
    assert "restaurant" not in Learnt(pairs).say({"name": "Ram", "food": "Italian"})
