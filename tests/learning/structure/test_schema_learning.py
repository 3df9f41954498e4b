"""A teacher's schema plans random records; the learner sees only the order of the values."""

from random import Random

import pytest

from igendsl.language.compiler import compile_sources
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import format_statements
from igendsl.language.parser import parse_strictly
from igendsl.learning.matched import Pair
from igendsl.learning.matching import match_texts
from igendsl.learning.structure import (
    Search,
    learn_flat_planner,
    learn_from_samples,
    learn_structure,
    sample_of_sequence,
)
from igendsl.learning.structure.samples import MAX_PATHS
from tests.support.plans import Stages, triples

PREDICATES = """
predicate birth(p) { say p.birth_city, p.birth_year }
predicate trade(p) { say p.trade }
predicate book(p, b) {
  where b = p.book
  say b, b.year
}
predicate title(p, b) {
  where b = p.book
  say b
}
predicate year(p, b) {
  where b = p.book
  say b.year
}
predicate prize(b, a) {
  where a.reason = b
  say a
}
predicate elder(p, k) {
  where k = p.kin and k.bond = "elder"
  say k, k.bond
}
predicate heir(p, k) {
  where k = p.kin and k.bond = "heir"
  say k, k.bond
}
"""
HOUSE_STYLE = """
  trade(x)? birth(x)? sentence elder(x)*
  paragraph (book(x, b) prize(b)* sentence)*
  paragraph heir(x)*
"""


def author(seed):
    random = Random(seed)
    books = [
        {"@id": f"b{n}", "title": f"Book{n}", "year": 1900 + n} for n in range(random.randint(1, 4))
    ]
    awards = [
        {"title": f"Prize{n}", "reason": {"@id": random.choice(books)["@id"]}}
        for n in range(random.randint(0, 4))
    ]
    kin = [{"name": f"Kin{n}", "bond": random.choice(["elder", "heir"])} for n in range(3)]
    record = {"award": awards, "kin": kin, "book": books, "birth_year": 1880, "birth_city": "Orm"}
    return {"name": "Ada", **record, **({"trade": "poet"} if random.random() < 0.8 else {})}


def labels(stages, pool):
    """The plan as paragraphs of sentences of `path=value`."""

    def of(message):
        facts = [f for tag in message.tags for f in tag.facts]
        named = [each for f in facts for each in (pool.name(f.target).facts if f.target else [f])]
        return [f"{each.data_path}={each.text}" for each in named]

    plan = stages.planner.plan(pool)
    return [[[x for m in group for x in of(m)] for group in each] for each in plan.paragraphs]


def flattened(paragraphs):
    return [label for each in paragraphs for sentence in each for label in sentence]


def teach(steps, seeds=range(40), written="", search=None):
    teacher = Stages(f"{PREDICATES}\nschema s(x) {{\n{steps}\n}}")
    pools = [teacher.pool(author(seed)) for seed in seeds]
    samples = [sample_of_sequence(pool, labels(teacher, pool)) for pool in pools]
    source = format_statements(learn_from_samples(samples, parse_strictly(written, "w"), search))
    compile_sources("d", {"schemas/d.igen": source, "schemas/d.mine.igen": written})
    return teacher, source


def test_the_order_the_drill_downs_and_the_boundaries_are_recovered():
    teacher, source = teach(HOUSE_STYLE)
    pupil = Stages(source)
    for seed in range(100, 120):
        pool = teacher.pool(author(seed))
        assert labels(pupil, pool) == labels(teacher, pool)
    assert "(book(self, book)? award(self, book, award)* sentence)*" in source
    assert "where award.reason = book" in source
    assert 'where elder_kin.bond = "elder"' in source


def test_the_file_does_not_move_with_the_order_of_the_pairs_or_a_few_more():
    _, source = teach(HOUSE_STYLE, range(60))
    assert teach(HOUSE_STYLE, reversed(range(60)))[1] == source == teach(HOUSE_STYLE, range(62))[1]


def test_names_that_are_listed_first_stay_out_of_the_loop():
    teacher, source = teach("title(x)* sentence year(x)*")
    pool = teacher.pool(author(5))
    wanted = flattened(labels(teacher, pool))
    assert len(wanted) > 4 and flattened(labels(Stages(source), pool))[: len(wanted)] == wanted


def test_a_written_predicate_is_used_and_not_learned_again():
    written = """
    predicate origin(p) { town = p.birth_city }
    predicate honour(required work, a) {
      where a.reason = work
      prize = a.title
    }
    predicate pet(p) { say p.pet }"""
    _, source = teach(HOUSE_STYLE, written=written)
    assert "self.birth_city" not in source and "say award" not in source
    assert source.index("trade(self)") < source.index("origin(self)") < source.index("book(self")
    assert "honour(book, award)*" in source and "pet(self)*" in source


def test_a_written_order_outranks_the_texts():
    _, source = teach(HOUSE_STYLE, written="order $birth_year before $trade")
    said = Stages(source.split("# What goes first")[0]).said({"trade": "poet", "birth_year": 1})
    assert " ".join(said) == "birth_year=1 trade=poet"


def test_a_written_schema_gets_no_rival():
    _, source = teach(HOUSE_STYLE, written="schema mine(x) { anything* }")
    assert "predicate" not in source and "schema document" not in source and "order $" in source


def _tours(seed):
    legs = [{"town": f"T{n}", "fare": f"F{n}"} for n in range(Random(seed).randint(2, 4))]
    return {"guide": "Ada", "leg": legs}


def test_the_search_mends_what_the_outline_gets_wrong():
    """The outline keeps a frame's facts in its loop; these texts give all the fares last."""
    stages = Stages()
    samples = []
    for seed in range(80):
        legs = _tours(seed)["leg"]
        sentences = [["leg.town"]] * len(legs) + [["guide"]] + [["leg.fare"]] * len(legs)
        samples.append(sample_of_sequence(stages.pool(_tours(seed)), [sentences]))

    def order(search):
        pupil = Stages(format_statements(learn_from_samples(samples, search=search)))
        return [each.split("=")[1] for each in pupil.said(_tours(1))]

    assert order(Search()) == ["T0", "T1", "Ada", "F0", "F1"] != order(Search(work=0))
    assert order(Search(informed=False, patience=20)) == order(Search())


def test_a_long_run_of_attributes_is_broken_into_groups_that_the_realiser_can_take():
    stages, random = Stages(), Random(0)
    names = [f"a{n:02}" for n in range(24)]
    samples = []
    for _ in range(40):
        sentences = [[]]
        for number, name in enumerate(names):
            if random.random() < (0.7 if number % 8 == 0 else 0.3):
                sentences.append([])
            sentences[-1].append(name)
        samples.append(sample_of_sequence(stages.pool(dict.fromkeys(names, 1)), [sentences]))
    plan = Stages(format_statements(learn_from_samples(samples))).plan(dict.fromkeys(names, 1))
    assert [sum(len(m.tags) for m in group) for group in plan.paragraphs[0]][-2:] == [8, 8]


def test_a_long_text_keeps_its_opening_to_itself():
    record = dict.fromkeys("abcdef", 1)
    texts = [["ab", "c", "d", "e", "f"]] * 12 + [["abc", "d", "e", "f"]] * 8
    samples = [sample_of_sequence(Stages().pool(record), [text]) for text in texts]
    plan = Stages(format_statements(learn_from_samples(samples))).plan(record)
    assert [tag.name for each in plan.paragraphs[0][0] for tag in each.tags] == ["a", "b"]


def test_awkward_attribute_names_give_a_file_that_compiles_and_says_everything():
    names = [
        "if",
        "anything",
        "2nd place",
        "self",
        "名前",
        "a.b",
        "%",
        "document",
        "A/B",
        "^x",
        "a\nb",
        "@home",
    ]
    record = {**dict.fromkeys(names, 1), "not": [{"in": 1}, {"in": 2}]}
    sentences = [[each] for each in (*reversed(names), "not.in", "not.in")]
    samples = [sample_of_sequence(Stages().pool(record), [sentences]) for _ in range(8)]
    source = format_statements(learn_from_samples(samples))
    compile_sources("d", {"schemas/d.igen": source})
    assert [[each.split("=")[0]] for each in Stages(source).said(record)] == sentences


def test_a_sequence_that_names_what_the_record_lacks_is_refused():
    with pytest.raises(IgenError, match=r"`citty`.*did you mean `city`"):
        sample_of_sequence(Stages().pool({"city": "Orm"}), [[["citty"]]])


def test_only_the_beginning_of_a_huge_text_is_learned_from():
    names = [f"a{n}" for n in range(MAX_PATHS + 50)]
    sample = sample_of_sequence(Stages().pool(dict.fromkeys(names, 1)), [[names]])
    assert sample.sequence == names[:MAX_PATHS]


def test_with_no_texts_the_schema_says_anything():
    assert Stages(format_statements(learn_structure([], {}))).said({"a": 1}) == ["a=1"]


def test_graphs_get_pairs_and_a_sequence_only_where_the_pairs_fail():
    stages = Stages()
    pools, pairs = {}, []
    for attributes, times in (("pq", 12), ("qr", 12), ("pqs", 12), ("rqp", 4)):
        for n in range(times):
            pool = stages.pool(triples(*(f"Orm {a} {a.upper()}ale{n}" for a in sorted(attributes))))
            pools[pool.record] = pool
            values = " and ".join(f"{a.upper()}ale{n}" for a in attributes)
            pairs.append(Pair(pool.record, (f"Orm has {values}.",)))
    source = format_statements(learn_structure(match_texts(pairs).texts, pools))
    assert [line.split("  #")[0] for line in source.splitlines() if line.startswith("order")] == [
        "order $p before $q",
        "order $q before $r, $s",
        "order $r, $q, $p",
    ]


def test_the_flat_planner_is_learned_from_texts_that_nobody_matched():
    stages, order = Stages(), ["pulse", "ward", "drug", "age", "note", "bed"]
    pairs = []
    for n in range(8):
        record = {name: f"{name[::-1]}{n}" for name in sorted(order) if name != order[n % 6]}
        text = " then ".join(record[name] for name in order if name in record)
        pairs.append((stages.pool(record), text))
    source = format_statements(learn_flat_planner(pairs))
    assert Stages(source).said(dict.fromkeys(sorted(order), 1)) == [f"{each}=1" for each in order]
