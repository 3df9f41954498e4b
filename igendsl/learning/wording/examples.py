"""The instance base: training texts with their values taken out (Varges 2003, 3.1.1).

A word that no production has could never match, so it becomes a gap. That also keeps every name
and number out of the file. A text is kept only if it changes a ranking: between two of its marks it
has words that have rivals, and that the examples so far rank lower than the writers do.
"""

from __future__ import annotations

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

from igendsl.knowledge.values import fold
from igendsl.language.syntax import Example, Statement, key
from igendsl.learning import tuning
from igendsl.learning.layout import example_of
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.marks import GAP, Cue, Mark, MarkedText, Sentence, is_joined
from igendsl.planning.messages import Tag
from igendsl.realizing.terms import MENTION, features_of

_WORD_MARK = re.compile(r"\[([^\[\]=]+)\]")
_VALUE_MARK = re.compile(r"\[([^\[\]=]+)=[^\]]*\]")

_Lines = tuple[str, ...]
_Place = tuple[str, str]
"""The marks before and after some words. Either is empty at an end of the text."""


def learn_examples(
    texts: Sequence[MarkedText],
    says: Mapping[Mark, Tag | None],
    attributes: Attributes,
    vocabulary: Collection[str],
    standing: Collection[Statement],
) -> list[Example]:
    """The examples for these texts, in the words of the `vocabulary`."""
    return chosen(list(map(_Writer(says, attributes, vocabulary).lines, texts)), standing)


def chosen(written: Sequence[_Lines], standing: Collection[Statement]) -> list[Example]:
    """The texts that change how rival words rank, as many as there is room for, by their tags.

    Those that are `standing` in the files stay while the texts still use their words.
    """
    parts = {" ".join(lines): lines for lines in sorted(written)}
    counts = Counter(" ".join(lines) for lines in written)
    rivals = _Rivals(counts)
    old = {e.text: e for e in standing if isinstance(e, Example) and rivals.support(e.text)}
    fresh = rivals.telling(_by_promise(counts), ())
    kept = set(old or fresh)
    while more := rivals.telling([each for each in fresh if each not in kept], kept):
        kept.update(more)
    ordered = sorted(kept, key=lambda text: (_tags(text), text))
    return [example_of(parts[text]) if text in parts else old[text] for text in ordered]


def _by_promise(counts: Counter[str]) -> list[str]:
    """The commonest and cleanest text of each set of tags, then the second of each, and so on."""
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for example in sorted(
        counts, key=lambda e: (e.count(GAP) / counts[e] ** 2, -counts[e], _mix(e))
    ):
        if features := features_of(example):
            groups[features].append(example)
    ranked = sorted(
        (place + example.count(GAP), _mix(example))
        for examples in groups.values()
        for place, example in enumerate(examples[: tuning.MOST_ALIKE])
    )
    return [example for _, (_, example) in ranked]


class _Rivals:
    """For each place between two marks, how many of the writers' texts put which words there."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._uses: dict[_Place, Counter[str]] = defaultdict(Counter)
        self._texts = counts
        for example, count in counts.items():
            for place, words in _phrases(example):
                self._uses[place][words] += count
        self._totals = {place: uses.total() for place, uses in self._uses.items()}

    def support(self, example: str) -> bool:
        """Whether some text gives the example, or the texts still have most of its phrases."""
        if example in self._texts:
            return True
        worded = (each for each in _phrases(example) if any(map(str.isalpha, each[1])))
        used = [words in self._uses.get(place, ()) for place, words in worded]
        return bool(used) and sum(used) >= tuning.MOSTLY * len(used)

    def telling(self, candidates: Iterable[str], kept: Collection[str]) -> list[str]:
        """Each candidate in turn that ranks some rivals more as the writers do, if there is room.

        A tag that no example has yet is always given room.
        """
        shown: dict[_Place, Counter[str]] = defaultdict(Counter)
        tags: set[str] = set()

        def show(example: str) -> None:
            tags.update(_tags(example))
            for place, words in _phrases(example):
                shown[place][words] += 1

        for example in kept:
            show(example)
        added, room = [], tuning.EXAMPLE_CHARACTERS - sum(map(len, kept))
        for example in candidates:
            if not tags.issuperset(_tags(example)) or (
                room > 0 and any(self._is_behind(p, w, shown[p]) for p, w in _phrases(example))
            ):
                show(example)
                added.append(example)
                room -= len(example)
        return added

    def _is_behind(self, place: _Place, words: str, shown: Counter[str]) -> bool:
        """Whether the examples so far give these words too small a share among their rivals."""
        uses = self._uses[place]
        due = uses[words] / self._totals[place] * (shown.total() + 1)
        return (len(uses) > 1 or not shown) and due - shown[words] >= 0.5


def _tags(example: str) -> list[str]:
    return [each for each in features_of(example) if "=" not in each]


def _phrases(example: str) -> set[tuple[_Place, str]]:
    """The words between each two marks, where none is missing. A mark includes its tag's value."""
    values = {found[1]: found[0] for found in _VALUE_MARK.finditer(example)}
    parts = ["", *_WORD_MARK.split(_VALUE_MARK.sub("", example)), ""]
    marks = [values.get(each, each) for each in parts[::2]]
    found = zip(pairwise(marks), parts[1::2], strict=True)
    return {(place, words.strip().lower()) for place, words in found if GAP not in words}


def _mix(example: str) -> tuple[int, str]:
    return zlib.crc32(example.encode()), example


class _Writer:
    def __init__(
        self, says: Mapping[Mark, Tag | None], attributes: Attributes, vocabulary: Collection[str]
    ) -> None:
        self._says, self._attributes, self._vocabulary = says, attributes, vocabulary

    def lines(self, text: MarkedText) -> _Lines:
        """The values that the text's words depend on, if any, and then each of its sentences."""
        said = {tag for mark in text.marks() if (tag := self._says.get(mark))}
        sentences, values = [], [self._value(text.kind)] if text.kind else []
        for sentence, stop in zip(text.sentences, text.stops, strict=True):
            written, is_telling = self._sentence(sentence, said, values)
            if is_telling or text.kind is not None:
                sentences.append(written[:1].upper() + written[1:] + (stop or "."))
        heading = " ".join(filter(None, dict.fromkeys(values)))
        return (heading, *sentences) if heading and sentences else tuple(sentences)

    def _sentence(self, sentence: Sentence, said: set[Tag], values: list[str]) -> tuple[str, bool]:
        written, is_telling = "", False
        for place, token in enumerate(sentence):
            if isinstance(token, Mark):
                tag = self._says[token] if token in self._says else _guess(place, token, said)
                word = self._marked(token, tag)
                if tag is not None and self._attributes.value_class(tag)[0] == "=":
                    values.append(self._value(tag))
                is_telling |= tag is not None
            else:
                word = token if token.lower() in self._vocabulary else GAP
                if isinstance(token, Cue) and token.tag not in said:
                    said.add(token.tag)
                    values.append(self._value(token.tag))
                    is_telling = True
            if word != GAP or not written.endswith(GAP):
                is_close = written.endswith("(") or (is_joined(token) and word not in (GAP, "("))
                written += ("" if is_close else " ") + word
        return written.lstrip(), is_telling

    def _marked(self, mark: Mark, tag: Tag | None) -> str:
        if tag is None:
            return f"[{MENTION}]" if mark.entity is not None else GAP
        name = self._attributes.spelling[key(tag.name)]
        return f"[{name}]" if set("[]=").isdisjoint(name) else GAP

    def _value(self, tag: Tag) -> str:
        """The mark for a tag with its value, which stands for no word."""
        name, value = self._attributes.spelling[key(tag.name)], fold(tag.facts[0].text)
        is_plain = set("[]=").isdisjoint(name) and set("[]").isdisjoint(value)
        return f"[{name}={value}]" if is_plain and self._attributes.is_public(value) else ""


def _guess(place: int, mark: Mark, said: set[Tag]) -> Tag | None:
    """The tag for a mark outside any template: the first that nothing else says."""
    tag = next((tag for tag in mark.tags if tag not in said), None)
    if tag is not None and (place or mark.entity is None):
        said.add(tag)
        return tag
    return None
