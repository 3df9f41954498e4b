"""What a `{word: ...}` item means in its production. The checks and finishing both ask here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from igendsl.language import syntax as s
from igendsl.language.diagnostics import Position, did_you_mean, fault
from igendsl.language.suggestions import listed
from igendsl.packs import Pack, PackError
from igendsl.packs.features import Features
from igendsl.packs.forms import Hints, Word, read_form
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NOUN, PARTS_OF_SPEECH

PREDICATES = frozenset({"VP", "VPS", "PREDICATE", "IS"})
"""The categories, in every prelude, whose phrases say something of a subject."""


class Meaning(NamedTuple):
    """The words of a form, the features that the rule gives it, and what it agrees with."""

    words: Sequence[Word]
    features: Features
    tags: Sequence[s.Slot]
    variables: Sequence[str]


def meaning_of(form: s.WordForm, production: s.Production, pack: Pack) -> Meaning:
    """Raises IgenError on a word, a feature or a variable that is not known."""
    own = variables_of(production)
    names = [each for each in form.features if isinstance(each, s.Name)]
    tags = [each for each in form.features if isinstance(each, s.Slot)]
    variables = [each.text for each in names if each.text in own]
    parts = [each.text for each in names if each.text in PARTS_OF_SPEECH and each.text not in own]
    rest = [each.text for each in names if each.text not in (*own, *parts)]
    features = features_named(rest, pack, form.at, [*own, *PARTS_OF_SPEECH])
    before, after = _neighbours(form, production)
    hints = Hints(
        part=parts[0] if parts else "",
        has_tag=bool(tags),
        opens_predicate=before is None and production.head.name in PREDICATES and not tags,
        follows_modifier=_may_be(before, pack, DETERMINER, ADJECTIVE) or _is_article(before, pack),
        precedes_noun=_may_be(after, pack, NOUN, ADJECTIVE)
        or (isinstance(after, s.Slot | s.Mention) and _may_be(form, pack, DETERMINER)),
    )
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


def _neighbours(form: s.WordForm, production: s.Production) -> tuple[s.Item | None, s.Item | None]:
    """The items on either side. The first of a branch has what stands before its bracket."""
    return next(_around(form, production.items, None, None), (None, None))


def _around(
    form: s.WordForm, items: Sequence[s.Item], before: s.Item | None, after: s.Item | None
) -> Iterator[tuple[s.Item | None, s.Item | None]]:
    row = [before, *(each.item if isinstance(each, s.Filtered) else each for each in items), after]
    for left, item, right in zip(row, row[1:], row[2:], strict=False):
        if item is form:
            yield left, right
        elif isinstance(item, s.Bracket):
            for branch in item.branches:
                yield from _around(form, branch.items, left, right)


def _is_article(item: s.Item | None, pack: Pack) -> bool:
    last = item.text.rpartition(" ")[2].lower() if isinstance(item, s.Words) else ""
    return last in pack.word_class("articles")


def _may_be(item: s.Item | None, pack: Pack, *parts: str) -> bool:
    """Whether the item is a form that can have one of these parts of speech, and is no verb."""
    if not isinstance(item, s.WordForm) or pack.is_finite_verb(item.word):
        return False
    return any(each.lexeme.part in parts for each in pack.readings(item.word))
