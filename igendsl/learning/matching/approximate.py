"""Near spellings, and names with words left out or put in, among the words not yet matched."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA, Prefix

from igendsl.learning import tuning
from igendsl.learning.matching.drafts import Candidate, Draft, Target
from igendsl.learning.matching.language import Language
from igendsl.learning.matching.searching import is_inside_name
from igendsl.learning.matching.verbalizing import as_date, is_flag, personal_name, without_qualifier
from igendsl.learning.matching.words import is_number, keys_of

_LINKS = frozenset(
    {"of", "the", "in", "and", "s", "de", "for", "at", "a", "or", "with", "to", "on"}
)


@lru_cache(maxsize=1 << 17)
def is_near(word: str, other: str) -> bool:
    """Whether two keys differ only by a slip of spelling or by their endings."""
    shorter, longer = sorted((len(word), len(other)))
    if shorter < 3 or longer > shorter + 4 or is_number(word) or is_number(other):
        return word == other
    stem = Prefix.similarity(word, other)
    if stem >= max(4, shorter - 2, longer - 4) or (stem == shorter == longer - 1):
        return True
    return shorter >= 5 and OSA.distance(word, other, score_cutoff=2) <= 1 + (shorter >= 7)


class Approximator:
    """Finds stretches of words that are, or are near, enough of a value's words.

    A word counts for less the more values hold it: `Lake` says little of `Lake Ohrid`.
    """

    def __init__(self, drafts: Sequence[Draft], language: Language) -> None:
        self._language = language
        values = {target.value for draft in drafts for target in draft.targets}
        self._holders = Counter(key for value in values for key in set(keys_of(value)))
        self._weights: dict[str, dict[str, float]] = {}

    def weights(self, value: str) -> dict[str, float]:
        """The share of the value that each word carries; nothing if it has no near forms."""
        if value not in self._weights:
            name = without_qualifier(value)
            keys = [key for key in keys_of(name) if key not in self._language.small_words]
            if is_flag(value) or as_date(value) or "://" in value or all(map(is_number, keys)):
                keys = []
            common = keys_of(" ".join(filter(str.islower, name.split()))) * name[0].isupper()
            raw = {
                key: min(len(key), 6) / self._holders[key] ** 0.25 / (3 if key in common else 1)
                for key in keys
            }
            total = sum(raw.values())
            self._weights[value] = dict.fromkeys(keys_of(value) if raw else (), 0.0) | {
                key: weight / total for key, weight in raw.items()
            }
        return self._weights[value]

    def beside(self, draft: Draft, found: Sequence[Candidate]) -> list[Candidate]:
        """The stretches that hold enough of a value, in what the faithful candidates leave free."""
        whole = [each for each in found if each.form in ("exact", "format")]
        said = {each.target for each in whole}
        targets = [t for t in draft.targets if t not in said or (t.entity and " " in t.value)]
        if not targets:
            return []
        keys, taken = draft.words.keys, bytearray(len(draft.taken))
        for each in whole:
            taken[each.first : each.stop] = b"\1" * (each.stop - each.first)
        places: dict[str, list[int]] = {}
        for index, key in enumerate(keys):
            if not taken[index] and key not in self._language.small_words:
                places.setdefault(key[0], []).append(index)
        near = []
        for target in targets:
            hits: dict[int, str] = {}
            for word in self.weights(target.value):
                for index in places.get(word[0], ()):
                    if (key := keys[index]) == word or (index not in hits and is_near(key, word)):
                        hits[index] = word
            for run in _runs(draft, hits, taken) if hits else ():
                if candidate := self._judge(draft, target, {index: hits[index] for index in run}):
                    near.append(candidate)
        known = {each[:3] for each in found if not each.doubtful}
        return [each for each in near if each[:3] not in known]

    def _judge(self, draft: Draft, target: Target, run: dict[int, str]) -> Candidate | None:
        weights, keys = self.weights(target.value), draft.words.keys
        coverage = sum(weights[word] for word in dict.fromkeys(run.values()))
        first, stop = min(run), max(run) + 1
        if coverage < tuning.LEAST_COVERAGE or _contradicts(
            keys[first:stop], weights, self._language
        ):
            return None
        is_verbatim = all(keys[index] == word for index, word in run.items())
        is_common_noun = target.entity is not None and not draft.words.is_capitalised(first)
        if (
            len(run) == 1
            and coverage < tuning.SURE_COVERAGE
            and (is_common_noun or not is_verbatim)
        ):
            return None
        is_part = is_verbatim and coverage < 0.999
        is_sure = coverage >= tuning.SURE_COVERAGE and (
            len(run) > 1 or draft.words.is_capitalised(first)
        )
        if not is_sure and is_inside_name(draft, first, stop):
            return None
        return Candidate(first, stop, target, "partial" if is_part else "fuzzy", not is_sure)


def _runs(draft: Draft, hits: dict[int, str], taken: bytearray) -> Iterator[list[int]]:
    """The hits in groups, each parted only by linking words or by one more capitalised word."""
    words = draft.words
    run: list[int] = []
    for index in sorted(hits):
        between = range(run[-1] + 1, index) if run else range(0)
        strangers = [i for i in between if words.keys[i] not in _LINKS]
        if run and (
            len(between) > 2
            or len(strangers) > 1
            or any(taken[i] for i in between)
            or any(not (words.is_capitalised(i) and words.is_run_on(i)) for i in strangers)
            or any(i + 1 in draft.starts for i in range(run[-1], index))
            or (hits[index] in (hits[i] for i in run) and len(hits[index]) > 1)
        ):
            yield run
            run = []
        run.append(index)
    yield run


def _contradicts(keys: list[str], weights: dict[str, float], language: Language) -> bool:
    """Whether the words lack the value's negation, or are numbers or initials and no more."""
    if any(language.is_negator(word) and word not in keys for word in weights):
        return True
    return all(is_number(key) or len(key) < 3 for key in keys)


def fuller_names(draft: Draft) -> list[Candidate]:
    """Where a text puts middle names or initials into an entity's name."""
    words, found = draft.words, []
    for target in draft.targets:
        names = _personal_name(target.value) if target.entity else []
        for first in _places(words.keys, names[0]) if names else ():
            for last in range(first + 1, min(first + 6, len(words.keys))):
                if not words.is_capitalised(last) or words.gap(last).strip(' .-"“”'):
                    break
                if last in draft.starts:
                    break
                if words.keys[last] == names[-1]:
                    if last > first + 1:
                        found.append(Candidate(first, last + 1, target, "fuzzy"))
                    break
    return found


@lru_cache(maxsize=4096)
def _personal_name(value: str) -> list[str]:
    return personal_name(without_qualifier(value))


def _places(keys: list[str], key: str) -> list[int]:
    return [index for index, each in enumerate(keys) if each == key] if key in keys else []
