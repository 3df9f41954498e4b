"""Imports experta and leaves the process as it was.

experta 1.9.4 pins frozendict 1.2, which needs `collections.Mapping` (gone since Python 3.10), and
calls `logging.basicConfig()` as it is imported.
"""

import collections
import collections.abc
import logging

_shimmed = "Mapping" not in vars(collections)
_placeholder = logging.NullHandler()  # basicConfig() does nothing while the root has a handler
vars(collections).setdefault("Mapping", collections.abc.Mapping)
logging.root.addHandler(_placeholder)
try:
    from experta import TEST, Fact, KnowledgeEngine, Rule, W, watchers
    from experta.abstract import Matcher, Strategy
    from experta.activation import Activation
    from experta.agenda import Agenda
    from experta.factlist import FactList
    from experta.matchers import ReteMatcher
finally:
    logging.root.removeHandler(_placeholder)
    if _shimmed:
        del vars(collections)["Mapping"]

__all__ = [
    "TEST",
    "Activation",
    "Agenda",
    "Fact",
    "FactList",
    "KnowledgeEngine",
    "Matcher",
    "ReteMatcher",
    "Rule",
    "Strategy",
    "W",
    "watchers",
]
