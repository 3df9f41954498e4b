"""Finishing sentences written in a shorthand, with no planner or chart in between."""

from __future__ import annotations

import re
from typing import Any

from igendsl.domain import Domain
from igendsl.knowledge.pool import Pool
from igendsl.language.parser import parse_strictly
from igendsl.language.syntax import Format, key
from igendsl.planning.messages import Tag
from igendsl.realizing.finishing import Finisher
from igendsl.realizing.text import Said
from igendsl.realizing.tokens import Literal, Paraphrase, Reference, Token, Value


def finish(shorthand: str, data: dict[str, Any], rules: str = "") -> tuple[str, list[Said]]:
    """`{attribute | filter}`, `{@id}`, `{@id's}` and `{attribute=3}` (a paraphrase) are tokens.

    `~` parts two literals, ` // ` two sentences and ` /// ` two paragraphs.
    """
    domain = Domain.from_source(rules)
    pool = Pool(domain.read(data), domain.names)
    paragraphs = [
        [_tokens(sentence, pool) for sentence in paragraph.split(" // ")]
        for paragraph in shorthand.split(" /// ")
    ]
    return Finisher(domain.program.statements, domain.conditions).finish(paragraphs, pool)


def text(shorthand: str, data: dict[str, Any], rules: str = "") -> str:
    return finish(shorthand, data, rules)[0]


def _tokens(sentence: str, pool: Pool) -> list[Token]:
    pieces = [piece.strip() for piece in re.split(r"(\{.*?\})|~", sentence) if piece]
    return [_token(p[1:-1], pool) if p[0] == "{" else Literal(p, None) for p in pieces if p]


def _token(written: str, pool: Pool) -> Token:
    record = pool.record
    if written.startswith("@"):
        name = written[1:].removesuffix("'s")
        entity = next((f for f in record.frames if f.id == name), record.roots[0])
        return Reference(entity, written.endswith("'s"), None)
    name, _, filters = written.partition("|")
    name, _, length = name.strip().partition("=")
    facts = tuple(fact for fact in record.facts if fact.key == key(name))
    tag = Tag(name, facts[0].subject, facts, (name,))
    if length:
        return Paraphrase(tag, int(length), None)
    parsed = parse_strictly(f"format as {filters}", "test") if filters else ()
    return Value(tag, next((s.filters for s in parsed if isinstance(s, Format)), ()), None)
