"""A learned wording gives way to another where a value cannot be fitted to it."""

import pytest

from igendsl.domain import Domain
from igendsl.language.compiler import compile_sources
from igendsl.language.lock import Lock
from igendsl.language.parser import parse_strictly
from tests.support.domains import say


def learned(record, *rules, settings=""):
    source = "\n".join([*rules, ""])
    files = {"d.igen": f"otherwise select\n{settings}\n{source}"}
    domain = Domain(compile_sources("d", files, Lock(parse_strictly(source))))
    text = domain.generate({"name": "Ada"} | record)
    assert not text.unsaid
    return text.text


@pytest.mark.parametrize(
    ("items", "fits", "misfit"),
    [
        ('"died of" $fate(x)', "malaria", "the rope broke on the way down"),
        ('"died of" $fate(x)', "fell while climbing", "fell into a crevasse and died"),
        ('"died of" $fate(x)', "stroke", "natural"),
        ('"was buried in" $fate(x)', "cremated", "cremated; ashes scattered at sea"),
        ('"was sentenced to" $fate(x)', "sentenced to exile", "died before trial"),
        ('"attended" $fate(x)', "Orn College, MA 1962", "PhD from Orn University"),
        ('"was awarded" $fate(x)', "Knight of Orn", "none yet but hopes for one"),
        ('"was awarded" $fate(x)', "Orn Prize", "Orn Society"),
        ('"was elected as" $fate(x)', "treasurer", "Orn Prize"),
        ('"was a member of" $fate(x)', "Orn Society", "treasurer of the Orn Society"),
        ('"won" $fate(x)', "1984 - Gold", "1984"),
        ('"was buried in" $fate(x)', "cremated", "cremated and ashes scattered"),
        ('"was a member of" $fate(x)', "Orn Society", "Art Historian at Orn Hall"),
        ('"won" $fate(x)', "1984 - Gold", "1936 - Single Gold Medal; Team Gold Medal"),
        ('"is from the" $fate(x) "region"', "Isle of Orn", "nationwide in Orn, but mostly Ely"),
        ('"is from the region of" $fate(x)', "Isle of Orn", "Nationwide, also can be found in Ely"),
        ('"attended" $fate(x)', "Orn Law School", "Theology at Orn College"),
        ('"climbed" $fate(x)', "Mount Orn", "climbing five peaks"),
        ('"won" $fate(x)', "gold", "martial artist"),
        ('"won" $fate(x)', "Orn Cup", "1984 Summer Olympics"),
        ('"climbed" $fate(x)', "Mount Orn", "first ascent of Mount Orn"),
        ('"climbed" $fate(x)', "Mount Orn", "First woman to climb Orn"),
        ('"played" $fate(x)', "guitar", "guitar, vocals"),
        ('"is from" $fate(x)', "France", "Americans"),
        ('"worked for" $fate(x)', "Soviet Union", "British"),
        ('"was a member of" $fate(x)', "Orn Society", "Mayor of Orn"),
        ('"competed in" $fate(x)', "Orn Cup", "1984 - Gold"),
        ('"is a" $fate(x)', "historic district", "historic districts"),
        ('"is a" $fate(x)', "Gothic church", "Gothic architecture"),
    ],
)
def test_a_wording_is_used_only_for_values_that_can_fit_it(items, fits, misfit):
    rules = f"prefer VP(x) -> {items}", 'CLAUSE(x) -> @x\'s "fate was" $fate(x)'
    assert "fate" not in learned({"fate": fits}, *rules)
    assert learned({"fate": misfit}, *rules).startswith(("Ada's fate was ", "Ada's fates were "))


def test_with_no_other_wording_the_fallback_says_the_fact():
    text = learned({"fate": "the rope broke"}, 'VP(x) -> "died of" $fate(x)')
    assert text == 'Ada\'s fate is given as "the rope broke".'


def test_a_plural_label_needs_several_values():
    rule = 'CLAUSE(x) -> @x\'s "bands were" $bands(x)'
    assert learned({"bands": "Orn"}, rule) == "Ada's bands include Orn."
    assert learned({"bands": ["Orn", "Fell"]}, rule) == "Ada's bands were Orn and Fell."
    assert learned({"bands": "Orn, Fell, Ely"}, rule) == "Ada's bands were Orn, Fell and Ely."


def test_a_singular_verb_needs_one_value():
    rules = 'prefer CLAUSE(x) -> $tutor(x) "is the tutor of" @x', 'VP(x) -> "learns from" $tutor(x)'
    assert learned({"tutor": "Bo"}, *rules) == "Bo is the tutor of Ada."
    assert learned({"tutor": ["Bo", "Cy"]}, *rules) == "Ada learns from Bo and Cy."


def test_a_food_that_is_counted_is_no_subject_in_the_singular():
    rules = 'prefer CLAUSE(x) -> $ingredient(x) "is in" @x', 'VP(x) -> "contains" $ingredient(x)'
    assert learned({"ingredient": "Rice"}, *rules) == "Rice is in Ada."
    assert learned({"ingredient": "Noodle"}, *rules) == "Ada contains noodles."


def test_a_count_names_nobody():
    rule = "CLAUSE(x) -> @x's {child: $children} {is: $children} $children(x)"
    assert learned({"children": "Bo"}, rule) == "Ada's child is Bo."
    assert learned({"children": "Bo and Cy"}, rule) == "Ada's children are Bo and Cy."
    assert (
        learned({"children": "two (Bo, Cy)"}, rule) == "Ada's children are two in number (Bo, Cy)."
    )
    assert (
        learned({"children": "two boys plus one girl"}, rule) == "Ada has two boys plus one girl."
    )
    assert learned({"children": "five"}, rule) == "Ada has five children."


def test_a_label_gives_way_where_the_value_opens_with_its_noun():
    rules = (
        'prefer CLAUSE(x) -> @x\'s "operation was" $operation(x)',
        'VP(x) -> "led" $operation(x)',
    )
    assert learned({"operation": "Orn"}, *rules) == "Ada's operation was Orn."
    assert learned({"operation": "Operation Orn"}, *rules) == "Ada led Operation Orn."


def test_a_calling_is_a_person():
    rule = 'NP(x) -> "a" $origin(x) $job(x)'
    assert learned({"origin": "Welsh", "job": "Spy"}, rule) == "Ada is a Welsh spy."
    assert "a Welsh" not in learned({"origin": "Welsh", "job": "Royal Navy"}, rule)


def test_a_wording_whose_own_noun_lacks_an_article_suits_no_value():
    rules = 'prefer VP(x) -> "had agency" $agency(x)', 'VP(x) -> "worked for" $agency(x)'
    assert learned({"agency": "CIA"}, *rules) == "Ada worked for the CIA."


@pytest.mark.parametrize("setting", ["fitting = false", "fallback = off", "fallback = error"])
def test_nothing_gives_way_where_the_fact_could_be_lost(setting):
    rule = 'VP(x) -> "attended" $fate(x)'
    assert (
        learned({"fate": "homework"}, rule, settings=f"set {setting}") == "Ada attended homework."
    )


def test_a_person_s_wording_never_gives_way():
    record = {"name": "Ada", "fate": "homework"}
    assert say(record, 'VP(x) -> "attended" $fate(x)') == "Ada attended homework."


def test_a_site_is_not_from_anywhere():
    source = 'VP(x) -> "is from" $country(x)\n'
    files = {"d.igen": f"otherwise select\n{source}"}
    domain = Domain(compile_sources("d", files, Lock(parse_strictly(source))))
    stew, hospital = (
        domain.generate({"@triples": [[name, "country", "Peru"]]}).text
        for name in ("Orn stew", "Orn Hospital")
    )
    assert (stew, hospital) == ("Orn stew is from Peru.", "Orn Hospital's country is Peru.")


def test_one_city_is_not_said_of_several_and_a_label_is_no_name():
    rule = 'VP(x) -> "serves the city of" $town(x)'
    assert learned({"town": "Ely"}, rule) == "Ada serves the city of Ely."
    assert "city of" not in learned({"town": ["Ely", "Orn"]}, rule)
    assert "labelled" not in learned({"label": "Orn"}, 'VP(x) -> "is labelled as" $label(x)')


def test_a_tag_that_a_format_prints_as_it_is_never_gives_way():
    rule = 'VP(x) -> "died of" $fate(x)'
    text = learned({"fate": "the rope broke"}, rule, settings="format $fate as verbatim")
    assert text == "Ada died of the rope broke."
