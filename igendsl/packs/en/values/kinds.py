"""The kinds of value that a condition can test with `is`, such as `$role(x) is adjective`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial

from igendsl.packs.en.values import grammar, items, jottings, marks, names, nouns, tails, verbs
from igendsl.packs.en.values.sorts import Sort, sort_of
from igendsl.packs.en.values.vocabulary import LONGEST, REMEMBERED, words
from igendsl.packs.pack import Pack
from igendsl.text.identifiers import attribute_words

_AMOUNT = re.compile(
    r"(?:about |around |approx\.? |[~≈<>])?(?P<sign>[A-Z]{0,2}[$€£¥₹] ?)?[-+−]?\d[\d,.]*"
    r"(?: ?[-–] ?\d[\d,.]*)?(?P<unit>.*)",
    re.DOTALL,
)
_PLAIN_NAME = re.compile(r"[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ\d][\w'’-]*)*")
_DAY = re.compile(r"\d\d?(?:st|nd|rd|th)? [A-Z][a-z]+,? \d{4}\b")
_NUMBERED = re.compile(r"^\d+ ?[A-Z][a-z]|[A-Za-z][ -]?\d{1,3}$")
_QUALIFIER = re.compile(r"[ (]([a-z]+)\)$")
_UNIT_WORD = re.compile(r"[^\s\d(),]+[23]?")
_ANY_NOUNS = items.Expected(frozenset(nouns.CLASSES))
_PROSE_WORDS = 8
_LONGEST_PLACEHOLDER = 30
_ENCLOSING = '()[]."!;, -'
_DENIALS = ("no", "none", "not", "unknown")
_HEADCOUNT = re.compile(r"(\w+) (?:[a-z]+ )?([a-z]+)(?:$|,| and | plus |:| [-–−(])")


def is_placeholder(text: str, attribute: str = "") -> bool:
    """Whether the text stands for a missing value."""
    if text[:1] in (",", ";") and not text.strip(",; "):
        return True
    if len(text) > _LONGEST_PLACEHOLDER or text.lstrip(_ENCLOSING)[:2].lower() not in _openings():
        return False
    low = text.lower()
    if low in ("na", "nan"):
        return words("coded_attributes").isdisjoint(attribute_words(attribute).lower().split())
    if low in words("placeholders") or (low := low.strip(_ENCLOSING)) in words("placeholders"):
        return True
    if low in words("alive"):
        return "death" in attribute_words(attribute).lower().split()
    first, _, rest = low.partition(" ")
    return first in _DENIALS and rest in words("unknowns") and not text.istitle()


@cache
def _openings() -> frozenset[str]:
    """The first two characters that a placeholder can have."""
    listed = (*words("placeholders"), *words("alive"), *_DENIALS)
    return frozenset(each.lstrip(_ENCLOSING)[:2] for each in listed)


def is_plain_name(text: str) -> bool:
    """Capitalised words and nothing else, which need no reading."""
    return _PLAIN_NAME.fullmatch(text) is not None


def is_day(text: str) -> bool:
    """Whether the text opens with a day, a month and a year."""
    return _DAY.match(text) is not None


def is_count(text: str) -> bool:
    """A whole number, in figures or in one word."""
    return text.isdigit() or text.lower() in words("number_words") or text.lower() == "one"


def is_headcount(text: str, pack: Pack) -> bool:
    """A number of people: `two sons`, `5 daughters and 1 son`."""
    found = _HEADCOUNT.match(text)
    return found is not None and is_count(found[1]) and nouns.is_of(found[2], ("person",), pack)


def is_plural(text: str, pack: Pack) -> bool:
    """Whether the head is a plural noun: a common one, or with a capital a food or a people."""
    head = nouns.parse(text, pack).head
    if not (head.islower() or head.endswith("s")):
        return False
    if head.endswith("ans") and head[:-1] in words("proper adjective"):
        return text not in words("place")
    lemma = nouns.singular(head.lower(), pack)
    if lemma is None or head.endswith("ics") or verbs.is_gerund(text, pack):
        return False
    return head.islower() or (
        head == text and lemma in words("food") and nouns.is_common(head, pack)
    )


def is_people(text: str, pack: Pack) -> bool:
    """A people or its adjective, which is no place: `Americans`, `Welsh`."""
    return (
        text not in words("place")
        and is_adjective(names.as_adjective(text), pack)
        and text.istitle()
    )


def is_unit(word: str) -> bool:
    low = word.lower().rstrip(".")
    return low in words("units") or (len(low) > 3 and low.removesuffix("s") in words("units"))


def is_quantity(text: str, pack: Pack) -> bool:
    """A number with its unit or currency: `3 km`, `5ft 6in`, `£20`, `12 (square metres)`."""
    found = _AMOUNT.fullmatch(text)
    if found is None:
        return False
    parts = _UNIT_WORD.findall(found["unit"])
    named = [each for each in parts if each.lower() not in words("unit_modifiers")]
    if found["sign"]:
        return all(each.lower() in ("k", "m", "bn") for each in named)
    return bool(named) and all(map(is_unit, named))


def is_phrase(text: str, pack: Pack) -> bool:
    """Words that open with a verb in the past, or a preposition: `painted the murals`."""
    first, second, *_ = *text.split()[:2], "", ""
    if not (first.islower() or second.islower()):
        return False
    if first.lower() in pack.word_class("prepositions"):
        return first.islower() and bool(second) and not second[0].isdigit()
    return verbs.opening(text, pack) is not verbs.Opening.NONE


def is_prose(text: str, pack: Pack) -> bool:
    """One or more sentences."""
    parts = text.split()
    is_running = sum(each.islower() for each in parts) * 2 > len(parts)
    has_verb = any(each in pack.word_class("auxiliaries") for each in parts[1:8])
    is_closed = text.endswith((".", "!", "?")) and text[:1].isupper() and len(parts) > 2
    return is_running and (is_closed or (has_verb and len(parts) >= _PROSE_WORDS))


def _head(text: str, pack: Pack) -> str:
    """The head of a common noun phrase, or of the first in a list, in lower case; else nothing."""
    if is_prose(text, pack) or is_phrase(text, pack) or is_placeholder(text) or text[0].isdigit():
        return ""
    head = nouns.parse(nouns.without_capitals(text, (*nouns.CLASSES, "thing"), pack), pack).head
    return head if head.islower() and nouns.is_noun(head, pack) and not _is_quality(head) else ""


def _is_quality(word: str) -> bool:
    return word in words("mostly adjective") and word not in words("person")


@lru_cache(REMEMBERED)
def is_adjective(text: str, pack: Pack) -> bool:
    """`cheap`, `very quiet`, `Turkish`, `South Korean`."""
    *before, last = text.split()[-4:] or [""]
    if last in words("proper adjective") or text in words("nationals"):
        return len(before) < 2 and all(each.istitle() for each in before)
    low = last.lower()
    is_modified = all(e.lower() in ("very", "not", "quite") or e.endswith("ly") for e in before)
    is_only = nouns.is_adjective(low, pack) and not nouns.is_noun(low, pack)
    is_known = is_only or _is_quality(low) or low in words("colour")
    return is_modified and is_known and not is_placeholder(text)


def is_superlative(text: str, pack: Pack) -> bool:
    """`best`, `funniest`, `most boring`."""
    first, _, rest = text.lower().partition(" ")
    if rest:
        return first in ("most", "least") and " " not in rest and rest.isalpha()
    if not first.endswith("st"):
        return False
    stem = first.removesuffix("est")
    stems = (stem, f"{stem}e", stem[:-1] + "y" * stem.endswith("i")) if stem != first else ()
    is_regular = any(len(each) > 2 and nouns.is_adjective(each, pack) for each in stems)
    is_other = nouns.has_part(first, "noun", pack) or first in ("modest", "honest", "earnest")
    return first in ("best", "worst", "least") or (is_regular and not is_other)


def is_site_name(text: str, pack: Pack) -> bool:
    """A name whose head is a noun for a building, a body or a district: `Orn Hall`.

    A noun in closing brackets tells what is named, whatever the name: `ORN (novel)` is none.
    """
    if qualifier := _QUALIFIER.search(text):
        return qualifier[1] in words("sites") | words("bodies")
    core = nouns.parse(text, pack).core
    if not core or text.islower() or " " not in text:
        return False
    return core[-1].lower() in words("sites") or sort_of(text, pack) is Sort.BODY


def is_thing_name(text: str, pack: Pack) -> bool:
    """Whether a name, or the first in a list, is surely that of no person."""
    first, _, rest = text.partition(" ")
    if _NUMBERED.search(text):
        return True
    if not rest or len(text) > LONGEST:
        return False
    is_labelled = first in words("bare_firsts") and first != "Lake"
    is_labelled = is_labelled or rest.rpartition(" ")[2] in words("firms")
    return is_labelled or sort_of(text, pack) in (Sort.BODY, Sort.AWARD, Sort.DEGREE)


def is_thing(text: str, pack: Pack) -> bool:
    """Whether a text is about no person: a thing's name, or `DNA analysis`."""
    core, rest = nouns.parse(text, pack)
    head = core[-1] if core and not rest and "," not in text else ""
    is_common = head.islower() and nouns.is_noun(head, pack) and "'s " not in text
    return is_thing_name(text, pack) or (is_common and not nouns.is_of(head, ("person",), pack))


def is_impersonal_name(text: str, pack: Pack) -> bool:
    """Whether a name has what hardly any person's has: an article, a digit or a common noun."""
    first, *rest = text.partition(" (")[0].split() or [""]
    if not first[:1].isupper() or is_prose(text, pack):
        return False
    if first.lower() in pack.word_class("articles") or first in words("ship_prefixes"):
        return bool(rest)
    head = nouns.parse(text, pack).head.lower() if "of" in rest else ""
    common = (w for w in (head, *rest) if w.islower() and w not in words("name_particles"))
    return any(map(str.isdigit, first + "".join(rest))) or any(
        nouns.has_part(w, "noun", pack) and not nouns.is_of(w, ("person",), pack) for w in common
    )


def is_name(text: str, pack: Pack) -> bool:
    """Capitalised words that are of no other kind."""
    head = nouns.parse(text, pack).head
    is_other = is_prose(text, pack) or is_placeholder(text) or is_quantity(text, pack)
    is_capitalised = head.lower() != head and not (is_other or is_phrase(text, pack))
    return is_capitalised and not _head(text, pack) and not is_adjective(text, pack)


def is_personal_name(text: str, pack: Pack) -> bool:
    """Given names or initials and then a surname, with no title, particle or suffix."""
    *given, last = text.split()
    is_plain = 0 < len(given) < 4 and all(each.istitle() and "," not in each for each in given)
    is_surname = last.istitle() and last[2:].replace("-", "").isalpha() and last != "Junior"
    is_other = is_adjective(last, pack) or is_site_name(text, pack) or is_thing_name(text, pack)
    is_other = is_other or is_impersonal_name(text, pack)
    return is_plain and is_surname and not is_other and sort_of(text, pack) is Sort.NAME


def _are_all(sort: Sort, text: str, pack: Pack) -> bool:
    """Whether the text is one or more noun phrases of the sort, each read to its end."""
    text = marks.without_stop(marks.tidied(text), pack)
    listed = items.split(text, pack, items.Expected(is_list=True))[::2]
    return all(
        sort_of(each, pack) is sort
        and grammar.parse(tails.noted(each, pack), pack).shape is grammar.Shape.NOUN
        for each in listed
    )


def is_place_name(text: str, pack: Pack) -> bool:
    """A well-known country, region or city, or an address that ends in one."""
    last = text.rpartition(", ")[2].removeprefix("the ").removeprefix("The ")
    return last in words("place")


def _is_mass_noun(text: str, pack: Pack) -> bool:
    head = _head(text, pack)
    marks = [each.marks for each in pack.lexicon.lexemes(head) if each.part == "noun"]
    is_stuff = nouns.is_of(head, ("substance", "illness", "discipline", "food"), pack)
    is_uncounted = "uncounted" in marks[0] if marks else is_stuff
    is_uncounted = is_uncounted or nouns.is_gerund_of_verb(head, pack)
    return is_uncounted and not nouns.is_counted(head, pack) and not nouns.singular(head, pack)


def _is_count_noun(text: str, pack: Pack) -> bool:
    head = _head(text, pack)
    is_known = nouns.has_part(head, "noun", pack) or nouns.is_counted(head, pack)
    return is_known and not _is_mass_noun(text, pack) and not nouns.singular(head, pack)


def holds(test: Callable[[str, Pack], bool], pack: Pack, text: str) -> bool:
    """Whether a text is of one of the `KINDS`. A blank one is of none, and a long one is prose."""
    return test is is_prose if len(text) > LONGEST else bool(text.strip()) and test(text, pack)


KINDS: Mapping[str, Callable[[str, Pack], bool]] = {
    "name": is_name,
    "personal_name": is_personal_name,
    "impersonal_name": is_impersonal_name,
    "place_name": is_place_name,
    "site_name": is_site_name,
    "body_name": partial(_are_all, Sort.BODY),
    "thing_name": is_thing_name,
    "degree": partial(_are_all, Sort.DEGREE),
    "superlative": is_superlative,
    "common_noun": lambda text, pack: bool(_head(text, pack)),
    "count_noun": _is_count_noun,
    "mass_noun": _is_mass_noun,
    "plural_noun": lambda text, pack: nouns.singular(_head(text, pack), pack) is not None,
    "person_noun": lambda text, pack: nouns.is_of(_head(text, pack), ("person",), pack),
    "adjective": is_adjective,
    "quantity": is_quantity,
    "flag": lambda text, pack: text.lower() in words("flags"),
    "dead": lambda text, pack: text.lower() in words("dead"),
    "number_word": lambda text, pack: text.lower() in words("number_words"),
    "list": lambda text, pack: (
        not is_prose(text, pack) and "," in text and len(items.split(text, pack, _ANY_NOUNS)) > 1
    ),
    "medals": lambda text, pack: jottings.are_medals(text),
    "years": lambda text, pack: all(map(nouns.is_year, re.split(", and | and |, ", text))),
    "headcount": is_headcount,
    "closing_heading": lambda text, pack: (
        not words("ends").isdisjoint(pack.attribute_words(text).split())
    ),
    "clause": grammar.is_clause,
    "phrase": is_phrase,
    "prose": is_prose,
    "placeholder": lambda text, pack: is_placeholder(text),
}
