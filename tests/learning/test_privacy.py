"""No learned file holds a value or a key of fewer than three subjects, or an omitted value."""

from random import Random

import pytest

from igendsl.knowledge.records import Reading
from igendsl.language.formatter import format_statements
from igendsl.language.parser import parse_strictly
from igendsl.learning.learn import learn
from igendsl.learning.matched import Pair
from igendsl.learning.privacy import Secrets
from igendsl.project.building import load

TOWNS = ["Leeds", "York", "Bath", "Hull"]


def patients():
    rng = Random(0)
    for n in range(40):
        name = "".join(rng.choice("bdklmnrt") + rng.choice("aeiou") for _ in range(3)).title()
        town, ill = rng.choice(TOWNS), rng.choice(["asthma", "eczema"])
        record = {"name": name, "town": town, "condition": ill, "smokes": "no"}
        record |= {"diagnosis": "gout"} if n < 4 else {}
        yield record, f"{name} lives in {town} with no car. {name} suffers from {ill}."
    for visit in range(4):
        record = {"name": "Zeb Krunk", "town": "York", "condition": "HIV", "parole": visit}
        yield record, f"Zeb Krunk lives in York. Zeb Krunk is seropositive, with parole {visit}."


def kept(source, written=""):
    pairs = [Pair(Reading().record(data), (text,)) for data, text in patients()]
    secrets = Secrets(pairs, parse_strictly(written))
    return format_statements(secrets.kept_out({"f": parse_strictly(source)})["f"])


@pytest.mark.parametrize(
    "line",
    [
        'alias $condition = "HIV": "seropositive"',
        'VP(x) -> "is seropositive" if $condition(x) = "hiv"',
        'VP(x) -> "lives with" ["Mr Krunk in"] $town(x)',
        'select town if name like "* Krunk"',
        'select town if condition not in {"asthma", "HIV"}',
        'omit town if condition in {"asthma", "HIV"}',
        'S -> ("Ill." if x.condition in {"asthma", "HIV"} else "Well.")',
        'example "[@] has [condition=hiv]it."',
        'example "[@] has [parole]."',
        "seen parole",
        'VP(x) -> "is in" $town(x) if x.parole',
        "let weeks = parole * 7",
        "# Never said: smokes, parole",
    ],
)
def test_a_line_with_what_only_one_subject_has_is_dropped(line):
    assert kept(line) == ""


def test_what_three_subjects_have_is_kept():
    source = 'seen diagnosis\nVP(x) -> "wheezes" if $condition(x) = "asthma" and x.age > 2\n'
    assert kept(source) == source


def test_a_list_loses_only_its_secret_and_a_line_goes_with_what_it_needs():
    source = """
    order $town before $parole, $condition  # parole
    predicate p(x) { say x.parole }
    predicate q(x) { say x.town, x.parole }
    schema s(x) {
      p(x)? q(x)
    }
    values grave = {"HIV"}
    VP(x) -> "is very ill" if $condition(x) in grave
    """
    left = (
        "order $town before $condition\npredicate q(x) { say x.town }\nschema s(x) {\n  q(x)\n}\n"
    )
    assert kept(source) == left


def test_an_omitted_attributes_values_go_but_not_the_words_that_they_share_with_the_language():
    words = 'VP(x) -> "has no" $condition(x)\n'
    assert kept('S -> "Fit." if $smokes(x) = "no"\n', "omit smokes") == ""
    assert kept('S -> "From Leeds:" $name(x)\n' + words, "omit town") == words
    assert kept('S -> "In York" $a(x)\nS -> "In Bath" $a(x)\n', 'omit town if value = "York"') == (
        'S -> "In Bath" $a(x)\n'
    )


def test_learned_files_hold_no_secret_and_what_no_text_says_is_not_said(tmp_path):
    def written():
        return " ".join(path.read_text() for path in tmp_path.glob("[rsg]*/*")).lower()

    learn(patients(), "d", tmp_path)
    assert not any(word in written() for word in ("hiv", "seropositive", "krunk", "parole"))
    record = {"name": "Ada", "town": "York", "diagnosis": "gout", "salary": "9000"}
    text = load(project=tmp_path).generate(record).text
    assert "York" in text and "gout" not in text and "9000" not in text
    with (tmp_path / "rules/d.igen").open("a") as rules:
        rules.write("omit condition\n")
    learn(patients(), "d", tmp_path)
    assert "asthma" not in written() and "eczema" not in written()


def test_a_set_loses_only_its_secret_unless_that_would_widen_a_rule():
    grave = 'values grave = {"asthma", "HIV"}\n'
    ill = 'S -> "Ill." if x.condition in grave or x.parole or x.age\n'
    assert kept(grave + ill) == (grave + ill).replace(', "HIV"', "").replace(" or x.parole", "")
    assert kept(grave + 'S -> "Well." if x.condition not in grave\n') == ""
