"""Training records with their computed facts, and the `let` that keeps parallel lists together."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from igendsl.batch.records import records_of
from igendsl.computing.computer import Computer
from igendsl.domain import Domain
from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import TYPE, Fact, Record
from igendsl.knowledge.notes import Notebook
from igendsl.language import syntax
from igendsl.language.syntax import Let, Naming, Path, Production, SelectionRule, Statement, key
from igendsl.learning import tuning
from igendsl.learning.corpus import Source
from igendsl.learning.matched import Pair

_NAMES = ("name", "title")
_ITEM = "thing"


def with_lets(
    pairs: Sequence[Pair], statements: Sequence[Statement], conditions: Conditions
) -> list[Pair]:
    """The pairs with what the statements compute. Facts keep their indices if none is replaced."""
    if not any(isinstance(each, Let) for each in statements):
        return list(pairs)
    computer = Computer(statements, conditions)
    records = [pair.record.without(()) for pair in pairs]
    rows = sorted(records, key=lambda record: record.at or ()) if computer.needs_table else []
    with Notebook():
        carried = dict(zip(rows, computer.across(rows), strict=True))
        return [
            Pair(computer.compute(record, carried.get(record)), pair.texts)
            for record, pair in zip(records, pairs, strict=True)
        ]


def in_table(domain: Domain, table: Sequence[Source], some: Sequence[Source]) -> Sequence[Source]:
    """Some of a table's pairs, with what the domain takes from the other rows."""
    if not domain.computer.needs_table:
        return some
    rows = records_of(domain, [each.data for each in table])
    data = {id(each): row.data for each, row in zip(table, rows, strict=True)}
    return [replace(each, data=data[id(each)]) for each in some]


@dataclass(frozen=True, slots=True)
class ParallelLists:
    """Attributes that hold one value for each `item`. The first of the `columns` names them."""

    item: str
    columns: tuple[str, ...]
    is_written: bool = False

    @property
    def lets(self) -> list[Let]:
        """The statement that makes the items, unless a person wrote it."""
        formula = syntax.Function("zipped", tuple(map(Path.of, self.columns)))
        let = Let(Path.of(self.item), formula, comment="keeps each value with its owner")
        return [] if self.is_written else [let]

    @property
    def silence(self) -> SelectionRule:
        """Leaves the way to the items unsaid: it is no fact of the record."""
        return SelectionRule("consult", Path.of(self.item))

    @property
    def names(self) -> list[Naming]:
        owner = self.columns[0]
        return [] if key(owner) in _NAMES else [Naming("x", (Path.of("x", owner),))]

    def moved(self, pair: Pair) -> Pair:
        """The computed pair without the lists whose values its items now hold."""
        root = pair.record.roots[0] if pair.record.roots else None
        links = root.facts.get(key(self.item), ()) if root else ()
        if root is None or not links:
            return pair
        held = {name for link in links if link.target for name in link.target.facts}
        record = pair.record.without({f.index for n in held for f in root.facts.get(n, ())})
        for index, fact in enumerate(record.facts):
            fact.index = index
        return replace(pair, record=record)

    def lent(self, grammar: Sequence[Statement]) -> Iterator[Production]:
        """The wordings of the attributes as single values, where the items have none like them."""
        columns = {key(each) for each in self.columns}

        def of_item(node: syntax.Node) -> syntax.Node:
            if isinstance(node, syntax.Slot):
                return replace(node, name=f"{self.item}.{node.name}")
            return node

        def tags(production: Production) -> set[str]:
            return {key(n.name) for n in syntax.walk(production) if isinstance(n, syntax.Slot)}

        productions = [each for each in grammar if isinstance(each, Production)]
        worded = {(each.head.name, each.condition, *tags(each)) for each in productions}
        for each in productions:
            is_alone = len(tags(each)) == 1 and Path not in map(type, syntax.walk(each))
            copy = syntax.rewritten(each, of_item) if is_alone and tags(each) <= columns else None
            if copy and (copy.head.name, copy.condition, *tags(copy)) not in worded:
                yield copy

    def widened(self, rules: Sequence[Statement]) -> list[Statement]:
        """The rules, with an item's value always selected if the same value alone always is."""
        selects = [r for r in rules if isinstance(r, SelectionRule) and r.action == "select"]
        always = {(key(self.item), *_keys(each)) for each in selects if each.condition is None}
        return [
            replace(each, condition=None)
            if isinstance(each, SelectionRule) and each in selects and _keys(each) in always
            else each
            for each in rules
        ]

    def guarded(self, rule: Statement) -> Statement:
        """The rule, kept from selecting a list whose values the items hold."""
        if not isinstance(rule, SelectionRule) or rule.action != "select" or rule.path.steps[1:]:
            return rule
        column = rule.path.steps[0].name
        if key(column) not in map(key, self.columns):
            return rule
        apart = syntax.IsA(Path.of(self.item, column), syntax.Name("missing"))
        both = syntax.And((rule.condition, apart)) if rule.condition else apart
        return replace(rule, condition=both)


def _keys(rule: SelectionRule) -> tuple[str, ...]:
    return tuple(key(step.name) for step in rule.path.steps)


def learn_parallel_lists(
    pairs: Sequence[Pair], written: Sequence[Statement]
) -> Iterator[ParallelLists]:
    """Each list of names, with the lists that are as long as it is in nearly every record.

    Those that a person zips come first. A list that they omit is never zipped: it would be said.
    """
    given = list(_zipped_in(written))
    yield from given
    omits = (each for each in written if isinstance(each, SelectionRule) and each.action == "omit")
    theirs = {key(each.path.steps[0].name) for each in omits}
    theirs |= {key(column) for each in given for column in each.columns}
    rows = [_plain_values(pair.record) for pair in pairs]
    listed: dict[str, list[dict[str, list[Fact]]]] = defaultdict(list)
    for row in rows:
        for name in (name for name, facts in row.items() if facts[1:] and name not in theirs):
            listed[name].append(row)
    taken = {name for pair in pairs for root in pair.record.roots for name in root.facts}
    items = (name for n in count(1) if key(name := f"{_ITEM}{n if n > 1 else ''}") not in taken)
    variety = {
        name: _variety([f for row in own for f in row[name]]) for name, own in listed.items()
    }
    for owner in sorted(listed, key=lambda name: (name not in _NAMES, -variety[name], name)):
        if owner in listed and variety[owner] and (columns := _beside(owner, listed)):
            spelled = tuple(listed.pop(name)[0][name][0].attribute for name in (owner, *columns))
            yield ParallelLists(next(items), spelled)


def _zipped_in(statements: Sequence[Statement]) -> Iterator[ParallelLists]:
    for let in (each for each in statements if isinstance(each, Let) and not each.target.steps[1:]):
        if isinstance(let.formula, syntax.Function) and let.formula.name == "zipped":
            paths = (each for each in let.formula.arguments if isinstance(each, Path))
            if columns := tuple(each.steps[0].name for each in paths if not each.steps[1:]):
                yield ParallelLists(let.target.steps[0].name, columns, is_written=True)


def with_items(
    pairs: Sequence[Pair],
    lists: Sequence[ParallelLists],
    statements: Sequence[Statement],
    conditions: Conditions,
) -> list[Pair]:
    """The pairs with what the statements compute, and with items in place of the lists."""
    found = with_lets(
        pairs, [*statements, *(let for each in lists for let in each.lets)], conditions
    )
    for each in lists:
        found = list(map(each.moved, found))
    return found


def _plain_values(record: Record) -> dict[str, list[Fact]]:
    if len(record.roots) != 1 or record.roots[0].label is not None:
        return {}
    held = record.roots[0].facts.items()
    return {name: facts for name, facts in held if name != TYPE and facts[0].target is None}


def _variety(facts: Sequence[Fact]) -> int:
    """How many different names the values are. Numbers and dates name nothing."""
    return len({fact.text for fact in facts if fact.value is None and fact.text[:1].isalpha()})


def _beside(owner: str, listed: dict[str, list[dict[str, list[Fact]]]]) -> list[str]:
    """The lists that have the owner's length wherever either of the two has several values.

    There are none if all are rare: a person's two names may well meet two of something else.
    """
    equal = Counter(n for row in listed[owner] for n in row if len(row[n]) == len(row[owner]))
    met = Counter(name for row in listed[owner] for name in row)
    least = 1 if owner in _NAMES else tuning.LEAST_NARROWED
    columns = sorted(
        name
        for name, times in equal.items()
        if name != owner and name in listed and times >= least
        for alone in [sum(len(row.get(owner, ())) == 1 for row in listed[name])]
        if times >= tuning.SURE * (met[name] + alone)
    )
    is_usual = any(equal[name] >= tuning.SOMETIMES * len(listed[owner]) for name in columns)
    return columns if is_usual else []
