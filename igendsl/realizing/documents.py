"""A domain's whole document: its text, its named outputs, and their length limits."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from igendsl.knowledge.pool import Pool
from igendsl.language.diagnostics import did_you_mean, fault
from igendsl.language.syntax import NamedOutput, Priority, Statement, key
from igendsl.planning.planner import Plan
from igendsl.planning.reasons import Unasked
from igendsl.realizing.composing import Composer, Composition, Wanted
from igendsl.realizing.pausing import Pausing, completed
from igendsl.realizing.shortening import shortened
from igendsl.realizing.text import Limit, Text, Unsaid

_BETWEEN = "\n\n"


class Documents:
    """The text is that of the first schema. If every schema is an output's, it is those in turn."""

    def __init__(self, statements: Iterable[Statement], composer: Composer) -> None:
        rules = list(statements)
        self.outputs = {each.name: each for each in rules if isinstance(each, NamedOutput)}
        tags = (key(tag.name) for each in rules if isinstance(each, Priority) for tag in each.tags)
        self._ranks = {name: place for place, name in enumerate(dict.fromkeys(tags))}
        self._composer = composer

    def plan(self, pool: Pool, trace: bool) -> Plan:
        """The plan of the whole text, before any length limit."""
        if self._composer.planner.has_own_text:
            return self._composer.plan(pool, "", trace)
        schemas = (each.schema.text for each in self.outputs.values())
        return _joined_plan([self._composer.plan(pool, each, trace) for each in schemas])

    def compose(
        self, pool: Pool, wanted: Wanted, output: str | None, within: Limit | None
    ) -> Pausing[Composition]:
        """The whole document, or one output. An output owes only the facts that it plans."""
        compose: Callable[[Pool], Composition]
        if output is not None:
            compose = partial(self._part, self.output(output), wanted)
        elif self.outputs:
            compose = partial(self._whole, wanted)
        elif within is None:
            return (yield from self._composer.compose(pool, wanted))
        else:
            compose = partial(self._at_once, wanted, "")
        return compose(pool) if within is None else shortened(compose, pool, within, self._ranks)

    def output(self, name: str) -> NamedOutput:
        """The `output` statement of that name; raises IgenError if there is none."""
        if name not in self.outputs:
            known = f"it has {', '.join(self.outputs)}" if self.outputs else "it has none"
            hint = did_you_mean(name, self.outputs) or known
            raise fault("unknown-output", f"the domain has no output `{name}`", None, hint)
        return self.outputs[name]

    def _at_once(self, wanted: Wanted, schema: str, pool: Pool) -> Composition:
        return completed(self._composer.compose(pool, wanted, schema))

    def _output(self, output: NamedOutput, wanted: Wanted, pool: Pool) -> Composition:
        compose = partial(self._at_once, wanted, output.schema.text)
        if output.limit is None:
            return compose(pool)
        return shortened(compose, pool, Limit(output.limit, output.unit), self._ranks, output.at)

    def _part(self, output: NamedOutput, wanted: Wanted, pool: Pool) -> Composition:
        composition = self._output(output, wanted, pool)
        composition.texts = [_as_part(text, composition.plan) for text in composition.texts]
        return composition

    def _whole(self, wanted: Wanted, pool: Pool) -> Composition:
        parts = {name: self._output(each, wanted, pool) for name, each in self.outputs.items()}
        is_own = self._composer.planner.has_own_text
        whole = self._at_once(wanted, "", pool) if is_own else _joined(list(parts.values()))
        for rank, text in enumerate(whole.texts):
            text.outputs = {
                name: _as_part(_nth(part, rank), part.plan) for name, part in parts.items()
            }
            said = {said.fact.index for each in text.outputs.values() for said in each.facts}
            text.unsaid = [each for each in text.unsaid if each.fact.index not in said]
            notes = (note for each in (text, *text.outputs.values()) for note in each.notes)
            text.notes = list(dict.fromkeys(notes))
        return whole


def _as_part(text: Text, plan: Plan) -> Text:
    """The text with, as unsaid, only what it planned or dropped for length."""
    planned = {fact.index for each in plan.messages for tag in each.tags for fact in tag.facts}
    owed = [each for each in text.unsaid if each.for_length or each.fact.index in planned]
    return replace(text, unsaid=owed)


def _nth(composition: Composition, rank: int) -> Text:
    return composition.texts[min(rank, len(composition.texts) - 1)]


def _joined(compositions: Sequence[Composition]) -> Composition:
    count = max(len(each.texts) for each in compositions)
    return Composition(
        _joined_plan([each.plan for each in compositions]),
        [group for each in compositions for group in each.groups],
        [passage for each in compositions for passage in each.passages],
        tuple(cover for each in compositions for cover in each.choice),
        [sentence for each in compositions for sentence in each.sentences],
        [_joined_text([_nth(each, rank) for each in compositions]) for rank in range(count)],
    )


def _joined_plan(plans: Sequence[Plan]) -> Plan:
    return Plan(
        tuple(paragraph for each in plans for paragraph in each.paragraphs),
        {i: why for i, why in plans[0].unplanned.items() if all(i in p.unplanned for p in plans)},
        tuple(step for each in plans for step in each.steps),
        tuple(dict.fromkeys(step for each in plans for step in each.passed_over)),
        frozenset[int]().union(*(each.intended for each in plans)),
    )


def _joined_text(texts: Sequence[Text]) -> Text:
    """The texts as paragraphs of one. A fact that all lack has the most telling reason."""
    whole = Text("", [])
    said: set[int] = set()
    unsaid: dict[int, Unsaid] = {}
    for text in texts:
        whole.text += _BETWEEN if whole.text and text.text else ""
        moved = text.shifted(len(whole.text))
        whole.text += text.text
        whole.facts += [each for each in moved.facts if each.fact.index not in said]
        whole.markup += moved.markup
        whole.tokens += moved.tokens
        said.update(each.fact.index for each in text.facts)
        for each in text.unsaid:
            other = unsaid.get(each.fact.index, each)
            is_telling = each.intended or isinstance(other.reason, Unasked)
            is_better = each.for_length or (is_telling and not other.for_length)
            unsaid[each.fact.index] = each if is_better else other
    whole.unsaid = [unsaid[index] for index in sorted(unsaid) if index not in said]
    return whole
