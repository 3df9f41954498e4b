import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.learning.treebank import input_record, learn_shape, parse_annotation

CORPUS = [
    "[WHO-1+2 Ada], [AGE-1 61], [JOB-2+3 chair] of [FIRM-3 Acme], and [WHO Bo] joined.",
    "[WHO Cy], [JOB-1 chair] and [JOB-2 owner] of [FIRM-1+2 Acme], joined.",
    "[WHO-1 Di] and [WHO-2 Ed] joined the [BODY-1+2 board].",
]
SHAPE = learn_shape([parse_annotation(each) for each in CORPUS])


def test_tags_with_no_indices_make_a_flat_record():
    annotated = "[WHO Ada], [? a sailor], became [POST chair] and [POST owner]."
    assert input_record(annotated) == {"who": "Ada", "post": ["chair", "owner"]}


def test_linked_tags_nest_and_the_first_mentioned_owns():
    assert input_record("[WHO-1 Ada], [AGE-1 61], and [WHO-2 Bo], [AGE-2 44]") == {
        "who": [{"name": "Ada", "age": "61"}, {"name": "Bo", "age": "44"}]
    }


def test_a_tag_that_the_corpus_links_to_a_list_owns_it_in_every_sentence():
    assert input_record(CORPUS[0], SHAPE) == {
        "who": [
            {"name": "Ada", "age": "61", "firm": {"name": "Acme", "job": "chair"}},
            {"name": "Bo"},
        ]
    }
    assert input_record(CORPUS[1], SHAPE) == {
        "who": {"name": "Cy", "firm": {"name": "Acme", "job": ["chair", "owner"]}}
    }


def test_a_sentence_with_one_entity_needs_no_indices():
    assert input_record("[WHO Ada], [AGE 61], [JOB chair] of [FIRM Acme]", SHAPE) == {
        "who": {"name": "Ada", "age": "61", "firm": {"name": "Acme", "job": "chair"}}
    }


def test_a_tag_with_no_index_is_not_guessed_to_belong_to_one_of_two():
    assert input_record("[WHO Ada] and [WHO Bo], [AGE 61]", SHAPE) == {
        "who": [{"name": "Ada"}, {"name": "Bo"}],
        "age": "61",
    }


def test_a_tag_with_no_index_stays_out_of_an_entity_whose_own_is_indexed():
    assert input_record("[WHO Ada], [JOB clerk] and [JOB-1 chair] of [FIRM-1 Acme]", SHAPE) == {
        "who": {"name": "Ada", "job": "clerk", "firm": {"name": "Acme", "job": "chair"}}
    }


def test_what_all_entities_share_belongs_to_the_frame_that_holds_them():
    assert input_record(CORPUS[2], SHAPE) == {
        "who": [{"name": "Di"}, {"name": "Ed"}],
        "body": "board",
    }
    shared = "[WHO-1+3 Di], [JOB-3 chair], and [WHO-2 Ed] are both [JOB-1+2 owner]"
    assert input_record(shared, SHAPE) == {
        "who": [{"name": "Di", "job": "chair"}, {"name": "Ed"}],
        "job": "owner",
    }


def test_a_tag_shared_by_some_entities_but_not_all_is_refused():
    with pytest.raises(IgenError, match="`AGE` belongs to several entities but not to all"):
        input_record("[WHO-1 Ada] and [WHO-2 Bo], both [AGE-1+2 61], and [WHO Cy]", SHAPE)
