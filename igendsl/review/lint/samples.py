"""Paths and tags that match nothing in some sample records."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from igendsl.knowledge.conditions import VALUE
from igendsl.knowledge.frames import Record
from igendsl.knowledge.paths import FrameOrFact, walker
from igendsl.knowledge.readers import Row
from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.checks.wording import ATTRIBUTE, parts_of
from igendsl.language.compiler import ParsedDomain
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.formatter import format_node
from igendsl.language.syntax import ANY, key
from igendsl.review.lint.nesting import NestedOmits
from igendsl.review.lint.warning import warning

_ROOT = "root"


class Probe(NamedTuple):
    """Steps that should lead somewhere: from a root, or else from any frame or value."""

    steps: tuple[s.Step, ...]
    from_root: bool = False


def sample_warnings(
    analysis: ParsedDomain, samples: Iterable[Row], root: str | None, nested: NestedOmits
) -> Iterator[Diagnostic]:
    from igendsl.domain import Domain
    from igendsl.planning.attributes import attribute_tags

    declared, domain = analysis.declared, Domain(analysis.program(""))
    probes: dict[Probe, s.Node] = {}
    for statement in declared.statements:
        for probe, node in _probes(statement):
            if probe.steps:
                probes.setdefault(probe, node)
    attributes: dict[str, str] = {}
    held: dict[str, str] = {}
    given: dict[str, str] = {}
    for data, at in samples:
        record = domain.read(data, root, at)
        present = {fact.key: fact.attribute for fact in record.facts}
        attributes |= present
        held.update((key(fact.data_path), fact.data_path) for fact in record.facts)
        pool = domain.select(record).pool
        given.update((key(t.name), t.name) for t in attribute_tags(pool))
        yield from nested.in_facts(pool.owed())
        for probe in [p for p in probes if all(key(step.name) in present for step in p.steps)]:
            if _matches(probe, record):
                del probes[probe]
    for probe, node in probes.items():
        yield _unmatched(probe, node, attributes)
    yield from _unmatched_tags(declared, held, given)


def _probes(statement: s.Statement) -> Iterator[tuple[Probe, s.Node]]:
    if isinstance(statement, s.Split):
        yield Probe((s.Step(statement.attribute.rpartition(".")[2]),)), statement
    variables = _variables(statement)
    for node in s.walk(statement) if variables else ():
        if isinstance(node, s.Path):
            first = node.steps[0]
            if isinstance(statement, s.SelectionRule) and node is statement.path:
                yield Probe(node.steps[first.name == ANY :], first.name != ANY), node
            else:
                is_variable = first.name in variables and not first.backward
                yield Probe(node.steps[is_variable:]), node


def _variables(statement: s.Statement) -> list[str]:
    """The names that a path of the statement may start with, other than an attribute's."""
    match statement:
        case s.SelectionRule() | s.Format():
            return [VALUE, _ROOT]
        case s.Naming(variable) | s.Pronouns(variable):
            return [VALUE, variable]
        case s.Predicate(_, parameters):
            return [VALUE, *(each.name for each in parameters)]
        case s.Production() if statement.condition:
            return [VALUE, ATTRIBUTE, *(n.text for n in s.walk(statement) if isinstance(n, s.Name))]
    return []


def _matches(probe: Probe, record: Record) -> bool:
    starts: Sequence[FrameOrFact] = (
        record.roots if probe.from_root else [*record.frames, *record.facts]
    )
    return any(map(walker(probe.steps), starts))


def _unmatched(probe: Probe, node: s.Node, attributes: dict[str, str]) -> Diagnostic:
    path = format_node(node if isinstance(node, s.Path) else s.Path(probe.steps))
    hint = "the records have each of these attributes, but not along this path"
    if probe.from_root:
        hint += f"; `*.{format_node(probe.steps[-1])}` finds the last at any depth"
    if missing := next((step for step in probe.steps if key(step.name) not in attributes), None):
        remedy = f"none of them has an attribute `{missing.name}`"
        if node == s.Path.of(missing.name) and not probe.from_root:
            remedy += f'; write "{missing.name}" if it is text'
        hint = did_you_mean(missing.name, attributes.values(), remedy)
    return warning("matches-nothing", f"`{path}` matches nothing in the records", node, hint)


def _unmatched_tags(
    declared: Declarations, held: dict[str, str], given: dict[str, str]
) -> Iterator[Diagnostic]:
    """`held` has the path of every fact, and `given` the attribute tags that selection leaves."""
    outputs = {tag: name for tag, (name, _) in declared.outputs.items()}
    said = {id(tag) for each in declared.own(s.Production) for tag in parts_of(each).tags}
    passed = {ANY, *given, *outputs}
    for node in (node for each in declared.statements for node in s.walk(each)):
        if isinstance(node, s.Slot) and (tag := key(node.name)) not in passed:
            if tag not in held:
                known = (given | outputs or held).values()
                hint = did_you_mean(node.name, known, "no predicate outputs it either", "$")
            elif id(node) in said:
                entity = node.name.rpartition(".")[0]
                hint = "no rule selects it, or it is part of a name, which is said by "
                hint += f"`${entity}`" if entity else "a mention like `@p`"
            else:
                continue
            passed.add(tag)
            yield warning("matches-nothing", f"no record gives the tag `${node.name}`", node, hint)
