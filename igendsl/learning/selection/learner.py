"""From labels to the statements of a rules file (Duboue 2005, 4.2)."""

from __future__ import annotations

import math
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
from igendsl.language.checks.declarations import PRESENCE
from igendsl.language.diagnostics import fault
from igendsl.language.syntax import ANY, Blank, Otherwise, Path, Seen, SelectionRule, Statement
from igendsl.learning.evidence import hint
from igendsl.learning.matched import MatchedText
from igendsl.learning.selection import dataset, exact, genetic
from igendsl.learning.selection.dataset import NEVER, DataClass, Mask, Row
from igendsl.learning.selection.exact import Rule
from igendsl.learning.selection.features import Features
from igendsl.learning.selection.keeping import still_good
from igendsl.learning.selection.labels import Labelled, label
from igendsl.learning.selection.owners import with_owners
from igendsl.learning.selection.scoring import harmful
from igendsl.learning.selection.stand_ins import Places, places_of, stand_ins
from igendsl.learning.subjects import LEAST_SUBJECTS, entity_names

Method = Literal["exact", "genetic", "baseline"]

NOISE = 0.03
"""Texts say everything if the best rules would leave out no more than this share of the facts."""

SOMETIMES, THOROUGH = 0.15, 0.85
NAMED = 0.1
LEAST_SUBJECTS_TO_NARROW = 10
CHECKED_RECORDS = 500
_USUAL_PLACEHOLDERS = ("n/a", "unknown")


def learn_selection(
    matched: Sequence[MatchedText],
    alpha: float = 1.0,
    method: Method = "exact",
    written: Sequence[Statement] = (),
    ontology: Ontology | None = None,
    public_attributes: bool = False,
    standing: Sequence[Statement] = (),
) -> list[Statement]:
    """The rules that select what the texts say. `written` may say what entities are called."""
    labelled = label(matched, entity_names(written))
    return learn_from_labels(
        labelled, alpha, method, written, ontology, public_attributes, standing, places_of(matched)
    )


def learn_from_labels(
    labelled: Iterable[Labelled],
    alpha: float = 1.0,
    method: Method = "exact",
    written: Sequence[Statement] = (),
    ontology: Ontology | None = None,
    public_attributes: bool = False,
    standing: Sequence[Statement] = (),
    places: Places | None = None,
) -> list[Statement]:
    """Return a closed list of rules that fits the labels.

    Recall is `alpha` times as important as precision. A path that is left out gets a `seen` line,
    and one that fewer than three subjects have gets no line, unless `public_attributes`. What was
    learned before is `standing`, and stays unless the labels clearly favour another rule.
    """
    _check(alpha, method)
    names, ontology = entity_names(written), ontology or Ontology()
    records = dataset.in_order(labelled, names)
    rows = dataset.rows_of(records)
    blanks = _unsaid_placeholders(rows)
    classes = dataset.data_classes(
        row for row in rows if not (dataset.is_placeholder(row[1]) and fold(row[1].text) in blanks)
    )
    least = exact.threshold(classes, alpha)
    features = Features(rows, {c.facts[0].key for c in classes if c.holds_identifiers}, ontology)
    classes = [data for data in classes if public_attributes or data.support() >= LEAST_SUBJECTS]
    rules = {data: _rule(data, features, names, method, alpha, least) for data in classes}
    if method == "exact" and all(each.is_matched for _, each in records):
        rules |= _paraphrased(rules)
        rules |= stand_ins(rules, places or {})
    if _says_everything(rules):
        rules = {data: _despite_lapses(data, rule) for data, rule in rules.items()}
    if method == "exact":
        rules |= _harmless(rules, blanks, [each for _, each in records], names, ontology, least)
    rules |= _said_alone(rules, (each for _, each in records))
    if method == "exact":
        unnamed = {d: rule for d, rule in rules.items() if not _naming(d, names).any()}
        rules |= still_good(unnamed, standing, [each for _, each in records], least)
    return _statements(with_owners(rules, names), blanks, ontology)


def opened(statements: Sequence[Statement]) -> list[Statement]:
    """Return a closed list changed to say also the attributes that it does not name.

    Each selected path gets a `seen` line too, so that its `select` can be deleted or narrowed.
    """
    paths = [s.path for s in statements if isinstance(s, SelectionRule) and s.action == "select"]
    ending: list[Statement] = [Seen(path) for path in paths if path.steps[-1].name != TYPE]
    ending.append(Otherwise("select", comment="says the attributes that no line names"))
    return [new for s in statements for new in (ending if isinstance(s, Otherwise) else [s])]


def _harmless(
    rules: dict[DataClass, Rule],
    blanks: Sequence[str],
    labelled: Sequence[Labelled],
    names: Names,
    ontology: Ontology,
    least: float,
) -> dict[DataClass, Rule]:
    """A rule that selects nothing, for each class whose rule does harm when it is run."""
    statements = _statements(rules, blanks, ontology)
    paths = {each.path for each in harmful(statements, labelled[:CHECKED_RECORDS], least)}
    return {
        data: Rule(np.zeros(len(data.facts), dtype=bool))
        for data in rules
        if data.path in paths and not _naming(data, names).any()
    }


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
        if data.labels[~rule.rows].mean() > 2 * NEVER
        or data.support(~rule.rows) < 2 * LEAST_SUBJECTS
    }


def _unsaid_placeholders(rows: Sequence[Row]) -> list[str]:
    """The words for "no value" that texts mostly pass over."""
    labels: dict[str, list[float]] = defaultdict(list)
    for labelled, fact, _ in rows:
        if dataset.is_placeholder(fact):
            labels[fold(fact.text)].append(labelled.said.get(fact.index, 0.0))
    unsaid = {word for word, found in labels.items() if sum(found) < len(found) / 2}
    if sum(len(labels[word]) for word in unsaid) < LEAST_SUBJECTS:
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


def _said_alone(
    rules: dict[DataClass, Rule], labelled: Iterable[Labelled]
) -> dict[DataClass, Rule]:
    """Select an attribute that several texts have as their one triple, if no rule selects it.

    Such a text had nothing else to say, so it has the value in other words, such as a translation.
    """
    graphs = (each.record.facts for each in labelled if each.is_matched)
    sole = {facts[0] for facts in graphs if len(facts) == 1 and facts[0].subject.label is not None}
    return {
        data: Rule(np.ones(len(data.facts), dtype=bool))
        for data, rule in rules.items()
        if not rule.rows.any() and data.labels.any()
        if data.support(np.array([fact in sole for fact in data.facts])) >= LEAST_SUBJECTS
    }


def _despite_lapses(data: DataClass, rule: Rule) -> Rule:
    """All of the class, but for what no text ever says."""
    if data.facts[0].key == TYPE or rule.rows.all():
        return rule
    if not rule.rows.any():
        is_lapse = data.labels.mean() >= SOMETIMES
    else:
        is_few = data.support(~rule.rows) < LEAST_SUBJECTS_TO_NARROW
        is_lapse = is_few or data.labels[~rule.rows].mean() > NEVER
    return Rule(np.ones(len(data.facts), dtype=bool)) if is_lapse else rule


def _statements(
    rules: dict[DataClass, Rule], blanks: Sequence[str], ontology: Ontology
) -> list[Statement]:
    selects = [each for data, rule in rules.items() for each in _select(data, rule)]
    left = [
        Seen(data.path, comment="never said" if data.labels.mean() <= NEVER else "seldom said")
        for data, rule in rules.items()
        if not rule.rows.any() and data.facts[0].key != TYPE
    ]
    opening = [*_type_declarations(selects, ontology), *_omitting(blanks)]
    return [*opening, *selects, *[Blank()] * bool(selects), *left, Otherwise("omit")]


def _select(data: DataClass, rule: Rule) -> list[SelectionRule]:
    if not rule.rows.any():
        return []
    evidence = hint(data.saying(rule.rows))
    return [SelectionRule("select", data.path, rule.condition, rule.limit, comment=evidence)]


def _type_declarations(statements: Sequence[Statement], ontology: Ontology) -> list[Statement]:
    """The part of the ontology that the rules' type tests need, so that the file stands alone."""
    nodes = (node for statement in statements for node in syntax.walk(statement))
    tested = sorted(
        {node.type.text for node in nodes if isinstance(node, syntax.IsA)} - set(PRESENCE)
    )
    needed = frozenset[str]().union(*map(ontology.under, tested))
    parents: dict[str, list[syntax.Name]] = {name: [] for name in tested}
    for child, parent in sorted(set(ontology.links)):
        if syntax.key(parent) in needed:
            parents.setdefault(child, []).append(syntax.Name(parent))
    declarations = [syntax.TypeDeclaration(name, tuple(parents[name])) for name in sorted(parents)]
    return [*declarations, Blank()] if declarations else []
