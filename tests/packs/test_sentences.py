"""Each paragraph of `sentences/CODE.txt` is some rules, a record and the right text."""

import json
from pathlib import Path

import pytest

from tests.support.sentences import said

CASES = [
    (path.stem, case.splitlines())
    for path in sorted(Path(__file__).with_name("sentences").glob("*.txt"))
    for case in path.read_text("utf-8").split("\n\n")
]


@pytest.mark.parametrize(("language", "lines"), CASES, ids=[lines[-1] for _, lines in CASES])
def test_a_sentence_is_as_a_copy_editor_would_have_it(language, lines):
    *rules, record, right = lines
    assert said(language, "", json.loads(record), "\n".join(rules)) == right
