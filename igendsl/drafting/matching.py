"""Testing a library's production against a column.

A library may test more than a domain can: the `parts` of a heading, as in `attribute.head`; what
the rows are, as in `x.noun`; the table's headings, as `x.heading`; and the `KINDS` of column, as in
`$*(x) is count`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from igendsl import packs
from igendsl.drafting import casing, contents, libraries
from igendsl.drafting.columns import Cell, Column, open_domain
from igendsl.drafting.libraries import VALUE
from igendsl.drafting.subjects import Subject, X
from igendsl.knowledge.data import Bindings, Undecided
from igendsl.knowledge.frames import Fact
from igendsl.language import syntax as s
from igendsl.packs.en.values import headings, nouns
from igendsl.packs.en.values.headings import Heading, senses, shapes, units, vocabulary
from igendsl.packs.en.values.headings.shapes import Shape
from igendsl.realizing.finishing.filters import ATTRIBUTE

NOTHING = "-"
"""What a part that is empty equals."""

_TAG, _DATE = "tag", re.compile("^(date|year) ")
_FEW = 20
_CONCRETE = (senses.CREATURE, senses.OBJECT, senses.SITE, senses.STUFF)


def is_a(kind: str) -> s.Condition:
    return s.IsA(VALUE, s.Name(kind))


_NUMBER, _TEXT, _QUANTITY = is_a("number"), is_a("text"), is_a("quantity")
_AMOUNT = s.Or((_NUMBER, _QUANTITY))


class Kind(NamedTuple):
    """A kind holds of a value if it `suits` the value's column and the value passes any `test`."""

    suits: Callable[[Column], object]
    test: s.Condition | None = None


KINDS: Mapping[str, Kind] = {
    "amount": Kind(lambda c: not c.is_flag and (contents.unit_of(c) or not _lost_unit(c)), _AMOUNT),
    "bulk": Kind(contents.is_bulk, _QUANTITY),
    "clock": Kind(contents.is_clock, s.Like(VALUE, ("*:*", "*am", "*pm"))),
    "code": Kind(contents.is_code),
    "common": Kind(casing.is_common),
    "count": Kind(contents.is_count, _NUMBER),
    "creatures": Kind(lambda c: casing.is_of(c, "organism") and not casing.is_of(c, "substance")),
    "full_names": Kind(contents.has_full_names),
    "figure": Kind(lambda c: contents.is_figure(c) and not _is_dating(c), _NUMBER),
    "frequencies": Kind(contents.has_frequencies),
    "fractional": Kind(lambda c: any(each % 1 for each in c.numbers), _AMOUNT),
    "graded": Kind(contents.is_graded),
    "lasting": Kind(contents.has_durations, s.Or((_QUANTITY, s.Like(VALUE, ("*:*", "*h *m"))))),
    "measured": Kind(lambda c: True, s.Or((_QUANTITY, s.Like(VALUE, ("*'*", "*’*"))))),
    "money": Kind(contents.is_money, _AMOUNT),
    "names": Kind(casing.has_names),
    "repeating": Kind(contents.repeats_heading),
    "ordinary": Kind(contents.is_ordinary),
    "people": Kind(contents.has_personal_names),
    "percentage": Kind(contents.is_percentage, _AMOUNT),
    "placed": Kind(casing.has_places, _TEXT),
    "posts": Kind(contents.has_posts),
    "prose": Kind(contents.is_prose),
    "qualities": Kind(lambda c: c.share(casing.is_quality) >= 0.5),
    "quantities": Kind(contents.has_quantities, _QUANTITY),
    "remark": Kind(contents.is_remark),
    "series": Kind(contents.has_series),
    "few": Kind(lambda c: all(each < _FEW for each in c.numbers)),
    "small": Kind(lambda c: all(0 < each < 1000 for each in c.numbers)),
    "summed": Kind(lambda c: c.may_be_summed),
    "things": Kind(contents.lists_things, _TEXT),
    "tongued": Kind(lambda c: contents.languages_in(c) > 0),
    "tongues": Kind(lambda c: contents.languages_in(c) >= 0.5),
    "towns": Kind(lambda c: c.share(packs.load().hooks.kinds()["place_name"]) == 1),
    "verbal": Kind(casing.is_verbal),
    "when": Kind(contents.time_kinds, s.Or((is_a("date"), is_a("year"), _NUMBER))),
    "words": Kind(contents.is_words, _TEXT),
    "year": Kind(lambda c: "year" in contents.time_kinds(c), is_a("year")),
}
TESTS_OF_KINDS = frozenset(each.test for each in KINDS.values())


def _is_dating(column: Column) -> bool:
    """Whether a plural's numbers may be years: `Gates replaced`."""
    return column.heading.is_plural and contents.may_be_years(column)


def _lost_unit(column: Column) -> bool:
    """Whether the heading has a unit that bare numbers may not be in."""
    return bool(column.heading.unit) and contents.is_bare(column)


def parts(heading: Heading) -> dict[str, str]:
    """What a library may test and print of a heading."""
    shape, pack = heading.shape, packs.load()
    first, _, bare = heading.name.partition(" ")
    lead = heading.name.removesuffix(" date").rpartition(" ")[0]
    event = _event(heading.name)
    return {
        "name": heading.name,  # unit price
        "typed": heading.typed,  # Unit Price ($)
        "label": heading.typed.rstrip("?: ") or heading.typed,
        "unit": heading.unit,
        "shape": shape.name,
        "head": shape.head,  # `bottles`, of `wine bottles left`
        "thing": shape.thing,  # wine bottles
        "rest": shape.rest,  # left
        "verb": heading.dated or shape.verb,  # `last seen`; `needs`, of `needs repair`
        "done": shape.verb.rpartition(" ")[2],  # seen
        "one": vocabulary.singular(heading.name, pack) or heading.name,  # `note`, of `notes`
        "sense": senses.of_noun(shape.head, pack),  # `measure`: see headings/senses.py
        "voice": senses.of_verb(shape.verb.rpartition(" ")[2], pack),  # transitive
        "doing": _listed("doings", _DATE.sub("", heading.name))
        or _doing(shape),  # `purchase`, of `purchased`
        "latest": _listed("doings", shape.verb.partition("last ")[2]),  # of `last tested`
        "scale": _listed("scales", shape.head),  # `time`, of `hours worked`
        "extent": _listed("scales", heading.unit),  # `distance`, of `planned km`
        "base": vocabulary.base(shape.verb, pack),  # need
        "counted": heading.counted,  # `rooms`, of `number of rooms`
        "event": event,  # `last seen`, of `date last seen`
        "noun": _listed("nominals", heading.name),  # `inspector`, of `inspected by`
        "degree": first,  # `average`, of `average daily visits`
        "purpose": shape.thing.removesuffix(shape.head).strip(),  # `notice`, of `notice weeks`
        "bare": bare,  # daily visits
        "lead": lead,  # `warranty`, of `warranty expiry date`
    }


def _event(name: str) -> str:
    """The participle in `date watered`, `watered date` or `last watered date`."""
    done = [each for each in name.split() if each not in ("date", "month", "of", "year")]
    is_dated = 0 < len(done) < len(name.split())
    if not is_dated or not set(done[:-1]) <= {"first", "last"}:
        return ""
    verb, pack = done[-1], packs.load()
    is_done = vocabulary.participle(verb, pack) == verb
    voices = [senses.TRANSITIVE, *[senses.LABILE] * (not verb.endswith("ed"))]
    is_done = is_done and senses.of_verb(verb, pack) in voices
    is_done = is_done and verb not in libraries.words("plannings") | libraries.words("provisions")
    return " ".join(done) if is_done else ""


def _doing(shape: Shape) -> str:
    """The noun for what a verb tells, if it is the whole heading or only a preposition follows."""
    if shape.thing or shape.rest not in ("", "at", "by", "on") or " " in shape.verb:
        return ""
    return _listed("doings", shape.verb)


def _listed(table: str, word: str) -> str:
    return next(iter(libraries.listing(table, word.lower())), "")


class Matcher:
    """Tests conditions on one column."""

    def __init__(self, column: Column, subject: Subject) -> None:
        self.column, self.parts = column, parts(column.heading)
        texts = {f"{ATTRIBUTE}.{name}": [text] for name, text in self.parts.items()}
        texts[ATTRIBUTE] = [column.heading.name]
        texts[f"{X}.noun"], texts[f"{X}.topic"] = [subject.noun], [subject.topic or ""]
        texts[f"{X}.setting"] = sorted(subject.settings) or [""]
        texts[f"{X}.heading"] = sorted(subject.headings) or [""]
        frame = column.cells[0][0].subject
        self._bound = {
            name: tuple(Fact(-1, frame, name, name, each or NOTHING) for each in listed)
            for name, listed in texts.items()
        }
        self._suits = lru_cache(None)(lambda kind: bool(KINDS[kind].suits(column)))

    def tests_of(self, production: s.Production) -> list[s.Condition] | None:
        """What is left to test of each value; None if the production does not suit the column."""
        tests = []
        for each in s.conjuncts(production.condition):
            left = self._reduced(each)
            if left is False:
                return None
            if left is not True:
                tests += s.conjuncts(left)
        return tests

    def _reduced(self, condition: s.Condition) -> s.Condition | bool:
        """The condition, less all that the column decides."""
        match condition:
            case s.And(conditions) | s.Or(conditions):
                decisive = isinstance(condition, s.Or)
                found = [self._reduced(each) for each in conditions]
                if any(each is decisive for each in found):
                    return decisive
                left = tuple(each for each in found if not isinstance(each, bool))
                return type(condition)(left) if len(left) > 1 else next(iter(left), not decisive)
            case s.Not(s.IsA(s.Slot(), name)) if name.text in KINDS:
                return not self._suits(name.text)
            case s.Not(inner):
                rest = self._reduced(inner)
                return not rest if isinstance(rest, bool) else s.Not(rest)
            case s.IsA(s.Slot(), name) if name.text in KINDS:
                return self._suits(name.text) and (KINDS[name.text].test or True)
            case s.IsA(s.Path(), name) if name.text in HEADING_KINDS:
                return HEADING_KINDS[name.text](self.column.heading)
        test, is_on_value = _compiled(condition)
        return condition if is_on_value else _decided(test, self._bound)


def _is_phrase(heading: Heading) -> bool:
    """Whether it is a singular noun phrase that ends in its head."""
    shape = heading.shape
    is_noun = shape.name == shapes.NOUN or (shape.name == shapes.UNKNOWN and shape.head.isupper())
    return is_noun and not (heading.is_plural or heading.counted or shape.rest)


def _is_compound(heading: Heading) -> bool:
    """Whether it is two common nouns, of which neither is more likely an adjective or a verb."""
    pack, said = packs.load(), heading.name.split()
    is_other = any(nouns.is_adjective(e, pack) or senses.is_in(e, "mostly_verb") for e in said)
    is_other = is_other or heading.name.partition(" ")[0].endswith("ing")
    return len(said) == 2 and all(nouns.is_noun(each, pack) for each in said) and not is_other


def _is_tally(heading: Heading) -> bool:
    """Whether it is a plural noun phrase that a count can go before."""
    shape = heading.shape
    is_noun = shape.name in (shapes.NOUN, shapes.UNKNOWN) and heading.is_plural
    is_sum = shape.head in libraries.words("sums") or " and " in heading.name
    return is_noun and not (shape.rest or is_sum)


def _is_numeric(heading: Heading) -> bool:
    """Whether a bare number can be what it names, as it cannot for `Turning` or `Birds home`."""
    pack, shape = packs.load(), heading.shape
    sense = senses.of_noun(shape.head, pack)
    if sense in ("", senses.MEASURE, senses.SORT) or shape.head in libraries.words("figures"):
        return True
    before = shape.thing.split()[:-1]
    is_plain = not any(vocabulary.is_plural(each, pack) for each in before)
    return shape.head.isupper() or (bool(before) and is_plain and not shape.head.endswith("ing"))


HEADING_KINDS: Mapping[str, Callable[[Heading], bool]] = {
    **headings.TESTS,
    "plural": lambda heading: heading.is_plural,
    "acronym": lambda heading: heading.shape.head.isupper() and len(heading.shape.head) > 1,
    "compound": _is_compound,
    "concrete": lambda h: senses.of_noun(h.shape.head, packs.load()) in _CONCRETE,
    "doubtful": lambda heading: senses.is_doubtful(heading.shape.head, packs.load()),
    "numeric": _is_numeric,
    "phrase": _is_phrase,
    "single": lambda heading: heading.name.isalpha(),
    "tally": _is_tally,
    "unit": lambda heading: units.is_symbol(heading.shape.head or NOTHING),
    "verb": lambda h: senses.is_in(senses.lemma(h.name, packs.load()), "mostly_verb"),
    "spelled": lambda heading: len(heading.shape.head) > 5 and heading.shape.head[1:].islower(),
}
VARIABLES = (
    *(_TAG, ATTRIBUTE, f"{X}.noun", f"{X}.topic", f"{X}.setting", f"{X}.heading"),
    *(f"{ATTRIBUTE}.{name}" for name in parts(Heading("", "", Shape("")))),
)


def holds(tests: Sequence[s.Condition], cell: Cell) -> bool:
    return all(_decided(_compiled(each)[0], {_TAG: cell}) for each in tests)


def _decided(test: Callable[[Bindings], bool], bound: Bindings) -> bool:
    try:
        return test(bound)
    except Undecided:
        return False


@lru_cache(maxsize=8192)
def _compiled(condition: s.Condition) -> tuple[Callable[[Bindings], bool], bool]:
    """The test, and whether it reads the value."""

    def as_variable(node: s.Node) -> s.Node:
        if isinstance(node, s.Path):
            return s.Path.of(".".join(step.name for step in node.steps))
        return s.Path.of(_TAG) if isinstance(node, s.Slot) else node

    test = open_domain().conditions.decide(s.rewritten(condition, as_variable), VARIABLES)
    return test, any(isinstance(node, s.Slot) for node in s.walk(condition))
