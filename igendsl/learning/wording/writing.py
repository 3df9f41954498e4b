"""Chosen wordings as statements of the language, grouped by attribute under short headings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile

from igendsl.language import syntax
from igendsl.language.syntax import ANY, Blank, Comment, Name, Production, Statement
from igendsl.learning.evidence import hint
from igendsl.learning.wording.analogy import ATTRIBUTE
from igendsl.learning.wording.attributes import MANY, Attributes, name_words
from igendsl.learning.wording.choosing import Wording
from igendsl.learning.wording.cutting import AGAIN, ASIDE, BRACKET, CLAUSE, MOD, NP, VP
from igendsl.learning.wording.kinds import has_any
from igendsl.learning.wording.lexicon import is_content
from igendsl.learning.wording.limits import PLURAL, Limits
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.templates import Mention, Slot, Template
from igendsl.learning.wording.tense import Tense
from igendsl.realizing.finishing import english

VARIABLES = "xyzwv"
_CATEGORIES = (NP, VP, CLAUSE, MOD, ASIDE, BRACKET, AGAIN)
_KINDS = {"day": "day", "month": "date", "year": "year", "number": "number", "text": "text"}
_PLURAL_NOUN = ("*s", "*s in *", "*s of *", "* people")
_OWN_ARTICLE = ("a *", "an *", "the *")
_WIDER = {"year": "number", "day": "date"}
_LIST_IN_ONE_VALUE = ("*, *, *", "*, * and *")
_ADVERB = re.compile(r"(?<!i)ly$")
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
                Production(
                    head,
                    (syntax.Words(verb),),
                    None if past is None else self._when(past, with_kin=True),
                )
                for verb, past in verbs.items()
            ),
        ]

    def production(self, wording: Wording) -> Production:
        template = wording.template
        items: list[syntax.Item] = []
        for part, after in zip(template.parts, (*template.parts[1:], ""), strict=True):
            if part == POSSESSIVE and items and isinstance(items[-1], syntax.Mention):
                items[-1] = syntax.Mention(_X, possessive=True)
            elif isinstance(part, Mention):
                items.append(syntax.Mention(_X))
            elif part == ATTRIBUTE:
                items.append(syntax.Slot(ANY, (_X,), (syntax.Filter(ATTRIBUTE.value),)))
            elif isinstance(part, Slot) and not part.words:
                items.append(self._slot(part))
            elif isinstance(part, str):
                _add_words(items, [part])
            else:
                modifies = template.category == NP and isinstance(after, Slot)
                _add_words(items, _hyphenated(part.words) if modifies else part.words)
        slots = [slot for slot in template.slots if slot != ATTRIBUTE]
        conditions = [
            condition
            for slot, limits in zip(slots, wording.limits, strict=True)
            for condition in self._conditions(template, slot, limits)
        ]
        if signs := has_any(_X.text, wording.signs or ()):
            conditions.append(signs)
        if template in self._tense.past:
            conditions.append(self._when(self._tense.past[template]))
        category, items = _headed(template, items)
        return Production(
            syntax.Category(category, (_X,)),
            tuple(items),
            syntax.And(tuple(conditions)) if len(conditions) > 1 else next(iter(conditions), None),
            comment=hint(wording.evidence.count),
        )

    def _slot(self, slot: Slot) -> syntax.Slot:
        numbers = (slot.subject,) if slot.entity is None else (slot.subject, slot.entity)
        name = self._attributes.spelling.get(slot.tag, slot.tag)
        return syntax.Slot(name, tuple(Name(VARIABLES[number]) for number in numbers))

    def _when(self, past: bool, with_kin: bool = False) -> syntax.Condition:
        """`with_kin` lets a `death place` stand in for a missing `death date`."""
        spelling = self._attributes.spelling
        name = spelling.get(str(self._tense.sign), str(self._tense.sign))
        others = (spelling[each] for each in self._tense.companions if each in spelling)
        kin = [each for each in others if with_kin and name_words(each)[0] == name_words(name)[0]]
        tests = tuple(syntax.Exists(syntax.Path.of(_X.text, each)) for each in (name, *kin))
        sign = syntax.Or(tests) if kin else tests[0]
        return sign if past else syntax.Not(sign)

    def _conditions(
        self, template: Template, slot: Slot, limits: Limits
    ) -> Iterator[syntax.Condition]:
        tag = self._slot(slot)
        one = syntax.Constant("1", "number")
        if limits.number == MANY:
            several = syntax.Compare(syntax.Count(tag), ">", one)
            yield syntax.Or((several, syntax.Like(tag, _LIST_IN_ONE_VALUE)))
        elif limits.number is not None:
            yield syntax.Compare(syntax.Count(tag), "=", one)
        if limits.like:
            yield syntax.Like(tag, limits.like)
        if limits.number == PLURAL:
            yield syntax.Like(tag, _PLURAL_NOUN)
        values = self._attributes.values.get(slot.tag, {})
        possible = set(values)
        if limits.classes is not None:
            known = {each[1:] for each in self._classes.get(slot.tag, ()) if each[0] == "="}
            taken = {each[1:] for each in limits.classes if each[0] == "="}
            if not taken and any(each in _KINDS for each in limits.classes):
                kinds = sorted({_KINDS[each] for each in limits.classes - {MANY}})
                kinds = [each for each in kinds if _WIDER.get(each) not in kinds]
                tests = tuple(syntax.IsA(tag, Name(kind)) for kind in kinds)
                yield from tests if len(tests) < 2 else (syntax.Or(tests),)
                if "date" in kinds and "day" not in limits.classes:
                    yield syntax.Not(syntax.IsA(tag, Name("day")))
            elif slot.value or 2 * len(taken) <= len(known):
                possible = taken
                yield _among(tag, [values[each] for each in sorted(taken)])
            elif known - taken:
                # A wording for most values is likely to suit a new one too.
                possible -= known - taken
                yield _among(tag, [values[each] for each in sorted(known - taken)], negated=True)
        place = template.parts.index(slot)
        follows_slot = place and isinstance(template.parts[place - 1], Slot)
        if follows_slot and any(map(english.has_article, possible)):
            yield syntax.Not(syntax.Like(tag, _OWN_ARTICLE))
        # Keep `serves $food food` from a value such as `street food`.
        after = takewhile(lambda part: isinstance(part, str), template.parts[place + 1 :])
        for word in () if slot.value else filter(is_content, after):
            if any(value.endswith(f" {word}") for value in possible):
                yield syntax.Not(syntax.Like(tag, (f"* {word}",)))


def _among(tag: syntax.Slot, values: Sequence[str], negated: bool = False) -> syntax.Condition:
    constants = tuple(map(syntax.Constant, values))
    if len(values) == 1:
        return syntax.Compare(tag, "!=" if negated else "=", constants[0])
    return syntax.Not(syntax.Member(tag, constants)) if negated else syntax.Member(tag, constants)


def _headed(template: Template, items: list[syntax.Item]) -> tuple[str, list[syntax.Item]]:
    """What follows `has` is a HAS, so that the prelude can make one list of several."""
    first, second = template.parts[0], template.parts[1:2]
    is_object = second in (("a",), ("the",)) or any(isinstance(part, Slot) for part in second)
    if template.category != VP or first != "has" or not is_object:
        return template.category, items
    rest = items[0].text.removeprefix("has").strip() if isinstance(items[0], syntax.Words) else ""
    return "HAS", [*([syntax.Words(rest)] if rest else []), *items[1:]]


def _hyphenated(words: Sequence[str]) -> Sequence[str]:
    """Two words that modify a noun together, as in `a dog-friendly inn`."""
    is_compound = len(words) == 2 and all(map(is_content, words)) and not _ADVERB.search(words[0])
    return ["-".join(words)] if is_compound else words


def _add_words(items: list[syntax.Item], words: Sequence[str]) -> None:
    for word in words:
        last = items[-1] if items else None
        if isinstance(last, syntax.Words):
            *earlier, previous = last.text.split(" ")
            if previous == english.INDEFINITE:
                previous = english.indefinite_article(word)
            joined = previous + " " * (word not in (",", POSSESSIVE)) + word
            items[-1] = syntax.Words(" ".join((*earlier, joined)))
        else:
            items.append(syntax.Words(word))
