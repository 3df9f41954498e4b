"""Whether a column's values are common words, names or clauses, and the formats that follow.

One value seldom shows it: `Pasture` and `Castle` look alike. All of a column's values, with the
sense of its heading, usually do.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from igendsl import packs
from igendsl.drafting import contents, libraries
from igendsl.drafting.columns import Column
from igendsl.language import syntax as s
from igendsl.packs.en.values import nouns
from igendsl.packs.en.values import vocabulary as general
from igendsl.packs.en.values.headings import cells, senses, vocabulary

STYLES = INLINE, PHRASE, DEFINITE = ("inline", "phrase", "definite")
"""Filters that only a library may use. Each becomes `format` statements that suit the column:
`the role is front desk`, `the cause is a flat tyre`, `in the back garden`."""

AFTER = ("at", "by", "for", "from", "in", "into", "on", "to", "with")
"""After these, a value that has no filter is `definite`."""

_KINDS = ("colour", "discipline", "food", "organism", "sport", "substance")
_MOST, _LONGEST_PHRASE, _LONGEST_MODIFIER = 0.6, 5, 2
_JOINT = re.compile("[,;|/]")
_LOWERING, _AS_IT_IS = s.Filter("continued"), s.Filter("verbatim")
_VALUE = s.Path.of("value")
_PLAIN, _ONE = (s.IsA(_VALUE, s.Name(each)) for each in ("plain_words", "one_thing"))
_OTHER = s.And((_PLAIN, s.Not(_ONE)))

Format = tuple[tuple[s.Filter, ...], s.Condition | None]
"""Filters, and the test of the values that they are for."""


def _share(column: Column, kind: str) -> float:
    return _share_of_items(column, packs.load().hooks.kinds()[kind])


def _share_of_items(column: Column, test: Callable[[str], bool]) -> float:
    """The share of the values that pass. Under a plural, each item of a list is a value."""
    if not column.heading.is_plural:
        return column.share(test)
    items = [each.strip() for text in column.texts for each in re.split("[,;|]", text)]
    return sum(map(test, filter(None, items))) / max(1, len(items))


def is_in_sentence_case(text: str) -> bool:
    first, *others = text.split()
    return first[0].isupper() and any(map(str.islower, others)) and not cells.is_titled(text)


def _is_in_title_case(column: Column) -> bool:
    """Whether the values are categories with a capital on each word: `Sandy Loam`."""
    pack = packs.load()
    is_ordinary = column.share(lambda t: all(nouns.is_common(e, pack) for e in t.split())) == 1
    return column.sense == senses.SORT and is_ordinary and column.share(cells.is_titled) > 0


def is_common(column: Column) -> bool:
    """Whether most values have capitals only because they open a cell."""
    if _is_in_title_case(column) or contents.is_graded(column):
        return contents.is_words(column)
    plain = _share(column, "plain_words")
    is_sort = column.sense == senses.SORT or senses.is_in(column.heading.shape.head, "modified")
    if not contents.is_words(column) or plain < (0.5 if is_sort else _MOST):
        return False
    if is_sort or column.share(str.islower) == 1:
        return True
    if column.heading.shape.head.lower() in libraries.words("name_takers"):
        return plain == 1 and _asks_for_a_thing(column) and _share(column, "one_thing") > 0.5
    if column.share(is_in_sentence_case) or column.share(_is_quality) > 0.5:
        return True
    is_named = _share_of_items(column, cells.is_titled) or contents.has_personal_names(column)
    if is_named or column.sense in (senses.ROLE, senses.SITE):
        return False
    return any(_is_of(column, each) for each in _KINDS) or (len(column.texts) > 1 and plain == 1)


def _is_quality(text: str) -> bool:
    pack, low = packs.load(), text.lower()
    is_said = nouns.is_adjective(low, pack) or bool(nouns.past_participle(low, pack))
    return is_said and nouns.is_common(text, pack)


def _is_of(column: Column, kind: str) -> bool:
    return column.share(lambda text: nouns.is_of(text, (kind,), packs.load())) > 0.5


def has_names(column: Column) -> bool:
    is_capitalised = column.share(lambda t: t[0].isupper() and not is_in_sentence_case(t)) == 1
    is_running = is_common(column) or is_verbal(column) or contents.is_code(column)
    is_plain = _share(column, "plain_words") > 0.5
    is_running = is_running or (is_plain and not contents.has_personal_names(column))
    return contents.is_words(column) and is_capitalised and not is_running


def are_modifiers(column: Column) -> bool:
    """Whether each value can go before the heading's noun: `a slate roof`, `a Fresnel lens`."""
    pack = packs.load()
    closed = pack.word_class("function_words")

    def could(text: str) -> bool:
        said = text.split()
        is_phrase = len(said) <= _LONGEST_MODIFIER and closed.isdisjoint(text.lower().split())
        is_single = not vocabulary.is_plural(said[-1], pack) and not _JOINT.search(text)
        return is_phrase and is_single and not said[-1].isdigit()

    is_other = is_verbal(column) or contents.repeats_heading(column) or contents.is_code(column)
    is_other = is_other or contents.has_personal_names(column)
    return contents.is_words(column) and column.share(could) == 1 and not is_other


def is_verbal(column: Column) -> bool:
    """Whether some values are clauses or commands, which no sentence can take without quotes."""
    is_quoted = column.heading.shape.head in general.words("proper adjective")
    is_sorted = column.sense == senses.SORT and not column.share(lambda text: " " in text)
    is_named = column.share(lambda text: " " in text) == 0 and not is_common(column)
    return is_quoted or (column.share(_has_verb) >= 0.25 and not (is_sorted or is_named))


def _has_verb(text: str) -> bool:
    pack = packs.load()
    said = text.lower().replace(",", "").split()
    if len(said) == 1:
        return senses.is_in(said[0], "mostly_verb") and not nouns.is_adjective(said[0], pack)
    if len(said) < 2 or not text[0].isalpha() or not (text.islower() or is_in_sentence_case(text)):
        return False
    closed = (
        pack.word_class("auxiliaries") | pack.word_class("subject_pronouns") | {"no", "not", "too"}
    )
    first, last = said[0], said[-1]
    is_verb = nouns.has_part(first, "verb", pack) and not first.endswith("ing")
    is_verb = is_verb and (first.endswith("ed") or not nouns.is_adjective(first, pack))
    is_order = is_verb and (senses.is_in(first, "mostly_verb") or not nouns.is_noun(first, pack))
    is_done = bool(nouns.past_participle(last, pack)) and nouns.is_noun(said[-2], pack)
    is_long = len(said) > _LONGEST_PHRASE and "," not in text
    return is_order or is_done or is_long or not closed.isdisjoint(said) or "n't" in text


def without_styles(productions: Sequence[s.Production]) -> tuple[tuple[s.Production, ...], str]:
    """The productions with no filter of `STYLES`, and the first that they had."""
    found: list[str] = []

    def bare(node: s.Node) -> s.Node:
        if not (isinstance(node, s.Slot) and node.filters and node.filters[0].name in STYLES):
            return node
        found.append(node.filters[0].name)
        return replace(node, filters=())

    return tuple(s.rewritten(each, bare) for each in productions), next(iter(found), "")


def formats(column: Column, style: str) -> list[Format]:
    """The formats that give the values a style."""
    if style == DEFINITE:
        test = _definite(column)
        return [((_LOWERING, s.Filter("the")), test)] if test else []
    if not style:
        return []
    if not is_common(column):
        is_loose = style == PHRASE and needs_article(column, is_definite=False)
        return [((s.Filter("quoted"),), s.And((_PLAIN, s.Like(_VALUE, ("* *",)))))] * is_loose
    if _is_in_title_case(column):
        return [((s.Filter("lower"), _AS_IT_IS), None)]
    is_bare = style == INLINE or column.sense in (senses.SORT, senses.STUFF)
    if is_bare or not _share(column, "one_thing"):
        return [((_LOWERING, _AS_IT_IS), _PLAIN)]
    if _asks_for_a_thing(column):
        return [((_LOWERING, s.Filter("a")), _ONE), ((_LOWERING, _AS_IT_IS), _OTHER)]
    quoted = s.Filter("quoted")
    return (
        [((quoted,), None)]
        if column.heading.is_plural
        else [((quoted,), _ONE), ((_LOWERING, _AS_IT_IS), _OTHER)]
    )


def needs_article(column: Column, is_definite: bool) -> bool:
    """Whether some value, such as `Town centre`, would follow a verb or a preposition with none."""
    pack = packs.load()
    bare = column.share(lambda text: is_in_sentence_case(text) and cells.is_one_thing(text, pack))
    posts = column.share(lambda text: " of " in text and _head_sense(text) == senses.ROLE)
    if posts and column.sense == senses.ROLE and not contents.has_personal_names(column):
        return True
    is_named = column.sense in (senses.ROLE, senses.SITE) or contents.has_personal_names(column)
    is_named = is_named or column.heading.is_plural
    if not is_named and column.heading.shape.head.lower() not in libraries.words("name_takers"):
        bare = bare or column.share(lambda t: t.istitle() and cells.is_one_thing(t, pack)) >= 0.3
    return bare > 0 and not (is_definite and _definite(column))


def _head_sense(text: str) -> str:
    pack = packs.load()
    return senses.of_noun(nouns.parse(text, pack).head, pack)


def _asks_for_a_thing(column: Column) -> bool:
    """Whether each value is an instance of its heading, as in `the cause is a leak`.

    Under any other heading it may be a material, a part or a name: `the roof is slate`.
    """
    is_staffed = column.share(lambda text: _head_sense(text) == senses.ROLE) > 0.5
    is_living = column.sense == senses.CREATURE or (column.sense == senses.ROLE and is_staffed)
    is_living = is_living and column.heading.shape.head.lower() not in libraries.words(
        "name_takers"
    )
    return is_living or senses.lemma(column.heading.shape.head, packs.load()) in libraries.words(
        "instances"
    )


def _definite(column: Column) -> s.Condition | None:
    """The test of the values that describe a place or a person, if it is clear that some do."""
    pack = packs.load()
    plain = [each for each in column.texts if cells.is_plain(each, pack)]
    is_named = column.heading.shape.head.lower() in libraries.words("name_takers")
    if is_named or not plain:
        return None
    lone = [each for each in column.texts if " " not in each]
    is_shown = any(map(is_in_sentence_case, plain)) or (
        column.sense != senses.ROLE
        and set(lone) <= set(plain)
        and _share(column, "one_thing") >= 0.5
    )
    if not is_shown:
        return None
    is_placed = all(_head_sense(each) in (senses.SITE, senses.OBJECT) for each in plain)
    if is_placed or all(senses.is_one(each.lower(), pack) for each in plain):
        return _PLAIN
    return _ONE if _share(column, "one_thing") else None
