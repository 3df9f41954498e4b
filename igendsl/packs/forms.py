"""Which word a rule means by `{plays}` or `{"grand prize"}`, where the lexicon offers several."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from igendsl.packs.errors import PackError
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NAME, NOUN, VERB, Reading
from igendsl.packs.pack import Pack

_RARE = frozenset({"first", "second", "historic", "subjunctive"})
_FINITE = frozenset({"present", "third"})


class Word(NamedTuple):
    """One word of a form. With no `reading`, it stays as it is written."""

    written: str
    reading: Reading | None = None


class Hints(NamedTuple):
    """What the rule shows: the `part` of speech that it names, and where the form stands."""

    part: str = ""
    has_tag: bool = False
    opens_predicate: bool = False
    follows_modifier: bool = False
    precedes_noun: bool = False
    follows_noun: bool = False
    follows_tag: bool = False
    follows_auxiliary: bool = False


def read_form(written: str, hints: Hints, pack: Pack) -> list[Word]:
    """The words of a form; raises PackError if the pack does not know it or cannot tell which."""
    words = written.split()
    if len(words) < 2 or pack.readings(written):
        return [Word(written, _choose(written, hints, pack))]
    if words[0] in pack.word_class("reflexives"):
        return [Word(words[0]), *read_form(" ".join(words[1:]), Hints(VERB), pack)]
    head = _head_noun(words, pack) if hints.part != VERB else None
    first = pack.readings(words[0])
    may_be_verb = hints.part == VERB or (not hints.part and pack.is_finite_verb(words[0]))
    is_only_verb = all(each.lexeme.part == VERB for each in first)
    if may_be_verb and (head is None or is_only_verb or not hints.has_tag):
        verb = _choose(words[0], Hints(VERB), pack)
        return [Word(words[0], verb), Word(" ".join(words[1:]))]
    if head is None:
        raise PackError(_unknown(written, pack))
    found = [_modifier(word, pack) for word in words[:head]]
    found.append(Word(words[head], _choose(words[head], Hints(NOUN), pack)))
    is_near = True
    for word in words[head + 1 :]:
        is_near = is_near and word not in pack.word_class("prepositions")
        found.append(_modifier(word, pack) if is_near else Word(word))
    return found


def _head_noun(words: Sequence[str], pack: Pack) -> int | None:
    """The place of the noun that a phrase is about, which stands before any preposition."""
    prepositions = pack.word_class("prepositions")
    end = next((at for at, word in enumerate(words) if at and word in prepositions), len(words))
    places = [end - 1] if pack.head_noun == "last" else range(end)
    nouns = [at for at in places if _of_part(pack.readings(words[at]), NOUN)]
    only_nouns = [
        at for at in nouns if not _of_part(pack.readings(words[at]), ADJECTIVE, DETERMINER)
    ]
    return next(iter(only_nouns or nouns), None)


def _modifier(word: str, pack: Pack) -> Word:
    """Where adjectives agree, one that the pack does not know is an error."""
    readings = pack.readings(word)
    if not readings and ADJECTIVE in pack.lexicon.morphology.paradigms:
        raise PackError(_unknown(word, pack))
    return Word(word, next(iter(_of_part(readings, DETERMINER, ADJECTIVE)), None))


def other_than_noun(written: str, pack: Pack) -> Reading | None:
    """What a word that may be a noun is after a value that it does not count, if not a noun."""
    readings = _likely(pack.readings(written))
    finite = [each for each in _of_part(readings, VERB) if each.features >= _FINITE]
    adjectives = _of_part(readings, ADJECTIVE) if pack.head_noun == "first" else []
    return next(iter(adjectives or finite), None)


def _choose(written: str, hints: Hints, pack: Pack) -> Reading:
    readings = pack.readings(written)
    is_attributive = hints.follows_modifier or hints.part == ADJECTIVE
    if is_attributive and len(_participles(written, readings)) == len(readings):
        readings = _of_part(pack.hooks.guess(written), ADJECTIVE) or readings
    readings = _of_part(readings, hints.part) if hints.part else _likely(readings)
    if not readings:
        raise PackError(_unknown(written, pack, hints.part))
    verbs, nouns = _of_part(readings, VERB), _of_part(readings, NOUN, NAME)
    finite = verbs if verbs and pack.is_finite_verb(written) else []
    finite = [] if hints.follows_auxiliary and len(readings) > len(verbs) else finite
    singular = [each for each in nouns if not each.features]
    has_genders = bool(pack.word_class("copular_verbs"))
    is_counted = hints.follows_tag and has_genders and bool(nouns)
    participles = _participles(written, verbs) if hints.follows_auxiliary else []
    if participles and not (hints.follows_modifier or is_counted):
        preferred = participles
    elif hints.opens_predicate or written in pack.word_class("auxiliaries"):
        preferred = verbs
    elif (hints.follows_noun or (hints.follows_tag and not nouns)) and pack.head_noun == "first":
        preferred = _of_part(readings, ADJECTIVE)
    elif hints.precedes_noun and (modifiers := _before_noun(readings, pack)):
        preferred = modifiers
    elif hints.follows_modifier or is_counted:
        preferred = nouns if not finite or singular or has_genders else []
    elif hints.has_tag and finite and nouns and not singular:
        lemma = nouns[0].lexeme.lemma
        advice = f"write `{lemma}` for the noun, or add `verb` after the colon"
        raise PackError(f"`{written}` may be a noun or a verb: {advice}")
    elif hints.has_tag and has_genders:
        preferred = _of_part(readings, ADJECTIVE) or finite or singular
    else:
        preferred = singular if hints.has_tag else []
    plain = [each for each in readings if not each.features and each.lexeme.part != VERB]
    modifiers = _of_part(readings, DETERMINER, ADJECTIVE) if has_genders else []
    return (preferred or finite or modifiers or plain or readings)[0]


def _likely(readings: Sequence[Reading]) -> Sequence[Reading]:
    """Without the verb forms that reports seldom use, if the word can be something else."""
    return [each for each in readings if each.features.isdisjoint(_RARE)] or readings


def _before_noun(readings: Sequence[Reading], pack: Pack) -> list[Reading]:
    """Where most adjectives follow their noun, a word that can be the noun is, unless listed."""
    modifiers = _of_part(readings, DETERMINER, ADJECTIVE)
    if pack.head_noun == "last" or not _of_part(readings, NOUN):
        return modifiers
    leading = pack.word_class("before_nouns")
    return [
        each for each in modifiers if each.lexeme.part == DETERMINER or each.lexeme.lemma in leading
    ]


def _participles(written: str, verbs: Sequence[Reading]) -> list[Reading]:
    return [
        Reading(lexeme, cell)
        for lexeme, _ in verbs
        for cell, form in lexeme.forms.items()
        if form == written and "participle" in cell
    ]


def _of_part(readings: Sequence[Reading], *parts: str) -> list[Reading]:
    return [each for part in parts for each in readings if each.lexeme.part == part]


def _unknown(written: str, pack: Pack, part: str = "") -> str:
    return f"the `{pack.name}` pack does not know the {part or 'word'} `{written}`"
