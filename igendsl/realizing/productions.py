"""A production of the grammar as an experta rule (Varges 2003, 5.4, 6.4 and appendix A).

Tags and categories are patterns, joined on their entity variables, which do the work of his tag
indices. Conditions are tested before the chart starts, and reach it as items of their own: the
chart never sees a value.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from igendsl.engine.backend import Rule
from igendsl.engine.rules import Action, RuleBuilder
from igendsl.language import syntax
from igendsl.language.program import Entry, slots
from igendsl.language.syntax import ANY, conjuncts, key, walk
from igendsl.realizing.terms import MENTION, Vocabulary

NOBODY = -1
ATTRIBUTE = "attribute"
ARGUMENTS = ("a0", "a1", "a2")

BEGIN, ENTITY, NAMED = "!", "?", "@"
"""Symbols of the items that stand for the input as a whole, each entity, and each with a name."""

PHRASE_COST, OUT_OF_ORDER_COST, _JOINING_WORD_COST = 1000, 100, 10
"""Where scores tie, the cheaper derivation wins. Each part of a condition takes 1 off."""

_CHOSEN = 1000

SlotKey = tuple[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Guard:
    """A condition on one tag (`tag` is its key), or on the entity that it calls `variable`."""

    symbol: str
    condition: syntax.Condition
    tag: str = ""
    variable: str = ""


@dataclass(slots=True, eq=False)
class Compiled:
    """How to make an edge from a firing, whose values are tags, then child edges, then entities.

    `places` gives, for each item, where its value stands among those.
    """

    production: syntax.Production
    number: int
    tags: list[SlotKey]
    children: list[syntax.Category]
    variables: list[str]
    guards: list[Guard] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    head: list[int] = field(default_factory=list)
    template: str = ""
    agreements: list[tuple[int, str, str]] = field(default_factory=list)
    lines: tuple[int, ...] = ()
    priority: int = 0
    cost: int = 0
    rule: Rule = None


def tag_symbol(tag: str) -> str:
    return f"${tag}"


def compile_production(entry: Entry, vocabulary: Vocabulary, silent: frozenset[str]) -> Compiled:
    """`silent` are the categories that may consume nothing, and so have no place in the order."""
    production = entry.production
    tags = list(dict.fromkeys(map(slot_key, slots(production))))
    children = [item for item in production.items if isinstance(item, syntax.Category)]
    mentioned = [i.variable.text for i in production.items if isinstance(i, syntax.Mention)]
    head = [argument.text for argument in production.head.arguments]
    compiled = Compiled(
        production, entry.number, tags, children, [*dict.fromkeys(head + mentioned)]
    )
    compiled.lines = (entry.number,)
    compiled.head = [_place(compiled, name) for name in head]
    _lay_out(compiled, vocabulary)
    compiled.rule = _rule(compiled, mentioned, silent)
    if entry.edited or production.preferred:
        compiled.priority = _CHOSEN * max(len(tags), 1) * (2 * entry.edited + production.preferred)
    if tags:
        compiled.cost = PHRASE_COST
    elif children:
        compiled.cost = _JOINING_WORD_COST * len(compiled.template.replace("{}", ""))
    compiled.cost -= len(conjuncts(production.condition))
    return compiled


def slot_key(slot: syntax.Slot) -> SlotKey:
    return key(slot.name), tuple(argument.text for argument in slot.arguments)


def prints_attribute(slot: syntax.Slot) -> bool:
    return any(each.name == ATTRIBUTE for each in slot.filters)


def _place(compiled: Compiled, variable: str) -> int:
    return len(compiled.tags) + len(compiled.children) + compiled.variables.index(variable)


def _lay_out(compiled: Compiled, vocabulary: Vocabulary) -> None:
    """Fill in the template of tokens, whose gaps take the children's and then agreeing words."""
    child = len(compiled.tags)
    for item in compiled.production.items:
        place = NOBODY
        match item:
            case syntax.Words(text):
                compiled.template += vocabulary.words(text)
            case syntax.Slot(name):
                place = compiled.tags.index(slot_key(item))
                compiled.template += vocabulary.tag(ATTRIBUTE if prints_attribute(item) else name)
            case syntax.Mention(variable, possessive):
                place = _place(compiled, variable.text)
                compiled.template += vocabulary.tag(MENTION) + vocabulary.words("'s" * possessive)
            case syntax.Category():
                place, child = child, child + 1
                compiled.template += "{}"
            case syntax.Agree(slot, one, many):
                place = compiled.tags.index(slot_key(slot))
                compiled.template += f"{{agreed[{len(compiled.agreements)}]}}"
                compiled.agreements.append((place, vocabulary.words(one), vocabulary.words(many)))
        compiled.places.append(place)


def _rule(compiled: Compiled, mentioned: list[str], silent: frozenset[str]) -> Rule:
    production = compiled.production
    on_tags, on_entities = _guards(compiled)
    bound = {name for _, arguments in compiled.tags for name in arguments}
    bound.update(n.text for c in compiled.children for n in walk(c) if isinstance(n, syntax.Name))
    free = [name for name in [*compiled.variables, *on_entities] if name not in bound]
    builder = RuleBuilder()
    masks: list[str] = []
    for place, tag in enumerate(compiled.tags):
        name, arguments = tag
        fields = dict(zip(("subject", "entity"), map(_variable, arguments), strict=False))
        if free:
            fields["focus"] = _variable(free[0])
        masks.append(f"mask{place}")
        symbol = on_tags[tag].symbol if tag in on_tags else tag_symbol(name)
        builder.pattern(symbol, value=f"part{place}", mask=masks[-1], **fields)
        if (place and {name, ANY} & {other for other, _ in compiled.tags[:place]}) or name == ANY:
            _keep_apart(builder, masks)
    previous = None
    for place, child in enumerate(compiled.children, len(compiled.tags)):
        fields = {f: _variable(a.text) for f, a in zip(ARGUMENTS, child.arguments, strict=False)}
        if child.ending is not None:
            fields["ending"] = _variable(child.ending.text)
        if production.in_order and child.name not in silent:
            if previous is not None:
                fields["first"] = previous
            fields["next"] = previous = f"next{place}"
        masks.append(f"mask{place}")
        builder.pattern(child.name, value=f"part{place}", mask=masks[-1], **fields)
        _keep_apart(builder, masks)
    for name in dict.fromkeys([*on_entities, *mentioned, *free]):
        symbols = [guard.symbol for guard in on_entities.get(name, ())]
        symbols += [NAMED] * (name in mentioned)
        for symbol in symbols or [ENTITY]:
            builder.pattern(symbol, entity=_variable(name))
    if not masks and not compiled.variables and not on_entities:
        builder.pattern(BEGIN)
    parts = [f"part{place}" for place in range(len(masks))]
    variables = [*parts, *map(_variable, compiled.variables)]
    label = f"{production.head.name} {production.at or ''}".strip()
    return builder.rule(Action(label, compiled.number, compiled, variables))


def _guards(compiled: Compiled) -> tuple[dict[SlotKey, Guard], dict[str, list[Guard]]]:
    """Split the condition into what it asks of each tag and of each entity."""
    by_tag: dict[SlotKey, list[syntax.Condition]] = {}
    on_entities: dict[str, list[Guard]] = {}
    fallback = next((tag for tag in compiled.tags if tag[0] == ANY), None)
    for part in conjuncts(compiled.production.condition):
        nodes = list(walk(part))
        slot = next((node for node in nodes if isinstance(node, syntax.Slot)), None)
        start = next((n.steps[0].name for n in nodes if isinstance(n, syntax.Path)), "")
        if slot is not None:
            by_tag.setdefault(slot_key(slot), []).append(part)
        elif fallback is not None and start == ATTRIBUTE:
            by_tag.setdefault(fallback, []).append(part)
        else:
            guard = Guard(f"{ENTITY}{_digest([part])}", part, variable=start)
            on_entities.setdefault(start, []).append(guard)
    on_tags = {
        tag: Guard(f"{tag_symbol(tag[0])}?{_digest(parts)}", syntax.And(tuple(parts)), tag=tag[0])
        for tag, parts in by_tag.items()
    }
    compiled.guards = [*on_tags.values(), *(g for gs in on_entities.values() for g in gs)]
    return on_tags, on_entities


def _digest(conditions: Iterable[syntax.Condition]) -> str:
    """A short name that equal conditions share, so that they share their tests and their nodes."""
    from hashlib import blake2b

    return blake2b(repr(list(conditions)).encode(), digest_size=8).hexdigest()


def _variable(name: str) -> str:
    """experta passes variables as keyword arguments, so theirs must be identifiers."""
    return f"x{name.encode().hex()}"


def _keep_apart(builder: RuleBuilder, masks: list[str]) -> None:
    """No tag is consumed twice (6.4.1.1): the parts' bit vectors do not overlap."""
    if len(masks) > 1:
        builder.test(_two_apart if len(masks) == 2 else _apart, *masks)


def _two_apart(one: int, other: int) -> bool:
    return not one & other


def _apart(*masks: int) -> bool:
    return sum(masks) == reduce(or_, masks)
