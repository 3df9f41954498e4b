"""Which texts a change to the rules alters, grouped by the rules that are responsible."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from igendsl.batch.markup import to_markdown
from igendsl.batch.records import records_of
from igendsl.batch.running import in_chunks
from igendsl.batch.tasks import Chunk
from igendsl.domain import Domain, Trace
from igendsl.knowledge.frames import Record
from igendsl.knowledge.readers import Row
from igendsl.language.diagnostics import IgenError, Position
from igendsl.realizing.composing import Wanted
from igendsl.realizing.pausing import Pausing, abreast, completed, in_runs
from igendsl.realizing.text import Text
from igendsl.review.blame import Blame, Effect
from igendsl.review.meaning import Change
from igendsl.review.unaffected import Unaffected
from igendsl.review.words import WordRun, word_diff


@dataclass(frozen=True, slots=True)
class AlteredText:
    """One record's two texts. A version that fails on the record has no text, and an `error`."""

    at: Position
    before: str
    after: str
    error: str = ""

    @property
    def words(self) -> list[WordRun]:
        return word_diff(self.before, self.after)

    def to_json(self) -> dict[str, Any]:
        words = [run._asdict() for run in self.words]
        texts = {"before": self.before, "after": self.after, "words": words}
        return {"record": str(self.at), **texts, "error": self.error or None}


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
                "recomputed": effect.recomputed,
                "causes": [change.to_json() for change in effect.causes],
                "now_uses": [{"rule": rule.at, "source": rule.source} for rule in effect.rules],
                "texts": [text.to_json() for text in texts],
            }
            for effect, texts in self.groups
        ]
        totals = {"newly_said": self.attributes(False), "dropped": self.attributes(True)}
        return {"records": self.records, "altered": self.altered, **totals, "groups": groups}


_Traced = tuple[Trace | None, IgenError | None]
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
    with closing(in_chunks(domain, task, _paired(old, new, rows, root), jobs)) as chunks:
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
    ranked = sorted(groups, key=lambda e: (not e.alters_facts, -len(groups[e])))
    return Effects(count, tuple((effect, tuple(groups[effect])) for effect in ranked))


def _paired(
    old: Domain | None, new: Domain | None, rows: Iterable[Row], root: str | None
) -> Iterator[Row]:
    """A row for each record, whose data is a pair: what each version makes of it, or None.

    Where the versions group the rows differently, records that start on the same row are a pair.
    """
    if not any(each and (each.shaping.steps or each.computer.needs_table) for each in (old, new)):
        yield from (Row((data, data), at) for data, at in rows)
        return
    table = list(rows)
    pairs: dict[tuple[Position, int], list[Any]] = {}
    for side, domain in ((1, new), (0, old)):
        seen: Counter[Position] = Counter()
        for data, at in records_of(domain, table, root) if domain else ():
            seen[at] += 1
            pairs.setdefault((at, seen[at]), [None, None])[side] = data
    yield from (Row(tuple(pair), at) for (at, _), pair in pairs.items())


class _Comparison:
    """A batch task: for each row, how its text alters, or the error if both versions fail."""

    def __init__(
        self, old: Domain | None, new: Domain | None, changes: Sequence[Change], root: str | None
    ) -> None:
        self._old, self._new, self._root = old, new, root
        self._blame = Blame(changes)
        self._numbers = {change: number for number, change in enumerate(changes)}
        self._unaffected = Unaffected(old, new) if old and new else None

    def __call__(self, _: Domain, chunk: Chunk) -> list[_Outcome]:
        outcomes: list[_Outcome] = []
        for rows in in_runs(chunk):
            outcomes += abreast([self._outcome(old, new, at) for (old, new), at in rows])
        return outcomes

    def _outcome(self, old: Any, new: Any, at: Position) -> Pausing[_Outcome]:
        if self._unaffected and self._unaffected.includes(old, new, self._root, at):
            return None
        before = yield from self._traced(self._old, old, at)
        after = yield from self._traced(self._new, new, at)
        yield
        outcome = self._compare(before, after, old, new, at)
        for (trace, _), data in ((before, old), (after, new)):
            if trace and not isinstance(data, Record):
                trace.selection.release()
        return outcome

    def _compare(self, one: _Traced, other: _Traced, old: Any, new: Any, at: Position) -> _Outcome:
        (before, was_wrong), (after, is_wrong) = one, other
        if was_wrong and is_wrong:
            return is_wrong
        texts = [trace.text if trace else Text("", []) for trace in (before, after)]
        was, now = (_whole(each, str) for each in texts)
        if was == now and any(part.markup for t in texts for part in (t, *t.outputs.values())):
            was, now = (_whole(each, to_markdown) for each in texts)
        if was == now:
            return None
        error = f"now fails: {is_wrong}" if is_wrong else was_wrong and f"failed: {was_wrong}"
        effect = self._blame.effect(before, after, self._outputs(texts, old, new, at))
        numbers = [self._numbers[change] for change in effect.causes]
        return replace(effect, causes=()), numbers, AlteredText(at, was, now, error or "")

    def _outputs(
        self, texts: Sequence[Text], old: Any, new: Any, at: Position
    ) -> Iterator[tuple[Trace, Trace]]:
        """The two traces of each named output that differs."""
        was, now = (text.outputs for text in texts)
        for name in (each for each in now if each in was):
            if (was[name].text, was[name].markup) != (now[name].text, now[name].markup):
                before, _ = completed(self._traced(self._old, old, at, name))
                after, _ = completed(self._traced(self._new, new, at, name))
                if before and after:
                    yield before, after

    def _traced(
        self, domain: Domain | None, data: Any, at: Position, output: str | None = None
    ) -> Pausing[_Traced]:
        """As much of a trace as blame reads: no runners-up, reasons for the plan or tokens."""
        if domain is None or data is None:
            return None, None
        try:
            record = domain.read(data, self._root, at)
            yield
            work = domain.run(record, Wanted(), output, None, is_spare=record is not data)
            selection, composition = yield from work
        except IgenError as error:
            return None, error
        passages = tuple(zip(composition.passages, composition.choice, strict=True))
        return Trace(selection, composition.plan, passages, composition.texts[0]), None


def _whole(text: Text, spell: Callable[[Text], str]) -> str:
    """The record's text, then each named output that is not part of it."""
    main = spell(text)
    apart = (f"{n}: {spell(each)}" for n, each in text.outputs.items() if spell(each) not in main)
    return "\n\n".join(filter(None, (main, *apart)))
