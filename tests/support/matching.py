"""Matching a few made-up pairs, and reading the result at a glance."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from igendsl.knowledge.records import Reading
from igendsl.language.parser import parse_strictly
from igendsl.learning.matched import MatchedText, Pair
from igendsl.learning.matching import Matching, match_texts

Example = tuple[dict[str, Any], str]


def pairs_of(examples: Iterable[Example]) -> list[Pair]:
    return [Pair(Reading().record(data), (text,)) for data, text in examples]


def matched(examples: Sequence[Example], rules: str = "", variant: str = "default") -> Matching:
    return match_texts(pairs_of(examples), parse_strictly(rules, "rules.igen"), variant)


def found(text: MatchedText) -> list[tuple[str, str, str]]:
    """Each match's words, its attributes (or `@` and its entity), and its form."""
    return [
        (
            text.text[match.start : match.end],
            ",".join(f.data_path for f in match.facts) or f"@{match.entity and match.entity.title}",
            match.form,
        )
        for match in text.matches
    ]


def inn(number: int) -> Example:
    """Inns whose texts word a yes, a no and a county in their own ways."""
    name = f"{['Heron', 'Otter', 'Badger', 'Finch', 'Marten', 'Plover'][number % 6]} {number + 100}"
    county, spelled = [("NB", "Northbury"), ("SW", "Southwold"), ("EH", "Eastholm")][number % 3]
    takes_dogs = number % 5 < 3
    dogs = "is dog friendly" if takes_dogs else "is not dog friendly"
    record = {"name": name, "county": county, "pets": "yes" if takes_dogs else "no"}
    return record | {"rooms": str(number + 20)}, (
        f"{name} has {number + 20} rooms in {spelled}. It {dogs}."
    )
