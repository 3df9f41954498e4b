"""Productions as experta rules that match categories too, for Varges' chart (2003, appendix A)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from igendsl.engine import backend
from igendsl.engine.network import Network
from igendsl.engine.rules import Action, RuleBuilder
from igendsl.realizing.grammar import Grammar
from igendsl.realizing.patterns import (
    BEGIN,
    identifier,
    identifiers,
    join_entities,
    join_tags,
    keep_apart,
)
from igendsl.realizing.rules import Rule

ARGUMENTS = ("a0", "a1", "a2")
_MAX_DEPTH = 16


class ChartRules:
    """A network of the rules with no brackets or listings, which grows as inputs need them."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.network = Network()
        phrasal = [rule for rule in grammar.phrasal() if all(use.category for use in rule.uses)]
        self._silent = _silent(phrasal)
        self.depths = _depths(phrasal, self._silent)

    def load(self, rules: Iterable[Rule]) -> list[backend.Rule]:
        """The experta rule for each. Its firings have the rule's values and then its parts."""
        made = self.network.rules
        rules = list(rules)
        self.network.extend(self._rule(each) for each in rules if each.number not in made)
        return [made[each.number] for each in rules]

    def _rule(self, rule: Rule) -> backend.Rule:
        builder = RuleBuilder()
        masks = join_tags(builder, rule.pattern)
        previous = None
        for place, use in enumerate(rule.uses):
            names = (identifier(rule.variables[at]) for at in use.places)
            fields = dict(zip(ARGUMENTS, names, strict=False))
            if use.ending is not None:
                fields["ending"] = identifier(rule.variables[use.ending])
            if use.in_order and use.category not in self._silent:
                if previous is not None:
                    fields["first"] = previous
                fields["next"] = previous = f"next{place}"
            masks.append(f"phrase_mask{place}")
            builder.pattern(use.category, value=f"phrase{place}", mask=masks[-1], **fields)
            keep_apart(builder, masks)
        join_entities(builder, rule.pattern)
        if not masks and not rule.variables and not rule.pattern.relations:
            builder.pattern(BEGIN)
        variables = identifiers(rule.variables) + [f"phrase{at}" for at in range(len(rule.uses))]
        label = f"{rule.production.head.name} {rule.production.at or ''}".strip()
        return builder.rule(Action(label, rule.number, rule, variables))


def _children(rule: Rule) -> list[str]:
    return [use.category for use in rule.uses]


def _silent(phrasal: Sequence[Rule]) -> frozenset[str]:
    """The categories that can be made without consuming a tag, and so have no place in order."""
    silent: set[str] = set()
    while True:
        found = {r.production.head.name for r in phrasal if silent.issuperset(_children(r))}
        if found == silent:
            return frozenset(silent)
        silent = found


def _depths(phrasal: Sequence[Rule], silent: frozenset[str]) -> dict[str, int]:
    """How far above the input rules each category stands, by the rules that only wrap one phrase.

    Breadth-first search finishes a category before those that are made from it.
    """
    links: set[tuple[str, str]] = set()
    for rule in phrasal:
        head, children = rule.production.head.name, _children(rule)
        if sum(child not in silent for child in children) <= 1:
            links.update((child, head) for child in children if child != head)
    depths: dict[str, int] = {}
    for _ in range(_MAX_DEPTH):
        before = dict(depths)
        for child, head in links:
            depths[head] = max(depths.get(head, 0), before.get(child, 0) + 1)
        if depths == before:
            break
    return depths
