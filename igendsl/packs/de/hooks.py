"""The German that cannot be data."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from igendsl.packs.de import words
from igendsl.packs.features import CASE, NONE, PLURAL, TENSE, Features
from igendsl.packs.inflecting import LONGEST_VALUE, Inflecting, last_word
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NAME, NOUN, VERB, Lexeme, Reading
from igendsl.packs.pack import Pack
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Phrase, Place

_CASES = ("nominative", "accusative", "dative", "genitive")
_STRONG = {
    "masculine": ("r", "n", "m", "n"),
    "feminine": ("", "", "r", "r"),
    "neuter": ("s", "s", "m", "n"),
    "plural": ("", "", "n", "r"),
}
"""What follows an adjective's `e`, by case."""
_WEAK_STEM, _FEMININE = frozenset({"weak"}), frozenset({"feminine"})
_CONTRACTED = {"in dem": "im", "in das": "ins", "an dem": "am", "an das": "ans", "von dem": "vom"}
_BESIDE = {"island": "auf", "water": "an"}
"""The marks of places that one is not `in`."""

_BEFORE_NAMES = ("aus", "bei", "nach", "von")
_RANK = re.compile(r"\d+\.")


class Group(NamedTuple):
    """A value as a noun phrase: the adjectives among its words, by place, and its noun."""

    words: tuple[str, ...]
    adjectives: tuple[tuple[int, Lexeme], ...]
    at: int
    head: Reading


class Hooks(Inflecting):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.group = lru_cache(maxsize=4096)(self._group)
        self._guessed = lru_cache(maxsize=4096)(self._guess)

    def guess(self, written: str) -> Sequence[Reading]:
        return self._guessed(written)

    def form(self, lexeme: Lexeme, features: Features) -> str | None:
        if lexeme.part == VERB:
            return self._verb(lexeme, features)
        is_female = "feminine" in features and _FEMININE in lexeme.forms
        if lexeme.part == NOUN and is_female:
            return lexeme.forms.get(_FEMININE | (features & PLURAL))
        if _WEAK_STEM in lexeme.forms:
            is_bare = "predicative" in features and lexeme.part == ADJECTIVE
            return lexeme.lemma if is_bare else lexeme.forms[_WEAK_STEM] + _ending(features)
        if lexeme.part == NOUN and "singular" in features and "feminine" in lexeme.features:
            return lexeme.lemma
        return None

    def own(self, reading: Reading | None) -> Features:
        """`Abgeordneter` is a man by its ending."""
        known = super().own(reading)
        return known | {"masculine"} if reading and reading.features == {"strong"} else known

    def opening_noun(self, word: str) -> Reading | None:
        return words.noun(word, self, False)

    def is_singular_noun(self, attribute: str) -> bool:
        return " " not in attribute and super().is_singular_noun(attribute.capitalize())

    def features_of(self, text: str) -> Features:
        group = self.group(text, " " not in text and self.reading(text, NOUN) is not None)
        return self.own(group.head) if group else NONE

    def name_features(self, name: str) -> Features:
        """One word that is a noun may be a surname, as `Fischer` is."""
        group = self.group(name, False) if " " in name or self.name(name) else None
        return self.own(group.head) if group else NONE

    def article(self, phrase: Phrase) -> str | None:
        first, _, rest = phrase.text.partition(" ")
        has_own = bool(rest) and first.lower() in self.pack.word_class("articles")
        is_oblique = phrase.article == DEFINITE and not phrase.features.isdisjoint(_CASES[1:])
        is_declined = first.islower() or (is_oblique and " " not in rest and not phrase.quoted)
        if has_own and is_declined and self.group(rest, True):
            phrase.text, has_own = rest, False
        if phrase.article in (DEFINITE, INDEFINITE):
            return (
                "" if has_own or self.is_mass(phrase) else self._determiner(phrase, phrase.features)
            )
        name = self.name(phrase.text)
        beside = next((w for mark, w in _BESIDE.items() if name and mark in name.marks), "")
        plain = self.pack.articles[phrase.article]
        preposition = {"aus": "von", "in": beside}.get(plain, plain) if beside else plain
        group = self.group(phrase.text, False)
        # `Siegen` is a town, and not the dative plural of `Sieg`.
        if has_own or group is None or "dative" in group.head.features:
            return preposition
        case = "accusative" if phrase.article == "to" else "dative"
        article = self._determiner(phrase, frozenset({case}))
        if article and phrase.article == "to":
            preposition = beside or "in"
        joined = f"{preposition} {article or ''}".rstrip()
        return _CONTRACTED.get(joined, joined)

    def fit(self, phrase: Phrase, place: Place) -> None:
        """Give a value the case of its preposition, and a mention the article that it must have."""
        super().fit(phrase, place)
        before, classes = last_word(place.before), self.pack.word_class
        case = self.pack.dimensions.only(phrase.features, CASE)
        is_past_article = before in classes("determiners") and phrase.text[:1].islower()
        word = last_word(place.before.rpartition(" ")[0]) if is_past_article else before
        governed = next((c for c in _CASES if word in classes(f"{c}_prepositions")), None)
        is_determined = before in classes("determiners") | classes("contracted")
        is_marked = phrase.article or place.is_mention
        if (
            governed
            and not case
            and (is_marked or self._shows_case(phrase.text, word, is_determined))
        ):
            phrase.features = self.with_features(phrase.features, governed)
            case = frozenset({governed})
        if phrase.article or phrase.quoted or phrase.is_verbatim:
            return
        has_room = place.is_mention and (case or place.is_subject) and not is_determined
        if has_room and self._has_article(phrase.text):
            phrase.article = DEFINITE
            return
        if case and (is_determined or not place.is_mention or "genitive" in case):
            determiner = self.reading(before, DETERMINER)
            declension = determiner.lexeme.features if determiner else _WEAK_STEM
            self._decline(phrase, phrase.features | (declension if is_determined else NONE))

    def _guess(self, written: str) -> Sequence[Reading]:
        if written[:1].isupper():
            found = [words.noun(written, self)]
        else:
            found = [words.verb(written, self), words.adjective(written, self)]
        return [each for each in found if each]

    def _verb(self, lexeme: Lexeme, features: Features) -> str | None:
        (tense,) = self.pack.dimensions.only(features, TENSE)
        auxiliary = "sein" if "with_sein" in lexeme.marks else "haben"
        if "auxiliary" in features:
            simple = "past" if tense == "past" else self.simple(tense)
            return self.word(auxiliary, VERB, self.with_features(features, simple, "main"))
        if tense == "participle":
            return words.participle(lexeme, self)
        if tense in ("future", "conditional"):
            simple = "present" if tense == "future" else "past"
            finite = self.word("werden", VERB, self.with_features(features, simple))
            return f"{finite.replace('wu', 'wü')} {lexeme.lemma}"
        return self.compound(lexeme, features, auxiliary, False)

    def _shows_case(self, text: str, preposition: str, is_determined: bool) -> bool:
        """Whether a value with no filter is declined: `mit frischem Brot`, `mit Äpfeln`.

        A lone singular noun has no ending without an article. A capital adjective starts a name.
        Where a name is likely, so is a word like `Berge`, which an ending would make another town.
        """
        group = self.group(text, False)
        if group is None or is_determined:
            return group is not None
        may_be_name = preposition in _BEFORE_NAMES and text == f"{group.head.lexeme.lemma}e"
        if group.head.lexeme.part == NAME or may_be_name:
            return False
        return text[0].islower() if group.adjectives else self.own(group.head) >= PLURAL

    def _has_article(self, text: str) -> bool:
        """Whether the text is a name that is never without one: `Schweiz`, `Universität Wien`."""
        if name := self.name(text):
            return "article" in name.marks
        return " " in text and self.group(text, False) is not None

    def _determiner(self, phrase: Phrase, wanted: Features) -> str | None:
        """The article, with the phrase declined to suit it."""
        text, stated = phrase.text, self.gender(wanted)
        group = self.group(text, phrase.article in (DEFINITE, INDEFINITE))
        is_name = group is not None and group.head.lexeme.part == NAME
        if is_name and not (stated or self._has_article(text)):
            if "genitive" in wanted:
                phrase.text = self.pack.possessive.endings.apply(text) or text
            return ""
        own = self.own(group and group.head)
        features = self.pack.dimensions.over(
            wanted, own, self.gender(phrase.owner) if group else NONE
        )
        if not self.gender(features) and not features >= PLURAL:
            return "von" if "genitive" in wanted and phrase.article == DEFINITE else None
        is_bare = phrase.article == INDEFINITE and features >= PLURAL and "genitive" in features
        if is_bare and group and not group.adjectives:  # Nothing could show the genitive.
            self._decline(phrase, self.with_features(features, "dative"), group)
            return "von"
        lemma = self.pack.articles[INDEFINITE if phrase.article == INDEFINITE else DEFINITE]
        declension = "indefinite" if phrase.article == INDEFINITE else "weak"
        self._decline(phrase, self.with_features(features, declension), group)
        return self.word(lemma, DETERMINER, features)

    def _decline(self, phrase: Phrase, wanted: Features, group: Group | None = None) -> None:
        group = group or self.group(phrase.text, False)
        is_bare = "strong" in self.pack.dimensions.over(wanted, self.pack.dimensions.defaults)
        if "genitive" in wanted and is_bare and (not group or group.head.lexeme.part == NAME):
            phrase.text = self.pack.possessive.endings.apply(phrase.text) or phrase.text
            return
        if group is None:
            return
        features = self.pack.dimensions.over(wanted, self.own(group.head))
        declined = list(group.words)
        for at, adjective in group.adjectives:
            form = self.pack.form(adjective, features)
            declined[at] = declined[at][0] + form[1:] + "," * declined[at].endswith(",")
        word, head = declined[group.at], group.head.lexeme
        declined[group.at] = (
            _name_form(word, features) if head.part == NAME else self.pack.form(head, features)
        )
        phrase.text = " ".join(declined)

    def _group(self, text: str, is_sure: bool) -> Group | None:
        """The text as a noun phrase. Unless it `is_sure` to be one, it may be a person's name."""
        if len(text) > LONGEST_VALUE or not text.strip():
            return None
        parts, classes = tuple(text.split(" ")), self.pack.word_class
        linking = classes("degree_words")
        adjectives, at = [], 0
        for word in parts[:-1]:
            is_fixed = self._is_of_town(word) or _RANK.fullmatch(word) or word in linking
            found = None if is_fixed else words.adjective(word.lower().rstrip(","), self)
            if found and found.features and parts[at + 1] not in classes("function_words"):
                adjectives.append((at, found.lexeme))
            elif not (is_fixed or (found and word.islower())):
                break
            at += 1
        name = self.reading(text, NAME)
        if name and not (is_sure and self.reading(text, NOUN)):
            return Group(parts, tuple(adjectives), at, name)
        if len(parts) > 1 and parts[-1].lower() in classes("company_forms"):
            at, adjectives = len(parts) - 1, []
        head = words.noun(parts[at], self, is_sure or at > 0)
        if head is None:
            return None
        is_followed = at + 1 < len(parts) and not parts[at + 1].islower()
        is_name = at == 0 and (is_followed or (" von " in text and not is_sure))
        if is_name and not head.lexeme.lemma.lower().endswith(tuple(classes("name_heads"))):
            return None
        if adjectives and parts[adjectives[-1][0]].endswith("e") and text[0].islower():
            head = self._as_plural(head, parts[at])
        return Group(parts, tuple(adjectives), at, head)

    def _as_plural(self, noun: Reading, written: str) -> Reading:
        """With no article, `junge Lehrer` are several: one would be `junger Lehrer`."""
        is_same = self.pack.form(noun.lexeme, PLURAL) == written == noun.lexeme.lemma
        is_telling = is_same and "feminine" not in noun.lexeme.features
        return Reading(noun.lexeme, PLURAL) if is_telling else noun

    def _is_of_town(self, word: str) -> bool:
        """`Kölner`, `Bremer` and `Münchner` never change."""
        stem = word.removesuffix("er")
        stems = (stem, f"{stem}en", f"{stem[:-1]}en", f"{stem}e")
        return stem != word and any(map(self.name, stems))


def _ending(features: Features) -> str:
    case = next(at for at, each in enumerate(_CASES) if each in features)
    kind = next(
        (each for each in ("plural", "feminine", "neuter") if each in features), "masculine"
    )
    strong = _STRONG[kind][case]
    if features.isdisjoint(("weak", "mixed", "indefinite")) or {"indefinite", "plural"} <= features:
        return strong
    if kind == "plural" or case > 1 or strong == "n":
        return "n"
    return "" if "weak" in features else strong


def _name_form(word: str, features: Features) -> str:
    """`den Niederlanden`, `des Rheins`. An abbreviation stays."""
    if word.isupper():
        return word
    if features >= PLURAL:
        return word + "n" * ("dative" in features and word.endswith(("e", "er")))
    if "genitive" in features and "feminine" not in features:
        return word + ("es" if word.endswith("z") else "s" * (not word.endswith("s")))
    return word
