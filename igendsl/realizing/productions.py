"""Compiling a production into a rule, and each alternative in its brackets into another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from igendsl.engine.network import getter
from igendsl.language import syntax as s
from igendsl.language.program import FiledProduction
from igendsl.realizing.bodies import Body, category_of, category_variables, names_in, read_body
from igendsl.realizing.derivation import SlotKey, slot_key
from igendsl.realizing.guards import (
    ATTRIBUTE,
    Check,
    Clause,
    Guard,
    TagScope,
    clauses,
    guards_of,
)
from igendsl.realizing.merit import COST, JOINING_WORD_COST, LINE, PHRASE_COST, PRIORITY
from igendsl.realizing.patterns import Pattern, Variable, is_holder, tag_variables
from igendsl.realizing.rules import CategoryUse, Rule
from igendsl.realizing.shapes import ENTITY, NAMED, tag_symbol
from igendsl.realizing.terms import MENTION, Vocabulary

_CHOSEN = 10_000_000
_LINE_ROOM = 128
"""A production's line leaves room below it to order the alternatives of its brackets."""


class Registry(NamedTuple):
    """What the rules of one grammar share. `match` gives equal patterns one number."""

    vocabulary: Vocabulary
    check: Callable[[Guard], Check]
    match: Callable[[Pattern], int]
    unstated: Callable[[FiledProduction], list[Clause]]


class _Context(NamedTuple):
    """What the rules around a body give it: variables that have values, printed tags, a focus."""

    head: tuple[Variable, ...]
    known: frozenset[str] = frozenset()
    printed: frozenset[SlotKey] = frozenset()
    focus: str = ""


def compile_production(entry: FiledProduction, registry: Registry) -> Rule:
    production = entry.production
    stated = clauses(production.condition)
    body = read_body(production.items, stated + registry.unstated(entry))
    head = tuple([each.text for each in production.head.arguments])
    body.names.update(head)
    compiler = _Compiler(entry, registry, body)
    rule = compiler.rule(body, _Context(head), is_top=True)
    if any(isinstance(name, tuple) for name in body.names):
        cost = PHRASE_COST
    else:
        cost = JOINING_WORD_COST * len("".join(rule.pieces)) * body.has_categories
    rule.merit -= (cost - len(stated)) * COST + entry.number * _LINE_ROOM * LINE
    rule.conditions = frozenset(s.conjuncts(production.condition))
    rule.narrowing = bool(rule.conditions) and not entry.learned
    return rule


def prints_attribute(slot: s.Slot) -> bool:
    return any(each.name == ATTRIBUTE for each in slot.filters)


class _Compiler:
    def __init__(self, entry: FiledProduction, registry: Registry, whole: Body) -> None:
        self._entry, self._registry, self._whole = entry, registry, whole
        head = [each.text for each in entry.production.head.arguments]
        mentions = (i.variable.text for i in s.leaves(whole.items) if isinstance(i, s.Mention))
        self._unbound = [name for name in (*head, *mentions) if name not in whole.ever_bound]
        self._variables = whole.ever_bound.union(self._unbound)
        tags = (name for name in whole.names if isinstance(name, tuple))
        self._any_tag = next((tag for tag in tags if tag[0] == s.ANY), ("", ()))
        self._weight = _CHOSEN * (2 * entry.edited + entry.production.preferred)

    def rule(self, body: Body, context: _Context, is_top: bool = False) -> Rule:
        printed = context.printed | body.printed
        guards = guards_of(body.clauses, self._variables, printed, self._any_tag, not is_top)
        checks = tuple(map(self._registry.check, guards))
        needed = [*context.head, *self._unbound] if is_top else [context.focus]
        needed += [*body.mentions, *(name for guard in guards for name in guard.variables)]
        known = context.known | body.bound
        free = [str(name) for name in dict.fromkeys(needed) if name and name not in known]
        focus = free[0] if free else ""
        known |= {*free}
        pattern = _pattern(body, checks, free, self._early(body, known))
        variables = dict.fromkeys((*pattern.variables, *context.head))
        around = _Context((), known, context.printed, "" if body.tags else focus)
        uses = []
        for place, item in enumerate(body.flat):
            if place in body.branches or category_of(item):
                uses.append(self._use(body, place, variables, around))
        places = {name: place for place, name in enumerate(variables)}
        pieces, agreements = _pieces(body.flat, places, self._registry.vocabulary)
        priority = self._weight * max(len(body.tags), is_top)
        slots = [i for i in body.flat if isinstance(i, s.Slot) and not prints_attribute(i)]
        return Rule(
            self._entry.production,
            body.items,
            self._entry.number,
            pattern,
            self._registry.match(pattern),
            checks,
            tuple(variables),
            len(body.tags),
            getter([places[name] for name in context.head]),
            tuple(uses),
            pieces,
            agreements,
            _naming(body.flat[0], places) if body.flat else None,
            None
            if self._entry.learned and _ends_in_tail(body.flat)
            else _closer(body.flat, places),
            tuple([places[tag] for tag in body.tags]),
            tuple(dict.fromkeys([places[slot_key(slot)] for slot in slots])),
            tuple([places[name] for name in body.mentions]),
            priority,
            priority * PRIORITY,
            claim=body.is_claim,
        )

    def _shared(self, names: Counter[Variable]) -> list[Variable]:
        """Those of a part's variables and tags that the rest of the production has too."""
        return [
            name
            for name, count in names.items()
            if (isinstance(name, tuple) or name in self._variables)
            and (self._whole.names[name] > count or name in self._unbound)
        ]

    def _early(self, body: Body, known: frozenset[str]) -> list[str]:
        """The variables that need a value before a bracket can tell whether it applies."""
        early, had = [], {name for tag in body.tags for name in tag[1]}
        for place, item in enumerate(body.flat):
            if category := category_of(item):
                had.update(category_variables(category))
            elif isinstance(item, s.Bracket):
                branches = body.branches[place]
                if item.optional:
                    shared = map(str, self._shared(names_in(branches)))
                    early += [n for n in shared if n in known and n not in had and not is_holder(n)]
                else:
                    had |= set.intersection(*(branch.bound for branch in branches))
        return early

    def _use(
        self, body: Body, place: int, variables: dict[Variable, None], around: _Context
    ) -> CategoryUse:
        """The use of the item at `place`. Its variables are added to `variables`."""
        item, category = body.flat[place], category_of(body.flat[place])
        names: list[Variable]
        if category is None:
            names = self._shared(names_in(body.branches[place]))
            names += [around.focus] * (bool(around.focus) and around.focus not in names)
        else:
            names = [each.text for each in category.arguments]
        columns = None
        if isinstance(item, s.Listing):
            shared = self._shared(Counter(names))
            columns = getter([at for at, name in enumerate(names) if name in shared])
            names = [name for name in names if name in shared]
        ending = [category.ending.text] if category and category.ending else []
        variables.update(dict.fromkeys((*names, *ending)))
        order = list(variables)
        places = tuple(map(order.index, names))
        use = CategoryUse(
            category.name if category else "", places, getter(places), columns=columns
        )
        use.ending = order.index(ending[0]) if ending else None
        use.in_order = self._entry.production.in_order
        use.closes = all(map(_may_be_silent, body.flat[place + 1 :]))
        if isinstance(item, s.Bracket):
            self._add_branches(use, body, place, around._replace(head=tuple(names)))
            use.optional = item.optional
        return use

    def _add_branches(self, use: CategoryUse, body: Body, place: int, context: _Context) -> None:
        others = [each for at, bodies in body.branches.items() if at != place for each in bodies]
        own = {slot_key(item) for item in body.flat if isinstance(item, s.Slot)}
        printed = context.printed.union(own, *(each.printed for each in others))
        bodies = body.branches[place]
        use.branches = tuple([self.rule(b, context._replace(printed=printed)) for b in bodies])
        for rank, (rule, each) in enumerate(zip(use.branches, bodies, strict=True)):
            rule.merit -= (min(rank, _LINE_ROOM // 2) + _LINE_ROOM // 2 * (not each.clauses)) * LINE
        use.in_order &= any(each.has_categories for each in bodies)
        use.shared = tuple(
            (at, name in printed) for at, name in enumerate(context.head) if isinstance(name, tuple)
        )


def _pattern(body: Body, checks: Sequence[Check], free: list[str], early: list[str]) -> Pattern:
    on_tags = {each.guard.tags[0]: each.symbol for each in checks if each.is_on_tag}
    tags = tuple([(tag, on_tags.get(tag) or tag_symbol(tag[0])) for tag in sorted(body.tags)])
    focus = free[0] if free and tags else ""
    entities = [(each.guard.variables[0], each.symbol) for each in checks if each.is_on_entity]
    entities += [(name, NAMED) for name in dict.fromkeys(body.mentions)]
    relations: tuple[tuple[str, tuple[Variable, ...]], ...] = tuple(
        (each.symbol, _related(each.guard))
        for each in checks
        if not (each.is_on_tag or each.is_on_entity)
    )
    variables: list[Variable] = [tag for tag, _ in tags]
    variables += [name for tag, _ in tags for name in tag_variables(tag).values()]
    variables += [focus] * bool(focus) + [name for _, names in relations for name in names]
    variables += [name for name, _ in entities]
    loose = [name for name in dict.fromkeys(free + early) if name not in variables]
    entities += [(name, ENTITY) for name in loose]
    return Pattern(tags, focus, tuple(entities), relations, tuple(dict.fromkeys(variables + loose)))


def _related(guard: Guard) -> tuple[Variable, ...]:
    """The variables of the items that stand for a guard on several things."""
    if guard.scope is TagScope.INPUT:
        return *guard.tags, *guard.variables
    name, arguments = guard.tags[0]
    return tuple(tag_variables((name, arguments[:1])).values())


def _pieces(
    items: Iterable[s.Item], places: dict[Variable, int], vocabulary: Vocabulary
) -> tuple[tuple[str, ...], tuple[tuple[int, str, str], ...]]:
    pieces = [""]
    agreements: list[tuple[int, str, str]] = []
    for item in items:
        match item:
            case s.Words(text) | s.WordForm(text):
                pieces[-1] += vocabulary.words(text)
            case s.Slot(name):
                pieces[-1] += vocabulary.tag(ATTRIBUTE if prints_attribute(item) else name)
            case s.Mention(_, possessive):
                pieces[-1] += vocabulary.tag(MENTION) + vocabulary.words("'s" * possessive)
            case s.Agree(slot, one, many):
                pieces[-1] += f"{{{len(agreements)}}}"
                agreements.append(
                    (places[slot_key(slot)], vocabulary.words(one), vocabulary.words(many))
                )
            case s.Category() | s.Listing() | s.Bracket():
                pieces.append("")
    return tuple(pieces), tuple(agreements)


def _may_be_silent(item: s.Item) -> bool:
    return isinstance(item, s.Glue) or (isinstance(item, s.Bracket) and item.optional)


def _ends_in_tail(items: Sequence[s.Item]) -> bool:
    """Whether the last value only places the one before: `Bath in England, where` is about Bath."""
    match [each for each in items if not isinstance(each, s.Glue)][-3:]:
        case [s.Slot(_, (_, inner)), s.Words(), s.Slot(_, (subject, *_))] if inner == subject:
            return True
    return False


def _closer(items: Sequence[s.Item], places: dict[Variable, int]) -> int | None:
    last = next((item for item in reversed(items) if not _may_be_silent(item)), None)
    is_possessive = isinstance(last, s.Mention) and last.possessive
    return None if last is None or is_possessive else _naming(last, places)


def _naming(item: s.Item, places: dict[Variable, int]) -> int | None:
    """The place of the tag or variable whose entity the item may name."""
    if isinstance(item, s.Slot) and not prints_attribute(item):
        return places[slot_key(item)]
    return places[item.variable.text] if isinstance(item, s.Mention) else None
