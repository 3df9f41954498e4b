from dataclasses import replace
from math import log2, sqrt
from random import Random

import pytest

from igendsl.domain import Domain
from igendsl.realizing.ranking import RANKERS
from igendsl.realizing.shapes import Shape, TagShape
from tests.support.domains import WORDS, domain, flat_grammar, for_seeds, say

RECORD = {"a": "x", "b": "y", "c": "z"}


def comparer(examples, *settings, tags=(), ranker="nearest"):
    """A function from a phrase to its cosines, its expectations and its score."""
    lines = [f'example "{each}"' for each in examples] + [f"set {each}" for each in settings]
    realizer = domain(*lines).realizer
    shape = Shape(tuple(TagShape(tag, (), 1) for tag in tags), len(tags))
    votes = dict.fromkeys(range(len(examples)), 1 / len(examples))
    made = RANKERS[ranker](realizer.searcher.examples, votes, shape)

    def compare(phrase):
        tokens = realizer.grammar.vocabulary.read(phrase)[0]
        return *(each.tolist() for each in made.compare(tokens)), made.score(tokens)

    return compare


def changed(base, **settings):
    return Domain(base.program, settings=replace(base.settings, **settings))


def search(realiser, record=RECORD, wanted=1):
    pool, plan = realiser.select(record).pool, realiser.plan(record)
    (passage,) = realiser.realizer.passages(plan.paragraphs[0][0], pool, wanted)
    return passage.search


def scores(realiser, wanted=1):
    return pytest.approx([cover.score for cover in search(realiser, wanted=wanted).covers])


@pytest.mark.parametrize("weights", ["binary", "count"])
@pytest.mark.parametrize(
    ("edge", "cosines", "expectations"),
    [
        ("a b", [0.7, 0.0], [1.0, 0.7]),
        ("c y", [0.35, 0.5], [0.89, 0.82]),
        ("a b c y", [0.75, 0.35], [0.89, 0.63]),
    ],
)
def test_the_numbers_of_varges_figure_3_1(weights, edge, cosines, expectations):
    found = comparer(["a b c d", "c z"], "ngrams = 1", f"weights = {weights}")(edge)
    assert found[0] == pytest.approx(cosines, abs=0.008)
    assert found[1] == pytest.approx(expectations, abs=0.008)


@pytest.mark.parametrize(("orders", "cosine"), [("1", 1), ("2", 1 / 2), ("3", 0), ("1, 2", 4 / 5)])
def test_terms_are_ngrams_of_the_orders_set(orders, cosine):
    compare = comparer(["x y z"], f"ngrams = {orders}", "weights = count")
    assert compare("y z x")[2] == pytest.approx(cosine)


def test_tfidf_weighs_a_term_by_its_count_and_its_rarity():
    examples = ["x x y", "y z", "z w", "w z"]
    x, y = log2(4 / 1), log2(4 / 2)
    compare = comparer(examples, "ngrams = 1")
    expected = (2 * x * x + y * y) / sqrt((4 * x * x + y * y) * (x * x + y * y))
    assert compare("x y")[0][0] == pytest.approx(expected)
    assert compare("x x y")[2] == pytest.approx(1)


def test_binary_weights_ignore_repeats():
    assert comparer(["x x y"], "ngrams = 1", "weights = binary")("x y y")[2] == pytest.approx(1)


def test_a_term_gains_nothing_from_more_repeats_than_the_instance_has():
    bound, free = (
        comparer(["x y", "z"], "ngrams = 1", f"bound_frequency = {flag}")("x x x")[2]
        for flag in ("true", "false")
    )
    assert (bound, free) == pytest.approx((1 / sqrt(18), 3 / sqrt(18)))


def test_an_unknown_term_costs_less_the_commoner_it_is_assumed_to_be():
    rare, common = (
        comparer(["x", "y", "z", "w"], "ngrams = 1", f"unknown_frequency = {n}")("x new")[2]
        for n in (1, 2)
    )
    assert (rare, common) == pytest.approx((2 / sqrt(8), 2 / sqrt(5)))


@pytest.mark.parametrize(("exclusion", "expected"), [("true", sqrt(3 / 4)), ("false", 1)])
def test_nothing_is_expected_of_a_tag_that_the_input_lacks(exclusion, expected):
    settings = "ngrams = 1", "weights = count", f"exclusion = {exclusion}"
    assert comparer(["x [a] y [b]"], *settings, tags=["a"])("x")[1] == pytest.approx([expected])


@pytest.mark.parametrize("weights", ["tfidf", "binary", "count"])
@for_seeds(15)
def test_expectation_never_rises_and_bounds_every_later_cosine(weights, seed):
    rng = Random(seed)
    examples = [" ".join(rng.choices(WORDS, k=rng.randint(1, 7))) for _ in range(3)]
    compare = comparer(examples, f"weights = {weights}", ranker="consensus")
    words = rng.choices(WORDS, k=6)
    _, promised, _ = compare(" ".join(words[2:4]))
    cosines, expectations, score = compare(" ".join(words))
    for cosine, expectation, before in zip(cosines, expectations, promised, strict=True):
        assert cosine <= expectation + 1e-6 <= before + 2e-6
    assert score == pytest.approx(sum(cosines) / 3, abs=1e-6)


@pytest.mark.parametrize("cover", ["sentence", "all"])
@pytest.mark.parametrize("weights", ["tfidf", "binary", "count"])
@pytest.mark.parametrize("ranker", RANKERS)
@for_seeds(12)
def test_a_star_finds_the_best_scores_of_exhaustive_search(ranker, weights, cover, seed):
    rng = Random(seed)
    base, wanted = domain(*flat_grammar(rng)), rng.choice([1, 1, 3])
    base = changed(base, ranker=ranker, weights=weights, cover=cover)
    base = changed(base, ngrams=rng.choice([(1,), (2,), (1, 2, 3)]))
    pruned = [each.score for each in search(base, wanted=wanted).covers]
    assert pruned == scores(changed(base, prune=False, agenda="depth"), wanted)


def test_pruning_is_exact_for_one_sentence_and_may_miss_a_better_text_of_two():
    base = domain(
        "set prelude = none",
        "set weights = count",
        "set ngrams = 1",
        'S -> $a "ant" $b "."',
        'S -> P "."',
        f'P -> "{"elk " * 19}elk" $c',
        'S -> $a "dog dog dog dog dog" $b "dog dog dog" $c "."',
        'example "[a] ant [b]."',
    )
    single = changed(base, prune=False, cover="sentence", completeness=0.99)
    assert search(base).covers[0].sentences[0].score == search(single).covers[0].sentences[0].score
    assert len(search(changed(base, prune=False)).covers[0].sentences) == 2


@pytest.mark.parametrize("agenda", ["cosine", "depth", "breadth"])
@for_seeds(8)
def test_every_agenda_order_finds_the_same_best_sentence(agenda, seed):
    base = domain(*flat_grammar(Random(seed)), "set cover = sentence")
    assert [search(base).covers[0].score] == scores(changed(base, agenda=agenda))


WIDE = [
    "set prelude = none",
    *(f'P -> "{word}" ${tag}' for tag in RECORD for word in WORDS[:3]),
    "Q -> P P",
    'S -> Q P "."',
    'example "bee [b] ant [a] cat [c]."',
    'example "ant [c] ant [b]."',
]


@pytest.mark.parametrize(
    "saving",
    [{"prune": True}, {"viterbi": "single"}, {"viterbi": "multi"}],
)
def test_pruning_and_the_viterbi_filters_save_edges_and_keep_a_clear_winner(saving):
    exhaustive = changed(domain(*WIDE), prune=False)
    cheaper = changed(exhaustive, **saving)
    assert search(cheaper).edges < search(exhaustive).edges
    assert cheaper.generate(RECORD).text == "Bee y ant x cat z."


def test_a_wider_beam_keeps_more_edges():
    narrow, wide = (changed(domain(*WIDE), viterbi="single", prune=False, beam=n) for n in (1, 5))
    assert search(narrow).edges < search(wide).edges


def test_rule_ranking_drops_productions_with_words_that_no_chosen_instance_has():
    plain, wider = (domain(*WIDE, *more, "set prune = false") for more in ([], ['P -> "elk" $a']))
    assert search(plain).edges < search(wider).edges
    plain, wider = (changed(each, rule_ranking=True) for each in (plain, wider))
    assert search(plain).edges == search(wider).edges
    assert wider.generate(RECORD).text == "Bee y ant x cat z."


CITY = 'S -> "from" $city "."', 'S -> "born and bred in" $city "."', "set weights = count"
ONE_AGAINST_TWO = [
    'example "From [city]."',
    'example "Born and bred in old [city]."',
    'example "Born and bred in fair [city]."',
]


def test_the_nearest_instance_decides_alone_and_a_consensus_by_numbers():
    oslo = {"city": "Oslo"}
    assert say(oslo, *CITY, *ONE_AGAINST_TWO) == "From Oslo."
    lines = *CITY, *ONE_AGAINST_TWO, "set ranker = consensus"
    assert say(oslo, *lines) == "Born and bred in Oslo."
    assert say(oslo, *lines, "set brevity = 1") == "From Oslo."


def test_only_the_instances_with_the_likest_tags_are_compared():
    examples = 'example "[a] [b] [c] [d]"', 'example "[d]"', 'example "[a] [b]"', 'example "[a]"'
    votes = domain(*examples, "set instances = 1").realizer.searcher.examples.nearest(["a", "b"])
    assert votes == pytest.approx({2: 1})
    votes = domain(*examples).realizer.searcher.examples.nearest(["a", "b"])
    assert sorted(votes, key=votes.get, reverse=True)[0] == 2
    assert 1 not in votes
    assert sum(votes.values()) == pytest.approx(1)
