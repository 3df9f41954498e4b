"""The rows of a treebank file, read and merged, with errors that name the sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.learning.treebank.annotation import Annotated, parse_annotation
from igendsl.learning.treebank.merging import Phrase, merge
from igendsl.learning.treebank.trees import parse_tree

FIELDS = ("annotated", "tree")
MAX_FAULTS = 20
_QUOTED_CHARACTERS = 60

TreebankRow = tuple[Any, Position | None]
"""A row's data and where it stands, as `read_rows` gives them."""


@dataclass(frozen=True, slots=True)
class Sentence:
    annotated: Annotated
    merged: Phrase
    at: Position | None


def is_treebank(data: object) -> bool:
    """Whether a row has the two fields of a treebank."""
    return isinstance(data, Mapping) and all(name in data for name in FIELDS)


def read_sentences(rows: Iterable[TreebankRow]) -> list[Sentence]:
    """Every row merged with its tree; raises one IgenError for all the rows that are faulty."""
    sentences = []
    faults: list[Diagnostic] = []
    for data, at in rows:
        try:
            sentences.append(_sentence(data, at))
        except IgenError as error:
            faults += error.diagnostics
            if len(faults) >= MAX_FAULTS:
                break
    if faults:
        raise IgenError(*faults)
    return sentences


def read_annotated(data: object, at: Position | None) -> Annotated:
    """The annotated sentence of a row, which needs no tree."""
    source = _field(data, "annotated", at)
    with _naming(source, at):
        return parse_annotation(source)


def _sentence(data: object, at: Position | None) -> Sentence:
    annotated, tree = read_annotated(data, at), _field(data, "tree", at)
    with _naming(annotated.text, at):
        return Sentence(annotated, merge(annotated, parse_tree(tree)), at)


def _field(data: object, name: str, at: Position | None) -> str:
    held = data.get(name) if isinstance(data, Mapping) else None
    if not isinstance(held, str):
        hint = 'a row looks like {"annotated": "[NAME Ada] left.", "tree": "(S ...)"}'
        raise fault("bad-treebank-row", f"the row has no text under `{name}`", at, hint)
    return held


@contextmanager
def _naming(sentence: str, at: Position | None) -> Iterator[None]:
    """Say which sentence, and where, a fault is in."""
    try:
        yield
    except IgenError as error:
        opening = " ".join(sentence[:_QUOTED_CHARACTERS].split())
        quoted = f'"{opening}{"..." if len(sentence) > _QUOTED_CHARACTERS else ""}"'
        named = (replace(d, message=f"in {quoted}, {d.message}", at=at) for d in error.diagnostics)
        raise IgenError(*named) from None
