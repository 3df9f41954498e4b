"""Which attribute of a flat record a word belongs to, so that no other's wording may have it.

`has a pool and is near $station` would give every subject a pool.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.matching.by_name import flat_facts, is_answer, is_named
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.marks import Cue, Mark, MarkedText, word_at
from igendsl.learning.wording.segments import Segmenter, attributes_in
from igendsl.learning.wording.tagging import Tagger


class Owners:
    """A word belongs to an attribute if it is mostly a cue for it, or if it is in the attribute's
    name and nearly always stands where that is printed, or could be meant."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        self._spelling: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        self._cued: dict[str, Counter[str]] = defaultdict(Counter)
        self._meant: dict[str, Counter[str]] = defaultdict(Counter)
        self._printed: dict[str, Counter[str]] = defaultdict(Counter)
        self._next_to: dict[str, Counter[str]] = defaultdict(Counter)
        self._answers: set[str] = set()
        self._verbs: dict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            self._count(text, tagger)
        for text in () if tagger.can_cut else {each.subject: each for each in texts}.values():
            self._count_verbs(text, tagger)

    def _count_verbs(self, text: MarkedText, tagger: Tagger) -> None:
        for sentence in text.sentences:
            for each in Segmenter(tagger).segments(sentence):
                verb = word_form(word_at(each.tokens, each.verb * each.has_verb))
                after = word_at(each.tokens, each.verb + 1) if each.has_verb else verb
                last = word_at(each.tokens, len(each.tokens) - 1)
                own = {w for w in (after, last) if "participle" in tagger.features(w, "verb")}
                if said := set(map(key, attributes_in(each.tokens))):
                    for word in own | ({verb} if each.has_verb else set()):
                        self._verbs[word].update(("", *said))

    def is_verb_of(self, word: str, tag: str) -> bool:
        """Whether the word is a verb whose clauses nearly all say the tag, for several subjects.

        With no tagger, that vouches for a verb too rare for the statistics of cues.
        """
        counts = self._verbs[word]
        return counts[tag] >= max(tuning.LEAST_RECURRENCE, tuning.NEARLY_ALL * counts[""])

    def _count(self, text: MarkedText, tagger: Tagger) -> None:
        facts = flat_facts(text.pool.record)
        name = text.pool.name(facts[0].subject) if facts else None
        held = {f.key: f.attribute for f in facts if not (name and f in name.facts)}
        held.pop(text.kind.facts[0].key if text.kind else "", None)
        self._spelling.update(held)
        self._answers.update(fact.key for fact in facts if is_answer(fact, tagger.pack))
        unprinted = held.keys() - {fact.key for mark in text.marks() for fact in mark.facts}
        for sentence in text.sentences if facts else ():
            printed = {f.key for m in sentence if isinstance(m, Mark) for f in m.facts} & {*held}
            for at, token in enumerate(sentence):
                if isinstance(token, Mark):
                    near = {"", *(word_form(word_at(sentence, at + step)) for step in (-1, 1))}
                    for tag in token.tags:
                        self._next_to[key(tag.name)].update(near)
                elif tagger.is_content(word := word_form(token)):
                    self._uses[word] += 1
                    self._meant[word].update(printed | unprinted)
                    self._printed[word].update(printed)
                    if isinstance(token, Cue) and not tagger.is_negator(word):
                        self._cued[word].update({token.tag.facts[0].key} & {*held})

    def of(self, word: str) -> set[str]:
        """The keys of the attributes that the word belongs to."""
        uses = self._uses[word]
        least = max(tuning.LEAST_SUBJECTS, tuning.MOSTLY * uses)
        return {tag for tag, count in self._cued[word].items() if count >= least} | {
            tag
            for tag, count in self._meant[word].items()
            if count >= tuning.NEARLY_ALL * uses and is_named(word, self._spelling[tag])
        }

    def is_for_another(self, word: str, tag: str) -> bool:
        """Whether the word belongs to another attribute, whose value is mostly printed with it."""
        owners, least = self.of(word), tuning.MOSTLY * self._uses[word]
        return tag not in owners and any(self._printed[word][each] >= least for each in owners)

    def _leads(self, word: str, tag: str) -> bool:
        """Whether the word often stands next to the tag's value, as `rated` does for two."""
        near = self._next_to[tag]
        return near[word] >= max(tuning.LEAST_SUBJECTS, tuning.SOMETIMES * near[""])

    def unclaimed(self, words: Sequence[str], said: Collection[str]) -> str:
        """The first of the words that belongs only to attributes that are not `said`."""
        for word in map(word_form, words):
            owners = self.of(word)
            is_own = any(is_named(word, self._spelling.get(tag, tag)) for tag in said)
            # A yes or no is said by its word alone, wherever that stands.
            is_own |= owners.isdisjoint(self._answers) and any(self._leads(word, t) for t in said)
            if owners and owners.isdisjoint(said) and not is_own:
                return word
        return ""
