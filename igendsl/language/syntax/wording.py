"""The nodes of productions, and the other statements about words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from igendsl.language.syntax.formulas import Condition, Filter, Path, Slot
from igendsl.language.syntax.nodes import Line, Name, Node


@dataclass(frozen=True, slots=True)
class Words(Node):
    text: str


@dataclass(frozen=True, slots=True)
class Mention(Node):
    """`@p` or `@p's`: the entity by name or pronoun. It consumes no tag."""

    variable: Name
    possessive: bool = False


@dataclass(frozen=True, slots=True)
class Category(Node):
    """`VP(p)`; in `VP(p) ending q`, `q` is the entity whose name closes the phrase."""

    name: str
    arguments: tuple[Name, ...] = ()
    ending: Name | None = None


@dataclass(frozen=True, slots=True)
class Agree(Node):
    """`agree($children(p), "is", "are")`: a word that follows the number of the tag's values."""

    slot: Slot
    one: str
    many: str


@dataclass(frozen=True, slots=True)
class Glue(Node):
    """`~`: no space between its neighbours."""


@dataclass(frozen=True, slots=True)
class WordForm(Node):
    """`{is}` or `{is: $architect, past}`. A name among `features` is a variable or a feature."""

    word: str
    features: tuple[Slot | Name, ...] = ()


@dataclass(frozen=True, slots=True)
class Listing(Node):
    """`PRIZE(x)+ | serial`: any number of phrases of a category, as one list."""

    category: Category
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True, slots=True)
class Branch(Node):
    """One alternative of a bracket: `"edged" if x.margin < 5`."""

    items: tuple[Item, ...]
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class Bracket(Node):
    """`(a b)`, `(a | b)` or `(a if c else b)`; in square brackets it is `optional`.

    Branches that `|` divides are equals. Those that `else` divides are `ordered`: the first whose
    condition holds is the one.
    """

    branches: tuple[Branch, ...]
    optional: bool = False
    ordered: bool = False


@dataclass(frozen=True, slots=True)
class Filtered(Node):
    """`("Full time:" $score(x)) | heading`. A tag and a listing hold their own filters."""

    item: Filterable
    filters: tuple[Filter, ...]


Filterable = Words | Mention | Category | Agree | WordForm | Bracket
Item = Filterable | Filtered | Slot | Listing | Glue


@dataclass(frozen=True, slots=True)
class Production(Line):
    """`[prefer] VP(p) -> items [if condition] [in order]`. `$*` is any tag not otherwise said."""

    head: Category
    items: tuple[Item, ...]
    condition: Condition | None = None
    in_order: bool = False
    preferred: bool = False


@dataclass(frozen=True, slots=True)
class Without(Line):
    """`without VPS`: leave out the prelude's productions for these categories."""

    categories: tuple[Name, ...]


@dataclass(frozen=True, slots=True)
class Together(Line):
    """`together $post, $employer`: a sentence says all of these about an entity, or none."""

    tags: tuple[Slot, ...]


@dataclass(frozen=True, slots=True)
class Example(Line):
    """`example "[@] was born in [city]."`: an instance for the ranker."""

    text: str


@dataclass(frozen=True, slots=True)
class Ban(Line):
    phrase: str


@dataclass(frozen=True, slots=True)
class Naming(Line):
    """`name p: p.first p.last if p is person`; `short name p: p.name | last_word` for later."""

    variable: str
    parts: tuple[Words | Path, ...]
    condition: Condition | None = None
    short: bool = False
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True, slots=True)
class Pronouns(Line):
    """`pronouns p: "she", "her", "her" if p.gender = "female"`."""

    variable: str
    subject: str
    object: str
    possessive: str
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class Format(Line):
    """`format $born, $died as date("long") if value is date`; with no tags, every value.

    In a program, `learned` marks a line that `learn` wrote.
    """

    tags: tuple[Slot, ...]
    filters: tuple[Filter, ...]
    condition: Condition | None = None
    learned: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Features(Line):
    """`features x: past if x.death_date`: the tense, number or gender of an entity."""

    variable: str
    features: tuple[Name, ...]
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class WordProperty(Node):
    """`masculine`, `plural = "Hunde"` or `past plural = "were"`."""

    names: tuple[str, ...]
    form: str | None = None


@dataclass(frozen=True, slots=True)
class LexiconEntry(Line):
    """`word "Hund": noun, masculine, plural = "Hunde"`."""

    word: str
    properties: tuple[WordProperty, ...]


def leaves(items: Iterable[Item]) -> Iterator[Item]:
    """A production's items in order, with each bracket, listing and filter opened."""
    for item in items:
        if isinstance(item, Bracket):
            for branch in item.branches:
                yield from leaves(branch.items)
        elif isinstance(item, Filtered):
            yield from leaves((item.item,))
        else:
            yield item.category if isinstance(item, Listing) else item
