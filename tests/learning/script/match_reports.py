"""Invented matches, and whether a sentence in the words of the `football` example is true of one.

The check reads only the record and the sentence, and shares nothing with the example's rules.
"""

import re
from datetime import date, timedelta
from itertools import pairwise
from random import Random
from typing import NamedTuple

from tests.learning.script.invented import name

NTH = ["", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
MARGINS = {
    "edged|narrowly beat": range(1, 2),
    "beat|defeated|saw off": range(1, 99),
    "brushed aside|comfortably beat": range(3, 99),
    "thrashed|routed": range(4, 99),
}


def matches(count, seed):
    """So many matches in openfootball's layout, a quarter of them in rounds that need a winner."""
    rng = Random(seed)
    squads = {name(rng): [name(rng) for _ in range(7)] for _ in range(32)}
    grounds = [f"{name(rng)} Park, {name(rng)}" for _ in range(12)]
    return [_match(rng, squads, grounds) for _ in range(count)]


def _match(rng, squads, grounds):
    teams, is_final = rng.sample(sorted(squads), 2), rng.random() < 0.25
    goals, score = ([], []), {}
    for period, start, end, rate in (("ht", 1, 45, 1.1), ("ft", 46, 90, 1.5), ("et", 91, 120, 0.7)):
        if period == "et" and not (is_final and len(goals[0]) == len(goals[1])):
            break
        for minute in (m for m in range(start, end + 4) if rng.random() < rate / (end - start)):
            side, luck = rng.randrange(2), rng.random()
            goal = {"name": rng.choice(squads[teams[side ^ (luck < 0.06)]])}
            goal |= {"minute": min(minute, end)} | (
                {"offset": minute - end} if minute > end else {}
            )
            goals[side].append(
                goal | ({"owngoal" if luck < 0.06 else "penalty": True} if luck < 0.18 else {})
            )
        score[period] = list(map(len, goals))
    if "et" in score and len(set(score["et"])) == 1:
        score["p"] = rng.sample(range(2, 6), 2)
    finals = ["Round of 16", "Round of 16", "Quarter-finals", "Semi-finals"]
    return {
        "round": rng.choice(finals) if is_final else f"Matchday {rng.randint(1, 15)}",
        "date": str(date(2031, 6, 1) + timedelta(rng.randrange(40))),
        "team1": teams[0],
        "team2": teams[1],
        "score": score,
        "goals1": goals[0],
        "goals2": goals[1],
        **({} if is_final else {"group": f"Group {rng.choice('ABCDEFGH')}"}),
        "ground": rng.choice(grounds),
    }


class Goal(NamedTuple):
    """A goal with its `side`, its place among all, and the score after it, the scorers' first."""

    given: dict
    side: int
    number: int
    ours: int
    theirs: int


def _goals(match):
    both = [(g, side) for side in (0, 1) for g in match.get(f"goals{side + 1}", ())]
    both.sort(key=lambda each: (each[0]["minute"], each[0].get("offset", 0)))
    tally = [0, 0]
    for number, (goal, side) in enumerate(both, 1):
        tally[side] += 1
        yield Goal(goal, side, number, tally[side], tally[1 - side])


def _score(pair):
    return f"{max(pair)}–{min(pair)}"


def _teams(match):
    return [f"(?:[Tt]he )?{re.escape(match[each])}" for each in ("team1", "team2")]


def _result(match, goals):
    teams, score = _teams(match), match["score"]
    final, day = score.get("et", score["ft"]), date.fromisoformat(match["date"])
    won = int(final[1] > final[0])
    verbs = [verb for verb, gaps in MARGINS.items() if final[won] - final[1 - won] in gaps]
    behind = max((g.ours - g.theirs for g in goals if g.side != won), default=0)
    verbs += ["came from behind to beat"] * (behind > 0)
    verbs += [f"came from (?:{behind}|{['two', 'three'][behind > 2]}) goals down to beat"] * (
        behind > 1
    )
    outcome = f"{teams[won]} (?:{'|'.join(verbs)}) {teams[1 - won]}"
    outcome = outcome if final[0] != final[1] else f"{teams[0]} and {teams[1]} drew"
    stage = match.get("group") or f"(?:the )?(?i:{match['round']})"
    yield (
        f"{outcome} {_score(final)}{'(?: after extra time)?' * ('et' in score)}(?: in {stage})?"
        f"(?: on {day:%A} {day.day} {day:%B %Y})?(?: at {re.escape(match['ground'])})?"
    )
    if shots := score.get("p"):
        yield f"{teams[shots[1] > shots[0]]} won {_score(shots)} on penalties"
    if "et" in score:
        yield "The match went to extra time"
    half = score.get("ht", score["ft"])
    leader = "It was" if half[0] == half[1] else f"(?:{teams[half[1] > half[0]]} led|It was)"
    yield f"{leader} {_score(half)} at half-time"
    if not any(half):
        yield "The first half was goalless"


def _nth(number):
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"(?:{'|'.join([f'{number}{ending}', *NTH[number : number + 1]])})"


def _clause(goal, goals, match):
    """A pattern for all that may be said of the goal."""
    given, lead, team = goal.given, goal.ours - goal.theirs, _teams(match)[goal.side]
    before = [g for g in goals[: goal.number - 1] if g.side == goal.side]
    nth = 1 + sum(g.given["name"] == given["name"] and "owngoal" not in g.given for g in before)
    is_own, is_last, them = "owngoal" in given, goal.number == len(goals), f"(?:{team}|them)"
    who = re.escape(given["name"])
    who = f"[Aa]n own goal by {who}" if is_own else f"{who}(?:'s? {_nth(nth)})?"
    deeds = {
        "went in" if is_own else f"scored for {team}": True,
        f"pulled (?:one{'|another' * bool(before)}) back(?: for {team})?": lead < 0,
        f"brought {them} level|equalised(?: for {team})?": lead == 0,
        f"put {them} ahead": lead == 1,
        f"put {them} back in front": lead == 1 and any(g.ours > g.theirs for g in before),
        f"(?:won|settled) it(?: for {team})?": lead == 1 and is_last,
        "scored the only goal": len(goals) == 1,
        "doubled the lead": lead == 2,
        f"made it {_score(goal[3:])}": True,
    }
    when = f"{_nth(given['minute'])}(?: minute)?"
    if added := given.get("offset"):
        half = {45: "first", 90: "second"}.get(given["minute"])
        after = f"minute of {half}-half stoppage time" if half else f"added minute after the {when}"
        when = f"(?:{when}|{_nth(added)} {after})"
    return (
        f"{who} (?:{'|'.join(deed for deed, is_so in deeds.items() if is_so)})"
        f"{'(?: from the penalty spot)?' * ('penalty' in given)}(?: in the {when})?"
        f"{'(?: to complete a hat-trick)?' * (nth == 3 and not is_own)}"
    )


def is_true(sentence, matches, at):
    """Whether the sentence is true of one of the matches."""
    match = matches[at]
    goals = list(_goals(match))
    clauses = [_clause(each, goals, match) for each in goals]
    both = [f"{a}, (?:and|but|before) {b}" for a, b in pairwise(clauses)]
    return any(re.fullmatch(rf"{p}\.", sentence) for p in (*_result(match, goals), *clauses, *both))
