"""Rebuild `igendsl/packs/en/values/headings/senses.toml`: run this with WordNet 3.0's `dict`.

Only words of the pack's lexicon are classed, each by its commonest senses.
"""

from __future__ import annotations

import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from english_senses import WordNet

from igendsl import packs
from igendsl.packs.en.values.headings import senses

HEADER = """\
# What the words of a heading can mean. Written by tools/heading_senses.py from WordNet 3.0: see
# ../../NOTICE. Corrections belong in own_senses.toml.
"""
UNDER = {
    senses.MEASURE: "magnitude:1 magnitude_relation:1 physical_property:1 sum:1 cost:1 "
    "indefinite_quantity:1 time_interval:1 statistic:1 financial_gain:1",
    senses.STUFF: "fabric:1 building_material:1 drug:1 coating:1 precipitation:3",
    senses.SITE: "building:1 room:1 facility:1 establishment:4 body_of_water:1 housing:1 area:5",
    senses.DOCUMENT: "document:1 document:2 commercial_document:1 representation:2",
    senses.OCCASION: "social_gathering:1 examination:2 interrogation:3",
}
"""A noun whose first sense is under one of these has that class."""

BY_FILE = {
    senses.OCCASION: (4, 11),
    senses.CREATURE: (5, 20),
    senses.OBJECT: (6, 8, 17),
    senses.STUFF: (13, 27),
    senses.SITE: (15,),
    senses.ROLE: (18,),
}
"""Any other has the class of that sense's lexicographer file."""

WITH_OBJECT = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
"""The numbers of WordNet's sentence frames that have an object."""
BARE_THING = 1
"""The frame `Something ----s`."""


def noun_classes(word: str, net: WordNet) -> Iterator[str]:
    common = [each for each in net.index[word] if word in net.nouns[each].words]
    if not common:
        return
    under = (name for name, tops in UNDER.items() if net.is_under(common[:1], tops))
    filed = (name for name, files in BY_FILE.items() if net.nouns[common[0]].file in files)
    yield f"{next(under, None) or next(filed, senses.NOTION)}_sense"
    if net.is_under(common[:3], "containerful:1"):
        yield "portion"
    if net.uses[word, "2"] > 2 * net.uses[word, "1"] + 2:
        yield "mostly_verb"


def verb_class(frames: list[set[int]]) -> str:
    """By what a verb's first senses take as an object."""
    if WITH_OBJECT.isdisjoint(set().union(*frames[:2])):
        return senses.INTRANSITIVE
    is_labile = WITH_OBJECT.isdisjoint(frames[0]) or BARE_THING in frames[0]
    return senses.LABILE if is_labile else senses.TRANSITIVE


def verb_frames(net: WordNet) -> dict[str, list[set[int]]]:
    """For each verb, the frames of each of its senses."""
    frames = {
        row[0]: {int(row[at + 1]) for at, f in enumerate(row) if f == "+" and len(row[at + 1]) == 2}
        for row in net._rows("data.verb")
    }
    return {f[0]: [frames[each] for each in f[-int(f[2]) :]] for f in net._rows("index.verb")}


def text(net: WordNet, pack: packs.Pack) -> str:
    found: dict[str, set[str]] = defaultdict(set)
    for word in filter(str.isalpha, net.index):
        if any(each.part == "noun" for each in pack.lexicon.lexemes(word)):
            for name in noun_classes(word, net):
                found[name].add(word)
    for word, frames in verb_frames(net).items():
        if any(each.part == "verb" for each in pack.lexicon.lexemes(word)):
            found[f"{verb_class(frames)}_sense"].add(word)
    del found[f"{senses.TRANSITIVE}_sense"]
    lines = {name: textwrap.fill(" ".join(sorted(words)), 100) for name, words in found.items()}
    return HEADER + "".join(f"\n{name} = '''\n{lines[name]}'''\n" for name in sorted(lines))


if __name__ == "__main__":
    senses.SENSES.write_text(text(WordNet(Path(sys.argv[1])), packs.load("en")), "utf-8")
