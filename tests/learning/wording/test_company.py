"""Which two clauses about what a subject has may share a sentence."""

import pytest

from igendsl.learning import tuning
from tests.support.corpora import Learnt, flat, graph

CREW = {"mate": None, "cook": None, "port": None}


@pytest.fixture(autouse=True)
def many_texts(monkeypatch):
    """A small corpus would be learned as whole sentences."""
    monkeypatch.setattr(tuning, "MOST_FRAGMENTED", 0)


def test_only_facts_that_writers_put_in_one_sentence_are_joined():
    said = "{name}'s mate is {mate} and {name}'s cook is {cook}. {name}'s port is {port}."
    joined = [line for line in Learnt(flat(40, CREW, said)).grammar.splitlines() if "@x's" in line]
    assert len(joined) == 1
    assert joined[0].startswith("""S -> @x's "mate is" $mate(x) "and" @x's "cook is" $cook(x)""")


def test_in_a_graph_any_two_may_be_joined():
    learnt = Learnt(graph(12, ["keeper"], "{s}'s lighthouse keeper is {keeper}."))
    assert """S -> @x's WHOSE(x) "and" @x's WHOSE(x) "." in order""" in learnt.grammar


def test_the_joined_sentence_is_preferred_after_a_persons_name():
    mates = [f"Bo Lind{letter}" for letter in "abcdefghiklmnoprstuv"]
    said = "{name}'s mate is {mate} and {name}'s cook is {cook}."
    assert (
        """prefer S -> @x's "mate is\"""" in Learnt(flat(40, CREW | {"mate": mates}, said)).grammar
    )
