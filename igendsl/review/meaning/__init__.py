"""Comparing two versions of a domain by meaning.

Layout, comments, the file that a statement is in and the spelling of a name are no change.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import combinations
from typing import Any, TypeVar

from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position
from igendsl.language.formatter import format_node
from igendsl.language.lock import bare
from igendsl.language.settings import Settings
from igendsl.language.syntax import Statement
from igendsl.learning.merging.orders import Precedences, pairs_of
from igendsl.learning.merging.phrases import said_by
from igendsl.learning.merging.topics import closest, quoted, topics
from igendsl.planning.planner import start_schema
from igendsl.review.meaning.blocks import listed, only_in
from igendsl.review.meaning.canonical import canonical
from igendsl.review.meaning.sentences import alteration, presence

LISTED_EXAMPLES = 3
AREAS: dict[str, tuple[type[s.Line], ...]] = {
    "shared files": (s.Use,),
    "tables": (s.RecordsIn, s.Grouping, s.ColumnItems, s.Lookup),
    "computed facts": (s.Let,),
    "selection": (s.SelectionRule, s.Otherwise, s.Seen),
    "planning": (s.Predicate, s.Schema, s.Precedence, s.Ordering, s.NamedOutput, s.Priority),
    "wording": (s.Production, s.Without, s.Together, s.Ban, s.LexiconEntry),
    "names and formats": (s.Naming, s.Pronouns, s.Format, s.Features),
    "examples": (s.Example,),
    "settings": (s.Setting,),
    "records": (s.TypeDeclaration, s.ValueSet, s.Split),
    "dictionary": (s.Alias,),
    "tests": (s.Case,),
}
_PACKS = "language packs"
_IN_WRITTEN_ORDER: tuple[tuple[type[s.Line], ...], ...] = (
    *((kind,) for kind in (*AREAS["names and formats"], s.NamedOutput, s.Priority)),
    (s.Grouping, s.ColumnItems, s.Lookup),
)
_NAMED = s.ValueSet | s.TypeDeclaration | s.Grouping | s.ColumnItems | s.Lookup | s.NamedOutput
_COMPARED_APART = (s.Comment, s.Blank, s.Setting, s.Otherwise, s.Precedence, s.Example)

T = TypeVar("T", bound=s.Line)


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """One difference in meaning, with the statement that each version has for it.

    A change in a pack's data has a `file` and no statements.
    """

    sentence: str
    before: s.Line | None
    after: s.Line | None
    file: str = ""

    @property
    def area(self) -> str:
        line = self.after or self.before
        return next((area for area, kinds in AREAS.items() if isinstance(line, kinds)), _PACKS)

    @property
    def at(self) -> Position | None:
        """Where the statement is, or was."""
        line = self.after or self.before
        return line.at if line else Position(self.file)

    def to_json(self) -> dict[str, Any]:
        before, after = (line and format_node(bare(line)) for line in (self.before, self.after))
        rule = str(self.at or "")
        return {
            "area": self.area,
            "change": self.sentence,
            "rule": rule,
            "before": before,
            "after": after,
        }


def compare(old: Sequence[Statement], new: Sequence[Statement]) -> list[Change]:
    """What differs between two versions, area by area."""
    finders = (_otherwise, _statements, _start, _precedences, _priorities, _examples, _settings)
    changes = [change for find in finders for change in find(old, new)]
    return sorted(changes, key=lambda change: list(AREAS).index(change.area))


def file_change(path: str, before: str | None, after: str | None) -> Change:
    """The change in a file that has no statements. None stands for no file."""
    what = "is new" if before is None else "is gone" if after is None else "has changed"
    return Change(f"{path} {what}", None, None, path)


def _all(statements: Sequence[Statement], kind: type[T]) -> list[T]:
    return [each for each in statements if isinstance(each, kind)]


def _topic(line: s.Line) -> Hashable:
    """What two statements share if one can be a new version of the other."""
    kind = type(line).__name__
    if isinstance(line, s.Production):
        return line.head.name, said_by(line)
    if isinstance(line, s.Format):
        return canonical(line).tags
    if isinstance(line, _NAMED):
        return kind, s.key(line.name)
    if isinstance(line, s.Let):
        return kind, canonical(line.target)
    if isinstance(line, s.LexiconEntry):
        return kind, line.word
    if isinstance(line, s.RecordsIn | s.Priority):
        return kind
    if isinstance(line, s.Use | s.Seen | s.Features):
        return canonical(replace(line, condition=None) if isinstance(line, s.Features) else line)
    return kind, *(topics(line) or [canonical(line)])


def _statements(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Change]:
    """Pair each new statement with the most alike that went on the same topic."""
    before, after = ([x for x in v if not isinstance(x, _COMPARED_APART)] for v in (old, new))
    come, gone = _unshared(after, before), _unshared(before, after)
    leaving: dict[Hashable, list[Statement]] = {}
    arriving: dict[Hashable, list[Statement]] = {}
    for lines, by_topic in ((gone, leaving), (come, arriving)):
        for line in lines:
            by_topic.setdefault(_topic(line), []).append(line)
    for line in come:
        rivals, forebears = arriving[_topic(line)], leaving.get(_topic(line), [])
        forebear = closest(line, forebears)
        if forebear and (len(forebears) >= len(rivals) or closest(forebear, rivals) is line):
            forebears.remove(forebear)
            yield from (Change(each, forebear, line) for each in alteration(forebear, line))
        else:
            yield Change(presence(line, True), None, line)
        rivals.remove(line)
    for lines in leaving.values():
        yield from (Change(presence(line, False), line, None) for line in lines)


def _unshared(lines: Sequence[Statement], others: Sequence[Statement]) -> list[Statement]:
    """`only_in`, sparing the many lines that are equal as they stand."""
    same = set(others)
    left = [each for each in dict.fromkeys(lines) if each not in same]
    wanted = set(map(_topic, left))
    return only_in(left, (each for each in others if _topic(each) in wanted))


def _otherwise(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Change]:
    before, after = (next(iter(_all(version, s.Otherwise)), None) for version in (old, new))
    was, now = (line is not None and line.action == "select" for line in (before, after))
    if was != now:
        sentence = f"facts that no rule names are now {'selected' if now else 'omitted'}"
        yield Change(sentence, before, after)


def _settings(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Change]:
    """By their effect: to spell out a default is no change."""
    before, after = ({each.name: each for each in _all(v, s.Setting)} for v in (old, new))
    versions = [Settings().changed(lines.values()) for lines in (before, after)]
    for name in (each.name for each in fields(Settings)):
        was, now = (_spelled(getattr(version, name)) for version in versions)
        if was != now and (name in before or name in after):  # The locale follows the language.
            yield Change(f"{name} is now {now} (was {was})", before.get(name), after.get(name))


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value) or "not set"


def _start(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Change]:
    before, after = start_schema(old), start_schema(new)
    is_set = any(each.name == "schema" for each in _all(new, s.Setting))
    if before and after and before.name != after.name and not is_set:
        yield Change(f"texts now start from schema {after.name} (was {before.name})", before, after)


def _precedences(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Change]:
    """Pair by pair, so that to split or join `order` lines is no change."""
    before, after = Precedences(old), Precedences(new)

    def unstated(line: s.Precedence, others: Precedences) -> list[s.Precedence]:
        return [pair for pair in pairs_of(line) if not others.states(pair)]

    for line in _all(new, s.Precedence):
        if later := [pair.later[0] for pair in unstated(line, before)]:
            yield Change(f"{format_node(line.first)} now comes before {listed(later)}", None, line)
    for line in _all(old, s.Precedence):
        pairs = unstated(line, after)
        turned = [s.Precedence(pair.later[0], (line.first,)) for pair in pairs]
        if later := [
            pair.first for pair in turned if before.states(pair) or not after.states(pair)
        ]:
            sentence = f"{format_node(line.first)} no longer has to come before {listed(later)}"
            yield Change(sentence, line, None)


def _priorities(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Change]:
    """Changes of order among the statements that apply in the order in which they are written."""
    for kinds in _IN_WRITTEN_ORDER:
        before, after = ([each for each in v if isinstance(each, kinds)] for v in (old, new))
        places = {canonical(line): place for place, line in enumerate(before)}
        common = [(line, places[canonical(line)]) for line in after if canonical(line) in places]
        for (first, was), (second, other) in combinations(common, 2):
            if was > other and _compete(first, second):
                yield Change(f"{quoted(first)} now applies before {quoted(second)}", None, first)


def _compete(one: s.Line, other: s.Line) -> bool:
    if isinstance(one, s.Format) and isinstance(other, s.Format):
        return not (one.tags and other.tags) or len(only_in(one.tags, other.tags)) < len(one.tags)
    if isinstance(one, s.Naming) and isinstance(other, s.Naming):
        return one.short == other.short
    return True


def _examples(old: Sequence[Statement], new: Sequence[Statement]) -> Iterator[Change]:
    """An example that is there twice counts twice in ranking. Many are told as one change."""
    before, after = (Counter(_all(version, s.Example)) for version in (old, new))
    for surplus, added in ((after - before, True), (before - after, False)):
        lines = list(surplus.elements())
        sentences = [presence(line, added) for line in lines[:LISTED_EXAMPLES]]
        if len(lines) > LISTED_EXAMPLES:
            sentences = [f"{len(lines):,} examples are {'new' if added else 'gone'}"]
        for sentence, line in zip(sentences, lines, strict=False):
            yield Change(sentence, None, line) if added else Change(sentence, line, None)
