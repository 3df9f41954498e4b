"""Score each matching variant against the gold mentions of enriched WebNLG.

    python benchmarks/matching.py WEBNLG_FOLDER [--variants default 0] [--errors 40]

The folder holds train/ and dev/. The matcher sees the triples and texts of both, and never the gold
(Duboue 2005, 3.2.1); it is scored on dev. A gold reference is located by searching for its words
from left to right; a text with a reference that cannot be located is left out. A match is right if
it overlaps a gold reference to the same entity or value, and each reference makes one match right.
The items of one list-like value count as one match.

- names: gold references of type `name`, against the matches that are not pronouns. A match that
  overlaps a gold description of its entity counts neither way.
- pronouns: gold personal and possessive pronouns, against the pronoun matches.
- all: every gold reference, descriptions and relative pronouns too, against every match.
- values: for each text, the set of entities and values that it mentions, wherever it does.
"""

from __future__ import annotations

import argparse
import re
import time
import xml.etree.ElementTree as ET
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from igendsl.knowledge.records import Reading
from igendsl.learning.matched import Match, MatchedText, Pair
from igendsl.learning.matching import VARIANTS, match_texts
from igendsl.learning.matching.pronouns import FAMILIES
from igendsl.learning.matching.words import keys_of

MEASURES = ("names", "pronouns", "all", "values")


class Mention(NamedTuple):
    start: int
    end: int
    entity: str
    kind: str


def identity(value: str) -> str:
    return "".join(keys_of(value.replace("_", " ")))


def read(folder: Path) -> Iterator[tuple[Pair, list[list[Mention] | None]]]:
    for path in sorted(folder.rglob("*.xml")):
        for entry in ET.parse(path).iter("entry"):
            rows = [(node.text or "").strip().split(" | ") for node in entry.iter("mtriple")]
            triples = [[s.replace("_", " "), a, o.replace("_", " ").strip('"')] for s, a, o in rows]
            lexes = [lex for lex in entry.findall("lex") if (lex.findtext("text") or "").strip()]
            texts = tuple((lex.findtext("text") or "").strip() for lex in lexes)
            pair = Pair(Reading().record({"@triples": triples}), texts)
            yield pair, [gold(lex, text) for lex, text in zip(lexes, texts, strict=True)]


def gold(lex: ET.Element, text: str) -> list[Mention] | None:
    mentions, position = [], 0
    for reference in lex.iter("reference"):
        words = re.findall(r"\w+", reference.text or "")
        pattern = re.compile(r"(?<!\w)" + r"\W*".join(words) + r"(?![^\W\d])", re.IGNORECASE)
        if not words or not (found := pattern.search(text, position)):
            return None
        kind = (
            "personal"
            if found[0].lower().removesuffix("'s") in FAMILIES
            else reference.attrib["type"]
        )
        mentions.append(Mention(*found.span(), identity(reference.attrib["entity"]), kind))
        position = found.end()
    return mentions or None


def ours(match: Match) -> Mention:
    value = match.facts[0].text if match.facts else match.entity and match.entity.label
    kind = "personal" if match.form == "pronoun" else "name"
    return Mention(match.start, match.end, identity(value or ""), kind)


def mentions(text: MatchedText) -> list[Mention]:
    """The text's matches, with the items of one list, which gold marks as a whole, made one."""
    found: list[Mention] = []
    lists: dict[str, int] = {}
    for match in text.matches:
        mention = ours(match)
        if match.form == "item" and mention.entity in lists:
            place = lists[mention.entity]
            found[place] = found[place]._replace(end=mention.end)
        else:
            lists[mention.entity] = len(found)
            found.append(mention)
    return found


def agree(one: Mention, other: Mention) -> bool:
    return one.entity == other.entity and one.start < other.end and other.start < one.end


def compare(found: list[Mention], wanted: list[Mention]) -> tuple[list[Mention], list[Mention]]:
    """The matches that are wrong, and the references that are missed."""
    missed, wrong = list(wanted), []
    for mention in found:
        if partner := next((each for each in missed if agree(mention, each)), None):
            missed.remove(partner)
        else:
            wrong.append(mention)
    return wrong, missed


def views(found: list[Mention], wanted: list[Mention]) -> dict[str, list[list[Mention]]]:
    described = [each for each in wanted if each.kind in ("description", "demonstrative")]
    named = [m for m in found if m.kind == "name" and not any(agree(m, d) for d in described)]
    return {
        "names": [named, [each for each in wanted if each.kind == "name"]],
        "pronouns": [[m for m in side if m.kind == "personal"] for side in (found, wanted)],
        "all": [found, wanted],
        "values": [list({Mention(0, 1, m.entity, "") for m in side}) for side in (found, wanted)],
    }


def score(
    texts: Sequence[MatchedText], golds: Sequence[list[Mention] | None], listed: str, errors: int
) -> str:
    counts: dict[str, Counter[str]] = {measure: Counter() for measure in MEASURES}
    for text, wanted in zip(texts, golds, strict=True):
        for measure, sides in views(mentions(text), wanted).items() if wanted else ():
            wrong, missed = compare(*sides)
            counts[measure].update(right=len(sides[0]) - len(wrong), found=len(sides[0]))
            counts[measure].update(wanted=len(sides[1]))
            if measure == listed and (wrong or missed) and (errors := errors - 1) >= 0:
                for label, each in [
                    *(("wrong", m) for m in wrong),
                    *(("missed", m) for m in missed),
                ]:
                    words = text.text[each.start : each.end]
                    around = text.text[max(each.start - 25, 0) : each.end + 25]
                    print(f"{label:6} {words!r} as {each.entity[:40]} in {around!r}")
    return "".join(
        f"  {c['right'] / max(c['found'], 1):.3f} {c['right'] / c['wanted']:.3f}"
        f" {2 * c['right'] / (c['found'] + c['wanted']):.3f}"
        for c in counts.values()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--variants", nargs="+", choices=list(VARIANTS), default=list(VARIANTS))
    parser.add_argument("--errors", type=int, default=0, help="list the errors of this many texts")
    parser.add_argument("--of", choices=MEASURES, default="names", help="whose errors to list")
    parser.add_argument("--on", choices=["dev", "train"], default="dev", help="the split to score")
    args = parser.parse_args()
    scored = list(read(args.corpus / args.on))
    others = [pair for pair, _ in read(args.corpus / ("train" if args.on == "dev" else "dev"))]
    golds = [each for _, held in scored for each in held]
    print(f"{sum(map(bool, golds))} of {len(golds)} texts scored; precision, recall and F of:")
    print(f"{'variant':8}{''.join(f'  {measure:17}' for measure in MEASURES)}  CPU s")
    for variant in args.variants:
        started = time.process_time()
        texts = match_texts([*(pair for pair, _ in scored), *others], variant=variant).texts
        spent = time.process_time() - started
        print(f"{variant:8}{score(texts[: len(golds)], golds, args.of, args.errors)}  {spent:5.1f}")


if __name__ == "__main__":
    main()
