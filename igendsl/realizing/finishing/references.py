"""When a mention may be a pronoun or a short name, from the focus (Duboue 2005, 2.2.1).

There is no parser: a mention's role is read from the words on either side of it, and where they
leave doubt the entity is named.
"""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.naming import EntityName
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.values import fold
from igendsl.language.syntax import key
from igendsl.realizing.finishing import english

START, VALUE, END = "<start>", "<value>", "<end>"
"""What stands beside a mention when it is not a word of a literal."""

_OPENS_CLAUSE = english.SUBORDINATORS | {START, ".", "!", "?", ";"}
_MAY_OPEN_CLAUSE = english.COORDINATORS | english.ADVERBS | {VALUE, ",", ":", ")", "that"}
_ALSO_CONJUNCTIONS = frozenset({"after", "before", "since", "until", "as"})
_NEEDS_NOUN = english.RELATIVES | {"(", "-", "–", "/", "that"}
_LONGEST_ENDING = 6


class Role(Enum):
    SUBJECT = auto()
    NAMED_SUBJECT = auto()
    """A subject with an apposition or a relative clause, which a pronoun cannot carry."""
    OBJECT = auto()
    OWNING_SUBJECT = auto()
    OWNER = auto()
    UNCLEAR = auto()


_SUBJECTS = (Role.SUBJECT, Role.NAMED_SUBJECT, Role.OWNING_SUBJECT)
_FORM = {Role.SUBJECT: 0, Role.OBJECT: 1, Role.OWNING_SUBJECT: 2, Role.OWNER: 2}


@lru_cache(maxsize=8192)
def role_between(before: str, after: str, possessive: bool) -> Role:
    """The role of a mention between two words or marks."""
    opens = before in _OPENS_CLAUSE
    if possessive:
        if before in english.DETERMINERS - {"that"}:
            return Role.UNCLEAR
        return Role.OWNING_SUBJECT if opens else Role.OWNER
    if opens:
        is_bare = after[:1].isalpha() and after not in _NEEDS_NOUN | english.PREPOSITIONS
        return Role.SUBJECT if is_bare else Role.NAMED_SUBJECT
    has_verb = english.looks_finite(after)
    if has_verb and (before in _MAY_OPEN_CLAUSE or before in _ALSO_CONJUNCTIONS):
        return Role.SUBJECT
    governs = before in english.PREPOSITIONS or english.looks_finite(before)
    names = before in english.AUXILIARIES or before in (english.OF, "as", "called", "named")
    ends = after in (END, ".", ";", "!", "?") or after in english.PREPOSITIONS | english.ARTICLES
    return Role.OBJECT if governs and ends and not names else Role.UNCLEAR


class Focus:
    """Who the clauses of a paragraph are about, and who else has been mentioned."""

    __slots__ = (
        "_drifted",
        "_earlier",
        "_forms",
        "_kept",
        "_ontology",
        "_pool",
        "_since",
        "_subject",
    )

    def __init__(self, pool: Pool, ontology: Ontology) -> None:
        self._pool = pool
        self._ontology = ontology
        self._forms: dict[Frame, tuple[str, str, str] | None] = {}
        self.end_paragraph()

    def end_paragraph(self) -> None:
        self._subject: Frame | None = None
        self._earlier: Frame | None = None
        self._since: dict[Frame, list[Frame]] = {}
        self._drifted = self._kept = False

    def end_sentence(self) -> None:
        """A sentence with no entity as its subject keeps the focus if it mentions it."""
        self._earlier = self._subject or (self._earlier if self._kept else None)
        self._subject, self._kept = None, False

    def relative_clause(self) -> None:
        """A clause about something other than the subject has begun, so `it` could be either."""
        self._drifted = True

    def mention(self, entity: Frame, role: Role) -> None:
        if role in _SUBJECTS:
            earlier = self._earlier = self._subject or self._earlier
            self._since = {earlier: self._since[earlier]} if earlier else {}
            self._since[entity] = []
            self._subject, self._drifted = entity, False
        elif self._subject is None:  # the clause is about something else, which `it` could mean
            self._drifted = True
        self._kept = self._kept or entity is self._earlier
        for subject, others in self._since.items():
            if subject is not entity:
                others.append(entity)

    def pronoun(self, entity: Frame, role: Role) -> str | None:
        """The pronoun for a mention here, if no reader could take it for something else."""
        if role not in _FORM or not self._is_in_focus(entity, role):
            return None
        forms = self.forms(entity)
        if forms is None:
            return None
        if forms[0] == english.NEUTER[0]:
            clear = not self._drifted and (role in _SUBJECTS or entity is self._subject)
        else:
            clear = not any(self._is_rival(other, entity) for other in self._since[entity])
        return forms[_FORM[role]] if clear else None

    def forms(self, entity: Frame) -> tuple[str, str, str] | None:
        """The entity's subject, object and possessive pronouns, if a statement gives them."""
        if entity not in self._forms:
            rule = self._pool.names.pronouns(entity)
            self._forms[entity] = (rule.subject, rule.object, rule.possessive) if rule else None
        return self._forms[entity]

    def _is_in_focus(self, entity: Frame, role: Role) -> bool:
        if role is Role.OBJECT:
            # The object of its own clause would have to be reflexive.
            return entity is self._earlier and entity is not self._subject
        if role is Role.OWNER:
            return entity is self._subject or entity is self._earlier
        return entity is (self._subject or self._earlier)

    def _is_rival(self, other: Frame, entity: Frame) -> bool:
        theirs, ours = self.forms(other), self.forms(entity)
        if theirs is not None and ours is not None:
            return theirs[0] == ours[0]
        return not (other.types and entity.types) or _akin(
            entity.types, other.types, self._ontology
        )


@lru_cache(maxsize=1024)
def _akin(ours: tuple[str, ...], theirs: tuple[str, ...], ontology: Ontology) -> bool:
    """Whether two sets of types meet, or have a supertype in common."""
    kinds = {*ours, *(parent for _, parent in ontology.links)}
    return any(
        not (family.isdisjoint(map(key, ours)) or family.isdisjoint(map(key, theirs)))
        for family in map(ontology.under, kinds)
    )


def name_text(name: EntityName) -> str:
    """The words of a name, for comparing it with others."""
    return fold(" ".join(part.text if isinstance(part, Fact) else part for part in name.parts))


class Namesakes:
    """Tells whether a short name could stand for more than one entity of a record."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._shorts: dict[Frame, EntityName | None] = {}
        self._names: list[tuple[list[str], str | None]] = []

    def short_name(self, entity: Frame) -> EntityName | None:
        """The entity's short name, unless another has it too or has a full name that ends in it."""
        if entity not in self._shorts:
            short = self._pool.names.short(entity, self._pool.consulted)
            self._shorts[entity] = short if short and self._bearers(name_text(short)) < 2 else None
        return self._shorts[entity]

    def _bearers(self, text: str) -> int:
        pool = self._pool
        if not self._names:
            for frame in pool.record.frames:
                if full := pool.name(frame):
                    short = pool.names.short(frame, pool.consulted)
                    self._names.append((name_text(full).split(), short and name_text(short)))
        words = text.split(" ")
        may_end = len(words) <= _LONGEST_ENDING
        return sum(
            short == text or (may_end and full[-len(words) :] == words)
            for full, short in self._names
        )
