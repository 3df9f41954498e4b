"""The last guard before the merge: no learned file holds a rare or an omitted value, or a rare key.

A value is a secret if fewer than three subjects have it in a fact that no person's rule omits. In
a production's words it is no secret if the texts of three subjects use it of their own accord: "no"
stays a word of the language when a person omits an attribute that holds yes or no.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from unicodedata import normalize

from igendsl.domain import Domain
from igendsl.knowledge.ontology import Ontology
from igendsl.language import syntax as s
from igendsl.language.compiler import compile_statements
from igendsl.language.syntax import Statement, key
from igendsl.learning.matched import Pair
from igendsl.learning.redaction import Redaction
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
_READING = (s.Setting, s.Split, s.TypeDeclaration, s.ValueSet, s.Let)

Words = tuple[str, ...]


class Secrets:
    """What may not be written, given the pairs and a person's statements with the `name` ones."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        statements: Sequence[Statement] = (),
        ontology: Ontology | None = None,
        public_attributes: bool = False,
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
        least = 1 if public_attributes else LEAST_SUBJECTS
        self.rare_keys = {name for name, held in keys.items() if len(held) < least}
        self._common_keys = keys.keys() - self.rare_keys
        self._omitted_keys = keys.keys() - shown
        self._values = {p for p in (*holders, *hiders) if len(holders.get(p, ())) < LEAST_SUBJECTS}
        spelled = {f.attribute for p in pairs for f in p.record.facts if f.key in self._common_keys}
        self._values -= set(map(_words, (*PLACEHOLDERS, *spelled)))
        self._whole = self._values & {_words(f.text) for p in pairs for f in p.record.facts}
        writers: dict[Words, set[Subject]] = defaultdict(set)
        for pair, subject in zip(pairs, subjects, strict=True):
            for piece in self._values.intersection(_runs(" ".join(pair.texts))):
                if subject not in hiders.get(piece, ()):
                    writers[piece].add(subject)
        self._phrases = {p for p in self._values if len(writers.get(p, ())) < LEAST_SUBJECTS}

    def stand_in(self, statement: Statement) -> bool:
        """Whether the statement holds a secret."""
        return Redaction(self._tells, self._is_named_in).of(statement) != statement

    def kept_out(self, parts: Mapping[str, Sequence[Statement]]) -> dict[str, list[Statement]]:
        """Return the statements without the secrets, and without what needs a dropped line."""
        return Redaction(self._tells, self._is_named_in).of_all(parts)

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
                return self._is_tested(left, self._telling(left, [value]))
            case s.Compare(s.Constant(text), "=" | "!=", right):
                return self._is_tested(right, [text])
            case s.Member(operand, values):
                return self._is_tested(operand, self._telling(operand, values))
            case s.Like(operand, patterns):
                whole = [each for each in patterns if "*" not in each]
                is_omitted = self._is_tested(operand, [""])
                return (
                    is_omitted
                    or self._is_tested(operand, whole)
                    or any(map(self._is_worded, patterns))
                )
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
        listed = [each for each in listed if key(each) not in self._common_keys]
        return any(self._is_rare(each) or _words(each) in self._whole for each in listed)

    def _telling(self, operand: s.Node, values: Iterable[s.Constant]) -> list[str]:
        """The constants that could give a record away. None, one and a computed number cannot."""
        name = _attribute(operand)
        if name in self._omitted_keys:
            return [each.text for each in values if each.kind != "flag"]
        is_computed = name not in self._common_keys
        return [
            each.text
            for each in values
            if each.kind != "flag"
            and not (each.kind == "number" and (is_computed or each.text in ("0", "1")))
        ]

    def _is_tested(self, operand: s.Node, values: Iterable[str]) -> bool:
        name = _attribute(operand)
        is_omitted = name in self._omitted_keys
        return bool(name) and any(is_omitted or _words(each) in self._values for each in values)


def _attribute(operand: s.Node) -> str:
    """The key of the attribute that the operand reads, if it is a tag or a path."""
    if isinstance(operand, s.Slot):
        return key(operand.name.rpartition(".")[2])
    return key(operand.steps[-1].name) if isinstance(operand, s.Path) else ""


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
