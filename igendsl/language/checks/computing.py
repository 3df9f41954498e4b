"""Errors of `let` statements and of calls: cycles, wrong kinds of value, misplaced functions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations, duplicate, repeats
from igendsl.language.dependencies import Dependencies
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.functions import ACROSS_ROWS, SIGNATURES, Kind, Signature, clauses, family
from igendsl.language.graphs import closure
from igendsl.language.suggestions import counted
from igendsl.language.syntax import key

KindOf = Callable[[s.Path], Kind]

_KINDS = {
    "number": "a number",
    "text": "text",
    "date": "a date",
    "flag": "true or false",
    "item": "an item",
}
_OTHER_NAMES = {
    "max": "greatest",
    "maximum": "greatest",
    "min": "least",
    "minimum": "least",
    "avg": "mean",
    "average": "mean",
    "total": "sum",
    "len": "count",
    "sort": "sorted",
    "filter": "list",
    "group": "grouped",
    "unique": "distinct",
    "concat": "join",
    "coalesce": "otherwise",
    "lag": "previous",
    "lead": "next",
    "mod": "remainder",
    "sqrt": "power",
}
_CALLING = (s.Function, s.Arithmetic, s.Negative, s.Conditional)


def computing_errors(declared: Declarations) -> Iterator[Diagnostic]:
    lets = declared.own(s.Let)
    for statement in declared.statements:
        if not isinstance(statement, s.Let | s.Example):
            for formula in _outermost(statement):
                yield from _formula_errors(formula, lambda path: "any", peers="")
    for let, earlier in repeats((_name(each, key), each) for each in lets):
        remedy = "join them in one, as in `a if condition else b`"
        yield duplicate(f"`{_name(let)}` is computed", let, earlier, remedy)
    for let in lets:
        yield from _target_errors(let)
    reading = Dependencies(lets, declared.own(s.TypeDeclaration))
    yield from _scope_errors(reading, declared)
    order, cycles = _in_order(reading)
    yield from cycles
    kinds: dict[int, Kind] = {}

    def kind_of(path: s.Path) -> Kind:
        found = {kinds.get(number, "any") for number in reading.meant.get(id(path), ())}
        return found.pop() if len(found) == 1 else "any"

    for number in order:
        kinds[number] = _kind(lets[number].formula, kind_of)
    for let in lets:
        yield from _formula_errors(let.formula, kind_of, peers="let")


def _name(let: s.Let, spell: Callable[[str], str] = str) -> str:
    return ".".join(spell(step.name) for step in let.target.steps)


def _outermost(node: s.Node) -> Iterator[s.Node]:
    for child in s.children(node):
        if isinstance(child, _CALLING):
            yield child
        else:
            yield from _outermost(child)


def _target_errors(let: s.Let) -> Iterator[Diagnostic]:
    steps = let.target.steps
    for step in steps:
        is_indexed = step is steps[-1] and step.index is not None
        if step.backward or step.name == s.ANY or step.name.startswith("@") or is_indexed:
            message = "`let` names an attribute of the record, or of the items at a path"
            hint = "write it like `let margin = ...` or `let goal.late = ...`"
            yield Diagnostic("bad-path", message, step.at or let.at, hint)


def _scope_errors(reading: Dependencies, declared: Declarations) -> Iterator[Diagnostic]:
    """A bare name on an item is the item's own, so one meant for the record would have no value."""
    nested = {
        key(step.name)
        for each in (*reading.lets, *declared.own(s.SelectionRule))
        for node in s.walk(each)
        if isinstance(node, s.Path)
        for before, step in zip(node.steps, node.steps[1:], strict=False)
        if before.name not in ("root", "this")
    }
    for path, is_list in reading.strays:
        name = path.steps[0].name
        if is_list or key(name) not in nested:
            what = "the list itself" if is_list else "computed for the whole record"
            message = f"names here start from each item, but `{name}` is {what}"
            own = "leave it out" if is_list else f"`value.{name}`"
            hint = f"write `root.{name}` for the record's, or {own} for the item's own"
            yield Diagnostic("wrong-scope", message, path.at, hint)


def _in_order(reading: Dependencies) -> tuple[list[int], list[Diagnostic]]:
    """The lets that have an order, each after those it reads, and an error for each cycle."""
    from graphlib import CycleError, TopologicalSorter

    needs, errors = dict(enumerate(reading.needs)), list[Diagnostic]()
    while True:
        try:
            return list(TopologicalSorter(needs).static_order()), errors
        except CycleError as error:
            cycle = error.args[1][:0:-1]
        first = cycle.index(min(cycle))
        errors.append(_cycle([reading.lets[n] for n in (*cycle[first:], *cycle[:first])]))
        for number in closure(cycle, needs.__getitem__):
            if cycle[0] in closure(needs[number], reading.needs.__getitem__):
                needs[number] = set()


def _cycle(lets: Sequence[s.Let]) -> Diagnostic:
    name = _name(lets[0])
    message = f"`{name}` is computed from itself"
    if lets[1:]:
        message += ", by way of " + ", ".join(f"`{_name(each)}`" for each in lets[1:])
    hint = "give the computed fact a name of its own; for a total so far, use `running_sum`"
    return Diagnostic("cycle", message, lets[0].target.at or lets[0].at, hint)


def _kind(node: s.Formula, kind_of: KindOf) -> Kind:
    match node:
        case s.Constant():
            return node.kind
        case s.Path():
            return kind_of(node)
        case s.Count() | s.Arithmetic() | s.Negative():
            return "number"
        case s.Conditional(value, _, otherwise):
            kinds = {_kind(each, kind_of) for each in (value, otherwise or value)}
        case s.Function(name, arguments) if name in SIGNATURES:
            if SIGNATURES[name].gives != "any":
                return SIGNATURES[name].gives
            if name.endswith("_since"):
                arguments = arguments[1:]
            sources = arguments if SIGNATURES[name].most is None else arguments[:1]
            kinds = {_kind(each, kind_of) for each in sources}
        case _:
            return "flag" if isinstance(node, s.Condition) else "any"
    return kinds.pop() if len(kinds) == 1 else "any"


def _formula_errors(node: s.Node, kind_of: KindOf, peers: str) -> Iterator[Diagnostic]:
    """`peers` says what gives the item its neighbours: its "let", a "list" function, or nothing."""
    match node:
        case s.Arithmetic(left, sign, right):
            kinds = {_kind(left, kind_of), _kind(right, kind_of)}
            if not (sign == "-" and kinds <= {"date", "any"}):
                for side in (left, right):
                    yield from _mismatch(side, "number", f"`{sign}`", kind_of)
        case s.Negative(operand):
            yield from _mismatch(operand, "number", "`-`", kind_of)
        case s.Compare(left, sign_, right):
            yield from _comparison_errors(left, sign_, right, kind_of)
        case s.Function():
            yield from _call_errors(node, kind_of, peers)
    inner = clauses(node) if isinstance(node, s.Function) else []
    for child in node.arguments if isinstance(node, s.Function) else s.children(node):
        yield from _formula_errors(child, kind_of, "" if isinstance(node, s.Some) else peers)
    for each in inner:
        yield from _formula_errors(each, kind_of, peers if family(node) == "neighbours" else "list")


def _comparison_errors(
    left: s.Operand, sign: str, right: s.Operand, kind_of: KindOf
) -> Iterator[Diagnostic]:
    """Constants and counts alone are checked with every condition."""
    if all(isinstance(each, s.Constant | s.Count) for each in (left, right)):
        return
    one, other = _kind(left, kind_of), _kind(right, kind_of)
    if "any" not in (one, other) and one != other and {one, other} != {"date", "number"}:
        message = f"`{sign}` compares {_KINDS[one]} with {_KINDS[other]}"
        hint = "write a number, a date, true and false with no quotes"
        yield Diagnostic("type-mismatch", message, right.at, hint)


def _mismatch(node: s.Formula, wanted: Kind, user: str, kind_of: KindOf) -> Iterator[Diagnostic]:
    kind = _kind(node, kind_of)
    if "any" in (kind, wanted) or kind == wanted or (kind, wanted) == ("number", "date"):
        return
    hints = {
        "text": 'to put texts together, write `join(first, " ", last)`',
        "date": "use `add_days`, `days_between`, or a part such as `year(date)`",
        "flag": "write `1 if condition else 0`, or `count(items where condition)`",
        "item": "name one of its attributes",
    }
    hint = hints.get(kind, "") if wanted == "number" else "write a date with no quotes: 1990-01-31"
    hint = "write a condition, such as `change > 0`" if wanted == "flag" else hint
    message = f"{user} needs {_KINDS[wanted]}, but this is {_KINDS[kind]}"
    yield Diagnostic("type-mismatch", message, node.at, hint)


def _call_errors(call: s.Function, kind_of: KindOf, peers: str) -> Iterator[Diagnostic]:
    name = call.name
    if name not in SIGNATURES:
        hint = did_you_mean(
            _OTHER_NAMES.get(name.lower(), name), SIGNATURES, "see docs/computing.md"
        )
        yield Diagnostic("unknown-function", f"there is no function `{name}`", call.at, hint)
        return
    signature = SIGNATURES[name]
    if fault := _misuse(call, signature):
        yield Diagnostic("bad-call", f"`{name}` {fault}", call.at, f"as in `{signature.usage}`")
        return
    if family(call) == "neighbours" and (not peers or (name in ACROSS_ROWS and peers != "let")):
        message = f"`{name}` looks at other items or rows, which it cannot do here"
        hint = f"compute it first, as in `let result = {signature.usage}`, and use that name"
        yield Diagnostic("misplaced-function", message, call.at, hint)
    is_rated = name in ("sum", "mean", "median") and call.by
    for place, argument in enumerate([call.by[0].value] if is_rated else call.arguments):
        wanted = signature.takes[min(place, len(signature.takes) - 1)]
        yield from _mismatch(argument, wanted, f"`{name}`", kind_of)


def _misuse(call: s.Function, signature: Signature) -> str:
    given, least, most = len(call.arguments), signature.least, signature.most
    if given < least or (most is not None and given > most):
        limit = "" if least == most else "at least " if given < least else "at most "
        return f"takes {limit}{counted(least if given < least else most or 0, 'argument')}"
    if signature.family == "scalar" and clauses(call):
        return "works on single values, so it takes no `where` or `by`"
    if call.name == "zipped" and clauses(call):
        return "takes no `where` or `by`; put it inside `list` or `sorted`"
    if signature.needs and not getattr(call, signature.needs):
        return f"needs a `{signature.needs}`"
    if call.name in ("rank", "is_tied") and call.by:
        return "ranks by its arguments, the greatest first, so it takes no `by`"
    if call.name in ("sum", "mean", "median") and len(call.by) > 1:
        return "takes one number after `by`"
    if call.name == "count" and any(isinstance(each, s.Condition) for each in call.arguments):
        return "counts items, so the condition goes after `where`"
    return ""
