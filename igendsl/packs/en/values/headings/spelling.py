"""A heading's words. One is cut, spelled out or recased only if the result is a known word."""

from __future__ import annotations

import re
from collections.abc import Iterator

from igendsl.packs.en.values import vocabulary as general
from igendsl.packs.en.values.headings.vocabulary import entry, is_plural, is_word, words
from igendsl.packs.pack import Pack

_JOINTS = re.compile(r"_|(?<=[^\W\d]{2})\.(?=[^\W\d]{2})")
_PIECES = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+")
_GLUED = re.compile(r"(\w{4,})(of|for|by|to)")
_STOPS = re.compile(r"(?<!\b[A-Z])\.(?!\d)|\.(?! [a-z]|\d)|[?:*]")
_SIGNS = re.compile(r"(?<=[^\W\d])(?=[#%$£€](?!\w))|(?<=[#%])(?=[^\W\d])")
_LEARNED = (
    "tion",
    "sion",
    "ment",
    "ness",
    "ity",
    "ance",
    "ence",
    "ing",
    "ology",
    "ysis",
    "emia",
    "est",
)
"""The endings of nouns that are no names, whether or not the lexicon has them."""

_SHORT_WORDS = frozenset(["age", "sex", "day", "job", "fee", "due", "tax", "pay", "end", "won"])
"""In capitals, other words of three letters are taken for acronyms."""

MEASURES = ("lengths", "masses", "durations", "heats", "powers", "volumes", "amounts")
_SHORTEST_PART = 4


def as_typed(heading: str, pack: Pack) -> str:
    """The heading with a space at each joint: `unit_price` and `unitPrice`, but not `pH`."""
    return " ".join(
        piece for word in _JOINTS.sub(" ", heading).split() for piece in _humps(word, pack)
    )


def _humps(word: str, pack: Pack) -> list[str]:
    core = word.rstrip("?:#%")
    *before, last = _PIECES.findall(core) or [""]
    pieces = [*(part for each in before for part in _unglued(each, pack)), *filter(None, [last])]
    is_compound = " ".join(pieces).lower() in words("compounds")
    if is_compound and "".join(pieces) == core:
        return [*pieces[:-1], pieces[-1] + word[len(core) :]]
    if len(pieces) < 2 or "".join(pieces) != core or _is_known(core.lower(), pack):
        return [word]
    lettered = [each for each in pieces if not each.isdigit()]
    is_long = [
        len(each) > 1 and (each.isupper() or _is_known(each.lower(), pack)) for each in lettered
    ]
    is_worded = any(len(each) >= _SHORTEST_PART and not each.isupper() for each in lettered)
    is_cut = len(pieces[0]) > 1 and (any(is_long) if is_worded else all(is_long))
    is_cut = is_cut and (is_worded or not pieces[0].isupper() or len(lettered[-1]) > 2)
    if not is_cut or (len(lettered) == 1 and not is_worded):
        return [word]
    return [*pieces[:-1], pieces[-1] + word[len(core) :]]


def _unglued(piece: str, pack: Pack) -> list[str]:
    """`Library` and `of`, for the first piece of `LibraryofCongress`."""
    found = _GLUED.fullmatch(piece)
    is_glued = found and is_word(found[1].lower(), pack) and not is_word(piece.lower(), pack)
    return [found[1], found[2]] if found and is_glued else [piece]


def _is_known(low: str, pack: Pack) -> bool:
    is_short = entry("abbreviations", low) or entry("unit_names", low) or low in words("acronyms")
    return bool(is_short) or low in words("symbols") or is_word(low, pack)


def split(text: str) -> list[str]:
    """The words and signs of a heading, without its punctuation."""
    return _SIGNS.sub(" ", _STOPS.sub(" ", text)).split()


def plain(parts: list[str], pack: Pack) -> list[str]:
    """The words as they are written inside a sentence."""
    found = list(_spelled_out(parts, pack))
    if len(found) > 1 and _is_measure(found[-2]) and found[-1] in words("degrees"):
        found = [found[-1], *found[:-1]]
    if found[-1:] == ["YTD"]:
        found = [found[-1], *found[:-1]]
    if found[-1:] == ["name"] and len(found) > 1 and found[-2] in words("holders"):
        found.pop()
    return found


def _is_measure(word: str) -> bool:
    """After any other word, `min` may be minutes or a minimum, and so stays as it is."""
    whole = entry("abbreviations", word) or word
    return any(whole in words(each) for each in MEASURES)


def _spelled_out(parts: list[str], pack: Pack) -> Iterator[str]:
    lows = [each.lower() for each in parts]
    is_shouted = len(parts) > 1 and " ".join(parts).isupper()
    at = 0
    while at < len(parts):
        pair = " ".join(lows[at : at + 2])
        if _stands_for_number(parts, at, pack):
            yield "number"
        elif pair in words("compounds"):
            yield pair.replace(" ", "-")
            at += 1
        elif lows[at] == "min" and 0 < at == len(parts) - 1 and not _is_measure(lows[at - 1]):
            yield "min"
        elif " " in pair and (spelled := entry("abbreviations", pair)):
            yield from spelled.split()
            at += 1
        elif spelled := _in_full(parts[at], is_shouted):
            yield from spelled.split()
        elif lows[at][:-2] in words("unchanging") and lows[at].endswith("ed"):
            yield lows[at][:-2]
        else:
            yield from _recased(parts[at], is_shouted, len(parts) > 1, at == len(parts) - 1, pack)
        at += 1


def _in_full(word: str, is_shouted: bool) -> str:
    """Two capitals are as likely initials as a clipped word: `WT` may be a wall thickness."""
    is_initials = len(word) == 2 and word.isalpha() and word.isupper() and not is_shouted
    return "" if is_initials else entry("abbreviations", word.lower())


def _stands_for_number(parts: list[str], at: int, pack: Pack) -> bool:
    """`No. of rooms`, `# rooms` and `Order No`, but not `no smoking`."""
    lows = [each.lower() for each in parts]
    if at or len(parts) == 1:
        return 0 < at == len(parts) - 1 and lows[at] in ("no", "nr") and lows[at - 1] != "yes"
    is_counting = lows[1] == "of" or (parts[0] != "no" and is_plural(lows[-1], pack))
    return lows[0] in words("number_signs") and is_counting


def _recased(
    word: str, is_shouted: bool, has_company: bool, is_last: bool, pack: Pack
) -> list[str]:
    """Names come before a heading's last word, which is seldom one itself."""
    low = word.lower()
    if word.endswith(("'s", "’s")) and is_word(low[:-2], pack):
        return [_recased(word[:-2], is_shouted, has_company, False, pack)[0] + word[-2:]]
    if low in words("acronyms") and not (word.istitle() and low in words("worded_acronyms")):
        return [word.upper() if word.islower() or word.istitle() else word]
    if low == "ph":
        return ["pH"]
    if has_company and _is_proper(word.title()):
        return [word.title()]
    if word.islower():
        return _apart(word, pack)
    if "/" in word.strip("/") and all(len(each) > 2 for each in word.split("/")):
        return [
            "/".join(" ".join(_recased(e, is_shouted, False, True, pack)) for e in word.split("/"))
        ]
    if word.isupper():
        is_closed = low in pack.word_class("prepositions") and has_company
        is_long = len(word) >= _SHORTEST_PART or low in _SHORT_WORDS or is_closed or is_shouted
        is_ordinary = is_word(low, pack) or (is_shouted and low.endswith(_LEARNED))
        return [low if is_long and is_ordinary else word]
    is_ordinary = is_word(low, pack) or low.endswith(_LEARNED) or (low == "a" and has_company)
    is_known_name = word in general.words("proper") or word in general.words("place")
    is_ordinary = is_ordinary or (is_last and len(word) > _SHORTEST_PART and not is_known_name)
    is_name = low in words("capitalised") or (not is_last and word in general.words("proper"))
    is_name = is_name and low not in words("worded_names")
    is_plain = all(each.istitle() or each.islower() for each in word.split("-"))
    return [low if is_plain and is_ordinary and not is_name else word]


def _is_proper(word: str) -> bool:
    return word in general.words("proper adjective") and word in general.words("proper")


def _apart(word: str, pack: Pack) -> list[str]:
    """The words that a word in lower case runs together, if it is no word itself."""
    if not word.isalpha() or is_word(word, pack):
        return [word]
    for at in range(2, len(word) - 2):
        first, rest = word[:at], word[at:]
        if first in words("starts"):
            others = _apart(rest, pack)
            if len(rest) >= _SHORTEST_PART and all(is_word(each, pack) for each in others):
                return plain([first, *others], pack)
        if at >= _SHORTEST_PART and rest in words("ends") and pack.readings(first):
            return [first, rest]
    return [word]
