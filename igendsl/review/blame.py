"""Which changes to the rules are responsible for an altered text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from igendsl.domain import Trace
from igendsl.knowledge.frames import Fact
from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import key
from igendsl.learning.merging.phrases import said_by
from igendsl.realizing.text import Said
from igendsl.review.meaning import AREAS, Change
from igendsl.review.tracing import Citation, productions_used

_INDIRECT = (
    s.Example, s.Setting, s.TypeDeclaration, s.ValueSet, s.Ban, s.Without, s.NamedOutput,
    s.Priority, s.LexiconEntry,
)  # fmt: skip
"""The statements that no trace points at."""

Saying = tuple[str, str, str]
"""A fact as two versions can both know it: its subject, its path and its value."""


@dataclass(frozen=True, slots=True)
class Effect:
    """What like alterations share.

    `causes` are the changes that bear on the text. Where none does directly, as when new examples
    sway the ranker, `rules` are the productions that the text now uses and did not before.
    `recomputed` are the computed attributes that the text now gives another value.
    """

    said: tuple[str, ...]
    dropped: tuple[str, ...]
    causes: tuple[Change, ...]
    rules: tuple[Citation, ...] = ()
    recomputed: tuple[str, ...] = ()

    @property
    def alters_facts(self) -> bool:
        return bool(self.said or self.dropped or self.recomputed)


class _Known(NamedTuple):
    """A production, a number that those equal to it share, and the keys of its tags."""

    production: s.Production
    number: int
    tags: frozenset[str]


def _saying(fact: Fact) -> Saying:
    return fact.subject.title, fact.data_path, fact.text


def _sayings(trace: Trace | None) -> dict[Saying, Said]:
    return {_saying(said.fact): said for said in trace.text.facts} if trace else {}


def _all_sayings(trace: Trace | None) -> dict[Saying, Fact]:
    """What the text and the named outputs say."""
    texts = (trace.text, *trace.text.outputs.values()) if trace else ()
    return {_saying(said.fact): said.fact for text in texts for said in text.facts}


def _paths(sayings: Iterable[Saying]) -> tuple[str, ...]:
    return tuple(sorted({path for _, path, _ in sayings}))


def _names(change: Change) -> frozenset[str]:
    """The keys of the tags, attributes and predicates that a change names."""
    lines = [line for line in (change.before, change.after) if line]
    if lets := [line for line in lines if isinstance(line, s.Let)]:
        return frozenset(key(each.target.steps[-1].name) for each in lets)
    nodes = [node for line in lines for node in s.walk(line)]
    names = [n.name for n in nodes if isinstance(n, s.Slot | s.Step | s.Predicate)]
    names += [n.attribute for n in nodes if isinstance(n, s.Split)]
    if isinstance(change.after or change.before, s.Precedence | s.Ordering):
        names += [n.text for n in nodes if isinstance(n, s.Name)]
    return frozenset(map(key, names))


def _keys(facts: Iterable[Fact]) -> set[str]:
    return {each for fact in facts for each in (fact.key, key(fact.data_path))}


class Blame:
    """Finds the stages at which two traces differ, and the changes that each of those used."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._names = {
            c: _names(c) for c in changes if not isinstance(c.after or c.before, s.Production)
        }
        self._known: dict[int, _Known] = {}
        self._numbers: dict[s.Production, int] = {}
        self._by_place: dict[Position | None, list[Change]] = {}
        for change in changes:
            for line in filter(None, (change.before, change.after)):
                self._by_place.setdefault(line.at, []).append(change)

    def effect(
        self, old: Trace | None, new: Trace | None, outputs: Iterable[tuple[Trace, Trace]] = ()
    ) -> Effect:
        """None is a version that has no text. `outputs` are the named outputs that differ."""
        before, after = _all_sayings(old), _all_sayings(new)
        come, gone = after.keys() - before.keys(), before.keys() - after.keys()
        both = {each[:2] for each in come if after[each].computed} & {each[:2] for each in gone}
        said, dropped = (_paths(x for x in side if x[:2] not in both) for side in (come, gone))
        causes, rules = self._causes(old, new, outputs)
        return Effect(said, dropped, causes, rules, tuple(sorted({path for _, path in both})))

    def _causes(
        self, old: Trace | None, new: Trace | None, outputs: Iterable[tuple[Trace, Trace]]
    ) -> tuple[tuple[Change, ...], tuple[Citation, ...]]:
        if old is None or new is None:
            trace = old or new
            keys = _keys(trace.selection.record.facts if trace else ())
            return tuple(self._of(*AREAS["tables"]) or self._naming(keys, s.Line)), ()
        # Only a production can be blamed for wording, and only another statement for the rest.
        found = list(self._selection(old, new)) if self._names else []
        stages = (
            (self._planning, self._wording, self._finishing) if self._names else (self._wording,)
        )
        for pair in ((old, new), *outputs):
            found += (change for stage in stages for change in stage(*pair))
        causes = tuple(dict.fromkeys(found))
        if causes:
            return causes, ()
        keys = _keys(new.selection.record.facts)
        causes = (*self._of(*_INDIRECT), *self._naming(keys, s.Together, s.SelectionRule))
        causes = causes or tuple(self._of(*AREAS["names and formats"], s.Use))
        used = {each.number for each in self._used(old)}
        fresh = (each.production for each in self._used(new) if each.number not in used)
        rules = dict.fromkeys(map(Citation.of, fresh))
        return causes, tuple(rules)

    def _of(self, *kinds: type[s.Line]) -> list[Change]:
        return [
            change for change in self._names if isinstance(change.after or change.before, kinds)
        ]

    def _naming(self, keys: set[str], *kinds: type[s.Line]) -> list[Change]:
        return [change for change in self._of(*kinds) if self._names[change] & keys]

    def _at(self, lines: Iterable[s.Line | None]) -> Iterator[Change]:
        return (change for line in lines if line for change in self._by_place.get(line.at, ()))

    def _selection(self, old: Trace, new: Trace) -> Iterator[Change]:
        before, after = (
            {_saying(f): t.selection.decisions.get(f.index) for f in t.selection.record.facts}
            for t in (old, new)
        )
        for saying in {**before, **after}:
            was, now = before.get(saying), after.get(saying)
            if saying not in before or saying not in after:
                made = self._naming({key(saying[1].rpartition(".")[2])}, s.Split, s.Let)
                yield from made or self._of(*AREAS["tables"])
            elif (was.action if was else "omit") != (now.action if now else "omit"):
                yield from self._at((now, was))

    def _planning(self, old: Trace, new: Trace) -> Iterator[Change]:
        """A plan differs if a fact that both select has other neighbours, or only one plans it."""
        before, after = ({*map(_saying, t.selection.pool.owed())} for t in (old, new))
        was, now = (_outline(trace, before & after) for trace in (old, new))
        if was != now:
            predicates = {key(m.predicate) for trace in (old, new) for m in trace.plan.messages}
            keys = predicates | _keys(new.selection.record.facts)
            yield from self._naming(predicates, s.Predicate)
            orders = self._of(s.Precedence, s.Ordering)
            yield from (change for change in orders if len(self._names[change] & keys) > 1)
            yield from self._of(s.Schema)
            sorting = self._naming(keys, s.SelectionRule)
            yield from (each for each in sorting if _sorts_differently(each))

    def _wording(self, old: Trace, new: Trace) -> Iterator[Change]:
        """The productions that one text uses and the other does not, for facts that both select."""
        was, now = ({*map(_saying, t.selection.pool.owed())} for t in (old, new))
        moot = {key(path) for _, path, _ in was ^ now} - {key(path) for _, path, _ in was & now}
        before, after = (
            [each for each in self._used(t) if moot.isdisjoint(each.tags)] for t in (old, new)
        )
        for own, others in ((after, before), (before, after)):
            shared = {each.number for each in others}
            yield from self._at(each.production for each in own if each.number not in shared)

    def _used(self, trace: Trace) -> Iterator[_Known]:
        for each in productions_used(trace):
            if id(each) not in self._known:  # by identity, as to hash a production walks all of it
                number = self._numbers.setdefault(each, len(self._numbers))
                self._known[id(each)] = _Known(each, number, said_by(each))
            yield self._known[id(each)]

    def _finishing(self, old: Trace, new: Trace) -> Iterator[Change]:
        """The formats and names that bear on a fact whose own words differ."""
        before, after = _sayings(old), _sayings(new)
        respelled = [
            now.fact
            for saying, now in after.items()
            if (was := before.get(saying))
            and old.text.text[was.start : was.end] != new.text.text[now.start : now.end]
        ]
        yield from self._naming(_keys(respelled), s.Format, s.Naming)


def _sorts_differently(change: Change) -> bool:
    return getattr(change.before, "by", ()) != getattr(change.after, "by", ())


def _outline(trace: Trace, common: set[Saying]) -> list[list[list[Saying]]]:
    """The plan's paragraphs and groups, as far as they hold the common facts."""
    paragraphs = [
        [
            [x for m in group for tag in m.tags for x in map(_saying, tag.facts) if x in common]
            for group in paragraph
        ]
        for paragraph in trace.plan.paragraphs
    ]
    return [groups for paragraph in paragraphs if (groups := list(filter(None, paragraph)))]
