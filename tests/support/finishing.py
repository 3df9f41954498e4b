"""Finishing sentences that are written out by hand, with no planner or chart in between."""

from __future__ import annotations

import re
from typing import Any

from igendsl.domain import Domain
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax as s
from igendsl.language.parser import parse_strictly
from igendsl.planning.messages import Tag
from igendsl.realizing.derivation import Derivation, Sentence, slot_key
from igendsl.realizing.text import Text


def finish(sentences: str, data: dict[str, Any], rules: str = "", phrases: str = "") -> Text:
    """Each sentence is the right side of a production. ` // ` parts two, and ` /// ` paragraphs.

    A variable is the entity with that id, or else the record's. A category is the first of its
    `phrases`, and a listing all of them.
    """
    domain = Domain.from_source(rules)
    pool = Pool(domain.read(data), domain.names)
    known = parse_strictly(phrases, "phrases")
    paragraphs = [
        [_sentence(parse_strictly(f"S -> {each}", "test")[0], known, pool) for each in paragraph]
        for paragraph in (re.split(" // ", each) for each in sentences.split(" /// "))
    ]
    return domain.finisher.finish(paragraphs, pool, spans=True)


def text(sentences: str, data: dict[str, Any], rules: str = "", phrases: str = "") -> str:
    return finish(sentences, data, rules, phrases).text


def credited(written: Text) -> list[str]:
    """The characters that say each fact."""
    return [written.text[said.start : said.end] for said in written.facts]


def _sentence(start, phrases, pool) -> Sentence:
    record, tags = pool.record, []

    def entity(name):
        return next((frame.index for frame in record.frames if frame.id == name), 0)

    def tag(name):
        facts = tuple(fact for fact in record.facts if fact.key == s.key(name))
        tags.append(Tag(name, facts[0].subject, facts, (name,)))
        return len(tags) - 1

    def uses(items):
        for item in (each.item if isinstance(each, s.Filtered) else each for each in items):
            if isinstance(item, s.Bracket):
                yield from uses(item.branches[0].items)
            elif isinstance(item, s.Category | s.Listing):
                name = item.name if isinstance(item, s.Category) else item.category.name
                found = [derive(each) for each in phrases if each.head.name == name]
                yield found[:1] if isinstance(item, s.Category) else found

    def derive(production):
        asked = s.walk(production.condition) if production.condition else ()
        slots = [each for each in (*s.leaves(production.items), *asked) if isinstance(each, s.Slot)]
        names = {node.text for node in s.walk(production) if isinstance(node, s.Name)}
        bound = {slot_key(slot): tag(slot.name) for slot in slots}
        entities = {name: entity(name) for name in names}
        return Derivation(production, production.items, bound, entities, [*uses(production.items)])

    return Sentence(derive(start), tags, record.frames)
