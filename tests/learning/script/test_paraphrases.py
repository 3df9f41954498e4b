"""A writer is learned whole and true from texts that are paraphrased, with a tenth damaged."""

import pytest

from tests.learning.script import paraphrasers
from tests.learning.script.uneven import judged, uneven_pairs, verdicts
from tests.learning.script.writers import learned_from


@pytest.mark.parametrize(
    ("writer", "by_passage"),
    [
        (paraphrasers.result, False),
        (paraphrasers.weather, True),
        (paraphrasers.bands, True),
        (paraphrasers.flight, False),
        (paraphrasers.house, True),
        (paraphrasers.goal_list, False),
        (paraphrasers.hotel, False),
        (paraphrasers.preise, True),
    ],
)
def test_every_new_text_is_one_that_the_writer_would_give(writer, by_passage):
    domain = learned_from(uneven_pairs(writer, 120, by_passage)).domain("d")
    assert [each for each in verdicts(domain, writer, 60) if each[0] != "whole"] == []


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("Ayr won. It rained.", "whole"), ("Ayr won.", "short"), ("Ayr won. Ayr won.", "wrong")],
)
def test_the_judge_tells_a_short_text_from_a_wrong_one(text, verdict):
    assert judged(text, [["Ayr won.", "Bo lost."], [" It rained."]]) == verdict
