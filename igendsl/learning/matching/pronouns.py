"""Third-person pronouns, resolved only where the record and the sentence agree on the entity."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from igendsl.knowledge.frames import Frame
from igendsl.learning.matched import Match, MatchedText
from igendsl.learning.matching.drafts import Draft
from igendsl.learning.matching.words import word_key

FAMILIES = {
    word: words[0]
    for words in (("he", "him", "his"), ("she", "her"), ("it", "its"), ("they", "them", "their"))
    for word in words
}
GENDERED = ("he", "she")
_BE = frozenset({"is", "was", "s"})

IsNamed = Callable[[Frame], bool]


def is_about_people(drafts: Sequence[Draft]) -> bool:
    """Whether the texts call their subjects he or she so often that `it` is something else."""
    counts = Counter(FAMILIES.get(d.words.keys[start]) for d in drafts for start in d.starts)
    return counts["he"] + counts["she"] > 2 * counts["it"]


def resolve_pronouns(
    draft: Draft, matches: Sequence[Match], is_named: IsNamed, people: bool
) -> list[Match]:
    """A match for each pronoun that is safe to resolve; `matches` are in the order of the text."""
    words = draft.words
    if FAMILIES.keys().isdisjoint(words.keys) or not draft.record.roots:
        return []
    places = [i for i, key in enumerate(words.keys) if key in FAMILIES and not draft.taken[i]]
    own = _own_families(Counter(FAMILIES[words.keys[place]] for place in places), people)
    edges = [0, *map(words.start, draft.starts), len(words.text)]
    introduced = {match.entity: match.end for match in reversed(matches)}
    starts = [match.start for match in matches]
    found = []
    for place in places:
        if _is_empty_subject(draft, place) or not words.surface(place, place + 1)[1:].islower():
            continue
        family, start = FAMILIES[words.keys[place]], words.start(place)
        number = bisect_right(edges, start)
        sentence = matches[
            bisect_left(starts, edges[number - 1]) : bisect_left(starts, edges[number])
        ]
        known = {entity for entity, end in introduced.items() if entity and end <= start}
        entity = _owner_nearby(sentence, start, known, is_named)
        roots = draft.record.roots
        if len(roots) > 1 or roots[0].label is not None:
            entity = entity or _only_subject(roots, known, family)
        elif family in own and (family in GENDERED or people or entity in (None, roots[0])):
            opener = (
                sentence[0].entity if sentence and sentence[0].start == edges[number - 1] else None
            )
            entity = roots[0] if opener in (None, roots[0]) else None
        elif entity is roots[0] or family != "it":
            entity = None
        if entity and is_named(entity):
            found.append(Match(start, words.end(place), (), entity, "pronoun"))
    return found


def _only_subject(roots: Sequence[Frame], known: set[Frame], family: str) -> Frame | None:
    subjects = [frame for frame in roots if frame.facts]
    return subjects[0] if len(subjects) == 1 and subjects[0] in known and family != "they" else None


def consistent(texts: list[MatchedText]) -> list[MatchedText]:
    """Drop a `his` for a labelled entity that the corpus mostly calls `it`, and the reverse.

    Where subjects with no label are mostly `they`, as teams are, `it` is something else.
    """

    def use(text: MatchedText, match: Match) -> tuple[str, bool] | None:
        if match.form != "pronoun" or match.entity is None:
            return None
        family = FAMILIES[word_key(text.text[match.start : match.end])]
        if match.entity.label is None:
            return None if family in GENDERED else ("", family == "they")
        return match.entity.label, family in GENDERED

    counts = Counter(used for text in texts for m in text.matches if (used := use(text, m)))
    odd = {used for used, count in counts.items() if count < counts[used[0], not used[1]]}
    odd.discard(("", True))
    return (
        [
            replace(text, matches=tuple(m for m in text.matches if use(text, m) not in odd))
            if any(use(text, m) in odd for m in text.matches)
            else text
            for text in texts
        ]
        if odd
        else texts
    )


def _own_families(used: Counter[str], people: bool) -> tuple[str, ...]:
    """The pronouns by which a text can mean its subject."""
    commonest = max(GENDERED, key=lambda family: used[family])
    if people and used["they"] > 2 * used[commonest]:
        return ("they",)
    if used["he"] != used["she"]:
        return (commonest,)
    return () if people else ("it", "they")


def _is_empty_subject(draft: Draft, place: int) -> bool:
    """Whether this is the `it` of `it is known that`, or the `they` of `where they speak`."""
    keys = draft.words.keys[place : place + 4]
    if keys[0] == "they" and draft.words.keys[place - 1] == "where" and draft.record.roots[0].label:
        return True
    return len(keys) == 4 and keys[0] == "it" and keys[1] in _BE and keys[3] == "that"


def _owner_nearby(
    sentence: Sequence[Match], start: int, known: set[Frame], is_named: IsNamed
) -> Frame | None:
    """The one entity, already mentioned, that the sentence's next value is a fact about."""
    values = [match for match in sentence if match.facts]
    if not values:
        return None
    match = next((each for each in values if each.start > start), values[-1])
    owners = known & {_owner(fact.subject, match.entity, is_named) for fact in match.facts}
    return owners.pop() if len(owners) == 1 else None


def _owner(frame: Frame, named: Frame | None, is_named: IsNamed) -> Frame | None:
    while frame is named or not is_named(frame):
        if frame.parent is None:
            return None
        frame = frame.parent.subject
    return frame
