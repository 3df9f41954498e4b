"""What became of each training sentence, in words that `learn` and `explain` can show."""

from __future__ import annotations

from typing import Literal, NamedTuple

from igendsl.language.diagnostics import Position

Reason = Literal[
    "learned",
    "synonym",
    "rare",
    "unexplained",
    "unpredicted",
    "disputed",
    "rivalled",
    "foreign",
    "unowned",
    "unselected",
    "loose",
]

_WHY: dict[Reason, str] = {
    "learned": "a rule says this",
    "synonym": "its wording is a rule, or a commoner one says the same",
    "rare": "`{}` is no value of the record, and does not recur with these facts",
    "unexplained": "nothing in the record gives `{}`",
    "unpredicted": "the record does not tell when this is said",
    "disputed": "other texts say the opposite of like records, and no field tells them apart",
    "rivalled": "like records got texts that may say something else, and no condition tells which",
    "foreign": "`{}` is said of some subjects only, and the record does not tell which",
    "unselected": "it prints a value that is not selected",
    "loose": "the value could not stand where `{}` does",
    "unowned": "it is not clear whom or what this is about",
}


class SentenceVerdict(NamedTuple):
    """A sentence of the pair at `at`, why it gave a rule or none, and the `words` that decided."""

    at: Position | None
    sentence: str
    reason: Reason
    words: str = ""

    @property
    def is_explained(self) -> bool:
        return self.reason in ("learned", "synonym")

    @property
    def why(self) -> str:
        return _WHY[self.reason].format(self.words)
