"""The commands of the README and the tutorial print what the pages show."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STEP = re.compile(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", re.M)
GIT = {f"GIT_{who}_{what}": "t" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_each_command_prints_what_is_shown(page, tmp_path):
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
    steps = [step for block in blocks for step in STEP.findall(block)]
    script = f'set -e\nigendsl() {{ "{sys.executable}" -m igendsl "$@"; }}\n' + "".join(
        re.sub(r"^> ", "", command, flags=re.M) + "printf '\\f'\n" for command, _ in steps
    )
    done = subprocess.run(
        ["sh", "-c", script],
        cwd=tmp_path,
        env=os.environ | GIT | {"COLUMNS": "200"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
    assert len(steps) > 3
    for (command, shown), printed in zip(steps, done.stdout.split("\f")[:-1], strict=True):
        pattern = ".*".join(map(re.escape, re.split(r"\s*…\s*", shown.strip())))
        assert re.fullmatch(pattern, printed.strip(), re.S), f"{command}{printed}"
