"""The wordings that a person deleted or guarded, which no new production may bring back."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from igendsl.language import syntax
from igendsl.language.lock import Entry
from igendsl.language.syntax import Bracket, Branch, Production, Statement, conjuncts
from igendsl.learning.merging.phrases import Phrase, is_word, phrases, said_by
from igendsl.learning.merging.standing import Standing
from igendsl.learning.merging.topics import inner_topics, topics


class Vetoes:
    """A wording that a standing learned line also has is not deleted: only one use of it was."""

    def __init__(self, was: Standing) -> None:
        self._was = was
        standing = {topic for item in was.learned for topic in topics(item.sense)}
        self._deleted = {topic for each in was.deleted for topic in topics(each)} - standing
        self._guards = {
            topic: each
            for each in was.own
            if isinstance(each, Production) and each.condition and said_by(each)
            if any(is_word(piece) for phrase in phrases(each) for piece in phrase)
            for topic in topics(each)
        }

    def against(self, line: Entry) -> set[str]:
        """Return the topics of the vetoed wordings that a line has."""
        if not (isinstance(line, Production) and (self._deleted or self._guards)):
            return set()
        return {topic for phrase in phrases(line) for topic in self._against(line, phrase)}

    def guard(self, line: Entry) -> Production | None:
        """Return a person's production whose wording the line has without its condition."""
        return next(
            (self._guards[t] for t in sorted(self.against(line)) if t in self._guards), None
        )

    def trimmed(self, line: Statement) -> Statement:
        """Return a new production without the alternatives that have a vetoed wording."""
        is_known = line in self._was.base or line in self._was.overruled
        while isinstance(line, Production) and not is_known and self.against(line):
            allowed = self._allowed(line)
            shorter = next((e for e in _shorter(line) if allowed <= set(phrases(e))), None)
            if shorter is None or not allowed:
                break
            line = shorter
        return line

    def _allowed(self, line: Production) -> set[Phrase]:
        return {phrase for phrase in phrases(line) if not self._against(line, phrase)}

    def _against(self, line: Production, phrase: Phrase) -> set[str]:
        tests = set(conjuncts(line.condition))
        return {
            topic
            for topic in inner_topics(line, phrase)
            if (
                not tests.issuperset(conjuncts(self._guards[topic].condition))
                if topic in self._guards
                else topic in self._deleted
            )
        }


def _shorter(line: Production) -> Iterator[Production]:
    """The production less one alternative or optional part. An `else` chain is left whole."""
    for place, item in enumerate(line.items):
        if isinstance(item, Bracket) and not item.ordered:
            for gone in item.branches:
                left = tuple(each for each in item.branches if each is not gone)
                if left or item.optional:
                    items = (*line.items[:place], *_of(item, left), *line.items[place + 1 :])
                    yield replace(line, items=items)


def _of(bracket: Bracket, branches: tuple[Branch, ...]) -> tuple[syntax.Item, ...]:
    if len(branches) == 1 and not (bracket.optional or branches[0].condition):
        return branches[0].items
    return (replace(bracket, branches=branches),) if branches else ()
