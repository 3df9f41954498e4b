"""Sentences of tokens to a text, with the exact place where each fact is first said."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.naming import EntityName
from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import Position
from igendsl.language.syntax import Filter, Statement
from igendsl.realizing.finishing import english, references
from igendsl.realizing.finishing.agreement import plural_verbs
from igendsl.realizing.finishing.filters import (
    APPOSED,
    ATTRIBUTE,
    UNQUALIFIED,
    Context,
    Phrase,
    apply,
)
from igendsl.realizing.finishing.formats import Formats
from igendsl.realizing.finishing.literals import Kind, Piece, analyse
from igendsl.realizing.finishing.orthography import Page
from igendsl.realizing.finishing.references import END, START, VALUE, Focus, Role, role_between
from igendsl.realizing.text import Said
from igendsl.realizing.tokens import Literal, Paraphrase, Reference, Sentence, Value

_CURRENCY = Kind.CURRENCY
_LEAD_IN = re.compile(r"[\s,;:.]*")
_LEAD_IN_WITH_ARTICLE = re.compile(rf"[\s,;:.]*(?:(?i:{'|'.join(sorted(english.ARTICLES))}) )?")


class Finisher:
    """Holds a domain's formats and nothing about any record, so threads can share one."""

    def __init__(self, statements: Iterable[Statement], conditions: Conditions) -> None:
        self._formats = Formats(statements, conditions)
        self._conditions = conditions

    def finish(
        self, paragraphs: Sequence[Sequence[Sentence]], pool: Pool
    ) -> tuple[str, list[Said]]:
        """The text, and one entry for each fact that it says, in order of mention."""
        draft = _Draft(self._formats, self._conditions, pool)
        for paragraph in paragraphs:
            for sentence in paragraph:
                draft.sentence(sentence)
            draft.page.end_paragraph()
            draft.focus.end_paragraph()
        return draft.page.text, draft.facts()


@dataclass(slots=True)
class _Item:
    """A value or a name ready to print. `parts` are a name's facts, with offsets in the phrase."""

    phrase: Phrase
    facts: list[Fact]
    parts: Sequence[Said] = ()


class _Draft:
    """One text while it is written."""

    def __init__(self, formats: Formats, conditions: Conditions, pool: Pool) -> None:
        self.formats = formats
        self.pool = pool
        self.context = Context(conditions.settings, pool.record)
        self.page = Page()
        self.focus = Focus(pool, conditions.ontology)
        self.said: dict[Fact, Said] = {}
        self.paraphrased: list[Said] = []
        self.named: set[Frame] = set()
        self.namesakes: references.Namesakes | None = None
        self.is_bare = False  # the next value follows a modifier or is part of an address

    def facts(self) -> list[Said]:
        if not self.paraphrased:
            return list(self.said.values())
        first: dict[Fact, Said] = {}
        for each in sorted([*self.said.values(), *self.paraphrased], key=lambda s: s.start):
            first.setdefault(each.fact, each)
        return list(first.values())

    def sentence(self, tokens: Sentence) -> None:
        page, before, on_subject = self.page, START, False
        paraphrases: list[tuple[int, int, bool, Paraphrase]] = []
        owned, tokens = -1, list(tokens)
        for at, token in enumerate(tokens):
            if isinstance(token, Literal):
                pieces, _, last, relative = analyse(token.text)
                if pieces and pieces[0][0] is _CURRENCY and before == VALUE:
                    pieces = _after_amount(pieces, _word_after(tokens, at)[0])
                page.literal(pieces[1:] if at == owned else pieces)
                if relative and not on_subject:
                    self.focus.relative_clause()
                before = last or before
            elif isinstance(token, Value):
                self.value(token, before, tokens, at)
                before, on_subject = VALUE, before == START
            elif isinstance(token, Reference):
                after, following = _word_after(tokens, at)
                if after == "'s":
                    owned = following
                possessive = token.possessive or after == "'s"
                role = role_between(before, after, possessive)
                self.reference(token, role, possessive, tokens, at)
                before, on_subject = "its" if possessive else VALUE, before == START
            else:
                paraphrases.append((at + token.length, len(page.text), bool(page.article), token))
            if paraphrases:
                for last_token, start, after_article, paraphrase in paraphrases:
                    if at == min(last_token, len(tokens) - 1):
                        self.paraphrase(paraphrase, start, after_article)
        page.end_sentence()
        self.focus.end_sentence()

    def paraphrase(self, token: Paraphrase, start: int, after_article: bool) -> None:
        """Credit the tag's facts to what was written since `start`."""
        text = self.page.text
        lead_in = (_LEAD_IN_WITH_ARTICLE if after_article else _LEAD_IN).match(text, start)
        start = lead_in.end() if lead_in else start
        facts = (fact for fact in token.tag.facts if not fact.is_structure)
        self.paraphrased += (Said(fact, start, len(text), token.rule) for fact in facts)

    def reference(
        self, token: Reference, role: Role, possessive: bool, tokens: Sentence, at: int
    ) -> None:
        """Write a pronoun or a name. A `they` changes its verbs among the tokens still to come."""
        entity = token.entity
        pronoun = self.focus.pronoun(entity, role) if entity in self.named else None
        if pronoun is None and self.pool.name(entity) is None:
            forms = self.focus.forms(entity) or english.NEUTER
            pronoun = forms[2 if possessive else 1 if role is Role.OBJECT else 0]
        if pronoun == english.PLURAL_SUBJECT:
            if agreeing := plural_verbs(tokens, at):
                tokens[:] = agreeing
            elif self.pool.name(entity):
                pronoun = None
        if pronoun is not None:
            self.page.write(pronoun, True)
        else:
            self.put(self.name(entity, (), (), token.rule), token.rule)
            if possessive:
                self.page.possessive()
        self.focus.mention(entity, role)

    def value(self, token: Value, before: str, tokens: Sentence, at: int) -> None:
        tag, own, rule = token.tag, token.filters, token.rule
        is_address = before == "," and at > 1 and isinstance(tokens[at - 2], Value)
        if is_address and self.is_implied(token):
            return
        self.is_bare = not own and (is_address or before == VALUE or english.is_modifier(before))
        if own and any(each.name == ATTRIBUTE for each in own):
            phrase = Phrase(" ".join(map(english.attribute_words, tag.attribute)))
            apply(own, phrase, self.context, rule)
            self.put(_Item(phrase, []), rule)
        elif len(tag.facts) > 1:
            self.enumeration(token)
        elif (fact := tag.facts[0]).target is not None:
            after = _word_after(tokens, at)[0]
            role = role_between(before, after, after == "'s")
            is_old = fact.target in self.named and (fact.is_structure or fact in self.said)
            if is_old and role is Role.OBJECT and (word := self.focus.pronoun(fact.target, role)):
                self.page.write(word, True)
            else:
                self.put(self.item(fact, token), rule)
            self.focus.mention(fact.target, role)
        elif filters := own or self.formats.filters(fact.text, fact, (tag.name,)):
            self.put(_Item(self.phrase(fact.text, filters, rule), [fact]), rule)
        else:
            self.page.take_back_echo(fact.text)
            start = self.page.write(fact.text)
            self.is_bare = False
            if fact not in self.said:
                self.said[fact] = Said(fact, start, start + len(fact.text), rule)

    def is_implied(self, token: Value) -> bool:
        """`Bath, England` and then `, England`: the value was just said, so credit it there."""
        fact, text = token.tag.facts[0], self.page.text
        if len(token.tag.facts) > 1 or fact.is_structure or not text.endswith(f", {fact.text}"):
            return False
        self.page.drop_pause()
        self.said.setdefault(fact, Said(fact, len(text) - len(fact.text), len(text), token.rule))
        return True

    def enumeration(self, token: Value) -> None:
        """Say each different item once; a repeated one shares the place of the first."""
        different: dict[Frame | str, _Item] = {}
        for fact in token.tag.facts:
            if fact.target in different:
                different[fact.target].facts.append(fact)
                continue
            item = self.item(fact, token)
            first = different.setdefault(fact.target or item.phrase.text, item)
            if first is not item:
                first.facts.append(fact)
            elif fact.target is not None:
                self.focus.mention(fact.target, Role.UNCLEAR)
        head, *rest = different.values()
        self.put(head, token.rule)
        texts = [item.phrase.text for item in (head, *rest)]
        joints = english.list_joints(texts, head.phrase.conjunction)
        for joint, item in zip(joints, rest, strict=False):
            if not self.page.opening:
                self.page.literal(analyse(joint).pieces)
            self.put(item, token.rule)

    def item(self, fact: Fact, token: Value) -> _Item:
        tags = (token.tag.name,)
        if fact.target is not None:
            item = self.name(fact.target, tags, token.filters, token.rule)
            item.facts.append(fact)
            return item
        filters = token.filters or self.formats.filters(fact.text, fact, tags)
        return _Item(self.phrase(fact.text, filters, token.rule), [fact])

    def phrase(self, text: str, filters: Sequence[Filter], rule: Position | None) -> Phrase:
        phrase = Phrase(text)
        if filters:
            apply(filters, phrase, self.context, rule)
        return phrase

    def name(
        self, entity: Frame, tags: tuple[str, ...], own: Sequence[Filter], rule: Position | None
    ) -> _Item:
        """The entity's full name the first time, and then its short name if that is its alone."""
        is_known = entity in self.named
        name = (is_known and self.short_name(entity)) or self.pool.name(entity)
        self.named.add(entity)
        if name is None:
            return _Item(Phrase((self.focus.forms(entity) or english.NEUTER)[1], True), [])
        only = name.parts[0]
        parts: Sequence[Said] = ()
        if len(name.parts) > 1 or (isinstance(only, str) and entity.label is None):
            text, parts = self.joined(name)
        elif isinstance(only, str):
            text = only
        else:
            text, parts = only.text, (Said(only, 0, len(only.text), name.rule),)
            if self.formats.has_tags:
                tags = (*tags, only.data_path)
        filters = own or self.formats.filters(text, entity, tags)
        if is_known and APPOSED in filters:
            filters = [UNQUALIFIED if each == APPOSED else each for each in filters]
        phrase = self.phrase(text, filters, rule)
        if isinstance(only, str) and entity.label is None:
            phrase.recase = True
        if phrase.text != text:
            parts = [Said(part.fact, 0, len(phrase.text), part.rule) for part in parts]
        return _Item(phrase, [], parts)

    def joined(self, name: EntityName) -> tuple[str, Sequence[Said]]:
        """A name of several parts, each value in the formats of its own tag."""
        page, parts = Page(), []
        page.opening = False
        for part in name.parts:
            if isinstance(part, str):
                page.literal(analyse(part).pieces)
                continue
            text = part.text
            if self.formats.has_tags:
                filters = self.formats.filters(text, part, (part.data_path,), tagless=False)
                text = self.phrase(text, filters, name.rule).text
            start = page.write(text)
            parts.append(Said(part, start, len(page.text), name.rule))
        page.end_sentence()
        return page.text, parts

    def short_name(self, entity: Frame) -> EntityName | None:
        self.namesakes = self.namesakes or references.Namesakes(self.pool)
        return self.namesakes.short_name(entity)

    def put(self, item: _Item, rule: Position | None) -> None:
        page, phrase, said = self.page, item.phrase, self.said
        if phrase.article and not self.is_bare:
            page.determine(phrase.article)
        self.is_bare = False
        if item.facts and item.facts[0].target is None and not phrase.quoted:
            page.take_back_echo(phrase.text)
        quoted = phrase.quoted and not phrase.text.startswith(('"', "“"))
        if quoted:
            page.open('"')
        start = page.write(phrase.text, phrase.recase)
        for fact in item.facts:
            if fact not in said and not fact.is_structure:
                said[fact] = Said(fact, start, len(page.text), rule)
        for part in item.parts:
            if part.fact not in said:
                said[part.fact] = Said(part.fact, start + part.start, start + part.end, part.rule)
        if quoted:
            page.close('"')
        if phrase.is_sentence:
            page.stop(".")


def _after_amount(pieces: tuple[Piece, ...], after: str) -> tuple[Piece, ...]:
    """A currency sign that follows a value belongs to it, unless another value comes next."""
    if after == VALUE and len(pieces) == 1:
        return pieces
    return ((Kind.SUFFIX, pieces[0][1]), *pieces[1:])


def _word_after(tokens: Sentence, at: int) -> tuple[str, int]:
    """The first word or mark after a token, and the index of the token that holds it."""
    for following in range(at + 1, len(tokens)):
        token = tokens[following]
        if isinstance(token, Literal):
            if first := analyse(token.text).first:
                return first, following
        elif not isinstance(token, Paraphrase):
            return VALUE, following
    return END, len(tokens)
