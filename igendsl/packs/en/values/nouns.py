"""Common nouns: the head of a phrase, whether it is counted, and its letter case."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.features import PLURAL
from igendsl.packs.lexicon import ADJECTIVE, NOUN, VERB
from igendsl.packs.pack import Pack

ANY = "any"
"""Among classes of noun, stands for all of them."""

CLASSES = ("illness", "food", "discipline", "sport", "genre", "person", "substance", "organism")
STUFFS = ("illness", "food", "discipline", "sport", "genre", "substance", "colour")
"""Classes whose nouns often go with no article."""

_KNOWN = (*CLASSES, "instrument", "colour", "thing", "noun")
_PREFIXES = ("anti", "co", "ex", "neo", "non", "post", "pre", "semi", "sub")
_YEAR = re.compile(r"[12]\d{3}(?:[-–/]\d{2,4})?")
_ASIDE = re.compile(r"\s*[(\[].*|\s[-–—]\s.*|[,;:](?:\s.*|$)", re.DOTALL)


class NounPhrase(NamedTuple):
    """`core` are the words up to the head, and `rest` those after it, less any aside."""

    core: tuple[str, ...]
    rest: tuple[str, ...]

    @property
    def head(self) -> str:
        return self.core[-1] if self.core else ""


@lru_cache(REMEMBERED)
def parse(text: str, pack: Pack) -> NounPhrase:
    """The head is the last word before a preposition, a relative word or a trailing participle."""
    parts = tuple(_ASIDE.sub("", text).split())
    stops = pack.word_class("prepositions"), pack.word_class("relativisers")
    for at, word in enumerate(parts[1:], 1):
        is_stop = word in stops[0] or word in stops[1] or word in words("phrase_ends")
        follows = parts[at + 1] if at + 1 < len(parts) else ""
        is_verb = (
            word.endswith(("ed", "ing")) or word in words("participles") or word in words("fame")
        )
        is_linked = word == "turned" or (follows in stops[0] and word.islower() and is_verb)
        if is_stop or (is_linked and is_noun(parts[at - 1], pack) and not _is_in(word, CLASSES)):
            return NounPhrase(parts[:at], parts[at:])
    return NounPhrase(parts, ())


@lru_cache(REMEMBERED)
def singular(word: str, pack: Pack) -> str | None:
    """The noun of which a word in lower case is the plural; None if it is no plural."""
    readings = [each for each in pack.readings(word) if each.lexeme.part == NOUN]
    if readings:
        lemmas = [each.lexeme.lemma for each in readings]
        return None if word in lemmas else lemmas[0]
    if not word.endswith("s") or word.endswith(("ss", "us", "is")) or _is_in(word, _KNOWN):
        return None
    stems = [word[:-1], *[word[:-2]] * word.endswith("es")]
    stems += [word[:-3] + "y"] * word.endswith("ies")
    return next((stem for stem in stems if _is_in(stem, _KNOWN)), None)


def is_of(word: str, classes: Collection[str], pack: Pack) -> bool:
    """Whether the word, in any case and number, is a noun of one of the classes."""
    word = word.lower()
    if ANY in classes:
        return is_noun(word, pack) or is_adjective(word, pack) or bool(past_participle(word, pack))
    forms = (word, singular(word, pack) or word, word.rpartition("-")[2])
    return any(_is_in(form, classes) for form in forms)


@lru_cache(REMEMBERED)
def is_noun(word: str, pack: Pack) -> bool:
    return has_part(word, NOUN, pack) or is_of(word, _KNOWN, pack)


@lru_cache(REMEMBERED)
def is_adjective(word: str, pack: Pack) -> bool:
    return has_part(word, ADJECTIVE, pack) or word in words("adjective")


@lru_cache(REMEMBERED)
def has_part(word: str, part: str, pack: Pack) -> bool:
    return any(each.lexeme.part == part for each in pack.readings(word))


@lru_cache(REMEMBERED)
def is_counted(head: str, pack: Pack, is_described: bool = False) -> bool:
    """Whether a word in lower case is, beyond doubt, a singular noun that needs an article.

    An abstract noun does only where it `is_described` by other words: `a failed mission`.
    """
    for lexeme in pack.lexicon.added:
        if lexeme.lemma == head and lexeme.part == NOUN:
            return "uncounted" not in lexeme.marks
    if head in words("mostly adjective") and head not in words("person"):
        return False
    if singular(head, pack) is not None:
        return False
    if head in words("mass") or (head.endswith("ism") and head not in words("thing")):
        return False
    if head in words("thing") or head in words("mishaps") or last_part(head) in words("person"):
        return True
    if not is_described or head in words("uncounted"):
        return False
    if last_part(head) != head:
        return is_counted(last_part(head), pack, is_described)
    is_only_counted = has_part(head, NOUN, pack) and not may_be_uncounted(head, pack)
    is_stuff = head.endswith("ing") or _is_in(head, STUFFS)
    return head in words("counted") or head in words("bodies") or (is_only_counted and not is_stuff)


def may_be_uncounted(word: str, pack: Pack) -> bool:
    nouns = (each for each in pack.lexicon.lexemes(word) if each.part == NOUN)
    return word not in words("counted") and any("uncounted" in each.marks for each in nouns)


def is_counted_food(item: str, pack: Pack) -> bool:
    """Whether the whole item names, in the singular, a food that has no uncounted sense."""
    core, _ = parse(item, pack)
    if not core or " ".join(core) != item or not all(map(str.isalpha, core)):
        return False
    head = core[-1]
    is_stuff = may_be_uncounted(head, pack) or head in words("uncounted")
    is_bare = pack.word_class("function_words").isdisjoint(core) and core[0] != "one"
    return head in words("food") and is_bare and not is_stuff and plural(head, pack) != head


def plural(word: str, pack: Pack) -> str:
    """The plural of a singular noun in the lexicon; any other word as it is."""
    lexeme = next((each for each in pack.lexicon.lexemes(word) if each.part == NOUN), None)
    return word if lexeme is None else pack.form(lexeme, PLURAL)


def last_part(word: str) -> str:
    """The head of a compound with hyphens or strokes: `print-maker`, `actor/director`."""
    return word.rpartition("-")[2].rpartition("/")[2] or word


def is_year(word: str) -> bool:
    return _YEAR.fullmatch(word) is not None


def is_degree(word: str) -> bool:
    """Whether the word is the letters of a degree, with or without stops."""
    letters = word.replace(".", "")
    is_cased = letters[:1].isupper() and (not letters.istitle() or len(letters) > 2)
    return (is_cased or letters == "phd") and letters.upper() in words("degree_letters")


@lru_cache(REMEMBERED)
def past_participle(word: str, pack: Pack) -> str | None:
    """The participle of a word that can only be a verb in the past: `wrote` gives `written`."""
    if has_part(word, NOUN, pack) and word not in ("fell", "shot", "won", "led", "stole"):
        return None
    for lexeme, _ in pack.readings(word):
        past, participle = (lexeme.forms.get(frozenset({n})) for n in ("past", "participle"))
        if lexeme.part == VERB and word in (past, participle) and word != lexeme.lemma:
            return participle
    return None


@lru_cache(REMEMBERED)
def is_common(word: str, pack: Pack) -> bool:
    """Whether a capitalised word is an ordinary one, which no well-known name has."""
    if "-" in word.strip("-") and word.lower() not in words("noun"):
        parts = word.split("-")
        return all(is_common(each, pack) or each.lower() in _PREFIXES for each in parts)
    is_proper = word in words("proper") or word in words("proper adjective")
    if is_proper or not (word.istitle() or word.islower() or "-" in word):
        return False
    if any(each.lemma == word for each in pack.lexicon.added):
        return False
    low = word.lower()
    if low in pack.word_class("function_words") or pack.readings(low):
        return len(word) > 1
    is_adverb = low.endswith("ly") and is_adjective(low[:-2], pack)
    is_gerund = low.endswith("ing") and is_gerund_of_verb(low, pack)
    is_derived = len(low) > 8 and low.endswith("al") and has_part(low[:-2], NOUN, pack)
    return is_adverb or is_gerund or is_derived or is_noun(low, pack) or is_adjective(low, pack)


@lru_cache(REMEMBERED)
def is_gerund_of_verb(word: str, pack: Pack) -> bool:
    stem = word.rpartition("-")[2].removesuffix("ing")
    if not word.endswith("ing"):
        return False
    return any(has_part(s, VERB, pack) for s in (stem, f"{stem}e", stem[:-1]))


def without_capitals(text: str, classes: Collection[str], pack: Pack) -> str:
    """A common noun as it is written inside a sentence; any other text as it is.

    A capital on the head goes only if the head is of one of the classes. Names inside the phrase
    keep theirs: `Hodgkin's Lymphoma`, `New York Lawyer`.
    """
    core, rest = phrase = parse(text, pack)
    if not core or text.isupper() or not text.startswith(" ".join(core)):
        return text
    if phrase.head.islower() or (len(core) == 1 and rest and rest[-1].islower()):
        is_alone = len(core) == 1 or core[1 + (core[1] == "and" and len(core) > 2)].islower()
        is_expected = is_of(phrase.head, classes, pack) or (
            len(core) > 1 and is_of(phrase.head, CLASSES, pack)
        )
        return lower_first(text) if is_alone and is_expected and is_common(core[0], pack) else text
    if not is_of(phrase.head, classes, pack) or core[0] == "the":
        return text
    kept = len(core)
    while kept and (core[kept - 1] == "&" or is_common(core[kept - 1], pack)):
        kept -= 1
    is_plain_rest = all(each.islower() or is_common(each, pack) for each in rest)
    is_named_rest = any(map(str.istitle, rest)) and not is_of(rest[-1], STUFFS, pack)
    if (
        kept == len(core)
        or not is_plain_rest
        or (is_named_rest and ("the" in rest or len(rest) > 3))
    ):
        is_post = ANY in classes and core[0].lower() in words("ranks")
        is_sentence_case = len(core) == 1 and kept == 0 and ("of" not in rest[:1] or is_post)
        return lower_first(text) if is_sentence_case else text
    if kept and not _may_modify(core[:kept]):
        return text
    start, end = len(" ".join(core[:kept])), len(" ".join((*core, *rest)))
    return text[:start] + text[start:end].lower() + text[end:]


def _may_modify(name: tuple[str, ...]) -> bool:
    """Whether the words go before a common noun, as `French` does and a first name does not."""
    last = name[-1]
    is_proper = last in words("proper adjective") or " ".join(name) in words("place")
    return is_proper or last.isupper() or last.endswith(("'s", "’s", "s'"))


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def _is_in(word: str, classes: Collection[str]) -> bool:
    for name in classes:  # noqa: SIM110 - the commonest call of all, so it builds no generator
        if word in words(name):
            return True
    return False
