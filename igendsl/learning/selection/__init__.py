"""Learning what to say: content selection rules (Duboue 2005, chapter 4)."""

from igendsl.learning.selection.labels import Labelled
from igendsl.learning.selection.learner import learn_from_labels, learn_selection, opened
from igendsl.learning.selection.scoring import score_selection

__all__ = ["Labelled", "learn_from_labels", "learn_selection", "opened", "score_selection"]
