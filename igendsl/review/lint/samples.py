"""Paths and tags that match nothing in some sample records."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Record
from igendsl.knowledge.paths import FrameOrFact, walker
from igendsl.knowledge.readers import Row
from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.checks.wording import ATTRIBUTE, parts_of
from igendsl.language.compiler import ParsedDomain
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.formatter import format_node
from igendsl.language.functions import ROOT, THIS, VALUE
from igendsl.language.syntax import ANY, key
from igendsl.language.variables import variables_of
from igendsl.review.lint.nesting import NestedOmits
from igendsl.review.lint.warning import warning


class Probe(NamedTuple):
    """Steps that should lead somewhere: from a root, or else from any frame or value."""

    steps: tuple[s.Step, ...]
    from_root: bool = False


def sample_warnings(
    analysis: ParsedDomain,
    samples: Iterable[Row],
    root: str | None,
    folder: Path | None,
    nested: NestedOmits,
) -> Iterator[Diagnostic]:
    from igendsl.batch import records_of
    from igendsl.domain import Domain
    from igendsl.planning.attributes import attribute_tags

    declared, domain = analysis.declared, Domain(analysis.program(""), folder=folder)
    probes: dict[Probe, s.Node] = {}
    for statement in declared.statements:
        for probe, node in _probes(statement):
            if probe.steps:
                probes.setdefault(probe, node)
    attributes: dict[str, str] = {}
    held: dict[str, str] = {}
    given: dict[str, str] = {}
    valueless = {key(each.target.steps[-1].name) for each in declared.own(s.Let)}
    for data, at in records_of(domain, samples, root):
        selection = domain.select(domain.read(data, root, at))
        record, pool = selection.record, selection.pool
        present = {fact.key: fact.attribute for fact in record.facts}
        attributes |= present
        valueless.difference_update(fact.key for fact in record.facts if fact.computed)
        held.update((key(fact.data_path), fact.data_path) for fact in record.facts)
        if declared.spoken:  # `say` finds a fact by any tail of its path.
            given.update((key(tail), tail) for fact in pool.record.facts for tail in _tails(fact))
            held.update((key(tail), tail) for fact in record.facts for tail in _tails(fact))
        given.update((key(t.name), t.name) for t in attribute_tags(pool))
        yield from nested.in_facts(pool.owed())
        for probe in [p for p in probes if all(key(step.name) in present for step in p.steps)]:
            if _matches(probe, record):
                del probes[probe]
    # A rule may well be for a case that these records do not have, so a `let` need give no value.
    for probe, node in probes.items():
        if valueless.isdisjoint(key(step.name) for step in probe.steps):
            yield _unmatched(probe, node, attributes)
    yield from _unmatched_tags(declared, held, given, valueless)


def _tails(fact: Fact) -> Iterator[str]:
    steps = fact.data_path.split(".")
    return (".".join(steps[start:]) for start in range(len(steps)))


def _probes(statement: s.Statement) -> Iterator[tuple[Probe, s.Node]]:
    if isinstance(statement, s.Split):
        yield Probe((s.Step(statement.attribute.rpartition(".")[2]),)), statement
    variables = _variables(statement)
    for node in s.walk(statement) if variables else ():
        if isinstance(node, s.Path) and not (
            isinstance(statement, s.Let) and node is statement.target
        ):
            first = node.steps[0]
            steps = tuple(replace(each, index=None) if each.index else each for each in node.steps)
            if isinstance(statement, s.SelectionRule) and node is statement.path:
                yield Probe(steps[first.name == ANY :], first.name != ANY), node
            else:
                is_variable = first.name in variables and not first.backward
                yield Probe(steps[is_variable:]), node


def _variables(statement: s.Statement) -> list[str]:
    """The names that a path of the statement may start with, other than an attribute's."""
    match statement:
        case s.SelectionRule() | s.Format() | s.TypeDeclaration() | s.Let():
            return [VALUE, ROOT, THIS]
        case s.Naming() | s.Pronouns() | s.Features() | s.Predicate() | s.Schema() | s.Production():
            return [VALUE, ROOT, THIS, ATTRIBUTE, *variables_of(statement)]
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
    declared: Declarations, held: dict[str, str], given: dict[str, str], valueless: set[str]
) -> Iterator[Diagnostic]:
    """`held` has the path of every fact, and `given` the attribute tags that selection leaves."""
    outputs = {tag: name for tag, (name, _) in declared.outputs.items()}
    said = {id(tag) for each in declared.own(s.Production) for tag in parts_of(each).tags}
    passed = {ANY, *given, *outputs}
    for node in (node for each in declared.statements for node in s.walk(each)):
        if isinstance(node, s.Slot) and (tag := key(node.name)) not in passed:
            if not valueless.isdisjoint(map(key, node.name.split("."))):
                continue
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
