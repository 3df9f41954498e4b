import gc

import pytest

from igendsl.knowledge.conditions import KINDS
from igendsl.language import checks
from igendsl.language import syntax as s
from igendsl.language.checks.declarations import BUILT_IN_TYPES
from igendsl.language.compiler import compile_sources, compile_statements, prelude
from igendsl.language.diagnostics import IgenError

TYPES = "type human\ntype actor is human\ntype film\ntype singer is human\n"
ACTED = TYPES + "predicate acted(required who: actor, work: film) { title = work.title }\n"
RATED = ACTED + "predicate rated(required work: film) { stars = work.stars }\n"


def errors(source):
    try:
        compile_sources("d", {"d.igen": source})
    except IgenError as error:
        return list(error.diagnostics)
    return []


def schema(steps, head="self: human"):
    return RATED + f"schema s({head}) {{ {steps} }}\n"


def marked(error):
    return error.source_line[error.at.column - 1 :][: error.at.length]


WRONG = [
    ("unknown-predicate", "actd", schema("actd(self)")),
    ("unknown-predicate", "born", "order born before $died"),
    ("unknown-schema", "set schema = t", schema("anything") + "set schema = t"),
    ("unknown-type", "filn", TYPES + "predicate p(x: filn) { say x.a }"),
    ("unknown-type", "being", "type human is being"),
    ("unknown-category", "VPP", 'S -> VPP(x) "."'),
    ("unknown-category", "VP", 'set prelude = none\nS -> VP(x) "."'),
    ("unknown-category", "VPZ", "without VPZ"),
    ("unknown-variable", "y", "predicate p(x) { say y.a }"),
    ("unknown-variable", "y", "predicate p(x) { focus y }"),
    ("unknown-variable", "y", "predicate p(x) { where x.a = y }"),
    ("unknown-variable", "first", "name p: first"),
    ("unknown-variable", "gender", 'pronouns p: "a", "b", "c" if gender = "f"'),
    ("unknown-variable", "died", 'VP(p) -> "was" $a(p) if died'),
    ("unknown-variable", "attribute", 'VP(p) -> $a(p) if attribute like "x"'),
    ("unknown-parameter", "whom", schema("acted(whom: self)")),
    ("unknown-filter", "teh", "format as teh"),
    ("unknown-tag", "$titel", schema("acted(self)") + "together $title, $titel"),
    ("unknown-tag", "$year", schema("acted(self)") + 'VP(p) -> "acted" if $year(p) > 1'),
    ("wrong-arity", "c", schema("acted(self, b, c)")),
    ("wrong-arity", "b", schema("anything(self, b)")),
    ("wrong-arity", "A", 'A(x) -> $a(x)\nS -> A "."'),
    ("wrong-arity", "A", 'A(a, b, c, d) -> "x"'),
    ("wrong-arity", "S", "S(x) -> $a(x)"),
    ("wrong-arity", "c", "S -> $a(a, b, c)"),
    ("wrong-arity", "bold", 'S -> $a | bold("x")'),
    ("wrong-arity", "unit", "S -> $a | unit"),
    ("type-mismatch", "self", schema("acted(self)", "self: film")),
    ("type-mismatch", "self", schema("acted(self)", "self: singer")),
    ("type-mismatch", "self", schema("acted(self)", "self: number")),
    ("type-mismatch", "w", schema("acted(self, w) acted(w)")),
    ("type-mismatch", '"3"', 'select a if count(b) = "3"'),
    ("type-mismatch", "3", 'select a if "b" < 3'),
    ("type-mismatch", "1990-01-01", "select a if count(b) in {1990-01-01}"),
    ("type-mismatch", '"1990-01-01"', 'select a if "1990-01-01" <= b'),
    ("type-mismatch", "b", 'select a if count(b) like "1*"'),
    ("constant-condition", '"b"', 'select a if "b" = "c"'),
    ("duplicate", "x", "predicate p(x, x) { say x.a }"),
    ("duplicate", "schema acted", ACTED + "schema acted { anything }"),
    ("duplicate", "schema anything", "schema anything { sentence }"),
    ("duplicate", "birth_day = x.b", "predicate p(x) {\n  birthDay = x.a\n  birth_day = x.b\n}"),
    ("duplicate", "who", schema("acted(self, who: self)")),
    ("duplicate", "set beam = 3", "set beam = 2\nset beam = 3"),
    ("duplicate", "otherwise omit", "otherwise select\notherwise omit"),
    ("duplicate", "type film is human", TYPES + "type film is human"),
    ("duplicate", "type date", "type date"),
    ("duplicate", 'test "a"', 'test "a" { record {} }\ntest "a" { record {} }'),
    ("unbound-parameter", "rated", schema("rated")),
    ("unbound-parameter", "w", schema("rated(w)")),
    ("unbound-parameter", "w", schema("acted(self, w)* rated(w)")),
    ("unbound-parameter", "w", schema("rated(w)", "self, w")),
    ("unbound-variable", "q", "VP(p) -> $a(e) @q"),
    ("misplaced-filter", "lower", 'VP(p) -> $a(p) if $a(p) | lower = "x"'),
    ("misplaced-tag", "$b", "select a if $b"),
    ("endless-recursion", "s", schema("acted(self)? paragraph s(self)")),
    ("empty-text", '" "', 'name p: " " p.a'),
    ("empty-text", 'ban ""', 'ban ""'),
    ("empty-text", 'split a by ""', 'split a by ""'),
    ("bad-path", "b", "select a.^b"),
    ("bad-path", "*", "select a if *.b"),
    ("bad-path", "p", "name p: p"),
    ("bad-limit", "select a first 0", "select a first 0"),
    ("missing-record", 'says "a"', 'test "a" {\n  says "a"\n  record {}\n}'),
]
RIGHT = [
    schema("acted(self, w) rated(w)"),
    schema("(acted(self, w) rated(work: w))*"),
    schema("(acted(self, w) | anything) rated(w)?"),
    schema("acted(self) s(self)?"),
    schema("acted(self)", "self: singer") + "type star is actor, singer",
    schema("t(self, w)") + "schema t(a, b: film) { acted(a, b) rated(b) }",
    schema("acted(self) anything*") + "VP(p) -> $whatever(p)",
    'VP(p) -> "studied at" $school(e) "with" @p',
    'VP(p) -> $a(p, q) if $a(p, q) > 1 and (q.b or q.c) and some p.d (e = "x")',
    'VP(p) -> $*(p) if attribute like "* by" or $*(p) is date',
    'S -> @x "is" NP(x) MOD(x) "."',
    'IS(x) -> "was"',
    'set prelude = none\nS -> NP "."\nNP -> $name',
    'select a if b > "m" and count(c) >= 2 and value is year',
    "set beam = 2\nset beam = 2\ntype person",
    'test "a" {\n  record {}\n  says "a"\n  record {}\n  text ""\n}',
]


@pytest.mark.parametrize(("code", "culprit", "source"), WRONG)
def test_a_mistake_gets_one_error_that_points_at_it(code, culprit, source):
    (error,) = errors(source)
    assert (error.code, marked(error)) == (code, culprit)
    assert error.hint


@pytest.mark.parametrize("source", RIGHT)
def test_what_is_right_compiles(source):
    assert errors(source) == []


def test_recursion_through_another_schema_is_found():
    source = "schema a(x) { c(x) b(x) }\nschema b(x) { a(x) }\nschema c(x) { anything? }"
    assert [(e.code, e.at.line) for e in errors(source)] == [
        ("endless-recursion", n) for n in (1, 2)
    ]


def test_syntax_errors_and_other_errors_come_in_one_run_in_order():
    with pytest.raises(IgenError) as raised:
        compile_sources("d", {"z.igen": "S -> X\nselct a", "a.igen": "format as teh"})
    found = [(str(each.at), each.code) for each in raised.value.diagnostics]
    assert found == [
        ("z.igen:1", "unknown-category"),
        ("z.igen:2", "unknown-keyword"),
        ("a.igen:1", "unknown-filter"),
    ]
    assert gc.isenabled()


def test_a_name_that_a_broken_line_may_define_is_not_called_unknown():
    source = "predicate b(x y) {\n  city = x.city\n}\nschema s(x) { b(x) }\nVP(p) -> $city(p)"
    assert [each.at.line for each in errors(source)] == [1]


def test_the_prelude_has_no_error_of_its_own():
    assert list(checks.errors(checks.Declarations(prelude(), prelude()))) == []


def test_the_built_in_types_are_those_that_conditions_test():
    assert BUILT_IN_TYPES.keys() == KINDS.keys()


def test_built_statements_get_the_prelude_unless_they_turn_it_off():
    assert compile_statements("d", []).entries()
    assert not compile_statements("d", [s.Setting("prelude", ("none",))]).entries()
