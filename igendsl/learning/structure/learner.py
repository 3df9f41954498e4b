"""The way in: matched texts or samples to the statements of a schema file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.frames import Record
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.pool import Pool
from igendsl.language.settings import Settings
from igendsl.language.syntax import Precedence, Predicate, Setting, Statement, TypeDeclaration
from igendsl.learning.matched import MatchedText
from igendsl.learning.structure.gal import Search
from igendsl.learning.structure.graphs import learn_walk
from igendsl.learning.structure.keeping import kept_if_supported
from igendsl.learning.structure.samples import Sample, samples_of, shuffled
from igendsl.learning.structure.schemata import learn_schema
from igendsl.learning.structure.writing import statements_of


def learn_structure(
    matched: Iterable[MatchedText],
    pools: Mapping[Record, Pool],
    written: Iterable[Statement] = (),
    standing: Sequence[Statement] = (),
) -> list[Statement]:
    """The schema, predicates and `order` statements that the texts bear out.

    `pools` has each record after selection, and `written` the statements that a person wrote.
    What was learned before is `standing`, and stays where the texts still support it.
    """
    return _learn(samples_of(matched, pools), list(written), Search(), standing)


def learn_from_samples(
    samples: Iterable[Sample],
    written: Iterable[Statement] = (),
    search: Search | None = None,
    standing: Sequence[Statement] = (),
) -> list[Statement]:
    """`learn_structure` for samples from anywhere, and with any settings of the search."""
    return _learn(
        shuffled(s for s in samples if s.told), list(written), search or Search(), standing
    )


def _learn(
    samples: list[Sample],
    written: list[Statement],
    search: Search,
    standing: Sequence[Statement],
) -> list[Statement]:
    conditions = _conditions(written)
    graphs = sum(sample.told[0].subject.label is not None for sample in samples)
    if 2 * graphs >= len(samples):
        return statements_of(learn_walk(samples, written, conditions, standing), written)
    structure = learn_schema(samples, written, conditions, search, standing)
    if not any(isinstance(each, Predicate | Precedence) for each in written):
        structure = kept_if_supported(structure, standing, samples, conditions)
    return statements_of(structure, written)


def _conditions(written: list[Statement]) -> Conditions:
    """The person's settings and types. The schemata that get tried are not theirs to name."""
    settings = [each for each in written if isinstance(each, Setting) and each.name != "schema"]
    types = [each for each in written if isinstance(each, TypeDeclaration)]
    links = [(each.name, parent.text) for each in types for parent in each.parents]
    return Conditions(Settings().changed(settings), Ontology(links))
