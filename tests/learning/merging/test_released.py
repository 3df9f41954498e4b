"""Projects from the first release open, and keep their edits through `learn`.

`released/` was learned by that release from 24 of the `trails` pairs, edited, learned again, and
edited again. Its lock has format 1.
"""

import shutil
from pathlib import Path

import pytest

from igendsl.learning.learn import Options, learn
from igendsl.project.building import load

PAIRS = Path(__file__).parents[3] / "examples" / "trails" / "pairs.jsonl"
TRAIL = {
    "name": "Otter Way",
    "region": "Fenmoor",
    "length_km": 7,
    "difficulty": "easy",
    "start": "Aldwick",
    "highlights": ["a heronry", "reed beds"],
    "dogs_allowed": "yes",
    "opened": 1994,
    "inspector": "P. Anand",
}


@pytest.fixture
def project(tmp_path):
    return Path(shutil.copytree(Path(__file__).with_name("released"), tmp_path / "p"))


def check_edits(project):
    domain = load(project=project)
    easy = domain.generate(TRAIL).text
    hard = domain.generate(TRAIL | {"difficulty": "hard", "dogs_allowed": "no"}).text
    for words in ("Otter Way", "7 km", "sets out from Aldwick", "a heronry", "ogs are"):
        assert words in easy
    for words in ("1994", "reed beds", "Fenmoor", "Anand", "welcome"):
        assert words not in easy
    assert "passes" not in hard and "not permitted" not in hard
    assert "# house style" in (project / "grammars/trails.igen").read_text()


def test_it_opens_as_it_is(project):
    check_edits(project)


@pytest.mark.parametrize("is_open", [False, True])
def test_it_keeps_its_edits_through_learning(project, is_open):
    learn(PAIRS, "trails", project, options=Options(open=is_open))
    assert "lock format 2" in (project / "grammars/trails.lock").read_text()
    check_edits(project)
    assert learn(PAIRS, "trails", project, options=Options(open=is_open)).merge.changed == {}
