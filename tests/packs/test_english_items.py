"""An English value is read as items, and each gets what its place needs."""

import random
import re

import pytest

from igendsl import packs
from igendsl.packs.phrases import Phrase, Place
from tests.support.domains import say


def said(words, tag, value, *lines, after=""):
    rule = f'S -> @x "{words}" ${tag}(x) "{after}."'
    return say({"name": "Ada", tag: value}, rule, *lines).removeprefix("Ada ").removesuffix(".")


def cases(table):
    """Rule's words, attribute and value on one line, and the text on the next."""
    lines = [line.strip() for line in table.strip().splitlines()]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [(*given.split(" | "), expected) for given, expected in pairs]


LISTS = """
    attended | v | University of Orn, Leeds, Fell College, Ely Academy
        attended the University of Orn, Leeds, Fell College and the Ely Academy
    attended | v | University of Orn and University of Ely
        attended the University of Orn and the University of Ely
    attended | v | Orn College, M.A. 1957
        attended Orn College (M.A. 1957)
    won | awards | Orn Prize, 1929; Ely Medal, 1930; Fell Cup
        won the Orn Prize (1929), the Ely Medal (1930) and the Fell Cup
    won | awards | Orn Prize (1929); Ely Medal(1930); Fell Fellowship
        won the Orn Prize (1929), the Ely Medal (1930) and a Fell Fellowship
    won | awards | Orn Prize, Order of Arts and Letters
        won the Orn Prize and the Order of Arts and Letters
    was awarded | v | Knight of Orn, Hero of Ely, Fell Cross
        was awarded the titles of Knight of Orn and Hero of Ely, and the Fell Cross
    is sold in | countries | France, Spain
        is sold in France and Spain
    speaks | language | English, French, German
        speaks English, French and German
    wrote | works | Orn (1910), Salt and Ash (1912)
        wrote Orn (1910) and Salt and Ash (1912)
    wrote | works | “Orn,” “Ash,” “Elm”
        wrote “Orn,” “Ash,” and “Elm”
    married | partner | Bo Lind, painter
        married Bo Lind (painter)
    is known for | v | oils, inks, poet, singer
        is known for oils and inks, and as a poet and singer
    is known for | v | spy for Orn Institute; founded a school
        is known as a spy for the Orn Institute and for having founded a school
    is known for | v | painter, known for murals
        is known as a painter and for murals
    attended | v | University of Orn, Faculty of Law, Fell College
        attended the University of Orn, Faculty of Law, and Fell College
    died of | v | Old age, Kidney disease, stroke
        died of old age, kidney disease and a stroke
"""
ARTICLES = """
    is buried in | v | Royal Cemetery
        is buried in the Royal Cemetery
    speaks | v | Cornish language
        speaks the Cornish language
    studied at | v | Centre des Arts
        studied at the Centre des Arts
    studied at | v | The University of Orn
        studied at the University of Orn
    holds | v | Master of Arts
        holds a Master of Arts
    is known for | v | First Woman to climb Orn
        is known as the first woman to climb Orn
    climbed | v | First ascent of Orn
        climbed the first ascent of Orn
    is known for | v | took part in failed mission to Orn
        is known for having taken part in a failed mission to Orn
    was elected as | v | Fellow, Orn Academy
        was elected as a Fellow of the Orn Academy
    fought in the | v | Operation Orn
        fought in Operation Orn
    owns a | v | Xbox
        owns an Xbox
"""
WORDS_BEFORE = """
    died of | v | suicide
        died by suicide
    died of | v | death by old age
        died of old age
    died due to | v | fell while climbing
        died after having fallen while climbing
    was buried in | v | north face of Orn
        was buried on the north face of Orn
    lives in | address | 23rd Street
        lives on 23rd Street
    is located | location | In Orn Street
        is located in Orn Street
    was elected as | v | Orn Academy
        was elected to the Orn Academy
    was awarded | v | awarded Orn Prize
        was awarded the Orn Prize
    is from the region of | v | Paisa Region
        is from the Paisa Region
    is known for | v | she painted the murals
        is known for the following: "she painted the murals"
"""
MARKS = """
    lives in | town | Ufa , Russia
        lives in Ufa, Russia
    lives in | town | Amman,Jordan
        lives in Amman, Jordan
    won | v | Orn Prize (1957
        won the Orn Prize (1957)
    spent | v | 52.0"(minutes)
        spent 52.0 minutes
    is a | v | teacher]
        is a teacher
    was sentenced to | v | death_by_hanging
        was sentenced to death by hanging
"""


SLIPS = """
    was born in | birth_place | village Orn, near Ely
        was born in the village of Orn, near Ely
    was buried in | place | private estate in Orn
        was buried in a private estate in Orn
    was buried in | place | church in Orn
        was buried in a church in Orn
    died in | place | Mount Orn, Nepal
        died on Mount Orn, Nepal
    died in | place | Mount Vernon, Ohio
        died in Mount Vernon, Ohio
    died of | cause | cancer and bone tumor
        died of cancer and a bone tumor
    died of | cause | lung and liver cancer
        died of lung and liver cancer
    died of | cause | capsizing of the ferry
        died of the capsizing of the ferry
    died on | date | 11 April, 1912
        died on 11 April 1912
    died on | date | April 11, 1912
        died on April 11, 1912
    died of | cause | typhoid fever;.
        died of typhoid fever
    attended | schools | Orn University (BSc), Fell College, Leeds
        attended Orn University (BSc) and Fell College, Leeds
    wrote | works | Orn, Salt and Ash (1912)
        wrote Orn, and Salt and Ash (1912)
    attended | school | University of Orn 1893-1897
        attended the University of Orn (1893-1897)
    attended | school | Orn University, Sociology
        attended Orn University (Sociology)
    is a | occupation | Royal Adviser to the Orn Council
        is a royal adviser to the Orn Council
"""
JOTTINGS = """
    won | v | 1984 - Gold
        won gold in 1984
    won | v | 1984 -- Gold, 1988-silver; 1992 Bronze
        won gold in 1984, silver in 1988 and bronze in 1992
    won | v | 1984 - 3rd, 1988 - 3rd place, 1992 - 3rd
        won 3rd place in 1984, 1988 and 1992
    won | v | 1984 Orn Games - Sprint - Silver
        won silver at the 1984 Orn Games (Sprint)
    won | v | Gold Medal, Orn Festival
        won the Gold Medal (Orn Festival)
    holds | v | BA German literature
        holds a BA in German literature
    holds | v | Master of Arts - law
        holds a Master of Arts in law
    holds | v | masters in History
        holds a master's in History
    holds | v | BA in Business Administration
        holds a BA in Business Administration
    holds | v | PhD, philosophy
        holds a PhD in philosophy
    won | v | 1984 Orn Games - Riding, team event - Gold
        won gold at the 1984 Orn Games (Riding, team event)
    entered | v | 1984 Summer Olympics - Sprint
        entered the 1984 Summer Olympics (Sprint)
    received | awards | Orn Music Award - Best Song
        received the Orn Music Award for Best Song
    received | awards | Orn Prize, (1961)
        received the Orn Prize (1961)
    painted | works | Orn - 1910, Ely Hall - 1912
        painted Orn (1910) and Ely Hall (1912)
    married | partner | Bo McLind, deceased
        married Bo McLind (deceased)
"""
NAMES = """
    played | v | Ada Quill and the Temple of Orn
        played Ada Quill and the Temple of Orn
    influenced | v | Jens Davot, Hugh MacLind
        influenced Jens Davot and Hugh MacLind
    wrote | works | poetry collection, Orn
        wrote a poetry collection and Orn
    met | v | Billy Ocean
        met Billy Ocean
    crossed | v | Indian Ocean
        crossed the Indian Ocean
    visited | v | Orn Martyrs' Memorial
        visited the Orn Martyrs' Memorial
    leads the | v | California's 11th district
        leads California's 11th district
    is located in | location | U.S. Route 83
        is located on U.S. Route 83
    is based in | location | Orn Airport
        is based at Orn Airport
    was born in | birth_place | somewhere in Kenya
        was born somewhere in Kenya
    is known for | v | served in Orn and became a pilot
        is known for having served in Orn and become a pilot
    is known for | v | led covert effort to free Orn
        is known for having led a covert effort to free Orn
    is known for | v | the first to climb Orn
        is known as the first to climb Orn
    is known for | v | one of the first pilots
        is known as one of the first pilots
    was elected as | v | Member of the Orn Academy
        was elected as a member of the Orn Academy
    includes | ingredients | beans, pork belly
        includes beans and pork belly
"""
TABLES = LISTS, ARTICLES, WORDS_BEFORE, MARKS, SLIPS, JOTTINGS, NAMES


@pytest.mark.parametrize(
    ("words", "tag", "value", "expected"),
    [each for table in TABLES for each in cases(table)],
)
def test_a_value_is_fitted(words, tag, value, expected):
    assert said(words, tag, value) == expected


@pytest.mark.parametrize(
    ("words", "tag", "value"),
    [
        ("is in", "region", "Scotland, Great Britain, United Kingdom"),
        ("is in", "v", "Austin, Texas, United States"),
        ("attended", "v", "Somerville College, Oxford University"),
        ("attended", "v", "Wesleyan University"),
        ("was written by", "author", "Smith, John A., Jr"),
        ("was born to", "father", "Bo Lind, Chief of the Orn Guard"),
        ("is made by", "maker", "Ernst & Young, LLP"),
        ("is owned by", "owner", "British Airways"),
        ("is known for", "v", "Gone with the Wind"),
        ("is known for", "v", "Life is Beautiful"),
        ("is known for", "v", "classified work"),
        ("studied", "v", "Christian theology"),
        ("emailed", "v", "john,smith@example.com"),
        ("scored in", "minutes", "12, 45, 88"),
        ("was born on", "v", "Monday, March 3, 1990"),
        ("comes in", "v", "navy"),
        ("was made by", "creator", "Orn Arms, Bakewell, in 1820"),
        ("is", "status", "closed for repairs"),
        ("wrote", "works", "Orn, Ash and Elm"),
    ],
)
def test_a_value_in_doubt_stays_as_it_is(words, tag, value):
    assert said(words, tag, value) == f"{words} {value}"


def test_each_value_of_a_tag_has_its_own_article():
    features = ["solar panels", "double glazing", "utility room", "balcony"]
    text = say({"name": "Orn", "v": features}, 'VP(x) -> "has" $v(x) | common')
    assert text == "Orn has solar panels, double glazing, a utility room and a balcony."


def test_the_rule_s_words_are_kept_before_a_later_value():
    battles = ["Korean War", "Operation Orn", "Siege of Ely"]
    expected = "fought in the Korean War, Operation Orn and the Siege of Ely"
    assert said("fought in the", "v", battles) == expected


def test_a_split_list_keeps_its_own_and():
    assert said("met", "v", "Al, Bo and Cy", 'split v by ", "') == "met Al, Bo and Cy"
    assert said("met", "v", ["Al", "Bo and Cy"]) == "met Al, and Bo and Cy"


@pytest.mark.parametrize(
    ("words", "value", "after", "expected"),
    [
        ("is a", "board game", "game", "is a board game"),
        ("likes", "board game", "games", "likes board games"),
        ("is a", "Americans", "national", "is an American national"),
    ],
)
def test_a_value_suits_the_noun_after_it(words, value, after, expected):
    assert said(words, "v", value, after=after) == expected


@pytest.mark.parametrize(
    ("value", "expected"), [("Texan", "Texans"), ("Irish", "The Irish"), ("Danes", "Danes")]
)
def test_a_people_agrees_with_a_plural_verb(value, expected):
    text = say({"name": "Orn", "v": value}, 'S -> $v(x) "are welcome in" @x "."')
    assert text == f"{expected} are welcome in Orn."


@pytest.mark.parametrize(
    ("value", "verb"),
    [("oak, ash, elm", "are"), ("wild herbs", "are"), ("Marks and Spencer", "is"), ("salt", "is")],
)
def test_a_form_agrees_with_the_number_of_one_value(value, verb):
    text = say({"name": "Orn", "source": value}, 'S -> $source(x) {is: $source} "near" @x "."')
    assert text.endswith(f" {verb} near Orn.")


def test_a_label_agrees_with_several_names_and_quotes_a_clause():
    rule = 'S -> @x\'s "coach was" $coach(x) "."'
    several, clause = "Bo Lind, Cy Fell", "she had no coach"
    assert say({"name": "Ada", "coach": several}, rule) == "Ada's coaches were Bo Lind and Cy Fell."
    assert say({"name": "Ada", "coach": clause}, rule) == f'Ada\'s coach was given as "{clause}".'


@pytest.mark.parametrize(
    ("label", "value", "expected"),
    [
        ("nationality is", "Kenya", "nationality is Kenyan"),
        ("nationality is", "Niger", "nationality is Niger"),
        ("nationality is", "France", "nationality is France"),
        ("instruments were", "guitar, vocals", "instruments were the guitar and vocals"),
        ("allegiance was", "France", "allegiance was to France"),
        ("allegiance was", "British", "allegiance was British"),
        ("education was", "Orn University", "education was at Orn University"),
        ("education was", "law", "education was in law"),
        ("movement was", "Realism, Cubism", "movements were Realism and Cubism"),
        ("label was", "Orn Records, Ely", "labels were Orn Records and Ely"),
        ("label was", "Orn Records, Inc.", "label was Orn Records, Inc"),
        ("colour was", "red and white", "colour was red and white"),
        ("record was", "1950 - Orn - runner-up", 'record was given as "1950 - Orn - runner-up"'),
        (
            "works were",
            "His works are mostly about the Orn Sea",
            'works were given as "His works are mostly about the Orn Sea"',
        ),
        ("feats include", "first woman to fly", "feats include being the first woman to fly"),
        ("feat was", "first woman to fly", 'feat was given as "first woman to fly"'),
        ("agency was", "Orn Agency, Ely Bureau", "agencies were the Orn Agency and the Ely Bureau"),
    ],
)
def test_a_value_suits_its_label(label, value, expected):
    tag = label.split()[0]
    rule = f'S -> @x\'s "{label}" ${tag}(x) "."'
    assert say({"name": "Ada", tag: value}, rule) == f"Ada's {expected}."


@pytest.mark.parametrize("join", [list, ", ".join])
def test_each_thing_that_one_has_gets_its_own_article(join):
    features = join(["garage", "solar panels", "double glazing", "utility room", "lift"])
    text = say({"name": "Ada", "features": features}, 'S -> @x "has" $features(x) | common "."')
    assert text == "Ada has a garage, solar panels, double glazing, a utility room and a lift."


def test_a_name_for_a_kind_has_an_article():
    text = say({"name": "Bacon sandwich", "v": "Orn"}, 'S -> $v(x) "sells" @x "."')
    assert text == "Orn sells the bacon sandwich."


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("v", "none yet", True),
        ("v", '"no information"', True),
        ("cause_of_death", "still alive", True),
        ("status", "alive", False),
        ("v", "none yet, but engaged", False),
        ("v", "No Data Left", False),
    ],
)
def test_a_placeholder_says_no_more_than_that_nothing_is_known(attribute, value, expected):
    assert packs.load().hooks.is_placeholder(value, attribute) is expected


def test_no_value_breaks_fitting_or_loses_a_name_or_a_number():
    hooks, chance = packs.load().hooks, random.Random(1)
    parts = [*',;.()[]"/-&:_ \t', ", ", "; ", " and ", " of ", "The", "Orn", "1920", "PhD"]
    parts += ["painter", "founded", "she", "none", "University", "Prize", "France", "first", "é"]
    parts += [" - ", "Gold", "BA", "Games"]
    leads = ["died of", "is known for", "is a", "attended", "was awarded", "include", "the", ""]
    leads += ["won", "cause was"]
    for _ in range(3000):
        value = chance.choice(("", " ")).join(chance.choices(parts, k=chance.randint(1, 8)))
        place = Place(chance.choice(leads), attribute=chance.choice(["works", "cause", "town"]))
        hooks.fit(phrase := Phrase(value), place)
        if demand := hooks.demand(place):
            assert demand.fails_alone(value) >= demand.fails_listed(value)
        kept = (sorted(re.findall("Orn|1920", each)) for each in (value, phrase.text))
        assert next(kept) == next(kept), value


def test_a_piece_of_a_split_text_keeps_its_bracket_open():
    value = "strings (harp, lute), flute"
    assert said("plays", "v", value, 'split v by ", "') == "plays strings (harp, lute) and flute"


def test_a_preposition_of_two_words_is_no_noun_after_a_value():
    text = said("died in", "v", "United Kingdom", after="due to cold")
    assert text == "died in the United Kingdom due to cold"


@pytest.mark.parametrize(
    ("words", "value", "after", "expected"),
    [
        ("is a", "wrestling", "player", "is a wrestler"),
        ("is a", "figure skating", "player", "is a figure skater"),
        ("is a", "judo", "player", "is a judo competitor"),
        ("is a", "boxing, wrestling", "player", "is a boxing and wrestling competitor"),
        ("is a", "distance runner", "player", "is a distance runner"),
        ("is a", "curling", "player", "is a curling player"),
        ("is a", "guitar", "player", "is a guitar player"),
        ("is a", "Puerto Ricans", "national", "is a Puerto Rican national"),
        ("is from the", "Orn", "region", "is from the Orn region"),
        ("is from the", "Philippines", "region", "is from the Philippines"),
        ("is from the", "Orn metropolitan area", "region", "is from the Orn metropolitan area"),
        (
            "has the",
            "Tudor architecture",
            "style of architecture",
            "has the Tudor style of architecture",
        ),
    ],
)
def test_a_value_and_the_noun_after_it_make_one_phrase(words, value, after, expected):
    assert said(words, "v", value, after=after) == expected


@pytest.mark.parametrize(
    ("value", "after", "expected"),
    [
        ("Bath, England", "to Bo", "Bath, England, to Bo"),
        ("Orn, in Austria", "to Bo", "Orn, in Austria, to Bo"),
        ("Orn, Fell", "and left", "Orn, Fell, and left"),
        ("Bath, England", "", "Bath, England"),
        ("Bath, England", "(or so)", "Bath, England (or so)"),
        ("Bath, England", "style", "Bath, England style"),
        ("Bath, Ely or York", "to Bo", "Bath, Ely or York to Bo"),
    ],
)
def test_a_comma_closes_the_last_part_of_a_place(value, after, expected):
    assert said("was born in", "town", value, after=after) == f"was born in {expected}"


def test_no_comma_is_added_without_fitting():
    text = said("was born in", "town", "Bath, England", "set fitting = false", after="to Bo")
    assert text == "was born in Bath, England to Bo"


@pytest.mark.parametrize(("tense", "verb"), [("present", "are"), ("past", "were")])
def test_a_plural_label_keeps_the_tense_of_its_verb(tense, verb):
    rules = 'S -> @x\'s "coach" {is} $coach(x) "."', f"features x: {tense}"
    text = say({"name": "Ada", "coach": "Bo Lind and Cy Fell"}, *rules)
    assert text == f"Ada's coaches {verb} Bo Lind and Cy Fell."


@pytest.mark.parametrize(
    ("kind", "has", "lacks"),
    [
        ("degree", "BA in law, PhD in history", "Orn University"),
        ("body_name", "Orn University, Fell College", "graduated from Orn University"),
        ("thing_name", "Apollo 12", "Ada Quill"),
        ("thing_name", "Orn International", "Ada"),
    ],
)
def test_kinds_of_item(kind, has, lacks):
    holds = packs.load().hooks.kinds()[kind]
    assert holds(has)
    assert not holds(lacks)
