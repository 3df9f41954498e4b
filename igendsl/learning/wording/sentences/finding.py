"""The safe sentences of a corpus, and how much each asks the reader to take on trust."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import log2

from igendsl.learning import tuning
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.cutting import Piece, S
from igendsl.learning.wording.harvesting import sentence_template
from igendsl.learning.wording.marks import Cue, Joined, Mark, MarkedText, Sentence, Token, word_at
from igendsl.learning.wording.sentences.fillers import Fillers
from igendsl.learning.wording.sentences.forms import forms_of, is_figure, printed, tags_in
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.omissions import Omissions, Span
from igendsl.learning.wording.sentences.scope import Scope
from igendsl.learning.wording.sentences.situations import Limits, Setting, within
from igendsl.learning.wording.sentences.verbs import verbs_in
from igendsl.learning.wording.sentences.vetting import Vetting
from igendsl.learning.wording.templates import Mention, Slot, Template


class Instances:
    """Finds the safe sentences of some texts: whole, shortened, and with other fillers."""

    def __init__(
        self, texts: Sequence[MarkedText], scope: Scope, candidates: Candidates, vetting: Vetting
    ) -> None:
        self._texts, self._scope, self._situations = texts, scope, scope.situations
        self._vetting, self._tagger = vetting, candidates.tagger
        self._omissions = Omissions(texts, self._tagger)

    def found(self) -> list[Instance]:
        splits, tagger = self._situations.splits, self._tagger
        found = {e.template: e for e in self._merged() if not self._vetting.is_elliptical(e)}
        for each in found.values():
            signs = splits.signs(each.tags & splits.unsigned, self._scope.rows(each.uses))
            each.limits = within(each.limits, signs)
        mirrored = [m for e in found.values() for m in self._mirrored(e) if m.template not in found]
        every = Fillers(self._texts, splits, tagger).with_others([*found.values(), *mirrored])
        for each in every:
            forms = forms_of(each.template.parts[:-1], tagger)
            each.limits = within(each.limits, self._scope.sorts.limits(forms))
        possible = (each for each in every if all(each.limits.values()))
        return sorted(possible, key=lambda each: each.template.order())

    def _merged(self) -> Iterable[Instance]:
        """One instance for each template, with the limits of its least doubtful use."""
        found: dict[Template, Instance] = {}
        for text in sorted(self._texts, key=lambda each: each.text):
            stating = (n for n, stop in enumerate(text.stops) if stop != "?")
            for number in (n for n in stating if tags_in(text.sentences[n])):
                for new in self._of_sentence(text, number):
                    if (old := found.setdefault(new.template, new)) is not new:
                        found[new.template] = replace(
                            min(old, new, key=lambda each: each.doubt),
                            uses=old.uses + new.uses,
                            opens=old.opens or new.opens,
                            follows=old.follows or new.follows,
                        )
        return found.values()

    def _of_sentence(self, text: MarkedText, number: int) -> Iterator[Instance]:
        sentence, tagger, vetting = text.sentences[number], self._tagger, self._vetting
        settings, verbs = self._situations.settings(sentence), verbs_in(sentence, tagger)
        unsafe = vetting.unsafe(text, number, settings)
        is_named = text.pool.name(text.record.roots[0]) is not None
        known: set[Template] = set()
        for kept, gone in self._omissions.shortenings(sentence):
            if not unsafe.isdisjoint(kept) or any(
                self._is_needed(sentence, s, settings) for s in gone
            ):
                continue
            tokens = [sentence[at] for at in kept]
            slip = not vetting.recurs(forms_of(tokens, tagger))
            if slip and (not vetting.is_careful or (gone and {*verbs}.isdisjoint(kept))):
                continue
            piece = Piece(S, [*tokens, Joined(".")], (), 0, "", bool(gone))
            template, use = sentence_template(text, number, piece, tagger) or (None, None)
            if template and use and template not in known and vetting.is_plain(template, use):
                known.add(template)
                limits, doubt = self._weighed(
                    sentence, {a: settings[a] for a in kept if a in settings}
                )
                doubt += tuning.A_SLIP * (slip + _is_spelled(tokens[0]))
                doubt += tuning.AN_EDIT * len(gone) + tuning.NO_VERB * {*verbs}.isdisjoint(kept)
                is_first = not number and (not verbs or kept[0] <= verbs[0])
                opens = is_first and (Mention() in template.parts) == is_named
                follows = not is_first or template.parts[0] == Mention()
                yield Instance(template, tokens, limits, doubt, [use], opens, follows)

    def _is_needed(self, sentence: Sentence, span: Span, settings: Mapping[int, Setting]) -> bool:
        """Whether what stays would mean something else without the stretch.

        That may be so if it has a word that follows a split of facts that stay (`up`), or if it has
        one of two compared numbers and no comma sets it off (`4 tries to 2`).
        """
        (start, end), splits = span, self._situations.splits.all
        own, others = tags_in(sentence[start:end]), tags_in([*sentence[:start], *sentence[end:]])
        words = (settings[at] for at in range(start, end) if at in settings)
        verdicts = (self._situations.of_word(each) for each in words if each.word.isalpha())
        limited = {number for each in verdicts if each.tells or not own for number in each.limits}
        if any(splits[each].tags <= others for each in limited):
            return True
        pairs = (each.tags for each in splits if each.kind == "relation")
        is_parted = any(not own.isdisjoint(p) and not others.isdisjoint(p) for p in pairs)
        return is_parted and "," not in (sentence[start], sentence[end - 1])

    def _weighed(self, sentence: Sentence, settings: Mapping[int, Setting]) -> tuple[Limits, float]:
        """The limits of these words, and the bits of doubt that are left within them."""
        situations, tagger, tags = self._situations, self._tagger, tags_in(sentence)
        splits = situations.splits.all
        words = {at: situations.of_word(s) for at, s in settings.items() if s.word[0].isalpha()}
        # A cue's value is claimed, which is its limit.
        verdicts = [v for at, v in words.items() if not isinstance(sentence[at], Cue)]
        verdicts += map(situations.of_order, settings.values())
        forms = forms_of(sentence, tagger)
        leads = (at for at in words if forms[at] in tagger.words("prepositions"))
        verdicts += (
            situations.of_lead(*forms[at : at + 2])
            for at in leads
            if printed("".join(forms[at + 1 : at + 2]))
        )
        content = {at: each for at, each in words.items() if tagger.is_content(sentence[at])}
        doubt = sum(
            -log2(v.share) * self._weight(sentence, at, settings[at]) for at, v in content.items()
        )
        doubt += tuning.A_RISK * max((each.risk for each in verdicts), default=0)
        told = (splits[n] for each in content.values() if each.tells for n in each.limits)
        # A word for an unprinted field is the likeliest to be misjudged, and earns nothing.
        doubt -= tuning.A_TELLING * any(e.kind == "relation" and e.tags <= tags for e in told)
        return within(*(each.limits for each in verdicts)), doubt

    def _weight(self, sentence: Sentence, at: int, setting: Setting) -> float:
        """How much a word may add to the facts: nothing if it names one, and most if a noun."""
        tagger, word = self._tagger, setting.word
        if self._vetting.names(word, setting.tags):
            return 0
        is_noun = not tagger.verb(word) or word_at(sentence, at - 1) in tagger.words("determiners")
        is_light = not is_noun or tagger.is_unit(word) or tagger.is_idle(word)
        return tuning.A_VERB if is_light else tuning.A_NOUN

    def _mirrored(self, instance: Instance) -> Iterator[Instance]:
        """`A beat B 3-1` with the sides changed round, for the other outcome.

        Only a sentence of one verb will do: a further word may tell which side is at home.
        """
        template, splits = instance.template, self._situations.splits
        words = list(filter(self._tagger.is_content, template.words))
        if len(instance.limits) != 1 or len(words) != 1 or template.claims:
            return
        ((number, seen),) = instance.limits.items()
        swaps = splits.mirror(splits.all[number])
        parts = (
            p._replace(tag=swaps.get(p.tag, p.tag)) if isinstance(p, Slot) else p
            for p in template.parts
        )
        other = template._replace(parts=tuple(parts))
        is_neutral = not self._vetting.names(words[0], instance.tags)
        # Unless the sides' names change places too, `A lost 3-1` would be said of a win.
        has_sides = bool(instance.tags & swaps.keys() - splits.all[number].tags)
        is_swapped = has_sides and {*other.slots} == {*template.slots}
        if is_swapped and is_neutral and Mention() not in template.parts and seen in ({0}, {2}):
            limits = {number: frozenset({2 - min(seen)})}
            doubt = instance.doubt + tuning.A_SENTENCE
            yield replace(instance, template=other, limits=limits, doubt=doubt)


def _is_spelled(token: Token) -> bool:
    """Whether it is a number in words. Those may open a sentence, and larger ones in digits not."""
    return (
        isinstance(token, Mark)
        and is_figure(token)
        and token.surface.isalpha()
        and not token.is_time
    )
