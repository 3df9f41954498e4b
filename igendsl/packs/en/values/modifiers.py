"""A value that describes the rule's noun after it: `a $origin painter`, `a $sport player`."""

from __future__ import annotations

from igendsl.packs.en.values import items, kinds, names, nouns
from igendsl.packs.en.values.slots import Slot
from igendsl.packs.en.values.sorts import is_role_noun
from igendsl.packs.en.values.vocabulary import table, words
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import Phrase, Place


def fit(phrase: Phrase, place: Place, slot: Slot, pack: Pack) -> bool:
    """Say once a noun that both have, and give the value the form that goes before a noun.

    True if the value is then complete.
    """
    text, after = phrase.text, place.after.split()
    earlier, _, last = text.rpartition(" ")
    following = after[0] if after else ""
    if earlier and last.islower() and following == last:
        phrase.hides_after = len(following) * (last not in pack.word_class("function_words"))
    elif earlier and last.islower() and following in (f"{last}s", f"{last}es"):
        phrase.text = earlier
    elif slot.is_whole:
        return False
    elif after == [following] and slot.last == "the" and _is_named_for(text, following):
        phrase.hides_after = len(following)
    elif earlier and last.islower() and after[1:3] == ["of", last]:
        phrase.text = nouns.without_capitals(text, (nouns.ANY,), pack).rpartition(" ")[0]
    elif earlier and following in words("regions") and last.lower() in words("districts"):
        phrase.hides_after = len(following)
    elif following in words("regions") and slot.last == "the" and is_no_region(text, pack):
        phrase.hides_before, phrase.hides_after = len("the"), len(following)
        phrase.text = "the " * names.takes_the(text, pack) + text
        return True
    elif following == "player" and not place.is_listed:
        return _as_contestant(phrase, pack)
    elif slot.last in ("a", "an"):
        phrase.text = names.as_adjective(text)
    return False


def link_to_noun(text: str, place: Place, slot: Slot, pack: Pack) -> str:
    """`from`, for a country that stands where its adjective should: `a $nationality swimmer`."""
    if slot.topic not in words("origins") or slot.last not in ("a", "an") or place.is_listed:
        return ""
    is_holder = place.after.partition(" ")[0] in ("national", "citizen")
    is_modifier = (place.before_value or not slot.is_whole) and not is_holder
    is_country = text in words("country") and text not in words("proper adjective")
    return "from" * (is_modifier and is_country and not names.takes_the(text, pack))


def is_played(item: str, pack: Pack) -> bool:
    """Whether the item can go before `player`, or fitting has another noun for who does it."""
    head = nouns.parse(item, pack).head.lower()
    if not head.replace("-", "").isalpha() or not item.lower().endswith(head) or ", " in item:
        return False
    is_listed = nouns.is_of(head, ("sport", "instrument", "games"), pack) or is_role_noun(head)
    is_unknown = not nouns.is_common(head, pack)
    is_listed = is_listed or head in table("doers") or head in words("played")
    return (
        is_listed or is_unknown or head.endswith(("ball", "eering")) or _has_no_players(head, pack)
    )


def _is_named_for(text: str, noun: str) -> bool:
    """Whether a name has the noun in it, as `Orn League` and `Superleague Orn` have."""
    return " " in text and any(w.istitle() and w.lower().endswith(noun) for w in text.split())


def is_no_region(text: str, pack: Pack) -> bool:
    """A country, or a mass noun such as `Welsh cuisine`."""
    return text in words("country") or nouns.parse(text, pack).head in words("mass")


def _has_no_players(sport: str, pack: Pack) -> bool:
    is_activity = (
        nouns.is_gerund_of_verb(sport, pack) or sport.endswith("building")
    ) and sport not in words("played")
    return is_activity or sport.lower() in words("unplayed_sports")


def _as_contestant(phrase: Phrase, pack: Pack) -> bool:
    """Only games and instruments have players: `wrestling` has a wrestler, `judo` a competitor."""
    text = nouns.without_capitals(phrase.text, (nouns.ANY,), pack)
    if items.JOINT.search(text) and _has_no_players(text.split()[-1], pack):
        listed = items.split(text, pack, items.Expected(frozenset({"sport"}), is_list=True))
        phrase.text, phrase.hides_after = (
            f"{items.conjoined(listed, False)} competitor",
            len("player"),
        )
        return True
    head = nouns.parse(text, pack).head
    if is_role_noun(head) and not nouns.is_of(head, ("sport", "instrument"), pack):
        noun = head
    elif head in table("doers"):
        noun = table("doers")[head][0]
    elif head.endswith("eering") and is_role_noun(head.removesuffix("ing")):
        noun = head.removesuffix("ing")
    elif _has_no_players(head, pack):
        noun = f"{head} competitor"
    else:
        return False
    if not text.endswith(head) or kinds.is_prose(text, pack):
        return False
    phrase.text, phrase.hides_after = text.removesuffix(head) + noun, len("player")
    return True
