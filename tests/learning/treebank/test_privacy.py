"""What is learned from a treebank passes the same guard as what is learned from pairs."""

import json

import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.learning.learn import Options, learn
from tests.learning.treebank.test_induction import row

PEOPLE = ["Ada Quill", "Bo Tern", "Cy Moor", "Di Fell"]
LEFT = [f"(S (NP [WHO {who}]) (VP left (NP [FIRM Guild{who[0]}])) .)" for who in PEOPLE]
JAILED = "(S (NP [WHO Ed Vane]) (VP left (NP [FIRM Kiln]) (PP in (NP [DISGRACE fraud]))) .)"
UNMARKED = "(S (NP [WHO Flo Rudd]) (VP joined (NP Quill) (PP at (NP [FIRM Mill]))) .)"


def learned(folder, sentences, **options):
    treebank = folder / "bank.jsonl"
    treebank.write_text("".join(json.dumps(row(each)) + "\n" for each in sentences))
    files = learn(treebank, "d", folder, options=Options(**options)).merge.files
    return "".join(files.values()).lower()


@pytest.mark.parametrize("is_public", [False, True])
def test_a_tag_of_one_subject_is_written_only_if_attributes_are_public(tmp_path, is_public):
    files = learned(tmp_path, [*LEFT, JAILED], public_attributes=is_public)
    assert "$firm" in files and ("disgrace" in files) == is_public


def test_a_name_that_was_left_unmarked_is_not_written(tmp_path):
    files = learned(tmp_path, [*LEFT, UNMARKED])
    assert '"left"' in files and "quill" not in files


def test_a_treebank_of_which_nothing_may_be_written_is_refused(tmp_path):
    with pytest.raises(IgenError, match="fewer than three subjects"):
        learned(tmp_path, LEFT[:2])
