"""The command and API references say what the code does."""

import doctest
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from igendsl.cli.main import COMMANDS, command_parser

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_in_the_reference(command):
    page = (DOCS / "commands.md").read_text("utf-8")
    flags = re.findall(
        r"^  (?:-\w[^,\n]*, )?(--[\w-]+)", command_parser(command).format_help(), re.M
    )
    assert [word for word in (f"`{command}", *flags) if word not in page] == []


def test_the_api_examples_print_what_they_show():
    failed, tried = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_every_call_that_the_api_names_exists():
    names = re.findall(r"`(igendsl\.[\w.]+)\(", (DOCS / "api.md").read_text("utf-8"))
    assert names and all(callable(resolve_name(name)) for name in names)
