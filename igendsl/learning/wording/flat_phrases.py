"""The phrases and clauses inside long sentences about a flat record, found with no tagger.

A flat record has one subject. So a verb that follows its name, a description of it, or another
such verb's phrase, opens a verb phrase; and a clause with any other subject can stand alone.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, takewhile

from igendsl.language import syntax
from igendsl.language.syntax import Category, Name, Production, Statement, Words
from igendsl.learning import tuning
from igendsl.learning.matching.by_name import flat_facts, is_answer
from igendsl.learning.wording.adjuncts import Adjuncts
from igendsl.learning.wording.circumstances import is_nameless
from igendsl.learning.wording.cutting import ASIDE, VP, Piece, S
from igendsl.learning.wording.endings import Endings
from igendsl.learning.wording.genders import FRONT, in_plain_gender
from igendsl.learning.wording.marks import Joined, Mark, MarkedText, Sentence, word_at
from igendsl.learning.wording.segments import (
    AND,
    COMMA,
    STOP,
    Segment,
    Segmenter,
    is_third_singular,
    says_fact,
    unelided,
)
from igendsl.learning.wording.subject_words import SubjectWords
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.verb_phrases import verbs_after_names

_X = Name("x")


class FlatPhrases:
    """Cuts the texts that it `covers`: those of flat records, unless these have two sides."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        flat = [] if tagger.can_cut else [each for each in texts if flat_facts(each.record)]
        self._texts = [] if _has_sides(flat, tagger) else flat
        self._covered, self._tagger = set(map(id, self._texts)), tagger
        self._segmenter = Segmenter(tagger, verbs_after_names(self._texts, tagger))
        segments = [
            (text, each)
            for text in self._texts
            for sentence in text.sentences
            for each in self._segmenter.segments(sentence)
        ]
        self._subject = SubjectWords(segments, tagger)
        self._endings = Endings(((text.subject, each.tokens) for text, each in segments), tagger)
        self._drops_subjects = "" in tagger.pack.pronouns.personal.values()
        common = self._subject.descriptions.most_common(1)
        self._description = [Words(words) for words, n in common if n >= tuning.LEAST_SUBJECTS]
        phrases = [
            parts[at].tokens[parts[at].verb :]
            for text in self._texts
            for parts in map(self._segmenter.segments, text.sentences)
            for at, category in self._categories(parts, is_nameless(text))
            if category == VP
        ]
        clauses = [each.tokens[each.verb :] for _, each in segments if each.has_verb]
        self._adjuncts = Adjuncts(phrases, clauses, self._endings, tagger)

    def covers(self, text: MarkedText) -> bool:
        return id(text) in self._covered

    def statements(self) -> list[Statement]:
        """The shape of a sentence about a subject that has no name, if the records need one."""
        said = self._description
        if not any(map(is_nameless, self._texts)) or not (said or self._drops_subjects):
            return []
        subject = [] if self._drops_subjects else said
        items: tuple[syntax.Item, ...] = (*subject, Category("VPS", (_X,)), Words("."))
        return [Production(Category(S, ()), items, comment="the records have no name")]

    def replaces(self, text: MarkedText, number: int) -> bool:
        """Whether the sentence is better not kept whole: its words for the subject, or the gender
        that they show, would not suit another text; or it is a bare value, or only verb phrases."""
        segments = self._segmenter.segments(text.sentences[number])
        if is_nameless(text):
            is_verbless = not any(each.has_verb for each in segments)
            is_rebuilt = [c for _, c in self._categories(segments, True)] == [VP] * len(segments)
            return is_rebuilt or (is_verbless and not self._is_heading(text.sentences[number]))
        return any(
            self._subject.is_pronoun(each)
            or (self._subject.is_subject(each.subject) and not self._subject.is_inverted(each))
            or self._is_participle(each.tokens)
            or self._inflects_name(each.tokens)
            for each in segments
        )

    def pieces(self, text: MarkedText, number: int) -> Iterator[Piece]:
        sentence, root = text.sentences[number], text.pool.record.roots[0]
        segments = self._segmenter.segments(sentence)
        for segment in segments:
            for lent in self._adjuncts.lent(segment.tokens):
                yield Piece(VP, lent, (root,), segment.start)
        for at, category in self._categories(segments, is_nameless(text)):
            segment = segments[at]
            first = segment.predicate if category == VP else 0
            tokens = self._whole(segment, segments[at + 1 :])[first:]
            if not tokens:
                continue
            verb = segment.verb - first if segment.has_verb else None
            if category != S:
                tokens = in_plain_gender(category, tokens, self._tagger)
            is_fragment = category == S and verb is None and not is_nameless(text)
            if is_fragment and any(each.joint != STOP for each in segments[at + 1 : at + 2]):
                continue
            for each in (tokens, *(() if is_fragment else self._shorter(tokens, verb))):
                is_usable = category in (S, VP) or self._is_setting(each)
                is_usable &= verb is not None or category != S or self._is_heading(each)
                is_usable &= not self._inflects_name(each)
                if is_usable and not (category == S and each == sentence):
                    words = [*each, Joined(".")] if category == S else each
                    yield Piece(category, words, (root,), segment.start, "", each is not tokens)

    def _shorter(self, tokens: Sentence, verb: int | None) -> list[Sentence]:
        """Its beginnings; and if it names the subject, what it is without its adjuncts."""
        found = list(self._endings.shorter(tokens, verb))
        if verb and self._names(tokens):
            core = [*tokens[: verb + 1], *self._adjuncts.stripped(tokens[verb + 1 :])]
            found += [core] * (core not in (tokens, *found))
        return found

    def _categories(
        self, segments: Sequence[Segment], is_nameless: bool
    ) -> Iterator[tuple[int, str]]:
        """The place and the category of each segment that can be used apart."""
        subject, is_own, has_verb, is_dependent = self._subject, False, False, False
        for at, each in enumerate(segments):
            if each.joint == STOP:
                is_own = has_verb = is_dependent = False
            if self._is_dependent(each):
                is_own, is_dependent = is_own and not has_verb, each.has_verb
            elif is_dependent and each.joint == AND:
                continue
            elif not each.has_verb:
                if category := self._without_verb(segments, at, is_own and not has_verb):
                    yield at, category
                is_own |= not has_verb and subject.is_subject(each.tokens)
            else:
                is_first = not has_verb and not any(map(self._may_be_subject, segments[:at]))
                if each.subject:
                    is_known = subject.is_pronoun(each) and subject.has_own_verb(each)
                    is_own = is_known or subject.is_subject(each.subject)
                    is_own &= not subject.is_inverted(each)
                elif self._drops_subjects and (is_first or each.joint == STOP):
                    is_own = is_nameless or subject.has_own_verb(each)
                if is_own and is_third_singular(each, self._tagger):
                    yield at, VP
                    if is_nameless and any(map(says_fact, each.subject)):
                        yield at, S
                elif self._stands_alone(each):
                    yield at, S
                has_verb, is_dependent = True, False

    def _without_verb(self, segments: Sequence[Segment], at: int, follows_subject: bool) -> str:
        """A phrase beside the subject, or the first of a sentence that has no verb at all."""
        each, subject = segments[at], self._subject
        rest = list(takewhile(lambda other: other.joint != STOP, segments[at + 1 :]))
        if not any(other.has_verb for other in rest):
            is_bare = self._is_participle(each.tokens) or self._names(each.tokens)
            return S if each.joint == STOP and not is_bare else ""
        if follows_subject:
            return ASIDE if each.joint == rest[0].joint == COMMA else ""
        main = next(other for other in rest if other.has_verb)
        is_about = subject.is_subject(main.subject) or subject.is_pronoun(main)
        has_comma = rest[0].joint == COMMA and not self._tagger.words("verb_second")
        return FRONT if each.joint == STOP and is_about and has_comma else ""

    def _whole(self, segment: Segment, following: Sequence[Segment]) -> Sentence:
        """The segment's words; none if what follows may be needed to end them."""
        words = self._tagger.words
        rest = list(takewhile(lambda s: s.joint != STOP and not s.has_verb, following))
        if rest and rest[0].joint == AND and not words("pairing_words").isdisjoint(segment.tokens):
            return []
        is_open = segment.has_verb and not self._endings.closing(segment.tokens)
        if is_open and any(self._endings.closing(each.tokens) for each in rest):
            return []
        after = following[len(rest) : len(rest) + 1]
        is_open &= word_at(segment.tokens, segment.verb) in words("auxiliaries")
        if is_open and words("verb_second") and any(map(self._is_dependent, after)):
            return []
        is_loose = word_at(segment.tokens, len(segment.tokens) - 1) in words("function_words")
        return [] if is_loose and not self._endings.closing(segment.tokens) else segment.tokens

    def _is_setting(self, tokens: Sentence) -> bool:
        """Whether a phrase beside the subject says the same with any verb.

        A participle does, and so does a place. `since 1990` would date whatever followed.
        """
        last = tokens[-1]
        is_place = isinstance(last, Mark) and last.surface[:1].isupper() and not last.entity
        is_in = tokens[0] == self._tagger.pack.articles.get("in")
        return self._is_participle(tokens) or (is_in and is_place)

    def _is_heading(self, tokens: Sentence) -> bool:
        """Whether words with no verb tell enough for a sentence: `Garantie de 6 mois`."""
        first = tokens[0]
        if isinstance(first, Mark) and any(each.text.islower() for each in first.facts):
            return False
        is_labelled = len(tokens) > 1 and self._tagger.is_content(first)
        return is_labelled or sum(map(says_fact, tokens)) > 1

    def _stands_alone(self, segment: Segment) -> bool:
        """Whether the clause has a subject that needs no earlier words, or can do without one."""
        if segment.subject:
            return not self._subject.is_pronoun(segment)
        return segment.joint == STOP and not self._tagger.words("verb_second")

    def _may_be_subject(self, segment: Segment) -> bool:
        first, words = word_at(segment.tokens, 0), self._tagger.words
        return first in words("determiners")

    def _is_dependent(self, segment: Segment) -> bool:
        """Whether it is a relative or subordinate clause, or ends in its verb as only those do."""
        tagger, first = self._tagger, word_at(segment.tokens, 0)
        first = tagger.pack.joining.plain.get(first.removesuffix(unelided(first)), first)
        is_late = bool(tagger.words("verb_second")) and segment.verb == len(segment.tokens) - 1
        openers = tagger.words("subordinators") | tagger.words("relatives")
        return is_late or not openers.isdisjoint((first, *segment.subject))

    def _is_participle(self, tokens: Sentence) -> bool:
        return "participle" in self._tagger.features(word_at(tokens, 0), "verb")

    def _inflects_name(self, tokens: Sentence) -> bool:
        """Whether the name has a determiner or an ending, which another name may not take."""
        return any(
            word_at(tokens, at - 1) in self._tagger.words("determiners")
            or each.form == "fuzzy"
            or word_at(tokens, at + 1) == "-"
            for at, each in enumerate(tokens)
            if isinstance(each, Mark) and each.entity
        )

    def _names(self, tokens: Sentence) -> bool:
        return any(isinstance(each, Mark) and each.entity for each in tokens)


def _has_sides(texts: Sequence[MarkedText], tagger: Tagger) -> bool:
    """Whether nameless records have two attributes with the same values, as a match has teams.

    Then the words that a cut would drop may be all that tells which side won.
    """
    values: dict[str, set[str]] = defaultdict(set)
    for fact in (f for text in filter(is_nameless, texts) for f in flat_facts(text.record)):
        if fact.text[:1].isupper() and not is_answer(fact, tagger.pack):
            values[fact.key].add(fact.text)
    return any(
        len(one & other) > tuning.MOSTLY * len(one | other)
        for one, other in combinations(values.values(), 2)
    )
