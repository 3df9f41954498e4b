"""A wording never tells of an attribute that it has no condition on."""

from random import Random

import pytest

from tests.support.corpora import Learnt, names

FRENCH = {
    "oui": ["{n} possède une piscine et se trouve à {d} m de la gare.", "{n} a une piscine."],
    "non": ["{n} n'a pas de piscine et se trouve à {d} m de la gare.", "{n} est sans piscine."],
}


def hotels(count=60):
    chance, new = Random(5), names()
    for _ in range(count):
        name, pool, far = next(new), chance.choice(list(FRENCH)), chance.randint(100, 900)
        text = chance.choice(FRENCH[pool]).format(n=name, d=far)
        if "gare" not in text:
            text += f" La gare est à {far} m."
        opening = chance.choice(["", "Bref, ", "À noter : ", "Bon à savoir : ", "En somme, "])
        yield {"nom": name, "piscine": pool, "distance_gare": far}, opening + text


@pytest.fixture(scope="module")
def learnt():
    return Learnt(list(hotels()))


@pytest.mark.parametrize("pool", ["oui", "non"])
def test_a_yes_or_no_in_french_is_said_as_the_record_has_it(learnt, pool):
    text = learnt.say({"nom": "Orn", "piscine": pool, "distance_gare": 70})
    assert "Orn" in text and "piscine" in text
    assert ("pas" in text or "sans" in text) == (pool == "non")


def test_nothing_is_said_of_an_attribute_that_the_record_lacks(learnt):
    assert "piscine" not in learnt.domain.generate({"nom": "Orn", "distance_gare": 70}).text
