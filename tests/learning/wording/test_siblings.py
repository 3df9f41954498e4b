"""A value that several attributes share gets the words that writers have for it in all."""

from igendsl import packs
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.siblings import with_shared_frames
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Claim, Template


def shared(*rows):
    wordings = [
        Wording(Template("PROVISO", tuple(words.split()), (Claim(tag, 0, value),)), texts, ())
        for tag, value, words, texts in rows
    ]
    spelling = {tag: tag for tag, *_ in rows}
    found = with_shared_frames(wordings, spelling, Tagger([], packs.load()))
    return {" ".join(each.template.words) for each in found}


def minding(value, *tags):
    return [(tag, value, f"if you do not mind the {tag}", 2) for tag in tags]


def test_a_rare_wording_gives_way_to_the_frame_of_three_other_attributes():
    found = shared(*minding("any", "size", "price", "weight"), ("colour", "any", "in all hue", 1))
    assert "if you do not mind the colour" in found
    assert "in all hue" not in found


def test_a_common_wording_stays_beside_the_frame():
    found = shared(*minding("any", "size", "price", "weight"), ("colour", "any", "in any hue", 9))
    assert {"in any hue", "if you do not mind the colour"} <= found


def test_two_attributes_make_no_frame():
    found = shared(*minding("any", "size", "price"), ("colour", "any", "in all hue", 1))
    assert "if you do not mind the colour" not in found


def test_flags_share_no_frame():
    found = shared(*minding("no", "size", "price", "weight"), ("colour", "no", "in grey", 1))
    assert "in grey" in found
    assert "if you do not mind the colour" not in found
