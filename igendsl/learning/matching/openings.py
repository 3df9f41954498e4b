"""`name` statements, for records whose entity is not called by an attribute `name` or `title`.

A text often opens with what its subject is called, and nearly always has it somewhere.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from igendsl.knowledge.frames import Fact, Record
from igendsl.language.syntax import Naming, Path, Statement, Words, key
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.matched import Pair
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.phrases import SUPPORT
from igendsl.learning.matching.verbalizing import as_date
from igendsl.learning.matching.words import keys_of
from igendsl.learning.subjects import entity_names

MOST_PARTS = 3

_OPENING = 200
_X = "x"

Parts = tuple[tuple[str, ...], ...]


def learn_names(pairs: Iterable[Pair], written: Sequence[Statement] = ()) -> list[Naming]:
    """The attributes that open the texts more often than the name known so far, best first."""
    names, articles = entity_names(written), Language(written).articles
    opened: dict[Parts, list[tuple[str, ...]]] = defaultdict(list)
    uses: Counter[tuple[frozenset[tuple[str, ...]], bool]] = Counter()
    commas: Counter[Parts] = Counter()
    printed: Counter[tuple[str, ...]] = Counter()
    for pair in pairs:
        roots = pair.record.roots
        if len(roots) != 1 or roots[0].label is not None:
            continue
        values, name = _name_like(pair.record), names.full(roots[0])
        paths = frozenset(map(_path, values))
        for text in pair.texts:
            facts = _opening(keys_of(text[:_OPENING]), values, articles)
            said = tuple(fact.text for fact in facts)
            by_name = name is not None and tuple(fact.text for fact in name.facts) == said
            uses[paths, name is not None] += 1
            words = f" {' '.join(keys_of(text))} " if name is None else ""
            printed.update(_path(f) for f, keys in values.items() if f" {' '.join(keys)} " in words)
            if facts and not by_name:
                opened[parts := tuple(map(_path, facts))].append(said)
                commas[parts] += ", ".join(said) in text
    always = [path for path, count in printed.items() if count >= tuning.NEARLY_ALL * uses.total()]
    found = []
    for parts, openings in opened.items():
        texts: Counter[bool] = Counter()
        for (paths, is_named), count in uses.items():
            texts[is_named] += count * paths.issuperset(parts)
        share = len(openings) / texts.total()
        least = tuning.OPENS if texts[False] > texts[True] else tuning.OPENS_INSTEAD
        least = tuning.OPENS_ALONE if list(parts) == always else least
        if share >= least and len(set(openings)) >= SUPPORT and not _has_twin(parts, opened):
            found.append((-len(parts), -share, parts, len(openings)))
    return [
        Naming(_X, _joined(parts, 2 * commas[parts] > count), comment=hint(count))
        for _, _, parts, count in sorted(found)
    ]


def _joined(parts: Parts, has_commas: bool) -> tuple[Path | Words, ...]:
    joined: list[Path | Words] = []
    for path in parts:
        joined += [Words(",")] * (has_commas and bool(joined))
        joined.append(Path.of(_X, *path))
    return tuple(joined)


def _has_twin(parts: Parts, opened: Mapping[Parts, Sequence[tuple[str, ...]]]) -> bool:
    """Whether the same names often open texts under another attribute, as the sides of a match do.

    Then the record is of an event, and neither is its name.
    """
    own, names = opened[parts], set(opened[parts])
    return any(
        sum(each in names for each in theirs) >= tuning.SOMETIMES * len(own)
        for other, theirs in opened.items()
        if set(other).isdisjoint(parts)
    )


def _path(fact: Fact) -> tuple[str, ...]:
    return (*fact.subject.path, fact.attribute)


def _name_like(record: Record) -> dict[Fact, list[str]]:
    """The words of each capitalised value that is the only one at its path."""
    counts = Counter(key(fact.data_path) for fact in record.facts)
    return {
        fact: keys
        for fact in record.facts
        if fact.target is None and counts[key(fact.data_path)] == 1 and len(fact.subject.path) < 2
        if fact.text[0].isalpha() and not fact.text.islower() and len(fact.text) < _OPENING
        if (keys := keys_of(fact.text)) and not as_date(fact.text)
    }


def _opening(
    words: list[str], values: dict[Fact, list[str]], articles: frozenset[str]
) -> list[Fact]:
    """The values, of one frame, that the words start with, one after another."""
    facts: list[Fact] = []
    while len(facts) < MOST_PARTS:
        fitting = [
            fact
            for fact, keys in values.items()
            if words[: len(keys)] == keys and (not facts or fact.subject is facts[0].subject)
        ]
        if fitting:
            facts.append(min(fitting, key=lambda fact: (-len(values[fact]), fact.key)))
            words = words[len(values[facts[-1]]) :]
        elif not facts and words and words[0] in articles:
            words = words[1:]
        else:
            break
    return facts
