"""Whether English text is said with a vowel first, as far as its spelling shows."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable

from igendsl.text.tokens import words

_LETTERS_SAID_WITH_VOWEL = "AEFHILMNORSX"
_SILENT_H = re.compile(r"heir|honest|hono[u]?r|hour|hors$|yt")
_CONSONANT_SOUND = re.compile(
    r"e[uw]|onc?e$|one(?:self|time|ness)|ou[ai]|u(?!ber|r?du|ral?$|lan|fa$|zi)[bcfgklrstvz][aeiou]"
    r"|ukr|uy|unanim|unary|unesco|uefa|ural|uw|uni(?!de|m[^o]|n|r[ro]|ss|tem|ll|gn|so?l|ter)"
)
_ONSET = r"(?:[FHLMNRSX]|[FS]L|FR|S[CHKMNPTW]|S[CHPT]R|SQU)"
_SAID_AS_WORD = re.compile(
    rf"{_ONSET}[AEIOU](?:[A-Z]{{2,}})|(?:[FS]L|FR|S[CHKMNPTW])[AEIOU][A-Z]+|[AEIO][A-Z]{{3,}}"
)
_ABBREVIATED_WORDS = frozenset(
    {"mr", "mrs", "ms", "mt", "st", "sr", "ltd", "ft", "fr", "sgt", "lt"}
)
_SIGNS = ("-", "−", "+", "#")


def starts_with_vowel(text: str, is_word: Callable[[str], bool]) -> bool:
    """`is_word` tells whether lower-case letters spell a word, as those of `STEM` do."""
    found = words(unicodedata.normalize("NFKD", text[:40]).encode("ascii", "ignore").decode())
    if not found:
        return False
    if found[0][0].isdigit():
        return not text.startswith(_SIGNS) and _number_starts_with_vowel(found[0])
    word, lower = found[0], found[0].lower()
    if _is_spelled_out(word, is_word):
        return word[0].upper() in _LETTERS_SAID_WITH_VOWEL
    if _SILENT_H.match(lower) or re.match("x[^aeiouyh]", lower):
        return True
    if lower.startswith("un") and not is_word(lower) and len(lower) > 6 and is_word(lower[2:]):
        return True
    return lower[0] in "aeiou" and not _CONSONANT_SOUND.match(lower)


def _number_starts_with_vowel(digits: str) -> bool:
    """Eight, eleven and eighteen do, with their thousands, and years said as `eighteen ninety`."""
    head = re.split(r"\D", digits)[0]
    return head[0] == "8" or (head[:2] in ("11", "18") and (len(head) % 3 == 2 or len(head) == 4))


def _is_spelled_out(word: str, is_word: Callable[[str], bool]) -> bool:
    lower = word.lower()
    word = word.removesuffix("s") if word[:-1].isupper() and len(word) > 2 else word
    if not word.isupper():
        is_letters = len(word) == 1 or word[1:3].isupper() or not re.search("[aeiouy]", lower)
        return is_letters and lower not in _ABBREVIATED_WORDS
    if len(word) > 3 and is_word(lower):
        return False
    return not _SAID_AS_WORD.fullmatch(word) or not re.search("[AEIOUY]", word[1:])
