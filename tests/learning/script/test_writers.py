"""A writer that follows fixed rules is recovered from its texts."""

import pytest

from tests.learning.script.writers import WRITERS, learned_from, misses, written

PAIRS, NEW_RECORDS = 120, 100


@pytest.mark.parametrize("writer", WRITERS, ids=lambda writer: writer.__name__)
def test_new_records_get_the_writers_own_words(writer):
    pairs = written(writer, PAIRS + NEW_RECORDS)
    missed = misses(learned_from(pairs[:PAIRS]).domain("d"), pairs[PAIRS:])
    assert len(missed) <= 0.05 * NEW_RECORDS, missed
