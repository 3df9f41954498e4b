"""Selection rules that decide nothing, or that select what nothing can say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from igendsl.knowledge.conditions import VALUE
from igendsl.knowledge.frames import TYPE
from igendsl.knowledge.values import fold
from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.checks.wording import parts_of
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.formatter import format_node
from igendsl.language.graphs import reachable
from igendsl.language.suggestions import place
from igendsl.language.syntax import ANY, conjuncts, key
from igendsl.review.lint.warning import warning

_Keys = tuple[str, ...]
_Index = dict[tuple[_Keys, s.Condition | None], list[s.SelectionRule]]
"""Rules by their path and the first part of their condition."""

_STRENGTH = {"omit": 2, "select": 1, "consult": 0}


def selection_warnings(declared: Declarations) -> Iterator[Diagnostic]:
    rules = declared.own(s.SelectionRule)
    index: _Index = {}
    for rule in rules:
        test = next(iter(conjuncts(rule.condition)), None)
        index.setdefault((_keys(rule.path), test), []).append(rule)
    computed = {key(each.target.steps[-1].name) for each in declared.own(s.Let)}
    nodes = (node for each in declared.own(s.Features) for node in s.walk(each))
    featured = {key(each.steps[-1].name) for each in nodes if isinstance(each, s.Path)}
    idle: set[int] = set()
    # From the end, so that of two rules that shadow each other the later is the one reported.
    for rule in reversed(rules):
        # Only a `select` that names a computed fact reaches it.
        is_computed = not computed.isdisjoint(_keys(rule.path))
        rivals = (each for each in _wider(rule, index) if id(each) not in idle)
        rivals = (
            each
            for each in rivals
            if not is_computed or each.path == rule.path or each.action == "omit"
        )
        if rule.action == "consult" and _keys(rule.path)[-1] in featured:
            # It keeps the tense or the gender right if that `select` is ever deleted.
            rivals = (each for each in rivals if each.action != "select")
        if winner := next((each for each in rivals if _overrules(each, rule)), None):
            idle.add(id(rule))
            yield _shadowed(rule, winner)
        elif _is_impossible(rule.condition):
            hint = 'a value is one thing at a time: use `or`, or `value in {"one", "other"}`'
            yield warning("contradictory-rule", "this condition never holds", rule, hint)
    yield from _unsayable(
        [r for r in rules if r.action == "select" and id(r) not in idle], declared
    )


def _keys(path: s.Path) -> _Keys:
    return tuple([key(step.name) for step in path.steps])


def _wider(rule: s.SelectionRule, index: _Index) -> Iterator[s.SelectionRule]:
    """The other rules whose path reaches every fact that this one's does, and that may hold of it.

    A path covers nothing below an entity of `@triples`, so of shorter paths only an `omit` counts.
    """
    keys, tests = _keys(rule.path), (None, *conjuncts(rule.condition))
    paths: list[tuple[_Keys, bool]] = [((ANY,), True)] * (keys[-1] != TYPE)
    for end in [len(keys)] if keys[-1] == TYPE else range(len(keys), 0, -1):
        ways = [keys[:end], *((ANY, *keys[start:end]) for start in range(end))]
        paths += [(way, end == len(keys)) for way in ways]
    for path, is_whole in paths:
        for each in (each for test in tests for each in index.get((path, test), ())):
            if each is not rule and (is_whole or each.action == "omit"):
                yield each


def _overrules(wider: s.SelectionRule, rule: s.SelectionRule) -> bool:
    if _STRENGTH[wider.action] < _STRENGTH[rule.action]:
        return False
    if wider.action == rule.action == "select" and 0 < _length(wider) < _length(rule):
        return False  # The longer path also selects the links that it walks.
    if wider.limit is not None or _has_index(wider) or (rule.by and wider.action != "omit"):
        return wider == rule
    if wider.condition is None:
        return True
    is_same_value = key(wider.path.steps[-1].name) in (ANY, key(rule.path.steps[-1].name))
    return is_same_value and set(conjuncts(wider.condition)) <= set(conjuncts(rule.condition))


def _has_index(rule: s.SelectionRule) -> bool:
    return any(step.index for step in rule.path.steps)


def _length(rule: s.SelectionRule) -> int:
    return sum(step.name != ANY for step in rule.path.steps)


def _shadowed(rule: s.SelectionRule, winner: s.SelectionRule) -> Diagnostic:
    other = f"`{format_node(winner)}` at {place(winner.at)}"
    if winner.action == "omit" and rule.action != "omit":
        message = f"{other} omits all that this rule would {rule.action}"
        hint = "`omit` always wins: remove one of the two, or give the `omit` a condition"
        return warning("contradictory-rule", message, rule, hint)
    message = f"this rule changes nothing: {other} already covers it"
    return warning("shadowed-rule", message, rule, "remove this line, or narrow the other")


def _is_impossible(condition: s.Condition | None) -> bool:
    parts = conjuncts(condition)
    if len(parts) < 2:
        return False
    wanted = set()
    for part in parts:
        match part:
            case s.Compare(s.Path((s.Step(name, False, None),)), "=", s.Constant(text, "text")) if (
                name == VALUE
            ):
                wanted.add(fold(text))
    return len(wanted) > 1 or any(isinstance(p, s.Not) and p.condition in parts for p in parts)


def _unsayable(rules: list[s.SelectionRule], declared: Declarations) -> Iterator[Diagnostic]:
    """Files do not tell a value from a frame, so any step that names the attribute clears it."""
    productions = [*declared.inherited, *declared.own(s.Production)] if rules else []
    has_fallback = any(tag.name == ANY for each in productions for tag in parts_of(each).tags)
    if declared.says_anything and has_fallback:
        return
    namings = [each for each in (*declared.statements, *declared.prelude) if type(each) is s.Naming]
    in_names = _steps(namings)
    planned = _steps(declared.own(s.Predicate))
    wholes = _said_whole(declared)
    spoken = _spoken_steps(productions, declared)
    tags = (tag for each in productions for tag in parts_of(each).tags)
    worded = {key(step) for tag in tags for step in tag.name.split(".")}
    worded |= _steps([output for _, output in declared.outputs.values()])
    for rule in rules:
        keys, path = _keys(rule.path), format_node(rule.path)
        if keys[-1] == ANY or keys[-1] in in_names or keys[-1] in spoken:
            continue
        if not (declared.says_anything or keys[-1] in planned or wholes & {ANY, *keys}):
            hint = "output it from a predicate, end the schema with `anything*`, or use `consult`"
            if declared.spoken:
                hint = "give it a tag in a category that a schema says, or use `consult`"
            yield warning("never-said", f"no step says `{path}`", rule.path, hint)
        elif not (has_fallback or keys[-1] in worded or keys[-1] in planned - wholes):
            hint = f"add a production with `${path}`, or use `consult` if only conditions read it"
            yield warning("never-said", f"no production says `{path}`", rule.path, hint)


def _spoken_steps(productions: list[s.Production], declared: Declarations) -> set[str]:
    """The attributes that a schema's `say` can reach: by a tag, or by the path of a `for`."""
    links: dict[str, list[str]] = {}
    tags: dict[str, list[s.Slot]] = {}
    for each in productions if declared.spoken else ():
        parts = parts_of(each)
        links.setdefault(each.head.name, []).extend(use.name for use in parts.categories)
        tags.setdefault(each.head.name, []).extend(parts.tags)
    said = reachable((each.name for each in declared.spoken), links)
    names = (tag.name for category in said for tag in tags.get(category, ()) if tag.name != ANY)
    nodes = (node for schema in declared.own(s.Schema) for node in s.walk(schema))
    looped = _steps(node.path for node in nodes if isinstance(node, s.Loop))
    return {key(step) for name in names for step in name.split(".")} | looped


def _steps(nodes: Iterable[s.Node]) -> set[str]:
    return {key(each.name) for node in nodes for each in s.walk(node) if isinstance(each, s.Step)}


def _said_whole(declared: Declarations) -> set[str]:
    """The last steps of `say` paths, which take in all below them; `*` for a bare variable."""
    lines = (line for each in declared.own(s.Predicate) for line in each.body)
    paths = (path for line in lines if isinstance(line, s.Say) for path in line.paths)
    return {key(path.steps[-1].name) if path.steps[1:] else ANY for path in paths}
