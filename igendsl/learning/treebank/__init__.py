"""Grammar induction from annotated sentences with trees (Varges 2003, chapters 4 and 5)."""

from igendsl.learning.treebank.annotation import parse_annotation
from igendsl.learning.treebank.concordance import concordance, tag_frequencies
from igendsl.learning.treebank.entities import input_record, learn_shape
from igendsl.learning.treebank.grammar import connected
from igendsl.learning.treebank.induction import learn_from_treebank
from igendsl.learning.treebank.pairs import pairs_of
from igendsl.learning.treebank.sentences import is_treebank
from igendsl.learning.treebank.trees import Constituent, constituents, parse_tree

__all__ = [
    "Constituent",
    "concordance",
    "connected",
    "constituents",
    "input_record",
    "is_treebank",
    "learn_from_treebank",
    "learn_shape",
    "pairs_of",
    "parse_annotation",
    "parse_tree",
    "tag_frequencies",
]
