"""How a column's values follow `the heading is`: as they are, with an article, or in quotes.

A bare value is read as a predicate of its heading. That is right for `the priority is high`, and
wrong for `the outcome is lost`. Each value has a form, and each heading takes some forms. A value
of any other form is a label, and is quoted.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from igendsl import packs
from igendsl.drafting import casing, contents
from igendsl.drafting.casing import AS_IT_IS, LOWERING, Format, among
from igendsl.drafting.columns import Column
from igendsl.drafting.forms import COUNTED, Form, form_of, is_standing, opens_plainly
from igendsl.drafting.libraries import words
from igendsl.language import syntax as s
from igendsl.packs.en.values import nouns
from igendsl.packs.en.values.headings import cells, senses

_SOME, _EPONYMS = 0.25, 0.5

_A, _QUOTED = s.Filter("a"), s.Filter("quoted")
_ONE, _BARE, _PLACE = (
    s.IsA(casing.VALUE, s.Name(each)) for each in ("one_thing", "bare_words", "place_name")
)
_ACTED_ON = (senses.DOCUMENT, senses.MEASURE, senses.OBJECT, senses.STUFF)


def formats(column: Column) -> list[Format]:
    """Those for values after `is`. Each value takes the first that holds of it."""
    is_lowered = casing.is_common(column) and not _may_name(column)
    forms = {each: form_of(each, column, is_lowered) for each in contents.items(column)}
    taken = _taken(column, forms)
    labels = [text for text, form in forms.items() if form not in taken]
    is_symbolic = contents.is_symbolic(column)
    spaced = (s.Filter("words"),) * is_symbolic
    if _are_labels(column, forms, labels):
        return [((*spaced, _QUOTED), None)]
    found: list[Format] = [((*spaced, _QUOTED), among(labels))] if labels else []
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
    plain = (e for e in column.texts if e.replace(" ", "").isalpha() and casing.is_plain(e))
    odd = [
        each for each in plain if not (contents.is_time(each) or contents.is_personal_name(each))
    ]
    if not odd or contents.is_words(column) or column.is_flag or contents.is_prose(column):
        return list(found)
    worded = [each for each in odd if each.lower() in words("worded_figures")]
    labels = [each for each in odd if each not in worded]
    own: list[Format] = [((LOWERING,), among(worded))] * bool(worded)
    return _exclusive([*own, *[((_QUOTED,), among(labels))] * bool(labels), *found])


def _articles(ones: Sequence[str], is_lowered: bool, spaced: tuple[s.Filter, ...]) -> list[Format]:
    """Those that give `a` to these values, and to any later one that is as plainly one thing.

    A value that picks out the only one takes `the`: `Main gate`.
    """
    pack = packs.load()
    only = [each for each in ones if each.split()[0].lower() in words("singling")]
    ones = [each for each in ones if each not in only]
    running = (e for e in ones if is_lowered or e.islower() or casing.is_in_sentence_case(e))
    plain = [each for each in running if opens_plainly(each.replace("_", " "))]
    is_sure = s.And((_ONE, s.Not(_BARE)))
    unsure = [e for e in plain if not cells.is_one_thing(e, pack) or cells.is_bare(e, pack)]
    listed = unsure if is_lowered else plain
    tests = [*[is_sure] * is_lowered, *[among(listed)] * bool(listed)]
    found: list[Format] = [((LOWERING, s.Filter("the")), among(only))] if only else []
    if tests:
        is_one = s.Or(tuple(tests)) if tests[1:] else tests[0]
        found.append(((*spaced, LOWERING, _A, AS_IT_IS), is_one))
    if others := [each for each in ones if each not in plain]:
        found.append(((_A,), among(others)))
    return found


def _exclusive(found: Sequence[Format]) -> list[Format]:
    """The formats, each for only the values that no earlier one takes."""
    kept: list[Format] = []
    for at, (filters, test) in enumerate(found):
        tests = (*s.conjuncts(test), *(s.Not(each) for _, each in found[:at] if each))
        kept.append((filters, s.all_of(tests)))
    return kept


def _may_name(column: Column) -> bool:
    """Whether its ordinary words may be names, which keep their capitals: `Apiary`, Orchard."""
    head = column.heading.shape.head.lower()
    has_titles = column.sense != senses.SORT and column.share(_is_capitalised_phrase) >= _SOME
    if has_titles or column.share(_is_eponym) >= _EPONYMS:
        return True
    is_graded = column.share(lambda text: text.lower() in words("grades")) >= _SOME
    if is_graded and column.sense == senses.SITE:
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
    head, sense = column.head, column.sense
    if column.heading.is_plural or contents.is_among(column, "grades"):
        return set(Form) - {Form.CLAUSE}
    if is_standing(column):
        return {Form.NAME}
    if casing.asks_for_a_thing(column):
        return {Form.NAME, Form.DOING, Form.ONE, Form.MUCH}
    is_part, is_sorted = _is_part(head), _is_sorted(column)
    is_degree = head.endswith("ness") and sense == senses.MEASURE
    is_alive = sense in (senses.CREATURE, senses.ROLE)
    is_told = head in words("happenings") - words("aspects") or head.endswith("ing")
    is_counted = not (is_sorted or is_alive or sense == senses.SITE or _may_name(column))
    is_counted = is_counted and 2 * list(forms.values()).count(Form.ONE) >= len(forms)
    is_even = set(forms.values()) <= {Form.DONE, Form.NAME, Form.QUALITY} or sense == senses.STUFF
    has_states = not {Form.DONE, Form.QUALITY}.isdisjoint(forms.values())
    named = (e for e in forms if forms[e] in (Form.ONE, Form.ONE_OR_MUCH, Form.MUCH))
    has_nouns = not all(nouns.is_adjective(e.lower().split()[-1], packs.load()) for e in named)
    is_described = not (has_nouns or is_alive or sense == senses.OCCASION)
    refuses = {
        Form.QUALITY: head in words("kinds") or not (is_sorted or is_described),
        Form.DONE: is_degree or is_told or not (is_part or (sense in _ACTED_ON and is_even)),
        Form.DOING: not is_sorted and (is_alive or has_states or sense == senses.OBJECT),
        Form.ONE: is_degree or (is_counted and not _are_instances(column, forms)),
        Form.CLAUSE: True,
    }
    return {form for form in Form if not refuses.get(form)}


def _is_part(head: str) -> bool:
    """Whether any word for what it is like may follow it: `the roof is thatched`."""
    return head in words("aspects") or (senses.is_in(head, "modified") and not head.endswith("ing"))


def _is_sorted(column: Column) -> bool:
    """Whether its heading asks for a sort, so that no value needs an article."""
    is_sort = column.sense in (senses.SORT, senses.STUFF)
    return is_sort or _is_part(column.head) or _is_category(column)


def _is_category(column: Column) -> bool:
    return column.head in words("makeups") | words("categories")


def _are_instances(column: Column, forms: Mapping[str, Form]) -> bool:
    """Whether a value for one thing is such a thing as the heading names, and so takes `a`."""
    if casing.asks_for_a_thing(column) or column.head in words("modelled"):
        return True
    if column.heading.is_plural:
        return column.sense in (senses.CREATURE, senses.OBJECT)
    # One word may only say which: a deck oven is no deck.
    ones = [text for text, form in forms.items() if form == Form.ONE]
    is_alike = all(" " in each and casing.head_sense(each) == column.sense for each in ones)
    is_alike = is_alike and 2 * len(ones) >= len(forms)
    return is_alike and column.sense in COUNTED and not _is_category(column)
