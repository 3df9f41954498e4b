"""The few sentences that are worth a line: those of the best text for some record."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from heapq import nsmallest

from igendsl.learning import tuning
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.needs import Need, Needs

_Text = tuple[float, tuple[int, ...]]
"""A cost, and the numbers of the sentences."""


def repertoire(
    instances: Sequence[Instance], needs: Needs, phrased: Container[str]
) -> tuple[list[Instance], list[list[Instance]]]:
    """The sentences of the cheapest texts, and each training record's text.

    Texts share the cost of a line. The `phrased` tags can also be said without a whole sentence.
    """
    costs, tags = [each.cost for each in instances], [each.tags for each in instances]
    weights = Counter(needs.own * tuning.A_RECORD) + needs.near()
    texts: dict[Need, tuple[int, ...]] = {}
    used: Counter[int] = Counter()
    for line_cost in (0, *[tuning.A_LINE * tuning.A_RECORD] * 2):
        for need, weight in sorted(weights.items(), key=lambda each: (-each[1], each[0])):
            used.subtract(dict.fromkeys(texts.get(need, ()), weight))
            options = {n: costs[n] + line_cost / (weight + used[n]) for n in need.suiting}
            texts[need] = _cheapest(need.tags, options, instances, tags, phrased)
            used.update(dict.fromkeys(texts[need], weight))
    best = [[instances[number] for number in texts[each]] for each in needs.own]
    return [instances[number] for number in sorted(+used)], best


def _cheapest(
    plan: Sequence[str],
    costs: dict[int, float],
    instances: Sequence[Instance],
    tags: Sequence[frozenset[str]],
    phrased: Container[str],
) -> tuple[int, ...]:
    """The sentences of the best text. As in the realiser, each has the first tag still unsaid."""
    bits = {tag: 1 << at for at, tag in enumerate(plan)}
    starting: dict[int, dict[int, _Text]] = defaultdict(dict)
    for tag, bit in bits.items():
        starting[bit][bit] = tuning.A_PHRASE if tag in phrased else tuning.NO_WORDING, ()
    for number, cost in costs.items():
        mask = sum(bits[tag] for tag in tags[number])
        if instances[number].opens if mask & 1 else instances[number].follows:
            rivals, option = starting[mask & -mask], (cost, (number,))
            rivals[mask] = min(rivals.get(mask, option), option)
    texts: dict[int, _Text] = {0: (0.0, ())}
    for bit in bits.values():
        later = {said: text for said, text in texts.items() if said & bit}
        waiting = [(text, said) for said, text in texts.items() if not said & bit]
        for (spent, numbers), said in nsmallest(tuning.MOST_STARTS, waiting):
            for mask, (cost, added) in starting[bit].items():
                if not mask & said:
                    jumped = ((1 << mask.bit_length()) - 1 & ~(said | mask)).bit_count()
                    text = (
                        spent + cost + tuning.A_JUMP * max(jumped - tuning.FREE_JUMPS, 0),
                        numbers + added,
                    )
                    later[said | mask] = min(later.get(said | mask, text), text)
        texts = later
    return min(texts.values())[1]
