"""How each mention of an entity is written: a name, a short name, a description or a pronoun."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.naming import EntityName
from igendsl.knowledge.notes import Note, report
from igendsl.packs import Pack
from igendsl.packs.features import CASE, GENDER, NONE, Features
from igendsl.packs.lexicon import DETERMINER
from igendsl.packs.phrases import Phrase, Place
from igendsl.realizing.derivation import Sentence
from igendsl.realizing.finishing.agreement import Agreements
from igendsl.realizing.finishing.entities import (
    Entities,
    PronounSet,
    identity,
    pronoun_in,
    pronouns_for,
)
from igendsl.realizing.finishing.filters import APPOSED, UNQUALIFIED, recased
from igendsl.realizing.finishing.noun_phrases import governed_case
from igendsl.realizing.finishing.plain_verbs import plural_verbs
from igendsl.realizing.finishing.references import Salience
from igendsl.realizing.finishing.steps import (
    SUBJECTS,
    Kind,
    Mention,
    Nominal,
    Piece,
    Role,
    Source,
    Step,
)
from igendsl.realizing.finishing.strings import word_kind, word_pieces
from igendsl.realizing.finishing.wording import ValueWriter, WordedValue
from igendsl.realizing.text import Said
from igendsl.text.tokens import words

_DESCRIBABLE = (Role.SUBJECT, Role.OBJECT, Role.OWNING_SUBJECT, Role.OWNER, Role.COMPLEMENT)
_GENITIVE = frozenset({"genitive"})
_THING = frozenset({"neuter", "singular"})
_PRONOUN = EntityName((), None)
"""Stands for a pronoun among the forms that an entity has had."""


class Mentions:
    """For one text. `replaced` has the pieces of this sentence whose verbs `they` made plural.

    `deferred` has the pieces of an owner that go after its noun, by the step that they follow.
    """

    __slots__ = (
        "_agreements",
        "_entities",
        "_first",
        "_focus",
        "_used",
        "_wording",
        "deferred",
        "replaced",
    )

    def __init__(
        self, entities: Entities, focus: Salience, wording: ValueWriter, agreements: Agreements
    ) -> None:
        self._entities, self._focus = entities, focus
        self._wording, self._agreements = wording, agreements
        self._used: dict[Frame, list[EntityName]] = {}
        self._first: dict[Frame, tuple[str, Phrase]] = {}
        self.replaced: dict[Step, Piece] = {}
        self.deferred: dict[Step, list[Step]] = {}

    def mention(self, step: Mention, sentence: Sentence, row: list[Step]) -> None:
        """Add the pieces of `@x` or `@x's`."""
        assert step.entity is not None
        entity = sentence.entities[step.entity]
        if step.role in SUBJECTS:
            self._agreements.plural_subjects.discard(entity)
        if step.ending:
            self._agreements.determine(step, NONE)
        if not self.pronoun(entity, step, sentence, row):
            worded = self.name(entity, step, (), may_describe=True)
            if not step.ending:
                self._wording.put(worded, step, row, step.place, step.gap)
            else:
                self._owner(worded, step, sentence, row)
        self._focus.mention(entity, step.role)
        self._focus.latest = None

    def pronoun(self, entity: Frame, step: Nominal, sentence: Sentence, row: list[Step]) -> bool:
        """Add a pronoun if one is safe here, and no description is due. Says whether it did."""
        used, pack = self._used.get(identity(entity)), self._wording.pack
        name = self._entities.pool.name(entity)
        is_nameless = name is None
        if not (used or is_nameless):
            return False
        # After `and`, the owner of a further clause's subject is as good as one that opens it.
        role = Role.OWNING_SUBJECT if step.adds_clause and step.role is Role.OWNER else step.role
        own = self._focus.pronouns(entity, role) if used else None
        if is_nameless:
            own = self._entities.pronouns(entity) or pronouns_for(_THING, pack)
        elif own is None or step.place.filtered or self._is_avoided(own, entity, step):
            return False
        word = own and self._pronoun_word(own, step, sentence)
        if own is None or word is None:
            return False
        if own.takes_plural and step.role is Role.SUBJECT:
            verbs = _plural_verbs(step, pack)
            if verbs is None and not is_nameless:
                return False
            self.replaced |= verbs or {}
            self._agreements.plural_subjects.add(entity)
        source = step.source and Source("mention", step.source.rule, entity)
        word = recased(word, step.outer, pack) if step.outer else word
        kind = word_kind(word, pack)
        capitals = self._wording.context.settings.capitals
        # A copy of the entity has its own name facts, which the pronoun then says.
        parts = _said_by(word, name) if name and len(self._entities.pool.record.frames) > 1 else ()
        piece = Piece(kind, word, step.gap, step.exact, source, capitals, (), parts, is_fixed=True)
        row.append(piece)
        self._used.setdefault(identity(entity), []).append(_PRONOUN)
        return True

    def is_known(self, entity: Frame) -> bool:
        return identity(entity) in self._used

    def name(
        self, entity: Frame, step: Nominal, tags: tuple[str, ...], may_describe: bool = False
    ) -> WordedValue:
        """The entity's full name the first time, and then a later name if one is its alone."""
        name, used = self._entities.pool.name(entity), self._used.setdefault(identity(entity), [])
        if name is None:
            own = self._entities.pronouns(entity) or pronouns_for(_THING, self._wording.pack)
            return WordedValue(Phrase((own and own.object) or "", True), entity=entity)
        full = name
        if used and self._entities.pool.names.has_shorts:
            short, descriptions = self._entities.later_names(entity)
            if short and not self._focus.has_namesake(entity, self._entities.spelled(short)):
                name = short
            if descriptions and may_describe:
                forms = [*self._descriptions(entity, step), name]
                name = min(forms, key=lambda each: _latest(each, used))
        worded = self._wording.name(entity, name, step, tags)
        if name is not full:
            worded.parts = [*worded.parts, *_said_by(worded.phrase.text, full)]
        if used and APPOSED in worded.filters:
            worded.filters = [UNQUALIFIED if each == APPOSED else each for each in worded.filters]
        if not used:
            self._first[identity(entity)] = worded.phrase.text, worded.phrase
        elif name is full and self._is_common(entity):
            worded.phrase.is_common = True
        used.append(name)
        if not worded.filters:
            return worded
        self._wording.filtered(worded, step)
        is_kept = worded.phrase.text.endswith(")") and UNQUALIFIED in worded.filters
        if is_kept and step.role in _DESCRIBABLE:
            filters, worded.filters = worded.filters, (APPOSED,)
            self._wording.filtered(worded, step).filters = filters
        return worded

    def _is_common(self, entity: Frame) -> bool:
        """Whether its name proved a common noun, by losing its capital where it first stood."""
        given, phrase = self._first.get(identity(entity), ("", None))
        return phrase is not None and given != phrase.text == given.lower()

    def _descriptions(self, entity: Frame, step: Nominal) -> list[EntityName]:
        """Those that suit the place, and whose noun the sentence does not use for itself."""
        descriptions = self._entities.later_names(entity).descriptions
        if not descriptions or step.role not in _DESCRIBABLE or step.place.filtered:
            return []
        taken = {word for each in step.following for word in words(each.text.lower())}
        nouns = (self._entities.spelled(each).lower().rpartition(" ")[2] for each in descriptions)
        return [each for each, noun in zip(descriptions, nouns, strict=True) if noun not in taken]

    def _is_avoided(self, own: PronounSet, entity: Frame, step: Nominal) -> bool:
        """Whether the pronoun, though the focus allows it, would be misread or tiresome."""
        is_misread = own.is_for_things and self._focus.is_drawn_away(step)
        return is_misread or self._is_stale(entity, step)

    def _is_stale(self, entity: Frame, step: Nominal) -> bool:
        """Whether a sentence would open with the same pronoun again, where a description can."""
        if not self._entities.pool.names.has_worded_shorts:
            return False
        is_repeat = step.place.opens_sentence and self._used[identity(entity)][-1] is _PRONOUN
        return is_repeat and isinstance(step, Mention) and bool(self._descriptions(entity, step))

    def _pronoun_word(self, own: PronounSet, step: Nominal, sentence: Sentence) -> str | None:
        pack = self._wording.pack
        if isinstance(step, Mention) and step.ending:
            return own.possessive and self._determiner(own.possessive, step, sentence)
        if step.role in SUBJECTS and not step.features:
            return None if _needs_name(step, pack) else own.subject
        before = step.place.before.rpartition(" ")[2].lower()
        stated = pack.dimensions.over(step.features, governed_case(before, pack))
        case = pack.dimensions.only(stated, CASE) - pack.dimensions.defaults
        is_named = step.entity is None or self._entities.pool.name(sentence.entities[step.entity])
        if step.role is Role.OBJECT and is_named and not _admits_pronoun(step, own, case, pack):
            return None
        if case:
            word = pronoun_in(case, own.features, pack) if own.features else None
            return own.object if word is None or word == own.subject != own.object else word
        return own.object if step.role is Role.OBJECT else own.subject

    def _determiner(self, word: str, step: Nominal, sentence: Sentence) -> str | None:
        """A possessive or an article in the form that its noun needs; None if that is unknown."""
        pack = self._wording.pack
        lexemes = [
            each.lexeme for each in pack.lexicon.readings(word) if each.lexeme.part == DETERMINER
        ]
        if not lexemes or len(lexemes[0].forms) < 2:
            return word
        noun: Features = self._agreements.of_step(step.noun, sentence) if step.noun else NONE
        dimensions = pack.dimensions
        genders = [frozenset({name}) for name, of in dimensions.dimension.items() if of == GENDER]
        forms = {pack.form(lexemes[0], dimensions.over(step.features, noun, g)) for g in genders}
        if len(forms) > 1:
            return None
        self._agreements.determine(step, lexemes[0].features)
        return forms.pop()

    def _owner(
        self, worded: WordedValue, step: Mention, sentence: Sentence, row: list[Step]
    ) -> None:
        """`Ada's father`, or where names have no such ending, `le père d'Ada`."""
        pack, capitals = self._wording.pack, self._wording.context.settings.capitals
        _, article, preposition = pack.possessive
        if article and not preposition and step.phrase_end is not None:
            # A name with an article follows in the genitive: `die Hauptstadt der Schweiz`.
            probe = Phrase(worded.phrase.text, features=_GENITIVE)
            pack.hooks.fit(probe, Place(is_mention=True))
            article = article if probe.article and self._determiner(article, step, sentence) else ""
            worded.phrase.features = _GENITIVE if article else NONE
        if not article or step.phrase_end is None:
            self._wording.put(worded, step, row, step.place, step.gap)
            source = next(each.source for each in reversed(row) if isinstance(each, Piece))
            row.append(Piece(Kind.POSSESSIVE, step.ending, "", source=source))
            return
        form = self._determiner(article, step, sentence)
        if form is None:
            message = (
                "a noun after a possessive has the plainest article, as its gender is not known"
            )
            hint = "write the noun as a word form, and add it with `word` if need be"
            report(Note("unknown-gender", message, step.source and step.source.rule, hint))
        article = form or article
        row += [
            replace(each, gap=step.gap)
            for each in word_pieces(article, pack, step.source, capitals)
        ]
        later: list[Step] = [
            replace(p, gap=" ") for p in word_pieces(preposition, pack, step.source, False)
        ]
        self._wording.put(
            worded, step, later, step.place._replace(before=preposition, after=""), " "
        )
        self.deferred[step.phrase_end] = later


def _needs_name(step: Nominal, pack: Pack) -> bool:
    """Whether the words after a subject take no personal pronoun, as in `il est un hôtel`."""
    if not (openings := pack.word_class("after_names")):
        return False
    return "_".join(" ".join(each.text for each in step.following).split()[:2]) in openings


def _admits_pronoun(step: Nominal, own: PronounSet, case: Features, pack: Pack) -> bool:
    """Whether an object pronoun can stand here, in a form that is known."""
    known, before = pack.word_class, step.place.before.rpartition(" ")[2].lower()
    if known("before_pronouns"):  # Other objects would have to move before their verb.
        return before in known("before_pronouns") or _follows_lead(step, before, pack)
    is_governed = before in known("prepositions") and bool(known("dative_prepositions"))
    return not is_governed or (bool(case) and not own.is_for_things)


def _follows_lead(step: Nominal, preposition: str, pack: Pack) -> bool:
    """Whether the preposition takes a pronoun after the word that leads to it.

    `pense à lui` and `près de lui` do; `écrit à` and `le père de` would need another construction.
    """
    leads = pack.word_class(f"pronoun_leads_{preposition}")
    earlier = " ".join(each.text for each in step.row[: step.index]).lower() if leads else ""
    for word in reversed(re.findall(r"[\w-]+", earlier)[:-1]):
        if word not in pack.word_class("adverbs") | pack.word_class("degree_words"):
            lemmas = (each.lexeme.lemma for each in pack.readings(word))
            return not leads.isdisjoint((word, *lemmas))
    return False


def _said_by(words: str, name: EntityName) -> list[Said]:
    return [Said(fact, 0, len(words), name.rule) for fact in name.facts]


def _latest(name: EntityName, used: list[EntityName]) -> int:
    """When the name was last used; -1 for never."""
    return next(
        (
            at
            for at in reversed(range(len(used)))
            if used[at].rule == name.rule and used[at] is not _PRONOUN
        ),
        -1,
    )


@lru_cache(maxsize=1024)
def _plural_verbs(subject: Nominal, pack: Pack) -> dict[Step, Piece] | None:
    return plural_verbs(subject.following, pack)
