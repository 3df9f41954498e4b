"""`use`, and a project's own language pack: which files make a domain."""

import shutil

import pytest

from igendsl.cli.main import main
from igendsl.files import write_all
from igendsl.language.diagnostics import IgenError
from igendsl.project import Project
from igendsl.project.building import build, load
from igendsl.project.sources import MAX_USED_FILES
from igendsl.review.lint import check

ADA = {"name": "Ada", "city": "Leeds"}
WORDS = 'VP(p) -> "lives in" $city(p)\n'


@pytest.fixture
def make(tmp_path, monkeypatch):
    root = tmp_path / "project"

    def write(files):
        write_all({root / path: text for path, text in files.items()})
        monkeypatch.chdir(root)
        return Project(root)

    write({"rules/a.igen": 'otherwise select\nuse "shared/words.igen"\n'})
    write({"shared/words.igen": WORDS})
    return write


def text(project, name="a", **options):
    return load(name, project, **options).generate(ADA).text


def problems(project, name="a"):
    return [(each.code, str(each.at)) for each in check(project, name)]


def test_a_used_file_is_part_of_the_domain_and_of_its_build(make):
    project = make({})
    assert text(project) == "Ada lives in Leeds."
    make({"shared/words.igen": WORDS.replace("lives", "works")})
    assert text(project) == "Ada works in Leeds."
    for folder in ("rules", "shared"):
        shutil.rmtree(project.root / folder)
    assert text(project) == "Ada works in Leeds."


def test_a_file_that_is_reached_twice_counts_once(make):
    schema = "schema all(p) {\n  anything*\n}\n"
    files = {
        "shared/words.igen": 'use "./plan.igen"\n' + WORDS,
        "shared/plan.igen": schema,
        "grammars/a.igen": 'use "../shared/plan.igen"\nuse "shared//plan.igen"\n',
    }
    assert problems(make(files)) == []


def test_the_domain_s_own_lines_beat_shared_ones(make):
    shared = WORDS + 'name p: "Ms" p.name\n'
    project = make({"shared/words.igen": shared, "grammars/a.igen": 'name p: "Dr" p.name\n'})
    assert text(project) == "Dr Ada lives in Leeds."


def test_a_used_file_is_no_domain_of_its_own(make):
    project = make({"rules/a.igen": 'use "grammars/common.igen"\n', "grammars/common.igen": WORDS})
    assert project.domains() == ["a"]
    with pytest.raises(IgenError, match="no domain of its own"):
        project.choose("common")
    assert make({"rules/common.igen": "select city\n"}).domains() == ["a", "common"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("shared/none.igen", "unknown-file"),
        ("shared.igen/", "unknown-file"),
        ("../../secret.igen", "bad-use"),
        ("shared/../../secret.igen", "bad-use"),
        ("/secret.igen", "bad-use"),
        ("C:/secret.igen", "bad-use"),
        ("shared\\\\words.igen", "bad-use"),
        ("\\u0000.igen", "bad-use"),
        ("notes.txt", "bad-use"),
        ("", "bad-use"),
        ("packs/nl/prelude.igen", "bad-use"),
        ("rules/a.igen", "use-cycle"),
    ],
)
def test_what_cannot_be_used_is_one_error_on_its_line(make, path, code):
    project = make({"rules/a.igen": f'\nuse "{path}"\n', "../secret.igen": "?", "notes.txt": "?"})
    assert problems(project) == [(code, "rules/a.igen:2")]


def test_a_missing_file_is_not_blamed_on_the_lines_that_need_it(make):
    project = make({"rules/a.igen": 'use "shared/wrods.igen"\nS -> PHRASE\n'})
    assert problems(project) == [("unknown-file", "rules/a.igen:1")]


def test_a_circle_is_an_error_even_between_two_domains(make):
    project = make({"rules/a.igen": 'use "rules/b.igen"\n', "rules/b.igen": 'use "./a.igen"\n'})
    assert project.domains() == ["a", "b"]
    assert problems(project) == [("use-cycle", "rules/b.igen:1")]


@pytest.mark.parametrize("link", ["shared", "shared/words.igen"])
def test_a_link_may_not_lead_out_of_the_project(make, link):
    project = make({"../outside/shared/words.igen": WORDS, "inside/shared/words.igen": WORDS})
    (project.root / "shared/words.igen").unlink()
    if link == "shared":
        (project.root / "shared").rmdir()
    (project.root / link).symlink_to(project.root / "inside" / link)
    assert problems(project) == []
    (project.root / link).unlink()
    (project.root / link).symlink_to(project.root.parent / "outside" / link)
    assert problems(project) == [("bad-use", "rules/a.igen:2")]
    with pytest.raises(IgenError, match="leads out of the project"):
        text(project)


def test_links_that_give_one_file_endless_names_are_refused(make):
    project = make({"shared/words.igen": 'use "./x/words.igen"\nuse "./y/words.igen"\n'})
    for name in "xy":
        (project.root / "shared" / name).symlink_to(".")
    (only,) = check(project, "a")
    assert f"at most {MAX_USED_FILES} files" in only.message


def test_a_use_in_a_comment_or_in_text_is_none(make):
    lines = '# use "rules/b.igen"\nban "x"  # } use "rules/b.igen"\n'
    assert make({"rules/a.igen": lines, "rules/b.igen": ""}).domains() == ["a", "b"]


def test_only_unneeded_shared_rules_go_without_a_warning(make):
    shared = WORDS + 'SPARE -> "see $city(p)"\nvalues few = {1}\npredicate spare(p) { say p.x }\n'
    assert problems(make({"shared/words.igen": shared})) == [
        ("tag-in-quotes", "shared/words.igen:2")
    ]


def test_fmt_and_check_follow_use(make, capsys):
    project = make({"rules/b.igen": 'use "shared/words.igen"\n', "shared/words.igen": "S  -> X\n"})
    assert main(["fmt"]) == 0
    assert (project.root / "shared/words.igen").read_text() == "S -> X\n"
    assert main(["check", "shared/words.igen"]) == 1
    assert "Checked 2 domains: 1 error" in capsys.readouterr().err


PACK = {
    "packs/xx/pack.toml": "",
    "packs/xx/prelude.igen": 'name x: x.name\nS -> "Voici:" @x VP(x) "!"\n',
    "grammars/a.igen": "set language = xx\n",
}


def test_a_project_s_pack_gives_the_prelude_and_is_part_of_the_build(make):
    project = make(PACK)
    assert text(project).startswith("Voici:")
    assert text(project, settings={"language": "en"}) == "Ada lives in Leeds."
    make({"packs/xx/prelude.igen": PACK["packs/xx/prelude.igen"].replace("Voici", "Ecco")})
    build(project, "a")
    for folder in ("rules", "grammars", "shared", "packs"):
        shutil.rmtree(project.root / folder)
    assert text(project).startswith("Ecco:")


@pytest.mark.parametrize(
    ("file", "content", "code"),
    [
        ("packs/xx/prelude.igen", 'S -> "a" $*(x) | nope\n', "unknown-filter"),
        ("packs/xx/prelude.igen", 'S -> "a\n', "unclosed-quote"),
        ("packs/xx/pack.toml", "?\n", "bad-pack"),
    ],
)
def test_a_mistake_in_a_project_s_pack_has_its_file_and_line(make, file, content, code):
    assert problems(make(PACK | {file: content})) == [(code, f"{file}:1")]
