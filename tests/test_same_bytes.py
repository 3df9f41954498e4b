"""A text depends on the rules, the record and the seed, and on nothing that came before."""

import json
from random import Random

import pytest

from igendsl import Domain, IgenError, explain, generate_all
from igendsl.language.tokens import spell
from tests.support.domains import for_seeds, nested_record, selection_rules

ODD_NAMES = (
    "test.result",
    "Test Result",
    "a-b",
    "größe",
    "2020",
    "value",
    "attribute",
    "if",
    "名前",
)
VALUES = ("pass", "fail", "yes", "no", "0", "1", "12", "1990", "2.5", "1990-03-04", "Hot", True, 7)


def rules(rng, names):
    """Productions, names, guards and order that each turn on the value of an odd attribute."""

    def tag():
        return f"${spell(rng.choice(names))}"

    def test():
        return rng.choice(
            ['= "pass"', '!= "fail"', "> 5", "is year", 'like "H*"', 'in {"no", "1"}']
        )

    def path():
        return f"x.{spell(rng.choice(names))}"

    lines = ["otherwise select", f"omit {spell(rng.choice(names))} if value {test()}"]
    for number in range(rng.randint(3, 8)):
        one = tag()
        lines.append(
            rng.choice(
                [
                    f'VP(x) -> "shows sign {number}" if {one}(x) {test()}',
                    f'VP(x) -> "reads {number}" {one}(x) if {path()} {test()}',
                    f'VP(x) -> "matches {number}" {one}(x) if {path()} = {path()}',
                    f'VP(x) -> "beats {number}" {one}(x) if {path()} > {path()}',
                    f'pronouns x: "she", "her", "her" if {path()} {test()}',
                    f"name x: {path()} if {path()} {test()}",
                    "order {} before {}".format(*(f"${spell(n)}" for n in rng.sample(names, 2))),
                ]
            )
        )
    if rng.random() < 0.5:
        lines += [
            f'LEAD(x) -> "first," {tag()}(x) ["and" {tag()}(x)] "."',
            f"schema s(x) {{\n say LEAD(x) if {path()} {test()}\n anything*\n}}",
        ]
    return "\n".join(lines) + "\n"


def flat_case(seed):
    rng = Random(seed)
    names = rng.sample(ODD_NAMES, 3)
    records = [
        {"name": f"Pump {number}", **{name: rng.choice(VALUES[:2]) for name in names}}
        for number in range(40)
    ]
    records += [{"name": "Boiler", **{n: rng.choice(VALUES) for n in names}} for _ in range(5)]
    return rules(rng, names), records


def outcome(make, record):
    try:
        return make(record).to_json()
    except IgenError as error:
        return str(error)


def assert_all_agree(source, earlier, records):
    warm = Domain.from_source(source)
    for record in earlier:
        outcome(warm.generate, record)
    for record in records:
        cold = outcome(Domain.from_source(source).generate, record)
        assert outcome(warm.generate, record) == cold
        assert outcome(lambda each: warm.best(each, 1)[0], record) == cold
        assert outcome(lambda each: warm.trace(each).text, record) == cold
        if isinstance(cold, dict):
            assert explain(warm, record).text == cold["text"]
            assert warm.trace(record, seed=3).text.text == warm.generate(record, 3).text


@for_seeds(20)
def test_a_warm_domain_a_cold_one_and_explain_agree_on_odd_attribute_names(seed):
    source, records = flat_case(seed)
    assert_all_agree(source, records[:40], records[40:])


@for_seeds(12)
def test_they_agree_on_nested_records_that_differ_only_in_values(seed):
    rng = Random(seed)
    wording = [
        'VP(x) -> "is warm" if $a(x) like "Hot*"',
        'VP(x) -> "doubles" $b(x) if x.b = x.c',
        'pronouns x: "she", "her", "her" if x.sex like "Hot*"',
        'name x: x.nick if x.nick like "Cold*"',
        "omit *.part.part",
        "omit *.kin.kin",
    ]
    first = json.dumps(nested_record(rng))
    records = [
        json.loads(first.replace(f"Hot{number}", rng.choice(["Cold", "Hot", "1990", "yes"])))
        for number in rng.sample(range(100, 112), 6)
    ]
    assert_all_agree("\n".join([*selection_rules(rng), *wording]), records[:4], records[4:])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_workers_give_the_texts_of_one_process(seed):
    source, records = flat_case(seed)
    alone = [Domain.from_source(source).generate(each).text for each in records[40:]]
    results = list(generate_all(Domain.from_source(source), records * 8, jobs=2))
    assert [each.text for each in results[-5:]] == alone


def test_a_failed_row_after_forty_that_passed_is_said_to_have_failed():
    domain = Domain.from_source(
        "otherwise select\n"
        'VP(x) -> "passed" if $test.result(x) = "pass"\n'
        'VP(x) -> "failed" if $test.result(x) = "fail"\n'
    )
    for number in range(40):
        domain.generate({"name": f"Pump {number}", "test.result": "pass"})
    assert domain.generate({"name": "Boiler", "test.result": "fail"}).text == "Boiler failed."
