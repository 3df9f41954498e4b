"""What one test shows of another."""

import pytest

from igendsl.language.syntax import Constant, Path
from igendsl.learning.conditions import relations
from igendsl.learning.conditions.cases import Term
from igendsl.learning.conditions.rounding import constant

X, Y = Term(Path.of("x")), Term(Path.of("y"))


def on_x(relation, *against):
    bounds = tuple(Constant(each) if isinstance(each, str) else constant(each) for each in against)
    return relations.Test(X, relation, bounds)


@pytest.mark.parametrize(
    ("one", "other", "follows"),
    [
        (on_x(">=", 2), on_x(">", 0), True),
        (on_x(">=", 0), on_x(">", 0), False),
        (on_x(">=", 2), on_x("=", 1, -1).opposite, True),
        (on_x("=", 1, -1), on_x(">", 0), False),
        (on_x("=", "held"), on_x("=", "lost").opposite, True),
        (on_x("=", "lost").opposite, on_x("=", "held"), False),
        (on_x("<", 5), on_x("present"), True),
        (relations.Test(X, ">", Y), relations.Test(X, "=", Y).opposite, True),
        (on_x(">", 0), relations.Test(Y, ">", (constant(0),)), False),
    ],
)
def test_one_test_implies_another_only_if_no_value_tells_them_apart(one, other, follows):
    assert one.implies(other) == follows
