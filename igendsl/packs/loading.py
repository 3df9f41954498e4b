"""From folders to a `Pack`. A pack builds on another, and in the end on the neutral one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from typing import Any

from igendsl.packs import folders, schema
from igendsl.packs.errors import PackError
from igendsl.packs.features import Dimensions, Features
from igendsl.packs.folders import FOR_LEARNING, LEXICON, MANIFEST, NEUTRAL, Folder
from igendsl.packs.hooks import Hooks
from igendsl.packs.joining import Joining
from igendsl.packs.lexicon import Lexicon, Morphology, WordList, read_entry
from igendsl.packs.pack import Pack, Possessive, Pronouns, Punctuation
from igendsl.packs.paradigms import Cell, Paradigm
from igendsl.packs.patterns import Endings

MAX_MANIFEST = 200_000
"""Characters in a project's `pack.toml`."""

Data = dict[str, Any]


def load(language: str = "en", project_files: Mapping[str, str] | None = None) -> Pack:
    """The pack for a language code, or the neutral one; raises PackError on a mistake in it.

    `project_files` has the text of each file under a project's `packs/`, by its path.
    """
    return _load(language, tuple(sorted((project_files or {}).items())))


@lru_cache(maxsize=16)
def _load(language: str, project_files: tuple[tuple[str, str], ...]) -> Pack:
    layers = _layers(language, dict(project_files))
    data: Data = {}
    for _, own in reversed(layers):
        data = _merged(data, own)
        for name in reversed(folders.folder_names(language)):
            data = _merged(data, own.get("languages", {}).get(name, {}))
    stack = [folder for folder, _ in layers]
    with _blamed(stack[0].prefix + MANIFEST):
        pack = _pack(language, stack, data)
    for words in pack.lexicon.lists:
        if words.file != LEXICON:  # the built-in lexicons are checked by the tests
            check_words(words, pack.lexicon.morphology)
    return pack


def check_words(words: WordList, morphology: Morphology) -> None:
    """Raise PackError at the first entry of a lexicon that has a mistake."""
    for number, line in words.lines():
        with _blamed(words.file, number):
            morphology.lexeme(*read_entry(line))


@contextmanager
def _blamed(file: str, line: int = 0) -> Iterator[None]:
    try:
        yield
    except PackError as error:
        raise PackError(str(error), error.file or file, error.line or line) from None


def _layers(language: str, project_files: Mapping[str, str]) -> list[tuple[Folder, Data]]:
    """The project's pack if there is one, the built-in pack under it, and the neutral one."""
    names = folders.folder_names(language)
    layers = []
    if own := next(filter(None, (folders.in_project(n, project_files) for n in names)), None):
        layers.append((own, manifest := _manifest(own)))
        if "extends" in manifest:
            names = [manifest["extends"]]
            if folders.built_in(names[0]) is None:
                message = f"there is no built-in pack `{names[0]}` to extend"
                raise PackError(message, own.prefix + MANIFEST)
    base = next(filter(None, map(folders.built_in, names)), None)
    for folder in (base if base and base.name != NEUTRAL else None, folders.built_in(NEUTRAL)):
        if folder is not None:
            layers.append((folder, _merged(_manifest(folder), _manifest(folder, FOR_LEARNING))))
    return layers


def _manifest(folder: Folder, file: str = MANIFEST) -> Data:
    import tomllib

    text = folder.files[file]() if file in folder.files else ""
    with _blamed(folder.prefix + file):
        if len(text) > MAX_MANIFEST:
            raise PackError(f"the file is longer than {MAX_MANIFEST:,} characters")
        try:
            data = tomllib.loads(text)
        except RecursionError:
            raise PackError("its lists or tables are nested too deeply") from None
        except ValueError as error:
            found = re.search(r"line (\d+)", str(error))
            line = int(found[1]) if found else len(text.splitlines())
            raise PackError(f"this is not TOML: {error}", line=line) from None
        schema.check(data)
    return data


def _merged(base: Data, over: Data) -> Data:
    """Tables are merged key by key. Any other value replaces the one under it."""
    return base | {
        name: _merged(base.get(name, {}), value) if isinstance(value, dict) else value
        for name, value in over.items()
    }


def _pack(language: str, stack: Sequence[Folder], data: Data) -> Pack:
    dimensions = Dimensions(data["features"])
    paradigms = {name: _paradigm(each, dimensions) for name, each in data["paradigms"].items()}
    lists = [WordList(f.prefix + LEXICON, f.files[LEXICON]) for f in stack if LEXICON in f.files]
    pronouns, possessive = data["pronouns"], data["possessive"]
    if len(data["punctuation"]["quotes"]) != 2:
        raise PackError("`punctuation.quotes` must hold an opening and a closing mark")
    hooked = next((f.name for f in stack if not f.prefix and "hooks.py" in f.files), None)
    return Pack(
        name=stack[0].name,
        language=language,
        rules=dict(_rule_file(name, stack) for name in data["rules"]),
        dimensions=dimensions,
        lexicon=Lexicon(Morphology(dimensions, paradigms, frozenset(data["marks"])), lists),
        joining=Joining(**data["joining"]),
        punctuation=Punctuation(**data["punctuation"]),
        pronouns=Pronouns(
            _by_features(pronouns["personal"], dimensions),
            _by_features(pronouns["possessive"], dimensions),
            dimensions.read(pronouns["object_case"].split()),
        ),
        possessive=Possessive(
            Endings(possessive["endings"]), possessive["article"], possessive["preposition"]
        ),
        articles=data["articles"],
        conjunctions=data["conjunctions"],
        classes=_classes(data["classes"]),
        counting=data["counting"],
        head_noun=data["head_noun"],
        merges_overlaps=data["merges_overlaps"],
        hooks_class=import_module(f"igendsl.packs.{hooked}.hooks").Hooks if hooked else Hooks,
    )


def _rule_file(name: str, stack: Sequence[Folder]) -> tuple[str, Callable[[], str]]:
    for folder in stack:
        if name in folder.files:
            return folder.prefix + name, folder.files[name]
    raise PackError(f"`rules` names `{name}`, which is not in the pack's folder")


def _by_features(table: Mapping[str, str], dimensions: Dimensions) -> dict[Features, str]:
    return {dimensions.read(names.split()): word for names, word in table.items()}


def _paradigm(table: Mapping[str, Sequence[str]], dimensions: Dimensions) -> Paradigm:
    """A key is the features of a form, as in `plural` or `dative plural from plural`."""
    cells = []
    for name, endings in table.items():
        features, _, source = name.partition(" from ")
        read = dimensions.read
        cells.append(Cell(read(features.split()), read(source.split()), Endings(endings)))
    return Paradigm(tuple(cells))


def _classes(table: Mapping[str, str]) -> dict[str, frozenset[str]]:
    """A class is a string of words. `+name` among them takes in a class that stands above it."""
    classes: dict[str, frozenset[str]] = {}
    for name, text in table.items():
        words = text.split()
        others = [word for word in words if word[0] == "+" and word[1:]]
        if unknown := [word for word in others if word[1:] not in classes]:
            raise PackError(f"the class `{name}` takes in `{unknown[0]}`, which is not above it")
        classes[name] = frozenset(words).difference(others).union(*(classes[o[1:]] for o in others))
    return classes
