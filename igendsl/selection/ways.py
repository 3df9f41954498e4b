"""The ways through a record that selection rules' paths take, found by experta productions.

Each distinct path is one rule: a chain of joins from a root (Duboue 2005, 4.1). The record's links
and attributes are declared, the engine runs, and each firing is one way. The engine is given no
values, so its answer serves every record that has the same attributes in the same places.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from igendsl.engine.backend import Rule
from igendsl.engine.engine import ENGINES
from igendsl.engine.network import Network
from igendsl.engine.rules import Action, Element, RuleBuilder
from igendsl.knowledge.frames import Record
from igendsl.knowledge.paths import picked, place
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import ANY, Path, key

Way = tuple[int, ...]
"""The places in `Record.facts` of the facts along a path."""

_ROOT_SYMBOL = "/"
_STEP = "/."
_EVERY_SYMBOL = "/*"


class Ways:
    """Holds no record, so threads may share it."""

    def __init__(self, paths: Iterable[Path], matcher: str = "indexed") -> None:
        distinct: dict[Hashable, Path] = {}
        for path in paths:
            distinct.setdefault(_steps(path), path)
        # Below zero, so that these rules can share an engine with a grammar's.
        self._numbers = {steps: number for number, steps in enumerate(distinct, -len(distinct))}
        self.network = Network(map(_compile, distinct.values(), self._numbers.values()))
        self._indexed = {
            self.number_of(path) for path in distinct.values() if any(s.index for s in path.steps)
        }
        symbols = {node.join.symbol for _, node in self.network.nodes()}
        self._every = (_EVERY_SYMBOL,) if _EVERY_SYMBOL in symbols else ()
        self._symbols = {
            each.removeprefix(_STEP): (each, *self._every)
            for each in symbols
            if each.startswith(_STEP)
        }
        self._engine = ENGINES[matcher]

    def number_of(self, path: Path) -> int:
        """The number under which `find` files the ways of one of the paths."""
        return self._numbers[_steps(path)]

    def find(self, record: Record) -> dict[int, list[Way]]:
        """The ways of each path that has any, in input order."""
        items = [Element(symbol=_ROOT_SYMBOL, target=root.index) for root in record.roots]
        items += [
            Element(
                symbol=symbol,
                subject=fact.subject.index,
                target=fact.target and fact.target.index,
                fact=number,
            )
            for number, fact in enumerate(record.facts)
            for symbol in self._symbols.get(fact.key, self._every)
        ]
        engine = self._engine(self.network)
        engine.declare(*items)
        if paths := engine.exhausted:
            message = f"this path can be walked in more than {engine.budget:,} ways in one record"
            raise fault("too-large", message, paths[0].at, "shorten it, or begin it with `*`")
        engine.run()
        found: dict[int, list[Way]] = {}
        for number, _, path, way in engine.fired:
            if number not in self._indexed or _meets_indices(path, way, record):
                found.setdefault(number, []).append(way)
        return found


def layout(record: Record) -> Hashable:
    """All that `Ways.find` reads of a record."""
    if len(record.frames) == 1 and not record.frames[0].gaps:
        return tuple([fact.key if fact.target is None else (fact.key,) for fact in record.facts])
    links = [(f.subject.index, f.key, f.target and f.target.index) for f in record.facts]
    gaps = [(frame.index, frame.gaps) for frame in record.frames if frame.gaps]
    return tuple([root.index for root in record.roots]), tuple(links), repr(gaps)


def _steps(path: Path) -> Hashable:
    return tuple([(key(step.name), step.index) for step in path.steps])


def _meets_indices(path: Path, way: Sequence[int], record: Record) -> bool:
    for step, number in zip(reversed(path.steps), reversed(way), strict=False):
        fact = record.facts[number]
        held = fact.subject.facts[fact.key]
        if step.index is not None and fact not in picked(held, place(step.index)):
            return False
    return True


def _compile(path: Path, number: int) -> Rule:
    names = [step.name for step in path.steps]
    builder = RuleBuilder()
    if names[0] != ANY:
        builder.pattern(_ROOT_SYMBOL, target="frame0")
    symbols = [_STEP + key(name) for name in names[names[0] == ANY :]] or [_EVERY_SYMBOL]
    facts = [f"fact{step}" for step in range(len(symbols))]
    for step, symbol in enumerate(symbols):
        builder.pattern(symbol, subject=f"frame{step}", target=f"frame{step + 1}", fact=facts[step])
    return builder.rule(Action(str(path.at or ".".join(names)), number, path, facts))
