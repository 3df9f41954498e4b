import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.text.tokens import words
from tests.support.finishing import credited, finish, text

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=80)
TRICKY = ["a", "an", "the", "A", "de", "le", "liegt an", "'s", "st", "in", "is", "they", "ca."]
MARKS = [*".,;:!?()\"'-–/%£«»¿。", " ", "  ", "\n"]
STRINGS = st.lists(
    st.sampled_from(TRICKY + MARKS) | st.text(st.characters(categories=["L", "N"]), min_size=1),
    min_size=1,
    max_size=4,
).map("".join)
PRIZES = 'P(p) -> "the" $a\nP(p) -> "the" $b\nP(p) -> "the" $c'
WON = {"name": "Ada", "a": "Ash Cup", "b": "Orn Prize", "c": "Elm Medal"}


def written(string):
    return json.dumps(string, ensure_ascii=False)


@pytest.mark.parametrize(
    ("sentence", "right"),
    [
        ('"is" $x ~ "km long"', "Is 8km long"),
        ('"rose" $x " %" "."', "Rose 8 %."),
        ('"is " " a " $x', "Is an 8"),
        ('"is a " ~ $x', "Is a 8"),
        ('"is" $x " ."', "Is 8 ."),
        ('"is  (  a ) an x ,y" $x', "Is  (  a ) an x ,y 8"),
        ('"Dear" $x "," "\\n" "thanks"', "Dear 8,\nthanks"),
        ('"Dear" $x "," // "Thanks!!"', "Dear 8, Thanks!!"),
        ('$x "\\n" // "next" /// "last\\n" /// $x', "8\nNext\n\nLast\n\n8"),
        ('"owes £" $y', "Owes -£10"),
        ('"owes US$" $y "."', "Owes -US$10."),
        ('"晴れ、" $x "度。" // "雨"', "晴れ、8度。雨"),
    ],
)
def test_a_rule_decides_its_own_spaces(sentence, right):
    assert text(sentence, {"x": 8, "y": -10}) == right


def test_capitals_can_be_left_to_the_rules():
    sentences = '"the" $x | lower "." // $x | lower "." // $x | lower | capital'
    assert text(sentences, {"x": "Inn"}, "set capitals = false") == "the inn. inn. Inn"


@pytest.mark.parametrize("language", ["en", "fi"])
@SEEDED
@given(st.lists(STRINGS, min_size=2, max_size=4))
def test_with_glue_and_no_capitals_a_sentence_is_exactly_its_items(language, strings):
    strings = ["so", *strings]
    sentence = " ~ $x ~ ".join(map(written, strings))
    rules = f"set language = {language}\nset capitals = false"
    assert text(sentence, {"x": "Apple"}, rules).rstrip() == "Apple".join(strings).rstrip()


@SEEDED
@given(
    st.lists(STRINGS, min_size=1, max_size=5), st.sampled_from(["Elbe", "The Hague", "in Ur", "8"])
)
def test_the_neutral_pack_changes_no_word_of_a_rule(strings, value):
    sentence = " $x ".join(
        f'{written(each)} ","' if len(each) % 3 == 0 else written(each) for each in strings
    )
    result = finish(sentence, {"x": value}, "set language = fi\nset capitals = false")
    own = [result.text[t.start : t.end] for t in result.tokens if t.kind == "words"]
    assert [word for each in own for word in words(each)] == [w for s in strings for w in words(s)]


@pytest.mark.parametrize(
    ("language", "right"),
    [
        ("fi", "A, B ja C"),
        ("it", "A, B e C"),
        ("zh", "A、B和C"),
        ("am", "A፣ B እና C"),
        ("xx", "A, B, C"),
    ],
)
def test_the_neutral_pack_takes_lists_from_babel(language, right):
    assert text("$x", {"x": ["A", "B", "C"]}, f"set language = {language}") == right
    phrases = "P -> $a\nP -> $b\nP -> $c"
    assert (
        text("P+", dict(zip("abc", "ABC", strict=True)), f"set language = {language}", phrases)
        == right
    )


@pytest.mark.parametrize(
    ("language", "word", "right"), [("tr", "iyi", "İyi"), ("ka", "და", "და"), ("nl", "ijs", "IJs")]
)
def test_a_capital_is_the_language_s_own(language, word, right):
    assert text(f'"{word}"', {"x": 1}, f"set language = {language}") == right


@pytest.mark.parametrize(
    ("filters", "rules", "right"),
    [
        ("", "", "the Ash Cup, the Orn Prize and the Elm Medal."),
        ("| or", "set serial_comma = true", "the Ash Cup, the Orn Prize, or the Elm Medal."),
        ('| separator(";") | serial', "", "the Ash Cup; the Orn Prize; and the Elm Medal."),
        ("| upper", "", "THE ASH CUP, THE ORN PRIZE and THE ELM MEDAL."),
    ],
)
def test_phrases_are_listed(filters, rules, right):
    assert text(f'@p "won" P(p)+ {filters} "."', WON, rules, PRIZES) == f"Ada won {right}"


def test_phrases_with_commas_are_parted_by_semicolons():
    right = "The Ash Cup, Ur; the Orn Prize; and the Elm Medal"
    assert text("P(p)+", WON | {"a": "Ash Cup, Ur"}, "", PRIZES) == right


def test_a_repeated_number_stays_in_its_list():
    assert credited(finish("$x", {"x": [1, 1, 2]})) == ["1", "1", "2"]


def marked(result):
    return [(each.kind, result.text[each.start : each.end], each.level) for each in result.markup]


def test_markup_is_kept_beside_the_text():
    sentences = (
        '("news of" @p | italic) | heading(2) // "she won:" P(p)+ | bullets "." // $a | bold "."'
    )
    result = finish(sentences, WON, "", PRIZES.rpartition("\n")[0])
    assert result.text == "News of Ada\n\nShe won:\n- The Ash Cup\n- The Orn Prize\n\nAsh Cup."
    assert marked(result) == [
        *(("heading", "News of Ada", 2), ("italic", "Ada", 0)),
        *(("bullet", "- The Ash Cup", 0), ("bullet", "- The Orn Prize", 0), ("bold", "Ash Cup", 0)),
    ]


def test_sentences_and_values_can_be_bullets():
    result = finish('("size:" $a) | bullet // $x | bullets /// $a', {"a": "L", "x": ["tea", "jam"]})
    assert result.text == "- Size: L\n- tea\n- jam\n\nL"
    assert len(result.markup) == 3


def test_markup_leaves_a_value_its_formats_and_a_format_can_give_markup():
    result = finish(
        '"a" $a | bold $b', {"a": 8, "b": "Ur"}, 'format $a as unit("m")\nformat $b as italic'
    )
    assert (result.text, marked(result)) == ("An 8 m Ur", [("bold", "8 m", 0), ("italic", "Ur", 0)])


def test_every_token_has_its_span():
    rules = 'pronouns p: "she", "her", "her"'
    result = finish(
        '@p "is a" $job "." // @p\'s $job | attribute {is} "new."',
        {"name": "Ada", "job": "actor"},
        rules,
    )
    assert [(each.kind, result.text[each.start : each.end]) for each in result.tokens] == [
        *(("mention", "Ada"), ("words", "is an"), ("value", "actor"), ("words", ".")),
        *(("mention", "Her"), ("attribute", "job"), ("words", "is"), ("words", "new.")),
    ]


def test_a_possessive_ending_is_part_of_its_mention():
    result = finish('@p\'s "inn"', {"name": "Ada"})
    assert (result.tokens[0].end, result.tokens[0].entity is not None) == (5, True)


@pytest.mark.parametrize(
    ("last", "right"), [('$x "left."', "Bo left"), ('"in" $y "."', "In D.C."), ('$x "!"', "Bo!")]
)
def test_the_text_s_closing_stop_can_be_left_out(last, right):
    result = text(f'"so." // {last}', {"x": "Bo", "y": "D.C."}, "set closing_stop = false")
    assert result == f"So. {right}"
