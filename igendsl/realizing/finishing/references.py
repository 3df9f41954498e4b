"""When a mention may be a pronoun, from the focus (Duboue 2005, 2.2.1)."""

from __future__ import annotations

from functools import lru_cache

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.ontology import Ontology
from igendsl.language.syntax import key
from igendsl.packs import Pack
from igendsl.packs.features import GENDER, Features
from igendsl.packs.phrases import AND, Place
from igendsl.realizing.finishing.entities import Entities, PronounSet, identity
from igendsl.realizing.finishing.steps import SUBJECTS, Nominal, Role

PlainValue = tuple[str, Place, bool]
"""A value that is no entity, though it may be somebody's name; and whether it is one of a list."""

_PRONOMINAL = (Role.SUBJECT, Role.OBJECT, Role.OWNING_SUBJECT, Role.OWNER)
_GENDERS_OF_PEOPLE = frozenset({"masculine", "feminine", "common"})


class Salience:
    """Who the clauses of a paragraph are about. `mentioned` has all that it has named so far.

    `latest` is this sentence's last value so far, with its place.
    """

    __slots__ = (
        "_drifted",
        "_earlier",
        "_ending",
        "_entities",
        "_has_relative",
        "_has_rival_topic",
        "_is_inside",
        "_kept",
        "_oblique",
        "_ontology",
        "_pack",
        "_role",
        "_since",
        "_start",
        "_subject",
        "latest",
        "mentioned",
    )

    def __init__(self, entities: Entities, pack: Pack, ontology: Ontology) -> None:
        self._entities, self._pack, self._ontology = entities, pack, ontology
        self.end_paragraph()

    def end_paragraph(self) -> None:
        self._subject: Frame | None = None
        self._earlier: Frame | None = None
        self.mentioned: list[Frame | PlainValue] = []
        self._since: dict[Frame, int] = {}
        self._drifted = self._kept = self._has_relative = self._is_inside = False
        self._has_rival_topic = False
        self._oblique: Frame | None = None
        self._role: Role | None = None
        self._start = 0
        self.latest: tuple[str, Place] | None = None
        self._ending: tuple[str, Place] | None = None

    def end_sentence(self) -> None:
        """A sentence with no entity as its subject keeps the focus if it mentions it."""
        self._has_rival_topic = self._ends_in_labelled_thing()
        self._earlier = self._subject or (self._earlier if self._kept else None)
        if self._subject is None and self._oblique and self._is_only_topic(self._oblique):
            self._earlier, self._drifted = self._oblique, False
            self._since.setdefault(self._oblique, self._start)
        self._subject, self._oblique, self._start = None, None, len(self.mentioned)
        self._kept = self._has_relative = False
        self._ending, self.latest = self.latest, None

    def is_drawn_away(self, subject: Nominal) -> bool:
        """Whether a thing's pronoun would be read as the value that ended the clause before."""
        if not subject.place.opens_sentence:
            return subject.role is Role.SUBJECT and self._ends_in_labelled_thing()
        if self._ending is None:
            return False
        if self._has_rival_topic:
            return True
        is_owner = subject.role is Role.OWNING_SUBJECT
        return self._pack.hooks.draws_pronoun(*self._ending, _words_after(subject), is_owner)

    def _ends_in_labelled_thing(self) -> bool:
        """Whether a clause about a graph is like `its language is Welsh`, which has facts too."""
        is_labelled = self._subject is not None and self._subject.label is not None
        if not is_labelled or self._role is not Role.OWNING_SUBJECT or self.latest is None:
            return False
        text, place = self.latest
        if any(map(str.isdigit, text)):
            return False
        is_personal = self._pack.hooks.kinds().get("personal_name", bool)
        return not (is_personal(text) and self._pack.hooks.person(text, place) is not None)

    def _is_only_topic(self, entity: Frame) -> bool:
        """Whether the record names no other entity, and the sentence sets no name beside it."""
        pool, known = self._entities.pool, self._pack.word_class
        others = (each for each in pool.record.frames if identity(each) is not entity)
        if self._has_relative or any(map(pool.name, others)):
            return False
        # In `work on X began in May` the subject acts, which `the price of X is 5` does not.
        if self._is_inside and self.latest and not self._is_complement((*self.latest, False)):
            return False
        values = (each for each in self.mentioned[self._start :] if isinstance(each, tuple))
        asides = known("prepositions") | known("before_things")
        return all(
            not text[:1].isupper() or place.before.rpartition(" ")[2].lower() in asides
            for text, place, _ in values
        )

    def drift(self) -> None:
        """A clause about something other than the subject has begun, so `it` could be either."""
        self._drifted = self._has_relative = True

    def mention(self, entity: Frame, role: Role) -> None:
        self.mentioned.append(entity)
        entity = identity(entity)
        if role in SUBJECTS:
            self._earlier = self._subject or self._earlier
            self._since[entity] = len(self.mentioned)
            self._subject, self._role, self._drifted = entity, role, False
        elif self._subject is None:  # the clause is about something else, which `it` could mean
            self._drifted, self._oblique = True, entity
            self._is_inside = role is Role.COMPLEMENT
        elif role is Role.COMPLEMENT and _holds(entity, self._subject):
            self._drifted = True  # `Orn is a tenant of Ash Hall` is as much about the hall
        self._kept = self._kept or entity is self._earlier

    def pronouns(self, entity: Frame, role: Role) -> PronounSet | None:
        """The entity's pronouns, if no reader could take one here for something else."""
        same = identity(entity)
        if role not in _PRONOMINAL or not self._is_in_focus(same, role):
            return None
        own = self._entities.pronouns(entity)
        if own is None:
            return None
        if own.is_for_things:
            is_clear = not self._drifted and (role in SUBJECTS or same is self._subject)
            return own if is_clear else None
        is_parallel = role is self._role is Role.OWNING_SUBJECT
        since = self.mentioned[self._since[same] :]
        # One person's `they` would be taken for `Al and Bea`.
        if role is Role.SUBJECT and "common" in own.features and self._are_several_people(since):
            return None
        for other in since:
            if not (is_parallel and self._is_complement(other)) and self._is_rival(
                other, entity, own
            ):
                return None
        return own

    def _are_several_people(self, mentions: list[Frame | PlainValue]) -> bool:
        values = (each for each in mentions if isinstance(each, tuple))
        return sum(_person(text, at, self._pack) is not None for text, at, _ in values) > 1

    def _is_complement(self, other: Frame | PlainValue) -> bool:
        """`Bea` in `her mother was Bea`. A reader takes `her father was` to go on in parallel."""
        verb = other[1].before.rpartition(" ")[2] if isinstance(other, tuple) else ""
        return verb in self._pack.word_class("copulas")

    def has_namesake(self, entity: Frame, name: str) -> bool:
        """Whether a plain value ends in the name, of those since the entity was last a subject."""
        ending = f" {name}"
        for each in self.mentioned[self._since.get(identity(entity), 0) :]:
            if isinstance(each, tuple) and f" {each[0]}".endswith(ending):
                return True
        return False

    def _is_in_focus(self, entity: Frame, role: Role) -> bool:
        if role in SUBJECTS:
            return entity is (self._subject or self._earlier)
        if role is Role.OBJECT:
            # The object of its own clause would have to be reflexive.
            return entity is self._earlier and entity is not self._subject
        return entity is self._subject or entity is self._earlier

    def _is_rival(self, other: Frame | PlainValue, entity: Frame, ours: PronounSet) -> bool:
        if isinstance(other, tuple):
            # A pronoun in the singular does not pick one out of `Al and Bea`.
            text, place, is_listed = other
            gender = None if is_listed else _person(text, place, self._pack)
            own = ours.features & _GENDERS_OF_PEOPLE
            return gender is not None and not (gender and own and gender != own)
        if identity(other) is identity(entity):
            return False
        theirs = self._entities.pronouns(other)
        if theirs is not None:
            return theirs.subject == ours.subject
        return not (other.types and entity.types) or _akin(
            entity.types, other.types, self._ontology
        )


def _holds(entity: Frame, other: Frame) -> bool:
    """Whether the other is a value of the entity, in a graph."""
    links = other.incoming.values() if other.label is not None else ()
    return any(fact.subject is entity for facts in links for fact in facts)


@lru_cache(maxsize=4096)
def _words_after(subject: Nominal) -> str:
    return " ".join(each.text for each in subject.following[:2])


@lru_cache(maxsize=4096)
def _person(text: str, place: Place, pack: Pack) -> Features | None:
    word = pack.conjunctions.get(AND)
    if word and f" {word} " in text:
        return None
    found = pack.hooks.person(text, place)
    return found and pack.dimensions.only(found, GENDER)


@lru_cache(maxsize=1024)
def _akin(ours: tuple[str, ...], theirs: tuple[str, ...], ontology: Ontology) -> bool:
    """Whether two sets of types meet, or have a supertype in common."""
    kinds = {*ours, *(parent for _, parent in ontology.links)}
    return any(
        not (family.isdisjoint(map(key, ours)) or family.isdisjoint(map(key, theirs)))
        for family in map(ontology.under, kinds)
    )
