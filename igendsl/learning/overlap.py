"""BLEU and chrF as counts that add up over records, which is what a bootstrap needs.

sacrebleu's public calls give BLEU's counts but not chrF's, so those are taken here (Popović 2015).
A test holds both figures to sacrebleu's corpus scores.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU, MAX_NGRAM_ORDER
from sacrebleu.metrics.chrf import CHRF

Counts = NDArray[np.float64]


def bleu_counts(text: str, references: Sequence[str]) -> Counts:
    """Return the matched and the total n-grams of each order, then the two lengths."""
    found = _bleu().sentence_score(text, references)
    return np.array([*found.counts, *found.totals, found.sys_len, found.ref_len], dtype=float)


def bleu(counts: Counts) -> float:
    *grams, length, wanted = counts.astype(int).tolist()
    matched, totals = grams[:MAX_NGRAM_ORDER], grams[MAX_NGRAM_ORDER:]
    return float(BLEU.compute_bleu(matched, totals, length, wanted, smooth_method="exp").score)


def chrf_counts(text: str, references: Sequence[str]) -> Counts:
    """Return the text's, the nearest reference's and the shared character n-grams of each order."""
    ours = _grams(text)

    def against(reference: str) -> Counts:
        pairs = zip(ours, _grams(reference), strict=True)
        rows = [(a.total() if b else 0, b.total(), (a & b).total()) for a, b in pairs]
        return np.array(rows, dtype=float).ravel()

    return max(map(against, references), key=chrf)


def chrf(counts: Counts) -> float:
    rows = counts.reshape(-1, 3)
    written, wanted, shared = rows[rows[:, :2].all(axis=1)].T
    if not shared.any():
        return 0.0
    precision, recall, weight = (shared / written).mean(), (shared / wanted).mean(), CHRF.BETA**2
    return float(100 * (1 + weight) * precision * recall / (weight * precision + recall))


@cache
def _bleu() -> BLEU:
    # The order has no bearing on the counts; without it `sentence_score` logs a warning.
    return BLEU(lowercase=True, force=True, effective_order=True)


def _grams(text: str) -> list[Counter[str]]:
    joined = "".join(text.split())
    return [
        Counter(joined[start : start + size] for start in range(len(joined) - size + 1))
        for size in range(1, CHRF.CHAR_ORDER + 1)
    ]
