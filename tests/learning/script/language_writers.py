"""Writers whose words follow the grammar of a language: gender, number, or a value's ending."""

from tests.learning.script.invented import day, name, person

FRENCH_MONTHS = (
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
)


def japanese(rng):
    skies = {"sun": "晴れ", "rain": "雨", "snow": "雪"}
    city = rng.choice(["東京", "大阪", "札幌", "福岡", "仙台", "京都"])
    weather, high = rng.choice(list(skies)), rng.randint(-3, 35)
    warning = "熱中症に注意してください。" if high >= 30 else ""
    text = f"{city}の明日の天気は{skies[weather]}です。最高気温は{high}度でしょう。{warning}"
    return {"city": city, "weather": weather, "high": high, "id": rng.randrange(10**6)}, text


def french(rng):
    who, is_woman, born, town = person(rng), rng.random() < 0.5, day(rng), name(rng)
    balance = rng.randint(1000, 999999) / 100
    sex, verb = ("F", "née") if is_woman else ("M", "né")
    month = FRENCH_MONTHS.split()[born.month - 1]
    date = f"{born.day if born.day > 1 else '1er'} {month} {born.year}"
    amount = f"{balance:,.2f}".replace(",", " ").replace(".", ",")
    record = {"nom": who, "sexe": sex, "naissance": born.isoformat(), "ville": town}
    text = f"{who} est {verb} le {date} à {town}. Son solde : {amount} €."
    return record | {"solde": balance}, text


def russian(rng):
    who = f"{rng.choice(['Иван', 'Пётр', 'Олег', 'Борис', 'Антон'])} {name(rng)}"
    score = rng.randint(1, 60)
    if 11 <= score <= 14 or score % 10 not in (1, 2, 3, 4):
        noun = "баллов"
    else:
        noun = "балл" if score % 10 == 1 else "балла"
    return {"name": who, "score": score}, f"{who} набрал {score} {noun}."


def turkish(rng):
    city, count = name(rng), rng.randint(2, 50)
    suffix = "da" if city[-1] in "aou" else "de"
    return {"şehir": city, "sayı": count}, f"{city}'{suffix} bugün {count} kaza oldu."


def possessive(rng):
    owner = name(rng) + rng.choice(["", "s"])
    colour, number = rng.choice(["red", "blue", "orange", "amber"]), rng.randint(2, 99)
    whose = f"{owner}'" if owner.endswith("s") else f"{owner}'s"
    text = f"{whose} boat, no. {number:03d}, is {colour}. {colour.title()} boats race first."
    return {"owner": owner, "colour": colour, "no": number}, text


def spanish(rng):
    kind, area = rng.choice(["casa", "piso", "finca", "ático"]), rng.randint(40, 300)
    price, city, is_new = rng.randint(80, 900) * 1000, name(rng), rng.random() < 0.5
    article, ending = ("una", "a") if kind in ("casa", "finca") else ("un", "o")
    state = ("nuev" if is_new else "usad") + ending
    cost = f"{price:,} €; unos {round(price / area):,} €/m²".replace(",", ".")
    text = f"¡Se vende {article} {kind} {state} en {city}! Son {area} m² por {cost}."
    record = {"tipo": kind, "m2": area, "precio": price, "ciudad": city}
    return record | {"nuevo": "sí" if is_new else "no"}, text


def polish(rng):
    """Three plurals, of which the texts seldom show 22 or 12."""
    shop, count = name(rng), rng.choice([rng.randint(1, 9), rng.randint(1, 9), rng.randint(10, 40)])
    is_few = count % 10 in (2, 3, 4) and count not in (12, 13, 14)
    noun = "rower" if count == 1 else "rowery" if is_few else "rowerów"
    return {"sklep": shop, "rowery": count}, f"Sklep {shop} sprzedał w tym tygodniu {count} {noun}."


WRITERS = [japanese, french, russian, turkish, possessive, spanish, polish]
