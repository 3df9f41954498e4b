"""The last guard before the merge: no learned file holds a rare or an omitted value, or a rare key.

A value is a secret if fewer than three subjects have it in a fact that no person's rule omits. In
a production's words it is no secret if the texts of three subjects use it of their own accord: "no"
stays a word of the language when a person omits an attribute that holds yes or no.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar
from unicodedata import normalize

from igendsl.domain import Domain
from igendsl.knowledge.ontology import Ontology
from igendsl.language import syntax as s
from igendsl.language.compiler import compile_statements, prelude_for
from igendsl.language.syntax import Statement, key
from igendsl.learning.matched import Pair
from igendsl.learning.merging.topics import needs, provides
from igendsl.learning.selection.dataset import PLACEHOLDERS
from igendsl.learning.subjects import (
    LEAST_SUBJECTS,
    Subject,
    entity_names,
    holder_of,
    subject_of,
)

LONGEST_PHRASE = 8
"""A longer value is known by this many words from its start."""

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_TAG = re.compile(r"\[([^\[\]=]*)(?:=([^\[\]]*))?\]")
_SEVERABLE = {
    s.Precedence: "later",
    s.Say: "paths",
    s.Format: "tags",
    s.Priority: "tags",
    s.Predicate: "body",
    s.OutputGroup: "body",
    s.Schema: "body",
    s.Series: "parts",
    s.Choice: "branches",
}
"""The lists from which an item can be taken with no change in what the others mean."""

_DEFINED = ("step", "category", "type", "values", "fact")
_READING = (s.Setting, s.Split, s.TypeDeclaration, s.ValueSet, s.Let)

Words = tuple[str, ...]
N = TypeVar("N", bound=s.Node)


class Secrets:
    """What may not be written, given the pairs and a person's statements with the `name` ones."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        statements: Sequence[Statement] = (),
        ontology: Ontology | None = None,
    ) -> None:
        names, omitted = entity_names(statements), _omitted(pairs, statements, ontology)
        subjects = [subject_of(pair.record, names) for pair in pairs]
        keys: dict[str, set[Subject]] = defaultdict(set)
        holders: dict[Words, set[Subject]] = defaultdict(set)
        hiders: dict[Words, set[Subject]] = defaultdict(set)
        shown = set()
        for pair, subject, hidden in zip(pairs, subjects, omitted, strict=True):
            for frame in pair.record.frames:
                for piece in _pieces(frame.label or frame.id or ""):
                    holders[piece].add(hash(frame.label or frame.id))
            for fact in pair.record.facts:
                keys[fact.key].add(holder := holder_of(fact, subject))
                for piece in _pieces(fact.text):
                    if fact.index in hidden:
                        hiders[piece].add(subject)
                    else:
                        holders[piece].add(holder)
                if fact.index not in hidden:
                    shown.add(fact.key)
        self.subjects = len(set(subjects))
        self.rare_keys = {name for name, held in keys.items() if len(held) < LEAST_SUBJECTS}
        self._omitted_keys = keys.keys() - shown
        self._values = {p for p in (*holders, *hiders) if len(holders.get(p, ())) < LEAST_SUBJECTS}
        self._values -= set(map(_words, PLACEHOLDERS))
        self._whole = self._values & {_words(f.text) for p in pairs for f in p.record.facts}
        writers: dict[Words, set[Subject]] = defaultdict(set)
        for pair, subject in zip(pairs, subjects, strict=True):
            for piece in self._values.intersection(_runs(" ".join(pair.texts))):
                if subject not in hiders.get(piece, ()):
                    writers[piece].add(subject)
        self._phrases = {p for p in self._values if len(writers.get(p, ())) < LEAST_SUBJECTS}

    def stand_in(self, statement: Statement) -> bool:
        """Whether the statement holds a secret."""
        return self._cleared(statement, _variables(statement), frozenset()) != statement

    def kept_out(self, parts: Mapping[str, Sequence[Statement]]) -> dict[str, list[Statement]]:
        """Return the statements without those that hold a secret, or that need one that does."""
        given = [each for part in parts.values() for each in part]
        defined = {symbol for each in given for symbol in provides(each) if symbol[0] in _DEFINED}
        standard = {symbol for each in prelude_for(given) for symbol in provides(each)}
        lost: frozenset[tuple[str, str]] = frozenset()
        while True:
            kept = {
                name: [c for each in part if (c := self._cleared(each, _variables(each), lost))]
                for name, part in parts.items()
            }
            left = {symbol for part in kept.values() for each in part for symbol in provides(each)}
            if lost == (lost := frozenset(defined - left - standard)):
                return kept

    def _cleared(self, node: N, bound: set[str], lost: frozenset[tuple[str, str]]) -> N | None:
        """The node without its secrets; None if they cannot be taken out of it."""
        if self._tells(node, bound) or (lost and _lacks(node, lost)):
            return None
        changes: dict[str, object] = {}
        if isinstance(node, s.Line) and self._is_named_in(node.comment):
            changes["comment"] = ""
        for name in s.field_names(type(node)):
            held = getattr(node, name)
            old = [
                e for e in (held if isinstance(held, tuple) else [held]) if isinstance(e, s.Node)
            ]
            new = [self._cleared(each, bound, lost) for each in old]
            if all(one is other for one, other in zip(old, new, strict=True)):
                continue
            gone = [one for one, other in zip(old, new, strict=True) if other is None]
            if gone and (_SEVERABLE.get(type(node)) != name or not _can_lose(gone, new)):
                return None
            changes[name] = tuple(filter(None, new)) if isinstance(held, tuple) else new[0]
        return replace(node, **changes) if changes else node  # type: ignore[arg-type]

    def _tells(self, node: s.Node, bound: set[str]) -> bool:
        """Whether the node itself, apart from those under it, holds a secret."""
        match node:
            case s.Path(steps):
                named = steps[1:] if steps and steps[0].name in bound else steps
                return any(key(step.name) in self.rare_keys for step in named)
            case s.Slot(name) | s.Split(name):
                return self._is_rare(name)
            case s.Words(text) | s.WordForm(text) | s.LexiconEntry(text) | s.Ban(text):
                return self._is_worded(text)
            case s.Agree(_, one, many):
                return self._is_worded(f"{one} {many}")
            case s.Compare(left, "=" | "!=", s.Constant() as value):
                return self._is_tested(left, [value.text] if value.kind != "flag" else [])
            case s.Compare(s.Constant(text), "=" | "!=", right):
                return self._is_tested(right, [text])
            case s.Member(operand, values):
                return self._is_tested(operand, [each.text for each in values])
            case s.Like(operand, patterns):
                return self._is_tested(operand, patterns)
            case s.ValueSet(_, values):
                return any(_words(each.text) in self._values for each in values)
            case s.Alias(tag, value, phrases):
                is_tested = self._is_rare(tag) or self._is_tested(s.Slot(tag), [value])
                return is_tested or any(map(self._is_worded, phrases))
            case s.Example(text):
                return self._is_worded(_TAG.sub(" ", text)) or any(
                    self._is_rare(tag) or (value and self._is_tested(s.Slot(tag), [value]))
                    for tag, value in _TAG.findall(text)
                )
            case s.Comment(text):
                return self._is_named_in(text)
        return False

    def _is_rare(self, tag: str) -> bool:
        return any(key(each) in self.rare_keys for each in tag.split("."))

    def _is_worded(self, text: str) -> bool:
        return not self._phrases.isdisjoint(_runs(text))

    def _is_named_in(self, comment: str) -> bool:
        """Whether a comment lists or quotes a secret; its prose may share a word with one."""
        listed = [each for each in re.split(r'[,:;()`"]', comment) if each.strip()]
        return any(self._is_rare(each) or _words(each) in self._whole for each in listed)

    def _is_tested(self, operand: s.Node, values: Iterable[str]) -> bool:
        match operand:
            case s.Slot(name):
                name = name.rpartition(".")[2]
            case s.Path(steps):
                name = steps[-1].name
            case _:
                return False
        is_omitted = key(name) in self._omitted_keys
        return any(is_omitted or _words(each) in self._values for each in values)


def _omitted(
    pairs: Sequence[Pair], statements: Sequence[Statement], ontology: Ontology | None
) -> list[set[int]]:
    """For each pair, the indices of the facts that an `omit` among the statements takes."""
    omits = [e for e in statements if isinstance(e, s.SelectionRule) and e.action == "omit"]
    if not omits:
        return [set() for _ in pairs]
    rules = [*(each for each in statements if isinstance(each, _READING)), *omits]
    domain = Domain(compile_statements("omitted", rules), ontology)
    return [
        {index for index, rule in decisions.items() if isinstance(rule, s.SelectionRule)}
        for decisions in (domain.select(pair.record).decisions for pair in pairs)
    ]


def _lacks(node: s.Node, lost: frozenset[tuple[str, str]]) -> bool:
    """Whether the node needs a lost definition, other than through an item that it can spare."""
    holds_lists = any(type(each) in _SEVERABLE for each in s.walk(node))
    return not holds_lists and not lost.isdisjoint(needs(node))


def _can_lose(gone: Sequence[s.Node], left: Sequence[s.Node | None]) -> bool:
    """Whether something is left of a list, and nothing that narrowed it has gone."""
    idle = s.Comment | s.Blank | s.Where | s.Focus
    return not any(isinstance(each, s.Where) for each in gone) and any(
        each and not isinstance(each, idle) for each in left
    )


def _variables(statement: Statement) -> set[str]:
    found = {"value", "root", getattr(statement, "variable", "")}
    for node in s.walk(statement):
        if isinstance(node, s.Name | s.Parameter):
            found.add(node.text if isinstance(node, s.Name) else node.name)
    return found


def _words(text: str) -> Words:
    return tuple(_all_words(text)[:LONGEST_PHRASE])


def _all_words(text: str) -> list[str]:
    return _WORD.findall(_ACCENT.sub("", normalize("NFKD", text.casefold())))


def _pieces(value: str) -> set[Words]:
    """A value as a whole and word by word, since a surname alone gives a person away."""
    return {_words(value), *((word,) for word in _all_words(value))} - {()}


def _runs(text: str) -> Iterator[Words]:
    words = tuple(_all_words(text))
    for size in range(1, min(LONGEST_PHRASE, len(words)) + 1):
        yield from (words[start : start + size] for start in range(len(words) - size + 1))
