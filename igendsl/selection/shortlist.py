"""Among many rules on one path, those whose condition may hold, found by hashing.

A list of people who opted out is thousands of lines like `omit phone if name = "Ada Quill"`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from igendsl.knowledge.conditions import Bindings, Conditions
from igendsl.knowledge.data import Undecided, as_number, atom_of
from igendsl.knowledge.expressions import constant_of
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.functions import ROOT, VALUE

LEAST_RULES = 8
"""Fewer rules than this are quicker to try one by one."""


class Shortlist:
    """Files each rule under the texts or numbers that a part of its condition asks for, if any."""

    def __init__(
        self, rules: Iterable[tuple[int, syntax.SelectionRule]], conditions: Conditions
    ) -> None:
        self.unfiled: list[int] = []
        filed: dict[tuple[syntax.Path, str], dict[object, list[int]]] = {}
        for number, rule in rules:
            if (wanted := next(_wanted(rule.condition), None)) is None:
                self.unfiled.append(number)
                continue
            for each in wanted[1]:
                value = fold(each.text) if each.kind == "text" else constant_of(each).value
                filed.setdefault((wanted[0], each.kind), {}).setdefault(value, []).append(number)
        self._settings = conditions.settings
        self._filed = [
            (conditions.values(path, {VALUE, ROOT}), kind == "text", shelves)
            for (path, kind), shelves in filed.items()
        ]

    def filed(self, bound: Bindings) -> Iterator[int]:
        """The numbers of the filed rules that may hold, or be undecided, under these bindings."""
        for evaluate, is_text, shelves in self._filed:
            try:
                values: list[object] = [
                    fold(atom_of(each).text) if is_text else as_number(each, self._settings)
                    for each in evaluate(bound)
                ]
            except Undecided:
                values = list(shelves)
            for value in values:
                yield from shelves.get(value, ())


def _wanted(
    condition: syntax.Condition | None,
) -> Iterator[tuple[syntax.Path, Sequence[syntax.Constant]]]:
    for part in syntax.conjuncts(condition):
        match part:
            case syntax.Compare(syntax.Path() as path, "=", syntax.Constant() as constant):
                constants: Sequence[syntax.Constant] = (constant,)
            case syntax.Member(syntax.Path() as path, members):
                constants = members
            case _:
                continue
        if constants and all(each.kind in ("text", "number") for each in constants):
            yield path, constants
