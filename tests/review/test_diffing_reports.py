"""`diff --on` and `check --on` for domains with tables, computed facts and named outputs."""

import shutil

import pytest

from igendsl.files import write_all
from igendsl.knowledge.readers import read_rows
from igendsl.project import Project
from igendsl.review.diffing import diff
from igendsl.review.lint import check

RULES = """\
lookup place in "towns.csv" by code = town
group day by town
let rain = sum(day.rain)
let rank = rank(rain)
let mayor = first(day.place.mayor)
select town
select rain
select rank
select mayor
output teaser = short

schema report(self) {
  say RAIN(self)
}
schema short(self) {
  say RANK(self)
}

RAIN(x) -> $town(x) "had" $rain(x) "mm under" $mayor(x) "."
RANK(x) -> "Number" $rank(x) "."
"""
FILES = {
    "rules/d.igen": RULES,
    "towns.csv": "code,mayor\nAyr,Ada\nHull,Bo\n",
    "in.csv": "town,week,rain\nAyr,1,2\nHull,1,7\nAyr,2,3\n",
}


@pytest.fixture
def edited(tmp_path):
    def edit(old="", new=""):
        assert old in RULES
        write_all({tmp_path / "old" / path: text for path, text in FILES.items()})
        shutil.copytree(tmp_path / "old", tmp_path / "new")
        write_all({tmp_path / "new/rules/d.igen": RULES.replace(old, new)})
        return Project(tmp_path / "new")

    return edit


def effects(project, jobs=1):
    rows = read_rows(project.root / "in.csv")
    return diff(project, str(project.root.parent / "old"), rows=rows, jobs=jobs)[0].effects


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_changed_formula_is_blamed_for_the_values_that_it_changes(edited, jobs):
    found = effects(edited("sum(day.rain)", "greatest(day.rain)"), jobs)
    ((effect, (text,)),) = found.groups
    assert (found.records, effect.said, effect.dropped, effect.recomputed) == (2, (), (), ("rain",))
    assert [each.area for each in effect.causes] == ["computed facts"]
    assert "Ayr had 5 mm under Ada." in text.before and "Ayr had 3 mm under Ada." in text.after


def test_a_change_to_a_named_output_alone_alters_the_text(edited):
    ((effect, texts),) = effects(edited('"Number"', '"Place"')).groups
    assert [each.after.splitlines()[-1] for each in texts] == [
        "teaser: Place 2.",
        "teaser: Place 1.",
    ]
    assert [each.area for each in effect.causes] == ["wording"]


def test_a_change_of_markup_alone_alters_the_text(edited):
    ((_, texts),) = effects(edited("$town(x)", "$town(x) | bold")).groups
    assert texts[0].after.startswith("**Ayr** had")


def test_another_grouping_makes_other_records(edited):
    found = effects(edited("by town", "by town, week"))
    texts = sorted((t.at.line, bool(t.before)) for _, texts in found.groups for t in texts)
    assert (found.records, texts) == (3, [(2, True), (4, False)])
    assert {each.area for effect, _ in found.groups for each in effect.causes} >= {"tables"}


@pytest.mark.parametrize(
    ("old", "new", "hints"),
    [
        ("", "", []),
        ("day.rain", "day.rian", ["did you mean `rain`?"]),
        ("place.mayor", "place.major", ["did you mean `mayor`?"]),
        ("say RANK(self)", "say RANK(self) if self.rnak", ["did you mean `rank`?"]),
    ],
)
def test_check_tries_paths_on_the_records_as_the_rules_make_them(edited, old, new, hints):
    project = edited(old, new)
    assert [each.hint for each in check(project, "d", read_rows(project.root / "in.csv"))] == hints
