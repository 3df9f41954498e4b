"""Language packs. Nothing outside this package knows a human language.

A language is a folder: `pack.toml` (features, word forms, joining, punctuation, word classes),
`lexicon.txt`, `prelude.igen`, `fallback.igen` and, in a built-in pack, `hooks.py`. Each is
optional but the first. `docs/languages.md` describes them.
"""

from igendsl.packs.errors import PackError
from igendsl.packs.loading import load
from igendsl.packs.pack import Pack

__all__ = ["Pack", "PackError", "load"]
