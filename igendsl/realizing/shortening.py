"""Keeping a text within a length by leaving out its least important facts.

No text is ever cut. The facts become consulted ones, so that every condition still holds as it
did, and the text is planned and worded afresh.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.notes import Note
from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import IgenError, Position
from igendsl.language.graphs import closure
from igendsl.language.syntax import Slot, key, leaves
from igendsl.planning.messages import Tag
from igendsl.planning.planner import Plan
from igendsl.realizing.composing import Composition
from igendsl.realizing.derivation import Derivation, slot_key
from igendsl.realizing.text import Limit, Text, Unsaid

_ONE_BY_ONE = 24
"""Tags go one at a time once no more than this many are in question; before that, by halves."""


def shortened(
    compose: Callable[[Pool], Composition],
    pool: Pool,
    limit: Limit,
    ranks: Mapping[str, int],
    at: Position | None = None,
) -> Composition:
    """The composition that fits and gives up fewest tags; an empty one if none fits.

    `ranks` gives the place in `priority` of a tag's key. Other tags go first, from the text's end.
    A composition that falls back on built-in wording where the whole one did not is passed over.
    """
    whole = compose(pool)
    if limit.allows(whole.texts[0].text):
        whole.texts = [each for each in whole.texts if limit.allows(each.text)]
        return whole
    units = _by_importance(whole, pool, ranks)
    fallbacks = _fallbacks(whole.texts[0])
    everything = frozenset[int]().union(*units)

    def keeping(count: int) -> Composition | None:
        dropped = everything.difference(*units[:count])
        try:
            shorter = compose(Pool(pool.record, pool.names, pool.consulted | dropped))
        except IgenError:  # what is left needs a fallback, which the domain forbids
            return None
        is_worse = not fallbacks.issuperset(_fallbacks(shorter.texts[0]))
        return shorter if limit.allows(shorter.texts[0].text) and not is_worse else None

    fits, too_many = 0, len(units)
    while too_many - fits > _ONE_BY_ONE:
        middle = (fits + too_many) // 2
        fits, too_many = (middle, too_many) if keeping(middle) else (fits, middle)
    found = next(filter(None, map(keeping, range(too_many - 1, max(fits, 1) - 1, -1))), None)
    found = found or Composition(Plan(()), [], [], (), [], [Text("", [])])
    found.texts = [each for each in found.texts if limit.allows(each.text)]
    for text in found.texts:
        _report(text, whole.texts[0], limit, at)
    return found


def _by_importance(
    composition: Composition, pool: Pool, ranks: Mapping[str, int]
) -> list[frozenset[int]]:
    """The indices of each tag's facts, the most important first.

    A list goes whole, since part of it would read as all of it. A tag that names an entity is as
    important as anything that is said of that entity. One that qualifies another goes no sooner.
    """
    tags = [tag for message in composition.plan.messages for tag in message.tags]
    standing = {tag: (_rank(tag, ranks), place) for place, tag in enumerate(tags)}
    spoken_of: dict[Frame, tuple[int, int]] = {}
    for tag in reversed(tags):
        named = [spoken_of[fact.target] for fact in tag.facts if fact.target in spoken_of]
        standing[tag] = min([standing[tag], *named])
        spoken_of[tag.subject] = min(spoken_of.get(tag.subject, standing[tag]), standing[tag])
    subjects = _name_facts(pool.record.roots, pool)
    qualifiers: dict[int, set[int]] = {}
    for sentence in composition.sentences:
        for tested, printed in _qualifications(sentence.derivation, ()):
            for fact in sentence.tags[printed].facts:
                qualifiers.setdefault(fact.index, set()).update(
                    f.index for f in sentence.tags[tested].facts
                )
    units = (
        {index for fact in tag.facts for index in (fact.index, *qualifiers.get(fact.index, ()))}
        | _name_facts([fact.target for fact in tag.facts if fact.target], pool)
        for tag in sorted(tags, key=standing.__getitem__)
    )
    return list(dict.fromkeys(frozenset(unit - subjects) for unit in units))


def _qualifications(phrase: Derivation, around: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each tag that a production only tests, with each that it may change the sense of.

    Those are the tags printed in its phrase, or with none there, in the production `around` it.
    Without its `$present(x) = "no"`, "contains no nuts" might become "contains nuts".
    """
    own = _printed(phrase)
    if tested := [place for place in phrase.tags.values() if place not in own]:
        within = [place for each in closure([phrase], _parts) for place in _printed(each)]
        yield from product(tested, within or around)
    for part in _parts(phrase):
        yield from _qualifications(part, own)


def _parts(phrase: Derivation) -> list[Derivation]:
    return [part for parts in phrase.children for part in parts]


def _printed(phrase: Derivation) -> list[int]:
    return [phrase.tags[slot_key(each)] for each in leaves(phrase.items) if isinstance(each, Slot)]


def _fallbacks(text: Text) -> set[Note]:
    return {note for note in text.notes if note.code == "fallback"}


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
