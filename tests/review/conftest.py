"""A small project about walking trails, and the command line run inside it."""

import json
import os
import subprocess
from typing import NamedTuple

import pytest

from igendsl.cli.main import main
from igendsl.files import write_all
from igendsl.project import Project

FILES = {
    "rules/walks.igen": """\
select name
select start
select length
select opened
select sight if value in {"weir", "mill"}
select inn first 1
omit warden
consult grade
pronouns w: "it", "it", "its"
""",
    "schemas/walks.igen": """\
predicate route(w) { say w.start }
predicate size(w) { say w.length }

schema walk(w) {
  route(w)?
  size(w)?
  sentence
  anything*
}
""",
    "grammars/walks.igen": """\
VP(w) -> "starts at" $start(w)
VP(w) -> "sets out from" $start(w)
VP(w) -> "runs for" $length(w) "km"
VP(w) -> "passes a" $sight(w)
VP(w) -> "opened on" $opened(w)
VP(w) -> "has lunch at" $inn(w)
example "[@] starts at [start] and runs for [length] km."
""",
}
RECORDS = [
    {
        "name": "Heron Way",
        "start": "Oxcombe",
        "length": "12",
        "sight": ["weir", "quarry"],
        "inn": ["Three Eels", "Plough"],
        "warden": "Pat Mole",
        "grade": "easy",
        "surface": "gravel",
    },
    {"name": "Fox Loop", "start": "Dunmere", "opened": "1990-05-04"},
    {"name": "Salt Path", "length": "7"},
]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def walks(tmp_path, monkeypatch):
    root = tmp_path / "repository" / "walks"
    records = "".join(json.dumps(each) + "\n" for each in RECORDS)
    write_all({root / path: text for path, text in (FILES | {"in.jsonl": records}).items()})
    monkeypatch.chdir(root)
    return Project(root)


@pytest.fixture
def rewrite(walks):
    def replace(path, old, new):
        text = (walks.root / path).read_text()
        assert old in text
        (walks.root / path).write_text(text.replace(old, new))

    return replace


@pytest.fixture
def command(capsys):
    def run(*words):
        try:
            status = main(words)
        except SystemExit as usage:
            status = usage.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def git(walks, monkeypatch):
    """Real git, in a repository that has the project committed one folder below its top."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(*words):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        done = subprocess.run(["git", *identity, *words], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("init", "-q", "..")
    run("add", ".")
    run("commit", "-qm", "First")
    return run
