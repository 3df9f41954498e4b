import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.text.identifiers import attribute_words
from tests.support.finishing import credited, finish, text


@pytest.mark.parametrize(
    "phrase",
    [
        *("an FBI agent", "an 800 m runway", "an 11% rise", "an 18th-century inn", "an MBA"),
        *("a university", "an hour-long film", "a one-off", "a European", "a NASA probe"),
        *("an unusual one", "an uninhabited isle", "a unit", "a UN body", "an X-ray", "an école"),
        *("a 110 m race", "an 11,000 crowd", "an 1890 map", "a 1,800 crowd", "an onerous task"),
        *("a STEM tutor", "a SWAT officer", "a SPAC founder", "a UNESCO envoy", "a UEFA coach"),
        *("a UCLA student", "an Uber driver", "an unitemised bill", "an FDA rule", "a FIFA ban"),
        *(
            "an RAF pilot",
            "an NHS nurse",
            "an LED lamp",
            "a LIDAR unit",
            "an Urdu poet",
            "an HTML page",
        ),
        *("a unicorn", "an unimportant one", "a unionised mill", "a Utah town", "an M25 exit"),
        *("an unidentified man", "a UNICEF envoy", "an ASEAN state", "a USAF jet", "a euro"),
        *("an honest man", "a Ukrainian", "an umbrella", "an mRNA vaccine", "a U-boat", "an SUV"),
    ],
)
@pytest.mark.parametrize("written", ["a", "an"])
def test_the_article_follows_the_sound_of_the_value(phrase: str, written: str) -> None:
    value = phrase.partition(" ")[2]
    assert text(f'"is {written}" $x', {"x": value}) == f"Is {phrase}"


@pytest.mark.parametrize(
    ("words", "value", "right"),
    [
        ('"a" "extremely" $x "fever"', "bad", "An extremely bad fever"),
        ('"a" $x | quoted "sign"', "open", 'An "open" sign'),
        ('"sells" $x "."', "Vitamin A extract", "Sells Vitamin A extract."),
        ('"chose Plan A" $x "."', "early", "Chose Plan A early."),
        ('$x "opened."', "eBay", "eBay opened."),
        ('$x "opened."', "adidas", "adidas opened."),
        ('$x "is big."', "Acme Inc. of Ohio", "Acme Inc. of Ohio is big."),
        ('"is in" $x "."', "Washington, D.C.", "Is in Washington, D.C."),
        ('"is in" $x "."', "Yahoo!", "Is in Yahoo!"),
        ('"is in" $x ", too."', "D.C.", "Is in D.C., too."),
        ('"," $x "," ", was named," "."', "Ada", "Ada, was named."),
        ('$x "," "; so"', "Ada", "Ada; so"),
        ('"near the" $x', "The Mill", "Near The Mill"),
        ('"near the" $x', "Theatre", "Near the Theatre"),
        ('"scored" $x "."', 0, "Scored 0."),
        ('$x "\'s coast"', "the Netherlands", "The Netherlands' coast"),
        ('$x "\'s coast"', "Peru", "Peru's coast"),
        ('"a" $x "-year-old"', 8, "An 8-year-old"),
        ('$x "-" "based"', "Oslo", "Oslo-based"),
        ('"an ex-" $x', "pilot", "An ex-pilot"),
        ('"she (" "born" $x "," ") won"', 1901, "She (born 1901) won"),
        ('"called \\"" $x "\\" here"', "Bo", 'Called "Bo" here'),
        ('"rose" $x "%" "."', 5, "Rose 5%."),
        ('"rose" $x "%" "."', "5%", "Rose 5%."),
        ('"costs £" $x "."', 20, "Costs £20."),
        ('"costs £" $x "."', "£20", "Costs £20."),
        ('"costs" $x "€" "."', 20, "Costs 20€."),
        ('"costs" $x "€" "a day"', 20, "Costs 20€ a day"),
        ('"in" $x "£" $x "went"', 20, "In 20 £20 went"),
        ('"lies in St." $x "now"', "Ives", "Lies in St. Ives now"),
        ('"is" $x "." "it is." // "so" /// "and"', "old", "Is old. It is. So\n\nAnd"),
    ],
)
def test_words_and_values_are_joined(words: str, value: object, right: str) -> None:
    assert text(words, {"x": value}) == right


@pytest.mark.parametrize(
    ("items", "right"),
    [
        (["A"], "A"),
        (["A", "B"], "A and B"),
        (["A", "B", "C"], "A, B and C"),
        (["1,000", "2,000", "3"], "1,000, 2,000 and 3"),
        (["Ayr, UK", "Bern", "Cork"], "Ayr, UK; Bern; and Cork"),
        (["salt and pepper", "oil"], "salt and pepper, and oil"),
    ],
)
def test_a_list_is_punctuated_so_that_its_items_stay_apart(items: list[str], right: str) -> None:
    assert text('"has" $x', {"x": items}) == f"Has {right}"


def test_a_repeated_item_is_said_once_and_credits_both_facts() -> None:
    written = finish('"has" $x | lower', {"x": ["Tea", "jam", "tea"]})
    assert written.text == "Has tea and jam"
    assert credited(written) == ["tea", "tea", "jam"]


def test_a_paraphrase_spans_its_tokens() -> None:
    written = finish('$y "is a" OPEN "pub."', {"x": "yes", "y": "Bo"}, "", 'OPEN -> "open" if $x')
    assert written.text == "Bo is an open pub."
    assert credited(written) == ["Bo", "open"]


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=3, max_size=3))
def test_any_value_stands_verbatim_at_its_offsets(values: list[str]) -> None:
    written = finish('$x ", a" $y ", won (the" $z ")."', dict(zip("xyz", values, strict=True)))
    assert len(written.facts) == 3
    assert credited(written) == [said.fact.text for said in written.facts]


@pytest.mark.parametrize(
    ("name", "words"),
    [("birthPlace", "birth place"), ("ISBN_number", "ISBN number"), ("homeURL", "home URL")],
)
def test_an_attribute_becomes_words_and_keeps_its_acronyms(name: str, words: str) -> None:
    assert attribute_words(name) == words
