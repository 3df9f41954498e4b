from random import Random

import pytest

from igendsl.domain import Domain
from igendsl.knowledge.absence import attributes_read, entity_test
from igendsl.language.syntax import Pronouns
from tests.support.domains import nested_record

TYPES = 'type person\ntype place\ntype warm if a like "Hot*"\n'
READ = {
    "x is person": set(),
    'x.a = "Hot101"': {"a"},
    'x.a != "Hot101"': {"a"},
    "not x.kin.b": {"kin"},
    'x.a is missing and (x is place or x.B like "Cold*")': {"a", "b"},
    "x is warm": None,
    "x.^kin": None,
    "x.a = x.b": None,
    'x = "frame1"': None,
    'x.a or some x.kin (a like "Hot*")': None,
}


@pytest.mark.parametrize(("source", "read"), READ.items())
def test_the_shortcut_agrees_with_the_condition_on_every_entity(source, read):
    domain = Domain.from_source(f'{TYPES}pronouns x: "she", "her", "her" if {source}\n')
    condition, conditions = domain.program.all(Pronouns)[0].condition, domain.conditions
    assert attributes_read(condition, "x", conditions) == read
    quick, general = entity_test(condition, "x", conditions), conditions.test(condition, {"x"})
    frames = [f for seed in range(20) for f in domain.read(nested_record(Random(seed))).frames]
    assert [quick(frame) for frame in frames] == [general({"x": (frame,)}) for frame in frames]
