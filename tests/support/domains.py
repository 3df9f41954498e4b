"""Small domains from source, and seeded random records and grammars for property tests."""

from __future__ import annotations

from itertools import count
from random import Random
from typing import Any

from hypothesis import given, settings, strategies

from igendsl.domain import Domain

ATTRIBUTES = ("a", "b", "c")
LINKS = ("kin", "part")
WORDS = ("ant", "bee", "cat", "dog", "elk")


def for_seeds(examples: int) -> Any:
    """Run a test on this many seeds, the same ones every time."""
    fixed = settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    return lambda test: fixed(given(seed=strategies.integers(0, 1 << 32))(test))


def domain(*lines: str, matcher: str = "indexed") -> Domain:
    """A domain that selects everything."""
    return Domain.from_source("\n".join(["otherwise select", *lines, ""]), matcher)


def say(record: Any, *lines: str) -> str:
    return domain(*lines).generate(record).text


def nested_record(rng: Random) -> dict[str, Any]:
    """Frames that nest, are shared and form cycles. No value is like another, or part of one."""
    numbers, ids = count(100), []

    def value() -> str:
        return f"{rng.choice(['Hot', 'Cold'])}{next(numbers)}"

    def frame(depth: int) -> dict[str, Any]:
        if ids and rng.random() < 0.3:
            return {"@id": rng.choice(ids)}
        ids.append(f"frame{len(ids)}")
        made: dict[str, Any] = {"@id": ids[-1]}
        if rng.random() < 0.5:
            made["@type"] = rng.choice(["person", "place"])
        for name in ("name", "nick", "sex", *ATTRIBUTES):
            if rng.random() < 0.6 or (name, depth) == ("a", 0):
                made[name] = [value(), value()] if rng.random() < 0.2 else value()
        for name in LINKS:
            if depth < 3 and rng.random() < 0.55:
                made[name] = [frame(depth + 1) for _ in range(rng.randint(1, 2))]
        return made

    return frame(0)


def selection_rules(rng: Random) -> list[str]:
    """Rules for `nested_record`, with every kind of path, limit and condition."""
    conditions = [
        'value like "Hot*"',
        'value not like "Hot*"',
        'a like "Cold*"',
        "value is person",
        "root.b",
        "not ^kin",
        "count(part) > 1",
        'some kin (name like "Hot*")',
    ]
    rules = ["type person", "type place", "consult a"]
    for _ in range(rng.randint(1, 6)):
        steps = ["*"] * (rng.random() < 0.5) + rng.choices(LINKS, k=rng.choice([0, 0, 1, 2]))
        if not steps or rng.random() < 0.7:
            steps.append(rng.choice(["name", "name", "nick", "sex", *ATTRIBUTES]))
        rule = f"{rng.choice(['select', 'select', 'select', 'omit', 'consult'])} {'.'.join(steps)}"
        rule += " first 1" * (rule.startswith("select") and rng.random() < 0.2)
        rules.append(rule + f" if {rng.choice(conditions)}" * (rng.random() < 0.4))
    return [*rules, f"otherwise {rng.choice(['omit', 'select'])}"]


def flat_grammar(rng: Random) -> list[str]:
    """A finite grammar with no prelude over `ATTRIBUTES`, and examples that rank its sentences."""

    def words(least: int = 1) -> list[str]:
        return rng.choices(WORDS, k=rng.randint(least, 2))

    def literal() -> str:
        return f'"{" ".join(words())}"'

    lines = ["set prelude = none", "set work = 1000000"]
    for tag in ATTRIBUTES:
        for _ in range(rng.randint(1, 2)):
            lines.append("P -> " + " ".join(rng.sample([literal(), f"${tag}"], 2)))
    one, other = rng.sample(ATTRIBUTES, 2)
    lines += [f"P -> ${one} {literal()} ${other}", f"Q -> P {literal()} P", "Q -> P"]
    lines += ['S -> Q "."', f'S -> {literal()} Q P "."']
    for _ in range(rng.randint(1, 5)):
        tags = rng.sample([*ATTRIBUTES, "other"], rng.randint(1, 4))
        tokens = [token for tag in tags for token in (*words(0), f"[{tag}]")]
        lines.append(f'example "{" ".join(tokens)}."')
    return lines
