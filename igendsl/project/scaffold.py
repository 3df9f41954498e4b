"""Starting a project, empty or from one of the examples that come with igendsl."""

from __future__ import annotations

import os
from pathlib import Path

from igendsl.files import read_text, write_all
from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.project import FOLDERS, Project

_PACKAGE = Path(__file__).parents[1]


def examples() -> list[str]:
    """The names that `init` takes as an example. `weather_de` is `weather` in another language."""
    project = _bundled()
    names = {*(path.name for path in project.root.glob("examples/[!._]*")), *project.domains()}
    return sorted(name for name in names if _data_folder(name).is_dir())


def init(directory: str | os.PathLike[str], example: str | None = None) -> Project:
    """Make a project in a folder, which may exist. No file that is there is overwritten."""
    root = Path(directory)
    texts = {} if example is None else _example(example)
    for name, text in texts.items():
        if os.path.lexists(root / name) and read_text(root / name) != text:
            message = "the example would overwrite this file"
            raise fault("exists", message, Position(str(root / name)), "choose a new folder")
    # Git keeps no empty folder, and a project is known by having these.
    empty = [each for each in FOLDERS if not any(name.startswith(f"{each}/") for name in texts)]
    texts |= {f"{folder}/.gitkeep": "" for folder in empty} | {".gitignore": "build/\n"}
    write_all(
        {root / name: text for name, text in texts.items() if not os.path.exists(root / name)}
    )
    return Project(root.resolve())


def example_input(name: str) -> str:
    """The name of the file of records that comes with an example."""
    folder = _data_folder(name)
    return next(iter(sample_files(folder) or sorted(folder.iterdir()))).name


def sample_files(folder: Path) -> list[Path]:
    """The files called `records` in a folder, such as `records.csv`; a table before JSON Lines."""
    found = (folder / f"records.{each}" for each in ("csv", "json", "xlsx", "jsonl"))
    return [path for path in found if path.is_file()]


def _bundled() -> Project:
    """The examples as a project: inside an installed wheel, or the checkout itself."""
    packed = _PACKAGE / "bundled"
    return Project(packed if packed.is_dir() else _PACKAGE.parent)


def _data_folder(name: str) -> Path:
    """Where an example's records are. Its translations share them."""
    return _bundled().root / "examples" / name.partition("_")[0]


def _example(name: str) -> dict[str, str]:
    if name not in examples():
        hint = did_you_mean(name, examples()) or f"the examples are {', '.join(examples())}"
        raise fault("unknown-example", f"there is no example `{name}`", None, hint)
    project = _bundled()
    texts = project.sources(name) | project.lock(name)
    folder = _data_folder(name)
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__")) for part in inside.parts):
            texts[inside.as_posix()] = read_text(path)
    return texts
