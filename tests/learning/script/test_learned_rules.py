"""The rules learned from a fixed-rule writer read as a person's would, and say only what is so."""

import re
from functools import cache
from random import Random

import pytest

from igendsl.language.formatter import format_statements
from tests.learning.script.choice_writers import contact, match_result, muggy, stock
from tests.learning.script.invented import counted, name, person
from tests.learning.script.list_writers import scorers
from tests.learning.script.number_writers import population
from tests.learning.script.writers import learned_from, written
from tests.support.corpora import Learnt, names


@cache
def learned(writer):
    return learned_from(written(writer, 120))


def statements(found):
    """The lines of the learned files, without their comments."""
    source = "\n".join(map(format_statements, found.files("d").values()))
    return [line for each in source.splitlines() if (line := re.sub(r"(^|  )#.*", "", each))]


def says(writer, **record):
    return learned(writer).domain("d").generate(record).text


def parcel(rng):
    sender, grams = name(rng), rng.choice([rng.randint(100, 960), rng.randint(1070, 3000)])
    way = "van" if grams >= 1000 else "bicycle"
    return {"sender": sender, "grams": grams}, f"The parcel from {sender} goes by {way}."


def test_a_threshold_is_the_round_number_in_the_gap_between_the_cases():
    assert set(re.findall(r"grams [<>]=? (\d+)", "\n".join(statements(learned(parcel))))) == {
        "1000"
    }
    assert says(parcel, sender="Ada", grams=999) == "The parcel from Ada goes by bicycle."
    assert says(parcel, sender="Ada", grams=1001) == "The parcel from Ada goes by van."


def test_a_number_that_the_writer_works_out_becomes_a_let():
    lets = [line for line in statements(learned(population)) if line.startswith("let ")]
    assert [line.partition(" = ")[2] for line in lets] == ["(after - before) / before * 100"]
    assert says(population, town="Ayr", before=200_000, after=50_000) == (
        "The population of Ayr shrank by 75.0 per cent, from 200,000 to 50,000."
    )


def test_a_field_that_only_decides_the_words_is_consulted_and_not_selected():
    rules = [line for line in statements(learned(muggy)) if line.startswith(("select", "consult"))]
    assert sorted(rules) == ["consult humidity", "select temp", "select town"]


def member(rng):
    who, visits = person(rng), rng.randint(2, 40)
    private = {
        "diagnosis": rng.choice(["asthma", "eczema", "gout"]),
        "pin": rng.randint(1000, 9999),
    }
    return {"name": who, "visits": visits, **private}, f"{who} came {counted(visits, 'time')}."


def test_a_private_field_is_only_listed_as_seen_and_its_values_are_nowhere():
    found = learned(member)
    about = [line for line in statements(found) if re.search(r"\b(diagnosis|pin)\b", line)]
    assert about == ["seen diagnosis", "seen pin"]
    source = "\n".join(map(format_statements, found.files("d").values()))
    for record, _ in written(member, 120):
        assert record["diagnosis"] not in source
        assert str(record["pin"]) not in source
        assert record["name"] not in source
    assert says(member, name="Ada Roe", visits=3, diagnosis="gout") == "Ada Roe came 3 times."


def test_a_count_of_one_gets_the_singular_though_no_text_had_one():
    assert says(member, name="Ada Roe", visits=1) == "Ada Roe came 1 time."


def fair(rng):
    town, stalls = name(rng), rng.randint(5, 60)
    text = f"The {town} fair has {stalls} stalls. It drew {rng.randint(100, 999)} visitors."
    return {"town": town, "stalls": stalls}, text


def test_a_number_that_nothing_explains_is_not_printed():
    for record, _ in written(fair, 20, seed=2):
        assert says(fair, **record) == f"The {record['town']} fair has {record['stalls']} stalls."


def player(rng):
    who, gender = person(rng), rng.choice(["female", "male"])
    record = {"name": who, "gender": gender, "club": name(rng), "goals": rng.randint(2, 40)}
    return record, " ".join(ways[0] for ways in true_sentences(record))


def true_sentences(record):
    """The ways to say each of the two things that hold of a player."""
    who, club, goals = record["name"], record["club"], record["goals"]
    she, her = ("She", "Her") if record["gender"] == "female" else ("He", "His")
    return (
        [f"{who} plays for {club}.", f"{who} is on the books of {club}."],
        [
            f"{she} has scored {goals} goals.",
            f"{her} tally stands at {goals} goals.",
            f"{she} has {goals} goals so far.",
        ],
    )


def damaged(rng):
    record, text = player(rng)
    mistakes = [
        text.replace(str(record["goals"]), str(record["goals"] + rng.randint(1, 9))),
        text.replace("scored", "socred"),
        text.replace(" She ", " He ") if " She " in text else text.replace(" He ", " She "),
        f"{text} {rng.choice(['The mayor was there.', 'It was the best in 12 years.'])}",
    ]
    return record, rng.choice(mistakes) if rng.random() < 0.12 else text


def paraphrased(rng):
    record, _ = player(rng)
    return record, " ".join(map(rng.choice, true_sentences(record)))


def seldom_paraphrased(rng):
    return paraphrased(rng) if rng.random() < 0.1 else player(rng)


@pytest.mark.parametrize("writer", [damaged, paraphrased, seldom_paraphrased])
def test_uneven_texts_give_only_true_sentences(writer):
    domain = learned(writer).domain("d")
    for seed, (record, _) in enumerate(written(player, 40, seed=2)):
        first, second = true_sentences(record)
        true = {f"{a} {b}" for a in first for b in second}
        assert domain.generate(record).text in true
        assert domain.generate(record, seed=seed).text in true


def notice(rng):
    shop, hour, is_new = name(rng), rng.randint(6, 11), rng.random() < 0.6
    heading = "Just opened!\n\n" if is_new else ""
    return {"shop": shop, "opens": hour, "new": is_new}, f"{heading}{shop} opens at {hour}."


def letter(rng):
    who, order = person(rng), rng.randint(1000, 9999)
    return {"name": who, "order": order}, f"Dear {who},\n\nOrder {order} is on its way."


def test_a_text_does_not_open_with_the_line_break_after_an_unsaid_heading():
    assert says(notice, shop="Bao", opens=9, new=True) == "Just opened!\n\nBao opens at 9."
    assert says(notice, shop="Bao", opens=9, new=False) == "Bao opens at 9."


def test_nor_with_the_one_after_a_greeting_that_the_record_cannot_fill():
    assert says(letter, order=1234) == "Order 1234 is on its way."


@pytest.mark.parametrize("writer", [match_result, stock, scorers, damaged, paraphrased])
def test_the_order_of_the_pairs_changes_no_statement(writer):
    pairs = written(writer, 120)
    Random(0).shuffle(pairs)
    assert statements(learned_from(pairs)) == statements(learned(writer))


@pytest.mark.parametrize("nothing", [{}, {"phone": None}, {"phone": ""}])
def test_a_missing_field_gets_the_words_that_the_writer_has_for_that(nothing):
    assert says(contact, name="Bao", email="b@x.org", **nothing) == "Write to Bao at b@x.org."
    assert says(contact, name="Bao", **nothing) == "Bao cannot be reached."


def forecast(rng):
    town, temp = name(rng), rng.randint(2, 35)
    record, text = {"town": town, "temp": temp}, f"It is {temp} degrees in {town}."
    if rng.random() < 0.3:
        return record, text
    wind = rng.randint(0, 60)
    return record | {"wind": wind}, f"{text} The air is {'rough' if wind >= 30 else 'calm'}."


@pytest.mark.parametrize(
    ("wind", "air"),
    [({"wind": 50}, " The air is rough."), ({"wind": 5}, " The air is calm."), ({}, "")],
)
def test_neither_side_of_a_threshold_is_said_of_a_missing_field(wind, air):
    assert says(forecast, town="Ayr", temp=9, **wind) == f"It is 9 degrees in Ayr.{air}"


def quota(rng):
    shop, calls, goal = name(rng), rng.randint(200, 900), rng.choice([70, 75, 80, 85])
    answered = round(calls * rng.uniform(0.6, 0.95))
    share = answered / calls * 100
    text = f"{shop} took {share:.1f}% of calls. It {'met' if share >= goal else 'missed'} its goal."
    return {"shop": shop, "calls": calls, "answered": answered, "goal": goal}, text


def thai(rng):
    code, town, boxes = name(rng), rng.choice(["เชียงใหม่", "ภูเก็ต", "ขอนแก่น"]), rng.randint(2, 60)
    record, text = (
        {"code": code, "town": town, "boxes": boxes},
        f"สินค้า {code} {town} มี {boxes} กล่อง",
    )
    record["paid"] = rng.random() < 0.5
    return record, f"{text} {'ชำระแล้ว' if record['paid'] else 'รอชำระ'}"


@pytest.mark.parametrize("writer", [quota, thai])
def test_a_share_is_held_against_a_field_and_spaces_stay_in_a_script_without_them(writer):
    for record, text in written(writer, 60, seed=2):
        assert says(writer, **record) == text


def test_a_word_before_ranges_is_kept_to_their_shape_not_to_the_values_seen():
    chance, days = Random(0), ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
    pairs = []
    for n, shop in zip(range(90), names(), strict=False):
        first, last = sorted(chance.sample(range(5), 2))
        when = f"{days[first]} to {days[last]}" if n % 2 else days[first]
        text = f"{shop} opens {'from' if n % 2 else 'on'} {when}."
        pairs.append(({"name": shop, "days": when}, text))
    learnt = Learnt(pairs)
    assert learnt.say({"name": "Orn", "days": "Sunday"}) == "Orn opens on Sunday."
    assert learnt.say({"name": "Orn", "days": "May to June"}) == "Orn opens from May to June."
