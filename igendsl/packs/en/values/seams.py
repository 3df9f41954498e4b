"""Where a value meets a rule's words: what both say, and values that are no noun phrase."""

from __future__ import annotations

import re
from itertools import groupby

from igendsl.packs.en.values import grammar, kinds, names, nouns, places, verbs
from igendsl.packs.en.values.slots import Frame, Slot
from igendsl.packs.en.values.sorts import (
    Sort,
    is_award_noun,
    is_post,
    is_record,
    may_be_person,
    sort_of,
)
from igendsl.packs.en.values.verbs import Opening
from igendsl.packs.en.values.vocabulary import words
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, Phrase, Place
from igendsl.text.identifiers import attribute_words

_SHORT_WORD = 4
_DEATH = re.compile("[Dd]eath (?:by|from|due to) ")
_FAME = re.compile(r"^as (?=\S)|(?:^|(?<=[,;] )|(?<= and ))(?:also |best )?known for (?=\S)")
_VERB_PLACE = re.compile(r"^[^ ,;]+|(?<= and )[a-z]+")
_SUBORDINATE = re.compile(r"\b(?:who|which|that|when|where|while|after|before|because)\b")
_OFFICE = re.compile(r"((?:\w+ )?\w+), (.+)")
_AGE = re.compile(r"^(\w+(?: (?:or|to) \w+|[-–]\d+)?)[ -]years?(?:[ -]old| of age|$)\b")
_VERB_LEADS = {Opening.PASSIVE: "being", Opening.ACTIVE: "having", Opening.PAST: "having"}


def merge_echo(phrase: Phrase, place: Place, pack: Pack) -> None:
    """Hide the rule's last words if the value opens with just the same."""
    first = phrase.text.partition(" ")[0]
    is_telling = len(first) >= _SHORT_WORD or first in pack.word_class("prepositions")
    if is_telling and (start := f" {place.before}".rfind(f" {first}")) >= 0:
        echo = place.before[start:]
        if phrase.text.startswith(f"{echo} "):
            phrase.hides_before, phrase.article = len(echo), phrase.article * place.filtered


def merge_noun(phrase: Phrase, slot: Slot, pack: Pack) -> None:
    """Say once a noun that ends a name, as in `the region of` `Orn Region`.

    Hide a `the` that a name cannot have, too.
    """
    earlier, _, last = phrase.text.rpartition(" ")
    if earlier and last.istitle() and slot.before[-3:] == ("the", last.lower(), "of"):
        phrase.hides_before = _length(slot.before[-3:])
    elif slot.last == "the" and slot.is_whole and names.refuses_the(phrase.text, pack):
        phrase.hides_before = len("the")


def merge_unit(phrase: Phrase, place: Place, pack: Pack) -> None:
    """Hide the unit or the counted noun after a value that brings its own."""
    after = place.after.split()
    if not after or not any(map(str.isdigit, phrase.text)) or phrase.text[-1].isdigit():
        return
    own = re.split(r"[\s\d]", phrase.text)[-1].lower()
    if kinds.is_quantity(phrase.text, pack):
        length = 0
        while length < len(after) - 1 and after[length].lower() in words("unit_modifiers"):
            length += 1
        is_unit = kinds.is_unit(after[length]) and after[length] != "in" and after[0] != "per"
        if is_unit or after[0].lower() == own != "in":
            phrase.hides_after = len(" ".join(after[: length + 1]))
    elif own in (after[0], nouns.singular(after[0], pack)):
        phrase.hides_after = len(after[0])


def merge_preposition(phrase: Phrase, slot: Slot, pack: Pack) -> bool:
    """Keep one of two prepositions. True if it is the value's, which is then complete."""
    first, _, rest = phrase.text.partition(" ")
    own, prepositions = first.lower(), pack.word_class("prepositions")
    if rest and slot.is_place and slot.last in words("locating") and first in ("In", "Near"):
        phrase.text = f"{own} {rest}"
        return True
    is_linked = own in prepositions or first == "somewhere"
    if not rest or not is_linked or slot.last not in prepositions or first.isupper():
        return False
    is_locating = slot.is_place or not words("locating").isdisjoint(slot.before[-2:-1])
    if own == slot.last and (is_locating or first == own):
        phrase.text = rest.removesuffix(".") if first != own and rest.count(".") == 1 else rest
    elif is_locating and own in words("locatives") and slot.last in ("in", "at", "on"):
        phrase.text, phrase.hides_before = f"{own} {rest}", len(slot.last)
        return True
    return False


def merge_verb(phrase: Phrase, slot: Slot, pack: Pack) -> bool:
    """Fit a value that opens with a verb in the past. True if it does, and is then complete."""
    found, before = verbs.opening(phrase.text, pack), slot.before
    if found not in _VERB_LEADS or slot.frame is Frame.FAME:
        return False
    text = nouns.lower_first(phrase.text)
    first, is_passive = re.split("[ ,;]", text)[0], found is Opening.PASSIVE
    copula = next((at for at, each in enumerate(before) if each in ("was", "were")), None)
    if first in before:
        phrase.hides_before = _length(before[before.index(first) :])
    elif slot.last not in pack.word_class("prepositions"):
        return False
    elif is_passive and (copula is not None or slot.frame is Frame.BURIAL):
        phrase.hides_before = _length(before[0 if copula is None else copula + 1 :])
    elif slot.frame is Frame.CAUSE or slot.last in ("for", "of", "from", "after", "by", "with"):
        phrase.lead, text = _VERB_LEADS[found], as_participle(text, pack)
        if slot.frame is Frame.CAUSE:
            phrase.hides_before, phrase.lead = _preposition(slot), f"after {phrase.lead}"
    else:
        return False
    phrase.text = text
    return True


def as_participle(text: str, pack: Pack) -> str:
    """`wrote a saga and became rich` as `written a saga and become rich`."""

    def participle(found: re.Match[str]) -> str:
        word = found[0]
        is_ours = not found.start() or _SUBORDINATE.search(text, 0, found.start()) is None
        is_verb = is_ours and word not in pack.word_class("auxiliaries")
        return (is_verb and nouns.past_participle(word.lower(), pack)) or word

    return _VERB_PLACE.sub(participle, text)


def merge_label(phrase: Phrase, slot: Slot) -> None:
    """`at the age of` needs no `age` or `years old` with its number, nor `died of` a `death by`.

    `her nationality is` needs the adjective of a country, and not its name.
    """
    first, _, rest = phrase.text.partition(" ")
    if slot.before[-2:] == (first.lower(), "of") and rest[:1].isdigit():
        phrase.text = rest
    elif slot.before[-2:] == ("age", "of"):
        phrase.text = _AGE.sub(r"\1", phrase.text)
    elif slot.frame is Frame.CAUSE and (found := _DEATH.match(phrase.text)):
        phrase.text = phrase.text[found.end() :]
    elif slot.before[-2:] == ("due", "to"):
        phrase.text = phrase.text.replace(" due to ", " caused by ", 1)
    elif slot.frame is Frame.FAME:
        phrase.text = _FAME.sub("", phrase.text)
    elif slot.is_label and slot.topic in words("origins") and not phrase.article:
        phrase.text = names.as_adjective(names.adjective_of(phrase.text))


def leads(items: list[str], slot: Slot, pack: Pack) -> list[str]:
    """The words that each item needs before its article, where items differ in their sort.

    One is known as a painter and for murals, and is awarded the title of Knight. One's feats
    include being the first woman to fly.
    """
    if slot.frame is Frame.AWARD:
        are_titles = (is_title(each, pack) for each in items)
        runs = [(is_titled, len(list(run))) for is_titled, run in groupby(are_titles)]
        titles = (
            f"the title{'s' * (length > 1)} of" * (is_titled and at == 0)
            for is_titled, length in runs
            for at in range(length)
        )
        return [
            lead or "the award for" * _is_category(e) for lead, e in zip(titles, items, strict=True)
        ]
    if slot.frame is not Frame.FAME:
        is_of_deeds = slot.last in words("including") and slot.topic in words("feats")
        return ["being" * (is_of_deeds and is_record(each, pack)) for each in items]
    found, standing = [], ""
    for item in items:
        verb = _VERB_LEADS.get(verbs.opening(item, pack), "")
        if not verb and _is_described(item, pack):
            verb = "being"
        is_role = sort_of(item, pack) is Sort.ROLE or _is_one_of_people(item, pack)
        lead = f"for {verb}" if verb else "as" if is_role else "for"
        found.append(lead * (lead != standing))
        standing = lead
    return found


def _is_category(item: str) -> bool:
    """`Best Song`, which names what an award is for and not the award."""
    is_named = any(is_award_noun(each.strip("(),")) for each in item.split()[2:])
    return item.startswith(("Best ", "Most ")) and not is_named


def _is_described(item: str, pack: Pack) -> bool:
    """`responsible for the murals`: an adjective with its complement."""
    shape, nominals = grammar.parse(item, pack)
    return shape is grammar.Shape.ADJECTIVE and nominals[0].following not in ("", "and", "or")


def _is_one_of_people(item: str, pack: Pack) -> bool:
    """`part of the crew`, `one of the first pilots`."""
    head = nouns.parse(item.removeprefix("one of "), pack).head
    is_one = item.startswith("one of ") and nouns.is_of(head, ("person",), pack)
    return is_one or item.startswith("part of ")


def is_title(item: str, pack: Pack) -> bool:
    """Whether an honour is a noun for its holder, with no article: `Knight of Orn`."""
    first = item.partition(" ")[0].lower()
    is_bare = first not in pack.word_class("determiners") and first not in ("best", "most")
    return is_bare and is_post(item, pack)


def suit_preposition(phrase: Phrase, slot: Slot, items: list[str], pack: Pack) -> None:
    """Change the rule's last words where the value calls for others: `died in`, `buried on`."""
    if lead := _own_preposition(items, slot, pack):
        phrase.hides_before, phrase.lead = _preposition(slot), lead


def agree_people(phrase: Phrase, place: Place) -> None:
    """A people beside a plural verb: `Texans are`, `the Irish are`, `Ornish people are`."""
    text = phrase.text
    is_people = names_peoples(place)
    is_plural = place.is_subject and place.after.partition(" ")[0] in ("are", "were", "have")
    is_listing = place.is_listed or place.before.rpartition(" ")[2] in ("include", "included")
    if not (is_plural or (is_people and is_listing)) or not text.istitle():
        return
    head = text.rpartition(" ")[2]
    is_listed = head in words("proper adjective")
    if phrase.article or not (is_listed or is_people) or text in words("place"):
        return
    if head.endswith("s") and not head.endswith("ss"):
        return
    is_one_name = head == text or text in words("nationals") or not is_people
    if is_one_name and (head.endswith(("an", "ino", "ano")) or (is_listed and head.endswith("i"))):
        phrase.text += "s"
    elif is_one_name and is_listed:
        phrase.article = DEFINITE
    else:
        phrase.text += " people"


def names_peoples(place: Place) -> bool:
    return not words("peoples").isdisjoint(attribute_words(place.attribute).lower().split())


def with_office(item: str, pack: Pack) -> str:
    """`Fellow, Orn Academy` as `Fellow of Orn Academy`."""
    found = _OFFICE.fullmatch(item)
    if not found or found[1].split()[-1].lower() not in words("ranks"):
        return item
    body = "the " * names.takes_the(found[2], pack) + found[2]
    return f"{found[1]} of {body}" if sort_of(found[2], pack) is Sort.BODY else item


def _own_preposition(items: list[str], slot: Slot, pack: Pack) -> str:
    """The words that the first item needs in place of the rule's preposition, if any."""
    item, frame = items[0], slot.frame
    if frame is Frame.FAME:
        return "" if (lead := leads(items, slot, pack)[0]) == "for" else lead
    if "elected" in slot.before and slot.last in ("as", "for"):
        return "to" * (not item.islower() and not may_be_person(item, pack))
    if frame is Frame.CAUSE and len(items) == 1 and slot.last in ("of", "to"):
        head = nouns.parse(item, pack).head
        head = nouns.singular(head, pack) or head
        if head in words("mishaps") or (
            head in words("manners_of_death") and item.startswith(head)
        ):
            return "in" if head in words("mishaps") else "by"
        is_blow = head in words("blows") or verbs.is_gerund(item, pack)
        return "from" * (is_blow and slot.last == "of")
    if slot.last != "in":
        return ""
    if places.is_locating(slot):
        return places.preposition(item, slot, pack)
    is_form = slot.is_kind and not words("issuing").isdisjoint(slot.before[-2:-1])
    heads = (nouns.last_part(nouns.parse(each, pack).head) for each in items)
    return "as" * (is_form and all(each in words("thing") for each in heads))


def _preposition(slot: Slot) -> int:
    """The length of the preposition that the rule's words end in, which may be two words."""
    is_double = slot.before[-2:] in (("due", "to"), ("because", "of"))
    return _length(slot.before[-2:] if is_double else slot.before[-1:])


def _length(parts: tuple[str, ...]) -> int:
    return len(" ".join(parts))
