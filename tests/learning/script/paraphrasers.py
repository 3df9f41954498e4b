"""Writers who have three wordings for each passage, with its clauses in different orders."""

from tests.learning.script.invented import counted, day, listed, name, person


def filled(wordings, **values):
    return [each.format(**values) for each in wordings.split("|")]


def when(condition, wordings, **values):
    return filled(wordings, **values) if condition else [""] * 3


def result(rng):
    home, away, ours, theirs = name(rng), name(rng), rng.randint(0, 4), rng.randint(0, 4)
    crowd = rng.randint(1000, 60000)
    record = {"home": home, "away": away, "home_goals": ours, "away_goals": theirs, "crowd": crowd}
    w, v = (home, away) if ours >= theirs else (away, home)
    lead = (
        "{w} and {v} drew {s}.|It ended {s} between {w} and {v}.|{w} were held {s} by {v}."
        if ours == theirs
        else "{w} beat {v} {s}.|{v} lost {s} to {w}.|A {s} win over {v} went to {w}."
    )
    return record, [
        filled(lead, w=w, v=v, s=f"{max(ours, theirs)}-{min(ours, theirs)}"),
        filled(
            " {n:,} fans watched.| The crowd was {n:,}.| There were {n:,} in the ground.", n=crowd
        ),
    ]


def quarter(rng):
    firm, before = name(rng), rng.randrange(20_000_000, 900_000_000)
    now = round(before * (1 + rng.choice([-1, 1]) * rng.uniform(0.01, 0.3)))
    profit = rng.choice([1, 1, -1]) * rng.randrange(1_000_000, 9_000_000)
    moved = ["rose", "up", "a gain"] if now > before else ["fell", "down", "a drop"]
    lead = (
        "Revenue at {f} {m[0]} {c:.1f}% to ${r:.1f} million.|"
        "{f} took in ${r:.1f} million, {m[1]} {c:.1f}%.|"
        "With {m[2]} of {c:.1f}%, {f} had sales of ${r:.1f} million."
    )
    made = (
        " It earned ${p:.1f} million.| Profit was ${p:.1f} million.| That left ${p:.1f} million."
        if profit > 0
        else " It lost ${p:.1f} million.| The loss was ${p:.1f} million.| ${p:.1f} million is gone."
    )
    return {"firm": firm, "revenue": now, "before": before, "profit": profit}, [
        filled(lead, f=firm, m=moved, c=abs(now / before - 1) * 100, r=now / 1e6),
        filled(made, p=abs(profit) / 1e6),
    ]


def weather(rng):
    town, high, rain = name(rng), rng.randint(5, 38), rng.choice([0, 0, rng.randint(2, 30)])
    record = {"town": town, "high": high, "rain": rain}
    if rng.random() < 0.4:
        record["gusts"] = rng.randint(40, 95)
    wet = " Expect {r} mm of rain.| Rain will total {r} mm.| Some {r} mm should fall."
    windy = " Gusts may reach {g} km/h.| Winds of {g} km/h are possible.| Beware of {g} km/h gusts."
    return record, [
        filled(
            "{t} will reach {h}°C.|A high of {h}°C is due in {t}.|In {t}, expect {h}°C.",
            t=town,
            h=high,
        ),
        filled(
            wet if rain else " It stays dry.| No rain is forecast.| Leave your umbrella.", r=rain
        ),
        when("gusts" in record, windy, g=record.get("gusts")),
        when(high >= 30, " Drink plenty.| Keep out of the sun.| A heat warning applies."),
    ]


def product_page(rng):
    item, price, left = (
        name(rng),
        rng.randint(500, 20000) / 100,
        rng.choice([0, 1, 2, 4, 7, 12, 40]),
    )
    if left == 0:
        stock = " Sold out.| None are left.| It is out of stock."
    elif left < 10:
        stock = " Only {n} left.| Hurry: stock is down to {n}.| We have just {units}."
    else:
        stock = " In stock.| It ships today.| Plenty are available."
    return {"name": item, "price": price, "stock": left}, [
        filled(
            "The {i} costs ${p:.2f}.|For ${p:.2f}, the {i} is yours.|Buy the {i} at ${p:.2f}.",
            i=item,
            p=price,
        ),
        filled(stock, n=left, units=counted(left, "unit")),
    ]


def bands(rng):
    who, score = person(rng), rng.randrange(20, 100, 2)
    grade = "a distinction" if score >= 80 else "a merit" if score >= 60 else "a pass"
    told = (
        "{w} scored {s} and earns {g}.|With {s} marks, {w} gets {g}.|It is {g} for {w}, on {s}."
        if score >= 40
        else "{w} scored {s} and fails.|With {s} marks, {w} must resit.|No pass for {w}, on {s}."
    )
    return {"name": who, "score": score}, [filled(told, w=who, s=score, g=grade)]


def flight(rng):
    """The wordings divide the facts among their sentences differently."""
    code, to, gate = f"LH{rng.randint(100, 999)}", name(rng), rng.randint(1, 40)
    delay, is_off = rng.choice([0, 0, 15, 20, 45, 70]), rng.random() < 0.15
    if is_off:
        told = (
            "Flight {c} to {t} is cancelled. We apologise.|Sorry: {c} will not fly to {t} today.|"
            "Passengers for {t}, please see our desk. Flight {c} has been called off."
        )
    elif delay:
        told = (
            "Flight {c} to {t} is {d} minutes late. Go to gate {g}.|"
            "Gate {g} is for {c}, which leaves for {t} with a delay of {d} minutes.|"
            "Passengers for {t}, please use gate {g}. Your flight is {c}. It is {d} minutes behind."
        )
    else:
        told = (
            "Flight {c} to {t} is on time. Go to gate {g}.|"
            "Gate {g} is for {c}, which leaves for {t} as planned.|"
            "Passengers for {t}, please use gate {g}. Your flight is {c}."
        )
    record = {"flight": code, "to": to, "gate": gate, "delay": delay, "cancelled": is_off}
    return record, [filled(told, c=code, t=to, g=gate, d=delay)]


def house(rng):
    """Four choices in one sentence."""
    street, beds, baths = name(rng), rng.randint(1, 4), rng.randint(1, 3)
    garden, pets, rent = rng.random() < 0.5, rng.random() < 0.5, rng.randrange(500, 3000, 25)
    told = (
        "This house on {s} Road has {b}, {a} and {g} garden, and pets are {p}welcome.|"
        "Pets are {p}allowed in this {s} Road home with {g} garden, {a} and {b}.|"
        "On offer in {s} Road: {b} plus {a}, {g} garden, pets {p}permitted."
    )
    record = {"street": street, "beds": beds, "baths": baths, "garden": garden, "pets": pets}
    rooms = {"b": counted(beds, "bedroom"), "a": counted(baths, "bathroom")}
    return record | {"rent": rent}, [
        filled(told, s=street, g="a" if garden else "no", p="" if pets else "not ", **rooms),
        filled(" The rent is £{r:,}.| It lets for £{r:,} a month.| £{r:,} is due monthly.", r=rent),
    ]


def career(rng):
    who, is_woman, born, town = person(rng), rng.random() < 0.5, day(rng), name(rng)
    job, books = rng.choice(["actor", "poet", "engineer", "critic"]), rng.randint(0, 6)
    record = {"name": who, "gender": "female" if is_woman else "male", "born": str(born)}
    words = {"w": who, "j": f"an {job}" if job[0] in "ae" else f"a {job}", "t": town}
    words |= {"p": "She" if is_woman else "He", "o": "Her" if is_woman else "His"}
    words |= {"d": f"{born.day} {born:%B %Y}", "b": counted(books, "book")}
    return record | {"town": town, "job": job, "books": books}, [
        filled("{w} is {j} from {t}.|{w}, of {t}, works as {j}.|{t} is home to {w}, {j}.", **words),
        filled(" {p} was born on {d}.| {o} date of birth is {d}.| {o} life began on {d}.", **words),
        when(
            books, " {p} has written {b}.| {o} output is {b}.| {p} is the author of {b}.", **words
        ),
    ]


def goal_list(rng):
    team, minutes = name(rng), sorted(rng.sample(range(2, 91), rng.randint(0, 4)))
    goals = [{"player": person(rng), "minute": minute} for minute in minutes]
    forms = ["{player} ({minute})", "{player} in minute {minute}", "{player} on {minute} minutes"]
    told = [goals and listed([form.format(**goal) for goal in goals]) for form in forms]
    wordings = (
        "{t} scored through {g[0]}.|Goals by {g[1]} counted for {t}.|For {t}, we saw {g[2]}."
        if goals
        else "{t} did not score.|There were no goals for {t}.|{t} drew a blank."
    )
    return {"team": team, "goals": goals}, [filled(wordings, t=team, g=told)]


def receipt(rng):
    who, goods = name(rng), ["bolts", "nuts", "screws", "washers", "nails", "pins"]
    lines = [
        {"item": item, "qty": rng.randint(2, 9), "price": rng.randint(100, 999) / 100}
        for item in rng.sample(goods, rng.randint(1, 4))
    ]
    forms = ["\n- {qty} x {item}", "\n* {item}: {qty}", "\n{qty} boxes of {item}"]
    total = sum(line["qty"] * line["price"] for line in lines)
    return {"customer": who, "lines": lines}, [
        filled("Receipt for {w}|{w}, you bought:|Thank you, {w}!", w=who),
        ["".join(form.format(**line) for line in lines) for form in forms],
        filled("\nTotal: £{t:.2f}|\nYou paid £{t:.2f}.|\n£{t:.2f} in all", t=total),
    ]


def hotel(rng):
    """The wordings put their sentences in different orders."""
    inn, stars, km = name(rng), rng.randint(2, 5), rng.randint(2, 90) / 10
    extras = rng.sample(["wifi", "parking", "breakfast", "laundry"], rng.randint(0, 3))
    near = " It is central." if km < 2 else ""
    has = (
        [f" It offers {listed(extras)}.", f" Guests get {listed(extras)}."] if extras else ["", ""]
    )
    told = (
        "Hotel {i} has {s} stars. It is {k} km from the station.{n}{h[0]}|"
        "The station is {k} km from Hotel {i}.{h[1]}{n} The rating is {s} stars.|"
        "Stay at the {s}-star Hotel {i}, {k} km from the trains.{n}{h[1]}"
    )
    record = {"name": inn, "stars": stars, "km": km, "extras": extras}
    return record, [filled(told, i=inn, s=stars, k=km, n=near, h=has)]


def shipment(rng):
    places = {"DE": "Germany", "ES": "Spain", "FR": "France", "IT": "Italy", "PL": "Poland"}
    code, parcel, days = rng.choice(list(places)), rng.randrange(10**7, 10**8), rng.randint(1, 6)
    told = (
        "Parcel {p} reaches {c} in {d}.|In {d}, {c} will receive parcel {p}.|"
        "Allow {d} for parcel {p} to get to {c}."
    )
    record = {"parcel": parcel, "to": code, "days": days}
    return record, [filled(told, p=parcel, c=places[code], d=counted(days, "day"))]


def one_word(rng):
    """The wordings differ in a word or two, which other sentences use the other way round."""
    river, level, usual = name(rng), rng.randrange(51, 400, 2), rng.randrange(150, 300, 2)
    side = "above|over|not below" if level >= usual else "below|under|short of"
    return {"river": river, "level": level, "usual": usual}, [
        filled(
            "The {r} is at {v} cm.|The {r} stands at {v} cm.|The {r} is now at {v} cm.",
            r=river,
            v=level,
        ),
        [f" That is {each} the usual {usual} cm." for each in side.split("|")],
    ]


def preise(rng):
    ware, alt = name(rng), rng.randint(200, 900) / 100
    neu = (
        alt
        if rng.random() < 0.15
        else round(alt + rng.choice([-1, 1]) * rng.randint(5, 90) / 100, 2)
    )
    weg = ["steigt", "teurer", "mehr"] if neu > alt else ["sinkt", "billiger", "weniger"]
    told = (
        "Der Preis von {w} bleibt bei {n} Euro.|{w} kostet unverändert {n} Euro.|"
        "Mit {n} Euro zahlt man für {w} so viel wie zuvor."
        if neu == alt
        else "Der Preis von {w} {r[0]} um {d} Euro auf {n} Euro.|"
        "{w} kostet {n} Euro und wird damit {d} Euro {r[1]}.|"
        "Mit {n} Euro zahlt man für {w} {d} Euro {r[2]}."
    )
    n, d = (f"{each:.2f}".replace(".", ",") for each in (neu, abs(neu - alt)))
    return {"ware": ware, "alt": alt, "neu": neu}, [filled(told, w=ware, n=n, d=d, r=weg)]


def ochki(rng):
    who, score = name(rng), rng.randint(1, 9)
    noun = "балл" if score == 1 else "балла" if score < 5 else "баллов"
    told = "{w} набрал {s} {n}.|Результат игрока {w}: {s} {n}.|{s} {n} получил {w}."
    return {"name": who, "score": score}, [filled(told, w=who, s=score, n=noun)]


def tenki(rng):
    city, high = rng.choice(["東京", "大阪", "札幌", "福岡", "仙台"]), rng.randint(5, 36)
    told = "{c}の最高気温は{h}度です。|{h}度まで上がるのは{c}です。|{c}では{h}度になるでしょう。"
    return {"city": city, "high": high, "id": rng.randrange(10**6)}, [
        filled(told, c=city, h=high),
        when(high >= 30, "熱中症に注意してください。|水分をとりましょう。|暑い一日です。"),
    ]


PARAPHRASERS = [
    result,
    quarter,
    weather,
    product_page,
    bands,
    flight,
    house,
    career,
    goal_list,
    receipt,
    hotel,
    shipment,
    one_word,
    preise,
    ochki,
    tenki,
]
