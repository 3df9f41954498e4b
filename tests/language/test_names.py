"""A word is a keyword only where it cannot be a name, so no name of a user's is taken away."""

import pytest

from igendsl.language import syntax as s
from igendsl.language.compiler import compile_sources
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import format_node
from igendsl.language.parser import parse_strictly
from igendsl.language.tokens import FLAGS, KEYWORDS, NEVER_HEADS, RESERVED

FREE = sorted(KEYWORDS.difference(RESERVED, FLAGS))
AS_ATTRIBUTE = (
    "select @ first 2 if @ > 1 and @.@ or count(@) = @",
    "let @ = @ - @ if @ else sum(@ where @ by @ descending)",
    "select @ by @, @ descending",
    "group @ by @, @ = @",
    "items @ from @, @",
    "name p: p.@ p.@ if p.@",
)
AS_CATEGORY = "@ -> @", "@(p) -> $a(p) @(p) $b @ if p.x", 'prefer @ -> [@ "a"] ("b" @)'


def same(template, word):
    def read(spelling):
        return parse_strictly(template.replace("@", spelling))

    return read(word) == read(f"`{word}`")


@pytest.mark.parametrize("template", AS_ATTRIBUTE)
def test_a_keyword_can_be_an_attribute(template):
    assert [word for word in FREE if not same(template, word)] == []


@pytest.mark.parametrize("template", AS_CATEGORY)
def test_a_keyword_can_be_a_category(template):
    words = [word for word in (*FREE, *FLAGS) if word not in (*NEVER_HEADS, "agree", "ending")]
    assert [word for word in words if not same(template, word)] == []


@pytest.mark.parametrize("word", ["say", "again", "for", "first", "else"])
def test_a_keyword_can_be_a_predicate(word):
    assert same("predicate @(p) { say p.x }\nschema s(p) {\n  a @* @ b(p)? (@ | @(p))\n}", word)


def test_a_predicate_called_again_in_another_file_is_not_mistaken_for_the_keyword():
    files = {
        "a.igen": "predicate again(p) { say p.x }\npredicate one(p) { say p.y }",
        "b.igen": "schema s(p) {\n  one(p) again\n}",
    }
    with pytest.raises(IgenError, match="backtick"):
        compile_sources("d", files)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('S -> VP (p) $a (p, q) | date ("long")', 'S -> VP(p) $a(p, q) | date("long")'),
        ('S -> VP ("a") $a (B C)', 'S -> VP ("a") $a (B C)'),
        ("S -> $a if $b in order", "S -> $a if $b in order"),
        ("select a if count (b) > 1", "select a if count(b) > 1"),
        ("let a = b -1 - -2*c", "let a = b - 1 - -2 * c"),
        ("let a = 2-1", "let a = 2 - 1"),
        ("let a = (b - c) - (d - e) * (f)", "let a = b - c - (d - e) * f"),
        ("select a by b ascending", "select a by b"),
        ("select `true` if true", "select `true` if true"),
    ],
)
def test_spaces_and_brackets_are_read_as_people_mean_them(written, meant):
    assert [format_node(each) for each in parse_strictly(written)] == [meant]


def test_a_bar_before_a_lower_case_name_is_a_filter_and_otherwise_divides():
    (production,) = parse_strictly("S -> ($a | upper | B | `c`)")
    first, *others = production.items[0].branches
    assert first.items[0].filters == (s.Filter("upper"),) and len(others) == 2


@pytest.mark.parametrize(
    "formula", ["a" + " + a" * 5000, "- " * 5000 + "a", "a if b else " * 5000 + "c"]
)
def test_an_endless_chain_is_refused(formula):
    with pytest.raises(IgenError, match="too-deep"):
        parse_strictly(f"let x = {formula}")
