"""A clause that holds an `and` is parted from the next by a comma."""

import pytest

from tests.support.domains import say

RULE = 'S -> @x "climbed" $peaks(x) "and" @x\'s "home is" $home(x) "."'


def test_the_second_clause_s_verb_may_follow_several_word_forms():
    rule = RULE.replace('"home is"', '"last" {home: noun} {is}')
    text = say({"name": "Ada", "peaks": ["Orn", "Fell"], "home": "Ely"}, rule)
    assert text == "Ada climbed Orn and Fell, and Ada's last home is Ely."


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
