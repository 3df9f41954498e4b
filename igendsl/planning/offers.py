"""The tags that `say CATEGORY(x)` offers: the selected facts that its productions could bind.

The productions are read as a graph. Its nodes are their variables, and `$winner(x, w)` is an arc
from `x` to `w`. A record is walked along the same arcs, so a category is offered nothing about an
entity that it cannot reach.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import itemgetter
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import FrameOrFact, frame_of
from igendsl.knowledge.pool import Pool
from igendsl.language.graphs import closure
from igendsl.language.syntax import ANY, Category, Listing, Production, Slot, key, walk
from igendsl.planning.messages import Tag


class _Role(NamedTuple):
    """An argument of a category. `listed`: the phrases are items of a list, one for each value."""

    category: str
    place: int
    listed: bool


@dataclass(slots=True)
class _Wish:
    """A tag that is asked of an entity. `then` is what is asked of the entity that it gives."""

    name: str
    printed: bool = False
    singly: bool = False
    then: _Wishes | None = None


@dataclass(slots=True, eq=False)
class _Wishes:
    """What is asked of one entity: some tags, and all that the `roles` that it plays ask."""

    tags: list[_Wish] = field(default_factory=list)
    roles: list[_Wishes] = field(default_factory=list)


_Answer = tuple[Frame, _Wishes, str, tuple[Fact, ...]]
"""The values that a frame has for one of some wishes, which is given by its name."""

_Only = dict[tuple[Frame, str], Fact]
"""The one value to offer of a frame's attribute."""


class _Needs(NamedTuple):
    """A category's wishes: of its arguments, of tags with no subject, and of untied variables."""

    arguments: list[_Wishes]
    bare: _Wishes
    untied: list[_Wishes]


class Offers:
    """The productions are read when a schema first says a category."""

    def __init__(self, productions: Callable[[], Iterable[Production]]) -> None:
        self._productions = productions
        self._needs = cache(self._read)
        self._merged = cache(_merged)

    def tags(self, category: str, nodes: Sequence[FrameOrFact], pool: Pool) -> tuple[Tag, ...]:
        """The tags for a phrase about these nodes, in the record's order.

        A node that is a plain value stands for the frame that has it, with that value alone.
        """
        needs = self._needs(category)
        frames = [entity_of(node) for node in nodes]
        starts = frames or pool.record.roots
        queue = list(zip(frames, needs.arguments, strict=False))
        queue += [(frame, needs.bare) for frame in starts if needs.bare.tags]
        only = {(n.subject, n.key): n for n in nodes if isinstance(n, Fact) and n.target is None}
        ceded: set[_Answer] = set()
        if untied := needs.untied + needs.arguments[len(frames) :]:
            anyone = list(closure(starts, _linked))
            queue += [(frame, wishes) for frame in anyone for wishes in untied]
            ceded.update(*(self._ceded(wishes, anyone, pool, only) for wishes in untied))
        found: dict[object, Tag] = {}
        seen = set(queue)
        for frame, wishes in queue:
            for wish, merges, further in self._merged(wishes):
                for facts in _values(frame, wish, merges, pool, only):
                    if ceded and (frame, wishes, wish.name, facts) in ceded:
                        continue
                    if (name := (key(wish.name), frame, facts)) not in found:
                        found[name] = Tag(wish.name, frame, facts, _way(frame, facts[0], wish))
                    for then in further:
                        if (target := facts[0].target) and (target, then) not in seen:
                            seen.add((target, then))
                            queue.append((target, then))
        return tuple(sorted(found.values(), key=lambda tag: tag.facts[0].index))

    def _ceded(
        self, wishes: _Wishes, frames: Sequence[Frame], pool: Pool, only: _Only
    ) -> Iterator[_Answer]:
        """The answers that would offer a fact to an untied variable a second time.

        An item and the frame around it can both answer `$goal.minute(y)`. The fact is for the one
        that answers more of the variable's tags, then with more values at once, then the inner.
        """
        asked = self._merged(wishes)
        if not any("." in wish.name for wish, _, _ in asked):
            return
        ranked: list[tuple[tuple[int, int, int], _Answer]] = []
        for frame in frames:
            answers = {w.name: _values(frame, w, merges, pool, only) for w, merges, _ in asked}
            answered, depth = sum(map(bool, answers.values())), len(frame.path)
            ranked += [
                ((answered, len(facts), depth), (frame, wishes, name, facts))
                for name, values in answers.items()
                for facts in values
            ]
        takers: dict[tuple[str, Fact], Frame] = {}
        for _, (frame, _, name, facts) in sorted(ranked, key=itemgetter(0), reverse=True):
            others = {takers.get((name, fact), frame) for fact in facts} - {frame}
            if any(len(other.path) != len(frame.path) for other in others):
                yield frame, wishes, name, facts
            else:
                takers.update({(name, fact): frame for fact in facts})

    @cached_property
    def _by_head(self) -> dict[str, list[Production]]:
        found: dict[str, list[Production]] = {}
        for each in self._productions():
            found.setdefault(each.head.name, []).append(each)
        return found

    def _read(self, category: str) -> _Needs:
        roles: dict[_Role, _Wishes] = {}
        needs = _Needs([], _Wishes(), [])

        def used(use: tuple[str, bool]) -> Iterator[tuple[str, bool]]:
            for production in self._by_head.get(use[0], ()):
                yield from _read_production(production, use[1], roles, needs)

        closure([(category, False)], used)
        while (role := _Role(category, len(needs.arguments), False)) in roles:
            needs.arguments.append(roles[role])
        return needs


def entity_of(node: FrameOrFact) -> Frame:
    """The frame that a node is or links to; for a plain value, the frame that has it."""
    return node if isinstance(node, Frame) else node.target or node.subject


def _read_production(
    production: Production, listed: bool, roles: dict[_Role, _Wishes], needs: _Needs
) -> Iterator[tuple[str, bool]]:
    """Add the production's arcs. Yield the categories that it uses, and whether in a list."""
    variables: dict[str, _Wishes] = {}

    def wishes(variable: str) -> _Wishes:
        return variables.setdefault(variable, _Wishes())

    head = [each.text for each in production.head.arguments]
    tied = set(head)
    for place, variable in enumerate(head):
        role = _Role(production.head.name, place, listed)
        roles.setdefault(role, _Wishes()).roles.append(wishes(variable))
    body = [node for item in production.items for node in walk(item)]
    tested = [
        node
        for owner in (production, *body)
        if (condition := getattr(owner, "condition", None))
        for node in walk(condition)
    ]
    unprinted = set(map(id, tested))
    lists = {id(node.category) for node in body if isinstance(node, Listing)}
    for node in (*body, *tested):
        if isinstance(node, Slot) and node.name != ANY:
            subject, entity, *_ = *(each.text for each in node.arguments), "", ""
            singly = bool(entity) or (listed and (subject in head or not subject))
            wish = _Wish(node.name, id(node) not in unprinted, singly)
            if entity:
                wish.then = wishes(entity)
                tied.add(entity)
            (wishes(subject) if subject else needs.bare).tags.append(wish)
        elif isinstance(node, Category):
            for place, argument in enumerate(node.arguments):
                role = _Role(node.name, place, listed or id(node) in lists)
                wishes(argument.text).roles.append(roles.setdefault(role, _Wishes()))
            yield node.name, listed or id(node) in lists
    needs.untied.extend(each for name, each in variables.items() if name not in tied)


def _merged(wishes: _Wishes) -> list[tuple[_Wish, bool, list[_Wishes]]]:
    """One wish for each tag, whether its values make one list, and what is asked of them.

    Values from several items of a list make one tag only if nothing else is asked of those items.
    """
    by_key: dict[str, tuple[_Wish, list[_Wishes]]] = {}
    for each in closure([wishes], lambda held: held.roles):
        for wish in each.tags:
            whole, further = by_key.setdefault(key(wish.name), (_Wish(wish.name), []))
            whole.printed |= wish.printed
            whole.singly |= wish.singly
            further += [wish.then] if wish.then else []
    lists = [name.partition(".")[0] for name in by_key if "." in name]
    return [
        (wish, lists.count(name.partition(".")[0]) < 2, further)
        for name, (wish, further) in by_key.items()
    ]


def _values(
    frame: Frame, wish: _Wish, merges: bool, pool: Pool, only: _Only
) -> list[tuple[Fact, ...]]:
    """The values of each tag that answers the wish."""
    name = key(wish.name)
    facts = reached(frame, name)
    if not facts and frame.parent is not None and "." in name:
        own = key(".".join(frame.path)) + "."
        facts = reached(frame, name[len(own) :]) if name.startswith(own) else ()
    facts = [
        fact
        for fact in facts
        if (fact.index not in pool.consulted or (fact.is_structure and not wish.printed))
        and (fact.target is None or not wish.printed or pool.name(fact.target) is not None)
        and (not only or only.get((fact.subject, fact.key), fact) is fact)
    ]
    if len(facts) < 2:
        return [tuple(facts)] if facts else []
    if wish.singly and (facts[0].target or facts[0].subject is frame):
        return [(fact,) for fact in facts]
    if merges and not wish.singly:
        return [tuple(facts)]
    by_item: dict[Frame, list[Fact]] = {}
    for fact in facts:
        by_item.setdefault(fact.subject, []).append(fact)
    return list(map(tuple, by_item.values()))


def reached(frame: Frame, name: str) -> Sequence[Fact]:
    """The facts at a dotted key. A dot is a step to a nested frame, or part of an attribute."""
    if facts := frame.facts.get(name):
        return facts
    dot = name.find(".")
    while dot > 0 and name[:dot] not in frame.facts:
        dot = name.find(".", dot + 1)
    if dot <= 0:
        return ()
    nested = dict.fromkeys(filter(None, map(frame_of, frame.facts[name[:dot]])))
    return [fact for each in nested for fact in reached(each, name[dot + 1 :])]


def _way(frame: Frame, fact: Fact, wish: _Wish) -> tuple[str, ...]:
    return (fact.attribute,) if fact.subject is frame else tuple(wish.name.split("."))


def _linked(frame: Frame) -> list[Frame]:
    return [link.target for facts in frame.facts.values() for link in facts if link.target]
