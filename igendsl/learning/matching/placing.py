"""From a draft's words to a matched text's characters, and from shared values to their facts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Postfix, Prefix

from igendsl.knowledge.frames import Fact
from igendsl.learning import tuning
from igendsl.learning.matched import Form, Match
from igendsl.learning.matching.disambiguation import Disambiguator
from igendsl.learning.matching.drafts import Candidate, Draft, Target
from igendsl.learning.matching.words import Worded

_DIGITS = re.compile(r"\d[\d,.]*\d(?:st|nd|rd|th)?|\d(?:st|nd|rd|th)?")


def said_rates(drafts: Sequence[Draft]) -> dict[str, float]:
    """For each data-class, the share of its values with a match, of those that no other shares."""
    held: Counter[str] = Counter()
    said: Counter[str] = Counter()
    for draft in drafts:
        held.update([t.classes[0] for t in draft.targets if len(t.classes) == 1])
        said.update([t.classes[0] for t in {m.target for m in draft.added} if len(t.classes) == 1])
    return {each: (said[each] + 0.5) / (count + 1) for each, count in held.items()}


def placed(draft: Draft, model: Disambiguator | None, rates: dict[str, float]) -> list[Match]:
    """The draft's matches in the order of the text."""
    added = sorted(draft.added, key=lambda each: each.first)
    facts = _told_apart(draft, added, model, rates) if model else {}
    matches: list[Match] = []
    for each in added:
        start, end = _offsets(draft, each)
        start = max(start, matches[-1].end) if matches else start
        form = _form(each, draft.words.text[start:end])
        held = facts.get(each.first, each.target.facts)
        matches.append(Match(start, end, held, each.target.entity, form))
    return matches


def _told_apart(
    draft: Draft, added: list[Candidate], model: Disambiguator, rates: dict[str, float]
) -> dict[int, tuple[Fact, ...]]:
    """The facts that each mention of a shared value says, by the mention's first word.

    One mention may say two facts, so an attribute that is usually said keeps its likeliest one.
    """
    shared: dict[Target, list[Candidate]] = {}
    for match in added:
        target = match.target
        if len(target.distinct_classes) > 1 and (target.entity is None or target.entity.label):
            shared.setdefault(target, []).append(match)
    if not shared:
        return {}
    apart = {fact for match in added if match.target not in shared for fact in match.target.facts}
    kept: dict[int, tuple[Fact, ...]] = {}
    for target, mentions in shared.items():
        scores = [model.scores(draft, mention) for mention in mentions]
        behind = [[max(row) - score for score in row] for row in scores]
        nearest = [min(column) for column in zip(*behind, strict=True)]
        for mention, row in zip(mentions, behind, strict=True):
            gaps = list(zip(target.distinct_classes, row, nearest, strict=True))
            likely = {each for each, gap, _ in gaps if gap < tuning.CONTEXT_ODDS}
            owed = {
                each
                for each, gap, least in gaps
                if gap == least and rates.get(each, 1) >= tuning.MOSTLY_SAID
            }
            kept[mention.first] = tuple(
                fact
                for fact, each in zip(target.facts, target.classes, strict=True)
                if each in likely or (each in owed and fact not in apart)
            )
    return kept


def _offsets(draft: Draft, match: Candidate) -> tuple[int, int]:
    """The match's words, with the marks around them that belong to the value."""
    words, value = draft.words, match.target.value.strip()
    start, end = words.start(match.first), words.end(match.stop - 1)
    if match.form == "alias":
        return start, end
    if not (value[0].isalnum() and value[-1].isalnum()) and match.form != "item":
        own = Worded(value)
        if words.keys[match.first] == own.keys[0]:
            start -= Postfix.similarity(
                words.gap(match.first).replace("−", "-"), own.gap(0).replace("−", "-")
            )
        if words.keys[match.stop - 1] == own.keys[-1]:
            end += Prefix.similarity(words.gap(match.stop), own.gap(len(own.keys)))
    inside, following = words.text[start:end], words.text[end : end + 1]
    closes_bracket = following == ")" and inside.count("(") > inside.count(")")
    closes_initials = following == "." and inside[-2:-1] == "." and inside[-1].isalpha()
    return start, end + (closes_bracket or closes_initials)


def _form(match: Candidate, surface: str) -> Form:
    """A number that is only equal in value, as 3,800 is to 3800.0, is a format and not exact."""
    value = match.target.value
    if (
        match.form == "exact"
        and surface != value
        and _DIGITS.findall(surface) != _DIGITS.findall(value)
    ):
        return "format"
    return match.form
