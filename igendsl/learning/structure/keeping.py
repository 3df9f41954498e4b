"""Keeping the schema that was learned before, for as long as the texts support it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from igendsl.knowledge.conditions import Conditions
from igendsl.language import syntax
from igendsl.language.syntax import ANYTHING, Call, Predicate, Schema, Statement
from igendsl.learning import tuning
from igendsl.learning.structure.fitness import kendall_tau
from igendsl.learning.structure.precedence import is_likely
from igendsl.learning.structure.predicates import SCHEMA
from igendsl.learning.structure.samples import Sample
from igendsl.learning.structure.schemata import Structure
from igendsl.learning.structure.table import chooser_in
from igendsl.planning.planner import Planner


def kept_if_supported(
    new: Structure, standing: Sequence[Statement], samples: Sequence[Sample], conditions: Conditions
) -> Structure:
    """The standing schema and predicates, unless the new say other facts or are clearly better."""
    schema = next((e for e in standing if isinstance(e, Schema) and e.name == SCHEMA), None)
    if schema is None:
        return new
    called = {node.name for node in syntax.walk(schema) if isinstance(node, Call)} - {ANYTHING}
    predicates = [e for e in standing if isinstance(e, Predicate) and e.name in called]
    old = replace(new, schema=schema, predicates=predicates, chooser=chooser_in(standing))
    if len(predicates) < len(called) or _said(old) != _said(new):
        return new
    some = samples[: tuning.TEXTS_COMPARED]
    scores = [_agreements(each, some, conditions) for each in (new, old)]
    for ours, theirs in zip(*scores, strict=True):
        gains = [a - b for a, b in zip(ours, theirs, strict=True)]
        is_clear = is_likely(sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains))
        if is_clear and fmean(gains) >= tuning.BETTER_SCHEMA:
            return new
    return old


def _said(structure: Structure) -> set[syntax.Path]:
    lines = (line for each in structure.predicates for line in each.body)
    return {path for line in lines if isinstance(line, syntax.Say) for path in line.paths}


def _agreements(
    structure: Structure, samples: Sequence[Sample], conditions: Conditions
) -> list[tuple[float, ...]]:
    """How well each text's plan agrees with it: in order, in sentences, and in paragraphs."""
    settings = replace(conditions.settings, chooser=structure.chooser)
    statements: list[Statement] = [structure.schema, *structure.predicates, *structure.order]
    planner = Planner(statements, replace(conditions, settings=settings))
    return list(zip(*(_agreement(planner, each) for each in samples), strict=True))


def _agreement(planner: Planner, sample: Sample) -> tuple[float, float, float]:
    planned = {
        fact.index: (paragraph, group)
        for paragraph, groups in enumerate(planner.plan(sample.pool).paragraphs)
        for group, messages in enumerate(groups)
        for message in messages
        for tag in message.tags
        for fact in tag.facts
    }
    told, places = [fact.index for fact in sample.told if fact.index in planned], sample.places
    sentences, paragraphs = [1.0], [1.0]
    for a, b in pairwise(told):
        sentences.append((planned[a] == planned[b]) == (places[a].sentence == places[b].sentence))
        is_together = places[a].paragraph == places[b].paragraph
        paragraphs.append((planned[a][0] == planned[b][0]) == is_together)
    return kendall_tau(list(planned), told) or 0.0, fmean(sentences), fmean(paragraphs)
