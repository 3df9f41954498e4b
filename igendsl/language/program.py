"""A checked domain as data: what `build/` stores and what the stages are made from."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from igendsl.language import syntax as s
from igendsl.language.languages import pack_for
from igendsl.language.settings import Settings
from igendsl.packs import Pack
from igendsl.packs.folders import folder_names

PHRASAL = ""
T = TypeVar("T", bound=s.Line)
_FIRST_MATCH_WINS = s.Naming | s.Pronouns | s.Features


class FiledProduction(NamedTuple):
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
    """Productions are filed under the tags that they need, so a record loads only those it can use.

    A key is those tags, sorted and with spaces between; it is `PHRASAL` for none.
    `statements` holds every other kind of statement, the
    domain's before the prelude's, and a person's `name`, `pronouns` and `features` lines
    before learned ones. `learned` says that the domain has a lock file; `learned_places` are the
    indexes in `statements` of those that `learn` wrote. `pack_files` has the texts of the project's
    own pack for the domain's language.
    """

    name: str
    statements: tuple[s.Statement, ...]
    productions: Mapping[str, Sequence[FiledProduction]]
    examples: Sequence[Instance]
    learned: bool = False
    learned_places: frozenset[int] = frozenset()
    prelude_files: frozenset[str] = frozenset()
    pack_files: Mapping[str, str] = field(default_factory=dict)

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

    def is_inherited(self, node: s.Node) -> bool:
        """Whether the node is the prelude's, and not the domain's own."""
        return node.at is not None and node.at.file in self.prelude_files

    def pack(self, language: str | None = None) -> Pack:
        """The pack of a language, by default the domain's, with the words of its `word` lines."""
        return pack_for(language or self.settings().language, self.statements, self.pack_files)

    def entries(self) -> list[FiledProduction]:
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
    for part in s.conjuncts(condition):
        match part:
            case s.IsA(s.Slot(), s.Name("missing")):
                pass
            case _:
                yield from (node for node in s.walk(part) if isinstance(node, s.Slot))


def assemble(
    name: str,
    statements: Iterable[s.Statement],
    prelude: Iterable[s.Statement] = (),
    learned: Collection[s.Statement] | None = None,
    pack_files: Mapping[str, str] | None = None,
) -> Program:
    """File a domain's statements and the prelude's. `learned` are those that rank as learned."""
    own, inherited = list(statements), list(prelude)
    dropped = {use.text for each in own if isinstance(each, s.Without) for use in each.categories}
    commas = (e for e in own if isinstance(e, s.Setting) and e.name == "serial_comma")
    is_serial = Settings().changed(commas).serial_comma
    rest: list[tuple[s.Statement, bool]] = []
    outranked: list[tuple[s.Statement, bool]] = []
    productions: dict[str, list[FiledProduction]] = {}
    examples = []
    for number, each in enumerate([*own, *inherited]):
        if isinstance(each, s.Example):
            examples.append(Instance(each.text, *(each.at[:2] if each.at else ("", 0))))
        elif not isinstance(each, s.Comment | s.Blank):
            is_own = number < len(own)
            is_learned = is_own and learned is not None and each in learned
            if not isinstance(each, s.Production):
                is_late = not is_own or (is_learned and isinstance(each, _FIRST_MATCH_WINS))
                if is_learned and isinstance(each, s.Format):
                    each = replace(each, learned=True)
                (outranked if is_late else rest).append((each, is_learned))
            elif is_own or each.head.name not in dropped:
                edited = is_own and learned is not None and not is_learned
                if is_serial and (is_learned or not is_own):
                    each = _with_serial_comma(each)
                shelf = " ".join(sorted(needed_tags(each)))
                productions.setdefault(shelf, []).append(
                    FiledProduction(number, each, edited, is_learned)
                )
    rest += outranked
    places = frozenset(place for place, (_, is_learned) in enumerate(rest) if is_learned)
    others = tuple(each for each, _ in rest)
    files = frozenset(each.at.file for each in inherited if each.at)
    packed = _files_of_language(others, pack_files or {})
    return Program(name, others, productions, examples, learned is not None, places, files, packed)


def _with_serial_comma(production: s.Production) -> s.Production:
    """The production, with a comma before the `and` if it ends in a list of three phrases."""
    match production.items:
        case [*first, s.Words(",") as comma, s.Category() as one, s.Words() as joint, other] if (
            one == other
        ):
            joint = replace(joint, text=f", {joint.text}")
            return replace(production, items=(*first, comma, one, joint, other))
    return production


def _files_of_language(
    statements: Iterable[s.Statement], pack_files: Mapping[str, str]
) -> dict[str, str]:
    chosen = (
        each for each in statements if isinstance(each, s.Setting) and each.name == "language"
    )
    folders = folder_names(Settings().changed(chosen).language)
    return {path: text for path, text in pack_files.items() if path.split("/")[1] in folders}
