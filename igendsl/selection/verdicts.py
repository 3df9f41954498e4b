"""What one selection rule decides of the facts at the ends of its ways."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from igendsl.knowledge.conditions import EVERY_FACT, ROOT, VALUE, Bindings, Conditions
from igendsl.knowledge.data import Undecided
from igendsl.knowledge.frames import TYPE, Fact, Frame
from igendsl.knowledge.paths import top_of
from igendsl.language.syntax import ANY, SelectionRule, key
from igendsl.selection.ways import Way, in_input_order


class CompiledRule:
    """A compiled `select`, `omit` or `consult`. An `omit` that cannot be decided applies."""

    __slots__ = (
        "_sort",
        "_test",
        "is_on_every_fact",
        "is_plain",
        "is_unconditional",
        "names_type",
        "omits",
        "rule",
        "selects",
        "starts_anywhere",
    )

    def __init__(self, rule: SelectionRule, conditions: Conditions) -> None:
        steps = rule.path.steps
        self.rule, self.omits, self.selects = rule, rule.action == "omit", rule.action == "select"
        self.starts_anywhere = steps[0].name == ANY
        self.is_on_every_fact = self.starts_anywhere and len(steps) == 1
        self.names_type = key(steps[-1].name) == TYPE
        variables = {VALUE, ROOT, EVERY_FACT} if self.is_on_every_fact else {VALUE, ROOT}
        test = conditions.test(rule.condition, variables, self.omits)
        self._test = None if rule.condition is None else test
        self._sort = conditions.sorter(rule.by, variables) if rule.by else None
        self.is_plain = not (self.is_on_every_fact or rule.by or rule.limit is not None)
        self.is_unconditional = self.is_plain and rule.condition is None

    def meeting(self, ways: Sequence[Way]) -> Sequence[Way]:
        """The ways of whose last fact the condition holds, in input order."""
        ways, test = in_input_order(ways), self._test
        if test is None:
            return ways
        return [way for way in ways if test(bindings(way[0].subject, way[-1]))]

    def holds_of_any_link(self, link: Fact) -> bool:
        """Whether a rule on `*` alone would hold of this link whatever it led to.

        Every link meets `* if value != "n/a"`, which says nothing of the facts below it.
        """
        bound = bindings(link.subject, replace(link, target=Frame(-1)))
        return self._test is None or self._test(bound)

    def ordered(self, ways: Sequence[Way]) -> Sequence[Way] | None:
        """The ways in the order of `by`; None if their keys cannot be compared."""
        if self._sort is None or not ways:
            return ways
        try:
            ends = self._sort([way[-1] for way in ways], {ROOT: (top_of(ways[0][0].subject),)})
        except Undecided as doubt:
            kept = "the rule covers them all" if self.omits else "the rule covers none"
            doubt.report("they are not sorted" if self.rule.limit is None else kept, self.rule.at)
            return None
        places = {fact: place for place, fact in enumerate(ends)}
        return sorted(ways, key=lambda way: places[way[-1]])


@dataclass(slots=True)
class RuleDecisions:
    """What the rules have decided so far. `originals` is as in a `ComputedRecord`."""

    originals: Mapping[Fact, Fact]
    decided: dict[Fact, SelectionRule] = field(default_factory=dict)
    walked: set[Fact] = field(default_factory=set)
    ranks: dict[Fact, int] = field(default_factory=dict)

    def is_omitted(self, fact: Fact) -> bool:
        rule = self.decided.get(fact) or self.decided.get(self.originals.get(fact, fact))
        return rule is not None and rule.action == "omit"

    def apply(self, each: CompiledRule, ways: Sequence[Way]) -> None:
        """`first` passes over what is omitted, but counts what another rule selects.

        So the order of the rules does not matter.
        """
        rule, taken = each.rule, dict[Frame, set[Fact]]()
        ordered, limit = each.ordered(ways), rule.limit
        if ordered is None and limit is not None and not each.omits:
            return
        for way in ways if ordered is None else ordered:
            last = way[-1]
            if each.starts_anywhere and self._is_out_of_reach(each, last):
                continue
            if each.is_on_every_fact and last.is_structure and each.holds_of_any_link(last):
                if not each.omits:
                    self.cover(each, way, way)
                continue
            if limit is not None and ordered is not None:
                if not each.omits and self.is_omitted(last):
                    continue
                counted = taken.setdefault(way[0].subject, set())
                if last not in counted and len(counted) >= limit:
                    continue
                counted.add(last)
            if rule.by and not each.omits:
                for fact in way:
                    self.ranks.setdefault(fact, len(self.ranks))
            self.cover(each, way, self._at_and_below(each, way) if last.is_structure else (last,))

    def cover(self, each: CompiledRule, way: Sequence[Fact], covered: Iterable[Fact]) -> None:
        for fact in covered:
            if fact.key != TYPE or each.names_type:
                self.decided.setdefault(fact, each.rule)
        if each.selects:
            self.walked.update(way)
        elif each.omits and way[-1].target is None and way[-1] in self.originals:
            self.decided.setdefault(self.originals[way[-1]], each.rule)

    def _is_out_of_reach(self, each: CompiledRule, fact: Fact) -> bool:
        """A `*` selects no copy, and alone no computed fact; nor does it omit through one."""
        if not fact.computed:
            return False
        if each.omits:
            return fact.target is not None and fact.target.parent is not fact
        return each.is_on_every_fact or fact in self.originals

    def _at_and_below(self, each: CompiledRule, way: Sequence[Fact]) -> list[Fact]:
        """The last fact and all that hangs from it, but for computed facts unless it is to omit.

        A link back up the way brings nothing with it.
        """
        found = [way[-1]]
        above = {link.subject for link in way}
        for fact in found:
            frame = fact.target
            if frame is None or frame.parent is None or frame in above or not fact.is_structure:
                continue
            if fact is way[-1] or frame.parent is fact:
                above.add(frame)
                for facts in frame.facts.values():
                    for one in facts:
                        if each.omits or not (
                            one.computed and self.originals.get(one, one).computed
                        ):
                            found.append(one)
        return found


def bindings(start: Frame, fact: Fact) -> Bindings:
    """What a rule's condition sees of a way from a frame to a fact."""
    return {VALUE: (fact,), ROOT: (start if start.parent is None else top_of(start),)}
