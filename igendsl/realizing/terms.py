"""Words and tags as the ranker sees them, and their n-gram terms (Varges 2003, 3.1.1).

Each distinct token is one character, so a phrase is a string: joining two is a concatenation, and a
term is a slice.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import count

from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.packs import Pack
from igendsl.text.tokens import token_texts

MENTION = "@"
AGAIN = "\0"
"""Follows a term once for each earlier occurrence, so that every occurrence has its own name."""

_FIRST_CODE = 0x100
_MARK = re.compile(r"(\[\[|\[[^\[\]=]+(?:=[^\]]*)?\])")


def feature(tag: str, value: str | None = None) -> str:
    """What inputs and instances are compared by: a tag, or a tag with one value."""
    return key(tag) if value is None else f"{key(tag)}={fold(value)}"


def features_of(example: str) -> tuple[str, ...]:
    """The features that an example's marks stand for."""
    found: set[str] = set()
    for mark in _MARK.findall(example):
        tag, _, value = mark[1:-1].partition("=")
        if tag and tag != MENTION:
            found.update((feature(tag), feature(tag, value or None)))
    return tuple(sorted(found))


class Vocabulary:
    """Gives each token its character. It grows with a domain's files, never with its records.

    Forms that finishing chooses between by the next sound are one token.
    """

    def __init__(self, pack: Pack) -> None:
        self._plain, self._minor = pack.joining.plain, pack.word_class("function_words")
        self._having, self._prepositions = map(pack.word_class, ("having_words", "prepositions"))
        self._pack = pack
        self._links = pack.word_class("coordinators") | pack.word_class("subordinators")
        self._tokens: dict[str, str] = {}
        self._codes: dict[str, str] = {}
        self._next = count(_FIRST_CODE)
        self._words: dict[str, str] = {}
        self._marks: dict[str, tuple[str, tuple[str, ...]]] = {}
        self.tags: dict[str, str] = {}

    def _code(self, token: str) -> str:
        code = self._codes.get(token) or self._codes.setdefault(token, chr(next(self._next)))
        self._tokens[code] = token
        return code

    def is_content(self, code: str) -> bool:
        """Whether the token is a word that the language does not list as a function word."""
        token = self._tokens[code]
        return bool(self._minor) and len(token) > 1 and token.isalpha() and token not in self._minor

    def lead(self, piece: str) -> str:
        """The tokens before its last if those are several function words, as `is from` is."""
        is_small = len(piece) > 2 and self._minor.issuperset(map(self._tokens.get, piece[:-1]))
        return piece[:-1] if is_small else ""

    def link(self, piece: str) -> str:
        """What the piece hangs on, if a sentence should not hang two on that.

        That is a relative pronoun, a preposition before one word, or any word such as `has`, after
        which one list could say all that is had.
        """
        if piece and self._tokens[piece[0]] in self._pack.word_class("relativisers"):
            return piece[0]
        first = self._tokens[piece[0]] if 0 < len(piece) < 3 else ""
        if len(piece) == 1:
            return AGAIN * (first in self._having)
        return piece[:1] * (first in self._prepositions)

    def is_misread(self, before: str, after: str) -> bool:
        """Whether a phrase would be misread just after another.

        `a game` `released in 1999` `by Orn` says who released it, which neither phrase does. And
        `do you mean Orn` `released in 1999` lacks a comma or a noun. In `near Orn` `with a pool`,
        the pool may be Orn's. A statement cannot go on from a question that ends in other things.
        """
        if not (before[1:] and after):
            return False
        *earlier, last = (self._tokens.get(each, "") for each in before)
        word = self._tokens.get(after[0], "")
        known, mention = self._pack.word_class, f"[{MENTION}]"
        if last == "?":
            return word == mention != earlier[-1]
        if earlier[-1] in known("beside") and before[-1] in self.tags:
            return word in self._having or word in known("relativisers") or word.endswith("ing")
        if last == mention:
            is_object = earlier[-1].isalpha() and earlier[-1] not in self._links
            return is_object and self._pack.is_participle(word)
        is_agent = word in known("agentive") and before[-1] in self.tags
        return is_agent and any(map(self._pack.is_participle, earlier))

    def words(self, text: str) -> str:
        tokens = self._words.get(text)
        if tokens is None:
            chunks = text.split()
            if chunks == [text]:
                found = token_texts(text.casefold())
                tokens = "".join([self._code(self._plain.get(word, word)) for word in found])
            else:
                tokens = "".join(map(self.words, chunks))
            self._words[text] = tokens
        return tokens

    def tag(self, name: str) -> str:
        code = self._code(f"[{key(name)}]")
        if name != MENTION:
            self.tags[code] = key(name)
        return code

    def read(self, example: str) -> tuple[str, set[str]]:
        """An example's tokens, and the features that its marks stand for."""
        parts = _MARK.split(example)
        features: set[str] = set()
        for place in range(1, len(parts), 2):
            mark = parts[place]
            parts[place], found = self._marks.get(mark) or self._read_mark(mark)
            features.update(found)
        parts[::2] = map(self.words, parts[::2])
        return "".join(parts), features

    def _read_mark(self, mark: str) -> tuple[str, tuple[str, ...]]:
        tag, has_value, _ = mark[1:-1].partition("=")
        token = "" if has_value else self.tag(tag) if tag else self.words("[")
        return self._marks.setdefault(mark, (token, features_of(mark)))


def terms(orders: tuple[int, ...], repeats: bool, tokens: str) -> Collection[str]:
    """A phrase's n-grams of each order; with `repeats`, later occurrences too, marked by AGAIN."""
    runs = map(tokens.__getitem__, _slices(len(tokens), orders))
    if not repeats:
        return dict.fromkeys(runs)
    found: dict[str, None] = {}
    for term in runs:
        while term in found:
            term += AGAIN
        found[term] = None
    return found


@lru_cache(maxsize=512)
def _slices(length: int, orders: tuple[int, ...]) -> list[slice]:
    return [slice(start, start + n) for n in orders for start in range(length - n + 1)]
