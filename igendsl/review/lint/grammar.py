"""Productions that can never be part of a sentence, or that do not say what they seem to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from igendsl.language import syntax as s
from igendsl.language.checks.declarations import Declarations
from igendsl.language.checks.wording import ProductionParts, parts_of
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.graphs import reachable
from igendsl.language.suggestions import place
from igendsl.language.syntax import START
from igendsl.review.lint.warning import warning

_TAG_IN_WORDS = re.compile(r"(?<!\w)\$[a-z][\w.]+(?:\(\w+\))?")
_Rule = tuple[s.Production, ProductionParts]


def grammar_warnings(declared: Declarations) -> Iterator[Diagnostic]:
    own = [(each, parts_of(each)) for each in declared.own(s.Production)]
    inherited = [(each, parts_of(each)) for each in declared.inherited]
    productive = _productive([*own, *inherited])
    yield from _unproductive(own, productive, declared.spoken)
    usable = [rule for rule in inherited if _can_be_made(rule[0].items, productive)]
    yield from _unreachable(own, usable, declared)
    seen: dict[s.Production, s.Production] = {}
    for production, parts in own:
        if (earlier := seen.setdefault(production, production)) is not production:
            hint = f"the other is at {place(earlier.at)}; remove one"
            yield warning("repeated", "this production is written twice", production, hint)
        yield from _doubtful_items(production, parts)


def _can_be_made(items: Sequence[s.Item], productive: set[str]) -> bool:
    """Whether some way through the items has only productive categories."""
    for each in items:
        match each.item if isinstance(each, s.Filtered) else each:
            case s.Category(name) | s.Listing(s.Category(name)) if name not in productive:
                return False
            case s.Bracket(branches, False):
                if not any(_can_be_made(branch.items, productive) for branch in branches):
                    return False
    return True


def _productive(rules: Sequence[_Rule]) -> set[str]:
    """The categories that some words can be."""
    productive = {production.head.name for production, parts in rules if not parts.categories}
    waiting = [production for production, _ in rules]
    while True:
        waiting = [each for each in waiting if each.head.name not in productive]
        found = {each.head.name for each in waiting if _can_be_made(each.items, productive)}
        if not found:
            return productive
        productive |= found


def _unproductive(
    own: Sequence[_Rule], productive: set[str], spoken: Sequence[s.Category]
) -> Iterator[Diagnostic]:
    heads = {production.head.name for production, _ in own}
    reported = set(productive)
    for use in (*(use for _, parts in own for use in parts.categories), *spoken):
        if use.name not in reported:
            reported.add(use.name)
            message = f"no words can ever be a `{use.name}`, so this never applies"
            hint = f"add a production for `{use.name}` that has only words and tags"
            if use.name in heads:
                hint += "; those that it has all wait for a category that cannot be made"
            yield warning("unproductive-category", message, use, hint)


def _unreachable(
    own: Sequence[_Rule], inherited: Sequence[_Rule], declared: Declarations
) -> Iterator[Diagnostic]:
    links: dict[str, list[str]] = {}
    for production, parts in (*own, *inherited):
        links.setdefault(production.head.name, []).extend(use.name for use in parts.categories)
    spoken = [each.name for each in declared.spoken]
    if own and START not in links and not spoken:
        message = f"no production makes a sentence, `{START}`"
        hint = f'add one like `{START} -> @p VP(p) "."`, or use the prelude'
        yield warning("unreachable-category", message, own[0][0], hint)
        return
    reached = reachable([START, *spoken], links)
    reported = set(reached)
    for head in (production.head for production, _ in own):
        if head.name not in reported:
            reported.add(head.name)
            remedy = f"use it in a production that leads to `{START}`, `say` it, or remove it"
            if head.name in declared.prelude_categories:
                remedy = "the prelude says it only beside a category that has no production here"
            hint = did_you_mean(head.name, reached, remedy)
            yield warning("unreachable-category", f"no sentence uses `{head.name}`", head, hint)


def _doubtful_items(production: s.Production, parts: ProductionParts) -> Iterator[Diagnostic]:
    for item in parts.words:
        if tag := _TAG_IN_WORDS.search(item.text):
            message = f"`{tag[0]}` is inside quotes, so it is printed as it stands"
            hint = 'close the quotes before it, as in `"born in" $city(p)`'
            yield warning("tag-in-quotes", message, item, hint)
    if parts.categories and not parts.tags and parts.bound():
        for use in parts.free(production.head).values():
            message = f"nothing ties `{use.text}` to the rest, so it could be any entity"
            hint = f"use a variable of the parts, such as `{parts.bound()[0]}`"
            yield warning("loose-variable", message, use, hint)
