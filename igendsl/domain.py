"""A compiled domain: the pipeline from a record to its text, and each stage alone."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from igendsl.engine.engine import ENGINES, Engine
from igendsl.engine.network import Network
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Record
from igendsl.knowledge.naming import Names
from igendsl.knowledge.notes import Notebook
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.language.program import Program
from igendsl.language.settings import Settings
from igendsl.language.syntax import SelectionRule, Step, TypeDeclaration, key, walk
from igendsl.planning.attributes import attribute_tags
from igendsl.planning.messages import Message
from igendsl.planning.planner import Plan, Planner
from igendsl.realizing import drafting
from igendsl.realizing.cover import Cover
from igendsl.realizing.finishing import Finisher
from igendsl.realizing.realizer import Passage, Realizer
from igendsl.realizing.text import Text
from igendsl.selection.selector import Selection, Selector

VARIANTS = 6
"""How many texts of each passage a seed chooses among, and `trace` reports."""


@dataclass(frozen=True, slots=True)
class Trace:
    """Every decision behind a text. Each passage comes with the cover that the text uses."""

    selection: Selection
    plan: Plan
    passages: tuple[tuple[Passage, Cover], ...]
    text: Text


class _Run(NamedTuple):
    selection: Selection
    plan: Plan
    choice: drafting.Choice
    texts: list[Text]


class Domain:
    """Holds no record and changes no result, so threads may share it. Its caches are bounded.

    Every method that takes `data` accepts a Record, a dict, a dataclass or a data frame's row.
    """

    def __init__(
        self,
        program: Program,
        ontology: Ontology | None = None,
        matcher: str = "indexed",
        settings: Settings | None = None,
    ) -> None:
        if matcher not in ENGINES:
            raise fault(
                "bad-setting", f"there is no matcher `{matcher}`", None, "use indexed or stock"
            )
        statements = program.statements
        declared = [(t.name, up.text) for t in program.all(TypeDeclaration) for up in t.parents]
        self.program = program
        self.ontology = ontology
        self.matcher = matcher
        self.settings = settings or program.settings()
        self.conditions = Conditions(
            self.settings, Ontology([*declared, *(ontology.links if ontology else ())])
        )
        self.names = Names(statements, self.conditions)
        self.reading = Reading(statements, self.settings)
        self.selector = Selector(statements, self.conditions, self.names, matcher)
        self.planner = Planner(statements, self.conditions)
        self.realizer = Realizer(program, self.conditions, matcher)
        self.finisher = Finisher(statements, self.conditions)

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers get the program and compile their own networks: engines do not pickle."""
        return Domain, (self.program, self.ontology, self.matcher, self.settings)

    @classmethod
    def from_source(cls, text: str, matcher: str = "indexed") -> Domain:
        """A domain from the text of one file; raises IgenError with every mistake in it."""
        from igendsl.language.compiler import compile_sources

        return cls(compile_sources("domain", {"domain.igen": text}), matcher=matcher)

    def read(self, data: Any, root: str | None = None, at: Position | None = None) -> Record:
        """The data as frames. `root` is the id of the entity that the text is about."""
        return data if isinstance(data, Record) else self.reading.record(data, root, at)

    def compute(self, data: Any) -> Record:
        """The record with the facts that its `let` statements give."""
        return self.read(data)

    def select(self, data: Any) -> Selection:
        return self.selector.select(self.compute(data))

    def plan(self, data: Any, trace: bool = False) -> Plan:
        return self.planner.plan(self.select(data).pool, trace)

    def generate(self, data: Any, seed: int | None = None) -> Text:
        """The best text; with a seed, one of those that are as good."""
        return self._run(data, 1, seed).texts[0]

    def best(self, data: Any, n: int, seed: int | None = None) -> list[Text]:
        """Up to `n` texts, the best first."""
        return self._run(data, n, seed).texts

    def trace(self, data: Any, variants: int = VARIANTS, seed: int | None = None) -> Trace:
        """The text with its reasons. The runners-up are the other covers of each passage."""
        run = self._run(data, 1, seed, trace=True)
        wider = self._passages(run.plan, run.selection.pool, variants)
        passages = zip(chain.from_iterable(wider), run.choice, strict=True)
        return Trace(run.selection, run.plan, tuple(passages), run.texts[0])

    def realize(self, data: Any, n: int = 1, seed: int | None = None) -> list[Text]:
        """The realiser alone: all of the record's facts as one group, in input order."""
        return self._run(data, n, seed, as_given=True).texts

    def engine(self) -> Engine:
        """A fresh experta KnowledgeEngine with all of the selection rules and productions."""
        self.realizer.grammar.everything()
        networks = self.selector.network, self.realizer.grammar.network
        rules = (rule for each in networks for _, rule in sorted(each.rules.items()))
        return ENGINES[self.matcher](Network(rules))

    def forget(self) -> None:
        """Empty the caches of results. No text changes: this is for measuring."""
        self.realizer.search.cache_clear()

    def _run(
        self, data: Any, n: int, seed: int | None, trace: bool = False, as_given: bool = False
    ) -> _Run:
        """The pipeline. With `as_given`, every fact is selected and the record is the plan."""
        with Notebook() as notebook:
            if as_given:
                selection, plan = self._as_given(self.read(data))
                pool = selection.pool
            else:
                selection = self.select(data)
                pool = self._pool(selection)
                plan = self.planner.plan(pool, trace)
            paragraphs = self._passages(plan, pool, n if seed is None else max(n, VARIANTS))
            choices = drafting.best_choices(paragraphs, n)
            if seed is not None:
                varied = drafting.varied_choice(paragraphs, pool, seed)
                choices = [varied, *(choice for choice in choices if choice != varied)][:n]
        texts = [self._text(plan, pool, paragraphs, choice) for choice in choices]
        for text in texts:
            text.notes = list(dict.fromkeys(notebook.notes + text.notes))
        return _Run(selection, plan, choices[0], texts)

    def _as_given(self, record: Record) -> tuple[Selection, Plan]:
        types = frozenset(fact.index for fact in record.facts if fact.key == "@type")
        pool = Pool(record, self.names, types)
        group = tuple(Message(tag.name, tag.subject, (tag,)) for tag in attribute_tags(pool))
        return Selection(record, pool, {}), Plan(((group,),))

    def _passages(self, plan: Plan, pool: Pool, wanted: int) -> drafting.Paragraphs:
        return [
            [each for group in paragraph for each in self.realizer.passages(group, pool, wanted)]
            for paragraph in plan.paragraphs
        ]

    def _text(
        self, plan: Plan, pool: Pool, paragraphs: drafting.Paragraphs, choice: drafting.Choice
    ) -> Text:
        with Notebook() as notebook:
            finished: Any = self.finisher.finish(drafting.sentences(paragraphs, choice), pool)
        text = finished if isinstance(finished, Text) else Text(*finished)
        text.unsaid = drafting.unsaid(pool, text.facts, plan.unplanned, paragraphs, choice)
        text.notes = notebook.notes
        return text

    def _pool(self, selection: Selection) -> Pool:
        """The selection's pool. A record that no rule knows anything of is the wrong input."""
        if selection.pool.owed():
            return selection.pool
        rules = self.program.all(SelectionRule)
        known = {key(n.name): n.name for rule in rules for n in walk(rule) if isinstance(n, Step)}
        record = selection.record
        if any(fact.key in known for fact in record.facts):
            return selection.pool
        held = list(dict.fromkeys(fact.attribute for fact in record.facts))
        message = f"the record shares no attribute with the domain `{self.program.name}`"
        hint = next(filter(None, (did_you_mean(name, known.values()) for name in held)), "")
        detail = f"it has {_some(held)}; the domain selects from {_some(list(known.values()))}"
        raise fault("no-shared-attribute", message, record.at, f"{detail}; {hint}".rstrip("; "))


def _some(names: list[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + ", ..." * (len(names) > most) or "nothing"
