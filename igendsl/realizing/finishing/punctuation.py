"""What a sentence's own marks settle before any value is known: quotes, absorption and spacing."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.packs import Pack
from igendsl.realizing.finishing.steps import WORDLIKE, Anchor, Kind, Piece, Step
from igendsl.text.tokens import is_unspaced

_STRENGTH = ",;:"
_CLINGS_LEFT = (Kind.PAUSE, Kind.STOP, Kind.CLOSER, Kind.SUFFIX, Kind.POSSESSIVE, Kind.JOINER)
_CLINGS_RIGHT = (Kind.OPENER, Kind.CURRENCY, Kind.JOINER)
_FULL_WIDTH = "、。，；：！？（）「」『』《》"


def punctuate(steps: Sequence[Step], pack: Pack) -> tuple[list[Step], str | None]:
    """The steps that remain, each with its gap, and the gap that the rule leaves after them."""
    row, closing = _with_rule_gaps(steps)
    _pair_quotes([step for step in row if not isinstance(step, Anchor)])
    row = _absorbed(row)
    visible = [step for step in row if not isinstance(step, Anchor)]
    for before, step, after in zip([None, *visible], visible, [*visible[1:], None], strict=False):
        _settle(before, step, after, pack)
        if step.gap is None and before is not None:
            step.gap = usual_gap(before, step, pack)
    return row, closing


def usual_gap(before: Step, step: Step, pack: Pack) -> str:
    """The white space between two steps, where the rule gives none."""
    if step.kind in _CLINGS_LEFT:
        return pack.punctuation.space_before.get(step.text[:1], "")
    if before.kind in _CLINGS_RIGHT:
        return pack.punctuation.space_after.get(before.text[-1:], "")
    edges = before.text[-1:] + step.text[:1]
    return "" if any(each in _FULL_WIDTH or is_unspaced(each) for each in edges) else " "


def _with_rule_gaps(steps: Sequence[Step]) -> tuple[list[Step], str | None]:
    """Fold each `~` and each space at a string's edge into the gap of the step that follows."""
    row: list[Step] = []
    gap: str | None = None
    is_glued = False
    for step in steps:
        if step.kind is Kind.GLUE:
            gap, is_glued = gap or "", True
        elif step.kind is Kind.SPACE:
            gap = _joined_spaces(gap or "", step.text, is_glued)
        else:
            row.append(step)
            if not isinstance(step, Anchor) and gap is not None:
                step.gap, step.exact, gap, is_glued = gap, is_glued, None, False
    return row, gap


def _joined_spaces(one: str, other: str, is_glued: bool) -> str:
    """Two plain spaces that meet are one."""
    return one + other if is_glued or "\n" in one + other else max(one, other, key=len)


def _pair_quotes(visible: Sequence[Step]) -> None:
    """A straight quote opens or closes by turns. An apostrophe with no partner closes."""
    opened: set[str] = set()
    for at, step in enumerate(visible):
        if step.kind is Kind.QUOTE:
            mark = step.text
            has_partner = mark == '"' or any(
                each.text.endswith(mark) or each.text.startswith(f"{mark} ")
                for each in visible[at + 1 :]
            )
            opens = mark not in opened and mark != "’" and has_partner
            step.kind = Kind.OPENER if opens else Kind.CLOSER
            opened = opened | {mark} if opens else opened - {mark}
        elif step.text.count('"') % 2:
            opened ^= {'"'}
        elif step.text.startswith("'") and step.kind is Kind.WORDS:
            opened.add("'")


def _absorbed(row: Sequence[Step]) -> list[Step]:
    """Of several pauses keep the strongest; keep none beside a stop or a bracket."""
    kept: list[Step] = []
    visible: list[Step] = []
    was_dropped = False
    for step in row:
        if isinstance(step, Anchor):
            kept.append(step)
            continue
        if was_dropped and step.exact:
            step.gap, step.exact = None, False
        was_dropped = not step.exact and _absorbs(step, visible, kept)
        if not was_dropped:
            kept.append(step)
            visible.append(step)
    return kept


def _absorbs(step: Step, visible: list[Step], kept: list[Step]) -> bool:
    """Whether the step goes. Marks before it that it makes idle are taken off both lists."""
    last = visible[-1] if visible else None
    if step.kind is Kind.PAUSE and (last is None or last.kind is Kind.OPENER):
        return True
    if last is None or step.kind not in (Kind.PAUSE, Kind.STOP, Kind.CLOSER):
        return False
    if step.kind is Kind.PAUSE and last.kind is Kind.STOP:
        return last.text == "." and not last.exact
    if last.kind is Kind.PAUSE:
        if step.kind is Kind.PAUSE and _STRENGTH.find(step.text) <= _STRENGTH.find(last.text):
            return True
        kept.remove(visible.pop())
    elif step.kind is Kind.CLOSER and last.kind is Kind.OPENER:
        kept.remove(visible.pop())
        return True
    return False


def _settle(before: Step | None, step: Step, after: Step | None, pack: Pack) -> None:
    """Decide what a mark or an article is, now that its neighbours are known."""
    follows_value = before is not None and before.kind is Kind.VALUE
    if step.kind is Kind.CURRENCY and (after is None or after.kind is not Kind.VALUE):
        is_amount_next = after is not None and after.text[:1].isdigit()
        step.kind = Kind.SUFFIX if follows_value else step.kind if is_amount_next else Kind.WORDS
    elif step.kind is Kind.JOINT:
        is_letter = step.text.isupper() and before is not None and before.kind is not Kind.STOP
        is_tied = after is None or (after.exact and after.kind in WORDLIKE)
        if is_letter or is_tied:
            step.kind = Kind.WORDS
    elif step.kind is Kind.STOP and isinstance(step, Piece):
        # Only a pack that knows its abbreviations and ordinals can tell that a sentence has ended.
        is_ordinal = follows_value and step.text == "." and pack.punctuation.ordinal_stops
        is_known = bool(pack.conventions.abbreviations) and not is_ordinal
        step.reopens = is_known and after is not None and not after.exact


def close_asides(row: list[Step]) -> None:
    """Put a comma between each piece that `ends_in_aside` and any words after it."""
    following: Piece | None = None
    end = len(row)
    for at in reversed(range(len(row))):
        if isinstance(piece := row[at], Piece):
            if piece.ends_in_aside and following and following.kind in WORDLIKE and following.gap:
                row.insert(end, Piece(Kind.PAUSE, ",", "", source=piece.source))
            following, end = piece, at
        elif piece.kind is not Kind.END:
            end = at
