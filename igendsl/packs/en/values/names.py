"""The article that a name takes inside a sentence: the United Kingdom, a PhD, France."""

from __future__ import annotations

import re
from itertools import pairwise

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.pack import Pack

_TRAILING_YEAR = re.compile(r"\s+[12]\d{3}(?:[-–/]\d{2,4})?$")
_DATED = re.compile(r"[12]\d{3}(?:[-–/]\d{2,4})?|\d+(?:st|nd|rd|th)")
_FIRST_ADJECTIVES = ("Royal", "National", "Imperial")


def takes_the(name: str, pack: Pack) -> bool:
    """Whether `the` goes before the name, which does not start with an article of its own.

    A domain's `word "Orn": name, definite` or `bare` decides; otherwise the name's head word does.
    """
    for lexeme in pack.lexicon.added:
        if lexeme.lemma == name and lexeme.marks & {"definite", "bare"}:
            return "definite" in lexeme.marks
    core, rest = nouns.parse(_TRAILING_YEAR.sub("", name), pack)
    if not core or name.islower() or " ".join((*core, *rest)) in words("bare_names"):
        return False
    if " ".join(core) in words("the_names"):
        return True
    first, head = core[0], core[-1].lower()
    is_dated = _DATED.fullmatch(first) is not None
    if not (first[0].isupper() or is_dated) or _are_two(core):
        return False
    if _is_determined(core, pack):
        owner = re.split("['’]s ", name)[0]
        return owner != name and takes_the(owner, pack)
    if rest and rest[0].lower() in ("of", "for") and head in words("the_before_of"):
        return rest[-1][0].isupper() or core[-1][0].isupper() or len(core) > 1
    if len(core) == 1:
        return False
    if core[-1].islower():
        is_named = not nouns.is_common(first, pack) or core[1][0].isupper()
        is_eponym = first not in words("proper adjective") and head in words("eponyms")
        return is_named and (head in words("the_nouns") or is_eponym)
    if head in words("the_after_any") or first.lower() in words("the_after_first"):
        return len(core) == 2 or first != "River"
    if head in ("army", "empire", "government", "parliament", "police") and first in words("place"):
        return True
    if first in _FIRST_ADJECTIVES and head in words("the_before_of"):
        return head not in ("university", "hospital")
    if head in ("college", "school", "bank", "church", "center", "centre"):
        return core[-2] in words("proper adjective") or (
            head not in ("college", "school") and core[-2].lower() in words("official")
        )
    is_official = any(
        each.lower() in words("official") or each in words("proper adjective") for each in core[:-1]
    )
    return (is_official or is_dated) and head in words("the_after_official")


def takes_a(name: str, pack: Pack) -> bool:
    """Whether it names an award or a degree that many people have."""
    core = nouns.parse(name, pack).core
    listed = words("a_names")
    is_listed = bool(core) and (core[-1] in listed or core[-1].lower() in listed)
    return is_listed and not core[0][0].isdigit() and not _is_determined(core, pack)


def _are_two(core: tuple[str, ...]) -> bool:
    """`Orn University and University of Ely` is not one name."""
    return any(b == "and" and a.lower() in words("institutions") for a, b in pairwise(core))


def _is_determined(core: tuple[str, ...], pack: Pack) -> bool:
    """`St Mary's Academy` has no room for an article, but `People's Republic` has."""
    owners = [each for each in core[:-1] if each.endswith(("'s", "’s", "s'", "s’"))]
    is_owned = any(each[:-2].lower() not in ("people", "women", "men", "worker") for each in owners)
    first = core[0].lower()
    is_degree = is_owned and owners[0].lower().replace("’", "'") in words("a_names")
    is_foreign = first in ("la", "le", "les", "el", "los", "las", "der", "die", "das", "il")
    return (is_owned and not is_degree) or is_foreign or first in pack.word_class("determiners")
