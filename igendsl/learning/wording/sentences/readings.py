"""Which fact a reader takes a value for, going by the words around it.

A value is licensed where the writers' other texts lead one to expect its own attribute. So
`had $visitors_last_year visitors in May` is refused, since it reads as this year's number.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile

from igendsl.language.syntax import key
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence
from igendsl.learning.wording.sentences.forms import EDGE, Forms, forms_of, printed, tags_in
from igendsl.learning.wording.tagging import Tagger

_Context = tuple[Forms, Forms]
"""The forms before a value and those after it, the nearest first."""

_REACH = 4


class Readings:
    """Knows the contexts of the values that a text prints once, and that only one tag has."""

    def __init__(self, texts: Sequence[MarkedText], tagger: Tagger) -> None:
        self._texts, self._tagger = texts, tagger
        self._seen: dict[str, dict[_Context, set[Subject]]] = defaultdict(lambda: defaultdict(set))
        for text in texts:
            for sentence, at, tags, is_sole in _marks(text):
                if is_sole:
                    context = _context(forms_of(sentence, tagger), at)
                    self._seen[min(tags)][context].add(text.subject)
        self._fit = cache(self._fit_of)

    def settle(self) -> None:
        """Give each value that several tags have to the one whose contexts suit it best.

        A tag that the text surely says elsewhere gives way to one that it does not.
        """
        for text in self._texts:
            own = (tags_in([token]) for sentence in text.sentences for token in sentence)
            said = {min(each) for each in own if len(each) == 1}
            for sentence, at, tags, _ in list(_marks(text)):
                mark = sentence[at]
                if isinstance(mark, Mark) and len(tags) > 1:
                    context = _context(forms_of(sentence, self._tagger), at)
                    fits = {t: (t not in said, self._fit(t, context, text.subject)) for t in tags}
                    best = max(fits.values())
                    # The two numbers of `2-2` suit both sides, and keep both.
                    is_tied = any(
                        tags <= tags_in(sentence[n : n + 1]) for n in (at - 2, at + 2) if n >= 0
                    )
                    if not is_tied:
                        mark.tags = tuple(t for t in mark.tags if fits[key(t.name)] == best)

    def strays(self, text: MarkedText, sentence: Sentence) -> Iterator[int]:
        """The places of repeated values that stand as no sole one does: matches by coincidence."""
        forms = forms_of(sentence, self._tagger)
        for own, at, tags, is_sole in _marks(text):
            if own is sentence and len(tags) == 1 and not is_sole:
                is_usual = self._fit(min(tags), _context(forms, at), text.subject) > 1
                yield from [at] * (not is_usual)

    def is_misread(
        self,
        forms: Forms,
        subject: Subject,
        rivals: Mapping[str, Sequence[str]],
        tells: Callable[[str, str], bool],
    ) -> bool:
        """Whether a value stands more as one of its `rivals` does than as its own tag does.

        No rival counts that is printed too, nor one that some word `tells` from it.
        """
        said = {tag for form in forms for tag in printed(form)}
        return any(
            self._fit(rival, context, subject) > max(1, self._fit(tag, context, subject))
            for at, form in enumerate(forms)
            for tag in printed(form)
            for context in [_context(forms, at)]
            for rival in rivals.get(tag, ())
            if rival not in said and not tells(tag, rival)
        )

    def _fit_of(self, tag: str, context: _Context, subject: Subject) -> int:
        """The most forms in a row that the context shares with the tag's in another text."""
        fits = (
            sum(map(_shared, context, other))
            for other, subjects in self._seen[tag].items()
            if subjects != {subject}
        )
        return max(fits, default=0)


def _marks(text: MarkedText) -> Iterator[tuple[Sentence, int, frozenset[str], bool]]:
    """Each value's sentence, place and tags, and whether it alone can be its one tag."""
    counts = Counter(tag for mark in text.marks() for tag in tags_in([mark]))
    for sentence in text.sentences:
        for at, token in enumerate(sentence):
            if isinstance(token, Mark) and (tags := tags_in([token])):
                yield sentence, at, tags, sum(counts[each] for each in tags) == len(tags) == 1


def _context(forms: Forms, at: int) -> _Context:
    return (*forms[:at][::-1], EDGE)[:_REACH], (*forms[at + 1 :], EDGE)[:_REACH]


def _shared(ours: Forms, theirs: Forms) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, ours, theirs)))
