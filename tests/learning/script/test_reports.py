"""What is learned from the report examples' own output is true of new data."""

import pytest

from tests.learning.script.reports import CHECKS, INVENTED, checked, example, relearned


@pytest.mark.parametrize("name", INVENTED)
def test_the_check_confirms_an_examples_sentences_and_few_about_another_record(name):
    rows = INVENTED[name](30, 0)
    found = checked(name, example(name), rows)
    assert [sentence for sentence, is_true in found if not is_true] == []
    assert sum(CHECKS[name](sentence, rows, 0) for sentence, _ in found) < len(found) / 5


@pytest.mark.parametrize(("name", "seed", "least"), [("football", 6, 60), ("jobs", 1, 150)])
def test_each_sentence_about_new_data_is_true(name, seed, least):
    domain = relearned(name, INVENTED[name](48, seed)).domain("d")
    found = checked(name, domain, INVENTED[name](60, 0))
    assert [sentence for sentence, is_true in found if not is_true] == []
    assert len(found) >= least


def test_a_script_does_not_give_way_to_a_list_of_facts_that_has_more_numbers():
    domain = relearned("football", INVENTED["football"](120, 1)).domain("d")
    assert all(is_true for _, is_true in checked("football", domain, INVENTED["football"](20, 0)))
