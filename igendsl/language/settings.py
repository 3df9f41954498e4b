"""What `set` statements and the command line can set, with the defaults."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import Setting


def _one_of(*choices: str) -> Any:
    return field(default=choices[0], metadata={"choices": choices})


def _between(default: Any, low: int, high: int) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True, slots=True)
class Settings:
    """`docs/settings.md` and `docs/experiments.md` describe each setting."""

    # Records
    dates: str = _one_of("unambiguous", "dmy", "mdy")
    decimal: str = _one_of("point", "comma")
    type_attribute: str = "@type"
    quoted_strings: bool = False
    repeats: str = _one_of("merge", "keep")
    # Planning
    schema: str = ""
    chooser: str = _one_of("focus", "order", "greedy", "chains")
    # Ranking
    ranker: str = _one_of("nearest", "consensus", "expected")
    ngrams: tuple[int, ...] = _between((1, 2, 3), 1, 8)
    weights: str = _one_of("tfidf", "binary", "count")
    bound_frequency: bool = True
    unknown_frequency: int = _between(1, 1, 1_000_000)
    exclusion: bool = True
    instances: int = _between(30, 1, 1_000_000)
    brevity: float = _between(0.0, 0, 1)
    rule_ranking: bool = False
    # Search
    agenda: str = _one_of("expectation", "cosine", "depth", "breadth")
    prune: bool = True
    viterbi: str = _one_of("off", "single", "multi")
    beam: int = _between(2, 1, 1000)
    work: int = _between(4000, 1, 1_000_000)
    window: int = _between(10, 1, 24)
    lists: str = _one_of("merged", "apart")
    cover: str = _one_of("all", "sentence")
    completeness: float = _between(0.7, 0, 1)
    # Words
    prelude: str = _one_of("pack", "none")
    language: str = "en"
    locale: str = ""
    fallback: str = _one_of("note", "off", "error")
    fitting: bool = True
    placeholders: str = _one_of("note", "say")
    capitals: bool = True
    serial_comma: bool = False
    closing_stop: bool = True

    def __post_init__(self) -> None:
        if not self.locale:
            object.__setattr__(self, "locale", self.language)

    def changed(self, statements: Iterable[Setting]) -> Settings:
        """These settings with the statements applied; raises IgenError on a bad name or value."""
        changes = {each.name: _value(each) for each in statements}
        if self.locale == self.language:  # The locale follows the language unless it was set.
            changes.setdefault("locale", "")
        return replace(self, **changes)


_SYNONYMS = {("prelude", "english"): "pack"}
_FIELDS = {each.name: each for each in fields(Settings)}


def _value(setting: Setting) -> Any:
    if setting.name not in _FIELDS:
        hint = did_you_mean(setting.name, _FIELDS)
        raise fault("unknown-setting", f"there is no setting `{setting.name}`", setting.at, hint)
    known = _FIELDS[setting.name]
    text = ", ".join(setting.values)
    text = _SYNONYMS.get((setting.name, text), text)
    is_flag = isinstance(known.default, bool)
    if choices := ("true", "false") if is_flag else known.metadata.get("choices"):
        if text in choices:
            return text == "true" if is_flag else text
        wanted = f"one of {', '.join(choices)}"
    elif "range" not in known.metadata:
        return text
    else:
        low, high = known.metadata["range"]
        many = isinstance(known.default, tuple)
        kind = float if isinstance(known.default, float) else int
        numbers = [_number(each, kind) for each in (setting.values if many else [text])]
        if all(low <= number <= high for number in numbers):
            return tuple(sorted(set(numbers))) if many else numbers[0]
        wanted = f"{'a' if kind is float else 'a whole'} number from {low} to {high}"
    raise fault("bad-setting", f"`{setting.name}` cannot be `{text}`", setting.at, f"use {wanted}")


def _number(text: str, kind: type[int] | type[float]) -> float:
    try:
        return kind(text)
    except ValueError:
        return math.nan
