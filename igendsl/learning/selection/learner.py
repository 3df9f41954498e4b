"""From labels to the statements of a rules file (Duboue 2005, 4.2)."""

from __future__ import annotations

import math
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from igendsl.knowledge.conditions import VALUE
from igendsl.knowledge.frames import TYPE
from igendsl.knowledge.naming import Names
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import ANY, Blank, Comment, Otherwise, Path, SelectionRule, Statement
from igendsl.learning.evidence import hint
from igendsl.learning.matched import MatchedText
from igendsl.learning.matching.matcher import entity_names
from igendsl.learning.matching.phrases import SUPPORT
from igendsl.learning.selection import dataset, exact, genetic
from igendsl.learning.selection.dataset import DataClass, Mask, Row
from igendsl.learning.selection.exact import Rule
from igendsl.learning.selection.features import Features
from igendsl.learning.selection.labels import Labelled, label
from igendsl.learning.selection.scoring import harmful
from igendsl.learning.selection.splitting import negation

Method = Literal["exact", "genetic", "baseline"]

NOISE = 0.03
"""Texts say everything if the best rules would leave out no more than this share of the facts."""

NEVER, SOMETIMES, THOROUGH = 0.03, 0.15, 0.85
NAMED = 0.1
LEAST_RECORDS_TO_OMIT = 10
CHECKED_RECORDS = 500
_USUAL_PLACEHOLDERS = ("n/a", "unknown")
_COMMENT_WIDTH = 96


def learn_selection(
    matched: Sequence[MatchedText],
    alpha: float = 1.0,
    method: Method = "exact",
    written: Sequence[Statement] = (),
    ontology: Ontology | None = None,
) -> list[Statement]:
    """The rules that select what the texts say. `written` may say what entities are called."""
    labelled = label(matched, entity_names(written))
    return learn_from_labels(labelled, alpha, method, written, ontology)


def learn_from_labels(
    labelled: Iterable[Labelled],
    alpha: float = 1.0,
    method: Method = "exact",
    written: Sequence[Statement] = (),
    ontology: Ontology | None = None,
) -> list[Statement]:
    """The rules that fit the labels, with recall `alpha` times as important as precision."""
    _check(alpha, method)
    records, ontology = dataset.in_order(labelled), ontology or Ontology()
    rows = dataset.rows_of(records)
    blanks = _unsaid_placeholders(rows)
    classes = dataset.data_classes(
        row for row in rows if not (dataset.is_placeholder(row[1]) and fold(row[1].text) in blanks)
    )
    least = exact.threshold(classes, alpha)
    features = Features(rows, {c.facts[0].key for c in classes if c.holds_identifiers}, ontology)
    names = entity_names(written)
    rules = {data: _rule(data, features, names, method, alpha, least) for data in classes}
    if method == "exact" and all(each.is_matched for _, each in records):
        rules |= _paraphrased(rules)
    statements = _saying_everything(rules) if _says_everything(rules) else _selecting(rules)
    statements = [*_type_declarations(statements, ontology), *_omitting(blanks), *statements]
    if method != "exact":
        return statements
    by_path = {data.path: data for data in classes}
    dropped = harmful(statements, (each for _, each in records[:CHECKED_RECORDS]), least)
    dropped = {each for each in dropped if not _naming(by_path[each.path], names).any()}
    return [each for each in statements if each not in dropped]


def _check(alpha: float, method: str) -> None:
    if not (math.isfinite(alpha) and 0.01 <= alpha <= 100):
        advice = "use a number from 0.01 to 100; above 1 selects more, below 1 less"
        raise fault("bad-alpha", f"alpha cannot be {alpha}", None, advice)
    if method not in get_args(Method):
        advice = f"use one of {', '.join(get_args(Method))}"
        raise fault("unknown-method", f"there is no selection method `{method}`", None, advice)


def _rule(
    data: DataClass, features: Features, names: Names, method: Method, alpha: float, least: float
) -> Rule:
    if (naming := _naming(data, names)).any():
        return _name_rule(data, naming, features)
    if method == "baseline":
        return genetic.baseline(data)
    if method == "genetic":
        return genetic.evolve(data, features, alpha)
    return exact.search(data, features, max(least, 0.5) if data.holds_identifiers else least)


def _naming(data: DataClass, names: Names) -> Mask:
    """The rows that name their record's own entity, if the texts use those names."""
    rows = np.zeros(len(data.facts), dtype=bool)
    for row, fact in enumerate(data.facts if data.labels.mean() >= NAMED else ()):
        root = fact.subject
        while root.parent is not None:
            root = root.parent.subject
        rows[row] = (
            root.label is None and (name := names.full(root)) is not None and fact in name.facts
        )
    return rows


def _name_rule(data: DataClass, naming: Mask, features: Features) -> Rule:
    """Select every name, and as few as may be of the attribute's other values."""
    firsts = np.flatnonzero(data.opens_record)
    limit = 1 if len(firsts) < len(naming) and not (naming & ~data.opens_record).any() else None
    in_naming_record = naming[firsts][np.cumsum(data.opens_record) - 1]
    rule = exact.search(replace(data, labels=in_naming_record.astype(float)), features, 0.5)
    if rule.rows[naming].all() and not any(map(_lists_values, _nodes(rule))):
        return replace(rule, limit=limit)
    return Rule(np.ones(len(naming), dtype=bool), limit=limit)


def _nodes(rule: Rule) -> Iterable[syntax.Node]:
    return syntax.walk(rule.condition) if rule.condition else ()


def _lists_values(node: syntax.Node) -> bool:
    return isinstance(node, syntax.Constant | syntax.Like)


def _paraphrased(rules: dict[DataClass, Rule]) -> dict[DataClass, Rule]:
    """Select all of a categorical attribute that thorough texts are only sometimes found to say.

    Where the names and numbers that are selected are nearly always found, the likelier story is
    that the rest is said in words too varied, or too few, for the dictionary.
    """
    verbatim = [data.labels[rule.rows] for data, rule in rules.items() if not data.is_categorical]
    if sum(each.sum() for each in verbatim) < THOROUGH * sum(map(len, verbatim)):
        return {}
    return {
        data: Rule(np.ones(len(data.facts), dtype=bool))
        for data, rule in rules.items()
        if data.is_categorical and data.labels.mean() >= SOMETIMES and not rule.rows.all()
        if data.labels[~rule.rows].mean() > 2 * NEVER or data.support(~rule.rows) < 2 * SUPPORT
    }


def _unsaid_placeholders(rows: Sequence[Row]) -> list[str]:
    """The words for "no value" that texts mostly pass over."""
    labels: dict[str, list[float]] = defaultdict(list)
    for labelled, fact, _ in rows:
        if dataset.is_placeholder(fact):
            labels[fold(fact.text)].append(labelled.said.get(fact.index, 0.0))
    unsaid = {word for word, found in labels.items() if sum(found) < len(found) / 2}
    if sum(len(labels[word]) for word in unsaid) < SUPPORT:
        return []
    return sorted(unsaid | {word for word in _USUAL_PLACEHOLDERS if word not in labels})


def _omitting(placeholders: Sequence[str]) -> list[Statement]:
    if not placeholders:
        return []
    listed = syntax.Member(Path.of(VALUE), tuple(map(syntax.Constant, placeholders)))
    # `unknown, presumed lost` is a placeholder with a remark.
    remarked = syntax.Like(Path.of(VALUE), tuple(f"{each},*" for each in placeholders))
    condition = syntax.Or((listed, remarked))
    return [
        SelectionRule("omit", Path.of(ANY), condition, comment="texts pass over these"),
        Blank(),
    ]


def _says_everything(rules: dict[DataClass, Rule]) -> bool:
    """Whether the rules leave out so little that it may all be noise."""
    owed = {data: rule for data, rule in rules.items() if data.facts[0].key != TYPE}
    left_out = sum(int((~rule.rows).sum()) for rule in owed.values())
    return bool(owed) and left_out <= NOISE * sum(len(data.facts) for data in owed)


def _saying_everything(rules: dict[DataClass, Rule]) -> list[Statement]:
    """`otherwise select`, but for the few things that no text ever says."""
    statements: list[Statement] = []
    for data, rule in rules.items():
        if data.facts[0].key == TYPE:
            statements += _select(data, rule)
        elif not rule.rows.all() and rule.limit is None:
            is_known = data.holds_identifiers or data.support(~rule.rows) >= LEAST_RECORDS_TO_OMIT
            if is_known and data.labels[~rule.rows].mean() <= NEVER:
                condition = rule.condition and negation(rule.condition)
                statements.append(SelectionRule("omit", data.path, condition, comment="never said"))
    return [*statements, Otherwise("select", comment="the texts say all that their records hold")]


def _selecting(rules: dict[DataClass, Rule]) -> list[Statement]:
    statements: list[Statement] = [s for data, rule in rules.items() for s in _select(data, rule)]
    left = [d for d, rule in rules.items() if not rule.rows.any() and d.support() >= SUPPORT]
    statements += [Blank()] * bool(statements)
    for heading, is_never in (("Seldom said", False), ("Never said", True)):
        if listed := [data.name for data in left if (data.labels.mean() <= NEVER) == is_never]:
            line = "".join(filter(str.isprintable, f"{heading}: {', '.join(listed)}"))
            statements += map(Comment, textwrap.wrap(line, _COMMENT_WIDTH, break_on_hyphens=False))
    return [*statements, Otherwise("omit")]


def _select(data: DataClass, rule: Rule) -> list[SelectionRule]:
    if not rule.rows.any():
        return []
    evidence = hint(data.saying(rule.rows))
    return [SelectionRule("select", data.path, rule.condition, rule.limit, comment=evidence)]


def _type_declarations(statements: Sequence[Statement], ontology: Ontology) -> list[Statement]:
    """The part of the ontology that the rules' type tests need, so that the file stands alone."""
    nodes = (node for statement in statements for node in syntax.walk(statement))
    tested = sorted({node.type.text for node in nodes if isinstance(node, syntax.IsA)})
    needed = frozenset[str]().union(*map(ontology.under, tested))
    parents: dict[str, list[syntax.Name]] = {name: [] for name in tested}
    for child, parent in sorted(set(ontology.links)):
        if syntax.key(parent) in needed:
            parents.setdefault(child, []).append(syntax.Name(parent))
    declarations = [syntax.TypeDeclaration(name, tuple(parents[name])) for name in sorted(parents)]
    return [*declarations, Blank()] if declarations else []
