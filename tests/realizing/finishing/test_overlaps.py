import pytest

from igendsl import Domain

RULES = """
otherwise select
format as the if value like {"United *", "inn"}
VP(x) -> "lies in" $town(x) "," $land(x)
VP(x) -> "climbed" $feat(x)
VP(x) -> "was born in" $place(x)
NP(x) -> "a" $style(x) $kind(x)
"""


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"town": "Ash, Orn", "land": "Orn"}, "Ada lies in Ash, Orn."),
        ({"town": "Ash", "land": "United Isles"}, "Ada lies in Ash, United Isles."),
        ({"place": "born in Ur"}, "Ada was born in Ur."),
        ({"place": "in Ur"}, "Ada was born in Ur."),
        ({"feat": "climbed two peaks"}, "Ada climbed two peaks."),
        ({"style": "Ornish", "kind": "Ornish potter"}, "Ada is an Ornish potter."),
        ({"style": "Ornish", "kind": "inn"}, "Ada is an Ornish inn."),
    ],
)
def test_words_that_are_already_there_are_not_written_again(facts, expected):
    text = Domain.from_source(RULES).generate({"name": "Ada"} | facts)
    assert text.text == expected
    assert {text.text[s.start : s.end] for s in text.facts} == {"Ada", *facts.values()}
