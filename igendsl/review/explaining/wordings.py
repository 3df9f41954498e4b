"""How each passage was worded, and why the other wordings lost."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from igendsl.domain import Domain
from igendsl.knowledge.pool import Pool
from igendsl.language.formatter.items import items
from igendsl.realizing.cover import Cover
from igendsl.realizing.edges import Edge
from igendsl.realizing.realizer import Passage
from igendsl.review.tracing import Citation, spelled_tag

_SAYS_LESS = "it says less"


@dataclass(frozen=True, slots=True)
class Application:
    """A production in a derivation. `outranks`: a person's among learned ones, or `prefer`.

    `chosen` are the alternatives and optional parts that it says, and `left_out` the other parts.
    """

    depth: int
    rule: Citation
    consumes: tuple[str, ...]
    outranks: bool
    chosen: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Neighbour:
    text: str
    at: str
    cosine: float


@dataclass(frozen=True, slots=True)
class RunnerUp:
    """Another wording, why it lost, and the productions that only it uses."""

    text: str
    score: float
    reason: str
    rules: tuple[Citation, ...]


@dataclass(frozen=True, slots=True)
class ExplainedPassage:
    """A passage, worded as it would be on its own. `bounded`: the search ran out of `work`."""

    text: str
    score: float
    derivation: tuple[Application, ...]
    nearest_examples: tuple[Neighbour, ...]
    runners_up: tuple[RunnerUp, ...]
    bounded: bool


def wording(domain: Domain, pool: Pool, passage: Passage, chosen: Cover) -> ExplainedPassage:
    def words(cover: Cover) -> str:
        sentences = passage.derivations(cover)
        return str(domain.finisher.finish([sentences], pool).text) if sentences else ""

    cited: dict[int, Citation] = {}
    derivation = tuple(_derivation(passage, chosen, pool, cited))
    used = {each.rule for each in derivation}
    runners_up: dict[str, RunnerUp] = {}
    for cover in passage.search.covers:
        rules = dict.fromkeys(
            a.rule for a in _derivation(passage, cover, pool, cited) if a.rule not in used
        )
        text = words(cover)
        runner_up = RunnerUp(text, _rounded(cover.score), _defeat(cover, chosen), tuple(rules))
        runners_up.setdefault(text, runner_up)
    for loser, special in passage.search.defeats:
        if special is None or Citation.of(special.rule.production) in used:
            text = words(chosen._replace(sentences=(loser,)))
            reason = _SAYS_LESS if special is None else _gives_way(special)
            rule = Citation.of(loser.rule.production)
            runners_up.setdefault(text, RunnerUp(text, _rounded(loser.score), reason, (rule,)))
    runners_up.pop(words(chosen), None)
    nearest = tuple(
        Neighbour(example.text, f"{example.file}:{example.line}", _rounded(cosine))
        for example, cosine in domain.realizer.nearest_examples(passage, chosen)
    )
    losers = tuple(runners_up.values())
    return ExplainedPassage(
        words(chosen), _rounded(chosen.score), derivation, nearest, losers, passage.search.bounded
    )


def _rounded(score: float) -> float:
    return round(score, 4) + 0.0  # adding turns -0.0 into 0.0


def _derivation(
    passage: Passage, cover: Cover, pool: Pool, cited: dict[int, Citation]
) -> Iterator[Application]:
    """`cited` keeps each production's citation by its identity: covers share most of them."""
    for sentence in cover.sentences:
        for depth, edge in sentence.derivation():
            tags = (passage.input.tags[place] for place in edge.tags())
            production = edge.rule.production
            rule = cited[id(production)] = cited.get(id(production)) or Citation.of(production)
            consumed = tuple(spelled_tag(tag, pool) for tag in tags)
            yield Application(depth, rule, consumed, edge.rule.priority > 0, *_brackets(edge))


def _brackets(edge: Edge) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The branch that each bracket of the production took, and the brackets that took none."""
    chosen, left_out = [], []
    for part in edge.parts():
        for use, child in zip(part.rule.uses, part.children, strict=True):
            if use.branches and child is None:
                left_out.append(" | ".join(" ".join(items(each.items)) for each in use.branches))
            elif child is not None and (use.optional or len(use.branches) > 1):
                chosen.append(" ".join(items(child.rule.items)))
    return tuple(filter(None, chosen)), tuple(left_out)


def _gives_way(special: Edge) -> str:
    return f"the condition of a special case holds ({special.rule.production.at})"


def _defeat(loser: Cover, winner: Cover) -> str:
    """The first part of the ranking on which a cover is behind."""
    reasons = (
        _SAYS_LESS,
        "a person's or a `prefer` production outranks it, a special case of it applies, or it "
        "needs the fallback",
        "it is less like the examples",
        "its derivation is less simple",
        "its productions stand later in the files",
    )
    for own, best, reason in zip(loser.rank(), winner.rank(), reasons, strict=True):
        if own != best:
            return (
                reason
                if loser.rank() > winner.rank()
                else "only the wider search for runners-up finds it"
            )
    return "it ties, and was found later"
