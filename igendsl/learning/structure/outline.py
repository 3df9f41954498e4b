"""The outline of a corpus: for each topic, what is said together and in which order.

The thesis takes its predicates as given (Duboue 2005, 8.4). Here the attributes that share a
sentence about one frame become a predicate, as long as nothing else belongs between them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from igendsl.language.syntax import Slot
from igendsl.learning.structure.mentions import Mention, Sayable, frequent
from igendsl.learning.structure.precedence import Pair, Tally
from igendsl.learning.structure.samples import ENOUGH, Place
from igendsl.learning.structure.topics import ROOT, Home, Topic
from igendsl.planning.ordering import label_of

TOGETHER = 0.5
"""The share of texts in which two attributes must have one sentence to have one predicate."""

MAX_ATTRIBUTES = 6

_BETWEEN = 0.25
"""How many more pairs a text may have in the wrong order for two groups to be one."""

_Group = tuple[str, ...]
_Part = Sayable | Topic
_Passage = dict[str, Place]
"""What one text says about one frame: the first place of each part, by its label."""


@dataclass(frozen=True, slots=True)
class OutlineRow:
    """A step of the schema: one predicate, which says `items`, or the loop over a topic.

    `host` is the number of the loop's row that it stands in, or None at the top.
    """

    host: int | None
    topic: Topic
    items: tuple[Sayable, ...]
    texts: int


def outline(
    mentions: Sequence[Sequence[Mention]], written: Collection[Pair] = ()
) -> list[OutlineRow]:
    """The rows in the order of the texts, each loop before what stands in it.

    `written` are the pairs of a person's `order` statements, which outrank the texts.
    """
    counts = frequent(mentions, min(ENOUGH, len(mentions)))
    parts: dict[Topic, dict[_Part, str]] = {ROOT: {}}
    for item in counts:
        parts.setdefault(item.topic, {})[item] = _label(item)
        for topic in item.topic.lineage:
            if topic.host is not None:
                parts.setdefault(topic.host, {})[topic] = _label(topic)
    passages = _passages(mentions, parts)
    rows: list[OutlineRow] = []

    def add(topic: Topic, host: int | None) -> None:
        for group in _arranged(parts[topic], passages.get(topic, []), written):
            items = tuple(each for each in group if isinstance(each, Sayable))
            if isinstance(inner := group[0], Topic):
                texts = max(count for item, count in counts.items() if inner in item.topic.lineage)
                rows.append(OutlineRow(host, inner, (), texts))
                add(inner, len(rows) - 1)
            else:
                rows.append(OutlineRow(host, topic, items, max(counts[item] for item in items)))

    add(ROOT, None)
    return rows


def _label(part: _Part) -> str:
    """A name that sorts by the data path, and differs for any two parts of a topic."""
    return repr((_path(part), isinstance(part, Topic), *part[2:]))


def _path(part: _Part) -> tuple[str, ...]:
    return part.path if isinstance(part, Topic) else (*part.topic.path, *part.path)


def _name_in_order(part: _Part) -> str:
    """What an `order` statement calls the part."""
    if isinstance(part, Sayable) and part.predicate:
        return part.predicate
    return label_of(Slot(".".join(_path(part))))


def _passages(
    mentions: Iterable[Sequence[Mention]], parts: Mapping[Topic, Mapping[_Part, str]]
) -> dict[Topic, list[_Passage]]:
    found: dict[Topic, list[_Passage]] = {}
    for text in mentions:
        passages: dict[Home, _Passage] = {}
        for mention in text:
            home: Home | None = mention.home
            part: _Part = mention.item
            while home is not None and (label := parts.get(home.topic, {}).get(part)):
                passages.setdefault(home, {}).setdefault(label, mention.place)
                part, home = home.topic, home.above
        for each, passage in passages.items():
            found.setdefault(each.topic, []).append(passage)
    return found


def _arranged(
    labels: Mapping[_Part, str], passages: Sequence[_Passage], written: Collection[Pair]
) -> list[list[_Part]]:
    """The parts of one topic in groups, the groups in order and each group in order."""
    parts = {label: part for part, label in labels.items()}
    tally = Tally(passages)
    names = {_name_in_order(part): label for part, label in labels.items()}
    forced = [(names[a], names[b]) for a, b in written if a in names and b in names]
    forced += _introductions(labels)
    attributes = [
        n for n, part in parts.items() if isinstance(part, Sayable) and not part.predicate
    ]
    groups = _said_together(sorted(attributes), passages, tally)
    groups += [[label] for label in parts if label not in attributes]
    leaders = {label: min(group) for group in groups for label in group}
    whole = Tally(_by_leader(passage, leaders) for passage in passages)
    between = [(leaders[a], leaders[b]) for a, b in forced if leaders[a] != leaders[b]]
    members = {min(group): tally.line_up(group, forced) for group in groups}
    return [[parts[n] for n in members[leader]] for leader in whole.line_up(members, between)]


def _by_leader(passage: _Passage, leaders: Mapping[str, str]) -> _Passage:
    """Each group stands where its middle member does: one that strays does not move it."""
    places: dict[str, list[Place]] = {}
    for label, place in passage.items():
        places.setdefault(leaders[label], []).append(place)
    return {leader: sorted(each)[(len(each) - 1) // 2] for leader, each in places.items()}


def _introductions(labels: Mapping[_Part, str]) -> Iterator[Pair]:
    """The link to an entity goes before all that is said of it, or the link would be lost."""
    for link, other in product(labels, repeat=2):
        if isinstance(link, Sayable) and not link.predicate and link != other:
            is_hosted = isinstance(other, Topic) and not link.path
            if is_hosted or _path(other)[: len(_path(link))] == _path(link):
                yield labels[link], labels[other]


def _said_together(
    attributes: Sequence[str], passages: Sequence[_Passage], tally: Tally
) -> list[list[str]]:
    """Average-link clustering by the share of sentences in common."""
    shared: Counter[Pair] = Counter()
    met: Counter[Pair] = Counter()
    for passage in passages:
        pairs = list(combinations([each for each in attributes if each in passage], 2))
        met.update(pairs)
        shared.update([(a, b) for a, b in pairs if passage[a].sentence == passage[b].sentence])
    rivals = sorted({first for first, _ in tally.before} | {second for _, second in tally.before})

    @cache
    def affinity(one: _Group, other: _Group) -> float:
        pairs = [(min(pair), max(pair)) for pair in product(one, other)]
        meetings = sum(met[pair] for pair in pairs)
        if meetings < ENOUGH or len(one + other) > MAX_ATTRIBUTES:
            return 0
        outside = [each for each in rivals if each not in one + other]
        whole, *apart = (_errors(each, outside, tally) for each in (one + other, one, other))
        if whole - sum(apart) > _BETWEEN * max(met[pair] for pair in pairs):
            return 0
        # The two extra meetings keep a few lucky texts from outvoting many.
        return (sum(shared[pair] for pair in pairs) + 1) / (meetings + 2)

    groups: dict[str, _Group] = {each: (each,) for each in attributes}
    close = sorted(pair for pair, count in shared.items() if count >= TOGETHER * met[pair])
    while apart := [(groups[a], groups[b]) for a, b in close if groups[a] != groups[b]]:
        one, other = max(apart, key=lambda pair: affinity(*pair))
        if affinity(one, other) < TOGETHER:
            break
        groups.update(dict.fromkeys(one + other, one + other))
    return [list(group) for group in dict.fromkeys(groups.values())]


def _errors(group: _Group, others: Iterable[str], tally: Tally) -> int:
    """How often the texts would be contradicted if each other part were on one side of all."""
    return sum(
        min(sum(tally.before[a, b] for a in group), sum(tally.before[b, a] for a in group))
        for b in others
    )
