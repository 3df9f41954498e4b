"""The parts of a person's name, which are the same whatever language it is quoted in."""

from __future__ import annotations

import re
import unicodedata

SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
PARTICLES = frozenset({"van", "von", "de", "der", "den", "da", "di", "du", "la", "le", "al", "bin"})
_JOINING = PARTICLES | {"del", "della", "do", "dos", "el", "ten", "ter"}
_COMING_FIRST = frozenset(
    """ahn bui cai cao chan chang chen cheng cheung cho choi chung dang deng feng fujita gao guo
    han hayashi he hoang horvath hu huang huynh hwang inoue ito jang jeong jiang jung kang kato kim
    kimura kobayashi kovacs kwon lam lau lee leung li liang lim lin liu luo ma matsumoto nagy
    nakamura ng ngo nguyen oh park peng pham phan saito sasaki sato seo shin song sun suzuki szabo
    takahashi tan tanaka tang toth tran vo vu wang watanabe wong wu xie xu yamada yamaguchi
    yamamoto yang ye yoon yoshida yu yuan zeng zhang zhao zheng zhou zhu""".split()  # noqa: SIM905
)
"""Common family names of the countries that write them before the given name."""
_ASIDE = re.compile(r"\s*[,(].*", re.DOTALL)
_NUMERAL = re.compile(r"[IVX]+")


def surname(name: str) -> str:
    """`von Orn` for `Ada von Orn Jr.`. A name whose surname may come first stays whole."""
    words = _ASIDE.sub("", name).split()
    while len(words) > 1 and (_key(words[-1]) in SUFFIXES or _NUMERAL.fullmatch(words[-1])):
        words.pop()
    if not words or _key(words[0]) in _COMING_FIRST:
        return " ".join(words) or name
    start = len(words) - 1
    while start > 1 and _key(words[start - 1]) in _JOINING:
        start -= 1
    return " ".join(words[start:])


def _key(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.lower())))
