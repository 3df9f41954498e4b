"""A kind of text that names what its record lacks: `There is no information on size and weight.`

Its records hold only placeholders, which are never selected. So a `let` lists the names of those
attributes, and the most typical of the writers' sentences prints the list.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from igendsl.knowledge.frames import Fact
from igendsl.language import syntax
from igendsl.language.syntax import Compare, Constant, Path, Statement
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.matching.sources import compounds, word_form
from igendsl.learning.selection.dataset import is_placeholder
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.cutting import S
from igendsl.learning.wording.marks import MarkedText
from igendsl.learning.wording.tagging import Tagger

_LIST, _NAMES = "lacking", "\0"
_X = (syntax.Name("x"),)
_AS_THEY_ARE = (syntax.Filter("verbatim"),)


class Gaps(NamedTuple):
    rules: list[Statement]
    grammar: list[Statement]


def learn_gaps(texts: Sequence[MarkedText], tagger: Tagger) -> Gaps:
    """Nothing unless such a kind has a sentence that denies."""
    kinds: dict[tuple[str, str], list[MarkedText]] = defaultdict(list)
    is_taken = any(f.key == _LIST and not f.computed for text in texts for f in text.record.facts)
    for text in () if is_taken else texts:
        if text.kind and (others := _others(text)) and all(map(is_placeholder, others)):
            kinds[text.kind.facts[0].attribute, text.kind.facts[0].text].append(text)
    frames = {kind: frame for kind in sorted(kinds) if (frame := _frame(kinds[kind], tagger))}
    if not frames:
        return Gaps([], [])
    facts = (fact for kind in frames for text in kinds[kind] for fact in _others(text))
    names = tuple(
        syntax.Conditional(
            Constant(" ".join(name_words(name))), Compare(Path.of(name), "=", Constant(blank)), None
        )
        for name, blank in sorted({(fact.attribute, fact.text) for fact in facts})
    )
    found = Gaps([syntax.Let(Path.of(_LIST), syntax.Function("sorted", names))], [])
    for (attribute, value), (before, after) in frames.items():
        is_kind = Compare(Path.of("root", attribute), "=", Constant(value))
        found.rules.append(syntax.SelectionRule("select", Path.of(_LIST), is_kind))
        found.grammar.append(
            syntax.Production(
                syntax.Category(S, ()),
                (
                    *_words(before),
                    syntax.Slot(_LIST, _X, _AS_THEY_ARE),
                    *_words(after),
                    syntax.Words("."),
                ),
                Compare(syntax.Slot(attribute, _X), "=", Constant(value)),
                comment=hint(len(kinds[attribute, value])),
            )
        )
    return found


def _others(text: MarkedText) -> list[Fact]:
    """The record's own facts, but for its kind."""
    kind = text.kind.facts[0].key if text.kind else None
    return [each for each in text.record.facts if each.key != kind and not each.computed]


def _words(text: str) -> Iterator[syntax.Words]:
    yield from [syntax.Words(text.strip())] * bool(text.strip())


def _frame(texts: Sequence[MarkedText], tagger: Tagger) -> tuple[str, str] | None:
    """What stands before and after the names, in the denial whose runs of words are commonest."""
    found = [frame for text in texts if (frame := _around_names(text, tagger))]
    words = {frame: [*_forms(frame[0]), _NAMES, *_forms(frame[1])] for frame in sorted(found)}
    runs = Counter(run for frame in found for run in set(pairwise(words[frame])))
    counts = Counter(word for frame in found for word in set(words[frame]))
    blanks = {word_form(fact.text) for text in texts for fact in _others(text)}
    usable = [
        frame
        for frame, own in words.items()
        if any(map(tagger.is_negator, own)) and blanks.isdisjoint(own)
        if min(counts[word] for word in own) >= tuning.LEAST_SUBJECTS
    ]
    return max(
        usable, key=lambda f: fmean(math.log(runs[run]) for run in pairwise(words[f])), default=None
    )


def _forms(text: str) -> list[str]:
    return [word_form(each.text) for each in compounds(text, 0, len(text))]


def _around_names(text: MarkedText, tagger: Tagger) -> tuple[str, str] | None:
    """The two ends of a one-sentence text that names all its attributes in one list."""
    tokens = compounds(text.text, 0, len(text.text))
    forms = [word_form(each.text) for each in tokens]
    named = {word for fact in _others(text) for word in name_words(fact.attribute)}
    places = [at for at, word in enumerate(forms) if word in named]
    if text.stops not in ([""], ["."]) or not places:
        return None
    if set(forms[places[0] : places[-1] + 1]) - {",", *tagger.words("coordinators")} != named:
        return None
    return text.text[: tokens[places[0]].start], text.text[tokens[places[-1]].end :].rstrip(". \n")
