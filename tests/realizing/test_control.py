import pytest

from tests.support.domains import domain, say

ADA = {"name": "Ada", "city": "Oslo"}
CITY = [f'VP(p) -> "{verb} from" $city(p)' for verb in ("comes", "hails", "is")]
BUSY = {"name": "Ada", "voice": "alto", "post": "chair", "firm": "Acme", "food": "figs"}
DOINGS = [
    'VP(p) -> "sings" $voice(p)',
    'VP(p) -> "serves as" $post(p)',
    'VP(p) -> "works for" $firm(p)',
    'VP(p) -> "eats" $food(p)',
]
EXAMPLE = 'example "[@] hails from [city]."'


def edges_and_text(realiser, record):
    trace = realiser.trace(record, variants=1)
    return sum(passage.search.edges for passage, _ in trace.passages), trace.text


def test_the_earlier_line_wins_then_an_example_then_prefer():
    assert say(ADA, *CITY) == "Ada comes from Oslo."
    assert say(ADA, *CITY, EXAMPLE) == "Ada hails from Oslo."
    assert say(ADA, *CITY, EXAMPLE, 'prefer VP(p) -> "left" $city(p)') == "Ada left Oslo."


def test_a_preferred_production_never_costs_a_fact():
    lines = "set prelude = none", 'S -> $a "and" $b "."', 'prefer S -> $a "alone."'
    assert say({"a": "Art", "b": "Bee"}, *lines) == "Art and Bee."


def test_a_ban_outranks_examples_and_prefer_and_ignores_case():
    preferred = 'prefer VP(p) -> "hails out of" $city(p)'
    assert say(ADA, *CITY[1:], preferred, EXAMPLE, 'ban "Hails"') == "Ada is from Oslo."


def test_a_ban_holds_across_productions_and_only_for_whole_words():
    lines = 'VP(p) -> "is very" KIND(p)', 'KIND(p) -> "unique in" $city(p)', *CITY
    assert "very unique" not in say(ADA, *lines[:2], 'ban "very unique"')
    assert say(ADA, *CITY, 'ban "come"', 'ban "Oslo"') == "Ada comes from Oslo."


@pytest.mark.parametrize("window", [10, 2])
def test_together_keeps_tags_in_one_sentence(window):
    def shared(*lines):
        sentences = say(BUSY, *DOINGS, f"set window = {window}", *lines).split(".")
        return any("chair" in each and "Acme" in each for each in sentences)

    assert not shared()
    assert shared("together $post, $firm")


def test_together_does_not_silence_a_tag_whose_partner_is_absent():
    record = {"name": "Ada", "post": "Chair"}
    assert say(record, *DOINGS, "together $post, $firm") == "Ada serves as Chair."


def test_together_binds_the_other_tags_when_the_first_is_absent():
    lines = *DOINGS, 'VP(p) -> "earns" $pay(p)', "together $pay, $post, $firm"
    assert any("chair" in s and "Acme" in s for s in say(BUSY, *lines).split("."))


@pytest.mark.parametrize("examples", [[], [EXAMPLE]])
def test_the_n_best_texts_differ_and_begin_with_the_best(examples):
    realiser = domain(*CITY, *examples)
    texts = [each.text for each in realiser.best(ADA, 10)]
    assert sorted(texts) == [f"Ada {verb} from Oslo." for verb in ("comes", "hails", "is")]
    assert texts[0] == realiser.generate(ADA).text
    assert [each.text for each in realiser.best(ADA, 2)] == texts[:2]


def test_a_seed_varies_the_text_and_gives_the_same_one_again():
    texts = [domain(*CITY).generate(ADA, seed).text for seed in range(3)]
    realiser = domain(*CITY)
    assert [realiser.generate(ADA, seed).text for seed in range(3)] == texts
    assert len({realiser.generate(ADA, seed).text for seed in range(30)}) == 3


@pytest.mark.parametrize("choice", [EXAMPLE, 'prefer VP(p) -> "left" $city(p)'])
def test_a_seed_never_picks_a_worse_text(choice):
    realiser = domain(*CITY, choice)
    assert {realiser.generate(ADA, seed).text for seed in range(20)} == {say(ADA, *CITY, choice)}


@pytest.mark.parametrize(("weight", "expected"), [(0.1, "Just A."), (0.9, "Both A and B.")])
def test_completeness_trades_coverage_against_likeness(weight, expected):
    lines = 'S -> "just" $a "."', 'S -> "both" $a "and" $b "."', 'example "Just [a]."'
    settings = "set prelude = none", "set cover = sentence", f"set completeness = {weight}"
    text = domain(*lines, *settings).generate({"a": "A", "b": "B"})
    assert text.text == expected
    assert len(text.facts) + len(text.unsaid) == 2


def test_lists_apart_gives_each_value_a_tag():
    record = {"name": "Ada", "food": ["figs", "nuts"]}
    assert say(record, *DOINGS) == "Ada eats figs and nuts."
    assert say(record, *DOINGS, "set lists = apart") == "Ada eats figs and eats nuts."


@pytest.mark.parametrize("work", [1, 10, 50])
@pytest.mark.parametrize("examples", [[], ['example "[@] sings [voice] and eats [food]."']])
def test_at_the_bound_on_work_everything_is_still_said_in_the_domains_words(work, examples):
    text = domain(*DOINGS, 'NP(p) -> "a" $job(p)', *examples, f"set work = {work}").generate(
        BUSY | {"job": "poet", "age": 3}
    )
    assert text.unsaid == []
    assert all(words in text.text for words in ("sings alto", "eats figs", "a poet", "age is 3"))


def test_a_production_with_many_unjoined_categories_does_not_explode():
    lines = [f"P -> $t{n}" for n in range(16)] + ['S -> P "."', 'S -> P P P P P P P P "."']
    realiser = domain("set prelude = none", "set window = 24", "set work = 100", *lines)
    edges, text = edges_and_text(realiser, {f"t{n}": f"V{n}" for n in range(16)})
    assert text.unsaid == []
    assert edges < 50_000


@pytest.mark.parametrize("lists", ["merged", "apart"])
@pytest.mark.parametrize("examples", [[], ['example "[@] has [t1] and has [t2]."']])
def test_two_hundred_facts_are_all_said_with_work_in_step_with_their_number(lists, examples):
    lines = [f'VP(p) -> "has" $t{n}(p)' for n in range(0, 170, 2)]
    realiser = domain(*lines, *examples, f"set lists = {lists}")

    def work(size):
        listed = size * 15 // 100
        record = {"name": "Ada", "toy": [f"toy{n}" for n in range(listed)]}
        record |= {f"t{n}": f"v{n}" for n in range(size - listed - 1)}
        edges, text = edges_and_text(realiser, record)
        assert (len(text.facts), text.unsaid) == (size, [])
        assert all(said.fact.text in text.text[said.start : said.end] for said in text.facts)
        return edges

    assert work(200) < 5.5 * work(50)
