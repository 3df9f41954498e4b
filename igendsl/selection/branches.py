"""A record cut into branches that no path crosses, each with its layout.

Whole records seldom have the same attributes in the same places, but their branches do: one award
is laid out like another. So what the engine finds in one branch serves many records.
"""

from __future__ import annotations

from collections.abc import Container, Sequence

from igendsl.knowledge.frames import Fact, Frame, Record

BareFact = tuple[int, str, int | None]
"""A fact with no value: the number of its subject, its key, and the number of its target."""
_Branch = tuple[list[Fact], list[BareFact]]
_ROOT, _DETACHED = 0, -1


def branches(record: Record, keys: Container[str] | None) -> tuple[tuple[int, ...], list[_Branch]]:
    """The numbers of the roots, and the facts that have these keys (with None, all) by branch.

    The root's plain values are one branch, and each of its links begins another. A record is one
    branch if it has several roots, or if two of the links that count lead to one frame.
    """
    facts = record.facts if keys is None else [each for each in record.facts if each.key in keys]
    if len(record.roots) == 1 and (found := _of_tree(record.roots[0], facts)):
        return (_ROOT,), found
    layout = [(f.subject.index, f.key, f.target.index if f.target else None) for f in facts]
    return tuple([root.index for root in record.roots]), [(facts, layout)]


def _of_tree(root: Frame, facts: Sequence[Fact]) -> list[_Branch] | None:
    """A frame's number is the place in its branch, from 1, of the link that leads to it."""
    found: list[_Branch] = [([], [])]
    seats = {root: (*found[0], _ROOT)}
    for fact in facts:
        subject, target = fact.subject, fact.target
        if subject not in seats:  # no link that counts leads here, but a path may start anywhere
            found.append(([], []))
            seats[subject] = (*found[-1], _DETACHED)
        held, layout, number = seats[subject]
        if target is None:
            layout.append((number, fact.key, None))
        elif target in seats:
            return None
        else:
            if subject is root:
                held, layout = [], []
                found.append((held, layout))
            seats[target] = held, layout, len(held) + 1
            layout.append((number, fact.key, len(held) + 1))
        held.append(fact)
    return found
