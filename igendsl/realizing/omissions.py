"""Why the phrase of a `say` step leaves out a fact that it was offered."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from igendsl.knowledge.frames import Fact
from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position
from igendsl.planning.offers import reached
from igendsl.realizing.edges import Edge
from igendsl.realizing.guards import Check
from igendsl.realizing.inputs import Input
from igendsl.realizing.realizer import Passage
from igendsl.realizing.resolving import bindings


class Omission(NamedTuple):
    """It is `intended` if a condition read the fact, and the words are right for its value."""

    reason: str
    intended: bool = False


def omissions(passage: Passage) -> Iterator[tuple[Fact, Omission]]:
    """What the best phrase's own conditions leave out, the most telling reason first."""
    given, cover = passage.input, passage.search.covers[0]
    phrases = [_Phrase(e, given) for each in cover.sentences for _, e in each.derivation()]
    for place, tag in enumerate(given.tags[: given.shape.size]):
        if cover.unsaid >> place & 1:
            for fact in tag.facts:
                found = [why for each in phrases for why in each.omissions(fact, place)]
                found.sort(key=lambda each: not each.intended)
                found += _for_special_case(passage, phrases, fact, place)
                yield from ((fact, why) for why in found[:1])


def _for_special_case(
    passage: Passage, phrases: list[_Phrase], fact: Fact, place: int
) -> Iterator[Omission]:
    used = {each.edge.rule for each in phrases}
    for loser, special in passage.search.defeats:
        if special and special.rule in used and loser.mask >> place & 1:
            yield Omission(
                f"the special case{_at(special.rule.production.at)} applies, and does not say it; "
                f"add it there, or write `select {fact.data_path} if ...` for the other cases"
            )


class _Phrase:
    """One production of a derivation, with the entities of its variables."""

    def __init__(self, edge: Edge, given: Input) -> None:
        self.edge, self._given = edge, given
        self._entities: Mapping[str, int] = bindings(edge)[1]

    def omissions(self, fact: Fact, place: int) -> Iterator[Omission]:
        name = self._given.shape.tags[place].key
        for part in self.edge.parts():
            for check in part.rule.checks:
                if any(self._pins(each, fact) for each in s.conjuncts(check.guard.condition)):
                    at = _at(check.guard.condition.at)
                    yield Omission(f"the words stand for it, by their condition{at}", True)
            branches = (
                branch
                for use, child in zip(part.rule.uses, part.children, strict=True)
                for branch in use.branches
                if child is None or child.rule is not branch
            )
            for branch in (inner for each in branches for inner in each.with_branches()):
                inside = (tag for each in branch.with_branches() for tag, _ in each.pattern.tags)
                if any(key == name and self._is_about(about, place) for key, about in inside):
                    failed = (each for each in branch.checks if self._fails(each, place))
                    yield from (self._for_bracket(each, fact, name) for each in failed)

    def _for_bracket(self, check: Check, fact: Fact, name: str) -> Omission:
        condition = check.guard.condition
        reason = f"the condition of its bracket{_at(condition.at)} leaves it out"
        is_read = any(key == name for key, _ in check.guard.tags)
        if is_read or any(self._reaches(node, fact) for node in s.walk(condition)):
            return Omission(reason, True)
        cure = f"to do so quietly, put the condition on `select {fact.data_path} if ...`"
        return Omission(f"{reason}; {cure}")

    def _is_about(self, variables: tuple[str, ...], place: int) -> bool:
        """Whether a tag with these variables could be the one at this place of the input."""
        subject = self._given.shape.tags[place].subject
        return all(self._entities.get(each, subject) == subject for each in variables[:1])

    def _fails(self, check: Check, place: int) -> bool:
        """Whether the guard is known not to hold, for this phrase and the tag at this place."""
        shape, guard = self._given.shape, check.guard
        if check.is_on_entity:
            entity = self._entities.get(guard.variables[0], shape.tags[place].subject)
            return check.symbol not in shape.entities[entity]
        if check.is_on_tag:
            name, subject = guard.tags[0][0], shape.tags[place].subject
            tested = [tag for tag in shape.tags if tag.key == name and tag.subject == subject]
            return all(check.symbol not in tag.symbols for tag in tested)
        return all(symbol != check.symbol for symbol, _ in shape.relations)

    def _pins(self, condition: s.Condition, fact: Fact) -> bool:
        """Whether the condition is that the fact, as the only value of a path, is a constant."""
        if not (isinstance(condition, s.Compare) and condition.operator == "="):
            return False
        sides = condition.left, condition.right
        return (
            any(isinstance(each, s.Constant) for each in sides)
            and any(self._reaches(each, fact) for each in sides)
            and len(fact.subject.facts[fact.key]) == 1
        )

    def _reaches(self, node: s.Node, fact: Fact) -> bool:
        if not isinstance(node, s.Path) or node.steps[0].name not in self._entities:
            return False
        frame = self._given.entities[self._entities[node.steps[0].name]]
        return fact in reached(frame, s.key(".".join(step.name for step in node.steps[1:])))


def _at(position: Position | None) -> str:
    return f" ({position})" if position else ""
