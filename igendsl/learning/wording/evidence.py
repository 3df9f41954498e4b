"""What the texts show for a template: that its facts explain its words, and of which subjects."""

from __future__ import annotations

import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise, product

from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.matching.cues import Cues
from igendsl.learning.matching.numerals import Numerals
from igendsl.learning.matching.sources import NOTHING, Source, word_form
from igendsl.learning.subjects import Subject, holder_of, subject_called
from igendsl.learning.verdicts import Reason
from igendsl.learning.wording.attachments import is_place
from igendsl.learning.wording.attributes import Attributes, name_words
from igendsl.learning.wording.conditions import WordConditions
from igendsl.learning.wording.confusions import Confusions
from igendsl.learning.wording.cutting import AGAIN, NP, VP
from igendsl.learning.wording.footing import Footing
from igendsl.learning.wording.genders import Articles
from igendsl.learning.wording.kinds import Kinds
from igendsl.learning.wording.marks import Cue, Mark, MarkedText
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import SUBJECT, Slot, Template, Use
from igendsl.learning.wording.usage import Usage

Objection = tuple[Reason, str]
_STRAY_MARKS = frozenset("@#*_\\")


class Evidence:
    def __init__(
        self,
        templates: Mapping[Template, Sequence[Use]],
        texts: Sequence[MarkedText],
        cues: Cues,
        attributes: Attributes,
        tagger: Tagger,
        numerals: Numerals,
        kinds: Kinds,
        conditions: WordConditions,
        articles: Articles,
    ) -> None:
        self._cues, self._attributes, self._tagger, self._numerals = (
            cues,
            attributes,
            tagger,
            numerals,
        )
        self.conditions, self._templates = conditions, templates
        self._kind_of = {subject_called(label): kind for label, kind in kinds.of.items()}
        self._mentions: dict[str, Counter[Subject]] = defaultdict(Counter)
        self._beside: dict[tuple[str, str], Counter[Subject]] = defaultdict(Counter)
        self._together: Counter[tuple[str, str]] = Counter()
        for text in texts:
            self._count_words(text)
        self._alone: dict[tuple[str, str], set[Subject]] = defaultdict(set)
        self._before: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for template, uses in templates.items():
            for one, other in pairwise(template.words if len(template.sources) == 1 else ()):
                self._before[template.sources[0][0], other][one] += len(uses)
            for word in template.words if len(template.sources) == 1 else ():
                own = self._alone[template.sources[0][0], word_form(word)]
                own.update(each.subject for each in uses if not each.is_reduced)
        self._kinds_for = cache(self._suited_kinds)
        self.usage = Usage(templates, attributes, self._kind_of, not tagger.can_cut)
        self._footing = Footing(templates, attributes, self._kind_of, tagger)
        self._articles, self.confusions = articles, Confusions(texts, attributes, tagger)
        self._doubt = cache(self._doubt_of)

    def _count_words(self, text: MarkedText) -> None:
        for sentence in text.sentences:
            words = {word_form(token) for token in sentence if isinstance(token, str)}
            tags = {t for m in sentence if isinstance(m, Mark) for t in m.tags}
            tags |= {token.tag for token in sentence if isinstance(token, Cue)}
            names = {key(tag.name) for tag in tags}
            self._together.update(product(names, names))
            for tag in (*tags, *filter(None, [text.kind])):
                name, subject = key(tag.name), holder_of(tag.facts[0], text.subject)
                self._mentions[name][subject] += 1
                for word in words:
                    self._beside[name, word][subject] += 1

    def objection(self, template: Template) -> Objection | None:
        """The first word that the template's own facts do not account for, and why."""
        sources = tuple(template.sources)
        for word, after in pairwise([*map(word_form, template.words), ""]):
            if (reason := self._doubt(word, sources)) and not self._is_idiom(word, after, sources):
                return reason, word
        if (
            word := self._reversing_noun(template)
            or self._particular_word(template)
            or self.confusions.word(template)
            or self._bare_noun(template)
            or self._unclaimed_value(template)
        ):
            return "unowned", word
        uses = self._templates.get(template, ())
        if word := self._articles.misfit(template) or self.conditions.unclaimed(template, uses):
            return "foreign", word
        return ("disputed", "") if self.conditions.is_disputed(template) else None

    def _is_idiom(self, word: str, after: str, sources: Sequence[Source]) -> bool:
        """Whether an additive is a part of the fact's verb, as in `also known as`."""
        if word not in self._tagger.words("additives") or not self._tagger.is_content(after):
            return False
        before = self._before[sources[0][0], after]
        return before[word] >= max(tuning.LEAST_SUBJECTS, tuning.MOSTLY * before.total())

    def _particular_word(self, template: Template) -> str:
        """In a graph, a word that ties the template to the entities that it was seen with.

        That is a word too many for an attribute of one or two subjects, or else one of the
        attribute's own name that all its sentences have and the template lacks.
        """
        if not (self._kind_of and self._tagger.can_cut) or len(template.sources) != 1:
            return ""
        tag = template.sources[0][0]
        words = [word_form(each) for each in template.words if self._tagger.is_content(each)]
        others = [each for each in words if not self._is_named(each, tag)]
        if others[1:] and len(self._mentions[tag]) < tuning.LEAST_SUBJECTS:
            return others[0]
        own = filter(self._tagger.is_content, name_words(self._attributes.spelling[tag]))
        needed = (each for each in own if self._is_fixed(each, tag, tuning.SURE))
        return next(needed, "") if others == words else ""

    def _unclaimed_value(self, template: Template) -> str:
        """A noun that is one value of an attribute, which a record without that does not show."""
        attributes, said = self._attributes, {tag for tag, _ in template.sources}
        nouns = template.words if template.category == NP and not self._kind_of else ()
        others = [attributes.values[tag] for tag in attributes.categorical - said]
        return next((w for w in nouns if any(w in each and len(each) > 1 for each in others)), "")

    def _bare_noun(self, template: Template) -> str:
        """The noun in `has legislature of X`, which a hasty writer left without its article."""
        tagger, (verb, noun, joint, *_) = self._tagger, (*template.parts, "", "")
        words = tagger.words
        is_owned = verb in words("possession_verbs") and joint in words("prepositions")
        is_noun = is_owned and tagger.is_content(noun)
        return str(noun) if is_noun and tagger.is_of_kind(str(noun), "count_noun") else ""

    def _reversing_noun(self, template: Template) -> str:
        """The noun in `X is the tutor of Y`, if Y is X's tutor: the writer misread the record."""
        words, slot = self._tagger.words, template.parts[-1]
        *first, noun, joint = "", "", *template.parts[:-1]
        if template.category not in (VP, NP) or not isinstance(slot, Slot) or template.slots[1:]:
            return ""
        name = name_words(self._attributes.spelling[slot.tag])
        small = words("copulas") | words("articles") | {"", *name}
        is_said_to_be = joint in words("prepositions") and all(each in small for each in first)
        is_noun = noun == name[-1] and "noun" in self._tagger.parts(name[-1])
        return name[-1] if is_said_to_be and is_noun and name[0] not in words("copulas") else ""

    def _doubt_of(self, word: str, sources: tuple[Source, ...]) -> Reason | None:
        tagger, cues = self._tagger, self._cues
        is_negator = tagger.is_negator(word)
        has_claims = any(value for _, value in sources)
        if word in tagger.words("backward_words") and not any(self._is_kind(s) for s in sources):
            return "unowned"
        is_symbol = unicodedata.category(word[0])[0] == "S"
        if word in _STRAY_MARKS:
            return "foreign"
        if is_place(word.upper()) or not (is_negator or is_symbol or tagger.is_content(word)):
            return None
        if any(self._is_named(word, tag) for tag, _ in sources):
            return None
        # A text that asks about an attribute states nothing, so any word of its kind will do.
        for asked in (value for _, value in sources if key(value) in self._attributes.spelling):
            kinds = (tag for tag, value in sources if self._is_kind((tag, value)))
            if tagger.is_named(word, asked) or any(self._recurs(word, t, True) for t in kinds):
                return None
        if tagger.narrows(word, [self._attributes.spelling[tag] for tag, _ in sources]):
            is_sure = any(self._is_fixed(word, tag, tuning.NEARLY_ALL) for tag, _ in sources)
            return None if is_sure or has_claims else "foreign"
        if is_negator and has_claims:
            return None
        if any(self.conditions.owners.is_verb_of(word, tag) for tag, _ in sources):
            return None
        if is_negator or any(self._numerals.spans(word)):
            sources = tuple(
                (tag, value)
                for tag, value in sources
                if value
                or self._is_fixed(word, tag)
                or (is_negator and not self._kind_of and self.conditions.distinctions(tag))
            )
        # `serving` is as safe as `serves`, though fewer writers have it.
        verb = (
            tagger.verb(word) if word.endswith(tuple(tagger.words("progressive_endings"))) else None
        )
        forms = (word, *(verb.forms.values() if verb else ()))
        explaining = [s[0] for s in sources if any(cues.explains(s, each) for each in forms)]
        if not explaining and cues.explains_together([s for s in sources if not s[1]], word):
            explaining = [
                tag for tag, value in sources if not value and self._is_bound(tag, sources)
            ]
        explaining = explaining or [t for t, value in sources if self._is_habit(word, t, value)]
        is_thing = tagger.is_thing(word)
        if not explaining:
            is_idle = tagger.is_idle(word) or not (is_thing and tagger.can_cut)
            return None if is_idle and sources and cues.explains(NOTHING, word) else "rare"
        if not any(
            self._recurs(word, tag, is_thing and "verb" not in tagger.parts(word))
            for tag in (*explaining, *(s[0] for s in sources if self._is_kind(s)))
        ):
            return "rare"
        is_general = has_claims or any(
            self._kinds_for(word, tag) != frozenset() for tag in explaining
        )
        return None if is_general else "foreign"

    def kinds(self, template: Template, uses: Sequence[Use]) -> frozenset[str] | None:
        """The kinds of subject that all of the template's words suit; None if that is any."""
        own = [slot for slot in template.slots if slot.subject == SUBJECT and self._kind_of]
        words = [word_form(each) for each in template.words if self._tagger.is_content(each)]
        found = []
        for word in words:
            tags = [s.tag for s in own if self._cues.explains((s.tag, ""), word)]
            limits = [self._kinds_for(word, t) for t in tags if not self._is_named(word, t)]
            if limits and None not in limits:
                found.append(frozenset[str]().union(*filter(None, limits)))
        if own and not template.slots[1:] and not self._is_led_by_name(template):
            is_own = template.category in (VP, AGAIN) or not self._footing.is_literal(template)
            suited = self.usage.kinds(template, own[0], uses, is_own)
            found += [] if suited is None else [suited]
        return frozenset.intersection(*found) if found else None

    def _is_led_by_name(self, template: Template) -> bool:
        """Whether words of its attribute's name alone say the relation: `is published by`.

        In `is in the country of`, the preposition does. In `the language spoken in`, a verb helps.
        """
        tagger, tag = self._tagger, template.slots[0].tag
        telling = (
            w for w in template.words if tagger.is_content(w) or w in tagger.words("prepositions")
        )
        first = next(telling, "")
        words = [first, *filter(tagger.is_content, telling)]
        return bool(first) and all(self._is_named(word_form(each), tag) for each in words)

    def is_literal(self, template: Template) -> bool:
        return self._footing.is_literal(template)

    def is_firm(self, template: Template) -> bool:
        """Whether the template is safer than its attribute's name, or says more than that can."""
        if any(self.conditions.distinctions(slot.tag) for slot in template.slots):
            return True
        is_divided = any(self.usage.is_divided(slot.tag) for slot in template.slots)
        return self._footing.is_firm(template, is_divided)

    def _is_habit(self, word: str, tag: str, value: str) -> bool:
        """Whether the word says the tag alone for many of its subjects, whatever else it says.

        That counts for the printed values of a graph, and for a flat record's values in words.
        """
        least = max(tuning.LEAST_SUBJECTS, tuning.SOMETIMES * len(self._mentions[tag]))
        is_counted = self._tagger.can_cut and bool(self._kind_of) != bool(value)
        return is_counted and len(self._alone[tag, word]) >= least

    def twins(self, template: Template) -> list[str]:
        """The attributes of a graph from which only a word that the template lacks tells its own.

        Beside a `leader` or a commoner `leaderName`, `is led by` for a `leaderTitle` would be read
        as a second leader.
        """
        if not (self._kind_of and self._tagger.can_cut) or len(template.slots) != 1:
            return []
        tag, spelling, usage = template.slots[0].tag, self._attributes.spelling, self.usage
        *shared, last = name_words(spelling[tag])
        if not shared or any(self._tagger.is_named(word, last) for word in template.words):
            return []
        return [
            name
            for other, name in sorted(spelling.items())
            for is_commoner in [usage.uses[other, ""] > usage.uses[tag, ""]]
            if list(name_words(name)[: -1 if is_commoner else None]) == shared
            if self._together[tag, other] >= tuning.LEAST_SUBJECTS
            if usage.commonest_class(other) == usage.commonest_class(tag)
        ]

    def _is_bound(self, tag: str, sources: Sequence[Source]) -> bool:
        """Whether the tag is mostly said with each of the others, as two scores are."""
        return all(
            self._together[tag, other] >= tuning.MOSTLY * self._together[tag, tag]
            for other, _ in sources
        )

    def _is_kind(self, source: Source) -> bool:
        return self._cues.kind is not None and source[0] == key(self._cues.kind.attribute)

    def _is_named(self, word: str, tag: str) -> bool:
        return self._tagger.is_named(word, self._attributes.spelling[tag])

    def extra_nouns(self, template: Template) -> bool:
        """Whether it has a noun that is neither an attribute's name nor usual beside one."""
        tagger, tags = self._tagger, [tag for tag, value in template.sources if not value]
        articles = tagger.words("articles") if self._kind_of else frozenset()
        return not template.claims and any(
            tagger.is_content(word)
            and (tagger.parts(word) <= {"noun"} or (before in articles and tagger.is_thing(word)))
            and (bool(self._kind_of) or not tagger.is_idle(word))
            and not any(
                self._is_named(word, t) or self._is_fixed(word, t, tuning.NEARLY_ALL) for t in tags
            )
            for before, word in pairwise(["", *map(word_form, template.words)])
            if tagger.can_cut
        )

    def _is_fixed(self, word: str, tag: str, share: float = tuning.MOSTLY) -> bool:
        return self._beside[tag, word].total() > share * self._mentions[tag].total()

    def _recurs(self, word: str, tag: str, is_thing: bool) -> bool:
        """Whether enough subjects' texts have the word with the tag. A verb makes do with fewer."""
        beside, subjects = self._beside[tag, word], len(self._mentions[tag])
        is_general = not (is_thing and self._tagger.can_cut)
        return len(beside) >= min(tuning.LEAST_SUBJECTS, subjects if is_general else math.inf)

    def _suited_kinds(self, word: str, tag: str) -> frozenset[str] | None:
        """The kinds over whose subjects the word is spread with this tag; None if over all."""
        beside, mentions = self._beside[tag, word], self._mentions[tag]
        groups: dict[str | None, list[Subject]] = defaultdict(list)
        for subject in mentions:
            groups[self._kind_of.get(subject)].append(subject)
        rate = beside.total() / max(mentions.total(), 1)

        def is_avoided(subjects: Sequence[Subject]) -> bool:
            due = rate * sum(mentions[each] for each in subjects)
            is_many = due >= max(tuning.EXPECTED, tuning.SELDOM * beside.total())
            return is_many and sum(beside[each] for each in subjects) < tuning.AVOIDED * due

        def is_spread(subjects: Sequence[Subject]) -> bool:
            """Whether it reaches about as many as it would if they made no difference."""
            own = sum(beside[s] for s in subjects) / max(sum(mentions[s] for s in subjects), 1)
            expected = sum(1 - (1 - own) ** mentions[each] for each in subjects)
            return sum(each in beside for each in subjects) >= tuning.ACROSS_SUBJECTS * expected

        avoiding = {kind for kind, subjects in groups.items() if kind and is_avoided(subjects)}
        if not avoiding and is_spread(list(mentions)):
            return None
        return frozenset(
            kind
            for kind, subjects in groups.items()
            if kind and kind not in avoiding and is_spread(subjects)
            if sum(each in beside for each in subjects) >= tuning.LEAST_RECURRENCE
        )
