"""Verb phrases and genders, in a language whose sentences no tagger cuts."""

from random import Random

import pytest

from tests.support.corpora import Learnt, graph, names

HEADS = {"Museum": "Das", "Galerie": "Die"}


def houses(count=80):
    chance, new = Random(3), names()
    for _ in range(count):
        head, town, boss = chance.choice(list(HEADS)), next(new), next(new)
        name, year = f"{head} {next(new)}", chance.randint(1800, 1999)
        opening = f"{HEADS[head]} {name}"
        if chance.random() < 0.5:
            text = f"{opening} liegt in {town} und wurde {year} gegründet."
            yield {"name": name, "stadt": town, "jahr": year}, text
        elif chance.random() < 0.7:
            text = f"{opening} wird von {boss} geleitet und liegt in {town}."
            yield {"name": name, "stadt": town, "leitung": boss}, text
        else:
            text = f"{boss} leitet {HEADS[head].lower()} {name}."
            yield {"name": name, "leitung": boss}, text


@pytest.fixture
def learnt():
    return Learnt(list(houses()))


def test_facts_are_said_in_company_that_no_text_had(learnt):
    text = learnt.say({"name": "Museum Orn", "jahr": 1901, "leitung": "Quill"})
    assert "wurde 1901 gegründet" in text and "wird von Quill geleitet" in text


def test_a_name_gets_its_own_article_and_not_that_of_another(learnt):
    assert learnt.say({"name": "Galerie Orn", "stadt": "Ulm"}) == "Die Galerie Orn liegt in Ulm."
    assert "leitet das" not in learnt.grammar and "leitet die" not in learnt.grammar


def test_the_gender_of_names_is_learned_from_the_writers_articles(learnt):
    assert 'features x: feminine if x.name like "Galerie *"' in learnt.grammar
    assert 'features x: neuter if x.name like "Museum *"' in learnt.grammar


def test_a_text_that_was_left_in_english_gives_no_wording():
    pairs = graph(40, ["hafen"], "{s} fährt von {hafen} ab und kommt nicht wieder.")
    english = "{s} has the flag of {flagge} on the mast, as it was from the start."
    learnt = Learnt(pairs + graph(8, ["flagge"], english, seed=1))
    assert "set language = de" in learnt.grammar
    assert "mast" not in learnt.grammar


def test_words_that_writers_use_both_ways_round_are_not_learned():
    said = (
        "{s} ist eine Abart von {art}.",
        "{art} ist eine Abart von {s}.",
        "{s} hat die Art {art}.",
    )
    learnt = Learnt(graph(60, ["art"], *said))
    assert "Abart" not in learnt.grammar
    assert learnt.say_triples("Orn|art|Brax") == "Orn hat die Art Brax."


def test_one_writers_sentence_is_not_kept_beside_a_wording_that_many_have():
    pairs = graph(40, ["hafen"], "Der Hafen von {s} ist {hafen} und sonst keiner.")
    pairs += graph(2, ["hafen"], "{s} ist der Hafen in {hafen}.", seed=1)
    assert "Hafen in" not in Learnt(pairs).grammar
