"""Taking a rule through one of its uses: the dot of an active edge moves on by one phrase."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from igendsl.realizing.edges import Active, Edge, limit_factless
from igendsl.realizing.listings import Listings
from igendsl.realizing.merit import PRIORITY
from igendsl.realizing.rules import CategoryUse, Rule, Values
from igendsl.realizing.scoring import JOINT, Scorer
from igendsl.realizing.shapes import NOBODY, TagShape
from igendsl.realizing.tables import EdgeTable

Cells = dict[Any, Active]
"""The best active edge of each kind. Edges of one kind can take each other's place."""


class Joiner:
    """`work` counts the pairs that it tried. If it `is_wide`, edges with other words are kept too.

    An optional part is said whenever it can be. If `lenient`, it may also be left out, at a price.
    """

    def __init__(
        self,
        tags: Sequence[TagShape],
        scorer: Scorer,
        banned: Sequence[str],
        is_wide: bool,
        lenient: bool,
    ) -> None:
        self.work = 0
        self._tags, self._scorer, self._banned = tags, scorer, banned
        self._is_wide, self._lenient = is_wide, lenient

    def join(
        self,
        rule: Rule,
        place: int,
        edges: Sequence[Active],
        source: EdgeTable | Listings,
        cells: Cells,
    ) -> None:
        """Add to `cells` the edges with a phrase for the use at `place`, and the words after it.

        This is where the search spends its time, so it is written out in one loop.
        """
        use, scorer, banned, is_wide = rule.uses[place], self._scorer, self._banned, self._is_wide
        joints, repeats, reach = scorer.joints, scorer.repeats, scorer.reach
        in_order, closes, optional = use.in_order, use.closes, use.optional
        is_last, is_intricate = use is rule.uses[-1], use.ending is not None or bool(use.shared)
        piece = rule.pieces[place + 1]
        after = JOINT + piece[:reach]
        for edge in edges:
            merit, mask, blocked, tokens, marks, _, own, arguments, children, ending, following = (
                edge
            )
            wanted = use.arguments(own)
            if use.shared:
                wanted = tuple(
                    [None if (n, False) in use.shared else v for n, v in enumerate(wanted)]
                )
            phrases = source.find(wanted, following if in_order else 0, blocked)
            if not (phrases or optional):
                continue
            if rule.agreements:
                piece = rule.words(own, self._tags)[place + 1]
                after = JOINT + piece[:reach]
            self.work += len(phrases)
            tail, start = tokens[-reach:] + JOINT, mask & -mask
            values, next_tag, is_said, is_owed = own, following, False, False
            for phrase in phrases:
                taken = phrase.mask
                if is_intricate or phrase.arguments != wanted:
                    if use.ending is not None and phrase.ending == NOBODY:
                        continue
                    if (bound := self._bound(use, own, phrase)) is None:
                        continue
                    values, wanted, taken = bound[0], phrase.arguments, taken & ~bound[1]
                    arguments = rule.head(values)
                if optional:
                    is_said |= not taken & blocked
                    is_owed |= phrase.rule.claim and not taken & blocked & ~mask
                if taken & blocked:
                    continue
                words = tokens + phrase.tokens
                total = merit + phrase.merit + joints[tail + phrase.tokens[:reach]]
                if piece:
                    total += joints[words[-reach:] + after]
                    words += piece
                if twice := marks & phrase.marks:
                    total += repeats[twice]
                if 0 < taken < start:
                    total += scorer.disorder
                both, end = mask | phrase.mask, phrase.ending if closes else ending
                # Python's hash tells few high bits apart, so the highest is in the key.
                variant = words if is_wide else both.bit_length()
                if is_last:
                    kind: object = arguments, both, end, variant
                else:
                    if in_order:
                        next_tag = (both + (taken & -taken)) & ~both if taken else following
                    kind = values, both, end, next_tag, variant
                rival = cells.get(kind)
                if (rival and rival[0] >= total) or (
                    banned and any(map(words.__contains__, banned))
                ):
                    continue
                if not both:
                    limit_factless(words, rule)
                cells[kind] = (
                    total,
                    both,
                    blocked | phrase.blocked,
                    words,
                    marks | phrase.marks,
                    rule,
                    values,
                    arguments,
                    (*children, phrase),
                    end,
                    next_tag,
                )
            if optional and not is_owed and (self._lenient or not is_said):
                cells[id(edge)] = self._skipped(edge, piece, is_said)

    def _bound(self, use: CategoryUse, values: Values, phrase: Edge) -> tuple[Values, int] | None:
        """The values with the phrase's added, and the bits of the tags that both may have."""
        bound, shared = list(values), 0
        pairs = list(zip(use.places, phrase.arguments, strict=True))
        for at, must_agree in use.shared:
            place, value = pairs[at]
            if value is not None and values[place] is not None:
                shared |= self._tags[value].mask
                pairs[at] = place, value if must_agree else None
        if use.ending is not None:
            pairs.append((use.ending, phrase.ending))
        for place, value in pairs:
            if bound[place] is None:
                bound[place] = value
            elif value is not None and bound[place] != value:
                return None
        return tuple(bound), shared

    def _skipped(self, edge: Active, piece: str, could_be_said: bool) -> Active:
        merit, mask, blocked, tokens, marks, rule, values, arguments, children, ending, later = edge
        reach = self._scorer.reach
        merit += self._scorer.joints[tokens[-reach:] + JOINT + piece[:reach]]
        merit -= PRIORITY * could_be_said
        tokens, children = tokens + piece, (*children, None)
        return merit, mask, blocked, tokens, marks, rule, values, arguments, children, ending, later
