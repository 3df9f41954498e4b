import pytest

from igendsl import Domain
from igendsl.language.diagnostics import IgenError
from igendsl.language.filters import FIGURES, FILTERS
from igendsl.realizing.finishing.filters import CASES
from tests.support.finishing import credited, finish, text

EXAMPLES = [
    ("plain | unbracketed", "253.0 (squareKilometres)", "253 square kilometres"),
    ("unbracketed", "Ada (singer)", "Ada (singer)"),
    ("spelled", "3", "three"),
    ("spelled", "3.5", "3.5"),
    ("ordinal", "112", "112th"),
    ("spelled | ordinal", "21", "twenty-first"),
    ('unit("award", "awards")', "1", "1 award"),
    ('spelled | unit("award", "awards")', "2", "two awards"),
    ("lower", "Hip-Hop BBC eBay McCoy Vitamin A", "hip-hop BBC eBay McCoy vitamin A"),
    ("the", "Alps", "the Alps"),
    ("the", "The Hague", "The Hague"),
    ("a", ["actor", "poet"], "an actor and a poet"),
    ("or", ["tea", "jam"], "tea or jam"),
    ("quoted", "Moth", '"Moth"'),
    ("quoted", '"Moth"', '"Moth"'),
    ("apposed", "Ada (jazzSinger)", "the jazz singer Ada"),
    ("conjoined", "oak, ash, elm", "oak, ash and elm"),
    ("conjoined", "Ash Prize, Orn Prize", "Ash Prize and Orn Prize"),
    ("conjoined", "Tides (1905), Salt, Again (1907)", "Tides (1905), Salt, Again (1907)"),
    ("conjoined", "Tides (1905), Salt (Orn, 1907)", "Tides (1905) and Salt (Orn, 1907)"),
    ("conjoined", "Orn College, Ash College, Orn", "Orn College, Ash College, Orn"),
    ("conjoined", "College of New Ash, New Ash", "College of New Ash, New Ash"),
    ("conjoined", '"Salt, smoke"', '"Salt, smoke"'),
    ("conjoined", "Tides, 1905", "Tides, 1905"),
    ("conjoined", "A, 1; B, 2", "A, 1; and B, 2"),
    ("continued", "Led the Navy", "led the Navy"),
    ("common", "Test Pilot", "test pilot"),
    ("verbatim", "United Kingdom", "United Kingdom"),
    ("apposed", "Ada (Norway)", "Ada (Norway)"),
    ("unbracketed", "12 million (dollars)", "12 million dollars"),
    ("unqualified", "Ada (singer)", "Ada"),
    ("unqualified", ["Ada (singer)", "Ada (ship)"], "Ada (singer) and Ada (ship)"),
    ("unqualified", "Orn (town), Wessex", "Orn, Wessex"),
    ("unqualified", "Bolt (film)", "the film Bolt"),
    ("unqualified", "Rock (geology)", "Rock"),
    ("unqualified", "Orn (amateurs)", "Orn (amateurs)"),
    ("unqualified", "12 (km)", "12 (km)"),
    ("words", "New_York", "New York"),
    ('words("k-", "-kin")', "k-step-son-kin-2", "step son"),
    ('without("language")', "Greek language", "Greek"),
    ('without("language")', "language", "language"),
    ('text("closed")', "0", "closed"),
    ("sentence", ["It rains", "so it goes."], "It rains. So it goes."),
    ("capital", "kettle", "kettle"),
    ("attribute", "7", "x"),
    ("upper", "Ada Quill", "ADA QUILL"),
    ("titled", "the BBC of eBay's half-day", "The BBC of eBay's Half-Day"),
    ("titled", "WAR AND PEACE", "War and Peace"),
    ("first_word", "Ada B. Quill", "Ada"),
    ("last_word", "Ada B. Quill", "Quill"),
    ("surname", "Ada B. Quill", "Quill"),
    ("surname", "Ada von Quill Jr.", "von Quill"),
    ("surname", "Al Quill III (singer)", "Quill"),
    ("surname", "Quill, Ada", "Quill"),
    ("surname", "Nguyễn Thị Lan", "Nguyễn Thị Lan"),
    ("last_word | initial", "Ada Quill", "Q"),
    ("serial", ["A", "B", "C"], "A, B, and C"),
    ("serial", ["A", "B"], "A and B"),
    ('separator(";")', ["A", "B", "C"], "A; B; and C"),
    ('separator(",", "")', ["A", "B", "C"], "A, B, C"),
    ('separator("/", "")', ["A", "B"], "A / B"),
    ('joined("/", " & ")', ["A", "B", "C"], "A/B & C"),
    ('joined(", ", ", or ", " or ")', ["A", "B"], "A or B"),
    *((name, "Ur", f"{name} Ur") for name in ("in", "to", "from")),
    ('runs | unit("km") | quoted', [1, 2, 3, 7], '"1 to 3 km" and "7 km"'),
]


@pytest.mark.parametrize(("filters", "value", "right"), EXAMPLES)
def test_a_filter_loses_nothing(filters: str, value: object, right: str) -> None:
    assert text(f'"is" $x | {filters}', {"x": value}) == f"Is {right}"


def test_every_filter_has_a_case() -> None:
    used = {f.partition("(")[0].strip() for c in EXAMPLES for f in c[0].split("|")}
    elsewhere = {"heading", "bullet", "bullets", "bold", "italic", "subject", "object", *CASES}
    assert used >= FILTERS.keys() - FIGURES.keys() - elsewhere


def test_the_locale_spells_dates_and_numbers() -> None:
    data = {"x": "1930-03-05", "y": "1234.5"}
    assert text("$x | date $y | number", data, "set locale = de") == "5. März 1930 1.234,5"


@pytest.mark.parametrize(("form", "rules"), [("yyyy-mm-dd", ""), ("long", "set locale = zz")])
def test_a_bad_pattern_or_locale_is_a_fault_with_a_hint(form: str, rules: str) -> None:
    with pytest.raises(IgenError) as caught:
        text(f'$x | date("{form}")', {"x": "1930-08-25"}, rules)
    assert caught.value.diagnostics[0].hint


def test_a_value_opens_a_sentence_with_a_capital_only_after_a_filter() -> None:
    assert text("$x | lower // $y | capital // $y", {"x": "Tea", "y": "jam"}) == "Tea Jam jam"


def test_the_adds_no_second_determiner() -> None:
    assert text('"a" $x | the "and its" $x | the', {"x": "Alps"}) == "An Alps and its Alps"


def test_the_attribute_filter_leaves_the_fact_to_its_value() -> None:
    written = finish('$eyeColor | attribute ":" $eyeColor', {"eyeColor": "grey"})
    assert (written.text, credited(written)) == ("Eye color: grey", ["grey"])


def test_formats_apply_in_order_unless_the_slot_has_filters() -> None:
    rules = 'format $x as plain\nformat as unit("m") if value is number'
    assert text('$x "," $y "," $x | number', {"x": "5.0", "y": "no"}, rules) == "5 m, no, 5.0"


def test_formats_apply_to_names() -> None:
    data = {"@triples": [["United Isles", "capital", "Ur"]]}
    rules = 'format as the if value like "United *"'
    assert text('@p "has" $capital', data, rules) == "The United Isles has Ur"


def test_a_format_that_reads_the_record_is_asked_again_for_each_one():
    rules = """otherwise select
consult metric
type length if value.^x.metric = "yes"
format $x as unit("m") if value is length
S -> $x "."
"""
    domain = Domain.from_source(rules)
    texts = [domain.generate({"x": 5, "metric": each}).text for each in ("yes", "no", "yes")]
    assert texts == ["5 m.", "5.", "5 m."]
