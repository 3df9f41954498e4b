import re
from pathlib import Path

import pytest

from igendsl.domain import Domain
from igendsl.project import Project
from tests.support.records import biography_records, briefing_records

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def biography() -> Domain:
    return Domain.from_source("\n".join(Project(ROOT).sources("biography").values()))


@pytest.fixture(scope="module")
def briefing() -> Domain:
    return Domain.from_source("\n".join(Project(ROOT).sources("briefing").values()))


def test_a_biography_names_just_the_films_that_won_and_then_their_awards(biography: Domain) -> None:
    for record in biography_records(30, seed=3):
        written = biography.generate(record)
        assert not written.unsaid
        for film in record["work"]:
            awards = [each for each in record["award"] if each["reason"]["@id"] == film["@id"]]
            won = [each["title"] for each in awards if each["result"] == "won"]
            sentence = re.search(rf'{film["title"]}"[^.]*', written.text)
            assert bool(sentence) == bool(won)
            assert all(title in sentence[0] for title in won if sentence)


def test_a_briefing_gives_just_the_unusual_results(briefing: Domain) -> None:
    for record in briefing_records(30, seed=3):
        written = briefing.generate(record)
        assert not written.unsaid
        for lab in record["lab"]:
            phrase = f"{lab['test']} is {lab['flag']} at {lab['result']} {lab['unit']}"
            assert (phrase in written.text) == (lab["flag"] != "normal")
