"""Tense that follows a fact: `was` for those who have a date of death, `is` for the others."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.wording.attributes import Attributes, name_words
from igendsl.learning.wording.cutting import ASIDE, BRACKET, CLAUSE, MOD, NP, VP
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Template, Use

PAST, PRESENT = "past", "present"


@dataclass(frozen=True, slots=True)
class Tense:
    """A subject is spoken of in the past if it has one of the `signs`, or `is_always_past`."""

    signs: tuple[str, ...] = ()
    is_always_past: bool = False

    def __bool__(self) -> bool:
        return bool(self.signs) or self.is_always_past

    def is_past(self, use: Use) -> bool:
        facts = use.text.record.roots[0].facts
        return self.is_always_past or any(key(sign) in facts for sign in self.signs)


def learn_tense(templates: Mapping[Template, Sequence[Use]], tagger: Tagger) -> Tense:
    """Find the fields whose being there tells `was a ...` from `is a ...`, if any do."""
    every: Counter[bool] = Counter()
    having: dict[str, Counter[bool]] = defaultdict(Counter)
    for template, uses in templates.items():
        for use in uses if template.category == NP else ():
            if use.about.label is None and use.about.parent is None and not use.is_reduced:
                every[is_past := PAST in tagger.features(template.words[0], "verb")] += 1
                for facts in use.text.record.roots[0].facts.values():
                    having[facts[0].attribute][is_past] += 1
    sure = sorted(n for n, own in having.items() if own[True] >= tuning.NEARLY_ALL * own.total())
    best = min(sure, key=lambda n: _bits(having[n]) + _bits(every - having[n]), default="")
    rest = every - having[best]
    is_telling = _bits(every) - _bits(having[best]) - _bits(rest) > tuning.PROSE_BITS
    if not is_telling or rest[True] > rest[False]:
        return Tense((), every[True] > every[False])
    # A further sign must be of the same event, as a place of death is beside its date.
    return Tense(tuple(name for name in sure if name_words(name)[0] == name_words(best)[0]))


def end_signs(attributes: Attributes, tagger: Tagger) -> tuple[str, ...]:
    """The attributes that show by their names that an entity is no more.

    A graph has too few such entities for its texts to show it.
    """
    ends = tagger.words("end_words")
    return tuple(sorted(n for n in attributes.spelling.values() if ends & {*name_words(n)}))


def _bits(counts: Counter[bool]) -> float:
    return -sum(n * math.log2(n / counts.total()) for n in counts.values() if n)


def in_present(
    templates: Mapping[Template, list[Use]], tense: Tense, tagger: Tagger
) -> dict[Template, list[Use]]:
    """The templates, with those that differ only in a tense that follows the subject's as one.

    A noun phrase loses the verb that the prelude puts back.
    """
    presents: Counter[tuple[str, str]] = Counter()
    pasts: Counter[tuple[str, str]] = Counter()
    states: set[tuple[str, str]] = set()
    twins: dict[Template, tuple[Template, tuple[str, str]]] = {}
    for template, uses in templates.items() if tense else ():
        if template.category not in (MOD, ASIDE, BRACKET) and (found := _verb(template, tagger)):
            at, present, is_past = found
            following = "".join(w for w in template.parts[at + 1 : at + 2] if isinstance(w, str))
            habit = template.sources[0][0], f"{present} {following}"
            current = sum(tense.is_always_past or not tense.is_past(each) for each in uses)
            (pasts if is_past else presents)[habit] += current
            if template.category == CLAUSE and len(template.parts) == at + 2:
                states |= {habit} if template.parts[at] in tagger.words("copulas") else set()
            parts = (*template.parts[:at], present, *template.parts[at + 1 :])
            twins[template] = template._replace(parts=parts), habit
    merged: dict[Template, list[Use]] = {}
    copula = min(tagger.words("singular_copulas"), default="")
    for template, uses in templates.items():
        if template.category == NP:
            is_past = PAST in tagger.features(template.words[0], "verb")
            now = template._replace(parts=(copula, *template.parts[1:]))
            stays = is_past and not tense and len(uses) > len(templates.get(now, ()))
            template = (
                template._replace(category=VP)
                if stays
                else template._replace(parts=template.parts[1:])
            )
        elif template in twins:
            twin, habit = twins[template]
            is_passive = "participle" in tagger.features(habit[1].partition(" ")[2], "verb")
            odds = tuning.LASTING_PASSIVE if is_passive else tuning.LASTING
            is_of_event = habit in states and tagger.words("event_nouns") & {*template.words}
            if is_of_event or habit[1].partition(" ")[2] in tagger.words("event_participles"):
                template = _in_past(template, tagger)
            elif habit in states or presents[habit] > odds * pasts[habit]:
                template = twin
            elif twin == template and pasts[habit]:
                continue
        merged.setdefault(template, []).extend(uses)
    return merged


def _in_past(template: Template, tagger: Tagger) -> Template:
    """The template with a copula in the past, if its verb is one."""
    now, then = min(tagger.words("singular_copulas")), max(tagger.words("singular_copulas"))
    return template._replace(parts=tuple(then if each == now else each for each in template.parts))


def _verb(template: Template, tagger: Tagger) -> tuple[int, str, bool] | None:
    """The place of the first finite verb, its form in the present, and whether it is past."""
    words = [part if isinstance(part, str) else "_" for part in template.parts]
    at = next((at for at in range(len(words)) if tagger.is_finite(words, at)), None)
    if at is None or not (lexeme := tagger.lexeme(words[at], "verb")):
        return None
    features = tagger.features(words[at], "verb")
    if features.isdisjoint((PAST, PRESENT)):
        return None
    number = "plural" if words[at] in tagger.words("plural_verbs") else "singular"
    return at, tagger.pack.form(lexeme, frozenset({PRESENT, number})), PAST in features
