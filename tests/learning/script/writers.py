"""Writers that follow fixed rules, and how to learn one back from its texts.

A writer takes a `Random` and gives an invented record with its text.
"""

from random import Random

from igendsl.learning.learn import learn_domain
from igendsl.learning.stages import Options
from tests.learning.script import choice_writers, language_writers, list_writers, number_writers

WRITERS = [
    *choice_writers.WRITERS,
    *number_writers.WRITERS,
    *list_writers.WRITERS,
    *language_writers.WRITERS,
]


def written(writer, count, seed=1):
    """So many pairs of a record and its text."""
    rng = Random(seed)
    return [writer(rng) for _ in range(count)]


def learned_from(pairs):
    return learn_domain([(record, [text]) for record, text in pairs], options=Options(trial=False))


def misses(domain, pairs):
    """Each text that the domain does not give word for word, with what it gives."""
    both = ((text, domain.generate(record).text) for record, text in pairs)
    return [(wanted, given) for wanted, given in both if given != wanted]
