"""The names of the filters and how many arguments each takes. `docs/wording.md` defines them."""

from __future__ import annotations

from collections.abc import Mapping

MAX_AFFIXES = 8

FILTERS: Mapping[str, tuple[int, ...]] = {
    "a": (0,),
    "apposed": (0,),
    "attribute": (0,),
    "capital": (0,),
    "conjoined": (0,),
    "continued": (0,),
    "date": (0, 1),
    "lower": (0,),
    "month": (0,),
    "number": (0, 1),
    "or": (0,),
    "ordinal": (0,),
    "plain": (0,),
    "quoted": (0,),
    "sentence": (0,),
    "spelled": (0,),
    "text": (1,),
    "the": (0,),
    "unbracketed": (0,),
    "unit": (1, 2),
    "unqualified": (0,),
    "without": (1,),
    "words": tuple(range(MAX_AFFIXES + 1)),
}
