"""The place where a line goes wrong: what kind of line it is, and what stands around it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from igendsl.language.diagnostics import Diagnostic, Position
from igendsl.language.grammar import END
from igendsl.language.tokens import (
    PREDICATE_WORDS,
    STATEMENT_WORDS,
    TEST_WORDS,
    Token,
)

PRODUCTION = "->"
FORMS = {
    "set": "set ranker = consensus",
    "type": "type actor is person",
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


@dataclass(frozen=True, slots=True)
class Failure:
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
        return has(self.tokens[: self.index], "if", "where")

    @property
    def in_items(self) -> bool:
        earlier = self.tokens[: self.index]
        is_open = sum((t.type == "(") - (t.type == ")") for t in earlier) > 0
        return has(earlier, PRODUCTION) and not self.in_condition and not is_open

    def run(self, kinds: Collection[str] | None = None) -> tuple[str, Position]:
        """The text and place of the token with those that touch it, if they are of these kinds."""
        low = high = self.index

        def joins(left: int) -> bool:
            one, other = self.tokens[left], self.tokens[left + 1]
            alike = [t.type in kinds if kinds else is_sign(t) for t in (one, other)]
            return (one.line, one.end) == (other.line, other.column) and all(alike)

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
    return not re.search(r"""[\w"`(){}]""", token.text)
