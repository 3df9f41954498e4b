"""From tag indices (Varges 2003, 4.3) to nested frames.

The thesis cancels indices as phrases combine (5.5), which lets some wrong pairings through (7.7.1).
Here one tag of each linked pair names an entity and the other is its attribute, so productions can
join on the entity. Indices have no direction, and are only written where a tag repeats, so the
corpus as a whole decides which tag owns which.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from igendsl.language.diagnostics import IgenError, fault
from igendsl.language.syntax import key
from igendsl.learning.treebank.annotation import Annotated, Span, parse_annotation

NAME = "name"
MAX_NESTING = 16

Pair = tuple[str, str]
Owners = dict[Span, Span | None]
"""For each span, the span that names the entity it is about; None for the record itself."""


@dataclass(frozen=True, slots=True)
class Shape:
    """How a corpus's records nest.

    `rank` puts owners before what they own. `owns` has the (owner, owned) pairs of attributes that
    indices attest, and `entities` the attributes whose values are frames.
    """

    rank: Mapping[str, int] = field(default_factory=dict)
    owns: frozenset[Pair] = frozenset()

    @property
    def entities(self) -> frozenset[str]:
        return frozenset(owner for owner, _ in self.owns)

    @property
    def name(self) -> str:
        """The attribute that holds an entity's own filler. It is never that of a tag below one."""
        taken = {key(owned) for _, owned in self.owns}
        return "@name" if NAME in taken else NAME

    def owners(self, sentence: Annotated) -> Owners:
        """Who each span is about; raises IgenError if nested frames cannot hold the links."""
        owners = self.linked_owners(sentence)
        claimed = {(owner, span.attribute) for span, owner in owners.items()}
        links = list(self._links(sentence))
        for span in self._owners_first(sentence):
            if span not in owners:
                sharers = [owner for each, owner in links if each == span]
                owners[span] = _innermost(sharers or self._possible(span, owners, claimed), owners)
        for span, owner in self.telling_links(sentence):
            if owner not in lineage(span, owners):
                raise _tangled(span)
        if any(len(lineage(span, owners)) > MAX_NESTING for span in owners):
            raise fault("too-deep", f"its indices chain more than {MAX_NESTING} tags")
        return owners

    def linked_owners(self, sentence: Annotated) -> Owners:
        """The owners that indices give. With two, the inner one owns and the outer owns that."""
        above: dict[Span, set[Span]] = defaultdict(set)
        for span, owner in self.telling_links(sentence):
            above[span].add(owner)
        owners: Owners = {}
        for span in reversed(self._owners_first(sentence)):
            if above[span]:
                *outer, inner = sorted(above[span], key=self._order)
                if any(each.attribute == inner.attribute for each in outer):
                    raise _tangled(span)
                owners[span] = inner
                above[inner].update(outer)
        return owners

    def telling_links(self, sentence: Annotated) -> list[tuple[Span, Span]]:
        """(span, owner) for each link that tells one owner from the others of its tag."""
        return [link for link in self._links(sentence) if not _is_shared(*link, sentence)]

    def _links(self, sentence: Annotated) -> Iterator[tuple[Span, Span]]:
        for pair in sentence.links():
            if pair[0].attribute != pair[1].attribute:
                owner, span = sorted(pair, key=self._order)
                if owner.attribute in self.rank and span.attribute in self.rank:
                    yield span, owner

    def _possible(
        self, span: Span, owners: Owners, claimed: set[tuple[Span | None, str]]
    ) -> list[Span]:
        """The entities that a span with no index can be about: not those with an indexed one."""
        return [
            each
            for each in owners
            if (each.attribute, span.attribute) in self.owns
            and (each, span.attribute) not in claimed
        ]

    def _order(self, span: Span) -> tuple[int, int]:
        return self.rank.get(span.attribute, len(self.rank)), span.start

    def _owners_first(self, sentence: Annotated) -> list[Span]:
        return sorted(sentence.inputs, key=self._order)


def lineage(span: Span | None, owners: Owners) -> list[Span]:
    """The span and its owners, from the inside out."""
    line = []
    while span is not None:
        line.append(span)
        span = owners.get(span)
    return line


def _innermost(spans: Sequence[Span], owners: Owners) -> Span | None:
    """The one of these entities that is inside the others; of rivals, the one that holds them."""
    lines = [lineage(span, owners) for span in spans]
    outer = {each for line in lines for each in line[1:]}
    rivals = [line for line in lines if line[0] not in outer]
    common = (each for line in rivals for each in line if all(each in other for other in rivals))
    return next(common, None)


def _partners(span: Span, attribute: str, sentence: Annotated) -> tuple[int, int]:
    """How many spans of the attribute this one is linked to, and how many there are."""
    others = [each for each in sentence.spans if each.attribute == attribute]
    return sum(not set(each.indices).isdisjoint(span.indices) for each in others), len(others)


def _is_shared(span: Span, other: Span, sentence: Annotated) -> bool:
    """Whether the span is linked alike to all of several like `other`, which tells none apart."""
    linked, present = _partners(span, other.attribute, sentence)
    return 1 < linked == present


def _tangled(span: Span) -> IgenError:
    message = (
        f"its `{span.tag}` belongs to several entities but not to all, which no frame can hold"
    )
    return fault("tangled-links", message)


def learn_shape(sentences: Sequence[Annotated]) -> Shape:
    """The nesting that the indices of a corpus show."""
    above: dict[str, set[str]] = defaultdict(set)
    for owner, owned in _directions(sentences):
        if owned not in above[owner]:  # a weaker vote never closes a cycle
            for lower in [owned, *(each for each in above if owned in above[each])]:
                above[lower] |= {owner, *above[owner]}
    uses = Counter(name for each in sentences for name in {s.attribute for s in each.spans})
    ranked = sorted(above, key=lambda name: (len(above[name]), -uses[name], name))
    shape = Shape({name: rank for rank, name in enumerate(ranked)})
    owns: set[Pair] = set()
    for sentence in sentences:
        with suppress(IgenError):  # the learner reports these when it comes to them
            linked = [*shape.linked_owners(sentence).items(), *shape.telling_links(sentence)]
            owns |= {(owner.attribute, span.attribute) for span, owner in linked if owner}
    return replace(shape, owns=frozenset(owns))


def _directions(sentences: Iterable[Annotated]) -> list[Pair]:
    """(owner, owned) pairs, the surest first.

    A tag linked to several of another owns them, as a firm does a list of posts. Failing that,
    the one that is mentioned first is the owner.
    """
    several: Counter[Pair] = Counter()
    first: Counter[Pair] = Counter()
    telling: set[Pair] = set()
    for sentence in sentences:
        for a, b in sentence.links():
            first[a.attribute, b.attribute] += 1
            for one, other in ((a, b), (b, a)):
                pair = one.attribute, other.attribute
                several[pair] += _partners(one, other.attribute, sentence)[0] > 1
                if not (_is_shared(a, b, sentence) or _is_shared(b, a, sentence)):
                    telling.add(pair)
    pairs = sorted(pair for pair in telling if pair[0] != pair[1])
    return sorted(pairs, key=lambda pair: (-several[pair], -first[pair]))


def tag_name(span: Span, owners: Owners) -> str:
    """The attribute tag that says this span: the way to it from the root."""
    return ".".join(each.attribute for each in reversed(lineage(span, owners)))


def input_record(annotated: str | Annotated, shape: Shape | None = None) -> dict[str, Any]:
    """The record that a sentence says, nested by the corpus's shape or else by its own indices."""
    sentence = parse_annotation(annotated) if isinstance(annotated, str) else annotated
    shape = shape or learn_shape([sentence])
    owners, entities = shape.owners(sentence), shape.entities

    def frame(owner: Span | None) -> dict[str, Any]:
        values: dict[str, list[Any]] = {shape.name: [sentence.filler(owner)]} if owner else {}
        for span in sentence.inputs:
            if owners[span] == owner:
                value = frame(span) if span.attribute in entities else sentence.filler(span)
                values.setdefault(span.attribute, []).append(value)
        return {name: held[0] if len(held) == 1 else held for name, held in values.items()}

    return frame(None)
