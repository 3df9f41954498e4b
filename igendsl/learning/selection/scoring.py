"""How well selection statements fit labels, when the real selector runs them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Fact
from igendsl.knowledge.ontology import Ontology
from igendsl.language.syntax import SelectionRule, Statement, TypeDeclaration
from igendsl.learning.selection.dataset import f_measure
from igendsl.learning.selection.labels import Labelled
from igendsl.learning.subjects import entity_names
from igendsl.selection.selector import Decision, Selector


class Score(NamedTuple):
    precision: float
    recall: float
    f: float


def selected(
    statements: Sequence[Statement], labelled: Iterable[Labelled]
) -> Iterator[tuple[Decision, float]]:
    """For each fact that the statements select, the statement that decided, and the label."""
    selector = _selector(statements)
    for each in labelled:
        selection = selector.select(each.record)
        for fact in selection.pool.owed():
            yield selection.decisions[fact.index], each.said.get(fact.index, 0.0)


def facts_selected(statements: Sequence[Statement], labelled: Iterable[Labelled]) -> set[Fact]:
    """The facts of the records that the statements select."""
    selector = _selector(statements)
    return {
        each.record.facts[fact.index]
        for each in labelled
        for fact in selector.select(each.record).pool.owed()
    }


def _selector(statements: Sequence[Statement]) -> Selector:
    types = [each for each in statements if isinstance(each, TypeDeclaration)]
    ontology = Ontology((each.name, parent.text) for each in types for parent in each.parents)
    return Selector(statements, Conditions(ontology=ontology), entity_names())


def score_selection(
    statements: Sequence[Statement], labelled: Sequence[Labelled], alpha: float = 1.0
) -> Score:
    """Precision, recall and F over every fact of the records."""
    labels = [label for _, label in selected(statements, labelled)]
    hits, wanted = sum(labels), sum(sum(each.said.values()) for each in labelled)
    f = f_measure(hits, len(labels), wanted, alpha)
    return Score(hits / len(labels) if labels else 0.0, hits / wanted if wanted else 0.0, f)


def harmful(
    statements: Sequence[Statement], labelled: Iterable[Labelled], least: float
) -> set[SelectionRule]:
    """The rules whose facts are said far less often than `least`.

    A rule is learned from the facts whose shortest path it is, but it selects all that its path
    reaches. In a record whose frames are shared, that can be many more.
    """
    labels: dict[SelectionRule, list[float]] = {}
    for decision, label in selected(statements, labelled):
        if isinstance(decision, SelectionRule):
            labels.setdefault(decision, []).append(label)
    return {rule for rule, found in labels.items() if sum(found) + 2 < 0.6 * least * len(found)}
