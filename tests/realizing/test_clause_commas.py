"""A clause that holds an `and` is parted from the next by a comma."""

import pytest

from tests.support.domains import say

RULE = 'S -> @x "climbed" $peaks(x) "and" @x\'s "home is" $home(x) "."'


@pytest.mark.parametrize(
    ("peaks", "expected"),
    [
        (["Orn", "Fell"], "Orn and Fell, and"),
        ("Orn, Fell and Ash", "Orn, Fell and Ash, and"),
        ("Orn", "Orn and"),
    ],
)
def test_a_second_clause_is_no_item_of_a_list(peaks, expected):
    text = say({"name": "Ada", "peaks": peaks, "home": "Ely"}, RULE)
    assert text == f"Ada climbed {expected} Ada's home is Ely."
