"""Errors in predicates, schemata, outputs and `order` statements."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from igendsl.language import syntax as s
from igendsl.language.checks.conditions import condition_errors, start_errors
from igendsl.language.checks.declarations import (
    Declarations,
    duplicate,
    outputs_of,
    repeats,
    undefined,
    unknown_variable,
)
from igendsl.language.checks.records import limit_errors
from igendsl.language.checks.wording import category_error
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.graphs import reachable
from igendsl.language.suggestions import counted, listed
from igendsl.language.syntax import ANYTHING, key

Scope = Mapping[str, str | None]
"""The variables that may have a value at some step, each with its type if that is known."""

_ANYTHING_TAKES = (s.Parameter("subject"),)


def planning_errors(declared: Declarations) -> Iterator[Diagnostic]:
    for routine in declared.definitions:
        for parameter in routine.parameters:
            yield from declared.type_errors(parameter.type)
        for again, first in repeats((each.name, each) for each in routine.parameters):
            yield duplicate(f"`{again.name}` is a parameter", again, first, "rename one")
    for predicate in declared.own(s.Predicate):
        yield from _predicate_errors(predicate, declared)
    called = {call.name for calls in declared.calls.values() for call in calls}
    for schema in declared.own(s.Schema):
        given = schema.parameters if schema.name in called else schema.parameters[:1]
        flow = _Flow(schema, declared)
        flow.after(_body(schema), {each.name: _type(each) for each in given})
        yield from flow.errors
    yield from _recursion_errors(declared)
    yield from _output_errors(declared)
    for each in declared.own(s.Precedence):
        yield from _order_errors((each.first, *each.later), declared)
    for ordering in declared.own(s.Ordering):
        yield from _order_errors(ordering.sequence, declared)


def _output_errors(declared: Declarations) -> Iterator[Diagnostic]:
    outputs = declared.own(s.NamedOutput)
    for again, first in repeats((each.name, each) for each in outputs):
        yield duplicate(f"the output `{again.name}` is defined", again, first, "rename one")
    for each in outputs:
        yield from declared.schema_errors(each.schema.text, each.schema)
        if each.limit == 0:
            hint = "use a number from 1 up, or leave out `within`"
            yield Diagnostic("bad-limit", f"no text fits in 0 {each.unit}", each.at, hint)


def _predicate_errors(predicate: s.Predicate, declared: Declarations) -> Iterator[Diagnostic]:
    variables = [each.name for each in predicate.parameters]
    outputs = list(outputs_of(predicate.body))
    paths = [output.path for _, output in outputs]
    for line in predicate.body:
        if isinstance(line, s.Where):
            yield from condition_errors(line.condition, declared, variables)
        elif isinstance(line, s.Say):
            paths += line.paths
        elif isinstance(line, s.Focus):
            for use in line.variables:
                if use.text not in variables:
                    yield unknown_variable(use.text, use, variables, "name a parameter")
    for path in paths:
        yield from start_errors(path, variables, may_be_text=False)
    for again, first in repeats((key(name), output) for name, output in outputs):
        yield duplicate(f"this predicate outputs `{again.name}`", again, first, "rename one")


def _type(parameter: s.Parameter) -> str | None:
    return parameter.type.text if parameter.type else None


def _body(schema: s.Schema) -> s.Series:
    return s.Series(tuple(line.expression for line in schema.body if isinstance(line, s.Steps)))


@dataclass(slots=True)
class _Flow:
    """Follows a schema from step to step, with what its variables may hold."""

    schema: s.Schema
    declared: Declarations
    errors: list[Diagnostic] = field(default_factory=list)

    def after(self, step: s.Expression, scope: Scope) -> Scope:
        match step:
            case s.Call():
                return self._call(step, scope)
            case s.Series(parts):
                for part in parts:
                    scope = self.after(part, scope)
            case s.Choice(branches):
                merged: dict[str, str | None] = {}
                for branch in branches:
                    for name, kind in self.after(branch, scope).items():
                        merged[name] = kind if merged.get(name, kind) == kind else None
                return merged
            case s.Repeat(body, operator):
                inside = self.after(body, scope)
                return inside if operator == "?" else scope
            case s.Guarded(body, condition):
                self.errors += condition_errors(condition, self.declared, list(scope))
                return self.after(body, scope)
            case s.Loop():
                self._loop(step, scope)
            case s.SayCategory(category):
                self._say(category, scope)
        return scope

    def _loop(self, loop: s.Loop, scope: Scope) -> None:
        self.errors += start_errors(loop.path, list(scope), may_be_text=False)
        self.errors += limit_errors(loop)
        for formula in (loop.where, *(each.value for each in loop.by)):
            self.errors += condition_errors(formula, self.declared)
        if (name := loop.variable.text) in scope:
            message, hint = f"`{name}` already has a value here", "give the loop another variable"
            self.errors.append(Diagnostic("duplicate", message, loop.variable.at, hint))
        self.after(loop.body, {**scope, name: None})

    def _say(self, category: s.Category, scope: Scope) -> None:
        if error := category_error(category, self.declared):
            if error.undefined in self.declared.routines:
                hint = f"`say` takes a category; leave it out to call `{category.name}`"
                error = replace(error, hint=hint)
            self.errors.append(error)
        for use in category.arguments:
            if use.text not in scope:
                remedy = "bind it in an earlier step, or with `for`"
                self.errors.append(unknown_variable(use.text, use, list(scope), remedy))

    def _call(self, call: s.Call, scope: Scope) -> Scope:
        routine = self.declared.routines.get(call.name)
        unchecked = {each.variable.text: None for each in call.arguments} | dict(scope)
        if routine is None and call.name != ANYTHING:
            self.errors.append(self._unknown(call, scope))
            return unchecked
        parameters = routine.parameters if routine else _ANYTHING_TAKES
        if call.again and isinstance(routine, s.Schema):
            hint = "write it after the predicates in that schema; a `say` step never needs it"
            message = f"`again` is for a predicate, and `{call.name}` is a schema"
            self.errors.append(Diagnostic("bad-again", message, call.at, hint))
        passed = self._passed(call, parameters)
        if passed is None:
            return unchecked
        own = {each.name: each.type.text for each in self.schema.parameters if each.type}
        known = dict(scope)
        for parameter in parameters:
            use, wanted = passed.get(parameter.name), _type(parameter)
            if parameter.mode == "required" and (use is None or use.text not in scope):
                self.errors.append(_unbound(call, parameter, use, scope))
            if use is not None:
                held = scope.get(use.text) or own.get(use.text)
                if held and wanted and self._clash(held, wanted):
                    self.errors.append(_mismatch(call, use, held, wanted))
                known[use.text] = held if use.text in scope else held or wanted
        return known

    def _clash(self, held: str, wanted: str) -> bool:
        both_known = self.declared.knows_type(held) and self.declared.knows_type(wanted)
        return both_known and not self.declared.may_be_both(held, wanted)

    def _unknown(self, call: s.Call, scope: Scope) -> Diagnostic:
        hint = _routine_hint(call.name, self.declared, "paragraph", "sentence")
        if call.name in scope and not call.arguments:
            hint = "if it is an argument, remove the space before its `(`"
        elif call.name in self.declared.categories:
            hint = f"it is a category: write `say {call.name}`"
        return undefined("unknown-predicate", "predicate or schema", call.name, call, hint)

    def _passed(
        self, call: s.Call, parameters: tuple[s.Parameter, ...]
    ) -> dict[str, s.Name] | None:
        """The variable that the call gives for each parameter; None if they do not pair up."""
        names = [each.name for each in parameters]
        positional = [each.variable for each in call.arguments if each.parameter is None]
        takes = f"its parameters are {listed(names)}" if names else "it has no parameters"
        if len(positional) > len(names):
            message = (
                f"`{call.name}` takes {counted(len(names), 'argument')}, not {len(positional)}"
            )
            self.errors.append(Diagnostic("wrong-arity", message, positional[len(names)].at, takes))
            return None
        passed = dict(zip(names, positional, strict=False))
        for use, name in ((each.variable, each.parameter) for each in call.arguments):
            if name and name.text not in names:
                message = f"`{call.name}` has no parameter `{name.text}`"
                hint = did_you_mean(name.text, names, takes)
                self.errors.append(Diagnostic("unknown-parameter", message, name.at, hint))
                return None
            if name and (earlier := passed.setdefault(name.text, use)) is not use:
                self.errors.append(duplicate(f"`{name.text}` is given", name, earlier, "keep one"))
        return passed


def _unbound(call: s.Call, parameter: s.Parameter, use: s.Name | None, scope: Scope) -> Diagnostic:
    needs = f"`{call.name}` requires a value for `{parameter.name}`"
    if use is None:
        hint = f"pass one, as in `{call.name}({parameter.name}: self)`, or remove `required`"
        return Diagnostic("unbound-parameter", needs, call.at, hint)
    remedy = "bind it in an earlier step; what is first bound inside a `*` or `+` ends with it"
    message = f"{needs}, but `{use.text}` has none here"
    return Diagnostic("unbound-parameter", message, use.at, did_you_mean(use.text, scope, remedy))


def _mismatch(call: s.Call, use: s.Name, held: str, wanted: str) -> Diagnostic:
    message = f"`{use.text}` is of type `{held}`, but `{call.name}` takes type `{wanted}` here"
    hint = f"pass another variable, or relate the types, as in `type {held} is {wanted}`"
    return Diagnostic("type-mismatch", message, use.at, hint)


def _routine_hint(name: str, declared: Declarations, *others: str) -> str:
    known = [*declared.routines, ANYTHING, *others]
    return did_you_mean(name, known, f"define it with `predicate {name}(p) {{ ... }}`")


def _order_errors(
    items: tuple[s.Name | s.Slot, ...], declared: Declarations
) -> Iterator[Diagnostic]:
    for item in items:
        if isinstance(item, s.Slot):
            yield from declared.tag_errors(item)
        elif item.text not in declared.routines and item.text != ANYTHING:
            hint = did_you_mean(
                item.text, declared.routines, f"write `${item.text}` if it is a tag"
            )
            yield undefined("unknown-predicate", "predicate or schema", item.text, item, hint)


def _recursion_errors(declared: Declarations) -> Iterator[Diagnostic]:
    bodies = {schema.name: _body(schema) for schema in declared.own(s.Schema)}
    silent: set[str] = set()
    while found := {n for n in bodies.keys() - silent if _may_be_silent(bodies[n], silent)}:
        silent |= found
    openers = {name: list(_first_calls(body, silent)) for name, body in bodies.items()}
    links = {name: [call.name for call in calls] for name, calls in openers.items()}
    for name, calls in openers.items():
        for call in calls:
            if call.name in bodies and name in reachable([call.name], links):
                through = f" through `{call.name}`" * (call.name != name)
                message = f"`{name}` can call itself{through} before it has said anything"
                hint = "put a step with no `?` or `*` before this call, or repeat with `*` instead"
                yield Diagnostic("endless-recursion", message, call.at, hint)


def _may_be_silent(step: s.Expression, silent: Collection[str]) -> bool:
    match step:
        case s.Call(name):
            return name in silent
        case s.Series(parts):
            return all(_may_be_silent(part, silent) for part in parts)
        case s.Choice(branches):
            return any(_may_be_silent(branch, silent) for branch in branches)
        case s.Repeat(body, "+"):
            return _may_be_silent(body, silent)
    return True


def _first_calls(step: s.Expression, silent: Collection[str]) -> Iterator[s.Call]:
    """The calls that can be reached with nothing said."""
    match step:
        case s.Call():
            yield step
        case s.Repeat(body) | s.Guarded(body):
            yield from _first_calls(body, silent)
        case s.Series(parts) | s.Choice(parts):
            for part in parts:
                yield from _first_calls(part, silent)
                if isinstance(step, s.Series) and not _may_be_silent(part, silent):
                    break
