"""The verbalisation dictionary: phrases that say a concept in other words (Duboue 2005, 3.3)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import dropwhile

from igendsl.knowledge.values import fold
from igendsl.language.syntax import Alias, Statement, key
from igendsl.learning.matching.drafts import Candidate, Concept, Draft, Target
from igendsl.learning.matching.searching import search
from igendsl.learning.matching.verbalizing import FALSE, TRUE, Verbalization, is_flag
from igendsl.learning.matching.words import FUNCTION_WORDS, is_negator, keys_of
from igendsl.realizing.finishing.english import AUXILIARIES, attribute_words

NEGATION_REACH = 4
_CLAUSE_OPENERS = frozenset({"and", "but", "or", "with", "yet", "though", "although", "only"})


@dataclass(slots=True)
class Dictionary:
    """Phrases by concept and then by key. `banned` holds the keys of `never alias` lines."""

    phrases: dict[Concept, dict[str, Verbalization]] = field(default_factory=dict)
    banned: dict[Concept, set[str]] = field(default_factory=dict)
    _by_value: dict[str, dict[str, Verbalization]] = field(default_factory=dict)

    @classmethod
    def written(cls, statements: Iterable[Statement]) -> Dictionary:
        """The dictionary of a person's lines, in which `never alias` wins."""
        dictionary = cls()
        aliases = [each for each in statements if isinstance(each, Alias)]
        for alias in sorted(aliases, key=lambda each: not each.never):
            concept = (key(alias.tag), fold(alias.value))
            for phrase in alias.phrases:
                if alias.never:
                    dictionary.banned.setdefault(concept, set()).add("".join(keys_of(phrase)))
                else:
                    dictionary.enter(concept, phrase)
        return dictionary

    def enter(self, concept: Concept, phrase: str) -> bool:
        """Add the phrase; False if it is banned or already there."""
        joined = "".join(keys_of(phrase))
        known = self.phrases.setdefault(concept, {})
        if not joined or joined in known or joined in self.banned.get(concept, ()):
            return False
        is_code = phrase.isupper() and joined in FUNCTION_WORDS | {"us"}
        known[joined] = Verbalization(joined, "alias", case="upper" if is_code else "any")
        self._by_value.setdefault(concept[1], {})[joined] = known[joined]
        return True

    def allows(self, draft: Draft, candidate: Candidate) -> bool:
        """Whether no `never alias` line forbids these words for this value."""
        joined = "".join(draft.words.keys[candidate.first : candidate.stop])
        target = candidate.target
        concepts = target.concepts or [each for each in self.banned if each[1] == target.folded]
        return not any(joined in self.banned.get(each, ()) for each in concepts)

    def ways(self, target: Target) -> list[Verbalization]:
        """The target's phrases. In triples, a name has the same ones under any attribute."""
        is_shared = any(
            frame.label for frame in (target.entity, *(f.subject for f in target.facts)) if frame
        )
        if is_shared and target.value[0].isupper() and not is_flag(target.value):
            return list(self._by_value.get(target.folded, {}).values())
        ways = [way for each in target.concepts for way in self.phrases.get(each, {}).values()]
        return ways + _attribute_ways(target) if target.folded in TRUE else ways

    def candidates(self, draft: Draft, targets: list[Target]) -> list[Candidate]:
        """Where the targets' phrases stand, not negated; for a no, also the negation of a yes."""
        found = [
            each
            for each in search(draft, targets, self.ways)
            if negator_before(draft, each.first) is None
        ]
        if refusals := [target for target in targets if target.folded in FALSE]:
            for each in search(draft, refusals, self._opposite_ways):
                if (first := negator_before(draft, each.first)) is not None:
                    found.append(each._replace(first=first))
        return found

    def _opposite_ways(self, target: Target) -> list[Verbalization]:
        concepts = [(each, yes) for each in target.classes for yes in sorted(TRUE)]
        ways = [way for each in concepts for way in self.phrases.get(each, {}).values()]
        return ways + _attribute_ways(target)


def _attribute_ways(target: Target) -> list[Verbalization]:
    return [way for fact in target.facts for way in _said_by_name(fact.attribute)]


@lru_cache(maxsize=1024)
def _said_by_name(attribute: str) -> tuple[Verbalization, ...]:
    """A yes may be said by its attribute's own words: `stepFree` as `step-free`."""
    keys = list(dropwhile(AUXILIARIES.__contains__, keys_of(attribute_words(attribute))))
    return () if FUNCTION_WORDS.issuperset(keys) else (Verbalization("".join(keys), "alias"),)


def negator_before(draft: Draft, index: int) -> int | None:
    """The place of a negation that reaches the word, within its clause."""
    words = draft.words
    for before in range(index - 1, max(index - 1 - NEGATION_REACH, -1), -1):
        if is_negator(words.keys[before]):
            between = range(before + 1, index + 1)
            if all(words.is_run_on(i) and words.keys[i] not in _CLAUSE_OPENERS for i in between):
                return before
            break
    return None
