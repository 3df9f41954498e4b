"""What finishing knows of one record's entities: their features, pronouns and later names."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.naming import EntityName
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.values import fold
from igendsl.language.settings import Settings
from igendsl.language.wordforms import features_named
from igendsl.packs import Pack
from igendsl.packs.features import GENDER, NONE, NUMBER, PLURAL, SINGULAR, Features
from igendsl.realizing.finishing.filters import formatted

_LONGEST_ENDING = 6
_NEUTER = frozenset({"neuter"})


class PronounSet(NamedTuple):
    """`features` pick the pack's pronoun for another case. An object or possessive may be unknown.

    With `takes_plural`, verbs are plural after the subject, whatever the entity's number.
    """

    subject: str
    object: str | None
    possessive: str | None
    features: Features = NONE
    takes_plural: bool = False

    @property
    def is_for_things(self) -> bool:
        return self.features >= _NEUTER


class LaterNames(NamedTuple):
    """A short name that is the entity's alone, and such descriptions as `the game`."""

    short: EntityName | None
    descriptions: list[EntityName]


class Entities:
    """Everything is worked out when it is first needed."""

    __slots__ = ("_bearers", "_features", "_later", "_pack", "_pronouns", "_settings", "pool")

    def __init__(self, pool: Pool, pack: Pack, settings: Settings) -> None:
        self.pool, self._pack, self._settings = pool, pack, settings
        self._features: dict[Frame, Features] = {}
        self._pronouns: dict[Frame, PronounSet | None] = {}
        self._later: dict[Frame, LaterNames] = {}
        self._bearers: list[tuple[str, set[str]]] = []

    def features(self, entity: Frame) -> Features:
        """Those of its `features` statements, then of its pronouns, then of its name."""
        found = self._features.get(entity)
        if found is None:
            pack, names = self._pack, self.pool.names
            name = self.pool.name(entity) if pack.hooks.reads_names else None
            named = pack.hooks.name_features(self.spelled(name)) if name else NONE
            rule = names.pronouns(entity)
            words = rule and (rule.subject, rule.object, rule.possessive)
            found, self._pronouns[entity] = _described(names.features(entity), words, named, pack)
            self._features[entity] = found
        return found

    def pronouns(self, entity: Frame) -> PronounSet | None:
        """Those of a `pronouns` statement, or the pack's for a known gender or a plural."""
        if entity not in self._pronouns:
            self.features(entity)
        return self._pronouns[entity]

    def later_names(self, entity: Frame) -> LaterNames:
        """Those that no other entity of the record has too, or has a full name that ends in."""
        if entity not in self._later:
            short, descriptions, is_met = None, [], False
            for name in self.pool.names.shorts(entity, self.pool.consulted):
                describes = name.parts[0] != entity.label and self._describes(name)
                if (describes or not is_met) and self._count_bearers(fold(self.spelled(name))) < 2:
                    if describes:
                        descriptions.append(name)
                    else:
                        short = name
                is_met = is_met or not describes
            self._later[entity] = LaterNames(short, descriptions)
        return self._later[entity]

    def spelled(self, name: EntityName) -> str:
        """The words of a name, through its own filters but no `format` statement."""
        words = []
        for part in name.parts:
            words.append(part.text if isinstance(part, Fact) else part)
        text = " ".join(words)
        return formatted(text, name.filters, self._settings, self._pack) if name.filters else text

    def _describes(self, name: EntityName) -> bool:
        """Whether a short name is all the rule's own words, or opens with a determiner."""
        first = name.parts[0]
        if not isinstance(first, str):
            return False
        return not name.facts or first.partition(" ")[0] in self._pack.word_class("determiners")

    def _count_bearers(self, text: str) -> int:
        pool = self.pool
        if len(pool.record.frames) < 2:
            return 1
        if not self._bearers:
            named = {identity(f): (f, name) for f in pool.record.frames if (name := pool.name(f))}
            for frame, full in named.values():
                shorts = map(self.spelled, pool.names.shorts(frame, pool.consulted))
                self._bearers.append((f" {fold(self.spelled(full))}", set(map(fold, shorts))))
        ending, count = f" {text}", 0
        may_end = bool(text) and text.count(" ") < _LONGEST_ENDING
        for whole, later in self._bearers:
            count += text in later or (may_end and whole.endswith(ending))
        return count


@lru_cache(maxsize=1024)
def _described(
    stated: tuple[tuple[str, ...], ...],
    pronouns: tuple[str, str, str] | None,
    named: Features,
    pack: Pack,
) -> tuple[Features, PronounSet | None]:
    """An entity's features and pronouns, from its statements and the features of its name."""
    layers = [features_named(names, pack, None) for names in stated]
    own = pronouns and _stated(*pronouns, pack)
    found = pack.dimensions.over(*layers, own.features if own else NONE, named, SINGULAR)
    return found, own or pronouns_for(found, pack)


def identity(entity: Frame) -> Frame:
    """The frame that stands for an entity, of which a computed link may lead to a copy."""
    return entity.origin or entity


@lru_cache(maxsize=256)
def pronouns_for(features: Features, pack: Pack) -> PronounSet | None:
    """The pack's pronouns for these features. No gender is assumed."""
    own = pack.dimensions.only(features, GENDER, NUMBER, "person")
    subject = pronoun_in(NONE, own, pack)
    if subject is None:
        return None
    table, case = pack.pronouns.possessive, pack.pronouns.object_case
    cell = pack.best_cell(table, _filled(own, pack))
    stated = _stated(subject, "", "", pack)
    object_form = pronoun_in(case, own, pack) if case else None
    return PronounSet(
        subject, object_form, None if cell is None else table[cell], own, stated.takes_plural
    )


def pronoun_in(case: Features, features: Features, pack: Pack) -> str | None:
    """The pack's personal pronoun in a case, if it has one for these features."""
    table = pack.pronouns.personal
    cell = pack.best_cell(table, _filled(pack.dimensions.over(case, features), pack))
    return None if cell is None else table[cell]


def _filled(features: Features, pack: Pack) -> Features:
    defaults = pack.dimensions.defaults
    return pack.dimensions.over(features, defaults - pack.dimensions.only(defaults, GENDER))


@lru_cache(maxsize=256)
def _stated(subject: str, object_form: str, possessive: str, pack: Pack) -> PronounSet:
    """A statement's pronouns, with the features that the pack gives its subject."""
    cells = [cell for cell, word in pack.pronouns.personal.items() if word == subject.lower()]
    gendered = next((cell for cell in cells if pack.dimensions.only(cell, GENDER)), NONE)
    features = pack.dimensions.only(gendered, GENDER, NUMBER) if subject else NONE
    takes_plural = bool(subject) and cells[:1] == [PLURAL]
    return PronounSet(subject, object_form, possessive, features, takes_plural)


def entities_of(pool: Pool, pack: Pack, settings: Settings) -> Entities:
    """What is known of a pool's entities, which the search and every text made from it share."""
    known: Entities = pool.memo.get(Entities) or Entities(pool, pack, settings)
    pool.memo[Entities] = known
    return known
