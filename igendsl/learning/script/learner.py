"""From pairs to a script, if their writer follows one: a text's sentences, with their choices."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import fmean

from igendsl.language.settings import Settings
from igendsl.language.syntax import key
from igendsl.learning import tuning
from igendsl.learning.conditions.cases import Cases, Term
from igendsl.learning.corpus import Source
from igendsl.learning.matched import Pair
from igendsl.learning.script.composing import Composer, share_of
from igendsl.learning.script.deriving import Derived, derive
from igendsl.learning.script.parts import Line, Value, leaves, terms_of
from igendsl.learning.script.texts import Texts, Told
from igendsl.learning.subjects import Subject
from igendsl.learning.training import Training
from igendsl.learning.verdicts import SentenceVerdict
from igendsl.packs import Pack
from igendsl.text.sentences import sentence_spans
from igendsl.text.tokens import token_texts


@dataclass(frozen=True, slots=True)
class Script:
    """The `lines` about the `cases`, and what became of each training sentence.

    The `usual` fields are those that writers nearly always print if a record has them, and
    the script is `complete` in them for a share of the texts. It has some sentence of the share
    that it has `quoted`. One that `is_careful` says only what no text tells against.
    """

    lines: list[Line]
    cases: Cases
    derived: Derived
    verdicts: list[SentenceVerdict]
    usual: frozenset[Term]
    is_careful: bool
    complete: float
    quoted: float

    @property
    def reproduced(self) -> float:
        """The share of the texts' characters that are in sentences which the script gives."""
        return share_of(self.verdicts, "learned")

    @property
    def explained(self) -> float:
        """The share of the sentences that the script has a wording for, or knows not to say."""
        known = (v.is_explained or v.reason in ("rivalled", "unexplained") for v in self.verdicts)
        is_withheld = any(each.reason == "rivalled" for each in self.verdicts)
        return sum(known) / len(self.verdicts) if self.lines or is_withheld else 0


def learn_script(training: Training, sources: Sequence[Source], is_public: bool) -> Script | None:
    """The script of the texts' writer; None if their sentences do not recur.

    If attributes' names are `is_public`, those of few subjects may be learned.
    """
    told = _told(training.pairs, training.subjects)
    step = -(-len(told) // tuning.TEXTS_PROBED)
    least = 1 if is_public else tuning.LEAST_SUBJECTS

    def read(told: Sequence[Told], derived: Derived | None = None) -> Texts:
        frames, subjects = [p.record.roots[0] for p, _, _ in told], [s for _, s, _ in told]
        terms = derived.terms if derived else None
        cases = Cases(frames, subjects, training.conditions, (), terms, least)
        return Texts(told, cases, training.pack)

    if not _is_promising(told[::step]):
        return None
    if step > 1 and read(told[:: len(told) // tuning.FIRST_PROBED]).is_free_prose:
        return None
    pairs, derived = derive(training, sources)
    told = _told(pairs, training.subjects)
    texts = read(told[::step], derived)
    is_regular = texts.is_regular
    if not (is_regular or texts.repeating >= tuning.MOSTLY):
        return None
    if step > 1:
        texts = read(told[: tuning.MOST_SCRIPT_TEXTS], derived)
    return _accepted(texts, derived, is_regular, training.pack)


def _accepted(texts: Texts, derived: Derived, is_regular: bool, pack: Pack) -> Script | None:
    """The best script, if it gives whole texts or else careful parts of them."""
    script = _best(texts, derived) if is_regular else _composed(texts, derived, knows_more=True)
    is_whole = (
        is_regular
        and script.complete >= tuning.NEARLY_ALL
        and script.explained >= tuning.SCRIPT_EXPLAINS
    )
    if not (is_whole or (script.is_careful and script.quoted >= tuning.MOSTLY)):
        return None
    return None if _needs_recombining(script, texts, pack) else script


def _told(pairs: Sequence[Pair], subjects: Sequence[Subject]) -> list[Told]:
    return [
        (pair, subject, text)
        for pair, subject in zip(pairs, subjects, strict=True)
        for text in pair.texts
        if pair.record.roots and text.strip()
    ]


def _composed(texts: Texts, derived: Derived, knows_more: bool) -> Script:
    composer = Composer(texts, knows_more)
    best = composer.compose()
    own = best.rules.verdicts.values()
    lines, verdicts = composer.vouched(best)
    return Script(
        lines,
        texts.cases,
        derived,
        verdicts,
        frozenset(texts.usual),
        knows_more,
        float(composer.complete(best.rules.lines).mean()),
        fmean(any(each.is_explained for each in verdicts) for verdicts in own),
    )


def _best(texts: Texts, derived: Derived) -> Script:
    """A careful script if the writer draws on other rows, of which there may be no end of uses,
    or says what no formula gives; or else one that takes their free choices for paraphrases."""
    careful = cache(lambda: _composed(texts, derived, knows_more=True))
    if names := {key(each.name) for each in texts.cases.derived}:
        printed = terms_of(part for line in careful().lines for part in leaves(line.parts))
        is_drawn_on = any(path[0] in names for term in printed for path in term.inputs)
        if is_drawn_on and not texts.slips and careful().complete >= tuning.MOSTLY:
            return careful()
    script = _composed(texts, derived, knows_more=False)
    lost = share_of(script.verdicts, "unexplained", "unpredicted")
    if lost <= tuning.SELDOM and share_of(script.verdicts, "rare") <= 1 - tuning.NEARLY_ALL:
        return script
    # Slips that leave no typo tell against every sentence, and are no sign of knowing more.
    is_as_full = careful().complete >= tuning.MOSTLY * script.complete
    return careful() if is_as_full and careful().quoted >= tuning.MOSTLY else script


def _needs_recombining(script: Script, texts: Texts, pack: Pack) -> bool:
    """Whether writers freely word plain facts, several of which a record may lack. Whole sentences
    would then often not apply, and the prose learner has phrases for any company of facts."""
    values = [p for line in script.lines for p in leaves(line.parts) if isinstance(p, Value)]
    is_plain = not any(each.account.term.name for each in values)
    optional = sum(not texts.cases.has(term).all() for term in texts.usual)
    is_cut = pack.language.startswith(Settings().language)
    return is_cut and is_plain and script.reproduced < tuning.MOSTLY and optional >= tuning.SPARSE


def _is_promising(told: Sequence[Told]) -> bool:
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
