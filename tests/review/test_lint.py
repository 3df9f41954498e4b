import pytest

from igendsl.knowledge.readers import rows_of
from igendsl.project import Project
from igendsl.review.lint import check, check_sources

BIRTH = "predicate birth(p) { city = p.home.town }\nschema life(p) { birth(p) }\n"
SAYS = (
    "schema s(p) { for g in p.goal (say GOAL(g)) }\n"
    'GOAL(g) -> "Goal" [AT(g)] "."\nAT(g) -> "at" $minute(g)\n'
)
BARE = 'set prelude = none\nS -> $city "."\n'
RECORDS = [{"name": "Ada", "home": {"town": "Leeds"}}, {"name": "Bo", "born": 1901}]


def warnings(source, records=None):
    found = check_sources({"d.igen": source}, records and rows_of(records))
    assert all(each.severity == "warning" and each.at.file == "d.igen" for each in found)
    return found


@pytest.mark.parametrize(
    ("code", "line", "source"),
    [
        ("unreachable-category", 2, "VP(p) -> $a(p)\nJOB(p) -> $b(p)\nJOB(p) -> $c(p)"),
        ("unreachable-category", 2, 'without NP\nMOD(p) -> "near" $a(p)'),
        ("unreachable-category", 2, "set prelude = none\nVP(p) -> $a(p)"),
        ("unproductive-category", 2, 'without NP\nVP(p) -> "is" NP(p)'),
        ("unproductive-category", 1, 'S -> LIST "."\nLIST -> $a "," LIST'),
        ("repeated", 2, "VP(p) -> $a(p)\nVP(p) -> $a(p)  # again"),
        ("loose-variable", 2, 'VP(p) -> $a(p)\nS -> @q VP(p) "."'),
        ("shadowed-rule", 2, "select a\nselect A"),
        ("shadowed-rule", 1, "select a if b > 1\nselect a"),
        ("shadowed-rule", 1, "select a if b > 1 and c\nselect a if c"),
        ("shadowed-rule", 1, "select a first 2\nselect a"),
        ("shadowed-rule", 1, "select a.b\nselect *.a.b"),
        ("shadowed-rule", 1, "consult a\nselect *"),
        ("shadowed-rule", 2, "omit a\nomit a.b"),
        ("contradictory-rule", 1, "select a\nomit a"),
        ("contradictory-rule", 2, "omit *.pay\nselect job.pay.amount if value > 1"),
        ("contradictory-rule", 1, 'select a if value = "x" and value = "y"'),
        ("contradictory-rule", 1, "select a if b and not b"),
        ("order-cycle", 3, "order $a before $b\norder $b before $c, $d\norder $c before $a"),
        ("order-cycle", 1, "order $a before $a"),
        ("never-said", 3, BIRTH + "select born\nselect name\nselect home.town"),
        ("never-said", 3, BARE + "select born\nselect city"),
        (
            "never-said",
            4,
            BARE + BIRTH.replace("{ city", "{\n  town = p.town\n  city"),
        ),
        ("nested-selected", 1, "omit salary\nselect boss.salary"),
        ("nested-selected", 1, "omit salary\nselect *.salary"),
        ("hyphen", 1, "let change = now-before"),
        ("hyphen", 2, "select age\nselect name if age-1 > 17"),
        ("unused", 1, 'values coastal = {"Ayr"}'),
        ("tag-in-quotes", 1, 'VP(p) -> "won" ["in $year(p)"]'),
        ("unproductive-category", 2, 'without NP\nVP(p) -> "is" (NP(p) | "so" NP(p))'),
        ("never-said", 4, SAYS + "select born\nselect goal.minute"),
        ("unused-predicate", 3, BIRTH + "predicate death(p) { say p.died }"),
    ],
)
def test_what_is_surely_wrong_gets_one_warning(code, line, source):
    assert [(each.code, each.at.line) for each in warnings(source)] == [(code, line)]


@pytest.mark.parametrize(
    "source",
    [
        "",
        "select a",
        SAYS + "select goal",
        "omit salary\nomit boss.salary\nselect boss",
        "otherwise select\nomit name\nselect club.name",
        'omit title if value = "Mrs"\nselect award.title',
        "select birth-date\nlet age = year(birth-date) - `covid-19`",
        "select a if covid-19",
        "select *\nselect goal by minute",
        "select *\nlet total = a + b\nselect total",
        "omit ft[1]\nselect ft",
        'NP(p) -> "a" $kind(p)\nMOD(p) -> "near" $a(p)\nIS(p) -> "was"',
        'select a\nomit a if value = "unknown"',
        "select a\nomit a first 1",
        "select a\nomit a.b",
        "select a\nselect a.b",
        "select *.name\nselect *.spouse.name",
        "select a.b if c\nomit a if c",
        "select *\nselect @type",
        "select a\nconsult *",
        "select died\nconsult died\nfeatures x: past if x.died is present",
        "order $a before $b, $c\norder $b before $c",
        "select home.town\npredicate h(p) { say p.home }\nschema s(p) { h(p) }",
        'VP(p) -> "costs $5 or US$more" $a(p)',
    ],
)
def test_what_may_be_meant_gets_none(source):
    assert warnings(source) == []


def test_a_circle_is_spelled_out():
    (found,) = warnings("order $a before $b\norder $b before $a")
    assert found.message.endswith(("`$a` before `$b` before `$a`", "`$b` before `$a` before `$b`"))


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("select home.twn", "did you mean `town`?"),
        ("select town", "`*.town`"),
        ("select name if value = Ada", 'write "Ada"'),
        ("name p: p.nmae", "did you mean `name`?"),
        ("VP(p) -> $bron(p)", "did you mean `$born`?"),
        ("VP(p) -> $born(p)", "no rule selects it"),
        ("otherwise select\nVP(p) -> $name(p)", "part of a name"),
        ("select born\nVP(p) -> $born(p) if p.died", "none of them has an attribute `died`"),
        ('split names by ";"', "did you mean `name`?"),
    ],
)
def test_a_path_that_matches_no_sample_is_reported(source, hint):
    (found,) = warnings(source, RECORDS)
    assert found.code == "matches-nothing" and hint in found.hint


def test_a_path_need_match_only_one_sample():
    source = BIRTH + 'select *.town if ^town.^home.name = "x" and root.born\nVP(p) -> $city(p)'
    assert warnings(source, RECORDS) == []


@pytest.mark.parametrize("rule", ["otherwise select", "select *", "select boss"])
def test_records_show_that_an_omit_leaves_a_nested_namesake_selected(rule):
    records = [{"salary": 1, "boss": {"name": "Bo", "salary": 2}}] * 2
    (only,) = warnings(f"{rule}\nomit salary", records)
    assert only.code == "nested-selected" and "`boss.salary`" in only.message
    assert warnings(f"{rule}\nomit *.salary", records) == []


STEPS = (
    "predicate a(p) { say p.born }\npredicate b(p) { town = p.city }\n"
    'C(x) -> D(x) "."\nD(x) -> $job(x)\n'
)


@pytest.mark.parametrize(
    ("steps", "order", "is_outranked"),
    [
        ("a(self) b(self)", "b before a", True),
        ("a(self) b(self)", "b, a", True),
        ("a(self)?\nparagraph\nb(self)", "$town before $born", True),
        ("a(self) anything*", "$job before $born", True),
        ("say C(self)\na(self)", "$born before $job", True),
        ("t(self)\n}\nschema t(self) {\na(self) b(self)", "b before a", True),
        ("a(self) b(self)", "a before b", False),
        ("(a(self) | b(self))*", "b before a", False),
        ("b(self)? a(self) b(self)", "b before a", False),
        ("anything* a(self) b(self)", "$town before $born", False),
        ("a(self)", "b before a", False),
    ],
)
def test_an_order_that_a_schema_outranks(tmp_path, steps, order, is_outranked):
    (tmp_path / "rules").mkdir()
    source = f"order {order}\n{STEPS}schema s(self) {{\n{steps}\n}}\n"
    (tmp_path / "rules/d.igen").write_text(source)
    found = check(Project(tmp_path), "d")
    assert all(each.severity == "warning" for each in found)
    assert [w.at.line for w in found if w.code == "order-outranked"] == [1] * is_outranked
