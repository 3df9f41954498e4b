"""Kinds of text whose own sentence comes last, as a question does after a comparison."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.syntax import Constant, Path, Statement, key
from igendsl.learning import tuning
from igendsl.learning.matching.sources import word_form
from igendsl.learning.wording.covering import Wording, places_in
from igendsl.learning.wording.marks import MarkedText
from igendsl.learning.wording.templates import Template


def closing_kinds(
    wordings: Sequence[Wording], texts: Sequence[MarkedText], kind: str | None
) -> list[str]:
    """The kinds whose sentences say no other fact, and whose words mostly end the texts."""
    own: dict[str, list[Template]] = defaultdict(list)
    for template in (each.template for each in wordings):
        for claim in (each for each in template.claims if each.tag == kind):
            own[claim.value].append(template)
    ends: dict[str, list[bool]] = defaultdict(list)
    for text in (each for each in texts if each.kind and each.sentences[1:]):
        assert text.kind is not None
        templates = own[fold(value := text.kind.facts[0].text)]
        if templates and not any(each.sources[1:] or places_in(each) for each in templates):
            words = {word_form(word) for each in templates for word in each.words}
            *earlier, last = (
                len(words & {word_form(t) for t in sentence if isinstance(t, str)})
                for sentence in text.sentences
            )
            ends[value].append(last > max(earlier))
    return sorted(value for value, some in ends.items() if sum(some) > tuning.MOSTLY * len(some))


def with_closings(
    statements: Sequence[Statement], attribute: str, kinds: Collection[str]
) -> list[Statement]:
    """The schema, in which these kinds put off the step that says the attribute until the end."""
    saying = {
        each.name
        for each in statements
        if isinstance(each, syntax.Predicate)
        for line in each.body
        if isinstance(line, syntax.Say)
        if any([key(step.name) for step in p.steps[1:]] == [key(attribute)] for p in line.paths)
    }

    def lines(schema: syntax.Schema) -> Iterator[syntax.Steps | syntax.Comment | syntax.Blank]:
        own = Path.of(schema.parameters[0].name, attribute)
        is_early = syntax.Not(syntax.Member(own, tuple(map(Constant, kinds))))
        later = []
        for line in schema.body:
            calls = {node.name for node in syntax.walk(line) if isinstance(node, syntax.Call)}
            if isinstance(line, syntax.Steps) and calls and calls <= saying:
                later.append(replace(line, comment="these kinds of text end with it"))
                yield replace(line, expression=syntax.Guarded(line.expression, is_early))
                continue
            if line is schema.body[-1]:
                yield from later
            yield line

    return [
        replace(each, body=tuple(lines(each)))
        if kinds and isinstance(each, syntax.Schema)
        else each
        for each in statements
    ]
