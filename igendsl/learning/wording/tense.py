"""Tense that follows a fact: `was` for those who have a date of death, `is` for the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from igendsl.knowledge.conditions import Conditions
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.conditions.tests import Test, Tests
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.cutting import ASIDE, BRACKET, MOD, NP, VP
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Template, Use

PAST, PRESENT = "past", "present"


@dataclass(frozen=True, slots=True)
class Tense:
    """A subject is spoken of in the past if it passes one of the `signs`, or `is_always_past`."""

    signs: tuple[Test, ...] = ()
    is_always_past: bool = False

    def __bool__(self) -> bool:
        return bool(self.signs) or self.is_always_past


def learn_tense(
    templates: Mapping[Template, Sequence[Use]], tagger: Tagger, conditions: Conditions
) -> Tense:
    """Find the fields whose being there tells `was a ...` from `is a ...`, if any do."""
    told = [
        (use, PAST in tagger.features(template.words[0], "verb"))
        for template, uses in templates.items()
        for use in (uses if template.category == NP else ())
        if use.about.label is None and use.about.parent is None
    ]
    told.sort(key=lambda each: each[0].subject)
    told = told[: tuning.MOST_SCRIPT_TEXTS]
    labels = np.array([is_past for _, is_past in told], dtype=bool)
    if not labels.any() or labels.all():
        return Tense((), bool(labels.any()))
    cases = Cases(
        [use.text.record.roots[0] for use, _ in told], [use.subject for use, _ in told], conditions
    )
    tests, rows = Tests(Formulas(cases), of_values=False), np.arange(len(told))
    signs: list[Test] = []
    while (verdict := tests.best(rows, labels[rows])) and verdict.margin > tuning.PROSE_BITS:
        passing = tests.mask(verdict.test)
        # A further sign must be of the same event, as a place of death is beside its date.
        if signs and _first_word(verdict.test) != _first_word(signs[0]):
            break
        if labels[passing].mean() < tuning.NEARLY_ALL or labels[rows[passing[rows]]].mean() < 0.5:
            break
        signs.append(verdict.test)
        rows = rows[~passing[rows]]
    return Tense(tuple(signs), not signs and bool(labels.mean() > 0.5))


def _first_word(test: Test) -> str:
    return name_words(test.term.field[-1])[0]


def in_present(
    templates: Mapping[Template, list[Use]], tense: Tense, tagger: Tagger
) -> dict[Template, list[Use]]:
    """The templates, with those that differ only in a tense that follows the subject's as one.

    A noun phrase loses the verb that the prelude puts back.
    """
    presents: Counter[tuple[str, str]] = Counter()
    pasts: Counter[tuple[str, str]] = Counter()
    twins: dict[Template, tuple[Template, tuple[str, str]]] = {}
    for template, uses in templates.items() if tense else ():
        if template.category not in (MOD, ASIDE, BRACKET) and (found := _verb(template, tagger)):
            at, present, is_past = found
            following = "".join(str(part) for part in template.parts[at + 1 : at + 2])
            habit = template.sources[0][0], f"{present} {following}"
            (pasts if is_past else presents)[habit] += len(uses)
            parts = (*template.parts[:at], present, *template.parts[at + 1 :])
            twins[template] = template._replace(parts=parts), habit
    merged: dict[Template, list[Use]] = {}
    for template, uses in templates.items():
        if template.category == NP:
            is_past = PAST in tagger.features(template.words[0], "verb")
            stays = is_past and not tense
            template = (
                template._replace(category=VP)
                if stays
                else template._replace(parts=template.parts[1:])
            )
        elif (
            template in twins
            and presents[twins[template][1]] >= tuning.SELDOM * pasts[twins[template][1]]
        ):
            template = twins[template][0]
        merged.setdefault(template, []).extend(uses)
    return merged


def _verb(template: Template, tagger: Tagger) -> tuple[int, str, bool] | None:
    """The place of the first finite verb, its form in the present, and whether it is past."""
    words = [part if isinstance(part, str) else "_" for part in template.parts]
    at = next((at for at in range(len(words)) if tagger.is_finite(words, at)), None)
    if at is None or not (lexeme := tagger.lexeme(words[at], "verb")):
        return None
    features = tagger.features(words[at], "verb")
    if words[at] in tagger.words("plural_verbs") or features.isdisjoint((PAST, PRESENT)):
        return None
    return at, tagger.pack.form(lexeme, frozenset({PRESENT})), PAST in features
