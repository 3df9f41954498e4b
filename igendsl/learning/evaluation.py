"""Scoring a domain against texts that people wrote, and comparing two versions of it.

BLEU and chrF are sacrebleu's. The interval of a difference is a paired bootstrap over records.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.knowledge.records import Reading
from igendsl.knowledge.values import MONTHS
from igendsl.language.diagnostics import Position, fault
from igendsl.learning.learn import Options, learn_domain
from igendsl.learning.matching.aligning import Given
from igendsl.learning.matching.drafts import record_identity
from igendsl.learning.matching.sentences import sentence_starts
from igendsl.learning.matching.verbalizing import as_date
from igendsl.learning.matching.words import Worded, is_number, keys_of
from igendsl.realizing.finishing.english import attribute_words
from igendsl.realizing.text import Text

MEASURES = ("bleu", "chrf", "facts_said", "unlicensed")
"""All from 0 to 100. The last two are shares: of the selected facts, and of the texts."""

RESAMPLES = 1000
CONFIDENCE = 0.95

Counts = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Output:
    """What a domain wrote for one record, beside what people wrote."""

    text: Text
    references: Sequence[str]
    unlicensed: Sequence[str]
    at: Position | None


class Difference(NamedTuple):
    """One version's figure less the other's, and the interval that holds it."""

    difference: float
    low: float
    high: float


def run(domain: Domain, pairs: Iterable[Given]) -> list[Output]:
    """The domain's text for each pair, in order."""
    outputs = []
    for data, references, at in pairs:
        record = domain.read(data, None, at)
        text = domain.generate(record)
        outputs.append(Output(text, references, unlicensed(record, text.text), at))
    return outputs


def cross_validate(
    pairs: Iterable[Given],
    folds: int = 5,
    options: Options | None = None,
    progress: Callable[[int], None] | None = None,
) -> list[Output]:
    """Each pair's text, from a domain that was learned without it or any copy of its record."""
    given = list(pairs)
    identities = [record_identity(Reading().record(data, None, at)) for data, _, at in given]
    fold_of = {identity: n % max(folds, 1) for n, identity in enumerate(sorted(set(identities)))}
    if not 2 <= folds <= len(fold_of):
        message = f"{len(fold_of)} distinct records cannot be cut into {folds} folds"
        raise fault("bad-folds", message, None, "use 2 or more folds, and no more than records")
    outputs: dict[int, Output] = {}
    for fold in range(folds):
        if progress:
            progress(fold)
        held_out = [place for place, each in enumerate(identities) if fold_of[each] == fold]
        rest = (pair for pair, each in zip(given, identities, strict=True) if fold_of[each] != fold)
        domain = learn_domain(rest, options=options).domain()
        outputs |= zip(held_out, run(domain, (given[place] for place in held_out)), strict=True)
    return [outputs[place] for place in range(len(given))]


def unlicensed(record: Record, text: str) -> list[str]:
    """The numbers, and the capitalised words inside a sentence, that the record does not hold."""
    known = {key for frame in record.frames for key in keys_of(frame.label or frame.id or "")}
    for fact in record.facts:
        known.update(keys_of(f"{fact.text} {fact.attribute} {attribute_words(fact.attribute)}"))
        if date := as_date(fact.text):
            known.update(keys_of(f"{MONTHS[date.month - 1]} {MONTHS[date.month - 1][:3]}"))
    words = Worded(text)
    openings = {0, *sentence_starts(words)}
    return [
        words.surface(index, index + 1)
        for index, key in enumerate(words.keys)
        if key not in known
        if is_number(key) or (words.is_capitalised(index) and index not in openings)
    ]


def score(outputs: Sequence[Output]) -> dict[str, float]:
    """The figure for each of MEASURES."""
    return {name: of(counts.sum(axis=0)) for name, (counts, of) in _tallies(outputs).items()}


def compare(ours: Sequence[Output], theirs: Sequence[Output]) -> dict[str, Difference]:
    """How far `ours` is above `theirs` on each measure; both are outputs for the same pairs."""
    if [each.references for each in ours] != [each.references for each in theirs]:
        raise fault("different-pairs", "the two versions were not run on the same pairs")
    one, other = _tallies(ours), _tallies(theirs)
    random, size = np.random.default_rng(0), len(ours)
    differences: dict[str, list[float]] = {name: [] for name in MEASURES}
    for turn in range(RESAMPLES + 1):
        drawn = random.integers(size, size=size) if turn else np.arange(size)
        weights = np.bincount(drawn, minlength=size)
        for name, (counts, of) in one.items():
            differences[name].append(of(weights @ counts) - of(weights @ other[name][0]))
    tails = (1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2
    return {
        name: Difference(whole, *np.quantile(resampled, tails).tolist())
        for name, (whole, *resampled) in differences.items()
    }


Tally = tuple[Counts, Callable[[Counts], float]]
"""A row of counts for each record, and the figure that a sum of rows gives."""


def _tallies(outputs: Sequence[Output]) -> dict[str, Tally]:
    if not outputs:
        raise fault("no-pairs", "there are no pairs to score", None, "give records with texts")
    said = [(len(o.text.facts), len(o.text.facts) + len(o.text.unsaid)) for o in outputs]
    tallies = (
        _by_sacrebleu(BLEU(lowercase=True, force=True), outputs),
        _by_sacrebleu(CHRF(), outputs),
        (np.array(said, dtype=float), _share),
        (np.array([(bool(each.unlicensed), 1) for each in outputs], dtype=float), _share),
    )
    return dict(zip(MEASURES, tallies, strict=True))


def _share(counts: Counts) -> float:
    return float(100 * counts[0] / counts[1]) if counts[1] else 0.0


def _by_sacrebleu(metric: Metric, outputs: Sequence[Output]) -> Tally:
    """The two calls are those of sacrebleu's own significance tests, which give no difference."""
    rows = [
        metric._extract_corpus_statistics([each.text.text], [[text] for text in each.references])[0]
        for each in outputs
    ]

    def figure(counts: Counts) -> float:
        return float(metric._compute_score_from_stats(counts.tolist()).score)

    return np.array(rows, dtype=float), figure
