"""Fuzz one of our parsers with atheris.

    python fuzz/run.py TARGET [-max_total_time=90] [other libFuzzer flags]

The corpus grows in a temporary folder. A failing input is saved in the current folder as
`crash-...`; `python fuzz/run.py TARGET crash-...` runs it again.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["igendsl"]):
    from targets import TARGETS

    from igendsl.language.diagnostics import IgenError

DEFAULTS = ["-max_total_time=90", "-max_len=2048", "-timeout=10"]


def main(name: str = "", *flags: str) -> None:
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
    check, seeds = TARGETS[name]

    def test_one_input(data: bytes) -> None:
        with suppress(IgenError):
            check(data.decode("utf-8", "replace"))

    arguments = [sys.argv[0], *DEFAULTS, *flags]
    if all(flag.startswith("-") for flag in flags):
        # libFuzzer ends the process itself, so nothing here could remove the folder.
        corpus = Path(tempfile.mkdtemp(prefix=f"igendsl-fuzz-{name}-"))
        for number, seed in enumerate(seeds()):
            (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
        arguments.append(str(corpus))
    atheris.Setup(arguments, test_one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
