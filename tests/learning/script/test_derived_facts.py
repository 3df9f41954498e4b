"""Writers who draw on other rows or on two sides' lists, and say more than any formula gives."""

from functools import cache
from random import Random

import igendsl
from tests.learning.script.invented import name
from tests.learning.script.writers import learned_from, written

GOODS = ["apples", "dried_figs", "pears", "plums"]


def months(count, seed, year):
    """Rows of a table, each with a text about the month before and the run of rises or falls."""
    rng, pairs, run = Random(seed), [], 0
    row = dict.fromkeys(["sales", *GOODS], 500)
    for at in range(count):
        way = rng.choice([1, -1]) if not run or rng.random() < 0.4 else run // abs(run)
        change, run = way * rng.randint(2, 60), run + way if run * way > 0 else way
        gains = dict(zip(GOODS, rng.sample(range(1, 90), 4), strict=True))
        row = {each: row[each] + gains.get(each, change) for each in ("sales", *GOODS)}
        row["month"] = f"{year + at // 12}-{at % 12 + 1:02}-01"
        text = f"Sales were {row['sales']} crates."
        if at:
            best = max(gains, key=gains.get).replace("_", " ")
            text += f" They {'rose' if way > 0 else 'fell'} by {abs(change)} on the month."
            text += f" The stock of {best} grew most."
        if 1 < abs(run) < at:
            text += f" That makes {abs(run)} {'rises' if way > 0 else 'falls'} in a row."
        pairs.append((row, text))
    return pairs


@cache
def reporter():
    return learned_from(months(90, 1, 2001)).domain("d")


def texts(pairs):
    return [each.text for each in igendsl.generate_all(reporter(), [row for row, _ in pairs])]


def test_changes_streaks_and_the_leading_column_carry_over_to_another_table():
    pairs = months(30, 2, 2031)
    assert texts(pairs)[1:] == [text for _, text in pairs][1:]


def test_no_change_is_told_across_a_gap_in_the_rows():
    pairs = months(30, 2, 2031)
    after_gap = texts(pairs[:10] + pairs[11:])[10]
    assert not any(words in after_gap for words in ("on the month", "in a row", "grew most"))


def match(rng):
    """The second sentence has a number that the record lacks; the third, a reason that it lacks."""
    teams, score = [name(rng), name(rng)], rng.sample(range(6), 2)
    winner, loser = teams if score[0] > score[1] else teams[::-1]
    lead = f"{winner} beat {loser} {max(score)}-{min(score)}."
    rest = f" It was their {rng.randint(11, 19)}th win."
    rest += f" {winner} go top." if rng.random() < 0.7 else ""
    return {"team1": teams[0], "team2": teams[1], "score": score}, lead + rest


def test_a_writer_who_knows_more_is_followed_only_where_no_text_disagrees():
    domain = learned_from(written(match, 60)).domain("d")
    for record, text in written(match, 20, seed=2):
        assert domain.generate(record).text == text.partition(" It was")[0]
    assert not domain.generate({"team1": "Ayr", "team2": "Bo", "score": [1, 1]}).text
