"""Which templates say their facts and nothing more.

Every content word must be licensed by a tag that the template consumes: it is in the tag's name, or
it recurs with the tag across different subjects. A noun must go with the tag as a rule, since it
says what kind of thing something is; a noun for the subject itself must suit the whole corpus.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from igendsl.learning.wording.attributes import Attributes, name_words, stem
from igendsl.learning.wording.cutting import AGAIN, BRACKET, CLAUSE, MOD, NP
from igendsl.learning.wording.lexicon import INDEFINITES, PARTICIPLES, Lexicon, is_content
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.templates import Evidence, Mention, Part, Slot, Template
from igendsl.learning.wording.usage import Usage
from igendsl.realizing.finishing import english

_NEEDS_CONTEXT = (english.PRONOUNS | english.RELATIVES | english.SUBORDINATORS) | frozenset(
    """again another both but either however later other others respectively same than that then
    these this those though too very well yet or nor so only just currently now still will would
    two three four five six seven eight nine ten eleven twelve several many some""".split()  # noqa: SIM905
)
_NEGATORS = frozenset({"not", "no", "non", "never", "isn't", "doesn't", "without", "cannot"})
_MARKS = frozenset({",", POSSESSIVE})
_DASHES = frozenset("-–—")
_OPEN_ENDS = english.CLOSED_CLASS | _MARKS | _DASHES
_BEFORE_NOUNS = english.DETERMINERS | english.PREPOSITIONS | {POSSESSIVE, "one"}
_WORD_SHARE = 0.08
_NOUN_SHARE, _NOUN_SUBJECTS = 0.12, 0.5
_HEAD_SHARE = 0.25
_ESSENTIAL_SHARE = 0.75
_NAMED_SHARE = 0.25
_PURITY = 0.9


class Licences:
    def __init__(
        self,
        templates: Mapping[Template, Evidence],
        lexicon: Lexicon,
        attributes: Attributes,
        usage: Usage,
        inside_values: Counter[str],
    ) -> None:
        self._templates = templates
        self._lexicon = lexicon
        self._attributes = attributes
        self._usage = usage
        self._inside = inside_values
        self._directions: Counter[tuple[object, ...]] = Counter()
        self._wordings: Counter[tuple[object, ...]] = Counter()
        for template, evidence in templates.items():
            if direction := _direction(template):
                self._directions[direction] += evidence.count
            self._wordings[_wording(template)] += evidence.count

    def allows(self, template: Template) -> bool:
        return (
            self._is_whole(template)
            and self._has_direction(template)
            and self._is_plain_paraphrase(template)
            and not self._joins_unrelated(template)
            and not self._is_inverted(template)
            and not self._has_wrong_voice(template)
            and self._has_a_head(template)
            and not self._drops_a_word(template)
            and not self._narrows(template)
            and not self._names_another(template)
            and all(self._allows_word(template, place) for place in range(len(template.parts)))
        )

    def has_only_names(self, template: Template) -> bool:
        """Whether the template has content words, and all of them are from its tags' names."""
        words = [str(part) for part in template.parts if is_content(part)]
        names = {w for tag in template.tags for w in name_words(self._attributes.spelling[tag])}
        return bool(words) and names.issuperset(words)

    def _is_inverted(self, template: Template) -> bool:
        """An `advisor` is the subject's, so `is the advisor of` says it the wrong way round."""
        parts = ("is", *template.parts) if template.category == NP else template.parts
        if parts[0] not in ("is", "was") or len(parts) < 4 or not isinstance(parts[-1], Slot):
            return False
        name = name_words(self._attributes.spelling[parts[-1].tag])
        is_noun = english.CLOSED_CLASS.isdisjoint(name) and not name[-1].endswith("ed")
        is_plain = all(is_content(word) or word in english.ARTICLES for word in parts[1:-2])
        return is_noun and is_plain and parts[-3] == name[-1] and parts[-2] in ("of", "to", "for")

    def _is_whole(self, template: Template) -> bool:
        parts = template.parts
        if parts[-1] in _OPEN_ENDS or parts[0] in _MARKS:
            return False
        if template.category == NP and isinstance(parts[-1], Slot) and parts[-1].words:
            return False
        if Mention() in parts and template.category != CLAUSE:
            return False
        if template.category == MOD and parts[0] == "with":  # the prelude makes this from HAS
            return False
        if template.category == AGAIN and "there" in parts[1:]:
            return False
        if template.category == CLAUSE and parts[0] == Mention() and is_content(parts[1]):
            return False
        for before, part, after in zip(("", *parts), parts, (*parts[1:], ""), strict=False):
            is_joint = part in (english.AND, ",") or part in _DASHES
            if is_joint and not (isinstance(before, Slot) and isinstance(after, Slot)):
                return False
            if isinstance(part, Mention) and (before in INDEFINITES or self._is_noun_word(after)):
                return False
            if part in ("is", "was") and template.category == CLAUSE and _is_plural_noun(before):
                return False
            is_passive = before in english.COPULAS and after == "by" and isinstance(part, str)
            if is_passive and not (str(part).endswith(("ed", "n", "t")) or part in PARTICIPLES):
                return False
            # Two names side by side are a list without its comma, or a title that we cannot see.
            is_pair = not isinstance(part, str) and not isinstance(after, str)
            if is_pair and not (self._is_adjective(part) and isinstance(after, Slot)):
                return template.category == NP and len(parts) == 3
        return True

    def _is_noun_word(self, part: Part) -> bool:
        word = str(part)
        return is_content(part) and not english.looks_finite(word) and word not in PARTICIPLES

    def _is_adjective(self, part: Part) -> bool:
        return isinstance(part, Slot) and part.tag in self._attributes.categorical

    def _has_direction(self, template: Template) -> bool:
        """`X follows Y` and `Y follows X` cannot both say one attribute: the commoner is right."""
        direction = _direction(template)
        if direction is None:
            return True
        reverse = (*direction[:-1], not direction[-1])
        return self._directions[direction] > self._directions[reverse]

    def _is_plain_paraphrase(self, template: Template) -> bool:
        """A paraphrase means one value only, and its `not` can reach no other fact."""
        paraphrases = [slot for slot in template.slots if slot.words]
        if not paraphrases:
            return True
        if len(template.slots) > 1 and any(_NEGATORS - {"non"} & {*s.words} for s in paraphrases):
            return False
        return self._templates[template].count >= _PURITY * self._wordings[_wording(template)]

    def _joins_unrelated(self, template: Template) -> bool:
        """`the A region of B` states a relation of A to B that the record may not hold."""
        last: Slot | None = None
        between: list[str] = []
        for part in template.parts:
            if isinstance(part, Slot):
                is_linked = (
                    last is None or part.subject == last.entity or last.subject == part.entity
                )
                relates = between[-1:] == [POSSESSIVE] or english.OF in between[-2:]
                if relates and not is_linked and not any(self._names(w, part.tag) for w in between):
                    return True
                last, between = part, []
            elif isinstance(part, str):
                between.append(part)
            else:
                last = None
        return False

    def _allows_word(self, template: Template, place: int) -> bool:
        word = template.parts[place]
        if not isinstance(word, str):
            return True
        if any(self._names(word, tag) for tag in template.tags):
            return True
        if not word[0].isalnum():
            return word in _MARKS or (word in _DASHES and template.category == BRACKET)
        if word in _NEEDS_CONTEXT or word in _NEGATORS or not word.replace("-", "").isalpha():
            return False
        if word == "one":
            return template.parts[place + 1] == english.OF
        if word == "also":
            return template.parts[place + 1] in ("known", "called")
        if not is_content(word):
            return True
        if not word.islower() or self._inside[word] > self._lexicon.counts[word]:
            return False
        if any(word in self._attributes.values[tag] for tag in self._attributes.categorical):
            return False
        is_kind = word in self._lexicon.kinds
        if _is_kind_of_subject(template, place) or (is_kind and template.category == NP):
            return is_kind
        is_noun = _is_noun(template.parts, place)
        return any(self._recurs(word, tag, is_noun) for tag in template.tags)

    def _names(self, word: str, tag: str) -> bool:
        """Whether the word is of the tag's own name, with the same capitals."""
        words = name_words(self._attributes.spelling[tag])
        is_proper = self._lexicon.capitalised[word.lower()] > self._lexicon.counts[word.lower()] / 2
        if not word.islower():
            is_as_spelled = word in words or word in self._attributes.spelling[tag].split()
            return is_as_spelled or (is_proper and word.lower() in words)
        stems = set(map(stem, words))
        return word not in english.CLOSED_CLASS and all(stem(w) in stems for w in word.split("-"))

    def _recurs(self, word: str, tag: str, is_noun: bool) -> bool:
        subjects, having = self._usage.spread(word, tag)
        if subjects < max(min(2, having), is_noun * _NOUN_SUBJECTS * having):
            return False
        share = _NOUN_SHARE if is_noun else self._usage.eased(_WORD_SHARE, subjects)
        is_common = self._usage.share(word, tag) >= share
        return is_common and self._usage.near[stem(word), tag] > 1

    def _has_a_head(self, template: Template) -> bool:
        """A value ends `is a ...` only if its tag's values often do, and then it needs the `a`."""
        last = template.parts[-1]
        start = len(template.parts) - 1
        while start and (
            isinstance(before := template.parts[start - 1], Slot) or is_content(before)
        ):
            start -= 1
        if not isinstance(last, Slot) or not start:
            return True
        share = self._usage.heads[last.tag] / max(self._usage.mentions[last.tag], 1)
        if template.parts[start - 1] in INDEFINITES:
            return share >= _HEAD_SHARE
        return template.parts[:-1] not in (("is",), ("was",)) or share < _HEAD_SHARE

    def _narrows(self, template: Template) -> bool:
        """Where writers often say `partner`, they keep `married to` for some partners only."""
        if self._usage.has_kinds or len(template.slots) > 1 or template.slots[0].words:
            return False
        tag = template.slots[0].tag
        words = [str(part) for part in template.parts if is_content(part)]
        is_named = (
            self._usage.share(name_words(self._attributes.spelling[tag])[-1], tag) >= _NAMED_SHARE
        )
        return (
            is_named
            and bool(words)
            and not any(self._names(word, tag) for word in words)
            and tag not in self._attributes.categorical
        )

    def _names_another(self, template: Template) -> bool:
        """Beside an attribute `captain`, `the captain is` does not say a `captain rank`."""
        words = tuple(str(part) for part in template.parts if is_content(part))
        for tag in template.tags:
            *first, last = name_words(self._attributes.spelling[tag])
            if first and words == tuple(first) and last != "name":
                return "".join(first) in self._attributes.spelling
        return False

    def _drops_a_word(self, template: Template) -> bool:
        """If a `pier length` nearly always comes with `pier`, `a length of` is something else."""
        said = {stem(part) for part in template.parts if isinstance(part, str)}
        said.update(stem(word) for slot in template.slots for word in slot.words)
        return any(
            stem(word) not in said and self._usage.share(word, tag) >= _ESSENTIAL_SHARE
            for tag in template.tags
            for word in name_words(self._attributes.spelling[tag])[:-1]
            if is_content(word) and word.islower() and not word.endswith("ed")
        )

    def _has_wrong_voice(self, template: Template) -> bool:
        """`influenced` is not `was influenced by`, and `followed by` is not `followed`."""
        slot = template.parts[-1]
        if not isinstance(slot, Slot) or template.category == CLAUSE:
            return False
        name = name_words(self._attributes.spelling[slot.tag])
        words = template.parts[:-1]
        if name[-1] == "by":
            return words[-1:] == name[-2:-1]
        return name[-1].endswith("ed") and words[-2:] == (name[-1], "by")


def _is_plural_noun(part: Part) -> bool:
    word = str(part)
    return (
        is_content(part)
        and word.islower()
        and word.endswith("s")
        and not word.endswith(("ss", "us", "is"))
    )


def _is_noun(parts: tuple[Part, ...], place: int) -> bool:
    """Whether a content word is in a noun phrase, judged by what opens its run of such words."""
    start = place
    while start and isinstance(before := parts[start - 1], str) and is_content(before):
        start -= 1
    word = str(parts[place])
    if word.endswith("ed") and place + 1 < len(parts) and parts[place + 1] in english.PREPOSITIONS:
        return False
    opener = parts[start - 1] if start else ""
    if isinstance(opener, str):
        return opener in _BEFORE_NOUNS and (opener != "to" or place > start)
    if place > start > 1 and parts[start - 2] in english.COPULAS:  # is 5 km long
        return False
    return start > 1 and not (
        place == start and word.endswith(("ed", "s")) and place + 1 < len(parts)
    )


def _is_kind_of_subject(template: Template, place: int) -> bool:
    """Whether a word says what the subject is: `is a dish from`, `the dish @x`."""
    parts = template.parts
    end = place
    while end < len(parts) and isinstance(part := parts[end], str) and is_content(part):
        end += 1
    following = parts[end] if end < len(parts) else ""
    if isinstance(following, Mention):
        return _is_noun(parts, place) or not place
    start = place
    while start and (isinstance(before := parts[start - 1], Slot) or is_content(before)):
        start -= 1
    if not start or parts[start - 1] not in INDEFINITES or following == english.OF:
        return False
    is_predicate = start == 1 and template.category == NP
    is_predicate |= start > 1 and parts[start - 2] in english.COPULAS and Mention() in parts[:start]
    return is_predicate and not str(parts[place]).endswith("ed")


def _direction(template: Template) -> tuple[object, ...] | None:
    """For one slot: its tag, the words between it and the subject, and whether it comes first."""
    if len(template.slots) != 1:
        return None
    slot = template.slots[0]
    parts = template.parts if template.category == CLAUSE else (Mention(), *template.parts)
    if Mention() not in parts:
        return None
    first, second = sorted((parts.index(slot), parts.index(Mention())))
    between = [
        stem(str(word)) for word in parts[first + 1 : second] if word not in english.ARTICLES
    ]
    if not any(map(is_content, between)):
        return None
    return slot.tag, *(w for w in between if w not in ("is", "was")), parts[first] == slot


def _wording(template: Template) -> tuple[object, ...]:
    """The template whatever value its paraphrases stand for."""
    parts = (p._replace(value="") if isinstance(p, Slot) else p for p in template.parts)
    return template.category, *parts
