"""Rebuild `igendsl/packs/en/lexicon.txt`: `pip install lemminflect textblob`, then run this.

The forms are LemmInflect's. TextBlob's tag lexicon picks the words in common use. Only the forms
that the pack's paradigms would get wrong are written out.
"""

from __future__ import annotations

import csv
import gzip
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from igendsl import packs
from igendsl.packs.folders import BUILT_IN, LEXICON

TARGET = BUILT_IN / "en" / LEXICON
DIVIDER = (
    "# Written by tools/english_lexicon.py from here on. The entries above correct its source.\n"
)
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective"}
VERB_CELLS = ("past", "participle", "", "present singular third")
NOT_LEMMAS = frozenset({"comes", "dens", "pars", "wrought"})
SPELLINGS = {
    "our(?=s?$|[aeif])": "or",
    r"([bt])re(s?)$": r"\1er\2",
    "([iy])s(?=e[ds]?$|ation|ing$)": r"\1z",
    "ence(?=s?$)": "ense",
    "ogue(?=s?$)": "og",
}


def package_file(package: str, path: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise SystemExit(f"install {package} first")
    return Path(spec.origin).parent / path


def entry(pack: packs.Pack, lemma: str, part: str, columns: list[list[str]]) -> str:
    """`uncounted` marks a noun that can also stand with no article and no plural ending."""
    morphology, properties = pack.lexicon.morphology, [part]
    columns = [[respelled(form, lemma) for form in c if is_clean(form)] for c in columns]
    wanted: dict[str, list[str]] = {}
    if part == "noun":
        wanted = {"plural": [each for each in columns[0] if each != lemma] or [lemma]}
        properties += ["uncounted"] * (lemma in columns[0] or not columns[0])
    elif part == "verb":
        wanted = {c: forms for c, forms in zip(VERB_CELLS, columns, strict=True) if c and forms}
    irregular: list[tuple[list[str], str | None]] = []
    for cell, forms in wanted.items():
        usual = morphology.lexeme(lemma, [([part], None), *irregular]).forms[
            frozenset(cell.split())
        ]
        # The table gives rare participles (`blent`, `staid`) for verbs with a regular past.
        is_rare = cell == "participle" and usual.endswith("ed") and not forms[0].endswith("wn")
        if usual != forms[0] and not is_rare:
            irregular.append((cell.split(), forms[0]))
            properties.append(f"{cell} = {forms[0]}")
    return f"{lemma}: {', '.join(properties)}\n"


def is_clean(form: str) -> bool:
    return form.replace("-", "").replace(" ", "").isalpha()


def respelled(form: str, lemma: str) -> str:
    """The table mixes spellings: it gives `over-wrote` for `overwrite`."""
    plain = form.replace("-", "").replace(" ", "")
    head, hyphen, _ = lemma.partition("-")
    if hyphen and "-" not in form and plain.startswith(head):
        return f"{head}-{plain.removeprefix(head)}"
    return form if hyphen else plain


def american(word: str) -> str:
    """The tag lexicon is American, so a British spelling is as common as this one."""
    for british, spelling in SPELLINGS.items():
        word = re.sub(rf"(?<=\w\w){british}", spelling, word)
    return word


def entries(pack: packs.Pack, written: str) -> Iterator[str]:
    tagged = package_file("textblob", "en/en-lexicon.txt").read_text("utf-8").splitlines()
    common = {line.partition(" ")[0] for line in tagged}
    closed = pack.word_class("function_words") | NOT_LEMMAS
    corrected = {tuple(re.split("[:,] ", line)[:2]) for line in written.splitlines()}
    with gzip.open(package_file("lemminflect", "resources/infl_lu.csv.gz"), "rt") as table:
        for lemma, part, *cells in csv.reader(table):
            columns = [cell.split("/") for cell in cells]
            forms = [lemma, *(form for c in columns for form in c)]
            is_used = not common.isdisjoint([*forms, *map(american, forms)])
            is_plain = len(lemma) > 1 and lemma.islower() and lemma not in closed
            if part in PARTS and is_used and is_plain and (lemma, PARTS[part]) not in corrected:
                yield entry(pack, lemma, PARTS[part], columns)


if __name__ == "__main__":
    written = TARGET.read_text("utf-8").partition(DIVIDER)[0]
    TARGET.write_text(written + DIVIDER + "".join(entries(packs.load("en"), written)), "utf-8")
