"""The safe sentences of a corpus: whole, cut, grafted, and with other fillers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from igendsl.knowledge.values import fold
from igendsl.learning import tuning
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.cutting import Piece, S
from igendsl.learning.wording.harvesting import sentence_template
from igendsl.learning.wording.marks import (
    Joined,
    Mark,
    MarkedText,
    Sentence,
    Token,
    is_joined,
    word_at,
)
from igendsl.learning.wording.sentences.clauses import (
    breaks_in,
    clauses_in,
    is_count,
    standing_alone,
)
from igendsl.learning.wording.sentences.fillers import Fillers
from igendsl.learning.wording.sentences.forms import forms_of, is_figure, tags_in
from igendsl.learning.wording.sentences.grafts import Stock, Tail, grafted, stock_of
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.omissions import Omissions, Span
from igendsl.learning.wording.sentences.scope import Scope
from igendsl.learning.wording.sentences.situations import Setting, within
from igendsl.learning.wording.sentences.verbs import verbs_in
from igendsl.learning.wording.sentences.vetting import Vetting
from igendsl.learning.wording.sentences.weighing import Weighing
from igendsl.learning.wording.templates import GLUE, SUBJECT, Claim, Mention, Slot, Template


class Source(NamedTuple):
    """A text's n-th sentence, the settings of its words, and the places that no rule may keep."""

    text: MarkedText
    number: int
    settings: Mapping[int, Setting]
    unsafe: set[int]


class Instances:
    """Finds the safe sentences of some texts: whole, shortened, and with other fillers."""

    def __init__(
        self, texts: Sequence[MarkedText], scope: Scope, candidates: Candidates, vetting: Vetting
    ) -> None:
        self._texts, self._scope, self._situations = texts, scope, scope.situations
        self._vetting, self._tagger = vetting, candidates.tagger
        self._omissions = Omissions(texts, self._tagger)
        self._weighing = Weighing(self._situations, vetting, self._tagger)

    def found(self) -> list[Instance]:
        splits, tagger = self._situations.splits, self._tagger
        sources = [
            Source(text, number, settings, self._vetting.unsafe(text, number, settings))
            for text in sorted(self._texts, key=lambda each: each.text)
            for number, sentence in enumerate(text.sentences)
            if text.stops[number] != "?" and tags_in(sentence)
            for settings in [self._situations.settings(sentence)]
        ]
        whole = self._merged(e for source in sources for e in self._of_sentence(source))
        found = {e.template: e for e in whole if not self._vetting.is_elliptical(e)}
        mirrored = [m for e in found.values() for m in self._mirrored(e) if m.template not in found]
        every = [*found.values(), *mirrored]
        tails = self._tails(sources)
        every += grafted(every, tails, splits, tagger, self._is_sound)
        every = Fillers(self._texts, splits, tagger).with_others(every)
        for each in every:
            forms = forms_of(each.template.parts[:-1], tagger)
            each.limits = within(each.limits, self._scope.sorts.limits(forms))
        possible = [each for each in every if all(each.limits.values())]
        implying = [other for each in possible for other in self._implying(each)]
        return sorted([*possible, *implying], key=lambda each: each.template.order())

    def _merged(self, instances: Iterable[Instance]) -> list[Instance]:
        """One instance for each template, with the limits of its least doubtful use."""
        found: dict[Template, Instance] = {}
        for new in instances:
            if (old := found.setdefault(new.template, new)) is not new:
                found[new.template] = replace(
                    min(old, new, key=lambda each: each.doubt),
                    uses=old.uses + new.uses,
                    opens=old.opens or new.opens,
                    follows=old.follows or new.follows,
                )
        splits = self._situations.splits
        for each in found.values():
            signs = splits.signs(each.tags & splits.unsigned, self._scope.rows(each.uses))
            agreed = splits.numbers(self._agreed(each.tokens), self._scope.rows(each.uses))
            each.limits = within(each.limits, signs, agreed)
        return list(found.values())

    def _agreed(self, tokens: Sentence) -> frozenset[str]:
        """The tags of the values that are subjects of a verb which shows their number."""
        tagger = self._tagger
        return tags_in(
            tokens[each.verb - 1]
            for each in clauses_in(tokens, tagger)
            for word in [word_at(tokens, each.verb)]
            if each.verb == each.start + 1
            if word in tagger.words("copulas") or "present" in tagger.features(word, "verb")
        )

    def _of_sentence(self, source: Source) -> Iterator[Instance]:
        """The sentence and each of its clauses, whole and shortened."""
        text, number, settings, unsafe = source
        sentence, tagger, vetting = text.sentences[number], self._tagger, self._vetting
        verbs, known = verbs_in(sentence, tagger), set()
        is_named = text.pool.name(text.record.roots[0]) is not None
        for places in standing_alone(sentence, tagger):
            clause = [sentence[at] for at in places]
            own = {n: settings[at] for n, at in enumerate(places) if at in settings}
            is_needed = cache(partial(self._is_needed, clause, own))
            for some, gone in self._omissions.shortenings(clause):
                kept = [places[n] for n in some]
                if not unsafe.isdisjoint(kept) or any(map(is_needed, gone)):
                    continue
                tokens, is_cut = [sentence[at] for at in kept], len(kept) < len(sentence)
                slip, has_verb = (
                    not vetting.recurs(forms_of(tokens, tagger)),
                    bool({*verbs} & {*kept}),
                )
                if slip and (not vetting.is_careful or (is_cut and not has_verb)):
                    continue
                if not tokens[1:] or (is_cut and not self._is_complete(tokens)):
                    continue
                found = self._instance(source, kept)
                if found and found.template not in known and self._is_sound(found):
                    known.add(found.template)
                    edits = len(gone) + (len(places) < len(sentence))
                    found.doubt += tuning.A_SLIP * (slip + _is_spelled(tokens[0]))
                    found.doubt += tuning.AN_EDIT * edits + tuning.NO_VERB * (not has_verb)
                    parts = found.template.parts
                    found.opens = not number and (Mention() in parts) == is_named
                    is_first = not number and (not verbs or kept[0] <= verbs[0])
                    found.follows = not (is_first and found.opens) or parts[0] == Mention()
                    yield found

    def _is_complete(self, tokens: Sentence) -> bool:
        """Whether a cut sentence has a subject and an ending that need nothing from the rest.

        `9 passed` does not, nor does `$firm is working`.
        """
        tagger, last = self._tagger, word_at(tokens, len(tokens) - 1)
        is_verb = len(tokens) - 1 in verbs_in(tokens, tagger) or last in tagger.words("auxiliaries")
        is_verb |= tagger.verb(last) is not None and tokens[-2] in tagger.words("auxiliaries")
        first = clauses_in(tokens, tagger)[:1]
        is_joined_on = word_at(tokens, 0) in tagger.words("coordinators")
        if is_joined_on or any(is_count(tokens[: each.verb]) for each in first):
            return False
        is_usual = self._vetting.closes(forms_of(tokens, tagger))
        return not is_verb or is_usual or self._vetting.names(last, tags_in(tokens))

    def _instance(self, source: Source, kept: Sequence[int]) -> Instance | None:
        """The tokens at these places, if it is beyond doubt which facts they say."""
        text, number, settings, _ = source
        sentence = text.sentences[number]
        tokens = [sentence[at] for at in kept]
        piece = Piece(S, [*tokens, Joined(".")], (), 0, "", len(kept) < len(sentence))
        if not (found := sentence_template(text, number, piece, self._tagger)):
            return None
        limits, doubt = self._weighing.weighed(
            sentence, {a: settings[a] for a in kept if a in settings}
        )
        return Instance(found[0], tokens, limits, doubt, [found[1]])

    def _is_sound(self, instance: Instance) -> bool:
        use = (instance.pieces or [instance])[-1].uses[0]
        return self._vetting.is_plain(instance.template, use)

    def _tails(self, sources: Iterable[Source]) -> list[Tail]:
        """Each stretch with a fact from a break to an end, within one clause."""
        tagger, found = self._tagger, []
        stocks: dict[Template, set[Stock]] = defaultdict(set)
        for source in sources if self._vetting.is_careful else ():
            sentence = source.text.sentences[source.number]
            verbs, ends = verbs_in(sentence, tagger), self._omissions.ends(sentence)
            for start, end in product(breaks_in(sentence, tagger), ends):
                kept = range(start, end)
                is_safe = kept and source.unsafe.isdisjoint(kept) and {*verbs}.isdisjoint(kept)
                stock = stock_of(sentence[:start], tagger) if is_safe else None
                tail = stock and self._instance(source, kept)
                is_worded = tail and any(map(str.isalpha, tail.template.words))
                if stock and tail and is_worded and Mention() not in tail.template.parts:
                    parts = (*[GLUE] * is_joined(sentence[start]), *tail.template.parts)
                    found.append(replace(tail, template=tail.template._replace(parts=parts)))
                    stocks[found[-1].template].add(stock)
        return [Tail(each, stocks[each.template]) for each in self._merged(found)]

    def _implying(self, instance: Instance) -> Iterator[Instance]:
        """The sentence as saying the category that its preposition tells: `at $rivals` is away."""
        forms, splits = forms_of(instance.template.parts, self._tagger), self._situations.splits
        for number, seen in within(*(each.limits for each in self._weighing.leads(forms))).items():
            tag, value = min(splits.all[number].tags), splits.all[number].value(min(seen))
            if len(seen) == 1 and value and tag in splits.categories and tag not in instance.tags:
                claims = sorted({*instance.template.claims, Claim(tag, SUBJECT, fold(value))})
                yield replace(instance, template=instance.template._replace(claims=tuple(claims)))

    def _is_needed(self, sentence: Sentence, settings: Mapping[int, Setting], span: Span) -> bool:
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
