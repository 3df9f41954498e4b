import pytest

from igendsl.review.diffing import compare_sources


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
        ("", "otherwise omit\nset ranker = nearest"),
        ("format $a as lower\nformat $b as lower", "format $b as lower\nformat $a as lower"),
    ],
)
def test_layout_comments_and_spelling_are_no_change(old, new):
    assert sentences(old, new) == []


CHANGES = [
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
