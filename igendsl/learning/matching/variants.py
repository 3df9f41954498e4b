"""The five ways of Duboue 2005, 3.5, to build matched texts, and the default that joins them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log

from igendsl.learning import tuning
from igendsl.learning.matching import addition
from igendsl.learning.matching.approximate import Approximator, fuller_names
from igendsl.learning.matching.dictionary import Dictionary
from igendsl.learning.matching.disambiguation import Disambiguator, classes_of
from igendsl.learning.matching.drafts import Candidate, Draft
from igendsl.learning.matching.flags import by_attribute_words
from igendsl.learning.matching.induction import Entry, induce
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.placing import said_rates
from igendsl.learning.matching.searching import Verbalizer, search
from igendsl.learning.matching.verbalizing import Verbalization, literal, verbalize

LEAST_PATH_QUALITY = 0.2
"""The thesis's thr_add: below it, the on-line variant induces a dictionary before going on."""

Ways = Callable[[str, Language], list[Verbalization]]


@dataclass(slots=True)
class Corpus:
    """The drafts in an order that depends only on their contents, and what is learned from them."""

    drafts: Sequence[Draft]
    language: Language
    dictionary: Dictionary
    model: Disambiguator
    advance: Callable[[float], None]
    entries: list[Entry] = field(default_factory=list)

    def learn_dictionary(self, strict: bool) -> None:
        for entry in induce(self.drafts, strict):
            if self.dictionary.enter(entry.concept, entry.phrase):
                self.entries.append(entry)

    def allowed(self, draft: Draft, candidates: list[Candidate]) -> list[Candidate]:
        if not self.dictionary.banned:
            return candidates
        return [each for each in candidates if self.dictionary.allows(draft, each)]

    def search(self, ways: Ways) -> list[addition.Found]:
        """Every candidate that no longer one overlaps, from the dictionary and from `ways`."""
        verbalizer = _cached(ways, self.language)
        return [
            (draft, each)
            for draft in self.drafts
            for found in [search(draft, draft.targets, verbalizer)]
            for each in addition.longest(
                self.allowed(draft, found + self.dictionary.candidates(draft, draft.targets))
            )
        ]


def _cached(ways: Ways, language: Language) -> Verbalizer:
    known = cache(ways)
    return lambda target: known(target.value, language)


def _popular_paths(corpus: Corpus) -> None:
    addition.add_by_path(corpus.search(literal), None)


def _online_dictionary(corpus: Corpus) -> None:
    for least in (LEAST_PATH_QUALITY, 0.0):
        found = [(draft, each) for draft, each in corpus.search(literal) if draft.is_free(each)]
        addition.retrain(corpus.model, corpus.drafts, found)
        addition.add_by_path(found, corpus.model, least)
        if least:
            corpus.learn_dictionary(strict=False)


def _scored(external: bool, offline: bool) -> Callable[[Corpus], None]:
    def variant(corpus: Corpus) -> None:
        if offline:
            corpus.learn_dictionary(strict=False)
        found = corpus.search(verbalize if external else literal)
        addition.retrain(corpus.model, (), found)
        addition.add_by_score(found, corpus.model)

    return variant


def _default(corpus: Corpus) -> None:
    """Trust what is beyond doubt, learn contexts and paraphrases from it, then decide the rest."""
    drafts, verbalizer = corpus.drafts, _cached(verbalize, corpus.language)
    approximator = Approximator(drafts, corpus.language)
    undecided: list[addition.Found] = []
    for place, draft in enumerate(drafts):
        found = search(draft, draft.targets, verbalizer) + fuller_names(draft)
        found = corpus.allowed(draft, found)
        found += corpus.allowed(draft, approximator.beside(draft, found))
        undecided += addition.add_sure(draft, found)
        if place % 500 == 0:
            corpus.advance(0.1 + 0.4 * place / len(drafts))
    undecided = _without_stray_pieces(drafts, undecided)
    addition.retrain(corpus.model, drafts)
    _decide(corpus, [(draft, each) for draft, each in undecided if not each.doubtful])
    _decide(corpus, [(d, each) for d, each in undecided if not each.target.value.islower()])
    corpus.learn_dictionary(strict=True)
    corpus.advance(0.7)
    for draft in drafts:
        _add_aliases(corpus, draft)
    corpus.advance(0.8)
    _decide(corpus, undecided)


def _without_stray_pieces(
    drafts: Sequence[Draft], found: list[addition.Found]
) -> list[addition.Found]:
    """Take back the loose matches of attributes that are seldom said, which are chance overlaps."""
    seldom = {each for each, rate in said_rates(drafts).items() if rate < tuning.SOMETIMES}

    def is_stray(match: Candidate) -> bool:
        is_loose = match.form in ("partial", "item", "fuzzy") and match.target.entity is None
        return is_loose and seldom.issuperset(match.target.classes)

    for draft in drafts if seldom else ():
        for match in list(filter(is_stray, draft.added)):
            draft.remove(match)
    return [(draft, each) for draft, each in found if not is_stray(each)]


def _add_aliases(corpus: Corpus, draft: Draft) -> None:
    """Add paraphrases of the facts with no mention, and other names of labelled entities."""
    said = Counter(each.target for each in draft.added)
    wanted = [
        each
        for target in draft.targets
        if said[target] < len(target.facts) or (target.entity and target.entity.label)
        for each in target.by_class()
    ]
    if not wanted:
        return
    found = [*corpus.dictionary.candidates(draft, wanted), *by_attribute_words(draft, wanted)]
    for alias in addition.longest(corpus.allowed(draft, found)):
        inside = [m for m in draft.added if m.first < alias.stop and alias.first < m.stop]
        if all(_gives_way(match, alias) for match in inside):
            for match in inside:
                draft.remove(match)
            draft.add(alias)


def _gives_way(match: Candidate, alias: Candidate) -> bool:
    """Whether a common word was taken for one attribute's value, but is in a phrase for another."""
    is_common = match.stop - match.first == 1 and match.target.value.islower()
    return is_common and alias.stop - alias.first > 1 and match.target.folded != alias.target.folded


def _decide(corpus: Corpus, found: list[addition.Found]) -> None:
    rates = said_rates(corpus.drafts)

    def prior(draft: Draft, candidate: Candidate) -> float:
        """The log odds of a doubtful candidate, before its context is heard."""
        rate = max(rates.get(each, 0.9) for each in classes_of(candidate))
        odds = (
            log(rate / (1 - rate))
            if rate < tuning.CERTAIN
            else log(tuning.CERTAIN / (1 - tuning.CERTAIN))
        )
        entity = candidate.target.entity
        if not candidate.doubtful:
            return 50.0 + odds
        if entity is not None and entity.label is None and entity.parent is None:
            return 12.0
        if any(each.target is candidate.target for each in draft.added):
            return odds - 2.5
        return odds + 1.5

    addition.add_by_score(found, corpus.model, (0.5, 1.0), prior)


VARIANTS: dict[str, Callable[[Corpus], None]] = {
    "default": _default,
    "0": _popular_paths,
    "1": _online_dictionary,
    "2": _scored(external=False, offline=True),
    "3": _scored(external=True, offline=False),
    "4": _scored(external=True, offline=True),
}
