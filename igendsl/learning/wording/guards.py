"""The conditions of a production: the values and subjects that its wording suits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from igendsl.language import syntax
from igendsl.language.syntax import (
    Name,
    Path,
)
from igendsl.learning.wording.attributes import MANY, SUPERLATIVE, Attributes
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.cutting import AGAIN, CLAUSE, NP, VP
from igendsl.learning.wording.evidence import Evidence
from igendsl.learning.wording.heads import ADJECTIVE
from igendsl.learning.wording.kinds import Kinds
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, SUBJECT, Slot, Template

VARIABLES = "xyzwvutsr"
_X = Name(VARIABLES[0])


class Guards:
    """`defining` are the tags that give a subject its noun, the first that it has."""

    def __init__(
        self,
        attributes: Attributes,
        evidence: Evidence,
        tagger: Tagger,
        kinds: Kinds,
        defining: list[str],
    ) -> None:
        self._attributes, self._evidence, self._tagger = attributes, evidence, tagger
        self._kinds, self._defining = kinds, defining

    def of(self, wording: Wording) -> list[syntax.Condition]:
        template = wording.template
        conditions = [each for claim in template.claims for each in self._claim(*claim)]
        for slot, suited in zip(template.slots, wording.suited, strict=True):
            conditions += self._suiting(template, slot, suited)
        if wording.like:
            conditions.append(syntax.Like(self.slot(*template.slots[0]), wording.like))
        if wording.unlike:
            tag = self.slot(*template.slots[0])
            conditions.append(syntax.Not(syntax.Like(tag, wording.unlike)))
        if wanted := wording.of_kind:
            test = syntax.IsA(self.slot(wanted.tag, SUBJECT), Name(wanted.kind))
            conditions.append(test if wanted.holds else syntax.Not(test))
        if (subject := self._subject_test(wording)) is not None:
            conditions.append(subject)
        for twin in self._evidence.twins(template):
            conditions.append(syntax.IsA(Path.of(_X.text, twin), Name("missing")))
        said = {tag for tag, _ in template.sources}
        for name in takewhile(lambda t: t not in said, self._defining * (template.category == NP)):
            path = Path.of(_X.text, *self._attributes.spelling[name].split("."))
            conditions.append(syntax.IsA(path, Name("missing")))
        conditions += [
            t.condition(lambda term: Path.of(_X.text, *term.field)) for t in wording.tests
        ]
        return conditions

    def can_write(self, wording: Wording) -> bool:
        """Whether a record can show that its subject is of a kind that the wording suits."""
        return not wording.kinds or self._subject_test(wording) is not None

    def _subject_test(self, wording: Wording) -> syntax.Condition | None:
        if not (kinds := wording.kinds or wording.barred):
            return None
        tag = next(slot.tag for slot in wording.template.slots if slot.subject == SUBJECT)
        test = self._kinds.test(_X.text, kinds, tag)
        return syntax.Not(test) if test and not wording.kinds else test

    def slot(self, tag: str, subject: int, entity: int | None = None) -> syntax.Slot:
        numbers = (subject,) if entity is None else (subject, entity)
        return syntax.Slot(
            self._attributes.spelling[tag], tuple(Name(VARIABLES[n]) for n in numbers)
        )

    def _claim(self, tag: str, subject: int, value: str) -> Iterator[syntax.Condition]:
        yield _among(self.slot(tag, subject), [self._attributes.values[tag][value]])
        if tag in self._attributes.often_listed:
            yield syntax.IsA(self.slot(tag, subject), Name("single"))

    def _suiting(
        self, template: Template, slot: Slot, suited: frozenset[str] | None
    ) -> Iterator[syntax.Condition]:
        """The conditions that keep a slot to the values that suit it."""
        tag, values = self.slot(*slot), self._attributes.values.get(slot.tag, {})
        every = set(self._evidence.usage.classes[slot.tag])
        avoided = set() if suited is None else every - suited
        at = template.parts.index(slot)
        parts = [each for each in template.parts if each != GLUE]
        joints = {
            joint
            for one, joint, other in zip(parts, parts[1:], parts[2:], strict=False)
            if joint in (",", *self._tagger.words("coordinators"))
            and slot in (one, other)
            and isinstance(one, Slot)
            and (joint != "," or isinstance(other, Slot))
        }
        name, after = self._attributes.spelling[slot.tag], template.parts[at + 1 : at + 2]
        is_count = any(each[:1].isdigit() for each in self._attributes.values[slot.tag])
        if is_count and after == (name,) and "plural" in self._tagger.features(name, "noun"):
            yield syntax.IsA(tag, Name("number"))
            return
        # `has alliances with` is for several, unless the words agree with the value.
        is_phrase = template.category == VP and slot.tag in self._attributes.often_listed
        if is_phrase and name in template.words and "plural" in self._tagger.features(name, "noun"):
            yield syntax.IsA(tag, Name("several"))
        # Where the pack fits values, it says once a noun that the value has too.
        is_phrase = bool(self._kinds) and template.category not in (CLAUSE, AGAIN)
        is_unfitted = is_phrase and not self._tagger.can_cut
        nouns = filter(self._tagger.is_content, template.words if is_unfitted else ())
        if echoes := [f"* {w}" for w in nouns if any(each.endswith(f" {w}") for each in values)]:
            yield syntax.Not(syntax.Like(tag, tuple(echoes)))
        indefinites = self._tagger.words("indefinites")
        is_one = not at and not indefinites.isdisjoint(template.words[:2])
        is_one |= template.category == CLAUSE and template.parts[0] in indefinites
        # In `is of the order A`, the noun is for one value.
        *_, article, noun = "", "", *template.parts[:at]
        is_one |= article in self._tagger.words("articles") and self._tagger.is_singular(noun)
        # In `sold in A and B through C`, the claim would be made of each.
        is_qualified = bool(template.claims) and template.category == VP
        if (joints or is_one or is_qualified) and slot.tag in self._attributes.listed:
            avoided |= {MANY}
        is_tail = template.parts[at - 1 : at] == (",",)
        if (joints - {","} or (joints and is_tail)) and any(", " in each for each in values):
            yield syntax.Not(syntax.Like(tag, ("*, *",)))
        if SUPERLATIVE in avoided or suited == frozenset({SUPERLATIVE}):
            is_one_of = syntax.IsA(tag, Name(SUPERLATIVE))
            yield syntax.Not(is_one_of) if SUPERLATIVE in avoided else is_one_of
        if MANY in avoided or suited == frozenset({MANY}):
            yield syntax.IsA(tag, Name("single" if MANY in avoided else "several"))
        if (
            template.parts[-1] == slot
            and len(template.words) == 1
            and template.words[0] in self._tagger.words("copulas")
        ):
            yield from [syntax.IsA(tag, Name(ADJECTIVE))] * self._attributes.are(
                slot.tag, ADJECTIVE
            )
        listed = [
            sorted(values[c[1:]] for c in side if c[0] == "=")
            for side in (every - avoided, avoided)
        ]
        if suited is not None and suited != frozenset({MANY}) and listed[1]:
            # A wording for most values is likely to suit a new one too.
            is_few = bool(listed[0]) and len(listed[0]) <= len(listed[1])
            yield _among(tag, listed[0]) if is_few else _among(tag, listed[1], negated=True)
        elif suited is not None and "number" in suited | avoided and "text" in suited | avoided:
            is_number = syntax.IsA(tag, Name("number"))
            if ("number" in suited) != ("text" in suited):
                yield is_number if "number" in suited else syntax.Not(is_number)


def _among(tag: syntax.Slot, values: Sequence[str], negated: bool = False) -> syntax.Condition:
    constants = tuple(map(syntax.Constant, values))
    if len(values) == 1:
        return syntax.Compare(tag, "!=" if negated else "=", constants[0])
    return syntax.Not(syntax.Member(tag, constants)) if negated else syntax.Member(tag, constants)
