"""Wording that depends on a value's own words, where one attribute holds several sorts of thing.

`attended` suits the values of `education` that name a school, and not those that name a degree. A
value that is itself a verb phrase needs no wording at all.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.learning.evidence import hint
from igendsl.learning.wording.attributes import MIN_RECORDS, Attributes, name_words, stem
from igendsl.learning.wording.choosing import Wording
from igendsl.learning.wording.cutting import CLAUSE, VP
from igendsl.learning.wording.lexicon import Lexicon, is_content
from igendsl.learning.wording.usage import Usage

_X = (syntax.Name("x"),)
_WORD = re.compile(r"[^\W\d_]{4,}")
_LEAST_VALUES = 30
_RARER = 0.25
_MOST_WORDS = 5


def with_value_words(wording: Wording, usage: Usage, attributes: Attributes) -> Wording:
    """The wording, limited to values with certain words if writers use it for hardly any other."""
    template = wording.template
    verbs = [stem(str(part)) for part in template.parts if is_content(part)]
    tag = template.slots[0].tag
    uses = usage.values.get(tag, ())
    if len(template.slots) > 1 or not verbs or len(attributes.values.get(tag, ())) < _LEAST_VALUES:
        return wording
    rest = [(set(_WORD.findall(fold(value))), verbs[0] in near) for value, near in uses]
    public = Counter(word for value in attributes.values[tag] for word in set(_WORD.findall(value)))
    chosen: list[str] = []
    inside = hits = 0
    while len(chosen) < _MOST_WORDS:
        having = Counter(word for words, _ in rest for word in words)
        using = Counter(word for words, is_used in rest if is_used for word in words)
        rate = sum(is_used for _, is_used in rest) / max(len(rest), 1)
        telling = [
            w
            for w, n in using.items()
            if n >= max(5, 2 * rate * having[w]) and public[w] > MIN_RECORDS
        ]
        if not telling:
            break
        best = max(sorted(telling), key=using.__getitem__)
        chosen.append(best)
        inside, hits = inside + having[best], hits + using[best]
        rest = [each for each in rest if best not in each[0]]
    missed = sum(is_used for _, is_used in rest)
    if (
        not chosen
        or len(rest) < len(uses) / 3
        or missed / len(rest) > _RARER * hits / inside
        or missed > hits
    ):
        return wording
    words = tuple(f"*{word}*" for word in sorted(chosen))
    return replace(wording, limits=(replace(wording.limits[0], like=words),))


def quoting(wordings: Sequence[Wording], attributes: Attributes) -> Iterator[syntax.Production]:
    """Where a tag's values are of several sorts, one that no wording suits is quoted."""
    for wording in wordings:
        if wording.limits[0].like:
            name = attributes.spelling[wording.template.tags[0]]
            slot = syntax.Slot(name, _X)
            items = (
                syntax.Mention(_X[0], possessive=True),
                syntax.Words(f"{' '.join(name_words(name))} is given as"),
                replace(slot, filters=(syntax.Filter("quoted"),)),
            )
            other = syntax.Not(syntax.Like(slot, wording.limits[0].like))
            yield syntax.Production(syntax.Category(CLAUSE, _X), items, other)


def verb_phrase_values(attributes: Attributes, lexicon: Lexicon) -> Iterator[syntax.Production]:
    """For a tag with values such as `led the survey`, a production that prints them as they are."""
    openers: dict[str, Counter[str]] = defaultdict(Counter)
    for tag, values in attributes.values.items():
        for value in values:
            verb, _, rest = value.partition(" ")
            if rest and lexicon.is_past_verb(verb):
                openers[tag][verb] += 1
    everywhere = sum(openers.values(), Counter[str]())
    for tag, verbs in sorted(openers.items()):
        patterns = tuple(f"{verb} *" for verb in sorted(verbs) if everywhere[verb] >= MIN_RECORDS)
        if patterns and verbs.total() >= max(MIN_RECORDS, len(attributes.values[tag]) / 100):
            slot = syntax.Slot(attributes.spelling[tag], _X)
            one = syntax.Compare(syntax.Count(slot), "=", syntax.Constant("1", "number"))
            yield syntax.Production(
                syntax.Category(VP, _X),
                (replace(slot, filters=(syntax.Filter("continued"),)),),
                syntax.And((one, syntax.Like(slot, patterns))),
                preferred=True,
                comment=hint(verbs.total()),
            )
