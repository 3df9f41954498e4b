"""Writers that work out numbers, dates and times, or print them in a form of their own."""

from datetime import date, datetime, time, timedelta

from tests.learning.script.invented import counted, day, name, person


def other_units(rng):
    town, celsius, km = name(rng), rng.randint(-10, 38), rng.randint(5, 400)
    miles, fahrenheit = round(km / 1.609344), round(celsius * 9 / 5 + 32)
    text = f"{town} is {miles} miles away, and it is {fahrenheit}°F there."
    return {"town": town, "celsius": celsius, "km": km}, text


def running_time(rng):
    title, length, year = name(rng), rng.randint(65, 200), rng.randint(1950, 2020)
    hours, minutes = divmod(length, 60)
    rest = f" and {counted(minutes, 'minute')}" if minutes else ""
    text = f"“{title}” ({year}) runs for {counted(hours, 'hour')}{rest}."
    return {"title": title, "minutes": length, "year": year}, text


def population(rng):
    town, before = name(rng), rng.randint(1000, 90000)
    after = round(before * rng.uniform(0.7, 1.3)) if rng.random() < 0.85 else before
    if after == before:
        news = f"was unchanged at {after:,}"
    else:
        verb, change = "grew" if after > before else "shrank", abs(after - before) / before * 100
        news = f"{verb} by {change:.1f} per cent, from {before:,} to {after:,}"
    return {"town": town, "before": before, "after": after}, f"The population of {town} {news}."


def departure(rng):
    flight, to = f"{rng.choice(['BA', 'LH', 'KL'])}{rng.randint(100, 999)}", name(rng)
    planned = datetime(2024, 1, 1, rng.randint(5, 21), rng.choice(range(0, 60, 5)))
    delay, gate = rng.choice([0, 0, 15, 20, 45, 70]), rng.randint(1, 40)
    news = f"is delayed by {delay} minutes and now" if delay else "is on time and"
    leaves = planned + timedelta(minutes=delay)
    record = {"flight": flight, "to": to, "departs": f"{planned:%H:%M}", "delay": delay}
    text = f"Flight {flight} to {to} {news} leaves at {leaves:%H:%M} from gate {gate}."
    return record | {"gate": gate}, text


def appointment(rng):
    who = person(rng)
    at = datetime.combine(day(rng), time()) + timedelta(minutes=rng.randrange(8 * 60, 19 * 60, 15))
    clock = f"{at.hour % 12 or 12}:{at:%M} {'am' if at.hour < 12 else 'pm'}"
    text = f"Hi {who.split()[0]}, see you on {at:%b} {at.day} at {clock}!"
    return {"name": who, "at": at.isoformat()}, text


def spelled(rng):
    team, wins, rank = name(rng), rng.randint(1, 30), rng.randint(1, 25)
    words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    ending = "th" if 10 < rank < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    count, noun = words[wins] if wins < 10 else wins, "win" if wins == 1 else "wins"
    text = f"{team} are {rank}{ending} after {count} {noun}."
    return {"team": team, "wins": wins, "rank": rank}, text


def funding(rng):
    company, raised = name(rng), int(10 ** rng.uniform(3, 10.5))
    if raised >= 1e9:
        amount = f"{raised / 1e9:.1f} billion"
    elif raised >= 1e6:
        amount = f"{raised / 1e6:.1f} million"
    else:
        amount = f"{raised:,}"
    return {"company": company, "raised": raised}, f"{company} has raised ${amount}."


def life(rng):
    who, born = person(rng), date(1900, 1, 1) + timedelta(rng.randrange(15000))
    gender, pronoun = ("female", "She") if rng.random() < 0.5 else ("male", "He")
    job = rng.choice(["actor", "engineer", "poet", "organist", "surgeon"])
    record = {"name": who, "born": born.isoformat(), "gender": gender, "job": job}
    a_job = f"an {job}" if job[0] in "aeo" else f"a {job}"
    if rng.random() >= 0.6:
        return record, f"{who} (born {born.day} {born:%B %Y}) is {a_job}."
    died = born + timedelta(rng.randrange(12000, 32000))
    age = died.year - born.year - ((died.month, died.day) < (born.month, born.day))
    text = f"{who} ({born.year}–{died.year}) was {a_job}. {pronoun} died aged {age}."
    return record | {"died": died.isoformat()}, text


def election(rng):
    ward, counts = name(rng), rng.sample(range(500, 9000), 3)
    votes = dict(zip(["labour", "green", "liberal"], counts, strict=True))
    winner, most = max(votes, key=votes.get), max(counts)
    share = most / sum(counts) * 100
    text = f"{winner.title()} took {ward} with {most:,} votes, or {share:.0f}% of the total."
    return {"ward": ward, **votes}, text


def bill(rng):
    who, today, days = person(rng), day(rng), rng.randint(-20, 20)
    amount, due = rng.randint(1000, 99999) / 100, today + timedelta(days)
    if days < 0:
        state = f"{counted(-days, 'day')} overdue"
    else:
        state = f"due in {counted(days, 'day')}" if days else "due today"
    record = {"name": who, "today": today.isoformat(), "due": due.isoformat(), "amount": amount}
    return record, f"Mr {who.split()[1]}: your bill of €{amount:.2f} is {state}."


def share_price(rng):
    ticker, start = name(rng).upper()[:4], rng.randint(1000, 30000) / 100
    close = round(start * rng.uniform(0.9, 1.1), 2)
    change = close - start
    text = f"{ticker} {close:.2f} ({change:+.2f}, {change / start * 100:+.1f}%)"
    return {"ticker": ticker, "open": start, "close": close}, text


def standings(rng):
    team = name(rng)
    won, drawn, lost = rng.randint(0, 20), rng.randint(0, 10), rng.randint(0, 15)
    scored, conceded = rng.randint(5, 60), rng.randint(5, 60)
    text = (
        f"{team} have {3 * won + drawn} points from {won + drawn + lost} games "
        f"and a goal difference of {scored - conceded:+d}."
    )
    record = {"team": team, "won": won, "drawn": drawn, "lost": lost}
    return record | {"for": scored, "against": conceded}, text


WRITERS = [
    other_units,
    running_time,
    population,
    departure,
    appointment,
    spelled,
    funding,
    life,
    election,
    bill,
    share_price,
    standings,
]
