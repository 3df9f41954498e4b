"""What `pack.toml` may hold, and the check that it holds nothing else."""

from __future__ import annotations

from typing import Any

from igendsl.packs.errors import PackError

_ANY_KEY = "*"
_WORDS = {_ANY_KEY: str}
_SCHEMA: dict[str, Any] = {
    "extends": str,
    "rules": [str],
    "counting": ("one", "below two", "cldr"),
    "head_noun": ("last", "first"),
    "merges_overlaps": bool,
    "marks": [str],
    "features": {_ANY_KEY: [str]},
    "paradigms": {_ANY_KEY: {_ANY_KEY: [str]}},
    "articles": _WORDS,
    "conjunctions": {"and": str, "or": str},
    "pronouns": {"personal": _WORDS, "possessive": _WORDS, "object_case": str},
    "possessive": {"endings": [str], "article": str, "preposition": str},
    "joining": {
        "sounds": {_ANY_KEY: [str]},
        "before": {_ANY_KEY: _WORDS},
        "unless": {_ANY_KEY: _WORDS},
        "contractions": _WORDS,
    },
    "punctuation": {
        "quotes": [str],
        "openers": str,
        "closers": str,
        "space_before": _WORDS,
        "space_after": _WORDS,
        "capitals": _WORDS,
        "ordinal_stops": bool,
    },
    "classes": _WORDS,
}
_SCHEMA["languages"] = {_ANY_KEY: dict(_SCHEMA)}
_NAMES = {str: "a string", bool: "true or false"}


def check(data: Any, expected: Any = _SCHEMA, where: str = "") -> None:
    """Raise PackError at the first key that a pack cannot have, or value of the wrong type."""
    if isinstance(expected, dict):
        if not isinstance(data, dict):
            raise PackError(f"`{where}` must be a table")
        for name, value in data.items():
            if name not in expected and _ANY_KEY not in expected:
                known = ", ".join(expected)
                raise PackError(f"there is no key `{where}.{name}`; use {known}".replace("`.", "`"))
            check(value, expected.get(name) or expected[_ANY_KEY], f"{where}.{name}".lstrip("."))
    elif isinstance(expected, list):
        if not isinstance(data, list) or not all(isinstance(each, str) for each in data):
            raise PackError(f"`{where}` must be a list of strings")
    elif isinstance(expected, tuple):
        if data not in expected:
            raise PackError(f"`{where}` must be one of {', '.join(map(repr, expected))}")
    elif not isinstance(data, expected):
        raise PackError(f"`{where}` must be {_NAMES[expected]}")
