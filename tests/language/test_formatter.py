import pytest

from igendsl import packs
from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import WIDTH, format_node, format_source, format_statements
from igendsl.language.parser import parse, parse_strictly
from tests.language.trees import KINDS, Trees


def comments(statements):
    nodes = (node for statement in statements for node in s.walk(statement))
    return [node.comment for node in nodes if isinstance(node, s.Line)]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_any_tree_prints_as_text_that_parses_back_to_it(kind):
    trees = Trees(kind.__name__)
    for _ in range(200 if kind in (s.Production, s.Schema, s.Let) else 30):
        statements = trees.statement(kind), trees.statement(kind)
        text = format_statements(statements)
        parsed = parse_strictly(text)
        assert parsed == statements, text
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


LONG = {
    "a set": """\
values coastal_towns_of_the_north_and_the_west = {
  "Aberystwyth",
  "Berwick-upon-Tweed",
  "Kingston upon Hull",
}  # why
""",
    "a condition": """\
select award.title if (
  award.year > 1990
  and award.title not in {"Golden Raspberry", "Darwin Award"}
  and not award.withdrawn
)
""",
    "a choice of values": """\
let outcome_for_the_home_side = (
  "win" if score.ft[1] > score.ft[2]
  else "loss" if score.ft[1] < score.ft[2]
  else "draw"
)
""",
    "a function": """\
let late_goals_of_the_home_side = sorted(
  first_half.goals1,
  second_half.goals1
  where minute > 85 and not penalty
  by minute, offset descending
)
""",
    "alternatives": """\
S -> $winner(x) (
  "edged past" if x.margin < 5
  else "comfortably beat" if x.margin < 20
  else "routed"
) $loser(x) ["at" $venue(x)] "."
""",
    "a sentence in brackets": """\
S -> (
  "In a match that few of those who saw it will forget," $winner(x) "came from behind to beat"
  $loser(x) "."
)
""",
}


@pytest.mark.parametrize("kind", LONG)
def test_a_long_statement_breaks_inside_brackets(kind):
    (statement,) = parse_strictly(LONG[kind])
    assert len(format_node(statement)) > WIDTH and "\n" not in format_node(statement)
    assert format_statements([statement]) == LONG[kind]


def test_a_long_production_with_no_brackets_stays_on_one_line():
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


def test_a_list_of_paths_is_a_rule_for_each_and_stays_a_list():
    listed = "select a, b.c, `d e`  # why\nomit f, *.g\nomit h\nconsult first, by\n"
    single = (
        "select a\nselect b.c\nselect `d e`\nomit f\nomit *.g\nomit h\nconsult first\nconsult by"
    )
    assert parse(listed) == parse(single)
    assert format_source(listed.replace(", ", " ,")) == listed


def test_a_long_list_of_paths_goes_on_in_another_rule():
    formatted = format_source("select " + ", ".join(f"attribute_{n}" for n in range(12)))
    assert [line.split(", ")[0] for line in formatted.splitlines()] == [
        "select attribute_0",
        "select attribute_7",
    ]
    assert format_source(formatted) == formatted


def test_a_path_taken_out_of_a_list_leaves_the_others_their_action():
    kept, _, *rest = parse("omit a\nselect b, c, d").statements
    assert format_statements([kept, *rest]) == "omit a\nselect c, d\n"
