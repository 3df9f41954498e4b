"""The topic libraries are well formed."""

import pytest

from igendsl import packs
from igendsl.drafting import libraries, matching
from igendsl.knowledge.conditions import KINDS
from igendsl.language import syntax as s
from igendsl.language.formatter import format_source
from igendsl.packs.en.values import headings
from igendsl.packs.folders import BUILT_IN

PATHS = sorted(BUILT_IN.glob("en/topics/*.igen"))
each_library = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def nodes(path, kind):
    found = (node for each in libraries.productions(path.stem) for node in s.walk(each))
    return [node for node in found if isinstance(node, kind)]


def test_every_topic_has_a_library():
    assert set(libraries.TOPICS) <= {path.stem for path in PATHS}


@each_library
def test_a_library_is_formatted(path):
    source = path.read_text("utf-8")
    assert format_source(source) == source


@each_library
def test_a_library_names_only_kinds_parts_and_sets_that_exist(path):
    kinds = {*KINDS, *packs.load().hooks.kinds(), *matching.KINDS, *matching.HEADING_KINDS}
    parts = matching.parts(headings.parse("price", packs.load()))
    assert {each.type.text for each in nodes(path, s.IsA)} <= kinds
    paths = {".".join(step.name for step in each.steps) for each in nodes(path, s.Path)}
    assert paths <= set(matching.VARIABLES)
    printed = (each for each in nodes(path, s.Filter) if each.name == "attribute")
    assert {part for each in printed for part in each.arguments} <= set(parts)
    assert all(each.values for each in nodes(path, s.Member))
    assert all(each.patterns for each in nodes(path, s.Like))


@each_library
def test_a_library_s_word_forms_are_in_the_lexicon(path):
    words = {each.word for each in nodes(path, s.WordForm)}
    assert [word for word in words if not packs.load().readings(word)] == []
