import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

from igendsl.domain import Domain
from igendsl.language.compiler import compile_sources
from igendsl.language.diagnostics import IgenError
from tests.support.records import biography_records

ROOT = Path(__file__).parent.parent
RECORDS = biography_records(24)


@cache
def program():
    files = sorted(ROOT.glob("*/biography*.igen"))
    return compile_sources("biography", {f"{f.parent.name}/{f.name}": f.read_text() for f in files})


def reports(domain, records=RECORDS):
    return [domain.generate(record).to_json() for record in records]


@cache
def expected():
    return reports(Domain(program()))


def test_every_selected_fact_of_a_biography_is_said():
    domain = Domain(program())
    for record, report in zip(RECORDS, expected(), strict=True):
        assert report["unsaid"] == []
        assert len(report["facts"]) == len(domain.select(record).pool.owed())


def test_eight_threads_on_one_domain_give_the_texts_of_one():
    domain, interval = Domain(program()), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as threads:
            texts = list(threads.map(domain.generate, RECORDS * 4))
    finally:
        sys.setswitchinterval(interval)
    assert [each.to_json() for each in texts] == expected() * 4


def test_a_text_does_not_depend_on_the_records_before_it():
    assert reports(Domain(program()), RECORDS[::-1] * 3) == expected()[::-1] * 3


def test_a_pickled_domain_gives_the_same_texts():
    domain = Domain(program())
    reports(domain, RECORDS[:2])
    assert reports(pickle.loads(pickle.dumps(domain))) == expected()


def test_the_stock_matcher_gives_the_same_biography():
    assert reports(Domain(program(), matcher="stock"), RECORDS[:1]) == expected()[:1]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_hash_seed_changes_no_byte(hash_seed):
    script = """
import json, pickle, sys
domain, records = pickle.load(sys.stdin.buffer)
print(json.dumps([domain.generate(r, seed).to_json() for r in records for seed in (None, 7)]))
"""
    domain, records = Domain(program()), RECORDS[:10]
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps((domain, records)),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        check=True,
    )
    here = [domain.generate(record, seed).to_json() for record in records for seed in (None, 7)]
    assert done.stdout.decode().strip() == json.dumps(here)


def test_trace_explains_the_text_that_generate_gives():
    domain = Domain(program())
    assert [domain.trace(record).text.to_json() for record in RECORDS[:4]] == expected()[:4]


def test_realize_says_what_selection_would_omit():
    domain, record = Domain.from_source("select name"), {"name": "Ada", "age": 3}
    assert "3" not in domain.generate(record).text
    assert domain.realize(record)[0].text == "Ada's age is 3."


def test_a_record_for_another_domain_is_refused_with_a_hint():
    with pytest.raises(IgenError, match=r"no-shared-attribute.*`nationality`"):
        Domain(program()).generate({"nationalty": "Irish"})


def test_an_unknown_matcher_is_refused():
    with pytest.raises(IgenError, match="use indexed or stock"):
        Domain(program(), matcher="fast")
