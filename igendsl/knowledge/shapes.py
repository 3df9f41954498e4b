"""The shape of a record: all that selection, planning and the chart can tell about it.

Those stages see a record's structure, which of its values are equal, and the outcome of the tests
that the rules make on values. Two records alike in these get the same sentences, values aside.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from igendsl.knowledge.conditions import KINDS, VALUE, Conditions, Test
from igendsl.knowledge.frames import Fact, Frame, Record
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.diagnostics import IgenError
from igendsl.language.program import slots
from igendsl.language.syntax import ANY, Constant, Count, Path, Slot, Statement, key, walk

CACHED_VALUES = 4096
_VALUE = Path.of(VALUE)
_NAME_OF_TAG = Path.of("attribute")
_AFTER_PLANNING = (syntax.Format, syntax.Case)


class Shapes:
    """`marked` are the values, folded, that the ranker tells apart.

    `is_exact` is false if a rule orders one value against another, which no shape can hold.
    """

    def __init__(
        self, statements: Iterable[Statement], conditions: Conditions, marked: Collection[str]
    ) -> None:
        nodes = [node for statement in statements for node in _nodes(statement)]
        outputs: dict[str, set[str]] = defaultdict(set)
        for node in nodes:
            if isinstance(node, syntax.Output):
                outputs[key(node.name)].add(_attribute(node.path))
        tests: dict[str, dict[syntax.Condition, None]] = defaultdict(dict)
        for operand, condition in _value_tests(nodes):
            last = key(operand.name.rpartition(".")[2]) if isinstance(operand, Slot) else ""
            for name in (
                (_attribute(operand),) if isinstance(operand, Path) else (last, *outputs[last])
            ):
                tests[name][condition] = None
        compiled = {c: conditions.test(c, {VALUE}) for each in tests.values() for c in each}
        general = tests.pop(ANY, {})
        # A path may end at an entity, whose text is then its label or its id.
        tests[ANY] = {condition: None for each in tests.values() for condition in each}
        self._general = _Tests(general, compiled, conditions)
        self._tests = {
            name: _Tests(general | each, compiled, conditions) for name, each in tests.items()
        }
        self._marked = marked
        self._class = lru_cache(CACHED_VALUES)(self._classify)
        self.is_exact = not any(map(_orders_two_values, nodes))

    def of(self, record: Record) -> Hashable:
        classify = self._class
        first: dict[str, int] = {}
        shape: list[Hashable] = [len(record.roots), record.roots[0].index if record.roots else -1]
        for fact in record.facts:
            outcomes, folded = classify(fact.key, fact.text)
            shape += fact.attribute, outcomes
            if len(record.frames) > 1 or fact.target is not None:
                shape += fact.subject.index, fact.target and fact.target.index
            if (alike := first.setdefault(folded, fact.index)) != fact.index:
                same = (f.index for f in record.facts[alike : fact.index] if f.text == fact.text)
                shape.append((alike, next(same, None)))
        for frame in record.frames:
            text = frame.label or frame.id
            shape += frame.types, frame.label is None, text and classify(ANY, text)[0]
        return tuple(shape)

    def _classify(self, attribute: str, text: str) -> tuple[bytes, str]:
        folded = fold(text)
        outcomes = self._tests.get(attribute, self._general).outcomes(attribute, text, folded)
        return outcomes + folded.encode(errors="replace") * (folded in self._marked), folded


class _Tests:
    """The tests on one attribute's values.

    Most ask only for a value's kind, or whether it is a listed text. Those are run once for all
    the values that agree in both, which spares running them on every new name.
    """

    def __init__(
        self,
        tested: Collection[syntax.Condition],
        compiled: Mapping[syntax.Condition, Test],
        conditions: Conditions,
    ) -> None:
        listed = {condition: _listed(condition) for condition in tested}
        self._coarse = [compiled[c] for c, texts in listed.items() if texts is not None]
        self._fine = [compiled[c] for c, texts in listed.items() if texts is None]
        self._listed = {text for texts in listed.values() for text in texts or ()}
        self._kind = conditions.kind
        self._known: dict[tuple[str, str | None], bytes] = {}

    def outcomes(self, attribute: str, text: str, folded: str) -> bytes:
        alike = self._kind(text), folded if folded in self._listed else None
        if alike not in self._known:
            self._known[alike] = _outcomes(self._coarse, attribute, text)
        return self._known[alike] + (_outcomes(self._fine, attribute, text) if self._fine else b"")


def _listed(condition: syntax.Condition) -> list[str] | None:
    """The folded texts that a test looks for; None if more than they and the kind decide it."""
    constants: Sequence[syntax.Operand]
    match condition:
        case syntax.IsA(_, name) if name.text in KINDS:
            return []
        case syntax.Member(_, members):
            constants = members
        case syntax.Compare(left, "=" | "!=", right):
            constants = [each for each in (left, right) if each != _VALUE]
        case _:
            return None
    texts = [fold(c.text) for c in constants if isinstance(c, Constant) and c.kind == "text"]
    return texts if len(texts) == len(constants) else None


def _outcomes(tests: Iterable[Test], attribute: str, text: str) -> bytes:
    bound = {VALUE: (Fact(0, Frame(0), attribute, attribute, text),)}
    return bytes([_outcome(test, bound) for test in tests])


def _nodes(statement: Statement) -> Iterator[syntax.Node]:
    """A statement's nodes, but for tests that no value can change before finishing."""
    for node in () if isinstance(statement, _AFTER_PLANNING) else walk(statement):
        is_on_name = isinstance(node, syntax.Like) and node.operand == _NAME_OF_TAG
        if not (
            is_on_name and isinstance(statement, syntax.Production) and _is_fallback(statement)
        ):
            yield node


def _is_fallback(production: syntax.Production) -> bool:
    return any(slot.name == ANY for slot in slots(production))


def _outcome(test: Test, bound: dict[str, tuple[Fact]]) -> int:
    try:
        return test(bound)
    except IgenError:  # an ambiguous value; the stage that meets it will say so
        return 2


def _attribute(path: Path) -> str:
    """The key of the attribute whose values a path reaches, or ANY if a variable decides."""
    last = path.steps[-1]
    return ANY if len(path.steps) == 1 or last.backward else key(last.name)


def _value_tests(nodes: Iterable[syntax.Node]) -> Iterator[tuple[Path | Slot, syntax.Condition]]:
    """Each test of a value against constants: what it tests, and the same test on `value`."""
    for node in nodes:
        match node:
            case syntax.Compare(Path() | Slot() as operand, _, Constant()):
                yield operand, replace(node, left=_VALUE)
            case syntax.Compare(Constant(), _, Path() | Slot() as operand):
                yield operand, replace(node, right=_VALUE)
            case syntax.IsA(_, kind) if kind.text not in KINDS:
                pass
            case syntax.Member(operand) | syntax.Like(operand) | syntax.IsA(operand):
                if isinstance(operand, Path | Slot):
                    yield operand, replace(node, operand=_VALUE)
            case syntax.Parameter(_, syntax.Name(text) as kind) if text in KINDS:
                yield _VALUE, syntax.IsA(_VALUE, kind)


def _orders_two_values(node: syntax.Node) -> bool:
    if not isinstance(node, syntax.Compare):
        return False
    kinds = {type(node.left), type(node.right)}
    is_equality = node.operator in ("=", "!=") and Count not in kinds
    return Constant not in kinds and kinds != {Count} and not is_equality
