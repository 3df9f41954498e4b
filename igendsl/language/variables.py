"""The variables of a statement, and where it uses them."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.language import syntax as s

BINDERS = (s.Naming, s.Pronouns, s.Features)
"""The statements that name their one variable before a colon."""


def variables_of(statement: s.Line) -> list[str]:
    """The variables that the statement has, each once."""
    if isinstance(statement, BINDERS):
        return [statement.variable]
    uses = (use for node in s.walk(statement) for use in variable_uses(node, ()))
    return list(dict.fromkeys(use.text for use in uses))


def variable_uses(node: s.Node, variables: Sequence[str]) -> Sequence[s.Name]:
    """The variables that the node itself names. A path or a word form has only the given ones."""
    match node:
        case s.Parameter(name):
            return [s.Name(name, at=node.at)]
        case s.Slot(_, names) | s.Focus(names) | s.Category(_, names, None):
            return names
        case s.Category(_, names, s.Name() as ending):
            return [*names, ending]
        case s.Mention(use) | s.Argument(use) | s.Loop(use):
            return [use]
        case s.WordForm(_, features):
            return [
                each for each in features if isinstance(each, s.Name) and each.text in variables
            ]
        case s.Path((s.Step(name, False) as first, *_)) if name in variables:
            return [s.Name(name, at=first.at)]
    return ()
