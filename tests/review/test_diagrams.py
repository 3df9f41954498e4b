import re

from igendsl.domain import Domain
from igendsl.language.compiler import prelude
from igendsl.language.parser import parse_strictly
from igendsl.review.diagrams import network_diagram, schema_diagram


def test_a_schema_is_drawn_as_its_automaton():
    source = "predicate a(p) { say p.a }\nschema s(p) {\n  a(p) anything*\n}\n"
    assert schema_diagram(Domain.from_source(source).program).mermaid().splitlines() == [
        "flowchart LR",
        '  entry(["s"])',
        '  s0(("0"))',
        '  s1((("1")))',
        "  entry --> s0",
        '  s0 -->|"a#40;p#41;"| s1',
        '  s1 -->|"anything"| s1',
    ]


def test_rules_that_begin_alike_share_their_patterns_and_joins():
    source = 'set prelude = none\nS -> $a(x) "and" $b(x)\nS -> $a(x) "or" $b(x)\n'
    diagram = network_diagram(Domain.from_source(source))
    assert [(v.shape, v.lines[-1]) for v in diagram.vertices] == [
        ("pattern", "$a"),
        ("pattern", "$b"),
        ("join", "join on subject"),
        ("rule", "domain.igen:2"),
        ("rule", "domain.igen:3"),
    ]
    assert len(diagram.arrows) == 4


def test_the_words_of_a_rule_are_no_markup_in_either_language():
    source = 'set prelude = none\nS -> "<b>\\"] --> x &lt; \\\\N" $a if $a = "`q`"\n'
    diagram = network_diagram(Domain.from_source(source))
    for line in diagram.mermaid().splitlines()[1 : 1 + len(diagram.vertices)]:
        assert re.fullmatch(r'  n\d+[(\[{]+"([\w .,]|#\d+;|<br>)*"[)\]}]+', line)
    assert r"\"<b>\\\"] --> x &amp;lt; \\\\N\"" in diagram.graphviz()


def test_a_network_can_be_cut_down_to_one_attribute(walks, command):
    out = command("show", "network", "--only", "sight", "--format", "graphviz").out
    assert re.findall(r"(?:rules|grammars)/walks.igen:\d", out) == [
        "grammars/walks.igen:4",
        "rules/walks.igen:5",
    ]
    assert "did you mean `sight`" in command("show", "network", "--only", "sihgt").err
    assert "did you mean `walk`" in command("show", "schema", "wlak").err


def test_the_prelude_is_printed_as_it_is_compiled(command):
    assert parse_strictly(command("show", "prelude").out) == prelude()


def test_a_step_is_drawn_with_the_conditions_and_loops_above_it(walks, rewrite, command):
    rewrite("schemas/walks.igen", "size(w)?", "for i in w.inn first 2 (say VP(i) if w.length > 9)")
    out = command("show", "schema", "--format", "graphviz").out
    assert 'label="say VP(i) if w.length > 9 for i in w.inn first 2"' in out


def test_a_let_is_drawn_with_the_lets_that_it_waits_for(walks, rewrite, command):
    rewrite("rules/walks.igen", "omit warden", "let there = length / 2\nlet rest = length - there")
    out = command("show", "network", "--format", "graphviz", "--only", "rest").out
    assert "there is computed" in out and "let rest = length - there" in out
