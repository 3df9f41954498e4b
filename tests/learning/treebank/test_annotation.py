import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.learning.treebank import parse_annotation
from igendsl.learning.treebank.annotation import MAX_CHARACTERS, MAX_TAGS


def test_the_plain_text_has_the_fillers_and_no_markup():
    sentence = parse_annotation("[NAME Ada Quill], [AGE 61]-year-old [? keen] sailor, left.")
    assert sentence.text == "Ada Quill, 61-year-old keen sailor, left."
    assert [(span.tag, sentence.filler(span)) for span in sentence.spans] == [
        ("NAME", "Ada Quill"),
        ("AGE", "61"),
        ("?", "keen"),
    ]
    assert [span.tag for span in sentence.inputs] == ["NAME", "AGE"]


def test_an_index_links_two_tags_and_is_no_part_of_their_names():
    sentence = parse_annotation("[POST-P1 chair] and [POST-P2 owner] of [FIRM*-P1+P2 Acme]")
    assert [span.tag for span in sentence.spans] == ["POST", "POST", "FIRM*"]
    assert [tuple(map(sentence.filler, link)) for link in sentence.links()] == [
        ("chair", "Acme"),
        ("owner", "Acme"),
    ]


def test_escaped_brackets_are_text():
    sentence = parse_annotation(r"[NAME Ada \[sic\]] wrote \[1\] and a\b.")
    assert sentence.text == r"Ada [sic] wrote [1] and a\b."
    assert sentence.filler(sentence.spans[0]) == "Ada [sic]"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("[NAME Ada left.", "`[NAME` is never closed"),
        ("[NAME Ada [AGE 6]]", "`[AGE` opens inside `[NAME`"),
        ("Ada] left.", "a `]` closes no tag"),
        ("[NAME ] left.", "`[NAME]` marks no words"),
        ("[1 Ada] left.", "`[1` does not start a tag"),
        ("[NAME- Ada]", "`[NAME-` does not start a tag"),
        ("[NAME-1 Ada], [AGE-2 6]", "the index `1` stands on 1 tag"),
        ("[A-1 a] [B-1 b] [C-1 c]", "the index `1` stands on 3 tags"),
        pytest.param("a" * (MAX_CHARACTERS + 1), "longer than", id="long"),
        pytest.param("[A a]" * (MAX_TAGS + 1), "more than", id="many"),
    ],
)
def test_a_mistake_is_named(source, complaint):
    with pytest.raises(IgenError) as raised:
        parse_annotation(source)
    assert complaint in str(raised.value)
