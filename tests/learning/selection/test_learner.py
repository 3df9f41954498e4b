"""Selection rules, learned from texts and from labels."""

from random import Random

import pytest

from igendsl.domain import Domain
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import format_statements
from igendsl.language.parser import parse_strictly
from igendsl.learning.selection import Labelled, learn_from_labels, learn_selection, score_selection
from igendsl.learning.selection.genetic import description_length
from tests.support.matching import inn, matched
from tests.support.selection import biography, flipped, labels_from_texts, true_labels

TOWNS = ["Alder", "Birch", "Cedar", "Damson", "Elmley", "Firth", "Gorse", "Hazel"]
DAYS = ["01-01", *(f"{month:02}-{day}" for month in (2, 9, 11) for day in (12, 25))]
INN = [*(f"select {name}" for name in ("county", "name", "pets", "rooms")), "otherwise omit"]
BACKWARD = 'select work.title if ^title.^reason.result = "won"'


def lines(statements):
    source = format_statements(statements)
    return [line.partition("  #")[0] for line in source.splitlines() if line and line[:4] != "seen"]


def from_texts(make, count=60, **options):
    rng = Random(0)
    return lines(learn_selection(matched([make(n, rng) for n in range(count)]).texts, **options))


def labelled(make, is_said, count=120):
    rng = Random(0)
    records = [Reading().record({"n": n} | make(rng)) for n in range(count)]
    return [Labelled.of(record, filter(is_said, record.facts)) for record in records]


def sibling(fact, name):
    return fact.subject.facts[name][0].text


@pytest.fixture(scope="module")
def domain():
    return biography()


@pytest.fixture(scope="module")
def new_records(domain):
    return true_labels(domain, 60, seed=1)


def test_the_biography_rules_are_recovered_from_texts_alone(domain, new_records):
    labels, names = labels_from_texts(domain, 80)
    rules = learn_from_labels(labels, written=names)
    assert BACKWARD in lines(rules)
    assert score_selection(rules, new_records).f >= 0.95


def test_they_are_recovered_with_a_fifth_of_the_labels_flipped(domain, new_records):
    rules = learn_from_labels(flipped(true_labels(domain, 120, seed=0), 0.2))
    assert BACKWARD in lines(rules)
    assert score_selection(rules, new_records).f >= 0.90


def test_the_genetic_search_finds_the_backward_path_and_beats_the_baseline(domain, new_records):
    labels = true_labels(domain, 400, seed=0)
    evolved, baseline = (learn_from_labels(labels, method=m) for m in ("genetic", "baseline"))
    assert BACKWARD in lines(evolved) and "select work.title" in lines(baseline)
    assert score_selection(evolved, new_records).f > score_selection(baseline, new_records).f


def test_a_longer_rule_costs_more_and_less_so_with_more_to_select():
    assert (
        -1 < description_length(40, 100) < description_length(40, 1000) < description_length(0, 1)
    )


def test_texts_that_say_everything_select_everything_despite_lapses():
    def forgetful(n, rng):
        record, text = inn(n)
        return record, text if n % 9 else text.partition(".")[0]

    assert from_texts(forgetful) == INN


def test_a_category_that_is_often_paraphrased_past_finding_is_still_selected():
    def make(n, rng):
        price = rng.choice(["cheap", "dear"])
        words = price if n % 4 == 0 else f"like a {n}-penny loaf"
        return {"name": f"Inn Q{n}", "price": price}, f"Inn Q{n} is {words}."

    assert from_texts(make, 24) == ["select name", "select price", "otherwise omit"]


def test_identifiers_and_unsaid_attributes_are_left_to_the_default():
    def make(n, rng):
        record, text = inn(n)
        return record | {"id": f"{900000 + n}", "link": f"https://example.org/{n}"}, text

    assert from_texts(make) == INN


def test_a_rare_unsaid_attribute_is_omitted_even_where_all_else_is_said():
    def make(n, rng):
        record, text = inn(n)
        return record | ({} if n % 10 else {"pin": f"x{n}"}), text

    assert from_texts(make, 120) == INN


def test_a_value_that_equals_another_attributes_earns_no_rule():
    def make(n, rng):
        town = rng.choice(TOWNS)
        record = {"name": f"Ada Q{n}", "label": f"Ada Q{n}", "born": town}
        billing = town if n % 4 else "Zeal"
        return record | {"billing": billing, "copy": town}, f"Ada Q{n} was born in {town}."

    assert from_texts(make) == ["select born", "select name", "otherwise omit"]


@pytest.mark.parametrize("is_said", [False, True])
def test_placeholders_are_treated_as_the_texts_treat_them(is_said):
    def make(n, rng):
        town = rng.choice(TOWNS) if n % 3 else "unknown"
        rest = f" Her town is {town}." if is_said or n % 3 else ""
        return {"name": f"Ada Q{n}", "town": town}, f"Ada Q{n} wrote.{rest}"

    omission = (
        []
        if is_said
        else ['omit * if value in {"n/a", "unknown"} or value like {"n/a,*", "unknown,*"}']
    )
    assert from_texts(make) == [*omission, "select name", "select town", "otherwise omit"]


def test_only_the_first_of_several_names_is_selected():
    def make(n, rng):
        return {"name": [f"Ada Q{n}", f"Lady Z{n}"], "pin": "x"}, f"Ada Q{n} wrote."

    assert from_texts(make) == ["select name first 1", "otherwise omit"]


@pytest.mark.parametrize(
    ("make", "is_said", "rule"),
    [
        (
            lambda rng: {"town": rng.choice(TOWNS)},
            lambda fact: fact.text in ("Birch", "Alder"),
            'select town if value in {"Alder", "Birch"}',
        ),
        (
            lambda rng: {"prize": f"{rng.choice(['Gold', 'Tin'])} Cup {rng.randrange(999)}"},
            lambda fact: fact.text.startswith("Gold"),
            'select prize if value like "Gold *"',
        ),
        (
            lambda rng: {"town": rng.choice(TOWNS), "size": rng.randrange(1, 1000, 2)},
            lambda fact: fact.key == "town" and int(sibling(fact, "size")) > 600,
            "select town if size >= 600",
        ),
        (
            lambda rng: {"town": "Zeal"} | rng.choice([{}, {"goals": rng.randrange(400)}]),
            lambda fact: fact.key == "town" and "goals" in fact.subject.facts,
            "select town if goals is present",
        ),
        (
            lambda rng: {"born": f"19{rng.randrange(10, 99)}-{rng.choice(DAYS)}"},
            lambda fact: fact.key == "born" and not fact.text.endswith("01-01"),
            'select born if value not like "*-01-01"',
        ),
        (
            lambda rng: {"prize": rng.choice(["Gold Cup", *[f"Q{rng.randrange(999)} Cup"] * 7])},
            lambda fact: fact.text == "Gold Cup",
            'select prize if value like "Gold *"',
        ),
        (
            lambda rng: {"rise": rng.randrange(-40, 40)},
            lambda fact: fact.key == "rise" and abs(int(fact.text)) >= 20,
            "select rise if abs(value) >= 20",
        ),
        (
            lambda rng: {"best": rng.randrange(400), "score": rng.randrange(400)},
            lambda fact: fact.key == "score" and int(fact.text) > int(sibling(fact, "best")),
            "select score if value > best",
        ),
        (
            lambda rng: {"town": rng.sample(TOWNS, 4)},
            lambda fact: fact in fact.subject.facts["town"][:2],
            "select town first 2",
        ),
        (
            lambda rng: {"town": rng.choice(TOWNS[:2]), "home": rng.choice(TOWNS[:2])},
            lambda fact: fact.key == "town" and fact.text != sibling(fact, "home"),
            "select town if value != home",
        ),
        (
            lambda rng: {"kin": {"@type": rng.choice(["son", "aunt"]), "town": rng.choice(TOWNS)}},
            lambda fact: fact.key == "town" and fact.subject.types == ("son",),
            'select kin.town if @type = "son"',
        ),
    ],
)
def test_each_kind_of_test_is_found(make, is_said, rule):
    assert lines(learn_from_labels(labelled(make, is_said))) == [rule, "otherwise omit"]


def test_a_supertype_is_tested_and_declared():
    kinds = ["son", "daughter", "stepson", "aunt", "uncle", "niece"]
    labels = labelled(
        lambda rng: {"kin": {"@type": rng.choice(kinds), "town": rng.choice(TOWNS)}},
        lambda fact: fact.key == "town" and fact.subject.types[0] in kinds[:3],
    )
    rules = learn_from_labels(labels, ontology=Ontology((kind, "child") for kind in kinds[:3]))
    assert "select kin.town if ^town is child" in lines(rules)
    domain = Domain.from_source(format_statements(rules))
    selection = domain.select({"kin": {"@type": "stepson", "town": "Zeal"}})
    assert [fact.text for fact in selection.pool.owed()] == ["Zeal"]


@pytest.mark.parametrize("alpha", [0.6, 1.0])
def test_labels_that_are_mere_chance_earn_no_condition(alpha):
    coin = Random(1)
    labels = labelled(
        lambda rng: {f"a{n}": rng.choice(TOWNS) for n in range(12)}, lambda _: coin.random() < 0.5
    )
    assert not any(" if " in line for line in lines(learn_from_labels(labels, alpha)))


def test_a_higher_alpha_selects_more():
    coin = Random(1)
    rates = {"n": 0, "often": 0.95, "sometimes": 0.25}
    labels = labelled(
        lambda _: {"often": "a", "sometimes": "b"}, lambda f: coin.random() < rates[f.key]
    )
    assert "select sometimes" not in lines(learn_from_labels(labels))
    assert "select sometimes" in lines(learn_from_labels(labels, alpha=3))


@pytest.mark.parametrize("method", ["exact", "genetic", "baseline"])
def test_the_order_of_the_records_does_not_matter(domain, method):
    labels = flipped(true_labels(domain, 12, seed=0), 0.1)
    one, other = (learn_from_labels(each, method=method) for each in (labels, labels[::-1]))
    assert format_statements(one) == format_statements(other)
    assert lines(learn_from_labels([], method=method)) == ["otherwise omit"]


@pytest.mark.parametrize("options", [{"alpha": 0}, {"alpha": float("nan")}, {"method": "magic"}])
def test_bad_options_are_refused(options):
    with pytest.raises(IgenError, match=r"alpha cannot be|no selection method"):
        learn_from_labels([], **options)


def test_labels_can_be_listed_by_path_and_value():
    record = Reading().record({"born": 1901, "prize": [{"title": "Gold"}, {"title": "Tin"}]})
    said = Labelled.listed(record, ["born", "prize.title=gold"]).said
    assert [fact.text for fact in record.facts if fact.index in said] == ["1901", "Gold"]
    with pytest.raises(IgenError, match="did you mean `born`"):
        Labelled.listed(record, ["bron"])


def test_an_attribute_that_is_left_out_is_noted_unless_it_is_one_subjects():
    def make(n, rng):
        own = {"name": "Ada Quill", "parole": f"p{n}"} if n < 9 else {"name": f"Bo Q{n}"}
        return own | {"pin": f"x{n}"}, f"{own['name']} wrote {own.get('parole', '')}."

    rules = learn_selection(matched([make(n, None) for n in range(40)]).texts)
    assert format_statements(rules).splitlines()[-2:] == [
        "seen pin  # never said",
        "otherwise omit",
    ]
    assert "parole" not in format_statements(rules)


@pytest.mark.parametrize(("low", "high", "bound"), [(1900, 1940, "> 1920"), (0, 9000, ">= 5200")])
def test_a_threshold_is_a_round_number(low, high, bound):
    cut = 1921 if low else 5200
    sizes = iter([cut - 1, cut, cut + 1, *(Random(n).randrange(low, high) for n in range(117))])
    labels = labelled(
        lambda rng: {"town": rng.choice(TOWNS), "size": next(sizes)},
        lambda fact: fact.key == "town" and int(sibling(fact, "size")) >= cut,
    )
    assert lines(learn_from_labels(labels))[0] == f"select town if size {bound}"


def test_no_condition_lists_open_ended_values():
    def make(rng):
        return {"firm": rng.choice(TOWNS) if rng.random() < 0.5 else f"F{rng.randrange(9999)}x"}

    labels = labelled(make, lambda fact: fact.text in TOWNS[:5], 200)
    assert not any('"' in line for line in lines(learn_from_labels(labels)))


def test_the_one_telling_column_is_found_among_many_sparse_ones():
    def make(rng):
        sparse = {f"c{n}": rng.choice(TOWNS) for n in rng.sample(range(150), 15)}
        return sparse | {"town": rng.choice(TOWNS), "size": rng.randrange(1, 1000, 2)}

    labels = labelled(make, lambda fact: fact.key == "town" and int(sibling(fact, "size")) > 600)
    assert lines(learn_from_labels(labels)) == ["select town if size >= 600", "otherwise omit"]


@pytest.mark.parametrize("owner", ["name", "who"])
@pytest.mark.parametrize(
    "is_named",
    [
        lambda item: int(item.facts["points"][0].text) >= 20,
        lambda item: item.index == 1,
        lambda item: item.facts["points"][0].text[-1] in "17",
    ],
)
def test_an_items_points_are_never_selected_without_its_name(owner, is_named):
    def make(rng):
        players = [(f"P{rng.randrange(9999)}x", rng.randrange(40)) for _ in range(4)]
        return {"player": [{owner: name, "points": points} for name, points in players]}

    labels = labelled(make, lambda f: f.key == "points" or (f.key == owner and is_named(f.subject)))
    domain = Domain.from_source(format_statements(learn_from_labels(labels)))
    owed = domain.select(make(Random(5))).pool.owed()
    scored, named = ({f.subject for f in owed if f.key == key} for key in ("points", owner))
    assert scored and scored <= named


def test_a_category_is_selected_where_it_stands_in_for_a_missing_attribute():
    def make(n, rng):
        kind = rng.choice(["climber", "singer"])
        record = {"name": f"Ada Q{n}", "kind": kind}
        if n % 2:
            record["trade"] = noun = f"tra{n}der"
        else:
            noun = kind if n % 6 == 0 else f"mar{n}vel"
        return record, f"Ada Q{n} is a {noun}." if n % 5 else f"Ada Q{n} is well."

    assert "select kind if trade is missing" in from_texts(make, 120)


@pytest.mark.parametrize(("rate", "is_kept"), [(0.47, True), (0.05, False)])
def test_a_standing_rule_stays_while_the_labels_are_near_the_bar(rate, is_kept):
    records = [Reading().record({"tag": f"x{n}", "town": "Zeal"}) for n in range(120)]
    labels = [Labelled.of(r, r.facts[: 1 + (n < 120 * rate)]) for n, r in enumerate(records)]
    assert "select town" not in lines(learn_from_labels(labels, 0.8))
    again = learn_from_labels(labels, 0.8, standing=parse_strictly("select town"))
    assert ("select town" in lines(again)) == is_kept


def test_a_standing_threshold_stays_while_it_divides_the_facts_as_well():
    labels = labelled(
        lambda rng: {"town": rng.choice(TOWNS), "size": rng.randrange(1, 1000, 2)},
        lambda fact: fact.key == "town" and int(sibling(fact, "size")) > 600,
    )
    for old, new in ((590, 590), (200, 600)):
        standing = parse_strictly(f"select town if size >= {old}")
        rules = learn_from_labels(labels, standing=standing)
        assert lines(rules)[0] == f"select town if size >= {new}"
