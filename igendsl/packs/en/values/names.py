"""The article that a name takes inside a sentence: the United Kingdom, a PhD, France."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import pairwise

from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.pack import Pack

_TRAILING_YEAR = re.compile(r"\s+[12]\d{3}(?:[-–/]\d{2,4})?$")
_DATED = re.compile(r"[12]\d{3}(?:[-–/]\d{2,4})?|\d+(?:st|nd|rd|th)")
_WORD = re.compile(r"[^\W\d]+")
_FOREIGN_OF = frozenset({"de", "del", "des", "du"})
_FIRST_ADJECTIVES = ("Royal", "National", "Imperial")


@lru_cache(REMEMBERED)
def takes_the(name: str, pack: Pack) -> bool:
    """Whether `the` goes before the name, which does not start with an article of its own.

    A domain's `word "Orn": name, definite` or `bare` decides; otherwise the name's head word does.
    """
    for lexeme in pack.lexicon.added:
        if lexeme.lemma == name and lexeme.marks & {"definite", "bare"}:
            return "definite" in lexeme.marks
    if _telling().isdisjoint(_WORD.findall(name.lower())):
        return False
    core, rest = nouns.parse(_TRAILING_YEAR.sub("", name), pack)
    if not core or name.islower() or " ".join((*core, *rest)) in words("bare_names"):
        return False
    is_range = core[-1] in words("ranges") and core[0] != "The"
    if is_range or " ".join(core).partition("/")[0] in words("the_names"):
        return True
    first, head = core[0], nouns.last_part(core[-1]).lower()
    is_dated = _DATED.fullmatch(first) is not None
    if not (first[0].isupper() or is_dated) or _are_two(core) or "/" in core[-1]:
        return False
    if (
        "the" in core
        or (first in words("bare_firsts") and "and" in core)
        or (head == "ocean" and first not in words("oceans"))
    ):
        return False
    if is_determined(core, pack):
        owner = re.split("['’]s ", name)[0]
        return owner != name and takes_the(owner, pack)
    if rest and rest[0].lower() in ("of", "for") and head in words("the_before_of"):
        if len(core) > 1 and head in words("settlements"):
            return nouns.is_common(first, pack) or _is_of_a_place(first)
        return rest[-1][0].isupper() or core[-1][0].isupper() or len(core) > 1
    if len(core) == 1:
        is_placed = rest[:1] in (("in",), ("at",)) or name.startswith(f"{first}, ")
        return is_placed and head in words("the_if_described")
    if first.lower() in words("the_before_of") and not _FOREIGN_OF.isdisjoint(core[1:3]):
        return True
    if first.lower() in words("the_after_first"):
        return len(core) == 2 or first != "River"
    if core[-1].islower():
        is_named = not nouns.is_common(first, pack) or core[1][0].isupper()
        is_eponym = first not in words("proper adjective") and head in words("eponyms")
        return is_named and (head in words("the_nouns") or is_eponym)
    if head in words("the_if_long") and len(core) > 2:
        return not rest
    if head in words("the_after_any") or (
        head in words("the_if_described") and _is_described(core)
    ):
        return True
    is_placed = first in words("place") or " ".join(core[:-1]) in words("place")
    if head in words("the_after_place") and is_placed:
        return True
    if first in _FIRST_ADJECTIVES and head in words("the_before_of"):
        return head not in ("university", "hospital")
    if head in ("college", "school", "bank", "church", "center", "centre"):
        return core[-2] in words("proper adjective") or (
            head not in ("college", "school") and core[-2].lower() in words("official")
        )
    is_official = any(
        each.lower() in words("official") or _is_of_a_place(each) for each in core[:-1]
    )
    return (is_official or is_dated) and head in words("the_after_official")


def is_bare(name: str, pack: Pack) -> bool:
    """Whether the domain or the word lists say that the name has no article."""
    is_marked = any(each.lemma == name and "bare" in each.marks for each in pack.lexicon.added)
    return is_marked or name in words("bare_names") or name in words("place")


def takes_a(name: str, pack: Pack) -> bool:
    """Whether it names an award or a degree that many people have."""
    core, rest = nouns.parse(name, pack)
    if not core or core[0][0].isdigit() or is_determined(core, pack):
        return False
    head = core[-1].lower().replace("’", "'")
    if head in ("master", "bachelor", "doctor", "masters", "bachelors"):
        return len(core) == 1 and rest[:1] in (("of",), ("in",))
    is_letters = nouns.is_degree(core[-1]) or (nouns.is_degree(core[0]) and not core[-1].islower())
    return is_letters or head in words("a_names")


def refuses_the(name: str, pack: Pack) -> bool:
    """Whether the name surely has no `the`: a well-known place, `Operation Orn`, `Mount Orn`."""
    first, _, rest = name.partition(" ")
    is_labelled = first in words("bare_firsts") and rest[:1].isupper()
    is_owned = first.endswith(("'s", "’s")) and first[:-2] in words("place")
    return (is_labelled or is_owned or name in words("country")) and not takes_the(name, pack)


def adjective_of(name: str) -> str:
    """A country's adjective, where that is its name and an ending: `Kenyan`. Else the name."""
    countries = words("country")
    endings = ("n", "ese", "i", "ic", *["ian"] * (f"{name}ia" not in countries))
    found = (name + each for each in endings if name + each in words("proper adjective"))
    return next(found, name) if name in countries else name


def as_adjective(text: str) -> str:
    """The name of a people, as it stands before a noun: `Americans`, `French people`."""
    stem = text.removesuffix(" people") if text.endswith(" people") else text.removesuffix("s")
    is_people = stem.rpartition(" ")[2] in words("proper adjective") or stem in words("nationals")
    is_people = is_people and text not in words("place")
    return stem if is_people and (text.endswith(" people") or stem.endswith("an")) else text


def is_species(name: str, pack: Pack) -> bool:
    """Whether a name is a count noun with words before it, which names a kind: `Purple finch`."""
    *earlier, head = name.split()
    if not (earlier and head.islower() and earlier[0].istitle()) or nouns.parse(name, pack).rest:
        return False
    is_dish = head in words("food") and nouns.has_part(head, "noun", pack)
    is_counted = is_dish or nouns.is_counted(head, pack)
    is_plural = nouns.singular(head, pack) is not None
    is_excluded = is_plural or head in words("person") or nouns.may_be_uncounted(head, pack)
    return is_counted and not is_excluded and not is_determined((*earlier, head), pack)


@cache
def _telling() -> frozenset[str]:
    """No name takes `the` without one of these words, so most need no closer look."""
    classes = "the_names the_before_of the_after_any the_after_official the_after_first"
    classes += " the_after_place the_if_described the_if_long the_nouns eponyms"
    listed = (each for name in classes.split() for each in words(name))
    return frozenset(_WORD.findall(each.lower())[-1] for each in listed)


def _is_of_a_place(word: str) -> bool:
    """A proper adjective, or one that is made from a place's name: `Valencian`."""
    return word in words("proper adjective") or (
        word.endswith("an") and word[:-1] in words("place")
    )


def _is_described(core: tuple[str, ...]) -> bool:
    """Whether a name opens with a description, as `Orn Cemetery` and `Wesleyan College` do not."""
    first = core[0]
    if first.lower() in words("descriptions"):
        return " ".join(core) not in words("bare_names")
    is_school = core[-1].lower() in ("college", "university")
    is_national = first in words("proper adjective") or " ".join(core[:2]) in words("nationals")
    return is_national and not (is_school and len(core) == 2)


def _are_two(core: tuple[str, ...]) -> bool:
    """`Orn University and University of Ely` is not one name."""
    return any(b == "and" and a.lower() in words("institutions") for a, b in pairwise(core))


def _is_group(owner: str) -> bool:
    """`People's` and `Martyrs'` describe a name, where `Mary's` owns it."""
    stem = owner[:-2].lower()
    return stem in ("children", "people", "women", "men") or (
        owner[-2] == "s" and stem in words("person")
    )


def is_determined(core: tuple[str, ...], pack: Pack) -> bool:
    """`St Mary's Academy` has no room for an article, but `People's Republic` has."""
    owners = [each for each in core[:-1] if each.endswith(("'s", "’s", "s'", "s’"))]
    is_owned = not all(map(_is_group, owners))
    first = core[0].lower()
    is_degree = is_owned and owners[0].lower().replace("’", "'") in words("a_names")
    is_foreign = first in ("la", "le", "les", "el", "los", "las", "der", "die", "das", "il")
    is_article = first in pack.word_class("determiners") and core[0] != "All"
    return (is_owned and not is_degree) or is_foreign or is_article
