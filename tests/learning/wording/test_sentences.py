"""Whole sentences from a small corpus, and the situations that they are kept to."""

from datetime import date, timedelta
from random import Random

import pytest

from igendsl.learning.wording.comparisons import like_numbers
from tests.learning.conditions.tables import formulas_of
from tests.support.corpora import Learnt, names

MONTHS = ["January", "February", "March", "April", "May", "June"]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


def pairs(make, count=90):
    chance, new = Random(0), names()
    return [make(chance, next(new), n) for n in range(count)]


def rents(chance, town, n):
    change, month = chance.choice([-1, 1, 1]) * chance.randrange(2, 120) / 10, n % 6
    lets, before, rent = *chance.sample(range(20, 200), 2), chance.randrange(400, 990)
    verb = "fell" if change < 0 else "soared" if change > 9 and n % 2 else "rose"
    lead = (
        f"Rents in {town} {verb} by {abs(change)}% in the year to {MONTHS[month]} 2031, "
        f"to £{rent}.",
        f"Tenants in {town} paid £{rent} in {MONTHS[month]} 2031, {abs(change)}% "
        f"{'less' if change < 0 else 'more'} than a year before.",
    )[n // 6 % 2]
    side = "up" if lets > before else "down"
    record = {"town": town, "month": f"2031-{month + 1:02}", "change": change, "rent": rent}
    text = f"{lead} There were {lets} lets, {side} from {before} a year earlier."
    return record | {"lets": lets, "lets_before": before}, text


@pytest.fixture
def learnt():
    return Learnt(pairs(rents))


def test_a_sentence_follows_the_sign_and_the_comparison_that_it_was_seen_with(learnt):
    record = {"town": "Orn", "month": "2032-07", "rent": 500, "lets": 30}
    falling = learnt.say(record | {"change": -0.3, "lets_before": 20})
    rising = learnt.say(record | {"change": 0.3, "lets_before": 40})
    assert "July 2032" in falling
    assert "fell by 0.3%" in falling or "0.3% less" in falling
    assert falling.endswith("There were 30 lets, up from 20 a year earlier.")
    assert "rose by 0.3%" in rising or "0.3% more" in rising
    assert rising.endswith("There were 30 lets, down from 40 a year earlier.")


def test_no_sentence_is_said_where_none_was_seen_nor_one_for_large_numbers_only(learnt):
    record = {"town": "Orn", "month": "2032-07", "rent": 500, "change": 0}
    text = learnt.say(record | {"lets": 30, "lets_before": 30})
    assert not {"rose", "fell", "more", "less", "up", "down"} & {*text.split()}
    assert "soared" not in learnt.grammar


def match(chance, scorer, n):
    home, away = chance.sample(["Ash", "Elm", "Fir", "Oak", "Yew", "Box"], 2)
    low, gap, points = chance.randrange(50, 80), chance.randrange(1, 30), chance.randrange(15, 40)
    team, is_home_win = chance.choice([home, away]), n % 3 > 0
    scores = (low + gap, low) if is_home_win else (low, low + gap)
    lead = f"{home} beat {away} {low + gap}-{low}."
    if not is_home_win:
        lead = (
            f"{away} {next(names(n)).lower()}ed {home} {low + gap}-{low}."  # a new verb each time
        )
    has_won = (team == home) == is_home_win
    tail = ["", " in a losing cause"][not has_won] if n % 2 else " for the hosts" * (team == home)
    record = dict(zip(("home_score", "away_score"), scores, strict=True))
    record |= {"home": home, "away": away, "scorer": scorer, "team": team, "points": points}
    return record, f"{lead} {scorer} top-scored with {points} points{tail}."


def test_words_keep_to_a_fact_that_is_not_printed_and_a_plain_result_is_turned_round():
    learnt = Learnt(pairs(match))
    record = {"home": "Ash", "away": "Elm", "home_score": 60, "away_score": 70, "points": 20}
    text = learnt.say(record | {"scorer": "Bo", "team": "Elm"})
    assert text == "Elm beat Ash 70-60. Bo top-scored with 20 points."
    assert "losing" not in learnt.grammar


def test_a_weekday_is_never_a_word_of_a_rule():
    def notice(chance, name, n):
        record = {"name": name, "due": f"2031-05-{chance.choice([1, 8, 15, 22, 29]):02}"}
        day = int(record["due"][-2:])
        return record, f"Objections to {name} close on Thursday, the deadline being {day} May 2031."

    assert "Thursday" not in Learnt(pairs(notice, 40)).grammar


def test_a_place_takes_only_the_sorts_of_value_that_writers_put_there():
    def outlook(chance, name, n):
        sky = ["sunny", "cloudy", "showers", "windy"][n % 4]
        text = f"Expect showers in {name}." if sky == "showers" else f"{name} will be {sky}."
        return {"name": name, "sky": sky}, text

    learnt = Learnt(pairs(outlook))
    assert learnt.say({"name": "Orn", "sky": "sunny"}) == "Orn will be sunny."
    assert "will be" not in learnt.say({"name": "Orn", "sky": "showers"})


def test_a_sign_is_printed_where_some_writers_print_it():
    def frost(chance, name, n):
        low = chance.choice([-1, -1, 1]) * chance.randrange(2, 15)
        spelled = f"minus {-low}" if low < 0 and n % 3 else low
        return {"name": name, "low": low}, f"{name} has a low of {spelled} tonight."

    assert "-7" in Learnt(pairs(frost)).say({"name": "Orn", "low": -7})


def test_billions_count_as_said_beside_millions():
    def trade(chance, name, n):
        sales = chance.randrange(11, 99) * (100_000_000 if n % 5 == 0 else 1_100_000)
        size, word = (10**9, "billion") if sales > 10**9 else (10**6, "million")
        return {"name": name, "sales": sales}, f"{name} had sales of £{sales / size:g} {word}."

    text = Learnt(pairs(trade)).say({"name": "Orn", "sales": 2_500_000_000})
    assert text == "Orn had sales of £2.5 billion."


def test_a_no_is_worded_from_its_yes_and_listed_things_keep_their_article():
    things = ["cleaning brush", "measuring scoop", "drip tray"]

    def mixer(chance, name, n):
        extras = chance.sample(things, chance.choice([1, 2]))
        record = {"name": name, "auto_shut_off": n % 8 > 0, "extras": extras}
        stop = "has automatic shut-off" if record["auto_shut_off"] else f"lacks {next(names(n))}"
        shut = "" if record["auto_shut_off"] else " or any shut-off at all"
        return record, f"{name} {stop}{shut}. It comes with a {' and a '.join(extras)}."

    text = Learnt(pairs(mixer)).say({"name": "Orn", "auto_shut_off": False, "extras": things[:2]})
    assert "has no automatic shut-off" in text
    assert "a cleaning brush and a measuring scoop" in text


def test_a_value_that_opens_sentences_gets_its_capital_and_an_optional_phrase_may_go():
    def result(chance, name, n):
        subject, count = chance.choice(["maths", "history", "art"]), chance.randrange(20, 90)
        record = {"name": name, "subject": subject, "sitters": count}
        text = f"{subject.capitalize()} was the best subject at {name}"
        if n % 6:
            return record, f"{text} among {count} sitters."
        return {"name": name}, f"{name} is a school."

    learnt = Learnt(pairs(result))
    assert learnt.say({"name": "Orn", "subject": "art"}) == "Art was the best subject at Orn."


def test_what_only_some_subjects_are_is_not_said_of_all():
    def life(chance, name, n):
        born, kind = 1900 + n, ["a Welsh poet", "a Danish poet", "a painter"][n % 3]
        return {"name": name, "born": born}, f"{name}, born in {born}, was {kind}."

    text = Learnt(pairs(life)).say({"name": "Orn", "born": 1950})
    assert not {"Welsh", "Danish", "poet", "painter"} & {*text.rstrip(".").split()}


def test_a_time_keeps_its_minutes_and_its_half_of_the_day():
    def closure(chance, name, n):
        hour, minutes = chance.randrange(7, 17), chance.choice([0, 0, 30])
        spelled = f"{(hour - 1) % 12 + 1}{'.30' * bool(minutes)}{'am' if hour < 12 else 'pm'}"
        return {"name": name, "start": f"{hour:02}:{minutes:02}"}, f"{name} closes at {spelled}."

    learnt = Learnt(pairs(closure))
    said = [learnt.say({"name": "Orn", "start": each}) for each in ("23:00", "06:45")]
    assert said == ["Orn closes at 11pm.", "Orn closes at 6.45am."]


def test_a_number_without_its_sign_is_found_where_a_few_subjects_recur():
    def session(chance, _, n):
        index, change = ["Ash", "Elm", "Oak", "Yew"][n % 4], chance.randrange(11, 900) / 10
        record = {"name": index, "change": change * (-1) ** (n // 4)}
        return record, f"{index} {'rose' if record['change'] > 0 else 'fell'} {change} points."

    assert (
        Learnt(pairs(session, 110)).say({"name": "Ash", "change": -4.5}) == "Ash fell 4.5 points."
    )


def test_codes_that_writers_spell_out_share_their_sentences():
    spelled = {"N": "north", "E": "east", "S": "south", "W": "west", "SW": "south-west"}
    spelled["NE"] = "north-east"

    def wreck(chance, name, n):
        code, far = list(spelled)[n % 6], chance.randrange(3, 90)
        verb = chance.choice(["lies", "sank", "was lost at sea,"])
        words = spelled[code].replace("-", chance.choice(["-", ""]))
        record = {"name": name, "bearing": code, "far": far}
        return record, f"{name} {verb} {far} km {words} of the harbour."

    learnt = Learnt(pairs(wreck))
    for code, words in spelled.items():
        assert f'as text("{words}") if value = "{code}"' in learnt.grammar
        text = learnt.say({"name": "Orn", "bearing": code, "far": 7})
        assert text.endswith(f" 7 km {words} of the harbour.")


def test_pence_are_given_in_full_and_whole_pounds_without():
    def show(chance, name, n):
        price = chance.randrange(5, 60) + (0.5 if n % 3 == 0 else 0)
        spelled = f"{price:.2f}" if n % 3 == 0 else str(price)
        return {"name": name, "price": price}, f"{name} costs £{spelled}."

    learnt = Learnt(pairs(show))
    said = [learnt.say({"name": "Orn", "price": each}) for each in (17.5, 17)]
    assert said == ["Orn costs £17.50.", "Orn costs £17."]


def test_a_change_of_hands_is_not_told_where_no_holder_is_known():
    def race(chance, cup, n):
        club, holder = (chance.choice(["Ash", "Elm", "Oak"]) for _ in range(2))
        record = {"cup": cup, "club": club, "crowd": chance.randrange(100, 900)}
        lead = f"{club} has {'kept' if club == holder else 'wrested'} {cup}"
        if n % 5 == 0:
            return record, f"{club} has won {cup}. {record['crowd']} people watched."
        return record | {"holder": holder}, f"{lead}. {record['crowd']} people watched."

    text = Learnt(pairs(race)).say({"cup": "Orn", "club": "Ash", "crowd": 300})
    assert text == "Ash has won Orn. 300 people watched."


def fair(chance, name, n):
    """Two house styles. Entry may be free, and only some fairs have a guest."""
    fee, hour = 0 if n % 9 == 0 else chance.randrange(3, 30), chance.randrange(1, 9)
    record = {"stall": name, "hall": next(names(n + 500)), "fee": fee, "opens": f"{hour + 12}:00"}
    guest = ""
    if n % 5 < 2:
        record["guest"] = next(names(n + 900))
        guest = f", with help from {record['guest']}"
    entry = f"tickets are £{fee}" if fee else "entry is free"
    if n % 2:
        return (
            record,
            f"{name} comes to {record['hall']}{guest}. It opens at {hour}pm, and {entry}.",
        )
    return record, f"{record['hall']} hosts {name} at {hour} p.m.{guest}. {entry.capitalize()}."


def test_a_price_that_writers_call_free_is_not_printed():
    record = {"stall": "Orn", "hall": "Dam", "opens": "15:00", "guest": "Bo", "fee": 0}
    text = Learnt(pairs(fair)).say(record)
    assert "ntry is free" in text and "£" not in text
    assert "help from Bo." in text and "m.m" not in text.replace("pm", "m")


def contest(chance, seat, n):
    """A party's name changes with its place, and some writers guess at the kind of poll."""
    called = {"Amber": "the Ambers", "Blue": "the Blues", "Unity": "Unity", "Forward": "Forward"}
    party, holder = chance.sample(list(called), 2)
    record = {"seat": seat, "party": party, "holder": holder, "votes": chance.randrange(200, 900)}
    verb = "have" if called[party] != party else "has"
    lead = (
        f"{called[party][0].upper()}{called[party][1:]} {verb} taken {seat} from {called[holder]}"
    )
    poll = " in the runoff" * (n % 4 == 0)
    return record, f"{lead}. The winner polled {record['votes']} votes{poll}."


def test_a_value_gets_the_words_and_the_verb_that_writers_give_it_in_that_place():
    some = [e for e in pairs(contest, 120) if (e[0]["party"], e[0]["holder"]) != ("Amber", "Blue")]
    learnt, record = Learnt(some), {"seat": "Orn", "votes": 300}
    said = learnt.say(record | {"party": "Amber", "holder": "Blue"})
    assert said == "The Ambers have taken Orn from the Blues. The winner polled 300 votes."
    said = learnt.say(record | {"party": "Unity", "holder": "Amber"})
    assert said.startswith("Unity has taken Orn from the Ambers.")


def test_a_verb_agrees_with_a_name_that_is_plural():
    def gig(chance, name, n):
        act, verb = (f"The {name}s", "play") if n % 2 else (name, "plays")
        record = {"act": act, "hall": next(names(n + 500)), "seats": chance.randrange(50, 900)}
        return record, f"{act} {verb} a set at {record['hall']} before {record['seats']} people."

    learnt, record = Learnt(pairs(gig)), {"hall": "Dam", "seats": 70}
    assert learnt.say(record | {"act": "The Moths"}).startswith("The Moths play a set")
    assert learnt.say(record | {"act": "Bo Lind"}).startswith("Bo Lind plays a set")


def test_two_numbers_that_are_compared_are_not_parted():
    def tie(chance, _, n):
        home, away = chance.sample(["Ash", "Elm", "Fir", "Oak", "Yew", "Box"], 2)
        ours, theirs = chance.sample(range(2, 30), 2)
        record = {"home": home, "away": away, "home_sets": ours, "away_sets": theirs}
        first, second = (home, away) if ours > theirs else (away, home)
        return record, f"{first} beat {second} by {max(ours, theirs)} sets to {min(ours, theirs)}."

    text = Learnt(pairs(tie)).say({"home": "Ash", "away": "Elm", "home_sets": 5})
    assert "beat" not in text


def test_a_category_keeps_the_form_that_writers_print():
    def evening(chance, name, n):
        music = ["pop", "jazz", "soul", "folk"][n % 4]
        return {"name": name, "music": music}, f"{name} offers an evening of {music}."

    said = Learnt(pairs(evening)).say({"name": "Orn", "music": "pop"})
    assert said == "Orn offers an evening of pop."


def test_a_sentence_that_one_hasty_writer_has_is_not_learned():
    def inn(chance, name, n):
        food, town = chance.choice(["Thai", "Greek", "Irish"]), next(names(n + 500))
        filler = " ".join(next(names(n * 7 + k + 2000)).lower() for k in range(3))
        text = f"{name} serves {food} food. It is near {town}. The {filler} is {filler}."
        if n % 30 == 0:
            text = f"{name} is a {food} food near of {town}."
        return {"name": name, "food": food, "near": town}, f"{text} A {filler} too. So {filler}."

    text = Learnt(pairs(inn)).say({"name": "Orn", "food": "Thai", "near": "Dam"})
    assert "near of" not in text and "is a Thai food" not in text


def test_any_spelling_of_a_day_counts_as_the_usual_one():
    def closure(chance, name, n):
        day = date(2031, 1, 1) + timedelta(chance.randrange(300))
        usual, other = f"{day:%A} {day.day} {day:%B}", f"{day.day} {day:%B %Y}"
        record = {"name": name, "day": str(day)}
        if n % 4:
            return record, f"{name} closes on {usual}."
        return record | {"days": n + 2}, f"{name} closes on {other} for {n + 2} days."

    said = Learnt(pairs(closure)).say({"name": "Orn", "day": "2031-05-01", "days": 30})
    assert said == "Orn closes on Thursday 1 May for 30 days."


def test_a_word_keeps_to_the_usual_side_of_two_numbers_whose_names_are_unlike():
    def lot(chance, name, n):
        guess = chance.randrange(200, 900)
        bid = guess + chance.randrange(5, 90) * (-1 if n % 10 == 0 else 1)
        side = "above" if bid > guess else "below"
        text = f"{name} fetched £{bid}, {side} its estimate of £{guess}."
        return {"name": name, "bid": bid, "estimate": guess}, text

    assert "below" in Learnt(pairs(lot)).say({"name": "Orn", "bid": 300, "estimate": 310})


def test_a_word_keeps_to_the_order_of_two_dates():
    def works(chance, name, n):
        due = date(2031, 1, 1) + timedelta(chance.randrange(300))
        done = due + timedelta(chance.randrange(1, 40) * (1 if n % 6 == 0 else -1))
        when = [f"{each.day} {each:%B %Y}" for each in (done, due)]
        side = "missing" if done > due else "meeting"
        text = f"{name} reopened on {when[0]}, {side} its target of {when[1]}."
        return {"name": name, "done": str(done), "due": str(due)}, text

    learnt, record = Learnt(pairs(works)), {"name": "Orn", "due": "2031-05-10"}
    assert "missing" in learnt.say(record | {"done": "2031-05-12"})
    assert "meeting" in learnt.say(record | {"done": "2031-05-02"})


def test_a_word_with_two_senses_keeps_to_the_one_that_its_place_has():
    def poll(chance, seat, n):
        party, holder = chance.sample(["Ash", "Elm", "Oak"], 2)
        record = {"seat": seat, "party": party, "votes": chance.randrange(200, 900)}
        if n % 3:
            lead = f"{seat} went to {party} in a poll held with {record['votes']} votes cast"
            return record | {"holder": holder}, f"{lead}. The seat was won from {holder}."
        verb = "held" if n % 30 == 0 else "kept"
        return record | {"holder": party}, f"{party} {verb} {seat}. It got {record['votes']} votes."

    text = (
        Learnt(pairs(poll)).domain.generate({"seat": "Orn", "party": "Ash", "holder": "Elm"}).text
    )
    assert "held Orn" not in text and "kept" not in text


def test_a_word_that_two_comparisons_explain_is_kept_to_both():
    def game(chance, scorer, n):
        home, away = chance.sample(["Ash", "Elm", "Fir", "Oak", "Yew", "Box"], 2)
        low, high, points = *sorted(chance.sample(range(50, 99), 2)), chance.randrange(15, 40)
        first, second = (home, away) if n % 2 else (away, home)
        team = second if n % 5 == 0 else first
        tail = " for the visitors" * (team == first == away)
        text = (
            f"{first} beat {second} {high}-{low}. {scorer} top-scored with {points} points{tail}."
        )
        scores = {"home_score": high if n % 2 else low, "away_score": low if n % 2 else high}
        return scores | {
            "home": home,
            "away": away,
            "scorer": scorer,
            "team": team,
            "points": points,
        }, text

    record = {"home": "Ash", "away": "Elm", "home_score": 60, "away_score": 70, "points": 20}
    assert "visitors" not in Learnt(pairs(game, 40)).say(record | {"scorer": "Bo", "team": "Ash"})


def test_the_subject_is_never_named_for_an_it_that_is_an_object():
    def recall(chance, maker, n):
        product, shop = chance.choice(["hummus", "pesto", "salsa"]), chance.choice(["Ash", "Elm"])
        advice = ("Do not eat it, but take it back", "Please return it", "Bring it back")[n % 3]
        record = {"name": maker, "product": product, "shop": shop}
        return record, f"{maker} is recalling its {product}. {advice} to {shop}."

    learnt = Learnt(pairs(recall))
    text = learnt.attempt({"name": "Orn", "product": "pesto", "shop": "Elm"})
    assert text.endswith("to Elm.") and text.count("Orn") == 1


def test_a_count_keeps_the_article_that_its_sentence_gives_it():
    def census(chance, island, n):
        now, before = chance.sample(range(100, 900), 2)
        side = "more" if now > before else "fewer"
        year = chance.randrange(2001, 2020)
        tail = f"{side} than the {before} in {year}"
        tail = tail if n % 3 == 0 else f"compared with {before} in {year}"
        record = {"name": island, "nests": now, "earlier_nests": before, "earlier_year": year}
        return record, f"{island} had {now} nests, {tail}."

    assert 'more than the" $earlier_nests(x)' in Learnt(pairs(census)).grammar


def test_a_year_is_not_compared_with_a_count_of_its_size():
    records = [{"nests": 1500 + 90 * n, "eggs": 2400 - 70 * n, "year": 2001 + n} for n in range(9)]
    found = like_numbers(formulas_of(records).cases)
    assert [{*pair.one.field, *pair.other.field} for pair in found] == [{"nests", "eggs"}]


def test_a_perfect_is_not_parted_from_its_since():
    def listing(chance, pet, n):
        shelter, month = chance.choice(["Ash", "Elm", "Fir"]), chance.choice(MONTHS)
        record = {"name": pet, "shelter": shelter, "fee": chance.randrange(20, 200)}
        stay = f"has been at our {shelter} shelter since {month}"
        if n % 9 == 0:
            stay = f"is waiting at our {shelter} shelter"
        text = f"{pet} {stay}. The fee is £{record['fee']}."
        return record | ({"arrived": month} if n % 9 else {}), text

    learnt = Learnt(pairs(listing))
    stays = [line for line in learnt.grammar.splitlines() if "has been" in line]
    assert stays and all("since" in line for line in stays)


def permits(chance, holder, n):
    first, last = sorted(chance.sample(range(5), 2))
    days = DAYS[first] + f" to {DAYS[last]}" * (n % 2) if n % 10 else "Saturday"
    is_new, guests = n % 3 > 0, chance.randrange(20, 200)
    opening = f"{holder} has applied for a {'new' if is_new else 'varied'} permit."
    subject = "It" if is_new else "The change"
    when = f"from {days}" if " to " in days else f"on {days}"
    record = {"name": holder, "permit": "new" if is_new else "varied", "days": days}
    return record | {"guests": guests}, f"{opening} {subject} allows {guests} guests {when}."


def test_the_word_that_opens_a_range_is_kept_to_ranges():
    def permit(chance, holder, n):
        record, text = permits(chance, holder, n)
        text = text.replace("It allows", "Dancing is open to")
        return record, text.replace("The change", "A bar")

    learnt, record = Learnt(pairs(permit)), {"name": "Orn", "permit": "new", "guests": 30}
    assert "from Sunday" not in learnt.attempt(record | {"days": "Sunday"})
    assert "from Friday to Sunday" in learnt.say(record | {"days": "Friday to Sunday"})


def test_a_description_that_goes_with_one_value_is_no_short_name():
    def permit(chance, holder, n):
        record, text = permits(chance, holder, n)
        return record, text.replace("It allows", f"{holder} allows")

    assert 'short name x: "the change"' not in Learnt(pairs(permit)).grammar
