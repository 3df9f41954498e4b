"""The writers' own shapes of sentence, over the categories of the prelude."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from igendsl.language import syntax
from igendsl.language.syntax import Category, Name, Production, Words
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.wording.choosing import Wording
from igendsl.learning.wording.cutting import BRACKET, S
from igendsl.learning.wording.marks import MarkedText
from igendsl.learning.wording.templates import Template, Use

_X = Name("x")


def learn_shapes(
    texts: Sequence[MarkedText],
    wordings: Sequence[Wording],
    templates: Mapping[Template, Sequence[Use]],
) -> Iterator[Production]:
    count = sum(w.texts for w in wordings if w.template.category == BRACKET)
    if count >= tuning.SELDOM * len(texts):
        items = (
            syntax.Mention(_X),
            Words("("),
            Category(BRACKET, (_X,)),
            Words(")"),
            Category("PREDICATE", (_X,)),
            Words("."),
        )
        yield Production(Category(S, ()), items, preferred=True, comment=hint(count))
