"""The whole sentences of a corpus, beside its pieces."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from igendsl.knowledge.conditions import Conditions
from igendsl.learning import tuning
from igendsl.learning.matching.numerals import Numerals
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.marks import (
    MarkedText,
    only_subject,
)
from igendsl.learning.wording.sentences.choosing import WholeSentences
from igendsl.learning.wording.sentences.clauses import Clauses
from igendsl.learning.wording.sentences.situations import (
    Situations,
)
from igendsl.learning.wording.sentences.value_sorts import ValueSorts
from igendsl.learning.wording.templates import Use
from igendsl.learning.wording.tense import Tense


def with_sentences(
    wordings: Sequence[Wording],
    texts: Sequence[MarkedText],
    candidates: Candidates,
    conditions: Conditions,
    tense: Tense,
) -> tuple[list[Wording], list[Use]]:
    """The wordings with the sentences to keep, and the places of all the safe sentences."""
    is_small = 0 < len(texts) <= tuning.MOST_FRAGMENTED and all(map(only_subject, texts))
    if not is_small or candidates.kind or not candidates.tagger.can_cut:
        return list(wordings), []
    words = candidates.tagger.words
    sizeless = words("sizeless") | words("function_words") - words("sizing")
    situations = Situations(texts, conditions, tense.signs, sizeless)
    clauses = Clauses(situations, candidates.tagger, Numerals(conditions.settings))
    whole = WholeSentences(texts, situations, candidates, clauses)
    sentences = {each.template: each for each in whole.choose(wordings)}

    def signed(wording: Wording) -> Wording:
        """So few texts leave a threshold open: `up` would pass for a slight fall."""
        rows = [situations.row(use.text) for use in candidates.templates.get(wording.template, ())]
        signs = list(situations.splits.signs([slot.tag for slot in wording.template.slots], rows))
        signs = [s for s in signs if any(t.term == s.term for t in wording.tests)]
        signs = [s for s in signs if not any(t.implies(s) for t in wording.tests)]
        others = (t for t in wording.tests if not any(s.implies(t) for s in signs))
        tests = (*signs, *others, *whole.tests.get(wording.template, ()))
        return replace(wording, tests=tuple(dict.fromkeys(tests)))

    pieces = (signed(each) for each in wordings if each.template not in sentences)
    sorts = ValueSorts(texts, candidates)
    return [sorts.narrowed(each) for each in (*pieces, *sentences.values())], whole.uses
