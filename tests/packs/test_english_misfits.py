"""The values that a rule can leave out, and what is done with doubtful ones that it keeps."""

import pytest

from tests.support.domains import say


def is_kept(attribute, value):
    return "Ada's" in say(
        {"name": "Ada", attribute: value},
        f"omit {attribute} if value is misfit",
        f'S -> @x\'s "is" ${attribute}(x) "."',
    )


def labelled(label, tag, value):
    return say({"name": "Ada", tag: value}, f'S -> @x\'s "{label}" ${tag}(x) "."')


@pytest.mark.parametrize(
    ("attribute", "value"),
    [
        ("fate", "she fled to Orn"),
        ("fate", "N/A"),
        ("cause", "gout/dropsy"),
        ("team", "Orn - reserves - 1990"),
        ("education", "piano teacher"),
        ("occupation", "Orn Army"),
        ("occupation", "relay"),
        ("instrument", "vocals"),
        ("awards", "Orn Prize, Bo Lind"),
        ("known_for", "painter, fled to Orn"),
        ("hobby", "long walks along old roads with two dogs and one very old cart"),
    ],
)
def test_a_misfit_can_be_omitted(attribute, value):
    assert not is_kept(attribute, value)


@pytest.mark.parametrize(
    ("attribute", "value"),
    [
        ("education", "PhD in law"),
        ("occupation", "University Teacher"),
        ("cause", "shot by rebels"),
        ("known_for", "founded the Orn Society"),
        ("elected", "Mayor of Orn"),
        ("notable_works", "Orn, Fell and Yew"),
        ("score", "3/4"),
    ],
)
def test_a_value_of_a_kind_for_its_attribute_is_no_misfit(attribute, value):
    assert is_kept(attribute, value)


@pytest.mark.parametrize(
    ("label", "tag", "value", "expected"),
    [
        ("awards include", "awards", "Orn Prize, Bo Lind", "the following: Orn Prize, Bo Lind"),
        ("works are", "works", "Orn, Fire and Ice", "the following: Orn, Fire and Ice"),
        (
            "works are",
            "works",
            "Orn, Ils sont, nous sommes",
            "the following: Orn, Ils sont, nous sommes",
        ),
        ("book title was", "book_title", "The life of the bee", '"The life of the bee"'),
        ("book title was", "book_title", "The Life of the Bee", "The Life of the Bee"),
        ("genre is", "genre", "historical novel", "the historical novel"),
        ("agency is", "agency", "KLQ", "the KLQ"),
        ("agency is", "agency", "OZNA", "OZNA"),
    ],
)
def test_a_label_shows_where_its_value_starts_and_ends(label, tag, value, expected):
    assert labelled(label, tag, value) == f"Ada's {label} {expected}."


@pytest.mark.parametrize(
    ("words", "tag", "value", "expected"),
    [
        ("died due to", "cause", "car crash", "died in a car crash"),
        ("died due to", "cause", "suicide", "died by suicide"),
        ("died due to", "cause", "fall", "died due to a fall"),
        ("was buried in", "resting_place", "battle site", "was buried at a battle site"),
        ("attended", "school", "Orn College, 1903", "attended Orn College (1903)"),
        ("left in", "v", "May, 1903", "left in May, 1903"),
        ("began at the age of", "v", "10-years-old", "began at the age of 10"),
    ],
)
def test_the_value_chooses_the_preposition(words, tag, value, expected):
    assert (
        say({"name": "Ada", tag: value}, f'S -> @x "{words}" ${tag}(x) "."') == f"Ada {expected}."
    )


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("olympics", "1908 - Gold", "Ada won gold in 1908 at the Olympics."),
        ("olympics", "1908 Summer Olympics - Gold", "Ada won gold at the 1908 Summer Olympics."),
        ("olympics", "1908, 1912", "Ada competed at the Olympics in 1908 and 1912."),
        ("operation", "Operation Orn", "Ada's operations include Operation Orn."),
    ],
)
def test_the_fallback_follows_the_kind_of_value(attribute, value, expected):
    assert say({"name": "Ada", attribute: value}) == expected


def test_one_persons_they_does_not_follow_two_people():
    rules = (
        "features x: common",
        'S -> @x "was born to" $mother(x) "and" $father(x) "."',
        'S -> @x "lived in" $town(x) "."',
    )
    record = {"name": "Ada", "mother": "Bea Lind", "father": "Cy Lind", "town": "Orn"}
    assert say(record, *rules).endswith(". Ada lived in Orn.")
