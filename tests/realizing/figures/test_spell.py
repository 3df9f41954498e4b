import datetime
from decimal import Decimal

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from igendsl.knowledge.frames import Fact, Frame
from igendsl.language.diagnostics import IgenError
from igendsl.language.filters import FIGURES
from igendsl.language.parser import parse_strictly
from igendsl.language.settings import Settings
from igendsl.language.syntax import Format
from igendsl.realizing import figures


def filters_of(written):
    statements = parse_strictly(f"format as {written}", "test")
    return next(each.filters for each in statements if isinstance(each, Format))


def fact(text, value=None):
    return Fact(0, Frame(0), "x", "x", text, None, value)


def spelled(written, value, forms=(), **chosen):
    """The text, with plain spaces for unbreakable ones, and a list's items parted by `;`."""
    filters, where = filters_of(written), Settings(**chosen)
    if isinstance(value, list):
        items = figures.spell_list([fact(each) for each in value], filters, where)
        text = items and "; ".join(figure.text for figure, _ in items)
    else:
        figure = figures.spell(value, filters, where, forms)
        text = figure and figure.text
    return text and text.replace("\xa0", " ").replace("\u202f", " ")


ENGLISH = [
    ("abs", "-3.50", "3.50"),
    ("abs", "-1,234", "1,234"),
    ("abs", "-4.2%", "4.2%"),
    ("abs", "-$1,300", "$1,300"),
    ("signed", "3", "+3"),
    ("signed", "0", "0"),
    ("round(1) | signed", "-0.04", "0.0"),
    ("round(1)", "3", "3.0"),
    ("round(1)", "0.25", "0.3"),
    ("round(1)", "-0.25", "-0.3"),
    ("round(2)", "1.005", "1.01"),
    ("round(1, even)", "0.25", "0.2"),
    ("round(0, down)", "-2.9", "-2"),
    ("round(0, up)", "2.1", "3"),
    ("round(2, float)", "2.675", "2.67"),
    ("round(2) | plain", "2.499", "2.5"),
    ('marks(",", " ")', "1234.5", "1 234,5"),
    ('number | marks(",")', "1234.5", "1234,5"),
    ('date("d") | ordinal', "2020-03-01", "1st"),
    ('time("a")', "14:30", "PM"),
    ("round", "1,234.5", "1235"),
    ("round(-3) | number", "311500", "312,000"),
    ("round(-3)", "12", "0"),
    ("number | round(1)", "1234.56", "1,234.6"),
    ("round(1)", "007", None),
    ("round(1)", "many", None),
    ("round(1)", "1e999", None),
    ("significant(2)", "0.012345", "0.012"),
    ("significant(2)", "9.99", "10"),
    ("significant(3)", "2", "2.00"),
    ("significant(2) | number", "1250", "1,300"),
    ("scaled(1000000)", "1312000", "1.312"),
    ("scaled(0.001) | number", "312", "312,000"),
    ("scaled(3)", "1", "0.333333333333333"),
    ("scaled(1000000) | round(1)", "1350000", "1.4"),
    ("number", "1234567.50", "1,234,567.50"),
    ("number", "1.000,5", None),
    ("number", "1" * 30, ",".join(["111"] * 10)),
    ('number("00")', "7", "07"),
    ('number("0.00")', "-3.14159", "-3.14159"),
    ('number("#,##0.00")', "1234", "1,234.00"),
    ('number("0.0;(0.0)")', "-3", "(3.0)"),
    ('number("0%")', "0.05", "5%"),
    ("number(\"0'%'\")", "5", "5%"),
    ('number("@@")', "1234", "1234"),
    ("plain", "3800.0", "3800"),
    ("plain", "253.0 (squareKilometres)", "253 (squareKilometres)"),
    ("percent", "0.042", "4.2%"),
    ("percent", "0.5", "50%"),
    ("percent", "4.2%", "4.2%"),
    ("percent(100)", "4.2", "4.2%"),
    ("percent | round(0) | signed", "0.126", "+13%"),
    ('money("USD")', "1300", "$1,300"),
    ('money("USD")', "12.5", "$12.50"),
    ('money("USD")', "20.0", "$20"),
    ('money("USD")', "1.239", "$1.239"),
    ('money("GBP")', "-10", "-£10"),
    ('money("USD") | round(2)', "20", "$20.00"),
    ('money("CHF")', "20", "CHF 20"),
    ('money("EUR", name)', "1", "1 euro"),
    ('money("EUR", code)', "2", "EUR 2"),
    ('money("USD") | compact', "1312000", "$1.3 million"),
    ('compact | money("USD")', "-2000000000", "-$2 billion"),
    ("compact", "312450", "312,450"),
    ("compact", "999960000", "1 billion"),
    ("compact(2)", "1312000", "1.31 million"),
    ("compact | round(2)", "1300000", "1.30 million"),
    ("significant(4) | compact", "1312456", "1.312 million"),
    ("round(0) | compact", "1312456.7", "1.3 million"),
    ("compact(short)", "312450", "312.5K"),
    ("compact(short)", "999.4", "999.4"),
    ("compact | spelled", "2000000", "two million"),
    ('compact | unit("person", "people")', "1000000", "1 million people"),
    ("spelled", "21", "twenty-one"),
    ("spelled(10)", "12", "12"),
    ("spelled(1000)", "112", "one hundred twelve"),
    ("spelled", "3.5", "3.5"),
    ("ordinal", "112", "112th"),
    ("ordinal", "1,001", "1,001st"),
    ("number | ordinal", "1234", "1,234th"),
    ("spelled | ordinal", "21", "twenty-first"),
    ("ordinal | spelled", "12", "twelfth"),
    ('unit("goal", "goals")', "1", "1 goal"),
    ('unit("mile", "miles") | round(1)', "1", "1.0 miles"),
    ('round(0) | unit("mile", "miles")', "1.2", "1 mile"),
    ('spelled | unit("goal", "goals")', "0", "zero goals"),
    ('unit("km")', "3 miles", None),
    ('unit("goal", "goals")', "many", "many goals"),
    ('measure("kilometer")', "1", "1 kilometer"),
    ('measure("metre", short)', "1200", "1,200 m"),
    ('round(1) | measure("celsius", short)', "-3", "-3.0°C"),
    ("date", "2020-03-04T09:30:00Z", "March 4, 2020"),
    ("date", "1930-08", "August 1930"),
    ("date", "03/04/2020", None),
    ('date("EEEE")', "2020-03-05", "Thursday"),
    ('date("EEEE")', "2020-03", None),
    ('date("MMMM y")', "1930-08-25", "August 1930"),
    ('date("d MMMM y")', "1930-08", "August 1930"),
    ('date("d MMMM y")', "1930", "1930"),
    ("date(weekday)", "2020-03-05", "Thursday"),
    ("date(weekday, day, month)", "2020-03-05", "Thursday, March 5"),
    ("date(day, month, short)", "2020-03-05", "Mar 5"),
    ('date("MMMM d") | ordinal', "2020-03-22", "March 22nd"),
    ("month", "8", "August"),
    ("month", "2020-03-05", "March"),
    ("time", "14:30", "2:30 PM"),
    ("time", "2020-03-05", None),
    ('time("HH:mm")', "2020-03-04T09:30:00+02:00", "09:30"),
    ("date | time", "2020-03-04 09:30", "March 4, 2020 at 9:30 AM"),
    ("duration", "5400", "1 hour and 30 minutes"),
    ("duration", "90061.5", "1 day, 1 hour, 1 minute and 1.5 seconds"),
    ("duration", "35:18", "35 minutes and 18 seconds"),
    ("duration(minutes)", "0", "0 minutes"),
    ("duration(hours)", "1:30", "1 hour and 30 minutes"),
    ("duration(minutes, short)", "95", "1 hr 35 min"),
    ("round(0) | duration(minutes)", "1:29:45", "1 hour and 30 minutes"),
    ("duration(clock)", "3725", "1:02:05"),
    ("duration(clock)", "65.20", "1:05.20"),
    ("duration(minutes, clock)", "95", "1:35"),
    ('range | unit("km")', ["5", "3"], "3–5 km"),
    ('range | money("USD")', ["3", "4", "5"], "$3–$5"),
    ('range | money("USD") | compact', ["1000000", "2500000"], "$1 million – $2.5 million"),
    ("range | compact", ["900000", "2500000"], "900,000 – 2.5 million"),
    ("range", ["-3", "5"], "-3 to 5"),
    ("range | round", ["2.9", "3.1"], "3"),
    ('range("between", "and") | percent', ["0.03", "0.05"], "between 3 and 5%"),
    ("range | date", ["2020-05-03", "2020-05-05"], "May 3–5, 2020"),
    ("range | date", ["2020-05-03", "2020-06-03"], "May 3 – June 3, 2020"),
    ("range | date", ["2020-05-03", "2021-05-03"], "May 3, 2020 – May 3, 2021"),
    ("range | time", ["09:00", "11:30"], "9:00–11:30 AM"),
    ("range | time", ["22:00", "02:00"], "10:00 PM – 2:00 AM"),
    ("range", ["a", "b", "c"], None),
    ("runs", ["Monday", "Tuesday", "Wednesday", "Friday"], "Monday to Wednesday; Friday"),
    ("runs", ["Sat", "Sun", "Mon"], "Sat to Mon"),
    ("runs", ["Saturday", "Sunday"], "Saturday; Sunday"),
    ("runs", ["1", "2", "3", "7", "9", "10", "11"], "1 to 3; 7; 9 to 11"),
    ("runs | month", ["6", "7", "8"], "June to August"),
    ("runs | date(weekday)", ["2020-03-02", "2020-03-03", "2020-03-04"], "Monday to Wednesday"),
]


@pytest.mark.parametrize(("written", "value", "right"), ENGLISH)
def test_a_figure_is_written_as_people_write_it(written, value, right):
    assert spelled(written, value) == right


def test_every_filter_for_figures_has_a_case():
    used = {each.name for written, _, _ in ENGLISH for each in filters_of(written)}
    assert used == set(FIGURES)


@pytest.mark.parametrize(
    ("language", "written", "value", "right"),
    [
        ("de", "round(1)", "1234.56", "1234,6"),
        ("de", "number | number", "1234", "1.234"),
        ("de", 'unit("km")', "1.5", "1,5 km"),
        ("de", 'money("EUR")', "1234.5", "1.234,50 €"),
        ("de", 'money("EUR", name) | compact', "1300000", "1,3 Millionen Euro"),
        ("de", "compact", "1000000", "1 Million"),
        ("de", "compact | spelled", "1000000", "eine Million"),
        ("de", "ordinal", "3", "3."),
        ("de", "spelled", "1", "eins"),
        ("de", "spelled(masculine, accusative)", "1", "einen"),
        ("de", "spelled | ordinal(dative)", "3", "dritten"),
        ("de", "range | date", ["2020-05-03", "2020-05-05"], "3.–5. Mai 2020"),
        ("de", "runs", ["Montag", "Dienstag", "Mittwoch"], "Montag bis Mittwoch"),
        ("de", "date(weekday, day, month)", "2020-03-05", "Donnerstag, 5. März"),
        ("fr", "date", "2020-05-01", "1er mai 2020"),
        ("fr", "date(short)", "2020-05-01", "01/05/2020"),
        ("fr", "ordinal(feminine)", "1", "1re"),
        ("fr", "ordinal", "21", "21e"),
        ("fr", "spelled(feminine)", "21", "vingt et une"),
        ("fr", 'unit("jour", "jours")', "0", "0 jour"),
        ("fr", 'unit("jour", "jours")', "1.5", "1,5 jour"),
        ("fr", 'compact | unit("habitant", "habitants")', "1300000", "1,3 million d'habitants"),
        ("fr", 'money("EUR", name) | compact', "2000000", "2 millions d'euros"),
        ("fr", "percent", "0.042", "4,2 %"),
        ("es", "number", "1234", "1234"),
        ("es", "number", "12345", "12.345"),
        ("es", "spelled", "21", "veintiuno"),
        ("es", 'spelled | unit("día", "días")', "21", "veintiún días"),
        ("es", "ordinal(feminine)", "2", "2.ª"),
        ("es", 'money("EUR", name) | compact', "1300000", "1,3 millones de euros"),
        ("es", "date(day, month)", "2020-05-01", "1 de mayo"),
        ("es", "range | date", ["2020-05-03", "2020-05-05"], "3–5 de mayo de 2020"),
        ("nl", "spelled", "21", "eenentwintig"),
        ("nl", "ordinal", "21", "21e"),
        ("pl", 'unit("dzień", "dni", "dniów", "dnia")', "1.5", "1,5 dnia"),
        ("ru", "date(month, year)", "2020-05-01", "май 2020 г."),
        ("hi", "number", "12345678", "1,23,45,678"),
        ("ja", "compact", "13000", "1.3万"),
        ("ja", "range | date", ["2020-05-03", "2020-05-05"], "2020年5月3日–5日"),
        ("tlh", "round(1) | number", "12345.67", "12 345.7"),
        ("tlh", "spelled", "3", "3"),
        ("tlh", "date", "2020-05-01", None),
        ("tlh", 'compact | unit("a", "b")', "2000000", "2 000 000 b"),
    ],
)
def test_a_figure_follows_the_language(language, written, value, right):
    assert spelled(written, value, language=language) == right


def test_an_unknown_region_falls_back_to_its_language():
    assert spelled("number", "1234.5", locale="de_ZQ") == "1.234,5"


def test_a_typed_number_is_not_read_again_with_a_decimal_comma():
    assert spelled("plain", fact("1.234", Decimal("1.234")), decimal="comma") == "1,234"
    assert spelled("number", fact("1.234", Decimal("1.234")), decimal="comma") == "1.234"


def test_a_cell_is_rounded_from_its_value_and_keeps_its_sign():
    assert spelled("round(2)", fact("4.2%", Decimal("0.04217"))) == "4.22%"
    assert spelled("duration", fact("35:18", datetime.timedelta(hours=35, minutes=18))) == (
        "1 day, 11 hours and 18 minutes"
    )


@pytest.mark.parametrize(
    ("written", "value", "category"),
    [("round(0)", "1.2", "one"), ("round(1)", "1", "other"), ("compact", "1000000", "other")],
)
def test_the_plural_is_that_of_the_number_as_printed(written, value, category):
    assert figures.spell(value, filters_of(written), Settings()).plural == category


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("round(1.5)", "whole number"),
        ("round(1, nearest)", "even, down, up"),
        ("scaled(0)", "above 0"),
        ('money("usd")', '"USD"'),
        ('date("yyyy-mm-dd")', "d MMMM y"),
        ('date("DD.MM.YYYY")', "d MMMM y"),
        ('measure("kilomter")', "kilometer"),
    ],
)
def test_a_bad_argument_is_a_fault_with_a_hint(written, hint):
    with pytest.raises(IgenError) as caught:
        spelled(written, "1930")
    assert hint in caught.value.diagnostics[0].hint


@seed(11)
@given(
    st.decimals(-(10**20), 10**20, places=6),
    st.sampled_from(["number", "plain", "signed", 'money("USD")', 'number("0.0")', 'unit("m")']),
)
def test_only_a_rounding_filter_changes_a_number(number, written):
    text = spelled(written, f"{number:f}")
    assert Decimal("".join(each for each in text if each in "-.0123456789")) == number


def test_only_a_typed_number_gets_the_decimal_mark_of_the_language_unasked():
    german = Settings(language="de")
    assert figures.localised(fact("1234.50", Decimal("1234.50")), german) == "1234,50"
    assert figures.localised(fact("1.10"), german) == "1.10"
    assert figures.localised(fact("1.5", Decimal("1.5")), Settings(locale="de")) == "1.5"


def test_an_endless_quotient_is_shown_as_its_text_is_but_rounded_from_its_value():
    third = fact("0.333333333333", Decimal("0." + "3" * 50))
    assert spelled("percent", third) == "33.3333333333%"
    assert spelled("round(14)", third) == "0.33333333333333"


CHAINS = st.lists(st.sampled_from(sorted({case[0] for case in ENGLISH})), min_size=1, max_size=3)
VALUES = st.sampled_from(
    [
        *sorted({case[1] for case in ENGLISH if isinstance(case[1], str)}),
        *("", " ", "0", "-0", "1e99", "1e-99", "9" * 99, "0001-01-01", "9999-12-31T23:59:59+14:00"),
        *("1930", "Monday", "١٢", "-1:30", "$0", "0%"),
    ]
)


@seed(12)
@settings(max_examples=100, deadline=None)
@given(
    CHAINS,
    st.lists(VALUES, min_size=1, max_size=4),
    st.sampled_from(["en", "de", "fr", "es", "ja", "ar", "pl", "tlh"]),
)
def test_any_filters_take_any_values(chain, values, language):
    for value in (values[0], values):
        assert spelled(" | ".join(chain), value, language=language) != ""
