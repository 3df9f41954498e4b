"""Wordings from a small corpus that would be false of some new records."""

from datetime import date, timedelta
from random import Random

from tests.support.corpora import Learnt, names
from tests.support.domains import say


def learnt(make, count=90):
    chance, new = Random(0), names()
    return Learnt([make(chance, next(new), n) for n in range(count)])


def test_an_earlier_figure_is_never_said_in_the_words_of_the_present_one():
    def tank(chance, name, n):
        now, before = chance.sample(range(20, 99), 2)
        # Some writers leave it to the sentence before to say which year they mean.
        earlier = f"It was {before}% full" + " a year ago" * (n % 3 > 0)
        record = {"name": name, "percent_full": now, "percent_full_last_year": before}
        return record, f"{name} was {now}% full. {earlier}."

    text = learnt(tank).say({"name": "Orn", "percent_full": 91, "percent_full_last_year": 52})
    assert "was 91% full" in text
    assert "52% full." not in text


def test_a_count_keeps_its_attribute_s_noun_where_writers_have_narrower_ones_too():
    def author(chance, name, n):
        count = chance.randrange(2, 30)
        noun = "books" if n % 8 == 0 else "novels"
        return {"name": name, "books_out": count}, f"{name} has written {count} {noun}."

    assert "novels" not in learnt(author).say({"name": "Ada", "books_out": 14})


def test_a_result_is_not_turned_round_where_only_the_scores_would_change_places():
    def game(chance, name, n):
        low, high = sorted(chance.sample(range(1, 12), 2))
        scores = (high, low) if n % 3 == 0 else (low, high)
        verb = f"{next(names(n + 99)).lower()}ed" if n % 3 == 0 else "lost"
        record = {"name": name} | dict(zip(("goals_for", "goals_against"), scores, strict=True))
        return record, f"{name} {verb} {high}-{low}."

    assert "lost" not in learnt(game).say({"name": "Orn", "goals_for": 7, "goals_against": 1})


def test_a_preposition_keeps_to_the_category_that_it_always_goes_with():
    def game(chance, name, n):
        rival, crowd = next(names(n + 500)), chance.randrange(100, 900)
        ground = ["away", "home"][n % 4 > 0]
        where = "at" if ground == "away" else f"{next(names(n + 900)).lower()}ing"
        record = {"name": name, "rival": rival, "ground": ground, "crowd": crowd}
        return record, f"{name} played {where} {rival} before {crowd} fans."

    writer, record = learnt(game), {"name": "Orn", "rival": "Dam", "crowd": 300}
    assert "played at Dam" in writer.say(record | {"ground": "away"})
    assert "at Dam" not in writer.say(record | {"ground": "home"})


def test_words_keep_to_a_common_value_of_a_field_whose_other_values_are_rare():
    def closure(chance, name, n):
        hours, weeks = "24 hours" if n % 3 == 0 else f"from {n} past", chance.randrange(2, 30)
        when = "at all times " * (n % 9 == 0)
        record = {"name": name, "hours": hours, "weeks": weeks}
        verb = "closed" if when else f"{next(names(n + 900)).lower()}ed"
        return record, f"{name} will be {verb} {when}for {weeks} weeks."

    text = learnt(closure).say({"name": "Orn", "hours": "from 5 to 6", "weeks": 3})
    assert "at all times" not in text


def test_two_days_that_a_writer_lists_are_no_wording_for_a_span():
    def closure(chance, name, n):
        first = date(2031, 1, 1) + timedelta(chance.randrange(300))
        last = first + timedelta(1 if n % 2 else chance.randrange(3, 40))
        one, other = (f"{each.day} {each:%B}" for each in (first, last))
        span = (
            f"on {one} and {other}"
            if n % 2
            else f"{next(names(n + 900)).lower()} {one} until {other}"
        )
        return {"name": name, "start": str(first), "end": str(last)}, f"{name} is shut {span}."

    text = learnt(closure).say({"name": "Orn", "start": "2032-04-27", "end": "2032-05-08"})
    assert "27 April and" not in text


def test_a_count_that_one_writer_gives_as_a_rank_is_no_place_for_the_count():
    def author(chance, name, n):
        count, title = chance.randrange(2, 5), next(names(n + 500))
        rank = ["second", "third", "fourth"][count - 2]
        text = f"{name} has written {count} books. {next(names(n + 900))} {title}."
        short = f"{name} published a {rank} book, {title}."
        return {"name": name, "books": count, "latest": title}, short if n % 6 == 0 else text

    text = learnt(author).say({"name": "Ada", "books": 3, "latest": "Orn"})
    assert "published a" not in text or "a third book" in text


def test_a_list_does_not_lose_the_stretch_that_has_its_and():
    def house(chance, name, n):
        rooms, plot = chance.randrange(2, 9), ["orchard", "courtyard", "paddock"][n % 3]
        extra = next(names(n + 900)).lower()
        text = [
            f"{name} has {rooms} rooms, a {plot} to {extra} in and a {extra}.",
            f"{name} has {rooms} rooms. There is {extra} and a {plot}.",
        ][n % 2]
        return {"name": name, "rooms": rooms, "plot": plot}, text

    text = learnt(house).say({"name": "Orn", "rooms": 4, "plot": "paddock"})
    assert "rooms, a paddock." not in text


def test_a_flag_of_a_record_with_no_name_is_given_as_an_answer():
    assert say({"step_free_access": True}) == "Step free access: yes."
    assert say({"step_free_access": False}) == "Step free access: no."


def test_a_person_who_goes_with_one_fact_only_is_not_the_subject():
    def game(chance, name, n):
        saves, goals = chance.sample(range(3, 30), 2)
        who = "The keeper" if n % 2 else name
        record = {"name": name, "saves": saves, "goals": goals}
        return record, f"{name} scored {goals} goals. {who} made {saves} saves."

    assert "short name" not in learnt(game).grammar
