"""From a derivation to a row of steps, keeping what its structure says of each one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.settings import Settings
from igendsl.language.wordforms import PREDICATES
from igendsl.packs import Pack
from igendsl.packs.features import NONE, Features
from igendsl.packs.lexicon import VERB
from igendsl.packs.phrases import Place
from igendsl.realizing.derivation import Derivation, slot_key
from igendsl.realizing.finishing import filters as word_filters
from igendsl.realizing.finishing.bindings import (
    agreement_with,
    entity_of,
    outline,
    printed_tags,
    understood,
)
from igendsl.realizing.finishing.lists import joint_pieces, joints_for
from igendsl.realizing.finishing.steps import (
    PARAPHRASE,
    Agreement,
    Anchor,
    Form,
    Kind,
    Mention,
    Nominal,
    Piece,
    Role,
    Source,
    Step,
    Value,
)
from igendsl.realizing.finishing.strings import string_pieces

Answer = bool | tuple[str, ...]


class ListItems(NamedTuple):
    """For each phrase of a list, its rules' words and the places of the tags that it prints."""

    phrases: Sequence[tuple[str, Sequence[int]]]


Question = Agreement | ListItems
"""What the record must tell before the words are known.

Of a tag, whether it is plural; of a list, a stand-in for each phrase that shows its punctuation.
"""


@dataclass(frozen=True, slots=True)
class _Scope:
    """What a phrase inherits from the items around it."""

    filters: tuple[s.Filter, ...] = ()
    features: Features = NONE
    in_relative: bool = False


@dataclass(slots=True)
class Unfolding:
    """Without `answers`, each question gets the plainest one."""

    pack: Pack
    settings: Settings
    answers: Sequence[Answer] = ()
    steps: list[Step] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def phrase(self, phrase: Derivation, scope: _Scope = _Scope()) -> None:
        """Add the steps of a derivation."""
        printed = {slot_key(each) for each in printed_tags(phrase.items)} if phrase.tags else ()
        source = Source("words", phrase.production.at)
        silent = [place for tag, place in phrase.tags.items() if tag not in printed]
        self.steps += [Anchor(Kind.BEGIN, PARAPHRASE, number=place) for place in silent]
        self._items(phrase.items, phrase, iter(phrase.children), scope)
        for place in reversed(silent):
            self.steps.append(Anchor(Kind.END, PARAPHRASE, source=source, number=place))

    def _items(
        self,
        items: Sequence[s.Item],
        phrase: Derivation,
        children: Iterator[Sequence[Derivation]],
        scope: _Scope,
    ) -> None:
        for item in items:
            match item:
                case s.Words(text):
                    self._words(text, phrase, scope)
                case s.Slot():
                    self._value(item, phrase, scope)
                case s.Mention():
                    self._mention(item, (), phrase, scope)
                case s.Category():
                    self._category(item, next(children), phrase, scope)
                case s.Agree(slot, one, many):
                    is_plural = self._ask(agreement_with(slot, item, phrase), False)
                    self._words(many if is_plural else one, phrase, scope)
                case s.WordForm():
                    self._form(item, phrase, scope)
                case s.Glue():
                    self.steps.append(Step(Kind.GLUE))
                case s.Bracket([branch]):
                    self._items(branch.items, phrase, children, scope)
                case s.Listing():
                    self._listing(item, next(children), phrase, scope)
                case s.Filtered():
                    self._filtered(item, phrase, children, scope)

    def _ask(self, question: Question, plainest: Answer) -> Answer:
        self.questions.append(question)
        return self.answers[len(self.questions) - 1] if self.answers else plainest

    def _words(self, text: str, phrase: Derivation, scope: _Scope) -> None:
        text = word_filters.recased(text, scope.filters, self.pack) if scope.filters else text
        recase = self.settings.capitals or word_filters.CAPITAL in scope.filters
        self.steps += string_pieces(text, self.pack, Source("words", phrase.production.at), recase)

    def _value(self, slot: s.Slot, phrase: Derivation, scope: _Scope) -> None:
        own, features = word_filters.split(slot.filters, self.pack)
        prints_attribute = word_filters.prints_attribute(slot)
        step = Value(
            Kind.VALUE,
            source=Source("attribute" if prints_attribute else "value", phrase.production.at),
            filters=own,
            features=self.pack.dimensions.over(features, scope.features),
            place=Place(attribute=slot.name),
            entity=phrase.entities.get(slot.arguments[1].text) if slot.arguments[1:] else None,
            stated_role=_stated_role(slot.filters),
            tag=phrase.tags[slot_key(slot)],
            outer=scope.filters,
            prints_attribute=prints_attribute,
        )
        if (
            prints_attribute
            and slot is phrase.items[0]
            and phrase.production.head.name in PREDICATES
        ):
            step.subject = phrase.entities.get(slot.arguments[0].text) if slot.arguments else None
        self._marked(slot.filters, [step])

    def _mention(
        self, item: s.Mention, filters: tuple[s.Filter, ...], phrase: Derivation, scope: _Scope
    ) -> None:
        own, features = word_filters.split(filters, self.pack)
        source = Source("mention", phrase.production.at)
        step = Mention(
            Kind.VALUE,
            source=source,
            filters=own,
            outer=scope.filters,
            features=self.pack.dimensions.over(features, scope.features),
            place=Place(is_mention=True),
            entity=phrase.entities[item.variable.text],
            stated_role=_stated_role(filters),
            ending="'s" * item.possessive,
        )
        self._marked(filters, [step])

    def _category(
        self, item: s.Category, found: Sequence[Derivation], phrase: Derivation, scope: _Scope
    ) -> None:
        last = self._last()
        if item.name in PREDICATES and isinstance(last, Nominal):
            subject = entity_of(item.arguments[0].text, phrase) if item.arguments else None
            last.is_predicated = last.entity is not None and last.entity == subject
        elif last is not None and last.text.rpartition(" ")[2] in self.pack.word_class(
            "relativisers"
        ):
            scope = replace(scope, in_relative=True)
        for child in found:
            self.phrase(child, scope)
        if item.ending is not None and isinstance(last := self._last(), Nominal):
            last.is_antecedent = True

    def _form(self, item: s.WordForm, phrase: Derivation, scope: _Scope) -> None:
        meaning, variables = understood(item, phrase.production, self.pack)
        tags = [agreement_with(slot, item, phrase, self.pack) for slot in meaning.tags]
        named = [e for name in meaning.variables if (e := entity_of(name, phrase)) is not None]
        own = (entity_of(name, phrase) for name in variables)
        first = next((each for each in own if each is not None), None)
        source = Source("words", phrase.production.at)
        for written, reading in meaning.words:
            if reading is None:
                self._words(written, phrase, scope)
                continue
            is_verb = reading.lexeme.part == VERB
            step = Form(
                Kind.WORDS,
                written,
                source=source,
                reading=reading,
                features=self.pack.dimensions.over(meaning.features, scope.features),
                tags=tags,
                entities=named or ([] if tags or first is None else [first]),
                tensed=(named[0] if named else first) if is_verb else None,
                is_implicit=not (named or tags),
                follows_pronoun=is_verb and not scope.in_relative,
                filters=scope.filters,
            )
            if is_verb and isinstance(last := self._last(), Nominal):
                is_own_tag = isinstance(last, Value) and any(last.tag == t.tag for t in tags)
                last.is_predicated = is_own_tag or last.entity in step.entities
            self.steps.append(step)

    def _listing(
        self, item: s.Listing, found: Sequence[Derivation], phrase: Derivation, scope: _Scope
    ) -> None:
        inner = self._inside(item.filters, scope)
        names = [each.name for each in item.filters]
        start = len(self.steps)
        if word_filters.BULLETS in names or word_filters.SENTENCE in names or len(found) < 2:
            for child in found:
                at = len(self.steps)
                self._category(item.category, [child], phrase, inner)
                if word_filters.BULLETS in names:
                    self._marked([s.Filter("bullet")], self._taken(at))
                elif word_filters.SENTENCE in names:
                    self._words(".", phrase, scope)
        else:
            question = ListItems([outline(child) for child in found])
            texts = self._ask(question, ("",) * len(found))
            assert isinstance(texts, tuple)
            source = Source("words", phrase.production.at)
            joints = joints_for(texts, item.filters, self.pack, self.settings)
            for child, joint in zip(found, joints, strict=True):
                self._category(item.category, [child], phrase, inner)
                self.steps += joint_pieces(joint, self.pack, source)
                self.steps += [Step(Kind.GLUE)] * (joint.exact and child is not found[-1])
        self._marked(item.filters, self._taken(start))

    def _filtered(
        self,
        item: s.Filtered,
        phrase: Derivation,
        children: Iterator[Sequence[Derivation]],
        scope: _Scope,
    ) -> None:
        if isinstance(item.item, s.Mention):
            self._mention(item.item, item.filters, phrase, scope)
            return
        start = len(self.steps)
        names = [each.name for each in item.filters]
        for name in names:
            self._words(
                self.pack.articles.get(word_filters.ARTICLES.get(name, ""), ""), phrase, scope
            )
        is_quoted = word_filters.QUOTED in names
        opening, closing = self.pack.punctuation.quotes
        self.steps += [Piece(Kind.OPENER, opening)] * is_quoted
        self._items([item.item], phrase, children, self._inside(item.filters, scope))
        self.steps += [Piece(Kind.CLOSER, closing)] * is_quoted
        self._words("." * (word_filters.SENTENCE in names), phrase, scope)
        self._marked(item.filters, self._taken(start))

    def _inside(self, filters: Sequence[s.Filter], scope: _Scope) -> _Scope:
        own, features = word_filters.split(filters, self.pack)
        inherited = tuple(each for each in own if word_filters.is_inherited(each))
        features = self.pack.dimensions.over(features, scope.features)
        return replace(scope, filters=inherited + scope.filters, features=features)

    def _marked(self, filters: Sequence[s.Filter], steps: Sequence[Step]) -> None:
        """Add the steps inside the markup that the filters ask for. A block is outermost."""
        marks = word_filters.markup(filters) if filters and steps else []
        self.steps += [Anchor(Kind.BEGIN, kind, number=level) for kind, level in marks]
        self.steps += steps
        self.steps += [Anchor(Kind.END, kind, number=level) for kind, level in reversed(marks)]

    def _taken(self, start: int) -> list[Step]:
        taken, self.steps[start:] = self.steps[start:], []
        return taken

    def _last(self) -> Step | None:
        silent = (Kind.BEGIN, Kind.END, Kind.SPACE, Kind.GLUE)
        return next((step for step in reversed(self.steps) if step.kind not in silent), None)


def _stated_role(filters: Sequence[s.Filter]) -> Role | None:
    names = {each.name for each in filters}
    if names & {"subject", "nominative"}:
        return Role.SUBJECT
    return Role.OBJECT if names & word_filters.OBJECT_FILTERS else None
