"""From marked sentences to templates, whole and in pieces (Varges 2003, 5.3.1 and 5.4)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.values import fold
from igendsl.language.syntax import Statement, key
from igendsl.learning import tuning
from igendsl.learning.subjects import holder_of
from igendsl.learning.wording.attachments import with_attachments
from igendsl.learning.wording.circumstances import Circumstances, is_nameless
from igendsl.learning.wording.cutting import AGAIN, CLAUSE, Cutter, Piece, S, entities_in
from igendsl.learning.wording.flat_phrases import FlatPhrases
from igendsl.learning.wording.fragments import Fragments, outline
from igendsl.learning.wording.marks import (
    GAP,
    POSSESSIVE,
    Cue,
    Joined,
    Mark,
    MarkedText,
    Token,
    is_joined,
    prints_one,
    word_at,
)
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import (
    GLUE,
    SUBJECT,
    Claim,
    Mention,
    Part,
    Slot,
    Template,
    Use,
)
from igendsl.learning.wording.verb_phrases import VerbPhrases
from igendsl.planning.messages import Tag

Fits = Callable[[MarkedText, int, Piece], bool]
"""Whether a piece of a text's n-th sentence may be a phrase."""


@dataclass(slots=True)
class Harvest:
    """Each template's uses; which tag each mark says; and the relative word that entities took."""

    templates: dict[Template, list[Use]] = field(default_factory=lambda: defaultdict(list))
    says: dict[Mark, Tag | None] = field(default_factory=dict)
    relatives: list[tuple[Frame, str]] = field(default_factory=list)
    shapes: list[Statement] = field(default_factory=list)


def harvest(texts: Sequence[MarkedText], tagger: Tagger, fits: Fits | None = None) -> Harvest:
    found = Harvest()
    circumstances, phrases = Circumstances(texts, tagger), VerbPhrases(texts, tagger)
    flat = FlatPhrases(texts, tagger)
    found.shapes = flat.statements()
    fragments = Fragments(texts if fits is None else (), tagger)
    for text in texts:
        cues = Counter(t.tag for each in text.sentences for t in each if isinstance(t, Cue))
        said: dict[Tag, Mark] = {}
        cut = list(_pieces(text, tagger, circumstances, phrases, flat))
        for number, piece in (*cut, *_further(text, cut, fragments)):
            if piece.category != S and fits is not None and not fits(text, number, piece):
                continue
            own = Counter(t.tag for t in piece.tokens if isinstance(t, Cue))
            if any(count < cues[tag] or tag.facts[1:] for tag, count in own.items()):
                continue
            claimed = list(own)
            if text.kind and (piece.joint == S or text.kind in own):
                marked = {tag for t in piece.tokens if isinstance(t, Mark) for tag in t.tags}
                given = [tag for tag in (text.kind, *text.companions) if tag not in marked]
                if piece.joint != S and not set(given) <= own.keys():
                    continue
                claimed += given
            for about in piece.about:
                if (tags := _resolve(piece, about, claimed, said)) is not None:
                    template, printed = _template(piece, about, tags, claimed, tagger)
                    if len(printed) > len(template.slots):
                        break
                    subject = holder_of((*printed, *claimed)[0].facts[0], text.subject)
                    is_literal = all(_is_literal(*each, piece, tagger) for each in tags.items())
                    use = Use(text, number, about, subject, printed, piece.is_reduced, is_literal)
                    found.templates[template].append(use)
                    found.says.update(tags)
                    said.update((tag, mark) for mark, tag in tags.items() if tag)
                    if piece.joint not in ("", S):
                        found.relatives.append((about, piece.joint))
                    break
    return found


def sentence_template(
    text: MarkedText, number: int, piece: Piece, tagger: Tagger
) -> tuple[Template, Use] | None:
    """The template of a sentence about a flat record's subject, if its tags are beyond doubt."""
    about = text.pool.record.roots[0]
    cues = Counter(t.tag for each in text.sentences for t in each if isinstance(t, Cue))
    own = Counter(t.tag for t in piece.tokens if isinstance(t, Cue))
    is_shared = any(count < cues[tag] or tag.facts[1:] for tag, count in own.items())
    if is_shared or (tags := _resolve(piece, about, list(own), {})) is None:
        return None
    template, printed = _template(piece, about, tags, list(own), tagger)
    is_literal = all(_is_literal(*each, piece, tagger) for each in tags.items())
    use = Use(text, number, about, text.subject, printed, piece.is_reduced, is_literal)
    return (template, use) if len(printed) == len(template.slots) else None


def _is_literal(mark: Mark, tag: Tag | None, piece: Piece, tagger: Tagger) -> bool:
    """Whether the value or name could stand for the mark, with no change to the other words.

    Where sentences are kept whole, that holds for a translated name after a preposition (`in
    Ungarn`), and not for another form of a name after a noun, which may be a case (`Ungarns`).
    """
    is_alias = mark.form == "alias" and tag is not None
    if tagger.can_cut or mark.form not in ("alias", "fuzzy"):
        return not is_alias
    at = piece.tokens.index(mark)
    before, after = word_at(piece.tokens, at - 1), word_at(piece.tokens, at + 1)
    if is_alias:
        is_name = mark.surface.istitle() and not after[:1].isupper()
        return is_name and before in tagger.words("prepositions")
    return not (before[:1].isupper() and tagger.is_content(before))


def _pieces(
    text: MarkedText,
    tagger: Tagger,
    circumstances: Circumstances,
    phrases: VerbPhrases,
    flat: FlatPhrases,
) -> Iterator[tuple[int, Piece]]:
    """Each sentence, whole and cut. One that says the kind of text has `S` as its joint."""
    record = text.pool.record
    alone = tuple(record.roots) if len(record.roots) == 1 and record.roots[0].label is None else ()
    for first, last, says_kind in _units(text):
        if flat.covers(text):
            leans_back = flat.replaces(text, first)
        else:
            leans_back = not is_nameless(text) and phrases.leans_back(text.sentences[first])
        if leans_back and not says_kind:
            continue
        tokens: list[Token] = []
        for at in range(first, last + 1):
            tokens += [*text.sentences[at], Joined(text.stops[at] or ".")]
        unnamed = alone if is_nameless(text) or says_kind else ()
        # In a flat record, `Dogs are welcome.` can only be about its subject.
        is_definite = word_at(tokens, 0) == tagger.pack.articles.get("definite")
        is_claim = is_definite or not any(isinstance(each, Mark) for each in tokens)
        has_verb = is_claim and any(tagger.is_finite(tokens, at) for at in range(1, len(tokens)))
        implied = alone if has_verb or not tagger.can_cut else unnamed
        whole = Piece(S, tokens, entities_in(tokens) or unnamed or implied, 0, S * says_kind)
        yield first, whole
        if unnamed and not (text.kind or flat.covers(text)):
            yield from ((first, each) for each in circumstances.pieces(whole))
        if tagger.can_cut and unnamed:
            pinned = {*text.companions, text.kind}
            yield from ((first, each) for each in with_attachments(whole, alone, pinned, tagger))
    for number, sentence in enumerate(text.sentences):
        if tagger.can_cut:
            cut = Cutter(sentence, tagger).pieces()
        else:
            cut = flat.pieces(text, number) if flat.covers(text) else phrases.pieces(sentence)
        for piece in cut if text.stops[number] != "?" else ():
            if piece.category != CLAUSE or piece.about:
                yield number, piece


def _further(
    text: MarkedText, cut: Sequence[tuple[int, Piece]], fragments: Fragments
) -> Iterator[tuple[int, Piece]]:
    """The fragments that no cut gave. A question states nothing, nor may a text of some kind."""
    known = {(n, piece.category, outline(piece.tokens)) for n, piece in cut if piece.about}
    for number, sentence in enumerate(text.sentences if text.kind is None else ()):
        for piece in fragments.pieces(text, sentence) if text.stops[number] != "?" else ():
            if (seen := (number, piece.category, outline(piece.tokens))) not in known:
                known.add(seen)
                yield number, piece


def _units(text: MarkedText) -> Iterator[tuple[int, int, bool]]:
    """The first and last sentence of each run that shares cues, and whether it says the kind."""
    spans: dict[Tag, list[int]] = defaultdict(list)
    for number, sentence in enumerate(text.sentences):
        for token in sentence:
            if isinstance(token, Cue):
                spans[token.tag].append(number)
    if text.kind is not None:
        questions = [at for at, stop in enumerate(text.stops) if stop == "?"]
        for number, sentence in enumerate(text.sentences):
            for tag in (t for mark in sentence if isinstance(mark, Mark) for t in mark.tags):
                spans[tag] += [number] * (tag in text.companions)
        ends = [spans[each] or [len(text.sentences) - 1] for each in text.companions]
        ends.append([*spans[text.kind], *questions] or [len(text.sentences) - 1])
        spans[text.kind] = [0, *map(max, ends)]
    first = 0
    for last in range(len(text.sentences)):
        if not any(min(held) <= last < max(held) for held in spans.values() if held):
            yield first, last, text.kind is not None and first <= spans[text.kind][0] <= last
            first = last + 1


def _resolve(
    piece: Piece, about: Frame, claimed: Sequence[Tag], said: dict[Tag, Mark]
) -> dict[Mark, Tag | None] | None:
    """The tag that each mark says (None for a mention), if that is beyond doubt."""
    if GAP in piece.tokens:
        return None
    marks = [token for token in piece.tokens if isinstance(token, Mark)]
    tags: dict[Mark, Tag | None] = {mark: None for mark in marks if mark.entity is about}
    if piece.category != S and not _mentions_fit(piece, tags):
        return None
    known = [about]
    for subject in known:
        for mark in (each for each in marks if each not in tags):
            open_ = [t for t in mark.tags if t.subject is subject and said.get(t, mark) is mark]
            if len(open_) > 1 and _are_interchangeable(open_, marks):
                open_ = [tag for tag in open_ if tag not in tags.values()][:1]
            if len(open_) > 1 or any(
                not _is_whole(mark, tag) or tag in tags.values() for tag in open_
            ):
                return None
            if open_:
                tags[mark] = open_[0]
                known += [open_[0].entity] if open_[0].entity is not None else []
    count = sum(map(bool, tags.values())) + len(set(claimed))
    is_apart = all(tag.subject in known and tag not in tags.values() for tag in claimed)
    return tags if len(tags) == len(marks) and is_apart and 0 < count <= tuning.MOST_TAGS else None


def _are_interchangeable(tags: Sequence[Tag], marks: Sequence[Mark]) -> bool:
    """Whether these tags of one number are all printed side by side, as in `drew 2-2`."""
    own = [at for at, mark in enumerate(marks) if set(mark.tags) == set(tags)]
    is_number = all(marks[at].surface.isdigit() for at in own)
    return is_number and len(own) == len(tags) and own[-1] - own[0] < len(own)


def _mentions_fit(piece: Piece, mentions: Collection[Mark]) -> bool:
    """A clause mentions its entity once. A smaller phrase may only say what the entity owns."""
    following = (
        b for a, b in pairwise([*piece.tokens, ""]) if isinstance(a, Mark) and a in mentions
    )
    if piece.category == CLAUSE:
        return len(mentions) == 1
    may_own = piece.category != AGAIN and not any(m.entity and m.entity.label for m in mentions)
    return len(mentions) <= may_own and all(each == POSSESSIVE for each in following)


def _is_whole(mark: Mark, tag: Tag) -> bool:
    """Whether the tag's values could stand where the mark does, with none of them said
    elsewhere."""
    return not mark.is_loose and 2 * len(set(mark.facts) & set(tag.facts)) >= len(tag.facts) * (
        1 + (tag.subject.label is None and len(tag.facts) < 4)
    )


def _plain_form(tokens: Sequence[Token], at: int, tagger: Tagger) -> str:
    """The word, or the one that stands for all the forms that depend on its neighbours."""
    word, after = word_at(tokens, at), tokens[at + 1] if tokens[at + 1 :] else ""
    if after in tagger.words("agentive") and word_at(tokens, at - 1) in tagger.words("copulas"):
        verb = tagger.lexeme(word, "verb")
        if verb and verb.lemma == word:
            return tagger.pack.form(verb, frozenset({"participle"}))
    if _is_counted(tokens, at, tagger) and (noun := tagger.lexeme(word, "noun")):
        return tagger.pack.form(noun, frozenset({"plural"}))
    if word in tagger.words("indefinites"):
        return min(tagger.words("indefinites"))
    if word in tagger.words("day_prepositions") and isinstance(after, Mark) and after.is_time:
        return min(tagger.words("period_prepositions"))
    return str(word)


def _is_counted(tokens: Sequence[Token], at: int, tagger: Tagger) -> bool:
    """Whether the word closes a phrase that opens with a value of one, as in `one room`."""
    count = tokens[at - 1] if at else None
    is_one = prints_one(count) and not (
        at > 2 and word_at(tokens, at - 2) in "-–" and is_joined(tokens[at - 1])
    )
    is_last = not tagger.is_content(word_at(tokens, at + 1)) and word_at(tokens, at + 1) != "-"
    is_last &= not any(isinstance(each, Mark) for each in tokens[at + 1 : at + 2])
    return is_one and is_last and tagger.can_cut and tagger.is_content(tokens[at])


def _is_before_pair(piece: Piece, at: int, tagger: Tagger) -> bool:
    """Whether a phrase's only comma is before `and`: it closed a list that is now one slot."""
    is_last = word_at(piece.tokens, at + 1) in tagger.words("coordinators")
    return piece.category != S and is_last and piece.tokens.count(",") == 1


def _is_idle_of(piece: Piece, at: int, tagger: Tagger) -> bool:
    """Whether it is the `of` in `has the code of X`, which would make that X's code."""
    tokens = piece.tokens
    if word_at(tokens, at) not in tagger.words("partitives"):
        return False
    is_had = tokens[0] in tagger.words("possession_verbs")
    is_had &= word_at(tokens, 1) == tagger.pack.articles.get("definite")
    rest = [each for each in tokens[at + 1 :] if isinstance(each, Mark) or each.isalnum()]
    return is_had and len(rest) == 1 and isinstance(rest[0], Mark)


def _template(
    piece: Piece, about: Frame, tags: dict[Mark, Tag | None], claimed: Sequence[Tag], tagger: Tagger
) -> tuple[Template, tuple[Tag, ...]]:
    printed = tuple(filter(None, (tags[t] for t in piece.tokens if isinstance(t, Mark))))
    subjects = {tag.subject for tag in (*printed, *claimed)}
    numbers = {about: SUBJECT}
    for tag in printed:
        if tag.entity is not None and tag.entity in subjects:
            numbers.setdefault(tag.entity, len(numbers))
    parts: list[Part] = []
    for at, token in enumerate(piece.tokens):
        if (token == "," and _is_before_pair(piece, at, tagger)) or _is_idle_of(piece, at, tagger):
            continue
        parts += [GLUE] if parts and is_joined(token) else []
        if not isinstance(token, Mark):
            parts.append(_plain_form(piece.tokens, at, tagger))
        elif (own := tags[token]) is None:
            parts.append(Mention())
        else:
            entity = numbers.get(own.entity) if own.entity and own.entity is not about else None
            parts.append(Slot(key(own.name), numbers[own.subject], entity))
    claims = {Claim(key(t.name), numbers[t.subject], fold(t.facts[0].text)) for t in claimed}
    return Template(piece.category, tuple(parts), tuple(sorted(claims))), printed
