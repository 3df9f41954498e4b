"""The command line as a user meets it: output, messages and exit status."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from igendsl import load, records_of
from igendsl.cli.main import COMMANDS, main
from igendsl.files import write_all
from igendsl.project.scaffold import examples

ADA = '{"name": "Ada", "city": "Leeds", "salary": 9}\n'
IGENDSL = [sys.executable, "-m", "igendsl"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a small project, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)
    write_all(
        {
            "rules/a.igen": "select name\nselect city\n",
            "grammars/a.igen": 'VP(p) -> "lives in" $city(p)\n',
            "in.jsonl": ADA,
        }
    )

    def command(line):
        try:
            status = main(line.split())
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return command


def test_help_imports_nothing_of_the_pipeline():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "igendsl", "--help"],
        capture_output=True,
        text=True,
    )
    assert all(command in done.stdout for command in COMMANDS)
    assert not any(name in done.stderr for name in ("rich", "lark", "igendsl.language"))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, command):
    status, output, _ = run(f"{command} --help")
    assert (status, output.startswith(f"usage: igendsl {command}")) == (0, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "commands:"),
        ("genrate", "did you mean `generate`?"),
        ("generate", "INPUT"),
        ("generate in.jsonl --jobs 0", "from 1 to"),
        ("generate in.jsonl --set ranker", "ranker=consensus"),
    ],
)
def test_wrong_usage_has_status_2(run, line, words):
    status, output, messages = run(line)
    assert (status, output, words in messages) == (2, "", True)


def test_results_go_to_standard_output_and_nothing_else_does(run):
    assert run("generate in.jsonl") == (0, "Ada lives in Leeds.\n", "")
    assert run("build") == (0, "", "Built build/a.json\n")


def test_jsonl_traces_each_fact(run):
    line = json.loads(run("generate in.jsonl --format jsonl")[1])
    city = line["facts"][-1]
    assert (line["text"][city["start"] : city["end"]], city["rule"]) == (
        "Leeds",
        "grammars/a.igen:1",
    )


def test_each_stage_runs_alone(run):
    selection = json.loads(run("select in.jsonl --format jsonl")[1])
    assert [fact["rule"] for fact in selection["selected"]] == ["rules/a.igen:1", "rules/a.igen:2"]
    assert '- record: salary = "9"' in run("select in.jsonl")[1]
    assert '$city = "Leeds"' in run("plan in.jsonl")[1]
    assert "salary is 9" in run("realize in.jsonl")[1]


def test_the_output_file_names_its_format(run):
    assert run("generate in.jsonl -o out/texts.html") == (0, "", "")
    assert "<p>Ada lives in Leeds.</p>" in Path("out/texts.html").read_text()


@pytest.mark.parametrize(
    ("files", "line", "words"),
    [
        ({"grammars/a.igen": 'VP(p) - "x"'}, "build", "grammars/a.igen:1"),
        ({"schemas/a.igen": "schema s(x) { intro(x) }"}, "generate in.jsonl", "intro"),
        ({}, "generate inn.jsonl", "did you mean `in.jsonl`?"),
        ({}, "generate in.jsonl -d b", "no domain `b`"),
        ({}, "generate in.jsonl --ontology none.ttl", "no such file"),
        ({}, "generate in.jsonl --set beam=many", "whole number"),
        ({}, "generate in.jsonl -o in.jsonl", "would replace the input"),
        ({"in.jsonl": '{"colour": "red"}'}, "generate in.jsonl", "shares no attribute"),
        ({"rules/b.igen": ""}, "generate in.jsonl", "-d: a, b"),
        ({}, "init . --example biografy", "did you mean `biography`?"),
        ({"records.jsonl": ADA}, "init . --example biography", "would overwrite"),
    ],
)
def test_a_fault_gets_a_message_and_status_1(run, files, line, words):
    write_all(files)
    status, output, messages = run(line)
    assert (status, output.strip()) == (1, "")
    assert words in messages


@pytest.mark.parametrize("command", ["generate", "select", "plan", "realize"])
def test_a_malformed_record_keeps_its_place(run, command):
    write_all({"in.jsonl": ADA + "{oops\n" + ADA})
    status, output, messages = run(f"{command} in.jsonl --format jsonl")
    assert ["error" in json.loads(line) for line in output.splitlines()] == [False, True, False]
    assert status == 1
    assert "in.jsonl:2" in messages and "1 of 3 records failed." in messages


def test_build_covers_every_domain_even_if_one_fails(run):
    write_all({"rules/0.igen": "selct", "rules/b.igen": "select x\n"})
    assert run("build")[0] == 1
    assert sorted(os.listdir("build")) == ["a.json", "b.json"]


@pytest.mark.parametrize("example", examples())
def test_every_example_starts_a_project(run, monkeypatch, example):
    assert run(f"init demo --example {example}")[0] == 0
    monkeypatch.chdir("demo")
    if any(Path().glob("*/*.igen")):
        records = list(records_of(load(), "records.jsonl"))
        assert run("build")[0] == 0
        status, output, _ = run("generate records.jsonl --format jsonl")
        texts = [json.loads(line)["text"] for line in output.splitlines()]
        assert (status, len(texts), all(texts)) == (0, len(records), True)
    else:
        assert Path("pairs.jsonl").exists()


def test_watching_builds_again_after_an_edit(run):
    with subprocess.Popen([*IGENDSL, "build", "--watch"], **PIPES, text=True) as watcher:
        try:
            assert [watcher.stderr.readline()[:5] for _ in range(2)] == ["Watch", "Built"]
            write_all({"grammars/a.igen": 'VP(p) -> "works in" $city(p)\n'})
            assert watcher.stderr.readline().startswith("Built")
        finally:
            watcher.send_signal(signal.SIGINT)
    assert (watcher.returncode, "works in" in Path("build/a.json").read_text()) == (0, True)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interruption_leaves_the_old_output_and_nothing_else(run, number, status):
    write_all({"out/texts.txt": "old"})
    line = [*IGENDSL, "generate", "-", "-o", "out/texts.txt", "--jobs", "2"]
    with subprocess.Popen(line, **PIPES, start_new_session=True) as process:
        process.stdin.write(ADA.encode() * 4000)  # more than a pipe holds, so work has begun
        process.stdin.flush()
        os.killpg(process.pid, number)
        messages = process.stderr.read()
    assert (process.returncode, b"Traceback" in messages) == (status, False)
    assert [(p.name, p.read_text()) for p in Path("out").iterdir()] == [("texts.txt", "old")]


def test_each_piped_record_is_answered_at_once_and_a_closed_pipe_ends_quietly(run):
    with subprocess.Popen([*IGENDSL, "generate", "-"], **PIPES, bufsize=0) as process:
        for _ in range(3):
            process.stdin.write(ADA.encode())
            assert process.stdout.readline() == b"Ada lives in Leeds.\n"
        process.stdout.close()
        process.stdin.write(ADA.encode())
        assert (process.stderr.read(), process.wait()) == (b"", 0)
