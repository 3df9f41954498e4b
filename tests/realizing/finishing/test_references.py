from typing import Any

import pytest

from tests.support.domains import say
from tests.support.finishing import credited, finish, text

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
        ('@p "won." // @p "left."', "Ada Quill won. She left."),
        ('@p "won." /// @p "left."', "Ada Quill won.\n\nQuill left."),
        ('@p "won." // @p\'s "dog left."', "Ada Quill won. Her dog left."),
        ('@p "won." // @p "\'s dog left."', "Ada Quill won. Her dog left."),
        ('@p\'s "dog won and" @p "left."', "Ada Quill's dog won and she left."),
        ('@p "met" $friend "." // @p "left."', "Ada Quill met Bo Reed. She left."),
        ('@p "met" $friend "." // @b "left."', "Ada Quill met Bo Reed. Reed left."),
        ('@p "won." // @b "wrote to" @p "."', "Ada Quill won. Bo Reed wrote to her."),
        ('@p "won." // @p ", a poet, left."', "Ada Quill won. Quill, a poet, left."),
        ('@p "won." // "the" @p "prize ended."', "Ada Quill won. The Quill prize ended."),
        ('@p "won." // "it rained." // @p "left."', "Ada Quill won. It rained. Quill left."),
        (
            '@p "won." // "a dog of" @p "ran." // @p "left."',
            "Ada Quill won. A dog of Quill ran. She left.",
        ),
        ('@p "painted" @p "."', "Ada Quill painted Quill."),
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
    assert text('@p "met" $friend "." // @p "left."', data, RULES).endswith(f". {mention} left.")


def test_objects_do_not_block_it_but_a_relative_clause_does() -> None:
    ships = {"@type": "ship", "name": "Tern", "twin": {"@type": "ship", "name": "Auk"}}
    assert text('@p "towed" $twin "." // @p "sank."', ships, RULES).endswith("It sank.")
    assert text('@p "towed" $twin ", which leaked." // @p "sank."', ships, RULES).endswith(
        "Tern sank."
    )


@pytest.mark.parametrize(
    ("words", "right"),
    [
        (
            '"is tall" "," "studies law" "and" "also has a dog."',
            "They are tall, study law and also have a dog.",
        ),
        ('"co-owns a bar."', "They co-own a bar."),
        ('"sang" "and" "was paid."', "They sang and were paid."),
        (
            '"knows" $friend ", who is old" "and" "plays."',
            "They know Bo Reed, who is old and plays.",
        ),
        ('"sells nuts and bolts."', "Quill sells nuts and bolts."),
    ],
)
def test_verbs_agree_with_they_or_the_name_is_used(words: str, right: str) -> None:
    assert text(f'@p "won." // @p {words}', pair("x"), RULES) == f"Ada Quill won. {right}"


def test_the_parts_of_a_name_are_said_once_by_the_naming_rule() -> None:
    written = finish('@p "met" $friend "." /// @p "left."', pair(), RULES)
    assert credited(written) == ["Ada", "Quill", "Bo", "Reed"]
    assert {s.rule.line for s in written.facts if s.rule} == {3}


def test_a_labelled_link_is_said_where_its_entity_is_named() -> None:
    data = {"@triples": [["Tern", "port", "Ur"], ["Ur", "size", "9"]]}
    written = finish('@Tern "is in" $port "."', data)
    assert [(written.facts[0].fact.attribute, *credited(written))] == [("port", "Ur")]


@pytest.mark.parametrize(
    ("clause", "value", "mention"),
    [
        ('@p\'s "mother was" $mother', "Bea Lind", "Quill"),
        ('@p "met" $x', "Bea", "Quill"),
        ('@p "worked with" $coauthors', ["Al Fell", "Bea Lind"], "She"),
        ('@p "was born to" $parents', "Al Fell and Bea Lind", "She"),
        ('@p\'s "father was" $father', "Al Lind", "She"),
        ('@p "lived in" $x', "Bea Lind", "She"),
        ('@p\'s "home was" $birthPlace', "Leeds", "She"),
        ('@p "joined" $x', "Fell University", "She"),
        ('@p "played" $x', "chess", "She"),
    ],
)
def test_a_name_in_a_plain_value_blocks_a_pronoun_that_could_be_its_own(clause, value, mention):
    data = {"first": "Ada", "last": "Quill", "gender": "f", clause.partition("$")[2]: value}
    assert text(f'{clause} "." // @p "died."', data, RULES).endswith(f". {mention} died.")


def test_the_derivation_shows_a_subject_whatever_its_verb():
    phrases = 'VP(p) -> "vlogt"'
    assert text('@p "won." // "then" @p VP(p)', pair(), RULES, phrases).endswith("Then she vlogt")
    assert text('@p "won." // "the poet" @p VP(p)', pair(), RULES, phrases).endswith("Quill vlogt")


def test_a_filter_states_a_role_that_nothing_else_shows():
    rules = f"set language = it\n{RULES}"
    assert text('@p "vince." // "poi" @p "va"', pair(), rules).endswith("Poi Quill va")
    assert text('@p "vince." // "poi" @p | subject "va"', pair(), rules).endswith("Poi she va")


GAME = {"name": "Orn", "kind": "game"}
FOUR = " // ".join(f'@p "{verb}."' for verb in ("won", "sold", "grew", "ended"))


@pytest.mark.parametrize(
    ("rules", "right"),
    [
        ('short name p: "the game"', "Orn won. The game sold. Orn grew. The game ended."),
        (
            'short name p: "the" p.kind\nfeatures p: neuter',
            "Orn won. It sold. The game grew. It ended.",
        ),
        (
            'short name p: "the game"\nshort name p: "the title"',
            "Orn won. The game sold. The title grew. Orn ended.",
        ),
    ],
)
def test_later_mentions_take_turns_with_a_description(rules, right):
    assert text(FOUR, GAME, rules) == right


@pytest.mark.parametrize(
    ("sentence", "right"),
    [
        ('"the maker of" @p "is Bo."', "The maker of the game is Bo."),
        ('@p\'s "maker is Bo."', "The game's maker is Bo."),
        ('@p "is a card game."', "Orn is a card game."),
        ('"the" @p "prize ended."', "The Orn prize ended."),
    ],
)
def test_a_description_stands_only_where_it_reads_well(sentence, right):
    assert text(f'@p "won." // {sentence}', GAME, 'short name p: "the game"') == f"Orn won. {right}"


def test_a_description_that_fits_two_entities_is_not_used():
    data = GAME | {"sequel": {"name": "Orn II"}}
    assert text(FOUR, data, 'short name p: "the game"').count("Orn") == 4


@pytest.mark.parametrize(
    ("friend", "mention"),
    [("Bo Reed", "Quill"), ("Bo Quill", "Ada Quill"), ({"name": "Bo Quill"}, "Ada Quill")],
)
def test_a_short_name_may_be_filtered_and_is_not_used_beside_a_namesake(friend, mention):
    data, rules = {"name": "Ada Quill", "friend": friend}, "short name p: p.name | last_word"
    assert text('@p "met" $friend "." // @p "left."', data, rules).endswith(f". {mention} left.")


@pytest.mark.parametrize(
    ("first", "mention"),
    [
        ('"I thought" @p "was good."', "It"),
        ('"the" @p "laptop is sold in" $x "."', "It"),
        ('"the sequel of" @p "is" $x "."', "Orn"),
        ('"I saw" @p "in a shop, which was shut."', "Orn"),
    ],
)
def test_a_record_s_only_entity_is_in_focus_after_any_mention(first, mention):
    result = text(f'{first} // @p "sold."', {"name": "Orn", "x": "Ur"}, "features p: neuter")
    assert result.endswith(f". {mention} sold.")


def test_two_names_that_a_rule_joins_block_no_pronoun():
    data = {"first": "Ada", "last": "Quill", "gender": "f", "mother": "Bea", "father": "Al"}
    result = text('@p "was born to" $mother "and" $father "." // @p "left."', data, RULES)
    assert result.endswith("She left.")


def test_a_possessive_needs_its_noun_s_gender_only_where_its_forms_differ():
    def second(language):
        rules = f"set language = {language}\nfeatures p: feminine"
        return text('@p "va." // @p\'s "zork"', {"name": "Ada"}, rules).partition(". ")[2]

    assert (second("es"), second("fr")) == ("Su zork", "Le zork d'Ada")


def test_a_possessive_goes_on_in_parallel_past_a_name_that_is_a_complement():
    record = {"name": "Ada", "mother": "Bea Lind", "father": "Cy Lind", "coach": "Di Fell"}
    rules = (
        "features x: feminine",
        "order $mother before $father, $coach",
        "order $father before $coach",
        'S -> @x\'s "mother was" $mother(x) "."',
        'S -> @x\'s "father was" $father(x) "."',
        'S -> @x "trained with" $coach(x) "."',
    )
    expected = "Ada's mother was Bea Lind. Her father was Cy Lind. "
    assert say(record, *rules).startswith(expected)
    del record["father"]
    assert say(record, *rules) == "Ada's mother was Bea Lind. Ada trained with Di Fell."


@pytest.mark.parametrize(("value", "subject"), [("DNA analysis", "She"), ("Bea Lind", "Ada")])
def test_a_common_noun_for_a_thing_is_no_rival_of_a_pronoun(value, subject):
    rules = "features x: feminine", 'S -> @x "loved" $v(x) "." @x "left."'
    assert say({"name": "Ada", "v": value}, *rules) == f"Ada loved {value}. {subject} left."


def test_a_second_clause_s_possessive_is_a_pronoun_past_a_name():
    rules = (
        "features x: feminine",
        """S -> @x "sails" $boat(x) "." """,
        """S -> @x's "mate is" $mate(x) "and" @x's "cook is" $cook(x) "." """,
    )
    record = {"name": "Ada", "boat": "Gull", "mate": "Mary Lind", "cook": "Bo Fell"}
    assert say(record, *rules).endswith("mate is Mary Lind and her cook is Bo Fell.")


@pytest.mark.parametrize(("value", "mention"), [("Welsh", "Orn"), ("17L", "It")])
def test_a_thing_is_named_after_a_label_in_a_graph(value, mention):
    rules = (
        "features x: neuter",
        """S -> @x's "sign is" $sign(x) "." """,
        'S -> @x "has" $pages(x) "pages."',
    )
    record = {"@triples": [["Orn", "sign", value], ["Orn", "pages", "90"]]}
    assert say(record, *rules) == f"Orn's sign is {value}. {mention} has 90 pages."


def test_a_description_of_a_labelled_entity_gets_a_capital():
    rules = (
        'short name x: "the mill"',
        'S -> @x "is in" $town(x) "."',
        'S -> @x "has" $sails(x) "sails."',
    )
    record = {"@triples": [["Orn Mill", "town", "Ely"], ["Orn Mill", "sails", "4"]]}
    assert say(record, *rules) == "Orn Mill is in Ely. The mill has 4 sails."


def test_a_list_stays_whole_where_more_is_said_of_one_of_its_values():
    rules = (
        "set chooser = chains",
        'VP(x) -> "was built by" $builder(x)',
        'VP(x) -> "lives in" $town(x)',
    )
    rows = [["Orn", "builder", "Bo"], ["Bo", "town", "Ely"], ["Orn", "builder", "Cy"]]
    assert say({"@triples": rows}, *rules) == "Orn was built by Cy and Bo. Bo lives in Ely."
