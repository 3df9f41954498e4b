"""The sentence splitter: a sentence ends at a stop that no abbreviation or value holds."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Container, Iterable
from typing import NamedTuple

from igendsl.text.tokens import token_texts

Span = tuple[int, int]

STOPS = ".!?…。！？｡।॥؟۔։።။។"
_CLOSERS = "\"'”’“‘»«›)\\]」』）"
_OPENERS = "\"'“‘„«»([¿¡-−–— \u00a0\u202f"
_END = re.compile(
    rf"(?<![{STOPS}])[{STOPS}]++(?:[{_CLOSERS}]*+(?:[ \u00a0\u202f]»(?!\w))?(?=\s)"
    rf"|(?<=[{STOPS[4:]}])[”’)\]」』）]*+|(?<=[a-z]{{2}}[.!?])(?=[A-Z][a-z]* ))|\n[^\S\n]*+\n"
)
_LOOK = 40


class Conventions(NamedTuple):
    """What a language's pack knows about full stops. All words are in lower case, with no stop.

    After one of the `abbreviations` or an initial, a sentence ends only if one of the `openers`
    follows with a capital. With `ordinal_stops`, the same holds after a small number (`3. Mai`).
    """

    abbreviations: Container[str] = ()
    openers: Container[str] = ()
    ordinal_stops: bool = False


_NO_LANGUAGE = Conventions()


def sentence_spans(
    text: str, conventions: Conventions = _NO_LANGUAGE, unbroken: Iterable[Span] = ()
) -> list[Span]:
    """The offsets of each sentence, with no space at either end. A blank line also ends one.

    No sentence ends inside one of the `unbroken` spans, which must not overlap.
    """
    kept = sorted(unbroken)
    is_cased = text[:_LOOK].lstrip(_OPENERS)[:1].isupper()
    cuts = [0]
    for stop in _END.finditer(text):
        before = bisect_right(kept, (stop.end(), 0))
        is_inside = before > 0 and stop.end() < kept[before - 1][1]
        if not is_inside and _ends_sentence(text, stop, conventions, is_cased):
            cuts.append(stop.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        if (piece := text[start:end]).strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _ends_sentence(text: str, stop: re.Match[str], known: Conventions, is_cased: bool) -> bool:
    following = token_texts(text[stop.end() : stop.end() + _LOOK].lstrip().lstrip(_OPENERS))
    if stop[0][0] == "\n" or not following:
        return True
    if stop[0] != ".":
        return not (is_cased and following[0].islower())
    head = text[max(0, stop.start() - _LOOK) : stop.start()]
    if not head or head[-1].isspace():
        return following[0][0].isalnum()
    last = token_texts(head)[-1]
    is_initial = len(last) == 1 and last.upper() != last.lower()
    is_unit = is_initial and last.islower() and head[:-1].rstrip()[-1:].isdigit()
    is_unit = is_unit or head[-2:-1] == "°" or head[-2:-1].isdigit()
    is_ordinal = known.ordinal_stops and len(last) <= 2 and last.isdigit()
    is_ordinal = is_ordinal and head[: -len(last)][-1:] not in (":", "-", "–")
    if (is_initial and not is_unit) or is_ordinal or last.lower() in known.abbreviations:
        opens = following[0][0].isupper() and following[0].lower() in known.openers
        return opens and following[1:2] != ["."]
    return following[0] not in (",", ";", ":")
