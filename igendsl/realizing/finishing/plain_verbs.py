"""Verbs in plain strings after `they`. A rule writes them in the singular, and marks none.

This is the one place where a word inside a string changes, and only if it is a verb beyond doubt.
Word forms such as `{plays}` need none of it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from igendsl.packs import Pack
from igendsl.packs.features import PLURAL, SINGULAR
from igendsl.packs.lexicon import VERB
from igendsl.realizing.finishing.steps import Form, Piece, Step, Value
from igendsl.text.tokens import tokenize

_NOUN, _AGREES, _UNKNOWN = "<noun>", "<form>", "<unknown>"


def plural_verbs(following: Sequence[Step], pack: Pack) -> dict[Step, Piece] | None:
    """The pieces that hold the subject's verbs, each with its plural; None if in doubt."""
    known = pack.word_class
    joints = {",", *known("coordinators")}
    new_clause = known("relativisers") | known("subordinators") | {";", ":", "."}
    changes: list[tuple[Piece, int, str, str]] = []
    is_first, is_due, is_ours, joint, previous = True, True, True, None, ""
    for step, start, word in _words(following):
        if word in joints and not is_first:
            # After another clause, only `, and` can lead back to our subject.
            is_due, joint = is_ours or (previous == "," and word != ","), step
        elif not (is_due and word in known("adverbs")):
            plural = _plural(word, pack)
            is_sure = is_first or word in known("auxiliaries") or not _shares_string(joint, step)
            is_strange = is_first and word != _AGREES and not pack.is_finite_verb(word)
            if is_due and (word == _UNKNOWN or (is_strange and _may_be_singular(word, pack))):
                return None
            if is_due and plural != word and isinstance(step, Piece):
                if not (is_sure and is_ours):
                    return None
                changes.append((step, start, word, plural))
            elif word in new_clause or (word in known("auxiliaries") and plural != word):
                is_ours = False
            is_first = is_due = False
        previous = word
    changed: dict[Step, Piece] = {}
    for piece, start, verb, plural in reversed(changes):
        text = changed.get(piece, piece).text
        changed[piece] = replace(piece, text=text[:start] + plural + text[start + len(verb) :])
    return changed


def _shares_string(one: Step | None, other: Step) -> bool:
    return one is not None and one.source is other.source


def _words(steps: Sequence[Step]) -> Iterator[tuple[Step, int, str]]:
    """Each word with its step and its offset there. An attribute's name could be a verb."""
    for step in steps:
        if isinstance(step, Piece):
            for word, start, end, _ in tokenize(step.text):
                if "-" not in (word, step.text[end : end + 1]):  # `co-owns` goes by its last part
                    yield step, start, word
        elif isinstance(step, Form) or (isinstance(step, Value) and step.subject is not None):
            yield step, 0, _AGREES
        else:
            yield step, 0, _UNKNOWN if isinstance(step, Value) and step.prints_attribute else _NOUN


def _plural(word: str, pack: Pack) -> str:
    """A verb as it follows `they`: `is` as `are`; `sang` and any other word stay."""
    for lexeme, features in pack.readings(word) if word[0].islower() else ():
        if lexeme.part == VERB and (
            features >= SINGULAR or not features or PLURAL | features in lexeme.forms
        ):
            is_singular = pack.form(lexeme, features) == word
            return (
                pack.form(lexeme, pack.dimensions.over(PLURAL, features)) if is_singular else word
            )
    return word


def _may_be_singular(word: str, pack: Pack) -> bool:
    """Whether a first word that is no known verb could be one all the same, or is no word."""
    paradigm = pack.lexicon.morphology.paradigms.get(VERB)
    cells = [cell for cell in paradigm.cells if cell.features >= SINGULAR] if paradigm else []
    return not word[0].islower() or any(any(cell.endings.sources(word)) for cell in cells)
