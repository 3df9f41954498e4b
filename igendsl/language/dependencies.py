"""Which `let` statements read which, told from the rules alone.

A *place* is a path of keys in the data, and stands for every node there. A computed link has the
places of what it points to, so `best.points` depends on `let player.points` if `best` is a player.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from igendsl.language import syntax as s
from igendsl.language.functions import (
    ACROSS_ROWS,
    ROOT,
    THIS,
    VALUE,
    clauses,
    column_names,
    family,
    group_names,
    is_lone_value,
    start_of,
)
from igendsl.language.graphs import closure
from igendsl.language.syntax import key

Place = tuple[str, ...]
Places = frozenset[Place]
Scope = Mapping[str, Places]

MAX_DEPTH = 12
MAX_PLACES = 200
_RECORD: Places = frozenset({()})
_NOWHERE: Places = frozenset()
_HOLDER = "#holder"


class Dependencies:
    """`needs[n]` holds the numbers of the lets that the nth reads, counting from 0.

    `meant` holds, by the id of each path, those that it ends at. `strays` are the paths that start
    from an item with the name of a let of the record, or (if true) of the item's own list.
    """

    def __init__(self, lets: Sequence[s.Let], types: Iterable[s.TypeDeclaration] = ()) -> None:
        self.lets = lets
        self.needs: list[set[int]] = [set() for _ in lets]
        self.meant: dict[int, set[int]] = {}
        self.strays: list[tuple[s.Path, bool]] = []
        self._last_read: set[int] = set()
        self._types = list(types)
        self._named: dict[str, list[int]] = {}
        for number, let in enumerate(lets):
            self._named.setdefault(key(let.target.steps[-1].name), []).append(number)
        self._subjects = [_NOWHERE] * len(lets)
        self._results = [_NOWHERE] * len(lets)
        self._groups: dict[tuple[Place, str], Places] = {}
        self._group_numbers: dict[int, int] = {}
        self._reader = 0
        self._open_types: set[str] = set()
        self._namesakes: dict[tuple[int, int], None] = {}
        while self._widened():
            pass
        # One entity may be at two places, as in a graph. So a let of a name that is read anywhere
        # goes first as well, unless that would close a cycle.
        for reader, number in self._namesakes:
            if reader not in closure([number], self.needs.__getitem__):
                self.needs[reader].add(number)

    def _widened(self) -> bool:
        """Read every formula once more; whether that showed anything new."""
        before = list(self._subjects), list(self._results), dict(self._groups)
        self.strays.clear()
        for number, let in enumerate(self.lets):
            self._reader = number
            subjects = self._walk(_RECORD, let.target.steps[:-1])
            self._subjects[self._reader] |= subjects
            found = self._places(let.formula, {VALUE: subjects, THIS: subjects, ROOT: _RECORD})
            if len(self._results[self._reader]) < MAX_PLACES:
                self._results[self._reader] |= found
        return before != (self._subjects, self._results, self._groups)

    def _walk(self, places: Places, steps: Sequence[s.Step]) -> Places:
        self._last_read = set()
        for step in steps:
            name = key(step.name)
            found: set[Place] = set()
            self._last_read = set()
            for number in self._named.get(name, ()):
                ends = self._subjects[number], self._results[number]
                start, end = ends[::-1] if step.backward else ends
                if start & places:
                    self.needs[self._reader].add(number)
                    self._last_read.add(number)
                    found |= end
                else:
                    self._namesakes[self._reader, number] = None
            for place in places:
                if step.backward:
                    found |= {place[:-1]} if place[-1:] == (name,) else set()
                elif (place, name) in self._groups:
                    found |= self._groups[place, name]
                elif len(place) < MAX_DEPTH:
                    found.add((*place, name))
            places = frozenset(found)
        return places

    def _places(self, node: s.Node, scope: Scope) -> Places:
        """The places of a formula's values. Notes each let that it reads on the way."""
        match node:
            case s.Path():
                return self._of_path(node, scope)
            case s.Follow(start_, path):
                return self._walk(self._places(start_, scope), path.steps)
            case s.Some(path, condition):
                self._places(condition, _inside(self._places(path, scope), scope))
            case s.Conditional(value, condition, otherwise):
                self._places(condition, scope)
                other = _NOWHERE if otherwise is None else self._places(otherwise, scope)
                return self._places(value, scope) | other
            case s.IsA(operand, name):
                self._read_type(key(name.text), self._places(operand, scope))
            case s.Function():
                return self._of_call(node, scope)
            case _:
                for child in s.children(node):
                    self._places(child, scope)
        return _NOWHERE

    def _of_path(self, path: s.Path, scope: Scope) -> Places:
        steps, start = path.steps, start_of(path, scope)
        if is_lone_value(path):
            found = scope[VALUE] | self._walk(scope[VALUE], steps)
        elif steps[0].name == start and not steps[0].backward:
            found = self._walk(scope[start], steps[1:])
        else:
            starts = scope[VALUE] | scope.get(_HOLDER, _NOWHERE)
            self._check_scope(path, starts)
            found = self._walk(starts, steps)
        self.meant[id(path)] = self._last_read
        return found

    def _check_scope(self, path: s.Path, starts: Places) -> None:
        name = key(path.steps[0].name)
        if not starts or starts & _RECORD or path.steps[0].backward:
            return
        named = self._named.get(name, ())
        if any(self._subjects[n] & starts for n in named):
            return
        if any((place, name) in self._groups for place in starts):
            return
        way = self.lets[self._reader].target.steps[:-1]
        is_list = bool(way and path.steps[1:]) and name == key(way[0].name)
        if is_list or any(len(self.lets[n].target.steps) == 1 for n in named):
            self.strays.append((path, is_list))

    def _of_call(self, call: s.Function, scope: Scope) -> Places:
        if family(call) == "neighbours":
            scope = {**scope, THIS: scope[VALUE]}
        given = [self._places(each, scope) for each in call.arguments]
        found = _NOWHERE.union(*given)
        if family(call) == "neighbours":
            for each in clauses(call):
                self._places(each, scope)
            if call.name in ACROSS_ROWS and not call.by:
                self._walk(scope[VALUE] - _RECORD, [s.Step("name")])
            return found | scope[VALUE] if len(given) < 1 + call.name.endswith("_since") else found
        # What a calculation such as `item.price * 2` gives is tested as its item.
        items = found or _NOWHERE.union(*(self._leads(each, scope) for each in call.arguments))
        inner = dict(_inside(items, scope))
        if "neighbours" in map(family, call.arguments):
            inner[_HOLDER] |= scope[VALUE]  # as in `greatest(all(year) by rain)`
        read = [self._places(each, inner) for each in clauses(call)]
        if call.name == "zipped":
            return self._made(call, zip(column_names(call), given, strict=True))
        if call.name == "grouped" and call.arguments and call.by:
            held = [found, *read[-len(call.by) :]]
            return self._made(call, zip(group_names(call), held, strict=True))
        return found

    def _made(self, call: s.Function, attributes: Iterable[tuple[str, Places]]) -> Places:
        """The place of the items that a call makes."""
        made = (f"#{self._group_numbers.setdefault(id(call), len(self._group_numbers))}",)
        self._groups |= {(made, key(name)): places for name, places in attributes}
        return frozenset({made})

    def _leads(self, formula: s.Formula, scope: Scope) -> Places:
        paths = (each for each in s.walk(formula) if isinstance(each, s.Path))
        leads = (s.Path(each.steps[:-1]) for each in paths if each.steps[1:])
        return _NOWHERE.union(*(self._places(each, scope) for each in leads))

    def _read_type(self, name: str, places: Places) -> None:
        if name in self._open_types:
            return
        self._open_types.add(name)
        for each in self._types:
            if key(each.name) == name and each.condition is not None:
                self._places(each.condition, {VALUE: places, THIS: places})
            elif any(key(parent.text) == name for parent in each.parents):
                self._read_type(key(each.name), places)
        self._open_types.remove(name)


def _inside(items: Places, scope: Scope) -> Scope:
    """The scope of a `where`. Under a plain value, a bare name is one of the frame that holds it.

    The rules do not show which values are plain. The let's own frame is taken to be no holder, as
    the name of a total there is often an item's as well: `let rain = sum(day.rain where rain > 1)`.
    """
    holders = frozenset(place[:-1] for place in items) - scope[THIS] - _RECORD
    return {**scope, VALUE: items, _HOLDER: holders}


def looks_across(formula: s.Node) -> bool:
    """Whether a formula looks at the neighbours of its own item, and not only into lists."""
    if family(formula) == "neighbours":
        return True
    parts = formula.arguments if isinstance(formula, s.Function) else s.children(formula)
    return any(map(looks_across, parts))


def needs_table(let: s.Let) -> bool:
    """Whether the statement looks at other rows."""
    if len(let.target.steps) == 1:
        return looks_across(let.formula)
    return any(isinstance(n, s.Function) and n.name in ACROSS_ROWS for n in s.walk(let.formula))
