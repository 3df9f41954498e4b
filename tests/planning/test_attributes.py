from igendsl.planning.attributes import attribute_tags
from tests.support.plans import Stages, triples


def test_a_name_is_said_by_mentioning_it_and_a_list_is_one_tag():
    record = {"name": "Ada", "born": 1901, "pets": ["cat", "owl"]}
    assert Stages().said(record) == ["born=1901", "pets=cat,owl"]
    assert Stages().plan(record).unplanned == {}


def test_a_name_gets_a_tag_when_there_is_nothing_else_to_say():
    assert Stages().said({"name": "Ada"}) == ["name=Ada"]


def test_a_nameless_frame_is_one_message_about_its_owner():
    stages = Stages()
    record = {"name": "Ada", "birth": {"year": 1901, "city": "Orm"}}
    assert stages.said(record) == ["birth.year=1901 birth.city=Orm"]
    pool = stages.pool(record)
    year, _ = attribute_tags(pool)
    assert (year.subject, year.attribute) == (pool.record.roots[0], ("birth", "year"))


def test_an_entity_with_more_to_say_has_a_tag_to_itself():
    children = [{"name": "Bo"}, {"name": "Cy", "age": 3}, {"name": "Di"}]
    said = Stages().said({"name": "Ada", "child": children})
    assert said == ["child=Bo,Di", "child=Cy", "child.age=3"]


def test_consulted_facts_and_unselected_links_get_no_tag():
    stages = Stages("consult gender\nconsult birth")
    record = {"name": "Ada", "gender": "f", "birth": {"place": {"name": "Orm"}}, "age": 3}
    assert stages.said(record) == ["age=3"]


def test_a_shared_entity_is_introduced_once():
    record = {"name": "Ada", "home": {"@id": "o", "name": "Orm"}, "grave": {"@id": "o"}}
    assert Stages().said(record) == ["home=Orm"]


def test_every_triple_has_a_tag_even_if_it_leads_back():
    assert Stages().said(triples("A likes B", "B fears A")) == ["likes=B", "fears=A"]


def test_the_short_way_for_a_flat_record_gives_the_plan_of_the_long_way():
    stages = Stages()
    pool = stages.pool({"name": ["Ada", "Addie"], "b": [1, 2], "a": 3})
    quick, traced = (stages.planner.plan(pool, trace) for trace in (False, True))

    def contents(plan):
        return [(m.predicate, m.focus, m.at, [t.facts for t in m.tags]) for m in plan.messages]

    assert contents(quick) == contents(traced)
    assert len(quick.messages) == 3
