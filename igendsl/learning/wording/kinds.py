"""Kinds of entity in a graph, such as people and airports, each declared once by a `type` line.

An entity's kind shows in the attributes that it has anywhere in the corpus. At generation only the
record at hand is known, so a kind is declared by the attributes that hardly any other kind has.
"""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from igendsl.knowledge.frames import Frame, Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.syntax import Name, Path, Step
from igendsl.learning import tuning
from igendsl.text.identifiers import attribute_words

Sign = tuple[bool, str]
"""An attribute that an entity has, or with True one that it is the value of."""


def _signs(frame: Frame) -> Iterator[Sign]:
    for is_value, links in ((False, frame.facts), (True, frame.incoming)):
        yield from ((is_value, facts[0].attribute) for facts in links.values())


class Kinds:
    """`of` gives each labelled entity its kind. Only the kinds that a rule `uses` are declared."""

    def __init__(self, pools: Mapping[Record, Pool], reserved: Iterable[str]) -> None:
        profiles: dict[str, set[Sign]] = defaultdict(set)
        for pool in pools.values():
            for frame in pool.record.frames:
                if frame.label is not None:
                    profiles[frame.label].update(_signs(frame))
        holders = Counter(sign for profile in profiles.values() for sign in profile)
        self.of: dict[str, str] = {}
        self._signs: dict[str, list[Sign]] = {}
        self._used: set[str] = set()
        taken = set(reserved)
        for members in _clusters(profiles, holders):
            own = Counter(sign for label in members for sign in profiles[label])
            signs = [
                sign
                for sign, count in sorted(own.items(), key=lambda each: (-each[1], each[0]))
                if count >= max(tuning.LEAST_SUBJECTS, tuning.SURE * holders[sign])
            ]
            if signs:
                name = _name(members, signs, taken)
                taken.add(name)
                self._signs[name] = signs[: tuning.MOST_SIGNS]
                self.of.update(dict.fromkeys(members, name))

    def __bool__(self) -> bool:
        return bool(self._signs)

    def test(self, variable: str, kinds: Iterable[str]) -> syntax.Condition | None:
        """That the entity is of one of these kinds."""
        self._used.update(chosen := sorted(kinds))
        tests = tuple(syntax.IsA(Path.of(variable), Name(kind)) for kind in chosen)
        return syntax.Or(tests) if len(tests) > 1 else next(iter(tests), None)

    def telling(
        self, told: Sequence[tuple[Frame, bool]], variable: str
    ) -> tuple[syntax.Condition | None, syntax.Condition | None]:
        """The tests for the kinds of which the texts nearly always say yes, and mostly no."""
        votes: dict[str, Counter[bool]] = defaultdict(Counter)
        for frame, answer in told:
            if frame.label in self.of:
                votes[self.of[frame.label]][answer] += 1
        sides = [
            [
                k
                for k, own in votes.items()
                if own[side] >= max(tuning.LEAST_SUBJECTS, share * own.total())
            ]
            for side, share in ((True, tuning.SURE), (False, tuning.MOSTLY))
        ]
        return self.test(variable, sides[0]), self.test(variable, sides[1])

    def declarations(self) -> Iterator[syntax.TypeDeclaration]:
        for name in sorted(self._used):
            paths = (
                Path((Step(attribute, back),)) for back, attribute in sorted(self._signs[name])
            )
            tests = tuple(syntax.IsA(path, Name("present")) for path in paths)
            yield syntax.TypeDeclaration(name, (), syntax.Or(tests) if tests[1:] else tests[0])


def _clusters(profiles: Mapping[str, set[Sign]], holders: Counter[Sign]) -> list[list[str]]:
    """Entities with like attributes, where a rare attribute counts for more than a common one."""
    weights = {sign: math.log(1 + len(profiles) / count) for sign, count in holders.items()}
    groups: list[tuple[Counter[Sign], list[str]]] = []

    def likeness(profile: set[Sign], group: tuple[Counter[Sign], list[str]]) -> float:
        centre, members = group
        shared = sum(weights[sign] * min(1.0, 3 * centre[sign] / len(members)) for sign in profile)
        return shared / sum(weights[sign] for sign in profile)

    for label in sorted(profiles, key=lambda label: (-len(profiles[label]), label)):
        if profile := profiles[label]:
            best = max(groups, key=lambda group: likeness(profile, group), default=None)
            if best is None or likeness(profile, best) < tuning.ALIKE:
                groups.append(best := (Counter(), []))
            best[0].update(profile)
            best[1].append(label)
    return [members for _, members in groups if len(members) >= tuning.LEAST_SUBJECTS]


def _name(members: Sequence[str], signs: Sequence[Sign], taken: set[str]) -> str:
    """A kind is called by the word that ends its members' names, or else by what marks it."""
    ends = Counter(label.rpartition(" ")[2].lower() for label in members if " " in label)
    names = [w for w, n in ends.most_common(1) if n >= max(tuning.LEAST_SUBJECTS, len(members) / 2)]
    names += [attribute_words(attribute) for is_value, attribute in signs[:2] if is_value]
    names += [f"with {attribute_words(attribute)}" for _, attribute in signs]
    spelled = (re.sub(r"\W+", "_", name).strip("_").lower() for name in names)
    return next((name for name in spelled if name not in taken), f"kind_{len(taken)}")
