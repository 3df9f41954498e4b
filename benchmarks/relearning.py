"""Do edits last, and do diffs stay small, when a domain is learned again?

    python benchmarks/relearning.py PAIRS [--keep DIR]

It learns from 100 of every 110 pairs. Then it learns from those again; with 2% more, both over
those files and afresh; and, after editing the files as a person would, with 10% more.
"""

from __future__ import annotations

import argparse
import json
import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from igendsl.cli.main import main as igendsl
from igendsl.files import write_all
from igendsl.knowledge.readers import read_pairs
from igendsl.language.formatter import format_node
from igendsl.language.parser import parse_strictly
from igendsl.language.syntax import Path as AttributePath
from igendsl.language.syntax import Production, SelectionRule, Words, key
from igendsl.learning.merging import exact_texts
from igendsl.learning.merging.phrases import said_by
from igendsl.project import FOLDERS, Project
from igendsl.project.building import load
from igendsl.review.explaining import explain

NAME = "bench"
RULES, SCHEMAS, GRAMMAR = (f"{folder}/{NAME}.igen" for folder in FOLDERS)
COMMENTS = ("# Checked by the editor.", "# the house style", "# Keep this step early.")
Pair = dict[str, Any]


class Named(NamedTuple):
    """A production that `explain` names for a record."""

    production: Production
    line: int
    record: Pair


@dataclass(frozen=True)
class Edits:
    reworded: list[Named]
    deleted: list[Named]
    omitted: str
    saying_it: Pair


def learn(root: Path, pairs: Sequence[Pair]) -> dict[str, str]:
    """Run `igendsl learn` in a folder, and give the text of each of the domain's files."""
    for folder in FOLDERS:
        (root / folder).mkdir(parents=True, exist_ok=True)
    write_all({root / "pairs.jsonl": "".join(json.dumps(pair) + "\n" for pair in pairs)})
    with chdir(root), redirect_stdout(StringIO()):
        if igendsl(["learn", "pairs.jsonl", "-d", NAME]):
            raise SystemExit(f"learning failed in {root}")
    return exact_texts(Project(root), NAME)


def record_of(pair: Pair) -> Pair:
    return {name: value for name, value in pair.items() if name != "text"}


def choose_edits(root: Path, pairs: Sequence[Pair], reword: int, delete: int) -> Edits:
    """Productions that `explain` names, and an attribute, no two of them about the same tag."""
    domain = load(NAME, root)
    named: list[Named] = []
    taken: set[str] = set()
    omitted: tuple[str, Pair] | None = None
    for record in map(record_of, pairs):
        found = explain(domain, record)
        said = [fate for fate in found.facts if fate.said_by and GRAMMAR in fate.said_by.at]
        if said and not omitted:
            omitted = said[-1].path, record
            taken.add(key(omitted[0]))
        for citation in (fate.said_by for fate in said if fate.said_by):
            (production,) = parse_strictly(citation.source)
            if _has_words(production) and taken.isdisjoint(said_by(production)):
                taken |= said_by(production)
                named.append(Named(production, int(citation.at.rpartition(":")[2]), record))
        if omitted and len(named) >= reword + delete:
            break
    if not omitted or len(named) < 2:
        raise SystemExit("the texts use too few learned productions to edit")
    # A small domain gets fewer edits, in the same proportion.
    reword = min(reword, len(named) * reword // (reword + delete))
    return Edits(named[:reword], named[reword : reword + delete], *omitted)


def _has_words(production: object) -> bool:
    items = production.items if isinstance(production, Production) else ()
    return any(isinstance(item, Words) and item.text[-1:].isalpha() for item in items)


def mark(number: int) -> str:
    """A word that no text and no example has."""
    return f"zz{chr(ord('a') + number)}"


def reworded(production: Production, word: str) -> str:
    items = list(production.items)
    place, words = next(
        (n, item)
        for n, item in enumerate(items)
        if isinstance(item, Words) and item.text[-1:].isalpha()
    )
    items[place] = Words(f"{words.text} {word}")
    return format_node(replace(production, items=tuple(items)))


def omission(edits: Edits) -> str:
    return format_node(SelectionRule("omit", AttributePath.of(*edits.omitted.split("."))))


def apply_edits(root: Path, texts: dict[str, str], edits: Edits) -> None:
    above, trailing, inside = COMMENTS
    lines = texts[GRAMMAR].splitlines(keepends=True)
    for number, each in enumerate(edits.reworded):
        lines[each.line - 1] = reworded(each.production, mark(number)) + "\n"
    for each in edits.deleted:
        lines[each.line - 1] = ""
    first = edits.reworded[0].line - 1
    lines[first] = f"{above}\n{lines[first].rstrip()}  {trailing}\n"
    head, brace, body = texts[SCHEMAS].partition("{\n")
    edited = {
        GRAMMAR: "".join(lines),
        SCHEMAS: f"{head}{brace}  {inside}\n{body}",
        RULES: texts[RULES] + omission(edits) + "\n",
    }
    write_all({root / path: text for path, text in edited.items()})


def survival(root: Path, texts: dict[str, str], edits: Edits) -> dict[str, list[bool]]:
    """For each kind of edit, whether each one is still in the files and shows in the output."""
    domain = load(NAME, root)
    productions = {entry.production for entry in domain.program.entries()}
    new = [reworded(each.production, mark(n)) for n, each in enumerate(edits.reworded)]

    def used(each: Named) -> bool:
        steps = (s for passage in explain(domain, each.record).passages for s in passage.derivation)
        return format_node(each.production) in (step.rule.source for step in steps)

    said = {each.fact.data_path for each in domain.generate(edits.saying_it).facts}
    return {
        "reworded productions in the file": [line in texts[GRAMMAR] for line in new],
        "their old words still gone": [e.production not in productions for e in edits.reworded],
        "their new words in the text": [
            mark(number) in domain.generate(each.record).text.lower()
            for number, each in enumerate(edits.reworded)
        ],
        "deleted productions still gone": [e.production not in productions for e in edits.deleted],
        "and out of the text": [not used(each) for each in edits.deleted],
        "comments in their places": [
            f"{COMMENTS[0]}\n{new[0]}" in texts[GRAMMAR],
            f"{new[0]}  {COMMENTS[1]}\n" in texts[GRAMMAR],
            COMMENTS[2] in texts[SCHEMAS],
        ],
        "`omit` in the file, and obeyed": [
            omission(edits) in texts[RULES],
            edits.omitted not in said,
        ],
    }


def churn(before: dict[str, str], after: dict[str, str]) -> dict[str, tuple[int, int, int, int]]:
    """For each file: its lines, those removed, those added, and those changed in either way."""
    counts = {}
    for path in sorted({*before, *after}):
        old, new = before.get(path, "").splitlines(), after.get(path, "").splitlines()
        changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        sizes = [(b - a, d - c) for kind, a, b, c, d in changes if kind != "equal"]
        removed, added = sum(size[0] for size in sizes), sum(size[1] for size in sizes)
        counts[path] = len(old), removed, added, sum(map(max, sizes))
    totals = {}
    for name, apart in (
        ("the lock", (".lock",)),
        ("it and the examples", (".lock", "examples.igen")),
    ):
        rows = [row for path, row in counts.items() if not path.endswith(apart)]
        lines, removed, added, changed = map(sum, zip(*rows, strict=True))
        totals[f"all but {name}"] = lines, removed, added, changed
    return counts | totals


@dataclass(frozen=True)
class Outcome:
    pairs: int
    is_stable: bool
    survival: dict[str, list[bool]]
    churn: dict[str, dict[str, tuple[int, int, int, int]]]


def measure(path: str | Path, folder: Path, reword: int = 10, delete: int = 5) -> Outcome:
    pairs = [{**data, "text": texts} for data, texts, _ in read_pairs(path)]
    chance = random.Random(0)
    turns = chance.sample(range(len(pairs)), len(pairs))

    def share(percent: int) -> list[Pair]:
        return [
            p for p, turn in zip(pairs, turns, strict=True) if turn < len(pairs) * percent / 110
        ]

    root = folder / "edited"
    first = learn(root, share(100))
    second = learn(root, share(100))
    for copy in ("first", "again"):
        write_all({folder / copy / name: text for name, text in first.items()})
    changed = {way: churn(first, learn(folder / way, share(102))) for way in ("again", "afresh")}
    edits = choose_edits(root, chance.sample(share(100), len(share(100))), reword, delete)
    apply_edits(root, second, edits)
    survived = survival(root, learn(root, pairs), edits)
    return Outcome(len(share(100)), second == first, survived, changed)


def table(outcome: Outcome) -> Iterator[str]:
    yield f"Learned from {outcome.pairs:,} pairs. Learning from them again changes " + (
        "nothing." if outcome.is_stable else "THE FILES."
    )
    yield "\n| After edits and 10% more pairs | Hold |\n|---|---|"
    for what, held in outcome.survival.items():
        yield f"| {what} | {sum(held)} of {len(held)} |"
    for way, files in outcome.churn.items():
        yield f"\n| {way.title()} with 2% more pairs | Lines | Removed | Added | Changed |"
        yield "|---|---|---|---|---|"
        for path, (lines, removed, added, changed) in files.items():
            share = changed / max(lines, 1)
            yield f"| {path} | {lines:,} | {removed:,} | {added:,} | {share:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pairs", help="records with their texts")
    parser.add_argument(
        "--keep", metavar="DIR", type=Path, help="leave the projects in a new folder"
    )
    args = parser.parse_args()
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} exists already")
    with tempfile.TemporaryDirectory() as scratch:
        print("\n".join(table(measure(args.pairs, (args.keep or Path(scratch)).resolve()))))


if __name__ == "__main__":
    main()
