"""A checked domain as data: what `build/` stores and what the stages are made from."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from igendsl.language import syntax as s
from igendsl.language.settings import Settings

PHRASAL = ""
T = TypeVar("T", bound=s.Line)
_FIRST_MATCH_WINS = s.Naming | s.Pronouns | s.Format | s.Features


class Entry(NamedTuple):
    """A production with its place in the domain.

    `edited`: a person's, in a domain that has learned ones. `learned`: one of those.
    """

    number: int
    production: s.Production
    edited: bool
    learned: bool = False


class Instance(NamedTuple):
    """The text of an `example`, and where it stands."""

    text: str
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Program:
    """Productions are filed under a tag that they need, so a record loads only those it can use.

    Those that need none are under `PHRASAL`. `statements` holds every other kind of statement, the
    domain's before the prelude's, and a person's `name`, `pronouns`, `format` and `features` lines
    before learned ones. `learned` says that the domain has a lock file; `learned_places` are the
    indexes in `statements` of those that `learn` wrote.
    """

    name: str
    statements: tuple[s.Statement, ...]
    productions: Mapping[str, Sequence[Entry]]
    examples: Sequence[Instance]
    learned: bool = False
    learned_places: frozenset[int] = frozenset()

    def all(self, kind: type[T]) -> list[T]:
        """The statements of one kind, in order."""
        return [each for each in self.statements if isinstance(each, kind)]

    def by_hand(self, kind: type[T]) -> list[T]:
        """The statements of one kind that `learn` did not write, in order."""
        return [
            each
            for place, each in enumerate(self.statements)
            if isinstance(each, kind) and place not in self.learned_places
        ]

    def entries(self) -> list[Entry]:
        """Every production, in order."""
        return sorted(entry for group in self.productions.values() for entry in group)

    def settings(self) -> Settings:
        return Settings().changed(self.all(s.Setting))


def slots(production: s.Production) -> Iterator[s.Slot]:
    """Every use of a tag, in the items and in the conditions."""
    return (node for node in s.walk(production) if isinstance(node, s.Slot))


def needed_tags(production: s.Production) -> list[str]:
    """The keys of the tags outside optional parts and alternatives, each once, in source order."""
    tags = _needed(production.items, production.condition)
    return list(dict.fromkeys(s.key(tag.name) for tag in tags))


def _needed(items: Iterable[s.Item], condition: s.Condition | None) -> Iterator[s.Slot]:
    for each in items:
        match each.item if isinstance(each, s.Filtered) else each:
            case s.Slot() as tag:
                yield tag
            case s.Bracket([only], False):
                yield from _needed(only.items, only.condition)
            case s.Agree() | s.WordForm() as word:
                yield from (node for node in s.walk(word) if isinstance(node, s.Slot))
    if condition:
        yield from (node for node in s.walk(condition) if isinstance(node, s.Slot))


def assemble(
    name: str,
    statements: Iterable[s.Statement],
    prelude: Iterable[s.Statement] = (),
    learned: Collection[s.Statement] | None = None,
) -> Program:
    """File a domain's statements and the prelude's. `learned` are those that rank as learned."""
    own = list(statements)
    dropped = {use.text for each in own if isinstance(each, s.Without) for use in each.categories}
    rest: list[tuple[s.Statement, bool]] = []
    outranked: list[tuple[s.Statement, bool]] = []
    productions: dict[str, list[Entry]] = {}
    examples = []
    for number, each in enumerate([*own, *prelude]):
        if isinstance(each, s.Example):
            examples.append(Instance(each.text, *(each.at[:2] if each.at else ("", 0))))
        elif not isinstance(each, s.Comment | s.Blank):
            is_own = number < len(own)
            is_learned = is_own and learned is not None and each in learned
            if not isinstance(each, s.Production):
                is_late = not is_own or (is_learned and isinstance(each, _FIRST_MATCH_WINS))
                (outranked if is_late else rest).append((each, is_learned))
            elif is_own or each.head.name not in dropped:
                edited = is_own and learned is not None and not is_learned
                anchor = next(iter(needed_tags(each)), PHRASAL)
                productions.setdefault(anchor, []).append(Entry(number, each, edited, is_learned))
    rest += outranked
    places = frozenset(place for place, (_, is_learned) in enumerate(rest) if is_learned)
    others = tuple(each for each, _ in rest)
    return Program(name, others, productions, examples, learned is not None, places)
