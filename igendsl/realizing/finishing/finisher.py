"""Derivations to a text, with the place of each fact and, on request, of each token."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.pool import Pool
from igendsl.language.languages import pack_for
from igendsl.language.syntax import Statement
from igendsl.packs import Pack
from igendsl.packs.features import NONE
from igendsl.packs.phrases import Phrase, Place
from igendsl.planning.messages import Tag
from igendsl.realizing import figures
from igendsl.realizing.derivation import Sentence
from igendsl.realizing.finishing.agreement import Agreements, distinct, is_figure
from igendsl.realizing.finishing.entities import entities_of
from igendsl.realizing.finishing.filters import Context, apply, as_figure, recased
from igendsl.realizing.finishing.formats import Formats
from igendsl.realizing.finishing.joining import join_words
from igendsl.realizing.finishing.lists import part_clauses
from igendsl.realizing.finishing.mentions import Mentions
from igendsl.realizing.finishing.overlaps import described_noun, skip_ahead
from igendsl.realizing.finishing.page import Page
from igendsl.realizing.finishing.punctuation import close_asides
from igendsl.realizing.finishing.references import Salience
from igendsl.realizing.finishing.script import SentenceSteps, compile_script
from igendsl.realizing.finishing.steps import (
    Agreement,
    Form,
    Kind,
    Mention,
    Piece,
    Role,
    Step,
    Value,
)
from igendsl.realizing.finishing.strings import word_kind, word_pieces
from igendsl.realizing.finishing.unfolding import Answer, Question
from igendsl.realizing.finishing.wording import Agreed, FittedValues, ValueWriter, WordedValue
from igendsl.realizing.text import Text

FULL_STOPS = ".。।۔։።"
MOST_VARIANTS = 64
"""How many scripts one derivation keeps, for different answers to its questions."""


class Finisher:
    """Holds a domain's formats and language but nothing of any record, so threads can share one."""

    def __init__(
        self, statements: Iterable[Statement], conditions: Conditions, pack: Pack | None = None
    ) -> None:
        statements = list(statements)
        self.pack = pack or pack_for(conditions.settings.language, statements)
        self._formats = Formats(statements, conditions)
        self._conditions = conditions
        self._memory: FittedValues = {}

    def finish(
        self, paragraphs: Sequence[Sequence[Sentence]], pool: Pool, spans: bool = False
    ) -> Text:
        """The text with its facts and markup, and with `spans` its tokens."""
        writer = _Writer(self._formats, self._conditions, self.pack, self._memory, pool, spans)
        is_open_ended = not self._conditions.settings.closing_stop
        last = next((each[-1] for each in reversed(paragraphs) if each and is_open_ended), None)
        for paragraph in paragraphs:
            for sentence in paragraph:
                writer.sentence(sentence, sentence is last)
            writer.page.end_paragraph()
            writer.focus.end_paragraph()
        return writer.page.text()


@lru_cache(maxsize=16)
def _list_signs(pack: Pack) -> tuple[str, ...]:
    """What shows that some words are a list: a comma, and then each conjunction."""
    return ", ", *(f" {word} " for word in pack.conjunctions.values())


class _Writer:
    """One text while it is written."""

    __slots__ = (
        "agreements",
        "context",
        "entities",
        "focus",
        "mentions",
        "pack",
        "page",
        "wording",
    )

    def __init__(
        self,
        formats: Formats,
        conditions: Conditions,
        pack: Pack,
        memory: FittedValues,
        pool: Pool,
        spans: bool,
    ) -> None:
        self.pack = pack
        self.context = context = Context(conditions.settings, pool.record, pack)
        self.page = Page(pack, spans)
        self.entities = entities = entities_of(pool, pack, conditions.settings)
        self.focus = Salience(entities, pack, conditions.ontology)
        self.wording = ValueWriter(formats, context, memory)
        self.agreements = Agreements(entities, formats, context)
        self.mentions = Mentions(entities, self.focus, self.wording, self.agreements)

    def sentence(self, sentence: Sentence, drops_stop: bool) -> None:
        script, mentions, wording = self._script(sentence), self.mentions, self.wording
        row: list[Step] = []
        deferred = mentions.deferred
        for step in script.steps:
            if type(step) is Piece:
                row.append(mentions.replaced.get(step, step) if mentions.replaced else step)
                if step.drift:
                    self.focus.drift()
                if wording.hidden:
                    skip_ahead(row, wording.hidden)
                    wording.hidden = 0
            elif type(step) is Value:
                self._value(step, sentence, row)
            elif type(step) is Mention:
                if step.adds_clause:
                    part_clauses(row, self.pack)
                mentions.mention(step, sentence, row)
            elif type(step) is Form:
                self._form(step, sentence, row)
            else:
                row.append(step)
            if deferred:
                row += deferred.pop(step, ())
        if wording.has_aside:
            close_asides(row)
            wording.has_aside = False
        if drops_stop:
            final = next((step for step in reversed(row) if type(step) is Piece), None)
            if final is not None and final.kind is Kind.STOP and final.text in FULL_STOPS:
                del row[len(row) - 1 - row[::-1].index(final)]
        join_words(row, self.pack)
        self.page.sentence(row, script.closing, sentence.tags)
        self.focus.end_sentence()
        mentions.replaced, wording.hidden = {}, 0
        self.agreements.plural_subjects.clear()

    def _script(self, sentence: Sentence) -> SentenceSteps:
        derivation, settings = sentence.derivation, self.context.settings
        script: SentenceSteps | None = derivation.script
        if script is None:
            script = derivation.script = compile_script(derivation, self.pack, settings)
        if not script.questions:
            return script
        answers = tuple([self._answer(each, sentence) for each in script.questions])
        variant = script.variants.get(answers)
        if variant is None:
            variant = compile_script(derivation, self.pack, settings, answers)
            if len(script.variants) < MOST_VARIANTS:
                script.variants[answers] = variant
        return variant

    def _answer(self, question: Question, sentence: Sentence) -> Answer:
        if isinstance(question, Agreement):
            return self.agreements.is_plural(question, sentence)
        signs = _list_signs(self.pack)
        stand_ins: list[str] = []
        for words, places in question.phrases:
            values, is_list = [], False
            for place in places:
                facts = sentence.tags[place].facts
                is_list = is_list or len(facts) > 1
                for fact in facts:
                    values.append(fact.text)
            text = words + " ".join(values) + "".join(signs[1:2]) * is_list
            stand_ins.append("".join(filter(text.__contains__, signs)))
        return tuple(stand_ins)

    def _form(self, step: Form, sentence: Sentence, row: list[Step]) -> None:
        word = self.agreements.word(step, sentence)
        if word not in step.pieces:
            text = recased(word, step.filters, self.pack)
            kind = word_kind(text, self.pack)
            piece = Piece(
                kind, text, step.gap, step.exact, step.source, self.context.settings.capitals
            )
            lexeme = step.reading and step.reading.lexeme
            if lexeme and lexeme.part == "pronoun":
                piece.is_fixed = "contracts" not in lexeme.marks
            step.pieces[word] = piece
        row.append(step.pieces[word])

    def _value(self, step: Value, sentence: Sentence, row: list[Step]) -> None:
        tag, wording, place = sentence.tags[step.tag], self.wording, step.place
        if place.attribute != tag.name:
            place = place._replace(attribute=tag.name)
        if step.prints_attribute:
            words = " ".join(map(self.pack.attribute_words, tag.attribute))
            if step.subject is not None:
                words = self.agreements.predicate(words, sentence.entities[step.subject])
            phrase = Phrase(words, features=step.features)
            filters = step.filters + step.outer
            apply(filters, phrase, self.context, step.source and step.source.rule)
            wording.put(WordedValue(phrase, filters), step, row, place, step.gap)
            return
        earlier = step.row[step.index - 1] if place.follows_value else None
        if isinstance(earlier, Value) and earlier.prints_attribute and earlier.tag == step.tag:
            words = " ".join(map(self.pack.attribute_words, tag.attribute))
            place = place._replace(before=words, follows_value=False)
        fact = tag.facts[0]
        self.focus.latest = tag.facts[-1].text, place
        if len(tag.facts) > 1:
            wording.put_list(self._items(tag, step, sentence), step, row, place)
        elif fact.target is None:
            link = wording.put_value(
                fact, step, place, row, self._agreed(fact, tag, step, sentence)
            )
            if link and (end := described_noun(step, self.pack)):
                moved = *word_pieces(link, self.pack, step.source, False), row.pop()
                self.mentions.deferred[end] = [replace(each, gap=" ") for each in moved]
            self.focus.mentioned.append((fact.text, place, step.is_conjunct))
        else:
            self._entity(fact, fact.target, step, sentence, row, place)

    def _entity(
        self,
        fact: Fact,
        entity: Frame,
        step: Value,
        sentence: Sentence,
        row: list[Step],
        place: Place,
    ) -> None:
        """The entity's name says the fact, so a pronoun will do only once that is said."""
        is_old = self.mentions.is_known(entity) and (fact.is_structure or fact in self.page.said)
        may_refer = is_old and step.role is Role.OBJECT
        if not (may_refer and self.mentions.pronoun(entity, step, sentence, row)):
            item = self._item(fact, sentence.tags[step.tag], step, sentence)
            self.wording.put_list([item], step, row, place)
        self.focus.mention(entity, step.role)

    def _agreed(self, fact: Fact, tag: Tag, step: Value, sentence: Sentence) -> Agreed:
        is_numeral = step.noun is not None and not fact.text[:1].isalpha() and is_figure(fact)
        forms = self.agreements.of_numeral(step, sentence) if is_numeral else step.features
        return forms, self.entities.features(tag.subject) if self.pack.inflects_for_gender else NONE

    def _item(self, fact: Fact, tag: Tag, step: Value, sentence: Sentence) -> WordedValue:
        if fact.target is None:
            return self.wording.value(fact, step, tag.name, self._agreed(fact, tag, step, sentence))
        item = self.mentions.name(fact.target, step, (tag.name,))
        item.facts = () if fact.is_structure else (fact,)
        return item

    def _items(self, tag: Tag, step: Value, sentence: Sentence) -> list[WordedValue]:
        """The items of a list. A repeated name shares the place of the first."""
        items: dict[object, WordedValue] = {}
        groups = distinct(tag.facts)
        for first, *repeats in groups:
            item = self._item(first, tag, step, sentence)
            same = items.setdefault(
                first.target or (first if is_figure(first) else item.phrase.text), item
            )
            said = [fact for fact in (first, *repeats) if not fact.is_structure]
            same.facts = said if same is item else [*same.facts, *said]
            if first.target is not None:
                self.focus.mention(first.target, Role.UNCLEAR)
            else:
                self.focus.mentioned.append((first.text, step.place, len(groups) > 1))
        listed = list(items.values())
        if not listed[0].filters or any(fact.target for fact in tag.facts):
            return listed
        spelled = figures.spell_list(
            tag.facts, listed[0].filters, self.context.settings, sorted(step.features)
        )
        return [self._figure(*each, listed[0]) for each in spelled] if spelled else listed

    def _figure(self, figure: figures.Figure, facts: list[Fact], like: WordedValue) -> WordedValue:
        """A range or a run, under the filters for words that its values have."""
        phrase = Phrase("")
        as_figure(phrase, figure, self.pack)
        apply([f for f in like.filters if f.name not in figures.NAMES], phrase, self.context, None)
        return WordedValue(phrase, like.filters, facts)
