"""The verbalisation dictionary: phrases that say a concept in other words (Duboue 2005, 3.3)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from igendsl.knowledge.values import fold
from igendsl.language.syntax import Alias, Statement, key
from igendsl.learning.matching.drafts import Candidate, Concept, Draft, Target
from igendsl.learning.matching.flags import negator_before
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.searching import search
from igendsl.learning.matching.verbalizing import FALSE, TRUE, Verbalization, is_flag
from igendsl.learning.matching.words import keys_of


@dataclass(slots=True)
class Dictionary:
    """Phrases by concept and then by key. `banned` holds the keys of `never alias` lines."""

    language: Language
    phrases: dict[Concept, dict[str, Verbalization]] = field(default_factory=dict)
    banned: dict[Concept, set[str]] = field(default_factory=dict)
    _by_value: dict[str, dict[str, Verbalization]] = field(default_factory=dict)

    @classmethod
    def written(cls, statements: Iterable[Statement], language: Language) -> Dictionary:
        """The dictionary of a person's lines, in which `never alias` wins."""
        dictionary = cls(language)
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
        is_code = phrase.isupper() and joined in self.language.small_words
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
        return self._ways(target.concepts)

    def _ways(self, concepts: Iterable[Concept]) -> list[Verbalization]:
        return [way for each in concepts for way in self.phrases.get(each, {}).values()]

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
        return self._ways((each, yes) for each in target.distinct_classes for yes in sorted(TRUE))
