"""Whether writers use a wording of one fact so widely that it is safer than the attribute's name.

A wording with the words of that name, and no others, claims what the record does. Any other adds
or drops something: `is named` for a runway's name, `is inhabited by` for a demonym.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from igendsl.learning import tuning
from igendsl.learning.subjects import Subject
from igendsl.learning.wording.attributes import Attributes, name_words
from igendsl.learning.wording.cutting import S
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Template, Use

Gist = tuple[str, frozenset[str]]
"""A tag, and the words that carry the meaning of a wording for it."""


class Footing:
    """Counts, for each gist, the texts about each subject."""

    def __init__(
        self,
        templates: Mapping[Template, Sequence[Use]],
        attributes: Attributes,
        kind_of: Mapping[Subject, str],
        tagger: Tagger,
    ) -> None:
        self._templates, self._attributes, self._tagger = templates, attributes, tagger
        self._kind_of = kind_of
        self._gists: dict[Gist, Counter[Subject]] = defaultdict(Counter)
        self._all: dict[str, Counter[Subject]] = defaultdict(Counter)
        self._measured = Counter[str]()
        for template, uses in templates.items():
            if self._is_judged(template):
                subjects = Counter(each.subject for each in uses)
                self._gists[self._gist(template)].update(subjects)
                self._all[template.slots[0].tag].update(subjects)
                self._measured[template.slots[0].tag] += len(uses) * self._has_unit(template)
        self._most = Counter[str]()
        for (tag, _), held in self._gists.items():
            self._most[tag] = max(self._most[tag], held.total())

    def is_firm(self, template: Template, is_divided: bool) -> bool:
        """Whether it is a habit of several subjects' texts, in its gist and in its very words.

        If the tag's wording `is_divided` by kind of subject, a habit for one kind will do.
        """
        if not self._is_judged(template):
            return True
        tag = template.slots[0].tag
        every, own = self._all[tag], self._gists[self._gist(template)]
        subjects = {each.subject for each in self._templates[template]}
        if len(subjects) < tuning.LEAST_RECURRENCE < len(every):
            return False
        if self._measured[tag] > tuning.SOMETIMES * every.total() and self._needs_unit(template):
            return False
        if self.is_literal(template):
            return True
        is_rare = len(self._templates[template]) < tuning.LEAST_SUBJECTS
        if is_rare or len(own) < min(tuning.LEAST_SUBJECTS, len(every)):
            return False
        if not self._kind_of and own.total() >= tuning.OTHER_WORDS * self._most[tag]:
            return True  # Each subject has its own writer, so no one's whim is counted often.
        kinds = Counter(map(self._kind_of.get, own if is_divided else ()))
        groups = [
            [each for each in every if self._kind_of.get(each) == kind]
            for kind, count in kinds.items()
            if count >= tuning.LEAST_SUBJECTS
        ]
        return any(
            sum(own[s] for s in group) >= tuning.HABIT * sum(every[s] for s in group)
            for group in (every, *groups)
        )

    def is_literal(self, template: Template) -> bool:
        """Whether its content words are those of its attribute's name, all and only."""
        tagger, name = self._tagger, self._attributes.spelling[template.slots[0].tag]
        words = [each.lower() for each in template.words if tagger.is_content(each)]
        wanted = filter(tagger.is_content, name_words(name))
        return all(tagger.is_named(each, name) for each in words) and all(
            any(tagger.is_named(each, part) for each in words) for part in wanted
        )

    def _has_unit(self, template: Template) -> bool:
        return self._tagger.is_unit(self._after_value(template))

    def _needs_unit(self, template: Template) -> bool:
        """Whether a bare number stands where a distance does: `at 13 above sea level`."""
        return self._after_value(template) in self._tagger.words("measured_from")

    def _after_value(self, template: Template) -> str:
        rest = template.parts[template.parts.index(template.slots[0]) + 1 :]
        return next((each for each in rest if each and isinstance(each, str)), "")

    def _is_judged(self, template: Template) -> bool:
        is_single = len(template.slots) == 1 and not template.claims
        return is_single and template.category != S and self._tagger.can_cut

    def _gist(self, template: Template) -> Gist:
        tagger = self._tagger
        verbs = (tagger.verb(word) or word for word in template.words)
        stems = (tagger.stem(e) if isinstance(e, str) else e.lemma for e in verbs)
        gist = frozenset(filter(tagger.is_content, stems))
        small = tagger.words("prepositions") & {*template.words}
        return template.slots[0].tag, gist or small or frozenset(template.words)
