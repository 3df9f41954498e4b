"""What a `{word: ...}` item means in its production. The checks and finishing both ask here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.diagnostics import IgenError, Position, did_you_mean, fault
from igendsl.language.suggestions import listed
from igendsl.packs import Pack, PackError
from igendsl.packs.features import TENSE, Features
from igendsl.packs.forms import Hints, Word, read_form
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NOUN, PARTS_OF_SPEECH, VERB
from igendsl.text.tokens import token_texts

PREDICATES = frozenset({"VP", "VPS", "PREDICATE", "IS"})
"""The categories, in every prelude, whose phrases say something of a subject."""
_VERBLESS = frozenset({"ASIDE", "BRACKET", "MOD"})
_LOOK_BACK = 3
DECLENSION = "declension"
"""The dimension of an adjective's ending that depends on its determiner."""


class Meaning(NamedTuple):
    """The words of a form, the features that the rule gives it, and what it agrees with."""

    words: Sequence[Word]
    features: Features
    tags: Sequence[s.Slot]
    variables: Sequence[str]


def meaning_of(
    form: s.WordForm, production: s.Production, pack: Pack, depth: int = _LOOK_BACK
) -> Meaning:
    """Raises IgenError on a word, a feature or a variable that is not known.

    A word's part of speech depends on those of at most `depth` forms before it.
    """
    own = variables_of(production)
    names = [each for each in form.features if isinstance(each, s.Name)]
    tags = [each for each in form.features if isinstance(each, s.Slot)]
    variables = [each.text for each in names if each.text in own]
    parts = [each.text for each in names if each.text in PARTS_OF_SPEECH and each.text not in own]
    rest = [each.text for each in names if each.text not in (*own, *parts)]
    features = features_named(rest, pack, form.at, [*own, *PARTS_OF_SPEECH])
    hints = _hints(form, production, pack, depth)._replace(has_tag=bool(tags))
    if parts or pack.dimensions.only(features, TENSE):
        hints = hints._replace(part=parts[0] if parts else VERB)
    try:
        return Meaning(read_form(form.word, hints, pack), features, tags, variables)
    except PackError as error:
        is_known = bool(pack.readings(form.word)) and not parts
        hint = "" if is_known else 'check its spelling, or add it with `word "...": noun` or `verb`'
        raise fault("unknown-word", str(error), form.at, hint) from None


def features_named(
    names: Iterable[str], pack: Pack, at: Position | None, others: Iterable[str] = ()
) -> Features:
    """The features with these names; raises IgenError. `others` are also right in that place."""
    names, known = list(names), pack.dimensions.dimension
    try:
        return pack.dimensions.read(names)
    except PackError as error:
        unknown = [name for name in names if name not in known]
        otherwise = f"the `{pack.name}` pack has {listed(known)}"
        hint = (
            did_you_mean(unknown[0], [*known, *others], otherwise)
            if unknown
            else "keep one of them"
        )
        raise fault("unknown-feature", str(error), at, hint) from None


def variables_of(production: s.Production) -> list[str]:
    """The variables of the head, then those of the mentions, then the rest."""
    nodes = list(s.walk(production))
    mentioned = [each.variable for each in nodes if isinstance(each, s.Mention)]
    bound = [
        name for each in nodes if isinstance(each, s.Slot | s.Category) for name in each.arguments
    ]
    return list(
        dict.fromkeys(name.text for name in (*production.head.arguments, *mentioned, *bound))
    )


def _hints(form: s.WordForm, production: s.Production, pack: Pack, depth: int) -> Hints:
    """What the items around a form show of its part of speech."""
    earlier, after = next(_around(form, production.items, (), None), ((), None))
    before = earlier[-1] if earlier else None
    has_tag = any(isinstance(each, s.Slot) for each in form.features)
    is_owner = isinstance(before, s.Mention) and before.possessive
    opens = production.head.name in PREDICATES if before is None else len(earlier) == 1
    if len(earlier) > 1 and _is_inside_phrase(earlier[-2], before, after, pack):
        earlier = earlier[:-1]
    parts = [_part(each, production, pack, depth - 1) for each in _closing_forms(earlier, depth)]
    follows_noun = NOUN in parts and parts[-1] in (NOUN, ADJECTIVE)
    is_modified = parts[-1:] in ([DETERMINER], [ADJECTIVE]) and not follows_noun
    return Hints(
        opens_predicate=opens
        and isinstance(before, s.Mention | None)
        and not (is_owner or has_tag),
        follows_modifier=is_modified or is_owner or _is_article(before, pack),
        precedes_noun=_precedes_noun(form, after, pack),
        follows_noun=follows_noun,
        follows_tag=isinstance(before, s.Slot),
        follows_auxiliary=_follows_auxiliary(earlier, production, pack),
    )


def _is_inside_phrase(
    opening: s.Item, between: s.Item | None, after: s.Item | None, pack: Pack
) -> bool:
    """Whether a form stands as `gegründet` does in `{der} $year {gegründet} $club`."""
    has_noun = isinstance(after, s.Slot) or _may_be(after, pack, NOUN)
    is_apart = isinstance(between, s.Words | s.Slot) and _may_be(opening, pack, DETERMINER)
    return has_noun and is_apart and DECLENSION in pack.dimensions.dimension.values()


def _precedes_noun(form: s.WordForm, after: s.Item | None, pack: Pack) -> bool:
    if isinstance(after, s.Slot | s.Mention):
        return _may_be(form, pack, DETERMINER) or form.word in pack.word_class("before_nouns")
    is_noun = pack.head_noun == "first" and _may_be(form, pack, NOUN)
    if is_noun and not _may_be(form, pack, DETERMINER):
        return _may_be(after, pack, NOUN)
    return _may_be(after, pack, NOUN, ADJECTIVE)


def _part(form: s.WordForm, production: s.Production, pack: Pack, depth: int) -> str:
    """The part of speech of the form's last word; none if it has an error."""
    try:
        reading = meaning_of(form, production, pack, depth).words[-1].reading
    except IgenError:
        return ""
    return reading.lexeme.part if reading else ""


def _closing_forms(items: Sequence[s.Item], most: int) -> list[s.WordForm]:
    """The last few items, as far back as they are forms."""
    last = takewhile(lambda each: isinstance(each, s.WordForm), items[::-1][:most])
    return [each for each in last if isinstance(each, s.WordForm)][::-1]


def _follows_auxiliary(earlier: Sequence[s.Item], production: s.Production, pack: Pack) -> bool:
    """Whether a participle is due: the clause has its finite verb, or is to have none."""
    if not pack.word_class("perfect_auxiliaries"):
        return False
    linkers = pack.word_class("coordinators") | pack.word_class("relatives") | {","}
    for item in reversed(earlier):
        text = item.word if isinstance(item, s.WordForm) else getattr(item, "text", "")
        for word in reversed(token_texts(text.replace("'", "' "))):
            if word in linkers:
                return False
            lemmas = {each.lexeme.lemma for each in pack.lexicon.readings(word)}
            if not lemmas.isdisjoint(pack.word_class("auxiliary_verbs")):
                return True
    return production.head.name in _VERBLESS


def _around(
    form: s.WordForm, items: Sequence[s.Item], earlier: Sequence[s.Item], after: s.Item | None
) -> Iterator[tuple[Sequence[s.Item], s.Item | None]]:
    """The items before the form, and the one after. A branch has those around its bracket."""
    row = [each.item if isinstance(each, s.Filtered) else each for each in items]
    for at, (item, right) in enumerate(zip(row, [*row[1:], after], strict=True)):
        if item is form:
            yield [*earlier, *row[:at]], right
        elif isinstance(item, s.Bracket):
            for branch in item.branches:
                yield from _around(form, branch.items, [*earlier, *row[:at]], right)


def _is_article(item: s.Item | None, pack: Pack) -> bool:
    last = item.text.rpartition(" ")[2].lower() if isinstance(item, s.Words) else ""
    return last in pack.word_class("articles")


def _may_be(item: s.Item | None, pack: Pack, *parts: str) -> bool:
    """Whether the item is a form that can have one of these parts of speech, and is no verb."""
    if not isinstance(item, s.WordForm) or pack.is_finite_verb(item.word):
        return False
    return any(each.lexeme.part in parts for each in pack.readings(item.word))
