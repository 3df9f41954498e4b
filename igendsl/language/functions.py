"""The functions that formulas may call, and what can be told of a formula from its tree."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from igendsl.language import syntax as s

VALUE = "value"
"""The variable for the node under test. A path that starts with no variable starts from it."""
ROOT = "root"
THIS = "this"
"""The item that a `let` is about, or whose neighbours a function looks at."""
ITEM = "#item"
ON_ITEMS = "#items"
"""Among the variables, says that a lone `value` on an object is its attribute of that name."""
LET_VARIABLES = frozenset({VALUE, ROOT, THIS, ON_ITEMS})

Kind = Literal["number", "text", "date", "flag", "item", "any"]
N = TypeVar("N", bound=s.Node)


@dataclass(frozen=True, slots=True)
class Signature:
    """`usage` shows a call. The last of `takes` repeats, and a result of "any" is its first's kind.

    A "scalar" works on single values; a "list" on all that its arguments give, and "neighbours" on
    the item's peers. Only the last two take `where` and `by`; `needs` names one that is required.
    """

    usage: str
    family: Literal["scalar", "list", "neighbours"]
    takes: tuple[Kind, ...]
    gives: Kind
    least: int = 1
    most: int | None = 1
    needs: Literal["", "where", "by"] = ""


def _scalar(usage: str, takes: tuple[Kind, ...], gives: Kind, least: int = 0) -> Signature:
    return Signature(usage, "scalar", takes, gives, least or len(takes), len(takes))


def _list(usage: str, takes: Kind = "any", gives: Kind = "any") -> Signature:
    return Signature(usage, "list", (takes,), gives, 1, None)


def _peers(usage: str, takes: tuple[Kind, ...], gives: Kind, least: int = 1) -> Signature:
    return Signature(usage, "neighbours", takes, gives, least, len(takes))


ACROSS_ROWS = ("previous_row", "over_rows")
"""The functions under which an item's neighbours are the same item in the other rows."""
_DATE_PARTS = ("year", "quarter", "month", "week", "day", "weekday", "hour", "minute")
_ALL = (
    *(_scalar(f"{name}(change)", ("number",), "number") for name in ("abs", "floor", "ceiling")),
    _scalar("round(rain, 1)", ("number", "number"), "number", 1),
    _scalar("remainder(minutes, 60)", ("number", "number"), "number"),
    _scalar("power(side, 2)", ("number", "number"), "number"),
    _scalar("range(1, 5)", ("number", "number"), "number"),
    _scalar("seconds(lap)", ("any",), "number"),
    _scalar("length(name)", ("any",), "number"),
    Signature('join(first, " ", last)', "scalar", ("any",), "text", 1, None),
    Signature("otherwise(offset, 0)", "scalar", ("any",), "any", 2, None),
    *(_scalar(f"{name}(date)", ("date",), "number") for name in _DATE_PARTS),
    _scalar("date(year, month, day)", ("any", "number", "number"), "date", 1),
    *(
        _scalar(f"{unit}_between(start, end)", ("date", "date"), "number")
        for unit in ("minutes", "days", "months", "years")
    ),
    *(
        _scalar(f"add_{u}(date, 1)", ("date", "number"), "date")
        for u in ("minutes", "days", "months", "years")
    ),
    _list("count(day where rain > 0)", gives="number"),
    *(_list(f"{name}(item.price)", "number", "number") for name in ("sum", "mean", "median")),
    *(_list(f"{name}(player by points)") for name in ("greatest", "least", "top", "bottom")),
    *(_list(f"{name}(goal by minute)") for name in ("first", "last", "sorted")),
    *(_list(f"{name}(goal.name)") for name in ("list", "reversed", "distinct")),
    Signature("take(player, 3 by points descending)", "list", ("any", "number"), "any", 2, 2),
    Signature("zipped(name, price)", "list", ("any",), "item", 2, None),
    replace(_list("longest_run(day where rain = 0)"), needs="where"),
    replace(_list("grouped(goal by name)", gives="item"), needs="by"),
    *(
        _peers(f"{name}(rain)", ("any",), "any", 0)
        for name in ("all", "others", "earlier", "later")
    ),
    *(_peers(f"{name}(price, 1)", ("any", "number"), "any", 0) for name in ("previous", "next")),
    replace(_peers("year_before(price by date)", ("any",), "any", 0), needs="by"),
    _peers("previous_row(value)", ("any",), "any"),
    _peers("over_rows(streak(change > 0))", ("any",), "any"),
    _peers("position()", (), "number", 0),
    Signature("rank(points)", "neighbours", ("any",), "number", 1, None),
    Signature("is_tied(points)", "neighbours", ("any",), "flag", 1, None),
    *(_peers(f"{name}(sales)", ("number",), "number") for name in ("share", "running_sum")),
    *(_peers(f"{name}(change > 0)", ("flag",), "number") for name in ("running_count", "streak")),
    *(_peers(f"{n}_since(price, date)", ("any", "any"), "any") for n in ("highest", "lowest")),
)
SIGNATURES = {each.usage.partition("(")[0]: each for each in _ALL}


def family(node: s.Node) -> str:
    """The family of the function that a node calls; empty for any other node."""
    is_known = isinstance(node, s.Function) and node.name in SIGNATURES
    return SIGNATURES[node.name].family if is_known and isinstance(node, s.Function) else ""


def clauses(call: s.Function) -> list[s.Formula]:
    """What stands after `where` and `by`."""
    return [*filter(None, [call.where]), *(each.value for each in call.by)]


def as_condition(formula: s.Formula) -> s.Condition:
    return formula if isinstance(formula, s.Condition) else s.Exists(formula, at=formula.at)


def is_lone_value(node: s.Node) -> bool:
    return isinstance(node, s.Path) and node.steps == (s.Step(VALUE),)


def start_of(path: s.Path, variables: Collection[str]) -> str:
    """The variable that a path starts from."""
    first = path.steps[0]
    return first.name if first.name in variables and not first.backward else VALUE


def free_variables(node: s.Node, variables: Collection[str]) -> set[str]:
    """Which of the variables a formula's value depends on. A tag counts as `$`."""

    def of(*parts: s.Node) -> set[str]:
        return set().union(*(free_variables(each, {*variables, VALUE}) for each in parts))

    match node:
        case s.Path():
            return {start_of(node, variables)}
        case s.Slot():
            return {"$"}
        case s.Some(path, condition):
            return of(path) | (of(condition) - {VALUE})
        case s.Follow(start):
            return of(start)
        case s.Function() if family(node) == "neighbours":
            return (of(*node.arguments, *clauses(node)) - {THIS}) | {VALUE}
        case s.Function():
            return of(*node.arguments) | (of(*clauses(node)) - {VALUE})
    return of(*s.children(node))


def uses_this(formula: s.Formula) -> bool:
    return THIS in free_variables(formula, LET_VARIABLES)


def is_of_root_alone(call: s.Function, variables: Collection[str]) -> bool:
    return family(call) == "list" and free_variables(call, variables) == {ROOT}


def clauses_are_closed(call: s.Function, variables: Collection[str]) -> bool:
    """Whether `where` and `by` read nothing but the item under test."""
    return all(
        free_variables(each, variables) <= {VALUE} and "neighbours" not in map(family, s.walk(each))
        for each in clauses(call)
    )


def split_where(
    where: s.Condition | None, variables: Collection[str]
) -> tuple[tuple[s.Condition, ...], list[tuple[s.Operand, s.Operand]], tuple[s.Condition, ...]]:
    """The parts of a `where` with no `this`, those like `month = this.month`, and the rest."""
    fixed, pairs, varying = [], [], []
    for part in s.conjuncts(where):
        if not uses_this(part):
            fixed.append(part)
            continue
        sides = [part.left, part.right] if isinstance(part, s.Compare) else []
        sides.sort(key=uses_this)
        is_equality = isinstance(part, s.Compare) and part.operator == "="
        if (
            is_equality
            and not uses_this(sides[0])
            and free_variables(sides[1], variables) == {THIS}
        ):
            pairs.append((sides[0], sides[1]))
        else:
            varying.append(part)
    return tuple(fixed), pairs, tuple(varying)


def group_names(call: s.Function) -> list[str]:
    """What `grouped` calls the items of a group, and then each of its keys."""
    return [_name(call.arguments[0], "item", True), *(_name(k.value, "key") for k in call.by)]


def column_names(call: s.Function) -> list[str]:
    """What `zipped` calls the value from each of its lists."""
    return [_name(each, f"column{n}", True) for n, each in enumerate(call.arguments, 1)]


def _name(formula: s.Formula, default: str, of_list: bool = False) -> str:
    match formula:
        case s.Path(steps) | s.Follow(_, s.Path(steps)):
            return steps[-1].name
        case s.Function(name, arguments):
            return _name(arguments[0], default, True) if of_list and arguments else name
    return default


def per_item(formula: s.Formula, variables: Collection[str]) -> tuple[s.Path, s.Formula] | None:
    """The list that a calculation such as `item.price * 2` is about, and it for one `ITEM`."""
    if isinstance(formula, s.Path):
        return None
    paths = [path.steps for path in _operands(formula)]

    def skipped(steps: tuple[s.Step, ...]) -> int:
        return steps[0].name in variables and not steps[0].backward

    nested = [steps for steps in paths if len(steps) - skipped(steps) > 1]
    leading = nested[0][:-1] if nested else next((p for p in paths if not skipped(p)), None)
    if leading is None:
        return None
    head = leading[: skipped(leading) + 1]
    for steps in (each for each in paths if each[: len(head)] == head):
        while steps[: len(leading)] != leading:
            leading = leading[:-1]
    return s.Path(leading), _rebased(formula, leading)


def _is_calculation(node: s.Node) -> bool:
    return not isinstance(node, s.Count | s.Follow | s.Some) and family(node) in ("", "scalar")


def _operands(node: s.Node) -> Iterator[s.Path]:
    if isinstance(node, s.Path):
        yield node
    elif _is_calculation(node):
        for child in s.children(node):
            yield from _operands(child)


def _rebased(node: N, leading: tuple[s.Step, ...]) -> N:
    if isinstance(node, s.Path):
        is_under = node.steps[: len(leading)] == leading
        return (
            replace(node, steps=(s.Step(ITEM), *node.steps[len(leading) :])) if is_under else node
        )
    if not _is_calculation(node):
        return node
    changed: dict[str, object] = {}
    for name in s.field_names(type(node)):
        held = getattr(node, name)
        if isinstance(held, s.Node):
            changed[name] = _rebased(held, leading)
        elif isinstance(held, tuple):
            changed[name] = tuple(
                _rebased(h, leading) if isinstance(h, s.Node) else h for h in held
            )
    return replace(node, **changed)  # type: ignore[arg-type]
