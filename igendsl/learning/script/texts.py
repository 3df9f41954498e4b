"""The training texts as tokens, and what they show of their writer before any rule is learned."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from statistics import fmean

from rapidfuzz.distance import OSA

from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.gender import gendered_pronouns, gives_gender
from igendsl.learning.matched import Pair
from igendsl.learning.matching.accounts import Account, Accounts
from igendsl.learning.script import lists
from igendsl.learning.script.ends import with_sure_ends
from igendsl.learning.script.tokens import Hole, Token, places, sentences_of, tokens_of, value_holes
from igendsl.learning.subjects import Subject
from igendsl.packs import Pack

Told = tuple[Pair, Subject, str]

_LEAST_MISSPELT = 5
"""Any shorter word is a letter away from some other."""


class Texts:
    """Some texts as `tokens`, a row each."""

    def __init__(self, told: Sequence[Told], cases: Cases, pack: Pack) -> None:
        self.pairs, self.cases, self.pack = [pair for pair, _, _ in told], cases, pack
        self.accounts = accounts = Accounts(Formulas(cases))
        texts = [text.strip() for _, _, text in told]
        candidates = [*accounts.in_words, *accounts.date_names, *accounts.in_digits]
        own = value_holes(texts, accounts, candidates, range(len(texts)))
        holes = [[hole._replace(item=-1) for hole in each] for each in own]
        _add(holes, _other_names(texts, holes, accounts) if cases.derived else [[] for _ in texts])
        _add(holes, lists.list_holes(texts, accounts))
        self._names = {group: self._item_holes(texts, group, holes) for group in cases.groups}
        tokens = [tokens_of(*each, accounts, pack) for each in zip(texts, holes, strict=True)]
        self.tokens = _without_guessed_gender(with_sure_ends(tokens, pack), cases, pack)

    def listed(self, rows: Collection[int]) -> list[list[Token]]:
        """The tokens of these rows, with the words about a list's items as one. Others get none."""
        found = [own if row in rows else [] for row, own in enumerate(self.tokens)]
        for group, names in self._names.items():
            found = lists.with_items(list(map(_with_names, found, names)), group, self.cases)
        return found

    def _item_holes(
        self, texts: Sequence[str], group: Term, holes: list[list[Hole]]
    ) -> list[dict[str, list[int]]]:
        """Add the holes of a list's items; return the words that name each item in each text."""
        items, spans = self.cases.items(group)
        accounts = Accounts(Formulas(items))
        owners = [row for row, span in enumerate(spans) for _ in span]
        own = [each for each in (*accounts.in_words, *accounts.date_names) if not each.term.name]
        found = value_holes(texts, accounts, own, owners)
        _add(holes, [[hole._replace(account=None, item=-1) for hole in each] for each in found])
        distinct: Counter[Account | None] = Counter()
        for text, each in zip(texts, found, strict=True):
            distinct.update(a for a, _ in {(h.account, text[h.start : h.end]) for h in each})
        least = tuning.NEARLY_ALL * max(distinct.values(), default=0)
        telling = [each for each in distinct if each and distinct[each] >= least]
        key = min(telling, key=lambda each: (each.cost, -distinct[each]), default=None)
        names: list[dict[str, list[int]]] = [defaultdict(list) for _ in texts]
        for item, name in enumerate(accounts.texts(key) if key else ()):
            names[owners[item]][name or ""].append(item)
        return names

    @cached_property
    def printed(self) -> list[Counter[Term]]:
        """For each text, how often it prints each term for certain."""
        return [
            Counter(term for token in tokens if len(token.terms) == 1 for term in token.terms)
            for tokens in self._all_listed
        ]

    @cached_property
    def _all_listed(self) -> list[list[Token]]:
        return self.listed(range(len(self.tokens)))

    @cached_property
    def usual(self) -> dict[Term, int]:
        """The fields that most texts print if they can, each with the most times that they do."""
        found = {}
        for term in (*self.cases.fields, *self.cases.lists):
            counts = sorted(each[term] for each in self.printed if each[term])
            if len(counts) >= tuning.MOSTLY_SAID * self.cases.has(term).sum():
                found[term] = counts[-tuning.LEAST_RECURRENCE]
        return found

    @cached_property
    def is_regular(self) -> bool:
        """Whether so many sentences recur that a script may give whole texts.

        Where facts come from other rows or merged lists, nearly all must recur whole.
        """
        shapes = Counter(chain(*self._shapes))
        lone = sum(count == 1 for count in shapes.values()) / shapes.total()
        is_intricate = self.cases.derived and lone > self.slips + tuning.SELDOM
        return not is_intricate and self._regular >= tuning.REGULAR

    @property
    def is_free_prose(self) -> bool:
        """Whether so little recurs that more texts like these would give no script either."""
        return self._regular < tuning.SELDOM_REGULAR and self.repeating < tuning.SELDOM_REPEATING

    @cached_property
    def repeating(self) -> float:
        """The share of the texts with some sentence that several others have, values aside."""
        counts = Counter(shape for own in self._shapes for shape in set(own))
        return fmean(any(counts[s] >= tuning.LEAST_SUBJECTS for s in own) for own in self._shapes)

    @cached_property
    def _shapes(self) -> list[list[tuple[str, ...]]]:
        texts = map(sentences_of, self.tokens)
        return [[tuple(token.shape[1] for token in each) for each in own] for own in texts]

    @cached_property
    def _regular(self) -> float:
        """The share of the sentences of which all runs of three tokens recur."""
        holders: dict[tuple[str, ...], set[int]] = defaultdict(set)
        texts = [list(map(_runs, sentences_of(tokens))) for tokens in self._all_listed]
        for subject, sentences in zip(self.cases.subjects.tolist(), texts, strict=True):
            for run in chain(*sentences):
                holders[run].add(subject)
        recurring = {run for run in holders if len(holders[run]) >= tuning.LEAST_RECURRENCE}
        return fmean(map(recurring.issuperset, chain(*texts)))

    @cached_property
    def slips(self) -> float:
        """The share of the texts that may be wrong: none, unless some have typos."""
        words = {
            t.text for own in self.tokens for t in own if t.kind == "word" and t.text.isalpha()
        }
        least = max(tuning.LEAST_SUBJECTS, tuning.SELDOM * len(self.tokens))
        usual = [word for word in words if len(self._holders[word]) >= least]
        has_typo = any(
            _is_typo(word, other)
            for word in words
            if len(self._holders[word]) == 1
            if not self.pack.lexicon.readings(word.lower())
            for other in usual
        )
        return 1 - tuning.NEARLY_ALL if has_typo else 0.0

    def recurs(self, word: str) -> bool:
        """Whether enough subjects' texts have the word for it to be no typo and no stray name."""
        is_plain = word == word.lower() or word in self._openers
        is_plain = is_plain or bool(self.pack.lexicon.readings(word.lower()))
        least = tuning.LEAST_RECURRENCE if is_plain else tuning.LEAST_SUBJECTS
        return len(self._holders[word]) >= least

    @cached_property
    def _holders(self) -> dict[str, set[int]]:
        holders: dict[str, set[int]] = defaultdict(set)
        for subject, tokens in zip(self.cases.subjects.tolist(), self.tokens, strict=True):
            for token in tokens:
                holders[token.text].add(subject)
        return holders

    @cached_property
    def _openers(self) -> set[str]:
        return {token.text for tokens in self.tokens for token in tokens if token.opens}


def _is_typo(word: str, usual: str) -> bool:
    """Whether two letters are swapped, or one is wrong inside a long word."""
    if OSA.distance(word.lower(), usual.lower(), score_cutoff=1) != 1:
        return False
    is_long = max(len(word), len(usual)) >= _LEAST_MISSPELT and word[-1] == usual[-1]
    return is_long or sorted(word) == sorted(usual)


def _runs(sentence: Sequence[Token]) -> list[tuple[str, ...]]:
    words = ("", *(token.shape[1] for token in sentence), "")
    return [words[at : at + 3] for at in range(len(sentence))]


def _other_names(
    texts: Sequence[str], holes: Sequence[Sequence[Hole]], accounts: Accounts
) -> list[list[Hole]]:
    """Wherever a month, a day or a column is named as it is for some record: no fixed word."""
    derived = set(accounts.cases.derived)
    naming = {*accounts.date_names, *(a for a in accounts.in_words if a.term in derived)}
    names = {
        t[h.start : h.end]
        for t, own in zip(texts, holes, strict=True)
        for h in own
        if h.account in naming
    }
    return [
        [Hole(*at, "value") for name in sorted(names) for at in places(text, name)]
        for text in texts
    ]


def _add(holes: list[list[Hole]], more: Iterable[list[Hole]]) -> None:
    for own, others in zip(holes, more, strict=True):
        own += others


def _with_names(tokens: list[Token], names: dict[str, list[int]]) -> list[Token]:
    """The tokens, each with the item that it names. Items of one name are met in their order."""
    seen: Counter[str] = Counter()
    marked = []
    for token in tokens:
        items = names.get(token.text, ()) if token.kind in ("value", "number") else ()
        marked.append(replace(token, item=items[seen[token.text] % len(items)] if items else -1))
        seen[token.text] += 1
    return marked


def _without_guessed_gender(
    texts: list[list[Token]], cases: Cases, pack: Pack
) -> list[list[Token]]:
    """The texts; with the name for "he" and "she", unless a field states whom each is for."""
    pronouns = gendered_pronouns(pack)
    used = [{pronouns[w][0] for t in own if (w := t.text.lower()) in pronouns} for own in texts]
    counts = Counter(next(iter(each)) for each in used if len(each) == 1)
    is_mixed = len(counts) > 1 and min(counts.values()) >= tuning.LEAST_RECURRENCE
    # Where things have genders too, a pronoun may well follow a noun of the writer's or a field.
    is_personal = pack.articles.get("definite") is None or not _has_gendered_articles(pack)
    people = [cases, *(cases.items(group)[0] for group in cases.groups)]
    is_stated = any(
        gives_gender(f.field[-1], c.categories(f), pack) for c in people for f in c.fields
    )
    if is_stated or not (is_mixed and is_personal):
        return texts
    return [_with_name(own, pronouns) for own in texts]


def _has_gendered_articles(pack: Pack) -> bool:
    lexemes = (each.lexeme for each in pack.lexicon.readings(pack.articles["definite"]))
    return any("feminine" in cell for lexeme in lexemes for cell in lexeme.forms)


def _with_name(tokens: list[Token], pronouns: dict[str, tuple[str, bool]]) -> list[Token]:
    name = next((token for token in tokens if token.kind == "value"), None)
    named: list[Token] = []
    for token in tokens:
        if name is None or token.text.lower() not in pronouns:
            named.append(token)
        else:
            named.append(replace(name, space=token.space, opens=token.opens))
            named += [Token("", "'s")] * pronouns[token.text.lower()][1]
    return named
