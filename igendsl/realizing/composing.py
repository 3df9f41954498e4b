"""From a pool to its texts by one schema: plan, realise, choose, finish and account for facts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from igendsl.knowledge.notes import Note, Notebook
from igendsl.knowledge.paths import FrameOrFact
from igendsl.knowledge.pool import Pool
from igendsl.planning.messages import Group, Message, Tag
from igendsl.planning.offers import Offers
from igendsl.planning.overruling import Overruling
from igendsl.planning.planner import Plan, Planner
from igendsl.realizing import variants
from igendsl.realizing.derivation import Sentence
from igendsl.realizing.finishing import Finisher
from igendsl.realizing.omissions import Omission, omissions
from igendsl.realizing.pausing import Pausing
from igendsl.realizing.realizer import Passage, Realizer
from igendsl.realizing.text import Text, Unsaid
from igendsl.realizing.variants import VARIANTS, CoverChoice

NO_PRODUCTION = "no production makes a sentence that says it"
NOT_IN_SENTENCE = "the one sentence that `cover = sentence` allows leaves it out"
NOT_MENTIONED = "it is part of a name that no sentence mentions"


@dataclass(slots=True)
class Wanted:
    """How many texts to make, the seed that picks the first, and whether to keep the reasons."""

    count: int = 1
    seed: int | None = None
    trace: bool = False

    @property
    def covers(self) -> int:
        """How many covers each passage needs."""
        return self.count if self.seed is None else max(self.count, VARIANTS)


@dataclass(slots=True)
class Composition:
    """Texts, the best first, and how the first was made.

    `choice` has a cover for each of the `passages`, and `sentences` are its derivations. Only a
    trace has `groups`: what the realiser was given, each with its pool.
    """

    plan: Plan
    groups: list[tuple[Group, Pool]]
    passages: list[Passage]
    choice: CoverChoice
    sentences: list[Sentence]
    texts: list[Text]

    def add_notes(self, notes: list[Note]) -> None:
        """Put the notes of earlier stages before those of each text."""
        for text in self.texts if notes else ():
            text.notes = list(dict.fromkeys(notes + text.notes))


@dataclass(frozen=True, slots=True)
class Composer:
    """The stages after selection."""

    planner: Planner
    offers: Offers
    overruling: Overruling | None
    realizer: Realizer
    finisher: Finisher

    def plan(self, pool: Pool, schema: str, trace: bool) -> Plan:
        """The plan alone. The realiser is asked only which facts each `say` step says."""
        return self._plan(pool, schema, trace, _Phrases(self, pool, Wanted()))

    def compose(
        self, pool: Pool, wanted: Wanted, schema: str = "", plan: Plan | None = None
    ) -> Pausing[Composition]:
        """The texts of a schema, by default the first; or those of a plan that is given."""
        phrases = _Phrases(self, pool, wanted)
        with Notebook() as notebook:
            plan = plan or self._plan(pool, schema, wanted.trace, phrases)
        while True:
            yield
            with notebook:
                paragraphs = phrases.realised(plan)
            yield
            composition = self._written(plan, paragraphs, pool, wanted)
            if self.overruling is None:
                break
            with notebook:
                divided = self.overruling.divided(plan.paragraphs, _starts(composition, pool))
            if not divided:
                break
            plan = replace(plan, paragraphs=divided)
        for paragraph in plan.paragraphs if wanted.trace else ():
            composition.groups += [(phrases.offered(group), pool) for group in paragraph]
        composition.add_notes(notebook.notes)
        return composition

    def _plan(self, pool: Pool, schema: str, trace: bool, phrases: _Phrases) -> Plan:
        plan = self.planner.plan(pool, trace, phrases, schema)
        if plan.unplanned and phrases:
            declined = phrases.declined(plan)
            plan.unplanned = {**plan.unplanned, **{i: why.reason for i, why in declined.items()}}
            plan.intended = frozenset([i for i, why in declined.items() if why.intended])
        if self.overruling:
            plan.paragraphs = self.overruling.reordered(plan.paragraphs)
        return plan

    def _written(
        self, plan: Plan, paragraphs: list[list[Passage]], pool: Pool, wanted: Wanted
    ) -> Composition:
        passages = list(chain.from_iterable(paragraphs))
        choices = variants.choices(passages, pool, wanted.count, wanted.seed)
        composition = Composition(plan, [], passages, choices[0], [], [])
        for choice in choices:
            worded = variants.sentences(paragraphs, choice)
            text = self._finished(worded, pool, wanted.trace)
            text.unsaid = _unsaid(text, pool, plan, passages, choice)
            composition.sentences += () if composition.texts else chain.from_iterable(worded)
            composition.texts.append(text)
        return composition

    def _finished(self, paragraphs: list[list[Sentence]], pool: Pool, spans: bool) -> Text:
        with Notebook() as notebook:
            text: Text = self.finisher.finish(paragraphs, pool, spans)
        text.notes = notebook.notes
        return text


class _Phrases:
    """Words the `say` steps of one plan as the planner comes to them, and keeps the result."""

    __slots__ = ("_composer", "_offers", "_pool", "_wanted", "_worded")

    def __init__(self, composer: Composer, pool: Pool, wanted: Wanted) -> None:
        self._composer = composer
        self._pool = pool
        self._wanted = wanted
        self._offers: list[Message] = []
        self._worded: dict[Message, tuple[Message, Passage]] = {}

    def __call__(self, step: Message, nodes: Sequence[FrameOrFact]) -> Message | None:
        pool, wanted = self._pool, self._wanted
        tags = self._composer.offers.tags(step.category, nodes, pool)
        offer = step.with_tags(tags)
        self._offers.append(offer)
        for found in self._composer.realizer.passages((offer,), pool, wanted.covers):
            passage = variants.of_one_content(found, offer, wanted.seed)
            left = passage.unsaid(passage.search.covers[0])
            said = step.with_tags(tuple([t for t in tags if t not in left])) if left else offer
            self._worded[said] = offer, passage
            return said
        return None

    def __bool__(self) -> bool:
        return bool(self._offers)

    def declined(self, plan: Plan) -> dict[int, Omission]:
        """A reason for each unplanned fact that some step was offered."""
        found = {
            fact.index: Omission(f"no production of `{offer.category}` that says it applies")
            for offer in self._offers
            for tag in offer.tags
            for fact in tag.facts
            if fact.index in plan.unplanned
        }
        for message in plan.messages if found else ():
            for fact, why in omissions(self._worded[message][1]) if message.category else ():
                if fact.index in found and not found[fact.index].intended:
                    found[fact.index] = why
        return found

    def realised(self, plan: Plan) -> list[list[Passage]]:
        """The passages of each paragraph."""
        found, realizer = [], self._composer.realizer
        for paragraph in plan.paragraphs:
            passages: list[Passage] = []
            for group in paragraph:
                if group and group[0].category:
                    passages.append(self._worded[group[0]][1])
                else:
                    passages += realizer.passages(group, self._pool, self._wanted.covers)
            found.append(passages)
        return found

    def offered(self, group: Group) -> Group:
        return (self._worded[group[0]][0],) if group and group[0].category else group


def _starts(composition: Composition, pool: Pool) -> dict[Tag, int]:
    """Where the text first says each tag: its value, or the name of the entity that it is."""
    places = {each.fact.index: each.start for each in composition.texts[0].facts}
    starts = {}
    for tag in (tag for message in composition.plan.messages for tag in message.tags):
        first = tag.facts[0]
        name = pool.name(first.target) if first.target and first.is_structure else None
        if (index := (name.facts[0] if name and name.facts else first).index) in places:
            starts[tag] = places[index]
    return starts


def _unsaid(
    text: Text, pool: Pool, plan: Plan, passages: Sequence[Passage], choice: CoverChoice
) -> list[Unsaid]:
    """Every selected fact that the text lacks, whichever stage lost it."""
    present = {each.fact.index for each in text.facts}
    lost = [fact for fact in pool.owed() if fact.index not in present]
    if not lost:
        return []
    reasons = {}
    for passage, cover in zip(passages, choice, strict=True):
        reason = NO_PRODUCTION if cover.missing else NOT_IN_SENTENCE
        reasons.update({fact.index: reason for tag in passage.unsaid(cover) for fact in tag.facts})
    reasons.update(plan.unplanned)
    return [
        Unsaid(fact, reasons.get(fact.index, NOT_MENTIONED), intended=fact.index in plan.intended)
        for fact in lost
    ]
