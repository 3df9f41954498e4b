"""Adding candidates to the matched texts, with retraining between steps (Duboue 2005, 3.5)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from igendsl.learning.matching.disambiguation import Disambiguator, classes_of
from igendsl.learning.matching.drafts import Candidate, Draft
from igendsl.learning.matching.searching import by_merit

Found = tuple[Draft, Candidate]
Prior = Callable[[Draft, Candidate], float]

TENTHS = tuple(step / 10 for step in range(1, 11))


def add_sure(draft: Draft, candidates: list[Candidate]) -> list[Found]:
    """Add the candidates that nothing contests, longest first; return those left to decide."""
    candidates.sort(key=by_merit)
    undecided: list[Found] = []
    contested: set[tuple[int, int]] = set()
    for place, candidate in enumerate(candidates):
        if not draft.is_free(candidate):
            continue
        following = candidates[place + 1 : place + 2]
        if following and _ties(candidate, following[0]):
            contested.add(candidate[:2])
        if candidate.doubtful or candidate[:2] in contested:
            undecided.append((draft, candidate))
        else:
            draft.add(candidate)
    return undecided


def _ties(one: Candidate, other: Candidate) -> bool:
    return one[:2] == other[:2] and one[3:] == other[3:] and one.target is not other.target


def longest(candidates: list[Candidate]) -> list[Candidate]:
    """The candidates that no longer one overlaps; several may have the very same words."""
    spans: dict[int, tuple[int, int]] = {}
    kept = []
    for each in sorted(candidates, key=by_merit):
        places = range(each.first, each.stop)
        if all(spans.get(place, each[:2]) == each[:2] for place in places):
            spans |= dict.fromkeys(places, each[:2])
            kept.append(each)
    return kept


def retrain(model: Disambiguator, drafts: Sequence[Draft], also: Sequence[Found] = ()) -> None:
    """Train on the added matches that have a single data-class, and on the candidates `also`."""
    model.forget()
    for draft in drafts:
        for match in draft.added:
            classes = classes_of(match)
            if len(classes) == 1:
                model.train(draft, match, classes[0])
    for draft, candidate in also:
        for each in classes_of(candidate):
            model.train(draft, candidate, each)


def add_by_score(
    found: Sequence[Found],
    model: Disambiguator,
    shares: Sequence[float] = TENTHS,
    prior: Prior = lambda draft, candidate: 0.0,
) -> None:
    """Add the best tenth of the candidates that beat the null model, then two tenths, and so on.

    The model learns from each step's matches, and sees them as tags in the next step's contexts.
    """
    for share in shares:
        found = [(draft, each) for draft, each in found if draft.is_free(each)]
        scores = [prior(*each) + max(model.scores(*each)) for each in found]
        ranked = sorted((-score, place) for place, score in enumerate(scores) if score > 0)
        for _, place in ranked[: round(share * len(ranked))]:
            draft, candidate = found[place]
            if draft.is_free(candidate):
                draft.add(candidate)
                if len(classes := classes_of(candidate)) == 1:
                    model.train(draft, candidate, classes[0])


def add_by_path(
    found: Sequence[Found], model: Disambiguator | None, least: float = 0.0
) -> list[Found]:
    """Add the candidates a data path at a time; return those of paths of less than `least` quality.

    With no model the path with most candidates goes first. With one, a path's quality is the share
    of its candidates that beat the null model, and only those are added.
    """
    paths: dict[str, list[Found]] = defaultdict(list)
    for draft, candidate in found:
        paths[classes_of(candidate)[0]].append((draft, candidate))

    def accepted(path: str) -> list[Found]:
        free = [(draft, each) for draft, each in paths[path] if draft.is_free(each)]
        return [each for each in free if model is None or max(model.scores(*each)) > 0]

    quality = Counter(
        {p: len(accepted(p)) / (len(paths[p]) if model else 1) for p in sorted(paths)}
    )
    left = []
    for path, share in quality.most_common():
        if share < least:
            left += paths[path]
            continue
        for draft, candidate in accepted(path):
            if draft.is_free(candidate):
                draft.add(candidate)
                if model:
                    model.train(draft, candidate, path)
    return left
