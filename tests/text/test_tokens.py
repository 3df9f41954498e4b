import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.text.tokens import token_texts, tokenize, words


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Ada's dog didn't run.", "Ada 's dog didn't run ."),
        ("£1,200.50 for 5km, or 4–2", "£ 1,200.50 for 5 km , or 4 – 2"),
        ("l'eau d'ici", "l'eau d'ici"),
        ("cafe\u0301 noir", "cafe\u0301 noir"),
        ("दिल्ली बड़ी है।", "दिल्ली बड़ी है ।"),
        ("東京は3区とEUです。", "東 京 は 3 区 と EU で す 。"),
        ("Москва — город", "Москва — город"),
    ],
)
def test_a_text_in_any_script_is_cut_into_tokens(text, tokens):
    assert token_texts(text) == tokens.split()


def test_words_leave_out_the_marks():
    assert words("Yes, 3.5 (or so).") == ["Yes", "3.5", "or", "so"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text())
def test_tokens_stand_at_their_offsets_and_hold_all_but_the_spaces(text):
    tokens = tokenize(text)
    assert all(text[each.start : each.end] == each.text for each in tokens)
    assert "".join("".join(token_texts(text)).split()) == "".join(text.split())
