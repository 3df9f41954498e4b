import pytest

from igendsl.language.formatter import format_statements
from igendsl.learning.structure import learn_constraints, learn_order
from igendsl.learning.structure.constraints import singly
from igendsl.learning.structure.fitness import alignment, kendall_tau
from igendsl.learning.structure.motifs import cluster, find_motifs, match_sets
from igendsl.learning.structure.precedence import confidence, settled
from tests.support.plans import Stages


def pattern(text):
    return tuple(None if each == "?" else each for each in text)


def motifs(*sequences, **options):
    found = find_motifs(sequences, **options)
    return {"".join(each or "?" for each in motif.pattern) for motif in found}


def test_only_the_most_specific_motif_for_a_set_of_places_is_kept():
    assert motifs("abxde", "abyde", "abzde", support=1) == {"ab?de"}


def test_a_less_specific_motif_stays_if_it_matches_more_often():
    assert motifs("abc", "abc", "axc", support=0.6) == {"abc", "a?c"}


def test_a_motif_has_no_more_wild_cards_than_its_window_allows():
    assert motifs("apqb", "arsb") == set()
    assert motifs("apqb", "arsb", filled=2, width=4) == {"a??b"}


def test_motifs_that_match_in_the_same_places_are_one_cluster():
    sequences = ["abcd"] * 9 + ["abxd"] + ["pq"] * 10
    groups = cluster(find_motifs(sequences), sequences)
    assert {frozenset(group) for group in groups} == {
        frozenset({pattern("abcd"), pattern("ab?d")}),
        frozenset({pattern("pq")}),
    }


@pytest.mark.parametrize(
    ("text", "bags", "start"),
    [
        ("aab?d", ["bada", "add"], 0),
        ("aab", ["ab", "b"], None),
        ("abc", ["x", "ya", "b", "zc"], 1),
        ("abc", ["a", "bx", "c"], None),
        ("ab", ["ba"], 0),
        ("ab", ["b", "a"], None),
    ],
)
def test_a_pattern_matches_over_a_sequence_of_bags(text, bags, start):
    assert match_sets(pattern(text), [list(each) for each in bags]) == start


def test_the_binomial_test():
    assert confidence(6, 0) == pytest.approx(1 - 1 / 64)
    assert confidence(8, 2) == pytest.approx(1 - 56 / 1024)
    assert confidence(115, 86) == pytest.approx(confidence(114, 86), abs=0.01)


def test_constraints_score_plans_and_are_checked_on_other_sequences():
    found = learn_constraints(["abc"] * 10 + ["pq", "qp"] * 5)
    assert {("a", "b"), ("⟨a b c⟩", "c")} <= {each[:2] for each in found.constraints}
    assert not any("p" in each[:2] for each in found.constraints)
    assert found.score(singly("abc")) == 1 > found.score(singly("bac")) > found.score(singly("cba"))
    assert found.verdicts(["ab", "bc", "bc", "cb", "ca"]) == (1, 1, 1)


def test_order_statements_leave_out_what_others_imply_and_plan_on_their_own():
    source = format_statements(learn_order(["cab"] * 10 + ["cb", "bd", "db"]))
    assert source == "order $a before $b  # 10+ texts\norder $c before $a  # 10+ texts\n"
    assert Stages(source).said({"b": 1, "c": 2}) == ["c=2", "b=1"]


def test_the_weakest_pair_of_a_circle_is_dropped():
    later = settled({("a", "b"): 9, ("b", "c"): 8, ("c", "a"): 7})
    assert later == {"a": {"b", "c"}, "b": {"c"}, "c": set()}


def test_an_alignment_cannot_cross():
    assert alignment(["ab", "c"], "bac") == 3
    assert alignment(["a", "b", "c"], "cba") == -1
    assert alignment(["qrs", "tp", "rq", "pu"], "pqrstuv") == 3
    assert alignment([], "ab") == -2


def test_kendalls_tau():
    assert (kendall_tau("abc", "abc"), kendall_tau("abc", "cba")) == (1, -1)
    assert kendall_tau("abcd", "xbacd") == pytest.approx(2 / 3)
    assert kendall_tau("ab", "bc") is None
