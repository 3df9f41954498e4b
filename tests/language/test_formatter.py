import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl import packs
from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import WIDTH, format_node, format_source, format_statements
from igendsl.language.parser import parse_strictly
from igendsl.language.tokens import KEYWORDS

AWKWARD = [
    "a b",
    "",
    "1st",
    "a.b",
    "a.",
    "^a",
    "@type",
    "@",
    "$",
    "`",
    '"',
    "\\",
    "#",
    "é-ü",
    "名前",
]
texts = st.text(max_size=6) | st.sampled_from(["a\nb", '"\\', "\u2028", "# {", "\U000e0001", "2"])
words = st.sampled_from(sorted(KEYWORDS)) | st.sampled_from(["p", "x_1", "VP", *AWKWARD]) | texts
words = words.filter(lambda word: word != s.ANY)
remarks = st.sampled_from(["", "", "10+ texts", "# loud", ' "indented" {'])


def some(strategy, least=1, most=3):
    return st.lists(strategy, min_size=least, max_size=most).map(tuple)


def maybe(strategy):
    return st.none() | strategy


def line(kind, *fields):
    return st.builds(kind, *fields, comment=remarks)


def body(*lines):
    comments = st.builds(s.Comment, remarks)
    return some(st.one_of(comments, *lines), 0)


def one_of(*choices):
    return st.sampled_from(choices)


flags = st.booleans()
names = st.builds(s.Name, words)
paths = st.builds(s.Path, some(st.builds(s.Step, words, flags)))
targets = paths | st.builds(lambda rest: s.Path.of(s.ANY, *rest), some(words, 0))
tags = st.builds(s.Slot, words | st.just(s.ANY))
filters = st.builds(s.Filter, words, some(texts, 0))
slots = st.builds(s.Slot, words | st.just(s.ANY), some(names, 0), some(filters, 0, 2))
constants = (
    st.builds(s.Constant, texts)
    | st.builds(s.Constant, one_of("0", "-2.50", "1e3"), st.just("number"))
    | st.builds(s.Constant, st.dates().map(str), st.just("date"))
)
operands = paths | slots | constants | st.builds(s.Count, paths | slots)
conditions = st.recursive(
    st.builds(s.Compare, operands, one_of("=", "!=", "<", "<=", ">", ">="), operands)
    | st.builds(s.Member, operands, some(constants, 0))
    | st.builds(s.Like, operands, some(texts, 0))
    | st.builds(s.IsA, operands, names)
    | st.builds(s.Exists, paths | slots),
    lambda inner: st.one_of(
        st.builds(s.Not, inner),
        st.builds(s.Some, paths, inner),
        st.builds(s.And, some(inner, 2)),
        st.builds(s.Or, some(inner, 2)),
    ),
    max_leaves=4,
)
guards = maybe(conditions)
calls = st.builds(
    s.Call, words | st.just("long" * 12), some(st.builds(s.Argument, names, maybe(names)), 0)
)
expressions = st.recursive(
    calls | st.builds(s.Boundary, one_of("paragraph", "sentence")),
    lambda inner: st.one_of(
        st.builds(s.Repeat, inner, one_of("?", "*", "+")),
        st.builds(s.Series, some(inner, 2)),
        st.builds(s.Choice, some(inner, 2)),
    ),
    max_leaves=8,
)
modes = one_of("free", "required", "optional")
parameters = some(st.builds(s.Parameter, words, maybe(names), modes), 0)
outputs = line(s.Output, words, paths, flags)
groups = line(s.OutputGroup, words, body(outputs, line(s.OutputGroup, words, body(outputs))))
predicate_lines = line(s.Where, conditions), line(s.Focus, some(names)), line(s.Say, some(paths))
items = st.one_of(
    st.builds(s.Words, texts),
    slots,
    st.builds(s.Mention, names, flags),
    st.builds(s.Category, words, some(names, 0), maybe(names)),
    st.builds(s.Agree, slots, texts, texts),
)
heads = st.builds(s.Category, words, some(names, 0))
records = line(s.CaseRecord, one_of("{}", '{"a": [1.50, {"b": null}], "#": "}"}'))
expectations = line(s.Expectation, one_of("text", "says", "never"), texts)
actions = one_of("select", "omit", "consult")
simple = st.one_of(
    line(s.Setting, words, some(words)),
    line(s.TypeDeclaration, words, some(names, 0)),
    line(s.Split, words, some(texts)),
    line(s.Alias, words, texts, some(texts), flags),
    line(s.Otherwise, one_of("select", "omit")),
    line(s.Precedence, names | tags, some(names | tags)),
    line(s.Ordering, some(names | tags)),
    line(s.Without, some(names)),
    line(s.Together, some(tags)),
    line(s.Example, texts),
    line(s.Ban, texts),
    line(s.Case, texts, body(records, expectations)),
)
KINDS = {
    "simple": simple,
    "selection": line(s.SelectionRule, actions, targets, guards, maybe(st.integers(0, 99))),
    "predicate": line(s.Predicate, words, parameters, body(outputs, groups, *predicate_lines)),
    "schema": line(s.Schema, words, parameters, body(line(s.Steps, expressions))),
    "production": line(s.Production, heads, some(items), guards, flags, flags),
    "naming": st.one_of(
        line(s.Naming, words, some(st.builds(s.Words, texts) | paths), guards, flags),
        line(s.Pronouns, words, texts, texts, texts, guards),
        line(s.Format, some(tags, 0), some(filters), guards),
    ),
}


def comments(statements):
    nodes = (node for statement in statements for node in s.walk(statement))
    return [node.comment for node in nodes if isinstance(node, s.Line)]


@pytest.mark.parametrize("kind", KINDS)
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(data=st.data())
def test_any_tree_prints_as_text_that_parses_back_to_it(kind, data):
    statements = data.draw(some(KINDS[kind]))
    text = format_statements(statements)
    parsed = parse_strictly(text)
    assert parsed == statements
    assert comments(parsed) == comments(statements)
    assert format_statements(parsed) == text


def test_layout_is_made_even_and_nothing_is_aligned():
    source = "\n\nselect   a.b   if x>1   #why\n\n\n\nomit\tc\npredicate p( x:t ){\n\n say x.a\n\n}"
    assert format_source(source) == (
        "select a.b if x > 1  # why\n\nomit c\npredicate p(x: t) { say x.a }\n"
    )


def test_comments_inside_brackets_move_above_their_line():
    source = 'select a if value in {  # one\n  "x",  # two\n  # three\n  "y",\n}  # four\n'
    assert (
        format_source(source) == '# one\n# two\n# three\nselect a if value in {"x", "y"}  # four\n'
    )


def test_comments_around_braces_are_kept():
    source = "predicate p(x) {  # one\n  say x.a  # two\n}  # three\n"
    assert format_source(source) == "predicate p(x) {  # one\n  say x.a  # two\n}\n# three\n"


def test_a_comment_with_a_line_break_cannot_become_a_statement():
    built = [s.Ban("a", comment="x\nselect secret"), s.Comment("y\rselect secret")]
    parsed = parse_strictly(format_statements(built))
    assert [type(each) for each in parsed] == [s.Ban, s.Comment, s.Comment]


def test_a_long_group_of_a_schema_gets_a_line_for_each_part():
    steps = [f"a_step_with_a_long_name_{number}(self)" for number in range(4)]
    lines = format_source(f"schema s(self) {{\n({' | '.join(steps)})*\n}}").splitlines()
    assert lines[1:-1] == ["  (", f"    {steps[0]}", *(f"    | {x}" for x in steps[1:]), "  )*"]


def test_a_long_production_stays_on_one_line():
    source = f'S -> "{"word " * WIDTH}" $a\n'
    assert format_source(source) == source


def test_names_are_quoted_only_where_they_must_be():
    printed = [format_node(s.Path.of(*names)) for names in (["name"], ["if"], ["a", "if"], ["a b"])]
    assert printed == ["name", "`if`", "a.if", "`a b`"]


def test_a_file_that_does_not_parse_is_not_formatted():
    with pytest.raises(IgenError, match="unclosed-quote"):
        format_source('ban "a')


def test_the_prelude_is_formatted():
    for read in packs.load("en").rules.values():
        assert format_source(read()) == read()
