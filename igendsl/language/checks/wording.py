"""Errors in productions, filters and the other statements of a grammar."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.checks.conditions import condition_errors
from igendsl.language.checks.declarations import Declarations, undefined
from igendsl.language.checks.records import empty_words
from igendsl.language.diagnostics import Diagnostic, did_you_mean
from igendsl.language.filters import FILTERS, argument_problem
from igendsl.language.suggestions import counted, listed, place
from igendsl.language.syntax import ANY, START

MAX_CATEGORY_ARITY = 3
MAX_TAG_ARITY = 2
ATTRIBUTE = "attribute"


class ProductionParts(NamedTuple):
    """What a production holds, in brackets too. `tags` has those of its conditions as well."""

    tags: list[s.Slot]
    categories: list[s.Category]
    mentions: list[s.Name]
    words: list[s.Words]
    conditions: list[s.Condition]
    filters: list[s.Filter]

    def bound(self) -> list[str]:
        """The variables that a tag or a category gives a value."""
        names = [name.text for tag in self.tags for name in tag.arguments]
        for category in self.categories:
            names += [name.text for name in category.arguments]
            if category.ending:
                names.append(category.ending.text)
        return names

    def free(self, head: s.Category) -> dict[str, s.Name]:
        """The variables that nothing gives a value, each with its first use."""
        bound = self.bound()
        uses = [use for use in (*head.arguments, *self.mentions) if use.text not in bound]
        return {use.text: next(each for each in uses if each == use) for use in uses}


def parts_of(production: s.Production) -> ProductionParts:
    """Sort the items by kind, which on a large grammar is much quicker than walking the tree."""
    parts = ProductionParts([], [], [], [], [], [])
    _sort(production.items, production.condition, parts)
    for condition in parts.conditions:
        parts.tags.extend(node for node in s.walk(condition) if isinstance(node, s.Slot))
    return parts


def _sort(items: Sequence[s.Item], condition: s.Condition | None, parts: ProductionParts) -> None:
    for item in items:
        if isinstance(item, s.Words):
            parts.words.append(item)
        elif isinstance(item, s.Slot):
            parts.tags.append(item)
            parts.filters.extend(item.filters)
        elif isinstance(item, s.Category):
            parts.categories.append(item)
        elif isinstance(item, s.Mention):
            parts.mentions.append(item.variable)
        elif isinstance(item, s.Agree):
            _sort([item.slot], None, parts)
        elif isinstance(item, s.WordForm):
            parts.tags.extend(each for each in item.features if isinstance(each, s.Slot))
        elif isinstance(item, s.Listing | s.Filtered):
            _sort([item.category if isinstance(item, s.Listing) else item.item], None, parts)
            parts.filters.extend(item.filters)
        elif isinstance(item, s.Bracket):
            for branch in item.branches:
                _sort(branch.items, branch.condition, parts)
    if condition:
        parts.conditions.append(condition)


def wording_errors(declared: Declarations) -> Iterator[Diagnostic]:
    for production in declared.own(s.Production):
        yield from _production_errors(production, declared)
    for each in declared.own(s.Format):
        yield from _filter_errors(each.filters, declared)
        yield from condition_errors(each.condition, declared)
    for naming in declared.own(s.Naming):
        yield from _filter_errors(naming.filters, declared)
    for tag in declared.listed_tags:
        yield from declared.tag_errors(tag)
    for use in (name for each in declared.own(s.Without) for name in each.categories):
        if use.text not in (known := declared.prelude_categories):
            there = f"it has {listed(known)}" if known else "this domain uses no prelude"
            message = f"the prelude has no category `{use.text}`"
            yield Diagnostic(
                "unknown-category", message, use.at, did_you_mean(use.text, known, there)
            )
    for ban in declared.own(s.Ban):
        if not ban.phrase.strip():
            hint = "give the phrase that no text may have"
            yield Diagnostic("empty-text", "there are no words to ban", ban.at, hint)


def _production_errors(production: s.Production, declared: Declarations) -> Iterator[Diagnostic]:
    parts, head = parts_of(production), production.head
    for words in parts.words:
        if not words.text:
            yield empty_words(words)
    yield from _filter_errors(parts.filters, declared)
    for category in (head, *parts.categories):
        if error := category_error(category, declared):
            yield error
    for tag in parts.tags:
        if not declared.has_attribute_tags:
            yield from declared.tag_errors(tag)
        if len(tag.arguments) > MAX_TAG_ARITY:
            hint = "the first is whom the tag is about, the second the entity that its value is"
            message = f"a tag takes at most {MAX_TAG_ARITY} variables"
            yield Diagnostic("wrong-arity", message, tag.arguments[MAX_TAG_ARITY].at, hint)
    free = parts.free(head)
    if parts.tags and len(free) > 1:
        focus, *others = free.values()
        for use in others:
            message = f"nothing says who `{use.text}` is"
            remedy = (
                f"give it to a tag, as in `${parts.tags[0].name}({use.text})`; only one variable "
                f"(here `{focus.text}`) can be left to stand for the focus"
            )
            hint = did_you_mean(use.text, parts.bound(), remedy)
            yield Diagnostic("unbound-variable", message, use.at, hint)
    for condition in parts.conditions:
        known = list(dict.fromkeys([*free, *parts.bound()]))
        known += [ATTRIBUTE] * any(tag.name == ANY for tag in parts.tags)
        yield from condition_errors(condition, declared, known, has_tags=True)


def category_error(use: s.Category, declared: Declarations) -> Diagnostic | None:
    """The error of a category that does not exist, or takes another number of variables."""
    known, arity = declared.categories.get(use.name), len(use.arguments)
    if known is None:
        remedy = f"add a production `{use.name} -> ...`"
        if not use.name.isupper():
            remedy = f"write `${use.name}` for a tag"
            remedy += f', or "{use.name}" for the word itself' * (not arity)
        hint = did_you_mean(use.name, declared.categories, remedy)
        return undefined("unknown-category", "category", use.name, use, hint)
    if use.name == START:
        message = f"`{START}`, the whole sentence, takes no variables"
        hint = f"write `{START} -> ...`, or use `CLAUSE(p)` for a clause about `p`"
        return Diagnostic("wrong-arity", message, use.at, hint) if arity else None
    if arity > MAX_CATEGORY_ARITY:
        message = f"a category takes at most {MAX_CATEGORY_ARITY} variables"
        return Diagnostic("wrong-arity", message, use.at, "split it into two categories")
    if arity == len(known.arguments) or len(known.arguments) > MAX_CATEGORY_ARITY:
        return None
    message = f"`{use.name}` takes {counted(len(known.arguments), 'variable')}, not {arity}"
    model = use.name + f"({', '.join(n.text for n in known.arguments)})" * bool(known.arguments)
    hint = f"write it like `{model}`, as at {place(known.at)}"
    if use.name in declared.prelude_categories:
        hint = f"write it like `{model}`, as the prelude does, or give your category another name"
    return Diagnostic("wrong-arity", message, use.at, hint)


def _filter_errors(filters: Sequence[s.Filter], declared: Declarations) -> Iterator[Diagnostic]:
    for each in filters:
        if each.name not in FILTERS:
            hint = did_you_mean(each.name, FILTERS, f"the filters are {', '.join(FILTERS)}")
            if each.name in declared.categories:
                hint = f"for the category, put a backtick on each side of `{each.name}`"
            yield Diagnostic("unknown-filter", f"there is no filter `{each.name}`", each.at, hint)
        elif len(each.arguments) not in (arities := FILTERS[each.name]):
            least, most = min(arities), counted(max(arities), "argument")
            takes = (
                most if len(arities) == 1 else f"{least} to {most}" if least else f"at most {most}"
            )
            message = f"the filter `{each.name}` takes {takes}, not {len(each.arguments)}"
            hint = f"write it like `{each.name}" + ('("...")`' if max(arities) else "`")
            yield Diagnostic("wrong-arity", message, each.at, hint)
        elif problem := argument_problem(each.name, each.arguments):
            message = f"the filter `{each.name}` cannot take {listed(each.arguments)}"
            yield Diagnostic("bad-filter", message, each.at, problem)
