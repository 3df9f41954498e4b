import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.language import syntax as s
from igendsl.language.builder.formulas import MAX_STEPS
from igendsl.language.diagnostics import Position
from igendsl.language.formatter import format_source
from igendsl.language.lines import MAX_NESTING
from igendsl.language.parser import MAX_LINE, parse, parse_strictly
from igendsl.language.tokens import KEYWORDS
from igendsl.review.lint import check_sources

SOURCE = """\
select award.title first 3 if year >= 1990  # prizes

predicate birth(p: person) {
  time { start = p.born? }
}
schema life(self) {
  (birth(self)
   | anything)*
}
VP(p) -> "was born" $time.start(p) | date("long") if p.alive in order
test "one" {
  record {"name": "Ada",
          "height": 1.50}
  says "Ada"
}
"""


def only(text):
    (statement,) = parse_strictly(text)
    return statement


def faults(text):
    return [(each.at.line, each.code) for each in parse(text).diagnostics]


def test_not_binds_tighter_than_and_which_binds_tighter_than_or():
    a, b, c = (s.Exists(s.Path.of(name)) for name in "abc")
    assert only("select x if not a and b or c").condition == s.Or((s.And((s.Not(a), b)), c))


def test_a_keyword_is_a_name_wherever_it_cannot_be_a_keyword():
    assert only("select name.first first 2").path == s.Path.of("name", "first")
    assert only("select first if count > count(type)").condition == s.Compare(
        s.Path.of("count"), ">", s.Count(s.Path.of("type"))
    )
    assert only("S -> $a | or").items[0].filters == (s.Filter("or"),)


def test_a_space_before_a_bracket_makes_it_a_group_of_steps():
    steps = only("schema s { a(b) a (b) }").body[0].expression
    assert steps.parts == (s.Call("a", (s.Argument(s.Name("b")),)), s.Call("a"), s.Call("b"))


def test_nodes_know_their_place():
    statements = parse_strictly(SOURCE, "f")
    places = {(type(node), node.at) for statement in statements for node in s.walk(statement)}
    assert (s.SelectionRule, Position("f", 1, 1, 42)) in places
    assert (s.Step, Position("f", 1, 14, 5)) in places
    assert (s.Steps, Position("f", 7, 3, 12)) in places
    assert (s.Call, Position("f", 8, 6, 8)) in places
    assert all(at is not None for _, at in places)


def test_a_record_is_put_on_one_line_with_its_numbers_as_spelled():
    assert parse_strictly(SOURCE)[-1].body[0].json == '{"name": "Ada", "height": 1.50}'


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(ending):
    clean, other = parse_strictly(SOURCE), parse_strictly("\ufeff" + SOURCE.replace("\n", ending))
    assert other == clean
    assert [(each.at, each.comment) for each in other] == [(e.at, e.comment) for e in clean]


def test_every_mistake_is_reported_once_and_the_other_lines_are_read():
    source = """\
selct a
select b if c in {"x",
  "y"
predicate p(x {
  a = = x.a
  b = x.b
}
schema s(x) {
  (p(x)
  p(x)
}
test "t" {
  record {"a": 1
  says "1"
}
ban "ok"
"""
    assert faults(source) == [
        (1, "unknown-keyword"),
        (2, "unclosed-bracket"),
        (4, "unclosed-bracket"),
        (5, "syntax"),
        (9, "unclosed-bracket"),
        (13, "unclosed-bracket"),
    ]
    assert [type(each) for each in parse(source).statements] == [s.Schema, s.Case, s.Ban]


def test_a_block_with_no_end_does_not_swallow_the_next():
    source = "schema a(x) {\n  anything*\npredicate b(x) {\n  say x.a\n}\n"
    assert faults(source) == [(1, "unclosed-block")]
    assert [each.name for each in parse(source).statements] == ["a", "b"]


DEEP = {
    "conditions": lambda n: "select a if " + "not (b or c and " * n + "d" + ")" * n,
    "steps": lambda n: "schema s {\n" + "(anything | anything " * n + ")*" * n + "\n}",
    "groups": lambda n: "predicate p(x) {\n" + "g {\n" * (n - 1) + "}\n" * n,
    "records": lambda n: 'test "t" {\n  record ' + '{"a": ' * n + "1" + "}" * n + "\n}",
}


@pytest.mark.parametrize("kind", DEEP)
def test_nesting_works_up_to_the_limit_and_is_refused_past_it(kind):
    deepest = DEEP[kind](MAX_NESTING)
    assert parse_strictly(format_source(deepest)) == parse_strictly(deepest)
    assert all(each.severity == "warning" for each in check_sources({"f": deepest}))
    for depth in (MAX_NESTING + 1, 5000):
        assert [code for _, code in faults(DEEP[kind](depth))] == ["too-deep"]


def test_an_endless_path_is_refused():
    assert faults("select a" + ".a" * (MAX_STEPS - 1)) == []
    assert faults("select a" + ".a" * MAX_STEPS) == [(1, "too-deep")]


def test_a_huge_line_is_refused():
    assert faults("#" * (MAX_LINE + 1)) == [(0, "too-large")]


def test_half_a_surrogate_pair_is_refused_and_a_whole_one_is_read():
    assert faults(r'ban "\ud83d"') == [(1, "bad-escape")]
    assert only(r'ban "\ud83d\ude00"').phrase == "😀"


SCRAPS = [*sorted(KEYWORDS), *'(){}[]"`$@^*.,:|?=#\\\n\n ', "->", "x", "1", "\n}", "<<<<<<<", "“"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(SOURCE)), st.integers(0, 9), st.sampled_from(SCRAPS))))
def test_a_damaged_file_gets_errors_with_places_or_else_formats(edits):
    text = SOURCE
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    assert all(each.at.line and each.hint for each in check_sources({"f": text}))
    if not parse(text).diagnostics:
        formatted = format_source(text)
        assert format_source(formatted) == formatted
