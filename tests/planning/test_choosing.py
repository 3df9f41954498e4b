from tests.support.domains import say
from tests.support.plans import Stages, triples

FAMILY = triples("Ada spouse Bo", "Ada age 30", "Bo town Orm", "Bo age 31", "Orm size 900")
FLAT = {"a": 1, "b": 2, "c": 3}


def names(source, record):
    return " ".join(each.split("=")[0] for each in Stages(source).said(record))


def test_focus_shifts_if_it_can_then_stays_then_returns():
    assert Stages().said(FAMILY) == ["spouse=Bo", "town=Orm", "size=900", "age=31", "age=30"]


def test_the_other_choosers_keep_the_input_order():
    for chooser in ("order", "greedy"):
        assert names(f"set chooser = {chooser}", FAMILY) == "spouse age town age size"


def test_chains_says_plain_facts_first_and_each_link_next_to_its_target():
    source = "set chooser = chains\norder $spouse before $age"
    assert Stages(source).said(FAMILY) == ["age=30", "spouse=Bo", "age=31", "town=Orm", "size=900"]


def test_chains_tells_of_an_end_last():
    life = triples("Ada deathPlace Orm", "Ada school Fell", "Fell size 900", "Ada age 30")
    assert say(life, "set chooser = chains").endswith("900. Ada died in Orm.")


def test_the_trace_has_the_focus_state_and_why_the_winner_won():
    _, shift, _, back, last = Stages().plan(FAMILY, trace=True).steps
    assert (shift.focus.label, [each.label for each in shift.potential]) == ("Ada", ["Bo"])
    assert {each.reason for each in shift.alternatives} == {
        "it shifts to a potential focus",
        "it comes first in the schema, then in the record",
        "the other is about something not yet introduced",
    }
    assert [each.label for each in back.stack] == ["Ada", "Bo"]
    assert back.reason == "it returns to the nearest focus on the stack"
    assert (last.alternatives, [each.label for each in last.stack]) == ((), ["Ada"])


def test_links_to_the_potential_foci_break_a_tie():
    graph = triples("Ada child Bo", "Ada child Cy", "Cy x 1", "Bo age 3", "Bo twin Cy")
    source = "order $twin before $x\norder $age before $x"
    assert names(source, graph).startswith("child child twin")


def test_a_predicate_takes_another_of_its_foci_to_make_a_better_move():
    source = """
    predicate wed(p) { say p.spouse }
    predicate met(p, q) {
      where q = p.spouse
      focus p, q
      say p.met
    }
    schema s(self) { wed(self) met(self) }"""
    plan = Stages(source).plan({"name": "Ada", "met": 1920, "spouse": {"name": "Bo"}})
    assert [message.focus.title for message in plan.messages] == ["record", "spouse"]


def test_an_entity_is_introduced_before_it_is_talked_about():
    graph = triples("C size 3", "B town C", "A spouse B")
    assert names("order $size before $spouse", graph) == "spouse town size"


def test_a_cycle_is_entered_before_what_it_leads_to():
    graph = triples("C size 3", "A likes B", "B fears A", "B town C")
    assert names("", graph).split()[0] == "likes"


def test_like_tags_of_one_subject_stay_side_by_side():
    graph = triples("A has B", "B size 1", "A age 2", "A has C", "C size 3")
    assert names("", graph) == "has has size age size"


def test_order_is_transitive_through_what_the_record_lacks():
    source = "order $c before $z\norder $z before $A"
    assert names(source, FLAT) == "b c a"
    assert names(f"set chooser = greedy\n{source}", FLAT) == "a b c"


def test_order_holds_in_a_record_too_large_to_compare_everything():
    record = {f"a{n}": n for n in range(100)}
    planned = names("order $a90 before $a0", record).split()
    assert planned.index("a90") < planned.index("a0") and len(planned) == 100


def test_an_order_that_goes_in_a_circle_loses_nothing():
    assert names("order $a before $b\norder $b before $a\norder $c before $a", FLAT) == "c a b"


def test_a_sequence_holds_only_when_just_its_names_are_left():
    assert names("order $c, $a, $b", FLAT) == "c a b"
    assert names("order $c, $a, $b", {"a": 1, "c": 3}) == "a c"
    assert names("order $c, $b", FLAT) == "a c b"


def test_order_names_predicates_and_called_schemata():
    source = "".join(f"predicate {each}(p) {{ say p.{each} }}\n" for each in "abc")
    source += "schema s(x) { (a(x) | b(x) | t(x))* }\nschema t(y) { c(y) }\n"
    assert names(source + "order t before b\norder b before $a", FLAT) == "c b a"
    step = Stages(source + "order b before a, t").plan(FLAT, trace=True).steps[0]
    assert step.reason == "the `order` statement at d.igen:6 puts the other later"


def test_order_leaves_the_instances_of_one_predicate_as_the_record_has_them():
    source = "predicate f(p, e) {\nwhere e = p.job\nsay e.a, e.b\n}\nschema s(x) { f(x)* }\n"
    record = {"job": [{"b": 1}, {"a": 2, "b": 3}]}
    assert Stages(source + "order $job.a before $job.b").said(record)[0] == "job.b=1"


def test_chains_puts_what_no_order_line_names_last():
    graph = triples("Orm motto 3", "Orm size 2", "Orm age 1")
    said = Stages("set chooser = chains\norder $age before $size").said(graph)
    assert said == ["age=1", "size=2", "motto=3"]


def test_chains_follows_no_sequence_to_an_entity_that_is_not_introduced():
    graph = triples("Yar born 1", "Orm author Yar")
    said = Stages("set chooser = chains\norder $born, $author").said(graph)
    assert said == ["author=Yar", "born=1"]
