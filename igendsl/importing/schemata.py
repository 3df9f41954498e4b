"""OpenSchema's operators and calls as the expressions of our schemata."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal

from igendsl.importing.names import plain, warning
from igendsl.importing.reading import (
    Block,
    SourcePredicate,
    SourceSchema,
    SourceVariable,
    call,
    malformed,
)
from igendsl.language import syntax
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.syntax import Boundary, Expression, Name

_REPEATS: Mapping[str, Literal["?", "*", "+"]] = {"optional": "?", "star": "*", "plus": "+"}
_SENTENCE = Boundary("sentence")
_BOUNDARIES = {"paragraph-boundary": Boundary("paragraph"), "aggregation-boundary": _SENTENCE}
_OPERATORS = ("sequence", "choice", *_REPEATS)


class Calls:
    """Every call of the schemata, with its slips mended and reported."""

    def __init__(
        self,
        predicates: Sequence[SourcePredicate],
        schemata: Sequence[SourceSchema],
        warnings: list[Diagnostic],
    ) -> None:
        self._predicates = {each.name: each for each in predicates}
        self._callable: dict[str, SourcePredicate | SourceSchema] = {s.name: s for s in schemata}
        self._callable |= self._predicates
        self._warnings = warnings
        self._calls: dict[int, tuple[str, dict[str, str]]] = {}
        self._given: dict[str, list[set[str]]] = {}
        self._types = {s.name: {v.name: v.type for v in s.variables.values()} for s in schemata}
        self._retyped: set[tuple[str, str]] = set()
        for schema in schemata:
            for block in _calls(schema.body):
                self._read(block, schema)

    def passed(self, name: str) -> set[str]:
        """The variables of a predicate that some call binds."""
        return {each for called, bound in self._calls.values() if called == name for each in bound}

    def required(self, name: str) -> set[str]:
        """The variables of a predicate that every call binds to a parameter of its schema."""
        return set.intersection(*self._given.get(name, [set()]))

    def retyped(self, name: str) -> set[str]:
        """The variables of a predicate that some call binds to a variable of another type."""
        return {variable for called, variable in self._retyped if called == name}

    def schema(self, source: SourceSchema, kept: Collection[str]) -> syntax.Schema:
        """The schema, without its calls to predicates that are not `kept`."""
        parameters = tuple(
            syntax.Parameter(plain(each.name), Name(each.type) if each.type else None)
            for each in source.variables.values()
        )
        lines = [_series(self._steps(block, kept)) for block in source.body]
        body = tuple(syntax.Steps(line) for line in lines if line is not None)
        return syntax.Schema(self._schema_name(source.name), parameters, body)

    def _schema_name(self, name: str) -> str:
        return plain(f"{name}-schema" if name in self._predicates else name)

    def _read(self, block: Block, schema: SourceSchema) -> None:
        name, arguments = call(block)
        if name not in self._callable:
            hint = did_you_mean(name, [*self._callable, *_OPERATORS, *_BOUNDARIES])
            message = f"there is no predicate `{name}`, so this step is left out"
            self._warnings.append(warning("unknown-predicate", message, block.at, hint))
            return
        bound = self._bindings(block, name, arguments, self._callable[name].variables)
        self._calls[block.at.line] = name, bound
        given = {own for own, outer in bound.items() if outer in schema.variables}
        self._given.setdefault(name, []).append(given)
        for own, outer in bound.items():
            wanted, types = self._callable[name].variables[own].type, self._types[schema.name]
            types[outer] = types.get(outer) or wanted
            if wanted != types[outer]:
                self._retyped.add((name, own))

    def _bindings(
        self, block: Block, name: str, arguments: list[str], variables: dict[str, SourceVariable]
    ) -> dict[str, str]:
        pairs = [[side.strip() for side in each.split("|")] for each in arguments]
        if not all(
            len(pair) == 2 and all(s.replace("-", "_").isidentifier() for s in pair)
            for pair in pairs
        ):
            raise malformed(block, "arguments such as `person|self`")
        bound = {own: outer for own, outer in pairs if own in variables}
        for own, outer in pairs:
            if own not in variables:
                unbound = [v.name for v in variables.values() if v.required and v.name not in bound]
                hint = f"it is read as `{unbound[0]}`" if unbound else "the argument is ignored"
                message = f"predicate `{name}` declares no variable `{own}`"
                self._warnings.append(warning("unknown-variable", message, block.at, hint))
                bound |= dict.fromkeys(unbound[:1], outer)
        return {own: bound[own] for own in variables if own in bound}

    def _steps(self, block: Block, kept: Collection[str]) -> list[Expression]:
        if block.text not in _OPERATORS:
            under = [step for child in block.children for step in self._steps(child, kept)]
            return [*self._step(block, kept), *under]
        parts = [steps for child in block.children if (steps := self._steps(child, kept))]
        if block.text == "choice" and len(parts) > 1:
            return [syntax.Choice(tuple(filter(None, map(_series, parts))))]
        steps = [step for part in parts for step in part]
        body = _series(steps)
        return (
            [syntax.Repeat(body, _REPEATS[block.text])]
            if body and block.text in _REPEATS
            else steps
        )

    def _step(self, block: Block, kept: Collection[str]) -> list[Expression]:
        if block.text in _BOUNDARIES:
            return [_BOUNDARIES[block.text]]
        if block.at.line not in self._calls:
            return []
        name, bound = self._calls[block.at.line]
        arguments = tuple(
            syntax.Argument(Name(plain(outer)), Name(plain(own))) for own, outer in bound.items()
        )
        if name not in self._predicates:
            return [syntax.Call(self._schema_name(name), arguments)]
        # A template is a whole sentence, and its values must not mix with the next one's.
        return [syntax.Call(plain(name), arguments), _SENTENCE] if name in kept else []


def _calls(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.text not in (*_OPERATORS, *_BOUNDARIES):
            yield block
        yield from _calls(block.children)


def _series(steps: list[Expression]) -> Expression | None:
    return syntax.Series(tuple(steps)) if len(steps) > 1 else next(iter(steps), None)
