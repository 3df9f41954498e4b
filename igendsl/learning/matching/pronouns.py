"""Third-person pronouns, resolved only where the record and the sentence agree on the entity."""

from __future__ import annotations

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
    if FAMILIES.keys().isdisjoint(words.keys):
        return []
    places = [i for i, key in enumerate(words.keys) if key in FAMILIES and not draft.taken[i]]
    used = Counter(FAMILIES[words.keys[place]] for place in places)
    roots = draft.record.roots
    is_graph = any(root.label is not None for root in roots)
    own = _own_families(used, people)
    found = []
    for place in places:
        family, start = FAMILIES[words.keys[place]], words.start(place)
        if _is_empty_subject(draft, place) or not words.surface(place, place + 1)[1:].islower():
            continue
        low, high = _sentence(draft, place)
        entity = _owner_nearby(matches, start, (low, high), is_named)
        if not is_graph and len(roots) == 1:
            if family in own and (family in GENDERED or people or entity in (None, roots[0])):
                entity = None if _other_subject(matches, low, roots[0]) else roots[0]
            elif entity is roots[0] or family != "it":
                entity = None
        elif entity is None and len(subjects := [f for f in roots if f.facts]) == 1:
            entity = subjects[0] if family != "they" else None
        if entity and (not is_graph or any(m.entity is entity and m.end <= start for m in matches)):
            found.append(Match(start, words.end(place), (), entity, "pronoun"))
    return found


def consistent(texts: list[MatchedText]) -> list[MatchedText]:
    """Drop a `his` for a labelled entity that the corpus mostly calls `it`, and the reverse."""

    def use(text: MatchedText, match: Match) -> tuple[str, bool] | None:
        if match.form != "pronoun" or match.entity is None or match.entity.label is None:
            return None
        return match.entity.label, FAMILIES[
            word_key(text.text[match.start : match.end])
        ] in GENDERED

    counts = Counter(used for text in texts for m in text.matches if (used := use(text, m)))
    odd = {used for used, count in counts.items() if count < counts[used[0], not used[1]]}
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


def _sentence(draft: Draft, place: int) -> tuple[int, int]:
    words = draft.words
    first = max((start for start in draft.starts if start <= place), default=0)
    stop = min((start for start in draft.starts if start > place), default=len(words.keys))
    return words.start(first), words.end(stop - 1)


def _other_subject(matches: Sequence[Match], opening: int, root: Frame) -> bool:
    """Whether the sentence opens with the name of another entity."""
    return any(m.start == opening and m.entity not in (None, root) for m in matches)


def _owner_nearby(
    matches: Sequence[Match], start: int, sentence: tuple[int, int], is_named: IsNamed
) -> Frame | None:
    """The one entity, already mentioned, that the next value in the sentence is a fact about."""
    after = [m for m in matches if start < m.start < sentence[1] and m.facts]
    before = [m for m in matches if sentence[0] <= m.start < start and m.facts]
    mentioned = {m.entity for m in matches if m.start < start}
    for match in after[:1] or before[-1:]:
        owners = {_owner(fact.subject, match.entity, is_named) for fact in match.facts}
        if len(known := (owners & mentioned) - {None}) == 1:
            return known.pop()
    return None


def _owner(frame: Frame, named: Frame | None, is_named: IsNamed) -> Frame | None:
    while frame is named or not is_named(frame):
        if frame.parent is None:
            return None
        frame = frame.parent.subject
    return frame
