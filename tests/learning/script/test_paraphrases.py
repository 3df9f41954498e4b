"""A writer is learned whole and true from texts that are paraphrased, with a tenth damaged."""

import pytest

from tests.learning.script import paraphrasers
from tests.learning.script.invented import day, name
from tests.learning.script.paraphrasers import filled, when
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


def visitors(rng):
    """A month with its year, a number to the nearest hundred, and a sentence for a zero."""
    site, month, count = name(rng), day(rng), rng.randint(1200, 18000)
    hurt, about = rng.randint(0, 4), f"{(count + 50) // 100 * 100:,}"
    return {"site": site, "month": f"{month:%Y-%m}", "visitors": count, "hurt": hurt}, [
        filled(
            "{s} opened in {m}.|In {m}, {s} began.|{m} saw {s} start.", s=site, m=f"{month:%B %Y}"
        ),
        when(not hurt, " Nobody was hurt.| All went home well.| It passed off safely."),
        filled(" About {n} came.| The crowd was around {n}.| Some {n} people paid.", n=about),
    ]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_month_with_its_year_and_a_rounded_number_cost_no_sentence(seed):
    domain = learned_from(uneven_pairs(visitors, 120, True, seed)).domain("d")
    assert {verdict for verdict, *_ in verdicts(domain, visitors, 40)} == {"whole"}
