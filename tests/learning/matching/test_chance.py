"""A rare word is a cue only if it keeps to its value beyond chance."""

from igendsl.learning.matching.chance import Company


def company(having):
    """A hundred texts, of which the first ten leave a value unprinted."""
    return Company((n, ["word"] * (n in having), ["value"] * (n < 10)) for n in range(100))


def test_a_word_that_keeps_to_a_value_is_beyond_chance():
    assert company({1, 2, 3, 4}).is_beyond_chance("word", ["value"])


def test_two_texts_or_a_few_among_many_are_not():
    assert not company({1, 2}).is_beyond_chance("word", ["value"])
    assert not company({1, 2, 3, *range(50, 62)}).is_beyond_chance("word", ["value"])
