"""The `weather` and `jobs` examples say what their rows hold."""

import csv
from collections import defaultdict
from decimal import Decimal
from itertools import groupby, pairwise
from pathlib import Path

import pytest

import igendsl
from igendsl.domain import Domain
from igendsl.language.compiler import compile_sources
from igendsl.project import Project

ROOT = Path(__file__).parent.parent


def rows_and_texts(name):
    domain = Domain(compile_sources(name, Project(ROOT).sources(name)))
    path = ROOT / "examples" / name / "records.csv"
    results = list(igendsl.generate_all(domain, path))
    assert not any(each.error or each.unsaid or each.notes for each in results)
    assert not igendsl.run_tests(domain).failed
    rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    return rows, [" ".join(each.text.split()) for each in results]


def test_weather_gives_each_month_s_rain_heat_and_dry_run():
    rows, texts = rows_and_texts("weather")
    months = defaultdict(list)
    for row in rows:
        months[row["date"][:7]].append(row)
    for days, text in zip(months.values(), texts, strict=True):
        rain = [Decimal(day["precipitation"]) for day in days]
        assert f"{sum(rain)} mm of rain" in text if any(rain) else text.startswith("No rain")
        assert f"at {max(Decimal(day['temp_max']) for day in days)} °C" in text
        dry = max(len(list(run)) for is_wet, run in groupby(rain, bool) if not is_wet)
        assert f"lasted {dry} days" in text or dry < 10 or not any(rain)


def test_jobs_gives_each_month_s_change():
    rows, texts = rows_and_texts("jobs")
    assert texts[0].startswith("Nonfarm employment stood at")
    for (before, now), text in zip(pairwise(rows), texts[1:], strict=True):
        change = (int(now["nonfarm"]) - int(before["nonfarm"])) * 1000
        assert f"{'added' if change > 0 else 'cut'} {abs(change):,} jobs" in text


@pytest.mark.parametrize("name", ["weather", "jobs"])
def test_an_example_is_short(name):
    assert sum(text.count("\n") for text in Project(ROOT).sources(name).values()) < 150
