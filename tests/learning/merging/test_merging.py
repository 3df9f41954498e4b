import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from igendsl.files import write_all
from igendsl.language.diagnostics import IgenError
from igendsl.language.lock import read_lock
from igendsl.language.parser import parse_strictly
from igendsl.learning.merging import authorship, merge, merge_texts
from igendsl.project import Project

FILE, MINE, LOCK = "grammars/d.igen", "grammars/d.mine.igen", "grammars/d.lock"
A, B, C, D = (f'VP(p) -> "has {tag}" ${tag}(p)\n' for tag in "abcd")
REWORDED = 'VP(p) -> "boasts" $b(p)\n'


def learn(texts, source):
    return merge_texts("d", texts, {FILE: parse_strictly(source)})


def relearn(first, edited, *later, mine=None):
    """The last merge, after checking that to repeat each one changes nothing."""
    texts = {**learn({}, first).files, FILE: edited, **({MINE: mine} if mine else {})}
    for source in later:
        merged = learn(texts, source)
        texts = merged.files
        assert learn(texts, source).changed == {}
    return merged


def notes(merged):
    return [(note.code, str(note.at)) for note in merged.notes]


def test_a_first_merge_writes_what_was_learned():
    source = f"# Learned.\n\n# a\n{A}\n# b\n{B}"
    assert learn({}, source).files[FILE] == source


def test_untouched_lines_are_updated_and_removed_in_place():
    before = f"set beam = 2\n{A}{B}\n{D}"
    after = f"set beam = 3\n{A}\n{C}{D}"
    merged = relearn(before, before, after)
    assert (merged.files, merged.notes) == (learn({}, after).files, ())


def test_new_evidence_alone_changes_no_byte():
    first = learn({}, "select a  # 10+ texts\n")
    assert learn(first.files, "select a  # 30+ texts\n").changed == {}


def test_old_evidence_is_not_taken_for_a_persons_comment():
    source = "select a  # 10+ texts\n"
    assert relearn(source, source, "select a  # 30+ texts\n", A).files[FILE] == A


def test_a_deleted_line_stays_out_even_after_a_learn_that_did_not_propose_it():
    assert relearn(A + B, A, A + B, A, A + B + C).files[FILE] == A + C


def test_a_deleted_example_and_a_deleted_heading_stay_out():
    source = '# Examples\nexample "One."\nexample "Two."\n'
    merged = relearn(source, 'example "Two."\n', source + 'example "Three."\n')
    assert merged.files[FILE] == 'example "Two."\nexample "Three."\n'


def test_a_reworded_line_does_not_come_back_under_a_new_condition():
    guarded = B.replace("\n", ' if $b(p) != "x"\n')
    merged = relearn(A + B, A + REWORDED, C + A + guarded)
    assert merged.files[FILE] == C + A + REWORDED
    assert notes(merged) == [("yours-wins", f"{FILE}:3")]


def test_a_line_that_a_person_wrote_first_stays_theirs():
    merged = relearn(A, A + B, A + B)
    assert read_lock(merged.files[LOCK], LOCK).learned_among(parse_strictly(A + B)) == set(
        parse_strictly(A)
    )
    assert relearn(A, A + B, A + B, A).files[FILE] == A + B


@pytest.mark.parametrize(
    ("base", "theirs", "ours"),
    [
        ("set beam = 2\n", "set beam = 5\n", "set beam = 3\n"),
        ("select a\n", "omit a\n", "select A first 2\n"),
        (
            "predicate m(p) { say p.a }\n",
            "predicate m(p) { say p.b }\n",
            "predicate m(p) { say p.c }\n",
        ),
        ("", "otherwise select\n", "otherwise omit\n"),
        ("", "consult a\n", "select a\n"),
        ("", "order $b, $a\n", "order $a, $b\n"),
        ("", "schema mine(p) {\n  anything*\n}\n", "schema text(p) {\n  anything*\n}\n"),
    ],
)
def test_where_both_changed_the_person_wins_and_is_told(base, theirs, ours):
    merged = relearn(A + base, A + theirs, B + A + ours)
    assert merged.files[FILE] == B + A + theirs
    assert notes(merged) == [("yours-wins", f"{FILE}:3")]


def test_a_change_by_the_person_alone_needs_no_note():
    assert relearn(A + "set beam = 2\n", A + "set beam = 5\n", A + "set beam = 2\n").notes == ()


def test_a_deleted_path_is_not_selected_by_another_rule():
    merged = relearn(A + "select a\n", A, A + "select a first 2\n")
    assert (merged.files[FILE], notes(merged)) == (A, [("stays-deleted", FILE)])


def test_an_omit_of_some_values_lives_beside_the_learned_rule():
    omit = 'omit a if value = "n/a"\n'
    assert relearn(A, A, A + "select a\n", mine=omit).files[FILE] == A + "select a\n"


def test_a_setting_in_another_file_displaces_the_learned_one():
    source = A + "set beam = 2\n"
    assert relearn(source, source, source, mine="set beam = 5\n").files[FILE] == A


def test_a_moved_line_is_updated_where_it_now_is():
    merged = relearn(A + "select a\n", A, A + "select a first 2\n", mine="select a  # moved\n")
    assert (merged.files[FILE], merged.files[MINE]) == (A, "select a first 2  # moved\n")


def test_a_new_line_does_not_part_a_comment_from_its_line():
    merged = relearn(f"{A}\n{C}", f"{A}\n# checked\n{C}", f"{A}\n{B}{C}")
    assert merged.files[FILE] == f"{A}\n{B}# checked\n{C}"


def test_a_line_with_a_persons_comment_is_not_removed():
    remarked = B.replace("\n", "  # keep\n")
    merged = relearn(A + B, A + remarked, A)
    assert (merged.files[FILE], notes(merged)) == (A + remarked, [("yours-wins", f"{FILE}:2")])


def test_comments_inside_a_block_follow_their_lines_through_updates():
    def block(*lines):
        return "predicate m(p) {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    merged = relearn(
        block("say p.a", "say p.b", "x = p.x"),
        block("say p.a  # one", "# two", "say p.b", "x = p.x  # three", "# four"),
        block("say p.z", "say p.b", "say p.a"),
        block("focus p", "say p.z", "say p.b, p.c", "say p.a"),
    )
    assert merged.files[FILE] == block(
        "focus p", "say p.z", "# two", "say p.b, p.c", "say p.a  # one", "# three", "# four"
    )


def test_a_learned_order_that_closes_a_cycle_with_a_persons_is_dropped():
    source = "order $a before $b\norder $b before $c, $d\n"
    merged = relearn(source, source, source, mine="order $c before $a\n")
    assert merged.files[FILE] == "order $a before $b\norder $b before $d\n"
    assert notes(merged) == [("order-dropped", f"{MINE}:1")]


def test_a_pair_taken_out_of_an_order_stays_out():
    merged = relearn(
        "order $a before $b, $c\n", "order $a before $b\n", "order $a before $b, $c, $d\n"
    )
    assert merged.files[FILE] == "order $a before $b\norder $a before $d\n"


def test_what_a_persons_lines_need_is_kept_until_they_no_longer_do():
    needed = 'type walk\npredicate m(p: walk) { say p.a }\nPLACE(p) -> "at" $c(p)\n'
    mine = 'schema s(p) {\n  m(p)\n}\nVP(p) -> "ends" PLACE(p)\n'
    merged = relearn(A + needed + B, A + needed + B, A, mine=mine)
    assert merged.files[FILE] == A + needed
    assert {code for code, _ in notes(merged)} == {"still-needed"}
    assert learn({**merged.files, MINE: ""}, A).files[FILE] == A


def test_a_predicate_keeps_the_parameters_that_a_persons_schema_passes():
    source, mine = "predicate m(p, q) { say p.a, q.b }\n", "schema s(p) {\n  m(p, q)\n}\n"
    assert relearn(source, source, "predicate m(p) { say p.a }\n", mine=mine).files[FILE] == source


def test_a_new_line_that_names_a_deleted_predicate_is_left_out():
    m, n = "predicate m(p) { say p.a }\n", "predicate n(p) { say p.b }\n"
    merged = relearn(m + n, n, m + n + "order m before n\n")
    assert (merged.files[FILE], notes(merged)) == (n, [("left-out", FILE)])


def test_a_persons_layout_line_ends_and_byte_order_mark_stay():
    odd = 'select   a if value in {\n   "x",  # why\n   "y"}\n\n\n'
    edited = "\ufeff" + (odd + A).replace("\n", "\r\n")
    merged = relearn(A, edited, A + B)
    assert merged.files[FILE] == edited + B.replace("\n", "\r\n")


def test_the_diff_shows_the_rule_files_and_not_the_lock():
    expected = f"--- a/{FILE}\n+++ b/{FILE}\n@@ -1,2 +1,2 @@\n {A}-{B}+{C}"
    assert relearn(A + B, A + B, A + C).diff() == expected


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        ({FILE: A}, "no-lock"),
        ({"rules/d.dictionary.igen": 'split a by ";"\n'}, "no-lock"),
        ({MINE: 'VP(p) -> "open\n'}, "merge-failed"),
        ({MINE: "schema s(p) {\n  missing(p)\n}\n"}, "merge-failed"),
        ({FILE: A, LOCK: "?"}, "damaged-lock"),
    ],
)
def test_it_refuses_rather_than_overwrite(texts, code):
    with pytest.raises(IgenError) as raised:
        learn(texts, A)
    assert raised.value.diagnostics[0].code == code


def test_a_project_with_only_comments_and_files_of_other_names_can_be_learned_into(tmp_path):
    project = Project(tmp_path)
    write_all({tmp_path / FILE: "# Write here.\n", tmp_path / MINE: C})
    merged = merge(project, "d", {FILE: parse_strictly(A + B)})
    assert merged.files[FILE] == f"# Write here.\n\n{A}{B}"
    assert not (tmp_path / LOCK).exists()
    write_all(
        {
            tmp_path / path: text.replace(B, "") if path == FILE else text
            for path, text in merged.files.items()
        }
    )
    assert authorship(project, "d") == (list(parse_strictly(C)), list(parse_strictly(A)))


# Properties, over histories of learning and editing. A topic has several learned versions.

TOPICS = [
    *([f'VP(p) -> "has" ${t}(p)', f'VP(p) -> "has" ${t}(p) if ${t}(p) != "x"'] for t in "abc"),
    *([f"select {t}", f"select {t} first 2", f"select {t} first 3"] for t in "ab"),
    ["set beam = 2", "set beam = 3"],
    ["predicate m(p) { say p.a }", "predicate m(p) { say p.a, p.b }"],
    ["order $a before $b", "order $a before $b, $c"],
    ['example "One."'],
    ['example "Two."'],
    ["# A heading"],
]
version = st.tuples(st.integers(-1, 2), st.sampled_from(["", "  # 3+ texts", "  # 10+ texts"]))
lesson = st.tuples(*[version] * len(TOPICS)).map(
    lambda picks: "".join(
        topic[pick % len(topic)] + ("" if topic[0][0] == "#" else evidence) + "\n" * (1 + n % 2)
        for n, (topic, (pick, evidence)) in enumerate(zip(TOPICS, picks, strict=True))
        if pick >= 0
    )
)
edit = st.tuples(
    st.sampled_from(["delete", "reword", "add", "omit", "comment", "remark", "move"]),
    st.integers(0, 30),
)
examples = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def code_of(text):
    return [line.split("  #")[0] for line in text.splitlines() if line]


@examples
@given(st.lists(lesson, min_size=1, max_size=3))
def test_with_no_edits_the_files_mean_what_was_last_learned(lessons):
    merged = relearn("", "", *lessons)
    assert sorted(code_of(merged.files[FILE])) == sorted(code_of(lessons[-1]))
    assert merged.notes == ()


@examples
@given(lesson, st.lists(st.tuples(st.lists(edit, max_size=4), lesson), min_size=1, max_size=4))
def test_every_edit_survives_any_number_of_later_learns(first, history):
    texts = {FILE: "", MINE: "", **learn({}, first).files}
    banned, marks = [], []
    for turn, (edits, source) in enumerate(history):
        lines, moved = [line for line in texts[FILE].splitlines() if line], []
        for number, (kind, place) in enumerate(edits):
            mark, place = f"mine{turn}x{number}", place % (len(lines) + 1)
            line = lines[place] if place < len(lines) else "mine"
            own = {"add": f'ban "{mark}"', "omit": f"omit {mark}", "comment": f"# {mark}"}
            if kind in own:
                lines.insert(place, own[kind])
            elif "mine" in line or line.startswith("#"):
                continue
            elif kind == "remark":
                lines[place] = f"{code_of(line)[0]}  # {mark}"
            elif kind == "reword" and '"has"' in line:
                lines[place] = line.replace("has", mark)
                banned += code_of(line)
            else:
                (moved if kind == "move" else banned).append(code_of(lines.pop(place))[0])
                continue
            marks.append(mark)
        before = "".join(line + "\n" for line in lines)
        texts |= {FILE: before, MINE: texts[MINE] + "".join(line + "\n" for line in moved)}
        texts = dict(learn(texts, source).files)
        after = code_of(texts[FILE] + texts[MINE])
        assert sorted(marks, key=texts[FILE].index) == sorted(marks, key=before.index)
        assert not set(banned) & set(after)
        assert len(set(after)) == len(after)
        for topic in TOPICS[:7]:
            assert sum(line in topic for line in after) <= 1
            if not set(topic) & set(banned):
                assert set(topic) & set(code_of(source)) <= set(after)
        assert learn(texts, source).changed == {}


@pytest.mark.parametrize(
    ("first", "second", "theirs"),
    [
        ("let d = a - b\n", "let d = b - a\n", "let d = a + b\n"),
        ('values v = {"a"}\n', 'values v = {"a", "b"}\n', 'values v = {"c"}\n'),
        ("type town if size\n", "type town if mayor\n", "type town if size > 9\n"),
        ("features x: past if x.a\n", "features x: past if x.b\n", None),
        ('word "Hund": noun\n', 'word "Hund": noun, masculine\n', 'word "Hund": noun, neuter\n'),
        ("set language = de\n", "set language = fr\n", "set language = es\n"),
        ("priority $a\n", "priority $a, $b\n", "priority $b\n"),
        ('S -> "won" $a(x)\n', 'S -> "won" $a(x) ["at" $b(x)]\n', None),
        (
            "schema s(p) {\n  say VP(p)\n}\n",
            "schema s(p) {\n  say VP(p) if p.a\n}\n",
            "schema s(p) {\n  say VP(p)\n  anything*\n}\n",
        ),
    ],
)
def test_each_form_is_updated_in_place_and_a_deletion_or_a_change_lasts(first, second, theirs):
    assert relearn(first + A, first + A, A + second).files[FILE] == second + A
    assert relearn(first + A, A, A + second).files[FILE] == A
    if theirs:
        assert relearn(first + A, theirs + A, A + second).files[FILE] == theirs + A


@pytest.mark.parametrize(
    ("needed", "mine"),
    [
        ("let d = a - b\n", 'VP(p) -> "rose" $d(p)\n'),
        ("let d = a - b\n", "omit a if d > 1\n"),
        ('values v = {"a"}\n', "omit a if value in v\n"),
        ('HEAD(p) -> "News:" $b(p)\n', "schema s(p) {\n  say HEAD(p)\n}\n"),
        ('PRIZE(p) -> "the" $b(p)\n', 'VP(p) -> "won" ["all of" PRIZE(p)+]\n'),
    ],
)
def test_a_definition_stays_while_a_persons_line_uses_it(needed, mine):
    assert relearn(A + needed, A + needed, A, mine=mine).files[FILE] == A + needed


def test_a_deleted_wording_does_not_come_back_as_an_alternative_of_another():
    won, took = 'VP(p) -> "won" $a(p)\n', 'VP(p) -> "took" $a(p)\n'
    assert relearn(won + took, won, 'VP(p) -> ("won" | "took") $a(p)\n').files[FILE] == won


@pytest.mark.parametrize(
    "twin",
    [
        'VP(p) -> "attended" $b(p) if p.c\n',
        'S -> @p "Attended" $b(p) | the "in" $c(p) "."\n',
        'VP(p) -> ["then"] ("attended" if p.c else "joined") $b(p)\n',
    ],
)
def test_no_unguarded_twin_of_a_guarded_rule_is_added(twin):
    free = 'VP(p) -> "attended" $b(p)\n'
    guarded = free.replace("\n", " if p.student\n")
    merged = relearn(A + free, A + guarded, A + free + twin + C)
    assert merged.files[FILE] == A + C + guarded
    assert notes(merged) == [("yours-wins", f"{FILE}:3")]


def test_a_change_that_would_fail_a_passing_test_is_held_back_and_the_rest_go_in():
    first = 'select name\nselect a\nVP(p) -> "has" $a(p)\n'
    second = 'select name\nselect a\nselect b\nselect c\nVP(p) -> "owns" $a(p)\n' + C
    record = '  record {"name": "Ada", "a": "x", "b": "y"}\n'
    mine = f'test "t" {{\n{record}  says "has x"\n  never "y"\n  says "no such words"\n}}\n'
    merged = relearn(first, first, second, mine=mine)
    kept = set(merged.files[FILE].splitlines())
    assert {"select c", C.strip(), 'VP(p) -> "has" $a(p)'} <= kept and "select b" not in kept
    assert notes(merged) == [("held-back", MINE)]
    forced = merge_texts("d", merged.files, {FILE: parse_strictly(second)}, keep_tests=False)
    assert set(forced.files[FILE].splitlines()) == set(second.splitlines())


@pytest.mark.parametrize("edited", ["", 'VP(p) -> "took" $a(p) if p.thief\n'])
def test_only_the_alternative_that_a_person_ruled_out_is_left_out(edited):
    later = 'S -> @p ("won" | "took" | "got") $a(p) "."\n'
    merged = relearn(B + 'VP(p) -> "took" $a(p)\n', B + edited, B + later)
    assert set(merged.files[FILE].splitlines(True)) - {B, edited} == {
        later.replace('"took" | ', "")
    }


def test_a_deleted_wording_does_not_come_back_inside_a_sentence():
    first = 'CLAUSE(p) -> "dogs are welcome" if $dogs(p) = "yes"\n'
    later = 'S -> "Dogs are welcome here." if $dogs(x) = "yes"\n'
    assert relearn(A + first, A, A + later).files[FILE] == A


def test_the_lines_of_a_used_file_are_a_persons_and_are_never_written(tmp_path):
    project, shared = Project(tmp_path), tmp_path / "shared/s.igen"
    write_all({tmp_path / MINE: 'use "shared/s.igen"\n', shared: "set beam = 5\n"})
    merge(project, "d", {FILE: parse_strictly("set beam = 2\nselect a\n" + A)}).save(project, "d")
    assert (tmp_path / FILE).read_text() == "select a\n" + A
    write_all({tmp_path / FILE: A, shared: "select a\n"})
    merged = merge(project, "d", {FILE: parse_strictly("select a first 1\n" + A)})
    assert set(merged.changed) == {LOCK}


def test_a_secret_that_stays_for_a_persons_comment_is_pointed_out():
    texts = {**learn({}, A + B).files, FILE: A + B.replace("\n", "  # keep\n")}
    merged = merge_texts(
        "d", texts, {FILE: parse_strictly(A)}, None, parse_strictly(B).__contains__
    )
    assert ("secret-stays", f"{FILE}:2") in notes(merged)
