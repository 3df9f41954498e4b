"""The rules that a domain inherits: those of the pack that `set language` picks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from igendsl.language.diagnostics import Diagnostic, IgenError
from igendsl.language.languages import lexeme_of, pack_for
from igendsl.language.parser import ParsedFile, read
from igendsl.language.settings import Settings
from igendsl.language.syntax import LexiconEntry, Setting, Statement
from igendsl.packs import Pack

_read = lru_cache(maxsize=64)(read)


class Prelude(NamedTuple):
    """A domain's pack with its own words added, the pack's rule files, and errors in the two."""

    pack: Pack
    files: tuple[ParsedFile, ...]
    errors: tuple[Diagnostic, ...]

    @property
    def statements(self) -> tuple[Statement, ...]:
        return tuple(statement for each in self.files for statement in each.statements)


def prelude_of(own: Iterable[Statement], pack_files: Mapping[str, str] | None = None) -> Prelude:
    """The prelude for a domain's statements. It has no files after `set prelude = none`."""
    statements = [each for each in own if isinstance(each, Setting | LexiconEntry)]
    chosen = {each.name: ", ".join(each.values) for each in statements if isinstance(each, Setting)}
    language = chosen.get("language", Settings().language)
    errors: list[Diagnostic] = []
    try:
        pack = pack_for(language, (), pack_files)
    except IgenError as error:
        return Prelude(pack_for(language), (), error.diagnostics)
    rules = {} if chosen.get("prelude") == "none" else pack.rules
    files = tuple(_read(text(), file) for file, text in rules.items())
    lexemes = []
    for entry in (*statements, *(statement for each in files for statement in each.statements)):
        if isinstance(entry, LexiconEntry):
            try:
                lexemes.append(lexeme_of(entry, pack))
            except IgenError as error:
                errors += error.diagnostics
    return Prelude(pack.with_words(lexemes), files, tuple(errors))
