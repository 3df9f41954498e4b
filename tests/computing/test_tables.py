import pickle
from fractions import Fraction
from random import Random

import pytest

from igendsl.domain import Domain
from tests.support.domains import for_seeds

ROWS = [
    {"month": "2019-01-01", "kind": "a", "n": 5},
    {"month": "2019-02-01", "kind": "b", "n": 9},
    {"month": "2019-03-01", "kind": "a"},
    {"month": "2020-01-01", "kind": "a", "n": 2},
    {"month": "2020-02-01", "kind": "b", "n": 5},
    {"month": "2020-04-01", "kind": "b", "n": 7},
]


def table(source, rows, matcher="indexed"):
    """Each row as a worker would compute it: from the data and what was sent with it."""
    domain = Domain.from_source(source, matcher)
    carried = pickle.loads(pickle.dumps(domain.computer.across(map(domain.read, rows))))
    return [domain.computer.compute(domain.read(r), c) for r, c in zip(rows, carried, strict=True)]


def column(source, rows=ROWS, path="x", matcher="indexed"):
    found = [[f.text for f in r.facts if f.data_path == path] for r in table(source, rows, matcher)]
    return " ".join("+".join(each) or "-" for each in found)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("n - previous(n)", "- 4 - - 3 2"),
        ("previous(n, 3)", "- - - 5 9 -"),
        ("next(n where n)", "9 2 2 5 7 -"),
        ("previous(n where kind = this.kind)", "- - 5 - 9 5"),
        ("previous(n by month descending)", "9 - 2 5 7 -"),
        ("year_before(n by month)", "- - - 5 9 -"),
        ("year_before(n by year(month), month(month))", "- - - 5 9 -"),
        ("position()", "1 2 3 4 5 6"),
        ("rank(n)", "3 1 - 5 3 2"),
        ("rank(-n)", "2 5 - 1 2 4"),
        ("rank(n, month)", "4 1 - 5 3 2"),
        ("rank(n where kind = this.kind)", "1 1 - 2 3 2"),
        ("share(n) * 28", "5 9 - 2 5 7"),
        ("running_sum(n where year(month) = year(this.month))", "5 14 14 2 7 14"),
        ("streak(n > previous(n))", "0 1 0 0 1 2"),
        ("highest_since(n, month)", "- - - 2019-02-01 2019-02-01 2019-02-01"),
        ("lowest_since(n).n", "- 5 - - 2 5"),
        ("n > greatest(earlier(n))", "- true - false false false"),
        ("mean(all(n))", "5.6 5.6 5.6 5.6 5.6 5.6"),
        ("mean(others(n where month(month) = month(this.month)))", "2 5 - 5 9 -"),
        ("sum(take(earlier(n), -2))", "- 5 14 14 11 7"),
        ("count(later(n where n > this.n))", "2 0 0 2 1 0"),
        ("greatest(others() by n).n", "9 7 9 9 9 9"),
    ],
)
def test_a_row_sees_the_others(formula, expected):
    assert column(f"let x = {formula}") == expected


def test_lets_chain_from_rows_to_the_table_and_back_on_both_matchers():
    source = "let x = place * 10\nlet place = rank(gain)\nlet gain = m - previous(m)\nlet m = n * 2"
    assert column(source) == column(source, matcher="stock") == "- 10 - - 20 30"


def test_another_row_is_an_item_with_all_that_is_computed_of_it():
    source = "let peak = greatest(all() by n)\nlet twice = n * 2\nlet x = peak.twice"
    assert column(source) == "18 18 18 18 18 18"


def test_a_value_of_another_row_is_rated_by_what_is_computed_of_that_row():
    source = "let x = greatest(all(month where kind = this.kind) by twice)\nlet twice = n * 2"
    assert set(column(source).split()) == {"2019-01-01", "2019-02-01"}


def test_an_item_sees_the_item_of_its_name_in_other_rows():
    rows = [
        {"s": [{"name": "a", "value": 1}, {"name": "b", "value": 10}]},
        {"s": [{"name": "b", "value": 14}, {"name": "a", "value": 3}]},
        {"s": [{"name": "a", "value": 2}, {"name": "b", "value": 15}]},
    ]
    source = """
let s.gain = value - previous_row(value)
let s.run = over_rows(streak(gain > 0))
let x = greatest(s by gain).name
"""
    assert column(source, rows, "s.gain") == "- 4+2 -1+1"
    assert column(source, rows, "s.run") == "0+0 1+1 0+2"
    assert column(source, rows) == "- b b"


def test_a_column_may_be_called_value():
    assert (
        column("let x = value - previous(value)", [{"value": 1}, {"value": 4}, {"a": 1}]) == "- 3 -"
    )


def test_an_unreadable_cell_is_noted_only_in_the_rows_that_need_it():
    rows = [{"n": 1}, {"n": 2}, {"n": "n/a"}, {"n": 4}]
    noted = [bool(row.notes) for row in table("let x = running_sum(n)", rows)]
    assert noted == [False, False, True, True]
    assert column("let x = running_sum(n where n is number)", rows) == "1 3 3 7"


def test_only_a_let_that_looks_at_other_rows_needs_the_table():
    def needs(source):
        return Domain.from_source(source).computer.needs_table

    assert needs("let x = abs(previous(n))") and needs("let i.x = previous_row(n)")
    assert not needs("let i.x = previous(n)\nlet y = count(i where n > previous(n))")


@for_seeds(25)
def test_the_running_totals_agree_with_plain_loops(seed):
    rng = Random(seed)
    rows = [{"k": rng.choice("ab"), "n": rng.randint(0, 6)} for _ in range(rng.randint(1, 14))]
    plain = {
        "rank(n)": lambda n, before, after: 1 + sum(m > n for m in before + after),
        "greatest(others(n))": lambda n, before, after: max(before + after, default="-"),
        "least(later(n))": lambda n, before, after: min(after, default="-"),
        "running_sum(n)": lambda n, before, after: sum(before) + n,
        "highest_since(n, n)": lambda n, before, after: ([m for m in before if m >= n] or "-")[-1],
        "mean(earlier(n)) * 360360": lambda n, before, after: (
            Fraction(sum(before) * 360360, len(before)) if before else "-"
        ),
    }
    for formula, work in plain.items():
        expected = []
        for place, row in enumerate(rows):
            sides = (
                [r["n"] for r in s if r["k"] == row["k"]] for s in (rows[:place], rows[place + 1 :])
            )
            expected.append(str(work(row["n"], *sides)))
        like = formula.replace("n)", "n where k = this.k)", 1)
        assert column(f"let x = {like}", rows) == " ".join(expected), like
