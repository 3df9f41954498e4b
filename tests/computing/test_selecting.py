from random import Random

import pytest

from igendsl.domain import Domain
from tests.support.domains import for_seeds, nested_record, selection_rules

CLUB = {
    "name": "Rovers",
    "player": [
        {"name": "Ada", "points": 12, "salary": 900, "home": {"town": "Ayr"}},
        {"name": "Bo", "points": 30, "salary": 700, "home": {"town": "Hull"}},
        {"name": "Cy", "salary": 800},
    ],
}
BEST = "let best = greatest(player by points)"


def owed(*lines, record=CLUB):
    pool = Domain.from_source("\n".join(lines)).select(record).pool
    return [f"{fact.data_path}={fact.text}" for fact in pool.owed()]


@pytest.mark.parametrize("rule", ["otherwise select", "select *", "select player"])
def test_a_computed_fact_is_said_only_if_a_select_names_it(rule):
    lets = ["let size = count(player)", "let player.double = points * 2", BEST]
    assert owed(rule, *lets) == owed(rule)
    assert "size=3" in owed(rule, *lets, "select size")


def test_conditions_read_a_computed_fact_that_is_not_selected():
    rules = 'select name\nlet size = count(player)\nS -> $name(x) "is big" "." if x.size > 2'
    assert Domain.from_source(rules).generate(CLUB).text == "Rovers is big."


def test_a_computed_link_selects_only_the_named_facts_of_its_item():
    assert owed(BEST, "select best.name") == ["best.name=Bo"]
    assert owed(BEST, "select *.town") == ["player.home.town=Ayr", "player.home.town=Hull"]
    assert owed(BEST, "select best", "omit *.salary") == [
        "best.name=Bo",
        "best.points=30",
        "best.home.town=Hull",
    ]


def test_one_item_has_a_tag_under_each_path_that_selects_it():
    lines = [BEST, "let last_scorer = last(player where points)"]
    lines += [f"select {link}.name" for link in ("player", "best", "last_scorer")]
    assert owed(*lines)[2:] == ["player.name=Cy", "best.name=Bo", "last_scorer.name=Bo"]


@pytest.mark.parametrize(
    "words", ['$best.name(x) "got" $best.points(x)', '$best(x, b) "got" $best.points(b)']
)
def test_a_computed_item_is_said_by_its_name_or_as_an_entity(words):
    rules = f'{BEST}\nselect best.name\nselect best.points\nS -> {words} "."'
    assert Domain.from_source(rules).generate(CLUB).text == "Bo got 30."


def test_a_copy_is_equal_to_its_item_after_selection():
    rules = f"""{BEST}
select name
consult best.points
consult player.points
S -> $name(x) "has a best player" "." if x.best = x.player and x.best.points = 30
"""
    assert Domain.from_source(rules).generate(CLUB).text == "Rovers has a best player."


@pytest.mark.parametrize("omission", ["player.salary", "player if points > 20", "best.salary"])
def test_what_is_omitted_of_an_item_is_omitted_under_every_path(omission):
    said = owed(BEST, "select best", "select player.salary", f"omit {omission}")
    assert not any("700" in each for each in said)


def test_omitting_a_computed_link_leaves_its_item_in_its_list():
    assert owed(BEST, "select best.name", "select player.name", "omit best") == [
        f"player.name={name}" for name in ("Ada", "Bo", "Cy")
    ]


def test_an_omit_that_rests_on_an_undecided_let_applies():
    lines = ["let minor = age < 18", "select phone", "omit phone if minor"]
    assert owed(*lines, record={"phone": "555", "age": "seventeen"}) == []
    assert owed(*lines, record={"phone": "555", "age": 18}) == ["phone=555"]


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        ("select player.name by points descending", "Bo Ada Cy"),
        ("select player.name by points first 2", "Ada Bo"),
        ("select player.name by salary first 2 if points", "Bo Ada"),
        ("select player.name by value descending", "Cy Bo Ada"),
        ("select player.name\nomit player by salary descending first 1", "Bo Cy"),
        ("select player[-1].name", "Cy"),
    ],
)
def test_select_sorts_and_limits(rule, names):
    assert owed(rule) == [f"player.name={name}" for name in names.split()]


def test_the_text_follows_the_order_of_a_select():
    record = {"name": "Ada", "score": [9, 10, 2]}
    rules = 'select name\nselect score by value descending first 2\nVP(x) -> "got" $score(x)'
    assert Domain.from_source(rules).generate(record).text == "Ada got 10 and 9."


def test_a_limit_on_keys_that_cannot_be_sorted_takes_nothing_and_says_so():
    domain = Domain.from_source("select name\nselect score by value first 1")
    text = domain.generate({"name": "Ada", "score": [9, "absent"]})
    assert "9" not in text.text and "undecided" in [note.code for note in text.notes]


def test_a_link_between_the_items_of_a_selected_list_leads_to_the_selected_item():
    rules = """
let ranked = sorted(player where points by points)
let ranked.then = next()
select ranked.name
select ranked.then
"""
    first, second = Domain.from_source(rules).compute(CLUB).roots[0].facts["ranked"]
    assert first.target.facts["then"][0].target is second.target


@for_seeds(40)
def test_lets_of_items_neither_select_nor_uncover_what_no_rule_names(seed):
    rng = Random(seed)
    record, rules = nested_record(rng), selection_rules(rng)
    lets = ["let both = list(kin, part)", "let one = last(both)", "let both.n = count(a)"]
    plain = owed(*rules, record=record)
    assert owed(*rules, *lets, record=record) == plain
    said = owed(*rules, *lets, "select one", "select both.a", "omit *.b", record=record)
    assert not any(each.partition("=")[0].split(".")[-1] == "b" for each in said)
