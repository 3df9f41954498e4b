"""Tense that follows a fact: `was` for those who have a date of death, `is` for the others."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from igendsl.learning.wording.cutting import NP, VP
from igendsl.learning.wording.templates import Evidence, Template

PAST = {"is": "was", "are": "were", "has": "had", "include": "included", "lives": "lived"}
PRESENT = {past: present for present, past in PAST.items()}
_LEAST_GAIN = 0.3
_LEAST_USES = 12


@dataclass(frozen=True, slots=True)
class Tense:
    """`sign` is the key of the attribute that calls for the past.

    `past` tells, for each template that follows it, whether it is the past one. `copula` is the
    verb for what something is when nothing calls for either.
    """

    sign: str | None
    past: Mapping[Template, bool]
    copula: str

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
    past = {}
    for template, evidence in templates.items():
        if (found := twin(template)) and found[0] in templates and template.category != NP:
            other, is_past = templates[found[0]], found[1]
            ours, theirs = (sum(sign in f.facts for f in e.frames) for e in (evidence, other))
            if not is_past:
                ours, theirs = evidence.count - ours, other.count - theirs
            # The other tense is the usual one just where the sign says that it should be.
            wrong = evidence.count - ours
            if other.count - theirs > wrong and evidence.count + other.count >= _LEAST_USES:
                past[template] = is_past
    return Tense(sign, past, copula)
