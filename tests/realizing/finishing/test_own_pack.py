"""A small invented language, as a project's pack, that uses each joining and agreement rule."""

import pytest

from igendsl import load

PACK = """
counting = "below two"
head_noun = "first"
articles = { definite = "le" }
conjunctions = { and = "y", or = "o" }
possessive = { article = "le", preposition = "de" }
pronouns.personal = { masculine = "il", feminine = "elle", "feminine dative" = "lui" }
pronouns.possessive = { masculine = "son", feminine = "son" }
punctuation.quotes = ["«", "»"]
punctuation.space_before = { ":" = "_", "»" = "_" }
punctuation.space_after = { "«" = "_" }
paradigms.noun = { plural = [">s"] }

[paradigms.adjective]
feminine = [">e"]
plural = [">s"]
"feminine plural from feminine" = [">s"]

[joining]
sounds = { vowel = ["[aeiouh]", "!héros"], i = ["i"] }
before.vowel = { le = "l'", la = "l'", de = "d'" }
before.i = { y = "e" }
contractions = { "de le" = "du", "de Le" = "du" }
"""
LEXICON = """
le: determiner, feminine = la, plural = les, feminine plural = les
son: determiner, feminine = sa, plural = ses, feminine plural = ses
port: noun, masculine
homme: noun, masculine
héros: noun, masculine, plural = héros
ville: noun, feminine
grand: adjective
est: verb, plural = sont
"""


@pytest.fixture
def say(tmp_path):
    def generated(rules, record):
        files = {
            "packs/xx/pack.toml": PACK,
            "packs/xx/lexicon.txt": LEXICON,
            "grammars/d.igen": f"set language = xx\notherwise select\n{rules}\n",
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        written = load(project=tmp_path).generate(record)
        assert written.unsaid == []
        return written.text

    return generated


@pytest.mark.parametrize(
    ("items", "value", "right"),
    [
        *(
            ('"de" $a | the', noun, right)
            for noun, right in [("port", "Du port"), ("homme", "De l'homme")]
        ),
        *(
            ('"de" $a | the', noun, right)
            for noun, right in [("héros", "Du héros"), ("villes", "De les villes")]
        ),
        ('"près de" $a', "Le Havre", "Près du Havre"),
        ('"de" $a', "Ada", "D'Ada"),
        ('"de " ~ $a', "Ada", "De Ada"),
        ("$a", ["Ur", "Ia"], "Ur e Ia"),
        ('"nom" ":" $a | quoted', "Ur", "Nom_: «_Ur_»"),
        ("{le} $a {ville} {grand}", 2, "Les 2 villes grandes"),
        ("$a {ville}", 0, "0 ville"),
        ('$a {"ville grand"}', 3, "3 villes grandes"),
        ("$a | the {est: $a} {grand: $a}", ["ville", "port"], "La ville y le port sont grands"),
    ],
)
def test_words_join_and_agree_by_the_pack_s_data(say, items, value, right):
    assert say(f"S -> {items}", {"a": value}) == right


def test_an_owner_follows_its_noun_and_a_possessive_agrees_with_it(say):
    rules = """
        features x: feminine
        S -> @x's {ville} {grand} {est} $a(x) "."
        S -> @x's {ville: plural} "sont" $b(x) "."
        S -> @x {est} {grand} $c(x) "."
    """
    record = {"name": "Ada", "a": "1", "b": "2", "c": "3"}
    right = "La ville grande d'Ada est 1. Ses villes sont 2. Elle est grande 3."
    assert say(rules.replace("        ", ""), record) == right
