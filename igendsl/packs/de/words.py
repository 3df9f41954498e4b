"""German words that the lexicon need not list: compounds, derived adjectives, prefixed verbs."""

from __future__ import annotations

import re
from dataclasses import replace

from igendsl.packs.inflecting import Inflecting, as_form_of
from igendsl.packs.lexicon import ADJECTIVE, NOUN, VERB, Lexeme, Reading

_GENDERS = ("feminine", "masculine", "neuter")
_SHORTEST_PART = 3
_LONGEST_WORD = 64
_LINKS = ("", "s", "es", "n", "en", "e", "er", "ens")
_ENDINGS = ("", "e", "en", "er", "es", "em")
_DEGREE = re.compile(r"(.{2,}?)(?:er|e?st)")
_NO_UMLAUTS = str.maketrans("äöü", "aou")
_PARTICIPLE = frozenset({"participle"})


def noun(word: str, hooks: Inflecting, is_sure: bool = True) -> Reading | None:
    """A listed noun, a compound that ends in one, or a noun whose ending shows its gender.

    Unless the word `is_sure` to be a noun it may be a name, so both halves of a compound must be
    known, and the last must not be one that ends many names.
    """
    if listed := hooks.reading(word, NOUN):
        return listed
    if not word[:1].isupper() or len(word) > _LONGEST_WORD:
        return None
    start, hyphen, last = word.rpartition("-")
    if hyphen:
        found = noun(last, hooks, is_sure)
        return found and _prefixed(start + hyphen, found)
    for at in range(_SHORTEST_PART - 1, len(word) - 1):
        tail = hooks.reading(word[at:].capitalize(), NOUN) if word[at:].islower() else None
        if tail and _is_compound(word[:at], word[at:], tail, hooks, is_sure):
            return _prefixed(word[:at], tail, lowers=True)
    return hooks.by_ending(word, NOUN, _GENDERS) if word.isalpha() else None


def adjective(word: str, hooks: Inflecting) -> Reading | None:
    """A listed adjective, its comparative or superlative, a participle, or one by its ending."""
    if listed := hooks.reading(word, ADJECTIVE):
        return listed
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if word.endswith(ending) and stem.isalpha() and _is_adjective(stem, hooks):
            return as_form_of(hooks.invented(stem, ADJECTIVE), word)
    return None


def verb(word: str, hooks: Inflecting) -> Reading | None:
    """A listed verb with a separable prefix, in one word as it is at the end of a clause."""
    prefixes = sorted(hooks.pack.word_class("separable_prefixes"), key=lambda p: (-len(p), p))
    for prefix in prefixes:
        if word.startswith(prefix) and (base := hooks.reading(word[len(prefix) :], VERB)):
            found = _prefixed(prefix, base)
            if found.lexeme.lemma in hooks.pack.word_class("separable_with_sein"):
                return found._replace(lexeme=replace(found.lexeme, marks=frozenset({"with_sein"})))
            return found
    return None


def participle(lexeme: Lexeme, hooks: Inflecting) -> str:
    """That which is listed, or else a regular verb's."""
    if _PARTICIPLE in lexeme.forms:
        return lexeme.forms[_PARTICIPLE]
    prefixes = tuple(hooks.pack.word_class("inseparable_prefixes"))
    is_bare = lexeme.lemma.endswith("ieren") or lexeme.lemma.startswith(prefixes)
    return "ge" * (not is_bare) + hooks.pack.form(lexeme, frozenset({"plural", "second"}))


def _is_compound(start: str, end: str, tail: Reading, hooks: Inflecting, is_sure: bool) -> bool:
    ends_names = tail.lexeme.lemma.lower() in hooks.pack.word_class("name_tails")
    if ends_names and not is_sure:
        return False
    if (
        is_sure
        and not ends_names
        and len(start) >= _SHORTEST_PART
        and len(end) > _SHORTEST_PART + 1
    ):
        return True
    lower, readings = start.lower(), hooks.pack.lexicon.readings
    if lower in hooks.pack.word_class("separable_prefixes") | hooks.pack.word_class("first_parts"):
        return len(end) >= _SHORTEST_PART
    stems = {start.removesuffix(link) for link in _LINKS}
    return any(
        readings(stem)
        or readings(stem.lower())
        or readings(f"{stem.lower()}en")
        or readings(f"{stem}e")
        for stem in stems
        if len(stem) >= _SHORTEST_PART
    ) or any(noun(stem, hooks) for stem in sorted(stems) if len(stem) > 2 * _SHORTEST_PART)


def _is_adjective(stem: str, hooks: Inflecting) -> bool:
    if stem[2:].endswith(tuple(hooks.pack.word_class("adjective_endings"))):
        return True
    known = (hooks.reading(stem, VERB), verb(stem, hooks))
    if any(each and each.lexeme.forms.get(_PARTICIPLE) == stem for each in known):
        return True
    degree = _DEGREE.fullmatch(stem)
    if degree is None:
        return stem.startswith("un") and _is_adjective_stem(stem[2:], hooks)
    plain = degree[1].translate(_NO_UMLAUTS)
    return any(_is_adjective_stem(each, hooks) for each in (degree[1], plain, f"{degree[1]}e"))


def _is_adjective_stem(stem: str, hooks: Inflecting) -> bool:
    is_derived = stem[2:].endswith(tuple(hooks.pack.word_class("adjective_endings")))
    return is_derived or hooks.reading(stem, ADJECTIVE) is not None


def _prefixed(start: str, reading: Reading, lowers: bool = False) -> Reading:
    def joined(form: str) -> str:
        return start + (form.lower() if lowers else form)

    lexeme = reading.lexeme
    forms = {cell: joined(form) for cell, form in lexeme.forms.items()}
    return Reading(replace(lexeme, lemma=joined(lexeme.lemma), forms=forms), reading.features)
