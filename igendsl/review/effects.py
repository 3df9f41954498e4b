"""Which texts a change to the rules alters, and which rule is responsible for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from igendsl.batch.running import in_chunks
from igendsl.batch.tasks import Chunk
from igendsl.domain import Domain, Trace
from igendsl.knowledge.frames import Fact
from igendsl.knowledge.readers import Row
from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.syntax import key
from igendsl.learning.merging.topics import said_by
from igendsl.realizing.text import Said
from igendsl.review.meaning import AREAS, Change
from igendsl.review.tracing import Citation, productions_used
from igendsl.review.unaffected import Unaffected
from igendsl.review.words import Run, word_diff

Saying = tuple[str, str, str]
"""A fact as two versions can both know it: its subject, its path and its value."""


@dataclass(frozen=True, slots=True)
class AlteredText:
    """One record's two texts. A version that fails on the record has no text, and an `error`."""

    at: Position
    before: str
    after: str
    error: str = ""

    @property
    def words(self) -> list[Run]:
        return word_diff(self.before, self.after)

    def to_json(self) -> dict[str, Any]:
        words = [run._asdict() for run in self.words]
        texts = {"before": self.before, "after": self.after, "words": words}
        return {"record": str(self.at), **texts, "error": self.error or None}


@dataclass(frozen=True, slots=True)
class Effect:
    """What like alterations share.

    `causes` are the changes that bear on the text. Where none does directly, as when new examples
    sway the ranker, `rules` are the productions that the text now uses and did not before.
    """

    said: tuple[str, ...]
    dropped: tuple[str, ...]
    causes: tuple[Change, ...]
    rules: tuple[Citation, ...] = ()


@dataclass(frozen=True, slots=True)
class Effects:
    """The altered texts by effect: first those that say or drop an attribute, then the most."""

    records: int
    groups: tuple[tuple[Effect, tuple[AlteredText, ...]], ...]

    @property
    def altered(self) -> int:
        return sum(len(texts) for _, texts in self.groups)

    def attributes(self, dropped: bool) -> dict[str, int]:
        """The attributes that are newly said, or dropped, each with the number of texts."""
        counts: dict[str, int] = {}
        for effect, texts in self.groups:
            for name in effect.dropped if dropped else effect.said:
                counts[name] = counts.get(name, 0) + len(texts)
        return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))

    def to_json(self) -> dict[str, Any]:
        groups = [
            {
                "newly_said": effect.said,
                "dropped": effect.dropped,
                "causes": [change.to_json() for change in effect.causes],
                "now_uses": [{"rule": rule.at, "source": rule.source} for rule in effect.rules],
                "texts": [text.to_json() for text in texts],
            }
            for effect, texts in self.groups
        ]
        totals = {"newly_said": self.attributes(False), "dropped": self.attributes(True)}
        return {"records": self.records, "altered": self.altered, **totals, "groups": groups}


_Outcome = tuple[Effect, list[int], AlteredText] | IgenError | None
"""Changes compare by identity, so an effect's causes leave a worker as their numbers."""


def effects(
    old: Domain | None,
    new: Domain | None,
    changes: Sequence[Change],
    rows: Iterable[Row],
    root: str | None = None,
    jobs: int = 1,
) -> Effects:
    """Generate each record with both versions. None is a version without the domain."""
    groups: dict[Effect, list[AlteredText]] = {}
    count, foreign = 0, []
    domain = new or old
    assert domain is not None
    task = _Comparison(old, new, changes, root)
    with closing(in_chunks(domain, task, rows, jobs)) as chunks:
        for outcome in chain.from_iterable(chunks):
            count += 1
            if isinstance(outcome, IgenError):
                if outcome.diagnostics[0].code != "no-shared-attribute":
                    raise outcome
                foreign.append(outcome)
            elif outcome:
                effect, numbers, altered = outcome
                causes = tuple(changes[number] for number in numbers)
                groups.setdefault(replace(effect, causes=causes), []).append(altered)
    if foreign and len(foreign) == count:
        raise foreign[0]  # the wrong input must not pass for a change that alters no text
    ranked = sorted(groups, key=lambda e: (not (e.said or e.dropped), -len(groups[e])))
    return Effects(count, tuple((effect, tuple(groups[effect])) for effect in ranked))


class _Comparison:
    """A batch task: for each row, how its text alters, or the error if both versions fail."""

    def __init__(
        self, old: Domain | None, new: Domain | None, changes: Sequence[Change], root: str | None
    ) -> None:
        self._old, self._new, self._root = old, new, root
        self._blame = _Blame(changes)
        self._numbers = {change: number for number, change in enumerate(changes)}
        self._unaffected = Unaffected(old, new) if old and new else None

    def __call__(self, _: Domain, chunk: Chunk) -> list[_Outcome]:
        return [self._compare(Row(*row)) for row in chunk]

    def _compare(self, row: Row) -> _Outcome:
        if self._unaffected and self._unaffected.includes(row, self._root):
            return None
        before, was_wrong = _traced(self._old, row, self._root)
        after, is_wrong = _traced(self._new, row, self._root)
        if was_wrong and is_wrong:
            return is_wrong
        was, now = (trace.text.text if trace else "" for trace in (before, after))
        if was == now:
            return None
        error = f"now fails: {is_wrong}" if is_wrong else was_wrong and f"failed: {was_wrong}"
        effect = self._blame.effect(before, after)
        numbers = [self._numbers[change] for change in effect.causes]
        return replace(effect, causes=()), numbers, AlteredText(row.at, was, now, error or "")


def _traced(
    domain: Domain | None, row: Row, root: str | None
) -> tuple[Trace | None, IgenError | None]:
    if domain is None:
        return None, None
    try:
        return domain.trace(domain.read(row.data, root, row.at), variants=1), None
    except IgenError as error:
        return None, error


def _saying(fact: Fact) -> Saying:
    return fact.subject.title, fact.data_path, fact.text


def _sayings(trace: Trace | None) -> dict[Saying, Said]:
    return {_saying(said.fact): said for said in trace.text.facts} if trace else {}


def _paths(sayings: Iterable[Saying]) -> tuple[str, ...]:
    return tuple(sorted({path for _, path, _ in sayings}))


def _names(change: Change) -> frozenset[str]:
    """The keys of the tags, attributes and predicates that a change names."""
    nodes = [node for line in (change.before, change.after) if line for node in s.walk(line)]
    names = [n.name for n in nodes if isinstance(n, s.Slot | s.Step | s.Predicate)]
    names += [n.attribute for n in nodes if isinstance(n, s.Split)]
    if isinstance(change.after or change.before, s.Precedence | s.Ordering):
        names += [n.text for n in nodes if isinstance(n, s.Name)]
    return frozenset(map(key, names))


def _keys(facts: Iterable[Fact]) -> set[str]:
    return {each for fact in facts for each in (fact.key, key(fact.data_path))}


class _Blame:
    """Finds the stages at which two traces differ, and the changes that each of those used."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._names = {
            c: _names(c) for c in changes if not isinstance(c.after or c.before, s.Production)
        }
        self._by_place: dict[Position | None, list[Change]] = {}
        for change in changes:
            for line in filter(None, (change.before, change.after)):
                self._by_place.setdefault(line.at, []).append(change)

    def effect(self, old: Trace | None, new: Trace | None) -> Effect:
        before, after = _sayings(old), _sayings(new)
        said, dropped = _paths(after.keys() - before.keys()), _paths(before.keys() - after.keys())
        if old is None or new is None:
            trace = old or new
            keys = _keys(trace.selection.record.facts if trace else ())
            return Effect(said, dropped, tuple(self._naming(keys, s.Line)))
        stages = (self._selection, self._planning, self._wording, self._finishing)
        causes = tuple(dict.fromkeys(change for stage in stages for change in stage(old, new)))
        if causes:
            return Effect(said, dropped, causes)
        indirect = (*AREAS["examples"], *AREAS["settings"], s.TypeDeclaration, s.Ban, s.Without)
        keys = _keys(new.selection.record.facts)
        causes = (*self._of(*indirect), *self._naming(keys, s.Together, s.SelectionRule))
        causes = causes or (*self._of(*AREAS["names and formats"]),)
        used = set(productions_used(old))
        rules = dict.fromkeys(Citation.of(p) for p in productions_used(new) if p not in used)
        return Effect(said, dropped, causes, tuple(rules))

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
                yield from self._naming({key(saying[1].rpartition(".")[2])}, s.Split)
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

    def _wording(self, old: Trace, new: Trace) -> Iterator[Change]:
        """The productions that one text uses and the other does not, for facts that both select."""
        was, now = ({*map(_saying, t.selection.pool.owed())} for t in (old, new))
        moot = {key(path) for _, path, _ in was ^ now} - {key(path) for _, path, _ in was & now}
        before, after = (
            [p for p in productions_used(t) if moot.isdisjoint(said_by(p))] for t in (old, new)
        )
        yield from self._at(each for each in after if each not in before)
        yield from self._at(each for each in before if each not in after)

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
