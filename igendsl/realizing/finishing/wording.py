"""Values and names as pieces: through their filters, fitted to their place, and listed."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from igendsl.knowledge.frames import Fact, Frame
from igendsl.knowledge.naming import EntityName
from igendsl.knowledge.notes import Note, Notebook, report
from igendsl.language.syntax import Filter, key
from igendsl.packs.features import GENDER, Features
from igendsl.packs.joining import APOSTROPHES
from igendsl.packs.phrases import DEFINITE, INDEFINITE, Phrase, Place
from igendsl.realizing import figures
from igendsl.realizing.finishing.filters import BULLETS, CAPITAL, UNQUALIFIED, Context, apply
from igendsl.realizing.finishing.formats import Formats
from igendsl.realizing.finishing.joining import join_words
from igendsl.realizing.finishing.lists import joint_pieces, joints_for
from igendsl.realizing.finishing.overlaps import (
    is_implied,
    make_label_plural,
    put_sign_first,
    take_back,
)
from igendsl.realizing.finishing.page import Page
from igendsl.realizing.finishing.punctuation import punctuate
from igendsl.realizing.finishing.steps import Anchor, Kind, Nominal, Piece, Source, Step, Value
from igendsl.realizing.finishing.strings import string_pieces, word_pieces
from igendsl.realizing.text import Said

REMEMBERED = 20_000
"""How many fitted values a domain keeps."""

_VALUE = Kind.VALUE
_SIGNS = ("-", "−", "+")
_APART = Place(filtered=True, is_later=True)
"""The place of an item that is a bullet or a sentence of its own."""


@dataclass(slots=True)
class WordedValue:
    """A phrase with the filters that made it, the facts that it says, and a name's parts."""

    phrase: Phrase
    filters: Sequence[Filter] = ()
    facts: Sequence[Fact] = ()
    parts: Sequence[Said] = ()
    entity: Frame | None = None


Agreed = tuple[Features, Features]
"""What a value takes from its sentence: the features of a numeral, and those of its entity."""


@dataclass(slots=True)
class _Fitted:
    """A value as its place has it, and how many characters of the words beside it it says."""

    before: Sequence[Step]
    piece: Piece
    after: Sequence[Step]
    hides_before: int
    hides_after: int
    plural_label: str
    link_to_noun: str


FittedValues = dict[Hashable, tuple[_Fitted, Sequence[Note]]]
"""Plain values as they were fitted, by all that the fitting read, with the notes that it made."""


class ValueWriter:
    """For one text. `hidden` counts the characters of the next string that a value has said.

    `has_aside`: some value of the sentence ends in an aside.
    """

    __slots__ = ("_memory", "context", "formats", "has_aside", "hidden", "pack")

    def __init__(self, formats: Formats, context: Context, memory: FittedValues) -> None:
        self.formats, self.context, self.pack = formats, context, context.pack
        self._memory = memory
        self.hidden = 0
        self.has_aside = False

    def filters(
        self, step: Nominal, text: str, source: Fact | Frame, tags: tuple[str, ...]
    ) -> tuple[Filter, ...]:
        """The item's own filters, or else those of the `format` statements; then its brackets'."""
        if step.place.filtered:
            return step.filters + step.outer
        return self.formats.filters(text, source, tags) + step.filters + step.outer

    def value(self, fact: Fact, step: Nominal, tag: str, agreed: Agreed) -> WordedValue:
        """A plain value through its filters."""
        forms, owner = agreed
        filters = self.filters(step, fact.text, fact, (tag,))
        phrase = Phrase(fact.text, features=step.features, owner=owner)
        if filters:
            apply(filters, phrase, self.context, step.source and step.source.rule, fact, forms)
        if fact.value is not None and phrase.text is fact.text:
            phrase.text = figures.localised(fact, self.context.settings)
        return WordedValue(phrase, filters, (fact,))

    def name(
        self, entity: Frame, name: EntityName, step: Nominal, tags: tuple[str, ...]
    ) -> WordedValue:
        """A name as its statement gives it, with the filters of its place still to run."""
        only = name.parts[0]
        parts: Sequence[Said] = ()
        is_ours = isinstance(only, str) and only != entity.label
        if len(name.parts) > 1 or is_ours:
            text, parts = self._joined(name)
        elif isinstance(only, str):
            text = only
        else:
            text, parts = only.text, (Said(only, 0, len(only.text), name.rule),)
            if self.formats.may_format(only.attribute):
                tags = (*tags, only.data_path)
        phrase = Phrase(text, is_ours, "", step.features)
        worded = WordedValue(phrase, name.filters, (), parts, entity)
        if name.filters:
            self.filtered(worded, step)
        worded.filters = self.filters(step, phrase.text, entity, tags)
        return worded

    def filtered(self, worded: WordedValue, step: Nominal) -> WordedValue:
        """The name through its filters."""
        phrase, text = worded.phrase, worded.phrase.text
        apply(worded.filters, phrase, self.context, step.source and step.source.rule)
        _follow(worded, text)
        return worded

    def put_value(
        self, fact: Fact, step: Value, place: Place, row: list[Step], agreed: Agreed
    ) -> str:
        """Add a plain value. How it reads in such a place is kept, if nothing else counts.

        Gives the preposition with which it should follow the next noun instead, if any.
        """
        typed = fact.value if fact.value is None else repr(fact.value)
        known = step.site, place.attribute, fact.text, typed, agreed
        found = self._memory.get(known)
        if found is None:
            with Notebook() as notebook:
                worded = self.value(fact, step, place.attribute, agreed)
                worded.facts = ()
                if worded.filters and _are_bullets(worded.filters):
                    worded.phrase.markup = (("bullet", 0), *worded.phrase.markup)
                found = self._fitted(worded, step, place, step.gap), notebook.notes
            is_own = place.filtered or self.formats.read_only_value(place.attribute)
            if is_own and UNQUALIFIED not in worded.filters:
                if len(self._memory) >= REMEMBERED:
                    self._memory.clear()
                self._memory[known] = found
        fitted, notes = found
        for note in notes:
            report(note)
        own = fitted.piece
        piece = Piece(_VALUE, own.text, own.gap, own.exact, own.source, own.recase, (fact,))
        self._insert(fitted, piece, place, row)
        return "" if fitted.before or fitted.after else fitted.link_to_noun

    def put(
        self, worded: WordedValue, step: Nominal, row: list[Step], place: Place, gap: str | None
    ) -> None:
        """Add the pieces of a value or a name, with its article, quotes and markup."""
        fitted = self._fitted(worded, step, place, gap)
        self._insert(fitted, fitted.piece, place, row)

    def put_list(
        self, items: Sequence[WordedValue], step: Nominal, row: list[Step], place: Place
    ) -> None:
        """Add the items with their joints, or as bullets or sentences."""
        filters, gap = items[0].filters, step.gap
        if filters and _are_bullets(filters):
            for item in items:
                row.append(Anchor(Kind.BEGIN, "bullet"))
                self.put(item, step, row, _APART, None)
                row.append(Anchor(Kind.END, "bullet"))
        elif len(items) == 1 or items[0].phrase.is_sentence:
            for item in items:
                self.put(item, step, row, place, gap)
                place, gap = _APART, " "
        else:
            texts = [item.phrase.text for item in items]
            is_split = key(place.attribute) in self.formats.split
            joints = joints_for(texts, filters, self.pack, self.context.settings, is_split)
            place, later = _in_list(place)
            for item, joint in zip(items, joints, strict=True):
                self.put(item, step, row, place, gap)
                row += joint_pieces(joint, self.pack, step.source)
                place, gap = later, "" if joint.exact else " "

    def _fitted(self, worded: WordedValue, step: Nominal, place: Place, gap: str | None) -> _Fitted:
        phrase, source = worded.phrase, step.source
        is_first = not place.is_later
        is_exact = step.exact and is_first
        if worded.entity is not None and source is not None:
            source = Source(source.kind, source.rule, worded.entity)
        settings = self.context.settings
        if phrase.article or not is_exact:
            phrase.serial_comma = settings.serial_comma
            phrase.is_verbatim = phrase.is_verbatim or is_exact or not settings.fitting
            shown = phrase.text
            self.pack.hooks.fit(phrase, place)
            if phrase.text is not shown:
                _follow(worded, shown)
        recase = phrase.recase and (settings.capitals or CAPITAL in worded.filters)
        piece = Piece(
            _VALUE, phrase.text, gap, is_exact, source, recase, worded.facts, worded.parts
        )
        piece.ends_in_aside = phrase.ends_in_aside
        before: Sequence[Step] = ()
        after: Sequence[Step] = ()
        if phrase.article or phrase.lead or phrase.quoted or phrase.markup or phrase.is_sentence:
            before, after = self._dressing(phrase, piece, step.determined and is_first)
        hidden = phrase.hides_before, phrase.hides_after
        return _Fitted(before, piece, after, *hidden, phrase.plural_label, phrase.link_to_noun)

    def _insert(self, fitted: _Fitted, piece: Piece, place: Place, row: list[Step]) -> None:
        before, after, hides_before = fitted.before, fitted.after, fitted.hides_before
        self.hidden = fitted.hides_after
        if fitted.piece.ends_in_aside:
            piece.ends_in_aside = self.has_aside = True
        if fitted.plural_label:
            make_label_plural(row, fitted.plural_label, self.pack)
        if hides_before:
            first = next((each for each in before if isinstance(each, Piece)), piece)
            gap = take_back(row, hides_before, first.gap)
            before = [replace(each, gap=gap) if each is first else each for each in before]
            piece.gap = gap if first is piece else piece.gap
        if before:
            row += before
        elif place.follows_value and self.pack.merges_overlaps and is_implied(piece, row):
            row += after
            return
        elif piece.text[:1] in _SIGNS and not piece.exact:
            put_sign_first(piece, row)
        row.append(piece)
        row += after

    def _dressing(
        self, phrase: Phrase, piece: Piece, is_determined: bool
    ) -> tuple[list[Step], list[Step]]:
        """What stands before and after a value: its article, quotes, stop and markup."""
        pack, source = self.pack, piece.source
        before: list[Step] = []
        after: list[Step] = []
        if phrase.lead:
            before += word_pieces(phrase.lead, pack, source, False)
        if phrase.article and not (is_determined and phrase.article in (DEFINITE, INDEFINITE)):
            shown = phrase.text
            article = pack.hooks.article(phrase)
            if article is None:
                article = self._generic_article(phrase)
                report(_unknown_gender(source, bool(article)))
            before += word_pieces(article or "", pack, source, self.context.settings.capitals)
            if phrase.text != shown:
                piece.parts = [Said(p.fact, 0, len(phrase.text), p.rule) for p in piece.parts]
        piece.text = phrase.text
        opening, closing = pack.punctuation.quotes
        gaps = ["" if each.text.endswith(APOSTROPHES) else " " for each in before]
        if phrase.quoted and not phrase.text.startswith(('"', "“", opening)):
            before.append(Piece(Kind.OPENER, opening, source=source))
            gaps.append(pack.punctuation.space_after.get(opening, ""))
            inner = pack.punctuation.space_before.get(closing, "")
            after.append(Piece(Kind.CLOSER, closing, inner, True, source))
        for each, gap in zip((*before, piece), (piece.gap, *gaps), strict=True):
            each.gap = gap
        if phrase.is_sentence:
            after.append(Piece(Kind.STOP, ".", "", source=source, reopens=True))
        before[:0] = [Anchor(Kind.BEGIN, kind, number=level) for kind, level in phrase.markup]
        after += [Anchor(Kind.END, kind, number=level) for kind, level in reversed(phrase.markup)]
        return before, after

    def _generic_article(self, phrase: Phrase) -> str | None:
        """`le maire`: a known noun of either gender has the definite article of the first."""
        hooks, dimensions = self.pack.hooks, self.pack.dimensions
        if phrase.article != DEFINITE or not hooks.features_of(phrase.text):
            return None
        usual = dimensions.only(dimensions.defaults, GENDER)
        phrase.features = dimensions.over(phrase.features, usual)
        return hooks.article(phrase)

    def _part(self, fact: Fact, name: EntityName) -> str:
        filters = self.formats.filters(fact.text, fact, (fact.data_path,), tagless=False)
        if not filters:
            return fact.text
        phrase = Phrase(fact.text)
        apply(filters, phrase, self.context, name.rule, fact)
        return phrase.text

    def _joined(self, name: EntityName) -> tuple[str, Sequence[Said]]:
        """A name of several parts, each value in the formats of its own tag."""
        facts = name.facts
        texts = []
        for fact in facts:
            is_plain = not self.formats.may_format(fact.attribute)
            texts.append(fact.text if is_plain else self._part(fact, name))
        if len(facts) == len(name.parts):
            parts, at = [], 0
            for place, text in enumerate(texts):
                parts.append(Said(facts[place], at, at + len(text), name.rule))
                at += len(text) + 1
            return " ".join(texts), parts
        source, spelled = Source("mention", name.rule), iter(texts)
        row: list[Step] = []
        for part in name.parts:
            if isinstance(part, str):
                row += string_pieces(part, self.pack, source, False)
            else:
                row.append(Piece(Kind.VALUE, next(spelled), source=source, facts=(part,)))
        row = punctuate(row, self.pack)[0]
        join_words(row, self.pack)
        page = Page(self.pack)
        page.sentence(row, None)
        written = page.text()
        return written.text, written.facts


def _are_bullets(filters: Sequence[Filter]) -> bool:
    return any(each.name == BULLETS for each in filters)


@lru_cache(maxsize=4096)
def _in_list(place: Place) -> tuple[Place, Place]:
    """The places of the first item of a list that stands here, and of the others."""
    first = place._replace(is_listed=True)
    later = first._replace(is_later=True, opens_sentence=False, follows_value=False)
    return first, later._replace(is_described=place.follows_value)


def _follow(worded: WordedValue, shown: str) -> None:
    """Where a name's text is no longer as `shown`, each of its facts is said by all of it."""
    if (text := worded.phrase.text) != shown:
        worded.parts = [Said(each.fact, 0, len(text), each.rule) for each in worded.parts]


def _unknown_gender(source: Source | None, is_generic: bool) -> Note:
    article = "the generic article" if is_generic else "no article"
    message = f"a value has {article}, because its gender is not known"
    hint = 'add the word with its gender, as in `word "...": noun, feminine`'
    return Note("unknown-gender", message, source and source.rule, hint)
