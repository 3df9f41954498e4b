"""Clauses whose subject is a noun phrase and not an entity: `{le} {maison} {est} {grand}`."""

from __future__ import annotations

from collections.abc import Container, Sequence

from igendsl.packs import Pack
from igendsl.packs.features import CASE, NONE, PLURAL
from igendsl.packs.lexicon import ADJECTIVE, NOUN, VERB
from igendsl.packs.phrases import AND
from igendsl.realizing.finishing.noun_phrases import (
    is_for_people,
    is_verb_of,
    last_word,
    part_of,
    phrase_start,
)
from igendsl.realizing.finishing.steps import Form, Kind, Mention, Nominal, Piece, Step, Value

_PAUSES = (Kind.PAUSE, Kind.STOP)


def link_subjects(visible: Sequence[Step], apart: Container[Step], pack: Pack) -> None:
    """Give a verb the noun that opens its clause, and its complements what the verb agrees with.

    The forms in `apart` say nothing of a subject, and are no complements.
    """
    start, verb = 0, None
    for at, step in enumerate(visible):
        if isinstance(step, Piece) and _opens_clause(step, pack):
            start = at + 1
        elif isinstance(step, Mention) and not (step.ending or _is_governed(step, pack)):
            verb = verb if verb and verb.tags else None
        elif isinstance(step, Form) and step.head is None:
            _follow_count(step, visible, pack)
            if part_of(step) == VERB and _is_finite(step, pack):
                subjects = _subjects(visible, start, at, pack)
                verb = _with_subject(step, subjects, verb if start == at else None, pack)
            elif verb and (verb.head or verb.tags) and step not in apart and _is_complement(step):
                step.head, step.tags, step.entities = verb.head, verb.tags, ()
                step.features = pack.dimensions.over(step.features, verb.features & PLURAL)
                _follow_count(step, visible, pack)
            elif step not in apart and _is_complement(step) and _follows_copula(visible, at, pack):
                subjects = _subjects(visible, start, at - 1, pack)
                verb = _with_subject(step, subjects, None, pack) if subjects else verb


def _follows_copula(visible: Sequence[Step], at: int, pack: Pack) -> bool:
    """Whether the step before is a string that is just a copula: `$a | the "sont" {fermé}`."""
    before = visible[at - 1] if at else None
    is_word = isinstance(before, Piece) and " " not in before.text
    return is_word and is_verb_of(before, pack.word_class("copular_verbs"), pack)


def _is_complement(form: Form) -> bool:
    """Whether the form can describe a subject, and names nothing to agree with."""
    return form.is_implicit and part_of(form) in (VERB, ADJECTIVE, NOUN)


def _with_subject(verb: Form, subjects: Sequence[Step], earlier: Form | None, pack: Pack) -> Form:
    """With no subject of its own, as after `and`, a verb has that of the `earlier` one.

    Several subjects are plural, and have the pack's first gender if one of them does.
    """
    if verb.is_implicit and subjects:
        forms = (each for each in subjects if isinstance(each, Form))
        defaults = pack.dimensions.defaults
        usual = (each for each in forms if each.reading and each.reading.lexeme.features & defaults)
        verb.head = next(usual, subjects[-1])
        verb.features = pack.dimensions.over(verb.features, PLURAL if subjects[1:] else NONE)
    elif verb.is_implicit and earlier is not None and earlier.is_implicit and earlier.head:
        verb.head = earlier.head
        verb.features = pack.dimensions.over(verb.features, earlier.features & PLURAL)
    return verb


def _subjects(visible: Sequence[Step], start: int, verb: int, pack: Pack) -> list[Step]:
    """The subject of the verb, after any that `and` joins to it from the start of the sentence."""
    last = _subject(visible, start, verb, pack)
    is_joined = start > 1 and visible[start - 1].text == pack.conjunctions.get(AND)
    is_verbless = is_joined and not any(_has_verb(each, pack) for each in visible[:start])
    first = _subject(visible[:start], 0, start - 1, pack) if last and is_verbless else None
    return [each for each in (first, last) if each]


def _subject(visible: Sequence[Step], start: int, verb: int, pack: Pack) -> Step | None:
    """The noun whose phrase opens the clause, unless an entity is mentioned as its subject."""
    mentions = [each for each in visible[start : verb + 2] if isinstance(each, Mention)]
    is_inverted = bool(pack.word_class("dative_prepositions"))
    for each in mentions:
        if not (each.ending or _is_governed(each, pack)) and (each.index < verb or is_inverted):
            return None
    for at, step in enumerate(visible[start:verb], start):
        if part_of(step) == VERB:
            return None
        has_article = isinstance(step, Value) and any(f.name in ("the", "a") for f in step.filters)
        if has_article or part_of(step) == NOUN:
            assert isinstance(step, Form | Value)
            lead = visible[start : phrase_start(visible, at)]
            is_first = all(each.text.lower() in pack.word_class("determiners") for each in lead)
            case = pack.dimensions.only(step.features, CASE) - pack.dimensions.defaults
            return step if is_first and not case else None
    return None


def _follow_count(form: Form, visible: Sequence[Step], pack: Pack) -> None:
    """A word that agrees with a count also takes the gender of the noun that is counted."""
    has_own_gender = part_of(form) == NOUN and (form.numeral or not is_for_people(form, pack))
    if len(form.tags) == 1 and not (form.entities or has_own_gender or form.head):
        counted = (each for each in visible if isinstance(each, Form) and each.numeral)
        tag = form.tags[0].tag
        form.head = next((e for e in counted if e.numeral and e.numeral.tag == tag), None)


def _has_verb(step: Step, pack: Pack) -> bool:
    words = step.text.split() if isinstance(step, Piece) else ()
    return part_of(step) == VERB or any(map(pack.is_finite_verb, words))


def _is_finite(verb: Form, pack: Pack) -> bool:
    written = verb.reading.features if verb.reading else verb.features
    return pack.word_class("non_finite").isdisjoint(pack.dimensions.over(verb.features, written))


def _is_governed(mention: Nominal, pack: Pack) -> bool:
    return mention.place.before.rpartition(" ")[2].lower() in pack.word_class("prepositions")


def _opens_clause(step: Piece, pack: Pack) -> bool:
    known = pack.word_class
    return step.kind in _PAUSES or last_word(step) in known("coordinators") | known("subordinators")
