import pytest

from igendsl.knowledge.months import month_number, weekday_number


@pytest.mark.parametrize(
    ("word", "locale", "number"),
    [
        ("März", "de", 3),
        ("Jänner", "de_AT", 1),
        ("févr.", "fr", 2),
        ("jui", "fr", 0),
        ("марта", "ru", 3),
        ("Sept", "en", 9),
        ("October", "es", 10),
        ("May", "tlh", 5),
        ("März", "en", 0),
    ],
)
def test_a_month_is_known_in_the_locale_and_in_english(word, locale, number):
    assert month_number(word, locale) == number


def test_weekdays_count_from_monday():
    assert [weekday_number(word, "es") for word in ("lunes", "Sun", "mayo")] == [1, 7, 0]
