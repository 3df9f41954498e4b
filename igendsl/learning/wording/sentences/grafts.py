"""Sentences made longer by a phrase that another writer put after the same value.

`punctuality was $rate%` and `it reached $rate%, up from $before%` give
`punctuality was $rate%, up from $before%`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from igendsl.learning import tuning
from igendsl.learning.wording.marks import Sentence, word_at
from igendsl.learning.wording.sentences.clauses import breaks_in, clauses_in
from igendsl.learning.wording.sentences.forms import Forms, forms_of, printed, tags_in
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.situations import Limits, within
from igendsl.learning.wording.sentences.splits import MISSING, Splits
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import GLUE


class Stock(NamedTuple):
    """The clause before a phrase.

    `values` has the tag of its last value, or both tags of a tie. `ending` has any preposition
    before that value, and the words after it.
    """

    subject: Forms
    verb: Forms
    values: frozenset[str]
    ending: Forms
    tags: frozenset[str]


@dataclass(slots=True)
class Tail:
    """A phrase with a fact and no verb, and the stocks that writers put it on."""

    instance: Instance
    stocks: set[Stock] = field(default_factory=set)


def stock_of(tokens: Sentence, tagger: Tagger) -> Stock | None:
    """None unless the last clause has a value after its verb."""
    forms, words = forms_of(tokens, tagger), tagger.words
    for clause in clauses_in(tokens, tagger)[-1:]:
        for at in [n for n in range(clause.verb, len(forms)) if printed(forms[n])][-1:]:
            verb = next(
                n for n in range(clause.verb, at + 1) if forms[n] not in words("auxiliaries")
            )
            is_verb = tagger.verb(word_at(tokens, verb)) is not None
            return Stock(
                tuple(forms[n] for n in clause.subject or range(clause.start, clause.verb)),
                forms[clause.verb : verb + is_verb],
                tags_in([tokens[at]]),
                (forms[at - 1] * (forms[at - 1] in words("prepositions")), *forms[at + 1 :]),
                tags_in(tokens[clause.start :]),
            )
    return None


def grafted(
    instances: Sequence[Instance],
    tails: Iterable[Tail],
    splits: Splits,
    tagger: Tagger,
    is_sound: Callable[[Instance], bool],
) -> list[Instance]:
    """The new sentences that are the cheapest for their facts and limits, and for how they end."""
    after: dict[str, list[Tail]] = defaultdict(list)
    for tail in tails:
        for value in sorted({value for each in tail.stocks for value in each.values}):
            after[value].append(tail)
    best: dict[object, Instance] = {}

    def cheapest(some: Iterable[Instance]) -> Iterator[Instance]:
        for each in sorted(some, key=lambda each: (each.cost, each.template.order())):
            stock = stock_of(each.tokens, tagger)
            use = each.tags, each.template.claims, each.opens, each.follows
            kind = use, tuple(sorted(each.limits.items())), stock
            if kind not in best and (not each.pieces or is_sound(each)):
                best[kind] = each
                yield each

    found, known = [], {each.template for each in instances}
    heads = list(cheapest(instances))
    for _ in range(tuning.MOST_GRAFTS):
        longer = (
            _joined(head, at, tail.instance, splits)
            for head in heads[: tuning.MOST_STOCKS]
            for at in breaks_in(head.tokens, tagger)
            if (stock := stock_of(head.tokens[:at], tagger))
            for value in sorted(stock.values)
            for tail in after[value]
            if _has_room(head, at, tail.instance, tagger) and _takes(stock, tail, tagger)
        )
        heads = list(
            cheapest(e for e in longer if e.template not in known and all(e.limits.values()))
        )
        found += heads
        known.update(each.template for each in heads)
    return found


def _has_room(head: Instance, at: int, tail: Instance, tagger: Tagger) -> bool:
    """An aside goes last, and a clause gets one. Another phrase may go before a preposition.

    No clause has the same preposition twice.
    """
    if not head.tags.isdisjoint(tail.tags) or len(head.tags | tail.tags) > tuning.MOST_TAGS:
        return False
    prepositions = tagger.words("prepositions")
    predicate = head.tokens[clauses_in(head.tokens[:at], tagger)[-1].verb :]
    if "," in predicate[: at - len(head.tokens) or None]:
        return False
    if "," in tail.tokens:
        is_led = not tagger.opens_object(tail.tokens[1]) or tail.tokens[0] != ","
        return at == len(head.tokens) and is_led
    return word_at(head.tokens, at) in ("", *prepositions) and tail.tokens[0] not in predicate


def _takes(stock: Stock, tail: Tail, tagger: Tagger) -> bool:
    """Whether the tail followed no other facts than these, with the same verb or free of the verb.

    It is free if it followed several verbs, or is an aside with no participle that followed just
    these facts: `, up from`.
    """
    first, second, *_ = *tail.instance.tokens, ""
    like = [
        each
        for each in tail.stocks
        if each.subject == stock.subject and each.values & stock.values and each.tags <= stock.tags
    ]
    if first == "," and not (
        isinstance(second, str) and tagger.is_content(second) and tagger.verb(second)
    ):
        return any(each.tags == stock.tags or each.verb == stock.verb for each in like)
    verbs = {each.verb for each in like if each.ending == stock.ending}
    is_free = len(verbs) >= tuning.LEAST_RECURRENCE and first not in (
        ",",
        *tagger.words("agentive"),
    )
    return is_free or stock.verb in verbs


def _joined(head: Instance, at: int, tail: Instance, splits: Splits) -> Instance:
    one, other = head.template, tail.template
    cut = [n for n, part in enumerate(one.parts) if part != GLUE][at - 1] + 1
    parts = (*one.parts[:cut], *other.parts[:-2], *one.parts[cut:])
    rarer = min(head, tail, key=lambda each: len(each.uses))
    return replace(
        head,
        template=one._replace(parts=parts, claims=tuple(sorted({*one.claims, *other.claims}))),
        tokens=[*head.tokens[:at], *tail.tokens, *head.tokens[at:]],
        limits=within(_beside(head.limits, tail.tags, splits), tail.limits),
        doubt=head.doubt + tail.doubt + tuning.A_GRAFT,
        uses=[use._replace(is_reduced=True) for use in rarer.uses],
        pieces=(*(head.pieces or [head]), tail),
    )


def _beside(limits: Limits, tags: frozenset[str], splits: Splits) -> Limits:
    """The limits, less those that only ask for one of these tags to be missing."""
    return {
        number: seen
        for number, seen in limits.items()
        for split in [splits.all[number]]
        if split.tags.isdisjoint(tags) or seen != {0 if split.kind == "presence" else MISSING}
    }
