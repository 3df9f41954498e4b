import json
import logging
import re
from functools import partial
from itertools import permutations
from random import Random
from unittest import mock

import pytest

from igendsl.domain import Domain
from igendsl.engine.engine import ENGINES, Engine
from igendsl.language.diagnostics import IgenError
from tests.support.domains import for_seeds, nested_record, selection_rules

ADA = {
    "@type": "actor",
    "name": {"first": "Ada", "last": "Quill"},
    "eyes": "unknown",
    "work": [
        {"@id": "w1", "@type": "film", "title": "Moth", "year": 1989, "note": "unknown"},
        {"@id": "w2", "@type": "play", "title": "Tide", "year": 1994, "opened": "3 May 1994"},
    ],
    "award": [{"title": "Heron", "reason": {"@id": "w2"}}, {"title": "Reel"}],
}

WORDING = [
    "name x: x.nick x.b",
    "name x: x.kin.c",
    "short name x: x.nick",
    'pronouns x: "she", "her", "her" if x.sex',
    'VP(x) -> "knows" $kin(x, y) "of" $`kin.a`(y)',
    'VP(x) -> "likes" $b(x) if x.c',
    'VP(x) -> "met" $who(x) "at" $place(x)',
]
PLANNING = [
    "predicate meeting(p) {\n who = p.kin\n place = p.part.a?\n say p.c, p.part.name\n}",
    "schema all(self) { meeting(self)* anything* }",
]


def build(lines, matcher="indexed"):
    return Domain.from_source("\n".join([*lines, "set placeholders = say"]), matcher)


def selected(*lines, record=ADA, matcher="indexed"):
    domain = build(["type actor is person", "type person", "type film", *lines], matcher)
    return " ".join(fact.text for fact in domain.select(record).pool.owed())


@pytest.mark.parametrize("matcher", ENGINES)
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], ""),
        (["otherwise select", "omit work"], "Ada Quill unknown Heron Reel"),
        (["select name.first"], "Ada"),
        (["select name"], "Ada Quill"),
        (["select award"], "Heron Reel"),
        (["select award.reason"], "Tide 1994 3 May 1994"),
        (["select *.title"], "Moth Tide Heron Reel"),
        (["select work.title first 1"], "Moth"),
        (["select work first 1"], "Moth 1989 unknown"),
        (['select award.title if value in {"heron", "Oscar"}'], "Heron"),
        (['select work.title if ^title.^reason.title = "Heron"'], "Tide"),
        (["select work.title if year >= 1990"], "Tide"),
        (["select work.title if opened < 1994-06-01"], "Tide"),
        (["select work.title if ^title is film"], "Moth"),
        (["select name.last if root is person"], "Quill"),
        (["select name.last if count(root.work) > 2"], ""),
        (['select eyes if some root.work (year < 1990 and title = "Tide")'], ""),
        (["select @type"], "actor"),
        (["select name", "omit *.last"], "Ada"),
        (["select name", "consult name.last"], "Ada Quill"),
        (["otherwise select", "consult work", "consult award", "consult eyes"], "Ada Quill"),
        (["select * if value is film"], "Moth 1989 unknown"),
        (["select work", "omit * if value is film"], "Tide 1994 3 May 1994"),
    ],
)
def test_rules_select(lines, expected, matcher):
    assert selected(*lines, matcher=matcher) == expected


def test_a_negative_test_on_every_fact_does_not_select_what_hangs_from_a_link():
    assert "unknown" not in selected('select * if value != "unknown"')


def test_a_negative_test_on_every_fact_does_not_omit_what_hangs_from_a_link():
    assert selected("otherwise select", 'omit * if value not in {"Ada", "Moth"}') == "Ada Moth"


def test_first_passes_over_what_is_omitted_and_the_order_of_rules_does_not_matter():
    rules = "select a first 1", 'select a if value = "y"', 'omit a if value = "x"'
    assert {selected(*each, record={"a": list("xyz")}) for each in permutations(rules)} == {"y"}


def test_a_link_back_to_the_root_does_not_select_all_of_it():
    record = {"@id": "a", "secret": "s", "friend": {"name": "Bo", "friend": {"@id": "a"}}}
    assert selected("select friend", record=record) == "Bo"
    assert selected("select friend.friend", record=record) == ""


def test_a_link_that_no_rule_walks_does_not_lend_its_name_to_a_shared_frame():
    record = {"name": "Ada", "lover": {"@id": "b", "job": {"pay": 3}}, "friend": {"@id": "b"}}
    text = build(["select name", "select friend.job.pay"]).generate(record)
    assert text.text == "Ada's friend job pay is 3."
    assert "lover" not in json.dumps(text.to_json())


def test_every_subject_of_triples_is_a_root():
    record = {"@triples": [["A", "knows", "B"], ["B", "age", "3"], ["A", "age", "4"]]}
    assert selected("select age", record=record) == "3 4"
    assert selected("select knows.age", record=record) == "3"


def test_each_decision_names_its_rule():
    decisions = build(["select a", "omit b"]).select({"a": 1, "b": 2, "c": 3}).decisions
    assert [each and each.at.line for each in decisions.values()] == [1, 2, None]


def test_a_path_with_too_many_ways_is_refused_and_not_cut_short(monkeypatch):
    monkeypatch.setitem(ENGINES, "indexed", partial(Engine, budget=1000))
    record = {"@triples": [[f"n{a}", "to", f"n{b}"] for a in range(9) for b in range(9)]}
    with pytest.raises(IgenError, match=r"domain\.igen:2.*more than 1,000 ways"):
        build(["select to", "select to.to.to.to"]).select(record)


@for_seeds(25)
def test_both_matchers_select_alike_whatever_the_order_of_rules(seed):
    rng = Random(seed)
    rules, record = selection_rules(rng), nested_record(rng)
    pools = [
        build(lines, matcher).select(record).pool
        for lines, matcher in [(rules, "indexed"), (rules, "stock"), (rules[::-1], "indexed")]
    ]
    assert len({(tuple(f.index for f in p.record.facts), p.consulted) for p in pools}) == 1


@for_seeds(150)
def test_only_selected_values_come_out_and_each_is_said_or_reported(seed):
    rng = Random(seed)
    extra = rng.sample(WORDING, rng.randint(0, len(WORDING))) + PLANNING * rng.randrange(2)
    if PLANNING[0] not in extra:
        extra = [line for line in extra if "$who" not in line]
    else:
        extra.append('VP(x) -> "saw" $who(x)')
    domain, record = build([*selection_rules(rng), *extra]), nested_record(rng)
    owed = domain.select(record).pool.owed()
    for text in [domain.generate(record), *domain.best(record, 2, seed)]:
        report = json.dumps(text.to_json())
        assert set(re.findall(r"(?:Hot|Cold)\d+", report)) == {fact.text for fact in owed}
        assert not re.search(r"frame\d|person|None", text.text)
        accounted = [each.fact.index for each in (*text.facts, *text.unsaid)]
        assert sorted(accounted) == [fact.index for fact in owed]
        assert all(text.text[s.start : s.end].count(s.fact.text) for s in text.facts)
        assert not any(each.fact.text in text.text for each in text.unsaid)


@for_seeds(40)
def test_a_value_that_no_rule_reads_cannot_change_the_text(seed):
    rng = Random(seed)
    rules = [rule.partition(" if ")[0] for rule in selection_rules(rng)]
    domain, record = build([*rules, *WORDING[:5]]), nested_record(rng)
    visible = {fact.text for fact in domain.select(record).pool.record.facts}
    redacted = re.sub(
        r"(?:Hot|Cold)(\d+)", lambda m: m[0] if m[0] in visible else m[1], json.dumps(record)
    )
    assert domain.generate(json.loads(redacted)).to_json() == domain.generate(record).to_json()


@for_seeds(30)
def test_a_long_list_of_rules_decides_as_its_rules_would_one_by_one(seed):
    rng = Random(seed)
    tests = ['value = "{}"', 'kin.a = "{}" and b', 'root.b in {{"{}", "x"}}', 'a != "{}"']
    tests += ["root.n = 5.0", "root.n in {{4, 6}}", "value = 7"]
    rules = [
        f"{rng.choice(['select', 'omit', 'consult'])} {rng.choice(['a', '*.a'])}"
        f"{rng.choice(['', ' first 1'])} "
        f"if {rng.choice(tests).format(f'hot{rng.randint(100, 112)}')}"
        for _ in range(40)
    ]
    record = nested_record(rng) | {"n": rng.choice([4, "5", "many"])}
    hashed = Domain.from_source("\n".join(rules)).select(record)
    with mock.patch("igendsl.selection.selector.LEAST_RULES", 1000):
        plain = Domain.from_source("\n".join(rules)).select(record)
    assert hashed.decisions == plain.decisions


@for_seeds(30)
def test_a_record_is_selected_alike_after_others_of_its_layout(seed):
    rng = Random(seed)
    source, record = "\n".join(selection_rules(rng)), nested_record(rng)
    twin = json.loads(json.dumps(record).replace("Hot", "Warm").replace("Cold", "Hot"))
    warm = Domain.from_source(source)
    for _ in range(2):
        warm.select(twin)
    assert warm.select(record).decisions == Domain.from_source(source).select(record).decisions


def test_computing_and_selection_fire_in_expertas_own_cycle(caplog):
    domain = Domain.from_source("let b = a + 1\nlet c = b * 2\nselect c")
    with caplog.at_level(logging.INFO, "experta.watchers.RULES"):
        domain.select({"a": 1})
    fired = [each.getMessage().split()[2] for each in caplog.records]
    assert fired == ["domain.igen:1:", "domain.igen:2:", "domain.igen:3:"]


def test_otherwise_select_does_not_reach_what_is_seen_but_a_rule_does():
    domain = Domain.from_source("otherwise select\nseen a\nseen b\nseen kin.a\nselect b")
    pool = domain.select({"a": "1", "b": "2", "c": "3", "kin": {"a": "4", "c": "5"}}).pool
    assert [fact.text for fact in pool.owed()] == ["2", "3", "5"]


def contents(selection):
    """All that later stages can learn from a selection."""
    pool = selection.pool
    frames = [
        (each.index, each.parent and each.parent.index, [f.index for f in facts])
        for each in pool.record.frames
        for facts in (*each.facts.values(), *each.incoming.values())
    ]
    return selection.decisions, pool.consulted, [f.index for f in pool.record.facts], frames


@for_seeds(100)
def test_a_record_is_selected_alike_by_branches_and_whole(seed):
    rng = Random(seed)
    source = "\n".join(selection_rules(rng))
    warm = Domain.from_source(source)
    records = [nested_record(rng) for _ in range(4)]
    by_branches = [contents(warm.select(each)) for each in records]
    with mock.patch("igendsl.selection.branches._of_tree", return_value=None):
        assert [contents(warm.select(each)) for each in records] == by_branches


def test_the_engine_runs_only_for_a_branch_of_a_new_layout(caplog):
    domain = Domain.from_source("select work.title\nselect work.year")
    titled, dated = {"title": "Moth"}, {"title": "Tide", "year": 1994}
    domain.select({"work": [titled]})
    with caplog.at_level(logging.INFO, "experta.watchers.RULES"):
        pool = domain.select({"work": [titled, dated, {"title": "Fen"}]}).pool
    assert [fact.text for fact in pool.owed()] == ["Moth", "Tide", "1994", "Fen"]
    assert [each.getMessage().split()[2] for each in caplog.records] == [
        "domain.igen:1:",
        "domain.igen:2:",
    ]


@for_seeds(100)
def test_a_spare_record_gives_the_pool_that_a_copy_does(seed):
    rng = Random(seed)
    domain, data = Domain.from_source("\n".join(selection_rules(rng))), nested_record(rng)
    spare = domain.selector.select(domain.read(data), is_spare=True)
    assert contents(spare) == contents(domain.select(data))
