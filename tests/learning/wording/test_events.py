"""Reports of events by many hands: a core for the outcome, and phrases for where and when."""

from random import Random

import pytest

from tests.support.corpora import Learnt, names


def matches(count=160):
    chance, new = Random(1), names()
    teams, grounds = ([next(new) for _ in range(size)] for size in (12, 9))
    for _ in range(count):
        home, away = chance.sample(teams, 2)
        scores = (
            chance.sample(range(10, 50), 2)
            if chance.random() < 0.9
            else [chance.randint(10, 49)] * 2
        )
        record = {"home_team": home, "away_team": away}
        record |= {"home_score": scores[0], "away_score": scores[1]}
        winner, loser = (home, away) if scores[0] >= scores[1] else (away, home)
        score, gap = f"{max(scores)}-{min(scores)}", max(scores) - min(scores)
        verb = chance.choice(["beat", "edged"] if gap < 8 else ["beat", "beat", "defeated"])
        text = f"{winner} {verb} {loser} {score}" if gap else f"{home} and {away} drew {score}"
        # No text has both a ground and a cup.
        if chance.random() < 0.5:
            record["ground"] = chance.choice(grounds)
            text += f" at {record['ground']}"
        else:
            record["cup"] = chance.choice(["Urn Trophy", "Vase Shield", "Bowl Series"])
            text += f" in the {record['cup']}"
        yield record, text + "."


@pytest.fixture
def learnt():
    return Learnt(list(matches()))


def played(home, away, **more):
    return {"home_team": "Ayr", "away_team": "Hull", "home_score": home, "away_score": away} | more


def test_the_winner_comes_first_whichever_side_it_is(learnt):
    assert learnt.say(played(30, 12)) == "Ayr beat Hull 30-12."
    assert learnt.say(played(12, 30)) == "Hull beat Ayr 30-12."


def test_equal_scores_are_a_draw(learnt):
    assert learnt.say(played(14, 14, ground="Dam")) == "Ayr and Hull drew 14-14 at Dam."


def test_circumstances_are_said_in_company_that_no_text_had(learnt):
    text = learnt.say(played(30, 12, ground="Dam", cup="Urn Trophy"))
    assert text.startswith("Ayr beat Hull 30-12 ")
    assert " at Dam" in text and " in the Urn Trophy" in text and text.count(".") == 1


def test_neither_side_is_taken_for_the_name_of_the_record(learnt):
    assert "name x:" not in learnt.grammar


def test_a_verb_for_narrow_wins_is_not_used_for_any_win(learnt):
    assert "edged" not in learnt.say(played(49, 10)) + learnt.say(played(10, 49))
