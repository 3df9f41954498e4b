"""A schema's automaton and the Rete network as graphs, in Mermaid or in Graphviz's language."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from igendsl.computing.computer import CompiledLet
from igendsl.language import syntax as s
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.formatter import format_node
from igendsl.language.formatter.formulas import guard
from igendsl.language.formatter.steps import loop_head
from igendsl.language.graphs import closure
from igendsl.language.program import Program
from igendsl.language.syntax import key
from igendsl.language.tokens import escape_invisible
from igendsl.planning.automaton import automaton
from igendsl.planning.planner import DEFAULT_SCHEMA, start_schema

if TYPE_CHECKING:
    from igendsl.domain import Domain
    from igendsl.engine.network import JoinNode
    from igendsl.realizing.guards import Guard

VertexShape = Literal["entry", "state", "final", "pattern", "join", "rule"]
_MERMAID = {
    "entry": '(["{}"])',
    "state": '(("{}"))',
    "final": '((("{}")))',
    "pattern": '(["{}"])',
    "join": '{{{{"{}"}}}}',
    "rule": '["{}"]',
}
_GRAPHVIZ = {
    "entry": "plaintext",
    "state": "circle",
    "final": "doublecircle",
    "pattern": "ellipse",
    "join": "hexagon",
    "rule": "box",
}
_SYMBOLS = {
    "/": "a root",
    "/*": "any fact",
    "@": "an entity with a name",
    "?": "an entity",
    "!": "the input",
    "=table": "the table is read",
    "=record": "a record is read",
}


class Vertex(NamedTuple):
    id: str
    shape: VertexShape
    lines: tuple[str, ...]


class Arrow(NamedTuple):
    source: str
    target: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class Diagram:
    vertices: tuple[Vertex, ...]
    arrows: tuple[Arrow, ...]

    def mermaid(self) -> str:
        """A flowchart. Every sign in a label is an entity code, so that none is markup."""

        def label(*lines: str) -> str:
            coded = (
                re.sub(r"[^\w .,]|_", lambda m: f"#{ord(m[0])};", escape_invisible(x))
                for x in lines
            )
            return "<br>".join(coded)

        lines = [f"  {v.id}{_MERMAID[v.shape].format(label(*v.lines))}" for v in self.vertices]
        for source, target, text in self.arrows:
            on = f'|"{label(text)}"|' if text else ""
            lines.append(f"  {source} -->{on} {target}")
        return "\n".join(["flowchart LR", *lines, ""])

    def graphviz(self) -> str:
        def label(*lines: str) -> str:
            plain = (escape_invisible(line).replace("&", "&amp;") for line in lines)
            return '"' + r"\n".join(re.sub(r'["\\]', r"\\\g<0>", line) for line in plain) + '"'

        lines = [
            f"  {v.id} [shape={_GRAPHVIZ[v.shape]}, label={label(*v.lines)}];"
            for v in self.vertices
        ]
        lines += [f"  {a.source} -> {a.target} [label={label(a.label)}];" for a in self.arrows]
        return "\n".join(["digraph {", "  rankdir=LR;", *lines, "}", ""])


def schema_diagram(program: Program, name: str | None = None) -> Diagram:
    """The automaton of a schema, by default the one that texts start from."""
    schema = start_schema(program.statements, name or program.settings().schema)
    machine = automaton(schema or DEFAULT_SCHEMA)
    clauses = dict(_clauses(schema or DEFAULT_SCHEMA))
    states = (
        Vertex(f"s{state}", "final" if state in machine.accepting else "state", (str(state),))
        for state in machine.states
    )
    arrows = (
        Arrow(f"s{t.source}", f"s{t.target}", t.label + clauses.get(id(t.step), ""))
        for t in machine.transitions
    )
    entry = Vertex("entry", "entry", (machine.name,))
    return Diagram((entry, *states), (Arrow(entry.id, f"s{machine.start}"), *arrows))


def _clauses(node: s.Node, above: str = "") -> Iterator[tuple[int, str]]:
    """By the id of each step, the `if` and `for` clauses above it, the nearest first."""
    match node:
        case s.Guarded(body, condition):
            yield from _clauses(body, guard(condition) + above)
        case s.Loop():
            yield from _clauses(node.body, f" {loop_head(node)}{above}")
        case s.Call() | s.SayCategory() | s.Boundary():
            yield id(node), above
        case _:
            for child in s.children(node):
                yield from _clauses(child, above)


def network_diagram(domain: Domain, only: Collection[str] = ()) -> Diagram:
    """The network of all lets, selection rules and productions, or of those that name `only`.

    A pattern is an alpha memory, and rules that begin alike share their joins.
    """
    parents = {node: parent for parent, node in domain.engine().network.nodes()}
    payloads = {node: [terminal[2] for terminal in node.terminals] for node in parents}
    everything = [payload for each in payloads.values() for payload in each]
    lines = {node: _statements(domain, each) for node, each in payloads.items()}
    rules = {node: _wanted(each, only) for node, each in lines.items()}
    names = {name for each in lines.values() for line in each for name in _names(line)}
    for name in only:
        if key(name.removeprefix("$")) not in map(key, names):
            message = f"no rule has the tag, attribute or category `{name}`"
            raise fault("unknown-name", message, None, did_you_mean(name, names))
    shown = set(closure(filter(rules.get, parents), lambda node: filter(None, [parents[node]])))
    labels = _labels(domain, everything, names)
    vertices: dict[object, Vertex] = {}
    arrows = []

    def vertex(identity: object, shape: VertexShape, *lines: str) -> str:
        return vertices.setdefault(identity, Vertex(f"n{len(vertices)}", shape, lines)).id

    ids: dict[JoinNode, str] = {}
    for node in filter(shown.__contains__, parents):
        join, parent = node.join, parents[node]
        ids[node] = pattern = vertex(join.symbol, "pattern", labels.get(join.symbol, join.symbol))
        if parent or join.tests:
            fields = ", ".join(field for field, _ in join.equal)
            label = [f"join on {fields}" if fields else "join"] if parent else []
            ids[node] = vertex(node, "join", *label, *["test"] * bool(join.tests))
            arrows += [Arrow(ids[parent], ids[node])] if parent else []
            arrows.append(Arrow(pattern, ids[node]))
        for rule in rules[node]:
            end = vertex(id(rule), "rule", format_node(rule), str(rule.at or ""))
            arrows.append(Arrow(ids[node], end))
    return Diagram(tuple(vertices.values()), tuple(arrows))


def _statements(domain: Domain, payloads: list[Any]) -> list[s.Line]:
    """The rules behind what the stages have put at the end of a chain of joins."""
    found: list[s.Line] = []
    for each in payloads:
        if isinstance(each, s.Path):
            found += domain.selector.rules_at(each)
        elif isinstance(each, CompiledLet):
            found.append(each.let)
        else:
            found += (rule.production for rule in domain.realizer.grammar.rules_at(each))
    return list(dict.fromkeys(found))


def _names(line: s.Line) -> list[str]:
    names = [node.name for node in s.walk(line) if isinstance(node, s.Slot | s.Step | s.Category)]
    if isinstance(line, s.SelectionRule):
        names.append(".".join(step.name for step in line.path.steps))
    return names


def _wanted(lines: list[s.Line], only: Collection[str]) -> list[s.Line]:
    keys = {key(name.removeprefix("$")) for name in only}
    return [line for line in lines if not keys or not keys.isdisjoint(map(key, _names(line)))]


def _labels(domain: Domain, payloads: list[Any], names: Collection[str]) -> dict[str, str]:
    """The engine's symbols in the words of the rules."""
    labels = dict(_SYMBOLS)
    for name in sorted(names):
        labels.setdefault(f"${key(name)}", f"${name}")
        labels.setdefault(f"/.{key(name)}", f"a fact {name}")
    for payload in payloads:
        if isinstance(payload, CompiledLet):
            labels[payload.symbol] = f"{payload.path} is computed"
        elif not isinstance(payload, s.Path):
            for rule in domain.realizer.grammar.rules_at(payload):
                labels |= {each.symbol: _guard_label(each.guard, labels) for each in rule.checks}
    return labels


def _guard_label(test: Guard, labels: dict[str, str]) -> str:
    subjects = [labels.get(f"${tag}", f"${tag}") for tag, _ in test.tags]
    subjects += (f"an entity {each}" for each in test.variables)
    return f"{', '.join(subjects) or _SYMBOLS['!']} if {format_node(test.condition)}"
