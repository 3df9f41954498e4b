import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.language.lock import Lock, entry_of, learned_productions, read_lock, write_lock
from igendsl.language.parser import parse_strictly

SOURCE = r"""
# Trails
select `https://example.org/length` if value != "a:\\//b"  # 10+ texts
predicate route(t) {
  # the basics
  say t.length
  digest = t.summary
}
VP(t) -> "starts at" $start(t)
example "[@] starts at the old mill."  # 3+ texts
"""
LEARNED = tuple(entry_of(each, "f") for each in parse_strictly(SOURCE))
OVERRULED = parse_strictly('VP(t) -> "sets out from" $start(t)')
TEXT = write_lock(Lock(LEARNED, OVERRULED))


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")])
def test_a_lock_reads_back_with_its_comments_whatever_the_line_ends(text):
    lock = read_lock(text, "d.lock")
    assert {(e, e.comment) for e in lock.learned} == {(e, e.comment) for e in LEARNED}
    assert lock.overruled == OVERRULED


def test_a_lock_holds_no_address_and_no_text_of_an_example():
    assert "://" not in TEXT
    assert "old mill" not in TEXT


def test_the_order_of_learning_does_not_show():
    assert write_lock(Lock(LEARNED[::-1], OVERRULED)) == TEXT


def test_an_overruled_production_is_not_a_learned_one():
    expected = parse_strictly('VP(t) -> "starts at" $start(t)')
    assert learned_productions(TEXT, "d.lock") == frozenset(expected)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "does not start with"),
        ('{"version": 1}', "does not start with"),
        (TEXT[: len(TEXT) // 2], "cut short"),
        (TEXT + "select x\n", "cut short"),
        (TEXT.replace("[learned]\n", "[learned]\n<<<<<<< HEAD\n"), "d.lock:4: .*git conflict"),
        (TEXT.replace('"starts at"', '"starts at'), "d.lock:4: .*damaged"),
        (TEXT.replace("format 1", "format 2"), "upgrade igendsl"),
    ],
)
def test_a_damaged_or_newer_lock_gets_a_plain_error(text, words):
    with pytest.raises(IgenError, match=words):
        read_lock(text, "d.lock")
