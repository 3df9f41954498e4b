"""The `football` and `catalogue` examples, and the page that builds a report."""

import json
import re
from pathlib import Path

import pytest

from igendsl import Domain, Project, read_rows
from igendsl.batch import records_of
from igendsl.review.lint import check_sources

ROOT = Path(__file__).parent.parent


def example(name):
    return Domain.from_source("\n".join(Project(ROOT).sources(name).values()))


def texts(domain, path, **options):
    rows = records_of(domain, read_rows(path))
    return [domain.generate(domain.read(row.data), **options) for row in rows]


@pytest.fixture(scope="module")
def football():
    return example("football")


@pytest.fixture(scope="module")
def catalogue():
    return example("catalogue")


@pytest.mark.parametrize("name", ["football", "catalogue"])
def test_an_example_is_short_and_clean(name):
    sources = Project(ROOT).sources(name)
    assert sum(text.count("\n") for text in sources.values()) < 150
    assert check_sources(sources) == []


def test_every_match_of_the_example_is_told_in_full(football):
    reports = texts(football, ROOT / "examples/football/matches.json")
    assert [(each.unsaid, each.notes) for each in reports] == [([], [])] * 8
    assert reports[0].text.split("\n\n") == [
        "Kelder beat Saltmarsh 4–2 in Group A on Saturday 7 June 2031 at Quarry Park, Fenmoor.",
        "Okafor put Kelder ahead in the ninth minute, but Ferreira equalised for Saltmarsh in the "
        "27th. Okafor's second put Kelder back in front from the penalty spot in the second minute "
        "of first-half stoppage time. Kelder led 2–1 at half-time. Brandt made it 3–1 in the 58th "
        "minute, before an own goal by Tull pulled one back for Saltmarsh in the 66th. Okafor made "
        "it 4–2 in the 81st minute to complete a hat-trick.",
    ]
    assert reports[2].text.startswith("Lindow came from two goals down to beat Kelder 3–2")
    assert (
        "Novak won it for Lindow in the fourth minute of second-half stoppage time"
        in reports[2].text
    )
    assert reports[3].text.startswith("Port Ansel thrashed Saltmarsh 5–0")
    assert "drew 2–2 after extra time" in reports[6].text
    assert "Port Ansel won 4–3 on penalties." in reports[6].text
    assert reports[7].text.startswith("No result is recorded for Lindow against Port Ansel")


def test_goals_that_do_not_add_up_make_no_claim_about_the_lead(football):
    match = {"team1": "Ayr", "team2": "Hull", "score": {"ft": [1, 2]}}
    text = football.generate(match | {"goals1": [{"name": "Al", "minute": "30"}]})
    assert text.text == "Hull edged Ayr 2–1.\n\nAl scored for Ayr in the 30th minute."


def test_a_team_may_be_an_object_and_a_score_text(football):
    teams = {"team1": {"name": "Ayr", "code": "AYR"}, "team2": {"name": "Hull"}}
    goals = {"goals2": [{"name": "Al", "minute": 3}, {"name": "Bo", "minute": 9}]}
    text = football.generate(teams | goals | {"score": {"ft": ["0", "2"]}})
    assert text.text.startswith("Hull beat Ayr 2–0.\n\nAl put Hull ahead in the third minute, and")
    assert text.unsaid == []


def test_a_product_has_a_page_and_a_short_summary_and_its_cost_is_in_neither(catalogue):
    pages = texts(catalogue, ROOT / "examples/catalogue/records.jsonl")
    for page in pages:
        assert page.unsaid == []
        assert page.markup[0].kind == "heading"
        assert 0 < len(page.outputs["summary"].text) <= 160
        assert not re.search(r'"(cost|sku)"', json.dumps(page.to_json()))
    assert "At 820 g, it is the lightest kettle that we sell." in pages[0].text
    assert "lightest" not in pages[1].text
    assert sum(each.kind == "bullet" for each in pages[0].markup) == 4
    summary = pages[5].outputs["summary"]
    assert "£1,249" in summary.text
    assert {each.fact.key for each in summary.unsaid} >= {"colours"}


def test_seeds_vary_a_page_and_lose_nothing(catalogue):
    path = ROOT / "examples/catalogue/records.jsonl"
    pages = [texts(catalogue, path, seed=seed)[1] for seed in range(8)]
    assert len({each.text for each in pages}) > 3
    assert [each.unsaid for each in pages] == [[]] * 8


def test_each_step_of_the_page_gives_the_texts_shown(tmp_path):
    page = (ROOT / "docs/reports.md").read_text("utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.S)
    (tmp_path / "matches.json").write_text(blocks[0][1], "utf-8")
    assert [kind for kind, _ in blocks] == ["json", *["igen", "text"] * 4]
    rules = ""
    for (_, added), (_, shown) in zip(blocks[1::2], blocks[2::2], strict=True):
        if "schema report" in added:
            rules = re.sub(r"schema report.*?}\n", "", rules, flags=re.S)
        rules += added
        assert check_sources({"cup.igen": rules}) == []
        output = "headline" if "output headline" in added else None
        made = texts(Domain.from_source(rules), tmp_path / "matches.json", output=output)
        assert [(each.text, each.unsaid) for each in made] == [(t, []) for t in shown.splitlines()]
