"""Productions as the searches use them.

Each alternative of a bracket is a rule of its own, which the rule around it uses as it would a
category. So a production's size is the sum of its parts', however many ways there are to say it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from igendsl.engine.network import getter as getter
from igendsl.language import syntax
from igendsl.realizing.guards import Check
from igendsl.realizing.patterns import Pattern, Variable, is_holder
from igendsl.realizing.shapes import TagShape

Values = tuple[Any, ...]
"""A number for each variable of a rule, or None for one that has no value yet."""

Getter = Callable[[Values], Values]


@dataclass(slots=True, eq=False)
class CategoryUse:
    """A category, a listing of one, or a bracket, which has `branches`.

    `places` are those of its arguments among the rule's variables, and `ending` that of the
    variable after `ending`. A listing's `columns` say which of its category's arguments those are;
    the others may differ from item to item. A bracket has tags among its arguments if the rest of
    the production has them too: those are `shared`, by position, with whether they must be the same
    piece of a list. `closes` says that nothing need follow it.
    """

    category: str
    places: tuple[int, ...]
    arguments: Getter
    ending: int | None = None
    in_order: bool = False
    closes: bool = False
    columns: Getter | None = None
    branches: tuple[Rule, ...] = ()
    optional: bool = False
    shared: tuple[tuple[int, bool], ...] = ()


@dataclass(slots=True, eq=False)
class Rule:
    """A production, or one alternative of a bracket in it.

    Its `variables` begin with those of its `pattern`, and those with its `tags`. `match` numbers
    the pattern. `pieces` are the ranker's tokens before, between and after its `uses`; a word that
    agrees with a tag is a gap in them, filled from `agreements`. Some fields hold places among the
    variables: `opener` and `closer` of what may name an entity at either end of the words, `spoken`
    of the tags in the order said, `printed` of those whose value is printed, and `named` of the
    entities mentioned. A `claim` is a branch that only words its condition: to leave it out would
    change the meaning. `specials` say the same facts on a narrower condition. `conditions` are the
    parts of the production's own, and it is `narrowing` if it has some and is not learned.
    """

    production: syntax.Production
    items: tuple[syntax.Item, ...]
    number: int
    pattern: Pattern
    match: int
    checks: tuple[Check, ...]
    variables: tuple[Variable, ...]
    tags: int
    head: Getter
    uses: tuple[CategoryUse, ...]
    pieces: tuple[str, ...]
    agreements: tuple[tuple[int, str, str], ...]
    opener: int | None
    closer: int | None
    spoken: tuple[int, ...]
    printed: tuple[int, ...]
    named: tuple[int, ...]
    priority: int
    merit: int
    claim: bool = False
    specials: tuple[Rule, ...] = ()
    conditions: frozenset[syntax.Condition] = frozenset()
    narrowing: bool = False
    blanks: Values = field(init=False)
    entities: tuple[int, ...] = field(init=False)
    needs: tuple[str, ...] = field(init=False)
    buries: bool = field(init=False)

    def __post_init__(self) -> None:
        """`blanks` makes a match up to all the variables, of which `entities` are the author's.

        `needs` are the categories to make first: without them the rule cannot apply. Those after an
        `ending` are made only if it is met. A phrase `buries` an entity that it names late.
        """
        named = [isinstance(name, str) and not is_holder(name) for name in self.variables]
        self.entities = tuple([at for at, is_named in enumerate(named) if is_named])
        self.buries = (
            bool(self.named and self.tags and self.production.head.arguments)
            and self.opener not in self.named
        )
        self.blanks = (None,) * (len(self.variables) - len(self.pattern.variables))
        last = next((at for at, use in enumerate(self.uses) if use.ending is not None), None)
        uses = self.uses if last is None else self.uses[: last + 1]
        self.needs = tuple(dict.fromkeys([use.category for use in uses if use.category]))

    def words(self, values: Values, tags: Sequence[TagShape]) -> Sequence[str]:
        """The pieces, with each word agreeing with its tag."""
        if not self.agreements:
            return self.pieces
        agreed = [many if tags[values[at]].many else one for at, one, many in self.agreements]
        return [piece.format(*agreed) for piece in self.pieces]

    def with_branches(self) -> Iterator[Rule]:
        """This rule and every rule inside it."""
        yield self
        for use in self.uses:
            for branch in use.branches:
                yield from branch.with_branches()


@dataclass(slots=True, eq=False)
class Synonyms:
    """Rules that differ only in their words, so that the best for one match is the best for all.

    A ranker keeps what it has worked out about them in `prepared`.
    """

    match: int
    rules: list[Rule]
    prepared: Any = None


def synonyms(rules: Iterable[Rule]) -> list[Synonyms]:
    """The rules in sets. One whose words depend on more than its match is alone."""
    found: dict[object, Synonyms] = {}
    for rule in rules:
        is_alone = rule.uses or rule.agreements or rule.specials
        ends = rule.production.head.arguments, rule.closer, rule.buries
        kind = rule if is_alone else (rule.match, *ends)
        found.setdefault(kind, Synonyms(rule.match, [])).rules.append(rule)
    return list(found.values())
