"""Among many rules on one path, those whose condition may hold, found by hashing.

A list of people who opted out is thousands of lines like `omit phone if name = "Ada Quill"`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from igendsl.knowledge.conditions import Bindings, Conditions
from igendsl.knowledge.data import Evaluate, Undecided, atom_of
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.functions import ROOT, VALUE

LEAST_RULES = 8
"""Fewer rules than this are quicker to try one by one."""


class Shortlist:
    """Files each rule under the texts that a part of its condition asks for, if it has one."""

    def __init__(
        self, rules: Iterable[tuple[int, syntax.SelectionRule]], conditions: Conditions
    ) -> None:
        self.unfiled: list[int] = []
        filed: dict[syntax.Path, dict[str, list[int]]] = {}
        for number, rule in rules:
            path, texts = next(_wanted(rule.condition), (None, ()))
            if path is None:
                self.unfiled.append(number)
                continue
            for text in texts:
                filed.setdefault(path, {}).setdefault(fold(text), []).append(number)
        self._filed: list[tuple[Evaluate, dict[str, list[int]]]] = [
            (conditions.values(path, {VALUE, ROOT}), texts) for path, texts in filed.items()
        ]

    def filed(self, bound: Bindings) -> Iterator[int]:
        """The numbers of the filed rules that may hold under these bindings."""
        for evaluate, rules in self._filed:
            try:
                texts = [fold(atom_of(each).text) for each in evaluate(bound)]
            except Undecided:
                texts = list(rules)
            for text in texts:
                yield from rules.get(text, ())


def _wanted(condition: syntax.Condition | None) -> Iterator[tuple[syntax.Path, Sequence[str]]]:
    for part in syntax.conjuncts(condition):
        match part:
            case syntax.Compare(syntax.Path() as path, "=", syntax.Constant(text, "text")):
                yield path, [text]
            case syntax.Member(syntax.Path() as path, values) if values and all(
                v.kind == "text" for v in values
            ):
                yield path, [each.text for each in values]
