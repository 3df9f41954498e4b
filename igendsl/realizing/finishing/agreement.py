"""Verbs after singular `they`: productions are written for `he`, `she` and names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from igendsl.realizing.finishing import english
from igendsl.realizing.finishing.filters import ATTRIBUTE
from igendsl.realizing.tokens import Literal, Paraphrase, Sentence, Value

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|\S")
_JOINTS = (",", "and", "but", "or")
_NEW_CLAUSE = english.RELATIVES | english.SUBORDINATORS | {"that", ";", ":", "."}
_NOUN, _UNKNOWN = "<noun>", "<unknown>"


def plural_verbs(tokens: Sentence, subject: int) -> Sentence | None:
    """The sentence with the verbs of the subject at that index made plural; None if in doubt."""
    changes: list[tuple[int, int, str]] = []
    is_first, is_due, is_ours, joint, previous = True, True, True, subject, ""
    for at, start, word in _words(tokens, subject + 1):
        if word in _JOINTS and not is_first:
            # After another clause, only `, and` can lead back to our subject.
            is_due, joint = is_ours or (previous == "," and word != ","), at
        elif not (is_due and word in english.ADVERBS):
            plural = english.plural_verb(word)
            is_sure = is_first or word in english.AUXILIARIES or joint != at
            if is_due and (word == _UNKNOWN or (is_first and not word[0].islower())):
                return None
            if is_due and plural != word:
                if not (is_sure and is_ours):
                    return None
                changes.append((at, start, word))
            elif word in _NEW_CLAUSE or (word in english.AUXILIARIES and plural != word):
                is_ours = False
            is_first = is_due = False
        previous = word
    return _changed(tokens, changes)


def _words(tokens: Sentence, first: int) -> Iterator[tuple[int, int, str]]:
    """Each word with its token's index and its offset. An attribute's name could be a verb."""
    for at, token in enumerate(tokens[first:], first):
        if isinstance(token, Literal):
            yield from ((at, word.start(), word[0]) for word in _WORD.finditer(token.text))
        elif not isinstance(token, Paraphrase):
            worded = isinstance(token, Value) and any(f.name == ATTRIBUTE for f in token.filters)
            yield at, 0, _UNKNOWN if worded else _NOUN


def _changed(tokens: Sentence, changes: list[tuple[int, int, str]]) -> Sentence:
    changed = list(tokens)
    for at, start, verb in reversed(changes):
        old = changed[at]
        assert isinstance(old, Literal)
        text = old.text[:start] + english.plural_verb(verb) + old.text[start + len(verb) :]
        changed[at] = Literal(text, old.rule)
    return changed
