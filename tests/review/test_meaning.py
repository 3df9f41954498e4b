import pytest

from igendsl.language import syntax as s
from igendsl.review.diffing import compare_sources
from igendsl.review.meaning import compare
from tests.language.trees import KINDS, Trees


def schema(*lines):
    return "schema s(p) {\n" + "\n".join(lines) + "\n}\n"


def sentences(old, new):
    return [change.sentence for change in compare_sources({"old": old}, {"new": new})]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("select a\nselect b", "# Why\n\nselect   b  # because\nselect a"),
        ("select birthDate", "select `birth date`"),
        ('select a if value in {"x", "y"} and b', 'select a if b and value in {"y", "x"}'),
        ('VP(p) -> "at" $a(p, q) if q.b', 'VP(x) -> "at" $a(x, y) if y.b'),
        (schema("a(p) b(p)"), schema("a(p)", "# then", "b(p)")),
        ("predicate a(p) { say p.x, p.y }", "predicate a(p) {\nsay p.x\nsay p.y\n}"),
        ("order a before b, c", "order a before c\norder a before b"),
        ('values a = {"x", "y"}', 'values a = {"y", "x"}'),
        ("let birthYear = year(born)", "let birth_year = (year(Born))"),
        ('S -> ["a" $b(p) if p.c] {is: p}', 'S -> [\n"a" $b(q)\nif q.c\n] {is: q}'),
        ("", "otherwise omit\nset ranker = nearest"),
        ("format $a as lower\nformat $b as lower", "format $b as lower\nformat $a as lower"),
    ],
)
def test_layout_comments_and_spelling_are_no_change(old, new):
    assert sentences(old, new) == []


CHANGES = [
    ("", "let a = b - c", "a is now computed as `b - c`"),
    ("let a = b - c", "let a = c - b", "a is now computed as `c - b` (was `b - c`)"),
    ("let a = b[1]", "let a = b[2]", "a is now computed as `b[2]` (was `b[1]`)"),
    ('values a = {"x"}', 'values a = {"x", "y"}', 'the set a now also has "y"'),
    (
        "select a if value in b",
        "select a if value in c",
        "a is now selected if value in c (was selected if value in b)",
    ),
    (
        "select a",
        "select a by b descending",
        "a is now selected, sorted by b descending (was selected)",
    ),
    ("", "type town if mayor", "town is now a type, which anything has if mayor"),
    ("", 'use "x.igen"', 'the rules of "x.igen" are now used'),
    ("seen a", "", "a is no longer noted as seen and left out"),
    ("", "records in games", "the records are now the items of games"),
    ("", "group day by m = month(d)", "rows are now grouped by m = month(d), as the items day"),
    ("items s from a, b", "items s from a", "the list of items s no longer has b"),
    ("", 'lookup c in "c.csv" by k', 'c is now looked up in "c.csv" by k'),
    (
        "items s from a\ngroup g by k",
        "group g by k\nitems s from a",
        "`group g by k` now applies before `items s from a`",
    ),
    (
        "output a = s",
        "output a = s within 9 words",
        "the output a is now within 9 words (was of any length)",
    ),
    ("", "priority $a, $b", "a length limit now drops $a, $b last"),
    ("", "features p: past if p.died", "an entity p is now past if p.died"),
    (
        "",
        'word "ox": noun, plural = "oxen"',
        'the word "ox" is now described as noun, plural = "oxen"',
    ),
    ("", "set language = de", "language is now de (was en)"),
    (schema("a(p)"), schema("a(p) if p.b"), "in schema s, a now comes only if p.b (was always)"),
    (
        schema("a(p)"),
        schema("a(p) again"),
        "in schema s, a can now use facts that are already planned",
    ),
    (schema("say A say B"), schema("say B say A"), "in schema s, say B now comes before say A"),
    (
        schema("for g in p.goal (say G(g))"),
        schema("for g in p.goal by minute first 3 (say G(g))"),
        "in schema s, the loop over p.goal now takes the first 3, sorted by minute "
        "(was all items, in the record's order)",
    ),
    (
        'S -> "won" $a',
        'S -> ("won" | "took") $a',
        '$a is now said as "(won | took) $a" (was "won $a")',
    ),
    (
        "S -> {is: past} $a",
        "S -> {is: plural} $a",
        '$a is now said as "{is: plural} $a" (was "{is: past} $a")',
    ),
    ('select a.b if value = "x"', 'select a.b if value in {"x", "y"}', 'a.b now also selects "y"'),
    ('select a if value != "x"', 'select a if value not in {"x", "y"}', 'a no longer selects "y"'),
    ("select a", "omit a", "a is now omitted (was selected)"),
    ("select a first 2", "select a first 3", "a is now selected, up to 3 (was selected, up to 2)"),
    ("select a if b > 1", "", "a is no longer selected if b > 1"),
    ("", "otherwise select", "facts that no rule names are now selected"),
    ("order a before b", "order b before a", "b now comes before a"),
    ("order a before b, c", "order a before b", "a no longer has to come before c"),
    (schema("a(p) b(p)?"), schema("b(p)? a(p)"), "in schema s, b now comes before a"),
    (
        schema("a(p) sentence b(p) c(p) sentence d(p)"),
        schema("a(p) sentence b(p) c(p) d(p) sentence"),
        "in schema s, d has moved, and is now after c",
    ),
    (schema("a(p)"), schema("a(p)?"), "in schema s, a is now optional, at most once"),
    (schema("a(p)"), schema("a(p) b(p)*"), "in schema s, `b(p)*` is a new step, after a"),
    (
        schema("a(p) paragraph b(p)"),
        schema("a(p) b(p)"),
        "in schema s, `paragraph` is no longer a step",
    ),
    (
        "predicate a(p) { say p.x }",
        "predicate a(p) { say p.x, p.y }",
        "predicate a now also says p.y",
    ),
    (
        "predicate a(p) { say p.x, p.y }",
        "predicate a(p) { say p.y, p.x }",
        "predicate a now says its facts in another order",
    ),
    (
        'VP(p) -> "is in" $a(p)',
        'VP(p) -> "lies in" $a(p)',
        '$a is now said as "lies in $a" (was "is in $a")',
    ),
    ('VP(p) -> "in" $a(p)', 'prefer VP(p) -> "in" $a(p)', '"in $a" is now preferred for $a'),
    (
        'VP(p) -> "in" $a(p)',
        'VP(p) -> "in" $a(p) if p.b',
        '"in $a" is now used if p.b (was always)',
    ),
    (
        'VP(p) -> $a(p) "of" $b(q)',
        'VP(p) -> $a(q) "of" $b(p)',
        '$a with $b is now said by `VP(p) -> $a(q) "of" $b(p)` (was `VP(p) -> $a(p) "of" $b(q)`)',
    ),
    ('VP(p) -> "in" $a(p)', "", '$a can no longer be said as "in $a"'),
    ("", "set ngrams = 2, 1", "ngrams is now 1, 2 (was 1, 2, 3)"),
    (
        'alias $a = "x": "y"',
        'alias $a = "x": "y", "z"',
        '"z" is now recognised as words for $a = "x"',
    ),
    (
        "name p: p.a\nname p: p.b",
        "name p: p.b\nname p: p.a",
        "`name p: p.b` now applies before `name p: p.a`",
    ),
    ("", "".join(f'example "{n}"\n' for n in range(9)), "9 examples are new"),
    (
        'format as lower if value in {"a", "b", "c", "d", "e"}',
        'format as lower if value in {"a", "b", "c", "d", "f"}',
        'the condition of `format as lower` gains `value = "f"` and loses `value = "e"`',
    ),
    ("", 'ban "very"', '"very" is now banned'),
]


@pytest.mark.parametrize(("old", "new", "sentence"), CHANGES)
def test_a_change_is_one_plain_sentence(old, new, sentence):
    assert sentences(old, new) == [sentence]
    assert sentences(new, old)


def test_a_reworded_production_is_paired_with_the_one_most_like_it():
    old = 'VP(p) -> "was first built in" $a(p)'
    new = 'VP(p) -> "dates from" $a(p)\nVP(p) -> "was built in" $a(p)'
    assert sentences(old, new) == [
        '$a can now be said as "dates from $a"',
        '$a is now said as "was built in $a" (was "was first built in $a")',
    ]


def test_a_new_first_schema_is_a_new_start():
    other = "schema t(p) {\nanything*\n}\n"
    assert sentences(schema("a(p)") + other, other + schema("a(p)")) == [
        "texts now start from schema t (was s)"
    ]


@pytest.mark.parametrize("kind", [k for k in KINDS if k is not s.Setting], ids=lambda k: k.__name__)
def test_any_change_of_any_statement_is_told_and_no_change_is_not(kind):
    trees = Trees(kind.__name__)
    for _ in range(15):
        old, new = trees.statement(kind), trees.statement(kind)
        assert compare([old], [old]) == []
        changes = compare([old], [new])
        assert changes or old == new
        assert all(each.sentence and each.to_json()["area"] != "language packs" for each in changes)
