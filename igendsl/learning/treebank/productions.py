"""The productions of one sentence (Varges 2003, 5.4), with entity variables for its links.

A category is an area's label and its leftmost tag, as in the thesis. It also has the preposition,
determiner or verb form that the area opens with, and its number: the thesis leaves those to the
ranker, which cannot always tell "named to the post of" from "named to a post as".
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from igendsl.language import syntax
from igendsl.language.syntax import Category, Compare, Constant, Count, Item, Name, Slot, Words
from igendsl.learning.treebank.agreement import Number, first_label, is_clausal
from igendsl.learning.treebank.annotation import UNTAGGABLE, Span
from igendsl.learning.treebank.areas import Area
from igendsl.learning.treebank.entities import Owners, lineage, tag_name
from igendsl.learning.treebank.meanings import Wording
from igendsl.learning.treebank.merging import Filler
from igendsl.learning.treebank.trees import Word

MAX_ARGUMENTS = 3
RECORD = "x"
_FUNCTION_WORDS = ("IN", "TO", "DT", "WP", "WDT", "WRB", "PRP$")
_VERB_FORMS = {"VBG": "ing", "VBN": "ed", "VB": "bare"}
_COMPARISONS: dict[str, Literal["=", ">"]] = {"singular": "=", "plural": ">"}


class Kind(NamedTuple):
    """All that tells categories apart. Phrases of one kind can stand for each other.

    `needs` are the tags of the entities that the phrase is about but does not name; `offers`, of
    those that it names and that other phrases may be about.
    """

    label: str
    opening: str
    tag: str
    outermost: str
    closing: str
    number: Number
    needs: tuple[str, ...]
    offers: tuple[str, ...]
    wording: Wording


class Induced(NamedTuple):
    """A production, the tag it is filed under, and whether it ends inside an aside."""

    production: syntax.Production
    tag: str
    ends_in_aside: bool


class CategoryNames:
    """Plain names for kinds, such as `PP_of_employer`: one name for one kind."""

    def __init__(self, tags: Iterable[str]) -> None:
        self._tags = set(tags)
        self._names: dict[Kind, str] = {}
        self._wordings: dict[Kind, Wording] = {}

    def name(self, kind: Kind) -> str:
        if kind not in self._names:
            words = list(filter(None, self._words(kind)))
            alike = kind._replace(wording=Wording(False, False, ()))
            if self._wordings.setdefault(alike, kind.wording) != kind.wording:
                words.append(kind.wording.name)
            name = plain = re.sub(r"\W+", "_", "_".join(words))
            taken, count = set(self._names.values()), 1
            while name in taken:
                count += 1
                name = f"{plain}_{count}"
            self._names[kind] = name
        return self._names[kind]

    def _words(self, kind: Kind) -> Iterator[str]:
        yield kind.label if kind.label[:1].isalpha() else "X"
        yield kind.opening
        if kind.outermost == kind.tag:
            yield self._short(kind.tag)
        else:
            yield f"{kind.tag.rpartition('.')[2]}_with_{self._short(kind.outermost)}"
        yield kind.closing
        usual = kind.outermost.rpartition(".")[0]
        yield from (f"for_{self._short(tag)}" for tag in kind.needs if tag != usual)
        head = "" if is_clausal(kind.label) else kind.tag
        yield from (f"naming_{self._short(tag)}" for tag in kind.offers if tag != head)
        yield kind.number

    def _short(self, tag: str) -> str:
        """The fewest last steps of a tag that end no other."""
        steps = tag.split(".")
        for count in range(1, len(steps)):
            ending = ".".join(steps[-count:])
            if not any(f".{other}".endswith(f".{ending}") for other in self._tags - {tag}):
                return ending
        return tag


class Construction:
    """Turns the areas of one sentence into productions."""

    def __init__(
        self,
        owners: Owners,
        entities: Container[str],
        numbers: Mapping[Area, Number],
        wordings: Mapping[Area, Wording],
        names: CategoryNames,
    ) -> None:
        self.owners = owners
        self.entities = entities
        self.numbers = numbers
        self.wordings = wordings
        self.names = names

    def productions(self, area: Area, is_top: bool = True) -> Iterator[tuple[Area, Induced]]:
        """One for the area and one for each below it, except those that need a `?` span."""
        parts = list(self._parts(area))
        heads = [part.leftmost if isinstance(part, Area) else part for part in parts]
        if not any(isinstance(head, Filler) and head.span.tag == UNTAGGABLE for head in heads):
            tag = "" if is_top else tag_name(area.leftmost.span, self.owners)
            yield area, Induced(self._production(area, parts, is_top), tag, _ends_in_aside(area))
        for part in parts:
            if isinstance(part, Area):
                yield from self.productions(part, is_top=False)

    def _parts(self, area: Area) -> Iterator[Area | Filler | Word]:
        """A daughter with more links to the outside than a category can carry is spelled out."""
        for part in area.parts:
            if isinstance(part, Area) and sum(map(len, self._links(part))) > MAX_ARGUMENTS:
                yield from self._parts(part)
            else:
                yield part

    def _production(
        self, area: Area, parts: Sequence[Area | Filler | Word], is_top: bool
    ) -> syntax.Production:
        variables: dict[Span, Name] = {}
        head = Category(syntax.START) if is_top else self._category(area, variables)
        items: list[Item] = []
        for run in _runs(parts):
            if isinstance(run, Area):
                items.append(self._category(run, variables))
            elif isinstance(run, Filler):
                items.append(self._slot(run, variables))
            else:
                items.append(Words(run))
        condition = self._count_condition(area, items)
        # Nothing else decides the order of conjuncts that are alike.
        alike = area.coordinated and len({i.name for i in items if isinstance(i, Category)}) == 1
        return syntax.Production(head, tuple(items), condition, in_order=alike)

    def _category(self, area: Area, variables: dict[Span, Name]) -> Category:
        needs, offers = self._links(area)
        span, inside = area.leftmost.span, _spans(area)
        outermost = [each for each in lineage(span, self.owners) if each in inside][-1]
        tag, top = (tag_name(each, self.owners) for each in (span, outermost))
        needed, offered = (tuple(tag_name(s, self.owners) for s in ss) for ss in (needs, offers))
        closing = _closing(area) if outermost == span else ""
        number, wording = self.numbers[area], self.wordings[area]
        kind = Kind(
            _label(area), _opening(area), tag, top, closing, number, needed, offered, wording
        )
        arguments = tuple(_variable(each, variables) for each in needs + offers)
        return Category(self.names.name(kind), arguments)

    def _links(self, area: Area) -> tuple[list[Span], list[Span]]:
        """The entities that the area needs and those that it offers."""
        inside = _spans(area)
        owners = dict.fromkeys(self.owners.get(span) for span in inside)
        needs = [owner for owner in owners if owner is not None and owner not in inside]
        wanted = {owner for span, owner in self.owners.items() if span not in inside}
        if self._names_one_entity(area):
            wanted.add(area.leftmost.span)
        return needs, [span for span in inside if span in wanted]

    def _names_one_entity(self, area: Area) -> bool:
        """Whether more may be said of the area's head, even if this sentence says no more."""
        is_entity = area.leftmost.span.attribute in self.entities
        return is_entity and not is_clausal(area.label) and self.numbers[area] != "plural"

    def _slot(self, filler: Filler, variables: dict[Span, Name]) -> Slot:
        span = filler.span
        owner = self.owners[span]
        arguments = [_variable(owner, variables)] if owner else []
        if span in variables or span in self.owners.values():
            arguments = [*(arguments or [Name(RECORD)]), _variable(span, variables)]
        return Slot(tag_name(span, self.owners), tuple(arguments))

    def _count_condition(self, area: Area, items: Sequence[Item]) -> Compare | None:
        """An input rule with a number takes a single value, or else only a list."""
        number = self.numbers[area]
        if area.label.startswith("N") and self._names_one_entity(area):
            number = "singular"
        if area.daughters or not number or (number == "plural" and len(area.leftmost.spans) == 1):
            return None
        slot = next(item for item in items if isinstance(item, Slot))
        return Compare(Count(slot), _COMPARISONS[number], Constant("1", "number"))


def _spans(area: Area) -> list[Span]:
    return [span for filler in area.fillers() for span in filler.spans]


def _variable(entity: Span, variables: dict[Span, Name]) -> Name:
    """The initial of the entity's attribute, numbered if the production already uses that."""
    if entity not in variables:
        taken = {RECORD, *(name.text for name in variables.values())}
        initial = entity.attribute[0]
        numbered = (f"{initial}{count}" for count in range(2, len(taken) + 2))
        variables[entity] = Name(next(each for each in (initial, *numbered) if each not in taken))
    return variables[entity]


def _label(area: Area) -> str:
    """A part of speech belongs to one filler, and a tag's fillers can all stand for each other."""
    filler = area.leftmost
    return "WORDS" if area.parts == (filler,) and area.label == filler.label else area.label


def _closing(area: Area) -> str:
    """An ending that a phrase can have only once, lest it be "head of the bank of Acme"."""
    last = area.parts[-1]
    if isinstance(last, Word):
        return "possessive" if last.label == "POS" else ""
    is_modified = isinstance(last, Area) and last.label == "PP" and area.label.startswith("N")
    return _opening(last) if isinstance(last, Area) and is_modified else ""


def _opening(area: Area) -> str:
    """The function word or the non-finite verb form that the area starts with, if any."""
    first = next(area.leaves())
    if isinstance(first, Word) and first.label in _FUNCTION_WORDS:
        return "a" if first.text.lower() == "an" else first.text.lower()
    is_verbal = is_clausal(area.label) and (isinstance(first, Word) or area.label == "VP")
    return _VERB_FORMS.get(first_label(first), "") if is_verbal else ""


def _ends_in_aside(area: Area) -> bool:
    """Whether a comma opens something here that only the next punctuation mark closes."""
    if area.coordinated or not area.label.startswith(("N", "P", "V")):
        return False
    first = next(at for at, part in enumerate(area.parts) if not isinstance(part, Word))
    commas = [isinstance(part, Word) and part.text == "," for part in area.parts[first:]]
    return any(commas) and not commas[-1]


def _runs(parts: Sequence[Area | Filler | Word]) -> Iterator[Area | Filler | str]:
    """The parts, with neighbouring words joined as the text spaced them."""
    words: list[Word] = []
    for part in [*parts, None]:
        if isinstance(part, Word):
            words.append(part)
            continue
        if words:
            # Finishing chooses between "a" and "an" when it has the value.
            yield re.sub(r"(?<!\S)an$", "a", spaced((word, word.text) for word in words))
            words = []
        if part is not None:
            yield part


def spaced(pieces: Iterable[tuple[Filler | Word, str]]) -> str:
    """The pieces' texts, with one space wherever the sentence had any."""
    text, end = "", None
    for leaf, piece in pieces:
        text += piece if end is None or leaf.start == end else f" {piece}"
        end = leaf.end
    return text
