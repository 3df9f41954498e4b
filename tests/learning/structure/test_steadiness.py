"""Learning again leaves a line of the plan alone while the texts still support it."""

import pytest

from igendsl.language.formatter import format_statements
from igendsl.language.parser import parse_strictly
from igendsl.learning.structure import learn_from_samples, learn_order, sample_of_sequence
from tests.support.plans import Stages, triples


def order_lines(statements):
    lines = format_statements(statements).splitlines()
    return [line.partition("  #")[0] for line in lines if line.startswith("order")]


def graphs(*orders):
    stages = Stages()
    return [
        sample_of_sequence(stages.pool(triples(*(f"Orm{n} {a} 1" for a in sorted(each)))), [[each]])
        for n, each in enumerate(orders)
    ]


def records(*texts):
    pools = (Stages().pool(dict.fromkeys("".join(text), n)) for n, text in enumerate(texts))
    return [sample_of_sequence(pool, [text]) for pool, text in zip(pools, texts, strict=True)]


@pytest.mark.parametrize(("against", "line"), [(22, "$a before $b"), (60, "$b before $a")])
def test_a_pair_turns_round_only_when_the_texts_clearly_oppose_it(against, line):
    first = learn_from_samples(graphs(*["ab"] * 20))
    again = learn_from_samples(graphs(*["ab"] * 20, *["ba"] * against), standing=first)
    assert order_lines(again) == [f"order {line}"]


def test_a_pair_stays_although_new_ones_imply_it():
    standing = parse_strictly("order $a before $c")
    lines = order_lines(learn_order(["abc"] * 20, standing))
    assert lines == ["order $a before $b, $c", "order $b before $c"]


def test_a_pair_goes_with_its_attribute():
    standing = parse_strictly("order $a before $b, $gone")
    assert order_lines(learn_order(["ab"] * 20, standing)) == ["order $a before $b"]


def test_a_sequence_stays_with_less_gain_than_it_needed_to_come():
    pairs = [*["pq"] * 20, *["qr"] * 20]
    first = learn_from_samples(graphs(*pairs, *["rqp"] * 5))
    mixed = graphs(*pairs, *["rqp"] * 5, *["pqr"] * 3)
    assert "order $r, $q, $p" not in order_lines(learn_from_samples(mixed))
    assert "order $r, $q, $p" in order_lines(learn_from_samples(mixed, standing=first))


@pytest.mark.parametrize(("swapped", "is_kept"), [(28, True), (90, False)])
def test_a_schema_stays_until_another_is_clearly_better(swapped, is_kept):
    def schema(statements):
        return format_statements(statements).partition("# What goes first")[0].split("predicate")[0]

    usual = [["a", "b", "c"]] * 20
    first = learn_from_samples(records(*usual))
    later = records(*usual, *[["a", "c", "b"]] * swapped)
    assert schema(learn_from_samples(later)) != schema(first)
    assert (schema(learn_from_samples(later, standing=first)) == schema(first)) == is_kept


def test_a_long_line_of_pairs_is_divided():
    names = [f"attribute_number_{n}" for n in range(20)]
    lines = format_statements(learn_order([["first", name] for name in names] * 8)).splitlines()
    assert max(map(len, lines)) <= 160
    assert sum(line.count("$attribute") for line in lines) == len(names)


def test_in_a_graph_a_link_comes_last_and_next_to_the_facts_of_its_target():
    source = format_statements(learn_from_samples(graphs(*["ab"] * 8)))
    graph = triples("Orm twin Yar", "Yar a 2", "Orm b 1", "Orm a 1")
    assert Stages(source).said(graph) == ["a=1", "b=1", "twin=Yar", "a=2"]


def test_no_learned_order_tells_of_an_entity_before_the_link_to_it():
    stages = Stages()
    pools = [stages.pool(triples(f"Orm{n} author Yar{n}", f"Yar{n} born 1")) for n in range(12)]
    samples = [sample_of_sequence(pool, [[["born", "author"]]]) for pool in pools]
    source = format_statements(learn_from_samples(samples))
    assert Stages(source).said(triples("Yar born 1", "Orm author Yar")) == ["author=Yar", "born=1"]
