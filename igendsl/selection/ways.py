"""The ways through a record that selection rules' paths take, found by experta productions.

Each distinct path is one rule: a chain of joins from a root (Duboue 2005, 4.1). The links and
attributes of a branch of the record are declared, the engine runs, and each firing is one way. The
engine is given no values, so its answer serves every branch that is laid out alike.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache

from igendsl.engine.backend import Rule
from igendsl.engine.engine import ENGINES
from igendsl.engine.network import Network, getter
from igendsl.engine.rules import Action, Element, RuleBuilder
from igendsl.knowledge.frames import Fact, Record
from igendsl.knowledge.paths import picked, place
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import ANY, Path, key
from igendsl.selection.branches import BareFact, branches

KEPT_LAYOUTS = 2048
MAX_KEPT_FACTS = 100
"""The ways through a larger branch are not kept for the next one."""
Way = Sequence[Fact]
"""The facts along a path."""
_Fired = list[tuple[int, Callable[[Sequence[Fact]], Way]]]
"""For each firing, its rule's number and what picks its way out of a branch's facts."""
_ROOT_SYMBOL = "/"
_STEP = "/."
_EVERY_SYMBOL = "/*"


class WayFinder:
    """Holds no record, so threads may share it."""

    def __init__(self, paths: Iterable[Path], matcher: str = "indexed") -> None:
        distinct: dict[Hashable, Path] = {}
        for path in paths:
            distinct.setdefault(_steps(path), path)
        # Below zero, so that these rules can share an engine with a grammar's.
        self._numbers = {steps: number for number, steps in enumerate(distinct, -len(distinct))}
        self.network = Network(map(_compile, distinct.values(), self._numbers.values()))
        self._indexed = {
            self.number_of(path): path
            for path in distinct.values()
            if any(step.index for step in path.steps)
        }
        symbols = {node.join.symbol for _, node in self.network.nodes()}
        self._every = (_EVERY_SYMBOL,) if _EVERY_SYMBOL in symbols else ()
        self._symbols = {
            each.removeprefix(_STEP): (each, *self._every)
            for each in symbols
            if each.startswith(_STEP)
        }
        self._engine = ENGINES[matcher]
        self._kept = lru_cache(KEPT_LAYOUTS)(self._fire)

    def number_of(self, path: Path) -> int:
        """The number under which `find` files the ways of one of the paths."""
        return self._numbers[_steps(path)]

    def find(self, record: Record) -> dict[int, list[Way]]:
        """The ways of each path that has any, branch by branch."""
        roots, parts = branches(record, None if self._every else self._symbols)
        found: dict[int, list[Way]] = {}
        for facts, layout in parts:
            fire = self._kept if len(facts) <= MAX_KEPT_FACTS else self._fire
            for number, pick in fire(roots, tuple(layout)):
                if number in found:
                    found[number].append(pick(facts))
                else:
                    found[number] = [pick(facts)]
        for number in self._indexed.keys() & found.keys() if self._indexed else ():
            path = self._indexed[number]
            found[number] = [way for way in found[number] if _meets_indices(path, way)]
        return found

    def forget(self) -> None:
        """Drop the firings that are kept. No result changes."""
        self._kept.cache_clear()

    def _fire(self, roots: tuple[int, ...], layout: tuple[BareFact, ...]) -> _Fired:
        items = [Element(symbol=_ROOT_SYMBOL, target=root) for root in roots]
        items += [
            Element(symbol=symbol, subject=subject, target=target, fact=number)
            for number, (subject, name, target) in enumerate(layout)
            for symbol in self._symbols.get(name, self._every)
        ]
        engine = self._engine(self.network)
        engine.declare(*items)
        if paths := engine.exhausted:
            message = f"this path can be walked in more than {engine.budget:,} ways in one record"
            raise fault("too-large", message, paths[0].at, "shorten it, or begin it with `*`")
        engine.run()
        return [(number, getter(places)) for number, _, _, places in engine.fired]


def in_input_order(ways: Sequence[Way]) -> Sequence[Way]:
    """The ways by the places of their facts, from the first step on."""
    return sorted(ways, key=lambda way: [fact.index for fact in way]) if len(ways) > 1 else ways


def _steps(path: Path) -> Hashable:
    return tuple([(key(step.name), step.index) for step in path.steps])


def _meets_indices(path: Path, way: Way) -> bool:
    for step, fact in zip(reversed(path.steps), reversed(way), strict=False):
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
