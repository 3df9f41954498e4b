"""When `learn` leaves out the values that no sentence can take."""

import pytest

from igendsl import packs
from igendsl.knowledge.records import Reading
from igendsl.language.formatter import format_statements
from igendsl.language.syntax import IsA, Name, Path, SelectionRule
from igendsl.learning import driver
from igendsl.learning.matched import MatchedText
from igendsl.learning.selection.misfits import before_misfits, without_misfits
from tests.support.corpora import Learnt, names

REMARK = "she never finished school"
LINE = "omit education if value is misfit"


@pytest.fixture(autouse=True)
def free_prose(monkeypatch):
    monkeypatch.setattr(driver, "learn_script", lambda *_: None)
    monkeypatch.setattr(driver, "held_out", lambda sources: (sources, []))


def pairs(copies=False, is_selective=True):
    new = names()
    for n in range(60):
        is_remark = n % 12 == 0
        school = REMARK if is_remark else f"{next(new)} College"
        record = {"name": next(new), "town": next(new), "coach": next(new), "education": school}
        text = "{name} was born in {town}."
        text += " {name} was coached by {coach}." * (n % 3 > 0 or not is_selective)
        text += " {name} attended {education}." * (copies or not is_remark)
        yield record, text.format(**record)


def test_a_misfit_that_writers_pass_over_is_omitted():
    learnt = Learnt(pairs())
    assert LINE in learnt.files["rules/d.igen"]
    record = {"name": "Ada", "town": "Orn", "education": "he left at ten"}
    assert learnt.say(record) == "Ada was born in Orn."
    assert "Fell College" in learnt.say(record | {"education": "Fell College"})


def test_one_that_they_copy_is_kept():
    assert "misfit" not in Learnt(pairs(copies=True)).files["rules/d.igen"]


def test_texts_that_owe_every_fact_spare_none():
    assert "misfit" not in Learnt(pairs(is_selective=False)).files["rules/d.igen"]


def unsaid(records, *rules):
    """The rules as learned from texts that say nothing of the records."""
    texts = [MatchedText(Reading().record(each), "", (), ()) for each in records]
    subjects = {text.record: n for n, text in enumerate(texts)}
    return without_misfits(rules, texts, subjects, packs.load())


def test_a_list_goes_whole_unless_only_a_part_is_selected():
    records = [{"award": ["Orn Prize", last]} for last in ["Fell Prize", "Bo Lind"] * 6]
    whole = SelectionRule("select", Path.of("award"))
    assert "omit award if award is misfit" in format_statements(unsaid(records, whole))
    first = SelectionRule("select", Path.of("award"), limit=1)
    assert unsaid(records, first) == [first]


def test_what_stands_in_for_a_missing_value_stands_in_for_a_misfit():
    records = [{"kind": "spy", "occupation": job} for job in ["poet", "judge", "Orn Army"]]
    kind = SelectionRule("select", Path.of("kind"), IsA(Path.of("occupation"), Name("missing")))
    learned = unsaid(records, kind, SelectionRule("select", Path.of("occupation")))
    written = format_statements(learned)
    assert "select kind if occupation is missing or occupation is misfit" in written
    assert "omit occupation if value is misfit" in written
    assert before_misfits(learned[0]) == kind
