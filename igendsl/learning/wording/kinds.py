"""Kinds of entity in a graph, such as people and airports, each declared once by a `type` line.

An entity's kind shows in the attributes that it has anywhere in the corpus. At generation only the
record at hand is known, so a kind is declared by the attributes that hardly any other kind has.
"""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from igendsl.knowledge.frames import Frame, Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.language.syntax import Name, Path, Step, key
from igendsl.learning import tuning
from igendsl.text.identifiers import attribute_words

_HAS, _IS_VALUE, _SHAPE, _NAMED = range(4)
_KINDS_OF_NAME = "place_name", "site_name", "thing_name"
_THING, _SOMEONE, GONE = _SEEMING = "seems_thing", "seems_person", "seems_gone"
"""Types that a prelude may have, which go by attributes that the pairs need not have shown."""

Sign = tuple[int, str]
"""An attribute that an entity has, one that it is the value of, a pattern for its name, or
the pack's kind of that name."""

_NO_PERSON: Sign = _NAMED, "thing_name"
"""It tells things from people, and never one kind of thing from another."""


def _signs(frame: Frame, spelling: dict[str, str]) -> Iterator[Sign]:
    for way, links in ((_HAS, frame.facts), (_IS_VALUE, frame.incoming)):
        yield from ((way, spelling.setdefault(k, facts[0].attribute)) for k, facts in links.items())


def _declared_signs(declaration: syntax.TypeDeclaration) -> Iterator[Sign]:
    for node in syntax.walk(declaration):
        if isinstance(node, syntax.Like):
            yield from ((_SHAPE, each) for each in node.patterns)
        elif isinstance(node, syntax.IsA) and node.type.text in (*_KINDS_OF_NAME, *_SEEMING):
            yield _NAMED, node.type.text
        elif isinstance(node, Step) and node.name != "value":
            yield (_IS_VALUE if node.backward else _HAS), node.name


class Kinds:
    """`of` gives each labelled entity its kind. `nouns` are what the texts call the entities."""

    def __init__(
        self,
        pools: Mapping[Record, Pool],
        nouns: Mapping[str, set[str]],
        reserved: Iterable[str],
        standing: Iterable[syntax.Statement],
        named: Mapping[str, Callable[[str], bool]],
    ) -> None:
        self._standing = {
            each.name: sorted(_declared_signs(each))
            for each in standing
            if isinstance(each, syntax.TypeDeclaration)
        }
        self._profiles: dict[str, set[Sign]] = defaultdict(set)
        spelling: dict[str, str] = {}
        for pool in pools.values():
            for frame in pool.record.frames:
                if frame.label is not None:
                    self._profiles[frame.label].update(_signs(frame, spelling))
        for label, profile in self._profiles.items():
            profile.update((_NAMED, k) for k in _KINDS_OF_NAME if k in named and named[k](label))
        holders = Counter(sign for profile in self._profiles.values() for sign in profile)
        self.of: dict[str, str] = {}
        self._declared: dict[str, list[Sign]] = {}
        self._taken = set(reserved)
        for members in _clusters(self._profiles, holders):
            name = _name(members, self._profiles, nouns, {*self._taken, *self.of.values()})
            self.of.update(dict.fromkeys(members, name))
        for label, profile in self._profiles.items():
            profile.add((_SHAPE, "*, *" if ", " in label else "* " + label.rpartition(" ")[2]))

    def __bool__(self) -> bool:
        return bool(self.of)

    def test(self, variable: str, kinds: Collection[str], tag: str) -> syntax.Condition | None:
        """That an entity with this tag is of one of these kinds; None if nothing would show it."""
        having = [
            label
            for label in self.of
            if any(way == _HAS and key(name) == tag for way, name in self._profiles[label])
        ]
        sizes = Counter(self.of[label] for label in having if self.of[label] in kinds)
        name = "_or_".join(sorted(sorted(sizes, key=lambda kind: (-sizes[kind], kind))[:2]))
        inside = {label: self.of[label] in kinds for label in having}
        # The name must be true beyond this tag too: a `country` is no sign of a dish.
        held = Counter((s, kind in kinds) for e, kind in self.of.items() for s in self._profiles[e])
        general = {sign for sign, _ in held if 2 * held[sign, True] < held[sign, False]}
        return self._is(variable, name, inside, {*general, _NO_PERSON})

    def seems(self, variable: str, name: str) -> syntax.Condition | None:
        """The test for one of the prelude's types, if it has that and the records are a graph."""
        return syntax.IsA(Path.of(variable), Name(name)) if self and name in self._taken else None

    def things_and_people(
        self, told: Sequence[tuple[Frame, bool]], variable: str, shared: Collection[str]
    ) -> tuple[syntax.Condition | None, syntax.Condition | None]:
        """The tests for each, given whether the texts treat some entities as things.

        The `shared` attributes are signs of neither.
        """
        votes: dict[str, Counter[bool]] = defaultdict(Counter)
        for frame, answer in told:
            if frame.label in self.of:
                votes[self.of[frame.label]][answer] += 1
        sides = {
            kind: side
            for kind, own in votes.items()
            for side, share in ((True, tuning.NEARLY_ALL), (False, tuning.MOSTLY))
            if own[side] >= max(tuning.LEAST_SUBJECTS, share * own.total())
        }
        yes = {label: sides[kind] for label, kind in self.of.items() if kind in sides}
        no = {label: not side for label, side in yes.items()}
        barred = {s for own in self._profiles.values() for s in own if key(s[1]) in shared}
        return (
            self._is(variable, "thing", yes, barred, _THING) or self.seems(variable, _THING),
            self._is(variable, "someone", no, barred, _SOMEONE) or self.seems(variable, _SOMEONE),
        )

    def _is(
        self,
        variable: str,
        name: str,
        inside: Mapping[str, bool],
        barred: Collection[Sign] = (),
        wider: str = "",
    ) -> syntax.Condition | None:
        """Declare a type by the signs that hardly any entity has unless it is `inside`.

        It takes in any `wider` type of the prelude's.
        """
        counts = Counter((s, side) for label, side in inside.items() for s in self._profiles[label])
        signs = sorted(
            sign
            for (sign, side), count in counts.items()
            if sign not in barred
            if side and count >= tuning.SURE * (count + counts[sign, False])
            if count >= tuning.LEAST_SUBJECTS * (2 if sign[0] >= _SHAPE else 1)
        )
        if not signs:
            return None
        signs = sorted([*signs, *[(_NAMED, wider)] * (wider in self._taken)])
        # A type that is declared serves again, while it has most of the signs and seldom misleads.
        shares = {
            former: len({*signs} & {*old}) / len({*signs, *old})
            for former, old in sorted((self._declared | self._standing).items())
            for sides in [[e for label, e in inside.items() if self._profiles[label] & {*old}]]
            if sum(sides) >= tuning.NEARLY_ALL * len(sides)
            if all(counts[s, True] >= counts[s, False] for s in old)
        }
        former = max(shares, key=shares.__getitem__, default="")
        if shares.get(former, 0) > tuning.MOSTLY and former not in self._taken:
            name, self._declared[former] = former, (self._declared | self._standing)[former]
        else:
            namesake = (self._standing | self._declared).get(name, ())
            own = (_spelled(f"with {s[1]}") for s in signs if s[0] == _HAS and s not in namesake)
            names = (name, *(f"{name}_{each}" for each in (*own, *range(2, 999))))
            free = (n for n in names if n not in self._taken and n not in self._standing)
            name = next(each for each in free if self._declared.setdefault(each, signs) == signs)
        return syntax.IsA(Path.of(variable), Name(name))

    def declarations(self, used: Collection[str]) -> Iterator[syntax.TypeDeclaration]:
        for name, signs in sorted(self._declared.items()):
            tests: list[syntax.Condition] = [
                syntax.IsA(Path((Step(text, way == _IS_VALUE),)), Name("present"))
                for way, text in signs
                if way < _SHAPE
            ]
            tests += [
                syntax.IsA(Path.of("value"), Name(text)) for way, text in signs if way == _NAMED
            ]
            if shapes := tuple(text for way, text in signs if way == _SHAPE):
                tests.append(syntax.Like(Path.of("value"), shapes))
            if name in used:
                yield syntax.TypeDeclaration(
                    name, (), syntax.Or(tuple(tests)) if tests[1:] else tests[0]
                )


def _clusters(profiles: Mapping[str, set[Sign]], holders: Counter[Sign]) -> list[list[str]]:
    """Entities with like attributes, where a rare attribute counts for more than a common one.

    The fullest profiles start the groups. Then each entity moves to the group most like it.
    """
    weights = {sign: math.log(1 + len(profiles) / count) for sign, count in holders.items()}
    labels = sorted(
        filter(profiles.get, profiles), key=lambda label: (-len(profiles[label]), label)
    )
    groups: list[tuple[Counter[Sign], list[str]]] = []

    def likeness(label: str, group: tuple[Counter[Sign], list[str]], reach: int) -> float:
        centre, size = group[0], len(group[1])
        shared = sum(weights[s] * min(1.0, reach * centre[s] / size) for s in profiles[label])
        return shared / sum(weights[sign] for sign in profiles[label])

    for label in labels:
        best = max(groups, key=lambda group: likeness(label, group, 3), default=None)
        if best is None or likeness(label, best, 3) < tuning.ALIKE:
            groups.append(best := (Counter(), []))
        best[0].update(profiles[label])
        best[1].append(label)
    groups = [each for each in groups if len(each[1]) >= tuning.LEAST_SUBJECTS]
    moved: dict[int, list[str]] = defaultdict(list)
    for label in labels if groups else ():
        at = max(range(len(groups)), key=lambda n: likeness(label, groups[n], 1))
        moved[at] += [label] * (likeness(label, groups[at], 3) >= tuning.ALIKE)
    return [
        members for _, members in sorted(moved.items()) if len(members) >= tuning.LEAST_SUBJECTS
    ]


def _name(
    members: Sequence[str],
    profiles: Mapping[str, set[Sign]],
    nouns: Mapping[str, set[str]],
    taken: set[str],
) -> str:
    """A kind is called what the texts call its members, or else by an attribute that marks it."""
    called = Counter(noun for label in members for noun in nouns.get(label, ()))
    own = Counter(sign for label in members for sign in profiles[label] if sign[0] < _SHAPE)
    # In `the leader of X`, the noun is for what X has.
    had = {word for way, name in own if way == _HAS for word in attribute_words(name).split()}
    least = max(tuning.LEAST_RECURRENCE, tuning.SELDOM * len(members))
    names = [
        noun
        for noun in sorted(called, key=lambda n: (-called[n], n))
        if called[noun] >= least and noun.removesuffix("s") not in had
    ]
    for way, attribute in sorted(own, key=lambda sign: (-own[sign], sign)):
        names.append("with " * (way == _HAS) + attribute)
    return next((each for each in map(_spelled, names) if each not in taken), f"kind_{len(taken)}")


def _spelled(words: str) -> str:
    return re.sub(r"\W+", "_", attribute_words(words)).strip("_").lower()
