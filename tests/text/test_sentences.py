import pytest

from igendsl.text.sentences import Conventions, sentence_spans

KNOWN = Conventions({"dr", "inc"}, {"it", "the", "er"}, ordinal_stops=True)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Reed met J. R. Quill.", "They left."],
        ["She joined Acme Inc.", "It grew by 2.5%."],
        ['He said "Go."', "(It rained.)", "Why?"],
        ["Yahoo! is a firm.", "It is 5 m.", "Bo left."],
        ["It will reach 9°C.", "Skies stay grey."],
        ["Sales were $5M.", "Profit fell."],
        ["ada sings .", "she left ."],
        ["Er kam am 3. Mai.", "Es stand 2:1.", "Ada ging."],
        ["Il dit « non. »", "¿Qué?"],
        ["यह घर है।", "वह गया।"],
    ],
)
def test_a_text_is_cut_between_its_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, KNOWN)] == sentences


def test_some_sentences_end_with_no_space_or_no_stop():
    assert sentence_spans("晴れです。雨です。") == [(0, 5), (5, 9)]
    assert sentence_spans("Title\n\nBody") == [(0, 5), (7, 11)]


def test_no_sentence_ends_inside_a_value():
    assert sentence_spans("See Go. Now. Bye.", unbroken=[(4, 12)]) == [(0, 12), (13, 17)]
