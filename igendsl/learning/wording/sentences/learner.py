"""The whole sentences of a corpus, beside its pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import filterfalse, permutations
from typing import NamedTuple

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.pool import Pool
from igendsl.learning import tuning
from igendsl.learning.matching.numerals import Numerals
from igendsl.learning.wording.attachments import is_place
from igendsl.learning.wording.candidates import Candidates
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.cutting import NP, VP, S
from igendsl.learning.wording.marks import Mark, MarkedText, Token, is_joined, only_subject, word_at
from igendsl.learning.wording.places import connected
from igendsl.learning.wording.sentences.finding import Instances
from igendsl.learning.wording.sentences.forms import tags_in
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.labels import labels
from igendsl.learning.wording.sentences.needs import Needs
from igendsl.learning.wording.sentences.readings import Readings
from igendsl.learning.wording.sentences.repertoire import repertoire
from igendsl.learning.wording.sentences.scope import Scope
from igendsl.learning.wording.sentences.vetting import Vetting
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Mention, Template, Use
from igendsl.learning.wording.tense import Tense

Planned = Callable[[Pool], Mapping[str, int]]
"""Gives the keys of a pool's tags in the order in which they will be said, each with the number of
its group. No sentence says tags of two groups."""


class Sentences(NamedTuple):
    """All the `wordings`, and the places of the `safe` sentences.

    Where writers keep to a house style, `models` are their texts as the chosen sentences would give
    them, for the ranker to copy.
    """

    wordings: list[Wording]
    safe: list[Use]
    models: list[MarkedText]


def with_sentences(
    wordings: Sequence[Wording],
    texts: Sequence[MarkedText],
    candidates: Candidates,
    conditions: Conditions,
    tense: Tense,
    planned: Planned,
) -> Sentences:
    """Add whole sentences to the pieces, if the texts are few and about flat records."""
    is_small = 0 < len(texts) <= tuning.MOST_FRAGMENTED and all(map(only_subject, texts))
    if not is_small or candidates.kind or not candidates.tagger.can_cut:
        return Sentences(list(wordings), [], [])
    tagger = candidates.tagger
    _unresolve_objects(texts, tagger)
    Readings(texts, tagger).settle()
    scope = Scope(texts, candidates, conditions, tense)
    vetting = Vetting(texts, scope.situations, candidates, Numerals(conditions.settings))
    safe = Instances(texts, scope, candidates, vetting).found()
    pieces = _pieces(wordings, safe, scope, candidates)
    phrases = {each.template for each in pieces if each.template.category != S}
    said = {each.sources[0] for each in phrases if not each.sources[1:]}
    instances = list(_rivals(safe, phrases, vetting))
    instances += labels(texts, tagger) if vetting.is_careful else ()
    plans = [planned(text.pool) for text in texts]
    chosen, best = repertoire(instances, Needs(instances, plans, scope), dict(said))
    lines = [
        scope.wording(scope.in_reserve(each, chosen))
        for each in chosen
        if not _is_composed(each.template, phrases, tagger)
    ]
    spare = {each.template for each in lines}
    return Sentences(
        [*(each for each in pieces if each.template not in spare), *lines],
        [use for each in safe for use in each.uses],
        list(map(_model, texts, best)) if vetting.is_careful else [],
    )


def _unresolve_objects(texts: Sequence[MarkedText], tagger: Tagger) -> None:
    """Leave `it` a word where it is an object. In `take it back`, it may be any thing that the
    text has named, so the subject's name must never stand in for it."""
    things = {w for features, w in tagger.pack.pronouns.personal.items() if "neuter" in features}
    governing = tagger.words("prepositions") - tagger.words("conjunctive_prepositions")
    for sentence in (each for text in texts for each in text.sentences):
        for at, mark in enumerate(sentence):
            if isinstance(mark, Mark) and mark.surface in things:
                is_object = (word := word_at(sentence, at - 1)) in governing or tagger.verb(word)
                sentence[at] = mark.surface if is_object else mark


def _rivals(
    instances: Sequence[Instance], phrases: Set[Template], vetting: Vetting
) -> Iterator[Instance]:
    """The sentences that may take the place of the phrases.

    Only phrases are weighed against their variants. So they settle how one fact is said of a name,
    unless by a bare `has`; and all that they can say if writers are hasty, as those repeat slips.
    """
    alone = [each for each in phrases if not each.sources[1:]]
    said = {each.sources[0] for each in alone}
    worded = {each.sources[0] for each in alone if vetting.extras(each, each.parts)}
    are_needed = not any(each.category == VP for each in phrases)
    for each in instances:
        template, predicate = each.template, _predicate(each.template)
        if not vetting.is_careful:
            is_usual = are_needed or each.whole_uses >= tuning.LEAST_SUBJECTS
            is_rival = is_usual and not each.tags <= dict(said).keys()
        elif predicate is template or predicate in phrases or template.sources[1:]:
            is_rival = True
        else:
            is_fuller = bool(vetting.extras(template, template.parts))
            is_rival = template.sources[0] not in (worded if is_fuller else said)
        yield from [each] * is_rival


def _model(text: MarkedText, chosen: Sequence[Instance]) -> MarkedText:
    """The chosen sentences, and those of the text that have only facts which they leave.

    They get this text's values, by which the ranker finds the examples that are like a record.
    """
    own = {tags_in([mark]): mark for mark in text.marks() if mark.tags}

    def with_own(token: Token) -> Token:
        mark = own.get(tags_in([token])) if isinstance(token, Mark) else None
        return replace(mark, is_joined=is_joined(token)) if mark else token

    said = frozenset[str]().union(*(each.tags for each in chosen))
    others = (each for each in text.sentences if said.isdisjoint(tags_in(each)))
    sentences = [*(list(map(with_own, each.tokens)) for each in chosen), *filter(tags_in, others)]
    return replace(text, sentences=sentences, stops=["."] * len(sentences))


def _is_composed(template: Template, phrases: Iterable[Template], tagger: Tagger) -> bool:
    """Whether the prelude makes the sentence of a name and one or two phrases, so that it needs no
    line, and an edit of theirs is all that it takes to change it."""
    predicate, copula = _predicate(template), min(tagger.words("singular_copulas"))
    own = [each for each in phrases if {*each.sources} <= {*template.sources}]
    verbs = [
        e.parts if e.category == VP else (copula, *e.parts) for e in own if e.category in (VP, NP)
    ]
    joined = ((*a, tagger.pack.conjunctions["and"], *b) for a, b in permutations(verbs, 2))
    return predicate.category == VP and predicate.parts in (*verbs, *joined)


def _predicate(template: Template) -> Template:
    """The verb phrase of a sentence that opens with the subject's name; else the sentence."""
    first, *rest, _, _ = template.parts
    return Template(VP, tuple(rest), template.claims) if first == Mention() else template


def _pieces(
    wordings: Sequence[Wording], safe: Sequence[Instance], scope: Scope, candidates: Candidates
) -> list[Wording]:
    """The wordings, each kept to what it suits. A sentence of several facts must be a safe one."""
    limits = {each.template: each.limits for each in safe}
    kept = []
    for each in wordings:
        core = each.template._replace(parts=tuple(filterfalse(is_place, each.template.parts)))
        if core.category != S or core in limits or not core.sources[1:]:
            kept.append(scope.narrowed(replace(each, is_preferred=False), limits.get(core, {})))
    return connected([*filter(None, kept)], candidates.tagger)
