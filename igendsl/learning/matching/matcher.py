"""From pairs to matched texts, with no annotation (Duboue 2005, 3.3)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from igendsl.knowledge.naming import Names
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import Alias, Statement
from igendsl.learning.evidence import hint
from igendsl.learning.matched import MatchedText, Pair
from igendsl.learning.matching.dictionary import Dictionary
from igendsl.learning.matching.disambiguation import Disambiguator
from igendsl.learning.matching.drafts import (
    Concept,
    Draft,
    Target,
    digest,
    record_identity,
    targets_of,
)
from igendsl.learning.matching.induction import Entry
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.naming import adopt_name_parts, with_opening_name
from igendsl.learning.matching.placing import placed, said_rates
from igendsl.learning.matching.pronouns import consistent, is_about_people, resolve_pronouns
from igendsl.learning.matching.variants import VARIANTS, Corpus
from igendsl.learning.subjects import entity_names
from igendsl.text.sentences import sentence_spans

Progress = Callable[[float], None]
"""Is told the share of the work that is done, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Matching:
    """The matched texts in the order of the pairs, and the `alias` statements that were learned."""

    texts: list[MatchedText]
    dictionary: list[Statement]


def match_texts(
    pairs: Iterable[Pair],
    written: Iterable[Statement] = (),
    variant: str = "default",
    progress: Progress | None = None,
) -> Matching:
    """Find where each text says its record's values. `written` may hold aliases and names."""
    if variant not in VARIANTS:
        advice = did_you_mean(variant, VARIANTS) or f"use one of {', '.join(VARIANTS)}"
        raise fault("unknown-variant", f"there is no matching variant `{variant}`", None, advice)
    advance = progress or (lambda share: None)
    statements = list(written)
    names, language = entity_names(statements), Language(statements)
    drafts = [draft for pair in pairs for draft in _drafts(pair, names, language)]
    adopt_name_parts(_each_record(drafts))
    ordered = sorted(drafts, key=lambda d: (digest(d.words.text), d.identity, d.words.text))
    corpus = Corpus(
        ordered, language, Dictionary.written(statements, language), Disambiguator(ordered), advance
    )
    VARIANTS[variant](corpus)
    texts = _finish(drafts, corpus, names, variant)
    advance(1.0)
    return Matching(texts, _statements(corpus.entries, ordered))


def _drafts(pair: Pair, names: Names, language: Language) -> list[Draft]:
    targets, identity = targets_of(pair.record, names), record_identity(pair.record)
    return [
        Draft(pair.record, identity, targets, language.read(text), language) for text in pair.texts
    ]


def _each_record(drafts: Sequence[Draft]) -> list[list[Target]]:
    return list({draft.record: draft.targets for draft in drafts}.values())


def _finish(drafts: list[Draft], corpus: Corpus, names: Names, variant: str) -> list[MatchedText]:
    rates, people = said_rates(corpus.drafts), is_about_people(corpus.drafts)
    texts = []
    for draft in drafts:
        matches = placed(draft, None if variant == "0" else corpus.model, rates)
        if variant == "default":
            matches = with_opening_name(matches, draft.targets)
            matches += resolve_pronouns(draft, matches, lambda f: bool(names.full(f)), people)
            matches.sort(key=lambda match: match.start)
        text, unbroken = draft.words.text, [(each.start, each.end) for each in matches]
        sentences = sentence_spans(text, corpus.language.pack.conventions, unbroken)
        texts.append(MatchedText(draft.record, text, tuple(matches), tuple(sentences)))
    return consistent(texts)


def _statements(entries: list[Entry], drafts: Sequence[Draft]) -> list[Statement]:
    """One `alias` for each concept, with the tag and the value as the records spell them."""
    by_concept: dict[Concept, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_concept[entry.concept].append(entry)
    spellings: dict[Concept, tuple[str, str]] = {}
    for targets in _each_record(drafts):
        for target in targets:
            for fact, each in zip(target.facts, target.classes, strict=True):
                if (concept := (each, target.folded)) in by_concept:
                    spelling = (fact.data_path, fact.text)
                    spellings[concept] = min(spellings.get(concept, spelling), spelling)
    return [
        Alias(
            *spellings[concept],
            tuple(sorted((e.phrase for e in held), key=str.casefold)),
            comment=hint(sum(e.texts for e in held)),
        )
        for concept, held in sorted(by_concept.items())
    ]
