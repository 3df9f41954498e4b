"""Writers that choose their words by a threshold, a flag, a code or what is missing."""

from tests.learning.script.invented import day, listed, name, person


def match_result(rng):
    home, away, ours, theirs = name(rng), name(rng), rng.randint(0, 4), rng.randint(0, 4)
    venue, crowd = name(rng), rng.randint(900, 60000)
    if ours > theirs:
        result = f"{home} beat {away} {ours}–{theirs}"
    elif theirs > ours:
        result = f"{away} won {theirs}–{ours} at {home}"
    else:
        result = f"{home} and {away} drew {ours}–{theirs}"
    record = {
        "home": {"name": home, "goals": ours},
        "away": {"name": away, "goals": theirs},
        "venue": {"name": venue, "crowd": crowd},
    }
    return record, f"{result} in front of {crowd:,} fans."


def grades(rng):
    who, score = person(rng), rng.randint(30, 100)
    bands = {90: "an A", 75: "a B", 60: "a C", 45: "a D", 0: "an F"}
    grade = next(grade for least, grade in bands.items() if score >= least)
    return {"name": who, "score": score}, f"{who} scored {score}% and gets {grade}."


def muggy(rng):
    town, temp = name(rng), rng.randint(10, 40)
    humidity, wind = rng.randint(20, 95), rng.randint(0, 60)
    feel = " It feels muggy." if temp >= 25 and humidity >= 60 else ""
    record = {"town": town, "temp": temp, "humidity": humidity, "wind": wind}
    return record, f"It is {temp} degrees in {town}.{feel}"


def allergens(rng):
    dish, flags = name(rng), {"nuts": rng.random() < 0.3, "milk": rng.random() < 0.3}
    held = [allergen for allergen, is_held in flags.items() if is_held]
    text = f"{dish} contains {listed(held)}." if held else f"{dish} is free of allergens."
    return {"name": dish, **flags}, text


def stock(rng):
    product, left = name(rng), rng.choice([0, 0, 1, 1, 2, 3, 4, 5, 8, 12, 30, 55])
    cents, discount = rng.randint(500, 20000), rng.choice([0, 0, 10, 20, 25])
    full, reduced = f"${cents / 100:.2f}", f"${cents * (100 - discount) / 10000:.2f}"
    price = f"is down from {full} to {reduced}" if discount else f"costs {full}"
    several = f"Only {left} left." if left < 10 else "In stock."
    supply = {0: "Sold out.", 1: "Last one!"}.get(left, several)
    record = {"name": product, "stock": left, "cents": cents, "discount": discount}
    return record, f"The {product} {price}. {supply}"


def compass(rng):
    station, direction, speed = name(rng), rng.randrange(360), rng.randint(3, 50)
    point = ["NORTH", "EAST", "SOUTH", "WEST"][(direction + 45) // 90 % 4]
    text = f"{station.upper()}: WIND {point} {speed} KT"
    return {"station": station, "direction": direction, "speed": speed}, text


COUNTRIES = {
    "DE": "Germany",
    "ES": "Spain",
    "FR": "France",
    "GB": "Britain",
    "IT": "Italy",
    "NL": "the Netherlands",
    "PL": "Poland",
    "SE": "Sweden",
}


def country_codes(rng):
    origin, goal = rng.sample(list(COUNTRIES), 2)
    parcel = rng.randrange(10**7, 10**8)
    text = f"Parcel {parcel} left {COUNTRIES[origin]} for {COUNTRIES[goal]}."
    return {"parcel": parcel, "from": origin, "to": goal}, text


def contact(rng):
    who = name(rng)
    has_phone = rng.random() < 0.6
    phone = f"0{rng.randint(100, 999)} {rng.randint(100000, 999999)}" if has_phone else None
    email = f"{who.lower()}@example.org" if rng.random() < 0.6 else ""
    if phone:
        text = f"Contact {who} on {phone} or at {email}." if email else f"Call {who} on {phone}."
    else:
        text = f"Write to {who} at {email}." if email else f"{who} cannot be reached."
    return {"name": who, "phone": phone, "email": email}, text


def weekend(rng):
    museum, date, price = name(rng), day(rng), rng.randint(5, 40)
    entry = "is free" if date.weekday() > 4 else f"charges ${price}"
    text = f"On {date:%A, %B} {date.day}, {museum} {entry}."
    return {"museum": museum, "date": f"{date:%m/%d/%Y}", "price": price}, text


def helpline(rng):
    """A run of hours, on some days."""
    who, date, hour = name(rng), day(rng), rng.randint(4, 22)
    taker = "the desk" if date.weekday() < 5 and 9 <= hour < 17 else "the machine"
    return {"caller": who, "at": f"{date}T{hour:02}:15"}, f"{who} rang and reached {taker}."


def landing(rng):
    """Two flags that agree or differ, neither of which tells anything alone."""
    house, upper, lower = name(rng), rng.random() < 0.5, rng.random() < 0.5
    text = f"The stairs at {house} are {'dark' if upper == lower else 'lit'}."
    return {"house": house, "upper": upper, "lower": lower}, text


WRITERS = [
    match_result,
    grades,
    muggy,
    allergens,
    stock,
    compass,
    country_codes,
    contact,
    weekend,
    helpline,
    landing,
]
