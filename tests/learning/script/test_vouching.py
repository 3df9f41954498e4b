"""A rare case gets the writer's words for it or none, however few texts show it."""

from random import Random

import pytest

from tests.learning.script.invented import counted, name
from tests.learning.script.uneven import uneven_pairs, verdicts
from tests.learning.script.writers import WRITERS, learned_from, misses, written


def _all(wordings, **values):
    return [each.format(**values) for each in wordings.split("|")]


def frost(rng):
    """A sign that is said in words, beside a singular and a flag that has nothing to do with it."""
    town, temp, is_windy = name(rng), rng.randint(-18, 28), rng.random() < 0.5
    degrees = counted(abs(temp), "degree") + " below zero" * (temp < 0)
    air = " It is windy.| A wind blows.| Hold on." if is_windy else " It is calm.| No wind.| Still."
    return {"town": town, "temp": temp, "windy": is_windy}, [
        _all("It is {d} in {t}.|{t} reports {d}.|The gauge in {t} shows {d}.", d=degrees, t=town),
        _all(air),
    ]


def golf(rng):
    """A gap whose direction is said in words."""
    who, par, gap = name(rng), rng.choice([70, 71, 72]), rng.randint(-9, 12)
    way = f"{counted(abs(gap), 'shot')} {'under' if gap < 0 else 'over'}" if gap else "level"
    wordings = "{p} shot {c}, {w} par.|{p} ended {w} par with {c}.|A round of {c} left {p} {w} par."
    return {"player": who, "par": par, "score": par + gap}, [
        _all(wordings, p=who, c=par + gap, w=way)
    ]


def vote(rng):
    """A tie, which is rare."""
    bill, ayes, noes = name(rng), rng.randint(20, 60), rng.randint(15, 45)
    verb = "backed" if ayes > noes else "rejected" if ayes < noes else "split on"
    wordings = "Members {v} the {b} bill {s}.|By {s}, they {v} {b}.|The house {v} {b} ({s})."
    return {"bill": bill, "ayes": ayes, "noes": noes}, [
        _all(wordings, v=verb, b=bill, s=f"{max(ayes, noes)}-{min(ayes, noes)}")
    ]


def parcel(rng):
    """Rare values of a field, one of which is among the writer's words."""
    order = rng.randint(10000, 99999)
    status = rng.choices(["sent", "done", "held", "lost"], [10, 10, 3, 1])[0]
    wordings = {
        "sent": "Order {o} is on its way.|We have shipped order {o}.|Order {o} has left us.",
        "done": "Order {o} was delivered.|We have delivered order {o}.|Order {o} has arrived.",
        "held": "Order {o} is held at customs.|Customs stopped order {o}.|Order {o} awaits checks.",
        "lost": "Order {o} was lost.|We have lost order {o}.|Order {o} has gone missing.",
    }
    return {"order": order, "status": status}, [_all(wordings[status], o=order)]


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("writer", [frost, golf, vote, parcel])
def test_no_text_is_wrong_and_most_are_whole(writer, seed):
    domain = learned_from(uneven_pairs(writer, 120, True, seed)).domain("d")
    found = list(verdicts(domain, writer, 150))
    assert [each for each in found if each[0] == "wrong"] == []
    assert sum(each[0] == "whole" for each in found) >= 0.85 * len(found)


def without(writer, is_left_out):
    """The domain that is learned from one wording, if no pair shows some case."""
    rng = Random(1)
    told = (writer(rng) for _ in range(130))
    pairs = [(r, "".join(each[0] for each in own)) for r, own in told if not is_left_out(r)]
    return learned_from(pairs).domain("d")


def test_a_tie_that_no_pair_had_goes_to_neither_side_and_is_reported():
    text = without(vote, lambda r: r["ayes"] == r["noes"]).generate(
        {"bill": "Tax", "ayes": 30, "noes": 30}
    )
    assert not text.text
    assert text.unsaid


def test_a_sign_that_the_singular_never_had_is_not_dropped():
    domain = without(frost, lambda record: record["temp"] == -1)
    text = domain.generate({"town": "Ayr", "temp": -1, "windy": True}).text
    assert text in ("It is windy.", "It is 1 degree below zero in Ayr. It is windy.")


def ward(rng):
    who, room, is_ill = name(rng), rng.choice("ABCD"), rng.random() < 0.2
    text = f"{who} was seen.{' A nurse will ring.' * is_ill}"
    return {"name": who, "ward": room, "ill": is_ill}, [[text]]


def test_a_word_that_is_also_one_value_of_a_field_stays_a_word():
    domain = without(ward, lambda _: False)
    assert domain.generate({"name": "Bo", "ward": "D", "ill": True}).text == (
        "Bo was seen. A nurse will ring."
    )


def game(rng):
    """No field is printed as it stands, and one wording has other numbers than the rest."""
    teams, points = [name(rng), name(rng)], rng.sample(range(80, 111), 2)
    winner, loser = teams if points[0] > points[1] else teams[::-1]
    gap = max(points) - min(points)
    verb = "edged" if gap <= 2 else "routed" if gap >= 20 else "beat"
    record = dict(zip(("home", "away", "home_points", "away_points"), teams + points, strict=True))
    wordings = "{w} {v} {l} by {g}.|{w} {v} {l} {s}.|By {g}, {w} {v} {l}."
    score = f"{max(points)}-{min(points)}"
    return record, [_all(wordings, w=winner, l=loser, v=verb, g=counted(gap, "point"), s=score)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_paraphrases_with_other_numbers_still_give_a_script(seed):
    domain = learned_from(uneven_pairs(game, 120, True, seed)).domain("d")
    assert {verdict for verdict, *_ in verdicts(domain, game, 60)} <= {"whole", "short"}


def test_a_difference_that_never_fell_below_zero_is_not_said_there():
    def growth(rng):
        town, before, gain = name(rng), rng.randint(1000, 9000), rng.randint(11, 900)
        record = {"town": town, "before": before, "now": before + gain}
        return record, [[f"{town} grew by {gain}."]]

    domain = without(growth, lambda _: False)
    assert domain.generate({"town": "Ayr", "before": 50, "now": 70}).text == "Ayr grew by 20."
    assert not domain.generate({"town": "Ayr", "before": 70, "now": 50}).text


def test_two_damaged_texts_do_not_show_that_a_number_is_rounded():
    def price(was, now):
        told = f"rose to ${now}" if now > was else f"costs ${now}"
        return {"item": name(rng), "was": was, "now": now}, f"It {told}."

    rng = Random(1)
    pairs = [price(was, was - rng.randint(0, 15)) for was in rng.sample(range(20, 300), 100)]
    pairs += [(price(was, was + 7)[0], f"It rose to ${round(was, -1)}.") for was in (127, 268)]
    pairs[0] = pairs[0][0], pairs[0][1].replace("costs", "cotss")
    text = learned_from(pairs).domain("d").generate({"item": "Mug", "was": 150, "now": 163}).text
    assert "$150" not in text


def test_the_usual_word_is_kept_from_an_end_of_the_range_whose_texts_all_differ():
    rng = Random(1)
    wordings = ["{w} has {v}, which is fine.", "At {v}, {w} is fine.", "{w} is fine with {v}."]
    told = [(rng.randint(60, 150), rng.choice(wordings)) for _ in range(110)]
    told += [(55, "{w} is low on {v}."), (57, "Only {v} for {w}."), (58, "{w} fell to {v}.")]
    records = [{"name": name(rng), "level": level} for level, _ in told]
    texts = [t.format(w=r["name"], v=r["level"]) for r, (_, t) in zip(records, told, strict=True)]
    domain = learned_from(list(zip(records, texts, strict=True))).domain("d")
    assert "fine" in domain.generate({"name": "Bo", "level": 90}).text
    assert not domain.generate({"name": "Bo", "level": 56}).text


def test_a_sentence_is_not_said_without_a_part_that_all_like_ones_have():
    def van(rng):
        who, is_let, is_timed = name(rng), rng.random() < 0.4, rng.random() < 0.5
        record = {"name": who, "let": is_let}
        if is_let or is_timed:
            record["months"] = rng.randint(2, 36)
        term = f" for {record['months']} months" if "months" in record else ""
        return record, f"{who} {'lets' if is_let else 'keeps'} the old van at the yard{term}."

    domain = learned_from(written(van, 120)).domain("d")
    kept, let = (domain.generate({"name": "Bo", "let": each}) for each in (False, True))
    assert (kept.text, let.text) == ("Bo keeps the old van at the yard.", "")
    assert let.unsaid


def test_an_optional_part_does_not_fall_silent_where_a_word_in_it_is_unknown():
    def camp(rng):
        who, kind, is_paid = name(rng), rng.choice(["H", "T"]), rng.random() < 0.6
        paid = f" unless the {'cabin' if kind == 'H' else 'pitch'} by the lake is shut"
        text = f"{who} comes on Friday{paid * is_paid}."
        return {"name": who, "kind": kind, "paid": is_paid}, text

    domain = learned_from(written(camp, 120)).domain("d")
    known, new = (domain.generate({"name": "Bo", "kind": e, "paid": True}) for e in "HV")
    assert known.text == "Bo comes on Friday unless the cabin by the lake is shut."
    assert not new.text


def test_few_pairs_give_all_the_bands_though_the_commonest_is_in_the_middle():
    grades = next(each for each in WRITERS if each.__name__ == "grades")
    pairs = written(grades, 30)
    assert misses(learned_from(pairs).domain("d"), pairs) == []
