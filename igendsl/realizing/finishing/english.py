"""All the English that must be Python: word classes, a or an, possessives, lists and numerals."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache


def _class(words: str) -> frozenset[str]:
    return frozenset(words.split())


DEFINITE, INDEFINITE = "the", "a"
AND, OR, OF = "and", "or", "of"
NEUTER = ("it", "it", "its")
PLURAL_SUBJECT = "they"

ARTICLES = _class("a an the")
POSSESSIVE_PRONOUNS = _class("my your his her its our their whose")
DETERMINERS = (
    ARTICLES
    | POSSESSIVE_PRONOUNS
    | _class("this that these those each every some any no another both either neither all")
)
SUBJECT_PRONOUNS = _class("i you he she it we they")
PRONOUNS = (
    SUBJECT_PRONOUNS
    | POSSESSIVE_PRONOUNS
    | _class("me him us them hers theirs himself herself itself themselves")
)
RELATIVES = _class("who whom whose which")
COORDINATORS = _class("and but or nor yet so")
SUBORDINATORS = _class("where when while whereas because although though if unless whether once")
PREPOSITIONS = _class(
    """about above across after against along alongside amid among amongst around as at before
    behind below beneath beside besides between beyond by despite down during except for from in
    inside into like near of off on onto opposite out outside over past per since through throughout
    till to toward towards under unlike until up upon via with within without"""
)
COPULAS = _class("am is are was were be been being")
AUXILIARIES = COPULAS | _class(
    "has have had do does did can cannot could may might must shall should will would"
)
ADVERBS = _class(
    """again also always currently first formerly later mainly mostly never not now often previously
    sometimes still then too"""
)
CLOSED_CLASS = (
    DETERMINERS
    | PRONOUNS
    | RELATIVES
    | COORDINATORS
    | SUBORDINATORS
    | PREPOSITIONS
    | AUXILIARIES
    | _class("also not there here than")
)
IRREGULAR_PASTS = _class(
    """ate beat became began bore bought broke brought built came caught chose drew drove fell felt
    flew fought found gave got grew held kept knew led left lost made met paid put ran read rode
    rose said sang sat saw sent set shot sold spent spoke stood taught thought told took underwent
    went won wore wrote"""
)
ABBREVIATIONS = _class("approx c ca co corp dr inc jr ltd mr mrs ms mt no prof rev sr st v vs")

_PLURAL_VERBS = {
    "is": "are", "was": "were", "has": "have", "does": "do", "focuses": "focus",
    "isn't": "aren't", "wasn't": "weren't", "hasn't": "haven't", "doesn't": "don't",
}  # fmt: skip
_OWN_ARTICLE = ("the ", "a ", "an ")
_FIRST_WORD = re.compile(r"\d[\d,]*|[^\W\d_]+")
_SPOKEN_WITH_VOWEL = "AEFHILMNORSX"
_SILENT_H = re.compile(r"heir|honest|hono[u]?r|hour|hors$|yt")
_CONSONANT_SOUND = re.compile(
    r"e[uw]|onc?e$|one(?:self|time|ness)|ou[ai]|u[bcfgklrstvz][aeiou]|ukr|uy|unanim|unary"
    r"|uni(?!de|m[^o]|n|r[ro]|ss)"
)
_SAID_AS_WORD = re.compile(
    r"(?:[FHLMNRSX]|[FS][LR]|S[CHKMNPTW]R?)[AEIOU][A-Z]{2,}|[AEIOU][A-Z]{3,}"
)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{2})(?=\d)")
_WORD = re.compile(r"[^\W\d_]+(?:['’.][^\W\d_]+)*")
_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth",
    "eight": "eighth", "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip


@lru_cache(maxsize=4096)
def indefinite_article(text: str) -> str:
    """`a` or `an`, by the sound that the text starts with."""
    found = _FIRST_WORD.search(unicodedata.normalize("NFKD", text[:40]))
    if found is None:
        return "a"
    word = found.group()
    if not word[0].isdigit():
        vowel = _starts_with_vowel(word)
    else:
        vowel = not text.startswith(("-", "−", "+")) and _number_starts_with_vowel(word)
    return "an" if vowel else "a"


def _number_starts_with_vowel(digits: str) -> bool:
    """Eight, eleven and eighteen do, with their thousands, and years said as `eighteen ninety`."""
    head = digits.partition(",")[0]
    return head[0] == "8" or (head[:2] in ("11", "18") and (len(head) % 3 == 2 or len(head) == 4))


def _starts_with_vowel(word: str) -> bool:
    lower = word.lower()
    if word.isupper():
        spelled_out = not _SAID_AS_WORD.fullmatch(word) or not re.search("[AEIOUY]", word[1:])
    else:
        spelled_out = len(word) == 1 or word[1:3].isupper() or not re.search("[aeiouy]", lower)
        spelled_out = spelled_out and lower not in ABBREVIATIONS
    if spelled_out:
        return word[0].upper() in _SPOKEN_WITH_VOWEL
    if _SILENT_H.match(lower):
        return True
    return lower[0] in "aeiou" and not _CONSONANT_SOUND.match(lower)


def has_article(text: str) -> bool:
    """Whether the text starts with an article of its own."""
    return text[:4].lower().startswith(_OWN_ARTICLE)


def possessive_ending(text: str) -> str:
    """What makes the text a possessive: `Ada's`, `the Netherlands'`, but `Wendy's` as it is."""
    if text.endswith(("'s", "’s")):
        return ""
    return "'" if text.endswith("s") else "'s"


def capitalised(text: str) -> str:
    """The text as it opens a sentence. A first word with capitals of its own, like `pH`, stays."""
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text


def lowered(text: str) -> str:
    """The text without the capital of each plainly capitalised word; `BBC` and `eBay` stay."""
    return _WORD.sub(lambda w: w[0].lower() if w[0][1:].islower() else w[0], text)


def looks_finite(word: str) -> bool:
    """Whether a lower-case word can open a verb phrase, judged by its class or its ending."""
    if word in AUXILIARIES or word in IRREGULAR_PASTS or word in ADVERBS:
        return True
    return word not in CLOSED_CLASS and word.endswith(("ed", "s"))


def plural_verb(word: str) -> str:
    """A verb as it follows `they`: `is` as `are`, `studies` as `study`; `sang` and `can` stay."""
    if word in _PLURAL_VERBS:
        return _PLURAL_VERBS[word]
    if not word.islower() or word in CLOSED_CLASS or not re.search("[^isu']s$", word):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if re.search("(?:ss|sh|ch|x|zz|[dg]o)es$", word) else word[:-1]


@lru_cache(maxsize=4096)
def is_modifier(word: str) -> bool:
    """Whether a word before a value is an adjective or a noun, after which no article can come."""
    is_verb = looks_finite(word) or word.endswith("ing") or word == "include"
    return word.isalpha() and word not in CLOSED_CLASS and not is_verb


@lru_cache(maxsize=4096)
def attribute_words(name: str) -> str:
    """An attribute's name as words: `birthPlace` is `birth place`, `ISBN_number` `ISBN number`."""
    spaced = _HUMP.sub(" ", name.removeprefix("@").replace("_", " "))
    return lowered(" ".join(spaced.split())) or name


def symbol_words(symbol: str) -> str:
    """A symbol as words: `film-actor`, `filmActor` and `New_York` lose only their joints."""
    spaced = " ".join(re.sub(r"_|(?<=[^\W\d])-|(?<=\d)-(?=[^\W\d])", " ", symbol).split())
    return attribute_words(spaced) if symbol[:1].islower() and symbol[1:2].islower() else spaced


def list_joints(items: Sequence[str], conjunction: str = AND) -> list[str]:
    """What stands before each item but the first, so that the items' own words cannot mislead."""
    commas = any(", " in item for item in items[: 1 if len(items) == 2 else None])
    mark = ";" if commas and len(items) > 2 else ","
    marked = commas or any(f" {conjunction} " in item for item in items)
    return [mark] * (len(items) - 2) + [f"{mark} {conjunction}" if marked else conjunction]


def spelled(number: int) -> str | None:
    """A whole number below a hundred in words; larger ones read better in digits."""
    if not 0 <= number < 100:
        return None
    if number < len(_SMALL):
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def ordinal(numeral: str) -> str:
    """`21` as `21st`, `twenty-one` as `twenty-first`."""
    if numeral[-1].isdigit():
        teen = numeral[-2:-1] == "1"
        return numeral + (
            "th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(numeral[-1], "th")
        )
    tens, hyphen, last = numeral.rpartition("-")
    return tens + hyphen + (_ODD_ORDINALS.get(last) or re.sub("y$", "ie", last) + "th")


def is_singular(numeral: str) -> bool:
    """Whether a noun after the numeral is singular; after `1.0` it is not."""
    return numeral.strip() in ("1", "-1", "one")
