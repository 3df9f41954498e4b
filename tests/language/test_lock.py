import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.language.lock import Lock, digest_of, read_lock, write_lock
from igendsl.language.parser import parse_strictly
from igendsl.learning.merging.standing import items, sealed

SOURCE = r"""
# Trails
select `https://example.org/length` if value != "a:\\//b"  # 10+ texts
predicate route(t) {
  # the basics
  say t.length
  digest = t.summary
}
VP(t) -> "starts at" $start(t)
pronouns t: "it", "it", "its"
example "[@] starts at the old mill."  # 3+ texts
"""
STARTS, SETS_OUT = 'VP(t) -> "starts at" $start(t)', 'VP(t) -> "sets out from" $start(t)'


def digests(source):
    return tuple(sealed(item.entry) for item in items({"f": parse_strictly(source)}))


LEARNED, OVERRULED = digests(SOURCE), digests(SETS_OUT)
TEXT = write_lock(Lock(LEARNED, OVERRULED))
FORMAT_1 = f"lock format 1\n[learned]\n{STARTS}  # 3+ texts\n[overruled]\n{SETS_OUT}\n[end]\n"


def learned(text, source):
    return read_lock(text, "d.lock").learned_among(parse_strictly(source))


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")])
def test_a_lock_reads_back_whole_whatever_the_line_ends(text):
    lock = read_lock(text, "d.lock")
    assert {(e, e.topics, e.remarks, e.selects) for e in lock.learned} == {
        (e, e.topics, e.remarks, e.selects) for e in LEARNED
    }
    assert lock.overruled == OVERRULED


@pytest.mark.parametrize("held", ["://", "old mill", "starts at", "sets out", "basics", "//b"])
def test_a_lock_holds_no_address_and_no_words_or_values(held):
    assert held not in TEXT


def test_the_order_of_learning_does_not_show():
    assert write_lock(Lock(LEARNED[::-1], OVERRULED)) == TEXT


def test_digests_and_topics_stay_as_committed_locks_have_them():
    assert [(each.value, each.topics) for each in digests(SOURCE)[1:5]] == [
        ("304172ae0f8a", ("809f44fe",)),
        ("f321f355b639", ("0086192e",)),
        ("de645d749050", ("9efab20c",)),
        ("db7f6c86d5e0", ("ddeb23bd",)),
    ]


def test_layout_and_comments_are_no_part_of_a_digest_but_spaces_in_words_are():
    def digest(source):
        return digest_of(parse_strictly(source)[0])

    plain = digest("predicate m(p) { say p.a }")
    assert digest("predicate m( p ) {  # why\n\n # so\n say p.a  # and\n}") == plain
    assert digest('S -> "a b"') != digest('S -> "a  b"')


@pytest.mark.parametrize("text", [TEXT, FORMAT_1])
def test_a_persons_production_is_told_from_a_learned_one(text):
    assert learned(text, f"{STARTS}\n{SETS_OUT}") == set(parse_strictly(STARTS))


@pytest.mark.parametrize("text", [TEXT, FORMAT_1])
def test_narrowing_a_production_does_not_promote_it_but_a_copy_beside_it_is_a_persons(text):
    narrowed = f"{STARTS} if t.open"
    assert learned(text, narrowed) == set(parse_strictly(narrowed))
    assert learned(text, f"{STARTS}\n{narrowed}") == set(parse_strictly(STARTS))


def test_other_statements_are_told_apart_too():
    it, she = 'pronouns t: "it", "it", "its"', 'pronouns t: "she", "her", "her"'
    assert learned(TEXT, f"{she}\n{it}") == set(parse_strictly(it))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "does not start with"),
        ('{"version": 1}', "does not start with"),
        (TEXT[: len(TEXT) // 2], "cut short"),
        (TEXT + "select x\n", "cut short"),
        (TEXT.replace("[learned]\n", "[learned]\n<<<<<<< HEAD\n"), "d.lock:4: .*git conflict"),
        (FORMAT_1.replace('"starts at"', '"starts at'), "d.lock:3: .*damaged"),
        (TEXT.replace("[learned]\n", "[learned]\nselect x\n"), "d.lock:4: .*damaged"),
        (TEXT.replace("format 2", "format 3"), "upgrade igendsl"),
    ],
)
def test_a_damaged_or_newer_lock_gets_a_plain_error(text, words):
    with pytest.raises(IgenError, match=words):
        read_lock(text, "d.lock")
