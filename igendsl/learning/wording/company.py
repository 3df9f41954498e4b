"""Two clauses about what a subject has, joined where writers put their facts in one sentence.

`Her partner is Bo and her child is Cy` reads as one thought. `Her genre is folk and her coach is
Di` does not.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from igendsl.language import syntax
from igendsl.language.syntax import Category, Name, Production, Statement, Words, key
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.cutting import WHOSE, S
from igendsl.learning.wording.marks import Mark, MarkedText
from igendsl.learning.wording.tagging import Tagger

_OWNER = syntax.Mention(Name("x"), True)


def joined_clauses(
    grammar: Sequence[Statement],
    texts: Sequence[MarkedText],
    attributes: Attributes,
    tagger: Tagger,
    neuter: syntax.Condition | None,
) -> Iterator[Production]:
    """In a graph any two such clauses may join, since a second sentence would need the name.

    That is for the `neuter` entities, whose pronoun can stand in the second clause.
    """
    owned: dict[str, Production] = {}
    for each in grammar if tagger.can_cut else ():
        if isinstance(each, Production) and each.head.name == WHOSE and each.condition is None:
            slots = [item for item in each.items if isinstance(item, syntax.Slot)]
            owned |= {
                key(s.name): each for s in slots if not slots[1:] and key(s.name) not in owned
            }
    if owned and any(frame.label for frame in texts[0].record.frames):
        any_clause = (Category(WHOSE, (_OWNER.variable,)),)
        yield Production(Category(S, ()), _joined(any_clause, any_clause, tagger), neuter, True)
        yield from _asides(any_clause[0], tagger)
        return
    said = [
        (each, {key(item.name) for item in each.items if isinstance(item, syntax.Slot)})
        for each in grammar
        if isinstance(each, Production)
    ]
    for (one, other), count in sorted(_habits(texts).items()):
        rivals = [each for each, tags in said if {one, other} <= tags]
        if one in owned and other in owned and all(e.head.name != WHOSE for e in rivals):
            first = next(e for e in owned[one].items if isinstance(e, syntax.Slot))
            items = _joined(owned[one].items, owned[other].items, tagger)
            is_short = syntax.IsA(first, Name("single"))
            # After one person's name, the `and` can be taken for nothing else.
            is_best = not rivals and attributes.are(one, "personal_name")
            yield Production(
                Category(S, ()), items, is_short, preferred=is_best, comment=hint(count)
            )


def _asides(clause: Category, tagger: Tagger) -> Iterator[Production]:
    """`Orn, whose ground is Orn Park, has 90 members`, where `it` could be the ground."""
    subject, rest = syntax.Mention(_OWNER.variable), Category("PREDICATE", clause.arguments)
    for whose in tagger.words("possessives") & tagger.words("relatives"):
        items = subject, Words(f", {whose}"), clause, Words(","), rest, Words(".")
        yield Production(Category(S, ()), items, None, True)


def _joined(
    one: Iterable[syntax.Item], other: Iterable[syntax.Item], tagger: Tagger
) -> tuple[syntax.Item, ...]:
    return _OWNER, *one, Words(tagger.pack.conjunctions["and"]), _OWNER, *other, Words(".")


def _habits(texts: Iterable[MarkedText]) -> dict[tuple[str, str], int]:
    """The pairs of tags that many of the texts with both have side by side in one sentence."""
    both: Counter[frozenset[str]] = Counter()
    beside: Counter[tuple[str, str]] = Counter()
    for text in texts:
        said = [
            list(dict.fromkeys(key(t.name) for m in each if isinstance(m, Mark) for t in m.tags))
            for each in text.sentences
        ]
        both.update(map(frozenset, combinations({tag for each in said for tag in each}, 2)))
        beside.update({pair for each in said for pair in pairwise(each)})
    return {
        pair: count
        for pair, count in beside.items()
        if count >= max(tuning.LEAST_SUBJECTS, tuning.PHRASED * both[frozenset(pair)])
        if count > beside[pair[1], pair[0]]
    }
