"""The role of each mention and value in a sentence, and the place that it stands in.

A role comes from the rule where a filter states it, and otherwise from the derivation: the subject
is what a predicate or an agreeing verb follows. Only inside plain strings, which have no structure,
do the pack's word classes decide. Where all these leave doubt, the entity is named.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from igendsl.packs import Pack
from igendsl.packs.lexicon import VERB
from igendsl.packs.phrases import AND
from igendsl.realizing.finishing.filters import FOR_LISTS
from igendsl.realizing.finishing.steps import (
    SUBJECTS,
    Form,
    Kind,
    Mention,
    Nominal,
    Piece,
    Role,
    Step,
    Value,
)
from igendsl.text.tokens import token_texts

_EDGE, _VALUE, _VERB, _OWNED = "<edge>", "<value>", "<verb>", "<owned>"
"""What stands beside a mention when it is not a word of a string."""

_BOUNDS = (_EDGE, ".", "!", "?", ";")
_PAUSES = (",", ":", ")")


class _Setting(NamedTuple):
    """All that decides a role. `fronted`: the value before it closes a prepositional phrase."""

    before: str
    after: str
    is_possessive: bool
    is_predicated: bool
    fronted: bool


def assign_roles(visible: Sequence[Step], pack: Pack) -> None:
    """Give each mention and value its role and its place, and mark clauses that drift."""
    subject: Step | None = None
    for at, step in enumerate(visible):
        if isinstance(step, Nominal):
            before, after = _cue(visible, at - 1, -1), _cue(visible, at + 1, 0)
            step.role = _role_of(step, visible, at, before, after, subject is None, pack)
            _set_place(step, visible, at, before, pack)
            step.is_conjunct = any(_are_conjoined(visible, at + n, pack) for n in (-1, 1))
            step.adds_clause = subject is not None and _adds_clause(step, visible, at, pack)
            subject = step if step.role in SUBJECTS else subject
        elif isinstance(step, Piece) and step.kind is Kind.WORDS:
            is_about_subject = at <= 2 and isinstance(visible[0], Nominal)
            relatives = pack.word_class("relatives") | pack.word_class("relative_adverbs")
            step.drift = not is_about_subject and not relatives.isdisjoint(_tokens(step.text))


def _role_of(
    step: Nominal,
    visible: Sequence[Step],
    at: int,
    before: str,
    after: str,
    lacks_subject: bool,
    pack: Pack,
) -> Role:
    is_possessive = _is_possessive(step) or (
        at + 1 < len(visible) and visible[at + 1].kind is Kind.POSSESSIVE
    )
    if step.stated_role is not None and not is_possessive:
        return step.stated_role
    verb = visible[at - 1] if before == _VERB else None
    is_inverted = isinstance(verb, Form) and lacks_subject and step.entity in verb.entities
    if verb is not None and verb.text in pack.word_class("naming_words"):
        before = verb.text
    elif is_inverted and not is_possessive and at > 1:
        return Role.SUBJECT
    fronted = before == _VALUE and _cue(visible, at - 2, -1) in pack.word_class("prepositions")
    role = _role(_Setting(before, after, is_possessive, step.is_predicated, fronted), pack)
    return Role.UNCLEAR if step.is_antecedent and role not in SUBJECTS else role


@lru_cache(maxsize=8192)
def _role(setting: _Setting, pack: Pack) -> Role:
    before, after, is_possessive, is_predicated, fronted = setting
    known = pack.word_class
    opens = before in _BOUNDS or before in known("subordinators")
    is_determined = before == _OWNED or before in known("determiners") - known("clause_linkers")
    if is_possessive:
        return Role.UNCLEAR if is_determined else Role.OWNING_SUBJECT if opens else Role.OWNER
    if opens:
        needs_noun = after in known("relativisers") or after in known("prepositions")
        is_bare = is_predicated or after == _VERB or (after[:1].isalpha() and not needs_noun)
        return Role.SUBJECT if is_bare else Role.NAMED_SUBJECT
    linkers = ("coordinators", "adverbs", "clause_linkers", "relatives")
    may_open = fronted or before in _PAUSES or any(before in known(name) for name in linkers)
    if may_open and (is_predicated or _opens_predicate(after, pack)):
        return Role.SUBJECT
    closes = after in _BOUNDS or after in known("prepositions") or after in known("articles")
    is_governed = before in known("prepositions")
    if closes and before not in known("naming_words") and (is_governed or _is_verb(before, pack)):
        return Role.OBJECT
    return (
        Role.COMPLEMENT if is_governed and before not in known("clause_linkers") else Role.UNCLEAR
    )


def _adds_clause(step: Nominal, visible: Sequence[Step], at: int, pack: Pack) -> bool:
    """Whether a mention after `and` is a subject, or owns a noun that a verb follows."""
    if not isinstance(step, Mention) or visible[at - 1].text != pack.conjunctions.get(AND):
        return False
    if step.role is not Role.OWNER:
        return step.role is Role.SUBJECT
    owned = list(
        takewhile(lambda e: not isinstance(e, Nominal) or _is_attribute(e), visible[at + 1 :])
    )
    has_copula = any(not pack.word_class("copulas").isdisjoint(e.text.split()) for e in owned)
    return has_copula or any(_cue(owned, n, 0) == _VERB for n in range(1, len(owned)))


def _are_conjoined(visible: Sequence[Step], at: int, pack: Pack) -> bool:
    """Whether the step at `at` is just `and`, between two values."""
    if not 0 < at < len(visible) - 1 or visible[at].text != pack.conjunctions.get(AND):
        return False
    return all(
        isinstance(each, Value) and not each.prints_attribute
        for each in (visible[at - 1], visible[at + 1])
    )


def _opens_predicate(word: str, pack: Pack) -> bool:
    return word in pack.word_class("adverbs") or _is_verb(word, pack)


def _is_verb(word: str, pack: Pack) -> bool:
    return word == _VERB or (word.isalpha() and pack.is_finite_verb(word))


def _set_place(step: Nominal, visible: Sequence[Step], at: int, before: str, pack: Pack) -> None:
    left, right = visible[max(0, at - 2) : at], visible[at + 1 : at + 2]
    follows_value = before == _VALUE or (before == "," and _cue(visible, at - 2, -1) == _VALUE)
    # In `the $brand @x` and `$brand's @x`, the name is in a noun phrase that has its determiner.
    is_led = at == 1 or _cue(visible, at - 2, -1) in pack.word_class("determiners")
    is_inside = before == _VALUE and is_led
    is_inside |= bool(left) and left[-1].text in ("'s", "’s")
    step.row, step.index = visible, at
    step.place = step.place._replace(
        before="" if step.exact else _words_before(left),
        after="" if _is_possessive(step) else _words_after(right),
        follows_value=(follows_value if isinstance(step, Value) else is_inside) and not step.exact,
        opens_sentence=not left,
        filtered=any(each.name not in FOR_LISTS for each in step.filters),
        is_subject=step.role in SUBJECTS and _has_predicate(visible[at + 1 :]),
        is_predicate=len(left) > 1 and _leads_to_predicate(left[0], pack),
        before_value=not _is_possessive(step) and bool(right) and _is_value(right[0]),
        is_modifier=not _is_possessive(step) and bool(right) and _is_modified(right[0]),
    )
    step.determined = (
        before == _OWNED
        or before in pack.word_class("articles")
        or before in pack.word_class("possessives")
        or before in pack.word_class("possessive_endings")
        or (at > 0 and visible[at - 1].kind is Kind.JOINER)
    )


def _is_value(step: Step) -> bool:
    return isinstance(step, Nominal) and not (isinstance(step, Value) and step.prints_attribute)


def _leads_to_predicate(step: Step, pack: Pack) -> bool:
    """Whether a verb after this step has an entity for its subject."""
    if isinstance(step, Mention):
        return not step.ending and step.role in SUBJECTS
    joints = pack.word_class("coordinators") | pack.word_class("relativisers") | {","}
    return step.text.rpartition(" ")[2] in joints


def _has_predicate(following: Sequence[Step]) -> bool:
    """Whether words follow, so that what is before them is no heading or label."""
    has_words = any(each.kind is Kind.WORDS or _is_attribute(each) for each in following)
    return has_words and following[0].text != ":"


def _is_attribute(step: Step) -> bool:
    return isinstance(step, Value) and step.prints_attribute


def _is_modified(step: Step) -> bool:
    """Whether the step is a noun's form, or is tied to what is before it."""
    if isinstance(step, Form):
        return step.reading is not None and step.reading.lexeme.part != VERB
    return step.kind is Kind.JOINER and step.text == "-"


def _words_before(left: Sequence[Step]) -> str:
    """The rule's words that end the row: a string's, whose last word may be a piece of its own."""
    if not left or left[-1].kind not in (Kind.WORDS, Kind.JOINT):
        return ""
    last = left[-1]
    if (
        last.exact
        and len(left) > 1
        and left[-2].kind is Kind.WORDS
        and left[-2].source is last.source
    ):
        return f"{left[-2].text}{last.gap}{last.text}"
    return last.text


def _words_after(right: Sequence[Step]) -> str:
    is_open = bool(right) and not right[0].exact and isinstance(right[0], Piece)
    return right[0].text if is_open and right[0].kind in (Kind.WORDS, Kind.SUFFIX) else ""


def _cue(visible: Sequence[Step], at: int, side: int) -> str:
    """The word or mark on one side of a step, in lower case, or what kind of step it is."""
    if not 0 <= at < len(visible):
        return _EDGE
    step = visible[at]
    if isinstance(step, Nominal):
        return _OWNED if side and _is_possessive(step) else _VALUE
    if isinstance(step, Form) and step.reading and step.reading.lexeme.part == VERB:
        return _VERB
    return (_tokens(step.text) or (_EDGE,))[side]


def _is_possessive(step: Nominal) -> bool:
    return isinstance(step, Mention) and bool(step.ending)


@lru_cache(maxsize=16384)
def _tokens(text: str) -> tuple[str, ...]:
    return tuple(token_texts(text.lower()))
