"""Keeping a text within a length by leaving out its least important facts.

No text is ever cut. The facts become consulted ones, so that every condition still holds as it
did, and the text is planned and worded afresh.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.notes import Note
from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import key
from igendsl.planning.messages import Tag
from igendsl.planning.planner import Plan
from igendsl.realizing.drafting import Draft
from igendsl.realizing.text import Limit, Text, Unsaid

_ONE_BY_ONE = 24
"""Tags go one at a time once no more than this many are in question; before that, by halves."""


def shortened(
    draft: Callable[[Pool], Draft],
    pool: Pool,
    limit: Limit,
    ranks: Mapping[str, int],
    at: Position | None = None,
) -> Draft:
    """The draft that fits and gives up fewest tags; an empty one if none fits.

    `ranks` gives the place in `priority` of a tag's key. Other tags go first, from the text's end.
    """
    whole = draft(pool)
    if limit.allows(whole.texts[0].text):
        whole.texts = [each for each in whole.texts if limit.allows(each.text)]
        return whole
    units = _by_importance(whole.plan, pool, ranks)
    everything = frozenset[int]().union(*units)

    def keeping(count: int) -> Draft | None:
        dropped = everything.difference(*units[:count])
        shorter = draft(Pool(pool.record, pool.names, pool.consulted | dropped))
        return shorter if limit.allows(shorter.texts[0].text) else None

    fits, too_many = 0, len(units)
    while too_many - fits > _ONE_BY_ONE:
        middle = (fits + too_many) // 2
        fits, too_many = (middle, too_many) if keeping(middle) else (fits, middle)
    found = next(filter(None, map(keeping, range(too_many - 1, max(fits, 1) - 1, -1))), None)
    found = found or Draft(Plan(()), [], (), [Text("", [])])
    found.texts = [each for each in found.texts if limit.allows(each.text)]
    for text in found.texts:
        _report(text, whole.texts[0], limit, at)
    return found


def _by_importance(plan: Plan, pool: Pool, ranks: Mapping[str, int]) -> list[frozenset[int]]:
    """The indices of each tag's facts, the most important first.

    A list goes whole, since part of it would read as all of it. A tag that names an entity is as
    important as anything that is said of that entity.
    """
    tags = [tag for message in plan.messages for tag in message.tags]
    standing = {tag: (_rank(tag, ranks), place) for place, tag in enumerate(tags)}
    spoken_of: dict[Frame, tuple[int, int]] = {}
    for tag in reversed(tags):
        named = [spoken_of[fact.target] for fact in tag.facts if fact.target in spoken_of]
        standing[tag] = min([standing[tag], *named])
        spoken_of[tag.subject] = min(spoken_of.get(tag.subject, standing[tag]), standing[tag])
    subjects = _name_facts(pool.record.roots, pool)
    units = (
        {fact.index for fact in tag.facts}
        | _name_facts([fact.target for fact in tag.facts if fact.target], pool)
        for tag in sorted(tags, key=standing.__getitem__)
    )
    return list(dict.fromkeys(frozenset(unit - subjects) for unit in units))


def _rank(tag: Tag, ranks: Mapping[str, int]) -> int:
    """The best place that `priority` gives the tag, its attribute, or a frame above that."""
    steps = key(tag.facts[0].data_path).split(".")
    names = [key(tag.name), *(".".join(steps[: end + 1]) for end in range(len(steps)))]
    return min(ranks.get(name, len(ranks)) for name in names)


def _name_facts(entities: Sequence[Frame], pool: Pool) -> set[int]:
    return {fact.index for name in filter(None, map(pool.name, entities)) for fact in name.facts}


def _report(text: Text, whole: Text, limit: Limit, at: Position | None) -> None:
    """List as unsaid what the whole text lacked, and what it had that this one lacks."""
    said = {each.fact.index for each in text.facts}
    reason = f"there is no room for it within {limit}"
    dropped = [Unsaid(each.fact, reason, True) for each in whole.facts]
    text.unsaid = [each for each in whole.unsaid + dropped if each.fact.index not in said]
    text.unsaid.sort(key=lambda each: each.fact.index)
    if text.text:
        problem, hint = (
            f"facts were left out to keep within {limit}",
            "`priority` says which to keep",
        )
    else:
        problem, hint = (
            f"no text fits within {limit}",
            "raise the limit, or write a shorter wording",
        )
    text.notes.append(Note("too-long", problem, at, hint))
