import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.learning.treebank import constituents, parse_tree
from igendsl.learning.treebank.trees import MAX_DEPTH


def labelled(tree, text):
    return [(each.label, text[each.start : each.end]) for each in constituents(tree, text)]


def test_constituents_are_stretches_of_the_text_with_parents_first():
    tree = "(S (NP (NNP Ada)) (VP (VBD left) (NP (NNP Oslo))) (. .))"
    assert constituents(tree, "Ada  left Oslo.") == [
        (0, 15, "S", 0),
        (0, 3, "NP", 1),
        (0, 3, "NNP", 2),
        (5, 14, "VP", 1),
        (5, 9, "VBD", 2),
        (10, 14, "NP", 2),
        (10, 14, "NNP", 3),
        (14, 15, ".", 1),
    ]


@pytest.mark.parametrize("wrapper", ["( {} )", "(ROOT {})", "{}"])
def test_traces_function_tags_and_wrappers_are_left_out(wrapper):
    marked = "(S (NP-SBJ-1 (NNP Ada)) (VP=2 (VBD won) (S (NP (-NONE- *-1)))))"
    plain = "(S (NP (NNP Ada)) (VP (VBD won)))"
    assert parse_tree(wrapper.format(marked)) == parse_tree(plain)


@pytest.mark.parametrize(
    ("words", "text", "found"),
    [
        ("-LRB- a -RRB-", "(a)", ["(", "a", ")"]),
        ("-LSB- a -RSB-", "[a]", ["[", "a", "]"]),
        ("`` a ''", '"a"', ['"', "a", '"']),
        ("`` Ada 's ''", "“Ada’s”", ["“", "Ada", "’s", "”"]),
        (r"3\/4 -- did n't", "3/4—didn't", ["3/4", "—", "did", "n't"]),
        ("Acme Corp. .", "Acme Corp.", ["Acme", "Corp.", ""]),
    ],
)
def test_a_treebanks_spellings_are_found_in_ordinary_text(words, text, found):
    tree = f"(S {' '.join(f'(X {word})' for word in words.split())})"
    assert [words for _, words in labelled(tree, text)[1:]] == found


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Ada lost", "the tree has `won` where the text has `lost`"),
        ("Ada", "the tree has `won` where the text has ended"),
        ("Ada won again", "the text goes on with `again`"),
    ],
)
def test_a_disagreement_names_the_word(text, complaint):
    with pytest.raises(IgenError) as raised:
        constituents("(S (NNP Ada) (VBD won))", text)
    assert complaint in str(raised.value)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("(S (NP (NNP Ada))", "lacks 1 `)`"),
        ("(S (NNP Ada)))", "a `)` too many"),
        ("(S (NP Ada Quill))", "`Quill` in the tree has no part of speech"),
        ("(S (NP))", "`(NP)` in the tree is empty"),
        ("(S (X a)) (S (X b))", "one bracketed phrase"),
        ("(S (-NONE- *))", "with words in it"),
        ("", "one bracketed phrase"),
        pytest.param("(S " * (MAX_DEPTH + 1), "nests deeper", id="deep"),
    ],
)
def test_a_malformed_tree_is_refused(source, complaint):
    with pytest.raises(IgenError) as raised:
        parse_tree(source)
    assert complaint in str(raised.value)
