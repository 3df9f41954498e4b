from pathlib import Path
from typing import Any

import pytest

from igendsl.cli.main import main
from igendsl.domain import Domain
from igendsl.importing import convert
from igendsl.language.diagnostics import IgenError
from igendsl.language.formatter import format_source

SCHEMA = """\
predicate pred-role ; what a ship is for
  variables
    req def ship : c-ship
    role : c-ferry
  properties
    role == ship.role
  output
    template "@ship-name. is a @role.. "
    ship-name ship.name.full
    role      role.#TYPE

predicate pred-launch
  variables
    req def ship : c-ship
    launch : c-launch
  properties
    launch == ship.launch
  output
    template "@ship-name. was launched in @month./@day./@year. at @yard., @twon.. "
    ship-name ship.name.full
    day   launch.day
    month launch.month
    year  launch.year
    yard  launch.yard
    twon  launch.town
    mods
      place voyage.port

predicate pred-crew
  variables
    req def ship : c-ship
    post : Class
    sailor : c-person
  properties
    post == ship.crew
    sailor == post.holder
    post !UNDER c-stowaway
    post.state != "left"
  output
    template "@ship-name. @post. to @sailor-frist. @sailor-last.. "
    ship-name    ship.name.full
    post         post.#TYPE
    sailor-first sailor.name.first
    sailor-last  sailor.name.last

predicate pred-note
  variables
    req def ship : c-ship
  output
    template "@note. "
    note ship.note

schema log(self: c-ship)
  star
    pred-role(ship|self)
  optional
    pred-launch(vessel|self)
  paragraph-boundary
  star
    choice
      pred-crew(ship|self)
      pred-note(ship|self)
"""


def sailor(kind: str, state: str = "aboard", **name: str) -> dict[str, Any]:
    return {"TYPE": kind, "state": state, "holder": {"TYPE": "c-person", "name": name}}


@pytest.fixture(scope="module")
def domain() -> Domain:
    return Domain.from_source("\n".join(convert(SCHEMA, "log.schema", "log").files.values()))


def ship(**attributes: Any) -> dict[str, Any]:
    return {"TYPE": "c-ship", "name": {"full": '"Tern"'}, **attributes}


def test_an_imported_domain_says_what_the_templates_say(domain: Domain) -> None:
    crew = [
        sailor("c-wn-first-mate-2", first="Ada", last="Quill"),
        sailor("c-stowaway", first="Bo", last="Reed"),
        sailor("c-cook", "left", first="Cy", last="Dunn"),
    ]
    text = domain.generate(ship(role={"TYPE": "c-ferry"}, crew=crew, note='"she leaks"')).text
    assert text == "Tern is a ferry.\n\nTern's first mate is Ada Quill. She leaks."


@pytest.mark.parametrize(
    ("launch", "right"),
    [
        ({"day": 2, "month": 5, "year": 1901, "yard": "Ur"}, "on 2 May 1901 at Ur"),
        ({"yard": "Ur", "town": "Ayr"}, "at Ur, Ayr"),
        ({"month": 5, "year": 1901}, "in May 1901"),
        ({"year": 1901, "town": "Ayr"}, "in 1901 at Ayr"),
        ({"yard": "Ur"}, "at Ur"),
    ],
)
def test_a_missing_value_drops_its_phrase(domain: Domain, launch: Any, right: str) -> None:
    text = domain.generate(ship(launch={"TYPE": "c-launch", **launch})).text
    assert text == f"Tern was launched {right}."


def test_a_sentence_with_no_value_is_dropped(domain: Domain) -> None:
    data = ship(role={"TYPE": "c-ferry"}, launch={"TYPE": "c-launch"})
    assert domain.generate(data).text == "Tern is a ferry."


def test_each_slip_is_a_warning_at_its_line() -> None:
    warnings = convert(SCHEMA, "log.schema", "log").warnings
    assert [(each.code, each.at and each.at.line) for each in warnings] == [
        ("unknown-variable", 27),
        ("unknown-output", 40),
        ("unknown-variable", 57),
    ]


def test_the_files_are_formatted() -> None:
    for name, text in convert(SCHEMA, "log.schema", "log").files.items():
        assert format_source(text, name) == text


@pytest.mark.parametrize(
    "source",
    [
        "",
        "<xml>",
        "schema s(self)\n  nothing(a|self)",
        SCHEMA.replace("  properties", "  propertys"),
        SCHEMA.replace("role == ship.role", "role"),
        SCHEMA.replace("(ship|self)", "(ship)"),
        SCHEMA + SCHEMA,
        "schema s(self)\n" + "".join(f"{' ' * n}star\n" for n in range(1, 2000)),
    ],
    ids=range(8),
)
def test_a_malformed_file_is_a_fault_that_names_it(source: str) -> None:
    with pytest.raises(IgenError) as caught:
        convert(source, "log.schema", "log")
    assert "log.schema" in str(caught.value)


def test_the_command_starts_a_project_and_overwrites_nothing(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("log.schema").write_text(SCHEMA)
    command = ["import", "openschema", "log.schema", "-d", "log"]
    assert main(command) == 0
    Path("grammars/log.igen").write_text("# mine\n")
    assert main(command) == 1
    assert Path("grammars/log.igen").read_text() == "# mine\n"


def test_a_type_spelled_in_two_ways_is_declared_once() -> None:
    files = convert(SCHEMA.replace("c-ship", "c-Ship", 1), "log.schema", "log").files
    assert files["schemas/log.igen"].lower().count("type c-ship\n") == 1
