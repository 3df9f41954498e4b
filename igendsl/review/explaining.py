"""`explain`: every decision behind one record's text, each with its file and line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from igendsl.domain import Domain, Trace
from igendsl.knowledge.frames import TYPE, Fact
from igendsl.knowledge.pool import Pool
from igendsl.knowledge.values import fold
from igendsl.language.diagnostics import did_you_mean
from igendsl.language.formatter import format_tag
from igendsl.language.program import slots
from igendsl.language.syntax import ANY, Condition, Predicate, SelectionRule, key
from igendsl.language.tokens import quote
from igendsl.planning.messages import Message, Tag
from igendsl.planning.planner import PlanStep
from igendsl.realizing.cover import Cover
from igendsl.realizing.drafting import NO_PRODUCTION
from igendsl.realizing.realizer import Passage
from igendsl.review.tracing import Citation, Citations, called
from igendsl.selection.selector import Selector

RULES_CITED = 5
Status = Literal["said", "unsaid", "consulted", "omitted"]


@dataclass(frozen=True, slots=True)
class FactFate:
    """What became of a fact. `rules` bear the reason out; `said_by` made the `words`."""

    subject: str
    attribute: str
    value: str
    path: str
    status: Status
    reason: str
    rules: tuple[Citation, ...]
    words: str = ""
    said_by: Citation | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """A message that a step of the schema (`at`) offered, and why it won or lost."""

    predicate: str
    about: str
    tags: tuple[str, ...]
    at: str
    defined_at: str
    reason: str


@dataclass(frozen=True, slots=True)
class Choice:
    """One step of planning, and the focus state before it. The stack's top is its last item."""

    chosen: Candidate
    focus: str | None
    potential_focus: tuple[str, ...]
    focus_stack: tuple[str, ...]
    alternatives: tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class Application:
    """A production in a derivation. `outranks`: a person's among learned ones, or `prefer`."""

    depth: int
    rule: Citation
    consumes: tuple[str, ...]
    outranks: bool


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
class Wording:
    """A passage, worded as it would be on its own. `bounded`: the search ran out of `work`."""

    text: str
    score: float
    derivation: tuple[Application, ...]
    nearest_examples: tuple[Neighbour, ...]
    runners_up: tuple[RunnerUp, ...]
    bounded: bool


@dataclass(frozen=True, slots=True)
class Explanation:
    record: str
    text: str
    facts: tuple[FactFate, ...]
    plan: tuple[Choice, ...]
    passages: tuple[Wording, ...]

    def about(self, query: str) -> list[FactFate]:
        """The facts under an attribute or path, or with a value; else with those words in one."""
        name, words = key(query.removeprefix("$")), fold(query)
        exact = [
            f for f in self.facts if f".{name}." in f".{key(f.path)}." or fold(f.value) == words
        ]
        return exact or [fact for fact in self.facts if words and words in fold(fact.value)]

    def absence(self, query: str) -> str:
        """The answer when `about` finds nothing."""
        known = {each for fact in self.facts for each in (fact.path, fact.attribute, fact.value)}
        hint = did_you_mean(query, known) or "an empty value counts as missing"
        return f"the record has no attribute or value {quote(query)}; {hint}"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def explain(domain: Domain, data: Any) -> Explanation:
    """Why the record's text is what it is. `Explanation.about` answers "why was this not said?"."""
    trace = domain.trace(data)
    predicates = {each.name: str(each.at or "") for each in domain.program.all(Predicate)}
    return Explanation(
        str(trace.selection.record.at or ""),
        trace.text.text,
        tuple(_fates(domain, trace)),
        tuple(_choice(step, predicates, trace.selection.pool) for step in trace.plan.steps),
        tuple(_wording(domain, trace.selection.pool, *each) for each in trace.passages),
    )


def _fates(domain: Domain, trace: Trace) -> Iterator[FactFate]:
    citations = Citations(domain.program)
    said = {each.fact.index: each for each in trace.text.facts}
    unsaid = {each.fact.index: each.reason for each in trace.text.unsaid}
    misses = _near_misses(domain, trace)
    for fact in trace.selection.record.facts:
        if fact.is_structure:
            continue
        decision = trace.selection.decisions.get(fact.index)
        rules: tuple[Citation, ...] = (Citation.of(decision),) if decision else ()
        fate = FactFate(
            fact.subject.title, fact.attribute, fact.text, fact.data_path, "said", "selected", rules
        )
        if place := said.get(fact.index):
            words = trace.text.text[place.start : place.end]
            yield replace(fate, words=words, said_by=citations.at(place.rule))
        elif reason := unsaid.get(fact.index):
            if reason == NO_PRODUCTION:
                rules += _productions_for(domain, fact)
            yield replace(fate, status="unsaid", reason=f"selected, but {reason}", rules=rules)
        elif decision and decision.action == "consult":
            yield replace(
                fate, status="consulted", reason="conditions may read it; nothing prints it"
            )
        elif isinstance(decision, SelectionRule):
            yield replace(fate, status="omitted", reason="an `omit` names it, and that always wins")
        elif miss := misses.get(fact.index):
            yield replace(fate, status="omitted", reason=miss[0], rules=(Citation.of(miss[1]),))
        elif fact.key == TYPE:
            yield replace(
                fate, status="consulted", reason="only a rule that names `@type` selects it"
            )
        else:
            yield replace(fate, status="omitted", reason="no rule selects it")


def _near_misses(domain: Domain, trace: Trace) -> dict[int, tuple[str, SelectionRule]]:
    """The facts that a `select` would take but for its limit or its condition, by trying so."""
    record = trace.selection.record
    misses: dict[int, tuple[str, SelectionRule]] = {}
    held = {ANY, *(fact.key for fact in record.facts)}
    for rule in domain.program.all(SelectionRule):
        if rule.action != "select" or not held.issuperset(key(s.name) for s in rule.path.steps):
            continue
        trials: list[tuple[Condition | None, str]] = []
        if rule.condition is not None:
            trials.append((None, "it does not meet the rule's condition"))
        if rule.limit is not None:
            trials.append((rule.condition, f"the rule takes only the first {rule.limit}"))
        for condition, reason in trials:
            looser = replace(rule, limit=None, condition=condition)
            taken = Selector([looser], domain.conditions, domain.names).select(record).decisions
            misses |= {index: (reason, rule) for index, decision in taken.items() if decision}
    return misses


def _productions_for(domain: Domain, fact: Fact) -> tuple[Citation, ...]:
    """Productions with the fact's tag, which therefore did not apply or fit into no sentence."""
    names = {fact.key, key(fact.data_path)}
    productions = (entry.production for entry in domain.program.entries())
    tried = [each for each in productions if any(key(slot.name) in names for slot in slots(each))]
    return tuple(map(Citation.of, tried[:RULES_CITED]))


def _tag(tag: Tag, pool: Pool) -> str:
    values = (called(fact.target, pool) if fact.target else fact.text for fact in tag.facts)
    return f"{format_tag(tag.name)} = {', '.join(map(quote, values))}"


def _choice(step: PlanStep, predicates: dict[str, str], pool: Pool) -> Choice:
    def candidate(message: Message, reason: str) -> Candidate:
        about, tags = called(message.focus, pool), tuple(_tag(tag, pool) for tag in message.tags)
        defined = predicates.get(message.predicate, "")
        return Candidate(message.predicate, about, tags, str(message.at or ""), defined, reason)

    return Choice(
        candidate(step.message, step.reason),
        called(step.focus, pool) if step.focus else None,
        tuple(called(each, pool) for each in step.potential),
        tuple(called(each, pool) for each in step.stack),
        tuple(candidate(each.message, each.reason) for each in step.alternatives),
    )


def _wording(domain: Domain, pool: Pool, passage: Passage, chosen: Cover) -> Wording:
    def words(cover: Cover) -> str:
        return domain.finisher.finish([passage.sentences(cover)], pool)[0]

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
    runners_up.pop(words(chosen), None)
    nearest = tuple(
        Neighbour(example.text, f"{example.file}:{example.line}", _rounded(cosine))
        for example, cosine in domain.realizer.nearest_examples(passage, chosen)
    )
    losers = tuple(runners_up.values())
    return Wording(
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
            yield Application(
                depth, rule, tuple(_tag(t, pool) for t in tags), edge.rule.priority > 0
            )


def _defeat(loser: Cover, winner: Cover) -> str:
    """The first part of the ranking on which a cover is behind."""
    reasons = (
        "it says less",
        "a person's or a `prefer` production outranks it, or it needs the fallback",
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
