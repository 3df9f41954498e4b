"""The noun phrases in a row of steps: where each one's noun is, and what its words share."""

from __future__ import annotations

from collections.abc import Container, Sequence

from igendsl.language.wordforms import DECLENSION
from igendsl.packs import Pack
from igendsl.packs.features import CASE, GENDER, NONE, NUMBER, Features
from igendsl.packs.lexicon import ADJECTIVE, DETERMINER, NAME, NOUN, VERB
from igendsl.packs.phrases import DEFINITE, INDEFINITE
from igendsl.realizing import figures
from igendsl.realizing.finishing.filters import ARTICLES, CASES
from igendsl.realizing.finishing.steps import Form, Kind, Nominal, Piece, Step, Value

PLACES = ARTICLES.keys() - {"the", "a"}


def part_of(step: Step | None) -> str:
    """The part of speech of a word form; nothing for another step."""
    return step.reading.lexeme.part if isinstance(step, Form) and step.reading else ""


def last_word(step: Step | None) -> str:
    """The word that a string ends in, in lower case; nothing for another step."""
    return step.text.rpartition(" ")[2].lower() if isinstance(step, Piece) else ""


def is_verb_of(step: Step | None, lemmas: frozenset[str], pack: Pack) -> bool:
    """Whether the step is a form of one of these verbs, or a string that ends in one."""
    if isinstance(step, Form) and step.reading:
        return part_of(step) == VERB and step.reading.lexeme.lemma in lemmas
    readings = pack.lexicon.readings(last_word(step)) if lemmas else ()
    return any(each.lexeme.part == VERB and each.lexeme.lemma in lemmas for each in readings)


def noun_phrase(visible: Sequence[Step], start: int) -> tuple[Step | None, Step | None]:
    """The noun that the steps from `start` lead to, and the last word of its phrase."""
    at = start
    for part in (DETERMINER, ADJECTIVE):
        while at < len(visible) and part_of(visible[at]) == part:
            at += 1
    if at == len(visible) or part_of(visible[at]) in (VERB, DETERMINER):
        return None, None
    if visible[at].kind not in (Kind.WORDS, Kind.VALUE):
        return None, None
    end = at
    while end + 1 < len(visible) and part_of(visible[end + 1]) == ADJECTIVE:
        end += 1
    return visible[at], visible[end]


def past_numeral(visible: Sequence[Step], step: Step | None) -> tuple[Step | None, Step | None]:
    """As `noun_phrase`, for the noun form that follows a tag: `the 3 boats`."""
    found = noun_phrase(visible, step.index + 1) if isinstance(step, Value) else (None, None)
    return found if part_of(found[0]) == NOUN else (None, None)


def is_for_people(noun: Step, pack: Pack) -> bool:
    """Whether a noun form can have the gender of whoever it stands for."""
    if not isinstance(noun, Form) or noun.reading is None:
        return False
    lexeme, only = noun.reading.lexeme, pack.dimensions.only
    return not only(lexeme.features, GENDER) or any(only(cell, GENDER) for cell in lexeme.forms)


def head_of(visible: Sequence[Step], at: int, pack: Pack) -> Step | None:
    """The noun form, tag or mention that a determiner or an adjective stands with."""
    is_adjective = part_of(visible[at]) != DETERMINER
    start = _first_adjective(visible, at, pack)
    earlier = visible[start - 1] if start else None
    noun = noun_phrase(visible, at)[0]
    if is_adjective and pack.head_noun == "first":
        if part_of(earlier) in (NOUN, NAME):
            return earlier
        is_bare = isinstance(earlier, Value) and not _has_filter(earlier, PLACES)
        if is_bare and part_of(noun) != NOUN:
            return earlier
    noun = past_numeral(visible, noun)[0] or noun
    if not is_adjective and not isinstance(noun, Form):
        noun = _past_adverb(visible, noun, pack) or noun
    if not is_adjective or isinstance(noun, Form):
        return noun
    noun = _conjoined_noun(visible, at, pack) or noun
    if not isinstance(noun, Nominal):
        return noun if isinstance(noun, Form) else _in_string(noun, earlier, pack)
    copulas = pack.word_class("copular_verbs")
    is_predicative = is_verb_of(earlier, copulas, pack) if copulas else part_of(earlier) == VERB
    is_predicative = is_predicative and not _leads_value(visible[at], noun, pack)
    return None if is_predicative or _has_filter(noun, ARTICLES) else noun


def numeral_of(visible: Sequence[Step], at: int, pack: Pack) -> Value | None:
    """The tag before a noun, unless it is a rank, or follows `a` as in `a 1990 film`."""
    while at and part_of(visible[at - 1]) == ADJECTIVE:
        at -= 1
    value = visible[at - 1] if at else None
    if not isinstance(value, Value) or _has_filter(value, {"ordinal"}):
        return None
    before = visible[at - 2].text.lower() if at > 1 else ""
    lemmas = {before, *(each.lexeme.lemma for each in pack.lexicon.readings(before))}
    return None if pack.articles.get(INDEFINITE) in lemmas else value


def phrase_start(visible: Sequence[Step], noun: int) -> int:
    """The place of the first determiner, adjective, numeral or owner that belongs to a noun."""
    head, start = visible[noun], noun
    while start:
        step = visible[start - 1]
        belongs = step.head if isinstance(step, Form) else getattr(step, "noun", None)
        is_inside = start > 1 and getattr(visible[start - 2], "head", None) is head
        if belongs is not head and not (is_inside and isinstance(step, Piece | Value)):
            break
        start -= 1
    return start


def share_features(visible: Sequence[Step], pack: Pack) -> None:
    """A noun phrase has one case, and the declension that its first word asks for."""
    dimensions = pack.dimensions
    members: dict[Step, list[Form]] = {step: [] for step in visible if part_of(step) == NOUN}
    for step in visible:
        if isinstance(step, Form) and isinstance(step.head, Form | Nominal):
            members.setdefault(step.head, []).append(step)
    for at, head in enumerate(visible):
        if head not in members:
            continue
        assert isinstance(head, Form | Nominal)
        start = phrase_start(visible, at)
        forms, before = members[head], last_word(visible[start - 1]) if start else ""
        inner = [each.features for each in visible[start:at] if isinstance(each, Nominal)]
        given = [each.features for each in forms] + inner
        stated = (dimensions.only(each, CASE, NUMBER) for each in given)
        written = (_written_case(each, pack) for each in (head, *forms))
        is_after_year = before in pack.word_class("before_years") and is_for_people(head, pack)
        is_after_year = is_after_year and isinstance(visible[start], Value)
        governed = NONE if is_after_year else governed_case(before, pack)
        declension = _declension(visible[start:at], before, pack)
        head.features = dimensions.over(head.features, *stated, governed, *written, declension)
        shared = dimensions.only(head.features, CASE, DECLENSION)
        for form in forms:
            form.features = dimensions.over(form.features, shared)


def governed_case(word: str, pack: Pack) -> Features:
    """The case after a preposition that has only one."""
    return frozenset(each for each in CASES if word in pack.word_class(f"{each}_prepositions"))


def _first_adjective(visible: Sequence[Step], at: int, pack: Pack) -> int:
    """Where the adjectives up to this one start. `and` or a comma may stand between two."""
    while at:
        if part_of(visible[at - 1]) == ADJECTIVE:
            at -= 1
        elif at > 1 and _is_joint(visible[at - 1], pack) and part_of(visible[at - 2]) == ADJECTIVE:
            at -= 2
        elif at > 1 and visible[at - 1].text in pack.word_class("degree_words"):
            at -= 1
        else:
            break
    return at


def _leads_value(adjective: Step, noun: Nominal, pack: Pack) -> bool:
    """Whether an adjective that goes before nouns has a bare tag after it: `son {grande} $a`."""
    if not (isinstance(adjective, Form) and adjective.reading and isinstance(noun, Value)):
        return False
    is_leading = adjective.reading.lexeme.lemma in pack.word_class("before_nouns")
    return is_leading and figures.NAMES.isdisjoint(each.name for each in noun.filters)


def _past_adverb(visible: Sequence[Step], step: Step | None, pack: Pack) -> Step | None:
    """The noun after a step that qualifies an adjective: `ein sehr altes`, `der 1990 gebaute`."""
    at = visible.index(step) + 1 if step else len(visible)
    if step is None or at == len(visible) or part_of(visible[at]) != ADJECTIVE:
        return None
    is_adverb = step.text in pack.word_class("degree_words")
    if not is_adverb and (pack.head_noun == "first" or pack.hooks.features_of(step.text)):
        return None
    noun = noun_phrase(visible, at)[0]
    return noun if isinstance(noun, Form | Value) else None


def _conjoined_noun(visible: Sequence[Step], at: int, pack: Pack) -> Step | None:
    """The noun after further adjectives that a comma or `and` joins to this one."""
    while at + 2 < len(visible) and _is_joint(visible[at + 1], pack):
        if part_of(visible[at + 2]) != ADJECTIVE:
            return None
        at += 2
        if isinstance(noun := noun_phrase(visible, at)[0], Form | Value):
            return noun
    return None


def _in_string(step: Step | None, earlier: Step | None, pack: Pack) -> Step | None:
    """The string after an adjective, if it opens with a noun that the pack knows."""
    if step is None or is_verb_of(earlier, pack.word_class("copular_verbs"), pack):
        return None
    first = step.text.partition(" ")[0]
    is_noun = first not in pack.word_class("function_words") and pack.hooks.features_of(first)
    return step if is_noun else None


def _is_joint(step: Step, pack: Pack) -> bool:
    return isinstance(step, Piece) and step.text in (",", *pack.conjunctions.values())


def _has_filter(step: Step | None, names: Container[str]) -> bool:
    return isinstance(step, Nominal) and any(each.name in names for each in step.filters)


def _written_case(step: Step, pack: Pack) -> Features:
    """The case that a noun or a determiner shows as the rule spells it, as `dem` does."""
    if not isinstance(step, Form) or step.reading is None or part_of(step) == ADJECTIVE:
        return NONE
    return pack.dimensions.only(step.reading.features, CASE)


def _declension(opening: Sequence[Step], before: str, pack: Pack) -> Features:
    """That of a determiner, in a form or at the end of a string. A numeral is like `a`."""
    dimensions = pack.dimensions
    bare = dimensions.only(dimensions.defaults, DECLENSION)
    if not bare:
        return NONE
    words = [each.text for each in opening if part_of(each) == DETERMINER]
    words.append(pack.articles[DEFINITE] if before in pack.word_class("contracted") else before)
    if any(isinstance(each, Value) and not _has_filter(each, {"ordinal"}) for each in opening):
        words.append(pack.articles[INDEFINITE])
    lexemes = (each.lexeme for word in words for each in pack.lexicon.readings(word))
    given = (each.features for each in lexemes if each.part == DETERMINER)
    return dimensions.only(next(given, bare), DECLENSION)
