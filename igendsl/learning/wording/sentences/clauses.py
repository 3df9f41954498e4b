"""The clauses of a sentence that are true, and are sentences, by themselves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from igendsl.learning.wording.marks import GAP, Mark, Sentence, word_at
from igendsl.learning.wording.sentences.forms import is_figure
from igendsl.learning.wording.sentences.verbs import verbs_in
from igendsl.learning.wording.tagging import Tagger


class Clause(NamedTuple):
    """A clause runs from `start` to `end`, after the words from `joint` that tie it on.

    `subject` has the places of its subject, which may stand in an earlier clause. It is None if the
    clause cannot stand alone.
    """

    joint: int
    start: int
    verb: int
    end: int
    subject: tuple[int, ...] | None

    def places(self) -> list[int]:
        return [*(self.subject or ()), *range(self.verb, self.end)]


def clauses_in(sentence: Sentence, tagger: Tagger) -> list[Clause]:
    """A clause for each verb that a joint parts from the verb before it."""
    found: list[Clause] = []
    for verb in verbs_in(sentence, tagger):
        verb -= verb > 1 and word_at(sentence, verb - 1) in tagger.words("adverbs")
        if not found:
            found.append(_first(sentence, verb, tagger))
        elif later := _later(sentence, verb, found[-1], tagger):
            found[-1:] = [found[-1]._replace(end=later.joint), later]
    return found


def standing_alone(sentence: Sentence, tagger: Tagger) -> Iterator[list[int]]:
    """The places of the whole sentence, and of each clause that can be one."""
    yield (whole := list(range(len(sentence))))
    if tagger.words("conditionals").isdisjoint(each for each in sentence if isinstance(each, str)):
        own = (each.places() for each in clauses_in(sentence, tagger) if each.subject)
        yield from (each for each in own if each != whole)


def breaks_in(sentence: Sentence, tagger: Tagger) -> list[int]:
    """The places after the main verb where a clause, an aside or a prepositional phrase starts."""
    words, clauses = tagger.words, clauses_in(sentence, tagger)
    is_dependent = word_at(sentence, 0) in words("subordinators")
    is_dependent |= bool(clauses) and word_at(sentence, clauses[0].verb - 1) in words("relatives")
    found = []
    for clause in clauses[is_dependent:]:
        is_ranged = False
        for at in range(clause.verb + 1, clause.end):
            word, before = word_at(sentence, at), word_at(sentence, at - 1)
            is_bound = word in words("of_words") or (is_ranged and word in words("range_closers"))
            is_bound |= before in (",", *words("prepositions")) or tagger.is_bound(sentence, at)
            is_bound |= is_infinitive(sentence, at, tagger)
            is_ranged |= word in words("range_openers")
            found += [at] * (word in (",", "(", *words("prepositions")) and not is_bound)
        found.append(clause.end)
    return found


def stretches_in(sentence: Sentence, tagger: Tagger) -> list[range]:
    """The sentence in parts, one for each clause with a subject of its own, less their joints."""
    later = [each for each in clauses_in(sentence, tagger)[1:] if each.start < each.verb]
    edges = [(0, 0), *((each.joint, each.start) for each in later), (len(sentence), 0)]
    return [range(start, end) for (_, start), (end, _) in pairwise(edges)]


def is_infinitive(sentence: Sentence, at: int, tagger: Tagger) -> bool:
    """Whether an infinitive may start here. What goes before may need it: `for $firm to dig`."""
    word = word_at(sentence, at + 1)
    verb = tagger.lexeme(word, "verb") if sentence[at] in tagger.words("infinitive") else None
    is_open = word == GAP and sentence[at] in tagger.words("infinitive")
    return is_open or (verb is not None and verb.lemma == word)


def _first(sentence: Sentence, verb: int, tagger: Tagger) -> Clause:
    """Its subject is without a phrase that goes before it, or an aside after the record's name."""
    words, start = tagger.words, int(word_at(sentence, 0) in tagger.words("asserting_joints"))
    commas = [at for at in range(verb) if word_at(sentence, at) in (",", ":")]
    subject: tuple[int, ...] | None = tuple(range(start, verb))
    if commas and _is_mention(sentence, commas[0] - 1) and commas[0] == 1:
        is_own = commas[-1] == verb - 1 or word_at(sentence, verb - 1) in words("relatives")
        subject = (0,) if is_own else None
    elif not words("relativisers").isdisjoint(word_at(sentence, at) for at in range(1, verb)):
        subject = None
    elif commas and commas[-1] < verb - 1:
        subject = tuple(range(commas[-1] + 1, verb))
    elif word_at(sentence, start) in words("subordinators"):
        subject = None
    return Clause(0, 0, verb, len(sentence), subject)


def _later(sentence: Sentence, verb: int, last: Clause, tagger: Tagger) -> Clause | None:
    """The verb's clause, if a joint stands between it and the `last` one's verb."""
    words = tagger.words
    joints = {",", *words("asserting_joints"), *words("subordinators"), *words("relativisers")}
    places = [at for at in range(last.verb + 1, verb) if word_at(sentence, at) in joints]
    if not places:
        return None
    at = places[-1]
    if (
        places[1:]
        and sentence[at] in words("coordinators")
        and "," not in sentence[places[-2] : at]
    ):
        # In `as Ada and Bo sang` the subject has both names.
        at = places[-2] if at < verb - 1 else at
    word, joint = word_at(sentence, at), at - (word_at(sentence, at - 1) == ",")
    subject: tuple[int, ...] | None = tuple(range(at + 1, verb))
    if word in words("relatives"):
        subject = (joint - 1,) if not subject and _is_mention(sentence, joint - 1) else None
    elif word not in (",", *words("asserting_joints")):
        subject = None
    elif not subject:
        # `was born in Orn and raised in Elm` has one finite verb.
        is_passive = word_at(sentence, last.verb) in words("auxiliaries")
        is_passive &= "participle" in tagger.features(word_at(sentence, verb), "verb")
        is_passive &= word_at(sentence, verb + 1) in words("prepositions")
        subject = None if is_passive else last.subject
    elif word_at(sentence, at + 1) in words("prepositions"):
        subject = None
    if word in words("relativisers") and joint == at:
        return None  # It picks out what it follows.
    return Clause(joint, at + 1, verb, len(sentence), subject)


def _is_mention(sentence: Sentence, at: int) -> bool:
    token = sentence[at]
    return isinstance(token, Mark) and token.entity is not None and not token.tags


def is_count(subject: Sentence) -> bool:
    """Whether it is a bare number, which counts what an earlier clause named: `and 9 passed`."""
    return any(map(is_figure, subject[:1])) and subject[1:] in ([], ["%"])
