"""Formulas that do not mean what they seem to, and definitions that nothing uses."""

from __future__ import annotations

from collections.abc import Iterator

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.syntax import key
from igendsl.review.lint.warning import warning


def formula_warnings(declared: Declarations) -> Iterator[Diagnostic]:
    nodes = [(line, node) for line, formula in declared.formulas for node in s.walk(formula)]
    steps = [(line, node) for line, node in nodes if isinstance(node, s.Step)]
    yield from _hyphens(steps, declared)
    tests = (node for _, node in nodes if isinstance(node, s.Member | s.Like))
    inherited = (n for each in declared.prelude if declared.own(s.ValueSet) for n in s.walk(each))
    used = {
        n.named.text for n in (*tests, *inherited) if isinstance(n, s.Member | s.Like) and n.named
    }
    for each in declared.own(s.ValueSet):
        if each.name not in used:
            hint = f"test for it with `value in {each.name}`, or remove it"
            yield warning("unused", f"no condition uses the set `{each.name}`", each, hint)


def _hyphens(
    steps: list[tuple[s.Statement, s.Step]], declared: Declarations
) -> Iterator[Diagnostic]:
    """`now-before` is one name. That is doubtful in a `let`, or if `now` is an attribute."""
    doubtful = [(line, step) for line, step in steps if "-" in step.name and _is_plain(step)]
    if not doubtful:
        return
    paths = [each.path for each in declared.own(s.SelectionRule)]
    paths += (each.target for each in declared.own(s.Let))
    named = {key(step.name) for path in paths for step in path.steps}
    known = named | {key(step.name) for _, step in steps if "-" not in step.name}
    for line, step in doubtful:
        left = step.name.partition("-")[0]
        if key(step.name) not in known and (isinstance(line, s.Let) or key(left) in known):
            message = f"`{step.name}` is read as one name"
            hint = (
                f"to subtract, write `{step.name.replace('-', ' - ')}`; "
                f"for the attribute, `{step.name.replace('-', '_')}` finds it too"
            )
            yield warning("hyphen", message, step, hint)


def _is_plain(step: s.Step) -> bool:
    """Whether the step was written with no backticks."""
    return step.at is not None and step.at.length == len(step.name)
