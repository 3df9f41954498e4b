"""The writers' own shapes of sentence, over the categories of the prelude.

`Born in Ayr, Ada paints and teaches.` has the shape `ASIDE(x) "," @x PREDICATE(x) "."`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from igendsl.language import syntax
from igendsl.language.syntax import Category, Name, Production, Statement, Words
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.wording.cutting import (
    ASIDE,
    BRACKET,
    CLAUSE,
    MOD,
    NP,
    VP,
    Cutter,
    Piece,
    S,
)
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence
from igendsl.learning.wording.tagging import Tagger

_X = Name("x")
_PREDICATE, _INNER, _WHO, _SUBJECT, _AND = "PREDICATE", VP, "WHO", "@", "&"
_VERB_PHRASES = re.compile(rf"{VP}(?:(?: , {VP})*(?: ,)? {_AND} {VP})*")
_CLAUSE = (
    rf"(?:{CLAUSE}|(?:{ASIDE} , )?@ (?:\( {BRACKET} \) )?"
    rf"(?:, (?:{ASIDE}|{_WHO} {_PREDICATE}) , )?{_PREDICATE})"
)
_SENTENCE = re.compile(rf"{_CLAUSE}(?: {_AND} {CLAUSE})?")
"""What a shape must be to count: writers also splice clauses with commas, and drop their verbs."""


def learn_shapes(
    texts: Sequence[MarkedText],
    worded: Collection[str],
    prelude: Iterable[Statement],
    tagger: Tagger,
    may_prefer: bool,
) -> Iterator[Production]:
    """The common shapes that the prelude lacks, of the categories that are `worded`.

    One that sets a phrase beside the name may be preferred, if it is how many texts open.
    """
    held: dict[str, list[tuple[MarkedText, int]]] = defaultdict(list)
    for text in texts if tagger.can_cut else ():
        for number, sentence in enumerate(text.sentences):
            held[_shape(sentence, tagger)].append((text, number))
    size = len(texts)
    known = {each.items for each in prelude if isinstance(each, Production)}
    for shape, uses in sorted(held.items()):
        is_worded = all(each in worded for each in (ASIDE, BRACKET, CLAUSE) if each in shape)
        subjects = len({text.subject for text, _ in uses})
        is_common = len(uses) >= tuning.COMMON_SHAPE * size and subjects >= tuning.LEAST_SUBJECTS
        if _SENTENCE.fullmatch(shape) and is_worded and is_common:
            # Only the last verb phrase may end in a relative clause, which would run on.
            symbols = f"{shape} .".replace(
                _PREDICATE, _INNER, shape.count(_PREDICATE) - shape.endswith(_PREDICATE)
            )
            items = tuple(_item(each, tagger) for each in symbols.split())
            openings = sum(number == 0 for _, number in uses)
            is_preferred = may_prefer and BRACKET in shape and openings >= tuning.SELDOM * size
            if is_preferred or items not in known:
                yield Production(
                    Category(S, ()), items, None, True, is_preferred, comment=hint(len(uses))
                )


def free_orders(worded: Collection[str], tagger: Tagger) -> Iterator[Production]:
    """A noun with its modifier, even where writers say that fact before the name: `Orn's Gull`."""
    if {NP, MOD} <= {*worded}:
        yield Production(Category("MODIFIED", (_X,)), (_item(NP, tagger), _item(MOD, tagger)))


def _shape(sentence: Sentence, tagger: Tagger) -> str:
    """The categories and joints of a sentence about one entity; nothing if it has other words."""
    pieces: dict[int, Piece] = {}
    for piece in Cutter(sentence, tagger).pieces():
        if piece.tokens and piece.about and not piece.is_reduced:
            pieces.setdefault(piece.start + (piece.category == BRACKET), piece)
    if len({piece.about[0] for piece in pieces.values()}) != 1:
        return ""
    found, at = list[str](), 0
    while at < len(sentence):
        token, piece_ = sentence[at], pieces.get(at)
        if isinstance(token, Mark) and token.entity and at + 1 in pieces and not found:
            piece_ = None
        if piece_ is not None:
            found += [{NP: VP}.get(piece_.category, piece_.category)] * (piece_.category != MOD)
        elif isinstance(token, Mark):
            found.append(_SUBJECT if token.entity else "?")
        elif token in tagger.words("relatives"):
            found.append(_WHO)
        else:
            found.append(_AND if token == _conjunction(tagger) else token)
        at += len(piece_.tokens) if piece_ else 1
    return _VERB_PHRASES.sub(_PREDICATE, " ".join(found)).replace(f", {_AND}", _AND)


def _conjunction(tagger: Tagger) -> str:
    return tagger.pack.conjunctions["and"]


def _item(symbol: str, tagger: Tagger) -> syntax.Item:
    if symbol == _SUBJECT:
        return syntax.Mention(_X)
    if symbol.isalpha():
        return Category(symbol, (_X,))
    return Words(_conjunction(tagger) if symbol == _AND else symbol)
