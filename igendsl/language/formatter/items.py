"""The items of a production as text, on one line."""

from __future__ import annotations

import re
from collections.abc import Sequence

from igendsl.language import syntax as s
from igendsl.language.formatter.formulas import filters, guard, slot, strings, variables
from igendsl.language.tokens import NEVER_HEADS, PLAIN, RESERVED, quote, spell

_NOT_CATEGORIES = (*RESERVED, *NEVER_HEADS, "agree", "ending")
_IS_PLAIN = re.compile(PLAIN).fullmatch


def items(nodes: Sequence[s.Item]) -> list[str]:
    """The text of each item, such that none reads as the arguments of the one before."""
    texts = list(map(item, nodes))
    for place in range(1, len(nodes)):
        if _reads_as_arguments(nodes[place], nodes[place - 1]):
            texts[place - 1] += "()"
    return texts


def _reads_as_arguments(node: s.Item, before: s.Item) -> bool:
    """`$a (B)` is a tag with a variable, and `$a | upper ("b")` a filter with an argument."""
    match node.item if isinstance(node, s.Filtered) else node:
        case s.Bracket([s.Branch([s.Words() | s.Category(_, (), None) as inner], None)], False):
            if isinstance(before, s.Slot | s.Filtered | s.Listing) and before.filters:
                return not before.filters[-1].arguments
            is_bare = isinstance(before, s.Slot | s.Category) and not before.arguments
            has_ending = isinstance(before, s.Category) and before.ending is not None
            return is_bare and not has_ending and isinstance(inner, s.Category)
    return False


def item(node: s.Item) -> str:
    match node:
        case s.Words(text):
            return quote(text)
        case s.Slot():
            return slot(node)
        case s.Category(name, arguments, ending):
            text = spell(name, _NOT_CATEGORIES) + variables(arguments)
            return f"{text} ending {spell(ending.text)}" if ending else text
        case s.Mention(variable, possessive):
            return f"@{spell(variable.text, ())}" + "'s" * possessive
        case s.Agree(tag, one, many):
            return f"agree({slot(tag)}, {strings((one, many))})"
        case s.Glue():
            return "~"
        case s.WordForm(word, features):
            listed = ", ".join(
                slot(f) if isinstance(f, s.Slot) else spell(f.text) for f in features
            )
            return f"{{{word if _IS_PLAIN(word) else quote(word)}{': ' * bool(listed)}{listed}}}"
        case s.Listing(category, applied):
            return f"{item(category)}+{filters(applied)}"
        case s.Filtered(inner, applied):
            return item(inner) + filters(applied)
        case s.Bracket():
            opener, closer = "[]" if node.optional else "()"
            return opener + " ".join(branches(node)) + closer


def branches(node: s.Bracket) -> list[str]:
    """Each branch, with the `|` or `else` before it."""
    first, *rest = map(branch, node.branches)
    if node.ordered:
        return [first, *(f"else {each}" for each in rest)]
    return [first, *(f"| {not_a_filter(each)}" for each in rest)]


def branch(node: s.Branch) -> str:
    return " ".join(items(node.items)) + guard(node.condition)


def not_a_filter(text: str) -> str:
    """A branch's text, with backticks around a lower-case category that opens it."""
    is_category = text[0].islower() and not text.startswith("agree(")
    return re.sub(f"^{PLAIN}", r"`\g<0>`", text) if is_category else text
