"""Listed words are read as what they are, in the places where a rule would put them."""

import pytest

from igendsl.language.parser import parse_strictly
from igendsl.language.syntax import WordForm, walk
from igendsl.language.wordforms import meaning_of
from igendsl.packs import load
from igendsl.packs.lexicon import read_entry

THIRD = frozenset({"present", "singular", "third"})
ARTICLES = {"de": "der", "fr": "le", "es": "el"}
COPULAS = {"de": "ist", "fr": "est", "es": "es"}
PLACES = {
    "noun": ["{ARTICLE} {WORD}", '"..." $n(x) {WORD}'],
    "adjective": ["$n(x) {COPULA} {WORD}"],
    "verb": ["@x {WORD} $n(x)"],
}


def lexemes(pack, part):
    entries = (read_entry(line) for _, line in pack.lexicon.lists[0].lines())
    found = (pack.lexicon.morphology.lexeme(*each) for each in entries)
    return [each for each in found if each.part == part]


@pytest.mark.parametrize("language", ARTICLES)
def test_a_form_that_persons_share_is_read_as_the_third(language):
    pack = load(language)
    for lexeme in lexemes(pack, "verb"):
        for tense in ("present", "past"):
            for number in ("singular", "plural"):
                word = pack.form(lexeme, frozenset({tense, number}))
                cell = next(cell for cell, form in lexeme.forms.items() if form == word)
                assert cell.isdisjoint({"first", "second"}), word


@pytest.mark.parametrize("part", PLACES)
@pytest.mark.parametrize("language", ARTICLES)
def test_a_word_is_read_as_its_part_of_speech(language, part):
    pack, wrong = load(language), []
    for lexeme in lexemes(pack, part)[::3]:
        word = pack.form(lexeme, THIRD) if part == "verb" else lexeme.lemma
        for place in PLACES[part]:
            items = place.replace("COPULA", COPULAS[language]).replace(
                "ARTICLE", ARTICLES[language]
            )
            (production,) = parse_strictly("S -> " + items.replace("WORD", f'"{word}"'))
            form = [each for each in walk(production) if isinstance(each, WordForm)][-1]
            found, features = meaning_of(form, production, pack).words[-1].reading
            if found.part != part and "participle" not in features and word != COPULAS[language]:
                wrong.append(word)
    assert wrong == []


@pytest.mark.parametrize(("verb", "expected"), [("run", "run"), ("ski", "skied")])
def test_an_english_participle_is_the_one_in_use(verb, expected):
    pack = load("en")
    (lexeme,) = [each for each in lexemes(pack, "verb") if each.lemma == verb]
    assert pack.form(lexeme, frozenset({"participle"})) == expected
