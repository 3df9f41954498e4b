# ruff: noqa: E501
import json

import pytest

from igendsl.learning.expectations import contains

TESTS = """\
# As written, not as formatted.
test "a short one" {
  record {"name": "Salt Path",
          "length": 7.50}
  text   "Salt Path runs for 7.50 km."   # exact
  says "runs for"
  never "None"
}
"""


@pytest.fixture
def tests(walks):
    path = walks.root / "rules/walks.tests.igen"
    path.write_bytes(TESTS.replace("\n", "\r\n").encode())
    return path


def test_passing_tests_report_their_coverage(tests, command):
    assert command("test")[:2] == (
        0,
        "walks: 1 passed, 0 failed; the tests use 4 of 16 rules (25%)\n",
    )
    assert 'unused grammars/walks.igen:4  VP(w) -> "passes a"' in command("test", "--coverage").out
    assert [command("test", "--min-coverage", each).status for each in ("25", "26")] == [0, 1]


def test_each_failure_names_its_line_and_shows_the_words(tests, rewrite, command):
    rewrite("grammars/walks.igen", "runs for", "is none but")
    ran = command("test")
    assert ran.status == 1
    assert ran.out.splitlines()[:4] == [
        'FAILED test "a short one"',
        "  rules/walks.tests.igen:5: the text differs: Salt Path [-runs for-]{+is none but+} 7.50 km.",
        '  rules/walks.tests.igen:6: the text does not say "runs for": Salt Path is none but 7.50 km.',
        '  rules/walks.tests.igen:7: the text says "None": Salt Path is none but 7.50 km.',
    ]
    assert not json.loads(command("test", "--format", "json").out)["domains"][0]["tests"][0][
        "passed"
    ]


def test_update_rewrites_the_expected_text_and_no_other_byte(tests, rewrite, command):
    before = tests.read_bytes()
    rewrite("grammars/walks.igen", '"km"', '"km, or so"')
    assert command("test", "--update").status == 0
    assert tests.read_bytes() == before.replace(b'text   "', b'text "').replace(
        b"km.", b"km, or so."
    )


def test_update_does_not_give_up_what_a_test_insists_on(tests, rewrite, command):
    rewrite("grammars/walks.igen", "runs for", "covers")
    assert command("test", "--update").status == 1
    assert 'says "runs for"' in tests.read_text()


def test_a_record_that_fails_is_a_failure_of_its_test_alone(tests, command):
    tests.write_text(TESTS + 'test "wrong" {\n  record {"colour": "red"}\n  text ""\n}\n')
    ran = command("test", "--update")
    assert ran.status == 1
    assert "shares no attribute" in ran.out
    assert "1 passed, 1 failed" in ran.out


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("He left.", "he", True),
        ("On the way.", "he", False),
        ("In 19010.", "1901", False),
        ("東京都に", "京都", True),
    ],
)
def test_a_phrase_is_matched_as_whole_words(text, phrase, found):
    assert contains(text, phrase) == found
