"""The topic libraries are well formed."""

import pytest

from igendsl import packs
from igendsl.drafting import libraries, matching
from igendsl.knowledge.conditions import KINDS
from igendsl.language import syntax as s
from igendsl.language.formatter import format_source
from igendsl.packs.en.values import headings
from igendsl.packs.folders import BUILT_IN

FOLDER = BUILT_IN / "en" / "topics"
NAMES = sorted(each.stem for each in FOLDER.iterdir() if each.suffix != ".toml")
each_library = pytest.mark.parametrize("name", NAMES)


def nodes(name, kind):
    found = (node for each in libraries.productions(name) for node in s.walk(each))
    return [node for node in found if isinstance(node, kind)]


def test_every_topic_has_a_library():
    assert set(libraries.TOPICS) <= set(NAMES)


def test_every_file_is_in_a_library():
    assert {path for each in NAMES for path in libraries.paths(each)} == {*FOLDER.rglob("*.igen")}


@each_library
def test_a_library_is_formatted(name):
    sources = [path.read_text("utf-8") for path in libraries.paths(name)]
    assert list(map(format_source, sources)) == sources


@each_library
def test_a_library_names_only_kinds_parts_and_sets_that_exist(name):
    kinds = {*KINDS, *packs.load().hooks.kinds(), *matching.KINDS, *matching.HEADING_KINDS}
    parts = matching.parts(headings.parse("price", packs.load()))
    assert {each.type.text for each in nodes(name, s.IsA)} <= kinds
    paths = {".".join(step.name for step in each.steps) for each in nodes(name, s.Path)}
    assert paths <= set(matching.VARIABLES)
    printed = (each for each in nodes(name, s.Filter) if each.name == "attribute")
    assert {part for each in printed for part in each.arguments} <= set(parts)
    assert all(each.values for each in nodes(name, s.Member))
    assert all(each.patterns for each in nodes(name, s.Like))


@each_library
def test_a_library_s_word_forms_are_in_the_lexicon(name):
    words = {each.word for each in nodes(name, s.WordForm)}
    assert [word for word in words if not packs.load().readings(word)] == []
