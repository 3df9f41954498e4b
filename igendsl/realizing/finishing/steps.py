"""A sentence as a row of steps. Pieces are ready to write; the other steps need the record."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from igendsl.knowledge.frames import Fact, Frame
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import Filter
from igendsl.packs.features import NONE, Features
from igendsl.packs.lexicon import Reading
from igendsl.packs.phrases import Place
from igendsl.realizing.spans import TokenKind
from igendsl.realizing.text import Said


class Kind(Enum):
    WORDS = auto()
    """A rule's words, or those that a pack gives for them."""
    JOINT = auto()
    """One such word that may change with the next: an article, or `de` before `le`."""
    VALUE = auto()
    PAUSE = auto()
    STOP = auto()
    OPENER = auto()
    CLOSER = auto()
    QUOTE = auto()
    """A straight quote, until it is known to open or to close."""
    POSSESSIVE = auto()
    SUFFIX = auto()
    JOINER = auto()
    CURRENCY = auto()
    SPACE = auto()
    """White space at the edge of a string, until it becomes the `gap` of the next step."""
    GLUE = auto()
    BEGIN = auto()
    END = auto()


WORDLIKE = (Kind.WORDS, Kind.JOINT, Kind.VALUE)
BLOCKS = ("heading", "bullet")
PARAPHRASE = "paraphrase"


class Role(Enum):
    SUBJECT = auto()
    NAMED_SUBJECT = auto()
    """A subject with an apposition or a relative clause, which a pronoun cannot carry."""
    OBJECT = auto()
    OWNING_SUBJECT = auto()
    OWNER = auto()
    COMPLEMENT = auto()
    """After a preposition, where a description will do but a pronoun will not."""
    UNCLEAR = auto()


SUBJECTS = (Role.SUBJECT, Role.NAMED_SUBJECT, Role.OWNING_SUBJECT)


class Source(NamedTuple):
    """The item of a rule that some pieces come from. Each use of an item has its own."""

    kind: TokenKind
    rule: Position | None
    entity: Frame | None = None


@dataclass(slots=True, eq=False)
class Step:
    """`gap` is the white space before the step; None leaves it to the page.

    An `exact` step is tied to the one before it, inside one string or by `~`, so that neither
    changes on account of the other.
    """

    kind: Kind
    text: str = ""
    gap: str | None = None
    exact: bool = False
    source: Source | None = None


@dataclass(slots=True, eq=False)
class Piece(Step):
    """Characters to write. With `recase`, they get a capital if they open a sentence.

    The whole piece says its `facts`; its `parts` are facts with offsets inside it. A stop that
    `reopens` is followed by a capital, and words that `drift` open a clause about something new.
    A piece that `is_fixed` takes part in no contraction. One that `ends_in_aside` has a comma that
    another must answer.
    """

    recase: bool = False
    facts: Sequence[Fact] = ()
    parts: Sequence[Said] = ()
    reopens: bool = False
    is_fixed: bool = False
    drift: bool = False
    ends_in_aside: bool = False


@dataclass(slots=True, eq=False)
class Anchor(Step):
    """The beginning or the end of some markup, or of words that paraphrase the tag at `number`.

    `text` is the kind of markup or PARAPHRASE, and the `number` of a heading is its level.
    """

    number: int = 0


@dataclass(slots=True, eq=False)
class Nominal(Step):
    """What a value and a mention share. `features` are those that the rule gives it.

    `outer` are the filters of the brackets around it. It stands at `index` in `row`.
    `determined`: an article or a possessive already stands before it. `noun` is the step that it
    counts or owns, if one follows, and `phrase_end` the last step of that noun's phrase.
    `adds_clause`: it opens a second clause, just after `and`.
    """

    filters: tuple[Filter, ...] = ()
    outer: tuple[Filter, ...] = ()
    features: Features = NONE
    role: Role = Role.UNCLEAR
    place: Place = field(default_factory=Place)
    determined: bool = False
    noun: Step | None = None
    phrase_end: Step | None = None
    entity: int | None = None
    is_predicated: bool = False
    is_antecedent: bool = False
    is_conjunct: bool = False
    adds_clause: bool = False
    stated_role: Role | None = None
    row: Sequence[Step] = ()
    index: int = 0

    @property
    def following(self) -> Sequence[Step]:
        """The visible steps of the sentence after this one."""
        return self.row[self.index + 1 :]


@dataclass(slots=True, eq=False)
class Value(Nominal):
    """The tag at `tag` in the sentence. Steps with one `site` word any value alike.

    An attribute's name that opens a predicate is a verb, which agrees with the entity `subject`.
    """

    tag: int = 0
    prints_attribute: bool = False
    subject: int | None = None
    site: object = None


@dataclass(slots=True, eq=False)
class Mention(Nominal):
    """A mention of the entity at `entity`. A possessive one has its rule's `ending`."""

    ending: str = ""


class Agreement(NamedTuple):
    """A tag that words agree with, the filters that print it, and whether its number is a count."""

    tag: int
    filters: tuple[Filter, ...] = ()
    counts: bool = True


@dataclass(slots=True, eq=False)
class Form(Step):
    """A word that agrees. `features` are those that the rule gives it.

    It takes number and gender from its `head`, its `tags`, the `numeral` before it or its
    `entities`. A verb takes its tense from the entity `tensed`. One that `follows_pronoun` is
    plural after `they`.
    """

    reading: Reading | None = None
    features: Features = NONE
    head: Step | None = None
    numeral: Value | None = None
    tags: Sequence[Agreement] = ()
    entities: Sequence[int] = ()
    tensed: int | None = None
    is_implicit: bool = False
    follows_pronoun: bool = True
    pieces: dict[str, Piece] = field(default_factory=dict)
    filters: tuple[Filter, ...] = ()
