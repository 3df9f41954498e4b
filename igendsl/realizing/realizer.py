"""Realisation: from the groups of a plan to the derivations of their sentences."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact
from igendsl.knowledge.notes import Note, report
from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import fault
from igendsl.language.program import Instance, Program
from igendsl.language.syntax import ANY, Bracket, Production, Slot, key, walk
from igendsl.packs import Pack
from igendsl.planning.messages import Group, Message, Tag
from igendsl.realizing.cover import Cover
from igendsl.realizing.derivation import Sentence
from igendsl.realizing.finishing.entities import entities_of
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.inputs import Input, InputReader, Wordable
from igendsl.realizing.search import Searcher, SearchResult
from igendsl.realizing.varying import varied
from igendsl.realizing.windows import windows

CACHED_SHAPES = 4096
EQUALLY_GOOD = 0.02
"""Texts whose scores differ by less than this share of the best are equally good."""


@dataclass(slots=True)
class Passage:
    """A few tags that were realised together, by a grammar."""

    input: Input
    search: SearchResult
    grammar: Grammar

    def derivations(self, cover: Cover) -> list[Sentence]:
        tags, entities = self.input.tags, self.input.entities
        found = []
        for edge in cover.sentences:
            derivation, own_tags, own_entities = edge.resolved or self.grammar.resolve(edge)
            found.append(Sentence(derivation, own_tags(tags), own_entities(entities)))
        return found

    def unsaid(self, cover: Cover) -> list[Tag]:
        tags = self.input.tags[: self.input.shape.size]
        return [tag for place, tag in enumerate(tags) if cover.unsaid >> place & 1]

    def equally_good(self) -> list[Cover]:
        """The best cover and its equals: by score if there are examples, else by cost."""
        best = self.search.covers[0]
        return [
            cover
            for cover in self.search.covers
            if cover[:2] == best[:2]
            and best.score - cover.score <= EQUALLY_GOOD * abs(best.score)
            and (best.score != 0 or cover.cost == best.cost)
        ]

    def varied(self, chance: Random) -> Cover:
        """One of the equally good covers, with any of the alternatives in its productions."""
        cover, tags = chance.choice(self.equally_good()), self.input.shape.tags
        sentences = [varied(each, tags, self.grammar.banned, chance) for each in cover.sentences]
        return cover._replace(sentences=tuple(sentences))


class Realizer:
    def __init__(
        self, program: Program, conditions: Conditions, pack: Pack, matcher: str = "indexed"
    ) -> None:
        self.settings = conditions.settings
        self.grammar = Grammar(program, conditions, pack)
        self.searcher = Searcher(self.grammar, program.examples, self.settings, matcher)
        self.search = lru_cache(CACHED_SHAPES)(self.searcher.search)
        self._reader = InputReader(self.searcher.features)

    def passages(self, group: Group, pool: Pool, wanted: int = 1) -> Iterator[Passage]:
        """A group as passages, each with its `wanted` best covers.

        A `say` step is one passage, or none if no production applies.
        """
        keys = _keys(group)
        if group and group[0].category:
            passage = self._passage(group, group, keys, pool, wanted, ())
            if passage.search.covers:
                yield passage
            return
        settings, grammar = self.settings, self.grammar
        repertoire = grammar.repertoire(keys, "")
        if not keys <= repertoire.tags:
            repertoire = grammar.repertoire(keys | {ANY}, "")
        runs = windows(group, settings, grammar.together, repertoire)
        for messages in runs:
            own = keys if len(runs) == 1 else _keys(messages)
            passage = self._passage(messages, group, own, pool, wanted, ())
            best = passage.search.covers[0]
            if best.missing and settings.fallback != "off":
                stranded = {fact for tag in passage.unsaid(best) for fact in tag.facts}
                passage = self._passage(messages, group, own, pool, wanted, stranded)
            for place in passage.search.fallbacks:
                self._note_fallback(passage.input.tags[place])
            yield passage

    def nearest_examples(
        self, passage: Passage, cover: Cover, count: int = 3
    ) -> list[tuple[Instance, float]]:
        """The examples most like the cover's words, with their cosines."""
        tokens = "".join(edge.tokens for edge in cover.sentences)
        return self.searcher.nearest_examples(passage.input.shape, tokens)[:count]

    def _passage(
        self,
        messages: Sequence[Message],
        group: Group,
        keys: frozenset[str],
        pool: Pool,
        wanted: int,
        stranded: Collection[Fact],
    ) -> Passage:
        """The fallback may say the `stranded` facts, and the tags that no rule could."""
        category = messages[0].category
        repertoire = self.grammar.repertoire(keys, category)
        unworded: Collection[str] = ()
        if not category and self.settings.fallback != "off":
            unworded = keys - repertoire.tags
            if unworded or stranded or _has_adopted(messages):
                repertoire = self.grammar.repertoire(keys | {ANY}, category)
        known = (
            entities_of(pool, self.grammar.pack, self.settings) if self.searcher.features else None
        )
        given = self._reader.read(
            messages, group, pool, Wordable(repertoire, known, unworded, stranded)
        )
        return Passage(given, self.search(given.shape, wanted), self.grammar)

    def _note_fallback(self, tag: Tag) -> None:
        production = self.grammar.production_for(key(tag.name))
        at = production.at if production else None
        if production is not None and _is_guarded(production, tag):
            problem = f"`${tag.name}` is in a bracket with a condition, and nothing here says it"
            hint = (
                f"to leave it out, put that condition on `select {tag.facts[0].data_path} if ...`"
            )
        elif production is not None:
            problem = f"no production for `${tag.name}` applies"
            hint = "add a production for the case that the others miss"
        elif self.settings.fallback == "error":
            problem, hint = f"there is no production for `${tag.name}`", "add one, or omit it"
        else:
            return
        if self.settings.fallback == "error":
            raise fault("fallback", f"{problem}, and `fallback` is `error`", at, hint)
        report(Note("fallback", f"{problem}, so it is said by its name", at, hint))


def _is_guarded(production: Production, tag: Tag) -> bool:
    """Whether the production has the tag in a bracket that tests something."""
    return any(
        isinstance(inner, Slot) and key(inner.name) == key(tag.name)
        for node in walk(production)
        if isinstance(node, Bracket) and any(each.condition for each in node.branches)
        for inner in walk(node)
    )


def _has_adopted(messages: Sequence[Message]) -> bool:
    for message in messages:
        for tag in message.tags:
            if tag.adopted:
                return True
    return False


def _keys(messages: Sequence[Message]) -> frozenset[str]:
    return frozenset([key(tag.name) for message in messages for tag in message.tags])
