"""What a person decided about selection lasts, whichever `otherwise` is learned later."""

import pytest

from igendsl.domain import Domain
from igendsl.language.parser import parse_strictly
from igendsl.language.syntax import Path, Seen
from igendsl.learning.merging import merge_texts
from igendsl.learning.selection import opened

RULES, LOCK = "rules/d.igen", "grammars/d.lock"
RECORD = {"a": ["1", "2"], "b": "3", "id": "4", "new": "5"}
LIST = "select a\nselect b\nseen id\notherwise omit\n"
RELEASED = "omit id\notherwise select\n"


def learn(texts, source=LIST, is_open=False, **options):
    lines = parse_strictly(source)
    learned = {RULES: opened(lines) if is_open else lines}
    merged = merge_texts("d", texts, learned, **options)
    assert merge_texts("d", merged.files, learned, **options).changed == {}
    return merged.files


def said(texts):
    pool = Domain.from_source(texts[RULES]).select(RECORD).pool
    return "".join(fact.text for fact in pool.owed())


def edited(texts, old, new):
    assert old in texts[RULES]
    return {**texts, RULES: texts[RULES].replace(old, new)}


def released(rules):
    return {RULES: rules, LOCK: f"lock format 1\n[learned]\n{RELEASED}[overruled]\n[end]\n"}


def test_only_an_open_domain_says_what_was_never_seen():
    assert (said(learn({})), said(learn({}, is_open=True))) == ("123", "1235")


@pytest.mark.parametrize("was_open", [False, True])
@pytest.mark.parametrize("later", [LIST, "select b\notherwise omit\n"])
@pytest.mark.parametrize(("edit", "left"), [("", "3"), ("select a first 1\n", "13")])
def test_a_deleted_or_narrowed_select_stays_so(was_open, later, edit, left):
    texts = edited(learn({}, is_open=was_open), "select a\n", edit)
    assert said(texts) == left + "5" * was_open
    for is_open in (True, False, True):
        texts = learn(texts, later, is_open)
        assert said(texts) == left + "5" * is_open


def test_a_deleted_select_that_may_not_be_named_keeps_the_list_closed():
    texts = edited(learn({}), "select a\n", "")
    texts = learn(texts, "select b\notherwise omit\n", True, is_secret=Seen(Path.of("a")).__eq__)
    assert said(texts) == "3"
    assert '"a"' not in texts[LOCK]


def test_a_released_open_domain_is_closed_with_a_note():
    merged = merge_texts("d", released(RELEASED), {RULES: parse_strictly(LIST)})
    assert said(merged.files) == "123"
    assert [note.code for note in merged.notes] == ["now-closed"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("omit id\nselect b\n", "3"),
        ("omit id\nselect b\notherwise omit\n", "3"),
        ("omit id\nomit a\notherwise select\n", "3"),
        ("omit id\nomit a if value = 1\notherwise select\n", "23"),
        ("otherwise select\n", "1234"),
        (RELEASED + 'VP(x) -> "has" $new(x)\n', "1235"),
    ],
)
def test_the_edits_of_a_released_open_domain_last(rules, expected):
    assert said(learn(learn(released(rules)))) == expected


def test_a_persons_list_of_paths_lasts_through_learning():
    texts = edited(learn({}), "select a\nselect b\n", "select a, new, b\n")
    assert "select a, new, b\n" in learn(texts)[RULES]
    assert said(learn(texts, "select c\n" + LIST)) == "1235"
    assert said(learn(texts, LIST.replace("select a\n", ""))) == "35"
