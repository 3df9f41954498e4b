"""From pairs to a script: the sentences of a text in order, each with its choices."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise

from igendsl.knowledge.conditions import Conditions
from igendsl.language.settings import Settings
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Term
from igendsl.learning.conditions.formulas import Formulas
from igendsl.learning.gender import gendered_pronouns, gives_gender
from igendsl.learning.matched import Pair
from igendsl.learning.matching.accounts import Account, Accounts
from igendsl.learning.script import lists
from igendsl.learning.script.coverage import Usage, narrowed
from igendsl.learning.script.factoring import Built, Factorer, Vocabulary
from igendsl.learning.script.parts import Value, leaves, respaced, said, tests_in, tidied
from igendsl.learning.script.roles import Role, find_roles
from igendsl.learning.script.tokens import (
    Example,
    Hole,
    Token,
    sentences_of,
    text_of,
    tokens_of,
    value_holes,
)
from igendsl.learning.script.writing import Line
from igendsl.learning.subjects import Subject
from igendsl.learning.verdicts import Reason, SentenceVerdict
from igendsl.packs import Pack
from igendsl.text.sentences import sentence_spans
from igendsl.text.tokens import token_texts


@dataclass(frozen=True, slots=True)
class Script:
    """The `lines` about the `cases`, and what became of each training sentence.

    The `usual` fields are those that writers nearly always print if a record has them.
    """

    lines: list[Line]
    cases: Cases
    verdicts: list[SentenceVerdict]
    usual: frozenset[Term]

    @property
    def reproduced(self) -> float:
        """The share of the texts' characters that are in sentences which the script gives."""
        given = sum(len(each.sentence) for each in self.verdicts if each.reason == "learned")
        return given / sum(len(each.sentence) for each in self.verdicts)

    @property
    def explained(self) -> float:
        """The share of the sentences that the script has a wording for, or knows not to say."""
        known = (v.is_explained or v.reason in ("disputed", "unexplained") for v in self.verdicts)
        return sum(known) / len(self.verdicts) if self.lines else 0


class _Texts:
    """Some texts as tokens, a row each."""

    def __init__(
        self, told: Sequence[tuple[Pair, Subject, str]], conditions: Conditions, pack: Pack
    ) -> None:
        self.pairs = [pair for pair, _, _ in told]
        frames = [pair.record.roots[0] for pair in self.pairs]
        self.cases = cases = Cases(frames, [subject for _, subject, _ in told], conditions)
        self.accounts = accounts = Accounts(Formulas(cases))
        texts = [text.strip() for _, _, text in told]
        candidates = [*accounts.in_words, *accounts.date_names, *accounts.in_digits]
        own = value_holes(texts, accounts, candidates, range(len(texts)))
        holes = [[hole._replace(item=-1) for hole in each] for each in own]
        _add(holes, lists.list_holes(texts, accounts))
        named = {group: self._item_holes(texts, group, holes) for group in cases.groups}
        self.tokens = self.unlisted = tokens_of(texts, holes, accounts, pack)
        for group, names in named.items():
            marked = list(map(_with_names, self.tokens, names))
            self.tokens = lists.with_items(marked, group, cases)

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
            for tokens in self.tokens
        ]

    @cached_property
    def usual(self) -> dict[Term, int]:
        """The fields that most texts print if they can, each with the most times that they do."""
        found = {}
        for term in (*self.cases.fields, *self.cases.lists):
            counts = sorted(each[term] for each in self.printed if each[term])
            if len(counts) >= tuning.MOSTLY_SAID * self.cases.has(term).sum():
                found[term] = counts[-tuning.LEAST_RECURRENCE]
        return found

    def regularity(self) -> float:
        """The share of the sentences in which every run of three tokens recurs across subjects."""
        holders: dict[tuple[str, ...], set[int]] = defaultdict(set)
        sentences = []
        for subject, tokens in zip(self.cases.subjects.tolist(), self.tokens, strict=True):
            for sentence in sentences_of(tokens):
                words = ("", *(token.shape[1] for token in sentence), "")
                sentences.append(runs := [words[at : at + 3] for at in range(len(sentence))])
                for run in runs:
                    holders[run].add(subject)
        recur = (
            all(len(holders[r]) >= tuning.LEAST_RECURRENCE for r in runs) for runs in sentences
        )
        return sum(recur) / max(len(sentences), 1)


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


def learn_script(
    pairs: Sequence[Pair], subjects: Sequence[Subject], conditions: Conditions, pack: Pack
) -> Script | None:
    """The script of the texts' writer; None if their sentences do not recur."""
    told = [
        (pair, subject, text)
        for pair, subject in zip(pairs, subjects, strict=True)
        for text in pair.texts
        if pair.record.roots and text.strip()
    ]
    step = -(-len(told) // tuning.TEXTS_PROBED)
    if not _is_promising(told[::step]):
        return None
    texts = _Texts(told[::step], conditions, pack)
    if texts.regularity() < tuning.REGULAR:
        return None
    if step > 1:
        texts = _Texts(told[: tuning.MOST_SCRIPT_TEXTS], conditions, pack)
    scripts = [_whole_script(texts, texts.tokens, pack)]
    is_listed = any(token.items for tokens in texts.tokens for token in tokens)
    if is_listed and not (scripts[0] and scripts[0].reproduced == 1):
        # Items that are named side by side may each have a part of their own, as on a podium.
        scripts.append(_whole_script(texts, texts.unlisted, pack))
    script = max(filter(None, scripts), key=lambda script: script.reproduced, default=None)
    return None if script is None or _needs_recombining(script, texts, pack) else script


def _needs_recombining(script: Script, texts: _Texts, pack: Pack) -> bool:
    """Whether writers freely word plain facts, several of which a record may lack. Whole sentences
    would then often not apply, and the prose learner has phrases for any company of facts."""
    tests = [test for line in script.lines for test in tests_in(line.parts)]
    values = [p for line in script.lines for p in leaves(line.parts) if isinstance(p, Value)]
    is_plain = all(test.relation in ("present", "=") for test in tests) and not any(
        each.account.term.name for each in values
    )
    optional = sum(not texts.cases.has(term).all() for term in texts.usual)
    is_cut = pack.language.startswith(Settings().language)
    return is_cut and is_plain and script.reproduced < tuning.MOSTLY and optional >= tuning.SPARSE


def _whole_script(texts: _Texts, given: list[list[Token]], pack: Pack) -> Script | None:
    """The script for one reading of the texts; None if it leaves too much of them unexplained."""
    factorer = Factorer(texts.accounts, _vocabulary(texts, pack))
    tokens = _without_guessed_gender(given, texts.cases, pack)
    roles = find_roles(list(map(sentences_of, tokens)))
    examples = [_examples(role, len(tokens)) for role in roles]
    script = _script(roles, examples, factorer, texts)
    printed = (
        p.account.term for line in script.lines for p in leaves(line.parts) if isinstance(p, Value)
    )
    if factorer.tests.offer(each for each in printed if each.name):
        script = _script(roles, examples, factorer, texts)
    is_whole = _completeness(script, texts, factorer) >= tuning.NEARLY_ALL
    return script if is_whole and script.explained >= tuning.SCRIPT_EXPLAINS else None


def _is_promising(told: Sequence[tuple[Pair, Subject, str]]) -> bool:
    """A quick look, which takes for a value any number, capitalised word or word of the record."""
    holders: dict[tuple[str, str], set[int]] = defaultdict(set)
    sentences: list[list[tuple[str, str]]] = []
    for pair, subject, text in told:
        held = " ".join(each.text for each in pair.record.facts).lower()
        for start, end in sentence_spans(text):
            words = [
                "" if w.lower() in held or not w.islower() else w
                for w in token_texts(text[start:end])
            ]
            sentences.append(runs := list(pairwise(words)))
            for run in runs:
                holders[run].add(subject)
    recur = (
        all(len(holders[run]) >= tuning.LEAST_RECURRENCE for run in runs) for runs in sentences
    )
    return sum(recur) >= tuning.PROMISING * len(sentences)


def _completeness(script: Script, texts: _Texts, factorer: Factorer) -> float:
    """The share of texts whose usual fields the script prints too, and no more often than usual."""
    whole = 0
    for row, theirs in enumerate(texts.printed):
        holds = partial(factorer.holds, row)
        ours = Counter(term for line in script.lines for term in said(line.parts, holds))
        read = {each for term in ours for each in term.inputs}
        lacks = any(term in theirs and not term.inputs <= read for term in texts.usual)
        whole += not lacks and all(ours[term] <= most for term, most in texts.usual.items())
    return whole / len(texts.printed)


def _script(
    roles: Sequence[Role], examples: Sequence[list[Example]], factorer: Factorer, texts: _Texts
) -> Script:
    """Each role's tree. A free choice in one narrows the evidence for those that follow suit."""
    for each in examples:
        factorer.notice(each)
    script, breaks = Script([], texts.cases, [], frozenset(texts.usual)), False
    factorer.owed = set(texts.usual)
    free: list[frozenset[int]] = []
    usage = Usage(texts.tokens, factorer.tests)
    for role, given in zip(roles, examples, strict=True):
        for kept in free:
            if factorer.depends(given, kept):
                given = list(narrowed(factorer.tests, given, kept)) or given
        built = factorer.sentence(given)
        parts, breaks = tidied(usage.confined(built.parts, built.kept)), breaks or role.breaks
        if parts and len(built.kept) < tuning.NEARLY_ALL * len(given):
            free.append(built.kept)
        if parts and any(leaves(parts)):
            parts = respaced(parts, " " if breaks or not script.lines else _lead(role))
            script.lines.append(Line(parts, len(built.kept & role.sentences.keys()), breaks))
            factorer.owed -= {p.account.term for p in leaves(parts) if isinstance(p, Value)}
            breaks = False
        for row, sentence in role.sentences.items():
            reason = _reason(sentence, row, built, factorer)
            at = texts.pairs[row].record.at
            script.verdicts.append(SentenceVerdict(at, text_of(sentence).strip(), *reason))
    return script


def _examples(role: Role, size: int) -> list[Example]:
    """Each text's sentence, or nothing. Where a sentence stands is not a part of it."""
    return [
        Example(
            row, (replace(own[0], space=" "), *own[1:]) if (own := role.sentences.get(row)) else ()
        )
        for row in range(size)
    ]


def _lead(role: Role) -> str:
    """What parts the role's sentences from those before them in a paragraph."""
    spaces = Counter(
        each[0].space for each in role.sentences.values() if each[0].space.count("\n") < 2
    )
    if len(spaces) > 1:
        spaces.pop("", None)
    return spaces.most_common(1)[0][0] if spaces else " "


def _vocabulary(texts: _Texts, pack: Pack) -> Vocabulary:
    holders: dict[str, set[int]] = defaultdict(set)
    for subject, tokens in zip(texts.cases.subjects.tolist(), texts.tokens, strict=True):
        for token in (*tokens, *(t for each in tokens for item in each.items for t in item.tokens)):
            holders[token.text].add(subject)
    openers = {token.text for tokens in texts.tokens for token in tokens if token.opens}

    def recurs(word: str) -> bool:
        is_plain = (
            word == word.lower() or word in openers or bool(pack.lexicon.readings(word.lower()))
        )
        return len(holders[word]) >= (
            tuning.LEAST_RECURRENCE if is_plain else tuning.LEAST_SUBJECTS
        )

    return Vocabulary(pack, recurs)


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


def _reason(
    sentence: Sequence[Token], row: int, built: Built, factorer: Factorer
) -> tuple[Reason, str]:
    recurs = factorer.vocabulary.recurs
    if rare := [t.text for t in sentence if t.kind == "word" and not recurs(t.text)]:
        return "rare", rare[0]
    failures = (factorer.failures.get((row, token)) for token in sentence)
    if failure := next(filter(None, failures), None):
        return failure
    if not built.parts:
        return "unpredicted", ""
    return "learned" if row in built.kept else "synonym", ""
