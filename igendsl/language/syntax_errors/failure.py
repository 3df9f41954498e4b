"""The place where a line goes wrong: what kind of line it is, and what stands around it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.grammar import END
from igendsl.language.tokens import (
    PREDICATE_WORDS,
    STATEMENT_WORDS,
    TEST_WORDS,
    Token,
    touches,
)

PRODUCTION = "->"
SELECTING = ("select", "omit", "consult")
FORMS = {
    "set": "set ranker = consensus",
    "type": "type actor is person",
    "use": 'use "shared/dates.igen"',
    "values": 'values coastal = {"Ayr", "Hull"}',
    "let": "let change = (now - before) / before * 100",
    "records": "records in matches",
    "group": "group day by year = year(date), station",
    "items": "items sector from mining, retail",
    "lookup": 'lookup club in "clubs.csv" by code = team1',
    "seen": "seen eye_color",
    "output": "output headline = head within 60 characters",
    "priority": "priority $score, $venue",
    "features": "features p: past if p.died",
    "word": 'word "Hund": noun, masculine, plural = "Hunde"',
    "split": 'split children by ";"',
    "alias": 'alias $state = "MI": "Michigan"',
    "select": "select award.title first 3 if year > 1990",
    "omit": 'omit salary if value = "unknown"',
    "consult": "consult gender",
    "otherwise": "otherwise omit",
    "predicate": "predicate birth(p: person) {",
    "schema": "schema biography(self: person) {",
    "order": "order birth before education, $spouse",
    "without": "without VPS, CLAUSE",
    "together": "together $post, $employer",
    "example": 'example "[@] was born in [city]."',
    "ban": 'ban "very unique"',
    "name": "name p: p.first p.last",
    "short": "short name p: p.last",
    "pronouns": 'pronouns p: "she", "her", "her" if p.gender = "female"',
    "format": 'format $born as date("long")',
    "test": 'test "a widow" {',
    "where": "where event = p.education",
    "focus": "focus p",
    "say": "say p.born, p.city",
    "record": 'record {"name": "Ada Quill"}',
    "text": 'text "Ada Quill was born in 1901."',
    "says": 'says "1901"',
    "never": 'never "unknown"',
    PRODUCTION: 'VP(p) -> "was born in" $city(p)',
    "in_schema": "intro(self) birth(self)? (film(self) | play(self))*",
    "in_predicate": "school = event.school.name",
    "in_group": "start = event.start",
}
"""A correct line of each kind, by its first word or by the block that it stands in."""

FIRST_WORDS = {
    "statement": STATEMENT_WORDS,
    "in_predicate": PREDICATE_WORDS,
    "in_test": TEST_WORDS,
}


class _Level(NamedTuple):
    """What is being read inside one pair of brackets, and what has divided it so far."""

    reading: Literal["items", "formula", "other"]
    has_branches: bool = False
    divider: str = ""


@dataclass(frozen=True)
class ParseFailure:
    """A line and the index at which it goes wrong, which may be its end."""

    tokens: Sequence[Token]
    index: int
    start: str

    @property
    def token(self) -> Token:
        if self.index < len(self.tokens):
            return self.tokens[self.index]
        last = self.tokens[-1]
        return Token(END, "", last.file, last.line, last.end)

    @property
    def before(self) -> Token:
        return self.tokens[max(self.index - 1, 0)]

    @property
    def after(self) -> Token:
        return self.tokens[min(self.index + 1, len(self.tokens) - 1)]

    @property
    def touches_before(self) -> bool:
        return touches(self.before, self.token)

    @cached_property
    def kind(self) -> str:
        """The line's key in `FORMS`."""
        first, earlier = self.tokens[0].text, self.tokens[: self.index]
        if self.start == "statement" and (first == "prefer" or has(earlier, PRODUCTION)):
            return PRODUCTION
        if self.start == "statement" and first == "never":
            return "alias"
        if first in FIRST_WORDS.get(self.start, ()):
            return first
        return PRODUCTION if self.start == "statement" else self.start

    @property
    def in_condition(self) -> bool:
        """Whether a condition or another formula is being read."""
        return self._levels[-1].reading == "formula"

    @property
    def in_items(self) -> bool:
        return self._levels[-1].reading == "items"

    @property
    def divider(self) -> str:
        """The `|` or `else` between the bracket's earlier branches; empty if there are none."""
        return self._levels[-1].divider

    @property
    def depth(self) -> int:
        """How many brackets are open."""
        return len(self._levels) - 1

    @cached_property
    def _levels(self) -> list[_Level]:
        levels, in_loop = [_Level("other")], False
        for place, token in enumerate(self.tokens[: self.index]):
            level, before = levels[-1], self.tokens[place - 1]
            in_loop |= token.text == "for" and self.start == "in_schema"
            if token.type in ("(", "[", "{"):
                is_named = before.type in ("NAME", "TAG") and touches(before, token)
                is_inner = token.type == "{" or (token.type == "(" and is_named)
                reading = "other" if is_inner and level.reading == "items" else level.reading
                reading = "other" if in_loop and not is_named else reading
                levels.append(_Level(reading, has_branches=reading == "items"))
            elif token.type in (")", "]", "}"):
                levels = levels[:-1] or levels
            elif token.type == PRODUCTION:
                levels[-1] = _Level("items")
            elif token.text in ("|", "else") and level.has_branches:
                following = self.tokens[min(place + 1, len(self.tokens) - 1)]
                is_filter = token.type == "|" and following.text[0].islower()
                levels[-1] = level if is_filter else _Level("items", True, token.text)
            elif self._starts_formula(place):
                levels[-1] = level._replace(reading="formula")
        return levels

    def _starts_formula(self, place: int) -> bool:
        text = self.tokens[place].text
        if text == "by":
            return place > 1 and self.kind in (*SELECTING, "in_schema")
        return text in ("if", "where") or (text == "=" and self.kind == "let")

    def run(self, kinds: Collection[str] | None = None) -> tuple[str, Position]:
        """The text and place of the token with those that touch it, if they are of these kinds."""
        low = high = self.index

        def joins(left: int) -> bool:
            one, other = self.tokens[left], self.tokens[left + 1]
            alike = [t.type in kinds if kinds else is_sign(t) for t in (one, other)]
            return touches(one, other) and all(alike)

        while 0 < low < len(self.tokens) and joins(low - 1):
            low -= 1
        while high + 1 < len(self.tokens) and joins(high):
            high += 1
        text = "".join(each.text for each in self.tokens[low : high + 1])
        return text, (self.tokens[low] if text else self.token).at._replace(length=len(text))

    def error(self, code: str, message: str, hint: str, at: Position | None = None) -> Diagnostic:
        return Diagnostic(code, message, at or self.token.at, hint)


def has(tokens: Sequence[Token], *texts: str) -> bool:
    return any(each.text in texts for each in tokens)


def is_sign(token: Token) -> bool:
    return not re.search(r"""[\w"`(){}\[\]]""", token.text)
