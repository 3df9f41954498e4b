"""Which steps agree with which: the words of a noun phrase, and verbs with their subjects."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.packs import Pack
from igendsl.packs.features import CASE
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NOUN, VERB
from igendsl.realizing.finishing.noun_phrases import (
    PLACES,
    governed_case,
    head_of,
    is_for_people,
    is_verb_of,
    last_word,
    noun_phrase,
    numeral_of,
    part_of,
    past_numeral,
    phrase_start,
    share_features,
)
from igendsl.realizing.finishing.steps import Form, Kind, Mention, Nominal, Piece, Role, Step, Value
from igendsl.realizing.finishing.subjects import link_subjects

_NOT_SUBJECTS = (Role.OWNING_SUBJECT, Role.OWNER, Role.COMPLEMENT)
_DECLINED = frozenset({"duration", "measure", "ordinal"})
_PREDICATIVE, _REFLEXIVE = {"predicative"}, {"reflexive"}


def link(visible: Sequence[Step], pack: Pack) -> None:
    """Give determiners, adjectives, possessives and numerals their noun; roles must be known."""
    latest: dict[int | None, Role] = {}
    apart: set[Step] = set()
    for at, step in enumerate(visible):
        if isinstance(step, Nominal):
            latest[step.entity] = step.role
            if isinstance(step, Value) or (isinstance(step, Mention) and step.ending):
                step.noun, step.phrase_end = noun_phrase(visible, at + 1)
            if isinstance(step, Mention) and (counted := past_numeral(visible, step.noun))[0]:
                step.noun, step.phrase_end = counted
            for each in step.filters:
                if each.name in PLACES and each.name in pack.articles:
                    step.place = step.place._replace(before=pack.articles[each.name])
            if any(each.name in _DECLINED for each in step.filters):
                case = governed_case(last_word(visible[at - 1]) if at else "", pack)
                step.features = pack.dimensions.over(step.features, case)
        elif not isinstance(step, Form):
            continue
        elif part_of(step) == NOUN:
            step.numeral = numeral_of(visible, at, pack)
        elif step.is_implicit and _is_in_perfect(visible, at, pack):
            step.entities = ()
            apart.add(step)
        elif part_of(step) in (DETERMINER, ADJECTIVE) or _is_participle(step):
            _link_modifier(step, visible, at, pack)
        elif part_of(step) == VERB:
            if at and last_word(visible[at - 1]) in pack.word_class("reflexives"):
                step.features |= _REFLEXIVE & pack.dimensions.dimension.keys()
            # In `Ada's father IS(x)` the verb has the tense of Ada, but not her number.
            is_apart = any(latest.get(each) in _NOT_SUBJECTS for each in step.entities)
            if is_apart and step.is_implicit and step.follows_pronoun:
                step.entities = ()
                apart.add(step)
    share_features(visible, pack)
    for at, step in enumerate(visible):
        if not (isinstance(step, Form) and step.is_implicit and part_of(step) == NOUN):
            continue
        if not _names_subject(step, visible, at, pack):
            step.entities = ()
            apart.add(step)
    if pack.word_class("copular_verbs"):
        link_subjects(visible, apart, pack)


def _link_modifier(step: Form, visible: Sequence[Step], at: int, pack: Pack) -> None:
    """One with a target of its own joins only a noun form, to which a determiner passes it."""
    head = head_of(visible, at, pack)
    if part_of(step) == VERB:
        follows = step.is_implicit and head in visible[:at]
        step.head = head if follows and not _follows_auxiliary(visible, at, pack) else None
    elif step.is_implicit or (isinstance(head, Form) and head.source is step.source):
        step.head = head
    elif isinstance(head, Form) and head.is_implicit and part_of(step) == DETERMINER:
        head.tags, head.entities, head.is_implicit = step.tags, step.entities, False
        step.head = head
    if head is None and part_of(step) == ADJECTIVE:
        follows_determiner = at > 0 and part_of(visible[at - 1]) == DETERMINER
        if follows_determiner:  # The noun is left out, as in `the {old}`.
            determiner = visible[at - 1]
            assert isinstance(determiner, Form)
            assert determiner.reading is not None
            case = pack.dimensions.only(determiner.features, CASE)
            given = case | determiner.reading.lexeme.features
        else:
            given = frozenset(_PREDICATIVE & pack.dimensions.dimension.keys())
        step.features = pack.dimensions.over(step.features, given)


def _is_participle(step: Form) -> bool:
    written = step.reading.features if step.reading else step.features
    return part_of(step) == VERB and "participle" in step.features | written


def _follows_auxiliary(visible: Sequence[Step], at: int, pack: Pack) -> bool:
    auxiliaries = pack.word_class("perfect_auxiliaries")
    return is_verb_of(_latest_verb(visible, at, pack), auxiliaries, pack)


def _is_in_perfect(visible: Sequence[Step], at: int, pack: Pack) -> bool:
    """Whether the step is a participle after `have`, which does not agree with the subject."""
    step = visible[at]
    return isinstance(step, Form) and _is_participle(step) and _follows_auxiliary(visible, at, pack)


def _latest_verb(visible: Sequence[Step], at: int, pack: Pack) -> Step | None:
    """The nearest verb form before this place, or string with a copula or an auxiliary in it."""
    known = pack.word_class("copular_verbs") | pack.word_class("perfect_auxiliaries")
    for step in reversed(visible[:at]):
        if part_of(step) == VERB:
            assert isinstance(step, Form)
            if not _is_participle(step) or is_verb_of(step, known, pack):
                return step
        elif step.kind in (Kind.WORDS, Kind.JOINT) and not isinstance(step, Form):
            for word in reversed(step.text.replace("'", "' ").split()):
                if is_verb_of(found := Piece(Kind.WORDS, word), known, pack):
                    return found
    return None


def _names_subject(noun: Form, visible: Sequence[Step], at: int, pack: Pack) -> bool:
    """Whether a noun with no target says what the production's entity is.

    Where nouns have genders, only a noun for a person does, after a copula or in apposition.
    """
    dimensions, copulas = pack.dimensions, pack.word_class("copular_verbs")
    if dimensions.only(noun.features, CASE) - dimensions.defaults:
        return False
    if not copulas or not is_for_people(noun, pack):
        return not copulas
    start = phrase_start(visible, at)
    if any(isinstance(each, Mention) for each in visible[start:at]) or not start:
        return False
    before = visible[start - 1]
    if last_word(before) in pack.word_class("role_words"):
        return True
    if start > 1 and before.text in (",", "(") and isinstance(visible[start - 2], Mention):
        return True
    is_governed = last_word(before) in pack.word_class("prepositions")
    is_governed = is_governed and not isinstance(visible[start], Value)
    return not is_governed and is_verb_of(_latest_verb(visible, at, pack), copulas, pack)
