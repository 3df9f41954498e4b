import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.learning.treebank import parse_annotation, parse_tree
from igendsl.learning.treebank.areas import find_areas, split_coordination
from igendsl.learning.treebank.merging import merge


def areas(annotated, tree):
    return find_areas(merge(parse_annotation(annotated), parse_tree(tree)))


def test_a_tree_like_figure_5_6_reduces_to_figure_5_9():
    annotated = (
        "[NAME Ada B. Quill], the [AGE 61]-year-old [TITLE-P1 owner] and [TITLE-P2 head brewer] of"
        " [FIRM-P1+P2 Tern Valley Ales], was appointed to the [STATUS vacant] seat of"
        " [POST deputy warden] of this [BUSINESS hop growing guild]."
    )
    tree = """
    (S (NP-SBJ-1 (NP (NNP Ada) (NNP B.) (NNP Quill))
                 (, ,)
                 (NP (NP (DT the) (JJ 61-year-old)
                         (NX (NX (NN owner)) (CC and) (NX (JJ head) (NN brewer))))
                     (PP (IN of) (NP (NNP Tern) (NNP Valley) (NNP Ales))))
                 (, ,))
       (VP (VBD was)
           (VP (VBN appointed) (NP (-NONE- *-1))
               (PP-CLR (TO to)
                  (NP (NP (DT the) (JJ vacant) (NN seat))
                      (PP (IN of)
                          (NP (NP (NN deputy) (NN warden))
                              (PP (IN of) (NP (DT this) (NN hop) (VBG growing) (NN guild)))))))))
       (. .))"""
    assert str(areas(annotated, tree)) == (
        "{S {NP [NP $NAME] ,"
        " {NP {NP the [CD $AGE] -year-old {NX [NX $TITLE] and [NX $TITLE]}} [PP of $FIRM]} ,}"
        " {VP was appointed to [NP the $STATUS seat] {PP of [NP $POST] [PP of this $BUSINESS]}} .}"
    )


def test_a_sentence_with_one_tag_is_one_input_area():
    tree = "(S (NP (NNP Ada)) (VP (VBD left)) (. .))"
    assert str(areas("[NAME Ada] left.", tree)) == "[S $NAME left .]"


def test_a_tag_may_cover_several_phrases():
    tree = "(NP (NP (NN head)) (, ,) (NP (NNS sales)) (PP (IN at) (NNP Acme)))"
    assert str(areas("[POST head, sales] at [FIRM Acme]", tree)) == "{NP [NNS $POST] [PP at $FIRM]}"


def test_a_tag_may_not_cross_the_brackets():
    tree = "(S (NP (DT The) (NN chair)) (VP (VBD left) (RB early)))"
    with pytest.raises(IgenError, match="the tag `POST` crosses a bracket of the tree's `NP`"):
        areas("The [POST chair left] early", tree)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("a and b", "{X [NP $A] and [NP $B]}"),
        ("named a and b", "{X named {NP [NP $A] and [NP $B]}}"),
        ("a , b , and c p", "{X {NP [NP $A] , [NP $B] , and [NP $C]} [PP $P]}"),
        ("a and b , c", "{X {NP [NP $A] and [NP $B]} , [NP $C]}"),
        ("a , b p", "{X [NP $A] , [NP $B] [PP $P]}"),
        ("named a and p", "{X named [NP $A] and [PP $P]}"),
    ],
)
def test_coordination_gets_a_level_of_its_own(words, expected):
    labels = {"a": "NP", "b": "NP", "c": "NP", "p": "PP"}
    tokens = words.split()
    annotated = " ".join(f"[{w.upper()} {w}]" if w in labels else w for w in tokens)
    tree = " ".join(f"({labels[w]} (NN {w}))" if w in labels else f"(W {w})" for w in tokens)
    assert str(split_coordination(areas(annotated, f"(X {tree})"))) == expected
