"""The classes of words in this folder's `words.toml`, and what part of speech a word is."""

from __future__ import annotations

import re
from pathlib import Path

from igendsl.packs.en.values import nouns, vocabulary
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.packs.pack import Pack

_WORDS = Path(__file__).with_name("words.toml")
_DOER = re.compile(r"([a-z]{5,})[eo]rs?")


def words(name: str) -> frozenset[str]:
    return vocabulary.words(name, _WORDS)


def entry(name: str, word: str) -> str:
    """The key of a table that lists the word, or nothing."""
    return next(iter(vocabulary.table(name, _WORDS).get(word, ())), "")


def is_word(word: str, pack: Pack) -> bool:
    """Whether a word in lower case is ordinary English."""
    is_listed = word in words("participles") or word in words("adjectives")
    return is_listed or nouns.is_common(word, pack) or _is_further_noun(word, pack)


def is_noun(word: str, pack: Pack) -> bool:
    return nouns.is_noun(word, pack) or _is_further_noun(word, pack)


def _is_further_noun(word: str, pack: Pack) -> bool:
    is_again = word.startswith("re") and len(word) > 5 and not word.endswith("ed")
    is_again = (
        is_again and nouns.is_noun(word[2:].removeprefix("-"), pack) and not pack.readings(word)
    )
    return word.removesuffix("s") in words("nouns") or is_again or is_doer(word, pack)


def is_doer(word: str, pack: Pack) -> bool:
    """Whether it names the doer of a verb: `prescriber`."""
    doer = _DOER.fullmatch(word)
    stems = (doer[1], f"{doer[1]}e", doer[1][:-1]) if doer else ()
    return any(each.part == VERB for stem in stems for each in pack.lexicon.lexemes(stem))


def singular(word: str, pack: Pack) -> str:
    """The noun of which a word is the regular or irregular plural, or nothing."""
    if word in words("singular_in_s"):
        return ""
    lemmas = (each.lexeme.lemma for each in pack.readings(word) if each.lexeme.part == NOUN)
    lemma = next((each for each in lemmas if each != word and word.endswith("s")), "")
    if word.endswith("s") and word[:-1] in words("nouns"):
        return word[:-1]
    return "person" if word == "people" else nouns.singular(word, pack) or lemma


def is_plural(word: str, pack: Pack) -> bool:
    """Whether a noun, known or not, is plural. An acronym is if it has a small `s`: `CPUs`."""
    low = word.lower()
    if low in words("plurals") or low in words("plural_in_s"):
        return True
    if low in words("singular_in_s") or word.endswith(("ss", "us", "is", "ics")):
        return False
    if word.endswith("as"):
        return bool(singular(low, pack))
    return word.endswith("s") and (
        len(word) > 3 or (len(word) == 3 and word[:-1].isupper()) or bool(singular(low, pack))
    )


def participle(word: str, pack: Pack) -> str:
    """The participle of a verb in the past, such as `written` for `wrote`; else nothing."""
    if word in words("participles") or word in words("past_forms"):
        return word
    is_unknown = word.endswith("ed") and not word.endswith("eed") and not pack.readings(word)
    is_regular = is_unknown and len(word) > 5 and not nouns.is_noun(word, pack)
    return nouns.past_participle(word, pack) or (word if is_regular else "")


def base(word: str, pack: Pack) -> str:
    """The dictionary form of a verb: `need` for `needs`."""
    return next((r.lexeme.lemma for r in pack.readings(word) if r.lexeme.part == VERB), word)
