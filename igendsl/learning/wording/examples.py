"""The instance base: training texts with their values taken out (Varges 2003, 3.1.1).

A word that no production has could never match, so it becomes a gap. That also keeps every name
and number out of the file.
"""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from igendsl.language.syntax import Example, key
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.marks import GAP, POSSESSIVE, Mark, MarkedText, Sentence
from igendsl.planning.messages import Tag
from igendsl.realizing.terms import MENTION, features_of

_CHARACTERS = 900_000
"""About how large the file may grow, which bounds the time to load it."""

_MOST_ALIKE = 8
_UNSPACED = frozenset({",", ".", ")", POSSESSIVE})


def learn_examples(
    texts: Sequence[MarkedText],
    says: Mapping[Mark, Tag | None],
    attributes: Attributes,
    vocabulary: Collection[str],
) -> list[Example]:
    """For each set of tags its commonest and cleanest texts, as many as there is room for."""
    counts = Counter(_example(text, says, attributes, vocabulary) for text in texts)
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for example in sorted(
        counts, key=lambda e: (e.count(GAP) / counts[e] ** 2, -counts[e], _mix(e))
    ):
        if features := features_of(example):
            groups[features].append(example)
    ranked = sorted(
        (place, example.count(GAP), _mix(example), example)
        for examples in groups.values()
        for place, example in enumerate(examples[:_MOST_ALIKE])
    )
    kept, room = [], _CHARACTERS
    for *_, example in ranked:
        if (room := room - len(example)) < 0:
            break
        kept.append(example)
    return [Example(text) for text in sorted(kept)]


def _mix(example: str) -> tuple[int, str]:
    return zlib.crc32(example.encode()), example


def _example(
    text: MarkedText,
    says: Mapping[Mark, Tag | None],
    attributes: Attributes,
    vocabulary: Collection[str],
) -> str:
    said = {tag for mark in text.marks() if (tag := says.get(mark))}
    sentences = []
    for sentence in text.sentences:
        words: list[str] = []
        for place, token in enumerate(sentence):
            if isinstance(token, Mark):
                tag = says[token] if token in says else _guess(sentence, place, token, said)
                word = _marked(token, tag, attributes, vocabulary)
            else:
                word = token if token in vocabulary or token == "an" else GAP
            if word != GAP or words[-1:] != [GAP]:
                words.append(word)
        if any(word[0] == "[" and word != f"[{MENTION}]" for word in words):
            spaced = (word if word in _UNSPACED else f" {word}" for word in (*words, "."))
            joined = "".join(spaced).lstrip().replace("( ", "(")
            sentences.append(joined[0].upper() + joined[1:])
    return " ".join(sentences)


def _guess(sentence: Sentence, place: int, mark: Mark, said: set[Tag]) -> Tag | None:
    """The tag for a mark outside any template: the first that nothing else says."""
    tag = next((tag for tag in mark.tags if tag not in said), None)
    if tag is not None and (place or mark.entity is None):
        said.add(tag)
        return tag
    return None


def _marked(
    mark: Mark, tag: Tag | None, attributes: Attributes, vocabulary: Collection[str]
) -> str:
    if tag is None:
        return f"[{MENTION}]" if mark.entity is not None else GAP
    name = attributes.spelling[key(tag.name)]
    value = attributes.value_class(tag)
    if not set("[]=").isdisjoint(name) or (value[0] == "=" and "]" in value):
        return GAP
    shown = f"[{name}{value}]" if value[0] == "=" else ""
    if mark.words:
        return shown + " ".join(word if word in vocabulary else GAP for word in mark.words)
    return f"[{name}]{shown}"
