"""Our selection learners beside the baselines of Duboue 2005, 4.2.2 and 4.2.3.

    python -m benchmarks.selection                  recover the `biography` domain's rules
    python -m benchmarks.selection TRAIN DEV        learn from one file of pairs, score on another

F is over facts. Recovery is scored on new records against what the domain itself selects. A corpus
is scored against the labels that the matcher finds in DEV, so it shares the matcher's errors.
Each scikit-learn baseline is one classifier a data-class, on the features that our rules may test.
"""

from __future__ import annotations

import argparse
import time
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-untyped]
from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]
from sklearn.naive_bayes import BernoulliNB  # type: ignore[import-untyped]
from sklearn.svm import LinearSVC  # type: ignore[import-untyped]
from sklearn.tree import DecisionTreeClassifier  # type: ignore[import-untyped]

from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.readers import read_pairs
from igendsl.language.formatter import format_statements
from igendsl.language.syntax import Statement
from igendsl.learning.matching import align, match_texts, prepare
from igendsl.learning.selection import Labelled, dataset, learn_from_labels, score_selection
from igendsl.learning.selection.features import Features
from igendsl.learning.selection.labels import label
from igendsl.learning.selection.learner import Method
from igendsl.learning.subjects import entity_names
from tests.support.selection import biography, flipped, labels_from_texts, true_labels

PAIRS = 400
METHODS: dict[str, Method] = {
    "exact search (default)": "exact",
    "genetic search": "genetic",
    "select all or none": "baseline",
}
CLASSIFIERS: dict[str, Callable[[], Any]] = {
    "decision tree": lambda: DecisionTreeClassifier(min_samples_leaf=2, random_state=0),
    "Naive Bayes": BernoulliNB,
    "SVM": lambda: LinearSVC(random_state=0),
    "logistic regression": lambda: LogisticRegression(max_iter=200),
}

Task = tuple[list[Labelled], list[Labelled], Sequence[Statement]]


def classify(task: Task, classifier: Callable[[], Any]) -> float:
    train, test, written = task
    rows = dataset.rows_of(dataset.in_order([*train, *test], entity_names(written)))
    features = Features(rows, set(), Ontology())
    held_out = {fact for each in test for fact in each.record.facts}
    hits = chosen = wanted = 0.0
    for data in dataset.data_classes(rows):
        tested = np.array([fact in held_out for fact in data.facts])
        known = data.labels[~tested] >= 0.5
        guesses = np.full(tested.sum(), known.any())
        if tested.any() and known.any() and not known.all():
            vectors: list[dict[str, int]] = [{} for _ in data.facts]
            for number, feature in enumerate(features.of(data)):
                counts = Counter(feature.values)
                for row, value in zip(feature.rows, feature.values, strict=True):
                    vectors[row][f"{number}"] = 1
                    if feature.kind != "value" or counts[value] > 2:
                        vectors[row][f"{number}={value}"] = 1
            matrix = DictVectorizer().fit_transform(vectors)
            matrix.indices, matrix.indptr = matrix.indices.astype("i"), matrix.indptr.astype("i")
            guesses = classifier().fit(matrix[~tested], known).predict(matrix[tested])
        hits += data.labels[tested][guesses].sum()
        chosen, wanted = chosen + guesses.sum(), wanted + data.labels[tested].sum()
    return dataset.f_measure(hits, chosen, wanted, 1)


def by_rules(task: Task, method: Method, show: bool) -> float:
    train, test, written = task
    rules = learn_from_labels(train, method=method, written=written)
    if show and method == "exact":
        print(format_statements(rules))
    return score_selection(rules, test).f


def recovery() -> dict[str, Task]:
    domain = biography()
    train, test = true_labels(domain, PAIRS, seed=0), true_labels(domain, PAIRS, seed=1)
    found, names = labels_from_texts(domain, PAIRS)
    return {
        "from texts": (found, test, names),
        "from labels": (train, test, ()),
        "a fifth flipped": (flipped(train, 0.2), test, ()),
    }


def corpus(train: str, dev: str) -> dict[str, Task]:
    pairs, found = prepare(read_pairs(train))
    names = entity_names(found)
    learned, scored = match_texts(pairs, found).texts, align(read_pairs(dev), found).texts
    return {"corpus": (label(learned, names), label(scored, names), found)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pairs", nargs="*", metavar="TRAIN DEV")
    parser.add_argument("--rules", action="store_true", help="print the default learner's rules")
    args = parser.parse_args()
    if len(args.pairs) not in (0, 2):
        parser.error("give both TRAIN and DEV, or neither")
    warnings.simplefilter("ignore")
    tasks = corpus(*args.pairs) if args.pairs else recovery()
    print(f"{'F (CPU seconds)':24}{''.join(f'{name:>18}' for name in tasks)}")
    for name in (*METHODS, *CLASSIFIERS):
        cells = []
        for task in tasks.values():
            started = time.process_time()
            if name in METHODS:
                f = by_rules(task, METHODS[name], args.rules)
            else:
                f = classify(task, CLASSIFIERS[name])
            cells.append(f"{f:.3f} ({time.process_time() - started:4.1f})")
        print(f"{name:24}{''.join(f'{cell:>18}' for cell in cells)}")


if __name__ == "__main__":
    main()
