"""The forms of words that agree, from the features of entities, lists, counts and values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.values import Ambiguous, number_of
from igendsl.language.syntax import Filter
from igendsl.language.wordforms import DECLENSION
from igendsl.packs import Pack
from igendsl.packs.features import CASE, GENDER, NONE, NUMBER, PLURAL, SINGULAR, TENSE, Features
from igendsl.packs.forms import other_than_noun
from igendsl.packs.lexicon import NAME, NOUN, VERB, Reading
from igendsl.packs.phrases import OR, Phrase
from igendsl.realizing import figures
from igendsl.realizing.derivation import Sentence
from igendsl.realizing.finishing.entities import Entities
from igendsl.realizing.finishing.filters import Context, apply
from igendsl.realizing.finishing.formats import Formats
from igendsl.realizing.finishing.steps import Agreement, Form, Mention, Nominal, Step, Value

_AGREEING = (NUMBER, "count", GENDER, "person")
_FIGURE = re.compile(r"\W{0,2}\d")
_YEARS = range(1000, 2200)
_COUNTING = frozenset({"counting"})


class Agreements:
    """For one text. `plural_subjects` are the entities whose latest mention was `they`."""

    __slots__ = ("_context", "_entities", "_formats", "_owned", "_pack", "plural_subjects")

    def __init__(self, entities: Entities, formats: Formats, context: Context) -> None:
        self._entities, self._formats, self._context = entities, formats, context
        self._pack = context.pack
        self.plural_subjects: set[Frame] = set()
        self._owned: dict[Step | None, Features] = {}

    def determine(self, owner: Nominal, declension: Features) -> None:
        """Note the declension that a possessive gives the adjectives of the noun that it owns."""
        self._owned[owner.noun] = declension

    def word(self, form: Form, sentence: Sentence) -> str:
        """The form that its place needs. With nothing to agree with, it stays as written."""
        assert form.reading is not None
        if (
            form.tensed is not None
            and form.entities == [form.tensed]
            and not (form.tags or form.head)
        ):
            # The commonest form: a verb that agrees with its own entity.
            entity = sentence.entities[form.tensed]
            if entity not in self.plural_subjects:
                own = self._entities.features(entity)
                return _inflected(form.reading, form.features, own, own, self._pack)[0]
        reading, agreed = self._agreed(form, sentence)
        tense = (
            NONE if form.tensed is None else self._entities.features(sentence.entities[form.tensed])
        )
        stated, word = form.features, form.text
        if declension := self._owned.get(form.head or form):
            stated = self._pack.dimensions.over(declension, stated)
        if agreed or stated or tense:
            word = _inflected(reading, stated, agreed, tense, self._pack)[0]
        return self._after_millions(word, form, sentence)

    def predicate(self, words: str, entity: Frame) -> str:
        """Words that open with a singular verb, such as `is retired`, as they suit the entity."""
        features = self._entities.features(entity)
        if entity in self.plural_subjects:
            features = self._pack.dimensions.over(PLURAL, features)
        if features <= SINGULAR:
            return words
        first, space, rest = words.partition(" ")
        for reading in self._pack.readings(first):
            if reading.lexeme.part == VERB and reading.features >= SINGULAR:
                return _inflected(reading, NONE, features, features, self._pack)[0] + space + rest
        return words

    def of_step(self, step: Step, sentence: Sentence) -> Features:
        """The gender and number of a noun: a form, a tag, a mention, or a string's first word."""
        if isinstance(step, Form) and step.reading:
            reading, agreed = self._agreed(step, sentence)
            if reading is not step.reading and step.numeral:
                return self.of_step(step.numeral, sentence)
            return _inflected(reading, step.features, agreed, NONE, self._pack)[1]
        if isinstance(step, Value):
            own = self.of_tag(
                Agreement(step.tag, step.filters, False), sentence, step.prints_attribute
            )
            return self._pack.dimensions.over(step.features, own)
        if isinstance(step, Mention) and step.entity is not None:
            return self._entities.features(sentence.entities[step.entity])
        return self._pack.hooks.features_of(step.text.partition(" ")[0])

    def of_numeral(self, step: Value, sentence: Sentence) -> Features:
        """What a numeral takes from the noun after it: `une heure`, `einem Tag`."""
        if step.noun is None or isinstance(step.noun, Value | Mention):
            return step.features
        dimensions = self._pack.dimensions
        noun = dimensions.only(self.of_step(step.noun, sentence), GENDER, CASE, NUMBER, DECLENSION)
        noun = dimensions.over(self._owned.get(step.noun, NONE), noun)
        is_noun = isinstance(step.noun, Form) or bool(noun)
        return dimensions.over(step.features, noun) | (_COUNTING if is_noun else NONE)

    def is_plural(self, agreement: Agreement, sentence: Sentence) -> bool:
        """For `agree(...)`, which does not ask whether a single value is a plural noun."""
        return self.of_tag(agreement, sentence, looks_up=False) >= PLURAL

    def of_tag(
        self, agreement: Agreement, sentence: Sentence, of_name: bool = False, looks_up: bool = True
    ) -> Features:
        """The features of a tag's list, entity, count or noun; with `of_name`, its attribute's."""
        if agreement.tag < 0:
            return NONE
        tag = sentence.tags[agreement.tag]
        if of_name:
            return self._pack.hooks.features_of(self._pack.attribute_words(tag.attribute[-1]))
        facts = distinct(tag.facts)
        each = [self._of_fact(group[0], agreement, tag.name, looks_up) for group in facts]
        if len(each) > 1 and any(one.name == OR for one in agreement.filters):
            return each[-1]
        return each[0] if len(each) == 1 else _together(each, self._pack)

    def _of_fact(self, fact: Fact, agreement: Agreement, name: str, looks_up: bool) -> Features:
        if fact.target is not None:
            return self._entities.features(fact.target)
        filters: Sequence[Filter] = agreement.filters or self._formats.filters(
            fact.text, fact, (name,)
        )
        phrase = Phrase(fact.text)
        apply(filters, phrase, self._context, None, fact)
        number = self._number(fact)
        if number is not None:
            is_rank = any(each.name in ("ordinal", "date") for each in filters)
            if is_rank or not agreement.counts:
                return SINGULAR
            return phrase.count or self._pack.count_features(number)
        noun = self._pack.hooks.value_features(phrase.text, name) if looks_up else NONE
        return self._pack.dimensions.over(phrase.features, noun, SINGULAR)

    def _number(self, fact: Fact) -> Decimal | None:
        try:
            return number_of(fact, self._context.settings)
        except Ambiguous:
            return None

    def _after_millions(self, word: str, form: Form, sentence: Sentence) -> str:
        """The word with what joins it to a compact number: `2 millions d'habitants`."""
        numeral = form.head.numeral if isinstance(form.head, Form) else form.numeral
        if numeral is None or numeral.following[0] is not form:
            return word
        tag, settings = sentence.tags[numeral.tag], self._context.settings
        fact = tag.facts[-1]
        filters = numeral.filters or self._formats.filters(fact.text, fact, (tag.name,))
        return figures.counted(fact, filters, word, settings)

    def _agreed(self, form: Form, sentence: Sentence) -> tuple[Reading, Features]:
        """The word that the form is in this record, and the features that it agrees with.

        After a tag, a word such as `place` is a noun if the tag is a number, and may not be if not.
        """
        assert form.reading is not None
        head, numeral = form.head, form.numeral
        if isinstance(head, Value) and form in head.following:
            fact = sentence.tags[head.tag].facts[0]
            number = self._number(fact)
            if number is not None and not _is_year(number):  # `2 ingleses`
                return form.reading, self.of_tag(Agreement(head.tag, head.filters), sentence)
            head = None if is_figure(fact) and fact.target is None else head
        if head is not None:
            return form.reading, self.of_step(head, sentence)
        if numeral is not None:
            number = self._number(sentence.tags[numeral.tag].facts[0])
            if number is None and (other := other_than_noun(form.text, self._pack)):
                if numeral.following[0] is form:
                    return other, self.of_step(numeral, sentence)
            elif number is not None and form.is_implicit and self._counts(numeral, number, form):
                return form.reading, self.of_tag(Agreement(numeral.tag, numeral.filters), sentence)
        return form.reading, self._of_targets(form, sentence)

    def _counts(self, numeral: Value, number: Decimal, noun: Form) -> bool:
        """A year counts nothing in `ist seit 1990 Lehrerin`, or in `der 1990 gebaute Turm`."""
        if not (_is_year(number) and self._pack.word_class("copular_verbs")) or numeral.filters:
            return True
        before = numeral.row[numeral.index - 1] if numeral.index else None
        is_inside = isinstance(before, Form) and before.head is noun
        return not (noun.entities or (is_inside and numeral.following[0] is not noun))

    def _of_targets(self, form: Form, sentence: Sentence) -> Features:
        found = [self.of_tag(each, sentence) for each in form.tags]
        for place in form.entities:
            entity = sentence.entities[place]
            features = self._entities.features(entity)
            is_they = form.follows_pronoun and entity in self.plural_subjects
            found.append(self._pack.dimensions.over(PLURAL, features) if is_they else features)
        if len(found) < 2:
            return found[0] if found else NONE
        # A count or a list gives the number, and an entity beside it the gender.
        if len(form.tags) == 1 and len(form.entities) == 1:
            return self._pack.dimensions.over(*found)
        return _together(found, self._pack)


def _is_year(number: Decimal) -> bool:
    return number.as_tuple().exponent == 0 and number.adjusted() < 5 and int(number) in _YEARS


def distinct(facts: Sequence[Fact]) -> list[list[Fact]]:
    """The facts of a list by item: a repeated name is one item, and a repeated number several."""
    items: dict[object, list[Fact]] = {}
    for fact in facts:
        items.setdefault(fact.target or (fact if is_figure(fact) else fact.text), []).append(fact)
    return list(items.values())


def is_figure(fact: Fact) -> bool:
    """Whether the value is a number, an amount, a time or a flag, whose repeats all count."""
    return fact.value is not None or len(fact.text) == 1 or _FIGURE.match(fact.text) is not None


def _together(members: Sequence[Features], pack: Pack) -> Features:
    """Several are plural. They have the gender that all share, or else the pack's first."""
    dimensions = pack.dimensions
    genders = {dimensions.only(each, GENDER) for each in members}
    if len(genders) == 1:
        return PLURAL | genders.pop()
    return PLURAL | dimensions.only(dimensions.defaults, GENDER)


@lru_cache(maxsize=8192)
def _inflected(
    reading: Reading, stated: Features, agreed: Features, tense: Features, pack: Pack
) -> tuple[str, Features]:
    """The form, and the features that it passes to the words that agree with it.

    A verb that is written in the default tense takes its entity's; any other keeps its own.
    """
    lexeme, written = reading
    dimensions = pack.dimensions
    agreed = dimensions.only(agreed, *_AGREEING)
    is_tensed = lexeme.part == VERB and dimensions.only(written, TENSE) <= dimensions.defaults
    tense = dimensions.only(tense, TENSE) if is_tensed else NONE
    if lexeme.part in (NOUN, NAME):
        gender, own_gender = (dimensions.only(each, GENDER) for each in (agreed, lexeme.features))
        is_fixed = (own_gender and gender not in lexeme.forms) or dimensions.only(written, GENDER)
        agreed -= gender if is_fixed else NONE
        agreed = dimensions.over(dimensions.only(lexeme.features, NUMBER), agreed)
    wanted = dimensions.over(stated, tense, agreed, written, lexeme.features)
    return pack.form(lexeme, wanted), dimensions.over(wanted, SINGULAR)
