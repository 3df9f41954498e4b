"""Scoring a domain against texts that people wrote, and comparing two versions of it.

The interval of a difference is a paired bootstrap over records.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from igendsl import packs
from igendsl.batch.records import records_of
from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.knowledge.months import month_names
from igendsl.knowledge.readers import Row
from igendsl.knowledge.records import Reading
from igendsl.knowledge.values import Ambiguous, fold, moment_of, read_number
from igendsl.language.diagnostics import Diagnostic, IgenError, Position, fault
from igendsl.language.settings import Settings
from igendsl.learning import overlap
from igendsl.learning.learn import Options, learn_domain
from igendsl.learning.overlap import Counts
from igendsl.learning.subjects import Subject, entity_names, subject_of
from igendsl.realizing.text import Text
from igendsl.text.identifiers import attribute_words
from igendsl.text.sentences import sentence_spans
from igendsl.text.tokens import words

MEASURES = ("bleu", "chrf", "facts_said", "unlicensed")
"""All from 0 to 100. The last two are shares: of the selected facts, and of the texts."""

RESAMPLES = 1000
CONFIDENCE = 0.95

_DEFAULTS = Settings()
_PARTS = re.compile(r"\d+|[^\W\d_]{3,}|\b[^\W\d_a-z]\w?")
"""The pieces of a word that need a licence: not the ending of `7th` or of `Ada's`."""

Given = tuple[Any, Sequence[str], Position | None]
"""A record's data, its texts, and where it stands."""


@dataclass(frozen=True, slots=True)
class Output:
    """What a domain wrote for one record, beside what people wrote. An `error` leaves no text."""

    text: Text
    references: Sequence[str]
    unlicensed: Sequence[str]
    at: Position | None
    error: Diagnostic | None = None


class Difference(NamedTuple):
    """One version's figure less the other's, and the interval that holds it."""

    difference: float
    low: float
    high: float


def run(domain: Domain, pairs: Iterable[Given]) -> list[Output]:
    """The domain's text for each pair, in order. A record that fails counts as an empty text."""
    given = list(pairs)
    table: list[Any] = [data for data, _, _ in given]
    if domain.computer.needs_table:
        rows = (Row(data, at or Position("<pairs>")) for data, _, at in given)
        shaped = [row.data for row in records_of(domain, rows)]
        table = shaped if len(shaped) == len(given) else table  # a pair must stay one record
    outputs = []
    for data, (_, references, at) in zip(table, given, strict=True):
        try:
            if isinstance(data, IgenError):
                raise data
            record = domain.read(data, None, at)
            text = domain.generate(record)
            found = unlicensed(record, text.text, domain.settings)
            outputs.append(Output(text, references, found, at))
        except IgenError as error:
            outputs.append(Output(Text("", []), references, (), at, error.diagnostics[0]))
    return outputs


def cross_validate(
    pairs: Iterable[Given],
    folds: int = 5,
    options: Options | None = None,
    progress: Callable[[int], None] | None = None,
) -> list[Output]:
    """Each pair's text, from a domain that was learned without any record of its subject."""
    given = list(pairs)
    subjects = [_subject(data, at) for data, _, at in given]
    known = sorted({each for each in subjects if each is not None})
    if not 2 <= folds <= len(known):
        message = f"{len(known)} subjects cannot be cut into {folds} folds"
        raise fault("bad-folds", message, None, "use 2 or more folds, and no more than subjects")
    fold_of = {None: 0} | {subject: place % folds for place, subject in enumerate(known)}
    outputs: dict[int, Output] = {}
    for turn in range(folds):
        if progress:
            progress(turn)
        held_out = [place for place, each in enumerate(subjects) if fold_of[each] == turn]
        rest = (
            pair
            for pair, each in zip(given, subjects, strict=True)
            if each is not None and fold_of[each] != turn
        )
        domain = learn_domain(rest, options=options).domain()
        outputs |= zip(held_out, run(domain, (given[place] for place in held_out)), strict=True)
    return [outputs[place] for place in range(len(given))]


def _subject(data: Any, at: Position | None) -> Subject | None:
    """None for a record that cannot be read, and so cannot be learned from."""
    try:
        return subject_of(Reading().record(data, None, at), entity_names())
    except IgenError:
        return None


def unlicensed(record: Record, text: str, settings: Settings = _DEFAULTS) -> list[str]:
    """The numbers, and the capitalised words inside a sentence, that the record does not hold."""
    held = [frame.label or frame.id or "" for frame in record.frames]
    for fact in record.facts:
        held += [fact.text, fact.attribute, attribute_words(fact.attribute)]
        with suppress(Ambiguous):
            if (moment := moment_of(fact, settings)) and moment.date:
                held += month_names(moment.date.month, settings.locale or settings.language)
    spelled = " ; ".join(held).replace("_", " ")
    known = {_key(each, settings) for each in (*words(spelled), *_PARTS.findall(spelled))}
    spans = sentence_spans(text, packs.load(settings.language).conventions)
    return [
        word
        for start, end in spans
        for place, word in enumerate(words(text[start:end]))
        if word[0].isdigit() or (place and word[0].isupper())
        if _key(word, settings) not in known
        if not known.issuperset(_key(part, settings) for part in _PARTS.findall(word))
    ]


def _key(word: str, settings: Settings) -> object:
    with suppress(Ambiguous):
        if word[0].isdigit() and (number := read_number(word, settings.decimal)) is not None:
            return number
    return fold(word)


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
        (np.array([overlap.bleu_counts(o.text.text, o.references) for o in outputs]), overlap.bleu),
        (np.array([overlap.chrf_counts(o.text.text, o.references) for o in outputs]), overlap.chrf),
        (np.array(said, dtype=float), _share),
        (np.array([(bool(each.unlicensed), 1) for each in outputs], dtype=float), _share),
    )
    return dict(zip(MEASURES, tallies, strict=True))


def _share(counts: Counts) -> float:
    return float(100 * counts[0] / counts[1]) if counts[1] else 0.0
