"""What became of each fact of a record, and which rules decided."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from igendsl.domain import Domain, Trace
from igendsl.knowledge.data import is_unknown
from igendsl.knowledge.frames import TYPE, Fact
from igendsl.language.program import slots
from igendsl.language.syntax import ANY, Condition, Seen, SelectionRule, key
from igendsl.realizing.composing import NO_PRODUCTION
from igendsl.review.tracing import Citation, Citations
from igendsl.selection.selector import Selector

RULES_CITED = 5
Status = Literal["said", "unsaid", "consulted", "omitted"]


@dataclass(frozen=True, slots=True)
class FactFate:
    """What became of a fact. `rules` bear the reason out; `said_by` made the `words`.

    `output` names the output that says it, if the text itself does not.
    """

    subject: str
    attribute: str
    value: str
    path: str
    status: Status
    reason: str
    rules: tuple[Citation, ...]
    words: str = ""
    said_by: Citation | None = None
    computed: bool = False
    output: str = ""


def fates(domain: Domain, trace: Trace) -> Iterator[FactFate]:
    citations = Citations(domain.program)
    texts = [*reversed(trace.text.outputs.items()), ("", trace.text)]
    said = {each.fact.index: (name, text, each) for name, text in texts for each in text.facts}
    seen = {tuple(key(s.name) for s in each.path.steps): each for each in domain.program.all(Seen)}
    unsaid = {each.fact.index: each.reason for each in trace.text.unsaid}
    misses = _near_misses(domain, trace)
    owed = {fact.index for fact in trace.selection.pool.owed()}
    copies = (f for f in trace.selection.record.facts if f.subject.origin and f.index in owed)
    copied = {(each.subject.origin, each.key): each.data_path for each in copies}
    for fact in trace.selection.record.facts:
        decision = trace.selection.decisions.get(fact.index)
        if fact.is_structure or is_unknown(fact):
            continue
        if fact.subject.origin and not decision and fact.index not in misses:
            continue  # a copy that no rule names says nothing that its original does not
        rules: tuple[Citation, ...] = (Citation.of(decision),) if decision else ()
        fate = FactFate(
            fact.subject.title, fact.attribute, fact.text, fact.data_path, "said", "selected", rules
        )
        fate = replace(fate, computed=fact.computed)
        if fact.index in said:
            output, text, place = said[fact.index]
            words = text.text[place.start : place.end]
            yield replace(fate, words=words, said_by=citations.at(place.rule), output=output)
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
            status: Status = (
                "consulted" if fact.index in trace.selection.pool.consulted else "omitted"
            )
            yield replace(fate, status=status, reason=miss[0], rules=(Citation.of(miss[1]),))
        elif path := copied.get((fact.subject, fact.key)):
            status = "consulted" if fact.computed else "omitted"
            yield replace(fate, status=status, reason=f"it is selected only as `{path}`")
        elif fact.computed:
            reason = "it is computed, so it is said only if a `select` names it"
            yield replace(fate, status="consulted", reason=reason)
        elif line := seen.get(tuple(map(key, (*fact.subject.path, fact.attribute)))):
            reason = "it is `seen`, and no rule selects it"
            yield replace(fate, status="omitted", reason=reason, rules=(Citation.of(line),))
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
            looser = replace(rule, limit=None, condition=condition, by=())
            taken = Selector([looser], domain.conditions, domain.names).select(record).decisions
            misses |= {index: (reason, rule) for index, decision in taken.items() if decision}
    return misses


def _productions_for(domain: Domain, fact: Fact) -> tuple[Citation, ...]:
    """Productions with the fact's tag, which therefore did not apply or fit into no sentence."""
    names = {fact.key, key(fact.data_path)}
    productions = (entry.production for entry in domain.program.entries())
    tried = [each for each in productions if any(key(slot.name) in names for slot in slots(each))]
    return tuple(map(Citation.of, tried[:RULES_CITED]))
