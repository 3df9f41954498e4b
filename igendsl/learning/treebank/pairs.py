"""A treebank's sentences as pairs, which is what the privacy guard counts subjects in."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from igendsl.knowledge.records import Reading
from igendsl.language.diagnostics import IgenError
from igendsl.learning.matched import Pair
from igendsl.learning.treebank.entities import input_record, learn_shape
from igendsl.learning.treebank.sentences import TreebankRow, read_annotated


def pairs_of(rows: Iterable[TreebankRow]) -> list[Pair]:
    """Each sentence with the record that it says. Its subject is the first entity that it names."""
    sentences = [read_annotated(data, at) for data, at in rows]
    shape, reading, pairs = learn_shape(sentences), Reading(), []
    for sentence in sentences:
        data: dict[str, object] = {}
        for span in sentence.inputs:
            data[span.attribute] = [
                sentence.filler(each) for each in sentence.inputs if each.tag == span.tag
            ]
        with suppress(IgenError):  # No frame can hold its facts, but its values are secrets still.
            data = input_record(sentence, shape)
        named = (sentence.filler(s) for s in sentence.inputs if s.attribute in shape.entities)
        if subject := next(named, None):
            data["@id"] = subject
        if data:
            pairs.append(Pair(reading.record(data), (sentence.text,)))
    return pairs
