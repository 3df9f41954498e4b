"""The thresholds of the script, condition and wording learners, each with its reason."""

from igendsl.learning.subjects import LEAST_SUBJECTS

__all__ = ["LEAST_SUBJECTS"]

# Shares

NEARLY_ALL = 0.85
"""All but slips: writers and their data go wrong in up to a tenth of the texts."""

MOSTLY = 0.6
"""A clear majority."""

SOMETIMES = 0.2
"""Too often for slips."""

SELDOM = 0.1
"""No more often than slips."""

LEAST_RECURRENCE = 2
"""The subjects whose texts must share a word or a wording. No typo is made twice alike."""

# Conditions

CLEAR_BITS = 3.0
"""The bits by which a test must pay for itself: luck gives so many one time in eight at most."""

PURITY = 0.25
"""The prior count of each outcome. Below a half, it expects a writer's choices to be rules."""

CATEGORICAL, MOST_CATEGORIES = 0.8, 60
"""A field is a category if values that several subjects share are this share of it, and so few."""

MOST_CLOSED_VALUES = 2
"""A wording seen with so few values is kept to them. With more it is the wording for the rest."""

MOST_THRESHOLDS = 130
"""The round numbers tried for a term: enough for every whole percentage or age."""

DEAREST_TESTED = 6
"""The cost of the dearest unprinted term that a wording may depend on: a gap, ratio or change."""

# Limits of the search, which keep its time in step with the corpus

DEEPEST_FIELD = 5
MOST_TERMS, MOST_PAIRED, MOST_TRIPLED = 600, 26, 7
MOST_COUNTED_VALUES, MOST_COUNTED_BOUNDS = 5, 12
MOST_TESTS, MOST_LABELS = 12_000, 48
MOST_SHAPES, COMMON_SHAPES = 1500, 40
VALUES_SAMPLED, NUMBERS_SAMPLED, FINALISTS = 200, 200, 5

# Accounts of numbers

BITS_A_HIT = 3.0
"""What one more text explained is worth against a term's cost: about one decimal digit."""

BITS_A_COST = 2.0
"""The evidence that a term needs for each bit of its cost, as it is the best of very many."""

LEAST_TO_FIT = 6
"""The different numbers needed before a factor and a shift, two free choices, may explain them."""

# Scripts

REGULAR = 0.5
"""The share of sentences that must be made of recurring runs of words for a script to be tried."""

SCRIPT_EXPLAINS = 0.4
"""The share of sentences that a script must account for; else the texts are free prose."""

TEXTS_PROBED, MOST_SCRIPT_TEXTS = 150, 2000
"""Among more texts than the first, free prose repeats itself too. Past the second, none is new."""

MOSTLY_SAID, MOSTLY_SAID_WITH_VALUES = 0.8, 0.5
"""How often a part that nothing predicts must be there to be kept. Bare words may be a claim."""

LEAST_NARROWED = 8
"""With fewer texts of one paraphrase left, the rest of its sentence is learned from all."""

WORDS_A_VALUE = 2
"""Sentences that print the same field are likelier rivals than those that share a word."""

LEAST_MEETINGS = 2
"""How often two unlike sentences would meet by chance, if their never meeting is to count."""

# Languages

KNOWN_WORDS = 0.8
"""The share of the writers' own words that a pack must know for the texts to be in its language."""

SURE_LANGUAGE = 0.5
"""The identifier's confidence below which the language is left undetermined."""

# The trial

FEW_TEXTS = 2500
"""Up to so many, every text counts: the rules are learned again with the held-out pairs."""

HELD_OUT_OF_FEW, HELD_OUT_OF_MANY = 5, 64
"""One pair in so many is held out. Of many, these few are tried and never learned from."""

MOST_TRIED = 100
"""More pairs than this would add time, and move the report by a few points at most."""

LEAST_TO_TRY = 12
"""With fewer pairs left to learn from, a trial would show only that they are too few."""
