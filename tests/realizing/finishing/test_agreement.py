import pytest

from igendsl import Domain
from igendsl.language.diagnostics import IgenError
from tests.support.finishing import text

ADA = {"name": "Ada"}
THEY = 'pronouns p: "they", "them", "their"'


@pytest.mark.parametrize(
    ("sentence", "value", "right"),
    [
        ('"there" {is: $x} $x {boat}', 1, "There is 1 boat"),
        ('"there" {is: $x} $x {boat}', 2, "There are 2 boats"),
        ("$x {child: $x}", 0, "0 children"),
        ("$x | round(1) {mile}", 1, "1.0 miles"),
        ("$x | round(0) {mile}", 1.2, "1 mile"),
        ('$x | spelled {"grand prize"}', 2, "Two grand prizes"),
        ('$x {"member of parliament"}', 2, "2 members of parliament"),
        ('"the" $x | ordinal {prize}', 2, "The 2nd prize"),
        ('"a" $x {film}', 1990, "A 1990 film"),
        ("$x {vice-president}", 2, "2 vice-presidents"),
        ("{this: $x} $x {city}", 3, "These 3 cities"),
        ('"the" {architect: $x} {is: $x} $x', "Bo", "The architect is Bo"),
        ('"the" {architect: $x} {is: $x} $x', ["Bo", "Cy"], "The architects are Bo and Cy"),
        ('"the" {filling: $x} {is: $x} $x', "nuts", "The fillings are nuts"),
        ('"the" {year: $x} {is: $x} $x "."', 1990, "The year is 1990."),
        ("$x {plays: verb, $x}", ["Bo", "Cy"], "Bo and Cy play"),
        ("$x | or {has: $x}", ["Bo", "Cy"], "Bo or Cy has"),
        ("$x | conjoined {grows: $x}", "oak, ash, elm", "oak, ash and elm grow"),
        ('"there" agree($x, "is", "are") $x | unit("boat", "boats")', 2, "There are 2 boats"),
        ('$x agree($x, "boat", "boats")', 0, "0 boats"),
        ('$x agree($x, "boat", "boats")', 1, "1 boat"),
        ('agree($x, "year is", "years are") $x', 1990, "Year is 1990"),
        ('agree($x, "year is", "years are") $x', [1990, 1991], "Years are 1990 and 1991"),
        ('$x "goal" ~ agree($x, "", "s") "."', 3, "3 goals."),
        ('$x | conjoined agree($x, "grows", "grow")', "oak, elm", "oak and elm grow"),
    ],
)
def test_words_agree_with_a_count_a_list_or_a_value(sentence, value, right):
    assert text(sentence, {"x": value}) == right


@pytest.mark.parametrize(
    ("rules", "right"),
    [
        ("", "Ada is an author, was born here and plays golf."),
        ("features p: past", "Ada was an author, was born here and played golf."),
        ("features p: future", "Ada will be an author, was born here and will play golf."),
        ("features p: plural", "Ada are authors, were born here and play golf."),
        (
            "features p: past if p.died\nfeatures p: plural",
            "Ada are authors, were born here and play golf.",
        ),
        (
            "features p: past\nfeatures p: present, plural",
            "Ada were authors, were born here and played golf.",
        ),
        ('word "Ada": name, plural', "Ada are authors, were born here and play golf."),
    ],
)
def test_one_line_sets_an_entity_s_tense_or_number(rules, right):
    sentence = '@p {is} {a} {author} "," {was} "born here and" {plays} "golf."'
    assert text(sentence, ADA, rules) == right


def test_a_verb_is_plural_after_they_and_singular_after_the_name():
    phrases = 'VP(p) -> {is} {a} {singer} "who" VPS(p)\nVPS(p) -> {prides} {himself}'
    right = "Ada sings. They are a singer who prides themselves."
    assert text('@p {sings} "." // @p VP(p) "."', ADA, THEY, phrases) == right


def test_a_verb_after_a_possessive_has_its_owner_s_tense_but_not_number():
    rules = "features p: plural, past"
    assert text('@p\'s "coach" {is} "Bo"', {"name": "England"}, rules) == "England's coach was Bo"


@pytest.mark.parametrize(("features", "right"), [("feminine", "She has"), ("plural", "They have")])
def test_features_give_pronouns(features, right):
    assert text('@p "won." // @p {has}', ADA, f"features p: {features}") == f"Ada won. {right}"


def test_a_word_statement_adds_a_word_or_overrides_one():
    rules = 'word "vlog": verb, past = "vlogged"\nword "person": noun\nfeatures p: past'
    assert text("@p {vlogs} $n {person}", ADA | {"n": 2}, rules) == "Ada vlogged 2 persons"


def test_a_word_statement_can_say_how_an_acronym_sounds():
    assert text('"a" $x', {"x": "SQL course"}, 'word "SQL": name, consonant') == "A SQL course"


@pytest.mark.parametrize(
    ("count", "right"), [(1, "1 kot"), (3, "3 koty"), (5, "5 kotów"), (22, "22 koty")]
)
def test_a_language_with_no_pack_counts_by_its_cldr_categories(count, right):
    rules = 'set language = pl\nword "kot": noun, plural = "kotów", few = "koty"'
    assert text("$n {kot}", {"n": count}, rules) == right


@pytest.mark.parametrize(
    ("rules", "code", "words"),
    [
        ("VP(p) -> {iss} $a(p)", "unknown-word", "does not know the word `iss`"),
        ("set language = fi\nVP(p) -> {on} $a(p)", "unknown-word", "`neutral` pack"),
        ("VP(p) -> $a(p) {boats: $a}", "unknown-word", "write `boat` for the noun"),
        ("VP(p) -> {is: plurel} $a(p)", "unknown-feature", "did you mean `plural`?"),
        ("features p: past, present", "unknown-feature", "both a tense"),
        ("VP(p) -> $a(p) | the(dativ)", "unknown-feature", "did you mean `dative`?"),
        ('word "x": plural', "bad-word", "needs exactly one of noun"),
    ],
)
def test_an_unknown_word_or_feature_is_a_compile_error(rules, code, words):
    with pytest.raises(IgenError) as raised:
        Domain.from_source(rules)
    assert [each.code for each in raised.value.diagnostics] == [code]
    assert words in str(raised.value)
