"""A domain's language: the pack that `set language` picks, with the words that `word` adds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from igendsl import packs
from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.language.syntax import LexiconEntry, Statement
from igendsl.packs import Pack, PackError
from igendsl.packs.lexicon import PARTS_OF_SPEECH, Lexeme


def pack_for(
    language: str, statements: Iterable[Statement] = (), files: Mapping[str, str] | None = None
) -> Pack:
    """The pack with the statements' words; raises IgenError on a mistake in either.

    `files` has the text of each file under the project's `packs/`, by its path.
    """
    try:
        pack = packs.load(language, files)
    except PackError as error:
        raise fault("bad-pack", str(error), Position(error.file, error.line or 1, 1)) from None
    entries = (each for each in statements if isinstance(each, LexiconEntry))
    return pack.with_words(lexeme_of(each, pack) for each in entries)


def lexeme_of(entry: LexiconEntry, pack: Pack) -> Lexeme:
    """The word that a `word` statement describes; raises IgenError on a mistake in it."""
    morphology = pack.lexicon.morphology
    try:
        return morphology.lexeme(entry.word, ((each.names, each.form) for each in entry.properties))
    except PackError as error:
        known = [*PARTS_OF_SPEECH, *pack.dimensions.dimension, *morphology.paradigms]
        known += sorted(morphology.marks)
        names = [name for each in entry.properties for name in each.names if name not in known]
        hint = did_you_mean(names[0], known) if names else ""
        raise fault("bad-word", str(error), entry.at, hint) from None
