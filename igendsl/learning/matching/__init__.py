"""Matched texts: where each text says the values of its record (Duboue 2005, chapter 3)."""

from igendsl.learning.matching.aligning import align, prepare
from igendsl.learning.matching.matcher import Matching, match_texts
from igendsl.learning.matching.openings import learn_names
from igendsl.learning.matching.splits import learn_splits
from igendsl.learning.matching.variants import VARIANTS

__all__ = ["VARIANTS", "Matching", "align", "learn_names", "learn_splits", "match_texts", "prepare"]
