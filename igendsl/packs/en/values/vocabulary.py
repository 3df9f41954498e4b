"""Classes of English words: WordNet's in `senses.txt`, and those written in `words.toml`.

Neither file is read until a class is asked for.
"""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

SENSES = Path(__file__).with_name("senses.txt")
REMEMBERED = 8192
"""How many texts each judgement of values keeps."""

LONGEST = 500
"""A longer value is prose, and is not looked into."""

_WORDS = Path(__file__).with_name("words.toml")


@cache
def words(name: str, file: Path = _WORDS) -> frozenset[str]:
    """The members of a class. In the files `_` stands for a space, and `-word` takes one out."""
    own = _members(_written(file).get(name, ""))
    removed = {each[1:] for each in own if each.startswith("-") and each[1:].isalpha()}
    return frozenset({*own, *_members(_sensed().get(name, ""))} - removed)


@cache
def table(name: str, file: Path = _WORDS) -> dict[str, tuple[str, ...]]:
    """A table of a file of words, turned round: for each word, the keys that list it."""
    found: dict[str, tuple[str, ...]] = {}
    for key, listed in _written(file)[name].items():
        for word in _members(listed):
            found[word] = (*found.get(word, ()), key)
    return found


def _members(listed: str) -> list[str]:
    return [each.replace("_", " ") for each in listed.split()] if "_" in listed else listed.split()


@cache
def _written(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8"))


@cache
def _sensed() -> dict[str, str]:
    blocks = (each.partition("]\n") for each in SENSES.read_text("utf-8").split("\n[")[1:])
    return {name: listed for name, _, listed in blocks}
