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
from igendsl.packs.en.values import kinds, nouns
from igendsl.packs.en.values import vocabulary as general
from igendsl.packs.en.values.headings import cells, senses, vocabulary

STYLES = INLINE, PHRASE, DEFINITE = ("inline", "phrase", "definite")
"""Filters that only a library may use. Each becomes `format` statements that suit the column:
`is billed monthly`, `the item is an apron`, `in the back garden`."""

AFTER = ("at", "by", "for", "from", "in", "into", "on", "to", "with")
"""After these, a value that has no filter is `definite`."""

_KINDS = ("colour", "discipline", "food", "organism", "sport", "substance")
_MOST, _LONGEST_PHRASE, _LONGEST_MODIFIER, _MOST_LISTED = 0.6, 5, 2, 40
_COMPASS = re.compile("((north|south|east|west)(ern)?[ -]?)+|central")
_MODEL, _FEW_MODELS = re.compile(r"[A-Z]\d"), 0.25
"""Beside `GP14` and `RS200`, `Solo` and `Mirror` are names too."""
_JOINT = re.compile("[,;|/]")
LOWERING, AS_IT_IS = s.Filter("continued"), s.Filter("verbatim")
VALUE = s.Path.of("value")
PLAIN = s.IsA(VALUE, s.Name("plain_words"))
SPACED = s.And((PLAIN, s.Like(VALUE, ("* *",))))

Format = tuple[tuple[s.Filter, ...], s.Condition | None]
"""Filters, and the test of the values that they are for."""


def among(texts: Sequence[str], value: s.Path | s.Slot = VALUE) -> s.Condition:
    """That the value is one of these, of which a rule lists only so many."""
    return s.Member(value, tuple(map(s.Constant, texts[:_MOST_LISTED])))


def share(column: Column, kind: str) -> float:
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


def is_common(column: Column) -> bool:
    """Whether most values have capitals only because they open a cell."""
    if contents.is_graded(column):
        return contents.is_words(column)
    if contents.has_identifiers(column) or contents.has_personal_names(column):
        return False
    plain = share(column, "plain_words")
    is_sort = column.sense == senses.SORT or senses.is_in(column.heading.shape.head, "modified")
    is_sort = is_sort and column.share(_MODEL.search) < _FEW_MODELS
    if not contents.is_words(column) or plain < (0.5 if is_sort else _MOST):
        return False
    if is_sort or column.share(str.islower) == 1:
        return True
    if column.heading.shape.head.lower() in libraries.words("name_takers"):
        return plain == 1 and asks_for_a_thing(column) and share(column, "one_thing") > 0.5
    if column.share(is_in_sentence_case) or column.share(is_quality) > 0.5:
        return True
    if _share_of_items(column, cells.is_titled) or column.sense in (senses.ROLE, senses.SITE):
        return False
    return any(is_of(column, each) for each in _KINDS) or (len(column.texts) > 1 and plain == 1)


def is_quality(text: str) -> bool:
    pack, low = packs.load(), text.lower()
    is_said = nouns.is_adjective(low, pack) or bool(nouns.past_participle(low, pack))
    return is_said and nouns.is_common(text, pack)


def is_of(column: Column, kind: str) -> bool:
    return column.share(lambda text: nouns.is_of(text, (kind,), packs.load())) > 0.5


def has_names(column: Column) -> bool:
    is_capitalised = column.share(lambda t: t[0].isupper() and not is_in_sentence_case(t)) == 1
    is_running = is_common(column) or is_verbal(column) or contents.is_code(column)
    is_plain = share(column, "plain_words") > 0.5
    is_running = is_running or (is_plain and not contents.has_personal_names(column))
    return contents.is_words(column) and is_capitalised and not is_running


def is_verbal(column: Column) -> bool:
    """Whether some values are clauses or commands, which no sentence can take without quotes."""
    is_quoted = column.heading.shape.head in general.words("proper adjective")
    is_sorted = column.sense == senses.SORT and not column.share(lambda text: " " in text)
    is_named = column.share(lambda text: " " in text) == 0 and not is_common(column)
    is_named = is_named or contents.has_personal_names(column) or has_materials(column)
    return is_quoted or (column.share(has_verb) >= 0.25 and not (is_sorted or is_named))


def has_materials(column: Column) -> bool:
    """Whether the heading asks for a material or a colour, so that `lead` is no command."""
    is_asked = column.heading.shape.head.lower() in libraries.words("makeups")
    return is_asked and column.share(lambda text: len(text.split()) <= _LONGEST_MODIFIER) == 1


def has_verb(text: str) -> bool:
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
    is_passive = bool(nouns.past_participle(last, pack)) and nouns.is_noun(said[-2], pack)
    is_long = len(said) > _LONGEST_PHRASE and "," not in text
    return is_order or is_passive or is_long or not closed.isdisjoint(said) or "n't" in text


def without_styles(
    productions: Sequence[s.Production],
) -> tuple[tuple[s.Production, ...], list[str]]:
    """The productions with no filter of `STYLES`, and each that they had, in order."""
    found: list[str] = []

    def bare(node: s.Node) -> s.Node:
        if not (isinstance(node, s.Slot) and node.filters and node.filters[0].name in STYLES):
            return node
        found.append(node.filters[0].name)
        return replace(node, filters=())

    return tuple(s.rewritten(each, bare) for each in productions), found


def style_of(column: Column, styles: Sequence[str]) -> str:
    """The one style for a column. What a verb leaves to a clause needs that clause's."""
    if PHRASE in styles and not has_places(column):
        return PHRASE
    return next(iter(styles), "")


def formats(column: Column, style: str) -> list[Format]:
    """The formats that give the values any style but `phrase`."""
    lowered, as_typed = (LOWERING, AS_IT_IS), [((AS_IT_IS,), None)] * stands_as_typed(column)
    if style == DEFINITE and has_places(column):
        return [((LOWERING, s.Filter("the")), SPACED)]
    if style and is_common(column):
        return [(lowered, PLAIN)]
    return list(as_typed) if style == INLINE else []


def stands_as_typed(column: Column) -> bool:
    """Whether its values are parties or listed items, whose article and number are not known."""
    is_joined = column.share(lambda text: " & " in text) > 0
    return _has_parties(column) or column.heading.is_plural or is_joined


def is_adverbial(column: Column) -> bool:
    """Whether the values tell how often or how much, and so are no verb's object."""
    return contents.has_frequencies(column) or contents.is_among(column, "grades")


def needs_article(column: Column) -> bool:
    """Whether some value cannot follow a verb or a preposition as it stands: `Town centre`.

    Names can, and so can nouns for many or much.
    """
    if not contents.is_words(column):
        return False
    pack = packs.load()
    items = [each.strip() for text in column.texts for each in _JOINT.split(text) if each.strip()]
    is_named = column.sense in (senses.ROLE, senses.SITE) or contents.has_personal_names(column)
    if is_named or column.heading.shape.head.lower() in libraries.words("name_takers"):
        return not contents.has_personal_names(column) and share(column, "one_thing") > 0.5
    return sum(cells.is_one_thing(each, pack) for each in items) >= 0.3 * len(items)


def is_plain(text: str) -> bool:
    return cells.is_plain(text, packs.load())


def non_names(column: Column) -> list[str]:
    """The values that stand where a name or a code would, and are none: `Unassigned`, `Own`."""
    if contents.is_graded(column) or column.name.endswith("status"):
        return []
    is_coded, is_named = contents.is_code(column), _has_parties(column)
    has_people = column.share(contents.is_personal_name) >= 0.5
    given = plain_names(column)
    is_taking = column.heading.shape.head.lower() in libraries.words("name_takers")

    def is_misfit(text: str) -> bool:
        low = text.lower()
        if low in libraries.words("nobody") or low.startswith(("self-", "own ")):
            return True
        if is_compass(text) or (is_taking and low.startswith(("non-", "un")) and _is_no_noun(low)):
            return True
        if is_named and text.islower() and column.share(str.islower) < 1:
            return True
        is_word = len(text) > 2 and is_plain(text) and text not in given
        is_odd = is_named and (has_people or _is_no_noun(low))
        return is_word and (is_coded or is_odd)

    return [each for each in column.texts if is_misfit(each)][:_MOST_LISTED]


def is_compass(text: str) -> bool:
    return bool(_COMPASS.fullmatch(text.lower()))


def plain_names(column: Column) -> list[str]:
    """The values that are names, though a dictionary has them: `Beth`, and `Mara` among names."""
    pack, is_named = packs.load(), contents.has_personal_names(column)

    def is_name(text: str) -> bool:
        is_rare = text.isalpha() and text.istitle() and not pack.readings(text.lower())
        return contents.is_personal_name(text) or (is_named and is_rare)

    return [each for each in column.texts if is_name(each) and is_plain(each)][:_MOST_LISTED]


def _has_parties(column: Column) -> bool:
    return column.sense == senses.ROLE or contents.has_personal_names(column)


def _is_no_noun(word: str) -> bool:
    """Whether it is mostly an adjective, or says only what someone is: `spare`, `guide`."""
    is_adjective = word in general.words("mostly adjective") or word in cells.UNARTICLED
    is_denied = word.startswith(("non-", "un")) and kinds.is_adjective(word, packs.load())
    is_past = bool(nouns.past_participle(word, packs.load()))
    return is_adjective or is_denied or is_past or senses.is_in(word, "role_sense")


def is_done(word: str) -> bool:
    """Whether a word in lower case is a verb in the past."""
    return bool(vocabulary.participle(word, packs.load()))


def head_sense(text: str) -> str:
    pack = packs.load()
    return senses.of_noun(nouns.parse(text.replace("_", " "), pack).head, pack)


def asks_for_a_thing(column: Column) -> bool:
    """Whether each value is an instance of its heading, as in `the item is an apron`.

    Under any other heading it may be a material, a part or a name: `the roof is slate`.
    """
    shape = column.heading.shape
    if nominal := libraries.listing("nominals", column.name):
        return nominal[0] in libraries.words("instances")
    is_listed = column.head in libraries.words("instances")
    return is_listed and (shape.thing == shape.head or shape.head in libraries.words("happenings"))


def has_places(column: Column) -> bool:
    """Whether it is clear that its common words describe places, and so take `the`."""
    pack = packs.load()
    plain = [each for each in column.texts if cells.is_plain(each, pack)]
    if not plain or column.heading.shape.head.lower() in libraries.words("name_takers"):
        return False
    said = {word for each in plain for word in each.lower().split()}
    if said & pack.word_class("prepositions") - {"of"}:
        return False
    lone = {each for each in column.texts if " " not in each}
    is_shown = any(map(is_in_sentence_case, plain)) or (
        lone <= set(plain) and share(column, "one_thing") >= 0.5
    )
    return is_shown and all(head_sense(each) in (senses.SITE, senses.OBJECT) for each in plain)
