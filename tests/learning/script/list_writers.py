"""Writers of lists: their items in turn, some of them, or a summary."""

from tests.learning.script.invented import counted, listed, name, person


def scorers(rng):
    team = name(rng)
    minutes = sorted(rng.sample(range(1, 91), rng.randint(0, 4)))
    goals = [{"player": person(rng), "minute": minute} for minute in minutes]
    told = [f"{goal['player']} ({goal['minute']}')" for goal in goals]
    text = f"{team} scored through {listed(told)}." if goals else f"{team} did not score."
    return {"team": team, "goals": goals}, text


def invoice(rng):
    customer = person(rng)
    goods = ["bolts", "nuts", "screws", "washers", "nails", "pins", "clips"]
    lines = [
        {"item": rng.choice(goods), "qty": rng.randint(2, 9), "price": rng.randint(100, 999) / 100}
        for _ in range(rng.randint(1, 4))
    ]
    told = [f"- {x['qty']} x {x['item']}: £{x['qty'] * x['price']:.2f}" for x in lines]
    total = sum(line["qty"] * line["price"] for line in lines)
    text = "\n".join([f"Invoice for {customer}", *told, f"Total: £{total:.2f}"])
    return {"customer": customer, "lines": lines}, text


def outlook(rng):
    region = name(rng)
    towns = [
        {"name": name(rng), "temp": rng.randint(-5, 30), "rain": rng.random() < 0.4}
        for _ in range(rng.randint(1, 4))
    ]
    told = [
        f"{town['name']} will be {'wet' if town['rain'] else 'dry'} at {town['temp']} degrees."
        for town in towns
    ]
    return {"region": region, "towns": towns}, " ".join([f"Outlook for {region}.", *told])


def passes(rng):
    school = name(rng)
    pupils = [{"name": person(rng), "mark": rng.randint(10, 99)} for _ in range(rng.randint(3, 6))]
    passed = [pupil["name"] for pupil in pupils if pupil["mark"] >= 60]
    text = f"At {school}, {listed(passed)} passed." if passed else f"Nobody passed at {school}."
    return {"school": school, "pupils": pupils}, text


def podium(rng):
    race = name(rng)
    times = rng.sample(range(1000, 2000), rng.randint(4, 7))
    runners = [{"name": person(rng), "time": time / 100} for time in times]
    first, second, third, *_ = sorted(runners, key=lambda runner: runner["time"])
    text = (
        f"{first['name']} won the {race} sprint in {first['time']:.2f} seconds, "
        f"{second['time'] - first['time']:.2f} seconds ahead of {second['name']}. "
        f"{third['name']} was third."
    )
    return {"race": race, "runners": runners}, text


def weekly_sales(rng):
    shop, sales = name(rng), [rng.randint(10, 99) for _ in range(7)]
    text = (
        f"{shop} sold {sum(sales)} cakes, {sum(sales) / 7:.1f} a day, "
        f"with a range of {max(sales) - min(sales)}. "
        f"The week ended {'higher' if sales[-1] > sales[0] else 'no higher'} than it began."
    )
    return {"shop": shop, "sales": sales}, text


def likes(rng):
    post, fans = name(rng), [name(rng) for _ in range(rng.randint(1, 6))]
    told = fans if len(fans) < 3 else [*fans[:2], counted(len(fans) - 2, "other")]
    verb = "likes" if len(fans) == 1 else "like"
    return {"post": post, "likes": fans}, f"{listed(told)} {verb} your post {post}."


def markdown(rng):
    hotel = name(rng)
    features = rng.sample(["wifi", "pool", "gym", "spa", "bar", "garden"], rng.randint(1, 4))
    stars = rng.randint(1, 5)
    bullets = "\n".join(f"* {feature.title()}" for feature in features)
    text = f"# Hotel {hotel}\n\n**Rating:** {'★' * stars}\n\n{bullets}"
    return {"hotel": hotel, "features": features, "stars": stars}, text


def failures(rng):
    suite, statuses = name(rng), ["ok", "ok", "failed"]
    tests = [
        {"id": name(rng), "status": rng.choice(statuses), "ms": rng.randint(10, 900)}
        for _ in range(rng.randint(3, 8))
    ]
    if failed := [test["id"] for test in tests if test["status"] == "failed"]:
        text = f"{len(failed)} of {len(tests)} tests of {suite} failed: {', '.join(failed)}."
    else:
        text = f"All {len(tests)} tests of {suite} passed."
    return {"suite": suite, "tests": tests}, text


def tender(rng):
    """Fields of the least item: one against the record's, and a flag."""
    job, firms = name(rng), [name(rng) for _ in range(3)]
    prices = rng.sample(range(100, 999), 3)
    bids = [
        {"firm": firm, "price": price, "local": rng.random() < 0.4}
        for firm, price in zip(firms, prices, strict=True)
    ]
    best, holder = min(bids, key=lambda bid: bid["price"]), rng.choice(firms)
    verb = "keeps" if best["firm"] == holder else f"replaces {holder} on"
    text = f"{best['firm']} {verb} the {job} job.{' The work stays in town.' * best['local']}"
    return {"job": job, "holder": holder, "bids": bids}, text


def interpreter(rng):
    """A field that is among the values of a list."""
    tongues = ["Czech", "Dutch", "Greek", "Hindi", "Tamil", "Welsh"]
    who, speaks, needed = name(rng), rng.sample(tongues, rng.randint(2, 4)), rng.choice(tongues)
    text = f"{who} {'takes' if needed in speaks else 'passes on'} the case in {needed}."
    return {"name": who, "speaks": speaks, "needed": needed}, text


WRITERS = [
    scorers,
    invoice,
    outlook,
    passes,
    podium,
    weekly_sales,
    likes,
    markdown,
    failures,
    tender,
    interpreter,
]
