"""A sentence is learned whole, whatever full stops it holds."""

import pytest

from igendsl.language.syntax import SayCategory, walk
from tests.learning.script.invented import name
from tests.learning.script.stop_writers import STOP_WRITERS
from tests.learning.script.uneven import uneven_pairs, verdicts
from tests.learning.script.writers import learned_from, misses, written


def sentences_in(learned):
    return sum(isinstance(n, SayCategory) for each in learned.parts["schema"] for n in walk(each))


@pytest.mark.parametrize(("by_passage", "seed"), [(True, 2), (False, 3)])
@pytest.mark.parametrize("writer", STOP_WRITERS, ids=lambda writer: writer.__name__)
def test_no_text_is_cut_at_an_ordinal_or_an_abbreviation(writer, by_passage, seed):
    domain = learned_from(uneven_pairs(writer, 120, by_passage, seed)).domain("d")
    assert [each for each in verdicts(domain, writer, 60) if each[0] != "whole"] == []


def test_a_sentence_that_lacks_a_value_leaves_no_stump():
    def asunto(rng):
        town, floor, area = name(rng), rng.randint(1, 9), rng.randint(20, 140)
        text = f"Kohde on paikkakunnalla {town}. Asunto on {floor}. kerroksessa, n. {area} neliötä."
        return {"paikka": town, "kerros": floor, "ala": area}, text

    domain = learned_from(written(asunto, 60)).domain("d")
    assert domain.generate({"paikka": "Ii", "kerros": 3}).text == "Kohde on paikkakunnalla Ii."


def test_a_number_ends_a_sentence_where_it_ends_some_texts():
    def zug(rng):
        town, track, wait = name(rng), rng.randint(1, 14), rng.choice([0, rng.randint(2, 40)])
        text = f"Der Zug nach {town} steht auf Gleis {track}."
        text += f" Reisende warten noch {wait} Minuten." * bool(wait)
        return {"ziel": town, "gleis": track, "warten": wait}, text

    learned = learned_from(written(zug, 60))
    assert sentences_in(learned) == 2
    assert misses(learned.domain("d"), written(zug, 40, seed=2)) == []


def test_a_number_ends_a_sentence_where_either_side_is_worded_freely():
    def raum(rng):
        who, room, seats = name(rng), rng.randint(1, 40), rng.randint(5, 90)
        where = rng.choice([f"{who} liest heute in Saal {room}.", f"{who} bekommt Raum {room}."])
        size = rng.choice([f"Stühle gibt es für {seats} Gäste.", f"Platz finden {seats} Leute."])
        return {"name": who, "raum": room, "sitze": seats}, f"{where} {size}"

    assert sentences_in(learned_from(written(raum, 80))) == 2
