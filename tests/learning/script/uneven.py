"""Texts that are paraphrased and damaged, and what to make of those that rules give in their stead.

A paraphraser takes a `Random` and gives a record with the passages of its text. Each passage comes
in three wordings, which are all true.
"""

import re
from collections import Counter
from itertools import product
from random import Random

from tests.learning.script.invented import name

DAMAGED = 0.1
ASIDES = ["More to follow.", "The mayor was there.", "It was the best in 12 years."]


def wrong_number(text, rng):
    numbers = list(re.finditer(r"\d+", text))
    if not numbers:
        return typo(text, rng)
    found = rng.choice(numbers)
    return f"{text[: found.start()]}{int(found[0]) + rng.randint(1, 9)}{text[found.end() :]}"


def extra_sentence(text, rng):
    aside = rng.choice([*ASIDES, f"{name(rng)} declined to comment."])
    at = rng.choice([len(text), *(found.end() for found in re.finditer(r"\.(?= [A-Z])", text))])
    return f"{text[:at]} {aside}{text[at:]}"


def typo(text, rng):
    at = rng.choice([found.start() for found in re.finditer(r"(?=[^\W\d]{2})", text)])
    return text[:at] + rng.choice([text[at + 1] + text[at], text[at]]) + text[at + 2 :]


def uneven_pairs(paraphraser, count, by_passage, seed=1):
    """So many pairs, a tenth of them damaged. Unless `by_passage`, a text keeps to one wording."""
    rng, pairs = Random(seed), []
    for _ in range(count):
        record, passages = paraphraser(rng)
        voice = rng.randrange(3)
        text = "".join(each[rng.randrange(3) if by_passage else voice] for each in passages)
        if rng.random() < DAMAGED:
            text = rng.choice([wrong_number, extra_sentence, typo])(text, rng)
        pairs.append((record, text))
    return pairs


def _sentences(text):
    return Counter(filter(None, re.split(r"(?<=[.!?])\s+|(?<=。)|\n+", text)))


def judged(text, passages):
    """`whole` if the text is the writer's, `short` if it has only their sentences, else `wrong`."""
    true = ["".join(each) for each in product(*passages)]
    if text in true:
        return "whole"
    return "short" if any(_sentences(text) <= _sentences(each) for each in true) else "wrong"


def verdicts(domain, paraphraser, count, seed=1000):
    """For so many new records, the verdict on the domain's text, that text, and a true one."""
    rng = Random(seed)
    for _ in range(count):
        record, passages = paraphraser(rng)
        text = domain.generate(record).text
        yield judged(text, passages), text, "".join(each[0] for each in passages)
