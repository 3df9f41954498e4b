"""Penn-style trees (Varges 2003, 5.1), and where their words stand in the plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from igendsl.language.diagnostics import IgenError, fault

MAX_DEPTH = 100
MAX_CHARACTERS = 100_000

_TOKEN = re.compile(r"[()]|[^\s()]+")
_SPACE = re.compile(r"\s*")
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=|].*")
_TRACE = "-NONE-"
_WRAPPERS = ("", "ROOT", "TOP")
_ESCAPE = re.compile(r"``|''|--|\.\.\.|-[LR][RSC]B-|\\[/*]|[`'\"]")
_SPELLINGS = {
    "-LRB-": "([",
    "-RRB-": ")]",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"“',
    "''": '"”',
    "`": "'‘",
    "'": "’‘",
    '"': "“”",
    "--": "—–",
    "...": "…",
    "\\/": "/",
    "\\*": "*",
}


@dataclass(frozen=True, slots=True)
class Word:
    """A word and its part of speech. `start` and `end` are set once the tree has its text."""

    label: str
    text: str
    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Tree:
    """A constituent. Its label has no function tags, and it holds at least one word."""

    label: str
    children: tuple[Tree | Word, ...]
    start: int = 0
    end: int = 0


class Constituent(NamedTuple):
    """`text[start:end]` is a phrase or a word with this label, `depth` levels below the root."""

    start: int
    end: int
    label: str
    depth: int


def parse_tree(source: str) -> Tree:
    """Read a bracketed tree, leaving out traces, function tags and an outer `ROOT`."""
    if len(source) > MAX_CHARACTERS:
        raise fault("too-large", f"the tree is longer than {MAX_CHARACTERS:,} characters")
    stack: list[list[str | Tree | Word | None]] = [[]]
    for token in _TOKEN.findall(source):
        if token == "(":
            if len(stack) > MAX_DEPTH:
                raise fault("too-deep", f"the tree nests deeper than {MAX_DEPTH} levels")
            stack.append([])
        elif token != ")":
            stack[-1].append(token)
        elif len(stack) == 1:
            raise _malformed("the tree has a `)` too many")
        else:
            node = _node(stack.pop())
            stack[-1].append(node)
    if len(stack) > 1:
        raise _malformed(f"the tree lacks {len(stack) - 1} `)`")
    return _root(stack[0])


def _node(held: list[str | Tree | Word | None]) -> Tree | Word | None:
    """What one pair of brackets holds; None if that is only traces."""
    label, rest = (held[0], held[1:]) if held and isinstance(held[0], str) else ("", held)
    if not rest:
        raise _malformed(f"`({label})` in the tree is empty")
    if len(rest) == 1 and isinstance(rest[0], str):
        return None if label == _TRACE else Word(label, rest[0])
    if bare := [each for each in rest if isinstance(each, str)]:
        raise _malformed(f"`{bare[-1]}` in the tree has no part of speech of its own")
    children = tuple(each for each in rest if isinstance(each, Tree | Word))
    return Tree(_FUNCTION_TAGS.sub("", label), children) if children else None


def _root(held: list[str | Tree | Word | None]) -> Tree:
    if len(held) != 1 or not isinstance(held[0], Tree):
        raise _malformed("the tree must be one bracketed phrase, with words in it")
    root = held[0]
    while root.label in _WRAPPERS and len(root.children) == 1:
        if not isinstance(root.children[0], Tree):
            break
        root = root.children[0]
    return root


def _malformed(message: str) -> IgenError:
    return fault("bad-tree", message, hint="a tree looks like (S (NP (NNP Ada)) (VP (VBD left)))")


def align(tree: Tree, text: str) -> Tree:
    """The tree with its words spelled and placed as in the text; IgenError where they differ."""
    placed = _place(tree, text, 0)
    if rest := text[placed.end :].split():
        raise _disagreement(f"the text goes on with `{rest[0]}` where the tree has ended")
    return placed


def _place(tree: Tree, text: str, position: int) -> Tree:
    children: list[Tree | Word] = []
    for child in tree.children:
        if isinstance(child, Tree):
            children.append(_place(child, text, position))
        else:
            children.append(_place_word(child, text, position))
        position = children[-1].end
    return Tree(tree.label, tuple(children), children[0].start, position)


def _place_word(word: Word, text: str, position: int) -> Word:
    space = _SPACE.match(text, position)
    start = space.end() if space else position
    if end := _end_of(word.text, text, start):
        return Word(word.label, text[start:end], start, end)
    if word.text == "." and text.endswith(".", 0, position):
        # Treebanks repeat the stop of an abbreviation that ends the sentence.
        return Word(word.label, ".", position, position)
    found = text[start:].split(maxsplit=1)
    other = f"has `{found[0]}`" if found else "has ended"
    raise _disagreement(f"the tree has `{word.text}` where the text {other}")


def _end_of(word: str, text: str, start: int) -> int | None:
    """Where the word ends, if the text has it at `start` as written or with its escapes undone."""
    if text.startswith(word, start):
        return start + len(word)
    pattern, done = "", 0
    for escape in _ESCAPE.finditer(word):
        spellings = "|".join(map(re.escape, (escape[0], *_SPELLINGS[escape[0]])))
        pattern += f"{re.escape(word[done : escape.start()])}(?:{spellings})"
        done = escape.end()
    match = re.compile(pattern + re.escape(word[done:])).match(text, start)
    return match.end() if match else None


def _disagreement(message: str) -> IgenError:
    return fault("tree-mismatch", message, hint="the tree must have the text's words, in order")


def descend(node: Tree | Word, depth: int = 0) -> Iterator[tuple[Tree | Word, int]]:
    """The node and all below it with their depths, parents first and from left to right."""
    yield node, depth
    if isinstance(node, Tree):
        for child in node.children:
            yield from descend(child, depth + 1)


def constituents(tree: str, text: str) -> list[Constituent]:
    """Where each phrase and word of a bracketed tree stands in the plain text, parents first."""
    nodes = descend(align(parse_tree(tree), text))
    return [Constituent(node.start, node.end, node.label, depth) for node, depth in nodes]
