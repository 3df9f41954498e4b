from tests.support.corpora import Learnt, flat


def test_a_shape_of_sentence_that_the_writers_have_is_written_over_categories():
    patterns = "Built in {town}, {name} carries {cargo}.", "{name} carries {cargo} from {town}."
    learnt = Learnt(flat(40, {"town": None, "cargo": None}, patterns[0], *patterns))
    assert 'S -> ASIDE(x) "," @x PREDICATE(x) "." in order' in learnt.grammar
    text = learnt.say({"name": "Gull", "town": "Orn", "cargo": "Salt"})
    assert text == "Built in Orn, Gull carries Salt."
