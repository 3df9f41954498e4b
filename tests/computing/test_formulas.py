from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from igendsl.domain import Domain
from igendsl.knowledge.functions import builders
from igendsl.language.diagnostics import IgenError
from igendsl.language.functions import SIGNATURES
from tests.support.domains import for_seeds

RECORD = {
    "now": 110,
    "before": "100",
    "zero": 0,
    "word": "n/a",
    "first": "Ada",
    "ft": [3, 3, 1],
    "born": "29 February 2000",
    "played": "2018-06-14T18:30:00+03:00",
    "ended": "2018-06-14T17:00:00Z",
    "lap": "35:18",
    "item": [
        {"name": "pen", "kind": "tool", "price": "0.10", "qty": 3},
        {"name": "atlas", "kind": "book", "price": "19.90", "qty": 1},
        {"name": "ink", "kind": "tool", "price": "0.20", "qty": 3},
        {"name": "Bible", "kind": "book", "price": "19.9"},
    ],
    "day": [{"n": n, "rain": rain} for n, rain in enumerate([0, 2, 0, 0, 1, 0, 0], 1)],
    "sector": [{"name": "mining", "value": 5}, {"name": "retail", "value": 8}, {"name": "gap"}],
}


def computed(*lines, record=RECORD, path="x"):
    done = Domain.from_source("\n".join(lines)).compute(record)
    return [f.text for f in done.facts if f.computed and f.data_path == path]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("(now - before) / before * 100", "10"),
        ("0.1 + 0.2", "0.3"),
        ("1 / 3 * 3", "1"),
        ("now / 3", "36.6666666667"),
        ("1 / 8", "0.125"),
        ("-zero", "0"),
        ("now * 1000000000000000000000000000000 + 1", "110" + "0" * 29 + "1"),
        ("abs(before - now)", "10"),
        ("round(2.5), round(-2.5), round(1250, -2), round(2 / 3, 2)", "3|-3|1300|0.67"),
        ("floor(-1.5), ceiling(1.2), remainder(now, 60)", "-2|2|50"),
        ("power(1.1, 2), power(16, 0.5), power(2, 0.5)", "1.21|4|1.41421356237"),
        ("now / zero", ""),
        ("absent + 1", ""),
        ("ft[1], ft[-1], ft[4], item[2].name", "3|1|atlas"),
        ("ft[1] = ft[2], now < before", "true|false"),
        ("absent = 1", ""),
        ('"up" if now > before else "down"', "up"),
        ('"up" if absent > before else "down"', ""),
        ('"up" if absent else "down"', "down"),
        ('"up" if absent is present and absent > 1 else "down"', "down"),
        ('"up" if zero', ""),
        ("otherwise(absent, zero, now)", "0"),
        ('join(first, " ", now / 4), length(first)', "Ada 27.5|3"),
        ("range(2, 4)", "2|3|4"),
        ("sum(ft), count(ft), mean(ft), median(ft)", "7|3|2.33333333333|3"),
        ('sum(item.price where kind = "book")', "39.8"),
        ('sum(item.price where kind = "toy"), sum(absent), count(absent)', "0|0"),
        ("sum(item.price * item.qty), sum(item by price * qty)", "20.8|20.8"),
        ('sum(item.price * item.qty where kind = "tool")', "0.9"),
        ("sum(ft * now)", "770"),
        ("greatest(item.price), least(now, before)", "19.90|100"),
        ("greatest(item by price).name, least(item by qty).name", "atlas|atlas"),
        ("greatest(item by qty, price).name", "ink"),
        ("top(item by price).name", "atlas|Bible"),
        ("bottom(day by rain).n", "1|3|4|6|7"),
        ("sorted(item.name)", "atlas|Bible|ink|pen"),
        ("sorted(item by qty descending, name).name", "ink|pen|atlas|Bible"),
        ("sorted(item by qty).name", "atlas|pen|ink|Bible"),
        ("first(item by price).name, last(item.name)", "pen|Bible"),
        ("take(item.name, 2), take(ft, -1)", "pen|atlas|1"),
        ("distinct(item.price), reversed(ft)", "0.10|19.90|0.20|1|3|3"),
        ("longest_run(day where rain = 0).n", "3|4"),
        ("count(longest_run(day where rain > 5))", "0"),
        ("count(day where rain > previous(rain))", "2"),
        (
            "zipped(item.name, item.price, ft).price, zipped(now, before).now",
            "0.10|19.90|0.20|19.9",
        ),
        ("grouped(item by kind).kind", "tool|book"),
        ("greatest(grouped(item by kind) by sum(item.price)).kind", "book"),
        ("greatest(sector by value).name, count(sector where value is missing)", "retail|1"),
        ("year(born), month(born), day(born), weekday(born), quarter(born)", "2000|2|29|2|1"),
        ("hour(played), minute(played), week(played), hour(born)", "18|30|24"),
        ("date(played), date(2020, 3)", "2018-06-14|2020-03"),
        ("days_between(born, 2001-03-01), 2000-03-02 - born", "366|2"),
        ("years_between(born, 2018-02-28), years_between(born, 2018-03-01)", "17|18"),
        ("months_between(2020-01-15, 2019-11-20), minutes_between(played, ended)", "-1|90"),
        ("add_days(born, 1), add_years(born, 1)", "2000-03-01|2001-02-28"),
        ("add_months(2020-01-31, -2)", "2019-11-30"),
        ("seconds(lap)", "2118"),
    ],
)
def test_formulas(formula, expected):
    assert "|".join(computed(f"let x = list({formula})")) == expected


def test_every_function_has_a_signature_and_a_usage_that_compiles():
    assert builders().keys() == SIGNATURES.keys()
    Domain.from_source("\n".join(f"let x{name} = {s.usage}" for name, s in SIGNATURES.items()))


@for_seeds(60)
def test_arithmetic_agrees_with_fractions_through_a_chain_of_lets(seed):
    rng = Random(seed)
    lines, value = ["let v0 = 1"], Fraction(1)
    for n in range(1, 7):
        sign, number = rng.choice("+-*/"), f"{rng.randint(1, 99)}.{rng.randint(0, 9)}"
        other = Fraction(number)
        value = {"+": value + other, "-": value - other, "*": value * other, "/": value / other}[
            sign
        ]
        lines.append(f"let v{n} = v{n - 1} {sign} {number}")
    lines.append(f"let x = v6 * {value.denominator}")
    rng.shuffle(lines)
    assert computed(*lines) == [str(value.numerator)]


def test_a_computed_number_is_typed_so_no_setting_rereads_it():
    done = Domain.from_source("set decimal = comma\nlet x = a / 8\nlet y = x * 2").compute(
        {"a": "1,0"}
    )
    assert [f.value for f in done.facts[1:]] == [Decimal("0.125"), Decimal("0.25")]


def test_items_see_their_neighbours_and_the_record():
    lines = [
        "let item.rank = rank(price)",
        "let item.tied = is_tied(price)",
        "let item.sofar = running_sum(qty)",
        "let item.nth = running_count(kind = this.kind)",
        "let item.last = previous(name where kind = this.kind)",
        "let item.part = qty / sum(root.item.qty) * 7",
        "let item.cheaper = count(root.item where price < this.price)",
        "let day.dry = streak(rain = 0)",
    ]
    found = {line.split()[1]: "|".join(computed(*lines, path=line.split()[1])) for line in lines}
    assert found == {
        "item.rank": "4|1|3|1",
        "item.tied": "false|true|false|true",
        "item.sofar": "3|4|7|7",
        "item.nth": "1|1|2|2",
        "item.last": "pen|atlas",
        "item.part": "3|1|3",
        "item.cheaper": "0|2|1|2",
        "day.dry": "1|0|1|2|0|1|2",
    }


def test_a_total_waits_for_its_items_whatever_the_order_of_the_lines():
    lines = [
        "let x = best.total",
        "let best = greatest(bought by total)",
        "let bought = list(item where qty)",
        "let total = sum(item.total)",
        "let item.total = price * qty",
    ]
    assert computed(*lines) == computed(*reversed(lines)) == ["19.9"]
    assert computed(*lines, path="total") == ["20.8"]


def test_a_let_on_one_subject_of_a_graph_waits_for_a_let_on_another():
    graph = {"@triples": [["Ada", "spouse", "Bo"], ["Ada", "born", 1990], ["Bo", "born", 1980]]}
    assert computed("let x = spouse.age - age", "let age = 2020 - born", record=graph) == ["10"]
    assert computed("let x = spouse.age", "let age = 2020 - born", record=graph) == ["40"]


def test_a_null_in_a_list_keeps_its_place():
    record = {"s": {"ft": [None, 3]}, "n": ["a", "b"]}
    assert computed("let x = s.ft[1]", record=record) == []
    assert computed("let f = otherwise(s.et, s.ft)", "let x = f[2]", record=record) == ["3"]
    assert computed("let x = zipped(n, s.ft).ft", record=record) == ["3"]
    domain = Domain.from_source("select ft[1]\nselect n")
    owed = [domain.select({"ft": ft, "n": "a"}).pool.owed() for ft in ([3], [None, 3])]
    assert list(map(len, owed)) == [2, 1]


def test_words_sort_as_in_a_dictionary():
    record = {"title": ["zebra", "Émile", "1984", "Dune"]}
    assert computed("let x = sorted(title)", record=record) == ["1984", "Dune", "Émile", "zebra"]


def test_a_let_replaces_an_attribute_of_its_name_and_leaves_the_given_record_alone():
    domain = Domain.from_source("let a = b + 1\notherwise select")
    record = domain.read({"a": {"deep": "x"}, "b": 1})
    assert [(f.key, f.text) for f in domain.compute(record).facts] == [("b", "1"), ("a", "2")]
    assert len(record.facts) == 3


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("word + 1", "`word` cannot be read as a number"),
        ("sum(item.name)", "`item.name` cannot be read as a number"),
        ("greatest(now, word)", "`word` cannot be read as a number"),
        ("ft + 1", "`ft` has several values"),
        ("year(word)", "`word` cannot be read as a date"),
        ("1 if word > 1 else 2", "`word` cannot be read as a number"),
        ("power(now, 999)", "too large"),
        ("power(10, 60) / 7", "too large"),
        ("add_years(born, 99999)", "too large"),
        ("date(2021, 2, 30)", "no number or date"),
        ("range(1, 99999999)", "longer than the limit"),
        ("previous(now)", "other rows of the table were not given"),
    ],
)
def test_a_value_that_a_formula_cannot_use_gives_no_value_and_a_note_without_it(formula, why):
    text = Domain.from_source(f"let x = {formula}\nselect x\nselect first").generate(RECORD)
    [note] = [each for each in text.notes if each.code == "undecided"]
    assert why in note.message and "n/a" not in note.message
    assert str(note.at) == "domain.igen:1"
    assert [said.fact.key for said in text.facts] == ["first"]


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        ("let a = a + 1", "cycle", "`a` is computed from itself"),
        ("let a = b\nlet b = c\nlet c = a", "cycle", "by way of `b`, `c`"),
        ("let t = sum(i.s)\nlet i.s = p / root.t", "cycle", "by way of `i.s`"),
        ("type big if n > 1\nlet n = 1 if this is big", "cycle", "`n`"),
        ("let a = 1\nlet A = 2", "duplicate", "computed twice"),
        ('let a = "x" + 1', "type-mismatch", "join("),
        ('let a = join(b, "x")\nlet c = a * 2', "type-mismatch", "this is text"),
        ("let a = b > 1\nlet c = sum(a)", "type-mismatch", "true or false"),
        ('let a = b - 1\nlet c = a = "x"', "type-mismatch", "a number with text"),
        ("let a = 2020-01-01 + 1", "type-mismatch", "add_days"),
        ("let a = max(b)", "unknown-function", "`greatest`"),
        ("select a if lenght(value) > 1", "unknown-function", "`length`"),
        ("let a = abs(b, c)", "bad-call", "takes 1 argument"),
        ("let a = abs(b where c)", "bad-call", "no `where`"),
        ("let a = grouped(b)", "bad-call", "needs a `by`"),
        ("let a = count(b > 1)", "bad-call", "after `where`"),
        ("select a if rank(value) = 1", "misplaced-function", "compute it first"),
        ("let a = count(b where previous_row(c) > 1)", "misplaced-function", "previous_row"),
        ("let usual = mean(d.t)\nlet n = count(d where t > usual)", "wrong-scope", "root.usual"),
        ("let goal.late = goal.minute > 85", "wrong-scope", "root.goal"),
        ("let a[1] = 2", "bad-path", "names an attribute"),
    ],
)
def test_mistakes_are_compile_errors(source, code, words):
    with pytest.raises(IgenError) as raised:
        Domain.from_source(source)
    [error] = raised.value.diagnostics
    assert (error.code, bool(error.at)) == (code, True)
    assert words in str(error)


def test_a_total_may_have_the_name_of_what_it_adds_up():
    assert computed("let rain = sum(day.rain where rain > 1)", path="rain") == ["2"]


def test_a_pass_through_a_long_list_for_each_item_stops_at_a_limit(monkeypatch):
    monkeypatch.setattr("igendsl.knowledge.functions.calls.MAX_VISITS", 1000)
    record = {"i": [{"n": n} for n in range(200)]}
    assert len(computed("let i.x = n / sum(root.i.n)", record=record, path="i.x")) == 200
    with pytest.raises(IgenError, match="too-large"):
        computed("let i.x = count(root.i where n < this.n)", record=record)


def test_a_long_sum_of_ratios_stays_right_to_the_digits_printed():
    record = {"i": [{"n": n} for n in range(1, 601)]}
    exact = sum(Fraction(1, n * 10**90) for n in range(1, 601)) * 10**90
    lines = ["let tiny = sum(1 / i.n / power(10, 90))", "let x = tiny * power(10, 90)"]
    assert computed(*lines, record=record) == [f"{float(exact):.12g}"]
