"""The weather example says the same figures in each of its languages."""

import re
from pathlib import Path

import pytest

from igendsl import load
from igendsl.batch import records_of

ROOT = Path(__file__).parent.parent


def reports(name):
    domain = load(name, ROOT)
    rows = records_of(domain, ROOT / "examples/weather/records.csv")
    return [domain.generate(domain.read(row.data)) for row in rows]


def decimals(text):
    return sorted(each.replace(",", ".") for each in re.findall(r"-?\d+[.,]\d", text.text))


@pytest.fixture(scope="module")
def english():
    return reports("weather")


@pytest.mark.parametrize(
    ("language", "dry_run"),
    [
        ("de", "Die längste Trockenphase dauerte vier Tage, vom 1. bis zum 4. Februar."),
        ("fr", "La plus longue période sèche a duré quatre jours, du 1er au 4 février."),
        ("es", "La racha seca más larga duró cuatro días, del 1 al 4 de febrero."),
    ],
)
def test_a_month_has_the_figures_of_the_english_report(english, language, dry_run):
    texts = reports(f"weather_{language}")
    assert [(each.unsaid, each.notes) for each in texts] == [([], [])] * len(english)
    assert list(map(decimals, texts)) == list(map(decimals, english))
    assert dry_run in texts[1].text
