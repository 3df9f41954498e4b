"""The instance base: training texts with their values taken out (Varges 2003, 3.1.1).

A word that no production has could never match, so it becomes a gap. That also keeps every name
and number out of the file.
"""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from igendsl.knowledge.values import fold
from igendsl.language.syntax import Example, Statement, key
from igendsl.learning import tuning
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.marks import GAP, Cue, Mark, MarkedText, Sentence, is_joined
from igendsl.planning.messages import Tag
from igendsl.realizing.terms import MENTION, features_of


def learn_examples(
    texts: Sequence[MarkedText],
    says: Mapping[Mark, Tag | None],
    attributes: Attributes,
    vocabulary: Collection[str],
    standing: Collection[Statement],
) -> list[Example]:
    """For each set of tags its commonest and cleanest texts, as many as there is room for.

    Those that are `standing` in the files keep their place while some text still gives them.
    """
    writer = _Writer(says, attributes, vocabulary)
    counts = Counter(map(writer.example, texts))
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for example in sorted(
        counts, key=lambda e: (e.count(GAP) / counts[e] ** 2, -counts[e], _mix(e))
    ):
        if features := features_of(example):
            groups[features].append(example)
    ranked = sorted(
        (is_new, place + example.count(GAP), _mix(example), example)
        for examples in groups.values()
        for place, example in enumerate(examples)
        if not (is_new := Example(example) not in standing) or place < tuning.MOST_ALIKE
    )
    kept, room = [], tuning.EXAMPLE_CHARACTERS
    for *_, example in ranked:
        if (room := room - len(example)) < 0:
            break
        kept.append(example)
    return [Example(text) for text in sorted(kept)]


def _mix(example: str) -> tuple[int, str]:
    return zlib.crc32(example.encode()), example


class _Writer:
    def __init__(
        self, says: Mapping[Mark, Tag | None], attributes: Attributes, vocabulary: Collection[str]
    ) -> None:
        self._says, self._attributes, self._vocabulary = says, attributes, vocabulary

    def example(self, text: MarkedText) -> str:
        said = {tag for mark in text.marks() if (tag := self._says.get(mark))}
        sentences = []
        for sentence, stop in zip(text.sentences, text.stops, strict=True):
            written, is_telling = self._sentence(sentence, said)
            if is_telling or text.kind is not None:
                sentences.append(written[:1].upper() + written[1:] + (stop or "."))
        return (self._value(text.kind) if text.kind and sentences else "") + " ".join(sentences)

    def _sentence(self, sentence: Sentence, said: set[Tag]) -> tuple[str, bool]:
        written, is_telling = "", False
        for place, token in enumerate(sentence):
            if isinstance(token, Mark):
                tag = self._says[token] if token in self._says else _guess(place, token, said)
                word = self._marked(token, tag)
                is_telling |= tag is not None
            else:
                word = token if token.lower() in self._vocabulary else GAP
                if isinstance(token, Cue) and token.tag not in said:
                    said.add(token.tag)
                    word, is_telling = self._value(token.tag) + word, True
            if word != GAP or not written.endswith(GAP):
                written += ("" if is_joined(token) and word != GAP else " ") + word
        return written.lstrip(), is_telling

    def _marked(self, mark: Mark, tag: Tag | None) -> str:
        if tag is None:
            return f"[{MENTION}]" if mark.entity is not None else GAP
        name = self._attributes.spelling[key(tag.name)]
        if not set("[]=").isdisjoint(name):
            return GAP
        return f"[{name}]" + self._value(tag) * (self._attributes.value_class(tag)[0] == "=")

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
