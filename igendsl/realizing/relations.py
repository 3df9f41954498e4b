"""Guards on more than one tag or entity, and on tags that the input lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from igendsl.knowledge.conditions import Bindings
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.paths import FrameOrFact
from igendsl.knowledge.pool import Pool
from igendsl.language.syntax import ANY, key
from igendsl.planning.messages import Group, Tag
from igendsl.realizing.guards import ATTRIBUTE, TAG, Check, TagScope
from igendsl.realizing.patterns import tag_variables
from igendsl.realizing.shapes import NOBODY, TagShape, tag_symbol
from igendsl.text.identifiers import attribute_words


def bound_tag(tag: Tag, name: str, variable: str) -> dict[str, Sequence[FrameOrFact]]:
    """The bindings for a guard on a tag. `$*` also gives the attribute's name in words."""
    if name != ANY:
        return {variable: tag.facts}
    words = " ".join(map(attribute_words, tag.attribute))
    return {
        variable: tag.facts,
        ATTRIBUTE: (Fact(NOBODY, tag.subject, ATTRIBUTE, ATTRIBUTE, words),),
    }


def related(
    check: Check, tags: Sequence[Tag], shapes: Sequence[TagShape], frames: Sequence[Frame]
) -> Iterator[tuple[int, ...]]:
    """The tags and entities that meet a guard on several of them."""
    guard = check.guard
    for places, entities in _choices(check, shapes):
        bound: dict[str, Sequence[FrameOrFact]] = {}
        for at, (place, (name, _)) in enumerate(zip(places, guard.tags, strict=True)):
            bound |= bound_tag(tags[place], name, f"${at}")
        options = [(entities[v],) if v in entities else range(len(frames)) for v in guard.variables]
        for values in product(*options):
            if min(values, default=0) >= 0:
                bound |= {v: (frames[n],) for v, n in zip(guard.variables, values, strict=True)}
                if check.holds(bound) and _words_all(check, bound):
                    yield *places, *values


def beyond(
    check: Check,
    tags: Sequence[Tag],
    shapes: Sequence[TagShape],
    frames: Sequence[Frame],
    group: Group,
    pool: Pool,
) -> Iterator[tuple[int, ...]]:
    """The subjects, with their holders, that meet a guard on a tag that need not be in the input.

    The input is only a part of what is known, so the rest of its group and the pool are searched.
    """
    (tag,) = check.guard.tags
    name, width = tag[0], len(tag_variables((tag[0], tag[1][:1])))
    found: dict[Frame | None, list[Fact]] = {}
    known = [(t.subject, f) for m in group for t in m.tags if key(t.name) == name for f in t.facts]
    for subject, fact in dict.fromkeys(known + _by_data_path(pool).get(name, [])):
        for where in {None, subject, fact.subject}:
            found.setdefault(where, []).append(fact)
    asked: dict[tuple[int, ...], Frame | None] = {(): None}
    if width:
        asked = {(number, 0)[:width]: frame for number, frame in enumerate(frames)}
    if width > 1:
        held = zip(tags, shapes, strict=True)
        asked |= {(s.subject, s.holder): t.facts[0].subject for t, s in held if s.holder}
    here = {fact for each in tags for fact in each.facts}
    for values, frame in asked.items():
        facts = found.get(frame, ())
        holds = bool(facts) and check.holds({TAG: facts})
        if (
            holds and here.isdisjoint(facts)
            if check.guard.scope is TagScope.ELSEWHERE
            else not holds
        ):
            yield values


def _by_data_path(pool: Pool) -> dict[str, list[tuple[Frame, Fact]]]:
    """The pool's facts with their subjects, under the keys of their attribute tags."""
    found: dict[str, list[tuple[Frame, Fact]]] | None = pool.memo.get(_by_data_path)
    if found is None:
        found = pool.memo[_by_data_path] = {}
        for fact in pool.record.facts:
            found.setdefault(key(fact.data_path), []).append((pool.owner(fact)[0], fact))
    return found


def _choices(
    check: Check, shapes: Sequence[TagShape]
) -> list[tuple[tuple[int, ...], dict[str, int]]]:
    """The ways to pick the guard's tags so that they agree on their variables."""
    found: list[tuple[tuple[int, ...], dict[str, int]]] = [((), {})]
    for tag in check.guard.tags:
        fields, symbol = tag_variables(tag), tag_symbol(tag[0])
        shared = [(field, name) for field, name in fields.items() if found and name in found[0][1]]
        fitting: dict[tuple[int, ...], list[int]] = {}
        for place, shape in enumerate(shapes):
            if symbol in shape.symbols:
                fitting.setdefault(tuple([getattr(shape, f) for f, _ in shared]), []).append(place)
        found = [
            ((*places, place), known | {v: getattr(shapes[place], f) for f, v in fields.items()})
            for places, known in found
            for place in fitting.get(tuple([known[name] for _, name in shared]), ())
        ]
    return found


def _words_all(check: Check, bound: Bindings) -> bool:
    """Whether the guard holds of each value of the lists that it consumes, or of none alone."""
    for at, is_paraphrased in enumerate(check.guard.paraphrased):
        values = bound[f"${at}"] if is_paraphrased else ()
        if (
            len(values) > 1
            and len({not check.holds({**bound, f"${at}": (v,)}) for v in values}) > 1
        ):
            return False
    return True
