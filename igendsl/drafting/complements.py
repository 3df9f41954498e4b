"""How a column's values follow `the heading is`: as they are, with an article, or in quotes.

A bare value is read as a predicate of its heading. That is right for `the priority is high`, and
wrong for `the outcome is lost`. Each value has a form, and each heading takes some forms. A value
of any other form is a label, and is quoted.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from igendsl import packs
from igendsl.drafting import casing, contents
from igendsl.drafting.casing import AS_IT_IS, LOWERING, Format
from igendsl.drafting.columns import Column
from igendsl.drafting.libraries import TASKS, WORKS, topic_of, words
from igendsl.language import syntax as s
from igendsl.packs.en.values import kinds, nouns
from igendsl.packs.en.values import vocabulary as general
from igendsl.packs.en.values.headings import cells, senses, vocabulary

_SOME, _EPONYMS, _MOST_LISTED = 0.25, 0.5, 40

_A, _QUOTED = s.Filter("a"), s.Filter("quoted")
_ONE, _BARE, _PLACE = (
    s.IsA(casing.VALUE, s.Name(each)) for each in ("one_thing", "bare_words", "place_name")
)
_COUNTED = (senses.CREATURE, senses.DOCUMENT, senses.OBJECT, senses.OCCASION, senses.ROLE)
_ACTED_ON = (senses.DOCUMENT, senses.MEASURE, senses.OBJECT, senses.STUFF)
_JOINT = re.compile("[,/&+]| and ")


class Form(Enum):
    NAME = auto()  # Mill Lane, B4
    QUALITY = auto()  # sandy
    DONE = auto()  # installed
    DOING = auto()  # bending
    ONE = auto()  # burst pipe
    ONE_OR_MUCH = auto()  # neglect
    MUCH = auto()  # fog, mince pies
    CLAUSE = auto()  # needs response, under review


def formats(column: Column) -> list[Format]:
    """Those for values after `is`. Each value takes the first that holds of it."""
    is_lowered = casing.is_common(column) and not _may_name(column)
    forms = {each: _form(each, column, is_lowered) for each in contents.items(column)}
    taken = _taken(column, forms)
    labels = [text for text, form in forms.items() if form not in taken]
    is_symbolic = contents.is_symbolic(column)
    spaced = (s.Filter("words"),) * is_symbolic
    if _are_labels(column, forms, labels):
        return [((*spaced, _QUOTED), None)]
    found: list[Format] = [((*spaced, _QUOTED), _among(labels))] if labels else []
    if _are_instances(column, forms):
        ones = [text for text, form in forms.items() if form == Form.ONE]
        found += _articles(ones, is_lowered, spaced)
    if is_symbolic:
        found.append((spaced, None))
    elif is_lowered:
        found.append(((LOWERING, AS_IT_IS), casing.PLAIN))
    elif not _may_name(column) and column.share(casing.is_in_sentence_case):
        found.append(((LOWERING, AS_IT_IS), casing.SPACED))
    has_places = casing.share(column, "place_name")
    if not is_symbolic and (not has_places or (casing.stands_as_typed(column) and not is_lowered)):
        found.append(((AS_IT_IS,), s.Not(_PLACE) if has_places else None))
    return _exclusive(found)


def _are_labels(column: Column, forms: Mapping[str, Form], labels: Sequence[str]) -> bool:
    """Whether the `labels` show all of the values to be such, and any later one too.

    A few do so. It takes most values among things or names, or if they are clauses that name sorts.
    """
    telling = [forms[each] for each in labels if each.lower() not in words("misread")]
    idle = (Form.ONE_OR_MUCH, *[Form.CLAUSE] * _is_sorted(column))
    states = sum(each not in idle for each in telling)
    is_named = 2 * list(forms.values()).count(Form.NAME) >= len(forms)
    is_few_enough = not (is_named or casing.asks_for_a_thing(column))
    is_most = 2 * sum(each != Form.ONE_OR_MUCH for each in telling) > len(forms)
    return is_most or (is_few_enough and states >= _SOME * len(forms))


def among_figures(column: Column, found: Sequence[Format]) -> list[Format]:
    """The formats of a column of dates or figures, after quotes for any words in it: `Rolling`."""
    odd = [
        each for each in column.texts if each.replace(" ", "").isalpha() and casing.is_plain(each)
    ]
    odd = [each for each in odd if not (contents.is_time(each) or contents.is_personal_name(each))]
    if not odd or contents.is_words(column) or column.is_flag or contents.is_prose(column):
        return list(found)
    worded = [each for each in odd if each.lower() in words("worded_figures")]
    labels = [each for each in odd if each not in worded]
    own: list[Format] = [((LOWERING,), _among(worded))] * bool(worded)
    return _exclusive([*own, *[((_QUOTED,), _among(labels))] * bool(labels), *found])


def _articles(ones: Sequence[str], is_lowered: bool, spaced: tuple[s.Filter, ...]) -> list[Format]:
    """Those that give `a` to these values, and to any later one that is as plainly one thing.

    A value that picks out the only one takes `the`: `Main gate`.
    """
    pack = packs.load()
    only = [each for each in ones if each.split()[0].lower() in words("singling")]
    ones = [each for each in ones if each not in only]
    running = (e for e in ones if is_lowered or e.islower() or casing.is_in_sentence_case(e))
    plain = [each for each in running if _opens_plainly(each.replace("_", " "))]
    is_sure = s.And((_ONE, s.Not(_BARE)))
    unsure = [e for e in plain if not cells.is_one_thing(e, pack) or cells.is_bare(e, pack)]
    tests = [is_sure] * is_lowered + [
        _among(each) for each in [unsure if is_lowered else plain] if each
    ]
    found: list[Format] = [((LOWERING, s.Filter("the")), _among(only))] if only else []
    if tests:
        found.append(((*spaced, LOWERING, _A), s.Or(tuple(tests)) if tests[1:] else tests[0]))
    if others := [each for each in ones if each not in plain]:
        found.append(((_A,), _among(others)))
    return found


def _among(texts: Sequence[str]) -> s.Condition:
    return s.Member(casing.VALUE, tuple(map(s.Constant, texts[:_MOST_LISTED])))


def _exclusive(found: Sequence[Format]) -> list[Format]:
    """The formats, each for only the values that no earlier one takes."""
    kept: list[Format] = []
    for at, (filters, test) in enumerate(found):
        tests = (*s.conjuncts(test), *(s.Not(each) for _, each in found[:at] if each))
        kept.append((filters, s.all_of(tests)))
    return kept


def _head(column: Column) -> str:
    return senses.lemma(column.heading.shape.head, packs.load())


def _may_name(column: Column) -> bool:
    """Whether its ordinary words may be names, which keep their capitals: `Apiary`, Orchard."""
    head = column.heading.shape.head.lower()
    has_titles = column.sense != senses.SORT and column.share(_is_capitalised_phrase) >= _SOME
    if has_titles or column.share(_is_eponym) >= _EPONYMS:
        return True
    if (
        column.share(lambda text: text.lower() in words("grades")) >= _SOME
        and column.sense == senses.SITE
    ):
        return False
    is_latin = head in words("kinds") and not contents.is_ordinary(column)
    is_naming = column.sense in (senses.ROLE, senses.SITE) or head in words("name_takers")
    return (is_naming or is_latin or column.may_name_rows) and not casing.asks_for_a_thing(column)


def _is_capitalised_phrase(text: str) -> bool:
    return " " in text and text.istitle() and text.replace(" ", "").isalpha()


def _is_eponym(text: str) -> bool:
    """Whether a word comes before a model's initials, as a maker's name does: `Robinson MV`."""
    first, *others = text.split()
    return first.istitle() and any(each.isalpha() and each.isupper() for each in others)


def _taken(column: Column, forms: Mapping[str, Form]) -> set[Form]:
    """The forms that are read rightly after the heading."""
    head, sense = _head(column), column.sense
    if column.heading.is_plural or contents.is_among(column, "grades"):
        return set(Form) - {Form.CLAUSE}
    if _is_standing(column):
        return {Form.NAME}
    if casing.asks_for_a_thing(column):
        return {Form.NAME, Form.DOING, Form.ONE, Form.MUCH}
    is_part, is_sorted = _is_part(head), _is_sorted(column)
    is_degree = head.endswith("ness") and sense == senses.MEASURE
    is_alive = sense in (senses.CREATURE, senses.ROLE)
    is_told = head in words("happenings") - words("aspects")
    is_counted = not (is_sorted or is_alive or _may_name(column))
    is_counted = is_counted and sense not in (senses.MEASURE, senses.SITE)
    is_counted = is_counted and 2 * list(forms.values()).count(Form.ONE) >= len(forms)
    is_even = set(forms.values()) <= {Form.DONE, Form.NAME, Form.QUALITY} or sense == senses.STUFF
    has_states = not {Form.DONE, Form.QUALITY}.isdisjoint(forms.values())
    named = (e for e in forms if forms[e] in (Form.ONE, Form.ONE_OR_MUCH, Form.MUCH))
    has_nouns = not all(nouns.is_adjective(e.lower().split()[-1], packs.load()) for e in named)
    is_described = not (has_nouns or sense in (senses.OCCASION, senses.ROLE))
    refuses = {
        Form.QUALITY: head in words("kinds") or not (is_sorted or is_described),
        Form.DONE: is_degree or is_told or not (is_part or (sense in _ACTED_ON and is_even)),
        Form.DOING: not is_sorted and (is_alive or has_states or sense == senses.OBJECT),
        Form.ONE: is_degree or (is_counted and not _are_instances(column, forms)),
        Form.CLAUSE: True,
    }
    return {form for form in Form if not refuses.get(form)}


def _is_standing(column: Column) -> bool:
    """Whether its values are the names of steps, verdicts or sorts of party, in any form."""
    is_worded = contents.is_ordinary(column) or contents.is_symbolic(column)
    is_named = contents.is_code(column) or contents.repeats_heading(column)
    if column.sense == senses.ROLE and _head(column) not in words("name_takers"):
        return casing.share(column, "plain_words") == 1 and not _has_parties(column)
    return _head(column) in words("standings") and is_worded and not is_named


def _has_parties(column: Column) -> bool:
    """Whether some value names someone, or every value says what someone is: `Local farmer`."""
    is_described = column.share(lambda t: " " in t and casing.head_sense(t) == senses.ROLE) == 1
    return is_described or column.share(contents.is_personal_name) > 0


def _is_part(head: str) -> bool:
    """Whether any word for what it is like may follow it: `the roof is thatched`."""
    return head in words("aspects") or (senses.is_in(head, "modified") and not head.endswith("ing"))


def _is_sorted(column: Column) -> bool:
    """Whether its heading asks for a sort, so that no value needs an article."""
    is_sort = column.sense in (senses.SORT, senses.STUFF)
    return is_sort or _is_part(_head(column)) or _is_category(column)


def _is_category(column: Column) -> bool:
    return _head(column) in words("makeups") | words("categories")


def _are_instances(column: Column, forms: Mapping[str, Form]) -> bool:
    """Whether a value for one thing is such a thing as the heading names, and so takes `a`."""
    if casing.asks_for_a_thing(column) or _head(column) in words("modelled"):
        return True
    if column.heading.is_plural:
        return column.sense in (senses.CREATURE, senses.OBJECT)
    ones = [text for text, form in forms.items() if form == Form.ONE]
    if _head(column) in words("whereabouts"):
        alike = [each for each in ones if casing.head_sense(each) in (senses.OBJECT, senses.SITE)]
    elif column.sense in _COUNTED and not _is_category(column):
        # One word may only say which: a deck oven is no deck.
        alike = [each for each in ones if " " in each and casing.head_sense(each) == column.sense]
    else:
        alike = []
    return 2 * len(alike) >= len(forms)


def _opens_plainly(text: str) -> bool:
    """Whether it is ordinary words up to its head noun, whatever follows: `Gift from Dad`."""
    core = nouns.parse(text, packs.load()).core
    return bool(core) and casing.is_plain(" ".join(core))


def _form(text: str, column: Column, is_lowered: bool) -> Form:
    """Where the column is not `is_lowered`, only small letters show that a value is no name."""
    pack, is_open = packs.load(), casing.asks_for_a_thing(column)
    text = text.replace("_", " ") if contents.is_symbolic(column) else text
    low, others = text.lower(), text.split()[1:]
    if _is_standing(column) or (is_open and text in general.words("proper adjective")):
        return Form.QUALITY
    is_titled = topic_of(_head(column)) in (TASKS, WORKS) and not is_open and bool(others[1:])
    is_befallen = column.is_kind and low in words("treatments") | words("settlings")
    if low in words("misread") or is_befallen or (is_titled and casing.is_in_sentence_case(text)):
        return Form.CLAUSE
    if not others and _is_order(low, column):
        return Form.CLAUSE
    if low.endswith("ed") and not others and casing.is_done(low):
        return _done_form(low, column)
    if others and _head(column) in words("kinds"):
        return Form.NAME
    is_told = _head(column) in words("happenings") and sum(map(str.islower, others)) > 1
    is_running = text.islower() or casing.is_in_sentence_case(text) or is_told
    is_running = text[0].isalpha() and (is_running or (is_lowered and _opens_plainly(text)))
    if is_running and _is_clause(low, column):
        return Form.CLAUSE
    if is_running and _opens_plainly(text):
        return _phrase_form(low, column)
    is_described = cells.is_description(text, pack) and casing.head_sense(text) in _COUNTED
    is_model = _head(column) in words("modelled") and bool(others) and _head(column) not in low
    is_model = is_model and not (others[-1].isdigit() and len(others[-1]) == 1)  # one of a fleet
    return Form.ONE if is_model or (is_open and is_described) else Form.NAME


def _done_form(low: str, column: Column) -> Form:
    """That of words that end in a participle: `unsettled`, `installed`, `lettering faded`."""
    pack, head, (*before, last) = packs.load(), _head(column), low.split()
    if any(not nouns.is_adjective(e, pack) and nouns.is_noun(e, pack) for e in before):
        return Form.DONE if head in words("aspects") else Form.CLAUSE
    is_befallen = last in words("treatments") | words("settlings") or head in words("processes")
    is_quality = column.sense == senses.SORT and column.share(casing.is_quality) > 0.5
    return Form.QUALITY if is_quality and not is_befallen else Form.DONE


def _phrase_form(low: str, column: Column) -> Form:
    """That of ordinary words that are no clause."""
    pack, is_open = packs.load(), casing.asks_for_a_thing(column)
    *before, last = core = nouns.parse(low, pack).core
    phrase, is_counted = " ".join(core), casing.head_sense(last) in _COUNTED
    is_stuff = nouns.is_of(last, ("substance", "food"), pack)
    if casing.is_done(last) and not (is_stuff or (before and nouns.is_noun(last, pack))):
        return _done_form(phrase, column)
    is_quality = not before or (before[1:] == ["and"] and nouns.is_adjective(before[0], pack))
    is_quality = (
        is_quality and nouns.is_adjective(last, pack) and not cells.is_one_thing(last, pack)
    )
    if is_quality or kinds.is_adjective(last, pack):
        is_compound = any(
            not nouns.is_adjective(e, pack) and nouns.is_noun(e, pack) for e in before
        )
        return Form.MUCH if is_stuff or is_compound else Form.QUALITY
    if not before and nouns.is_gerund_of_verb(last, pack) and not senses.is_in(last, "countable"):
        return Form.DOING
    is_stuff = cells.is_bare(phrase, pack) and not (is_open and cells.is_one_thing(phrase, pack))
    is_joined = bool(_JOINT.search(low)) or core[0] in cells.UNARTICLED
    if is_stuff or is_joined or not senses.is_one(phrase, pack):
        return Form.MUCH
    if (
        _head(column) in words("channels")
        and not before
        and casing.head_sense(last) == senses.OBJECT
    ):
        return Form.ONE_OR_MUCH
    is_sure = is_counted or bool(before) or not nouns.may_be_uncounted(last, pack)
    return Form.ONE if is_sure or cells.is_one_thing(phrase, pack) else Form.ONE_OR_MUCH


def _is_order(word: str, column: Column) -> bool:
    """Whether a word is a verb, under a heading that may ask what to do: `accept`."""
    is_asked = _head(column) in words("happenings") - words("aspects")
    return is_asked and senses.is_in(word, "mostly_verb")


def _is_clause(low: str, column: Column) -> bool:
    """Whether a value is neither a thing nor a quality: `tiles missing`, `on hold`.

    `Salted butter` is a thing, except under a heading that may ask what happened.
    """
    pack, (first, *others) = packs.load(), low.split()
    is_told = _head(column) in words("happenings")
    closed = pack.word_class("function_words") - pack.word_class("determiners")
    if first in closed:
        return True
    if not others:
        return False
    is_verb = nouns.has_part(first, "verb", pack)
    if nouns.is_gerund_of_verb(first, pack) and others[0] in pack.word_class("determiners"):
        return True
    is_governing = others[0] in pack.word_class("determiners") or others[0].isdigit()
    is_governing = is_governing or (casing.is_done(first) and others[0] in closed - {"and", "or"})
    is_finite = is_verb and first.endswith("s") and vocabulary.base(first, pack) != first
    if is_finite and others[0] not in closed and _head(column) in words("happenings"):
        return True
    if (is_verb and is_governing and bool(others[1:])) or first in words("governing"):
        return True
    last = others[-1]
    if is_told:
        is_order = is_verb and not (nouns.is_adjective(first, pack) or first.endswith(("ing", "s")))
        is_order = is_order and (bool(others[1:]) or casing.head_sense(last) != senses.OCCASION)
        return is_order or casing.has_verb(low) or last in words("stocks")
    is_phrase = (
        casing.is_done(first) or casing.is_done(last) or first in vocabulary.words("unchanging")
    )
    is_phrase = is_phrase or (nouns.is_noun(first, pack) and nouns.is_noun(last, pack))
    is_short = len(others) == 1 and last not in pack.word_class("function_words")
    return casing.has_verb(low) and not (casing.has_materials(column) or (is_phrase and is_short))
