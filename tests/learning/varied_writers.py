"""Invented writers who word each fact in many ways and in any order, which no script fits."""

import random
from datetime import date, timedelta

from babel.dates import format_date

SYLLABLES = ["ka", "lo", "mi", "ru", "ven", "tor", "sa", "bel", "dun", "fi", "gor", "pa"]


def pairs(writer, count, seed=1):
    rng = random.Random(seed)
    return [writer(rng) for _ in range(count)]


def _name(rng):
    return "".join(rng.choices(SYLLABLES, k=3)).title()


def _one(rng, wordings):
    return rng.choice(wordings.split("|"))


def _text(rng, *facts, **values):
    """One sentence for each fact, from a frame and the choices of words in its brackets."""
    sentences = []
    for frames in facts:
        parts = rng.choice(frames).replace("]", "[").split("[")
        parts[1::2] = [_one(rng, each) for each in parts[1::2]]
        sentences.append(" ".join("".join(parts).format(**values).split()))
    rng.shuffle(sentences)
    return " ".join(each[0].upper() + each[1:] for each in sentences)


def _company(rng):
    before = rng.randrange(20_000_000, 900_000_000)
    return {
        "name": _name(rng),
        "revenue": round(before * (1 + rng.choice([-1, 1]) * rng.uniform(0.01, 0.3))),
        "revenue_before": before,
        "staff": rng.randrange(1100, 90_000),
        "published": str(date(2021, 1, 1) + timedelta(rng.randrange(900))),
    }


def earnings(rng):
    record = _company(rng)
    change = (record["revenue"] / record["revenue_before"] - 1) * 100
    verbs = "[rose|climbed|grew|increased]" if change > 0 else "[fell|dropped|slid|declined]"
    noun = "[a gain|a rise|an increase]" if change > 0 else "[a fall|a drop|a decline]"
    return record, _text(
        rng,
        [
            f"[Sales|Revenue|Turnover] at {{name}} {verbs} [by|] {{change}}%.",
            f"{{name}} [reported|posted|recorded] {noun} of {{change}}% [in sales|in revenue|].",
        ],
        [
            "{name} [took in|earned|booked|reported sales of] ${millions} million.",
            "[Sales|Revenue|Turnover] [came to|reached|totalled] ${millions} million.",
            f"[Sales|Revenue|Turnover] {verbs} to ${{millions}} million.",
        ],
        [
            "{name} [employs|has|counts] {staff} [people|workers|employees].",
            "[In all,|Worldwide,|] {staff} [people|employees] work [for|at] {name}.",
        ],
        [
            "The [figures|results|numbers] [came out|were published|appeared] on {day}.",
            "{name} [published|released|issued] the [figures|results] on {day}.",
        ],
        name=record["name"],
        change=f"{abs(change):.1f}",
        millions=f"{record['revenue'] / 1e6:.1f}",
        staff=f"{record['staff']:,}",
        day=format_date(date.fromisoformat(record["published"]), "EEEE d MMMM", "en"),
    )


def german_earnings(rng):
    record = _company(rng)
    change = (record["revenue"] / record["revenue_before"] - 1) * 100
    verbs = "[stieg|wuchs|kletterte]" if change > 0 else "[sank|fiel|schrumpfte]"
    noun = "[ein Plus|einen Zuwachs]" if change > 0 else "[ein Minus|einen Rückgang]"
    return record, _text(
        rng,
        [
            f"Der [Umsatz|Erlös] [von|bei] {{name}} {verbs} um {{change}} Prozent.",
            f"{{name}} [meldet|verbucht|verzeichnet] {noun} von {{change}} Prozent.",
        ],
        [
            "{name} [erlöste|erzielte|erwirtschaftete] {millions} Millionen Euro.",
            "Der [Umsatz|Erlös] [betrug|erreichte|lag bei] {millions} Millionen Euro.",
            f"Der [Umsatz|Erlös] {verbs} auf {{millions}} Millionen Euro.",
        ],
        [
            "{name} [beschäftigt|hat|zählt] {staff} [Menschen|Mitarbeiter|Angestellte].",
            "[Insgesamt|Weltweit] arbeiten {staff} [Menschen|Personen] [für|bei] {name}.",
        ],
        [
            "Die [Zahlen|Ergebnisse] [erschienen|kamen] am {day}.",
            "{name} [veröffentlichte|nannte|zeigte] die [Zahlen|Ergebnisse] am {day}.",
        ],
        name=record["name"],
        change=f"{abs(change):.1f}".replace(".", ","),
        millions=f"{record['revenue'] / 1e6:.1f}".replace(".", ","),
        staff=f"{record['staff']:,}".replace(",", "."),
        day=format_date(date.fromisoformat(record["published"]), "long", "de"),
    )


def exams(rng):
    record = {
        "name": _name(rng),
        "subject": _one(rng, "physics|history|biology|music|chemistry|geography"),
        "mark": rng.randrange(20, 96),
        "essays": [_name(rng) for _ in range(rng.randrange(2, 9))],
        "minutes": rng.randrange(40, 170),
    }
    verbs = (
        "[passed|got through|cleared]" if record["mark"] >= 50 else "[failed|flunked|did not pass]"
    )
    return record, _text(
        rng,
        [
            f"{{name}} {verbs} [the exam in|the test in|] {{subject}}.",
            f"In {{subject}}, {{name}} {verbs} the [exam|test|paper].",
        ],
        [
            "{name} [scored|got|earned|received] {mark} [points|marks].",
            "The [mark|score|result] was {mark}.",
            f"{{name}} {verbs} with {{mark}} [points|marks].",
        ],
        [
            "{name} [wrote|handed in|submitted|finished] {count} essays.",
            "[In all,|Altogether,] {count} essays [came from|were written by] {name}.",
        ],
        [
            "{name} [needed|took|used|worked for] {minutes} minutes.",
            "The [work|paper|sitting] [took|lasted] {minutes} minutes.",
        ],
        count=len(record["essays"]),
        **record,
    )


def dishes(rng):
    record = {
        "name": _name(rng),
        "allergen": _one(rng, "gluten|soy|celery|mustard|sesame|lactose"),
        "present": rng.random() < 0.5,
        "grams": rng.randrange(1100, 4900),
        "price": rng.randrange(300, 2500) / 100,
    }
    no, free = ("", "contains") if record["present"] else ("no", "is free of")
    return record, _text(
        rng,
        [
            f"{{name}} [contains|has|is made with|includes] {no} {{allergen}}.",
            f"There is {no} {{allergen}} in {{name}}.",
            f"{{name}} [{free}|comes with {no}] {{allergen}}.",
        ],
        [
            "{name} [weighs|comes to|is served at] {kilos} kg.",
            "A [tray|box|portion] [weighs|holds] {kilos} kg.",
        ],
        [
            "{name} [costs|sells for|goes for|is priced at] £{pounds}.",
            "The [price|cost|charge] [is|stands at] £{pounds}.",
        ],
        kilos=f"{record['grams'] / 1000:.1f}",
        pounds=f"{record['price']:.2f}",
        **record,
    )


def games(rng):
    """The record has no subject, and the verb depends on who scored more."""
    ours, theirs = rng.sample(range(60, 120), 2)
    record = {"home": _name(rng), "away": _name(rng), "home_points": ours, "away_points": theirs}
    record["crowd"] = rng.randrange(2000, 19_000)
    verbs = "[beat|defeated|overcame|saw off]" if ours > theirs else "[lost to|fell to|bowed to]"
    return record, _text(
        rng,
        [
            f"{{home}} {verbs} {{away}} [at home|on their own court|].",
            f"[At home,|As hosts,] {{home}} {verbs} {{away}}.",
        ],
        [
            "The [score|result|final score] [was|read] {home_points}-{away_points}.",
            "The [game|match|contest] [ended|finished] {home_points}-{away_points}.",
        ],
        [
            "The [margin|gap|difference] [was|came to] {gap} points.",
            "[In the end,|At the buzzer,|] {gap} points [separated|divided] the [teams|sides].",
        ],
        [
            "[About|Some|Around] {crowd} [fans|people|spectators] [watched|came|attended].",
            "The [crowd|attendance] was [about|around|roughly] {crowd}.",
        ],
        **record | {"gap": abs(ours - theirs), "crowd": f"{round(record['crowd'] + 0.1, -2):,.0f}"},
    )


def phones(rng):
    """Some records are about two phones, in parallel lists."""
    count = rng.choice([1, 2])
    names, prices = [_name(rng) for _ in range(count)], rng.sample(range(100, 900), count)
    weights = rng.sample(range(20, 99), count)
    facts = [
        ["{name} [costs|sells for|goes for|is priced at|is sold for] {price} euros."],
        ["{name} [weighs|comes in at|has a weight of|tips the scales at] {weight} grams."],
    ]
    rows = zip(names, prices, weights, strict=True)
    text = " ".join(_text(rng, *facts, name=n, price=p, weight=w) for n, p, w in rows)
    return {"name": names, "price": prices, "weight": weights}, text
