"""Rebuild `igendsl/packs/en/values/senses.txt` from WordNet 3.0: run this with its `dict` folder.

Debian's package `wordnet-base` puts that folder at /usr/share/wordnet.
"""

from __future__ import annotations

import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from igendsl import packs
from igendsl.packs.en.values.vocabulary import SENSES

HEADER = """\
# What English words can mean. Written by tools/english_senses.py from WordNet 3.0: see ../NOTICE.
# Corrections belong in words.toml.
"""
ANY_SENSE = {
    "illness": "ill_health:1 disorder:1 symptom:1 pathological_state:1 injury:1 organic_process:1",
    "food": "food:1 food:2 edible_fruit:1 edible_nut:1 herb:1",
    "substance": "substance:1 material:1 fabric:1 building_material:1 paving_material:1 drug:1",
    "discipline": "discipline:1",
    "sport": "sport:1 game:1",
    "instrument": "musical_instrument:1",
    "genre": "music_genre:1 writing_style:1 literary_composition:1 artistic_movement:1",
    "colour": "color:1",
    "organism": "animal:1 plant:2",
}
"""A class, and the senses under which any of a word's first few must be."""

FIRST_FEW = 4
EVENTS = "accident:1 mishap:2 natural_phenomenon:1 disaster:2 wound:1"
STUFFS = "fabric:1 building_material:1 paving_material:1 drug:1 decoration:1 creation:2"
ANIMAL, ARTIFACT, GROUP, LOCATION, OBJECT, PERSON = 5, 6, 14, 15, 17, 18
"""The numbers of WordNet's lexicographer files."""

PROPER_ENDINGS = ("an", "ch", "ese", "i", "ic", "ish")


class Synset(NamedTuple):
    file: int
    words: list[str]
    parents: list[str]
    is_instance: bool
    is_marked: bool
    """As slang, a slur or a trade name."""


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.nouns = dict(self._synsets("noun"))
        self.index = {f[0]: f[-int(f[2]) :] for f in self._rows("index.noun")}
        self.adjectives = {w for _, each in self._synsets("adj") for w in each.words}
        self.other_words = {
            w for p in ("verb", "adv") for _, s in self._synsets(p) for w in s.words
        }
        self.uses: Counter[tuple[str, str]] = Counter()
        for sense, number, count in self._rows("cntlist.rev"):
            word, _, kind = sense.partition("%")
            offsets = self.index.get(word, [])[int(number) - 1 :] if kind[0] == "1" else []
            is_name = bool(offsets) and word not in self.nouns[offsets[0]].words
            self.uses[word, "name" if is_name else kind[0]] += int(count)
        self.above = cache(self._above)

    def _rows(self, name: str) -> Iterator[list[str]]:
        lines = (self.folder / name).read_text("utf-8").splitlines()
        return (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))

    def _synsets(self, part: str) -> Iterator[tuple[str, Synset]]:
        for offset, file, _, count, *rest in self._rows(f"data.{part}"):
            words = [each.partition("(")[0] for each in rest[: 2 * int(count, 16) : 2]]
            parents = [rest[at + 1] for at, each in enumerate(rest) if each in ("@", "@i")]
            yield offset, Synset(int(file), words, parents, "@i" in rest, ";u" in rest)

    def _above(self, offset: str) -> frozenset[str]:
        return frozenset({offset}).union(*map(self.above, self.nouns[offset].parents))

    def is_under(self, offsets: list[str], senses: str) -> bool:
        named = (each.split(":") for each in senses.split())
        tops = {self.index[word][int(number) - 1] for word, number in named}
        return any(tops & self.above(each) for each in offsets)


def classes_of(word: str, net: WordNet, pack: packs.Pack) -> Iterator[str]:
    """The classes of a word in lower case."""
    common = [each for each in net.index[word] if word in net.nouns[each].words]
    common = [each for each in common if not net.nouns[each].is_marked]
    if not common:
        return
    first = net.nouns[common[0]].file
    found = [name for name, tops in ANY_SENSE.items() if net.is_under(common[:FIRST_FEW], tops)]
    found += ["person"] * (first == PERSON)
    noun = next((each for each in pack.lexicon.lexemes(word) if each.part == "noun"), None)
    is_concrete = first in (ANIMAL, ARTIFACT, GROUP, LOCATION, OBJECT)
    is_stuff = net.is_under(common[:1], STUFFS) or "food" in found or word.endswith(("ing", "s"))
    is_counted = noun is not None and "uncounted" not in noun.marks
    if is_counted and not is_stuff and (is_concrete or net.is_under(common[:1], EVENTS)):
        found.append("thing")
    if first == ARTIFACT and net.is_under(common[:1], "structure:1") and not is_stuff:
        found.append("thing")
    yield from found or ["noun"] * (noun is None)


def sections(net: WordNet, pack: packs.Pack) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for word in filter(str.isalpha, net.index):
        for name in classes_of(word, net, pack) if len(word) > 2 else ():
            found[name].add(word)
    for word in filter(str.isalpha, net.adjectives):
        if word.istitle():
            found["proper adjective"].add(word)
        elif not pack.lexicon.lexemes(word):
            found["adjective"].add(word)
        elif net.uses[word, "3"] + net.uses[word, "5"] > net.uses[word, "1"]:
            found["mostly adjective"].add(word)
    found["person"] -= found["mostly adjective"]
    is_common = set().union(*found.values()).__contains__
    for synset in net.nouns.values():
        for name in (each for each in synset.words if each[0].isupper()):
            word = name.lower()
            if synset.is_instance and synset.file == LOCATION:
                found["place"].add(name)
                if net.is_under(synset.parents, "country:2") and not name.isupper():
                    found["country"].add(name)
            uses = sum(net.uses[word, kind] for kind in "12345")
            is_rival = net.uses[word, "name"] > uses or (synset.file == LOCATION and uses < 3)
            if name.istitle() and is_rival and (is_common(word) or pack.lexicon.lexemes(word)):
                found["proper"].add(name)
    found["proper"] |= {
        each
        for each in found["proper adjective"]
        if each.endswith(PROPER_ENDINGS) and each.lower() not in net.adjectives
    }
    return found


def text(found: dict[str, set[str]]) -> str:
    blocks = (
        f"\n[{name}]\n{textwrap.fill(' '.join(sorted(words)), 100, break_on_hyphens=False)}\n"
        for name, words in sorted(found.items())
    )
    return HEADER + "".join(blocks)


if __name__ == "__main__":
    SENSES.write_text(text(sections(WordNet(Path(sys.argv[1])), packs.load("en"))), "utf-8")
