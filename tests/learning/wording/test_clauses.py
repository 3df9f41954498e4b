"""Sentences made of the clauses and phrases of varied ones, and what licenses their words."""

from random import Random

import pytest

from tests.support.corpora import Learnt, names


def learnt(make, count=90, **options):
    chance, new = Random(0), names()
    return Learnt([make(chance, next(new), n) for n in range(count)], **options)


def odd(n):
    """A word that no other text has."""
    return next(names(n + 700)).lower()


def test_a_clause_is_taken_from_a_sentence_whose_rest_is_of_one_record():
    def port(chance, name, n):
        ships, cranes = chance.sample(range(20, 900), 2)
        text = f"{name} handled {ships} ships. The {odd(n)} broke, but there were {cranes} cranes."
        return {"name": name, "ships": ships, "cranes": cranes}, text

    text = learnt(port).say({"name": "Orn", "ships": 31, "cranes": 44})
    assert text == "Orn handled 31 ships. There were 44 cranes."


def test_a_clause_is_not_taken_from_under_a_condition():
    def port(chance, name, n):
        ships, fine = chance.sample(range(20, 900), 2)
        text = f"{name} handled {ships} ships. If the {odd(n)} breaks, tenants will pay £{fine}."
        return {"name": name, "ships": ships, "fine": fine}, text

    assert 'S -> "tenants will pay' not in learnt(port).grammar


def rates(chance, name, n):
    """No sentence with both rates recurs, and `below` is always right."""
    rate, before = chance.sample(range(40, 99), 2)
    record = {"name": name, "ships": (ships := chance.randrange(200, 900)), "rate": rate}
    lead = f"{name} handled {ships} ships."
    if n % 2:
        return record, f"{lead} Punctuality was {rate}%."
    side = "below" if rate < before else "above"
    text = f"{lead} Punctuality {odd(n)} was {rate}%, {side} last year's {before}%."
    return record | {"rate_last_year": before}, text.replace(f"{odd(n)} was", f"was a {odd(n)}")


@pytest.mark.parametrize(("before", "side"), [(50, "above"), (90, "below")])
def test_a_phrase_goes_on_another_sentence_with_the_side_that_it_tells(before, side):
    text = learnt(rates).say({"name": "Orn", "ships": 300, "rate": 70, "rate_last_year": before})
    assert text.endswith(f"Punctuality was 70%, {side} last year's {before}%.")


def test_a_phrase_stays_off_a_sentence_about_something_else():
    def firm(chance, name, n):
        profit, sales = chance.randrange(11, 99), chance.randrange(200, 900)
        month = ["March", "April", "May"][n % 3]
        record = {"name": name, "month": month}
        if n % 2:
            return record | {"profit": profit}, f"{name} made £{profit} in {month}."
        return record | {"sales": sales}, f"Sales at {name} rose in {month}, to £{sales}."

    text = learnt(firm).attempt({"name": "Orn", "month": "May", "profit": 20, "sales": 300})
    assert "made £20 in May, to" not in text


def test_a_fact_with_no_wording_is_still_said_and_one_with_a_plain_name_by_that():
    def works(chance, name, n):
        days, shift, firm = (
            chance.randrange(2, 60),
            chance.randrange(100, 900),
            next(names(n + 300)),
        )
        text = f"{name} will close for {days} days. {firm} {odd(n)}s it."
        record = {"name": name, "days": days, "contractor": firm}
        if n % 3:
            return record, text
        return record | {"yoy_pct": shift}, f"{text} It {odd(n + 200)}s {shift}."

    record = {"name": "Orn", "days": 4, "contractor": "Elmco", "yoy_pct": 120}
    text = learnt(works).domain.generate(record)
    assert "Orn will close for 4 days. The contractor is Elmco." in text.text
    assert "120" in text.text
    assert text.lost == []


def test_a_word_that_judges_a_number_must_be_the_habit_of_its_fact():
    def port(chance, name, n):
        ships = chance.randrange(20, 900)
        verb = "handled only" if n % 8 == 0 else f"{odd(n)}ed"
        return {"name": name, "ships": ships}, f"{name} {verb} {ships} ships."

    assert "only" not in learnt(port).grammar


def test_no_word_tells_which_side_of_a_score_in_one_value_is_ahead():
    def game(chance, name, n):
        ours, theirs = chance.sample(range(1, 12), 2)
        crowd, half = chance.randrange(200, 900), f"{ours}-{theirs}"
        told = (
            f"It was {half}"
            if n % 3 == 0
            else f"{name} {'led' if ours > theirs else 'trailed'} {half}"
        )
        text = f"{name} drew {crowd} fans. {told} at the break."
        return {"name": name, "crowd": crowd, "half": half}, text

    grammar = learnt(game).grammar
    assert "at the break" in grammar
    assert 'S -> @x "led' not in grammar


def test_a_verb_agrees_with_a_common_noun():
    def port(chance, name, n):
        cause, ships = ["gales", "fog", "strikes", "ice"][n % 4], chance.randrange(20, 900)
        text = f"{name} handled {ships} ships. {cause.title()} {['were', 'was'][n % 2]} the cause."
        return {"name": name, "ships": ships, "cause": cause}, text

    writer, record = learnt(port), {"name": "Orn", "ships": 30}
    assert writer.say(record | {"cause": "fog"}).endswith("Fog was the cause.")
    assert writer.say(record | {"cause": "gales"}).endswith("Gales were the cause.")


def test_one_who_is_good_with_something_does_not_have_it():
    def dog(chance, name, n):
        weight, is_good = chance.randrange(5, 60), n % 2 == 0
        told = "is good with cats" if is_good else "cannot live with cats"
        record = {"name": name, "weight": weight, "good_with_cats": is_good}
        return record, f"{name} weighs {weight} kg. {name} {told}."

    writer, record = learnt(dog), {"name": "Orn", "weight": 9}
    assert writer.say(record | {"good_with_cats": False}).endswith("cannot live with cats.")
    assert "HAS" not in writer.grammar


def test_a_noun_that_names_its_attribute_follows_words_too():
    def bike(chance, name, n):
        brakes = ["rim", "drum", "disc"][n % 3]
        return {"name": name, "brakes": brakes}, f"{name} stops with {brakes} brakes."

    assert learnt(bike).say({"name": "Orn", "brakes": "drum"}) == "Orn stops with drum brakes."


def test_a_cut_sentence_opens_with_no_and_and_a_participle_keeps_its_form():
    def event(chance, name, n):
        runners, helpers = chance.sample(range(20, 900), 2)
        told = [
            f"It was run by {helpers} helpers.",
            f"What {odd(n)}, and thanks to {helpers} helpers.",
        ]
        record = {"name": name, "runners": runners, "helpers": helpers}
        return record, f"{name} had {runners} runners. {told[n % 3 > 0]}"

    writer = learnt(event)
    assert '"and thanks' not in writer.grammar
    assert "was run by" in writer.grammar


def test_a_value_keeps_the_noun_that_it_always_has():
    def house(chance, name, n):
        beds, garden = chance.randrange(2, 9), ["large", "large", "courtyard"][n % 3]
        told = "a large garden" if garden == "large" else "a courtyard"
        last = f"It has {told}." if n % 4 else f"The garden is {garden}."
        return {"name": name, "beds": beds, "garden": garden}, f"{name} has {beds} beds. {last}"

    text = learnt(house).say({"name": "Orn", "beds": 3, "garden": "large"})
    assert "large" in text
    assert "a large." not in text


def test_a_verb_is_not_kept_from_those_whose_pronoun_gives_it_another_ending():
    def author(chance, name, n):
        pronoun, town = ["he", "she", "they"][n % 3], next(names(n + 300))
        told = f"{pronoun.title()} {'live' if pronoun == 'they' else 'lives'} in {town}."
        record = {"name": name, "pronoun": pronoun, "town": town, "books": chance.randrange(11, 90)}
        return record, f"{name} wrote {record['books']} books. {told}"

    text = learnt(author).say({"name": "Orn", "pronoun": "they", "town": "Elm", "books": 12})
    assert text.endswith(("They live in Elm.", "lives in Elm."))


def test_a_direction_that_the_record_does_not_give_is_not_told():
    def count(chance, name, n):
        grains = chance.randrange(20, 900)
        told = ["is up to", "is down to", "is up to", "is"][n % 4]
        return {"name": name, "grains": grains}, f"Pollen in {name} {told} {grains} grains."

    assert learnt(count).say({"name": "Orn", "grains": 30}) == "Pollen in Orn is 30 grains."


def test_a_title_with_and_is_no_list_if_writers_give_it_a_singular_verb():
    def museum(chance, name, n):
        show = f"{odd(n).title()} {['and', 'of'][n % 4 > 0]} {odd(n + 200).title()}"
        visitors = chance.randrange(20, 900)
        text = f"{name} had {visitors} visitors. The exhibition was {show}."
        return {"name": name, "visitors": visitors, "exhibition": show}, text

    text = learnt(museum).say({"name": "Orn", "visitors": 30, "exhibition": "Breath and Fire"})
    assert text.endswith("The exhibition was Breath and Fire.")
