"""Learning in what order to say things (Duboue 2005, chapter 5).

`docs/planning-learners.md` describes each learner and how to run it alone.
"""

from igendsl.learning.structure.constraints import learn_constraints
from igendsl.learning.structure.flat import learn_flat_planner
from igendsl.learning.structure.gal import Search
from igendsl.learning.structure.learner import learn_from_samples, learn_structure
from igendsl.learning.structure.precedence import learn_order
from igendsl.learning.structure.samples import Sample, sample_of_sequence, samples_of

__all__ = [
    "Sample",
    "Search",
    "learn_constraints",
    "learn_flat_planner",
    "learn_from_samples",
    "learn_order",
    "learn_structure",
    "sample_of_sequence",
    "samples_of",
]
