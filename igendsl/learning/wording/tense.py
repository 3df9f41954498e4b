"""Tense that follows a fact: `was` for those who have a date of death, `is` for the others."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from igendsl.learning.wording.choosing import Wording
from igendsl.learning.wording.cutting import NP, VP
from igendsl.learning.wording.templates import Evidence, Template

PAST = {"is": "was", "are": "were", "has": "had", "lives": "lived"}
PRESENT = {past: present for present, past in PAST.items()}
_LEAST_GAIN = 0.3
_LEAST_USES = 12


@dataclass(frozen=True, slots=True)
class Tense:
    """`sign` is the key of the attribute that calls for the past.

    `past` tells, for each template that follows it, whether it is the past one. `copula` is the
    verb for what something is when nothing calls for either. `companions` are the attributes that
    hardly occur without the sign.
    """

    sign: str | None
    past: Mapping[Template, bool]
    copula: str
    companions: tuple[str, ...] = ()

    def paired(self, wordings: Sequence[Wording]) -> list[Wording]:
        """Each wording that follows the sign, with its twin for the other side of it."""
        chosen = {each.template: each for each in wordings}
        for each in wordings:
            if each.template in self.past and (found := twin(each.template)):
                chosen.setdefault(found[0], replace(each, template=found[0]))
        return list(chosen.values())

    def noun_phrase(self, template: Template) -> Template:
        """A noun phrase loses the verb that IS puts back; with another, it is a verb phrase."""
        if template.category != NP:
            return template
        if self.sign is None and template.parts[0] != self.copula:
            return Template(VP, template.parts)
        return Template(NP, template.parts[1:])


def twin(template: Template) -> tuple[Template, bool] | None:
    """The template in the other tense, and whether this one is past."""
    for place, part in enumerate(template.parts):
        if isinstance(part, str) and (other := PAST.get(part) or PRESENT.get(part)):
            parts = (*template.parts[:place], other, *template.parts[place + 1 :])
            return Template(template.category, parts), part in PRESENT
    return None


def learn_tense(templates: Mapping[Template, Evidence]) -> Tense:
    """Find the attribute that best tells `was a ...` from `is a ...`, if one does."""
    verbs: Counter[bool] = Counter()
    having: dict[str, Counter[bool]] = defaultdict(Counter)
    unexplained = 0.0
    for template, evidence in templates.items():
        if template.category == NP and (found := twin(template)):
            other, is_past = found
            verbs[is_past] += evidence.count
            unexplained += min(evidence.count, templates.get(other, Evidence()).count) / 2
            for name, count in Counter(k for f in evidence.frames for k in f.facts).items():
                having[name][is_past] += count

    def errors(name: str) -> int:
        return having[name][False] + verbs[True] - having[name][True]

    copula = "was" if verbs[True] > verbs[False] else "is"
    sign = min(sorted(having), key=errors, default=None)
    if (
        sign is None
        or unexplained < _LEAST_USES / 3
        or errors(sign) > 1.5 * unexplained
        or errors(sign) > (1 - _LEAST_GAIN) * min(verbs[True], verbs[False])
    ):
        return Tense(None, {}, copula)
    past: dict[Template, bool | None] = {}
    for template, evidence in templates.items():
        found = twin(template)
        if found is None or template.category == NP:
            continue
        other, is_past = found
        present, former = (other, template) if is_past else (template, other)
        if not is_past:
            # Whatever writers do, `is` of the dead is wrong.
            past |= {present: False, former: past.get(former)}
        elif _living(templates.get(present), sign) > _living(evidence, sign):
            past |= {present: False, former: True}
    following = {each: when for each, when in past.items() if when is not None}
    return Tense(sign, following, copula, _companions(templates, sign))


def _companions(templates: Mapping[Template, Evidence], sign: str) -> tuple[str, ...]:
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    for frame in {frame for evidence in templates.values() for frame in evidence.frames}:
        for name in frame.facts.keys() - {sign}:
            counts[name][sign in frame.facts] += 1
    return tuple(sorted(n for n, count in counts.items() if count[True] > 9 * count[False]))


def _living(evidence: Evidence | None, sign: str) -> int:
    return sum(sign not in frame.facts for frame in evidence.frames) if evidence else 0
