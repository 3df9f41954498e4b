"""What `learn` found, and what deserves a first look."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from igendsl.knowledge.frames import Record
from igendsl.knowledge.pool import Pool
from igendsl.language import syntax
from igendsl.learning.matched import MatchedText
from igendsl.learning.trial import Trial
from igendsl.learning.verdicts import SentenceVerdict

_KINDS: dict[str, tuple[type, ...]] = {
    "selection rules": (syntax.SelectionRule,),
    "computed values": (syntax.Let,),
    "aliases": (syntax.Alias,),
    "predicates": (syntax.Predicate,),
    "order statements": (syntax.Precedence, syntax.Ordering),
    "productions": (syntax.Production,),
    "examples": (syntax.Example,),
}
_SELDOM = 0.4


@dataclass(frozen=True, slots=True)
class Summary:
    """`used` of the `pairs` were learned from. `found` is the share of selected facts matched.

    `seldom_found` gives that share for the attributes where it is low; `omitted` attributes are
    never selected; `unworded` ones are selected, but have no production of their own.
    """

    pairs: int
    used: int
    counts: Mapping[str, int]
    found: float | None = None
    seldom_found: Mapping[str, float] = field(default_factory=dict)
    omitted: Sequence[str] = ()
    unworded: Sequence[str] = ()
    sentences: Sequence[SentenceVerdict] = ()
    trial: Trial | None = None

    @property
    def unexplained(self) -> list[SentenceVerdict]:
        """The training sentences that gave no rule and have no synonym among the rules."""
        return [each for each in self.sentences if not each.is_explained]


def count_statements(statements: Iterable[syntax.Statement]) -> dict[str, int]:
    kinds = Counter(map(type, statements))
    counts = {name: sum(kinds[each] for each in classes) for name, classes in _KINDS.items()}
    return {name: count for name, count in counts.items() if count}


def coverage(
    matched: Sequence[MatchedText], pools: Mapping[Record, Pool]
) -> tuple[float, dict[str, float], list[str]]:
    """The share of selected facts found, the attributes seldom found, and those never selected."""
    owed: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for each in matched:
        said = {fact.index for match in each.matches for fact in match.facts}
        for fact in pools[each.record].owed():
            owed[fact.data_path] += 1
            found[fact.data_path] += fact.index in said
    held = {f.data_path for record in pools for f in record.facts if not f.is_structure}
    shares = {name: found[name] / count for name, count in sorted(owed.items())}
    seldom = {name: share for name, share in shares.items() if share < _SELDOM}
    return found.total() / max(owed.total(), 1), seldom, sorted(held - owed.keys())
