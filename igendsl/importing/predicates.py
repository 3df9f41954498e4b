"""One OpenSchema predicate as a predicate of ours, and the selection rules that feed it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from igendsl import packs
from igendsl.importing.names import PathNames, path, plain, warning, way
from igendsl.importing.reading import SourcePredicate, SourceProperty
from igendsl.importing.templates import SourceTemplate, TemplateHole
from igendsl.knowledge.frames import TYPE
from igendsl.language import syntax
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.syntax import ANY, Condition, Name, Path, SelectionRule, Step


@dataclass(frozen=True, slots=True)
class Conversion:
    """A predicate with its template. `listed` is a variable whose values are said as one list."""

    source: SourcePredicate
    template: SourceTemplate
    listed: str | None = None

    @property
    def group(self) -> str:
        """What the predicate's tags start with, which keeps them to its own productions."""
        return plain(self.source.name.removeprefix("pred-") or self.source.name)

    @property
    def focus(self) -> str:
        """The first given entity that the template names, or else the default focus."""
        variables = self.source.variables
        named = [
            hole.way[0] for hole in self.template.holes if hole.name_parts and not hole.way[1:]
        ]
        given = [name for name in named if variables[name].required]
        default = [each.name for each in variables.values() if each.default_focus]
        return next(name for name in (*given, *default, *variables) if name != self.listed)

    def is_mention(self, hole: TemplateHole) -> bool:
        """Whether the hole is the focus' name and no tag, which it can be if something else is."""
        others = any(each.way != hole.way for each in self.template.holes)
        return bool(hole.name_parts) and hole.way == (self.focus,) and others

    def tag(self, hole: TemplateHole) -> str:
        return f"{self.group}.{hole.name}"

    def definition(self, variable: str) -> PathNames | None:
        """The path that a property makes the variable equal to."""
        for each in self.source.properties:
            for one, other in ((each.left, each.right), (each.right, each.left)):
                steps = way(other)
                defines = each.operator == "==" and one == variable and len(steps) > 1
                if defines and steps[0] in self.source.variables:
                    return steps
        return None

    def type_of(self, steps: PathNames) -> str | None:
        return None if steps[1:] else self.source.variables[steps[0]].type


def convert(
    source: SourcePredicate,
    template: SourceTemplate,
    passed: Collection[str],
    warnings: list[Diagnostic],
) -> Conversion | None:
    """None, with a warning, if a property cannot be tested. `passed`: what the schemata bind."""
    for each in source.properties:
        for side in (each.left, each.right)[: 1 if "UNDER" in each.operator else 2]:
            steps = way(side) or (side,)
            is_path = side is each.left or not _is_constant(side)
            if is_path and steps[0] not in source.variables:
                message = f"predicate `{source.name}` declares no variable `{steps[0]}`"
                warnings.append(warning("unknown-variable", message, each.at, "it is left out"))
                return None
    conversion = Conversion(source, template)
    return replace(conversion, listed=_listed(conversion, passed))


def _is_constant(side: str) -> bool:
    return side.startswith('"') or "." not in side or side.replace(".", "", 1).isdigit()


def _listed(conversion: Conversion, passed: Collection[str]) -> str | None:
    """The variable of `@x. is a @value.`, if repeating the sentence would only list its values."""
    runs = conversion.template.runs
    if len(runs) != 2 or len(runs[1].holes) != 1 or not conversion.is_mention(runs[0].holes[0]):
        return None
    hole = runs[1].holes[0]
    variable = hole.way[0]
    uses = [
        p for p in conversion.source.properties if variable in way(p.left)[:1] + way(p.right)[:1]
    ]
    is_countable = runs[1].words.rpartition(" ")[2] in ("a", "an")
    is_private = variable not in passed and len(uses) == 1 and conversion.definition(variable)
    closes = not set(conversion.template.closing.split()) - {
        ".",
        *packs.load("en").word_class("adverbs"),
    }
    return variable if is_countable and is_private and closes else None


def predicate(
    conversion: Conversion, required: Collection[str], retyped: Collection[str]
) -> syntax.Predicate:
    """Every call gives the `required` variables a value; some give the `retyped` another type.

    Only the ontology relates two types, so those are tested when a record is planned.
    """
    source, listed = conversion.source, conversion.listed
    parameters = tuple(
        syntax.Parameter(
            plain(each.name),
            Name(each.type) if each.type and each.name not in retyped else None,
            "required" if each.required and each.name in required else "free",
        )
        for each in source.variables.values()
        if each.name != listed
    )
    tests = [_test(p, source) for p in source.properties if listed not in (p.left, p.right)]
    tests += [
        syntax.IsA(path((each.name,)), Name(each.type))
        for each in source.variables.values()
        if each.type and each.name in retyped
    ]
    outputs: dict[str, syntax.Output] = {}
    for run in conversion.template.runs:
        holes = [hole for hole in run.holes if not conversion.is_mention(hole)]
        if len(holes) > 1 and not run.droppable:
            tests.append(syntax.Or(tuple(syntax.Exists(path(hole.way)) for hole in holes)))
        for hole in holes:
            definition = conversion.definition(listed) if hole.way[0] == listed else None
            steps = (*definition, *hole.way[1:]) if definition else hole.way
            optional = run.droppable or len(holes) > 1
            outputs[hole.name] = syntax.Output(hole.name, path(steps), optional)
    focus = syntax.Focus((Name(plain(conversion.focus)),))
    group = syntax.OutputGroup(conversion.group, tuple(outputs.values()))
    return syntax.Predicate(
        plain(source.name), parameters, (*map(syntax.Where, tests), focus, group)
    )


def _test(each: SourceProperty, source: SourcePredicate) -> Condition:
    left = way(each.left)
    if "UNDER" in each.operator:
        under = syntax.IsA(path(left[:-1] if left[-1] == TYPE else left), Name(each.right))
        return under if each.operator == "UNDER" else syntax.Not(under)
    is_path = not each.right.startswith('"') and (way(each.right) or ("",))[0] in source.variables
    right = path(way(each.right)) if is_path else syntax.Constant(each.right.strip('"'))
    return syntax.Compare(path(left), "=" if each.operator == "==" else "!=", right)


def _resolved(steps: PathNames, conversion: Conversion) -> PathNames:
    """The same path from a given variable, or from as far back as the properties tell the way."""
    variables = conversion.source.variables
    for _ in variables:
        definition = None if variables[steps[0]].required else conversion.definition(steps[0])
        if definition is None:
            break
        steps = (*definition, *steps[1:])
    return steps


def selections(conversion: Conversion) -> Iterator[SelectionRule]:
    """Rules for just the values that the template prints and the properties test."""
    for hole in conversion.template.holes:
        for part in hole.name_parts or ((),):
            steps = (*hole.way, *part)
            if len(steps) > 1:
                yield _selection(steps, conversion)
    for each in conversion.source.properties:
        sides = [way(side) for side in (each.left, each.right) if not side.startswith('"')]
        is_join = any(len(side) == 1 and side[0] in conversion.source.variables for side in sides)
        if "UNDER" not in each.operator and not is_join:
            for steps in sides:
                if len(steps) > 1 and steps[0] in conversion.source.variables:
                    yield SelectionRule("consult", Path.of(ANY, *steps[1:]))


def _selection(steps: PathNames, conversion: Conversion) -> SelectionRule:
    """The whole way to a value, since a link that no rule selects cannot be said."""
    variable, *attributes = steps
    kind = conversion.type_of((variable,))
    owner = Path(tuple(Step(name, backward=True) for name in reversed(attributes)))
    tests: list[Condition] = [syntax.IsA(owner, Name(kind))] if kind else []
    tests += [
        syntax.Not(syntax.IsA(owner, Name(each.right)))
        for each in conversion.source.properties
        if each.operator == "!UNDER" and each.left == variable
    ]
    condition = syntax.all_of(tests)
    return SelectionRule("select", Path.of(ANY, *_resolved(steps, conversion)[1:]), condition)
