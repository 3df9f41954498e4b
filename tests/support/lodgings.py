"""Seeded pairs about invented lodgings: flat records, each with one model-written pattern text."""

from collections.abc import Iterator
from random import Random

from tests.support.records import ADJECTIVES, FAMILY_ENDINGS, NOUNS, STEMS, TOWN_ENDINGS

KINDS = ("hostel", "guest house", "campsite", "hotel")
PHRASES = {
    "town": ("is in {}", "is located in {}", "lies in {}", "can be found in {}"),
    "beds": ("has {} beds", "sleeps {}", "offers {} beds", "has room for {} guests"),
    "breakfast": ("serves a {} breakfast", "offers a {} breakfast", "includes a {} breakfast"),
    "rating": ("is rated {}", "has a rating of {}", "gets {} from its guests"),
    "view": ("looks out on {}", "has a view of {}", "overlooks {}", "faces {}"),
    "dogs=yes": ("welcomes dogs", "takes dogs", "is dog friendly"),
    "dogs=no": ("does not take dogs", "allows no dogs", "is not dog friendly"),
}


def lodging_pairs(count: int, seed: int = 0) -> Iterator[dict[str, str]]:
    """Records of three to eight attributes and a `text`, which now and then leaves one out."""
    rng = Random(seed)
    for _ in range(count):
        owner = rng.choice(STEMS) + rng.choice(FAMILY_ENDINGS)
        optional = {
            "town": rng.choice(STEMS) + rng.choice(TOWN_ENDINGS),
            "beds": str(rng.randint(6, 90)),
            "breakfast": rng.choice(["cooked", "cold", "vegan"]),
            "rating": f"{rng.randint(1, 5)} out of 5",
            "view": "the " + rng.choice(["harbour", "moor", "old mill", "estuary", "castle"]),
            "dogs": rng.choice(["yes", "no"]),
        }
        held = {name: optional[name] for name in rng.sample(list(optional), rng.randint(1, 6))}
        name = f"{owner} {rng.choice(ADJECTIVES)} {rng.choice(NOUNS)}"
        record = {"name": name, "kind": rng.choice(KINDS)}
        record |= {attribute: value for attribute, value in optional.items() if attribute in held}
        yield record | {"text": _text(rng, record, held)}


def _text(rng: Random, record: dict[str, str], held: dict[str, str]) -> str:
    phrases = [rng.choice(["is a {}", "is a {}", "is a small {}"]).format(record["kind"])]
    for attribute, value in held.items():
        if rng.random() < 0.95:
            patterns = PHRASES.get(attribute) or PHRASES[f"{attribute}={value}"]
            phrases.append(rng.choice(patterns).format(value))
    sentences: list[str] = []
    while phrases:
        subject = rng.choice(["It", "It", f"The {record['kind']}"]) if sentences else record["name"]
        size = rng.randint(1, 3)
        *first, last = phrases[:size]
        del phrases[:size]
        sentences.append(f"{subject} {', '.join(first)}{' and ' * bool(first)}{last}.")
    return " ".join(sentences)
