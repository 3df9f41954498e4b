import json
import pickle
import shutil
import subprocess
import sys

import pytest

from igendsl.files import write_all
from igendsl.language.diagnostics import IgenError
from igendsl.language.lock import Lock, write_lock
from igendsl.language.syntax import Case, walk
from igendsl.project import Project, building, compiled
from igendsl.project.building import build, load
from igendsl.project.scaffold import examples, init

ADA = {"name": "Ada", "city": "Leeds"}
GRAMMAR = (
    'VP(p) -> "lives in" $city(p)  # usual\ntest "t" {\n  record {"name": "Ada"}\n  says "Ada"\n}\n'
)


@pytest.fixture
def project(tmp_path):
    write_all(
        {tmp_path / "rules/a.igen": "otherwise select\n", tmp_path / "grammars/a.igen": GRAMMAR}
    )
    return Project(tmp_path)


def text(project):
    return load(project=project).generate(ADA).text


def remove_sources(project):
    for folder in ("rules", "grammars"):
        shutil.rmtree(project.root / folder)


def test_a_project_is_found_from_below(project):
    (project.root / "data" / "rules").mkdir(parents=True)
    assert Project.find(project.root / "data") == project


def test_a_domain_is_the_files_that_share_a_name(project):
    names = ["grammars/a.examples.igen", "grammars/ab.igen", "grammars/.#a.igen", "schemas/a.igen"]
    write_all({project.root / name: "" for name in names})
    assert project.domains() == ["a", "ab"]
    assert list(project.sources("a")) == ["rules/a.igen", names[3], "grammars/a.igen", names[0]]
    with pytest.raises(IgenError, match="choose one with -d: a, ab"):
        project.choose(None)
    with pytest.raises(IgenError, match="cannot be called"):
        project.lock_path("../a")


def nodes(program):
    trees = [*program.statements, *(entry.production for entry in program.entries())]
    return [(n, n.at, getattr(n, "comment", "")) for tree in trees for n in walk(tree)]


@pytest.mark.parametrize("example", examples())
def test_a_build_holds_all_of_a_program(tmp_path, example):
    project = init(tmp_path, example)
    write_all({tmp_path / f"grammars/{example}.more.igen": 'example "[@] is here."\n'})
    program = build(project, example)
    stored = compiled.loads(project.build_path(example).read_bytes()).program
    assert nodes(stored) == nodes(program)
    assert stored.entries() == program.entries()
    assert list(stored.examples) == list(program.examples)


def test_a_build_is_json_and_enough_to_generate_from(project):
    build(project, "a")
    assert json.loads(project.build_path("a").read_text())["igendsl"] == compiled.FORMAT
    remove_sources(project)
    domain = load(project=project.root)
    assert pickle.loads(pickle.dumps(domain)).generate(ADA).text == "Ada lives in Leeds."
    assert len(domain.program.all(Case)) == 1


def test_a_current_build_is_used_without_the_parser(project):
    build(project, "a")
    script = f"import igendsl, sys; igendsl.load().generate({ADA}); sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=project.root).returncode == 0


def test_an_edit_or_a_new_lock_rebuilds(project):
    build(project, "a")
    write_all({project.root / "grammars/a.igen": GRAMMAR.replace("lives", "works")})
    assert text(project) == "Ada works in Leeds."
    assert not load(project=project).program.entries()[0].edited
    write_all({project.lock_path("a"): write_lock(Lock((), ()))})
    assert load(project=project).program.entries()[0].edited


def test_a_bare_path_that_was_learned_under_lock_format_1_still_asks_for_presence(project):
    rules = "select name\nselect city if open\n"
    write_all({project.root / "rules/a.igen": rules})
    assert "Leeds" not in load(project=project).generate(ADA | {"open": "no"}).text
    lock = f"lock format 1\n[learned]\n{rules}[overruled]\n[end]\n"
    write_all({project.lock_path("a"): lock})
    assert "Leeds" in load(project=project).generate(ADA | {"open": "no"}).text


DAMAGE = {
    "empty": lambda content: b"",
    "cut": lambda content: content[:-9],
    "edited": lambda content: content.replace(b"lives", b"works"),
    "binary": lambda content: b"\x80\x04" + content,
    "newer": lambda content: content.replace(b'"igendsl": ', b'"igendsl": 9'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_build_is_rebuilt_or_explained(project, kind):
    build(project, "a")
    path = project.build_path("a")
    sound = path.read_bytes()
    path.write_bytes(DAMAGE[kind](sound))
    assert text(project) == "Ada lives in Leeds."
    assert path.read_bytes() == sound
    path.write_bytes(DAMAGE[kind](sound))
    remove_sources(project)
    with pytest.raises(IgenError, match="another version" if kind == "newer" else "damaged"):
        text(project.root)


def test_a_project_that_cannot_be_written_to_still_generates(project):
    (project.root / "build").write_text("in the way")
    assert text(project) == "Ada lives in Leeds."
    with pytest.raises(IgenError, match="cannot write"):
        build(project, "a")


def test_settings_can_be_overridden(project):
    settings = load(project=project, settings={"ngrams": "1, 2", "prune": False}).settings
    assert (settings.ngrams, settings.prune) == ((1, 2), False)
    assert len(load(project=project, settings={"prelude": "none"}).program.entries()) == 1
    assert len(building.current_program(project, "a").entries()) > 1
    with pytest.raises(IgenError, match="did you mean `ranker`"):
        load(project=project, settings={"rankr": "consensus"})
