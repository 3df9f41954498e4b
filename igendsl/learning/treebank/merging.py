"""Merging a tree with its annotation (Varges 2003, 5.2): each tag replaces the words it marks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from igendsl.language.diagnostics import fault
from igendsl.learning.treebank.annotation import Annotated, Span
from igendsl.learning.treebank.trees import Tree, Word, align, descend

CONJUNCTION = "and"


@dataclass(frozen=True, slots=True)
class Filler:
    """A tagged area, or a list of them, with the parts of speech of its last and first word."""

    label: str
    first_label: str
    spans: tuple[Span, ...]

    @property
    def span(self) -> Span:
        return self.spans[0]

    @property
    def start(self) -> int:
        return self.spans[0].start

    @property
    def end(self) -> int:
        return self.spans[-1].end


@dataclass(frozen=True, slots=True)
class Phrase:
    """A constituent of the merged tree."""

    label: str
    children: tuple[Phrase | Filler | Word, ...]


def merge(annotated: Annotated, tree: Tree) -> Phrase:
    """Figure 5.6. Raises IgenError if the words differ or a tag crosses the tree's brackets."""
    cuts = sorted({edge for span in annotated.spans for edge in (span.start, span.end)})
    placed = align(tree, annotated.text)
    *_, before, last = [None, *_words(placed)]
    in_filler = last and last.text == "." and last.end in cuts and last.start not in cuts
    if before and in_filler:
        # A filler's abbreviation also ends the sentence (4.4.2): each of them gets a stop.
        placed = align(_abbreviated(placed, before), annotated.text)
    return _apply(_cut(placed, cuts), annotated.spans)


def _words(node: Tree | Word) -> list[Word]:
    return [each for each, _ in descend(node) if isinstance(each, Word)]


def _abbreviated(tree: Tree, word: Word) -> Tree:
    children = (
        _abbreviated(each, word) if isinstance(each, Tree) else each for each in tree.children
    )
    stopped = replace(word, text=f"{word.text}.")
    return replace(tree, children=tuple(stopped if each is word else each for each in children))


def _cut(tree: Tree, cuts: Sequence[int]) -> Tree:
    children: list[Tree | Word] = []
    for child in tree.children:
        children += [_cut(child, cuts)] if isinstance(child, Tree) else _pieces(child, cuts)
    return replace(tree, children=tuple(children))


def _pieces(word: Word, cuts: Sequence[int]) -> list[Word]:
    """The word, broken where a tag starts or ends inside it: `56` and `-year-old`."""
    inside = [cut for cut in cuts if word.start < cut < word.end]
    if not inside:
        return [word]
    pieces = []
    for start, end in pairwise([word.start, *inside, word.end]):
        text = word.text[start - word.start : end - word.start]
        pieces.append(Word("CD" if text.isdigit() else word.label, text, start, end))
    return pieces


def _apply(tree: Tree, spans: Sequence[Span]) -> Phrase:
    """Each span goes to the lowest constituent that holds all of it."""
    children: list[Phrase | Filler | Word] = []
    for child in tree.children:
        touching = [span for span in spans if span.start < child.end and child.start < span.end]
        if isinstance(child, Tree) and all(_holds(child, span) for span in touching):
            children.append(_apply(child, touching))
        elif not touching:
            assert isinstance(child, Word)
            children.append(child)
        elif _holds(touching[0], child):
            _fill(children, touching[0], child)
        else:
            tag = next(span.tag for span in touching if not _holds(child, span))
            message = f"the tag `{tag}` crosses a bracket of the tree's `{child.label}`"
            hint = "a tag marks words inside one phrase, or whole phrases; move it or the brackets"
            raise fault("tree-mismatch", message, hint=hint)
    return Phrase(tree.label, tuple(children))


def _holds(outer: Tree | Word | Span, inner: Tree | Word | Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _fill(children: list[Phrase | Filler | Word], span: Span, marked: Tree | Word) -> None:
    words = _words(marked)
    last = children[-1] if children else None
    if isinstance(last, Filler) and last.span == span:
        children[-1] = replace(last, label=words[-1].label)
    else:
        children.append(Filler(words[-1].label, words[0].label, (span,)))


def is_separator(node: object) -> bool:
    """Whether this is a word that stands between conjuncts."""
    return isinstance(node, Word) and node.text.lower() in (",", CONJUNCTION)


def gather_lists(phrase: Phrase, same_list: Callable[[Span, Span], bool]) -> Phrase:
    """Make `[POST a], [POST b] and [POST c]` one filler, as the realiser makes it one tag."""
    children: list[Phrase | Filler | Word] = []
    for each in phrase.children:
        child = gather_lists(each, same_list) if isinstance(each, Phrase) else each
        last = len(children) - 1
        while last >= 0 and is_separator(children[last]):
            last -= 1
        earlier = _bare(children[last]) if 0 <= last < len(children) - 1 else None
        later = _bare(child)
        if earlier and later and same_list(earlier.span, later.span):
            children[last:] = [_refilled(children[last], (*earlier.spans, *later.spans))]
        else:
            children.append(child)
    return Phrase(phrase.label, tuple(children))


def _bare(node: Phrase | Filler | Word) -> Filler | None:
    """The filler, if the node holds that and nothing else."""
    while isinstance(node, Phrase) and len(node.children) == 1:
        node = node.children[0]
    return node if isinstance(node, Filler) else None


def _refilled(node: Phrase | Filler | Word, spans: tuple[Span, ...]) -> Phrase | Filler:
    if isinstance(node, Phrase):
        return Phrase(node.label, (_refilled(node.children[0], spans),))
    assert isinstance(node, Filler)
    return replace(node, spans=spans)
