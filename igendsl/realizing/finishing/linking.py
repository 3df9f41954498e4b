"""Which steps agree with which: the words of a noun phrase, and verbs with their subjects."""

from __future__ import annotations

from collections.abc import Sequence

from igendsl.packs import Pack
from igendsl.packs.features import CASE, GENDER, NUMBER, Features
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NAME, NOUN, VERB
from igendsl.packs.phrases import INDEFINITE
from igendsl.realizing.finishing.steps import Form, Kind, Mention, Nominal, Role, Step, Value

_NOT_SUBJECTS = (Role.OWNING_SUBJECT, Role.OWNER, Role.COMPLEMENT)
_PREDICATIVE = {"predicative"}


def link(visible: Sequence[Step], pack: Pack) -> None:
    """Give determiners, adjectives, possessives and numerals their noun; roles must be known."""
    latest: dict[int | None, Role] = {}
    for at, step in enumerate(visible):
        if isinstance(step, Nominal):
            latest[step.entity] = step.role
            if isinstance(step, Value) or (isinstance(step, Mention) and step.ending):
                step.noun, step.phrase_end = _noun_phrase(visible, at + 1)
        elif isinstance(step, Form) and step.is_implicit:
            if _part(step) in (DETERMINER, ADJECTIVE):
                step.head = _head_of(visible, at)
                if step.head is None and _part(step) == ADJECTIVE:
                    known = _PREDICATIVE & pack.dimensions.dimension.keys()
                    step.features = pack.dimensions.over(step.features, frozenset(known))
            elif _part(step) == NOUN:
                step.numeral = _numeral_of(visible, at, pack)
            elif _part(step) == VERB and step.follows_pronoun:
                # In `Ada's father IS(x)` the verb has the tense of Ada, but not her number.
                is_apart = any(latest.get(each) in _NOT_SUBJECTS for each in step.entities)
                step.entities = () if is_apart else step.entities
    _share_features([step for step in visible if isinstance(step, Form)], pack)


def _part(step: Step) -> str:
    return step.reading.lexeme.part if isinstance(step, Form) and step.reading else ""


def _noun_phrase(visible: Sequence[Step], start: int) -> tuple[Step | None, Step | None]:
    """The noun that the steps from `start` lead to, and the last word of its phrase."""
    at = start
    while at < len(visible) and _part(visible[at]) in (DETERMINER, ADJECTIVE):
        at += 1
    if at == len(visible) or _part(visible[at]) == VERB:
        return None, None
    if visible[at].kind not in (Kind.WORDS, Kind.VALUE):
        return None, None
    end = at
    while end + 1 < len(visible) and _part(visible[end + 1]) == ADJECTIVE:
        end += 1
    return visible[at], visible[end]


def _head_of(visible: Sequence[Step], at: int) -> Step | None:
    """The noun form, tag or mention that a determiner or an adjective stands with."""
    step, start = visible[at], at
    assert isinstance(step, Form)
    while start and _part(visible[start - 1]) == ADJECTIVE:
        start -= 1
    earlier = visible[start - 1] if start else None
    if _part(step) == ADJECTIVE and earlier is not None and _part(earlier) in (NOUN, NAME):
        return earlier
    noun = _noun_phrase(visible, at)[0]
    if _part(step) == ADJECTIVE and isinstance(earlier, Value) and not isinstance(noun, Form):
        return earlier
    if isinstance(noun, Value) and (counted := _noun_phrase(visible, noun.index + 1)[0]):
        noun = counted if _part(counted) == NOUN else noun  # a numeral between: `the 3 boats`
    if noun is None or (not isinstance(noun, Form | Nominal) and _part(step) == ADJECTIVE):
        return None
    is_predicative = _part(step) == ADJECTIVE and earlier is not None and _part(earlier) == VERB
    return None if is_predicative and isinstance(noun, Nominal) else noun


def _numeral_of(visible: Sequence[Step], at: int, pack: Pack) -> Value | None:
    """The tag before a noun, unless it is a rank, or follows `a` as in `a 1990 film`."""
    while at and _part(visible[at - 1]) == ADJECTIVE:
        at -= 1
    value = visible[at - 1] if at else None
    if not isinstance(value, Value) or any(each.name == "ordinal" for each in value.filters):
        return None
    before = visible[at - 2].text.lower() if at > 1 else ""
    lemmas = {before, *(each.lexeme.lemma for each in pack.lexicon.readings(before))}
    return None if pack.articles.get(INDEFINITE) in lemmas else value


def _share_features(forms: Sequence[Form], pack: Pack) -> None:
    """A noun phrase has one case, and an adjective takes the features of its determiner."""
    dimensions = pack.dimensions
    determiners: dict[Step, list[Features]] = {}
    for form in forms:
        if isinstance(form.head, Form | Nominal):
            shared = dimensions.only(form.features, CASE, NUMBER)
            form.head.features = dimensions.over(form.head.features, shared)
            if form.reading and _part(form) == DETERMINER:
                determiners.setdefault(form.head, []).append(form.reading.lexeme.features)
    for form in forms:
        if isinstance(form.head, Form | Nominal):
            given = determiners.get(form.head, ())
            case = dimensions.only(form.head.features, CASE)
            own = [each - dimensions.only(each, GENDER, NUMBER) for each in given]
            form.features = dimensions.over(form.features, case, *own)
        elif form.is_implicit and _part(form) == NOUN:
            # An object does not take the number of the entity that the production is about.
            is_object = dimensions.only(form.features, CASE) - dimensions.defaults
            form.entities = () if is_object else form.entities
