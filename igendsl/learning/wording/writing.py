"""Chosen wordings as statements of the language, grouped by attribute under short headings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

from igendsl.language import syntax
from igendsl.language.syntax import (
    Blank,
    Category,
    Comment,
    Name,
    Path,
    Production,
    Statement,
    WordForm,
)
from igendsl.learning import tuning
from igendsl.learning.evidence import hint
from igendsl.learning.script.spacing import Spaced, spaced
from igendsl.learning.wording.attachments import BEFORE, is_place
from igendsl.learning.wording.attributes import COMMON, MANY, Attributes, name_words
from igendsl.learning.wording.covering import Wording, category_of
from igendsl.learning.wording.cutting import (
    AGAIN,
    ASIDE,
    BRACKET,
    CLAUSE,
    HAS,
    MOD,
    NP,
    VP,
    WHOSE,
    S,
)
from igendsl.learning.wording.genders import agreeing
from igendsl.learning.wording.guards import VARIABLES, Guards
from igendsl.learning.wording.marks import POSSESSIVE
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE, Mention, Part, Slot
from igendsl.learning.wording.tense import PRESENT, Tense
from igendsl.packs.features import CASE

_CATEGORIES = (NP, VP, CLAUSE, MOD, ASIDE, BRACKET, AGAIN, S)
_X = Name(VARIABLES[0])


def section(heading: str, statements: Sequence[Statement]) -> list[Statement]:
    return [Blank(), Comment(heading), *statements] if statements else []


class Writer:
    def __init__(
        self, attributes: Attributes, tagger: Tagger, tense: Tense, guards: Guards
    ) -> None:
        self._attributes, self._tagger, self._tense, self._guards = (
            attributes,
            tagger,
            tense,
            guards,
        )

    def grouped(self, wordings: Sequence[Wording], kind: str | None) -> Iterator[Statement]:
        """By the first tag, then category, then words: an order that more data does not disturb."""

        def order(wording: Wording) -> tuple[object, ...]:
            template = wording.template
            kinds = [f"{c.tag} = {c.value}" for c in template.claims if c.tag == kind]
            name = self._attributes.spelling[template.sources[0][0]]
            heading = kinds[0] if kinds else " ".join(name_words(name))
            category = (
                _CATEGORIES.index(template.category) if template.category in _CATEGORIES else 9
            )
            is_rare = wording.texts < tuning.LEAST_SUBJECTS
            return is_rare, heading, len(template.sources), category, template.order()

        ranked = sorted(self._distinct(sorted(wordings, key=order)), key=order)
        for is_rare, some in groupby(ranked, key=lambda each: order(each)[0]):
            if is_rare:
                yield from (
                    Blank(),
                    Comment("TO CHECK: each of the rules below rests on one or two texts."),
                )
            for heading, group in groupby(some, key=lambda each: str(order(each)[1])):
                yield from section(heading, [self.production(each) for each in group])

    def _distinct(self, wordings: Iterable[Wording]) -> Iterable[Wording]:
        """Once its words agree with the value, a plural's wording is that of the singular."""
        found: dict[Production, Wording] = {}
        for each in wordings:
            production = replace(self.production(each), comment="")
            first = found.setdefault(production, replace(each, texts=0))
            found[production] = replace(first, texts=first.texts + each.texts)
        return found.values()

    def production(self, wording: Wording) -> Production:
        template = wording.template
        category = category_of(template, self._tagger)
        last = template.parts[-1]
        if category == HAS and isinstance(last, Slot) and last.tag in self._attributes.often_listed:
            category = VP  # One list inside another could not be read.
        parts = template.parts[category == HAS :]
        if (
            category == CLAUSE
            and parts[:3] == (Mention(), GLUE, POSSESSIVE)
            and self._tagger.can_cut
        ):
            category, parts = WHOSE, parts[3:]
        after_commas = (after for comma, after in pairwise(parts) if comma == ",")
        is_aside = category == MOD and isinstance(next(after_commas, None), str | Mention)
        if is_aside or (category == VP and self._tagger.can_cut and _ends_in_aside(parts)):
            parts = (*parts, GLUE, ",")
        items = tuple(spaced(self._items(category, parts, wording.is_verbatim)))
        conditions = self._guards.of(_for_lists(wording) if _follows_list(items) else wording)
        return Production(
            Category(category, () if category == S else (_X,)),
            items[1:] if isinstance(items[0], syntax.Glue) else items,
            syntax.all_of(conditions),
            preferred=wording.is_preferred,
            comment=hint(wording.texts),
        )

    def _items(self, category: str, parts: Sequence[Part], is_verbatim: bool) -> Iterator[Spaced]:
        forms, space = self._forms(category, parts, is_verbatim), " "
        fitted = self._indefinite(category, parts)
        for at, part in enumerate(parts):
            item: syntax.Item
            if part == GLUE or (part == POSSESSIVE and isinstance(parts[at - 2], Mention)):
                space = "" if part == GLUE else " "
                continue
            if isinstance(part, Mention):
                item = syntax.Mention(_X, tuple(parts[at + 1 : at + 3]) == (GLUE, POSSESSIVE))
            elif at + 1 == fitted:
                continue
            elif isinstance(part, Slot):
                item = self._guards.slot(part.tag, part.subject, part.entity)
                item = replace(item, filters=(syntax.Filter("common"),)) if at == fitted else item
            elif is_place(part):
                place = Category(part, (_X,))
                yield Spaced("", syntax.Bracket((), True), [([Spaced(" ", place)], None)])
                space = " "
                continue
            elif choice := self._before_date(part, parts[at + 1 : at + 2]):
                yield Spaced("", syntax.Bracket((), ordered=True), choice)
                continue
            else:
                part = self._before_word(part, parts[at + 1 : at + 2])
                is_before_noun = category == BEFORE or (category == NP and parts[at + 1 :])
                if is_before_noun and at and self._tagger.is_compound(parts[at - 1], part):
                    part, space = f"-{part}", ""
                is_first = at > 1 and parts[at - 1] in (".", "?", "!")
                item = forms.get(at) or syntax.Words(
                    part[0].upper() + part[1:] if is_first else part
                )
            yield Spaced(space, item)
            space = " "

    def _indefinite(self, category: str, parts: Sequence[Part]) -> int | None:
        """The place of a closing value after `a`, if it may be a list or a noun that takes none."""
        *_, article, slot = "", *parts
        if not isinstance(slot, Slot) or article not in self._tagger.words("indefinites"):
            return None
        are = partial(self._attributes.are, slot.tag)
        # An item of a list has no verb before it to call for its article.
        is_item = category == HAS and are("count_noun") and slot.tag not in self._attributes.listed
        return len(parts) - 1 if category != NP and are(COMMON) and not is_item else None

    def _before_date(
        self, word: str, after: Sequence[Part]
    ) -> list[tuple[list[Spaced], syntax.Condition | None]]:
        """`on` for a day and else `in`, if the word is the latter and the attribute has days."""
        slot = after[0] if after and word in self._tagger.words("period_prepositions") else None
        if not isinstance(slot, Slot) or not self._attributes.has_days(slot.tag):
            return []
        path = Path.of(VARIABLES[slot.subject], *self._attributes.spelling[slot.tag].split("."))
        on = syntax.Words(min(self._tagger.words("day_prepositions")))
        return [
            ([Spaced(" ", on)], syntax.IsA(path, Name("day"))),
            ([Spaced(" ", syntax.Words(word))], None),
        ]

    def _before_word(self, word: str, after: Sequence[Part]) -> str:
        """The form of an article that suits the word after it."""
        forms, following = self._tagger.words("indefinites"), after[0] if after else None
        is_word = isinstance(following, str) and not is_place(following)
        if (
            word in forms
            and is_word
            and self._tagger.pack.hooks.starts_with("vowel", str(following))
        ):
            return max(forms)
        return word

    def _counted(self, parts: Sequence[Part]) -> dict[int, WordForm]:
        """The plural nouns after a count that may be one. A score is no count."""
        tagger, forms = self._tagger, {}
        for at, (slot, word) in enumerate(pairwise(parts), 1):
            first = at - 1
            # In `two crime novels`, a value stands between the count and its noun.
            if at > 1 and isinstance(slot, Slot) and not self._attributes.may_be_one(slot.tag):
                slot, first = parts[at - 2], at - 2
            if (
                isinstance(slot, Slot)
                and isinstance(word, str)
                and self._attributes.may_be_one(slot.tag)
                and not {"-", "–"}.intersection(parts[max(first - 2, 0) : first])
            ):
                noun = tagger.lexeme(word, "noun")
                if noun and noun.lemma != word and "plural" in tagger.features(word, "noun"):
                    named = (Name("noun"),) * (len(tagger.parts(noun.lemma)) > 1)
                    cases = tagger.pack.dimensions.only(tagger.features(word, "noun"), CASE)
                    named += tuple(map(Name, cases)) * (len(cases) == 1)
                    count = syntax.Slot(self._attributes.spelling[slot.tag])
                    forms[at] = WordForm(noun.lemma, (*named, count))
        return forms

    def _forms(
        self, category: str, parts: Sequence[Part], is_verbatim: bool
    ) -> dict[int, WordForm]:
        """The verbs that follow the subject's tense, and the words that agree with a list."""
        tagger = self._tagger
        words = [part if isinstance(part, str) else "_" for part in parts]
        is_clause = category in (VP, CLAUSE, WHOSE, AGAIN, S) and tagger.can_cut
        verbs = [at for at in range(len(words)) if is_clause and tagger.is_finite(words, at)]
        forms = {
            at: WordForm(
                tagger.pack.form(lexeme, frozenset({PRESENT, "singular"})), (*named, *plural)
            )
            for at in verbs[:1]
            if self._tense and PRESENT in tagger.features(words[at], "verb")
            if not (is_verbatim and self._tense.is_always_past)
            if (lexeme := tagger.lexeme(words[at], "verb"))
            for named in [(Name("verb"),) * ("noun" in tagger.parts(words[at]))]
            for plural in [(Name("plural"),) * (words[at] in tagger.words("plural_verbs"))]
        }
        slots = [at for at, part in enumerate(parts) if isinstance(part, Slot)]
        forms |= self._counted(parts)
        forms |= {at: WordForm(words[at]) for at in agreeing(category, words, tagger)}
        if (
            category in (CLAUSE, WHOSE, AGAIN)
            and len(verbs) == len(slots) == 1
            and abs(verbs[0] - slots[0]) == 1
        ):
            slot, verb = parts[slots[0]], verbs[0]
            assert isinstance(slot, Slot)
            side = range(verb) if slots[0] > verb else range(verb + 1, len(words))
            head = _head_noun([(at, words[at]) for at in side], tagger)
            is_listed = slot.tag in self._attributes.listed
            # In `A are an ethnic group`, the plural is the value's own, and no list's.
            is_open = words[verb] not in tagger.words("plural_verbs") or slots[0] > verb
            is_open |= head is not None and "plural" in tagger.features(words[head], "noun")
            if (
                is_listed
                and is_open
                and (slots[0] < verb or words[verb] in tagger.words("copulas"))
            ):
                target = (syntax.Slot(self._attributes.spelling[slot.tag]),)
                for at, part in ((verb, "verb"), *([(head, "noun")] if head is not None else [])):
                    if lexeme := tagger.lexeme(words[at], part):
                        own = (
                            tagger.features(words[at], part) & {"past"}
                            if part == "verb"
                            else frozenset()
                        )
                        word = tagger.pack.form(lexeme, frozenset(own or {"singular"}))
                        named = (Name(part),) * (len(tagger.parts(word) & {"noun", "verb"}) > 1)
                        forms[at] = WordForm(word, (*named, *target))
        return forms


def _ends_in_aside(parts: Sequence[Part]) -> bool:
    """Whether the last value follows another and a comma, as a country does a town."""
    *_, one, joint, other = "", "", *(each for each in parts if each != GLUE)
    return isinstance(one, Slot) and joint == "," and isinstance(other, Slot)


def _follows_list(items: Iterable[syntax.Item]) -> bool:
    """Whether both a noun and a verb take their number from a tag."""
    forms = (each for each in items if isinstance(each, WordForm))
    return sum(any(isinstance(f, syntax.Slot) for f in each.features) for each in forms) > 1


def _for_lists(wording: Wording) -> Wording:
    """The wording, for lists too, though writers had other forms of its words for those."""
    return replace(wording, suited=tuple(each and each | {MANY} for each in wording.suited))


def _head_noun(words: Sequence[tuple[int, str]], tagger: Tagger) -> int | None:
    """The place of the last noun before any preposition."""
    head = None
    for at, word in words:
        if word in tagger.words("prepositions") or word in tagger.words("indefinites"):
            break
        head = at if tagger.is_content(word) and "noun" in tagger.parts(word) else head
    return head
