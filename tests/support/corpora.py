"""Small model-written corpora, made from patterns, for the tests of the learners."""

import json
from pathlib import Path
from random import Random

from igendsl.language.formatter import format_statements
from igendsl.learning.learn import learn_domain

TRAILS = Path(__file__).parents[2] / "examples" / "trails"


def trail_pairs():
    rows = map(json.loads, (TRAILS / "pairs.jsonl").read_text(encoding="utf-8").splitlines())
    return [(row, row.pop("text")) for row in rows]


def names(seed=0):
    """Endless invented names, each different."""
    chance, seen = Random(seed), set()
    while True:
        name = "".join(chance.choice("bdfgklmnprtv") + chance.choice("aeiou") for _ in range(3))
        if name not in seen:
            seen.add(name)
            yield name.capitalize() + "x"


def flat(count, attributes, *patterns):
    """Pairs whose text is the patterns in turn. A list gives an attribute's values in turn."""
    new = names()
    pairs = []
    for n in range(count):
        record = {"name": next(new)}
        for attribute, values in attributes.items():
            record[attribute] = next(new) if values is None else values[n // 2 % len(values)]
        pairs.append((record, patterns[n % len(patterns)].format(**record)))
    return pairs


def graph(count, attributes, *patterns, seed=0):
    """Pairs of triples about one subject, `{s}` in the patterns."""
    new = names(seed)
    pairs = []
    for n in range(count):
        subject, values = next(new), {attribute: next(new) for attribute in attributes}
        triples = [[subject, attribute, value] for attribute, value in values.items()]
        text = patterns[n % len(patterns)].format(s=subject, **values)
        pairs.append(({"@triples": triples}, text))
    return pairs


class Learnt:
    def __init__(self, pairs, **options):
        self.learned = learn_domain(pairs, **options)
        self.domain = self.learned.domain()
        self.files = {p: format_statements(s) for p, s in self.learned.files("d").items()}
        self.grammar = self.files["grammars/d.igen"]

    def say(self, record):
        text = self.domain.generate(record)
        assert text.unsaid == []
        return text.text

    def attempt(self, record):
        """The text, which may leave facts unsaid."""
        return self.domain.generate(record).text

    def say_triples(self, *rows):
        return self.say({"@triples": [row.split("|") for row in rows]})
