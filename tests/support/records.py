"""Seeded random records of invented people, for the `biography` and `briefing` domains."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

Data = dict[str, Any]


def _words(text: str) -> list[str]:
    return text.split(", ")


FIRST_NAMES = {
    "female": _words(
        "Ada, Bruna, Celia, Dagny, Edith, Farah, Greta, Hana, Ines, Junia, Kaja, Lena"
    ),
    "male": _words("Anton, Bram, Caspar, Dario, Emil, Felix, Goran, Hugo, Ivo, Jorn, Kamil, Lars"),
}
CHILDREN = _words("Mina, Nico, Odile, Pavel, Rosa, Sami, Tilda, Udo, Vera, Wim, Yara, Zeno")
STEMS = _words("Ash, Bel, Cor, Dun, Elm, Fen, Gar, Hol, Isk, Kel, Lor, Mar, Nor, Orm, Pel, Quen")
FAMILY_ENDINGS = _words("berg, dahl, etti, ford, holt, man, ova, rick, sen, ward")
TOWN_ENDINGS = _words("bridge, haven, mouth, minster, stow, wick")
NATIONALITIES = _words("Irish, Danish, Chilean, Italian, Canadian, Estonian, Kenyan, Ukrainian")
FILM_JOBS = _words("director, screenwriter, producer, editor, actor, cinematographer, animator")
TRADES = _words("tailor, nurse, engineer, teacher, architect, pharmacist, printer, optician, judge")
SUBJECTS = _words("drama, philosophy, painting, law, photography, music, history, chemistry")
ADJECTIVES = _words("Silent, Winter, Paper, Distant, Hollow, Amber, Last, Narrow, Salt, Borrowed")
NOUNS = _words("Harbour, Orchard, Lantern, Crossing, Garden, Tide, Letter, Station, Mirror, Road")
PRIZES = _words("Golden Heron, Silver Compass, Meridian Prize, Northern Star, Crystal Reel")
CATEGORIES = _words("Best Film, Best Director, Best Screenplay, Best Editing, Best Photography")

CONDITIONS = _words("hypertension, diabetes, asthma, gout, angina, emphysema, anaemia, arthritis")
ALLERGENS = _words("penicillin, latex, iodine, codeine, aspirin, sulfonamides")
PROCEDURES = _words(
    "aortic valve replacement, mitral valve repair, triple bypass graft, double bypass graft, "
    "atrial septal repair, aortic root replacement"
)
PHASES = _words("during induction, before bypass, after bypass, during closure")
PROBLEMS = (
    ("hypotension", "phenylephrine"),
    ("bradycardia", "atropine"),
    ("atrial fibrillation", "amiodarone"),
    ("bronchospasm", "salbutamol"),
    ("bleeding", "platelets"),
    ("acidosis", "bicarbonate"),
)
DRUGS = (
    ("dobutamine", "mcg/kg/min", 2, 9),
    ("propofol", "mg/h", 80, 200),
    ("insulin", "units/h", 2, 8),
    ("nitroglycerin", "mcg/min", 10, 60),
    ("fentanyl", "mcg/h", 25, 100),
)
LINES = _words("arterial line, central line, chest drain, urinary catheter, epidural catheter")
LABS = (
    ("potassium", "mmol/L", 3.5, 5.1),
    ("glucose", "mmol/L", 4.0, 7.8),
    ("haemoglobin", "g/dL", 12.0, 16.0),
    ("calcium", "mmol/L", 2.2, 2.6),
)


def biography_records(count: int, seed: int = 0) -> list[Data]:
    """Film makers, living and dead, with gaps and with much that the domain never says."""
    rng = Random(seed)
    return [_biography(rng) for _ in range(count)]


def briefing_records(count: int, seed: int = 0) -> list[Data]:
    """Patients on their way from heart surgery, with routine and unusual findings."""
    rng = Random(seed)
    return [_briefing(rng) for _ in range(count)]


def _some(rng: Random, items: Sequence[Any], least: int, most: int) -> list[Any]:
    return rng.sample(items, rng.randint(least, most))


def _with_gaps(rng: Random, kept: Data, chance: float, **optional: Any) -> Data:
    return kept | {name: value for name, value in optional.items() if rng.random() < chance}


def _town(rng: Random) -> str:
    return rng.choice(STEMS) + rng.choice(TOWN_ENDINGS)


def _person(rng: Random, gender: str | None = None) -> Data:
    gender = gender or rng.choice(list(FIRST_NAMES))
    last = rng.choice(STEMS) + rng.choice(FAMILY_ENDINGS)
    name = {"first": rng.choice(FIRST_NAMES[gender]), "last": last}
    return {"@type": "person", "name": name, "gender": gender}


def _relative(rng: Random, gender: str | None = None) -> Data:
    return _with_gaps(rng, _person(rng, gender), 0.75, occupation=rng.choice(TRADES))


def _life_event(rng: Random, year: int) -> Data:
    day = f"{year}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    date = day if rng.random() < 0.85 else str(year)
    return _with_gaps(rng, {"date": date}, 0.85, city=_town(rng), certificate=rng.randrange(10**6))


def _course(rng: Random) -> Data:
    school = f"{_town(rng)} {rng.choice(['College', 'University', 'Polytechnic'])}"
    subject, grade = rng.choice(SUBJECTS), rng.choice(["pass", "merit", "distinction"])
    return _with_gaps(rng, {"school": school}, 0.8, subject=subject, grade=grade)


def _films(rng: Random, born: int) -> list[Data]:
    nouns = _some(rng, NOUNS, 1, 4)
    years = sorted(rng.sample(range(born + 25, born + 48), len(nouns)))
    return [
        {
            "@id": f"film-{number}",
            "@type": "film",
            "title": f"{rng.choice(['The ', ''])}{rng.choice(ADJECTIVES)} {noun}",
            "year": year,
            "minutes": rng.randint(75, 160),
            "budget": rng.randint(20, 900) * 10_000,
        }
        for number, (noun, year) in enumerate(zip(nouns, years, strict=True), 1)
    ]


def _awards(rng: Random, films: list[Data]) -> list[Data]:
    return [
        {
            "title": title,
            "category": rng.choice(CATEGORIES),
            "result": rng.choice(["won", "won", "nominated"]),
            "reason": {"@id": film["@id"]},
        }
        for film in films
        for title in _some(rng, PRIZES, 0, 2)
    ]


def _biography(rng: Random) -> Data:
    born = rng.randint(1905, 1975)
    films = _films(rng, born)
    years = sorted(rng.sample(range(born + 21, born + 49), rng.choice([0, 1, 1, 1, 2])))
    record = _person(rng) | {
        "occupation": _some(rng, FILM_JOBS, 1, 3),
        "birth": _life_event(rng, born),
        "work": films,
        "award": _awards(rng, films),
        "marriage": [{"spouse": _relative(rng), "year": year} for year in years],
    }
    if born < 1930 or rng.random() < 0.15:
        record["death"] = _life_event(rng, min(born + rng.randint(50, 90), 2024))
    return _with_gaps(
        rng,
        record,
        0.8,
        nationality=rng.choice(NATIONALITIES),
        father=_relative(rng, "male"),
        mother=_relative(rng, "female"),
        education=[_course(rng) for _ in range(rng.randint(1, 2))],
        children=_some(rng, CHILDREN, 0, 3),
        home=_town(rng),
        eye_color=rng.choice(["brown", "blue", "green", "grey"]),
        height_cm=rng.randint(150, 199),
        agent=f"{rng.choice(STEMS)}line Talent",
    )


def _lab(rng: Random, test: str, unit: str, low: float, high: float) -> Data:
    flag = rng.choice(["low", "normal", "normal", "high"])
    span = {
        "low": (low * 0.75, low * 0.93),
        "normal": (low, high),
        "high": (high * 1.07, high * 1.2),
    }
    return {"test": test, "result": f"{rng.uniform(*span[flag]):.1f}", "unit": unit, "flag": flag}


def _briefing(rng: Random) -> Data:
    phases = sorted(_some(rng, PHASES, 0, 3), key=PHASES.index)
    record = _person(rng) | {
        "@type": "patient",
        "age": rng.randint(38, 89),
        "history": [
            {"condition": condition, "status": rng.choice(["active", "active", "resolved"])}
            for condition in _some(rng, CONDITIONS, 0, 4)
        ],
        "allergies": _some(rng, ALLERGENS, 0, 2),
        "operation": {
            "procedure": rng.choice(PROCEDURES),
            "surgeon": _person(rng),
            "bypass_minutes": rng.randint(55, 180),
            "theatre": f"T{rng.randint(1, 9)}",
        },
        "event": [
            {
                "phase": phase,
                "problem": problem,
                "severity": rng.choice(["mild", "moderate", "severe"]),
                "treatment": treatment,
            }
            for phase, (problem, treatment) in zip(phases, rng.sample(PROBLEMS, 3), strict=False)
        ],
        "drip": [
            {
                "drug": drug,
                "rate": rng.randint(least, most),
                "unit": unit,
                "running": rng.choice(["yes", "yes", "no"]),
            }
            for drug, unit, least, most in _some(rng, DRUGS, 0, 3)
        ],
        "lab": [_lab(rng, *lab) for lab in _some(rng, LABS, 1, 3)],
    }
    time = f"{rng.randint(10, 19)}:{rng.randrange(0, 60, 5):02}"
    return _with_gaps(
        rng,
        record,
        0.85,
        lines=_some(rng, LINES, 1, 3),
        arrival={"bed": rng.randint(1, 24), "time": time},
        record_number=f"MRN{rng.randrange(10**7):07}",
        insurer=f"{rng.choice(STEMS)}side Mutual",
    )
