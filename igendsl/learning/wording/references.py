"""How the texts refer to entities: pronouns, `who` or `which`, and `the trail` for a trail."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from igendsl.knowledge.frames import Frame
from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.syntax import Category, Name, Path, Production, Statement, Words
from igendsl.learning.evidence import hint
from igendsl.learning.matched import MatchedText
from igendsl.learning.wording.attributes import MIN_RECORDS
from igendsl.learning.wording.kinds import NAME_ENDS, Sign, has_any, signs_of
from igendsl.learning.wording.lexicon import Lexicon, is_content, word_at
from igendsl.learning.wording.marks import Mark, MarkedText
from igendsl.realizing.finishing import english

X = "x"
FORMS = {
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "they": ("they", "them", "their"),
    "it": english.NEUTER,
}
_FAMILY = {form: family for family, forms in FORMS.items() for form in forms}
_SURE = 0.9
_MOSTLY = 0.6
"""Enough for `they`, which claims no gender."""


def mark_descriptions(texts: Iterable[MarkedText], lexicon: Lexicon) -> None:
    """In a flat record, `the trail` or `this trail` can only be a mention of its subject."""
    for text in texts:
        frames = text.pool.record.frames
        if len(frames) > 1 or frames[0].label is not None or text.pool.name(frames[0]) is None:
            continue
        for sentence, starts in zip(text.sentences, text.starts, strict=True):
            for place in range(len(sentence) - 2, -1, -1):
                noun, after = word_at(sentence, place + 1), sentence[place + 2 : place + 3]
                if noun in lexicon.kinds and sentence[place] in ("the", "this"):
                    goes_on = after and (isinstance(after[0], Mark) or is_content(after[0]))
                    if not goes_on or lexicon.is_finite(sentence, place + 2):
                        sentence[place : place + 2] = [Mark(noun, "pronoun", frames[0], ())]
                        del starts[place + 1]


def learn_references(
    matched: Sequence[MatchedText], relatives: Sequence[tuple[Frame, str]]
) -> tuple[list[Statement], list[Statement]]:
    """The grammar's statements, and the `consult` rules that they need."""
    uses = [
        (match.entity, family)
        for each in matched
        for match in each.matches
        if match.form == "pronoun" and match.entity is not None
        if (family := _FAMILY.get(each.text[match.start : match.end].lower()))
    ]
    statements, rules = _gendered([use for use in uses if use[1] != "it"])
    kinds = [(frame, family == "it") for frame, family in uses if family != "they"]
    kinds += [(frame, word == "which") for frame, word in relatives if word != "that"]
    things = sum(is_thing for _, is_thing in kinds)
    if things >= _SURE * len(kinds) and len(kinds) - things < 30:
        if things >= MIN_RECORDS:
            statements.append(syntax.Pronouns(X, *english.NEUTER, comment=hint(things)))
            statements += [_relative("WHO", "which", None), _relative("THAT", "that", None)]
    elif things <= (1 - _SURE) * len(kinds) and all(f.parent is None for f, _ in kinds):
        statements.append(_relative("WHO", "who", None))
    else:
        groups = [(frame, True) for frame, family in uses if family == "they" and frame.label]
        thing, person = _signs(_by_label([*kinds, *groups], matched))
        if thing is not None:
            only = syntax.And((thing, syntax.Not(person))) if person else thing
            statements.append(syntax.Pronouns(X, *english.NEUTER, only, comment=hint(things)))
            statements.append(_relative("WHO", "which", only))
        if person is not None:
            statements.append(_relative("WHO", "who", person))
    return statements, rules


def _relative(category: str, word: str, condition: syntax.Condition | None) -> Production:
    return Production(Category(category, (Name(X),)), (Words(word),), condition)


def _gendered(uses: Sequence[tuple[Frame, str]]) -> tuple[list[Statement], list[Statement]]:
    """Pronouns by the one attribute whose value tells them apart. With none, nothing is guessed."""
    families: dict[Frame, Counter[str]] = defaultdict(Counter)
    for frame, family in uses:
        families[frame][family] += 1
    tables: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for frame, counts in families.items():
        family = max(sorted(counts), key=counts.__getitem__)
        for facts in frame.facts.values():
            if len(facts) == 1 and facts[0].target is None:
                tables[facts[0].attribute][fold(facts[0].text)][family] += 1
    sure = {
        attribute: {
            value: (family, count)
            for value, counts in sorted(table.items())
            for family, count in counts.items()
            if count >= max(MIN_RECORDS, (_MOSTLY if family == "they" else _SURE) * counts.total())
        }
        for attribute, table in sorted(tables.items())
        if len(table) <= 8
    }
    telling = [name for name, table in sure.items() if len({f for f, _ in table.values()}) > 1]
    if not telling:
        return [], []
    best = max(telling, key=lambda name: sum(count for _, count in sure[name].values()))
    if sum(count for _, count in sure[best].values()) < 0.5 * len(families):
        return [], []
    statements: list[Statement] = [
        syntax.Pronouns(
            X,
            *FORMS[family],
            syntax.Compare(Path.of(X, best), "=", syntax.Constant(value)),
            comment=hint(count),
        )
        for value, (family, count) in sure[best].items()
    ]
    is_nested = any(frame.parent is not None for frame in families)
    path = Path.of(syntax.ANY, best) if is_nested else Path.of(best)
    return statements, [syntax.SelectionRule("consult", path, comment="for pronouns")]


def _by_label(
    kinds: Sequence[tuple[Frame, bool]], matched: Sequence[MatchedText]
) -> list[tuple[Frame, bool]]:
    """What one text shows of a named entity holds wherever else that entity appears."""
    votes: dict[str, Counter[bool]] = defaultdict(Counter)
    for frame, is_thing in kinds:
        if frame.label is not None:
            votes[frame.label][is_thing] += 1
    known = {label: seen[True] > 3 * seen[False] for label, seen in votes.items()}
    records = dict.fromkeys(each.record for each in matched)
    named = [(f, known[f.label]) for r in records for f in r.frames if f.label and f.label in known]
    return [*named, *(each for each in kinds if each[0].label is None)]


def _signs(
    kinds: Sequence[tuple[Frame, bool]],
) -> tuple[syntax.Condition | None, syntax.Condition | None]:
    """The attributes that only things have, and those that only people have."""
    counts: dict[Sign, Counter[bool]] = defaultdict(Counter)
    for frame, is_thing in kinds:
        for sign in signs_of(frame):
            counts[sign][is_thing] += sign[0] != NAME_ENDS
    things = [
        s for s, seen in counts.items() if seen[True] >= max(MIN_RECORDS, 0.95 * seen.total())
    ]
    people = [
        s for s, seen in counts.items() if seen[False] >= max(MIN_RECORDS, 0.7 * seen.total())
    ]
    return has_any(X, things), has_any(X, people)
