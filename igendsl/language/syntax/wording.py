"""The nodes of productions, and the other statements about words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import field

from igendsl.language.syntax.formulas import Condition, Filter, Path, Slot
from igendsl.language.syntax.nodes import Line, Name, Node, syntax_node


@syntax_node
class Words(Node):
    text: str


@syntax_node
class Mention(Node):
    """`@p` or `@p's`: the entity by name or pronoun. It consumes no tag."""

    variable: Name
    possessive: bool = False


@syntax_node
class Category(Node):
    """`VP(p)`; in `VP(p) ending q`, `q` is the entity whose name closes the phrase."""

    name: str
    arguments: tuple[Name, ...] = ()
    ending: Name | None = None


@syntax_node
class Agree(Node):
    """`agree($children(p), "is", "are")`: a word that follows the number of the tag's values."""

    slot: Slot
    one: str
    many: str


@syntax_node
class Glue(Node):
    """`~`: no space between its neighbours."""


@syntax_node
class WordForm(Node):
    """`{is}` or `{is: $architect, past}`. A name among `features` is a variable or a feature."""

    word: str
    features: tuple[Slot | Name, ...] = ()


@syntax_node
class Listing(Node):
    """`PRIZE(x)+ | serial`: any number of phrases of a category, as one list."""

    category: Category
    filters: tuple[Filter, ...] = ()


@syntax_node
class Branch(Node):
    """One alternative of a bracket: `"edged" if x.margin < 5`."""

    items: tuple[Item, ...]
    condition: Condition | None = None


@syntax_node
class Bracket(Node):
    """`(a b)`, `(a | b)` or `(a if c else b)`; in square brackets it is `optional`.

    Branches that `|` divides are equals. Those that `else` divides are `ordered`: the first whose
    condition holds is the one.
    """

    branches: tuple[Branch, ...]
    optional: bool = False
    ordered: bool = False


@syntax_node
class Filtered(Node):
    """`("Full time:" $score(x)) | heading`. A tag and a listing hold their own filters."""

    item: Filterable
    filters: tuple[Filter, ...]


Filterable = Words | Mention | Category | Agree | WordForm | Bracket
Item = Filterable | Filtered | Slot | Listing | Glue


@syntax_node
class Production(Line):
    """`[prefer] VP(p) -> items [if condition] [in order]`. `$*` is any tag not otherwise said."""

    head: Category
    items: tuple[Item, ...]
    condition: Condition | None = None
    in_order: bool = False
    preferred: bool = False


@syntax_node
class Without(Line):
    """`without VPS`: leave out the prelude's productions for these categories."""

    categories: tuple[Name, ...]


@syntax_node
class Together(Line):
    """`together $post, $employer`: a sentence says all of these about an entity, or none."""

    tags: tuple[Slot, ...]


@syntax_node
class Example(Line):
    """`example "[@] was born in [city]."`: an instance for the ranker.

    `lines` are the strings that make up the text, where it is written as several in brackets.
    """

    text: str
    lines: tuple[str, ...] = field(default=(), compare=False, repr=False, kw_only=True)


@syntax_node
class Ban(Line):
    phrase: str


@syntax_node
class Naming(Line):
    """`name p: p.first p.last if p is person`; `short name p: p.name | last_word` for later."""

    variable: str
    parts: tuple[Words | Path, ...]
    condition: Condition | None = None
    short: bool = False
    filters: tuple[Filter, ...] = ()


@syntax_node
class Pronouns(Line):
    """`pronouns p: "she", "her", "her" if p.gender = "female"`."""

    variable: str
    subject: str
    object: str
    possessive: str
    condition: Condition | None = None


@syntax_node
class Format(Line):
    """`format $born, $died as date("long") if value is date`; with no tags, every value.

    In a program, `learned` marks a line that `learn` wrote.
    """

    tags: tuple[Slot, ...]
    filters: tuple[Filter, ...]
    condition: Condition | None = None
    learned: bool = field(default=False, compare=False)


@syntax_node
class Features(Line):
    """`features x: past if x.death_date`: the tense, number or gender of an entity."""

    variable: str
    features: tuple[Name, ...]
    condition: Condition | None = None


@syntax_node
class WordProperty(Node):
    """`masculine`, `plural = "Hunde"` or `past plural = "were"`."""

    names: tuple[str, ...]
    form: str | None = None


@syntax_node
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
