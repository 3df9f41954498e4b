"""Conditions on one entity, decided at once for an entity that lacks every attribute they read.

Most entities lack most attributes: a film has no `gender`. The verdict then follows from the
entity's types, and is found once, by the condition itself, on a frame that has nothing else.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.data import Test
from igendsl.knowledge.frames import Frame
from igendsl.language import syntax as s

_KEPT_TYPES = 256


def entity_test(
    condition: s.Condition | None, variable: str, conditions: Conditions, test: Test | None = None
) -> Callable[[Frame], bool]:
    """The condition as a function of its one variable's entity. `test` is it, if it is compiled."""
    if condition is None:
        return lambda frame: True
    general = test or conditions.test(condition, {variable})
    read = attributes_read(condition, variable, conditions)
    if read is None:
        return lambda frame: general({variable: (frame,)})

    @lru_cache(_KEPT_TYPES)
    def by_types(types: tuple[str, ...]) -> bool:
        return general({variable: (Frame(-1, types=types),)})

    def holds(frame: Frame) -> bool:
        for name in read:
            if name in frame.facts:
                return general({variable: (frame,)})
        return by_types(frame.types)

    return holds


def attributes_read(
    condition: s.Condition, variable: str, conditions: Conditions
) -> set[str] | None:
    """The keys of the entity's attributes that the condition goes through.

    None unless it is known to read nothing else of the entity but its types.
    """
    match condition:
        case s.And(parts) | s.Or(parts):
            found = [attributes_read(each, variable, conditions) for each in parts]
            return None if None in found else set[str]().union(*filter(None, found))
        case s.Not(inner):
            return attributes_read(inner, variable, conditions)
        case s.IsA(operand, name) if operand == s.Path.of(variable):
            return set() if conditions.is_only_stated(name.text) else None
        case s.Exists(path) | s.IsA(path) | s.Member(path) | s.Like(path):
            return _first_key(path, variable)
        case s.Compare(path, _, s.Constant()):
            return _first_key(path, variable)
    return None


def _first_key(path: s.Operand, variable: str) -> set[str] | None:
    match path:
        case s.Path((start, step, *_)) if start == s.Step(variable) and not step.backward:
            return {s.key(step.name)}
    return None
