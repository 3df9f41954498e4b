"""The plainest sentence for a fact, from its attribute's name: `the contractor is $contractor`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from igendsl.knowledge.values import flag_of
from igendsl.learning import tuning
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.cutting import Piece, S
from igendsl.learning.wording.harvesting import sentence_template
from igendsl.learning.wording.marks import POSSESSIVE, Joined, Mark, MarkedText, Sentence
from igendsl.learning.wording.sentences.forms import is_figure, is_reworded
from igendsl.learning.wording.sentences.instances import Instance
from igendsl.learning.wording.sentences.verbs import verbs_in
from igendsl.learning.wording.tagging import Tagger


def labels(texts: Sequence[MarkedText], tagger: Tagger) -> Iterator[Instance]:
    """One for each attribute whose name is a singular noun phrase, and whose values are words.

    A number would lack its unit. The verb has the tense of most of the writers' sentences.
    """
    copulas = sorted(tagger.words("singular_copulas"))
    sentences = (each for text in texts for each in text.sentences)
    verbs = [str(each[at]) for each in sentences for at in verbs_in(each, tagger)[:1]]
    is_past = 2 * sum("past" in tagger.features(each, "verb") for each in verbs) > len(verbs)
    known: set[str] = set()
    for text in sorted(texts, key=lambda each: each.text):
        for mark in filter(_is_word, text.marks()):
            words = name_words(name := mark.tags[0].name)
            if name not in known and _is_noun_phrase(words, tagger):
                known.add(name)
                yield from _sentences(text, [*words, copulas[is_past], mark], tagger)


def _sentences(text: MarkedText, rest: Sentence, tagger: Tagger) -> Iterator[Instance]:
    """With `the`; and with the subject's name, if it has one, to open a text."""
    root = text.pool.record.roots[0]
    is_named = text.pool.name(root) is not None
    owners: list[Sentence] = [[tagger.pack.articles["definite"]]]
    owners += [[Mark("", "exact", root, ()), Joined(POSSESSIVE)]] * is_named
    for owner in owners:
        tokens, opens = [*owner, *rest], owner is owners[-1]
        piece = Piece(S, [*tokens, Joined(".")], (), 0, "", True)
        if found := sentence_template(text, 0, piece, tagger):
            follows = owner is owners[0]
            yield Instance(found[0], tokens, {}, tuning.A_LABEL, [found[1]], opens, follows)


def _is_word(mark: Mark) -> bool:
    is_plain = len(mark.tags) == len(mark.facts) == 1 and not (is_figure(mark) or is_reworded(mark))
    return is_plain and flag_of(mark.facts[0]) is None


def _is_noun_phrase(words: Sequence[str], tagger: Tagger) -> bool:
    are_known = all(tagger.is_content(w) and tagger.parts(w) & {"noun", "adjective"} for w in words)
    return bool(words) and are_known and tagger.is_singular(words[-1])
