"""A compiled domain: the pipeline from a record to its text, and each stage alone."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from igendsl.computing.computer import Computer
from igendsl.computing.item_names import ItemNames
from igendsl.engine.engine import ENGINES, Engine
from igendsl.engine.network import Network
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import TYPE, Record
from igendsl.knowledge.notes import Notebook
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.records import Reading
from igendsl.knowledge.tables import Shaped, Shaping
from igendsl.language.diagnostics import Position, fault
from igendsl.language.program import Program
from igendsl.language.settings import Settings
from igendsl.language.syntax import Ordering, Precedence, TypeDeclaration
from igendsl.planning.attributes import attribute_tags
from igendsl.planning.messages import Message
from igendsl.planning.offers import Offers
from igendsl.planning.overruling import Overruling
from igendsl.planning.planner import Plan, Planner
from igendsl.realizing.composing import Composer, Composition, Wanted
from igendsl.realizing.cover import Cover
from igendsl.realizing.documents import Documents
from igendsl.realizing.finishing import Finisher
from igendsl.realizing.pausing import Pausing, completed
from igendsl.realizing.realizer import Passage, Realizer
from igendsl.realizing.text import Limit, Text
from igendsl.realizing.variants import VARIANTS
from igendsl.selection.placeholders import Placeholders
from igendsl.selection.selector import Selection, Selector
from igendsl.selection.unknown import KnownAttributes


@dataclass(frozen=True, slots=True)
class Trace:
    """Every decision behind a text. Each passage comes with the cover that the text uses."""

    selection: Selection
    plan: Plan
    passages: tuple[tuple[Passage, Cover], ...]
    text: Text


class Domain:
    """Holds no record and changes no result, so threads may share it. Its caches are bounded.

    Every method that takes `data` accepts a Record, a dict, a dataclass or a data frame's row.
    `folder` is where the files that `lookup` names are.
    """

    def __init__(
        self,
        program: Program,
        ontology: Ontology | None = None,
        matcher: str = "indexed",
        settings: Settings | None = None,
        folder: Path | None = None,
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
        self.folder = folder
        self.settings = settings or program.settings()
        pack = program.pack(self.settings.language)
        types = Ontology([*declared, *(ontology.links if ontology else ())])
        self.conditions = Conditions(self.settings, types, statements, pack.hooks.kinds())
        self.names = ItemNames(program, self.conditions)
        self.reading = Reading(statements, self.settings)
        self.shaping = Shaping(statements, self.reading, self.conditions, folder)
        self.computer = Computer(statements, self.conditions, matcher)
        placeholders = Placeholders(program, pack.hooks.is_placeholder)
        self.selector = Selector(statements, self.conditions, self.names, matcher, placeholders)
        self.planner = Planner(statements, self.conditions, program.productions)
        self.realizer = Realizer(program, self.conditions, pack, matcher)
        self.finisher = Finisher(statements, self.conditions, pack)
        offers = Offers(lambda: [entry.production for entry in program.entries()])
        own_order: list[Precedence | Ordering] = [
            *program.by_hand(Precedence),
            *program.by_hand(Ordering),
        ]
        overruling = Overruling(own_order) if own_order and program.learned else None
        self._composer = Composer(self.planner, offers, overruling, self.realizer, self.finisher)
        self._documents = Documents(statements, self._composer)
        self._known = KnownAttributes(program)

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers get the program and compile their own networks: engines do not pickle."""
        return Domain, (self.program, self.ontology, self.matcher, self.settings, self.folder)

    @classmethod
    def from_source(cls, text: str, matcher: str = "indexed") -> Domain:
        """A domain from the text of one file; raises IgenError with every mistake in it."""
        from igendsl.language.compiler import compile_sources

        return cls(compile_sources("domain", {"domain.igen": text}), matcher=matcher)

    @property
    def outputs(self) -> list[str]:
        """The names of the `output` statements."""
        return list(self._documents.outputs)

    def check_output(self, name: str) -> None:
        """Raise IgenError unless the domain has an output of that name."""
        self._documents.output(name)

    def read(self, data: Any, root: str | None = None, at: Position | None = None) -> Record:
        """The data as frames. `root` is the id of the entity that the text is about.

        Data that does not come from `records_of` counts as a table of one row.
        """
        if isinstance(data, Record):
            return data
        if not isinstance(data, Shaped):
            return self.reading.record(self.shaping.alone(data, at), root, at)
        record = self.reading.record(data.data, root, at)
        return record if data.carried is None else self.computer.compute(record, data.carried)

    def compute(self, data: Any) -> Record:
        """The record with the facts that its `let` statements give."""
        return self.computer.compute(self.read(data))

    def select(self, data: Any) -> Selection:
        return self.selector.select(self.compute(data))

    def plan(self, data: Any, trace: bool = False) -> Plan:
        return self._documents.plan(self.select(data).pool, trace)

    def generate(
        self,
        data: Any,
        seed: int | None = None,
        *,
        output: str | None = None,
        within: Limit | None = None,
    ) -> Text:
        """The best text; with a seed, one of those that are as good.

        `output` asks for one named output alone. `within` leaves out facts until the text fits.
        """
        return self.best(data, 1, seed, output=output, within=within)[0]

    def best(
        self,
        data: Any,
        n: int,
        seed: int | None = None,
        *,
        output: str | None = None,
        within: Limit | None = None,
    ) -> list[Text]:
        """Up to `n` texts, the best first."""
        if n < 1:
            return []
        is_spare = not isinstance(data, Record)
        return completed(self.run(data, Wanted(n, seed), output, within, is_spare))[1].texts

    def trace(
        self,
        data: Any,
        variants: int = VARIANTS,
        seed: int | None = None,
        *,
        output: str | None = None,
        within: Limit | None = None,
    ) -> Trace:
        """The text with its reasons. The runners-up are the other covers of each passage."""
        selection, composition = completed(
            self.run(data, Wanted(1, seed, trace=True), output, within)
        )
        realize = self.realizer.passages
        wider = [
            each for group, pool in composition.groups for each in realize(group, pool, variants)
        ]
        passages = tuple(zip(wider, composition.choice, strict=True))
        return Trace(selection, composition.plan, passages, composition.texts[0])

    def realize(self, data: Any, n: int = 1, seed: int | None = None) -> list[Text]:
        """The realiser alone: all of the record's facts as one group, in input order."""
        record = self.read(data)
        pool = Pool(record, self.names, frozenset(f.index for f in record.facts if f.key == TYPE))
        group = tuple(Message(tag.name, tag.subject, (tag,)) for tag in attribute_tags(pool))
        return completed(
            self._composer.compose(pool, Wanted(n, seed), plan=Plan(((group,),)))
        ).texts

    def engine(self) -> Engine:
        """A fresh experta KnowledgeEngine with all `let` statements, rules and productions."""
        self.realizer.grammar.everything()
        networks = self.computer.network, self.selector.network, self.realizer.grammar.network
        rules = (rule for each in networks for _, rule in sorted(each.rules.items()))
        return ENGINES[self.matcher](Network(rules))

    def forget(self) -> None:
        """Empty the caches of results. No text changes: this is for measuring."""
        self.realizer.search.cache_clear()
        self.selector.forget()
        self.planner.forget()

    def run(
        self,
        data: Any,
        wanted: Wanted,
        output: str | None,
        within: Limit | None,
        is_spare: bool = False,
    ) -> Pausing[tuple[Selection, Composition]]:
        """The pipeline, of which `generate`, `best` and `trace` are views.

        A Record that `is_spare` may be used up, which saves a copy of it.
        """
        with Notebook() as notebook:
            selection = self.selector.select(self.compute(data), is_spare)
            self._known.check(selection)
        yield
        composition = yield from self._documents.compose(selection.pool, wanted, output, within)
        composition.add_notes(notebook.notes)
        return selection, composition
