"""The examples that are learned for the ranker."""

from random import Random

from igendsl.language.formatter import format_source, format_statements
from igendsl.language.parser import parse_strictly
from igendsl.language.syntax import Example
from igendsl.learning.layout import example_of
from igendsl.learning.wording.examples import chosen

LIVES, STAYS = ("[@] lives in [town].",), ("[@] stays in [town].",)


def texts(examples):
    return [each.text for each in examples]


def test_a_text_that_changes_no_ranking_is_left_out():
    alone = [("[@] is [age].",), ("[@] is [age] in [town].",)]
    both = ("[@] is [age] in [town] …",)
    assert texts(chosen([*alone, *alone, both], ())) == [each[0] for each in alone]


def test_rival_words_are_both_shown():
    assert texts(chosen([LIVES, LIVES, STAYS, STAYS], ())) == [*LIVES, *STAYS]


def test_a_standing_example_stays_while_the_texts_use_its_words():
    standing = [Example("[@] lives in [town]. …"), Example("[@] dwelt in [town].")]
    assert texts(chosen([LIVES] * 3, standing))[-1:] == ["[@] lives in [town]. …"]
    assert standing[1] not in chosen([LIVES] * 3, standing)


def test_learning_from_the_same_texts_again_changes_no_example():
    rng = Random(0)
    verbs, tags = ["has", "owns", "keeps"], "abcd"
    written = [
        tuple(f"[@] {rng.choice(verbs)} [{tag}]." for tag in rng.sample(tags, 2))
        for _ in range(200)
    ]
    first = chosen(written, ())
    assert len(first) < len(set(written)) and chosen(written, first) == first


def test_a_long_example_has_short_lines_and_reads_back_the_same():
    parts = ["[size=very large]", "[@] " + "is near [the old town] and " * 12 + "[size].", "Yes."]
    source = format_statements([example_of(parts, "3+ texts")])
    assert max(map(len, source.splitlines())) <= 160
    assert source.startswith('example (\n  "[size=very large]"\n  "[@] is near')
    assert all(line.count("[") == line.count("]") for line in source.splitlines())
    assert list(parse_strictly(source)) == [Example(" ".join(parts))]
    assert format_source(source) == source
