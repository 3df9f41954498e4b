"""A domain from a treebank (Varges 2003, chapter 5): selection rules, grammar and examples."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from igendsl.language.diagnostics import IgenError, fault
from igendsl.language.settings import Settings
from igendsl.language.syntax import (
    Blank,
    Comment,
    Like,
    Naming,
    Otherwise,
    Path,
    Production,
    SelectionRule,
    Setting,
    Statement,
    key,
)
from igendsl.learning.evidence import hint
from igendsl.learning.layout import example_of
from igendsl.learning.treebank.agreement import numbers
from igendsl.learning.treebank.annotation import Span
from igendsl.learning.treebank.areas import Area, find_areas, split_coordination
from igendsl.learning.treebank.entities import NAME, Owners, Shape, learn_shape, tag_name
from igendsl.learning.treebank.grammar import grammar, open_asides, togetherness
from igendsl.learning.treebank.meanings import wordings
from igendsl.learning.treebank.merging import Filler, Phrase, gather_lists
from igendsl.learning.treebank.productions import CategoryNames, Construction, Induced, spaced
from igendsl.learning.treebank.sentences import Sentence, TreebankRow, read_sentences
from igendsl.learning.treebank.trees import Word

SPARE_TAGS = 6
MAX_WINDOW = 24

Lists = Literal["merged", "apart"]


@dataclass(frozen=True, slots=True)
class Analysis:
    """A sentence as rule areas, with the entity that each of its spans is about."""

    top: Area
    owners: Owners

    def tags(self) -> list[str]:
        return [tag_name(span, self.owners) for span in self.owners]


def learn_from_treebank(
    rows: Iterable[TreebankRow], lists: Lists = "merged"
) -> dict[str, list[Statement]]:
    """The statements of a domain, under `rules`, `grammar` and `examples`.

    With `lists="apart"` each value of an attribute is a tag of its own, as in the thesis, and the
    corpus's coordinations join them.
    """
    sentences = read_sentences(rows)
    shape = learn_shape([sentence.annotated for sentence in sentences])
    analyses, notes = [], []
    for sentence in sentences:
        try:
            analyses.append(_analyse(sentence, shape, lists))
        except IgenError as error:
            place = f"line {sentence.at.line}" if sentence.at else "a sentence"
            notes.append(Comment(f"Left out {place}: {error.diagnostics[0].message}."))
    induced = list(_induce(analyses, shape))
    counts = Counter(each for sentence in induced for each in dict.fromkeys(sentence.values()))
    unclosed = open_asides(counts)
    productions = grammar(counts, unclosed)
    closed = {area for sentence in induced for area, each in sentence.items() if each in unclosed}
    if not any(isinstance(each, Production) for each in productions):
        at = sentences[0].at if sentences else None
        hint_ = "mark what the input supplies, as in `[NAME Ada] left.`, and not only with `?`"
        raise fault("empty-treebank", "no sentence of the treebank can be generated", at, hint_)
    opening = [Comment("Induced from a treebank. A category is a phrase label and its first tag.")]
    return {
        "rules": _selection(analyses, shape),
        "grammar": [
            *opening,
            *notes,
            *_settings(analyses, shape, lists),
            *productions,
            *togetherness(_uses(analyses, shape)),
        ],
        "examples": _examples(analyses, closed),
    }


def _analyse(sentence: Sentence, shape: Shape, lists: Lists) -> Analysis:
    owners = shape.owners(sentence.annotated)
    plain = set(owners) - set(owners.values())

    def same_list(a: Span, b: Span) -> bool:
        return {a, b} <= plain and a.attribute == b.attribute and owners[a] == owners[b]

    merged = _lower_first_word(sentence.merged)
    top = find_areas(gather_lists(merged, same_list) if lists == "merged" else merged)
    if top is None or not owners:
        raise fault("no-tags", "it has no tags")
    return Analysis(split_coordination(top), owners)


def _lower_first_word(phrase: Phrase) -> Phrase:
    """A phrase that opened this sentence may stand inside another. Finishing adds the capital."""
    first = phrase.children[0]
    if isinstance(first, Phrase):
        first = _lower_first_word(first)
    elif isinstance(first, Word) and not first.label.startswith("NNP") and first.text != "I":
        first = replace(first, text=first.text.lower()) if first.text.istitle() else first
    return Phrase(phrase.label, (first, *phrase.children[1:]))


def _induce(analyses: Sequence[Analysis], shape: Shape) -> Iterator[dict[Area, Induced]]:
    """For each sentence, the production of each of its areas."""
    names = CategoryNames(tag for each in analyses for tag in each.tags())
    entities, listed = shape.entities, set()
    for each in analyses:
        values = Counter((owner, span.attribute) for span, owner in each.owners.items())
        listed |= {attribute for (_, attribute), count in values.items() if count > 1}
    for each in analyses:
        number = numbers(each.top, entities, listed)
        construction = Construction(each.owners, entities, number, wordings(each.top), names)
        yield dict(construction.productions(each.top))


def _settings(analyses: Sequence[Analysis], shape: Shape, lists: Lists) -> list[Statement]:
    statements: list[Statement] = [Setting("lists", (lists,))] if lists == "apart" else []
    longest = max((len(each.owners) for each in analyses), default=0)
    if (window := min(longest + SPARE_TAGS, MAX_WINDOW)) > Settings().window:
        statements.append(
            Setting("window", (str(window),), comment="tags that may share a sentence")
        )
    plain = {key(tag) for each in analyses for tag in each.tags()} - set(map(key, shape.entities))
    if shape.name != NAME or plain & {NAME, "title"}:
        why = "it would take a tag called name or title for the name of its frame"
        statements.append(Setting("prelude", ("none",), comment=why))
        if shape.entities:
            statements.append(Naming("x", (Path.of("x", shape.name),)))
    return statements and [Blank(), *statements]


def _uses(analyses: Sequence[Analysis], shape: Shape) -> dict[str, list[object]]:
    """For each tag, the entities that it was said of; an entity's own tag is said of itself."""
    uses: dict[str, list[object]] = defaultdict(list)
    entities = shape.entities
    for number, each in enumerate(analyses):
        for span, owner in each.owners.items():
            entity = span if span.attribute in entities else owner
            uses[tag_name(span, each.owners)].append((number, entity))
    return uses


def _selection(analyses: Sequence[Analysis], shape: Shape) -> list[Statement]:
    counts = Counter(tag for each in analyses for tag in set(each.tags()))
    statements: list[Statement] = [Comment("What the treebank's sentences say.")]
    if shape.entities:
        statements.append(Comment('`value like "*"` takes an entity given as a bare name.'))
    for tag, count in sorted(counts.items()):
        steps = tag.split(".")
        rule = SelectionRule("select", Path.of(*steps), comment=hint(count))
        if steps[-1] in shape.entities:
            # Without the condition, the path would select all that a frame holds.
            statements.append(replace(rule, condition=Like(Path.of("value"), ("*",))))
            rule = replace(rule, path=Path.of(*steps, shape.name))
        statements.append(rule)
    return [*statements, Otherwise("omit")]


def _examples(analyses: Sequence[Analysis], closed: Container[Area]) -> list[Statement]:
    """The templates (Varges 2003, 7.2.1). One that has a `?` is kept, and never matches in full."""
    counts = Counter(spaced(_template(each.top, each.owners, closed)) for each in analyses)
    examples = [example_of([text], hint(count)) for text, count in sorted(counts.items())]
    return [Comment("The treebank's sentences without their fillers, for the ranker."), *examples]


def _template(
    area: Area, owners: Owners, closed: Container[Area]
) -> Iterator[tuple[Filler | Word, str]]:
    """The ranker sees tokens before punctuation is absorbed, so closing commas are in here too."""
    for part in area.parts:
        if isinstance(part, Area):
            yield from _template(part, owners, closed)
        elif isinstance(part, Filler):
            yield part, f"[{tag_name(part.span, owners)}]"
        else:
            yield part, part.text.replace("[", "[[")
    if area in closed:
        *_, last = area.leaves()
        yield Word(",", ",", last.end, last.end), ","
