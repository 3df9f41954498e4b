"""Mistakes in word forms, `features` statements, and the features that filters name."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.language.wordforms import features_named, meaning_of

_WITH_FEATURES = ("the", "a")


def agreement_errors(declared: Declarations) -> Iterator[Diagnostic]:
    for check in _checks(declared):
        try:
            check()
        except IgenError as error:
            yield from error.diagnostics


def _checks(declared: Declarations) -> Iterator[Callable[[], object]]:
    pack = declared.pack
    for each in declared.own(s.Features):
        yield partial(features_named, [name.text for name in each.features], pack, each.at)
    lines: list[s.Production | s.Format | s.Naming] = [*declared.own(s.Production)]
    lines += declared.own(s.Format)
    lines += declared.own(s.Naming)
    for line in lines:
        for node in _forms_and_filters(line):
            if isinstance(node, s.WordForm) and isinstance(line, s.Production):
                yield partial(meaning_of, node, line, pack)
            elif isinstance(node, s.Filter) and node.name in _WITH_FEATURES:
                yield partial(features_named, node.arguments, pack, node.at)


def _forms_and_filters(line: s.Production | s.Format | s.Naming) -> Iterator[s.Node]:
    """The nodes outside conditions. Most items are plain words, which need no walk."""
    for item in line.items if isinstance(line, s.Production) else line.filters:
        if not isinstance(item, s.Words):
            yield from s.walk(item)
