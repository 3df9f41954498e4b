from typing import Any

import pytest

from tests.support.finishing import finish, text

RULES = """
type ship
name p: p.first p.last
short name p: p.last
pronouns p: "she", "her", "her" if p.gender = "f"
pronouns p: "he", "him", "his" if p.gender = "m"
pronouns p: "they", "them", "their" if p.gender = "x"
pronouns p: "it", "it", "its" if p is ship
"""


def pair(gender: str = "f", **friend: Any) -> dict[str, Any]:
    other = {"@id": "b", "@type": "person", "first": "Bo", "last": "Reed", "gender": "m"} | friend
    return {"@type": "person", "first": "Ada", "last": "Quill", "gender": gender, "friend": other}


@pytest.mark.parametrize(
    ("words", "right"),
    [
        ("{@} won. // {@} left.", "Ada Quill won. She left."),
        ("{@} won. /// {@} left.", "Ada Quill won.\n\nQuill left."),
        ("{@} won. // {@'s} dog left.", "Ada Quill won. Her dog left."),
        ("{@} won. // {@} 's dog left.", "Ada Quill won. Her dog left."),
        ("{@'s} dog won and {@} left.", "Ada Quill's dog won and she left."),
        ("{@} met {friend} . // {@} left.", "Ada Quill met Bo Reed. She left."),
        ("{@} met {friend} . // {@b} left.", "Ada Quill met Bo Reed. Reed left."),
        ("{@} won. // {@b} wrote to {@} .", "Ada Quill won. Bo Reed wrote to her."),
        ("{@} won. // {@} , a poet, left.", "Ada Quill won. Quill, a poet, left."),
        ("{@} won. // the {@} prize ended.", "Ada Quill won. The Quill prize ended."),
        ("{@} won. // it rained. // {@} left.", "Ada Quill won. It rained. Quill left."),
        (
            "{@} won. // a dog of {@} ran. // {@} left.",
            "Ada Quill won. A dog of Quill ran. She left.",
        ),
        ("{@} painted {@} .", "Ada Quill painted Quill."),
    ],
)
def test_a_pronoun_follows_the_subject(words: str, right: str) -> None:
    assert text(words, pair(), RULES) == right


@pytest.mark.parametrize(
    ("data", "mention"),
    [
        (pair(gender="unknown"), "Quill"),
        (pair() | {"friend": pair()["friend"] | {"gender": "f"}}, "Quill"),
        (pair() | {"friend": pair()["friend"] | {"gender": None}}, "Quill"),
        (pair() | {"friend": pair()["friend"] | {"gender": None, "@type": "firm"}}, "She"),
        (pair(gender="m", last="Quill"), "Ada Quill"),
    ],
)
def test_a_mention_is_never_a_guess_or_ambiguous(data: dict[str, Any], mention: str) -> None:
    assert text("{@} met {friend} . // {@} left.", data, RULES).endswith(f". {mention} left.")


def test_objects_do_not_block_it_but_a_relative_clause_does() -> None:
    ships = {"@type": "ship", "name": "Tern", "twin": {"@type": "ship", "name": "Auk"}}
    assert text("{@} towed {twin} . // {@} sank.", ships, RULES).endswith("It sank.")
    assert text("{@} towed {twin} , which leaked. // {@} sank.", ships, RULES).endswith(
        "Tern sank."
    )


@pytest.mark.parametrize(
    ("words", "right"),
    [
        (
            "is tall ~ , ~ studies law ~ and ~ also has a dog.",
            "They are tall, study law and also have a dog.",
        ),
        ("sang ~ and ~ was paid.", "They sang and were paid."),
        ("knows {friend} , who is old ~ and ~ plays.", "They know Bo Reed, who is old and plays."),
        ("sells nuts and bolts.", "Quill sells nuts and bolts."),
    ],
)
def test_verbs_agree_with_they_or_the_name_is_used(words: str, right: str) -> None:
    assert text(f"{{@}} won. // {{@}} {words}", pair("x"), RULES) == f"Ada Quill won. {right}"


def test_the_parts_of_a_name_are_said_once_by_the_naming_rule() -> None:
    written, said = finish("{@} met {friend} . /// {@} left.", pair(), RULES)
    assert [written[s.start : s.end] for s in said] == ["Ada", "Quill", "Bo", "Reed"]
    assert {s.rule.line for s in said if s.rule} == {3}


def test_a_labelled_link_is_said_where_its_entity_is_named() -> None:
    data = {"@triples": [["Tern", "port", "Ur"], ["Ur", "size", "9"]]}
    written, said = finish("{@Tern} is in {port} .", data)
    assert [(s.fact.attribute, written[s.start : s.end]) for s in said] == [("port", "Ur")]
