"""Where to start talking about a graph of entities."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from igendsl.knowledge.frames import Frame
from igendsl.language.graphs import closure
from igendsl.planning.attributes import Attributes


def needing_introduction(attributes: Attributes) -> set[Frame]:
    """The entities that some tag leads to, less one way into each cycle that nothing leads to."""
    links: dict[Frame, list[Frame]] = {}
    for tag in attributes.tags:
        for fact in tag.facts:
            if fact.target is not None and fact.target is not tag.subject:
                links.setdefault(tag.subject, []).append(fact.target)
    targets = {target for each in links.values() for target in each}
    if targets:
        # Of two starts the later may reach the earlier, but never the other way round.
        starts = _starts([*attributes.pool.record.roots, *links], links)
        targets.difference_update(_starts(reversed(starts), links))
    return targets


def _starts(frames: Iterable[Frame], links: Mapping[Frame, list[Frame]]) -> list[Frame]:
    """Those of the frames that no earlier one reaches."""
    starts: list[Frame] = []
    seen: set[Frame] = set()
    for frame in frames:
        if frame not in seen:
            starts.append(frame)
            seen.update(closure([frame], lambda f: [t for t in links.get(f, ()) if t not in seen]))
    return starts
