"""A pack's words. A line of `lexicon.txt` is `Hund: noun, masculine, plural = Hunde`.

Nothing is read until a word is asked for, and then only that word's lines are parsed.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from igendsl.packs.errors import PackError
from igendsl.packs.features import NONE, Dimensions, Features
from igendsl.packs.paradigms import Paradigm

NOUN, VERB, ADJECTIVE, DETERMINER, NAME = "noun", "verb", "adjective", "determiner", "name"
PARTS_OF_SPEECH = (NOUN, VERB, ADJECTIVE, DETERMINER, NAME, "pronoun")

Property = tuple[Sequence[str], str | None]
"""Names alone, such as `masculine`, or the features of a form with that form."""


@dataclass(frozen=True, slots=True, eq=False)
class Lexeme:
    """A word with all its forms. `features` are its own, such as a noun's gender.

    `marks` are the pack's other labels for it.
    """

    lemma: str
    part: str
    forms: Mapping[Features, str]
    features: Features = NONE
    marks: frozenset[str] = frozenset()


class Reading(NamedTuple):
    """One way to understand a written word: as the form of `lexeme` that has `features`."""

    lexeme: Lexeme
    features: Features


class Morphology(NamedTuple):
    """What the properties of an entry may name."""

    dimensions: Dimensions
    paradigms: Mapping[str, Paradigm]
    marks: frozenset[str]

    def lexeme(self, lemma: str, properties: Iterable[Property]) -> Lexeme:
        """The word that an entry describes; raises PackError on a property that means nothing."""
        names: list[str] = []
        irregular: dict[Features, str] = {}
        for words, form in properties:
            if form is None:
                names += words
            else:
                irregular[self.dimensions.read(words)] = form
        parts = [name for name in names if name in PARTS_OF_SPEECH]
        if len(parts) != 1:
            raise PackError(f"`{lemma}` needs exactly one of {', '.join(PARTS_OF_SPEECH)}")
        rest = [name for name in names if name not in PARTS_OF_SPEECH]
        chosen = next((name for name in rest if name in self.paradigms), parts[0])
        own = self.dimensions.read(n for n in rest if n != chosen and n not in self.marks)
        forms = self.paradigms.get(chosen, Paradigm()).forms(lemma, irregular)
        return Lexeme(lemma, parts[0], forms, own, self.marks.intersection(rest))


class WordList:
    """One lexicon file. Its lines are sorted for look-up, which is quicker than indexing them."""

    def __init__(self, file: str, read: Callable[[], str]) -> None:
        self.file, self._read = file, read

    @cached_property
    def _lines(self) -> list[str]:
        return self._read().splitlines()

    @cached_property
    def _sorted(self) -> list[int]:
        return sorted(range(len(self._lines)), key=self._lines.__getitem__)

    @cached_property
    def _irregular(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for at, line in [(at, line) for at, line in enumerate(self._lines) if "=" in line]:
            for each in line.split("=")[1:] if _is_entry(line) else ():
                found.setdefault(each.partition(",")[0].strip(), []).append(at)
        return found

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each entry, with its line number."""
        return ((number, line) for number, line in enumerate(self._lines, 1) if _is_entry(line))

    def lines_with(self, word: str) -> list[str]:
        """The entries that have the word as their lemma or as an irregular form, in order."""
        lines, order = self._lines, self._sorted
        first = last = bisect_left(order, start := f"{word}:", key=lines.__getitem__)
        while last < len(order) and lines[order[last]].startswith(start):
            last += 1
        found = sorted({*order[first:last], *self._irregular.get(word, ())})
        return [lines[at] for at in found if _is_entry(lines[at])]


def _is_entry(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def read_entry(line: str) -> tuple[str, list[Property]]:
    """The lemma and the properties on a line of a lexicon."""
    lemma, colon, rest = line.partition(":")
    if not colon or lemma != lemma.strip():
        raise PackError("write an entry like `child: noun, plural = children`")
    parts = (each.partition("=") for each in rest.split(","))
    return lemma, [(names.split(), form.strip() if sign else None) for names, sign, form in parts]


class Lexicon:
    """`added` words come first, then the lists in order.

    An entry hides later ones with the same lemma and part of speech.
    """

    def __init__(
        self, morphology: Morphology, lists: Sequence[WordList], added: Sequence[Lexeme] = ()
    ) -> None:
        self.morphology, self.lists, self.added = morphology, lists, added
        self._added: dict[str, list[Lexeme]] = {}
        for lexeme in reversed(added):
            for form in dict.fromkeys((lexeme.lemma, *lexeme.forms.values())):
                self._added.setdefault(form, []).append(lexeme)
        self._parsed = lru_cache(maxsize=8192)(lambda line: morphology.lexeme(*read_entry(line)))
        self.lexemes = lru_cache(maxsize=16384)(self._lexemes)
        self.readings = lru_cache(maxsize=16384)(self._readings)

    def _listed(self, word: str) -> Iterator[Lexeme]:
        yield from self._added.get(word, ())
        if word:
            for each in self.lists:
                yield from map(self._parsed, each.lines_with(word))

    def _lexemes(self, lemma: str) -> tuple[Lexeme, ...]:
        """The words with this lemma, one for each part of speech."""
        found: dict[str, Lexeme] = {}
        for lexeme in self._listed(lemma):
            if lexeme.lemma == lemma:
                found.setdefault(lexeme.part, lexeme)
        return tuple(found.values())

    def _readings(self, written: str) -> tuple[Reading, ...]:
        """The words that have this form, each with the first features that give it."""
        sources = [s for each in self.morphology.paradigms.values() for s in each.sources(written)]
        listed = (
            each for word in dict.fromkeys((written, *sources)) for each in self._listed(word)
        )
        found = []
        for lemma in dict.fromkeys(each.lemma for each in listed):
            for lexeme in self.lexemes(lemma):
                cells = [cell for cell, form in lexeme.forms.items() if form == written]
                if cells or lemma == written:
                    found.append(Reading(lexeme, cells[0] if cells else NONE))
        return tuple(found)
