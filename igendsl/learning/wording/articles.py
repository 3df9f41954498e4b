"""Where `the` belongs to a name, as in `the United Isles`, and where to the words around it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from igendsl.knowledge.values import fold
from igendsl.language import syntax
from igendsl.language.syntax import Filter, Format, key
from igendsl.learning.evidence import hint
from igendsl.learning.wording.attributes import MIN_RECORDS, Attributes
from igendsl.learning.wording.formats import VALUE, Tally, value_of
from igendsl.learning.wording.lexicon import INDEFINITES, Lexicon, is_content, word_at
from igendsl.learning.wording.marks import Mark, MarkedText, Sentence
from igendsl.realizing.finishing import english

_BEFORE_BARE_NAMES = english.PREPOSITIONS | english.COPULAS | INDEFINITES
_MOST_VALUES = 0.7
_ENOUGH_WRITERS = 0.35
"""Writers leave out a needed article far more often than they add a wrong one."""

_OFTEN = 30


@dataclass(frozen=True, slots=True)
class Articles:
    """The format for names that take `the`, and the tags whose other values take it too."""

    formats: list[Format]
    tags: frozenset[str]


def learn_articles(
    texts: Sequence[MarkedText], attributes: Attributes, lexicon: Lexicon
) -> Articles:
    by_value: dict[str, Tally] = defaultdict(Tally)
    by_tag: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for mark, value, before in _uses(texts, lexicon):
        has_article = before == english.DEFINITE
        if not mark.is_loose and not value[0].isdigit():
            by_value[value].add(has_article)
        for tag in mark.tags:
            by_tag[key(tag.name)][value].add(has_article)
    patterns, explained = _patterns(by_value, attributes)
    tags = set()
    for name, tallies in by_tag.items():
        own = [tally.is_usual(0.5) for value, tally in tallies.items() if value not in explained]
        if own and sum(own) >= _MOST_VALUES * len(own):
            tags.add(name)
    is_graph = any(text.pool.record.roots[0].label is not None for text in texts)
    counted = [] if is_graph else _indefinites(texts, attributes, lexicon)
    if not patterns:
        return Articles(counted, frozenset(tags))
    # In a graph any name may stand anywhere; elsewhere a pattern is trusted where it was seen.
    seen = [name for name, tallies in sorted(by_tag.items()) if explained.intersection(tallies)]
    scope = () if is_graph else tuple(syntax.Slot(attributes.spelling[name]) for name in seen)
    evidence = hint(sum(by_value[value].yes for value in explained))
    condition: syntax.Condition = syntax.Like(VALUE, tuple(sorted(patterns)))
    if bare := _exceptions(by_value, set(patterns), attributes):
        among = syntax.Member(VALUE, tuple(map(syntax.Constant, bare)))
        condition = syntax.And((condition, syntax.Not(among)))
    named = Format(scope, (Filter("the"),), condition, comment=evidence)
    return Articles([named, *counted], frozenset(tags))


def _indefinites(
    texts: Sequence[MarkedText], attributes: Attributes, lexicon: Lexicon
) -> list[Format]:
    """The values that take `a` among a tag's others that do not: `of a stroke`, but `of cancer`."""
    tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for mark, value, before in _uses(texts, lexicon):
        name = key(mark.tags[0].name) if len(mark.tags) == 1 else ""
        if name and name not in attributes.categorical and mark.surface.islower():
            tallies[name][fold(value)].add(before in INDEFINITES)
    formats = []
    for name, values in sorted(tallies.items()):
        counted = sorted(
            value
            for value, tally in values.items()
            if min(tally.yes, attributes.records[value]) >= MIN_RECORDS
            and not value.endswith("s")
            and tally.is_usual(0.3)
        )
        if counted and sum(t.yes for t in values.values()) < sum(t.no for t in values.values()):
            tags = (syntax.Slot(attributes.spelling[name]),)
            among = syntax.Member(VALUE, tuple(map(syntax.Constant, counted)))
            formats.append(Format(tags, (Filter("a"),), among))
    return formats


def settle_articles(texts: Sequence[MarkedText], articles: Articles, lexicon: Lexicon) -> None:
    """Take out each `the` that belongs to a name, so that the template suits any other name."""
    for text in texts:
        for sentence, starts in zip(text.sentences, text.starts, strict=True):
            for place in range(len(sentence) - 1, 0, -1):
                mark = sentence[place]
                if not isinstance(mark, Mark) or word_at(sentence, place - 1).lower() != "the":
                    continue
                is_own = any(english.has_article(fact.text) for fact in mark.facts)
                is_kept = (mark.entity is None or place > 1) and not is_own
                is_kept &= any(key(tag.name) in articles.tags for tag in mark.tags)
                if not (is_kept or mark.words) and _ends_noun_phrase(sentence, place, lexicon):
                    starts[place] = starts[place - 1]
                    del sentence[place - 1], starts[place - 1]


def _uses(texts: Sequence[MarkedText], lexicon: Lexicon) -> Iterator[tuple[Mark, str, str]]:
    """Each value that stands where it could take an article or not, with the word before it."""
    for text in texts:
        for sentence in text.sentences:
            for place, mark in enumerate(sentence):
                if isinstance(mark, Mark) and _ends_noun_phrase(sentence, place, lexicon):
                    value = value_of(mark, text)
                    before = word_at(sentence, place - 1) if place else english.OF
                    is_open = before in _BEFORE_BARE_NAMES or before == "the"
                    if value and is_open and not english.has_article(value):
                        yield mark, value, before


def _patterns(by_value: dict[str, Tally], attributes: Attributes) -> tuple[list[str], set[str]]:
    """The first words, last words and whole names that call for `the`, and the values they fit."""
    fitting: dict[str, list[str]] = defaultdict(list)
    for value in by_value:
        for pattern in _patterns_of(value):
            # A word that is a name by itself, such as a town's, says nothing of longer names.
            if pattern == value or not attributes.records[fold(pattern.strip("* "))]:
                fitting[pattern].append(value)
    patterns, explained = [], set[str]()
    for pattern, values in sorted(fitting.items(), key=lambda each: (-len(each[1]), each[0])):
        usual = [value for value in values if by_value[value].is_usual(_ENOUGH_WRITERS)]
        uses = sum(by_value[value].yes for value in usual if value not in explained)
        if "*" not in pattern:
            is_shared = uses >= _OFTEN and by_value[pattern].is_usual(
                0.25 if pattern.islower() else 0.5
            )
        else:
            # A name's head comes last; a first word may be any adjective, and must show more.
            least = MIN_RECORDS if pattern.startswith("*") else 2 * MIN_RECORDS
            is_shared = len(usual) >= least or (len(usual) > 1 and uses >= _OFTEN / 3)
        is_public = sum(attributes.records[fold(value)] for value in usual) >= MIN_RECORDS
        share = 0.5 if pattern[0] == "*" and pattern[-1] != "*" else _MOST_VALUES
        if is_shared and is_public and uses >= MIN_RECORDS and len(usual) >= share * len(values):
            patterns.append(pattern)
            explained.update(usual)
    return patterns, explained


def _exceptions(
    by_value: dict[str, Tally], patterns: set[str], attributes: Attributes
) -> list[str]:
    """The names that fit a pattern and yet stand bare, such as a `Harald of Norvik`."""
    return sorted(
        value
        for value, tally in by_value.items()
        if tally.no >= 2 * MIN_RECORDS and not tally.is_usual(0.1)
        if attributes.records[fold(value)] >= MIN_RECORDS
        and not patterns.isdisjoint(_patterns_of(value))
    )


def _patterns_of(value: str) -> list[str]:
    words = value.split()
    if "*" in value or value.endswith(")") or not words:
        return []
    if english.OF in words[1:-1]:
        head = words.index(english.OF, 1) - 1
        return [value, f"{words[0]} *", f"{'* ' * bool(head)}{words[head]} of *", "* of *"]
    if len(words) == 1 or "," in value:
        return [value]
    return [value, f"{words[0]} *", f"* {words[-1]}"]


def _ends_noun_phrase(sentence: Sentence, place: int, lexicon: Lexicon) -> bool:
    if place + 1 == len(sentence):
        return True
    after = sentence[place + 1]
    if isinstance(after, Mark):
        return False
    is_verb = lexicon.is_finite(sentence, place + 1) or lexicon.is_participle(sentence, place + 1)
    return is_verb or not is_content(after)
