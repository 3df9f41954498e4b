"""A value enters a wording only if the whole of it is read as what that place takes."""

import random
import re

import pytest

from igendsl import packs
from igendsl.packs.en.values.grammar import Shape, parse
from igendsl.packs.phrases import Phrase, Place
from tests.packs.test_english_items import cases, said
from tests.realizing.test_suiting import learned
from tests.support.domains import say


def labelled(label, value, *lines):
    tag = "_".join(label.split()[:-1])
    rule = f'S -> @x\'s "{label}" ${tag}(x) "."'
    return say({"name": "Ada", tag: value}, rule, *lines).removeprefix("Ada's ").removesuffix(".")


@pytest.mark.parametrize(
    ("item", "shape"),
    [
        ("Life is Strange in Orn", Shape.NOUN),
        ("Ely an der Orn", Shape.NOUN),
        ("stew cooked in clay with leeks (mostly)", Shape.NOUN),
        ("the bell that the miners rang", Shape.NOUN),
        ("8GB DDR4, 1910 - 1912", Shape.NOUN),
        ("famous for her murals", Shape.ADJECTIVE),
        ("near the old mill", Shape.PREPOSITIONAL),
        ("helping build the Orn dam", Shape.GERUND),
        ("to free the prisoners", Shape.INFINITIVE),
        ("Climbed Mount Orn in one day", Shape.ACTIVE),
        ("shot by rebels near Orn", Shape.PASSIVE),
        ("the rope broke", Shape.CLAUSE),
        ("Orn, but will go anywhere", Shape.CLAUSE),
        ("Orn never competed at the games", Shape.CLAUSE),
        ("Orn College. Majored in law", Shape.UNREAD),
        ("1950 - Orn - runner-up", Shape.UNREAD),
        ("heart stopped suddenly", Shape.CLAUSE),
        ("cremated and ashes spread", Shape.UNREAD),
        ("a friend of", Shape.UNREAD),
        ("bronze (shared", Shape.UNREAD),
    ],
)
def test_an_item_is_read_to_its_end_or_not_at_all(item, shape):
    assert parse(item, packs.load()).shape is shape


SUPPLIED = """
    worked for | v | signals wing
        worked for a signals wing
    worked for | v | Free Orn Guards
        worked for the Free Orn Guards
    was buried in | v | Orn Forest Service cabin
        was buried in the Orn Forest Service cabin
    was buried in | v | Mount Orn Cemetery
        was buried in Mount Orn Cemetery
    died in | place | Annapurna, Nepal
        died on Annapurna, Nepal
    is known for | v | led Orn Valley rebellion
        is known for having led the Orn Valley rebellion
    is known for | v | took part in 1902 expedition to Orn
        is known for having taken part in the 1902 expedition to Orn
    is known for | v | spy; responsible for breaking the Orn code
        is known as a spy and for being responsible for breaking the Orn code
    died of | cause | shock caused by severe asthma attack
        died of shock caused by a severe asthma attack
    was sentenced to | v | death by firing squad
        was sentenced to death by firing squad
    died in | date | 18 May 1940*
        died on 18 May 1940
    received | awards | Best Song (1990), Queen's Medal
        received the award for Best Song (1990) and the Queen's Medal
    raced in | v | 1910, 1912, 1920
        raced in 1910, 1912 and 1920
    is a | occupation | novelist - first from Orn
        is a novelist (first from Orn)
    influenced | v | Al Bo, Cy Fell, Di Lind, Ed McOrn, Flo Quill
        influenced Al Bo, Cy Fell, Di Lind, Ed McOrn and Flo Quill
"""


@pytest.mark.parametrize(("words", "tag", "value", "expected"), cases(SUPPLIED))
def test_the_reading_supplies_what_the_value_lacks(words, tag, value, expected):
    assert said(words, tag, value) == expected


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("education was", "piano teacher"),
        ("education was", "self-taught"),
        ("education was", "PhD, professor at Orn College"),
        ("death place was", "shot in the head by a sniper"),
        ("allegiance was", "Orn, but will do whatever pays"),
        ("team was", "1926-30"),
        ("ascents were", "first man to climb Orn"),
        ("penalty was", "executed by firing squad"),
        ("awards include", "Orn Prize, won the Ely Cup twice"),
    ],
)
def test_a_label_quotes_what_it_does_not_take(label, value):
    assert labelled(label, value).endswith(f' given as "{value}"')


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("status is", "closed for repairs"),
        ("status is", "on hold"),
        ("aim is", "to free the prisoners"),
        ("screen is", "1920 x 1080"),
        ("level is", "very high"),
        ("team is", "3"),
        ("site is", "https://example.com/a,b"),
        ("genre is", "rock and roll"),
    ],
)
def test_a_label_takes_these_as_they_are(label, value):
    assert labelled(label, value) == f"{label} {value}"


@pytest.mark.parametrize(
    ("label", "value", "expected"),
    [
        ("instrument is", "xylophone and harp", "instruments are the xylophone and harp"),
        ("education was", "Ornskole", "education was at Ornskole"),
        ("children are", "3,Al Bo", "children are 3 in number: Al Bo"),
        ("mother was", "Bo Lind, Duchess de Orn", "mother was Bo Lind, Duchess de Orn"),
        ("fate was", '"Orn" was sunk', "fate was given as \"'Orn' was sunk\""),
        ("ethnic groups include", "Texan", "ethnic groups include Texans"),
        ("aircraft fighter is", "Orn Works F-9", "aircraft fighter is the Orn Works F-9"),
    ],
)
def test_a_label_and_its_value_make_one_clause(label, value, expected):
    assert labelled(label, value) == expected


def test_of_several_values_only_the_misfit_is_quoted():
    text = labelled("interests are", ["chess", "she hates it"])
    assert text == 'interests are chess and "she hates it"'


def test_a_count_and_the_name_that_it_counts_are_no_list():
    text = labelled("children include", "one daughter, Bo Lind", 'split children by ", "')
    assert text == "children include one daughter, Bo Lind"


def test_one_title_is_no_plural_though_it_holds_an_and():
    rule = 'CLAUSE(x) -> @x\'s "works are" $works(x)'
    assert learned({"works": "Salt and Ash"}, rule) == "Ada's works include Salt and Ash."
    assert learned({"works": "Salt, Ash"}, rule) == "Ada's works are Salt and Ash."


@pytest.mark.parametrize(
    ("items", "tag", "fits", "misfit"),
    [
        ('"is a" $sport(x) "player"', "sport", "chess", "human rights"),
        ('"is a" $position(x)', "position", "goalkeeper", "173lb"),
        ('"was elected as a member of" $body(x)', "body", "Orn Society", "to the Orn Council"),
        ('"was born in" $birth_date(x)', "birth_date", "spring 1920", "modern art"),
    ],
)
def test_a_learned_wording_gives_way_for_a_kind_that_it_does_not_take(items, tag, fits, misfit):
    rules = f"prefer VP(x) -> {items}", f'VP(x) -> "is filed under" ${tag}(x) | verbatim'
    assert "filed" not in learned({tag: fits}, *rules)
    assert "filed" in learned({tag: misfit}, *rules)


def test_no_value_breaks_the_reading_or_loses_a_name_or_a_number():
    hooks, chance = packs.load().hooks, random.Random(2)
    parts = [*',;.()[]"“*-&:\t\n', ", ", " - ", "Orn", "1920", "3", "two sons", "PhD", "to", "and"]
    parts += ["the", "of", "in", "led", "shot by", "being", "selling", "was", "who", "not", "also"]
    parts += ["famous", "wing", "painter", "Prize", "Gold", "helped", "etc.", "as well as", "é"]
    places = [
        Place(before, after, attribute, is_listed=is_listed, is_later=is_later)
        for before, after, attribute in (
            ("education was", "", "education"),
            ("children are", "", "children"),
            ("works were", "", "works"),
            ("allegiance is", "", "allegiance"),
            ("is known for", "", "v"),
            ("died in", "", "date"),
            ("received", "", "awards"),
            ("worked for", "", "agency"),
            ("is a", "player", "sport"),
            ("is from the", "region", "v"),
        )
        for is_listed, is_later in ((False, False), (True, False), (True, True))
    ]
    for _ in range(4000):
        value = chance.choice(("", " ", " ")).join(chance.choices(parts, k=chance.randint(1, 7)))
        place = chance.choice(places)
        hooks.fit(phrase := Phrase(value), place)
        if demand := hooks.demand(place):
            assert {demand.fails_alone(value), demand.fails_listed(value)} <= {True, False}
        kept = (sorted(re.findall("Orn|1920", each)) for each in (value, phrase.text))
        assert next(kept) == next(kept), value
