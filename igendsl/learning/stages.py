"""What learning a whole domain and learning one part share: options, results and files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from igendsl.domain import Domain
from igendsl.knowledge.frames import Record
from igendsl.knowledge.ontology import Ontology
from igendsl.knowledge.pool import Pool
from igendsl.language.compiler import compile_statements, prelude_for
from igendsl.language.program import assemble
from igendsl.language.syntax import Blank, Comment, SelectionRule, Statement
from igendsl.learning import merging
from igendsl.learning.matched import Pair
from igendsl.learning.privacy import Secrets
from igendsl.learning.selection.learner import Method, opened
from igendsl.learning.summary import Summary, count_statements
from igendsl.learning.verdicts import SentenceVerdict

FILES = dict(
    zip(
        ("rules", "dictionary", "schema", "grammar", "examples"), merging.LEARNED_FILES, strict=True
    )
)
STAGES = ("Matching texts to records", "What to say", "In what order", "In what words", "Trial")

Progress = Callable[[str, float], None]
"""Is told a stage's name, and how much of it is done, from 0 to 1."""

Parts = Mapping[str, Sequence[Statement]]
"""Statements under the keys of FILES."""

_HEADINGS = {
    "dictionary": "How the training texts word values. `learn` obeys corrections made here.",
    "grammar": "How to say each attribute. Lines that you change or add outrank learned ones.",
    "examples": "Training texts without their values. They rank wordings and are never printed.",
}


@dataclass(frozen=True, slots=True)
class Options:
    """`variant` is the matcher's; `alpha`, `method` and `ontology` are those of selection.

    With `alpha` below 1, saying what the texts leave out is worse than leaving out what they say.
    With `open`, the domain also says attributes that the pairs never showed. With `keep_tests`,
    changes that would make a passing test fail are held back. `language` overrides the one
    that the texts seem to be in. With `public_attributes`, the name of an attribute is no secret
    however few subjects have it. With `trial`, the result is tried on pairs that it has not seen.
    """

    alpha: float = 0.8
    variant: str = "default"
    method: Method = "exact"
    ontology: Ontology | None = None
    open: bool = False
    keep_tests: bool = True
    language: str | None = None
    public_attributes: bool = False
    trial: bool = True


@dataclass(frozen=True, slots=True)
class Learned:
    """The statements of each part of a domain, and the `secrets` that were kept out of them."""

    parts: Parts
    summary: Summary
    secrets: Secrets | None = None

    def files(self, name: str) -> dict[str, Sequence[Statement]]:
        """The statements by the path of their file."""
        return {FILES[part].format(name): held for part, held in self.parts.items() if held}

    def domain(
        self,
        name: str = "learned",
        written: Sequence[Statement] = (),
        ontology: Ontology | None = None,
    ) -> Domain:
        """The domain as it was learned, with no files. `written` are a person's statements."""
        learned = list(chain.from_iterable(self.parts.values()))
        own = [*written, *learned]
        return Domain(assemble(name, own, prelude_for(own), set(learned)), ontology)


def learned_from(
    parts: Parts,
    given: int,
    used: int,
    coverage: tuple[float | None, dict[str, float], list[str]] | None = None,
    unworded: Sequence[str] = (),
    verdicts: Sequence[SentenceVerdict] = (),
) -> Learned:
    """The parts with their summary, each under the comment that says what its file is for."""
    headed = {
        part: [Comment(_HEADINGS[part]), Blank(), *held] if held and part in _HEADINGS else held
        for part, held in parts.items()
    }
    counts = count_statements(chain.from_iterable(parts.values()))
    share, seldom, omitted = coverage or (None, {}, [])
    return Learned(headed, Summary(given, used, counts, share, seldom, omitted, unworded, verdicts))


def guarded(
    learned: Learned, pairs: Sequence[Pair], known: Sequence[Statement], options: Options
) -> Learned:
    """The last step of learning: keep secrets out, and open the selection if that was asked for.

    `known` holds a person's statements and the learned `name` statements.
    """
    secrets = Secrets(pairs, known, options.ontology, options.public_attributes)
    parts = secrets.kept_out(learned.parts)
    if options.open and "rules" in parts:
        parts["rules"] = opened(parts["rules"])
    counts = count_statements(chain.from_iterable(parts.values()))
    return Learned(parts, replace(learned.summary, counts=counts), secrets)


def without_omits(written: Iterable[Statement]) -> list[Statement]:
    """What a person omits is still learned, so that taking the `omit` away is all it takes."""
    return [s for s in written if not (isinstance(s, SelectionRule) and s.action == "omit")]


def pools_of(
    records: Iterable[Record], statements: Iterable[Statement], options: Options
) -> dict[Record, Pool]:
    """What the statements select of each record."""
    selector = Domain(compile_statements("selection", statements), options.ontology).selector
    return {record: selector.select(record).pool for record in records}
