"""A filter for figures says so when it cannot read its value."""

import pytest

from igendsl import Domain


def text_of(filters, value):
    rules = f'otherwise select\nS -> "it is" $a(x) | {filters} "."\n'
    return Domain.from_source(rules).generate({"a": value})


@pytest.mark.parametrize(
    ("filters", "value"),
    [("round(1)", "1200,5"), ("date", "46340"), ('round(0) | unit("km")', "7,5")],
)
def test_a_value_that_cannot_be_read_is_said_as_given_with_a_note(filters, value):
    text = text_of(filters, value)
    assert value in text.text
    (note,) = text.notes
    assert "cannot read" in note.message
    assert value not in note.message


@pytest.mark.parametrize(
    ("filters", "value"), [("round(1)", "7.25"), ('unit("km")', "3 miles"), ("runs", "May")]
)
def test_no_note_is_left_where_the_filter_did_its_work(filters, value):
    assert not text_of(filters, value).notes
