"""A plain sentence for a statement that was added, removed or changed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from igendsl.language import syntax as s
from igendsl.language.formatter import format_node, format_tag
from igendsl.language.formatter.formulas import guard
from igendsl.language.program import slots
from igendsl.language.tokens import quote
from igendsl.learning.merging.topics import quoted
from igendsl.review.meaning.blocks import code, listed, only_in, predicate_changes, schema_changes
from igendsl.review.meaning.canonical import canonical

_GUARDED = (s.SelectionRule, s.Production, s.Format, s.Naming, s.Pronouns, s.TypeDeclaration)
_LISTED_VALUES = 8
_EVERY_FACT = "every fact"
_WHOLE = ("S", "CLAUSE", "VP")
_DONE = {"select": "selected", "omit": "omitted", "consult": "consulted"}


def presence(line: s.Line, added: bool) -> str:
    """The sentence for a statement that only one version has."""
    now = "now" if added else "no longer"
    when = guard(getattr(line, "condition", None))
    match line:
        case s.SelectionRule():
            return f"{_target(line)} is {now} {_treatment(line)}"
        case s.Production(head):
            verb = "be said as" if _tags(line) else "be made as"
            verb += f" the {head.name}" if _tags(line) and head.name not in _WHOLE else ""
            return f"{_tags(line) or head.name} can {now} {verb} {_phrase(line)}{when}"
        case s.Predicate() | s.Schema() | s.Case():
            return f"{quoted(line)} is {'new' if added else 'gone'}"
        case s.Ordering(sequence):
            return f"when only they are left, {listed(sequence)} {now} come in that order"
        case s.TypeDeclaration(name, parents, condition):
            kind = f"a kind of {listed(parents)}" if parents else "a type"
            having = f", which anything has if {format_node(condition)}" if condition else ""
            return f"{name} is {now} {kind}{having}"
        case s.Use(file):
            return f"the rules of {quote(file)} are {now} used"
        case s.Seen(path):
            return f"{format_node(path)} is {now} noted as seen and left out"
        case s.ValueSet(name, values):
            return f"{name} is {now} the set of {_some(values) or 'no values'}"
        case s.Let(target, formula):
            return f"{format_node(target)} is {now} computed as {code(formula)}"
        case s.RecordsIn(path):
            return f"the records are {now} the items of {format_node(path)}"
        case s.Grouping(name, keys):
            return f"rows are {now} grouped by {listed(keys)}, as the items {name}"
        case s.ColumnItems(name, columns):
            return f"the columns {listed(columns)} are {now} the items {name}"
        case s.Lookup(name, file, keys):
            return f"{name} is {now} looked up in {quote(file)} by {listed(keys)}"
        case s.NamedOutput(name, schema):
            return f"the output {name} is {now} made from schema {schema.text}{_within(line)}"
        case s.Priority(tags):
            return f"a length limit {now} drops {listed(tags)} last"
        case s.Features(variable, features):
            return f"an entity {variable} is {now} {listed(features)}{when}"
        case s.LexiconEntry(word, properties):
            return f"the word {quote(word)} is {now} described as {listed(properties)}"
        case s.Split(attribute, separators):
            return f"{attribute} is {now} split at {_strings(separators)}"
        case s.Alias(tag, value, phrases, never):
            verb = "ruled out as words" if never else "recognised as words"
            is_ = "is" if len(phrases) == 1 else "are"
            return f"{_strings(phrases)} {is_} {now} {verb} for {format_tag(tag)} = {quote(value)}"
        case s.Without(categories):
            return f"the prelude's productions for {listed(categories)} are {now} left out"
        case s.Together(tags):
            return f"{listed(tags)} {now} have to share a sentence"
        case s.Ban(phrase):
            return f"{quote(phrase)} is {now} banned"
        case s.Example(text):
            return f"{quote(text)} is {now} an example"
        case s.Format(tags, filters):
            applied = " | ".join(map(format_node, filters))
            return f"{listed(tags) or 'every value'} is {now} written as {applied}{when}"
        case s.Naming(variable, parts, _, short, filters):
            name = " | ".join([" ".join(map(format_node, parts)), *map(format_node, filters)])
            return f"an entity {variable} is {now} called {name}{' for short' * short}{when}"
        case s.Pronouns(variable, she, her, hers):
            return f"an entity {variable} is {now} {_strings((she, her, hers))}{when}"
    return f"{quoted(line)} {now} applies"


def alteration(old: s.Line, new: s.Line) -> Iterator[str]:
    """The sentences for two versions of one statement; none if they come to the same."""
    match old, new:
        case s.SelectionRule(), s.SelectionRule():
            yield from _selection(old, new)
        case _ if sentence := _long_condition(old, new):
            yield sentence
        case s.Production(), s.Production():
            yield _wording(old, new)
        case s.Schema(), s.Schema():
            yield from schema_changes(old, new)
        case s.Predicate(), s.Predicate():
            yield from predicate_changes(old, new)
        case s.Case(), s.Case():
            yield f"{quoted(new)} now has another record or expects something else"
        case s.Let(_, before), s.Let():
            yield f"{presence(new, True)} (was {code(before)})"
        case s.ValueSet(_, before), s.ValueSet(name, after) if old.name == name:
            yield from _members(f"the set {name}", before, after)
        case s.ColumnItems(_, before), s.ColumnItems(name, after) if set(before) != set(after):
            yield from _members(f"the list of items {name}", before, after)
        case s.NamedOutput(), s.NamedOutput() if (old.name, old.schema) == (new.name, new.schema):
            was, now = (_within(each).removeprefix(", ") or "of any length" for each in (old, new))
            yield f"the output {new.name} is now {now} (was {was})"
        case s.Alias(), s.Alias():
            for one, other, added in ((new, old, True), (old, new, False)):
                if phrases := tuple(each for each in one.phrases if each not in other.phrases):
                    yield presence(replace(one, phrases=phrases), added)
        case _:
            yield f"{presence(new, True)} (was {quoted(old)})"


def _members(subject: str, before: Sequence[s.Node], after: Sequence[s.Node]) -> Iterator[str]:
    if more := only_in(after, before):
        yield f"{subject} now also has {listed(more)}"
    if fewer := only_in(before, after):
        yield f"{subject} no longer has {listed(fewer)}"


def _some(values: Sequence[s.Constant]) -> str:
    more = len(values) - _LISTED_VALUES
    return listed(values[:_LISTED_VALUES]) + f" and {more:,} more" * (more > 0)


def _within(output: s.NamedOutput) -> str:
    return "" if output.limit is None else f", within {output.limit} {output.unit}"


def _strings(texts: tuple[str, ...]) -> str:
    return ", ".join(map(quote, texts))


def _long_condition(old: s.Line, new: s.Line) -> str:
    """If only a few parts of a long condition differ, a sentence with just those."""
    if not (
        isinstance(old, _GUARDED) and isinstance(new, _GUARDED) and old.condition and new.condition
    ):
        return ""
    was, now = _parts(old.condition), _parts(new.condition)
    more, fewer = only_in(now, was), only_in(was, now)
    rest = replace(new, condition=None)
    if not 0 < len(more) + len(fewer) < len(now) - 2 or replace(old, condition=None) != rest:
        return ""
    deltas = [
        f"{verb} {', '.join(map(code, parts))}"
        for verb, parts in (("gains", more), ("loses", fewer))
        if parts
    ]
    return f"the condition of {code(rest)} {' and '.join(deltas)}"


def _parts(condition: s.Condition) -> list[s.Condition]:
    """The single tests of a condition, with one for each member of a set."""
    match condition:
        case s.And(conditions) | s.Or(conditions):
            return [part for each in conditions for part in _parts(each)]
        case s.Not(inner):
            return [s.Not(part) for part in _parts(inner)]
        case s.Member(operand, values, None):
            return [s.Compare(operand, "=", value) for value in values]
        case s.Like(operand, patterns, None):
            return [s.Like(operand, (pattern,)) for pattern in patterns]
    return [condition]


def _target(rule: s.SelectionRule) -> str:
    return _EVERY_FACT if rule.path == s.Path.of(s.ANY) else format_node(rule.path)


def _treatment(rule: s.SelectionRule) -> str:
    limit = "" if rule.limit is None else f", up to {rule.limit}"
    order = f", sorted by {listed(rule.by)}" if rule.by else ""
    return _DONE[rule.action] + order + limit + guard(rule.condition)


def _selection(old: s.SelectionRule, new: s.SelectionRule) -> Iterator[str]:
    (was, before), (now, after) = _values(old), _values(new)
    if not was or was != now or (old.action, old.limit, old.by) != (new.action, new.limit, new.by):
        always = " always" if new.condition and not old.condition else ""
        whole = f"{presence(new, True)} (was {_treatment(old)}{always})"
        yield _long_condition(old, new) or whole
        return
    more, fewer = only_in(after, before), only_in(before, after)
    if was < 0:
        more, fewer = fewer, more
    subject = _target(new).replace(_EVERY_FACT, f"the rule for {_EVERY_FACT}")
    if more:
        yield f"{subject} now also {new.action}s {listed(more)}"
    if fewer:
        yield f"{subject} no longer {new.action}s {listed(fewer)}"


def _values(rule: s.SelectionRule) -> tuple[int, tuple[s.Constant, ...]]:
    """The values that a rule lists: with 1 if it is for them, -1 if for all others, else 0."""
    match rule.condition and canonical(rule.condition):
        case s.Member(s.Path((s.Step("value"),)), values, None):
            return 1, values
        case s.Not(s.Member(s.Path((s.Step("value"),)), values, None)):
            return -1, values
    return 0, ()


def _tags(production: s.Production) -> str:
    return " with ".join(dict.fromkeys(format_tag(slot.name) for slot in slots(production)))


def _phrase(production: s.Production) -> str:
    """The right side as it reads: words without quotes, and tags without variables."""

    return quote(_plain(production.items))


def _plain(items: Sequence[s.Item]) -> str:
    def plain(item: s.Item) -> str:
        match item:
            case s.Words(text):
                return text
            case s.Slot():
                return format_node(replace(item, arguments=()))
            case s.Filtered(s.Bracket() as inner, filters):
                return " | ".join([plain(inner), *map(format_node, filters)])
            case s.Filtered(s.Words() as words, filters):
                return " | ".join([f"({words.text})", *map(format_node, filters)])
            case s.Bracket(branches, optional, ordered):
                each = (_plain(b.items) + guard(b.condition) for b in branches)
                inside = (" else " if ordered else " | ").join(each)
                return f"[{inside}]" if optional else f"({inside})"
        return format_node(item)

    return re.sub(r" (?=[,.;:](?: |$))", "", " ".join(map(plain, items)))


def _wording(old: s.Production, new: s.Production) -> str:
    subject = _tags(new) or new.head.name
    if canonical(replace(old, preferred=new.preferred)) == canonical(new):
        return (
            f"{_phrase(new)} is {'now' if new.preferred else 'no longer'} preferred for {subject}"
        )
    if canonical(replace(old, condition=new.condition)) == canonical(new):
        was = guard(old.condition) or " always"
        return f"{_phrase(new)} is now used{guard(new.condition) or ' always'} (was{was})"
    if _phrase(old) != _phrase(new) and (guard(old.condition), old.preferred) == (
        guard(new.condition),
        new.preferred,
    ):
        return f"{subject} is now said as {_phrase(new)} (was {_phrase(old)})"
    return f"{subject} is now said by {code(new)} (was {code(old)})"
