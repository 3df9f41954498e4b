"""Where `the` belongs to a name, as in `the Orn Isles`, and where to the words around it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from igendsl.language.syntax import Filter, Format, Like, Not, Slot, key
from igendsl.learning import tuning
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.formats import VALUE, Tally, mostly, printed_values
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence, is_joined, word_at
from igendsl.learning.wording.tagging import Tagger
from igendsl.packs.en.values.names import takes_the


def settle_articles(
    texts: Sequence[MarkedText], attributes: Attributes, tagger: Tagger
) -> list[Format]:
    """Make the texts agree: `the` stands before all the values of an attribute, or before none.

    The pack puts it back before the names that need it. Returns a format for the attributes that
    name subjects, where those nearly all take it.
    """
    article = tagger.pack.articles.get("definite") if tagger.can_cut else None
    if article is None:
        return []
    is_own = cache(lambda v: v.lower().startswith(f"{article} ") or takes_the(v, tagger.pack))
    opening = {"", article, *tagger.words("prepositions"), *tagger.words("copulas")}
    places = [
        (text, sentence, place, mark, value)
        for text, sentence, place, mark, value in printed_values(texts)
        # In `more than the 400 counted before`, the article is the sentence's.
        if _ends_phrase(sentence, place, tagger) and attributes.kind(value) != "number"
    ]
    tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for text, sentence, place, mark, value in places:
        before = word_at(sentence, place - 1)
        is_open = (before in opening and (before or not place)) or tagger.is_finite(
            sentence, place - 1
        )
        if is_open and not is_own(value):
            for name in _attributes_of(mark, text):
                tallies[name][value].add(before == article)
    always = {
        name
        for name, own in tallies.items()
        for often in [tuning.BEFORE_NOUNS if all(map(str.islower, own)) else 0.5]
        if mostly(own.values(), tuning.TAKES_ARTICLE, often)
    }
    named: set[str] = set()
    for text, sentence, place, mark, value in reversed(places):
        own, before = always.intersection(_attributes_of(mark, text)), word_at(sentence, place - 1)
        is_subject = mark.entity is not None and (not mark.tags or place == 1)
        named |= own if is_subject and mark.entity and mark.entity.label is None else set()
        if before == article and (is_subject or not own):
            text.drop_before(sentence, place)
        elif own and not is_subject and before in tagger.words("prepositions"):
            mark.is_loose = not is_own(value)
    tags = tuple(Slot(attributes.spelling[name]) for name in sorted(named))
    return [Format(tags, (Filter("the"),))] if tags else []


def settle_counted(
    texts: Sequence[MarkedText], attributes: Attributes, tagger: Tagger
) -> list[Format]:
    """Formats for the lists of things that take `a`, which then leaves the texts.

    The pack could not tell of every item that it is counted: `a cleaning brush`.
    """
    indefinites = tagger.words("indefinites")
    places: dict[str, list[tuple[MarkedText, Sentence, Mark]]] = defaultdict(list)
    tallies: dict[str, Tally] = defaultdict(Tally)
    for text in texts if tagger.can_cut else ():
        for sentence in text.sentences:
            for place, mark in enumerate(sentence):
                if isinstance(mark, Mark) and len(mark.tags) == 1 and mark.entity is None:
                    name, has = key(mark.tags[0].name), word_at(sentence, place - 1) in indefinites
                    places[name] += [(text, sentence, mark)] * has
                    if not mark.surface.endswith("s"):
                        tallies[name].add(has and _ends_phrase(sentence, place, tagger))
    counted = [
        name
        for name in sorted(attributes.often_listed & tallies.keys())
        if tallies[name].is_usual(tuning.SURE, tuning.FEW_WITNESSES)
        and all(map(str.islower, attributes.values[name].values()))
    ]
    for text, sentence, mark in (each for name in counted for each in places[name]):
        text.drop_before(sentence, sentence.index(mark))
    tags = tuple(Slot(attributes.spelling[name]) for name in counted)
    return [Format(tags, (Filter("a"),), Not(Like(VALUE, ("*s",))))] if tags else []


def _attributes_of(mark: Mark, text: MarkedText) -> list[str]:
    called = text.pool.name(mark.entity) if mark.entity else None
    own = [key(each.data_path) for each in called.facts] if called else []
    return own[:1] or [key(tag.name) for tag in mark.tags]


def _ends_phrase(sentence: Sentence, place: int, tagger: Tagger) -> bool:
    after = sentence[place + 1 : place + 2]
    if not after or isinstance(after[0], Mark) or (after[0] == "-" and is_joined(after[0])):
        return not after
    is_verb = tagger.is_finite(sentence, place + 1) or tagger.is_participle(sentence, place + 1)
    return is_verb or not tagger.is_content(after[0])
