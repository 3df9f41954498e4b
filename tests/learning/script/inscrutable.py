"""Paraphrasers with a choice whose condition the learner cannot express.

Each opens with a plain sentence, which must still be learned. The other is to be true or unsaid.
"""

from tests.learning.script.invented import day, name, person
from tests.learning.script.paraphrasers import filled, when

TOPPINGS = ["ham", "egg", "tuna", "olives", "onion", "cheese", "nuts", "corn"]


def body_mass(rng):
    """A formula with a square, which each of its fields foretells in part."""
    who, height, weight = person(rng), rng.randint(150, 200), rng.randint(50, 110)
    told = (
        " That is too heavy.| A diet is advised.| Some weight should go."
        if weight / (height / 100) ** 2 >= 25
        else " That is healthy.| All is well.| The doctor is content."
    )
    return {"name": who, "height": height, "weight": weight}, [
        filled(
            "{p} weighs {w} kg.|{p} came in at {w} kg.|At {w} kg, {p} was seen.", p=who, w=weight
        ),
        filled(told),
    ]


def radius(rng):
    """A circle, which thresholds can only box in. One word tells."""
    ship, east, north = name(rng), rng.randint(-50, 50), rng.randint(-50, 50)
    side = "inside" if east**2 + north**2 < 40**2 else "outside"
    return {"ship": ship, "east": east, "north": north}, [
        filled("{s} has called.|We heard from {s}.|A call came from {s}.", s=ship),
        filled(
            " It is {w} the zone.| It lies {w} our waters.| Radar puts it {w} the ring.", w=side
        ),
    ]


def weighted(rng):
    """A weighted sum of three marks, for a sentence that is there or not."""
    who, marks = name(rng), [rng.randint(20, 100) for _ in range(3)]
    total = 0.5 * marks[0] + 0.3 * marks[1] + 0.2 * marks[2]
    return {"name": who, **dict(zip(("exam", "essay", "oral"), marks, strict=True))}, [
        filled("{p} scored {e}.|The exam gave {p} {e}.|With {e}, {p} is done.", p=who, e=marks[0]),
        when(total >= 55, " A place is offered.| The school says yes.| Term starts soon."),
    ]


def allergy(rng):
    """A letter of a code that starts some item of a list. Two wordings differ by a negation."""
    who, on, avoids = name(rng), rng.sample(TOPPINGS, 3), rng.sample("hetocn", 1)
    table = rng.randint(1, 40)
    told = (
        " The dish is not safe.| Do not serve it.| Ask the chef for another."
        if {each[0] for each in on} & set(avoids)
        else " The dish is safe.| Serve it.| It may go out."
    )
    return {"guest": who, "table": table, "toppings": on, "avoids": f"#{avoids[0]}{table}"}, [
        filled("{p} is at table {t}.|Table {t} seats {p}.|Find {p} at table {t}.", p=who, t=table),
        filled(told),
    ]


def champion(rng):
    """The holder wins again if their two rounds add up to most. Then two fields coincide."""
    cup = name(rng)
    rounds = zip(rng.sample(range(100, 900), 3), rng.sample(range(100, 900), 3), strict=True)
    players = [{"name": name(rng), "first": a, "second": b} for a, b in rounds]
    best = max(players, key=lambda each: each["first"] + each["second"])["name"]
    holder = best if rng.random() < 0.4 else rng.choice(players)["name"]
    told = (
        " {h} keeps it.| It stays with {h}.| Once more {h} has won."
        if best == holder
        else " {b} takes it from {h}.| It passes from {h} to {b}.| {h} yields to {b}."
    )
    return {"cup": cup, "holder": holder, "players": players}, [
        filled("The {c} Cup is over.|So ends the {c} Cup.|That was the {c} Cup.", c=cup),
        filled(told, b=best, h=holder),
    ]


def refund(rng):
    """A reason that the record lacks, for sentences that print different facts."""
    order, price, due = rng.randint(10000, 99999), rng.randint(12, 400), day(rng)
    told = (
        " We will refund ${p}.| You get ${p} back.| A credit of ${p} follows."
        if rng.random() < 0.5
        else " A new one ships on {d}.| We resend it on {d}.| On {d} another goes out."
    )
    return {"order": order, "price": price, "date": due.isoformat()}, [
        filled("Order {o} came back.|We received order {o}.|Order {o} is with us.", o=order),
        filled(told, p=price, d=f"{due:%B} {due.day}"),
    ]


def checksum(rng):
    """A remainder, of which no other test knows anything. One side prints a further fact."""
    card, holder, branch = rng.randint(10000, 99999), person(rng), name(rng)
    told = (
        " It is valid.| It was accepted.| The check passed."
        if card % 7 < 4
        else " Take it to {b}.| The {b} branch must see it.| It is held at {b}."
    )
    return {"card": card, "holder": holder, "branch": branch}, [
        filled("{h} has card {c}.|Card {c} is for {h}.|We gave {h} card {c}.", h=holder, c=card),
        filled(told, b=branch),
    ]


def overdue(rng):
    """Some item that passes two tests at once."""
    firm = name(rng)
    bills = [
        {"amount": rng.randint(10, 990), "days": rng.randint(1, 90)}
        for _ in range(rng.randint(2, 4))
    ]
    is_bad = any(each["amount"] > 500 and each["days"] > 45 for each in bills)
    state = ["frozen", "stopped", "refuse"] if is_bad else ["open", "allowed", "accept"]
    return {"firm": firm, "bills": bills}, [
        filled(
            "{f} has {n} bills.|{n} bills are with {f}.|We sent {f} {n} bills.",
            f=firm,
            n=len(bills),
        ),
        filled(" The account is {s[0]}.| Sales are {s[1]}.| We {s[2]} new orders.", s=state),
    ]


def luggage(rng):
    """A volume in three bands."""
    tag, sides = name(rng), [rng.randint(20, 80) for _ in range(3)]
    litres = sides[0] * sides[1] * sides[2] / 1000
    size = "small" if litres < 70 else "medium" if litres < 150 else "large"
    return {"owner": tag, **dict(zip(("length", "width", "depth"), sides, strict=True))}, [
        filled("{t} left a bag.|A bag came from {t}.|We hold a bag for {t}.", t=tag),
        filled(" It counts as {s}.| The rate for {s} bags applies.| Use a {s} locker.", s=size),
    ]


def keyword(rng):
    """A word in a free text, for a sentence that most texts have."""
    who, words = name(rng), [name(rng).lower() for _ in range(4)]
    words[rng.randrange(1, 3)] = "urgent" if rng.random() < 0.15 else name(rng).lower()
    return {"sender": who, "subject": " ".join(words)}, [
        filled("{p} wrote in.|A mail came from {p}.|We heard from {p}.", p=who),
        when("urgent" not in words, " It can wait.| Answer it next week.| There is time."),
    ]


def lottery(rng):
    """A reason that the record lacks, for a sentence with a value that is there or not."""
    who, seat, price = person(rng), rng.randint(1, 300), rng.randint(20, 90)
    return {"name": who, "seat": seat, "price": price}, [
        filled("{p} has seat {s}.|Seat {s} is for {p}.|We gave {p} seat {s}.", p=who, s=seat),
        when(
            rng.random() < 0.65, " ${c} is still owed.| Please pay ${c}.| We await ${c}.", c=price
        ),
    ]


def shift(rng):
    """Working days between two dates, which their span nearly tells."""
    job, start, span = name(rng), day(rng), rng.randint(1, 10)
    days = [start.fromordinal(start.toordinal() + n + 1) for n in range(span)]
    word = "late" if sum(each.weekday() < 5 for each in days) > 3 else "punctual"
    return {"job": job, "opened": start.isoformat(), "closed": days[-1].isoformat()}, [
        filled("Job {j} is closed.|We finished job {j}.|Work on {j} has ended.", j=job),
        filled(" The crew was {w}.| It counts as {w}.| A {w} finish is on file.", w=word),
    ]


INSCRUTABLE = [
    body_mass,
    radius,
    weighted,
    allergy,
    champion,
    refund,
    checksum,
    overdue,
    luggage,
    keyword,
    lottery,
    shift,
]
