import subprocess
import sys
from operator import le, ne
from random import Random

import pytest

from igendsl.engine.backend import TEST, Fact, KnowledgeEngine, Rule, W
from igendsl.engine.engine import ENGINES, Engine
from igendsl.engine.network import Network, UnsupportedRule
from igendsl.engine.rules import Action, Element, PositionalTest, RuleBuilder
from tests.support.domains import domain, for_seeds

on_both = pytest.mark.parametrize("kind", ENGINES.values(), ids=list(ENGINES))


def rule(number, *patterns, variables=()):
    builder = RuleBuilder()
    for symbol, fields in patterns:
        builder.pattern(symbol, **fields)
    return builder.rule(Action(f"r{number}", number, f"rule {number}", variables))


def grandparents():
    steps = ("parent", {"of": "x", "who": "y"}), ("parent", {"of": "y", "who": "z"})
    return Network([rule(0, *steps, variables=["x", "z"])])


def parent(of, who):
    return Element(symbol="parent", of=of, who=who)


def values(firings):
    return [firing[3] for firing in firings]


def random_network(rng):
    rules = []
    for number in range(rng.randint(1, 5)):
        builder, bound = RuleBuilder(), []
        for _ in range(rng.randint(1, 3)):
            fields = {field: rng.choice("xyz") for field in rng.sample("fgh", rng.randint(0, 3))}
            builder.pattern(rng.choice("pq"), **fields)
            bound += fields.values()
            if bound and rng.random() < 0.3:
                builder.test(rng.choice([le, ne]), *rng.choices(bound, k=2))
        rules.append(builder.rule(Action("random", number, number, sorted(set(bound)))))
    return Network(rules)


def random_items(rng):
    """Some lack a field, and some have a symbol that no rule knows."""
    return [
        {"symbol": rng.choice("ppqqr"), "serial": serial}
        | {field: rng.randrange(2) for field in "fgh" if rng.random() < 0.9}
        for serial in range(rng.randint(1, 8))
    ]


@for_seeds(60)
def test_both_matchers_make_the_same_firings_for_each_item(seed):
    rng = Random(seed)
    network, items = random_network(rng), random_items(rng)
    ours, stock = (kind(network) for kind in ENGINES.values())
    stock.matcher.reset()
    for fields in items:
        assert ours.add(Element(fields)) == stock.add(Element(fields))


@for_seeds(30)
def test_both_matchers_fire_alike_through_declare_retract_and_run(seed):
    rng = Random(seed)
    network, items = random_network(rng), random_items(rng)
    gone = rng.randrange(len(items))
    fired = []
    for kind in ENGINES.values():
        engine = kind(network)
        engine.reset()
        declared = [engine.declare(Element(fields)) for fields in items]
        engine.retract(declared[gone])
        engine.declare(Element(items[gone]))
        engine.run()
        fired.append(engine.fired)
    assert fired[0] == fired[1]


@on_both
def test_one_item_may_match_two_patterns_of_a_rule(kind):
    assert values(kind(grandparents()).add(parent(1, 1))) == [(1, 1)]


@on_both
def test_a_retracted_fact_takes_its_activations_with_it(kind):
    engine = kind(grandparents())
    engine.reset()
    first, *_ = [engine.declare(parent(n, n + 1)) for n in range(3)]
    engine.retract(first)
    engine.run()
    assert values(engine.fired) == [(1, 3)]
    engine.reset()
    engine.run()
    assert engine.fired == []


@on_both
def test_added_items_are_facts_like_declared_ones(kind):
    engine = kind(grandparents())
    engine.reset()
    engine.add(added := parent(1, 2))
    assert engine.declare(parent(1, 2)) is None
    engine.declare(parent(2, 3), Fact(other=1), Element(no_symbol=1))
    engine.run()
    assert values(engine.fired) == [(1, 3)]
    engine.retract(added)
    assert engine.add(parent(2, 4)) == []
    assert engine.declare(parent(1, 2)) is not None
    assert list(engine.facts) == [0, 2, 3, 4, 5, 6]


def test_engines_on_one_network_share_no_facts():
    network = grandparents()
    Engine(network).add(parent(1, 2))
    assert Engine(network).add(parent(2, 3)) == []


def test_rules_that_begin_alike_share_their_nodes():
    start = ("p", {"f": "x"})
    network = Network([rule(0, start, ("q", {"f": "x"})), rule(1, start, ("r", {"f": "x"}))])
    assert [node.join.symbol for _, node in network.nodes()] == ["p", "q", "r"]


def test_a_rule_that_explodes_stops_at_its_budget_and_takes_nothing_from_the_others():
    network = Network([rule(0, *[("p", {})] * 8), rule(1, ("p", {"f": "x"}), ("p", {"f": "x"}))])
    engine = Engine(network, budget=500)
    assert engine.exhausted == []
    numbers = [firing[0] for n in range(100) for firing in engine.add(Element(symbol="p", f=n))]
    assert numbers.count(0) <= 500
    assert numbers.count(1) == 100
    assert engine.exhausted == ["rule 0"]


ACTION = Action("action", 1, None, ())


@pytest.mark.parametrize(
    "refused",
    [
        Rule(Fact(symbol="p"))(ACTION),
        Rule(Element(f=W("x")))(ACTION),
        Rule(Element(symbol="p", f=1))(ACTION),
        Rule(Element(symbol="p", f=~W("x")))(ACTION),
        Rule(Element(symbol="p", f__g=W("x")))(ACTION),
        Rule(Element(symbol="p"), ~Element(symbol="q"))(ACTION),
        Rule(Element(symbol="p") | Element(symbol="q"))(ACTION),
        Rule(Element(symbol="p"), TEST(lambda: True))(ACTION),
        Rule(Element(symbol="p"), TEST(PositionalTest(bool, ["unbound"])))(ACTION),
        Rule(Element(symbol="p"), salience=1)(ACTION),
        Rule(Element(symbol="p"))(lambda self: None),
        Rule(Element(symbol="p"))(Action("unbound", 1, None, ["x"])),
        Rule(Element(symbol="p"))(Action("taken number", 0, None, ())),
        Rule()(ACTION),
    ],
)
def test_the_indexed_matcher_refuses_what_it_cannot_match(refused):
    network = grandparents()
    with pytest.raises(UnsupportedRule):
        network.extend([refused])
    assert list(network.entries) == ["parent"]


@pytest.mark.parametrize("matcher", ENGINES)
def test_a_domain_hands_out_an_experta_engine_with_all_of_its_rules(matcher):
    lines = "set prelude = none", "select city", 'S -> "in" $city "."'
    engine = domain(*lines, matcher=matcher).engine()
    assert isinstance(engine, KnowledgeEngine)
    assert [type(each) for each in engine.get_rules()] == [Rule, Rule]
    engine.reset()
    engine.declare(Element(symbol="$city", value=0, mask=1), Element(symbol="/", target="root"))
    engine.retract(engine.declare(Element(symbol="$city", value=1, mask=2)))
    engine.declare(Element(symbol="/.city", subject="root", target=None, fact="Oslo"))
    engine.run()
    assert values(engine.fired) == [("Oslo",), (0,)]


def test_importing_experta_leaves_logging_and_collections_alone():
    script = """
import collections, logging
before = set(vars(collections)) | {"abc"}, logging.root.level
import igendsl.engine.engine
assert (set(vars(collections)), logging.root.level) == before
assert logging.root.handlers == []
"""
    subprocess.run([sys.executable, "-c", script], check=True)
