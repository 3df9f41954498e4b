"""A person's `name`, `pronouns` or `format` line beats a learned one, wherever it stands."""

import pytest

from igendsl.domain import Domain
from igendsl.language.compiler import compile_sources
from igendsl.language.lock import Lock
from igendsl.language.parser import parse_strictly
from igendsl.project import compiled

RECORD = {"name": "Ada", "born": "1901-03-04", "pay": 2500000, "home": "Old Mill"}
WORDS = """\
otherwise select
S -> @x "of" $home(x) "," $born(x) "," "took" @x's $pay(x) "."
"""


def text(learned, own, is_own_first):
    lines = [own, learned] if is_own_first else [learned, own]
    sources = {"d.igen": WORDS + "\n".join(lines)}
    program = compile_sources("d", sources, Lock(parse_strictly(learned)))
    stored = compiled.loads(compiled.dumps(compiled.Compiled(program, {})).encode()).program
    return Domain(stored).generate(RECORD).text


@pytest.mark.parametrize("is_own_first", [True, False])
@pytest.mark.parametrize(
    ("learned", "own", "expected"),
    [
        ("name x: x.name", 'name x: "Dr" x.name', "Dr Ada of"),
        ('pronouns x: "it", "it", "its"', 'pronouns x: "she", "her", "her"', "took her"),
        ('format $born as date("long")', 'format $born as date("y")', ", 1901,"),
        ('format $born as date("long")', 'format as date("y") if value is day', ", 1901,"),
        (
            'format $born as date("long")',
            'format $born as date("y") if value > 2000-01-01',
            "March",
        ),
        ('format $pay as scaled(1000000) | unit("m")', "format $pay as number", " 2,500,000."),
        ('format as the if value like "Old *"', "format $home as plain", "of Old Mill"),
        ('format as the if value like "Old *"', "format $home as upper", "OLD MILL"),
        ('format as the if value like "Old *"', "format $home as quoted", 'of the "Old Mill'),
    ],
)
def test_a_person_s_line_beats_a_learned_one_and_does_no_more(learned, own, expected, is_own_first):
    assert expected in text(learned, own, is_own_first)
