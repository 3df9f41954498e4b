"""Paraphrasers whose sentences hold full stops: after ordinals, and after abbreviations."""

from tests.learning.script.invented import day, name
from tests.learning.script.paraphrasers import filled, when

MONATE = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"


def lauf(rng):
    """German: a place and a day before a capital, and a sentence that does end in a number."""
    who, place, lane, is_fit = name(rng), rng.randint(0, 6), rng.randint(1, 8), rng.random() < 0.5
    record = {"name": who, "platz": place, "bahn": lane, "fit": is_fit}
    ranked = (
        " Es wurde der {n}. Platz {m} Schmerzen.| Am Ende stand der {n}. Rang, {m} Beschwerden.|"
        " Das reichte zur {n}. Stelle eines Rennens {m} Krämpfe."
        if place
        else " Es wurde nichts.| Am Ende stand kein Rang.| Das reichte nicht."
    )
    date = day(rng)
    if rng.random() < 0.6:
        record["start"] = date.isoformat()
    return record, [
        filled("{w} lief auf Bahn {b}.|Bahn {b} ging an {w}.|{w} bekam Bahn {b}.", w=who, b=lane),
        filled(ranked, n=place, m="ohne" if is_fit else "mit"),
        when(
            "start" in record,
            " Ein Start ist am {d} denkbar.| Weiter geht es am {d}.| Am {d} folgt das Finale.",
            d=f"{date.day}. {MONATE.split()[date.month - 1]} {date.year}",
        ),
    ]


def lejlighed(rng):
    """Danish, which has no pack: an ordinal before a small letter, and `ca.` before a number."""
    town, floor, area, lift = name(rng), rng.randint(1, 6), rng.randint(30, 140), rng.random() < 0.5
    return {"by": town, "etage": floor, "areal": area, "elevator": lift}, [
        filled(
            "Boligen i {t} er på ca. {a} kvadratmeter.|I {t} udlejer vi ca. {a} kvadratmeter.|"
            "Der er ca. {a} kvadratmeter ledige i {t}.",
            t=town,
            a=area,
        ),
        filled(
            " Den ligger på {f}. sal {m} elevator.| Du bor på {f}. etage i et hus {m} elevator.|"
            " Adgang til {f}. sal sker {m} elevator.",
            f=floor,
            m="med" if lift else "uden",
        ),
    ]


def wizyta(rng):
    """Polish, which has no pack: abbreviations before names and numbers."""
    who, street, room, is_paid = name(rng), name(rng), rng.randint(1, 60), rng.random() < 0.5
    record = {"lekarz": who, "ulica": street, "pokoj": room, "oplacona": is_paid}
    if rng.random() < 0.6:
        record["cena"] = rng.randint(80, 400)
    return record, [
        filled(
            "Przyjmie Cię prof. {w}.|Wizytę prowadzi prof. {w}.|Dziś prof. {w} czeka na Ciebie.",
            w=who,
        ),
        filled(
            " Gabinet jest przy ul. {s}, pok. {r}.| Zapraszamy na ul. {s} do pok. {r} na parterze.|"
            " Szukaj pok. {r} przy ul. {s}.",
            s=street,
            r=room,
        ),
        when(
            "cena" in record,
            " Koszt to ok. {c} zł, {p}.| Wizyta za ok. {c} zł jest {p}.| Usługa {p} to ok. {c} zł.",
            c=record.get("cena"),
            p="opłacona" if is_paid else "nieopłacona",
        ),
    ]


def ferry(rng):
    """English: abbreviations that are words too, and some that the pack does not know."""
    boat, berth, load, is_open = name(rng), rng.randint(1, 30), rng.randint(40, 900), rng.random()
    record = {"boat": boat, "berth": berth, "bar": is_open < 0.5}
    if rng.random() < 0.6:
        record["load"] = load
    return record, [
        filled(
            "{b} lies at Qy. No. {n} with the bar {o}.|Berth no. {n} has {b}, whose bar is {o}.|"
            "With its bar {o}, {b} is at pos. {n}.",
            b=boat,
            n=berth,
            o="open" if record["bar"] else "shut",
        ),
        when(
            "load" in record,
            " It takes max. {n} people.| Some {n} may board, excl. Harbour staff.|"
            " There is room for abt. {n} on board.",
            n=load,
        ),
    ]


STOP_WRITERS = [lauf, lejlighed, wizyta, ferry]
