"""Codes that writers always give in words of their own, as `NW` is `north-west`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from igendsl.language.syntax import Compare, Constant, Filter, Format, Slot, key
from igendsl.learning import tuning
from igendsl.learning.wording.attributes import Attributes
from igendsl.learning.wording.formats import VALUE
from igendsl.learning.wording.marks import Cue, Joined, Mark, MarkedText, only_subject


class _Run(NamedTuple):
    """The cues for one tag that stand together in a text's n-th sentence."""

    text: MarkedText
    sentence: int
    start: int
    cues: list[Cue]

    @property
    def words(self) -> str:
        return "".join(" " * (not each.is_joined) + each for each in self.cues).strip()

    @property
    def letters(self) -> str:
        return "".join(filter(str.isalpha, self.words.lower()))


def settle_codes(texts: Sequence[MarkedText], attributes: Attributes) -> list[Format]:
    """Formats for such codes, whose words then count as printing them.

    All the values can then share the sentences that any one was seen in.
    """
    runs: dict[str, dict[str, list[_Run]]] = defaultdict(lambda: defaultdict(list))
    for run in _trimmed(list(_runs(texts))) if len(texts) <= tuning.MOST_FRAGMENTED else ():
        runs[key(run.cues[0].tag.name)][run.cues[0].tag.facts[0].text].append(run)
    printed = Counter(key(t.name) for text in texts for mark in text.marks() for t in mark.tags)
    formats, marked = [], []
    for name, values in sorted(runs.items()):
        usual = {value: own for value, every in sorted(values.items()) if (own := _usual(every))}
        is_coded = all(value.isupper() for value in values)
        if is_coded and len(usual) > 2 and printed[name] < sum(map(len, usual.values())):
            spellings = _consistent({v: Counter(e.words for e in own) for v, own in usual.items()})
            for value, own in usual.items():
                words = spellings[value]
                tags, test = (
                    (Slot(attributes.spelling[name]),),
                    Compare(VALUE, "=", Constant(value)),
                )
                formats.append(Format(tags, (Filter("text", (words,)),), test))
                marked += own
    for run in sorted(marked, key=lambda each: -each.start):
        first, end = run.cues[0], run.start + len(run.cues)
        tokens = run.text.sentences[run.sentence]
        for at, token in enumerate(tokens):
            if isinstance(token, Cue) and token.tag is first.tag:
                tokens[at] = Joined(token) if token.is_joined else str(token)
        mark = Mark(
            run.words, "format", None, (first.tag,), first.tag.facts, False, first.is_joined
        )
        tokens[run.start : end] = [mark]
        del run.text.starts[run.sentence][run.start + 1 : end]
    return formats


def _consistent(spellings: Mapping[str, Counter[str]]) -> dict[str, str]:
    """Each value's commonest spelling, with a hyphen in all that have the choice or in none."""
    votes = Counter("-" in w for own in spellings.values() if len(own) > 1 for w in own.elements())
    return {
        value: max((votes["-" in words], count, words) for words, count in own.items())[-1]
        for value, own in spellings.items()
    }


def _runs(texts: Sequence[MarkedText]) -> Iterator[_Run]:
    for text in filter(only_subject, texts):
        for number, sentence in enumerate(text.sentences):
            tokens = enumerate(sentence)
            for tag, some in groupby(tokens, lambda e: e[1].tag if isinstance(e[1], Cue) else None):
                cues = [(at, token) for at, token in some if isinstance(token, Cue)]
                if tag is not None and not tag.facts[1:]:
                    yield _Run(text, number, cues[0][0], [cue for _, cue in cues])


def _trimmed(runs: Sequence[_Run]) -> Iterator[_Run]:
    """Without outer words that other values go with too, as `km` and `of` in `9 km east of`."""
    beside = {
        (run.cues[0].tag.name, token, run.cues[0].tag.facts[0].text)
        for run in runs
        for token in run.text.sentences[run.sentence]
        if not isinstance(token, Cue | Mark)
    }
    plain = {word for word, values in Counter(each[:2] for each in beside).items() if values > 1}
    for run in runs:
        own = [at for at, cue in enumerate(run.cues) if (cue.tag.name, cue) not in plain]
        if own:
            yield run._replace(start=run.start + own[0], cues=run.cues[own[0] : own[-1] + 1])


def _usual(runs: Sequence[_Run]) -> list[_Run]:
    """Those with the letters that most have, if enough subjects do."""
    letters = Counter(each.letters for each in runs).most_common(1)[0][0]
    own = [each for each in runs if each.letters == letters]
    is_enough = len({each.text.subject for each in own}) >= tuning.LEAST_RECURRENCE
    return own if is_enough and len(own) >= tuning.MOSTLY * len(runs) else []
