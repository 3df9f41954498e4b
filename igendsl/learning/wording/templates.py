"""Pieces of sentences as templates, with the evidence for each (Varges 2003, 5.3.1 and 5.4)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.learning.wording.attributes import Attributes, subject_name
from igendsl.learning.wording.cutting import AGAIN, CLAUSE, Piece, cut
from igendsl.learning.wording.lexicon import Lexicon
from igendsl.learning.wording.marks import GAP, Mark, MarkedText
from igendsl.planning.messages import Tag

MOST_TAGS = 4
SUBJECT = 0

Fits = Callable[[MarkedText, int, Piece], bool]
"""Whether a piece of a text's n-th sentence may be a phrase."""


class Slot(NamedTuple):
    """A tag in a template. Entities are numbered; the template's own subject is 0.

    `entity` is set if another slot is about this one's value. A paraphrase has `value` and `words`.
    """

    tag: str
    subject: int = SUBJECT
    entity: int | None = None
    value: str = ""
    words: tuple[str, ...] = ()


class Mention(NamedTuple):
    entity: int = SUBJECT


Part = str | Slot | Mention


class Template(NamedTuple):
    category: str
    parts: tuple[Part, ...]

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(sorted(slot.tag for slot in self.slots))

    def order(self) -> tuple[str, str]:
        """A total order, for ties."""
        return self.category, repr(self.parts)


@dataclass(slots=True)
class Evidence:
    """`classes` counts, for each slot, the classes of the values that it held."""

    count: int = 0
    records: set[int] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)
    classes: list[Counter[str]] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    last_values: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Harvest:
    """All templates; which tag each mark says; and the relative word that entities took."""

    templates: dict[Template, Evidence] = field(default_factory=dict)
    says: dict[Mark, Tag | None] = field(default_factory=dict)
    relatives: list[tuple[Frame, str]] = field(default_factory=list)


def harvest(
    texts: Iterable[MarkedText], lexicon: Lexicon, attributes: Attributes, fits: Fits | None = None
) -> Harvest:
    found = Harvest()
    for text in texts:
        said: dict[Tag, Mark] = {}
        roots = text.pool.record.roots
        is_alone = len(text.pool.record.frames) == 1 and roots[0].label is None
        for number, sentence in enumerate(text.sentences):
            for piece in cut(sentence, lexicon):
                if fits is not None and not fits(text, number, piece):
                    continue
                # In a flat record, a clause that mentions nothing can only be about its subject.
                unnamed = (
                    roots if is_alone and piece.category == CLAUSE and not piece.span[0] else ()
                )
                for about in piece.about or unnamed:
                    if (tags := _resolve(piece, about, said)) is not None:
                        _note(found, piece, about, tags, text, attributes)
                        said.update((tag, mark) for mark, tag in tags.items() if tag)
                        break
    return found


def _resolve(piece: Piece, about: Frame, said: dict[Tag, Mark]) -> dict[Mark, Tag | None] | None:
    """The tag that each mark says (None for a mention), if that is beyond doubt."""
    if GAP in piece.tokens:
        return None
    marks = [token for token in piece.tokens if isinstance(token, Mark)]
    tags: dict[Mark, Tag | None] = {mark: None for mark in marks if mark.entity is about}
    if len(tags) > 1 or (tags and piece.category == AGAIN) or len(marks) - len(tags) > MOST_TAGS:
        return None
    known = [about]
    for subject in known:
        for mark in marks:
            if mark in tags:
                continue
            open_ = [t for t in mark.tags if t.subject is subject and said.get(t, mark) is mark]
            if len(open_) > 1 or any(mark.is_loose or tag in tags.values() for tag in open_):
                return None
            if open_:
                tags[mark] = open_[0]
                if open_[0].entity is not None:
                    known.append(open_[0].entity)
    return tags if len(tags) == len(marks) and any(tags.values()) else None


def _note(
    found: Harvest,
    piece: Piece,
    about: Frame,
    tags: dict[Mark, Tag | None],
    text: MarkedText,
    attributes: Attributes,
) -> None:
    subjects = {tag.subject for tag in tags.values() if tag}
    numbers = {about: SUBJECT}
    for token in piece.tokens:
        tag = tags[token] if isinstance(token, Mark) else None
        if tag is not None and tag.entity in subjects and tag.entity is not None:
            numbers.setdefault(tag.entity, len(numbers))
    parts: list[Part] = []
    classes, last = [], ""
    for token in piece.tokens:
        if not isinstance(token, Mark):
            parts.append("a" if token == "an" else token)
        elif (tag := tags[token]) is None:
            parts.append(Mention())
        else:
            entity = numbers.get(tag.entity) if tag.entity in subjects and tag.entity else None
            value = fold(tag.facts[0].text) if token.words else ""
            parts.append(Slot(key(tag.name), numbers[tag.subject], entity, value, token.words))
            classes.append(attributes.value_class(tag))
            last = tag.facts[0].text
    evidence = found.templates.setdefault(Template(piece.category, tuple(parts)), Evidence())
    evidence.count += 1
    evidence.records.add(text.source)
    evidence.subjects.add(subject_name(about, text.pool))
    evidence.frames.append(about)
    evidence.last_values.append(last)
    evidence.classes = evidence.classes or [Counter() for _ in classes]
    for counts, each in zip(evidence.classes, classes, strict=True):
        counts[each] += 1
    found.says.update(tags)
    if piece.joint:
        found.relatives.append((about, piece.joint))


def merged(evidence: Sequence[Evidence]) -> Evidence:
    """The evidence of several templates that have the same slots."""
    total = Evidence(classes=[Counter() for _ in evidence[0].classes])
    for each in evidence:
        total.count += each.count
        total.records |= each.records
        total.subjects |= each.subjects
        total.frames += each.frames
        total.last_values += each.last_values
        for counts, more in zip(total.classes, each.classes, strict=True):
            counts.update(more)
    return total


def regrouped(
    templates: dict[Template, Evidence], regroup: Callable[[Template], Template]
) -> dict[Template, Evidence]:
    """The templates under new keys; those that now fall together share their evidence."""
    groups: dict[Template, list[Evidence]] = {}
    for template, evidence in templates.items():
        groups.setdefault(regroup(template), []).append(evidence)
    return {each: held[0] if len(held) == 1 else merged(held) for each, held in groups.items()}
