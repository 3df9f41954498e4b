"""Errors in the statements about records: types, selection, splitting, names, and test cases."""

from __future__ import annotations

from collections.abc import Iterator

from igendsl.language import syntax as s
from igendsl.language.checks.conditions import condition_errors, misplaced_star, start_errors
from igendsl.language.checks.declarations import Declarations, duplicate, repeats
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.graphs import reachable


def record_errors(declared: Declarations) -> Iterator[Diagnostic]:
    for rule in declared.own(s.SelectionRule):
        yield from _selection_errors(rule)
        yield from condition_errors(rule.condition, declared)
        for each in rule.by:
            yield from condition_errors(each.value, declared)
    for kind in declared.own(s.TypeDeclaration):
        yield from condition_errors(kind.condition, declared)
    yield from _circular_types(declared)
    for values in declared.own(s.ValueSet):
        for value in values.values:
            yield from condition_errors(value, declared)
    for let in declared.own(s.Let):
        yield from condition_errors(let.formula, declared)
    for features in declared.own(s.Features):
        yield from condition_errors(features.condition, declared, [features.variable])
    for split in declared.own(s.Split):
        if not all(split.separators):
            hint = 'give the characters between two values, such as ";"'
            yield Diagnostic("empty-text", "a separator cannot be empty", split.at, hint)
    for naming in declared.own(s.Naming):
        yield from _naming_errors(naming)
        yield from condition_errors(naming.condition, declared, [naming.variable])
    for pronouns in declared.own(s.Pronouns):
        if not all(map(str.strip, (pronouns.subject, pronouns.object, pronouns.possessive))):
            hint = 'give all three, as in "they", "them", "their"'
            yield Diagnostic("empty-text", "a pronoun cannot be empty", pronouns.at, hint)
        yield from condition_errors(pronouns.condition, declared, [pronouns.variable])
    for case in declared.own(s.Case):
        yield from _case_errors(case)
    for case, earlier in repeats((each.name, each) for each in declared.own(s.Case)):
        yield duplicate(f'the test "{case.name}" is defined', case, earlier, "rename one")


def empty_words(words: s.Words) -> Diagnostic:
    hint = "remove them; spaces between the parts are put in for you"
    return Diagnostic("empty-text", "there are no words between these quotes", words.at, hint)


def _selection_errors(rule: s.SelectionRule) -> Iterator[Diagnostic]:
    for place, step in enumerate(rule.path.steps):
        if step.backward:
            message = f"the path of `{rule.action}` only goes forwards"
            hint = "walk backwards in its condition, as in `select title if ^work.year > 1990`"
            yield Diagnostic("bad-path", message, step.at, hint)
        elif place and step.name == s.ANY:
            yield misplaced_star(step)
    yield from limit_errors(rule)


def limit_errors(node: s.SelectionRule | s.Loop) -> Iterator[Diagnostic]:
    if node.limit == 0:
        hint = "use a number from 1 up, or remove the line"
        yield Diagnostic("bad-limit", "`first 0` takes no value", node.at, hint)


def _circular_types(declared: Declarations) -> Iterator[Diagnostic]:
    """A type whose condition asks for the type itself, or for one that it is under."""
    needs: dict[str, list[str]] = {}
    tested: dict[s.TypeDeclaration, list[s.Name]] = {}
    for kind in declared.own(s.TypeDeclaration):
        for parent in kind.parents:
            needs.setdefault(s.key(parent.text), []).append(s.key(kind.name))
        nodes = s.walk(kind.condition) if kind.condition else ()
        # In its own condition, a type that takes the place of a built-in one means the built-in.
        built_in = kind.name if kind.name in declared.kinds else None
        tested[kind] = [n.type for n in nodes if isinstance(n, s.IsA) and n.type.text != built_in]
        needs.setdefault(s.key(kind.name), []).extend(s.key(use.text) for use in tested[kind])
    for kind, uses in tested.items():
        for use in uses:
            if s.key(kind.name) in reachable([s.key(use.text)], needs):
                message = f"whether something is `{kind.name}` would depend on itself"
                hint = f"test attributes here, since `is {use.text}` asks about `{kind.name}` again"
                yield Diagnostic("endless-recursion", message, use.at, hint)


def _naming_errors(naming: s.Naming) -> Iterator[Diagnostic]:
    for part in naming.parts:
        if isinstance(part, s.Words):
            if not part.text.strip():
                yield empty_words(part)
        elif part == s.Path.of(naming.variable) and not naming.short:
            hint = f"name the attribute that holds it, as in `{naming.variable}.name`"
            message = f"`{naming.variable}` is the entity, not its name"
            yield Diagnostic("bad-path", message, part.at, hint)
        else:
            yield from start_errors(part, [naming.variable])


def _case_errors(case: s.Case) -> Iterator[Diagnostic]:
    lines = (line for line in case.body if isinstance(line, s.CaseRecord | s.Expectation))
    first = next(lines, case)
    if not isinstance(first, s.CaseRecord):
        hint = 'start the block with a line like `record {"name": "Ada Quill"}`'
        yield Diagnostic("missing-record", "this test has no record to try yet", first.at, hint)
