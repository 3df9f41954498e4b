"""A checked domain as data: what `build/` stores and what the stages are made from."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from igendsl.language.settings import Settings
from igendsl.language.syntax import (
    Blank,
    Comment,
    Example,
    Line,
    Production,
    Setting,
    Slot,
    Statement,
    Without,
    key,
    walk,
)

PHRASAL = ""
T = TypeVar("T", bound=Line)


class Entry(NamedTuple):
    """A production with its place in the domain. `edited`: a person's, among learned ones."""

    number: int
    production: Production
    edited: bool


class Instance(NamedTuple):
    """The text of an `example`, and where it stands."""

    text: str
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Program:
    """Productions are filed under their first tag, so that a record loads only those it can use.

    Those with no tag are under `PHRASAL`. `statements` holds every other kind of statement, the
    domain's before the prelude's.
    """

    name: str
    statements: tuple[Statement, ...]
    productions: Mapping[str, Sequence[Entry]]
    examples: Sequence[Instance]

    def all(self, kind: type[T]) -> list[T]:
        """The statements of one kind, in order."""
        return [each for each in self.statements if isinstance(each, kind)]

    def entries(self) -> list[Entry]:
        """Every production, in order."""
        return sorted(entry for group in self.productions.values() for entry in group)

    def settings(self) -> Settings:
        return Settings().changed(self.all(Setting))


def slots(production: Production) -> Iterator[Slot]:
    """Every use of a tag, in the items and in the condition."""
    return (node for node in walk(production) if isinstance(node, Slot))


def assemble(
    name: str,
    statements: Iterable[Statement],
    prelude: Iterable[Statement] = (),
    learned: Collection[Production] | None = None,
) -> Program:
    """File a domain's statements and the prelude's. `learned` is what `learn` last wrote."""
    own = list(statements)
    dropped = {use.text for each in own if isinstance(each, Without) for use in each.categories}
    rest: list[Statement] = []
    productions: dict[str, list[Entry]] = {}
    examples = []
    for number, each in enumerate([*own, *prelude]):
        if isinstance(each, Production):
            if number < len(own) or each.head.name not in dropped:
                edited = learned is not None and number < len(own) and each not in learned
                anchor = next((key(slot.name) for slot in slots(each)), PHRASAL)
                productions.setdefault(anchor, []).append(Entry(number, each, edited))
        elif isinstance(each, Example):
            examples.append(Instance(each.text, *(each.at[:2] if each.at else ("", 0))))
        elif not isinstance(each, Comment | Blank):
            rest.append(each)
    return Program(name, tuple(rest), productions, examples)
