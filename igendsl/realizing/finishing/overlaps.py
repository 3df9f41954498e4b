"""Where a value meets words that say part of it or must agree with it, or a currency sign."""

from __future__ import annotations

from dataclasses import replace

from igendsl.packs import Pack
from igendsl.packs.features import PLURAL
from igendsl.packs.lexicon import NOUN, VERB
from igendsl.realizing.finishing.joining import drop, without_start
from igendsl.realizing.finishing.steps import Kind, Piece, Step, Value
from igendsl.realizing.text import Said

_SHORT_WORD = 4


def take_back(row: list[Step], count: int, gap: str | None) -> str | None:
    """Unwrite the rule's last words, of `count` characters or up to the start of a word.

    Gives the gap that the value then has.
    """
    while count > 0 and (at := _last_piece(row)) is not None:
        piece = row[at]
        while count < len(piece.text) and piece.text[-count - 1 :][:2].isalpha():
            count += 1
        if kept := piece.text[:-count].rstrip():
            row[at] = replace(piece, text=kept)
            return gap
        count -= len(piece.text) + len(piece.gap or "") * piece.exact
        gap = piece.gap
        del row[at]
    return gap


def skip_ahead(row: list[Step], count: int) -> None:
    """Unwrite the first characters of the piece that was just added."""
    piece = row[-1]
    assert isinstance(piece, Piece)
    rest = piece.text[count:].lstrip()
    if rest:
        row[-1] = replace(
            without_start(piece, len(piece.text) - len(rest)), kind=Kind.WORDS, gap=" "
        )
    else:
        drop(row, len(row) - 1)


def described_noun(value: Value, pack: Pack) -> Step | None:
    """The last step of the noun phrase that a value opens; None unless its end is plain."""
    closed, end = pack.word_class("function_words"), None
    for step in value.following:
        if step.kind is Kind.STOP or step.text.partition(" ")[0] in closed:
            return end
        is_noun = isinstance(step, Value) or (step.kind is Kind.WORDS and step.text.isalpha())
        if not is_noun or isinstance(end, Piece) or step.exact:
            return None
        end = step
    return end


def make_label_plural(row: list[Step], noun: str, pack: Pack) -> None:
    """If the row ends in that noun and a verb, make both plural: `her coaches were`."""
    places = [at for at, each in enumerate(row) if isinstance(each, Piece)][-2:]
    spoken = [(at, word) for at in places for word in row[at].text.split()][-2:]
    if len(spoken) < 2 or spoken[0][1] != noun:
        return
    (first, _), (last, verb) = spoken
    one, other = _plural(noun, NOUN, pack), _plural(verb, VERB, pack)
    if one and other:
        changes = [(first, noun, one), (last, verb, other)]
        for at, old, new in (
            [(last, f"{noun} {verb}", f"{one} {other}")] if first == last else changes
        ):
            row[at] = replace(row[at], text=row[at].text.removesuffix(old) + new)


def _plural(word: str, part: str, pack: Pack) -> str:
    for lexeme, features in pack.readings(word):
        if lexeme.part == part:
            return pack.form(lexeme, pack.dimensions.over(PLURAL, features))
    if part != NOUN:
        return ""
    return pack.form(pack.lexicon.morphology.lexeme(word, [((NOUN,), None)]), PLURAL)


def is_implied(piece: Piece, row: list[Step]) -> bool:
    """Merge a value with the one before it, where one holds the other. True if it needs no words.

    `Bath, England` says a following `, England`, and `Ornish potter` a preceding `Ornish`.
    """
    at = _last_piece(row)
    has_comma = at is not None and row[at].kind is Kind.PAUSE
    earlier = _last_piece(row[:at]) if has_comma else at
    if at is None or earlier is None or not isinstance(before := row[earlier], Piece):
        return False
    if has_comma and piece.facts and before.text.endswith(f", {piece.text}"):
        start = len(before.text) - len(piece.text)
        row[earlier] = replace(before, parts=[*before.parts, *_as_parts(piece, start)])
        del row[at]
        return True
    is_echo = len(before.text) >= _SHORT_WORD and piece.text.startswith(f"{before.text} ")
    if is_echo and not has_comma and not piece.parts:
        piece.parts, piece.gap = _as_parts(before, 0), before.gap
        del row[earlier]
    return False


def put_sign_first(piece: Piece, row: list[Step]) -> None:
    """After a rule's currency sign, move the value's sign before it: `-£10`, `-US$10`."""
    at = _last_piece(row)
    if at is None or row[at].kind is not Kind.CURRENCY or not piece.text[1:2].isdigit():
        return
    currency = row.pop(at)
    unit, piece.gap = currency.text + (piece.gap or ""), currency.gap
    if currency.exact and not currency.gap and at and row[at - 1].source is currency.source:
        letters = row[at - 1].text.rpartition(" ")[2]
        unit, piece.gap = letters + unit, take_back(row, len(letters), " ")
    piece.text = piece.text[0] + unit + piece.text[1:]


def _last_piece(row: list[Step]) -> int | None:
    for at in range(len(row) - 1, -1, -1):
        if isinstance(row[at], Piece):
            return at
    return None


def _as_parts(piece: Piece, start: int) -> list[Said]:
    rule, end = piece.source and piece.source.rule, start + len(piece.text)
    moved = [Said(p.fact, start + p.start, start + p.end, p.rule) for p in piece.parts]
    return [*(Said(fact, start, end, rule) for fact in piece.facts), *moved]
