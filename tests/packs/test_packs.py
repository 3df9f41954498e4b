from decimal import Decimal

import pytest

from igendsl import packs
from igendsl.packs.folders import BUILT_IN, MANIFEST
from igendsl.packs.loading import check_words

DUTCH = {
    "packs/nl/pack.toml": """
        [paradigms.noun]
        plural = [">en"]
        "dative plural from plural" = [">e"]
        [joining]
        sounds.vowel = ["[aeiou]", "!on"]
        before.vowel = { te = "t'" }
        contractions = { "te de" = "ter" }
    """,
    "packs/nl/lexicon.txt": "hond: noun, common\nkind: noun, neuter, plural = kinderen\n",
}


def form(pack, written, features):
    return pack.form(pack.readings(written)[0].lexeme, frozenset(features.split()))


@pytest.mark.parametrize(
    "folder", sorted(path.parent.name for path in BUILT_IN.glob(f"*/{MANIFEST}"))
)
def test_a_built_in_lexicon_has_no_mistake(folder):
    pack = packs.load(folder)
    assert pack.name == folder
    for words in pack.lexicon.lists:
        check_words(words, pack.lexicon.morphology)


@pytest.mark.parametrize(
    ("written", "features", "right"),
    [
        *(("is", "plural", "are"), ("are", "past", "was"), ("is", "past plural", "were")),
        *(
            ("studies", "past", "studied"),
            ("wrote", "present", "writes"),
            ("has", "plural", "have"),
        ),
        *(("stops", "past", "stopped"), ("wins", "future", "will win"), ("can", "past", "could")),
        *(
            ("city", "plural", "cities"),
            ("children", "singular", "child"),
            ("church", "plural", "churches"),
        ),
    ],
)
def test_any_form_of_an_english_word_leads_to_the_others(written, features, right):
    lexemes = [each.lexeme for each in packs.load("en").readings(written)]
    assert right in [packs.load("en").form(each, frozenset(features.split())) for each in lexemes]


def test_a_regional_code_gets_its_language_and_an_unknown_one_the_neutral_pack():
    assert [packs.load(code).name for code in ("en_GB", "fi", "../en")] == [
        "en",
        "neutral",
        "neutral",
    ]


def test_a_project_supplies_a_pack_as_data():
    pack = packs.load("nl", DUTCH)
    assert form(pack, "honden", "singular") == "hond"
    assert form(pack, "kinderene", "plural") == "kinderen"
    assert [pack.join("te", right) for right in ("Ede", "ons", "de kerk")] == [
        ("t'", 0), None, ("ter", 3),
    ]  # fmt: skip


def test_a_project_overrides_words_of_a_built_in_pack():
    pack = packs.load("en", {"packs/en/lexicon.txt": "person: noun\n"})
    assert (form(pack, "person", "plural"), form(pack, "child", "plural")) == (
        "persons",
        "children",
    )


@pytest.mark.parametrize(
    ("file", "text", "line", "message"),
    [
        ("pack.toml", "\nrules = ", 2, "not TOML"),
        ("pack.toml", "ruels = []", 0, "no key `ruels`"),
        ("pack.toml", "[articles]\ndefinite = 3", 0, "`articles.definite` must be a string"),
        ("pack.toml", 'extends = "xx"', 0, "no built-in pack `xx`"),
        ("pack.toml", 'rules = ["../../a.igen"]', 0, "not in the pack's folder"),
        ("pack.toml", '[paradigms.noun]\nplural = ["en"]', 0, "has no `>`"),
        ("pack.toml", "a = " + "[" * 5000, 0, "nested too deeply"),
        ("lexicon.txt", "# words\nhond: noun, mannelijk", 2, "no feature `mannelijk`"),
        ("lexicon.txt", "hond", 1, "write an entry like"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_mistake_in_a_pack_is_named_with_its_file(file, text, line, message):
    with pytest.raises(packs.PackError, match=message) as raised:
        packs.load("nl", {f"packs/nl/{file}": text})
    assert (raised.value.file, raised.value.line) == (f"packs/nl/{file}", line)


@pytest.mark.parametrize(
    ("language", "count", "features"),
    [
        ("en", "1", "singular"),
        ("en", "1.0", "plural"),
        ("en", "0", "plural"),
        ("pl", "3", "plural few"),
    ],
)
def test_a_count_has_the_number_that_its_language_gives_it(language, count, features):
    assert packs.load(language).count_features(Decimal(count)) == set(features.split())
