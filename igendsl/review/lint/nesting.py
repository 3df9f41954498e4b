"""An `omit salary` that leaves `boss.salary` selected: a path starts at the record's root."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from igendsl.knowledge.frames import Fact
from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.diagnostics import Diagnostic
from igendsl.language.formatter import format_node
from igendsl.language.syntax import ANY, key
from igendsl.review.lint.warning import warning


class NestedOmits:
    """Finds the nested namesakes of omitted attributes, in the rules and then in sample records.

    Each `omit` is reported once. Under `otherwise select`, a `select` that names the nested one
    shows that it is meant; elsewhere, a condition on the `omit` does.
    """

    def __init__(self, declared: Declarations) -> None:
        rules = declared.own(s.SelectionRule)
        omits = [each for each in rules if each.action == "omit"]
        self._omitted = {_keys(each.path) for each in omits}
        self._selects = [each.path for each in rules if each.action == "select"]
        self._is_open = s.Otherwise("select") in declared.own(s.Otherwise)
        self._meant = set(map(_keys, self._selects)) if self._is_open else set()
        self._waiting = {
            _keys(each.path)[0]: each
            for each in reversed(omits)
            if len(each.path.steps) == 1
            and (each.condition is None or self._is_open)
            and each.path.steps[0].name != ANY
            and (ANY, *_keys(each.path)) not in self._omitted
        }

    def in_rules(self) -> Iterator[Diagnostic]:
        for path in self._selects:
            rule = self._waiting.get(key(path.steps[-1].name))
            if rule and len(path.steps) > 1:
                yield from self._report(rule, path)

    def in_facts(self, selected: Iterable[Fact]) -> Iterator[Diagnostic]:
        for fact in selected:
            if fact.subject.parent and not fact.computed and (rule := self._waiting.get(fact.key)):
                yield from self._report(rule, s.Path.of(*fact.subject.path, fact.attribute))

    def _report(self, rule: s.SelectionRule, path: s.Path) -> Iterator[Diagnostic]:
        keys = _keys(path)
        is_omitted = any(keys[:end] in self._omitted for end in range(1, len(keys) + 1))
        if is_omitted or keys in self._meant:
            return
        del self._waiting[keys[-1]]
        name, nested = format_node(rule.path), format_node(path)
        message = f"this omits only the record's own `{name}`, and leaves `{nested}` selected"
        meant = (
            f"add `select {nested}`" if self._is_open else f"select no `{name}` and drop this line"
        )
        hint = f"write `omit *.{name}` for any depth; if `{nested}` is to be said, {meant}"
        yield warning("nested-selected", message, rule, hint)


def _keys(path: s.Path) -> tuple[str, ...]:
    return tuple(key(step.name) for step in path.steps)
