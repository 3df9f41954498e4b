from igendsl.domain import Domain
from igendsl.knowledge.records import Reading
from tests.support.domains import domain

RECORD = {
    "name": "Ada",
    "nick": "Addy",
    "home": {"street": {"number": 3}},
    "spouse": {"name": "Bo", "job": {"pay": 5}},
}


def name_of_root(*lines):
    pool = domain(*lines).select(RECORD).pool
    name = pool.name(pool.record.roots[0])
    return name and [getattr(part, "text", part) for part in name.parts]


def test_the_first_name_statement_with_all_of_its_parts_wins():
    assert name_of_root("name x: x.rank x.name", 'name x: "Dr" x.nick') == ["Dr", "Addy"]


def test_a_name_is_never_made_of_what_was_omitted_or_only_consulted():
    assert name_of_root("name x: x.nick", "omit nick") == ["Ada"]
    assert name_of_root("name x: x.nick", "consult nick", "consult name") is None


def test_a_fact_belongs_to_the_nearest_entity_with_a_name():
    pool = domain().select(RECORD).pool
    owners = {fact.text: pool.owner(fact) for fact in pool.owed()}
    assert (owners["3"][0].title, owners["3"][1]) == ("record", ("home", "street", "number"))
    assert (owners["5"][0].title, owners["5"][1]) == ("spouse", ("job", "pay"))


def test_a_shared_frame_takes_its_path_from_the_shortest_way():
    record = Reading().record({"a": {"b": {"@id": "x", "v": 1}}, "c": {"@id": "x"}})
    assert [fact.data_path for fact in record.facts if not fact.is_structure] == ["c.v"]


def test_no_walk_from_the_pool_reaches_an_omitted_fact():
    selection = Domain.from_source("select spouse.name").select(RECORD)
    frames = selection.pool.record.frames
    filed = [f for frame in frames for facts in frame.facts.values() for f in facts]
    assert [fact.text for fact in filed if not fact.is_structure] == ["Bo"]
    assert all(fact.subject in frames and fact.target in (None, *frames) for fact in filed)
