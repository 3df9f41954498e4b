import pytest

from igendsl.learning.structure import learn_from_samples
from tests.support import recovery
from tests.support.records import biography_records, briefing_records


@pytest.mark.parametrize(
    ("name", "records", "pairs", "tau", "drill_downs"),
    [("biography", biography_records, 60, 0.9, 1.0), ("briefing", briefing_records, 24, 0.8, None)],
)
def test_a_written_schema_is_learned_back_from_its_texts(name, records, pairs, tau, drill_downs):
    teacher = recovery.teacher(name)
    rules, samples = recovery.lesson(teacher, records(pairs))
    answers = recovery.exam(teacher, records(20, seed=1))
    score = recovery.score(rules + learn_from_samples(samples), answers)
    assert score.tau >= tau
    assert score.drill_downs == drill_downs
