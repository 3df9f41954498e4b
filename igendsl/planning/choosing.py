"""Choosing the next message (Duboue 2005, 2.2.1 and 5.1).

A chooser is a list of preferences. Each keeps the alternatives that it likes best, and the first
of those left, as written in the schema and then in the record, wins.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from igendsl.knowledge.frames import Fact, Frame
from igendsl.language.syntax import ANYTHING, Line, Ordering, SayCategory, Schema
from igendsl.planning.focus import REASONS, FocusState, Move
from igendsl.planning.instances import Instances
from igendsl.planning.messages import Tag
from igendsl.planning.ordering import Order
from igendsl.planning.progress import Instance, PlanProgress
from igendsl.planning.schemata import OpenStep

ONLY = "it is all that the schema allows here"
FIRST = "it comes first in the schema, then in the record"


@dataclass(slots=True, eq=False)
class Option:
    """An instance that the schema allows next. `names` and `own` are its `Label`."""

    instance: Instance
    opening: OpenStep
    focus: Frame
    names: int
    own: int


Preference = Callable[["MessageChooser", list[Option]], list[Option]]


class MessageChooser:
    """The choices of one plan."""

    def __init__(
        self,
        name: str,
        order: Order,
        progress: PlanProgress,
        instances: Instances,
        is_closing: Callable[[str], bool],
    ) -> None:
        self._is_closing = is_closing
        roots = progress.attributes.pool.record.roots
        self.state = FocusState(roots[0] if len(roots) == 1 else None)
        self._instances = instances
        self._involved: set[Frame] = set()
        self._preferences = _CHOOSERS[name]
        self._follows_focus = name in ("focus", "chains")
        self._order, self._is_ordered = order, bool(order)
        self._progress = progress
        self._last: Tag | None = None
        self._sequence: tuple[int, ...] = ()
        self._remembered: Ordering | None = None

    def is_unintroduced(self, entity: Frame | None) -> bool:
        """Whether a tag has yet to bring the entity in."""
        if entity is None or entity in self._involved:
            return False
        return entity in self._instances.unintroduced

    def options(self, openings: Sequence[OpenStep]) -> list[Option]:
        """The alternatives, each with the focus that it would have."""
        options = []
        for opening in openings:
            callers = 0
            for each in opening.way if self._is_ordered else ():
                if isinstance(each, Schema):
                    callers |= self._order.named(each.name)
            for _, candidate, (names, own) in opening.entries:
                focus = candidate.foci[0]
                if len(candidate.foci) > 1 and self._follows_focus:
                    focus = min(candidate.foci, key=self._move)
                options.append(Option(candidate, opening, focus, names | callers, callers or own))
        return options

    def choose(self, options: list[Option], losses: dict[Option, str] | None = None) -> Option:
        """The winner. `losses`, if given, gets for each other option why the winner beat it."""
        for preference in self._preferences:
            if len(options) == 1:
                break
            if isinstance(options[0].opening.call, SayCategory) and preference not in _STATED:
                continue
            kept = preference(self, options) or options
            if losses is not None:
                lost = [option for option in options if option not in kept]
                losses.update((each, self._reason(preference, kept, each)) for each in lost)
            options = kept
        if losses is not None:
            losses.update(dict.fromkeys(options[1:], FIRST))
        return options[0]

    def take(self, option: Option, tags: Sequence[Tag]) -> None:
        """Move the focus on to the message that was chosen."""
        candidate = option.instance
        self.state.advance(option.focus, candidate.entities, self._continues(candidate))
        self._progress.add(option.focus, tags)
        self._involved.update(candidate.entities)
        self._last = tags[0] if len(tags) == 1 else None
        if self._sequence and self._sequence[0] in self._sequence[1:]:
            self._sequence = self._sequence[1:]

    def _continues(self, candidate: Instance) -> bool:
        if self._last is None or len(candidate.parts) != 1:
            return False
        tag = candidate.parts[0][0]
        return tag.subject is self._last.subject and tag.name == self._last.name

    def _move(self, focus: Frame) -> tuple[Move, int]:
        return self.state.move(focus, self._progress.mentioned)

    def _in_list(self, options: list[Option]) -> list[Option]:
        return [
            each
            for each in options
            if each.instance.predicate == ANYTHING and self._continues(each.instance)
        ]

    def _in_sequence(self, options: list[Option]) -> list[Option]:
        if not self._order.sequences:
            return options
        left = reduce(or_, [each.own for each in options])
        while self._sequence and not self._sequence[0] & left:
            self._sequence = self._sequence[1:]
        if not self._sequence and all(each.own for each in options):
            self._sequence, self._remembered = self._order.sequences.get(left, ((), None))
        return [each for each in options if self._sequence and each.own & self._sequence[0]]

    def _in_sequence_if_introduced(self, options: list[Option]) -> list[Option]:
        return self._introduced(self._in_sequence(options))

    def _named(self, options: list[Option]) -> list[Option]:
        """Those that an `order` statement names: what is too rare for one is seldom said first."""
        return [each for each in options if each.names]

    def _introduced(self, options: list[Option]) -> list[Option]:
        return [each for each in options if not self.is_unintroduced(each.instance.assumes)]

    def _not_closing(self, options: list[Option]) -> list[Option]:
        """Those that tell of no death or other end, after which nothing should seem to happen."""
        return [o for o in options if not any(self._tells_end(t) for t, _ in o.instance.parts)]

    def _tells_end(self, tag: Tag) -> bool:
        """By its name, or by a value of one word, as a status may be."""
        value = tag.facts[0].text
        return self._is_closing(tag.name) or (value.isalpha() and self._is_closing(value))

    def _leading_nowhere(self, options: list[Option]) -> list[Option]:
        """Those that bring in no new entity, so that a link comes just before what it leads to."""
        return [
            each
            for each in options
            if not any(
                e is not each.focus and self.is_unintroduced(e) for e in each.instance.entities
            )
        ]

    def _in_order(self, options: list[Option]) -> list[Option]:
        if not self._is_ordered:
            return options
        names: dict[str, int] = {}
        for each in options:
            predicate = each.instance.predicate
            names[predicate] = names.get(predicate, 0) | each.names
        # Instances of one predicate keep the record's order, whichever optional tags they have.
        rivals = {
            predicate: reduce(or_, [names[p] for p in names if p != predicate or p == ANYTHING], 0)
            for predicate in names
        }
        earlier = self._order.earlier
        return [o for o in options if not earlier(o.names) & rivals[o.instance.predicate]]

    def _in_record_order(self, options: list[Option]) -> list[Option]:
        """Of the messages of one predicate, none passes one about an earlier item of its list."""
        due: dict[tuple[str, Frame, str], Fact] = {}
        kept = []
        for each in options:
            is_due = True
            for (holder, attribute), item in _items(each).items():
                is_due &= due.setdefault((each.instance.predicate, holder, attribute), item) is item
            kept += [each] * is_due
        return kept

    def _by_focus(self, options: list[Option]) -> list[Option]:
        moves = {focus: self._move(focus) for focus in {each.focus for each in options}}
        best = min(moves.values())
        return [each for each in options if moves[each.focus] == best]

    def _by_links(self, options: list[Option]) -> list[Option]:
        if not self.state.potential:
            return options
        links = [self.state.links(each.instance.entities) for each in options]
        most = max(links)
        return [each for each, count in zip(options, links, strict=True) if count == most]

    def _reason(self, preference: Preference, kept: list[Option], loser: Option) -> str:
        if preference is MessageChooser._by_focus:
            return REASONS[self._move(kept[0].focus)[0]]
        if preference in (MessageChooser._in_sequence, MessageChooser._in_sequence_if_introduced):
            return f"it is next in the `order` sequence{_place(self._remembered)}"
        if preference is MessageChooser._in_order:
            statement = self._order.statement(reduce(or_, [k.names for k in kept]), loser.names)
            return f"the `order` statement{_place(statement)} puts the other later"
        return _REASONS[preference]


def _items(option: Option) -> dict[tuple[Frame, str], Fact]:
    """The item that a message is in, for each list of the record. A graph's links are no lists."""
    candidate = option.instance
    nodes = [*candidate.bindings.values()] or [candidate.parts[0][0].facts[0]]
    items: dict[tuple[Frame, str], Fact] = {}
    for node in nodes:
        link = node if isinstance(node, Fact) else node.parent
        while link is not None and link.subject.label is None:
            if len(link.subject.facts.get(link.key, ())) > 1:
                other = items.setdefault((link.subject, link.key), link)
                items[link.subject, link.key] = link if link.index > other.index else other
            link = link.subject.parent
    return items


def _place(statement: Line | None) -> str:
    return f" at {statement.at}" if statement and statement.at else ""


_REASONS: dict[Preference, str] = {
    MessageChooser._in_list: "it continues a list",
    MessageChooser._introduced: "the other is about something not yet introduced",
    MessageChooser._not_closing: "the other tells of an end",
    MessageChooser._leading_nowhere: (
        "the other brings in an entity, whose own facts will follow it"
    ),
    MessageChooser._named: "no `order` statement names the other",
    MessageChooser._in_record_order: "the other is about a later item of the same list",
    MessageChooser._by_links: "it has more links to the potential foci",
}
_STATED = (
    MessageChooser._in_sequence,
    MessageChooser._in_sequence_if_introduced,
    MessageChooser._in_order,
)
"""Only these, which `order` statements make, can put off a `say` step that is written first."""

_DUE = (MessageChooser._in_list, MessageChooser._in_sequence, MessageChooser._introduced)
_FOCUS = (
    MessageChooser._in_order,
    MessageChooser._in_record_order,
    MessageChooser._by_focus,
    MessageChooser._by_links,
)
_CHOOSERS: dict[str, tuple[Preference, ...]] = {
    "greedy": (MessageChooser._in_list, MessageChooser._introduced),
    "order": (*_DUE, MessageChooser._in_order),
    "focus": (*_DUE, *_FOCUS),
    "chains": (
        MessageChooser._in_list,
        MessageChooser._in_sequence_if_introduced,
        MessageChooser._introduced,
        MessageChooser._not_closing,
        MessageChooser._leading_nowhere,
        MessageChooser._named,
        *_FOCUS,
    ),
}
