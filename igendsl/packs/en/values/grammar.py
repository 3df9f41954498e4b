"""A grammar of the phrases that one item of a value can be. It reads all of an item, or none.

    item       = nominal link* | verb complement | preposition object link*
    nominal    = determiner? (word | name | number | aside)+
    complement = nominal? link*
    object     = nominal | gerund complement | infinitive complement
    link       = preposition object | participle complement | coordinator conjunct
               | relative anything | "," tail | adverb | aside

A title is an item whose open words all have capitals. Its function words may stand in any order.
"""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from igendsl.packs.en.values import nouns, verbs
from igendsl.packs.en.values.tokens import Tag, Token, function_words, tokens
from igendsl.packs.en.values.verbs import Opening
from igendsl.packs.en.values.vocabulary import REMEMBERED, words
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.packs.pack import Pack

_NO_PASSIVE = ("died", "disappeared", "emigrated", "fled", "graduated", "lived", "resigned")
_OPEN = (Tag.NAME, Tag.NUMBER, Tag.WORD)
_CAPITALISED = re.compile(r"[A-ZÀ-Þ][\w'’-]*\w(?: [A-ZÀ-Þ][\w'’-]*\w)*")
_RANGE = re.compile(
    r"(?<=[\d%]) [-–—] (?=[$€£]?\d(?!\d*(?:st|nd|rd|th))|present\b)|(?<=[a-z]) [-–] (?=\d{5})"
)
_BREAK, _COMMA_OR_AND = re.compile(r"[;:] | [-–—] |(?<=[a-z]{4})\. "), re.compile(",? and |, ")
_DENIAL = re.compile(
    r"(?:none|n/a)\b[ ,;(]+\S|(?:unknown|not known)(?:[,;(]| [-(])"
    r"|no (?:\S+ ){4}|not \S+(?: \S+)?, ",
    re.IGNORECASE,
)


class Shape(Enum):
    """What an item is as a whole. A `CLAUSE` has a subject or a tense of its own."""

    NOUN = auto()
    ADJECTIVE = auto()
    PREPOSITIONAL = auto()
    GERUND = auto()
    INFINITIVE = auto()
    ACTIVE = auto()
    PASSIVE = auto()
    CLAUSE = auto()
    UNREAD = auto()


class Nominal(NamedTuple):
    """A noun and the words before it, which start at an offset in the item.

    `lead` is the word that governs it, which `is_object` if that is a verb. `earlier` is the word
    before that one, and `following` the word or mark after the noun.
    """

    start: int
    words: tuple[str, ...]
    lead: str
    is_object: bool
    earlier: str
    following: str


class Parse(NamedTuple):
    shape: Shape
    nominals: tuple[Nominal, ...] = ()


_VERB_SHAPES = {
    Opening.ACTIVE: Shape.ACTIVE,
    Opening.PAST: Shape.ACTIVE,
    Opening.PASSIVE: Shape.PASSIVE,
}


@lru_cache(REMEMBERED)
def parse(item: str, pack: Pack) -> Parse:
    """The item's shape and its noun phrases. A bare name or noun, or an unread item, has none."""
    if _CAPITALISED.fullmatch(item) and verbs.opening(item, pack) is Opening.NONE:
        return Parse(Shape.NOUN)
    if item.isalpha() and item.islower() and _is_only_noun(item, pack):
        return Parse(Shape.NOUN)
    found = tokens(_RANGE.sub("–––", item), pack)
    if not found or any(each.tag is Tag.STRAY for each in found):
        return Parse(Shape.UNREAD)
    if _DENIAL.match(item) and not item.istitle():
        return Parse(Shape.CLAUSE)
    opening = verbs.opening(item, pack)
    is_title = opening is Opening.NONE and _is_title(found, pack)
    parser = _Parser(found, pack, is_title)
    try:
        shape = parser.item(opening)
    except _Stuck as stuck:
        return Parse(Shape.NOUN if is_title else stuck.shape)
    return Parse(Shape.NOUN if is_title else shape, tuple(parser.nominals))


def is_clause(text: str, pack: Pack) -> bool:
    """Whether some part of the text has a subject or a tense of its own, or it denies a value."""
    if text.istitle():
        return False
    parts = (each for each in _BREAK.split(text) if " " in each)
    return _DENIAL.match(text) is not None or any(_has_subject(each, pack) for each in parts)


def _is_only_noun(word: str, pack: Pack) -> bool:
    is_other = word in function_words(pack) or nouns.past_participle(word, pack) is not None
    return not (is_other or _is_quality(word, pack))


def _has_subject(text: str, pack: Pack) -> bool:
    """Whether it is a clause, which a list of noun phrases and verb phrases is not."""
    if parse(text, pack).shape is not Shape.CLAUSE:
        return False
    parts = _COMMA_OR_AND.split(text)
    return any(parse(each, pack).shape is Shape.CLAUSE for each in parts)


def _is_title(found: list[Token], pack: Pack) -> bool:
    """A foreign word needs no capital in one, if the first and the last have theirs."""
    is_named = found[0].tag is Tag.NAME and found[-1].tag is not Tag.WORD
    is_running = any(
        each.text in ("was", "were")
        or (each.tag is Tag.WORD and not (is_named and _is_foreign(each.text, pack)))
        for each in found
    )
    is_closed = found[-1].tag in (*_OPEN, Tag.ASIDE)
    return not is_running and is_closed and (found[0].tag in _OPEN or found[0].text == "the")


def _is_foreign(word: str, pack: Pack) -> bool:
    return (len(word) < 4 and word.isalpha() and not nouns.is_noun(word, pack)) or not (
        nouns.is_common(word, pack) or "-" in word
    )


class _Stuck(Exception):
    def __init__(self, shape: Shape = Shape.UNREAD) -> None:
        self.shape = shape


class _Parser:
    """Reads from left to right and never goes back. Each method reads one rule of the grammar."""

    def __init__(self, found: list[Token], pack: Pack, is_title: bool) -> None:
        end = Token("", Tag.END, 0)
        self._tokens, self._pack, self._at = [*found, end, end, end], pack, 0
        self._has_verb = False
        self.nominals: list[Nominal] = []
        first, low = found[0], found[0].text.lower()
        if first.text.istitle() and not is_title and len(found) > 1:
            tag = function_words(pack).get(low)
            is_gerund = found[1].tag is not Tag.NAME and nouns.is_gerund_of_verb(low, pack)
            if (tag and low not in ("will", "may", "do")) or is_gerund:
                self._tokens[0] = Token(low, tag or Tag.WORD, first.start)

    def item(self, opening: Opening) -> Shape:
        while self._peek().tag is Tag.ADVERB and self._peek(1).tag is not Tag.END:
            self._at += 1
        first = self._peek()
        if opening is Opening.PRESENT:
            raise _Stuck(Shape.CLAUSE)
        if opening is not Opening.NONE or (self._at and self._is_past(0)):
            shape = _VERB_SHAPES.get(opening, Shape.ACTIVE)
            self._verb()
        elif first.tag is Tag.PREPOSITION:
            is_infinitive = first.text == "to" and self._is_infinitive(1)
            shape = Shape.INFINITIVE if is_infinitive else Shape.PREPOSITIONAL
        elif self._is_gerund() and self._peek(1).tag not in (Tag.END, Tag.COORDINATOR):
            shape = Shape.GERUND
            self._verb()
        else:
            self._nominal()
            core = self.nominals[0].words
            is_quality = first.tag is not Tag.DETERMINER and _is_quality(core[-1], self._pack)
            is_modified = len(core) > 1 and not core[-2].endswith(("ly", "very"))
            is_quality = is_quality and not (is_modified and nouns.is_noun(core[-1], self._pack))
            shape = Shape.ADJECTIVE if is_quality else Shape.NOUN
        while self._peek().tag is not Tag.END:
            self._link()
        return shape

    def _link(self) -> None:
        token = self._peek()
        if token.tag is Tag.WORD and (self._is_past(0) or self._is_gerund()):
            if self._is_finite():
                raise _Stuck(Shape.CLAUSE)
            self._verb()
            return
        self._at += 1
        if token.tag is Tag.PREPOSITION:
            self._object(token.text)
        elif token.tag is Tag.COORDINATOR:
            self._conjunct()
        elif token.tag is Tag.COMMA:
            self._tail()
        elif token.tag is Tag.RELATIVE and self._peek().tag is not Tag.END:
            self._at = len(self._tokens) - 3
        elif token.tag is Tag.COLON and self._peek().tag in (Tag.NAME, Tag.NUMBER):
            self._nominal()
        elif token.tag is Tag.WORD and self._peek().tag is Tag.PREPOSITION:
            return
        elif token.tag not in (Tag.ASIDE, Tag.ADVERB):
            is_clause = token.tag is Tag.FINITE or verbs.is_present(token.text, "the", self._pack)
            raise _Stuck(Shape.CLAUSE if is_clause else Shape.UNREAD)

    def _verb(self) -> None:
        """A verb, and its object if it has one."""
        self._at += 1
        self._has_verb = True
        if self._peek(-1).text.lower().startswith("help") and self._is_infinitive(0):
            self._verb()
        elif self._peek().tag in (*_OPEN, Tag.DETERMINER):
            is_auxiliary = self._peek(-1).text in ("being", "having") and self._is_past(0)
            self._verb() if is_auxiliary else self._nominal(is_object=True)

    def _object(self, preposition: str) -> None:
        while self._peek().tag is Tag.ADVERB:
            self._at += 1
        tag = self._peek().tag
        if (preposition == "to" and self._is_infinitive(0)) or self._is_gerund():
            self._verb()
        elif tag in (*_OPEN, Tag.DETERMINER):
            self._nominal()
        elif tag not in (Tag.PREPOSITION, Tag.RELATIVE) and not self._has_verb:
            raise _Stuck

    def _conjunct(self) -> None:
        while self._peek().tag is Tag.ADVERB:
            self._at += 1
        is_past = self._is_past(0) and (self._has_verb or self._peek(1).tag is not Tag.WORD)
        if is_past and not self._has_verb and self._peek(1).tag is not Tag.END:
            raise _Stuck(Shape.CLAUSE)
        if is_past or self._is_gerund():
            self._verb()
        elif self._peek().tag not in (Tag.PREPOSITION, Tag.RELATIVE):
            if not self.nominals:
                raise _Stuck
            self._nominal()

    def _tail(self) -> None:
        """After a comma: a link, a place, a date, an apposition, or a series that `and` closes."""
        before, token = self._peek(-2), self._peek()
        if self._peek(-1).text == ";" and token.tag is Tag.WORD:
            raise _Stuck
        if token.tag in (Tag.PREPOSITION, Tag.RELATIVE, Tag.COORDINATOR, Tag.ASIDE):
            return
        if token.tag is Tag.ADVERB or self._is_gerund():
            self._at += token.tag is Tag.ADVERB
            self._verb() if self._is_past(0) or self._is_gerund() else self._object(",")
            return
        is_closed = any(each.tag is Tag.COORDINATOR for each in self._tokens[self._at :])
        if self._is_past(0) and self._peek(1).tag is not Tag.WORD:
            is_aside = self._peek(1).tag is Tag.PREPOSITION or token.text in words("naming_verbs")
            is_aside = is_aside and token.text not in words("fates") | words("active_verbs")
            if not (is_aside or (self._has_verb and is_closed)):
                raise _Stuck(Shape.CLAUSE)
            self._verb()
            return
        is_described = bool(self.nominals) and self.nominals[-1].words[-1] == before.text
        is_described = is_described and _is_quality(before.text, self._pack)
        self._nominal()
        is_named = self._peek(-1).tag is not Tag.WORD or token.tag is not Tag.WORD
        if not (is_named or is_closed or is_described or token.text in ("et", "etc", "etc.")):
            raise _Stuck

    def _nominal(self, is_object: bool = False) -> None:
        first, lead, earlier = self._at, self._peek(-1).text, self._peek(-2).text
        while self._peek().tag is Tag.DETERMINER:
            self._at += 1
        opened = self._at
        while self._goes_on(self._at == opened):
            self._at += 1
        if self._at == opened and (opened == first or self._peek(-1).text in ("a", "an", "the")):
            raise _Stuck(Shape.CLAUSE if self._peek().tag is Tag.FINITE else Shape.UNREAD)
        core = tuple(e.text for e in self._tokens[first : self._at] if e.tag is not Tag.ASIDE)
        start, following = self._tokens[first].start, self._peek().text
        self.nominals.append(Nominal(start, core, lead, is_object, earlier, following))

    def _goes_on(self, is_first: bool) -> bool:
        """Whether the next token belongs to the noun phrase that is being read."""
        token, after, before = self._peek(), self._peek(1), self._peek(-1)
        if token.tag in (Tag.ASIDE, Tag.ADVERB):
            is_verb = token.tag is Tag.ADVERB and not is_first and self._is_past(1)
            return after.tag in _OPEN and not is_verb and (token.tag is Tag.ADVERB or not is_first)
        if token.text == "the" and before.tag is after.tag is Tag.NAME:
            return not is_first and not self._is_past(-1)
        if token.tag is not Tag.WORD or is_first:
            return token.tag in _OPEN
        word, pack = token.text, self._pack
        is_after_noun = before.tag is not Tag.WORD or not _is_quality(before.text, pack)
        if self._is_past(0):
            is_plural = before.tag is Tag.WORD and nouns.singular(before.text, pack) is not None
            is_linked = after.tag is not Tag.WORD or self._is_last_adverb(1)
            is_linked = is_linked or is_plural or word in words("naming_verbs")
            return not (is_after_noun and is_linked)
        if word.endswith("ing"):
            return not (is_after_noun and after.tag is Tag.DETERMINER and self._is_gerund())
        if after.tag is Tag.PREPOSITION and is_after_noun:
            return not _is_quality(word, pack)
        return not (after.tag is Tag.DETERMINER and verbs.is_present(word, after.text, pack))

    def _is_finite(self) -> bool:
        """Whether a verb in the past after a noun cannot be a participle."""
        word, after = self._peek().text, self._peek(1)
        if not self._is_past(0) or word in words("naming_verbs") or word == "turned":
            return False
        is_only_past = nouns.past_participle(word, self._pack) != word
        lead = self.nominals[-1].lead if self.nominals else word
        is_last = after.tag is Tag.END or self._is_last_adverb(1)
        is_last = is_last and lead in ("", "and", ",", ";")
        is_last = is_last or self._peek(-1).text == "never"
        return is_only_past or is_last or after.tag is Tag.DETERMINER or word in _NO_PASSIVE

    def _is_last_adverb(self, ahead: int) -> bool:
        word = self._peek(ahead).text
        is_adverb = word.endswith("ly") and not nouns.is_noun(word, self._pack)
        return is_adverb and self._peek(ahead + 1).tag is Tag.END

    def _is_past(self, ahead: int) -> bool:
        token = self._peek(ahead)
        return token.tag is Tag.WORD and nouns.past_participle(token.text, self._pack) is not None

    def _is_gerund(self) -> bool:
        token, after = self._peek(), self._peek(1)
        if token.tag is not Tag.WORD or not nouns.is_gerund_of_verb(token.text, self._pack):
            return False
        is_modifier = token.text in words("modifying_gerunds") or token.text.find("-") > 2
        return after.tag is not Tag.WORD or not is_modifier

    def _is_infinitive(self, ahead: int) -> bool:
        word, after = self._peek(ahead).text, self._peek(ahead + 1)
        parts = {each.part for each in self._pack.lexicon.lexemes(word)}
        is_noun = NOUN in parts and after.tag in (Tag.END, Tag.COMMA)
        return word.islower() and VERB in parts and not is_noun

    def _peek(self, ahead: int = 0) -> Token:
        """Before the first token and after the last there is one of the class `END`."""
        return self._tokens[self._at + ahead]


@lru_cache(REMEMBERED)
def _is_quality(word: str, pack: Pack) -> bool:
    """Whether a word in lower case is an adjective or a participle, and hardly ever a noun."""
    if not word.islower() or word in words("person") or word == "one":
        return False
    if word in words("mostly adjective"):
        return True
    last = nouns.last_part(word)
    is_adjective = nouns.is_adjective(word, pack) or bool(nouns.past_participle(last, pack))
    return is_adjective and not nouns.is_noun(word, pack)
