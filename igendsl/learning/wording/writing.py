"""Chosen wordings as statements of the language, grouped by attribute under short headings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from igendsl.language import syntax
from igendsl.language.syntax import ANY, Blank, Comment, Name, Production, Statement
from igendsl.learning.evidence import hint
from igendsl.learning.wording.analogy import ATTRIBUTE
from igendsl.learning.wording.attributes import MANY, Attributes, name_words
from igendsl.learning.wording.choosing import Wording
from igendsl.learning.wording.cutting import AGAIN, ASIDE, BRACKET, CLAUSE, MOD, NP, VP
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.templates import Mention, Slot
from igendsl.learning.wording.tense import Tense

VARIABLES = "xyzwv"
_CATEGORIES = (NP, VP, CLAUSE, MOD, ASIDE, BRACKET, AGAIN)
_KINDS = {"day": "day", "month": "date", "year": "year", "number": "number", "text": "text"}
_X = Name(VARIABLES[0])


def section(heading: str, statements: Sequence[Statement]) -> list[Statement]:
    return [Blank(), Comment(heading), *statements] if statements else []


class Writer:
    """`classes` gives the classes of value that each tag had in training."""

    def __init__(
        self, attributes: Attributes, classes: Mapping[str, Counter[str]], tense: Tense
    ) -> None:
        self._attributes = attributes
        self._classes = classes
        self._tense = tense

    def grouped(self, wordings: Sequence[Wording]) -> Iterator[Statement]:
        """By the first tag, then category, then words: an order that more data does not disturb."""

        def order(wording: Wording) -> tuple[object, ...]:
            template = wording.template
            tags = [slot.tag for slot in template.slots]
            return tags[0], len(tags), _CATEGORIES.index(template.category), template.order()

        for tag, group in groupby(sorted(wordings, key=order), key=lambda each: order(each)[0]):
            heading = " ".join(name_words(self._attributes.spelling[str(tag)]))
            yield from section(heading, [self.production(each) for each in group])

    def copulas(self) -> list[Statement]:
        """IS, if the prelude's `is` does not suit."""
        if self._tense.sign is None and self._tense.copula == "is":
            return []
        head = syntax.Category("IS", (_X,))
        verbs = {"was": True, "is": False} if self._tense.sign else {"was": None}
        return [
            syntax.Without((Name(head.name),)),
            *(
                Production(head, (syntax.Words(verb),), None if past is None else self._when(past))
                for verb, past in verbs.items()
            ),
        ]

    def production(self, wording: Wording) -> Production:
        template = wording.template
        items: list[syntax.Item] = []
        for part in template.parts:
            if part == POSSESSIVE and items and isinstance(items[-1], syntax.Mention):
                items[-1] = syntax.Mention(_X, possessive=True)
            elif isinstance(part, Mention):
                items.append(syntax.Mention(_X))
            elif part == ATTRIBUTE:
                items.append(syntax.Slot(ANY, (_X,), (syntax.Filter(ATTRIBUTE.value),)))
            elif isinstance(part, Slot) and not part.words:
                items.append(self._slot(part))
            else:
                _add_words(items, [part] if isinstance(part, str) else part.words)
        slots = [slot for slot in template.slots if slot != ATTRIBUTE]
        conditions = [
            condition
            for slot, classes in zip(slots, wording.classes, strict=True)
            if classes is not None
            for condition in self._conditions(slot, classes)
        ]
        conditions += self._doublings(wording)
        if template in self._tense.past:
            conditions.append(self._when(self._tense.past[template]))
        return Production(
            syntax.Category(template.category, (_X,)),
            tuple(items),
            syntax.And(tuple(conditions)) if len(conditions) > 1 else next(iter(conditions), None),
            comment=hint(wording.evidence.count),
        )

    def _slot(self, slot: Slot) -> syntax.Slot:
        numbers = (slot.subject,) if slot.entity is None else (slot.subject, slot.entity)
        name = self._attributes.spelling.get(slot.tag, slot.tag)
        return syntax.Slot(name, tuple(Name(VARIABLES[number]) for number in numbers))

    def _when(self, past: bool) -> syntax.Condition:
        name = self._attributes.spelling.get(str(self._tense.sign), str(self._tense.sign))
        sign = syntax.Exists(syntax.Path.of(_X.text, name))
        return sign if past else syntax.Not(sign)

    def _conditions(self, slot: Slot, classes: frozenset[str]) -> Iterator[syntax.Condition]:
        tag, count = self._slot(slot), syntax.Count(self._slot(slot))
        one = syntax.Constant("1", "number")
        known = set(self._classes.get(slot.tag, ()))
        if classes == {MANY}:
            yield syntax.Compare(count, ">", one)
            return
        if classes == {"one"} or (MANY in known and MANY not in classes):
            yield syntax.Compare(count, "=", one)
        taken, refused = classes - {MANY, "one"}, known - classes - {MANY}
        values = sorted(each[1:] for each in taken if each[0] == "=")
        if (values and refused) or slot.value:
            spelled = [syntax.Constant(self._attributes.values[slot.tag][each]) for each in values]
            yield (
                syntax.Compare(tag, "=", spelled[0])
                if len(spelled) == 1
                else syntax.Member(tag, tuple(spelled))
            )
        elif not values and taken and (refused or taken == {"day"} or slot.tag == ANY):
            kinds = sorted({_KINDS[each] for each in taken})
            tests = [syntax.IsA(tag, Name(kind)) for kind in kinds]
            yield tests[0] if len(tests) == 1 else syntax.Or(tuple(tests))

    def _doublings(self, wording: Wording) -> Iterator[syntax.Condition]:
        """Keep `serves $food food` from a value such as `street food`."""
        parts = wording.template.parts
        classes = dict(zip(wording.template.slots, wording.classes, strict=False))
        for slot, word in zip(parts, parts[1:], strict=False):
            if (
                isinstance(slot, Slot)
                and isinstance(word, str)
                and word.isalpha()
                and not slot.words
            ):
                taken = classes.get(slot)
                values = self._attributes.values.get(slot.tag, ())
                if any(
                    value.endswith(f" {word}")
                    and (
                        taken is None
                        or f"={value}" in taken
                        or slot.tag not in self._attributes.categorical
                    )
                    for value in values
                ):
                    yield syntax.Not(syntax.Like(self._slot(slot), (f"* {word}",)))


def _add_words(items: list[syntax.Item], words: Sequence[str]) -> None:
    for word in words:
        last = items[-1] if items else None
        if isinstance(last, syntax.Words):
            items[-1] = syntax.Words(last.text + " " * (word not in (",", POSSESSIVE)) + word)
        else:
            items.append(syntax.Words(word))
