"""Phrases from inside long sentences about flat records, in languages with no tagger."""

from random import Random

import pytest

from igendsl.learning.stages import Options
from tests.support.corpora import Learnt, names


def noise(chance):
    """A sentence that no other text has, so that the corpus is free prose."""
    return " ".join("".join(chance.choices("bdfgklmprstaeiou", k=6)) for _ in range(7)).capitalize()


def hotels(count=90):
    chance, new = Random(7), names()
    for _ in range(count):
        head = chance.choice(["Le Clos", "La Villa"])
        name, e = f"{head} {next(new)}", "e" * (head == "La Villa")
        record = {
            "nom": name,
            "ville": (town := chance.choice(["Metz", "Arles", "Caen", "Orléans", "Pau"])),
            "chambres": (rooms := chance.randint(12, 60)),
            "prix": (price := chance.randint(70, 300)),
            "annee": (year := chance.randint(1900, 2020)),
            "distance": (far := chance.randint(400, 900)),
        }
        of = f"d'{town}" if town[0] in "AO" else f"de {town}"
        text = chance.choice(
            [
                f"Ouvert{e} en {year}, {name} compte {rooms} chambres à {price} € la nuit."
                f" L'hôtel se trouve à {far} m de la gare {of}.",
                f"À {town}, {name} compte {rooms} chambres et se trouve à {far} m de la gare."
                f" La nuit coûte {price} € ; l'hôtel a ouvert en {year}.",
                f"Depuis {year}, {name} reçoit à {town}. La gare se trouve à {far} m,"
                f" l'hôtel compte {rooms} chambres et la nuit coûte {price} €.",
            ]
        )
        yield record, f"{text} {noise(chance)}."


def courses(count=90):
    chance, new = Random(8), names()
    for _ in range(count):
        name, town = next(new), chance.choice(["Ulm", "Kiel", "Bonn", "Jena"])
        fee, room = chance.randint(40, 300), chance.randint(11, 39)
        text = chance.choice(
            [
                f"{name} findet in {town} im Raum {room} statt und kostet {fee} Euro.",
                f"{name} kostet {fee} Euro. Der Kurs findet in {town} im Raum {room} statt.",
                f"{name} findet im Raum {room} statt. Der Kurs findet in {town} statt,"
                f" und die Gebühr beträgt {fee} Euro.",
            ]
        )
        yield {"titel": name, "ort": town, "raum": room, "preis": fee}, f"{text} {noise(chance)}."


def lessons(count=100):
    chance, new = Random(4), names()
    for _ in range(count):
        name, teacher, fee = next(new), next(new), chance.randint(40, 300)
        town = chance.choice(["Ulm", "Kiel", "Bonn", "Jena"])
        day = chance.choice(["Montag", "Freitag"])
        when = f"{day.lower()}s"
        text = chance.choice(
            [
                f"{teacher} unterrichtet {when} {name} in {town}. Der Kurs kostet {fee} Euro.",
                f"{name} bietet {teacher} {when} in {town} an. Die Gebühr beträgt {fee} Euro.",
                f"{teacher} unterrichtet {name} für {fee} Euro."
                f" Der Kurs findet {when} in {town} statt.",
            ]
        )
        record = {"titel": name, "leitung": teacher, "ort": town, "tag": day, "preis": fee}
        yield record, f"{noise(chance)}. {text} {noise(chance)}."


def cars(count=90):
    chance = Random(9)
    for _ in range(count):
        km, price = chance.randint(100, 499), chance.randint(500, 999)
        year, town = chance.randint(2001, 2020), chance.choice(["Vigo", "Burgos", "Murcia"])
        text = chance.choice(
            [
                f"Es de {year}, tiene {km} km y cuesta {price} euros. Está en {town}.",
                f"Tiene {km} km y está en {town}. Es de {year} y cuesta {price} euros.",
                f"Está en {town} por {price} euros. Es de {year} y tiene {km} km.",
            ]
        )
        yield (
            {"año": year, "km": km, "precio": price, "ciudad": town},
            f"{noise(chance)}. {text} {noise(chance)}.",
        )


@pytest.fixture(scope="module")
def french():
    return Learnt(list(hotels()))


def test_a_phrase_is_cut_where_writers_end_theirs(french):
    assert french.say({"nom": "Le Clos Orn", "chambres": 30}) == "Le Clos Orn compte 30 chambres."


def test_a_clause_about_something_else_gives_no_verb_phrase(french):
    text = french.say({"nom": "Le Clos Orn", "distance": 500})
    assert "gare" in text
    assert 'VP(x) -> "coûte"' not in french.grammar


def test_a_participle_agrees_with_the_name(french):
    assert 'FRONT(x) -> {ouvert} "en" $annee(x)' in french.grammar
    assert 'features x: feminine if x.nom like "La *"' in french.grammar


def test_a_date_that_would_bear_on_any_verb_opens_no_sentence(french):
    assert "depuis" not in french.grammar


def test_an_elided_word_is_elided_anew_for_each_value(french):
    assert "gare de" in french.grammar and "gare d'" not in french.grammar


def test_a_separable_verb_keeps_its_prefix():
    learnt = Learnt(list(courses()), options=Options(language="de"))
    assert learnt.say({"titel": "Orn", "ort": "Ulm"}) == "Orn findet in Ulm statt."


@pytest.fixture(scope="module")
def german():
    return Learnt(list(lessons()), options=Options(language="de"))


def test_a_name_that_is_an_object_opens_no_verb_phrase(german):
    assert 'VP(x) -> "bietet"' not in german.grammar
    assert german.say({"titel": "Orn", "leitung": "Quill"}) in (
        "Quill unterrichtet Orn.",
        "Orn bietet Quill an.",
    )


def test_an_adjunct_is_lent_to_a_verb_that_takes_its_like(german):
    assert 'VP(x) -> "findet in" $ort(x) "statt"' in german.grammar


def test_a_nameless_record_gets_sentences_with_no_subject_where_the_language_has_them():
    assert Learnt(list(cars()), options=Options(language="es")).say({"km": 250, "precio": 700}) in (
        "Tiene 250 km y cuesta 700 euros.",
        "Tiene 250 km. Cuesta 700 euros.",
    )
