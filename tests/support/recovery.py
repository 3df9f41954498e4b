"""Learning a hand-written domain's schema back from nothing but its records and texts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from igendsl.domain import Domain
from igendsl.knowledge.frames import Fact
from igendsl.language.compiler import compile_sources, compile_statements
from igendsl.language.syntax import Statement
from igendsl.learning.matched import Pair
from igendsl.learning.matching import match_texts
from igendsl.learning.selection import learn_selection
from igendsl.learning.structure import Sample, samples_of
from igendsl.learning.structure.fitness import kendall_tau
from igendsl.project import Project
from tests.support.records import Data


class Lesson(NamedTuple):
    """The learned selection rules, and the samples that they leave to learn the order from."""

    rules: list[Statement]
    samples: list[Sample]


class Score(NamedTuple):
    """Kendall's τ, and the share of linked frames said right after the frame they link to."""

    tau: float
    drill_downs: float | None


def teacher(name: str) -> Domain:
    return Domain(compile_sources(name, Project(Path(__file__).parents[2]).sources(name)))


def lesson(domain: Domain, records: Iterable[Data]) -> Lesson:
    pairs = [Pair(domain.read(each), (domain.generate(each).text,)) for each in records]
    matched = match_texts(pairs).texts
    rules = learn_selection(matched)
    selector = Domain(compile_statements("pupil", rules)).selector
    pools = {pair.record: selector.select(pair.record).pool for pair in pairs}
    return Lesson(rules, samples_of(matched, pools))


def exam(domain: Domain, records: Iterable[Data]) -> list[tuple[Data, list[int]]]:
    """Each record, with the indices of its facts in the order of the teacher's text."""
    return [(each, [said.fact.index for said in domain.generate(each).facts]) for each in records]


def score(learned: Iterable[Statement], answers: Iterable[tuple[Data, list[int]]]) -> Score:
    """The learned plans against the teacher's texts."""
    pupil = Domain(compile_statements("pupil", learned))
    taus, drills = [], []
    for record, theirs in answers:
        ours = _planned(pupil, record)
        taus.append(kendall_tau([fact.index for fact in ours], theirs))
        drills += _drill_downs([fact for fact in ours if fact.index in theirs])
    return Score(fmean(t for t in taus if t is not None), fmean(drills) if drills else None)


def _planned(domain: Domain, record: Data) -> list[Fact]:
    """The values of the plan in order; a link stands for the name of its target."""
    pool = domain.select(record).pool
    tags = [tag for message in domain.planner.plan(pool).messages for tag in message.tags]
    root = pool.name(pool.record.roots[0])
    facts = list(root.facts) if root else []
    for fact in (fact for tag in tags for fact in tag.facts):
        name = fact.target and pool.name(fact.target)
        facts += name.facts if name else [fact]
    return list(dict.fromkeys(facts))


def _drill_downs(facts: Sequence[Fact]) -> list[bool]:
    frames = list(dict.fromkeys(fact.subject for fact in facts))
    verdicts = []
    for place, frame in enumerate(frames):
        links = (fact for each in frame.facts.values() for fact in each)
        for host in (
            link.target for link in links if link.target and link.target.parent is not link
        ):
            earlier = [each for each in frames[:place] if each.path == host.path]
            verdicts.append(earlier[-1:] == [host])
    return verdicts
