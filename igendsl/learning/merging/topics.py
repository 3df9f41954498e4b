"""What a statement is about, and what it needs of others: how two versions of a line are paired."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations

from igendsl.language import syntax
from igendsl.language.formatter import format_node
from igendsl.language.lock import BLOCKS, Digest, L, hashed
from igendsl.language.syntax import Line, Name, Production, Slot, key, walk
from igendsl.learning.merging.phrases import Phrase, core, is_tag, is_word, phrases, said_by

_SOLE = (
    *(syntax.Setting, syntax.Otherwise, syntax.Predicate, syntax.Schema, syntax.Ordering),
    *(syntax.ValueSet, syntax.Let, syntax.LexiconEntry, syntax.NamedOutput, syntax.Priority),
    *(syntax.RecordsIn, syntax.Grouping, syntax.ColumnItems, syntax.Lookup),
)

Symbol = tuple[str, str]


def is_sole(line: Line) -> bool:
    """Whether a domain has at most one such statement on a topic."""
    return isinstance(line, _SOLE) or bool(
        isinstance(line, syntax.TypeDeclaration) and line.condition
    )


def is_named(line: Line) -> bool:
    """Whether `learn` adds no such statement on a topic once a person has had a say on it."""
    return is_sole(line) or isinstance(line, syntax.SelectionRule | syntax.Split)


def topics(line: Line) -> tuple[str, ...]:
    """Return the digests of what a line is about. Lines that share one are versions of one line.

    Lock files hold these, so a change in how they are made needs a new lock format.
    """
    if isinstance(line, Digest):
        return line.topics
    return tuple(dict.fromkeys(map(_digest, _topics(line))))


def _topics(line: Line) -> Sequence[Sequence[str]]:
    match line:
        case syntax.Setting(name):
            return [("set", name)]
        case syntax.Otherwise():
            return [("otherwise",)]
        case syntax.Predicate(name) | syntax.Schema(name):
            return [("step", name)]
        case syntax.TypeDeclaration(name):
            return [("type", key(name))]
        case syntax.ValueSet(name):
            return [("values", key(name))]
        case syntax.Let(target):
            return [("let", *_keys(target))]
        case syntax.Split(attribute):
            return [("split", key(attribute))]
        case syntax.Alias(tag, value, _, never):
            return [("alias", key(tag), value, str(never))]
        case syntax.SelectionRule(_, path):
            return [("path", *_keys(path))]
        case syntax.Seen(path):
            return [("seen", *_keys(path))]
        case syntax.Precedence(first, later):
            return [("before", ordered(first), ordered(each)) for each in later]
        case syntax.Ordering(sequence):
            return [("order", *sorted(map(ordered, sequence)))]
        case Production():
            return [_wording(line, each) for each in phrases(line)]
        case syntax.Format(tags, filters):
            names = [each.name for each in filters]
            return [("format", tag, *names) for tag in [key(each.name) for each in tags] or [""]]
        case syntax.Naming(_, parts, _, short):
            return [("name", str(short), *map(format_node, parts))]
        case syntax.Pronouns(_, subject):
            return [("pronouns", subject)]
        case syntax.Features(_, features):
            return [("features", *sorted(each.text for each in features))]
        case syntax.LexiconEntry(word):
            return [("word", word)]
        case syntax.Case(name):
            return [("test", name)]
        case syntax.NamedOutput(name):
            return [("output", name)]
        case syntax.ColumnItems(name) | syntax.Lookup(name):
            return [("items", key(name))]
        case syntax.Priority():
            return [("priority",)]
        case syntax.RecordsIn():
            return [("records",)]
        case syntax.Grouping():
            return [("group",)]
    return []


def _keys(path: syntax.Path) -> list[str]:
    return [f"{'^' * step.backward}{key(step.name)}{step.index or ''}" for step in path.steps]


def _wording(production: Production, phrase: Phrase) -> Phrase:
    """Words that say a tag are one wording under any category and with any punctuation."""
    tags = sorted(said_by(production))
    if not (tags and any(map(is_word, phrase))):
        return (production.head.name, *phrase)
    return core(phrase) if any(map(is_tag, phrase)) else (*tags, "", *core(phrase))


def inner_topics(production: Production, phrase: Phrase) -> set[str]:
    """Return the topic of one of a production's phrases, and of each wording inside that phrase."""
    pieces, found = core(phrase), {_wording(production, phrase)}
    for start, end in combinations(range(len(pieces) + 1), 2):
        run = pieces[start:end]
        tagged = [run] if any(map(is_tag, run)) else [(t, "", *run) for t in said_by(production)]
        found.update(tagged if any(map(is_word, run)) else ())
    return set(map(_digest, found))


def _digest(topic: Sequence[str]) -> str:
    return hashed("\n".join(topic), 8)


def closest(line: Line, candidates: Sequence[L]) -> L | None:
    """The candidate that reads most like the line; the first of equals, and a digest last."""
    if len(candidates) < 2:
        return next(iter(candidates), None)
    matcher = SequenceMatcher(None, b=format_node(line).split())

    def likeness(candidate: L) -> float:
        matcher.set_seq1([] if isinstance(candidate, Digest) else format_node(candidate).split())
        return matcher.ratio()

    return max(candidates, key=likeness)


def quoted(line: Line) -> str:
    """A statement without its block, for a message."""
    if isinstance(line, Digest):
        return "a line"
    if isinstance(line, BLOCKS):
        line = replace(line, body=())  # type: ignore[arg-type]
    return "`" + " ".join(format_node(line).removesuffix(" {\n}").split()) + "`"


def ordered(item: Name | Slot) -> str:
    """How a predicate or a tag is known in `order` statements."""
    return item.text if isinstance(item, Name) else f"${key(item.name)}"


def provides(line: Line) -> Iterator[Symbol]:
    """What other statements can rely on this one for."""
    match line:
        case syntax.Predicate(name) | syntax.Schema(name):
            yield "step", name
        case syntax.TypeDeclaration(name):
            yield "type", key(name)
        case syntax.ValueSet(name):
            yield "values", key(name)
        case syntax.Let(target):
            yield "fact", key(target.steps[-1].name)
        case syntax.LexiconEntry(word):
            yield "word", word
        case Production(head):
            yield "category", head.name
    yield from (("use", name) for name in _categories(line))


def needs(line: syntax.Node) -> Iterator[Symbol]:
    """What this statement relies on: a production is of no use unless its category has a use."""
    match line:
        case syntax.Setting("schema", (name,)) | syntax.NamedOutput(_, Name(name)):
            yield "step", name
        case syntax.Precedence() | syntax.Ordering():
            yield from (("step", each.text) for each in walk(line) if isinstance(each, Name))
        case syntax.TypeDeclaration(_, parents):
            yield from (("type", key(each.text)) for each in parents)
        case Production(head):
            yield "use", head.name
    yield from (("category", name) for name in _categories(line))
    for node in walk(line):
        match node:
            case syntax.Call(name):
                yield "step", name
            case syntax.IsA(_, Name(name)) | syntax.Parameter(_, Name(name)):
                yield "type", key(name)
            case syntax.Member(named=Name(name)) | syntax.Like(named=Name(name)):
                yield "values", key(name)
            case syntax.WordForm(word):
                yield "word", word
            case syntax.Step(name) | Slot(name):
                yield "fact", key(name.rpartition(".")[2])


def _categories(line: syntax.Node) -> list[str]:
    """The categories that a production or a schema uses, but for a production's own."""
    own = line.head.name if isinstance(line, Production) else None
    return [n.name for n in walk(line) if isinstance(n, syntax.Category) and n.name != own]
