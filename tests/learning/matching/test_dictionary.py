"""Paraphrases: how they are learned, written down and corrected."""

from igendsl.language.formatter import format_statements
from tests.support.matching import found, inn, matched

INNS = [inn(number) for number in range(60)]


def aliases(matching):
    return {(each.tag, each.value): each.phrases for each in matching.dictionary}


def paraphrases(text):
    return [each[:2] for each in found(text) if each[2] == "alias"]


def test_codes_and_flags_get_the_words_that_texts_use_for_them():
    assert aliases(matched(INNS)) == {
        ("county", "EH"): ("Eastholm",),
        ("county", "NB"): ("Northbury",),
        ("county", "SW"): ("Southwold",),
        ("pets", "no"): ("not dog friendly",),
        ("pets", "yes"): ("dog friendly",),
    }


def test_a_no_is_matched_with_its_negation_even_in_new_words():
    extra = ({"name": "Wren", "pets": "no"}, "Wren isn't really dog friendly.")
    assert paraphrases(matched([extra, *INNS]).texts[0]) == [("isn't really dog friendly", "pets")]


def test_a_text_that_contradicts_its_record_is_not_matched():
    wrong = [
        ({"name": "Wren", "pets": "yes"}, "Wren is not dog friendly."),
        ({"name": "Lark", "pets": "no"}, "Lark is dog friendly."),
    ]
    assert [paraphrases(text) for text in matched([*wrong, *INNS]).texts[:2]] == [[], []]


def test_flags_are_said_by_their_own_names_and_each_by_its_own():
    record = {"stepFree": "yes", "has_parking": "yes", "wifi": "no"}
    (text,) = matched([(record, "It is step-free, with parking but no wifi.")]).texts
    assert paraphrases(text) == [
        ("step-free", "stepFree"),
        ("parking", "has_parking"),
        ("no wifi", "wifi"),
    ]


def test_a_flags_words_take_their_verb_and_its_negation_along():
    examples = [
        ({"boats_allowed": "yes", "tents_allowed": "no"}, "Boats are welcome. No tents, please."),
        ({"boats_allowed": "no"}, "It is calm, and boats are not allowed."),
        ({"boats_allowed": "yes"}, "Boats are not allowed."),
    ]
    assert [paraphrases(text) for text in matched(examples).texts] == [
        [("Boats are welcome", "boats_allowed"), ("No tents", "tents_allowed")],
        [("boats are not allowed", "boats_allowed")],
        [],
    ]


def test_a_written_alias_is_used_and_not_written_again():
    rules = 'alias $county = "NB": "Northbury", "the far north"'
    extra = ({"name": "Wren", "county": "NB"}, "Wren is in the far north.")
    matching = matched([extra, *INNS], rules)
    assert paraphrases(matching.texts[0]) == [("the far north", "county")]
    assert ("county", "NB") not in aliases(matching)


def test_never_alias_stops_a_phrase_from_being_learned_or_matched():
    matching = matched(INNS, 'never alias $county = "NB": "northbury"')
    assert ("county", "NB") not in aliases(matching)
    assert paraphrases(matching.texts[0]) == [("dog friendly", "pets")]


def test_never_alias_also_stops_a_built_in_verbalisation():
    example = ({"club": "Royal Canal Society"}, "She joined the RCS.")
    rules = 'never alias $club = "Royal Canal Society": "RCS"'
    assert found(matched([example], rules).texts[0]) == []


def test_what_few_records_hold_is_never_written_down():
    rare = [({"name": name, "county": "ZQ"}, f"{name} is in Zedquay.") for name in ("Wren", "Lark")]
    written = format_statements(matched([*rare * 10, *INNS]).dictionary)
    assert "Northbury" in written and "ZQ" not in written and "Zedquay" not in written


def test_words_that_only_keep_a_value_company_are_no_alias():
    examples = [
        ({"kind": kind, "n": str(n)}, f"This {kind if n % 4 else 'one'} has {n} {parts}.")
        for n in range(100, 160)
        for kind, parts in (("ship", "sails"), ("mill", "stones"))
    ]
    assert aliases(matched(examples)) == {}
